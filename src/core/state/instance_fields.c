#include "state/instance_fields.h"

#include <string.h>

/* ---- Fields ---------------------------------------------------------------------------------- */

/* clang-format off */

#define NAMED(key) .name = #key, .quoted = "'" #key "'"
#define READ_ONLY(key) {NAMED(key)}
#define WRITABLE(key, holds) NAMED(key), .writable = true, .kind = HOLDS_##holds
#define WITHIN(allowed) .range = RANGE_##allowed, .stored_range = RANGE_##allowed
#define OR_NIL .takes_nil = true
#define MEMBER_AT(member) .offset = offsetof(INSTANCE, member)
#define FOLLOWS(member, bit) .default_offset = offsetof(DEFINED_AT, member), .own_bit = OWN_##bit, OR_NIL
#define OVERRIDE(key, holds, bit) WRITABLE(key, holds), MEMBER_AT(key), FOLLOWS(key, bit)

#define INSTANCE gmb_world
static const instance_field world_rows[] = {
    [GMB_WORLD_FRIENDLY_FIRE] = {WRITABLE(friendly_fire, NUMBER), WITHIN(AMOUNT), MEMBER_AT(state.values.friendly_fire)},
    [GMB_WORLD_GRAVITY] = {WRITABLE(gravity, NUMBER), WITHIN(POSITIVE), MEMBER_AT(state.values.gravity)},
    [GMB_WORLD_ASSIST_WINDOW] = {WRITABLE(assist_window, TIME), WITHIN(SECONDS), MEMBER_AT(state.values.assist_window)},
    [GMB_WORLD_TRACE] = {WRITABLE(trace, BOOLEAN), MEMBER_AT(options.trace)},
    [GMB_WORLD_MAX_CHAIN] = {WRITABLE(max_chain, NUMBER), WITHIN(COUNT), MEMBER_AT(options.max_chain)},
    [GMB_WORLD_MAX_MEMORY] = {WRITABLE(max_memory, NUMBER), WITHIN(COUNT), MEMBER_AT(heap.limit)},
    [GMB_WORLD_MOD_INSTRUCTIONS] = {WRITABLE(mod_instructions, NUMBER), WITHIN(COUNT), MEMBER_AT(options.mod_instructions)},
    [GMB_WORLD_MOD_MEMORY] = {WRITABLE(mod_memory, NUMBER), WITHIN(COUNT), MEMBER_AT(options.mod_memory)},
    [GMB_WORLD_TIME] = {NAMED(time), .kind = HOLDS_TIME, MEMBER_AT(state.values.now)},
    [GMB_WORLD_MEMORY] = READ_ONLY(memory),
    [GMB_WORLD_NEXT_ID] = READ_ONLY(next_id),
    [GMB_WORLD_MOD_SECONDS] = {WRITABLE(mod_seconds, NUMBER), WITHIN(SECONDS), MEMBER_AT(options.mod_seconds)},
    [GMB_WORLD_LINT] = {WRITABLE(lint, BOOLEAN), MEMBER_AT(options.lint)},
};
#undef INSTANCE

