#include "api/internal.h"

#include <stdlib.h>
#include <string.h>

#include "api/methods.h"
#include "api/world.h"
#include "bridge/arguments.h"
#include "bridge/push.h"
#include "embedded.h"

static void push_sorted(lua_State *L, const char *const *names, size_t count)
{
    const char *sorted[GMBL_MAX_MEMBERS];
    memcpy((void *)sorted, (const void *)names, count * sizeof *names);
    qsort((void *)sorted, count, sizeof *sorted, gmbl_compare_texts);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, sorted[i]);
        gmbl_append_unless_nil(L);
    }
}

static int members(lua_State *L)
{
    const char *name = gmbl_check_text(L, 1, "the type's name");
    const gmbl_class *const *class = gmbl_classes;
    while (*class && strcmp((*class)->name, name) != 0)
        class ++;
    if (!*class) return 0;

    const char *names[GMBL_MAX_MEMBERS];
    size_t count = gmbl_list_members(*class, names);
    size_t field_count = (size_t)gmbl_count_fields(*class);
    lua_newtable(L);
    push_sorted(L, names, field_count);
    lua_setfield(L, -2, "fields");
    push_sorted(L, names, (size_t)(*class)->writable_count);
    lua_setfield(L, -2, "writable");
    push_sorted(L, names + field_count, count - field_count);
    lua_setfield(L, -2, "methods");
    return 1;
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

static int nearest(lua_State *L)
{
    const char *name = gmbl_check_text(L, 1, "the name");
    size_t count;
    const char *const *candidates = gmbl_check_texts(L, 2, "the candidates", &count);
    lua_pushstring(L, gmb_nearest(name, candidates, count));
    return 1;
}

static int allow_redefinition(lua_State *L)
{
    gmbl_self_world(L)->may_redefine = lua_toboolean(L, 2);
    return 0;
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

void gmbl_push_internal(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"members", members},
        {"definition_fields", definition_fields},
        {"nearest", nearest},
        {"problems", gmbl_world_problems},
        {"allow_redefinition", allow_redefinition},
        {"packs", packs},
        {"mod_files", gmbl_world_mod_files},
        {"configuration", gmbl_world_configuration},
        {"load_paths", gmbl_world_load_paths},
        {NULL, NULL},
    };
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
}
