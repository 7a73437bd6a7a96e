/* Advances time from one due timer to the next. */
#include "combat/announce.h"
#include "combat/health.h"
#include "combat/hit.h"
#include "combat/hit_options.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/item.h"
#include "state/journal.h"
#include "state/timers.h"
#include "state/vital.h"

enum { MAX_TIMERS_PER_TICK = 10000000, MAX_RUNAWAY_WORK = 1000000 };

static void deal_tick_damage(gmb_world *world, const item_state *item, double amount)
{
    const definition *type = gmbi_read_type(world, item->definition->item.tick_type);
    if (!gmbi_succeeded(world, type ? GMB_OK : gmbi_failed(world)) || !type) return;
    hit_state hit;
    gmbi_open_hit(&hit, item->owner, gmbi_amount(amount * item->stacks), type);
    gmbi_recall_source(world, &hit, item->details->source, item->details->credit);
    hit.team = item->details->source_team;
    gmbi_set_hit_item(&hit, item);
    gmbi_skip_steps(&hit, SKIP_AVOID | SKIP_ATTACK);
    gmbi_land_hit(world, &hit, ENTER_AT_GATE, NULL);
}

static void run_period(gmb_world *world, item_state *item)
{
    const item_form *form = &item->definition->item;
    item->details->next_period = gmbi_later(gmbi_item_clock(world, item), gmbi_every_of(item));
    gmbi_schedule_item(world, item);

    const double damage =
        item->own & OWN_TICK_DAMAGE ? item->details->tick_damage : form->tick_damage;
    if (damage > 0) {
        const gmb_item handle = gmbi_item_handle(item);
        const uint64_t age = item->age; /* a hook may move it, and equipping gives it a new age */
        deal_tick_damage(world, item, damage);
        if (world->call.unfinished) gmbi_run_queue(world);
        if (!gmbi_find_item(world, handle) || item->presence != ITEM_HELD || item->age != age)
            return;
    }
    const double healing = item->own & OWN_TICK_HEAL ? item->details->tick_heal : form->tick_heal;
    if (healing > 0)
        gmbi_heal(world, item->owner, gmbi_amount(healing * item->stacks),
                  gmbi_find_actor(world, item->details->source), item, NULL);
    if (item->presence == ITEM_HELD) gmbi_fire_on_item(world, GMB_ON_TICK, item, NULL, NULL);
}

static void run_empty(gmb_world *world, actor_state *actor, vital_state *vital)
{
    const bool was_empty = vital->value == 0; /* since a time when it could not kill */
    gmbi_set_vital(world, actor, vital, 0);
    if (!vital->fatal) {
        gmbi_announce_empty(world, actor, vital);
        return;
    }
    hit_state hit;
    gmbi_open_hit(&hit, actor, 0, world->generic);
    hit.vital = vital->definition->name;
    hit.emptied = !was_empty;
    gmbi_land_hit(world, &hit, ENTER_AS_DRAINED, NULL);
}

/* Returns the length of its chain if that ran away, and otherwise 0. */
static uint64_t run_timer(gmb_world *world, timer due)
{
    if (gmbi_timer_kind(&due) == TIMER_EMPTY)
        run_empty(world, due.actor, CONTAINER_OF(due.position, vital_state, timer));
    else if (gmbi_timer_kind(&due) == TIMER_PERIOD)
        run_period(world, gmbi_timer_item(&due));
    else
        gmbi_remove_item(world, gmbi_timer_item(&due), "expired");

    if (!world->call.unfinished) return 0;
    gmbi_run_queue(world);
    const uint64_t runaway = world->call.chain_reported ? world->call.chain : 0;
    gmbi_end_cause(world);
    return runaway;
}

static void note_too_many_timers(gmb_world *world, const timer *next)
{
    bool is_vital = gmbi_timer_kind(next) == TIMER_EMPTY;
    const definition *def = is_vital ? CONTAINER_OF(next->position, vital_state, timer)->definition
                                     : gmbi_timer_item(next)->definition;
    char problem[LINE_SIZE];
    gmbi_format(problem, sizeof problem,
                "one tick is limited to 10 million timers (10,000,000), so time stopped at %s s "
                "with %s '%s' still due; use shorter ticks or a longer period ('every')",
                gmbi_number_text(gmbi_seconds(gmbi_now(world)), 9).text,
                gmb_kind_name((int)def->kind), def->name->text);
    gmbi_note_runaway(world, def->hooks[GMB_ON_TICK], problem);
}

