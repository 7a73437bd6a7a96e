#include "mods/mod.h"

#include <string.h>

#include "api/world.h"
#include "mods/require.h"
#include "mods/sandbox.h"

enum { MAX_NOTED_FILES = 1024, YOUNG_GROWTH_PERCENT = 50, OLD_GROWTH_PERCENT = 200 };

gmbl_mod *gmbl_find_mod(const gmb_world *world, const char *name)
{
    const gmbl_shared *shared = gmbl_find_shared(world);
    void *context = NULL;
    if (!shared || !gmb_mod_find(world, name, &context)) return NULL;
    gmbl_mod *mod = shared->mods;
    while (mod && mod != context)
        mod = mod->next;
    return mod;
}

/* Its path and identity follow it in the same block. */
static size_t size_of_mod(const char *path, const char *identity)
{
    return sizeof(gmbl_mod) + strlen(path) + 1 + strlen(identity) + 1;
}

static size_t size_of_entry(const char *path)
{
    return sizeof(gmbl_path_list) + strlen(path) + 1;
}

gmbl_mod *gmbl_new_mod(gmb_world *world, const gmbl_source *source)
{
    gmbl_shared *shared = gmbl_find_shared(world);
    gmbl_mod *mod =
        gmbl_reallocate(&shared->allocator, NULL, 0, size_of_mod(source->path, source->identity));
    if (!mod) return NULL;
    char *strings = (char *)(mod + 1);
    size_t path_size = strlen(source->path) + 1;
    *mod = (gmbl_mod){
        .next = shared->mods,
        .shared = shared,
        .budget = {.world = world, .heap = {.allocator = shared->allocator}},
        .kind = source->kind,
        .path = memcpy(strings, source->path, path_size),
        .identity = memcpy(strings + path_size, source->identity, strlen(source->identity) + 1),
    };
    shared->mods = mod;
    return mod;
}

void gmbl_free_mod(void *context)
{
    gmbl_mod *mod = context;
    gmbl_mod **place = &mod->shared->mods;
    while (*place != mod)
        place = &(*place)->next;
    *place = mod->next;

    if (mod->link) gmbl_leave_world(mod->link); /* a finalizer can fail for lack of memory */
    if (mod->L) lua_close(mod->L);
    gmbl_heap_free_spare(&mod->budget.heap);
    gmbl_allocator allocator = mod->budget.heap.allocator;
    while (mod->files) {
        gmbl_path_list *entry = mod->files;
        mod->files = entry->next;
        gmbl_reallocate(&allocator, entry, size_of_entry(entry->path), 0);
    }
    gmbl_reallocate(&allocator, mod, size_of_mod(mod->path, mod->identity), 0);
}

void gmbl_note_file(lua_State *L, gmbl_mod *mod, const char *path)
{
    if (mod->replaced) gmbl_note_file(L, mod->replaced, path);
    gmbl_path_list **end = &mod->files;
    for (int count = 1; *end; end = &(*end)->next, count++)
        if (count == MAX_NOTED_FILES || strcmp((*end)->path, path) == 0) return;

    *end = gmbl_reallocate(&mod->budget.heap.allocator, NULL, 0, size_of_entry(path));
    if (!*end) gmbl_raise_message(L, "not enough memory");
    (*end)->next = NULL;
    memcpy((*end)->path, path, strlen(path) + 1);
}

static int start(lua_State *L)
{
    gmbl_mod *mod = lua_touserdata(L, 1);
    const gmbl_source *source = lua_touserdata(L, 2);
    mod->link = gmbl_push_borrowed_world(L, mod->budget.world, &mod->budget);
    gmbl_open_sandbox(L);
    gmbl_open_require(L, mod, source);
    gmbl_push_main_file(L, mod, source);
    lua_call(L, 0, 0);

    /* From here on nearly all garbage is young: the hit and the handles of one hook call. */
    lua_gc(L, LUA_GCGEN, YOUNG_GROWTH_PERCENT, OLD_GROWTH_PERCENT);
    return 0;
}

gmb_status gmbl_run_mod(gmbl_mod *mod, const gmbl_source *source, const char **message)
{
    gmbl_budget *budget = &mod->budget;
    lua_State *L = mod->L = gmbl_new_budgeted_state(budget);
    int status = LUA_ERRMEM;
    if (L) {
        lua_pushcfunction(L, start);
        lua_pushlightuserdata(L, mod);
        lua_pushlightuserdata(L, (void *)source);
        status = lua_pcall(L, 2, 0, 0);
    }
    if (status == LUA_OK) return GMB_OK;

    if (!gmbl_budget_review(budget, L, status))
        *message = L ? gmbl_error_text(L) : "not enough memory";
    if (!budget->is_exceeded) return status == LUA_ERRMEM ? GMB_NO_MEMORY : GMB_INVALID;
    *message = budget->complaint;
    return GMB_LIMIT;
}
