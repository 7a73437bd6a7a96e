/* The calls that can kill. From a hook they are queued, and return nil. */
#include "api/hit_options.h"
#include "api/methods.h"
#include "bridge/arguments.h"
#include "bridge/hits.h"
#include "bridge/parts.h"
#include "bridge/push.h"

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
    const gmb_hit_options *options; /* NULL, or those in `details` */
    gmbl_hit_details details;
} attack;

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
    gmbl_hit_details *details = &sent->details;
    sent->options = &details->options;

    details->bone = gmbl_cached_name_at(L, link, bone);
    if (!details->bone && lua_istable(L, bone)) {
        if (has_source)
            gmbl_raise_message(L, "with a table of options, the source goes in it: {source = ...}");
        gmbl_read_hit_options(L, link, bone, details);
        return;
    }
    if (!details->bone) details->bone = gmbl_intern_uncached(L, link, bone, "the bone");
    if (has_source) {
        details->options = (gmb_hit_options)GMB_HIT_OPTIONS_INIT;
        details->options.source = gmbl_check_actor(L, link, source, "the source");
    } else {
        sent->options = NULL;
    }
}

int gmbl_actor_hit(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    if (link->wants_spare_hit) gmbl_make_spare_hit(L, link);
    attack sent;
    read_attack(L, link, &sent);

    gmb_outcome outcome;
    gmbl_call call = gmbl_enter(L, link);
    /* Both give the same result, but the first is compiled for one part, and is quicker. */
    gmb_status status =
        sent.part_count == 1
            ? gmb_actor_hit(call.world, self->actor, sent.parts->amount, sent.parts->type,
                            sent.details.bone, sent.options, &outcome)
            : gmb_actor_hit_parts(call.world, self->actor, sent.parts, sent.part_count,
                                  sent.details.bone, sent.options, &outcome);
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
    gmb_status status =
        gmb_actor_preview_parts(call.world, self->actor, sent.parts, sent.part_count,
                                sent.details.bone, sent.options, &hit);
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
