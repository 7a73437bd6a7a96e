/* A hit's fields and methods. */
#include "bridge/arguments.h"
#include "bridge/convert.h"
#include "bridge/hit_objects.h"
#include "bridge/object.h"

#include <string.h>

/* The id of a field that shows a member of gmb_hit is that member's offset. */
#define HIT_MEMBER(member) ((int)offsetof(gmb_hit, member))

static const void *hit_member(const gmb_hit *hit, int offset)
{
    return (const char *)hit + offset;
}

static void get_hit_number(lua_State *L, gmbl_object *object, int offset)
{
    gmbl_push_number(L, *(const double *)hit_member(gmbl_read_hit(L, object), offset));
}

static void get_text(lua_State *L, gmbl_object *object, int offset)
{
    lua_pushstring(L, *(const char *const *)hit_member(gmbl_read_hit(L, object), offset));
}

static void get_flag(lua_State *L, gmbl_object *object, int offset)
{
    lua_pushboolean(L, *(const bool *)hit_member(gmbl_read_hit(L, object), offset));
}

static void get_hit_actor(lua_State *L, gmbl_object *object, int offset)
{
    const gmb_actor *actor = hit_member(gmbl_read_hit(L, object), offset);
    gmbl_push_actor(L, object->link, *actor);
}

static void get_killer(lua_State *L, gmbl_object *object, int offset)
{
    const gmb_hit *hit = gmbl_read_hit(L, object);
    if (hit->killed && !hit->credit.serial) gmb_note_read(object->link->world, GMB_READ_CREDITS, 0);
    get_hit_actor(L, object, offset);
}

static void push_assists(lua_State *L, gmbl_link *link, const gmb_hit *hit)
{
    if (hit->killed) gmb_note_read(link->world, GMB_READ_CREDITS, 0);
    gmb_actor assists[GMB_MAX_ASSISTS];
    size_t count = hit->assist_count;
    memcpy(assists, hit->assists, count * sizeof *assists);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        gmbl_push_actor(L, link, assists[i]);
        gmbl_append_unless_nil(L);
    }
}

static void push_parts(lua_State *L, const gmbl_link *link, const gmb_hit *hit)
{
    gmb_hit_part parts[GMB_MAX_PARTS];
    int count = (int)hit->part_count;
    memcpy(parts, hit->parts, hit->part_count * sizeof *parts);
    gmbl_charge_link(L, link, count * 2 * GMBL_CALL_COST);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_createtable(L, 0, 3);
        gmbl_set_text(L, link, "type", parts[i].type);
        gmbl_set_number(L, "amount", parts[i].amount);
        gmbl_set_number(L, "dealt", parts[i].dealt);
        lua_rawseti(L, -2, i + 1);
    }
}

/* A member that takes more than its own bytes to read. */
static void get_composite(lua_State *L, gmbl_object *object, int offset)
{
    const gmb_hit *hit = gmbl_read_hit(L, object);
    gmbl_link *link = object->link;
    switch (offset) {
    case HIT_MEMBER(depth): lua_pushinteger(L, (lua_Integer)hit->depth); break;
    case HIT_MEMBER(rescued_by): lua_pushstring(L, hit->rescued ? hit->rescued_by : NULL); break;
    case HIT_MEMBER(direction):
        gmbl_push_vector(L, hit->has_direction ? &hit->direction : NULL);
        break;
    case HIT_MEMBER(location):
        gmbl_push_vector(L, hit->has_location ? &hit->location : NULL);
        break;
    case HIT_MEMBER(item): gmbl_push_item(L, link, hit->item, hit->item_name); break;
    case HIT_MEMBER(parts): push_parts(L, link, hit); break;
    case HIT_MEMBER(assists): push_assists(L, link, hit); break;
    default: gmbl_push_known_actor(L, link, hit->target, hit->target_id, hit->target_name); break;
    }
}

static void get_hit_data(lua_State *L, gmbl_object *object, int unused)
{
    (void)unused;
    gmbl_world(L, object->link);
    ((gmbl_hit *)object)->may_be_kept = true; /* the view holds it */
    gmbl_push_view(L, &gmbl_data_class);
}

