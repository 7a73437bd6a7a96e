/* The part of `check` that warns of fields that are valid, but unlikely to be what was meant. */
#ifndef GMBI_MISTAKES_H
#define GMBI_MISTAKES_H

#include "catalog/checker.h"

/* Fills in `check->template_that_rounds`, once for a run. */
void gmbi_find_rounding_templates(checker *check);

/* Numbers that look as if they were given in the wrong unit. */
void gmbi_check_numbers(checker *check);

/* Fields of an item or effect that do nothing, or less than they seem to. */
void gmbi_check_item(checker *check);

#endif
