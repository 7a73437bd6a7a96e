/* Each function that a file of cases/ returns is a test, run in a new Lua state on a new world. A
 * test also fails if closing the state leaves memory behind. An argument picks tests by pattern. */
#include "support.h"

#include "base/system.h"

#include <stdlib.h>
#include <string.h>

/* Pushes the name of each file in cases/, and returns how many. */
static int push_case_files(lua_State *L)
{
    char names[4096];
    size_t size = sizeof names;
    if (!gmbl_list_folder(GAMBESON_SOURCE_DIR "/tests/lua/cases", names, &size) ||
        size > sizeof names)
        abort();
    int count = 0;
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        if (*name == '.') continue;
        luaL_checkstack(L, 1, NULL);
        lua_pushlstring(L, name, strcspn(name, "."));
        count++;
    }
    return count;
}

static void run_case(void **state)
{
    test_heap heap = {0};
    lua_State *L = open_state(&heap);
    run_lua(L, "return require('expect').run_case");
    lua_pushstring(L, *state);
    call_lua(L, 1, 0);
    close_state(L, &heap);
}

int main(int argument_count, char **arguments)
{
    test_heap heap = {0};
    lua_State *L = open_state(&heap);
    run_lua(L, "return require('expect').list_cases");
    call_lua(L, push_case_files(L), 1);

    size_t count = lua_rawlen(L, 1);
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    for (size_t i = 0; tests && i < count; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        const char *name = lua_tostring(L, -1);
        tests[i] =
            (struct CMUnitTest){.name = name, .test_func = run_case, .initial_state = (void *)name};
        lua_pop(L, 1);
    }
    if (argument_count > 1) cmocka_set_test_filter(arguments[1]);
    int failures = _cmocka_run_group_tests("scripts", tests, count, NULL, NULL);
    free(tests);
    lua_close(L);
    return failures != 0;
}
