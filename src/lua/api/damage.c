/* The calls that can kill. From a hook they are queued, and return nil. */
#include "api/methods.h"
#include "api/options.h"
#include "api/world.h"
#include "bridge/arguments.h"
#include "bridge/hits.h"
#include "bridge/push.h"
#include "bridge/reader.h"
#include "bridge/vectors.h"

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

/* All that follows the type in a call of `hit` or `preview`, and the storage that it points to. */
typedef struct hit_details {
    gmb_name bone;
    gmb_hit_options options;
    gmb_vector direction, location;
    double impulse, penetration;
    gmb_value data;
    gmbl_reader reader;
} hit_details;

static void read_hit_options(lua_State *L, gmbl_link *link, hit_details *details)
{
    if (!lua_isnoneornil(L, 5))
        gmbl_raise_message(L, "with a table of options, the source goes in it: {source = ...}");
    gmbl_options given;
    gmbl_push_options(L, link, 4, &gmbl_hit_options, &given);
    const int *at = given.at;
    gmb_hit_options *options = &details->options;

    details->bone = gmbl_optional_name(L, link, at[GMBL_HIT_BONE], "the bone");
    options->source = gmbl_optional_actor(L, link, at[GMBL_HIT_SOURCE], "the source");
    options->item = gmbl_optional_item(L, link, at[GMBL_HIT_ITEM], "the item");
    options->direction =
        gmbl_optional_vector(L, link, at[GMBL_HIT_DIRECTION], "direction", &details->direction);
    options->location =
        gmbl_optional_vector(L, link, at[GMBL_HIT_LOCATION], "location", &details->location);
    options->impulse =
        gmbl_optional_number(L, at[GMBL_HIT_IMPULSE], "the impulse", &details->impulse);
    options->penetration =
        gmbl_optional_number(L, at[GMBL_HIT_PENETRATION], "the penetration", &details->penetration);
    if (at[GMBL_HIT_DATA] == GMBL_ABSENT) return;
    details->data = gmbl_read_argument(&details->reader, L, link, at[GMBL_HIT_DATA]);
    options->data = &details->data;
}

static void read_hit_details(lua_State *L, gmbl_link *link, hit_details *details)
{
    details->options = (gmb_hit_options)GMB_HIT_OPTIONS_INIT;
    if (lua_istable(L, 4)) {
        read_hit_options(L, link, details);
        return;
    }
    details->bone = gmbl_optional_name(L, link, 4, "the bone");
    details->options.source = gmbl_optional_actor(L, link, 5, "the source");
}

int gmbl_actor_hit(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    double amount = gmbl_check_number(L, 2, "the amount");
    gmb_name type = read_hit_type(L, link);

    if (link->wants_spare_hit) gmbl_make_spare_hit(L, link);

    /* Most hits end with a bone that has been seen before, and need no options. */
    hit_details details;
    const gmb_hit_options *options = NULL;
    details.bone = gmbl_cached_name_at(L, link, 4);
    if (!details.bone || lua_gettop(L) > 4) {
        read_hit_details(L, link, &details);
        options = &details.options;
    }

    gmb_outcome outcome;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(
        L, call,
        gmb_actor_hit(call.world, self->actor, amount, type, details.bone, options, &outcome));
    return push_outcome(L, &outcome);
}

typedef struct preview {
    gmbl_link *link;
    const gmb_hit *hit;
} preview;

static int push_preview(lua_State *L, void *context)
{
    const preview *made = context;
    gmbl_push_hit(L, made->link, made->hit);
    gmbl_detach_hit(L, -1);
    return 1;
}

int gmbl_actor_preview(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    double amount = gmbl_check_number(L, 2, "the amount");
    gmb_name type = read_hit_type(L, link);
    hit_details details;
    read_hit_details(L, link, &details);

    const gmb_hit *hit = NULL;
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = gmb_actor_preview(call.world, self->actor, amount, type, details.bone,
                                          &details.options, &hit);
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

static void read_targets(gmbl_reader *reader, int index, gmb_blast_options *blast)
{
    lua_State *L = reader->L;
    if (index == GMBL_ABSENT) return;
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

int gmbl_world_blast(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_options given;
    gmbl_push_options(L, link, 2, &gmbl_blast_options, &given);
    const int *at = given.at;
    gmbl_reader reader;
    gmbl_start_reader(&reader, L, link);

    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    if (!gmbl_optional_vector(L, link, at[GMBL_BLAST_AT], "at", &blast.at))
        gmbl_raise_wrong_type(L, at[GMBL_BLAST_AT], "the blast's 'at'", "a vector");
    blast.radius = gmbl_check_number(L, at[GMBL_BLAST_RADIUS], "the blast's 'radius'");
    blast.amount = gmbl_check_number(L, at[GMBL_BLAST_AMOUNT], "the blast's 'amount'");
    blast.type = gmbl_optional_name(L, link, at[GMBL_BLAST_TYPE], "the damage type");
    blast.source = gmbl_optional_actor(L, link, at[GMBL_BLAST_SOURCE], "the source");
    gmbl_optional_number(L, at[GMBL_BLAST_INNER], "the blast's 'inner'", &blast.inner);
    gmbl_optional_number(L, at[GMBL_BLAST_MIN], "the blast's 'min'", &blast.min);
    gmbl_optional_number(L, at[GMBL_BLAST_FALLOFF], "the blast's 'falloff'", &blast.falloff);
    read_targets(&reader, at[GMBL_BLAST_TARGETS], &blast);

    size_t hit_count = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_blast(call.world, &blast, &hit_count));
    if (gmb_in_hook(call.world))
        lua_pushnil(L);
    else
        lua_pushinteger(L, (lua_Integer)hit_count);
    return 1;
}
