#include "bridge/variables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each variable has a sum. The hash of its value is subtracted when the hook starts or resumes, and
 * added when it ends or is interrupted. So the sum stays 0 unless the hook itself has changed it.
 */

enum {
    TABLE_DEPTH = 3,
    MAX_WATCHED_ENTRIES =
        500, /* in one variable's tables; of a larger one, only its identity counts */
    MAX_GLOBALS = 2000,
    MAX_HOLDERS = 128,
    MAX_HASHED_BYTES = 256,
    WORK_OF_A_CALL = 2000, /* entries; a call that takes more counts as several */
    SLOTS_PER_STEP = 3 * TABLE_DEPTH + 6
};

typedef struct gmbl_variable {
    uint64_t id, sum;
    int balance;     /* of the times that it was added and subtracted */
    int weak_growth; /* a like sum, of the entries in its weak tables */
    bool is_global;
    char name[39];
} gmbl_variable;

/* One pass over all that the hook can reach. It works on the stack of the link's anchors. */
typedef struct variable_pass {
    lua_State *L;
    gmbl_watch *watch;
    int sign;
    size_t position;                  /* where the next variable probably is */
    const void *holders[MAX_HOLDERS]; /* the functions and tables of globals that it has visited */
    size_t holder_count;
} variable_pass;

/* ---- Hashing a value ------------------------------------------------------------------------- */

static uint64_t stirred(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return (hash ^ hash >> 29U) * UINT64_C(0xBF58476D1CE4E5B9);
}

static uint64_t shallow_hash(lua_State *L, int index)
{
    const int type = lua_type(L, index);
    uint64_t bits = 0;
    if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(L, index, &length);
        bits = length;
        for (size_t i = 0; i < length && i < MAX_HASHED_BYTES; i++)
            bits = bits * 257 + (unsigned char)text[i];
    } else if (type == LUA_TNUMBER) {
        const double number = (double)lua_tonumber(L, index) + 0.0;
        memcpy(&bits, &number, sizeof bits);
    } else {
        bits = type == LUA_TBOOLEAN ? (uint64_t)lua_toboolean(L, index)
                                    : (uint64_t)(uintptr_t)lua_topointer(L, index);
    }
    return stirred(stirred(0, (uint64_t)type + 1), bits);
}

static bool is_text(lua_State *L, int index, const char *text)
{
    return lua_type(L, index) == LUA_TSTRING && strcmp(lua_tostring(L, index), text) == 0;
}

/* Like luaL_getmetafield for the value on top, which would allocate the key. */
static bool push_metafield(lua_State *L, const char *key)
{
    if (!lua_getmetatable(L, -1)) return false;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!is_text(L, -2, key)) continue;
        lua_replace(L, -3);
        lua_pop(L, 1);
        return true;
    }
    lua_pop(L, 1);
    return false;
}

/* The collector takes entries from a weak table, so only a gain in those is the hook's doing. */
static bool is_strong_table(lua_State *L)
{
    if (!lua_istable(L, -1)) return false;
    const bool is_weak = push_metafield(L, "__mode");
    if (is_weak) lua_pop(L, 1);
    return !is_weak;
}

static bool is_lua_function(lua_State *L)
{
    return lua_isfunction(L, -1) && !lua_iscfunction(L, -1);
}

typedef struct contents {
    size_t count;
    int weak_count;
    bool has_functions;
} contents;

/* Of the value on top. It does not depend on the order of a table's entries. */
static uint64_t deep_hash(lua_State *L, int depth, contents *found)
{
    uint64_t hash = shallow_hash(L, -1);
    found->has_functions |= is_lua_function(L);
    if (depth == 0 || !lua_istable(L, -1)) return hash;
    const bool is_strong = is_strong_table(L);
    const int top = lua_gettop(L);
    for (lua_pushnil(L); found->count <= MAX_WATCHED_ENTRIES && lua_next(L, -2); lua_pop(L, 1)) {
        if (is_strong) {
            found->count++;
            hash += stirred(shallow_hash(L, -2), deep_hash(L, depth - 1, found));
        } else if (found->weak_count < MAX_WATCHED_ENTRIES) {
            found->weak_count++;
        } else {
            break;
        }
    }
    lua_settop(L, top);
    return hash;
}

