#include "support.h"

#include <stdlib.h>
#include <string.h>

#include <lualib.h>

typedef union sized_block {
    size_t size;
    long double alignment;
} sized_block;

static bool is_refused(test_heap *heap)
{
    heap->requests++;
    return heap->first_failure > 0 && heap->requests >= heap->first_failure &&
           heap->requests - heap->first_failure < heap->failures_in_row;
}

void *heap_allocate(void *context, void *block, size_t old_size, size_t new_size)
{
    test_heap *heap = context;
    sized_block *sized = block ? (sized_block *)block - 1 : NULL;
    if (sized)
        assert_int_equal(old_size, sized->size);
    else
        old_size = 0;
    if (new_size > old_size && is_refused(heap)) return NULL;

    heap->live_bytes += new_size - old_size;
    if (new_size == 0) {
        free(sized);
        return NULL;
    }
    sized = realloc(sized, sizeof *sized + new_size);
    if (!sized) abort();
    sized->size = new_size;
    return sized + 1;
}

lua_State *open_state(test_heap *heap)
{
    lua_State *L = lua_newstate(heap_allocate, heap);
    assert_non_null(L);
    luaL_openlibs(L);
    luaL_requiref(L, "gambeson", luaopen_gambeson, true);
    lua_getglobal(L, "package");
    lua_pushliteral(L, GAMBESON_SOURCE_DIR "/tests/lua/?.lua");
    lua_setfield(L, -2, "path");
    lua_settop(L, 0);
    return L;
}

void close_state(lua_State *L, const test_heap *heap)
{
    lua_close(L);
    assert_int_equal(heap->live_bytes, 0);
}

static int add_traceback(lua_State *L)
{
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

void call_lua(lua_State *L, int argument_count, int result_count)
{
    int handler = lua_gettop(L) - argument_count;
    lua_pushcfunction(L, add_traceback);
    lua_insert(L, handler);
    if (lua_pcall(L, argument_count, result_count, handler) != LUA_OK)
        fail_msg("%s", lua_tostring(L, -1));
    lua_remove(L, handler);
}

void run_lua(lua_State *L, const char *code)
{
    if (luaL_loadstring(L, code) != LUA_OK) fail_msg("%s", lua_tostring(L, -1));
    call_lua(L, 0, LUA_MULTRET);
}

void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part)) fail_msg("'%s' is not in: %s", part, text ? text : "(null)");
}
