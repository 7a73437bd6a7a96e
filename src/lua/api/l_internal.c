/* "gambeson.internal": what the library's own tools need, and scripts are not promised. */
#include "api/l_api.h"
#include "base/system.h"
#include "bridge/arguments.h"
#include "bridge/convert.h"
#include "bridge/object.h"
#include "embedded.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef enum member_group { FIELDS, WRITABLE_MEMBER, METHODS } member_group;

static bool is_in_group(const gmbl_member *member, member_group group)
{
    if (group == WRITABLE_MEMBER) return member->field.set != NULL;
    return (member->method != NULL) == (group == METHODS);
}

static void push_sorted_members(lua_State *L, const gmbl_class *class, member_group group)
{
    gmbl_member members[GMBL_MAX_MEMBERS];
    const char *names[GMBL_MAX_MEMBERS];
    size_t member_count = gmbl_list_members(class, members);
    size_t count = 0;
    for (size_t i = 0; i < member_count; i++)
        if (is_in_group(&members[i], group)) names[count++] = members[i].field.name;
    qsort((void *)names, count, sizeof *names, gmbl_compare_texts);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, names[i]);
        gmbl_append_unless_nil(L);
    }
}

static int members(lua_State *L)
{
    static const char *const groups[] = {
        [FIELDS] = "fields", [WRITABLE_MEMBER] = "writable", [METHODS] = "methods"};
    const char *name = gmbl_check_text(L, 1, "the type's name");
    for (size_t i = 0; gmbl_classes[i]; i++) {
        if (strcmp(gmbl_classes[i]->name, name) != 0) continue;
        lua_newtable(L);
        for (int group = FIELDS; group <= METHODS; group++) {
            push_sorted_members(L, gmbl_classes[i], (member_group)group);
            lua_setfield(L, -2, groups[group]);
        }
        return 1;
    }
    return 0;
}

static int push_keys(lua_State *L, const gmbl_option_set *set)
{
    lua_newtable(L);
    for (int i = 0; lua_pushstring(L, gmbl_option_key(set, i)); i++)
        gmbl_append_unless_nil(L);
    lua_pop(L, 1);
    return 1;
}

static int push_names(lua_State *L, const char *(*name_of)(int index))
{
    lua_newtable(L);
    for (int i = 0; lua_pushstring(L, name_of(i)); i++)
        gmbl_append_unless_nil(L);
    lua_pop(L, 1);
    return 1;
}

/* The keys that the options of a call take, or nothing for a call that has none. */
static int options(lua_State *L)
{
    static const struct {
        const char *call;
        const gmbl_option_set *set;
    } sets[] = {
        {"hit", &gmbl_hit_options},         {"blast", &gmbl_blast_options},
        {"kill", &gmbl_kill_options},       {"heal", &gmbl_heal_options},
        {"restore", &gmbl_restore_options}, {"import", &gmbl_import_options},
        {"odds", &gmbl_odds_options},       {"world", &gmbl_world_options},
    };
    const char *call = gmbl_check_text(L, 1, "the call's name");
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
        if (strcmp(call, sets[i].call) == 0) return push_keys(L, sets[i].set);
    if (strcmp(call, "spawn") == 0) return push_names(L, gmb_spawn_option_name);
    return strcmp(call, "give") == 0 ? push_names(L, gmb_give_option_name) : 0;
}

/* A list of {hook =, listener =, decides =}, where an event may lack either name. */
static int events(lua_State *L)
{
    lua_newtable(L);
    for (int kind = 0; gmb_describe_event(kind); kind++) {
        const gmb_event_info *event = gmb_describe_event(kind);
        lua_createtable(L, 0, 3);
        lua_pushstring(L, event->hook);
        lua_setfield(L, -2, "hook");
        lua_pushstring(L, event->listener);
        lua_setfield(L, -2, "listener");
        gmbl_set_boolean(L, "decides", event->decides);
        gmbl_append_unless_nil(L);
    }
    return 1;
}

static int kinds(lua_State *L)
{
    return push_names(L, gmb_kind_name);
}

static int definition_fields(lua_State *L)
{
    gmb_kind kind = gmbl_check_kind(L, 1);
    lua_newtable(L);
    for (int i = 0; lua_pushstring(L, gmb_definition_field_name(kind, i)); i++)
        gmbl_append_unless_nil(L);
    lua_pop(L, 1);
    return 1;
}

/* Takes a kind and a list of keys. Returns "number", "table", "datum" or "other", or nothing if
 * there is no such field. */
