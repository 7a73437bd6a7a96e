/* Writing a file so that it is never left half written. */
#ifndef GAMBESON_CLI_FILES_H
#define GAMBESON_CLI_FILES_H

#include <stdbool.h>
#include <stddef.h>

#include <lua.h>

/* Returns false, with errno set, unless every byte was written. */
bool files_write_all(int file, const char *bytes, size_t size);

/* A Lua function: write_file(path, bytes) returns true, or nil and a message. */
int files_replace(lua_State *L);

#endif
