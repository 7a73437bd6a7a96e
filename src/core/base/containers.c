#include "base/containers.h"

enum { FEWEST_BUCKETS = 16 };

void gmbi_table_insert(hash_table *members, table_node *node)
{
    table_node **bucket = &members->buckets[node->hash & (members->bucket_count - 1)];
    node->next = *bucket;
    *bucket = node;
    members->count++;
}

gmb_status gmbi_table_reserve(memory *heap, hash_table *members)
{
    if (members->count < members->bucket_count + members->bucket_count / 2) return GMB_OK;
    hash_table grown = {.bucket_count =
                            members->buckets ? members->bucket_count * 2 : FEWEST_BUCKETS};
    grown.buckets = gmbi_allocate(heap, grown.bucket_count * sizeof(table_node *));
    if (!grown.buckets) return gmbi_last_failure(heap->errors);

    for (size_t i = 0; members->buckets && i < members->bucket_count; i++) {
        for (table_node *node = members->buckets[i], *next = NULL; node; node = next) {
            next = node->next;
            gmbi_table_insert(&grown, node);
        }
    }
    gmbi_table_free(heap, members);
    *members = grown;
    return GMB_OK;
}

void gmbi_table_remove(hash_table *members, table_node *node)
{
    table_node **link = &members->buckets[node->hash & (members->bucket_count - 1)];
    while (*link != node)
        link = &(*link)->next;
    *link = node->next;
    members->count--;
}

void gmbi_table_free(memory *heap, hash_table *members)
{
    gmbi_free(heap, members->buckets, members->bucket_count * sizeof(table_node *));
    *members = (hash_table){0};
}

/* FNV-1a, with the high half folded in because buckets are chosen by the low bits. */
uint64_t gmbi_hash_text(const char *text)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    return hash ^ hash >> 32U;
}