#define INSTANCE actor_state
#define DEFINED_AT template_form
static const instance_field actor_rows[] = {
    [GMB_ACTOR_HEALTH] = {WRITABLE(health, NUMBER), WITHIN(AMOUNT)},
    [GMB_ACTOR_TEAM] = {OVERRIDE(team, NAME, TEAM)},
    [GMB_ACTOR_POSITION] = {WRITABLE(position, OTHER)},
    [GMB_ACTOR_INVULNERABLE] = {OVERRIDE(invulnerable, BOOLEAN, INVULNERABLE)},
    [GMB_ACTOR_IMMUNE] = {OVERRIDE(immune, BOOLEAN, IMMUNE)},
    [GMB_ACTOR_USES_ARMOR] = {OVERRIDE(uses_armor, BOOLEAN, USES_ARMOR)},
    [GMB_ACTOR_DAMAGE_TAKEN] = {OVERRIDE(damage_taken, NUMBER, DAMAGE_TAKEN), WITHIN(AMOUNT)},
    [GMB_ACTOR_DAMAGE_DEALT] = {OVERRIDE(damage_dealt, NUMBER, DAMAGE_DEALT), WITHIN(AMOUNT)},
    [GMB_ACTOR_HEALING] = {OVERRIDE(healing, NUMBER, HEALING), WITHIN(AMOUNT)},
    [GMB_ACTOR_ID] = READ_ONLY(id),
    [GMB_ACTOR_NAME] = READ_ONLY(name),
    [GMB_ACTOR_TEMPLATE] = READ_ONLY(template),
    [GMB_ACTOR_DEAD] = {NAMED(dead), .kind = HOLDS_BOOLEAN, MEMBER_AT(dead)},
    [GMB_ACTOR_MASTER] = {WRITABLE(master, OTHER)},
    [GMB_ACTOR_PAUSED] = {WRITABLE(paused, BOOLEAN), OR_NIL},
};
#undef DEFINED_AT
#undef INSTANCE

#define INSTANCE vital_state
#define DEFINED_AT vital_form
static const instance_field vital_field_rows[] = {
    [GMB_VITAL_VALUE] = {WRITABLE(value, NUMBER), WITHIN(AMOUNT)},
    /* A max is stored without what items add to it, so it can be negative. */
    [GMB_VITAL_MAX] = {OVERRIDE(max, NUMBER, MAX), .range = RANGE_AMOUNT, .stored_range = RANGE_SIGNED},
    [GMB_VITAL_DRAIN] = {OVERRIDE(drain, NUMBER, DRAIN), WITHIN(AMOUNT)},
    [GMB_VITAL_REGEN] = {OVERRIDE(regen, NUMBER, REGEN), WITHIN(AMOUNT)},
    [GMB_VITAL_DRAIN_PAUSED] = {OVERRIDE(drain_paused, BOOLEAN, PAUSE)},
    [GMB_VITAL_NAME] = READ_ONLY(name),
    [GMB_VITAL_FATAL] = {NAMED(fatal), .kind = HOLDS_BOOLEAN, MEMBER_AT(fatal)},
};
#undef DEFINED_AT
#undef INSTANCE

#define INSTANCE item_state
#define DEFINED_AT item_form
#define DETAIL(member) .offset = offsetof(item_details, member), .in_details = true
static const instance_field item_field_rows[] = {
    [GMB_ITEM_CHARGE] = {WRITABLE(charge, NUMBER), WITHIN(AMOUNT), OR_NIL},
    [GMB_ITEM_MAX_CHARGE] = {WRITABLE(max_charge, NUMBER), WITHIN(AMOUNT), DETAIL(max_charge), FOLLOWS(charge, MAX_CHARGE)},
    [GMB_ITEM_ABSORPTION] = {WRITABLE(absorption, NUMBER), WITHIN(PERCENT), DETAIL(absorption), FOLLOWS(absorption.otherwise, ABSORPTION)},
    [GMB_ITEM_PRIORITY] = {WRITABLE(priority, NUMBER), WITHIN(SIGNED), DETAIL(priority), FOLLOWS(priority, PRIORITY)},
    [GMB_ITEM_STACKS] = {WRITABLE(stacks, NUMBER), WITHIN(STACKS)},
    [GMB_ITEM_REMAINING] = {WRITABLE(remaining, TIME), WITHIN(SECONDS), OR_NIL, .in_details = true},
    [GMB_ITEM_NAME] = READ_ONLY(name),
    [GMB_ITEM_OWNER] = READ_ONLY(owner),
    [GMB_ITEM_SOURCE] = READ_ONLY(source),
    [GMB_ITEM_IS_EFFECT] = READ_ONLY(is_effect),
    [GMB_ITEM_ID] = READ_ONLY(id),
    [GMB_ITEM_DURATION] = READ_ONLY(duration),
    [GMB_ITEM_STOWED] = READ_ONLY(stowed),
    [GMB_ITEM_TICK_DAMAGE] = {WRITABLE(tick_damage, NUMBER), WITHIN(AMOUNT), DETAIL(tick_damage), FOLLOWS(tick_damage, TICK_DAMAGE)},
    [GMB_ITEM_TICK_HEAL] = {WRITABLE(tick_heal, NUMBER), WITHIN(AMOUNT), DETAIL(tick_heal), FOLLOWS(tick_heal, TICK_HEAL)},
    [GMB_ITEM_EVERY] = {WRITABLE(every, TIME), WITHIN(PERIOD), DETAIL(every), FOLLOWS(every, EVERY)},
    [GMB_ITEM_LOCKED] = {WRITABLE(locked, BOOLEAN), DETAIL(locked), FOLLOWS(locked, LOCKED)},
};
#undef DEFINED_AT
#undef INSTANCE

