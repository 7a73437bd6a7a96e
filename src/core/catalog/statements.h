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
statement *gmbi_declare(catalog *book, const declaration *request);

/* Withdraws the mod and all that it said. */
gmb_status gmbi_retire_mod(catalog *book, layer *mod);

void gmbi_free_statement(catalog *book, statement *said);

#endif
