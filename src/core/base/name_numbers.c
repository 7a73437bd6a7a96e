#include "base/name_numbers.h"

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
