/* A definition as hits and ticks read it: its layers and ancestors resolved into plain structs. */
#ifndef GMBI_DEFINITION_H
#define GMBI_DEFINITION_H

#include "base/amount.h"
#include "base/names.h"

/* A number that was not given. */
#define UNSET (-1.0)

enum { EVENT_COUNT = GMB_QUEUED_CALL + 1 };

typedef uint64_t event_mask;
#define EVENT_BIT(event) ((event_mask)1 << (unsigned)(event))
_Static_assert(EVENT_COUNT <= 64, "an event_mask has a bit for each event");

/* A mod, the built-in definitions, or a run of the host's between two mods. */
typedef struct layer {
    struct layer *next;
    name *name;
    size_t rank; /* its place in the list */
    struct list_link *statements;
    bool is_mod;
    bool fresh, retired; /* added or replaced by the load in progress */
    void *context;
    gmb_release_function *release;
    struct layer *enclosing; /* while it loads: the mod that was loading before */
    size_t load_depth;
    uint64_t listener_rank; /* taken at its first load, and kept by each reload */
    bool is_reload;
    bool listens;    /* it added a listener while it loaded */
    uint64_t digest; /* of what gmb_mod_digest was given */
    array needs;     /* name *: the mods that it depends on */
} layer;

/* A hook or listener, with what a message about it must say. */
typedef struct bound_hook {
    gmb_hook hook;
    const struct bound_hook *inherited;
    const struct bound_hook *next_emitted; /* see gmbi_emitted_hook */
    const layer *origin;                   /* NULL for the host's listeners */
    const char *field;                     /* the hook's name, or the listener's event */
    const char *owner;                     /* the definition; NULL for a listener */
    gmb_kind kind;
} bound_hook;

/* Writes LINE_SIZE bytes at most: the hook's place and name, then `problem`. `culprit` may be NULL.
 */
void gmbi_blame_hook(char *line, const bound_hook *culprit, const char *problem);

/* A list of names, or a map from names to numbers or to something larger. */
typedef struct name_entry {
    name *name;
    double number;
    const void *detail;
} name_entry;

typedef struct name_list {
    const name_entry *at;
    size_t count;
    double otherwise; /* in a map by type: the "default" */
    bool given;
} name_list;

/* The start of each struct that a table of fields fills. */
typedef struct form_header {
    uint64_t given; /* a bit for each row of the table */
} form_header;

typedef struct vital_form {
    form_header fields;
    double max, start, drain, regen;
    flicks regen_delay;
    bool fatal, drain_paused;
} vital_form;

/* The steps that a hit skips: those that a caller can name, and two of the core's own. */
enum {
    SKIP_TEAM = GMB_BYPASS_TEAM,
    SKIP_ATTACK = GMB_BYPASS_ATTACK,
    SKIP_RESIST = GMB_BYPASS_RESIST,
    SKIP_ARMOR = GMB_BYPASS_ARMOR,
    SKIP_RESCUE = GMB_BYPASS_RESCUE,
    SKIP_AVOID = GMB_BYPASS_AVOID,
    SKIP_IMMUNE = GMB_BYPASS_IMMUNE,
    SKIP_TO_DAMAGE_TAKEN = 1U << 7U,
    SKIP_TEAM_OF_SOURCE = 1U << 8U
};

typedef enum stat_combination { COMBINE_SUM, COMBINE_MAX, COMBINE_MIN } stat_combination;

typedef struct stat_form {
    form_header fields;
    double base, min, max;
    unsigned combine;
} stat_form;

/* An entry of a damage type's `offense` or `defense`. */
typedef struct stat_rule {
    form_header fields;
    name *stat;
    bool flat;
    double cap, half, half_per_damage;
} stat_rule;

typedef struct type_form {
    form_header fields;
    unsigned bypass;
    double penetration, flat_penetration, impulse, min_damage;
    name *vital;
    name_list offense, defense; /* each entry's detail is a stat_rule */
} type_form;

typedef struct bone {
    const name *key;
    name *name, *region;
    double multiplier;
    bool listed; /* in `bones`, not only in a region */
} bone;

typedef struct skeleton_form {
    form_header fields;
    const bone *index; /* open addressing by key, never full */
    size_t index_mask;
    name_list bones, regions;
} skeleton_form;

typedef struct fall_form {
    form_header fields;
    double safe, lethal, min, max, exponent;
} fall_form;

typedef struct reaction_form {
    form_header fields;
    flicks recover;
    double refresh, impulse_per_damage;
} reaction_form;

typedef enum armor_ties { TIES_UNREAL, TIES_OLDEST, TIES_NEWEST } armor_ties;

