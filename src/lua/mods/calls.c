/* The calls of gambeson_lua.h that load mods, and say how they run. */
#include "base/failure.h"
#include "boundary.h"
#include "mods/mod.h"

static gmb_status load_one(gmb_world *world, gmbm_request_kind kind, const char *subject)
{
    return gmbm_load(world, &(gmbm_request){.kind = kind, .subjects = &subject, .count = 1}, NULL);
}

gmb_status gmb_lua_use(gmb_world *world, const char *pack)
{
    return load_one(world, GMBM_USE_PACK, pack);
}

gmb_status gmb_lua_load(gmb_world *world, const char *path)
{
    return load_one(world, GMBM_LOAD_MOD, path);
}

gmb_status gmb_lua_load_all(gmb_world *world, const char *folder)
{
    return load_one(world, GMBM_LOAD_FOLDER, folder);
}

gmb_status gmb_lua_reload(gmb_world *world, const char *name)
{
    /* This call promises fresh files, and a host may count on its failing when it has none. */
    const gmbl_mod *mod = gmbl_find_mod(world, name);
    if (mod && mod->source.kind == GMBL_FROM_MEMORY)
        return gmbl_fail(
            world, GMB_INVALID,
            "mod '%s' was loaded from memory: the host reloads it with gmb_lua_reload_memory",
            name);
    return load_one(world, GMBM_RELOAD, name);
}

gmb_status gmb_lua_load_memory(gmb_world *world, const gmb_lua_mod *mods, size_t count)
{
    gmbm_request request = {.kind = GMBM_LOAD_MEMORY, .mods = mods, .count = count};
    return gmbm_load(world, &request, NULL);
}

gmb_status gmb_lua_reload_memory(gmb_world *world, const gmb_lua_mod *mod)
{
    gmbm_request request = {.kind = GMBM_RELOAD_MEMORY, .mods = mod, .count = 1};
    return gmbm_load(world, &request, NULL);
}

gmb_status gmb_lua_unload(gmb_world *world, const char *name)
{
    return gmb_mod_unload(world, name);
}

gmb_status gmb_lua_set_allocator(gmb_world *world, gmb_allocator *allocator, void *context)
{
    gmbl_registry *registry;
    GMBL_CHECK(gmbl_open_registry(world, &registry));
    registry->allocator = (gmbl_allocator){allocator, context};
    return GMB_OK;
}

gmb_status gmb_lua_set_interrupt(gmb_world *world, bool (*is_interrupted)(void *context),
                                 void *context)
{
    gmbl_registry *registry;
    GMBL_CHECK(gmbl_open_registry(world, &registry));
    registry->supervisor.is_interrupted = is_interrupted;
    registry->supervisor.context = context;
    return GMB_OK;
}
