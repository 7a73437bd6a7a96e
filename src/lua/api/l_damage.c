/* The calls that hurt or heal. From a hook, those that can kill are queued, and return nil. */

#include "api/l_api.h"
#include "bridge/arguments.h"
#include "bridge/convert.h"
#include "bridge/hit_objects.h"
#include "bridge/object.h"
#include "bridge/parts.h"

#include <stdio.h>
#include <string.h>

/* What the options of a hit or a blast point to, beside values that stay on Lua's stack. */
typedef struct option_storage {
    union {
        double number;
        gmb_vector vector;
        gmb_value data;
    } values[GMBL_MAX_OPTIONS];
    gmbl_reader reader;
} option_storage;

/* ---- A hit's options ------------------------------------------------------------------------- */

/* The name is on top of the stack. */
static unsigned read_bypass_name(lua_State *L)
{
    enum { MAX_STEPS = 16 };
    const char *name = gmbl_check_text(L, -1, "each entry of bypass");
    const char *known[MAX_STEPS];
    int count = 0;
    for (; count < MAX_STEPS && gmb_bypass_name(count); count++) {
        known[count] = gmb_bypass_name(count);
        if (strcmp(name, known[count]) == 0) return 1U << count;
    }
    gmbl_raise_unknown(L, lua_gettop(L), "step", "bypass", known, (size_t)count);
}

static unsigned read_bypass(lua_State *L, const gmbl_link *link, int index)
{
    size_t count = gmbl_check_list(L, index, "bypass");
    gmbl_charge_link(L, link, (double)count * GMBL_FIELD_COST);
    unsigned steps = 0;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        steps |= read_bypass_name(L);
        lua_pop(L, 1);
    }
    return steps;
}

/* Reads the value at `index` into `member`, which lies in the options of a hit or a blast. */
static void read_option(lua_State *L, gmbl_link *link, int index, int number, void *member,
                        option_storage *storage)
{
    const gmb_option_info *option = gmb_describe_hit_option(number);
    const char *noun = option->noun;
    switch (option->type) {
    case GMB_OPTION_ACTOR: *(gmb_actor *)member = gmbl_check_actor(L, link, index, noun); break;
    case GMB_OPTION_ITEM: *(gmb_item *)member = gmbl_optional_item(L, link, index, noun); break;
    case GMB_OPTION_NAME: *(gmb_name *)member = gmbl_optional_name(L, link, index, noun); break;
    case GMB_OPTION_BYPASS: *(unsigned *)member = read_bypass(L, link, index); break;
    case GMB_OPTION_NUMBER:
        *(const double **)member =
            gmbl_optional_number(L, index, noun, &storage->values[number].number);
        break;
    case GMB_OPTION_VECTOR:
        *(const gmb_vector **)member =
            gmbl_optional_vector(L, link, index, noun, &storage->values[number].vector);
        break;
    case GMB_OPTION_DATA:
        storage->values[number].data = gmbl_read_argument(&storage->reader, L, link, index);
        *(const gmb_value **)member = &storage->values[number].data;
        break;
    }
}

/* ---- Hits ------------------------------------------------------------------------------------ */

static int push_outcome(lua_State *L, const gmb_outcome *outcome)
{
    if (outcome->queued) {
        lua_pushnil(L);
        return 1;
    }
    gmbl_push_number(L, outcome->dealt);
    lua_pushboolean(L, outcome->killed);
    return 2;
}

static inline gmb_name read_hit_type(lua_State *L, gmbl_link *link)
{
    gmb_name type = gmbl_cached_name_at(L, link, 3);
    if (type) return type;
    if (lua_istable(L, 3))
        gmbl_raise_message(L, "the damage type must be a string, got table: options follow it, as "
                              "in actor:hit(10, nil, {...})");
    return gmbl_intern_uncached(L, link, 3, "the damage type");
}

/* The arguments of `hit` and `preview`. */
typedef struct attack {
    size_t part_count;
    gmb_part parts[GMB_MAX_PARTS];
    gmb_name bone;
    const gmb_hit_options *options; /* NULL, or `given` */
    gmb_hit_options given;
    option_storage storage;
} attack;

