/* The part of `check` that looks at the names that a statement uses. */
#ifndef GMBI_KNOWN_NAMES_H
#define GMBI_KNOWN_NAMES_H

#include "catalog/checker.h"

/* Notes which names are tags, bones and the like. The caller frees `check->name_uses`. */
gmb_status gmbi_index_known_names(checker *check);

void gmbi_check_references(checker *check);
void gmbi_check_blocks(checker *check);
void gmbi_check_covers(checker *check);
void gmbi_check_former_names(checker *check);

#endif
