/* A hit's fields. */
#include "bridge/arguments.h"
#include "bridge/hits.h"
#include "bridge/push.h"
#include "bridge/reader.h"

typedef enum hit_field {
    TYPE = GMB_HIT_TYPE,
    VITAL = GMB_HIT_VITAL,
    PENETRATION = GMB_HIT_PENETRATION,
    AMOUNT,
    RAW,
    IMPULSE,
    ABSORBED,
    DEALT,
    OVERKILL,
    LEFT,
    DEPTH,
    BONE,
    REGION,
    BLOCKED,
    RESCUED,
    RESCUED_BY,
    KILLED,
    DIRECTION,
    LOCATION,
    TARGET,
    SOURCE,
    KILLER,
    ITEM,
    DATA,
    ASSISTS,
    STEPS,
    FOLLOWUPS,
    FIELD_COUNT
} hit_field;

static const char *field_name(int field)
{
    static const char *const names[FIELD_COUNT + 1] = {[TYPE] = "type",
                                                       [VITAL] = "vital",
                                                       [PENETRATION] = "penetration",
                                                       [AMOUNT] = "amount",
                                                       [RAW] = "raw",
                                                       [IMPULSE] = "impulse",
                                                       [ABSORBED] = "absorbed",
                                                       [DEALT] = "dealt",
                                                       [OVERKILL] = "overkill",
                                                       [LEFT] = "left",
                                                       [DEPTH] = "depth",
                                                       [BONE] = "bone",
                                                       [REGION] = "region",
                                                       [BLOCKED] = "blocked",
                                                       [RESCUED] = "rescued",
                                                       [RESCUED_BY] = "rescued_by",
                                                       [KILLED] = "killed",
                                                       [DIRECTION] = "direction",
                                                       [LOCATION] = "location",
                                                       [TARGET] = "target",
                                                       [SOURCE] = "source",
                                                       [KILLER] = "killer",
                                                       [ITEM] = "item",
                                                       [DATA] = "data",
                                                       [ASSISTS] = "assists",
                                                       [STEPS] = "steps",
                                                       [FOLLOWUPS] = "followups"};
    return names[field];
}

static void push_assists(lua_State *L, const gmbl_hit *self)
{
    lua_newtable(L);
    for (size_t i = 0; i < gmbl_read_hit(L, self)->assist_count; i++) {
        gmbl_push_actor(L, self->object.link, self->hit->assists[i]);
        gmbl_append_unless_nil(L);
    }
}

static void push_step(lua_State *L, const gmbl_link *link, gmb_step step)
{
    lua_createtable(L, 0, 7);
    gmbl_set_text(L, link, "step", step.step);
    gmbl_set_text(L, link, "by", step.by);
    gmbl_set_text(L, link, "origin", step.origin);
    gmbl_set_number(L, "before", step.before);
    gmbl_set_number(L, "after", step.after);
    gmbl_set_number(L, "spent", step.spent);
    lua_pushboolean(L, step.broke);
    lua_setfield(L, -2, "broke");
}

