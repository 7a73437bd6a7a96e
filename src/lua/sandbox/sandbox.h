/* The globals that a mod sees, and the library functions that are replaced for it. */
#ifndef GMBL_SANDBOX_H
#define GMBL_SANDBOX_H

#include "sandbox/budget.h"

/* Opens all but `require` in a budgeted state. It pops the world, which is on top of the stack. */
void gmbl_open_sandbox(lua_State *L, lua_CFunction random, gmbl_identify *identify);

/* Replaces a function of a global library with `wrapper`, which can call the original. */
void gmbl_wrap(lua_State *L, const char *library, const char *name, lua_CFunction wrapper);
int gmbl_call_original(lua_State *L);

void gmbl_meter_libraries(lua_State *L);

/* Sets the globals `next` and `pairs`. Numbers come first, then strings by their bytes, then false
 * and true, and then all other keys by their kind and age. */
void gmbl_open_ordering(lua_State *L);

void gmbl_open_printing(lua_State *L);

void gmbl_open_protected_calls(lua_State *L);

/* lua_pcall, for C code that raises the error again. It notes a stack overflow where it happens, so
 * that a `pcall` further out still knows it for one. */
int gmbl_pcall_in_mod(lua_State *L, int argument_count, int result_count);

/* Equal elements keep their order. */
int gmbl_stable_sort(lua_State *L);

/* Puts a table with weak keys in the registry, under the address `key`. */
void gmbl_register_weak_table(lua_State *L, const void *key);

/* Pushes such a table with only what the present turn has put there. An earlier turn may have been
 * a preview, which must not change what this turn does. */
void gmbl_push_table_of_turn(lua_State *L, const void *key);

#endif
