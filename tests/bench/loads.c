/* Heavier worlds: many items, many definitions, a game's frame, odds, and two threads. */
#include "army.h"
#include "scripts.h"
#include "sections.h"

#include <pthread.h>
#include <stdio.h>

/* Pads each soldier's three armors out to `count`, with pieces that are asked and absorb nothing.
 */
static army *army_wearing(int count)
{
    army *troops = raise_army(TARGETS);
    const gmb_field fields[] = {{"absorption", gmb_number(0)},
                                {"charge", gmb_number(100)},
                                {"stacking", gmb_string("separate")}};
    must(troops, gmb_define(troops->world, GMB_KIND_ITEM, "rag", GMB_MAP_OF(fields), GMB_HERE));
    for (int i = 0; i < TARGETS; i++)
        for (int worn = 3; worn < count; worn++)
            must(troops, gmb_actor_give(troops->world, troops->targets[i], "rag", gmb_nil(), NULL));
    return troops;
}

static void race_armies(const char *heading, runner *runners, size_t runner_count, long count)
{
    race(runners, runner_count, count);
    print_heading(heading);
    for (size_t i = 0; i < runner_count; i++) {
        print_ratio(runners[i].name, runners[i].nanoseconds, runners);
        disband(runners[i].subject);
    }
}

void measure_items(void)
{
    runner runners[] = {{.name = "3 items", .run = run_hits, .subject = army_wearing(3)},
                        {.name = "30 items", .run = run_hits, .subject = army_wearing(30)},
                        {.name = "256 items", .run = run_hits, .subject = army_wearing(256)}};
    race_armies("A hit through more armor", runners, COUNT_OF(runners), 50000);
}

static army *army_among(int definitions)
{
    army *troops = raise_army(TARGETS);
    for (int i = 0; i < definitions; i++) {
        char name[32];
        snprintf(name, sizeof name, "other_%d", i);
        gmb_kind kind = i % 2 ? GMB_KIND_ITEM : GMB_KIND_DAMAGE_TYPE;
        must(troops, gmb_define(troops->world, kind, name, gmb_nil(), GMB_HERE));
    }
    return troops;
}

void measure_definitions(void)
{
    runner runners[] = {
        {.name = "100 definitions", .run = run_hits, .subject = army_among(100)},
        {.name = "1,000 definitions", .run = run_hits, .subject = army_among(1000)}};
    race_armies("A hit among more definitions", runners, COUNT_OF(runners), 200000);
}

void measure_horde(void)
{
    runner on_lua[] = {lua_runner("by hand", "horde.lua", "by hand"),
                       lua_runner("the library", "horde.lua", "library")};
    runner on_luajit[] = {luajit_runner("by hand", "horde.lua", "by hand"),
                          luajit_runner("the library", "horde.lua", "library")};
    race(on_lua, COUNT_OF(on_lua), 60);
    race(on_luajit, COUNT_OF(on_luajit), 240);

    print_heading("A horde's frame on Lua 5.4: 2,000 enemies are read, and 50 are hit");
    print_time(on_lua[0].name, on_lua[0].nanoseconds);
    print_ratio(on_lua[1].name, on_lua[1].nanoseconds, &on_lua[0]);
    print_heading("The same on LuaJIT");
    print_time(on_luajit[0].name, on_luajit[0].nanoseconds);
    print_ratio(on_luajit[1].name, on_luajit[1].nanoseconds, &on_luajit[0]);
    for (size_t i = 0; i < COUNT_OF(on_lua); i++)
        close_lua_runner(&on_lua[i]);
}

void measure_frame(void)
{
    runner runners[] = {lua_runner("a frame", "frame.lua", NULL)};
    const runner sixtieth = {.name = "a 60 Hz frame", .nanoseconds = 1e9 / 60};
    race(runners, COUNT_OF(runners), 60);
    print_heading("A game's frame, from Lua: 10,000 burning actors, 1,000 hits, a death handler");
    print_ratio("one frame", runners->nanoseconds, &sixtieth);
    close_lua_runner(runners);
}

/* It takes too long to race, so it runs once. */
static void time_duel(void)
{
    runner duel = lua_runner("100 health each, with repeats", "duel.lua", NULL);
    const double start = seconds_now();
    duel.run(&duel, 1);
    const double seconds = seconds_now() - start;
    print_heading("The odds of a duel with dice and ticks, from Lua");
    print_time(duel.name, seconds * 1e9);
    close_lua_runner(&duel);
}

void measure_odds(void)
{
    runner runners[] = {lua_runner("two actors", "odds.lua", "alone"),
                        lua_runner("among 10,000 idle actors", "odds.lua", "crowded"),
                        lua_runner("two actors, with health as the key", "odds.lua", "keyed")};
    race(runners, COUNT_OF(runners), 1);
    print_heading("The odds of a 50-hit fight with a dodge, a crit and ticks, from Lua");
    print_time(runners[0].name, runners[0].nanoseconds);
    print_ratio(runners[1].name, runners[1].nanoseconds, &runners[0]);
    print_time(runners[2].name, runners[2].nanoseconds);
    for (size_t i = 0; i < COUNT_OF(runners); i++)
        close_lua_runner(&runners[i]);
    time_duel();
}

typedef struct shift {
    runner worker;
    long count;
} shift;

static void *work(void *context)
{
    shift *job = context;
    job->worker.total = run_hits(&job->worker, job->count);
    return NULL;
}

/* The subject is two armies. Each takes `count` hits, in turn or at once. */
static double run_both(runner *self, long count, bool at_once)
{
    army **armies = self->subject;
    shift jobs[] = {{{.subject = armies[0]}, count}, {{.subject = armies[1]}, count}};
    pthread_t other;
    if (pthread_create(&other, NULL, work, &jobs[1]) != 0) give_up("threads", "cannot start one");
    if (at_once) work(&jobs[0]);
    pthread_join(other, NULL);
    if (!at_once) work(&jobs[0]);
    return jobs[0].worker.total + jobs[1].worker.total;
}

static double run_in_turn(runner *self, long count)
{
    return run_both(self, count, false);
}

static double run_at_once(runner *self, long count)
{
    return run_both(self, count, true);
}

void measure_threads(void)
{
    army *armies[] = {raise_army(TARGETS), raise_army(TARGETS)};
    runner runners[] = {{.name = "two threads", .run = run_at_once, .subject = armies},
                        {.name = "one after the other", .run = run_in_turn, .subject = armies}};
    race(runners, COUNT_OF(runners), 1000000);
    print_heading("A hit in each of two worlds");
    print_time("on two threads", runners[0].nanoseconds);
    print_ratio("one after the other", runners[1].nanoseconds, &runners[0]);
    disband(armies[0]);
    disband(armies[1]);
}
