/* Finds the definitions that a statement names. */
#ifndef GMBI_REFERENCES_H
#define GMBI_REFERENCES_H

#include "catalog/catalog.h"

typedef struct reference {
    const statement *from;
    const char *field;
    name_space space;
    const char *text;
} reference;

typedef void reference_visitor(void *context, const reference *found);

void gmbi_visit_references(const statement *declared, reference_visitor *visit, void *context);

#endif