static void push_part_changes(lua_State *L, const gmbl_object *object, size_t step, size_t count)
{
    gmbl_charge_link(L, object->link, (double)count * 2 * GMBL_CALL_COST);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        gmb_part_change change = *gmb_hit_step_change(gmbl_read_hit(L, object), step, i);
        lua_createtable(L, 0, 3);
        gmbl_set_text(L, object->link, "type", change.type);
        gmbl_set_number(L, "before", change.before);
        gmbl_set_number(L, "after", change.after);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void push_step(lua_State *L, const gmbl_object *object, size_t index)
{
    const gmbl_link *link = object->link;
    gmb_step step = *gmb_hit_step(gmbl_read_hit(L, object), index);
    lua_createtable(L, 0, 7);
    gmbl_set_text(L, link, "step", step.step);
    gmbl_set_text(L, link, "by", step.by);
    gmbl_set_text(L, link, "origin", step.origin);
    gmbl_set_number(L, "before", step.before);
    gmbl_set_number(L, "after", step.after);
    gmbl_set_number(L, "spent", step.spent);
    gmbl_set_boolean(L, "broke", step.broke);
    if (strcmp(step.step, "armor") == 0) gmbl_set_number(L, "priority", step.priority);
    if (step.change_count == 0) return;
    push_part_changes(L, object, index, step.change_count);
    lua_setfield(L, -2, "parts");
}

static void push_skipped(lua_State *L, const gmbl_object *object, size_t index)
{
    gmb_skipped piece = *gmb_hit_skipped(gmbl_read_hit(L, object), index);
    lua_createtable(L, 0, 3);
    gmbl_set_text(L, object->link, "by", piece.by);
    gmbl_set_text(L, object->link, "origin", piece.origin);
    gmbl_set_text(L, object->link, "why", piece.why);
}

/* `steps` or `skipped`, by the offset of its count. */
static void get_trace_list(lua_State *L, gmbl_object *object, int offset)
{
    const gmb_hit *hit = gmbl_read_hit(L, object);
    if (!hit->traced) {
        lua_pushnil(L);
        return;
    }
    size_t count = *(const size_t *)hit_member(hit, offset);
    gmbl_charge_link(L, object->link, (double)count * 4 * GMBL_CALL_COST);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        (offset == HIT_MEMBER(step_count) ? push_step : push_skipped)(L, object, i);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void get_followups(lua_State *L, gmbl_object *object, int unused)
{
    (void)unused;
    size_t count = gmbl_read_hit(L, object)->followup_count;
    gmbl_charge_link(L, object->link, (double)count * GMBL_CALL_COST);
    if (count > 0 && !gmbl_detach_hit(L, 1)) count = 0;
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        gmbl_push_followup(L, i);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void write_hit_field(lua_State *L, gmbl_object *object, gmb_hit_field field)
{
    const gmbl_hit *self = (const gmbl_hit *)object;
    gmbl_reader reader;
    gmb_value value = gmbl_read_argument(&reader, L, object->link, 3);
    gmbl_world(L, object->link);
    if (!self->is_open || self->hit->finished) gmbl_raise_hit_is_over(L);
    gmbl_call call = gmbl_enter(L, object->link);
    gmbl_leave(L, call, gmb_hit_set(call.world, self->hit, field, value));
}

static void set_hit_member(lua_State *L, gmbl_object *object, int offset)
{
    switch (offset) {
    case HIT_MEMBER(type): write_hit_field(L, object, GMB_HIT_TYPE); break;
    case HIT_MEMBER(vital): write_hit_field(L, object, GMB_HIT_VITAL); break;
    case HIT_MEMBER(flat_penetration): write_hit_field(L, object, GMB_HIT_FLAT_PENETRATION); break;
    default: write_hit_field(L, object, GMB_HIT_PENETRATION); break;
    }
}

static void explain_hit_is_read_only(lua_State *L, int offset)
{
    if (offset == HIT_MEMBER(amount))
        gmbl_raise_message(L, "hit.amount cannot be written: return the new amount from the hook");
    if (offset == HIT_MEMBER(parts))
        gmbl_raise_message(L, "hit.parts cannot be written: return the new list from the hook");
}

static int hit_is(lua_State *L)
{
    const gmbl_object *self = gmbl_self(L, &gmbl_hit_class);
    const char *type = gmbl_check_text(L, 2, "the damage type");
    gmbl_lint_label(L, self->link, GMB_KIND_BIT(GMB_KIND_DAMAGE_TYPE), type);
    const gmb_hit *hit = gmbl_read_hit(L, self);
    lua_pushboolean(L, gmb_hit_is(self->link->world, hit, type));
    return 1;
}

static int hit_amount_of(lua_State *L)
{
    const gmbl_object *self = gmbl_self(L, &gmbl_hit_class);
    const char *type = gmbl_check_text(L, 2, "the damage type");
    gmbl_lint_label(L, self->link, GMB_KIND_BIT(GMB_KIND_DAMAGE_TYPE), type);
    const gmb_hit *hit = gmbl_read_hit(L, self);
    gmbl_push_number(L, gmb_hit_amount_of(self->link->world, hit, type));
    return 1;
}

static int hit_tostring(lua_State *L)
{
    const gmbl_object *self = gmbl_self(L, &gmbl_hit_class);
    if (!self->link->world) {
        lua_pushliteral(L, "hit (its world is closed)");
        return 1;
    }
    size_t size = gmb_hit_format(gmbl_read_hit(L, self), NULL, 0) + 1;
    gmbl_charge_link(L, self->link, (double)size * GMBL_FIELD_COST);
    char *text = lua_newuserdatauv(L, size, 0);
    gmb_hit_format(gmbl_read_hit(L, self), text, size);
    lua_pushstring(L, text);
    return 1;
}

static const gmbl_field hit_fields[] = {
    {"type", get_text, set_hit_member, HIT_MEMBER(type)},
    {"vital", get_text, set_hit_member, HIT_MEMBER(vital)},
    {"penetration", get_hit_number, set_hit_member, HIT_MEMBER(penetration)},
    {"flat_penetration", get_hit_number, set_hit_member, HIT_MEMBER(flat_penetration)},
    {"amount", get_hit_number, NULL, HIT_MEMBER(amount)},
    {"raw", get_hit_number, NULL, HIT_MEMBER(raw)},
    {"impulse", get_hit_number, NULL, HIT_MEMBER(impulse)},
    {"absorbed", get_hit_number, NULL, HIT_MEMBER(absorbed)},
    {"dealt", get_hit_number, NULL, HIT_MEMBER(dealt)},
    {"overkill", get_hit_number, NULL, HIT_MEMBER(overkill)},
    {"left", get_hit_number, NULL, HIT_MEMBER(left)},
    {"depth", get_composite, NULL, HIT_MEMBER(depth)},
    {"bone", get_text, NULL, HIT_MEMBER(bone)},
    {"region", get_text, NULL, HIT_MEMBER(region)},
    {"blocked", get_text, NULL, HIT_MEMBER(blocked)},
    {"rescued", get_flag, NULL, HIT_MEMBER(rescued)},
    {"rescued_by", get_composite, NULL, HIT_MEMBER(rescued_by)},
    {"killed", get_flag, NULL, HIT_MEMBER(killed)},
    {"direction", get_composite, NULL, HIT_MEMBER(direction)},
    {"location", get_composite, NULL, HIT_MEMBER(location)},
    {"target", get_composite, NULL, HIT_MEMBER(target)},
    {"source", get_hit_actor, NULL, HIT_MEMBER(source)},
    {"credit", get_hit_actor, NULL, HIT_MEMBER(credit)},
    {"killer", get_killer, NULL, HIT_MEMBER(killer)},
    {"item", get_composite, NULL, HIT_MEMBER(item)},
    {"assists", get_composite, NULL, HIT_MEMBER(assists)},
    {"parts", get_composite, NULL, HIT_MEMBER(parts)},
    {"data", get_hit_data, NULL, 0},
    {"steps", get_trace_list, NULL, HIT_MEMBER(step_count)},
    {"skipped", get_trace_list, NULL, HIT_MEMBER(skipped_count)},
    {"followups", get_followups, NULL, 0},
    {NULL, NULL, NULL, 0},
};

static const luaL_Reg hit_methods[] = {
    {"is", hit_is},
    {"amount_of", hit_amount_of},
    {NULL, NULL},
};

static const luaL_Reg hit_metamethods[] = {
    {"__tostring", hit_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_hit_class = {
    .name = "hit",
    .noun = "a hit",
    .methods = hit_methods,
    .metamethods = hit_metamethods,
    .fields = hit_fields,
    .explain_read_only = explain_hit_is_read_only,
};
