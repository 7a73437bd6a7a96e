/* Keeps the catalog's rules in their running order, and knows which hooks they have. */
#ifndef GMBI_RULE_ORDER_H
#define GMBI_RULE_ORDER_H

#include "catalog/catalog.h"

/* Makes room for the rules that the load adds. */
gmb_status gmbi_reserve_rules(definition_catalog *catalog);

/* Takes in the rules that the load has changed. Its entries must still have their `before_load`. */
void gmbi_update_rules(definition_catalog *catalog);

#endif
