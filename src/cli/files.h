/* Writing a file so that it is never left half written. */
#ifndef GAMBESON_CLI_FILES_H
#define GAMBESON_CLI_FILES_H

#include <lua.h>

/* For Lua: (path, bytes) returns true, or nil and a message. */
int files_replace(lua_State *L);

#endif