/* clang-format on */

_Static_assert(COUNT_OF(actor_rows) <= MAX_INSTANCE_FIELDS &&
                   COUNT_OF(item_field_rows) <= MAX_INSTANCE_FIELDS,
               "the options of spawn and give have room for each field");

const field_table gmbi_world_fields = {world_rows, COUNT_OF(world_rows)};
const field_table gmbi_actor_fields = {actor_rows, COUNT_OF(actor_rows)};
const field_table gmbi_vital_fields = {vital_field_rows, COUNT_OF(vital_field_rows)};
const field_table gmbi_item_fields = {item_field_rows, COUNT_OF(item_field_rows)};

static const instance_field *row_or_blank(const field_table *table, int which)
{
    static const instance_field blank = {.name = NULL};
    return (size_t)which < table->count ? &table->rows[which] : &blank;
}

const char *gmb_world_field_name(int which)
{
    return row_or_blank(&gmbi_world_fields, which)->name;
}

bool gmb_world_field_writable(int which)
{
    return row_or_blank(&gmbi_world_fields, which)->writable;
}

const char *gmb_actor_field_name(int which)
{
    return row_or_blank(&gmbi_actor_fields, which)->name;
}

bool gmb_actor_field_writable(int which)
{
    return row_or_blank(&gmbi_actor_fields, which)->writable;
}

const char *gmb_vital_field_name(int which)
{
    return row_or_blank(&gmbi_vital_fields, which)->name;
}

bool gmb_vital_field_writable(int which)
{
    return row_or_blank(&gmbi_vital_fields, which)->writable;
}

const char *gmb_item_field_name(int which)
{
    return row_or_blank(&gmbi_item_fields, which)->name;
}

bool gmb_item_field_writable(int which)
{
    return row_or_blank(&gmbi_item_fields, which)->writable;
}

const instance_field *gmbi_field_row(gmb_world *world, const field_table *table, int which)
{
    if ((size_t)which < table->count) return &table->rows[which];
    gmbi_report(&world->errors, GMB_INVALID, "%d is no field that this version knows", which);
    return NULL;
}

const instance_field *gmbi_writable_row(gmb_world *world, const field_table *table, int which)
{
    const instance_field *row = gmbi_field_row(world, table, which);
    if (!row || row->writable) return row;
    gmbi_report(&world->errors, GMB_INVALID, "%s is read only", row->quoted);
    return NULL;
}

