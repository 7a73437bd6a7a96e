/* One hook for every event, which does whatever a careless script might. */
#include "chaos.h"

#include <math.h>

static void keep_handles(chaos *game, const gmb_event *event)
{
    gmb_world *world = game->world;
    chaos_kept *kept = &game->kept[game->kept_count++ % CHAOS_KEPT];
    chaos_check_kept(game, kept);
    gmb_hit_release(world, kept->hit);
    gmb_hit_keep(world, event->hit);
    *kept = (chaos_kept){.actor = event->actor,
                         .id = gmb_to_number(gmb_actor_get(world, event->actor, GMB_ACTOR_ID), 0),
                         .item = event->item,
                         .item_name =
                             gmb_to_string(gmb_item_get(world, event->item, GMB_ITEM_NAME), NULL),
                         .hit = event->hit,
                         .raw = event->hit ? event->hit->raw : 0,
                         .listener = kept->listener};
}

static void write_hit(chaos *game, const gmb_event *event)
{
    const gmb_hit_field field = (gmb_hit_field)chaos_roll(game, GMB_HIT_PENETRATION + 1);
    const gmb_kind kind = field == GMB_HIT_TYPE ? GMB_KIND_DAMAGE_TYPE : GMB_KIND_VITAL;
    const gmb_value value = field == GMB_HIT_PENETRATION ? gmb_number(chaos_percent(game))
                                                         : gmb_string(chaos_name(game, kind));
    const gmb_status status = gmb_hit_set(game->world, event->hit, field, value);
    bool may_write = event->kind == GMB_ATTACK || event->kind == GMB_BEFORE_ARMOR;
    EXPECT(game, status == GMB_OK || (status == GMB_FORBIDDEN && !may_write));
    EXPECT(game, gmb_data_set(game->world, gmb_hit_data(event->hit), "seen", value) == GMB_OK);
}

static void try_what_is_forbidden(chaos *game)
{
    gmb_world *world = game->world;
    EXPECT(game, gmb_tick(world, 1) == GMB_FORBIDDEN);
    EXPECT(game, gmb_try_begin(world) == GMB_FORBIDDEN);
    EXPECT(game, gmb_try_end(world) == GMB_FORBIDDEN);
    EXPECT(game, gmb_mod_unload(world, "chaos") == GMB_FORBIDDEN);
    EXPECT(game, gmb_world_destroy(world) == GMB_FORBIDDEN);
}

static gmb_value any_answer(chaos *game)
{
    const gmb_value rubbish[] = {gmb_number(NAN),      gmb_number(INFINITY), gmb_number(-5),
                                 gmb_number(-1e300),   gmb_string("12"),     gmb_list(NULL, 0),
                                 gmb_boolean(true),    gmb_boolean(false),   gmb_failure("oops"),
                                 {.type = GMB_FAILURE}};
    switch (chaos_roll(game, 8)) {
    case 0: return CHAOS_PICK(game, rubbish);
    case 1: return gmb_inherited(game->world);
    case 2:
    case 3:
    case 4: return gmb_number(chaos_amount(game));
    default: return gmb_nil();
    }
}

static gmb_value misbehave(gmb_world *world, const gmb_event *event, void *context)
{
    chaos *game = context;
    EXPECT(game, world == game->world && gmb_in_hook(world));
    if (event->hit) chaos_check_hit(game, event->hit);
    if (chaos_one_in(game, 6)) keep_handles(game, event);
    if (event->hit && chaos_one_in(game, 8)) write_hit(game, event);
    if (chaos_one_in(game, 100)) try_what_is_forbidden(game);
    while (chaos_one_in(game, 4))
        chaos_act(game, event);
    return any_answer(game);
}

static gmb_value run_hook(gmb_world *world, const gmb_event *event, void *context)
{
    ((chaos *)context)->counts.hooks_called |= (uint64_t)1 << event->kind;
    return misbehave(world, event, context);
}

static gmb_value run_listener(gmb_world *world, const gmb_event *event, void *context)
{
    ((chaos *)context)->counts.listeners_called |= (uint64_t)1 << event->kind;
    return misbehave(world, event, context);
}

static void release(void *context)
{
    chaos *game = context;
    assert_true(game->unreleased-- > 0);
}

gmb_hook chaos_hook(chaos *game)
{
    game->unreleased++;
    return (gmb_hook){run_hook, game, release, GMB_HERE};
}

gmb_hook chaos_listener(chaos *game)
{
    game->unreleased++;
    return (gmb_hook){run_listener, game, release, GMB_HERE};
}
