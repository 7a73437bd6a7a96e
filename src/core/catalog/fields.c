#include "catalog/fields.h"

#include <string.h>

/* ---- Events ---------------------------------------------------------------------------------- */

/* clang-format off */

#define HOOK(kind, key) {.name = (key), .type = FIELD_HOOK, .takes_hook = true, .event = (kind)}
#define DECIDES(kind, key, returns, on) \
    [kind] = {{key, NULL, true, true, RETURNS_##returns == RETURNS_AMOUNTS}, RETURNS_##returns, false, on, HOOK(kind, key)}
#define TOLD(kind, key, after_any_hit, on) \
    [kind] = {{"on_" key, key, false, true, false}, RETURNS_NOTHING, after_any_hit, on, HOOK(kind, "on_" key)}
#define TELLS(kind, key, on) TOLD(kind, key, false, on)
#define TELLS_OF_HIT(kind, key, on) TOLD(kind, key, true, on)
#define LISTENERS_ONLY(kind, key, has_actor) [kind] = {.info = {NULL, key, false, has_actor, false}}

enum { ON_ACTORS = ON_TEMPLATES | ON_ITEMS | ON_RULES, ON_ALL = ON_ACTORS | ON_TYPES };

const event_row gmbi_events[EVENT_COUNT] = {
    DECIDES(GMB_AVOID, "avoid", NAME, ON_ALL),
    DECIDES(GMB_ATTACK, "attack", AMOUNTS, ON_ALL),
    DECIDES(GMB_BEFORE_ARMOR, "before_armor", AMOUNTS, ON_ALL),
    DECIDES(GMB_AFTER_ARMOR, "after_armor", AMOUNTS, ON_ALL),
    DECIDES(GMB_PRIORITY, "priority", NUMBER, 0),
    DECIDES(GMB_ABSORB, "absorb", NUMBER, ON_ITEMS),
    DECIDES(GMB_RESCUE, "rescue", NUMBER, ON_ALL),
    DECIDES(GMB_ACCEPT, "accept", BOOLEAN, ON_ITEMS),
    DECIDES(GMB_FALL, "fall", NUMBER, 0),
    DECIDES(GMB_BEFORE_HEAL, "before_heal", NUMBER, ON_ACTORS),
    DECIDES(GMB_BEFORE_GIVE, "before_give", NAME, ON_ACTORS),
    TELLS_OF_HIT(GMB_ON_HIT, "hit", ON_ALL),
    TELLS_OF_HIT(GMB_ON_DAMAGE, "damage", ON_ALL),
    TELLS_OF_HIT(GMB_ON_DEAL, "deal", ON_ALL),
    TELLS(GMB_ON_DEATH, "death", ON_ALL),
    TELLS(GMB_ON_KILL, "kill", ON_ALL),
    TELLS(GMB_ON_EMPTY, "empty", ON_ALL),
    TELLS(GMB_ON_HEAL, "heal", ON_ACTORS),
    TELLS(GMB_ON_OVERHEAL, "overheal", ON_ACTORS),
    TELLS(GMB_ON_REVIVE, "revive", ON_ACTORS),
    TELLS(GMB_ON_SPAWN, "spawn", ON_ACTORS),
    TELLS_OF_HIT(GMB_ON_IMPACT, "impact", ON_ITEMS),
    TELLS(GMB_ON_BREAK, "break", ON_ITEMS),
    TELLS(GMB_ON_GIVE, "give", ON_ITEMS),
    TELLS(GMB_ON_TICK, "tick", ON_ITEMS),
    TELLS(GMB_ON_REMOVE, "remove", ON_ITEMS),
    LISTENERS_ONLY(GMB_ON_DESTROY, "destroy", true),
    LISTENERS_ONLY(GMB_ON_WARNING, "warning", false),
    LISTENERS_ONLY(GMB_ON_ERROR, "error", false),
    LISTENERS_ONLY(GMB_ON_REFUSE, "refuse", true),
    [GMB_ON_EMIT] = {.info.has_actor = true, .hook = HOOK(GMB_ON_EMIT, NULL)},
    [GMB_QUEUED_CALL] = {.info.has_actor = false},
};

/* clang-format on */

const gmb_event_info *gmb_describe_event(int kind)
{
    return (size_t)kind < EVENT_COUNT ? &gmbi_events[kind].info : NULL;
}

event_mask gmbi_events_after_any_hit(void)
{
    event_mask events = 0;
    for (unsigned event = 0; event < EVENT_COUNT; event++)
        if (gmbi_events[event].after_any_hit) events |= EVENT_BIT(event);
    return events;
}

/* ---- Fields ---------------------------------------------------------------------------------- */

/* clang-format off */

/* A row for the member of FORM that has the field's name. */
#define ROW(member, kind) .name = #member, .offset = offsetof(FORM, member), .type = FIELD_##kind
#define NUMBER(member, allowed) ROW(member, NUMBER), .range = RANGE_##allowed
#define TIME(member, allowed) ROW(member, TIME), .range = RANGE_##allowed
#define BOOLEAN(member, value) ROW(member, BOOLEAN), .fallback = {GMB_BOOLEAN, .boolean = (value)}
#define LIST(member, of) ROW(member, LIST), .element = &(of)
#define MAP(member, space, of) ROW(member, MAP), .refers_to = SPACE_##space, .element = &(of)
#define CHOICE(member, list) ROW(member, CHOICE), .choices = (list)

#define DEFAULT(value) .fallback = {GMB_NUMBER, .number = (value)}
#define DEFAULT_TEXT(text) .fallback = {GMB_STRING, sizeof(text) - 1, .string = (text)}
#define OR_HOOK(kind) .takes_hook = true, .event = (kind)
#define HOOKED_SCHEMA(rows, form, holder) {(rows), COUNT_OF(rows), sizeof(form), (holder)}
#define SCHEMA(rows, form) HOOKED_SCHEMA(rows, form, 0)

#define COMMON_ROWS \
    {.name = "description", .type = FIELD_TEXT}, \
    {.name = "extends", .type = FIELD_NAME}, \
    {.name = "formerly", .type = FIELD_LIST, .element = &label}, \
    {.name = "data", .type = FIELD_DATA}

/* What a template gives its actors, and an item its owner. */
#define MODIFIER_ROWS \
    {MAP(resist, TYPE, resistance), .by_type = true}, \
    {BOOLEAN(immune, false)}, \
    {BOOLEAN(invulnerable, false)}, \
    {NUMBER(damage_taken, AMOUNT), DEFAULT(1)}, \
    {NUMBER(damage_dealt, AMOUNT), DEFAULT(1)}, \
    {NUMBER(healing, AMOUNT), DEFAULT(1)}, \
    {LIST(blocks, label)}, \
    {CHOICE(rounding, roundings), DEFAULT_TEXT("none")}, \
    {MAP(stats, STAT, signed_number)}, \
    {LIST(tags, label)}

#define VITAL_ROWS \
    {NUMBER(max, AMOUNT), DEFAULT(100)}, \
    {NUMBER(start, AMOUNT)}, \
    {BOOLEAN(fatal, false)}, \
    {NUMBER(drain, AMOUNT), DEFAULT(0)}, \
    {NUMBER(regen, AMOUNT), DEFAULT(0)}, \
    {TIME(regen_delay, SECONDS), DEFAULT(0)}, \
    {BOOLEAN(drain_paused, false)}

/* In the order of their enumerators. */
static const char *const roundings[] = {"none", "down", "up", "nearest", NULL};
static const char *const stackings[] = {"refill", "stack", "separate", "ignore", NULL};
static const char *const ties[] = {"unreal", "oldest", "newest", NULL};
static const char *const bypasses[] = {"team", "attack", "resist", "armor", "rescue", "avoid", "immune", NULL};
static const char *const combinations[] = {"sum", "max", "min", NULL};

/* The elements of lists and maps. */
static const field amount = {.type = FIELD_NUMBER, .range = RANGE_AMOUNT};
static const field signed_number = {.type = FIELD_NUMBER, .range = RANGE_SIGNED};
static const field percentage = {.type = FIELD_NUMBER, .range = RANGE_PERCENT};
static const field resistance = {.type = FIELD_NUMBER, .range = RANGE_RESISTANCE};
static const field label = {.type = FIELD_NAME};
static const field labels = {.type = FIELD_LIST, .element = &label};
static const field type_name = {.type = FIELD_NAME, .refers_to = SPACE_TYPE};
static const field item_name = {.type = FIELD_NAME, .refers_to = SPACE_ITEM};
static const field bypass_name = {.type = FIELD_CHOICE, .choices = bypasses};

#define FORM vital_form
static const field vital_rows[] = {VITAL_ROWS, COMMON_ROWS};
static const field override_rows[] = {VITAL_ROWS};
static const schema override_schema = SCHEMA(override_rows, vital_form);
static const field vital_override = {.type = FIELD_GROUP, .group = &override_schema, .overlay = true};
#undef FORM

#define FORM stat_form
static const field stat_rows[] = {
    {NUMBER(base, SIGNED), DEFAULT(0)},
    {CHOICE(combine, combinations), DEFAULT_TEXT("sum")},
    {NUMBER(min, SIGNED)},
    {NUMBER(max, SIGNED)},
    COMMON_ROWS,
};
#undef FORM

#define FORM stat_rule
#define STAT_RULE_ROWS {ROW(stat, NAME), .refers_to = SPACE_STAT}, {BOOLEAN(flat, false)}
static const field offense_rows[] = {STAT_RULE_ROWS};
static const field defense_rows[] = {
    STAT_RULE_ROWS,
    {NUMBER(cap, PERCENT), DEFAULT(100)},
    {NUMBER(half, AMOUNT)},
    {NUMBER(half_per_damage, AMOUNT)},
};
static const schema offense_schema = SCHEMA(offense_rows, stat_rule);
static const schema defense_schema = SCHEMA(defense_rows, stat_rule);
static const field offense_rule = {.type = FIELD_GROUP, .group = &offense_schema};
static const field defense_rule = {.type = FIELD_GROUP, .group = &defense_schema};
#undef FORM

#define FORM type_form
static const field type_rows[] = {
    {ROW(bypass, FLAGS), .element = &bypass_name},
    {NUMBER(penetration, PERCENT), DEFAULT(0)},
    {ROW(vital, NAME), .refers_to = SPACE_VITAL, DEFAULT_TEXT("health")},
    {NUMBER(impulse, AMOUNT), DEFAULT(0)},
    {NUMBER(flat_penetration, AMOUNT), DEFAULT(0)},
    {NUMBER(min_damage, AMOUNT), DEFAULT(0)},
    {LIST(offense, offense_rule)},
    {LIST(defense, defense_rule)},
    COMMON_ROWS,
};
#undef FORM

#define FORM skeleton_form
static const field skeleton_rows[] = {
    {MAP(bones, NONE, amount)},
    {MAP(regions, NONE, labels)},
    COMMON_ROWS,
};
#undef FORM

#define FORM fall_form
static const field fall_rows[] = {
    {NUMBER(safe, AMOUNT), DEFAULT(300)},
    {NUMBER(lethal, AMOUNT), DEFAULT(900)},
    {NUMBER(min, AMOUNT), DEFAULT(8)},
    {NUMBER(max, AMOUNT), DEFAULT(150)},
    {NUMBER(exponent, AMOUNT), DEFAULT(2)},
};
static const schema fall_schema = SCHEMA(fall_rows, fall_form);
#undef FORM

#define FORM reaction_form
static const field reaction_rows[] = {
    {TIME(recover, SECONDS), DEFAULT(0.5)},
    {NUMBER(refresh, FRACTION), DEFAULT(0.5)},
    {NUMBER(impulse_per_damage, AMOUNT), DEFAULT(0)},
};
static const schema reaction_schema = SCHEMA(reaction_rows, reaction_form);
#undef FORM

#define FORM template_form
static const gmb_field only_health[] = {{"health", {.type = GMB_MAP}}};
static const field template_rows[] = {
    {MAP(vitals, VITAL, vital_override), .fallback = {GMB_MAP, 1, .map = only_health}},
    {ROW(skeleton, NAME), .refers_to = SPACE_SKELETON},
    {LIST(items, item_name)},
    {ROW(team, NAME)},
    {BOOLEAN(uses_armor, true)},
    {CHOICE(armor_ties, ties), DEFAULT_TEXT("unreal")},
    {ROW(fall, GROUP), .group = &fall_schema, OR_HOOK(GMB_FALL)},
    {ROW(reaction, GROUP), .group = &reaction_schema},
    MODIFIER_ROWS,
    COMMON_ROWS,
};
#undef FORM

#define FORM item_form
static const field item_rows[] = {
    {MAP(absorption, TYPE, percentage), .by_type = true},
    {MAP(reduction, TYPE, amount), .by_type = true},
    {NUMBER(charge, AMOUNT)},
    {NUMBER(cost, POSITIVE), DEFAULT(1)},
    {BOOLEAN(breakable, true)},
    {NUMBER(priority, SIGNED), DEFAULT(0), OR_HOOK(GMB_PRIORITY)},
    {LIST(protects, type_name)},
    {LIST(covers, label)},
    {BOOLEAN(ignore_bypass, false)},
    {BOOLEAN(ignore_penetration, false)},
    {MAP(max_bonus, VITAL, signed_number)},
    {MAP(max_scale, VITAL, amount)},
    {MAP(drain_scale, VITAL, amount)},
    {MAP(recovery_scale, VITAL, amount)},
    {MAP(stat_scale, STAT, amount)},
    {ROW(slot, NAME)},
    {BOOLEAN(locked, false)},
    {CHOICE(stacking, stackings), DEFAULT_TEXT("refill")},
    {BOOLEAN(per_source, false)},
    {NUMBER(max_stacks, STACKS)},
    {TIME(duration, PERIOD)},
    {TIME(every, PERIOD)},
    {NUMBER(tick_damage, AMOUNT)},
    {ROW(tick_type, NAME), .refers_to = SPACE_TYPE},
    {NUMBER(tick_heal, AMOUNT)},
    MODIFIER_ROWS,
    COMMON_ROWS,
};
#undef FORM

#define FORM rule_form
static const field rule_rows[] = {
    {NUMBER(order, SIGNED), DEFAULT(0)},
    COMMON_ROWS,
};
#undef FORM

/* clang-format on */

_Static_assert(COUNT_OF(item_rows) <= 64, "a form has 64 bits for its rows");

static const struct {
    const char *name;
    name_space space;
    schema table;
} kind_rows[] = {
    [GMB_KIND_VITAL] = {"vital", SPACE_VITAL, SCHEMA(vital_rows, vital_form)},
    [GMB_KIND_DAMAGE_TYPE] = {"damage_type", SPACE_TYPE,
                              HOOKED_SCHEMA(type_rows, type_form, ON_TYPES)},
    [GMB_KIND_SKELETON] = {"skeleton", SPACE_SKELETON, SCHEMA(skeleton_rows, skeleton_form)},
    [GMB_KIND_ITEM] = {"item", SPACE_ITEM, HOOKED_SCHEMA(item_rows, item_form, ON_ITEMS)},
    [GMB_KIND_EFFECT] = {"effect", SPACE_ITEM, HOOKED_SCHEMA(item_rows, item_form, ON_ITEMS)},
    [GMB_KIND_TEMPLATE] = {"template", SPACE_TEMPLATE,
                           HOOKED_SCHEMA(template_rows, template_form, ON_TEMPLATES)},
    [GMB_KIND_RULE] = {"rule", SPACE_RULE, HOOKED_SCHEMA(rule_rows, rule_form, ON_RULES)},
    [GMB_KIND_STAT] = {"stat", SPACE_STAT, SCHEMA(stat_rows, stat_form)},
};

const char *gmb_kind_name(int kind)
{
    return (size_t)kind < COUNT_OF(kind_rows) ? kind_rows[kind].name : NULL;
}

const char *gmb_bypass_name(int bit)
{
    return (size_t)bit < COUNT_OF(bypasses) ? bypasses[bit] : NULL;
}

const char *gmb_definition_field_name(gmb_kind kind, int index)
{
    if (!gmb_kind_name((int)kind)) return NULL;
    const field *row = gmbi_field_at(&kind_rows[kind].table, (size_t)index);
    return row ? row->name : NULL;
}

static gmb_field_type public_type(const field *row)
{
    if (row->by_type) row = row->element;
    switch (row->type) {
    case FIELD_NUMBER:
    case FIELD_TIME:
        return row->range == RANGE_PERCENT || row->range == RANGE_RESISTANCE ? GMB_FIELD_PERCENTAGE
                                                                             : GMB_FIELD_NUMBER;
    case FIELD_BOOLEAN: return GMB_FIELD_BOOLEAN;
    case FIELD_NAME:
    case FIELD_CHOICE:
    case FIELD_TEXT: return GMB_FIELD_TEXT;
    case FIELD_FLAGS:
    case FIELD_LIST: return row->element->type == FIELD_GROUP ? GMB_FIELD_TABLE : GMB_FIELD_LIST;
    case FIELD_HOOK: return GMB_FIELD_HOOK;
    default: return GMB_FIELD_TABLE;
    }
}

static bool is_index_in_list(const field *row, const char *key)
{
    return row->type == FIELD_LIST && row->element->type == FIELD_GROUP && key && *key &&
           !key[strspn(key, "0123456789")];
}

gmb_field_type gmb_definition_field_type(gmb_kind kind, const char *const *path, size_t depth)
{
    if (!gmb_kind_name((int)kind) || !path) return GMB_FIELD_UNKNOWN;
    const field whole = {.type = FIELD_GROUP, .group = &kind_rows[kind].table};
    const field *row = &whole;
    for (size_t i = 0; row && i < depth; i++) {
        if (row->type == FIELD_DATA && i + 1 == depth) return GMB_FIELD_DATUM;
        if (row->type == FIELD_GROUP && path[i])
            row = gmbi_find_field(row->group, path[i]);
        else
            row = row->type == FIELD_MAP || is_index_in_list(row, path[i]) ? row->element : NULL;
    }
    return row ? public_type(row) : GMB_FIELD_UNKNOWN;
}

const schema *gmbi_schema_of(gmb_kind kind)
{
    return &kind_rows[kind].table;
}

name_space gmbi_space_of(gmb_kind kind)
{
    return kind_rows[kind].space;
}

const char *gmbi_space_name(name_space space)
{
    static const char *const names[SPACE_COUNT] = {"name", "vital",    "damage type", "skeleton",
                                                   "item", "template", "rule",        "stat"};
    return names[space];
}

const field *gmbi_field_at(const schema *table, size_t index)
{
    if (index < table->count) return &table->fields[index];
    index -= table->count;
    for (const event_row *event = gmbi_events; event < gmbi_events + EVENT_COUNT; event++)
        if (event->holders & table->hook_holder && index-- == 0) return &event->hook;
    return NULL;
}

const field *gmbi_find_field(const schema *table, const char *key)
{
    if (table->hook_holder & ON_ACTORS && gmbi_is_emitted(key))
        return &gmbi_events[GMB_ON_EMIT].hook;
    const field *row = gmbi_field_at(table, 0);
    for (size_t i = 1; row && strcmp(row->name, key) != 0; i++)
        row = gmbi_field_at(table, i);
    return row;
}

int gmbi_find_choice(const field *row, const char *text)
{
    for (int i = 0; row->choices[i]; i++)
        if (strcmp(row->choices[i], text) == 0) return i;
    return -1;
}

vital_form gmbi_vital_settings(const definition *actor_template, const definition *vital)
{
    vital_form settings = vital->vital;
    const name_entry *listed = gmbi_find_entry(&actor_template->actor.vitals, vital->name->key);
    const vital_form *override = listed ? listed->detail : NULL;
    for (size_t i = 0; override && override->fields.given >> i; i++) {
        const field *row = &override_rows[i];
        if (override->fields.given >> i & 1U)
            memcpy((char *)&settings + row->offset, (const char *) override + row->offset,
                   row->type == FIELD_BOOLEAN ? sizeof(bool) : sizeof(double));
    }
    return settings;
}