typedef struct template_form {
    form_header fields;
    unsigned rounding, armor_ties;
    bool uses_armor, immune, invulnerable;
    name *skeleton, *team;
    const reaction_form *reaction;
    const fall_form *fall;
    double damage_taken, damage_dealt, healing;
    name_list resist, vitals, items, blocks, stats, tags;
} template_form;

typedef enum stacking { STACK_REFILL, STACK_UP, STACK_SEPARATE, STACK_IGNORE } stacking;

typedef struct item_form {
    form_header fields;
    unsigned rounding, stacking;
    double cost;
    bool breakable, ignore_bypass, ignore_penetration, per_source, immune, invulnerable, locked;
    double charge, priority, max_stacks;
    double damage_taken, damage_dealt, healing, tick_damage, tick_heal;
    flicks duration, every; /* 0 if there is none */
    name *slot, *tick_type;
    name_list absorption, reduction, protects, covers, resist, stats, stat_scale;
    name_list max_bonus, max_scale, drain_scale, recovery_scale, tags, blocks;
} item_form;

typedef struct rule_form {
    form_header fields;
    double order;
} rule_form;

/* What an item or template does to its actor. An actor holds the union, so that a hit can pass
 * over the steps that nothing takes part in. */
enum {
    TRAIT_DAMAGE_TAKEN = 1U << 0U,
    TRAIT_DAMAGE_DEALT = 1U << 1U,
    TRAIT_TEMPLATE_RESIST = 1U << 2U,
    TRAIT_IMMUNE = 1U << 3U,
    TRAIT_INVULNERABLE = 1U << 4U,
    TRAIT_VITALS = 1U << 5U,
    TRAIT_PROTECTS = 1U << 6U,
    TRAIT_ABSORB_HOOK = 1U << 8U,
    TRAIT_COVERS = 1U << 9U,
    TRAIT_PRIORITY_HOOK = 1U << 10U,
    TRAIT_ARMOR = 1U << 11U,
    TRAIT_REDUCTION = 1U << 12U,
    TRAIT_ITEM_RESIST = 1U << 13U,

    /* A damage type's: */
    TRAIT_USES_STATS = 1U << 14U,    /* it has `offense` or `defense` */
    TRAIT_MAY_LACK_STATS = 1U << 15U /* nobody has yet found all of those stats defined */
};

static inline unsigned gmbi_trait_if(bool condition, unsigned trait)
{
    return condition ? trait : 0;
}

/* Its address never changes, so instances follow patches and reloads. */
typedef struct definition {
    bool exists;
    gmb_kind kind;
    event_mask hook_mask;
    unsigned traits;
    name *name;
    union {
        vital_form vital;
        type_form type;
        skeleton_form skeleton;
        template_form actor;
        item_form item;
        rule_form rule;
        stat_form stat;
    };
    size_t stat_index; /* a stat's place in an actor's cache */
    const char *origin;
    const struct definition *parent;
    name_list formerly;
    const bound_hook *hooks[EVENT_COUNT];
    gmb_value fields; /* resolved, sorted by key */
    gmb_value data;   /* likewise */
    arena storage;
} definition;

static ALWAYS_INLINE const definition *gmbi_defined(const name *spelling, name_space space)
{
    const definition *found = spelling ? spelling->key->definitions[space] : NULL;
    return found && found->exists ? found : NULL;
}

static inline const bone *gmbi_find_bone(const skeleton_form *skeleton, const name *key)
{
    for (uint64_t probe = key->node.hash;; probe++) {
        const bone *candidate = &skeleton->index[probe & skeleton->index_mask];
        if (candidate->key == key) return candidate;
        if (!candidate->key) return NULL;
    }
}

/* In all of these, `key` may be NULL, which nothing matches. */
const name_entry *gmbi_find_entry(const name_list *list, const name *key);
bool gmbi_extends(const definition *descendant, const name *key); /* or is */
bool gmbi_has_label(const definition *form, const name *key);     /* of an item or a template */

/* The hook for an event of the game's own, or NULL. All such hooks of a definition are chained from
 * `hooks[GMB_ON_EMIT]`, latest first, and a link without a function says that one was cleared. */
const bound_hook *gmbi_emitted_hook(const definition *def, const char *event);

/* The entry for `type` or for the nearest type that it extends. */
const name_entry *gmbi_find_type(const name_list *list, const definition *type);
double gmbi_number_for_type(const name_list *map, const definition *type);

/* Multiplies `scale` by the map's entry for `key`, if it has one, once for each stack. */
double gmbi_scale_per_stack(double scale, const name_list *map, const name *key, unsigned stacks);

/* Whether any of `labels` matches the item. */
bool gmbi_matches_any(const definition *item, const name_list *labels);

#endif
