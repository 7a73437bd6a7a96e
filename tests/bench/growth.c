/* The same operations on the same 1,000 actors, in worlds of three sizes. */
#include "army.h"
#include "sections.h"

#include <stdio.h>

enum { SIZES = 3, BLAST_TARGETS = 10, BURNING = 100 };

static double spawn_and_destroy(runner *self, long count)
{
    const army *troops = self->subject;
    for (long i = 0; i < count; i++) {
        gmb_actor recruit;
        must(troops, gmb_spawn(troops->world, "soldier", gmb_nil(), &recruit));
        must(troops, gmb_actor_destroy(troops->world, recruit));
    }
    return (double)count;
}

static double find_by_id(runner *self, long count)
{
    const army *troops = self->subject;
    uint64_t ids[TARGETS];
    for (int i = 0; i < TARGETS; i++)
        ids[i] = (uint64_t)gmb_actor_get(troops->world, troops->targets[i], GMB_ACTOR_ID).number;
    double found = 0;
    for (long i = 0; i < count; i++)
        found += gmb_actor_equal(gmb_find_by_id(troops->world, ids[i % TARGETS]),
                                 troops->targets[i % TARGETS]);
    return found;
}

static double find_by_name(runner *self, long count)
{
    const army *troops = self->subject;
    char names[TARGETS][16];
    for (int i = 0; i < TARGETS; i++)
        snprintf(names[i], sizeof names[i], "s%d", i);
    double found = 0;
    for (long i = 0; i < count; i++)
        found += gmb_actor_equal(gmb_find_by_name(troops->world, names[i % TARGETS]),
                                 troops->targets[i % TARGETS]);
    return found;
}

static double preview(runner *self, long count)
{
    const army *troops = self->subject;
    double total = 0;
    for (long i = 0; i < count; i++) {
        const gmb_hit *hit = NULL;
        must(troops, gmb_actor_preview(troops->world, troops->targets[i % TARGETS], 50, NULL,
                                       troops->bones[i % BONES], NULL, &hit));
        total += hit->dealt;
        gmb_hit_release(troops->world, hit);
    }
    return total;
}

static double blast(runner *self, long count)
{
    const army *troops = self->subject;
    gmb_blast_options options = GMB_BLAST_OPTIONS_INIT;
    options.radius = TARGETS;
    options.amount = 50;
    options.target_count = BLAST_TARGETS;
    double total = 0;
    for (long i = 0; i < count; i++) {
        size_t hit_count = 0;
        options.targets = troops->targets + i * BLAST_TARGETS % TARGETS;
        must(troops, gmb_blast(troops->world, &options, &hit_count));
        total += (double)hit_count;
    }
    return total;
}

static double tick(runner *self, long count)
{
    const army *troops = self->subject;
    for (long i = 0; i < count; i++)
        must(troops, gmb_tick(troops->world, 1.0 / 60));
    return gmb_world_get(troops->world, GMB_WORLD_TIME).number;
}

/* Gives every `stride`th target, or with 0 every actor, an effect with this period. */
static void give_periodic(const army *troops, const char *name, double every, int stride)
{
    const gmb_field fields[] = {{"every", gmb_number(every)}, {"tick_damage", gmb_number(5)}};
    must(troops, gmb_define(troops->world, GMB_KIND_EFFECT, name, GMB_MAP_OF(fields), GMB_HERE));
    for (int i = 0; stride && i < TARGETS; i += stride)
        must(troops, gmb_actor_give(troops->world, troops->targets[i], name, gmb_nil(), NULL));
    for (gmb_actor each = gmb_first_actor(troops->world); !stride && each.serial;
         each = gmb_next_actor(troops->world, each))
        must(troops, gmb_actor_give(troops->world, each, name, gmb_nil(), NULL));
}

static void compare(army *const armies[SIZES], const char *name, double (*run)(runner *, long),
                    long count)
{
    runner runners[SIZES];
    for (int i = 0; i < SIZES; i++)
        runners[i] = (runner){.name = name, .run = run, .subject = armies[i]};
    race(runners, SIZES, count);
    printf("  %-38s", name);
    for (int i = 0; i < SIZES; i++)
        printf(" %9.1f", runners[i].nanoseconds);
    printf(" %7.2f\n", runners[SIZES - 1].nanoseconds / runners[0].nanoseconds);
    fflush(stdout);
}

void measure_growth(void)
{
    army *armies[SIZES];
    print_heading("Growth, in ns");
    printf("  %-38s", "actors");
    for (long i = 0, size = quick_run ? 1000 : 10000; i < SIZES; i++, size *= quick_run ? 2 : 10) {
        armies[i] = raise_army(size);
        printf(" %9ld", size);
    }
    printf(" %7s\n  %-38s", "ratio", "bytes per actor with three armors");
    for (int i = 0; i < SIZES; i++)
        printf(" %9.0f", armies[i]->bytes_per_soldier);
    printf("\n");

    compare(armies, "spawn and destroy", spawn_and_destroy, 20000);
    compare(armies, "find by id", find_by_id, 400000);
    compare(armies, "find by name", find_by_name, 200000);
    compare(armies, "hit", run_hits, 200000);
    compare(armies, "preview", preview, 40000);
    compare(armies, "blast with 10 targets", blast, 10000);
    for (int i = 0; i < SIZES; i++)
        give_periodic(armies[i], "slow_curse", 1e9, 0);
    compare(armies, "idle tick, a timer on every actor", tick, 400000);
    for (int i = 0; i < SIZES; i++)
        give_periodic(armies[i], "burning", 1.0 / 60, TARGETS / BURNING);
    compare(armies, "tick with 100 of those due", tick, 200);
    for (int i = 0; i < SIZES; i++)
        disband(armies[i]);
}
