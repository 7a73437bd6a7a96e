/* Lays one set of parsed fields over another, as `extends` and `patch` do. */
#ifndef GMBI_MERGE_H
#define GMBI_MERGE_H

#include "catalog/parse.h"

/* Replaces `*fields` by the merge, with defaults for what is left unset. It shares parts of both.
 */
gmb_status gmbi_merge_fields(const builder *build, const schema *table, gmb_value *fields,
                             gmb_value over);

#endif
