/* One hit from C and from Lua, against the same rules written by hand. */
#include "army.h"
#include "bare.h"
#include "scripts.h"
#include "sections.h"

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

static double run_aimed_hits(runner *self, long count)
{
    const army *troops = self->subject;
    const gmb_vector direction = {1, 0, 0};
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.direction = &direction;
    double total = 0;
    for (long i = 1; i <= count; i++) {
        options.source = troops->targets[(i * 7 + 1) % TARGETS];
        total += strike_with(troops, i, &options);
    }
    return total;
}

static double heard_total;

static gmb_value hear_damage(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    (void)context;
    heard_total += event->hit->dealt;
    return gmb_nil();
}

/* The total is the listener's, which shows that it heard every hit. */
static double run_listened_hits(runner *self, long count)
{
    heard_total = 0;
    run_aimed_hits(self, count);
    return heard_total;
}

static army *army_with_a_listener(void)
{
    army *troops = raise_unrounded_army();
    must(troops, gmb_listen(troops->world, "damage", gmb_callback(hear_damage, NULL), NULL));
    return troops;
}

void measure_c(void)
{
    enum { BARE, TOTAL, PLAIN, AIMED, LISTENED, TRIED, SAVED };
    runner runners[] = {
        bare_runner(),
        unrounded_total_runner(),
        {.name = "plain", .run = run_hits, .subject = raise_unrounded_army()},
        {.name = "aimed", .run = run_aimed_hits, .subject = raise_unrounded_army()},
        {.name = "listened", .run = run_listened_hits, .subject = army_with_a_listener()},
        {.name = "inside try", .run = run_tried_hits, .subject = raise_unrounded_army()},
        {.name = "saving", .run = run_saves, .subject = raise_unrounded_army()}};
    for (size_t i = TOTAL; i < COUNT_OF(runners); i++)
        runners[i].twin = TOTAL;
    race(runners, COUNT_OF(runners), 400000);

    print_heading("From C");
    print_time("bare C", runners[BARE].nanoseconds);
    for (size_t i = PLAIN; i <= LISTENED; i++)
        print_ratio(runners[i].name, runners[i].nanoseconds, &runners[BARE]);
    print_ratio("a plain hit inside its own try", runners[TRIED].nanoseconds, &runners[PLAIN]);
    print_ratio("save and restore of 1,000 actors", runners[SAVED].nanoseconds, &runners[PLAIN]);
    for (size_t i = PLAIN; i < COUNT_OF(runners); i++)
        disband(runners[i].subject);
}

void measure_match(void)
{
    static const char *const workloads[] = {"listened", "hooked", "options", "rpg", "kept"};
    print_heading("From Lua 5.4, as games send hits");
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        enum { BY_HAND, LIBRARY };
        runner runners[] = {lua_runner("by hand", "match_by_hand.lua", workloads[i]),
                            lua_runner(workloads[i], "match_library.lua", workloads[i])};
        race(runners, COUNT_OF(runners), 50000);
        print_time(workloads[i], runners[LIBRARY].nanoseconds);
        print_ratio("  the same rules by hand", runners[BY_HAND].nanoseconds, &runners[LIBRARY]);
        close_lua_runner(&runners[BY_HAND]);
        close_lua_runner(&runners[LIBRARY]);
    }
}

void measure_luajit(void)
{
    enum { PLAIN, LIBRARY };
    runner runners[] = {luajit_runner("the plain script", "plain.lua", NULL),
                        luajit_runner("actor:hit", "library.lua", NULL)};
    race(runners, COUNT_OF(runners), 400000);

    print_heading("From LuaJIT");
    print_time(runners[PLAIN].name, runners[PLAIN].nanoseconds);
    print_ratio(runners[LIBRARY].name, runners[LIBRARY].nanoseconds, &runners[PLAIN]);
}

void measure_lua(void)
{
    enum { PLAIN, LIBRARY, HOOKED };
    runner runners[] = {lua_runner("plain Lua", "plain.lua", NULL),
                        lua_runner("actor:hit", "library.lua", NULL),
                        lua_runner("with a hook", "library.lua", BENCH_FOLDER "ward.lua")};
    race(runners, COUNT_OF(runners), 100000);

    print_heading("From Lua 5.4");
    print_time("actor:hit", runners[LIBRARY].nanoseconds);
    print_ratio("the plain script", runners[PLAIN].nanoseconds, &runners[LIBRARY]);
    print_ratio("what one absorb hook in a mod adds",
                runners[HOOKED].nanoseconds - runners[LIBRARY].nanoseconds, &runners[PLAIN]);
    for (size_t i = 0; i < COUNT_OF(runners); i++)
        close_lua_runner(&runners[i]);
}
