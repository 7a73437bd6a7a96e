/* Making, changing, inspecting and checking definitions. */
#include "api/l_api.h"
#include "bridge/arguments.h"
#include "bridge/callbacks.h"
#include "bridge/convert.h"

#include <string.h>

/* ---- Definitions ----------------------------------------------------------------------------- */

typedef gmb_status definer(gmb_world *, gmb_kind, const char *, gmb_value, const char *);

/* The name is at `first`, and the fields follow it. */
static int add_layer(lua_State *L, gmbl_link *link, definer *add, gmb_kind kind, int first)
{
    const char *name = gmbl_check_text(L, first, "the name");
    gmbl_charge_link_later(link, GMBL_CREATION_COST);
    char where[GMBL_WHERE_SIZE];
    bool is_placed = gmbl_find_where(L, where);

    gmbl_reader reader;
    lua_settop(L, first + 1);
    gmbl_start_reader(&reader, L, link);
    reader.read_function = gmbl_read_hook;
    gmb_value fields = gmbl_read(&reader, first + 1);

    gmbl_make_hooks(&reader, &fields);
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = add(call.world, kind, name, fields, is_placed ? where : NULL);
    if (status != GMB_OK && status != GMB_HOOK_FAILED) gmbl_release_hooks(fields);
    gmbl_leave(L, call, status);
    return 0;
}

static int define(lua_State *L, gmb_kind kind)
{
    gmbl_link *link = gmbl_self_world(L);
    return add_layer(L, link, link->may_redefine ? gmb_redefine : gmb_define, kind, 2);
}

int gmbl_world_vital(lua_State *L)
{
    return define(L, GMB_KIND_VITAL);
}

int gmbl_world_damage_type(lua_State *L)
{
    return define(L, GMB_KIND_DAMAGE_TYPE);
}

int gmbl_world_skeleton(lua_State *L)
{
    return define(L, GMB_KIND_SKELETON);
}

int gmbl_world_item(lua_State *L)
{
    return define(L, GMB_KIND_ITEM);
}

int gmbl_world_effect(lua_State *L)
{
    return define(L, GMB_KIND_EFFECT);
}

int gmbl_world_template(lua_State *L)
{
    return define(L, GMB_KIND_TEMPLATE);
}

int gmbl_world_rule(lua_State *L)
{
    return define(L, GMB_KIND_RULE);
}

int gmbl_world_stat(lua_State *L)
{
    return define(L, GMB_KIND_STAT);
}

int gmbl_world_patch(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmb_kind kind = gmbl_check_kind(L, 2);
    return add_layer(L, link, gmb_patch, kind, 3);
}

int gmbl_world_describe(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmb_kind kind = gmbl_check_kind(L, 2);
    const char *name = gmbl_check_text(L, 3, "the name");
    gmbl_push_value(L, link, gmb_describe(gmbl_world(L, link), kind, name));
    if (lua_isnil(L, -1)) return 1;

    lua_newtable(L);
    for (size_t i = 0;; i++) {
        gmb_value layer = gmb_describe_layer(gmbl_world(L, link), kind, name, i);
        if (layer.type == GMB_NIL) return 2;
        gmbl_push_value(L, link, layer);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

int gmbl_world_names(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmb_kind kind = gmbl_check_kind(L, 2);
    gmbl_push_value(L, link, gmb_names(gmbl_world(L, link), kind));
    return 1;
}

/* ---- The check ------------------------------------------------------------------------------- */

/* What a mod pays to have every definition checked. */
enum { CHECK_COST = 100000 };

/* The core reports problems from inside a call, where Lua must not run. So they are written down
 * here first, each as four strings in a row. */
typedef struct problem_notes {
    char *text;
    size_t capacity;
    size_t size; /* which passes `capacity` if they do not fit */
} problem_notes;

static void write_down(problem_notes *notes, const char *text)
{
    if (!text) text = "";
    size_t size = strlen(text) + 1;
    if (notes->size + size <= notes->capacity) memcpy(notes->text + notes->size, text, size);
    notes->size += size;
}

static void note_problem(void *context, const gmb_problem *problem)
{
    write_down(context, problem->is_error ? "error" : "");
    write_down(context, problem->origin);
    write_down(context, problem->where);
    write_down(context, problem->message);
}

/* Pushes the userdata that holds the notes. */
static problem_notes push_notes(lua_State *L, gmbl_link *link)
{
    enum { FIRST_CAPACITY = 4096 };
    for (size_t capacity = FIRST_CAPACITY;;) {
        gmbl_charge_link(L, link, CHECK_COST);
        problem_notes notes = {lua_newuserdatauv(L, capacity, 0), capacity, 0};
        gmbl_call call = gmbl_enter(L, link);
        gmbl_leave(L, call, gmb_check(call.world, note_problem, &notes));
        if (notes.size <= capacity) return notes;
        capacity = notes.size;
        lua_pop(L, 1);
    }
}

static const char *take_text(const char **cursor)
{
    const char *text = *cursor;
    *cursor += strlen(text) + 1;
    return text;
}

static int list_problems(lua_State *L, void (*push)(lua_State *, gmbl_link *, const gmb_problem *))
{
    gmbl_link *link = gmbl_self_world(L);
    problem_notes notes = push_notes(L, link);
    lua_newtable(L);
    for (const char *cursor = notes.text; cursor < notes.text + notes.size;) {
        gmb_problem problem;
        problem.is_error = take_text(&cursor)[0] != '\0';
        problem.origin = take_text(&cursor);
        problem.where = take_text(&cursor);
        problem.message = take_text(&cursor);
        push(L, link, &problem);
        gmbl_append_unless_nil(L);
    }
    return 1;
}

static void push_as_table(lua_State *L, gmbl_link *link, const gmb_problem *problem)
{
    lua_createtable(L, 0, 4);
    gmbl_set_boolean(L, "is_error", problem->is_error);
    gmbl_set_text(L, link, "origin", problem->origin);
    gmbl_set_text(L, link, "where", problem->where);
    gmbl_set_text(L, link, "message", problem->message);
}

static void push_as_text(lua_State *L, gmbl_link *link, const gmb_problem *problem)
{
    (void)link;
    lua_pushfstring(L, "%s%s%s", problem->where, problem->where[0] ? ": " : "", problem->message);
}

int gmbl_world_problems(lua_State *L)
{
    return list_problems(L, push_as_table);
}

int gmbl_world_check(lua_State *L)
{
    return list_problems(L, push_as_text);
}
