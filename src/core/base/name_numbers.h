/* A save spells each name once, and from then on gives its number. This table holds the numbers. */
#ifndef GMBI_NAME_NUMBERS_H
#define GMBI_NAME_NUMBERS_H

#include "base/names.h"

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
