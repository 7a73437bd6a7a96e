/* Mods as the core knows them: named layers of definitions that load and unload as a whole. */
#include "base/digest.h"
#include "catalog/layers.h"
#include "catalog/statements.h"
#include "state/access.h"
#include "world/loading.h"

static gmb_status check_mod_name(gmb_world *world, const char *text, const layer *loaded)
{
    CHECK(gmbi_check_name(&world->errors, text, "the name of a mod"));
    if (gmbi_compare_names(text, "host") == 0 || gmbi_compare_names(text, "builtin") == 0)
        return FAIL(&world->errors, GMB_INVALID, "'%s' is reserved; give the mod another name",
                    text);
    if (loaded && loaded->fresh)
        return FAIL(&world->errors, GMB_INVALID, "mod '%s' is already part of this load", text);
    return GMB_OK;
}

gmb_status gmb_mod_begin(gmb_world *world, const char *text, void *context,
                         gmb_release_function *release)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY, "load"));
    definition_catalog *catalog = &world->catalog;
    layer *old = gmbi_find_mod(catalog, text);
    CHECK(check_mod_name(world, text, old));
    CHECK(gmbi_begin_load(world, "load"));

    layer *mod = gmbi_add_layer(catalog, text, old ? old : catalog->loading_mod);
    if (!mod || (old && gmbi_retire_mod(catalog, old) != GMB_OK)) {
        gmb_load_cancel(world);
        return gmbi_failed(world);
    }
    mod->is_mod = true;
    mod->is_reload = old != NULL;
    mod->listener_place = old ? old->listener_place : world->listeners.next_number++;
    mod->context = context;
    mod->release = release;
    mod->load_depth = catalog->load_depth;
    mod->enclosing = catalog->loading_mod;
    catalog->loading_mod = mod;
    return GMB_OK;
}

static gmb_status require_loading_mod(gmb_world *world)
{
    if (!world) return GMB_INVALID;
    if (world->catalog.loading_mod) return GMB_OK;
    return FAIL(&world->errors, GMB_INVALID, "no mod is loading; call gmb_mod_begin");
}

gmb_status gmb_mod_depend(gmb_world *world, const char *text)
{
    CHECK(require_loading_mod(world));
    layer *mod = world->catalog.loading_mod;
    const layer *needed = gmbi_find_mod(&world->catalog, text);
    if (!needed)
        return FAIL(&world->errors, GMB_INVALID, "no mod '%.80s' is loaded; load it first",
                    text ? text : "");
    return gmbi_array_push(&world->heap, &mod->needs, &needed->name, sizeof(name *));
}

gmb_status gmb_mod_digest(gmb_world *world, const void *bytes, size_t size)
{
    CHECK(require_loading_mod(world));
    layer *mod = world->catalog.loading_mod;
    if (!bytes && size > 0)
        return FAIL(&world->errors, GMB_INVALID, "the pointer to the bytes is NULL");
    mod->digest = gmbi_digest_bytes(mod->digest, bytes, size);
    return GMB_OK;
}

gmb_status gmb_mod_unload(gmb_world *world, const char *text)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY, "unload"));
    layer *mod = gmbi_find_mod(&world->catalog, text);
    CHECK(check_mod_name(world, text, mod));
    if (!mod) {
        suggestion search = {.unknown = text};
        for (size_t i = 0; gmb_mod_name(world, i); i++)
            gmbi_consider(&search, gmb_mod_name(world, i));
        return FAIL(&world->errors, GMB_INVALID, "no mod '%s' is loaded%s", text,
                    gmbi_hint(&search));
    }
    CHECK(gmbi_begin_load(world, "unload"));
    if (gmbi_retire_mod(&world->catalog, mod) == GMB_OK) return gmb_load_commit(world);
    gmb_load_cancel(world);
    return gmbi_failed(world);
}

const char *gmb_mod_name(const gmb_world *world, size_t index)
{
    for (const layer *each = world ? world->catalog.layers : NULL; each; each = each->next)
        if (each->is_mod && !each->retired && index-- == 0) return each->name->text;
    return NULL;
}

bool gmb_mod_find(const gmb_world *world, const char *text, void **context)
{
    const layer *mod = world ? gmbi_find_mod(&world->catalog, text) : NULL;
    if (context) *context = mod ? mod->context : NULL;
    return mod != NULL;
}
