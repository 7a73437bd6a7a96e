/* What the tests of the bindings share. */
#ifndef TESTS_LUA_SUPPORT_H
#define TESTS_LUA_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <lauxlib.h>
#include <lua.h>

#include <gambeson/gambeson_lua.h>

/* An allocator that counts, checks sizes, and fails on request. */
typedef struct test_heap {
    size_t live_bytes;
    size_t requests;        /* to allocate or grow */
    size_t first_failure;   /* the request that fails first, from 1; 0 for none */
    size_t failures_in_row; /* how many fail from there on */
} test_heap;

gmb_allocator heap_allocate;

/* A state with the standard libraries, in which `require` finds gambeson and tests/lua. */
lua_State *open_state(test_heap *heap);

/* Fails the test if that leaves anything on the heap. */
void close_state(lua_State *L, const test_heap *heap);

/* These fail the test on a Lua error. */
void call_lua(lua_State *L, int argument_count, int result_count);
void run_lua(lua_State *L, const char *code);

void assert_contains(const char *text, const char *part);

#endif
