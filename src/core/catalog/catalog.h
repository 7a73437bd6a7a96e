/* All that has been said about each definition, and resolving it into the definition's form. */
#ifndef GMBI_CATALOG_H
#define GMBI_CATALOG_H

#include "base/spelling.h"
#include "catalog/fields.h"

/* One call of define or patch. */
typedef struct statement {
    struct statement *next; /* the defining one first, then patches in layer order */
    layer *origin;
    gmb_kind kind;
    name *name, *extends;
    const char *where;
    uint64_t sequence;
    gmb_value fields;
    bool is_patch;
    bool fresh, retired; /* added or replaced by the load in progress */
    bool owns_hooks;
    arena storage;
} statement;

typedef struct dossier {
    definition form; /* first, so that a definition's address is its dossier's */
    struct dossier *next;
    name_space space;
    statement *statements;
    uint64_t version, parent_version; /* of `form`, and of the parent that it was built on */
    bool stale;

    /* While a load has touched it: */
    struct dossier *next_touched;
    struct dossier *before_load;
} dossier;

typedef struct catalog {
    memory *heap;
    name_table names;
    dossier *dossiers;
    layer *layers;
    array rules; /* const definition *, in running order */
    event_mask rule_hooks;
    uint64_t clock; /* numbers statements and versions */

    /* The load in progress: */
    size_t load_depth;
    layer *loading_mod;
    dossier *touched;
    bool reaches_old; /* it changes a definition that existed before */
    bool spoiled;     /* an inner load was cancelled */
    array next_rules;
} catalog;

static inline dossier *gmbi_dossier_of(const name *spelling, name_space space)
{
    return spelling ? (dossier *)spelling->key->definitions[space] : NULL;
}

/* The statement that defines it, or NULL. Unlike the form, this is current during a load. */
const statement *gmbi_defining_statement(const dossier *file);

/* The statements in force: start from `file->statements`, and go on from each one's `next`. */
const statement *gmbi_live_statement(const statement *from);

/* Keeps the dossier as it was before the load, and marks its form for rebuilding. */
gmb_status gmbi_touch_dossier(catalog *book, dossier *file);

/* Rebuilds the form, and those of its ancestors, where they are out of date. */
gmb_status gmbi_resolve(catalog *book, dossier *file);

void gmbi_consider_space(const catalog *book, name_space space, suggestion *search);

/* Says that nothing in `space` is called `text`, and what is nearest. */
void gmbi_report_unknown(const catalog *book, name_space space, const char *text);

/* The definition, or NULL after reporting that it is unknown. */
const definition *gmbi_require(const catalog *book, name_space space, const char *text);

#endif
