/* world:odds. */
#include "api/l_api.h"
#include "bridge/arguments.h"
#include "bridge/convert.h"

/* The numbers are places on the stack. */
typedef struct game {
    lua_State *L;
    int round, key;
    int latest; /* keeps the latest result or error alive */
    bool has_raised;
} game;

static gmb_value call_script(game *played, int function, uint64_t round)
{
    lua_State *L = played->L;
    lua_pushvalue(L, function);
    gmbl_push_integer(L, (int64_t)round);
    played->has_raised = lua_pcall(L, 1, 1, 0) != LUA_OK;
    lua_replace(L, played->latest);
    return played->has_raised ? gmb_failure("the script raised an error")
                              : gmbl_to_plain_value(L, played->latest);
}

static gmb_value play_round(gmb_world *world, uint64_t round, void *context)
{
    (void)world;
    return call_script(context, ((game *)context)->round, round);
}

static gmb_value find_odds_key(gmb_world *world, uint64_t round, void *context)
{
    (void)world;
    return call_script(context, ((game *)context)->key, round);
}

static int odds_tostring(lua_State *L)
{
    gmbl_require(L, "gambeson.tools.histogram");
    lua_getfield(L, -1, "draw");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

/* The results, in memory that no finalizer can change. Their strings follow them. */
typedef struct copied_odds {
    gmbl_link *link;
    gmb_odds odds;
    gmb_result_chance chances[];
} copied_odds;

static int push_copied_odds(lua_State *L, void *context)
{
    const copied_odds *copy = context;
    lua_createtable(L, 0, 4);
    lua_newtable(L);
    for (size_t i = 0; i < copy->odds.count; i++) {
        gmbl_push_value(L, copy->link, copy->chances[i].result);
        gmbl_push_number(L, copy->chances[i].chance);
        lua_rawset(L, -3);
    }
    lua_setfield(L, -2, "chances");
    gmbl_set_number(L, "unfinished", copy->odds.unfinished);
    if (copy->odds.has_mean) gmbl_set_number(L, "mean", copy->odds.mean);
    gmbl_set_boolean(L, "exact", copy->odds.exact);

    lua_createtable(L, 0, 2);
    lua_pushliteral(L, "gambeson.odds");
    lua_setfield(L, -2, "__name");
    lua_pushcfunction(L, odds_tostring);
    lua_setfield(L, -2, "__tostring");
    lua_setmetatable(L, -2);
    return 1;
}

static void push_odds(lua_State *L, gmbl_link *link, const gmb_odds *odds)
{
    size_t size = sizeof(copied_odds) + odds->count * sizeof *odds->chances;
    for (size_t i = 0; i < odds->count; i++)
        size += gmbl_value_copy_size(odds->chances[i].result);
    copied_odds *copy = gmbl_take_block(L, size);
    copy->link = link;
    copy->odds = *odds;
    char *strings = (char *)&copy->chances[odds->count];
    for (size_t i = 0; i < odds->count; i++) {
        gmb_result_chance entry = odds->chances[i];
        copy->chances[i] =
            (gmb_result_chance){gmbl_copy_value(entry.result, strings), entry.chance};
        strings += gmbl_value_copy_size(entry.result);
    }
    gmbl_push_and_free(L, push_copied_odds, copy, size);
}

static void read_odds_count(lua_State *L, const gmbl_options *given, gmbl_odds_option option,
                            uint64_t *count)
{
    int index = given->at[option];
    if (index == GMBL_ABSENT) return;
    const char *what = gmbl_odds_options.keys[option];
    int64_t number = gmbl_check_integer(L, index, what);
    if (number < 1) gmbl_raise(L, "%s must be 1 or more, got %s", what, lua_tostring(L, index));
    *count = (uint64_t)number;
}

int gmbl_world_odds(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "work out odds");
    gmbl_check_function(L, 2, "the round");
    gmbl_options given;
    gmbl_push_options(L, link, 3, &gmbl_odds_options, &given);
    gmb_odds_options options = GMB_ODDS_OPTIONS_INIT;
    read_odds_count(L, &given, GMBL_ODDS_ROUNDS, &options.rounds);
    read_odds_count(L, &given, GMBL_ODDS_PATHS, &options.paths);
    read_odds_count(L, &given, GMBL_ODDS_RUNS, &options.runs);
    int key = given.at[GMBL_ODDS_KEY];
    if (key != GMBL_ABSENT) {
        gmbl_check_function(L, key, "key");
        options.key = find_odds_key;
    }

    lua_pushnil(L);
    game played = {.L = L, .round = 2, .key = key, .latest = lua_gettop(L)};
    gmb_odds odds;
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = gmb_find_odds(call.world, play_round, &played, &options, &odds);
    if (played.has_raised) {
        gmbl_leave_quietly(call);
        gmbl_rethrow(L);
    }
    gmbl_leave(L, call, status);
    push_odds(L, link, &odds);
    return 1;
}
