/* Lua errors that carry the script's file and line. */
#ifndef GMBL_ERRORS_H
#define GMBL_ERRORS_H

#include "base/compat.h"

#include <gambeson/gambeson.h>

enum { GMBL_WHERE_SIZE = 512 };

/* Writes "file:line". Unlike Lua's own positions, it does not shorten the path. */
void gmbl_format_where(const lua_Debug *function, int line, char where[GMBL_WHERE_SIZE]);

/* Writes the position of the innermost Lua code that is running. False if there is none. */
bool gmbl_find_where(lua_State *L, char where[GMBL_WHERE_SIZE]);

/* For an error inside a helper function, writes " (traceback: file:line, ...)": the calls back to
 * where C entered Lua, but for the one that `message` starts with. Otherwise it writes "". */
enum { GMBL_TRACEBACK_SIZE = 512 };
void gmbl_format_traceback(lua_State *L, const char *message, char traceback[GMBL_TRACEBACK_SIZE]);

/* A message handler for lua_pcall, which adds that, and the mend for a usual mistake, to an error
 * that is a string. */
int gmbl_explain_error(lua_State *L);

/* Raises the value on top of the stack as it is. */
_Noreturn void gmbl_rethrow(lua_State *L);

/* These put the script's position first. `format` is lua_pushfstring's, without the %I and %U
 * that LuaJIT lacks. */
_Noreturn void gmbl_raise_message(lua_State *L, const char *message);
_Noreturn void gmbl_raise(lua_State *L, const char *format, ...);

_Noreturn void gmbl_raise_no_memory(lua_State *L);

/* Like luaL_checkstack, whose error blames recursion even when memory has run out. */
void gmbl_reserve_stack(lua_State *L, int slot_count);

/* Raises "unknown WHAT 'name' in PLACE (did you mean 'candidate'?)" about the value at `index`. */
_Noreturn void gmbl_raise_unknown(lua_State *L, int index, const char *what, const char *where,
                                  const char *const *candidates, size_t count);

/* Pushes a script's text in quotes, escaped and shortened, for a message. */
const char *gmbl_push_quoted(lua_State *L, const char *text, size_t length);

/* Replaces the error value on top of the stack with a string, and returns that. Never raises. */
const char *gmbl_error_text(lua_State *L);

#endif