gmb_status gmbi_read_field(gmb_world *world, const instance_field *row, gmb_value value,
                           field_value *result)
{
    report *errors = &world->errors;
    /* For a name, nil is a value of its own: none. */
    *result =
        (field_value){.given = value.type != GMB_NIL || !row->takes_nil || row->kind == HOLDS_NAME};
    if (!result->given) return GMB_OK;
    if (row->kind == HOLDS_BOOLEAN) {
        CHECK(gmbi_check_boolean(errors, value, row->quoted));
        result->boolean = value.boolean;
    } else if (row->kind == HOLDS_NAME) {
        result->name = NULL;
        if (value.type == GMB_NIL || gmbi_is_false(value)) return GMB_OK;
        CHECK(gmbi_check_name_value(errors, value, row->quoted));
        result->name = gmbi_intern(&world->heap, &world->catalog.names, value.string);
        if (!result->name) return gmbi_last_failure(errors);
    } else {
        CHECK(gmbi_check_number(errors, value, row->range, row->quoted));
        if (row->kind == HOLDS_TIME)
            result->time = gmbi_flicks(value.number);
        else
            result->number = gmbi_tidy(value.number, row->range);
    }
    return GMB_OK;
}

gmb_value gmbi_load_field(const instance_field *row, const void *member)
{
    if (row->kind == HOLDS_BOOLEAN) return gmb_boolean(*(const bool *)member);
    if (row->kind == HOLDS_NAME) return gmb_string(gmbi_text_of(*(name *const *)member));
    if (row->kind == HOLDS_TIME) return gmb_number(gmbi_seconds(*(const flicks *)member));
    double number = *(const double *)member;
    return number == UNSET && row->stored_range == RANGE_AMOUNT ? gmb_nil() : gmb_number(number);
}

static void copy_member(const instance_field *row, void *instance, const void *from)
{
    void *to = (char *)instance + row->offset;
    if (row->kind == HOLDS_BOOLEAN)
        memcpy(to, from, sizeof(bool));
    else if (row->kind == HOLDS_NAME)
        memcpy(to, from, sizeof(name *));
    else
        memcpy(to, from, sizeof(double));
}

unsigned gmbi_store_field(const instance_field *row, void *instance, unsigned own,
                          const field_value *value)
{
    if (!value->given) return own & ~row->own_bit;
    copy_member(row, instance, value);
    return own | row->own_bit;
}

void gmbi_follow_definition(const field_table *table, void *instance, unsigned own,
                            const void *form)
{
    FOR_EACH_OVERRIDE (row, *table) {
        if (!(own & row->own_bit))
            copy_member(row, instance, (const char *)form + row->default_offset);
    }
}

/* ---- Options --------------------------------------------------------------------------------- */

const char *gmbi_option_name(const option_table *table, int index)
{
    size_t left = (size_t)index;
    if (left < table->own_count) return table->own[left];
    left -= table->own_count;
    for (size_t i = 0; i < table->fields->count; i++)
        if (table->fields->rows[i].writable && left-- == 0) return table->fields->rows[i].name;
    return NULL;
}

/* NULL if there is no such option. */
static const gmb_value **option_value_for(const option_table *table, const char *key,
                                          given_options *given)
{
    for (size_t i = 0; i < table->own_count; i++)
        if (strcmp(table->own[i], key) == 0) return &given->own[i];
    for (size_t i = 0; i < table->fields->count; i++) {
        const instance_field *row = &table->fields->rows[i];
        if (row->writable && strcmp(row->name, key) == 0) return &given->fields[i];
    }
    return NULL;
}

gmb_status gmbi_sort_options(gmb_world *world, const option_table *table, gmb_value options,
                             given_options *given)
{
    *given = (given_options){{NULL}, {NULL}};
    CHECK(gmbi_check_map(&world->errors, &options, table->what));
    for (const gmb_field *option = options.map; options.count > 0; options.count--, option++) {
        if (option->value.type == GMB_NIL) continue;
        const gmb_value **option_value = option_value_for(table, option->key, given);
        if (option_value) {
            *option_value = &option->value;
            continue;
        }
        suggestion search = {.unknown = option->key};
        for (int i = 0; gmbi_option_name(table, i); i++)
            gmbi_consider(&search, gmbi_option_name(table, i));
        return FAIL(&world->errors, GMB_INVALID, "unknown option '%.80s' of %s%s", option->key,
                    table->call, gmbi_hint(&search));
    }
    return GMB_OK;
}
