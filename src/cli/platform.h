/* All that the command needs of the operating system, for POSIX and for Windows. */
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

#include <lua.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Makes the standard streams carry UTF-8, byte for byte. Call it before any of them is used. */
void terminal_prepare(void);

/* Makes what Lua's io library writes appear at once on a terminal. */
void terminal_prepare_io_library(lua_State *L);

bool terminal_is_attached(FILE *stream);
bool terminal_wants_color(FILE *stream);

/* Returns the columns of standard output, or 80 if that is not a terminal. */
int terminal_width(void);

/* Writes text with its control characters, other than newline and tab, written as \xNN. */
void terminal_write_escaped(const char *text, FILE *stream);

/* Ctrl-C now calls `on_press`, from a signal handler or another thread, and ends a blocking read.
 * If that returns false, the process ends. */
void ctrl_c_catch(bool (*on_press)(void));

/* Undoes the last ctrl_c_catch. */
void ctrl_c_release(void);

/* The prompt's write_file(path, bytes), or NULL where the prompt's own will do. */
extern const lua_CFunction files_replace;

#ifndef _WIN32

/* Returns false, with errno set, unless every byte was written. */
bool files_write_all(int file, const char *bytes, size_t size);

/* Sets a handler that also ends a blocking read. Returns the one that it replaced. */
struct sigaction signal_set_handler(int signal_number, void (*handler)(int));

#endif

#endif
