/* Tells the caller of a restore or an import about the definitions that the world lacks. */
#ifndef GMBI_MISSING_H
#define GMBI_MISSING_H

#include "state/world.h"

/* `missing` holds names. With `dropped` NULL, any of them is a refusal, which the other two
 * arguments word: "`needer` needs ...; load their mods first`alternative`". Otherwise `dropped`
 * gets them as a sorted list. */
gmb_status gmbi_report_missing(gmb_world *world, const array *missing, gmb_value *dropped,
                               const char *needer, const char *alternative);

#endif
