/* Builds a definition: merges its parent's fields and its statements, and compiles the result. */
#ifndef GMBI_RESOLVE_H
#define GMBI_RESOLVE_H

#include "catalog/catalog.h"
#include "catalog/parse.h"

/* Rebuilds the form, and those of its ancestors, where they are out of date. */
gmb_status gmbi_resolve(definition_catalog *catalog, catalog_entry *entry);

/* Whether the patch belongs right after `last_applied`, in a form that is up to date so far. */
bool gmbi_continues_definition(const catalog_entry *entry, const statement *patch);

/* Takes in a patch that has just been linked. If it continues the form, the earlier statements are
 * not merged again. Patches of later layers wait for the next gmbi_resolve, so that the patch after
 * this one can continue the form too. */
gmb_status gmbi_apply_patch(definition_catalog *catalog, catalog_entry *entry, statement *patch,
                            bool continues_definition);

/* After a cancelled load, points each of the entry's hooks at the one that it inherits again. */
void gmbi_relink_hooks(const catalog_entry *entry);

#endif
