/* Finds the definition that lists a name under `formerly`. */
#ifndef GMBI_RENAMES_H
#define GMBI_RENAMES_H

#include "catalog/catalog.h"

/* Brings the index up to date, which costs nothing unless definitions have changed. All of them
 * must be resolved. */
gmb_status gmbi_index_renames(definition_catalog *catalog);

/* NULL if there is none. Of several it is the first by name, whatever order they were made in. */
const definition *gmbi_find_renamed(const definition_catalog *catalog, const name *old_name,
                                    name_space space);

#endif