static void note_too_many_runaways(gmb_world *world)
{
    char problem[LINE_SIZE];
    gmbi_format(problem, sizeof problem,
                "timer after timer ran into max_chain, with a million follow-ups in all, so time "
                "stopped at %s s; end the loop",
                gmbi_number_text(gmbi_seconds(gmbi_now(world)), 9).text);
    gmbi_note_runaway(world, NULL, problem);
}

/* Whether the timer does no more than let a vital drain out, which changes no revision. */
static bool is_only_drain(const timer *due)
{
    return gmbi_timer_kind(due) == TIMER_EMPTY &&
           !CONTAINER_OF(due->position, vital_state, timer)->fatal;
}

/* How much work one tick has done. */
typedef struct tick_progress {
    long timers;
    uint64_t runaway_work;
} tick_progress;

/* Running into a limit or out of memory stops the clock before a timer, never in the middle of one.
 */
static bool may_run(gmb_world *world, tick_progress *progress, const timer *next)
{
    if (progress->timers++ == MAX_TIMERS_PER_TICK) {
        note_too_many_timers(world, next);
        return false;
    }
    if (progress->runaway_work >= MAX_RUNAWAY_WORK) {
        note_too_many_runaways(world);
        return false;
    }
    const uint64_t revision = next->actor->revision;
    if (!gmbi_succeeded(world, gmbi_touch(world, next->actor)) ||
        !gmbi_succeeded(world, gmbi_reserve_record(world)))
        return false;
    if (is_only_drain(next)) next->actor->revision = revision;
    return true;
}

/* If it cannot reach `end`, time stays at the last timer that ran. */
static void run_timers(gmb_world *world, flicks end)
{
    tick_progress progress = {0, 0};
    for (const timer *next = gmbi_due_timer(world, end); next; next = gmbi_due_timer(world, end)) {
        if (!may_run(world, &progress, next)) return;
        world->state.values.now = next->due;
        progress.runaway_work += run_timer(world, *next);
    }
    world->state.values.now = end;
}

/* The same for one touched actor, whom a hook may pause or destroy on the way. */
static void run_own_timers(gmb_world *world, actor_state *actor, flicks left)
{
    const gmb_actor handle = gmbi_actor_handle(actor);
    tick_progress progress = {0, 0};
    while (gmbi_find_actor(world, handle)) {
        const timer next = gmbi_first_timer_of(actor);
        const flicks wait = next.due - gmbi_actor_clock(world, actor);
        if (next.due == NEVER || wait > left) {
            gmbi_shift_times(world, actor, -left);
            return;
        }
        if (!may_run(world, &progress, &next)) return;
        gmbi_shift_times(world, actor, -wait);
        left -= wait;
        progress.runaway_work += run_timer(world, next);
    }
}

double gmb_next_timer(const gmb_world *world)
{
    const timer *next = world ? gmbi_due_timer(world, NEVER - 1) : NULL;
    return next ? gmbi_seconds(next->due - gmbi_now(world)) : -1;
}

gmb_status gmb_tick(gmb_world *world, double seconds)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "tick"));
    flicks end = 0;
    CHECK(gmbi_read_deadline(world, gmb_number(seconds), RANGE_SECONDS, "the tick", &end));
    run_timers(world, end);
    return gmbi_finish(world);
}

gmb_status gmb_actor_tick(gmb_world *world, gmb_actor handle, double seconds)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "tick"));
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    CHECK(gmbi_check_range(&world->errors, seconds, RANGE_SECONDS, "the tick"));
    if (world->try_depth) CHECK(gmbi_touch(world, actor)); /* time alone changes no revision */
    run_own_timers(world, actor, gmbi_flicks(seconds));
    return gmbi_finish(world);
}