static void push_steps(lua_State *L, const gmbl_hit *self)
{
    if (!self->hit->traced) {
        lua_pushnil(L);
        return;
    }
    gmbl_charge_link(L, self->object.link, (double)self->hit->step_count * 4 * GMBL_CALL_COST);
    lua_newtable(L);
    for (size_t i = 0; i < gmbl_read_hit(L, self)->step_count; i++) {
        push_step(L, self->object.link, *gmb_hit_step(self->hit, i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

/* Undisturbed, because only their parent keeps the follow-ups alive. */
static int list_followups(lua_State *L)
{
    const gmbl_hit *self = lua_touserdata(L, 1);
    gmbl_charge_link(L, self->object.link, (double)self->hit->followup_count * GMBL_CALL_COST);
    lua_newtable(L);
    for (size_t i = 0; i < self->hit->followup_count; i++) {
        gmbl_push_hit(L, self->object.link, gmb_hit_followup(self->hit, i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static void push_followups(lua_State *L, const gmb_hit *hit)
{
    if (hit->followup_count > 0)
        gmbl_tail_call_undisturbed(L, list_followups);
    else
        lua_newtable(L);
}

static void get_field(lua_State *L, gmbl_object *object, int field)
{
    const gmbl_hit *self = (const gmbl_hit *)object;
    const gmb_hit *hit = gmbl_read_hit(L, self);
    gmbl_link *link = object->link;
    switch ((hit_field)field) {
    case TYPE: lua_pushstring(L, hit->type); break;
    case VITAL: lua_pushstring(L, hit->vital); break;
    case PENETRATION: gmbl_push_number(L, hit->penetration); break;
    case AMOUNT: gmbl_push_number(L, hit->amount); break;
    case RAW: gmbl_push_number(L, hit->raw); break;
    case IMPULSE: gmbl_push_number(L, hit->impulse); break;
    case ABSORBED: gmbl_push_number(L, hit->absorbed); break;
    case DEALT: gmbl_push_number(L, hit->dealt); break;
    case OVERKILL: gmbl_push_number(L, hit->overkill); break;
    case LEFT: gmbl_push_number(L, hit->left); break;
    case DEPTH: lua_pushinteger(L, hit->depth); break;
    case BONE: lua_pushstring(L, hit->bone); break;
    case REGION: lua_pushstring(L, hit->region); break;
    case BLOCKED: lua_pushstring(L, hit->blocked); break;
    case RESCUED: lua_pushboolean(L, hit->rescued); break;
    case RESCUED_BY: lua_pushstring(L, hit->rescued ? hit->rescued_by : NULL); break;
    case KILLED: lua_pushboolean(L, hit->killed); break;
    case DIRECTION: gmbl_push_vector(L, hit->has_direction ? &hit->direction : NULL); break;
    case LOCATION: gmbl_push_vector(L, hit->has_location ? &hit->location : NULL); break;
    case TARGET:
        gmbl_push_known_actor(L, link, hit->target, hit->target_id, hit->target_name);
        break;
    case SOURCE: gmbl_push_actor(L, link, hit->source); break;
    case KILLER: gmbl_push_actor(L, link, hit->killer); break;
    case ITEM: gmbl_push_item(L, link, hit->item, hit->item_name); break;
    case DATA: gmbl_push_view(L, 1, &gmbl_data_class); break;
    case ASSISTS: push_assists(L, self); break;
    case STEPS: push_steps(L, self); break;
    default: push_followups(L, hit); break;
    }
}

static void set_field(lua_State *L, gmbl_object *object, int field)
{
    const gmbl_hit *self = (const gmbl_hit *)object;
    gmbl_reader reader;
    gmb_value value;
    gmbl_read_argument(&reader, L, object->link, 3, &value);
    if (gmbl_read_hit(L, self)->finished || gmbl_hit_is_copy(self)) gmbl_raise_hit_is_over(L);
    gmbl_call call = gmbl_enter(L, object->link);
    gmbl_leave(L, call, gmb_hit_set(call.world, self->hit, (gmb_hit_field)field, value));
}

static void refuse_field(lua_State *L, int field)
{
    if (field == AMOUNT)
        gmbl_raise_message(L, "hit.amount cannot be written: return the new amount from the hook");
}

static int hit_is(lua_State *L)
{
    const gmbl_hit *self = gmbl_self(L, &gmbl_hit_class);
    const char *type = gmbl_check_text(L, 2, "the damage type");
    gmb_world *world = gmbl_world(L, self->object.link);
    lua_pushboolean(L, gmb_hit_is(world, self->hit, type));
    return 1;
}

static int hit_tostring(lua_State *L)
{
    const gmbl_hit *self = gmbl_self(L, &gmbl_hit_class);
    if (!self->object.link->world) {
        lua_pushliteral(L, "hit (its world is closed)");
        return 1;
    }
    size_t size = gmb_hit_format(self->hit, NULL, 0) + 1;
    gmbl_charge_link(L, self->object.link, (double)size * GMBL_FIELD_COST);
    luaL_Buffer text;
    char *buffer = luaL_buffinitsize(L, &text, size);
    size_t length = gmb_hit_format(gmbl_read_hit(L, self), buffer, size);
    luaL_pushresultsize(&text, length < size ? length : size - 1);
    return 1;
}

static const luaL_Reg methods[] = {
    {"is", hit_is},
    {NULL, NULL},
};

static const luaL_Reg metamethods[] = {
    {"__tostring", hit_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_hit_class = {
    .name = "hit",
    .noun = "a hit",
    .methods = methods,
    .metamethods = metamethods,
    .field_name = field_name,
    .writable_count = AMOUNT,
    .get = get_field,
    .set = set_field,
    .refuse = refuse_field,
};
