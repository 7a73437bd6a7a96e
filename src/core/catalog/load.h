/* Adds and withdraws statements, and commits or cancels them as one load. */
#ifndef GMBI_LOAD_H
#define GMBI_LOAD_H

#include "catalog/catalog.h"

typedef enum verb { DEFINE, REDEFINE, PATCH } verb;

typedef struct declaration {
    verb action;
    gmb_kind kind;
    const char *name;
    gmb_value fields;
    const char *where;
} declaration;

/* The statement does not own its hooks until the caller says so. Returns NULL if it fails. */
statement *gmbi_declare(definition_catalog *catalog, const declaration *request);

/* Withdraws the mod and all that it declared. */
gmb_status gmbi_retire_mod(definition_catalog *catalog, layer *mod);

/* Withdraws the host's patches from that sheet. */
gmb_status gmbi_retire_sheet(definition_catalog *catalog, uint32_t sheet);

/* Resolves what the load changed, and refuses it if it drops what a statement names. */
gmb_status gmbi_prepare_catalog(definition_catalog *catalog);

/* Keeps or undoes the load. This cannot fail. */
void gmbi_end_catalog_load(definition_catalog *catalog, bool keep);

void gmbi_catalog_free(definition_catalog *catalog);

#endif
