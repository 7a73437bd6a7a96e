#include "mods/registry.h"

#include "base/failure.h"

static const char registry_key = 0;

/* The world has released its mods by now. */
static void free_registry(void *context)
{
    gmbl_registry *registry = context;
    while (registry->configurations) {
        gmbl_configuration *configuration = registry->configurations;
        registry->configurations = configuration->next;
        gmbl_arena_free(&configuration->memory);
    }
    gmbl_arena_free(&registry->answer);
    gmbl_free_locale_switch(&registry->supervisor.locales);
    free(registry);
}

gmbl_registry *gmbl_find_registry(const gmb_world *world)
{
    return world ? gmb_attached(world, &registry_key) : NULL;
}

gmb_status gmbl_open_registry(gmb_world *world, gmbl_registry **registry)
{
    if (!world) return GMB_INVALID;
    *registry = gmbl_find_registry(world);
    if (*registry) return GMB_OK;
    *registry = calloc(1, sizeof **registry);
    if (!*registry) return gmbl_fail_for_memory(world);
    gmb_status status = gmb_attach(world, &registry_key, *registry, free_registry);
    if (status != GMB_OK) free(*registry);
    return status;
}

void gmbl_keep_answer(gmbl_registry *registry, gmbl_arena answer)
{
    gmbl_arena_free(&registry->answer);
    registry->answer = answer;
}
