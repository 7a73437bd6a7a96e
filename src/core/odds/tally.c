#include "odds/tally.h"

#include "base/containers.h"

tallied *gmbi_find_tallied(const tally *counts, fingerprint key)
{
    for (table_node *node = gmbi_table_chain(&counts->by_key, key.first); node; node = node->next) {
        tallied *entry = CONTAINER_OF(node, tallied, node);
        if (node->hash == key.first && entry->rest_of_key == key.second) return entry;
    }
    return NULL;
}

void *gmbi_add_tallied(memory *heap, tally *counts, fingerprint key, size_t size)
{
    if (gmbi_table_reserve(heap, &counts->by_key) != GMB_OK) return NULL;
    tallied *entry = gmbi_arena_allocate(heap, &counts->storage, size);
    if (!entry) return NULL;
    entry->node.hash = key.first;
    entry->rest_of_key = key.second;
    gmbi_table_insert(&counts->by_key, &entry->node);
    *(counts->last ? &counts->last->next : &counts->first) = entry;
    counts->last = entry;
    return entry;
}

void gmbi_free_tally(memory *heap, tally *counts)
{
    gmbi_table_free(heap, &counts->by_key);
    gmbi_arena_free(heap, &counts->storage);
    counts->first = counts->last = NULL;
}
