/* Listing the problems in a world's definitions. */
#include <string.h>

#include "api/methods.h"
#include "api/world.h"
#include "bridge/push.h"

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