static int definition_field_type(lua_State *L)
{
    gmb_kind kind = gmbl_check_kind(L, 1);
    size_t depth;
    const char *const *keys = gmbl_check_texts(L, 2, "the keys", &depth);
    switch (gmb_definition_field_type(kind, keys, depth)) {
    case GMB_FIELD_UNKNOWN: return 0;
    case GMB_FIELD_NUMBER:
    case GMB_FIELD_PERCENTAGE: lua_pushliteral(L, "number"); break;
    case GMB_FIELD_TABLE: lua_pushliteral(L, "table"); break;
    case GMB_FIELD_DATUM: lua_pushliteral(L, "datum"); break;
    default: lua_pushliteral(L, "other"); break;
    }
    return 1;
}

/* Takes a world, a mod's name, and what world:patch takes, but no hooks. Unloading that mod takes
 * the patch back. */
static int patch_as_mod(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const char *mod = gmbl_check_text(L, 2, "the mod's name");
    gmb_kind kind = gmbl_check_kind(L, 3);
    const char *name = gmbl_check_text(L, 4, "the name");
    gmbl_reader reader;
    gmb_value fields = gmbl_read_argument(&reader, L, link, 5);
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = gmb_mod_begin(call.world, mod, NULL, NULL);
    if (status == GMB_OK) {
        status = gmb_patch(call.world, kind, name, fields, mod);
        if (status == GMB_OK)
            status = gmb_load_commit(call.world);
        else
            gmb_load_cancel(call.world);
    }
    gmbl_leave(L, call, status);
    return 0;
}

static int nearest(lua_State *L)
{
    const char *name = gmbl_check_text(L, 1, "the name");
    size_t count;
    const char *const *candidates = gmbl_check_texts(L, 2, "the candidates", &count);
    lua_pushstring(L, gmb_nearest(name, candidates, count));
    return 1;
}

static int character_width(lua_State *L)
{
    lua_pushinteger(L, gmb_character_width((uint32_t)gmbl_check_integer(L, 1, "the code point")));
    return 1;
}

static int allow_redefinition(lua_State *L)
{
    gmbl_self_world(L)->may_redefine = lua_toboolean(L, 2);
    return 0;
}

/* Takes a world, and a function or nil. See gmbl_tell_observer. */
static int observe(lua_State *L)
{
    const gmbl_link *link = gmbl_self_world(L);
    lua_settop(L, 2);
    gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_OBSERVER);
    return 0;
}

/* Seconds, or nil if no timer is coming. */
static int next_timer(lua_State *L)
{
    double seconds = gmb_next_timer(gmbl_world(L, gmbl_self_world(L)));
    if (seconds < 0)
        lua_pushnil(L);
    else
        gmbl_push_number(L, seconds);
    return 1;
}

static int packs(lua_State *L)
{
    lua_newtable(L);
    for (const gmbl_embedded_file *file = gmbl_embedded_files; file->name; file++) {
        lua_pushstring(L, gmbl_pack_name(file));
        gmbl_append_unless_nil(L);
    }
    return 1;
}

/* Moves a file over another, as os.rename does except on Windows. Returns why not, or nothing. */
static int move_file_over(lua_State *L)
{
    const char *from = gmbl_check_text(L, 1, "the new file");
    if (gmbl_replace_file(from, gmbl_check_text(L, 2, "the file to replace"))) return 0;
    lua_pushstring(L, strerror(errno));
    return 1;
}

void gmbl_push_internal(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"members", members},
        {"options", options},
        {"events", events},
        {"kinds", kinds},
        {"definition_fields", definition_fields},
        {"field_type", definition_field_type},
        {"patch_as_mod", patch_as_mod},
        {"nearest", nearest},
        {"character_width", character_width},
        {"problems", gmbl_world_problems},
        {"allow_redefinition", allow_redefinition},
        {"observe", observe},
        {"next_timer", next_timer},
        {"balance_odds", gmbl_balance_odds},
        {"unnoted_time", gmbl_unnoted_time},
        {"packs", packs},
        {"replace_file", move_file_over},
        {"mod_files", gmbl_world_mod_files},
        {"mod_text", gmbl_world_mod_text},
        {"read_csv", gmbl_read_csv},
        {"csv_numbers", gmbl_csv_numbers},
        {"host_sheets", gmbl_world_host_sheets},
        {"configuration", gmbl_world_configuration},
        {"load_paths", gmbl_world_load_paths},
        {NULL, NULL},
    };
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
}
