/* world:odds. */
#include "api/l_api.h"
#include "bridge/arguments.h"
#include "bridge/convert.h"

#include <string.h>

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
    if (round) gmbl_push_integer(L, (int64_t)round);
    played->has_raised = lua_pcall(L, round ? 1 : 0, 1, 0) != LUA_OK;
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

/* The results, in memory that no finalizer can change. Their ends and strings follow them. */
typedef struct copied_odds {
    gmbl_link *link;
    bool with_rounds;
    gmb_odds odds;
    gmb_result_chance chances[];
} copied_odds;

/* A map from each result to the first and the last round in which it came. */
static void push_rounds(lua_State *L, const copied_odds *copy)
{
    lua_newtable(L);
    for (size_t i = 0; i < copy->odds.count; i++) {
        gmbl_push_value(L, copy->link, copy->chances[i].result);
        lua_createtable(L, 0, 2);
        gmbl_set_number(L, "first", (double)copy->chances[i].first_round);
        gmbl_set_number(L, "last", (double)copy->chances[i].last_round);
        lua_rawset(L, -3);
    }
}

static int push_copied_odds(lua_State *L, void *context)
{
    const copied_odds *copy = context;
    lua_createtable(L, 0, 8);
    lua_newtable(L);
    for (size_t i = 0; i < copy->odds.count; i++) {
        gmbl_push_value(L, copy->link, copy->chances[i].result);
        gmbl_push_number(L, copy->chances[i].chance);
        lua_rawset(L, -3);
    }
    lua_setfield(L, -2, "chances");
    lua_newtable(L);
    for (size_t i = 0; i < copy->odds.end_count; i++) {
        gmbl_push_number(L, copy->odds.ends[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "ends");
    gmbl_set_number(L, "unfinished", copy->odds.unfinished);
    if (copy->odds.has_mean) gmbl_set_number(L, "mean", copy->odds.mean);
    gmbl_set_boolean(L, "exact", copy->odds.exact);
    gmbl_set_number(L, "margin", copy->odds.margin);
    lua_pushstring(L, copy->odds.why);
    lua_setfield(L, -2, "why");
    if (copy->with_rounds) {
        push_rounds(L, copy);
        lua_setfield(L, -2, "rounds");
    }

    lua_createtable(L, 0, 2);
    lua_pushliteral(L, "gambeson.odds");
    lua_setfield(L, -2, "__name");
    lua_pushcfunction(L, odds_tostring);
    lua_setfield(L, -2, "__tostring");
    lua_setmetatable(L, -2);
    return 1;
}

static void push_odds(lua_State *L, gmbl_link *link, const gmb_odds *odds, bool with_rounds)
{
    const size_t ends_size = odds->end_count * sizeof *odds->ends;
    const size_t why_size = odds->why ? strlen(odds->why) + 1 : 0;
    size_t size = sizeof(copied_odds) + odds->count * sizeof *odds->chances + ends_size + why_size;
    for (size_t i = 0; i < odds->count; i++)
        size += gmbl_value_copy_size(odds->chances[i].result);
    copied_odds *copy = gmbl_take_block(L, size);
    copy->link = link;
    copy->with_rounds = with_rounds;
    copy->odds = *odds;
    char *end = (char *)&copy->chances[odds->count];
    if (ends_size) copy->odds.ends = memcpy(end, odds->ends, ends_size);
    end += ends_size;
    if (odds->why) copy->odds.why = memcpy(end, odds->why, why_size);
    end += why_size;
    for (size_t i = 0; i < odds->count; i++) {
        copy->chances[i] = odds->chances[i];
        copy->chances[i].result = gmbl_copy_value(odds->chances[i].result, end);
        end += gmbl_value_copy_size(odds->chances[i].result);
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

static int find_odds(lua_State *L, bool for_balance)
{
    gmbl_link *link = gmbl_self_host_world(L, "work out odds");
    gmbl_check_function(L, 2, "the round");
    gmbl_options given;
    gmbl_push_options(L, link, 3, &gmbl_odds_options, &given);
    gmb_odds_options options = GMB_ODDS_OPTIONS_INIT;
    read_odds_count(L, &given, GMBL_ODDS_ROUNDS, &options.rounds);
    read_odds_count(L, &given, GMBL_ODDS_PATHS, &options.paths);
    read_odds_count(L, &given, GMBL_ODDS_RUNS, &options.runs);
    read_odds_count(L, &given, GMBL_ODDS_MEMORY, &options.memory);
    options.repeats = gmbl_optional_boolean(L, given.at[GMBL_ODDS_REPEATS], "repeats");
    options.merges_nearly_equal = for_balance;
    options.round_notes_reads = true;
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
    if (status != GMB_OK && played.has_raised) {
        gmbl_leave_quietly(call);
        gmbl_rethrow(L);
    }
    gmbl_leave(L, call, status);
    push_odds(L, link, &odds, for_balance);
    return 1;
}

int gmbl_world_odds(lua_State *L)
{
    return find_odds(L, false);
}

/* It also merges amounts that differ by rounding, and its odds have `rounds`. */
int gmbl_balance_odds(lua_State *L)
{
    return find_odds(L, true);
}

/* For measuring how long a round takes, which does not depend on when it starts. */
int gmbl_unnoted_time(lua_State *L)
{
    gmb_world *world = gmbl_world(L, gmbl_self_world(L));
    gmb_mute_reads(world, true);
    const double time = gmb_world_get(world, GMB_WORLD_TIME).number;
    gmb_mute_reads(world, false);
    lua_pushnumber(L, time);
    return 1;
}
