/* What a game reads of every actor in every frame. lua/gambeson/ffi_reads.lua calls these inside
 * LuaJIT's compiled code, so they must not touch a Lua state or reach a hook. NaN sends the read to
 * the ordinary binding. */
#include "api/l_api.h"

#include <math.h>

/* NULL unless a read is sure to be plain. */
static inline gmb_world *readable_world(const gmbl_handle *handle)
{
    if (handle->object.class != &gmbl_actor_class) return NULL;
    const gmbl_link *link = handle->object.link;
    return link->world && !*link->lints && !gmb_in_load(link->world) ? link->world : NULL;
}

double gmbl_read_dead(const gmbl_handle *handle)
{
    const gmb_world *world = readable_world(handle);
    if (!world) return NAN;
    if (!gmb_actor_dead(world, handle->actor)) return 0;
    return gmb_actor_valid(world, handle->actor) ? 1 : NAN;
}

/* An actor that is gone, or has no health, reads as 0 too. */
double gmbl_read_health(const gmbl_handle *handle)
{
    const gmb_world *world = readable_world(handle);
    const double health = world ? gmb_actor_health(world, handle->actor) : 0;
    return health > 0 ? health : NAN;
}

/* `text` is a Lua string's own bytes, by whose address the link knows its names. */
static double read_stat(const gmbl_handle *handle, const char *text)
{
    gmb_world *world = readable_world(handle);
    gmb_name stat = world ? gmbl_find_address(&handle->object.link->names, text)->value : NULL;
    double value = 0;
    return stat && gmb_actor_stat(world, handle->actor, stat, &value) == GMB_OK ? value : NAN;
}

void gmbl_read_actors_through_ffi(lua_State *L, int metatable, int methods)
{
    static const struct {
        double (*dead)(const gmbl_handle *), (*health)(const gmbl_handle *);
        double (*stat)(const gmbl_handle *, const char *);
    } reads = {gmbl_read_dead, gmbl_read_health, read_stat};
    gmbl_require(L, "gambeson.ffi_reads");
    lua_pushvalue(L, metatable);
    lua_pushvalue(L, methods);
    lua_pushlightuserdata(L, (void *)&reads);
    lua_call(L, 3, 0);
}