/* Reads the table of options at `index`. */
static void read_hit_options(lua_State *L, gmbl_link *link, int index, attack *sent)
{
    gmbl_options given;
    gmbl_push_options(L, link, index, &gmbl_hit_options, &given);
    sent->bone = gmbl_optional_name(L, link, given.at[GMBL_HIT_BONE], "the bone");
    const int *at = given.at + GMBL_HIT_OWN_COUNT;
    for (int i = 0; gmb_describe_hit_option(i); i++)
        if (at[i] != GMBL_ABSENT)
            read_option(L, link, at[i], i,
                        (char *)&sent->given + gmb_describe_hit_option(i)->hit_offset,
                        &sent->storage);
}

/* Reads an amount and a type, or parts. Returns the index of the next argument. */
static inline int read_damage(lua_State *L, gmbl_link *link, attack *sent)
{
    if (lua_isinteger(L, 2)) { /* which most amounts are */
        sent->parts[0].amount = (double)lua_tointeger(L, 2);
    } else if (gmbl_can_hold_parts(L, 2)) {
        sent->part_count = gmbl_read_parts(L, link, 2, sent->parts);
        return 3;
    } else {
        sent->parts[0].amount = gmbl_check_number(L, 2, "the amount");
    }
    sent->parts[0].type = read_hit_type(L, link);
    sent->part_count = 1;
    return 4;
}

static inline void read_attack(lua_State *L, gmbl_link *link, attack *sent)
{
    int bone = read_damage(L, link, sent);
    int source = bone + 1;
    bool has_source = !lua_isnoneornil(L, source);
    sent->options = NULL;

    sent->bone = gmbl_cached_name_at(L, link, bone);
    const int bone_type = sent->bone ? LUA_TSTRING : lua_type(L, bone);
    const bool has_table = bone_type == LUA_TTABLE;
    if (bone_type == LUA_TUSERDATA && gmbl_test(L, bone, &gmbl_actor_class))
        gmbl_raise_message(L, "the bone must be a string, got actor: the source follows it, or "
                              "goes in a table, as in actor:hit(10, nil, {source = ...})");
    if (!sent->bone && !has_table) sent->bone = gmbl_intern_uncached(L, link, bone, "the bone");
    if (!has_source && !has_table) return;
    if (has_source && has_table)
        gmbl_raise_message(L, "with a table of options, the source goes in it: {source = ...}");

    sent->given = (gmb_hit_options)GMB_HIT_OPTIONS_INIT;
    sent->options = &sent->given;
    if (has_table)
        read_hit_options(L, link, bone, sent);
    else
        sent->given.source = gmbl_check_actor(L, link, source, "the source");
}

int gmbl_actor_hit(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    attack sent;
    read_attack(L, link, &sent);

    gmb_outcome outcome;
    gmbl_call call = gmbl_enter(L, link);
    /* Both give the same result, but the first is compiled for one part, and is quicker. */
    gmb_status status =
        sent.part_count == 1
            ? gmb_actor_hit(call.world, self->actor, sent.parts->amount, sent.parts->type,
                            sent.bone, sent.options, &outcome)
            : gmb_actor_hit_parts(call.world, self->actor, sent.parts, sent.part_count, sent.bone,
                                  sent.options, &outcome);
    gmbl_leave(L, call, status);
    return push_outcome(L, &outcome);
}

typedef struct preview {
    gmbl_link *link;
    const gmb_hit *hit;
} preview;

static int push_preview(lua_State *L, void *context)
{
    const preview *made = context;
    gmbl_push_hit(L, made->link, made->hit, true);
    gmbl_detach_hit(L, -1);
    return 1;
}

int gmbl_actor_preview(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    attack sent;
    read_attack(L, link, &sent);

    const gmb_hit *hit = NULL;
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = gmb_actor_preview_parts(call.world, self->actor, sent.parts,
                                                sent.part_count, sent.bone, sent.options, &hit);
    if (hit && status != GMB_OK) gmb_hit_release(call.world, hit);
    gmbl_leave(L, call, status);

    /* Protected, so that the hit is released even if Lua runs out of memory. */
    int pushed = gmbl_protect(L, push_preview, &(preview){link, hit}, 0, 1);
    if (link->world) gmb_hit_release(link->world, hit);
    if (pushed != LUA_OK) gmbl_rethrow(L);
    return 1;
}

