/* A list and a hash table whose links lie inside their members. */
#ifndef GMBI_CONTAINERS_H
#define GMBI_CONTAINERS_H

#include "base/memory.h"

#include <stddef.h>

/* A doubly linked list whose links lie inside its members. A list is a pointer to its first link,
 * whose `previous` is the last, so the list itself can be moved. */

typedef struct list_link {
    struct list_link *next, *previous;
} list_link;

/* The struct that has `pointer` as its `member`. */
#define CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

static inline void gmbi_list_append(list_link **first, list_link *added)
{
    added->next = NULL;
    if (*first) {
        added->previous = (*first)->previous;
        added->previous->next = added;
    } else {
        *first = added;
    }
    (*first)->previous = added;
}

/* `next` is a member, or NULL for the end. */
static inline void gmbi_list_insert(list_link **first, list_link *added, list_link *next)
{
    if (!next) {
        gmbi_list_append(first, added);
        return;
    }
    *added = (list_link){next, next->previous};
    *(next == *first ? first : &next->previous->next) = added;
    next->previous = added;
}

static inline void gmbi_list_remove(list_link **first, list_link *removed)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the list has `removed` in it */
    (removed->next ? removed->next : *first)->previous = removed->previous;
    if (removed == *first)
        *first = removed->next;
    else
        removed->previous->next = removed->next;
}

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
