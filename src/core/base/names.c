#include "base/names.h"

#include "base/containers.h"

#include <string.h>

/* ---- Names ----------------------------------------------------------------------------------- */

gmb_status gmbi_check_name(report *errors, const char *text, const char *what)
{
    if (!text || !*text) return FAIL(errors, GMB_INVALID, "%s cannot be empty", what);
    if (strlen(text) > GMB_MAX_NAME)
        return FAIL(errors, GMB_LIMIT, "%s is longer than the limit of %d bytes: '%.80s'", what,
                    GMB_MAX_NAME, text);
    return GMB_OK;
}

int gmbi_compare_names(const char *left, const char *right)
{
    while (*left && gmbi_lower(*left) == gmbi_lower(*right)) {
        left++;
        right++;
    }
    return (unsigned char)gmbi_lower(*left) - (unsigned char)gmbi_lower(*right);
}

/* Returns false if `text` is too long to be a name. */
static bool fold_case(const char *text, char folded[GMB_MAX_NAME + 1])
{
    for (size_t i = 0; i <= GMB_MAX_NAME; i++) {
        folded[i] = gmbi_lower(text[i]);
        if (!text[i]) return true;
    }
    return false;
}

static name *find_spelling(const name_table *names, const char *text)
{
    uint64_t hash = gmbi_hash_text(text);
    for (table_node *node = gmbi_table_chain(&names->members, hash); node; node = node->next) {
        name *candidate = CONTAINER_OF(node, name, node);
        if (node->hash == hash && strcmp(candidate->text, text) == 0) return candidate;
    }
    return NULL;
}

name *gmbi_find_key(const name_table *names, const char *text)
{
    char folded[GMB_MAX_NAME + 1] = "";
    return text && fold_case(text, folded) ? find_spelling(names, folded) : NULL;
}

static name *find_or_add(memory *heap, name_table *names, const char *text, name *key)
{
    name *spelling = find_spelling(names, text);
    if (spelling) return spelling;
    if (gmbi_table_reserve(heap, &names->members) != GMB_OK) return NULL;
    size_t size = strlen(text) + 1;
    spelling = gmbi_arena_allocate(heap, &names->storage, sizeof(name) + size);
    if (!spelling) return NULL;
    memcpy(spelling->text, text, size);
    spelling->node.hash = gmbi_hash_text(text);
    spelling->key = key ? key : spelling;
    spelling->owner = names;
    spelling->index = names->members.count;
    gmbi_table_insert(&names->members, &spelling->node);
    return spelling;
}

name *gmbi_intern(memory *heap, name_table *names, const char *text)
{
    if (gmbi_check_name(heap->errors, text, "a name") != GMB_OK) return NULL;
    name *known = find_spelling(names, text);
    if (known) return known;

    char folded[GMB_MAX_NAME + 1] = "";
    fold_case(text, folded);
    name *key = find_or_add(heap, names, folded, NULL);
    return key ? find_or_add(heap, names, text, key) : NULL;
}

void gmbi_names_free(memory *heap, name_table *names)
{
    gmbi_table_free(heap, &names->members);
    gmbi_arena_free(heap, &names->storage);
}

/* ---- Numbering the names of a save ----------------------------------------------------------- */

typedef struct numbered_name {
    uint64_t save;
    size_t number;
} numbered_name;

size_t *gmbi_name_number(memory *heap, name_numbers *numbers, const name *spelling)
{
    array *all = &numbers->by_name;
    const numbered_name unnumbered = {0};
    while (all->count <= spelling->index)
        if (gmbi_array_push(heap, all, &unnumbered, sizeof unnumbered) != GMB_OK) return NULL;
    numbered_name *found = (numbered_name *)all->entries + spelling->index;
    if (found->save != numbers->save) *found = (numbered_name){numbers->save, 0};
    return &found->number;
}
