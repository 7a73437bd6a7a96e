/* Joins the gambeson.repl console to standard input and output. */
#ifndef GAMBESON_CLI_PROMPT_H
#define GAMBESON_CLI_PROMPT_H

#include <lua.h>

#include "command_line.h"

/* Runs until .quit or the end of input. Returns false if a piped line failed. */
bool prompt_run(lua_State *L, const options *given);

#endif
