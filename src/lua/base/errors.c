#include "base/errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_QUOTED = 100 };

void gmbl_format_where(const lua_Debug *function, int line, char where[GMBL_WHERE_SIZE])
{
    const char *file = function->source[0] == '@' ? function->source + 1 : function->short_src;
    if (line > 0)
        snprintf(where, GMBL_WHERE_SIZE, "%s:%d", file, line);
    else
        snprintf(where, GMBL_WHERE_SIZE, "%s", file);
}

bool gmbl_find_where(lua_State *L, char where[GMBL_WHERE_SIZE])
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0) {
            gmbl_format_where(&frame, frame.currentline, where);
            return true;
        }
    }
    return false;
}

static bool starts_with_line(const char *message, const char *file, int line)
{
    char start[GMBL_WHERE_SIZE];
    snprintf(start, sizeof start, "%s:%d:", file, line);
    return strncmp(message, start, strlen(start)) == 0;
}

/* Lua's own messages name a file by `short_src`, and ours by its whole path. */
static bool starts_at_frame(const char *message, const lua_Debug *frame)
{
    return starts_with_line(message, frame->short_src, frame->currentline) ||
           (frame->source[0] == '@' &&
            starts_with_line(message, frame->source + 1, frame->currentline));
}

void gmbl_format_traceback(lua_State *L, const char *message, char traceback[GMBL_TRACEBACK_SIZE])
{
    enum { MAX_CALLS = 8 };
    const char cut_short[] = ", ...)";
    size_t used = 0;
    int calls = 0;
    bool is_cut_short = false;
    lua_Debug frame;
    for (int level = 0; !is_cut_short && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline <= 0 && calls > 0) break;
        if (frame.currentline <= 0) continue;
        is_cut_short = ++calls > MAX_CALLS;
        if (is_cut_short || starts_at_frame(message, &frame)) continue;

        char where[GMBL_WHERE_SIZE];
        gmbl_format_where(&frame, frame.currentline, where);
        const size_t room = GMBL_TRACEBACK_SIZE - sizeof cut_short - used;
        const int length =
            snprintf(traceback + used, room, "%s%s", used ? ", " : " (traceback: ", where);
        is_cut_short = (size_t)length >= room;
        if (!is_cut_short) used += (size_t)length;
    }
    if (calls < 2 || used == 0)
        traceback[0] = '\0';
    else
        snprintf(traceback + used, sizeof cut_short, "%s", is_cut_short ? cut_short : ")");
}

