/* Adding and withdrawing statements, during a load. */
#ifndef GMBI_STATEMENTS_H
#define GMBI_STATEMENTS_H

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

void gmbi_free_statement(definition_catalog *catalog, statement *declared);

#endif
