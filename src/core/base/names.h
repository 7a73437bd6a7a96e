/* A save spells each name once, and from then on gives its number. This table holds the numbers. */
#ifndef GMBI_NAMES_H
#define GMBI_NAMES_H

#include "base/containers.h"

/* Interned names. Each spelling is kept once, and its `key` is shared by all spellings that differ
 * only in ASCII case, so names compare by pointer. */

/* Items and effects share SPACE_ITEM. SPACE_NONE is for names that no definition has, like tags. */
typedef enum name_space {
    SPACE_NONE,
    SPACE_VITAL,
    SPACE_TYPE,
    SPACE_SKELETON,
    SPACE_ITEM,
    SPACE_TEMPLATE,
    SPACE_RULE,
    SPACE_STAT,
    SPACE_COUNT
} name_space;

typedef struct gmb_interned {
    table_node node;
    struct gmb_interned *key;
    const struct name_table *owner;
    struct definition *definitions[SPACE_COUNT]; /* on keys only */
    size_t index; /* from 0, in the order of interning, for arrays that hold something per name */
    char text[];
} name;

typedef struct name_table {
    hash_table members;
    arena storage;
} name_table;

/* Checks that `text` can be a name. `what` says what it names. */
gmb_status gmbi_check_name(report *errors, const char *text, const char *what);

name *gmbi_intern(memory *heap, name_table *names, const char *text); /* NULL if it fails */
name *gmbi_find_key(const name_table *names, const char *text);       /* NULL if it is new */
void gmbi_names_free(memory *heap, name_table *names);

/* Like strcmp, ignoring ASCII case. */
int gmbi_compare_names(const char *left, const char *right);

static inline const char *gmbi_text_of(const name *spelling)
{
    return spelling ? spelling->text : NULL;
}

/* All zeroes is empty. It is reused from save to save, so that starting one costs nothing. */
typedef struct name_numbers {
    array by_name;
    uint64_t save; /* counts the saves; an entry from an earlier one reads as 0 */
} name_numbers;

static inline void gmbi_forget_name_numbers(name_numbers *numbers)
{
    numbers->save++;
}

/* The place of the name's number, which is 0 if it has none yet. NULL if memory runs out. */
size_t *gmbi_name_number(memory *heap, name_numbers *numbers, const name *spelling);

#endif