/* Lua's own words for a beginner's usual mistakes name no mend. Returns one, or "". */
static const char *mend_for(const char *message)
{
    static const char nil[] = "a nil value";
    static const char percent[] = "; if a number before it ends in %, leave that out";
    static const struct {
        const char *fault, *culprit, *mend;
    } mistakes[] = {
        {nil, "global 'self'", "; a hook's item or actor is its first argument, so use that name"},
        {nil, "field 'source'", "; there may be no source, so ask first: 'if hit.source then'"},
        {nil, "field 'killer'", "; there may be no killer, so ask first: 'if hit.killer then'"},
        {nil, "global 'os'", "; a mod has no 'os', and the game's time is world.time"},
        {nil, "global 'io'", "; a mod has no 'io', but has print, require and world:define_from"},
        {nil, "global 'gambeson'", "; a mod makes no world, and has the game's as 'world'"},
        {"arithmetic on a nil value", "(field '",
         "; if that is a key of 'data', give it a first value in the definition's 'data'"},
        {"'}' expected", " near ", "; a comma or a closing brace may be missing before it"},
        {"unexpected symbol", " near '}'", percent},
        {"unexpected symbol", " near ','", percent},
        {"unexpected symbol", " near '<\\226>'", "; retype curly quotes or dashes as plain ones"},
        {"expected", " near '!'", "; Lua writes != as ~=, and ! as 'not'"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        if (strstr(message, mistakes[i].fault) && strstr(message, mistakes[i].culprit))
            return strstr(message, mistakes[i].mend) ? "" : mistakes[i].mend;
    return "";
}

int gmbl_explain_error(lua_State *L)
{
    if (lua_type(L, 1) != LUA_TSTRING) return 1;
    char traceback[GMBL_TRACEBACK_SIZE];
    gmbl_format_traceback(L, lua_tostring(L, 1), traceback);
    const char *mend = mend_for(lua_tostring(L, 1));
    if (*mend || *traceback) lua_pushfstring(L, "%s%s%s", lua_tostring(L, 1), mend, traceback);
    return 1;
}

_Noreturn void gmbl_rethrow(lua_State *L)
{
    lua_error(L);
    abort(); /* lua_error never returns, but is not declared so */
}

static _Noreturn void raise_top(lua_State *L)
{
    char where[GMBL_WHERE_SIZE];
    if (gmbl_find_where(L, where)) lua_pushfstring(L, "%s: %s", where, lua_tostring(L, -1));
    gmbl_rethrow(L);
}

_Noreturn void gmbl_raise_message(lua_State *L, const char *message)
{
    lua_pushstring(L, message); /* first, as a finalizer could change the core's message */
    raise_top(L);
}

_Noreturn void gmbl_raise(lua_State *L, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    raise_top(L);
}

_Noreturn void gmbl_raise_no_memory(lua_State *L)
{
    gmbl_raise_message(L, "not enough memory");
}

void gmbl_reserve_stack(lua_State *L, int slot_count)
{
    if (!lua_checkstack(L, slot_count)) gmbl_raise_message(L, "not enough memory for Lua's stack");
}

_Noreturn void gmbl_raise_unknown(lua_State *L, int index, const char *what, const char *where,
                                  const char *const *candidates, size_t count)
{
    if (lua_type(L, index) != LUA_TSTRING)
        gmbl_raise(L, "unknown %s in %s: the key must be a name, got %s", what, where,
                   luaL_typename(L, index));

    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    const char *quoted = gmbl_push_quoted(L, name, length);
    const char *nearest = gmb_nearest(name, candidates, count);
    if (nearest)
        gmbl_raise(L, "unknown %s %s in %s (did you mean '%s'?)", what, quoted, where, nearest);

    luaL_Buffer known;
    luaL_buffinit(L, &known);
    for (size_t i = 0; i < count; i++) {
        if (i > 0) luaL_addstring(&known, ", ");
        luaL_addstring(&known, candidates[i]);
    }
    luaL_pushresult(&known);
    gmbl_raise(L, "unknown %s %s in %s (known: %s)", what, quoted, where, lua_tostring(L, -1));
}

/* Writes as much of `text` as fits. */
static void escape_controls(const char *text, size_t length, char *buffer, size_t size)
{
    size_t used = 0;
    for (size_t i = 0; i < length && used + sizeof "\\x00" <= size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte < ' ' || byte == 0x7F)
            used += (size_t)snprintf(buffer + used, size - used, "\\x%02X", byte);
        else
            buffer[used++] = text[i];
    }
    buffer[used] = '\0';
}

const char *gmbl_push_quoted(lua_State *L, const char *text, size_t length)
{
    char escaped[MAX_QUOTED * sizeof "\\x00"];
    escape_controls(text, length < MAX_QUOTED ? length : MAX_QUOTED, escaped, sizeof escaped);
    return lua_pushfstring(L, "'%s%s'", escaped, length > MAX_QUOTED ? "..." : "");
}

static int describe_error_value(lua_State *L, void *unused)
{
    (void)unused;
    if (lua_type(L, 1) == LUA_TNUMBER)
        lua_tostring(L, 1);
    else if (!luaL_callmeta(L, 1, "__tostring"))
        lua_pushfstring(L, "(the error is a %s value)", luaL_typename(L, 1));
    return 1;
}

const char *gmbl_error_text(lua_State *L)
{
    if (lua_type(L, -1) != LUA_TSTRING) gmbl_protect(L, describe_error_value, NULL, 1, 1);
    return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "(the error has no text)";
}