int gmbl_actor_kill(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    gmbl_options given;
    gmbl_push_options(L, link, 2, &gmbl_kill_options, &given);
    gmb_name type = gmbl_optional_name(L, link, given.at[GMBL_KILL_TYPE], "the damage type");
    gmb_actor source = gmbl_optional_actor(L, link, given.at[GMBL_KILL_SOURCE], "the source");

    gmb_outcome outcome;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_kill(call.world, self->actor, type, source, &outcome));
    if (outcome.queued)
        lua_pushnil(L);
    else
        lua_pushboolean(L, outcome.killed);
    return 1;
}

static int drop(lua_State *L, gmb_status (*send)(gmb_world *, gmb_actor, double, gmb_outcome *),
                const char *what)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    double measure = gmbl_check_number(L, 2, what);
    gmb_outcome outcome;
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, send(call.world, self->actor, measure, &outcome));
    return push_outcome(L, &outcome);
}

int gmbl_actor_fall(lua_State *L)
{
    return drop(L, gmb_actor_fall, "the height");
}

int gmbl_actor_land(lua_State *L)
{
    return drop(L, gmb_actor_land, "the speed");
}

/* ---- Blasts ---------------------------------------------------------------------------------- */

static void read_targets(gmbl_reader *reader, int index, gmb_blast_options *blast)
{
    lua_State *L = reader->L;
    size_t count = gmbl_check_list(L, index, "targets");
    gmbl_charge_link(L, reader->link, (double)count * GMBL_FIELD_COST);

    gmb_actor *targets = gmbl_reader_allocate(reader, count * sizeof *targets);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        targets[i] = gmbl_check_actor(L, reader->link, -1, "each of the targets");
        lua_pop(L, 1);
    }
    blast->targets = targets;
    blast->target_count = count;
}

static void read_blast_damage(lua_State *L, gmbl_link *link, const int *at,
                              gmb_blast_options *blast, gmb_part parts[GMB_MAX_PARTS])
{
    if (!gmbl_can_hold_parts(L, at[GMBL_BLAST_AMOUNT])) {
        blast->amount = gmbl_check_number(L, at[GMBL_BLAST_AMOUNT], "the blast's 'amount'");
        blast->type = gmbl_optional_name(L, link, at[GMBL_BLAST_TYPE], "the damage type");
        return;
    }
    if (at[GMBL_BLAST_TYPE] != GMBL_ABSENT)
        gmbl_raise_message(L, "a blast with parts takes no 'type': each part has its own");
    blast->part_count = gmbl_read_parts(L, link, at[GMBL_BLAST_AMOUNT], parts);
    blast->parts = parts;
}

int gmbl_world_blast(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_options given;
    gmbl_push_options(L, link, 2, &gmbl_blast_options, &given);
    const int *at = given.at;

    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    if (!gmbl_optional_vector(L, link, at[GMBL_BLAST_AT], "at", &blast.at))
        gmbl_raise_wrong_type(L, at[GMBL_BLAST_AT], "the blast's 'at'", "a vector");
    blast.radius = gmbl_check_number(L, at[GMBL_BLAST_RADIUS], "the blast's 'radius'");
    gmb_part parts[GMB_MAX_PARTS];
    read_blast_damage(L, link, at, &blast, parts);
    option_storage storage;
    const int *shared = at + GMBL_BLAST_OWN_COUNT;
    for (int i = 0; gmbl_blast_options.core_key(i); i++)
        if (shared[i] != GMBL_ABSENT)
            read_option(L, link, shared[i], i,
                        (char *)&blast + gmb_describe_hit_option(i)->blast_offset, &storage);
    gmbl_optional_number(L, at[GMBL_BLAST_INNER], "the blast's 'inner'", &blast.inner);
    gmbl_optional_number(L, at[GMBL_BLAST_MIN], "the blast's 'min'", &blast.min);
    gmbl_optional_number(L, at[GMBL_BLAST_FALLOFF], "the blast's 'falloff'", &blast.falloff);
    gmbl_reader reader;
    gmbl_start_reader(&reader, L, link);
    if (at[GMBL_BLAST_TARGETS] != GMBL_ABSENT)
        read_targets(&reader, at[GMBL_BLAST_TARGETS], &blast);

    size_t hit_count = 0;
    gmbl_call call = gmbl_enter_located(L, link);
    gmbl_leave_located(L, call, gmb_blast(call.world, &blast, &hit_count));
    if (gmb_in_hook(call.world))
        lua_pushnil(L);
    else
        lua_pushinteger(L, (lua_Integer)hit_count);
    return 1;
}

