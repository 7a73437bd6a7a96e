/* Saving and restoring a world, moving one actor between worlds, and comparing worlds. */
#include "api/l_api.h"
#include "bridge/arguments.h"
#include "bridge/convert.h"

#include <inttypes.h>
#include <stdio.h>

int gmbl_world_save(lua_State *L)
{
    const void *bytes = NULL;
    size_t size = 0;
    gmbl_call call = gmbl_enter(L, gmbl_self_host_world(L, "save"));
    gmbl_leave(L, call, gmb_save(call.world, &bytes, &size));
    lua_pushlstring(L, bytes, size);
    return 1;
}

int gmbl_actor_export(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_refuse_mod(L, self->object.link, "export actors");
    const void *bytes = NULL;
    size_t size = 0;
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_export(call.world, self->actor, &bytes, &size));
    lua_pushlstring(L, bytes, size);
    return 1;
}

static const char *check_bytes(lua_State *L, const char *what, size_t *size)
{
    if (lua_type(L, 2) != LUA_TSTRING) gmbl_raise_wrong_type(L, 2, what, "a string");
    return lua_tolstring(L, 2, size);
}

int gmbl_world_restore(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "restore");
    size_t size;
    const char *bytes = check_bytes(L, "the save", &size);
    gmbl_options given;
    gmbl_push_options(L, link, 3, &gmbl_restore_options, &given);
    bool drops = gmbl_optional_boolean(L, given.at[GMBL_RESTORE_DROP_MISSING], "drop_missing");
    bool keeps = gmbl_optional_boolean(L, given.at[GMBL_RESTORE_KEEP_HANDLES], "keep_handles");

    gmb_value dropped = gmb_nil();
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call,
               (keeps ? gmb_restore_keeping_handles : gmb_restore)(call.world, bytes, size,
                                                                   drops ? &dropped : NULL));
    gmbl_push_value(L, link, dropped);
    gmbl_keep_restored_handles(L, link);
    return drops ? 1 : 0;
}

int gmbl_world_import(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "import actors");
    size_t size;
    const char *bytes = check_bytes(L, "the export", &size);
    gmbl_options given;
    gmbl_push_options(L, link, 3, &gmbl_import_options, &given);
    bool drops = gmbl_optional_boolean(L, given.at[GMBL_IMPORT_DROP_MISSING], "drop_missing");

    gmb_actor actor;
    gmb_value dropped = gmb_nil();
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_import(call.world, bytes, size, &actor, drops ? &dropped : NULL));
    gmbl_push_value(L, link, dropped); /* first, since it lasts only until the next call */
    gmbl_push_actor(L, link, actor);
    if (drops) lua_insert(L, -2);
    return drops ? 2 : 1;
}

static int push_digest(lua_State *L, gmb_status (*find)(gmb_world *, uint64_t *))
{
    gmbl_link *link = gmbl_self_world(L);
    double bytes = gmb_world_get(gmbl_world(L, link), GMB_WORLD_MEMORY).number;
    gmbl_charge_link(L, link, bytes / GMBL_BYTES_PER_INSTRUCTION);

    uint64_t hash = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, find(call.world, &hash));
    char digits[sizeof "0123456789abcdef"];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    lua_pushstring(L, digits);
    return 1;
}

int gmbl_world_hash(lua_State *L)
{
    return push_digest(L, gmb_hash);
}

int gmbl_world_rules_hash(lua_State *L)
{
    return push_digest(L, gmb_rules_hash);
}
