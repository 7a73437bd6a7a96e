/* One hit from C and from Lua, against the same rules written by hand. */
#include "army.h"
#include "bare.h"
#include "scripts.h"
#include "sections.h"

#include <stdio.h>

enum { HITS_PER_SAVE = 10000 };

static double run_tried_hits(runner *self, long count)
{
    const army *troops = self->subject;
    double total = 0;
    for (long i = 1; i <= count; i++) {
        must(troops, gmb_try_begin(troops->world));
        total += strike(troops, i);
        must(troops, gmb_try_end(troops->world));
    }
    return total;
}

/* Hits go in between, so that every save differs and the total shows that restoring lost nothing.
 * Only the saves are timed, and the time is scaled so that a "job" is one save and restore. */
static double run_saves(runner *self, long count)
{
    const army *troops = self->subject;
    double total = 0;
    double seconds = 0;
    long saves = 0;
    for (long i = 1; i <= count; i++) {
        total += strike(troops, i);
        if (i % HITS_PER_SAVE != 1) continue;
        double start = seconds_now();
        const void *bytes = NULL;
        size_t size = 0;
        must(troops, gmb_save(troops->world, &bytes, &size));
        must(troops, gmb_restore(troops->world, bytes, size, NULL));
        seconds += seconds_now() - start;
        saves++;
    }
    self->own_seconds = saves ? seconds / (double)saves * (double)count : 0;
    return total;
}

static gmb_value listen_idly(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    (void)event;
    (void)context;
    return gmb_nil();
}

static army *army_with_a_listener(void)
{
    army *troops = raise_army(TARGETS);
    must(troops, gmb_listen(troops->world, "damage", gmb_callback(listen_idly, NULL), NULL));
    return troops;
}

void measure_c(void)
{
    enum { BARE, LUAJIT, LIBRARY, HEARD, TRIED, SAVED };
    runner runners[] = {
        bare_runner(),
        luajit_runner(),
        {.name = "a C hit", .run = run_hits, .subject = raise_army(TARGETS)},
        {.name = "with a listener", .run = run_hits, .subject = army_with_a_listener()},
        {.name = "inside try", .run = run_tried_hits, .subject = raise_army(TARGETS)},
        {.name = "saving", .run = run_saves, .subject = raise_army(TARGETS)}};
    race(runners, COUNT_OF(runners), 400000);

    print_heading("From C");
    print_time("bare C", runners[BARE].nanoseconds);
    print_time("the plain script on LuaJIT", runners[LUAJIT].nanoseconds);
    print_ratio("gmb_actor_hit", runners[LIBRARY].nanoseconds, &runners[BARE]);
    print_ratio("", runners[LIBRARY].nanoseconds, &runners[LUAJIT]);
    print_ratio("a hit with a damage listener in C", runners[HEARD].nanoseconds, &runners[LIBRARY]);
    print_ratio("a hit inside its own try", runners[TRIED].nanoseconds, &runners[LIBRARY]);
    print_ratio("save and restore of 1,000 actors", runners[SAVED].nanoseconds, &runners[LIBRARY]);
    for (size_t i = LIBRARY; i < COUNT_OF(runners); i++)
        disband(runners[i].subject);
}

void measure_lua(void)
{
    enum { PLAIN, LIBRARY, HOOKED };
    runner runners[] = {lua_runner("plain Lua", "plain.lua", NULL),
                        lua_runner("actor:hit", "library.lua", NULL),
                        lua_runner("with a hook", "library.lua", "ward.lua")};
    race(runners, COUNT_OF(runners), 100000);

    print_heading("From Lua 5.4");
    print_time("actor:hit", runners[LIBRARY].nanoseconds);
    print_ratio("the plain script", runners[PLAIN].nanoseconds, &runners[LIBRARY]);
    print_ratio("what one absorb hook in a mod adds",
                runners[HOOKED].nanoseconds - runners[LIBRARY].nanoseconds, &runners[PLAIN]);
    for (size_t i = 0; i < COUNT_OF(runners); i++)
        close_lua_runner(&runners[i]);
}