/* ---- Healing --------------------------------------------------------------------------------- */

int gmbl_actor_heal(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    double amount = gmbl_check_number(L, 2, "the amount");
    gmbl_options given;
    gmbl_push_options(L, link, 3, &gmbl_heal_options, &given);
    gmb_heal_options options = GMB_HEAL_OPTIONS_INIT;
    double cap;
    options.cap = gmbl_optional_number(L, given.at[GMBL_HEAL_CAP], "the cap", &cap);
    options.source = gmbl_optional_actor(L, link, given.at[GMBL_HEAL_SOURCE], "the source");
    options.item = gmbl_optional_item(L, link, given.at[GMBL_HEAL_ITEM], "the item");

    double healed = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_heal_with(call.world, self->actor, amount, &options, &healed));
    gmbl_push_number(L, healed);
    return 1;
}

/* The id of a field is its member's offset in gmb_heal. */
#define HEAL_MEMBER(member) ((int)offsetof(gmb_heal, member))

static const void *heal_member(lua_State *L, const gmbl_object *object, int offset)
{
    gmbl_world(L, object->link);
    return (const char *)&((const gmbl_heal *)object)->heal + offset;
}

static void get_heal_number(lua_State *L, gmbl_object *object, int offset)
{
    gmbl_push_number(L, *(const double *)heal_member(L, object, offset));
}

static void get_heal_actor(lua_State *L, gmbl_object *object, int offset)
{
    gmbl_push_actor(L, object->link, *(const gmb_actor *)heal_member(L, object, offset));
}

static void get_heal_item(lua_State *L, gmbl_object *object, int offset)
{
    const gmb_item *item = heal_member(L, object, offset);
    gmbl_push_item(L, object->link, *item, ((const gmbl_heal *)object)->heal.item_name);
}

static void explain_heal_is_read_only(lua_State *L, int offset)
{
    if (offset == HEAL_MEMBER(amount))
        gmbl_raise_message(L, "heal.amount cannot be written: return the new amount from the hook");
}

static int heal_tostring(lua_State *L)
{
    const gmbl_heal *self = gmbl_self(L, &gmbl_heal_class);
    char text[64];
    snprintf(text, sizeof text, "heal of %.14g", self->heal.amount);
    lua_pushstring(L, text);
    return 1;
}

static const gmbl_field heal_fields[] = {
    {"target", get_heal_actor, NULL, HEAL_MEMBER(target)},
    {"source", get_heal_actor, NULL, HEAL_MEMBER(source)},
    {"item", get_heal_item, NULL, HEAL_MEMBER(item)},
    {"raw", get_heal_number, NULL, HEAL_MEMBER(raw)},
    {"amount", get_heal_number, NULL, HEAL_MEMBER(amount)},
    {"healed", get_heal_number, NULL, HEAL_MEMBER(healed)},
    {"overheal", get_heal_number, NULL, HEAL_MEMBER(overheal)},
    {NULL, NULL, NULL, 0},
};

static const luaL_Reg heal_metamethods[] = {
    {"__tostring", heal_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_heal_class = {
    .name = "heal",
    .noun = "a heal",
    .metamethods = heal_metamethods,
    .fields = heal_fields,
    .explain_read_only = explain_heal_is_read_only,
};
