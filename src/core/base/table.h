/* A chained hash table whose nodes lie inside its members. Callers compare the keys. */
#ifndef GMBI_TABLE_H
#define GMBI_TABLE_H

#include "base/memory.h"

typedef struct table_node {
    struct table_node *next;
    uint64_t hash;
} table_node;

/* All zeroes is empty. */
typedef struct hash_table {
    table_node **buckets;
    size_t count, bucket_count;
} hash_table;

/* Makes sure that the next insertion cannot fail. */
gmb_status gmbi_table_reserve(memory *heap, hash_table *members);
void gmbi_table_insert(hash_table *members, table_node *node);
void gmbi_table_remove(hash_table *members, table_node *node);
void gmbi_table_free(memory *heap, hash_table *members);

/* The chain that holds the nodes with this hash, among others. */
static inline table_node *gmbi_table_chain(const hash_table *members, uint64_t hash)
{
    return members->buckets ? members->buckets[hash & (members->bucket_count - 1)] : NULL;
}

uint64_t gmbi_hash_text(const char *text);

#endif
