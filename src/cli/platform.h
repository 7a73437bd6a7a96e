/* All that the command needs of the operating system: the terminal, Ctrl-C, and writing a file
 * whole. */
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

#include <lua.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Returns false, with errno set, unless every byte was written. */
bool files_write_all(int file, const char *bytes, size_t size);

/* A Lua function: write_file(path, bytes) returns true, or nil and a message. */
int files_replace(lua_State *L);

bool terminal_is_attached(FILE *stream);
bool terminal_wants_color(FILE *stream);

/* Returns the columns of standard output, or 80 if that is not a terminal. */
int terminal_width(void);

/* Writes text with its control characters, other than newline and tab, written as \xNN. */
void terminal_write_escaped(const char *text, FILE *stream);

/* Sets a handler that also ends a blocking read. Returns the one that it replaced. */
struct sigaction interrupt_set_handler(int signal_number, void (*handler)(int));

/* From now on Ctrl-C no longer ends the process. */
void interrupt_catch(void);

/* Whether Ctrl-C was pressed since interrupt_clear. */
bool interrupt_is_pending(void);
void interrupt_clear(void);

/* Lua's xpcall(chunk, handler), but Ctrl-C raises an error in the chunk that it cannot catch. */
int interrupt_xpcall(lua_State *L);

/* Makes the coroutines that are created from now on obey Ctrl-C too. */
void interrupt_cover_coroutines(lua_State *L);

/* The same for the mods of each world that `gambeson.world` makes from now on. */
void interrupt_cover_mods(lua_State *L);

#endif
