/* The rehearsal of a search must take the path that Lua's matcher takes. */
#include "support.h"

#include <string.h>

#include "sandbox/pattern_cost.h"

enum { MATCH_COST = 1000000000 };

static gmbl_search search_for(const char *subject, const char *pattern)
{
    return (gmbl_search){.subject = subject,
                         .pattern = pattern,
                         .subject_length = strlen(subject),
                         .pattern_length = strlen(pattern),
                         .max_matches = 1e9,
                         .can_anchor = true};
}

/* With matches priced far above steps, the cost tells how many there were. */
static int count_matches(lua_State *L)
{
    gmbl_search search = search_for(luaL_checkstring(L, 1), luaL_checkstring(L, 2));
    search.cost_per_match = MATCH_COST;
    lua_pushinteger(L, (lua_Integer)(gmbl_search_cost(&search, 1e15) / MATCH_COST));
    return 1;
}

static void it_finds_the_matches_that_lua_finds(void **state)
{
    (void)state;
    test_heap heap = {0};
    lua_State *L = open_state(&heap);
    run_lua(L, "return (require('patterns'))");
    lua_pushcfunction(L, count_matches);
    call_lua(L, 1, 0);
    close_state(L, &heap);
}

static void an_ordinary_search_costs_about_its_length(void **state)
{
    (void)state;
    char text[10001] = {0};
    memset(text, 'a', sizeof text - 1);
    gmbl_search search = search_for(text, "^%s*(.-)%s*$");
    assert_in_range(gmbl_search_cost(&search, 1e15), 10000, 100000);
    search = search_for(text, "a");
    search.max_matches = 1;
    assert_in_range(gmbl_search_cost(&search, 1e15), 1, 10);
    search = search_for(text, "b");
    search.is_plain = true;
    assert_in_range(gmbl_search_cost(&search, 1e15), 500, 1000);
}

static void it_stops_at_the_limit(void **state)
{
    (void)state;
    gmbl_search search =
        search_for("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b");
    assert_in_range(gmbl_search_cost(&search, 5000), 5000, 5100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_the_matches_that_lua_finds),
        cmocka_unit_test(an_ordinary_search_costs_about_its_length),
        cmocka_unit_test(it_stops_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