/* ---- Walking --------------------------------------------------------------------------------- */

static void visit_function(variable_pass *pass);

/* NULL if memory runs out, which ends the watch. */
static gmbl_variable *find_variable(variable_pass *pass, uint64_t id, const char *name)
{
    gmbl_watch *watch = pass->watch;
    for (size_t i = 0; i < watch->count; i++) {
        const size_t index = (pass->position + i) % watch->count;
        if (watch->variables[index].id != id) continue;
        pass->position = index + 1;
        return &watch->variables[index];
    }
    if (watch->count == watch->capacity) {
        const size_t capacity = watch->capacity * 2 + 16;
        gmbl_variable *grown = realloc(watch->variables, capacity * sizeof *grown);
        if (!grown) watch->watched = NULL;
        if (!grown) return NULL;
        watch->variables = grown;
        watch->capacity = capacity;
    }
    gmbl_variable *added = &watch->variables[watch->count++];
    *added = (gmbl_variable){.id = id};
    const size_t length = strlen(name);
    memcpy(added->name, name, length < sizeof added->name ? length : sizeof added->name - 1);
    return added;
}

static void visit_functions_in(variable_pass *pass, int depth)
{
    lua_State *L = pass->L;
    if (is_lua_function(L)) visit_function(pass);
    if (depth == 0 || !is_strong_table(L)) return;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        visit_functions_in(pass, depth - 1);
}

/* Its value is on top of the stack. */
static void visit_variable(variable_pass *pass, uint64_t id, const char *name, bool is_global)
{
    contents found = {0, 0, false};
    uint64_t hash = deep_hash(pass->L, TABLE_DEPTH, &found);
    pass->watch->work += found.count + (size_t)found.weak_count + 1;
    if (found.count > MAX_WATCHED_ENTRIES) hash = shallow_hash(pass->L, -1);

    gmbl_variable *variable = find_variable(pass, id, name);
    if (!variable) return;
    variable->sum += pass->sign > 0 ? hash : 0 - hash;
    variable->balance += pass->sign;
    variable->weak_growth += pass->sign * found.weak_count;
    variable->is_global = is_global;
    if (found.has_functions && found.count <= MAX_WATCHED_ENTRIES)
        visit_functions_in(pass, TABLE_DEPTH);
}

/* Whether to look into the function or table on top, which is then not looked into again. */
static bool take_holder(variable_pass *pass)
{
    const void *holder = lua_topointer(pass->L, -1);
    for (size_t i = 0; i < pass->holder_count; i++)
        if (pass->holders[i] == holder) return false;
    if (pass->holder_count == MAX_HOLDERS ||
        lua_gettop(pass->L) + SLOTS_PER_STEP > GMBL_ANCHOR_COUNT + GMBL_ANCHOR_SPARE_SLOTS)
        return false;
    pass->holders[pass->holder_count++] = holder;
    return true;
}

/* Whether the global whose key and value are on top is Lua's own. */
static bool is_standard_global(lua_State *L)
{
    static const char *const libraries[] = {"_G", "math",      "string",  "table", "utf8", "io",
                                            "os", "coroutine", "package", "debug", "bit",  "jit"};
    for (size_t i = 0; lua_istable(L, -1) && i < sizeof libraries / sizeof *libraries; i++)
        if (is_text(L, -2, libraries[i])) return true;
    return lua_iscfunction(L, -1);
}

static bool has_too_many_globals(lua_State *L)
{
    const int top = lua_gettop(L);
    size_t count = 0;
    for (lua_pushnil(L); count <= MAX_GLOBALS && lua_next(L, -2); lua_pop(L, 1))
        count++;
    lua_settop(L, top);
    return count > MAX_GLOBALS;
}

