/* A doubly linked list whose links lie inside its members. A list is a pointer to its first link,
 * whose `previous` is the last, so the list itself can be moved. */
#ifndef GMBI_LIST_H
#define GMBI_LIST_H

#include <stddef.h>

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

#endif
