/* The ordered list of mods and of the host's statements between them. */
#ifndef GMBI_LAYERS_H
#define GMBI_LAYERS_H

#include "catalog/catalog.h"

/* Inserts a layer before `next`, or last if that is NULL. Returns NULL if it fails. */
layer *gmbi_add_layer(definition_catalog *catalog, const char *text, const layer *next);

/* The mod that is loading, or else the host's newest layer. Returns NULL if it fails. */
layer *gmbi_current_layer(definition_catalog *catalog);

layer *gmbi_find_mod(const definition_catalog *catalog, const char *text);

/* Whether the load in progress unloads or replaces a mod. */
bool gmbi_loses_a_mod(const definition_catalog *catalog);

/* Refuses a load that takes away a mod that another depends on. */
gmb_status gmbi_check_needs(const definition_catalog *catalog);

/* Frees the layers that the load replaced (if it is kept) or added (if it is not). */
void gmbi_prune_layers(definition_catalog *catalog, bool keep);

#endif
