/* Ending a load in the catalog. All that can fail comes first, so that it is all or nothing. */
#ifndef GMBI_TRANSACTION_H
#define GMBI_TRANSACTION_H

#include "catalog/catalog.h"

/* Resolves what the load changed, and refuses it if it drops what a statement names. */
gmb_status gmbi_prepare_catalog(definition_catalog *catalog);

/* Keeps or undoes the load. This cannot fail. */
void gmbi_end_catalog_load(definition_catalog *catalog, bool keep);

void gmbi_catalog_free(definition_catalog *catalog);

#endif