/* A table of globals is on top. It may stand in front of another, as a borrowed file's does. */
static void visit_globals(variable_pass *pass)
{
    lua_State *L = pass->L;
    if (!lua_istable(L, -1) || !take_holder(pass) || has_too_many_globals(L)) return;
    const uint64_t table = shallow_hash(L, -1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING && !is_standard_global(L))
            visit_variable(pass, stirred(table, shallow_hash(L, -2)), lua_tostring(L, -2), true);
    if (!push_metafield(L, "__index")) return;
    visit_globals(pass);
    lua_pop(L, 1);
}

/* The console's `print` holds all of the console, and whatever its host writes to. */
static bool is_of_the_console(lua_State *L)
{
    static const char folder[] = "@gambeson/repl";
    lua_Debug function;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">S", &function);
    return strncmp(function.source, folder, sizeof folder - 1) == 0;
}

/* The function is on top. */
static void visit_function(variable_pass *pass)
{
    lua_State *L = pass->L;
    if (is_of_the_console(L) || !take_holder(pass)) return;
    const uint64_t function = shallow_hash(L, -1);
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, -1, i)) != NULL; i++) {
        if (strcmp(name, "_ENV") == 0)
            visit_globals(pass);
        else
            visit_variable(pass, stirred(function, (uint64_t)i), name, false);
        lua_pop(L, 1);
    }
#if GMBL_LUAJIT
    lua_getfenv(L, -1);
    visit_globals(pass);
    lua_pop(L, 1);
#endif
}

static void add_to_sums(const gmbl_link *link, gmbl_watch *watch, int sign)
{
    if (!watch || !watch->watched) return;
    /* Only LuaJIT's collector takes back the room that the anchors were given. */
    if (GMBL_LUAJIT && !lua_checkstack(link->anchors, GMBL_ANCHOR_SPARE_SLOTS)) {
        watch->watched = NULL;
        return;
    }
    variable_pass pass = {.L = link->anchors, .watch = watch, .sign = sign};
    lua_rawgeti(pass.L, GMBL_ANCHOR_HOOKS, watch->watched->function);
    if (is_lua_function(pass.L)) visit_function(&pass);
    lua_pop(pass.L, 1);
}

/* ---- The watch ------------------------------------------------------------------------------- */

void gmbl_begin_watch(gmbl_link *link, gmbl_watch *watch, gmbl_watched *watched)
{
    add_to_sums(link, link->watch, 1);
    *watch =
        (gmbl_watch){.outer = link->watch, .watched = watched->calls_left > 0 ? watched : NULL};
    link->watch = watch;
    add_to_sums(link, watch, -1);
}

/* An upvalue that came within reach, or left it, only shows that what holds it has changed. */
static const gmbl_variable *find_changed(const gmbl_watch *watch)
{
    for (size_t i = 0; i < watch->count; i++) {
        const gmbl_variable *variable = &watch->variables[i];
        const bool has_changed = variable->sum != 0 || variable->weak_growth > 0;
        if (has_changed && (variable->is_global || variable->balance == 0)) return variable;
    }
    return NULL;
}

static void tell_of_variable(gmb_world *world, const gmbl_variable *changed)
{
    char problem[400];
    snprintf(problem, sizeof problem,
             "it changes the %s '%s', which all actors share, and which previews, odds and saves "
             "do not see; keep that in the 'data' of the item, the actor or the world%s",
             changed->is_global ? "global" : "Lua variable", changed->name,
             changed->is_global ? ", or declare it 'local' in the hook" : "");
    gmb_report_slip(world, "variable", problem);
}

void gmbl_end_watch(gmbl_link *link, gmbl_watch *watch)
{
    add_to_sums(link, watch, 1);
    if (watch->watched) {
        const gmbl_variable *changed = find_changed(watch);
        if (changed) tell_of_variable(link->world, changed);
        watch->watched->calls_left -=
            changed ? GMBL_WATCHED_CALLS : 1 + (int)(watch->work / WORK_OF_A_CALL);
    }
    free(watch->variables);
    link->watch = watch->outer;
    add_to_sums(link, link->watch, -1);
}
