/* Turns a definition's resolved fields into the structs that hits and ticks read. */
#ifndef GMBI_COMPILE_H
#define GMBI_COMPILE_H

#include "catalog/parse.h"

/* Reads the form's kind, name, fields and hooks, and fills in the rest. It refuses fields that are
 * right on their own and wrong together. */
gmb_status gmbi_compile(const builder *build, definition *form);

#endif
