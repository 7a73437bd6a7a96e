/* Builds a definition's form from its parent's form and its own statements. */
#ifndef GMBI_RESOLVE_H
#define GMBI_RESOLVE_H

#include "catalog/catalog.h"

/* Rebuilds the form, and those of its ancestors, where they are out of date. */
gmb_status gmbi_resolve(definition_catalog *catalog, catalog_entry *entry);

/* Whether the form and those of its ancestors are up to date. */
bool gmbi_is_resolved(const catalog_entry *entry);

/* Takes in a patch that follows all the statements of a form that was resolved until then. Unlike
 * gmbi_resolve, it does not merge the earlier statements again. */
gmb_status gmbi_apply_last_patch(definition_catalog *catalog, catalog_entry *entry,
                                 statement *patch);

/* After a cancelled load, points each of the entry's hooks at the one that it inherits again. */
void gmbi_relink_hooks(const catalog_entry *entry);

#endif
