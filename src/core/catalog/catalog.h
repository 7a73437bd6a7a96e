/* All that has been declared about each definition: its statements, their layers, and the names
 * that they use or used to have. */
#ifndef GMBI_CATALOG_H
#define GMBI_CATALOG_H

#include "base/containers.h"
#include "base/messages.h"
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
    bound_hook *hooks;        /* one for each hook among the fields, in their order */
    list_link among_children; /* in the parent's `children`, if it extends one */
    list_link in_layer;
    uint32_t sheet; /* the number of the sheet whose row it is, or 0 */
    bool is_patch;
    bool retired; /* withdrawn by the load in progress */
    bool owns_hooks;
    arena storage;
} statement;

/* One name in one space: the statements about it, and the definition that they add up to. */
typedef struct catalog_entry {
    definition definition; /* first, so that a definition's address is its entry's */
    struct catalog_entry *next;
    name_space space;
    statement *statements;
    statement *last_applied;          /* the last statement that went into `definition` */
    const statement *first_unapplied; /* NULL, except in a load: see gmbi_apply_patch */
    list_link *children;              /* the statements that extend it */
    uint64_t version, parent_version; /* of `definition`, and of the parent that it was built on */
    bool stale;

    /* While a load has touched it: */
    struct catalog_entry *next_touched;
    struct catalog_entry *before_load;
    bool has_retired_statements;
} catalog_entry;

/* What gmb_work counts for each thing that a call looks at. */
enum {
    WORK_PER_ITEM = 2,
    WORK_PER_ACTOR = 3,
    WORK_PER_ENTRY = 3,
    WORK_PER_FIELD = 20,
    WORK_PER_SORTED_NAME = 50,
    WORK_PER_SPELLING = 150,
    WORK_PER_STATEMENT = 400
};

/* Where gmbi_statement_at last stood. */
typedef struct statement_cursor {
    const catalog_entry *entry;
    const statement *found;
    size_t index;
} statement_cursor;

typedef struct definition_catalog {
    memory *heap;
    uint64_t *work; /* the world's count */
    name_table names;
    catalog_entry *entries;
    layer *layers;
    array rules; /* const definition *, in running order */
    event_mask rule_hooks;
    size_t rule_hook_counts[EVENT_COUNT];
    size_t stat_count; /* of all that have ever been defined */
    uint64_t clock;    /* numbers statements and versions */

    /* Aids to lookups, which any change of a definition outdates: */
    statement_cursor cursor;
    array renames; /* see renames.h */
    bool renames_are_current;

    /* The load in progress: */
    size_t load_depth;
    uint64_t clock_before_load; /* its own statements have a later `sequence` */
    layer *loading_mod;
    uint32_t sheet;     /* the number of the sheet that is being read, or 0 */
    size_t sheet_depth; /* its `load_depth` */
    catalog_entry *touched;
    bool changes_actors;    /* it changes a definition that live actors may follow */
    bool inner_load_failed; /* an inner load was cancelled */
} definition_catalog;

static inline catalog_entry *gmbi_entry_of(const name *spelling, name_space space)
{
    return spelling ? (catalog_entry *)spelling->key->definitions[space] : NULL;
}

/* The statement that defines it, or NULL. Unlike the definition, this is current during a load. */
const statement *gmbi_defining_statement(const catalog_entry *entry);

/* The statements in force: start from `entry->statements`, and go on from each one's `next`. */
const statement *gmbi_live_statement(const statement *from);

/* The statement in force at `index`, or NULL. Asking for them in order costs one step each. */
const statement *gmbi_statement_at(definition_catalog *catalog, const catalog_entry *entry,
                                   size_t index);

/* The entry that a link of `children` stands for, or NULL if its statement has been withdrawn. */
catalog_entry *gmbi_child_at(list_link *link);

static inline void gmbi_forget_lookups(definition_catalog *catalog)
{
    catalog->cursor = (statement_cursor){NULL, NULL, 0};
    catalog->renames_are_current = false;
}

/* Keeps the entry as it was before the load, and marks its definition for rebuilding. */
gmb_status gmbi_touch_entry(definition_catalog *catalog, catalog_entry *entry);

void gmbi_consider_space(const definition_catalog *catalog, name_space space, suggestion *search);

/* Says that nothing in `space` is called `text`, and what is nearest. */
SELDOM_CALLED void gmbi_report_unknown(const definition_catalog *catalog, name_space space,
                                       const char *text);

/* The definition, or NULL after reporting that it is unknown. */
const definition *gmbi_require(const definition_catalog *catalog, name_space space,
                               const char *text);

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

typedef struct reference {
    const statement *from;
    const char *field;
    name_space space;
    const char *text;
} reference;

typedef void reference_visitor(void *context, const reference *found);

void gmbi_visit_references(const statement *declared, reference_visitor *visit, void *context);

/* For a message, also during a load: a definition that lists the name under `formerly`, or NULL. */
const definition *gmbi_find_successor(const definition_catalog *catalog, const name *old_name,
                                      name_space space);

/* Brings the index up to date, which costs nothing unless definitions have changed. All of them
 * must be resolved. */
gmb_status gmbi_index_renames(definition_catalog *catalog);

/* NULL if there is none. Of several it is the first by name, whatever order they were made in. */
const definition *gmbi_find_renamed(const definition_catalog *catalog, const name *old_name,
                                    name_space space);

#endif
