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
    const gmb_hit_field field = (gmb_hit_field)chaos_roll(game, GMB_HIT_FLAT_PENETRATION + 1);
    const gmb_kind kind = field == GMB_HIT_TYPE ? GMB_KIND_DAMAGE_TYPE : GMB_KIND_VITAL;
    const gmb_value value = field >= GMB_HIT_PENETRATION ? gmb_number(chaos_percent(game))
                                                         : gmb_string(chaos_name(game, kind));
    const gmb_status status = chaos_excuse(game, gmb_hit_set(game->world, event->hit, field, value),
                                           "must share a vital");
    bool may_write = event->kind == GMB_ATTACK || event->kind == GMB_BEFORE_ARMOR;
    EXPECT(game, status == GMB_OK || (status == GMB_FORBIDDEN && !may_write));
    if (status == GMB_OK) chaos_check_hit(game, event->hit);
    EXPECT(game, gmb_data_set(game->world, gmb_hit_data(event->hit), "seen", value) == GMB_OK);
}

static void write_give(chaos *game, const gmb_give *give)
{
    const bool is_duration = chaos_one_in(game, 2);
    const gmb_value value =
        gmb_number(is_duration ? chaos_seconds(game) : (double)chaos_roll(game, 3) + 1);
    const gmb_status status =
        gmb_give_set(game->world, give, is_duration ? GMB_GIVE_DURATION : GMB_GIVE_STACKS,
                     chaos_one_in(game, 4) ? gmb_nil() : value);
    EXPECT(game, status == (GMB_IS_NONE(give->item) ? GMB_OK : GMB_FORBIDDEN));
}

static void try_what_is_forbidden(chaos *game)
{
    gmb_world *world = game->world;
    EXPECT(game, gmb_tick(world, 1) == GMB_FORBIDDEN);
    EXPECT(game, gmb_actor_tick(world, gmb_first_actor(world), 1) == GMB_FORBIDDEN);
    EXPECT(game, gmb_try_begin(world) == GMB_FORBIDDEN);
    EXPECT(game, gmb_try_end(world) == GMB_FORBIDDEN);
    EXPECT(game, gmb_mod_unload(world, "chaos") == GMB_FORBIDDEN);
    EXPECT(game, gmb_world_destroy(world) == GMB_FORBIDDEN);
}

static gmb_value rubbish(chaos *game)
{
    static const gmb_field unknown_type = {"unknown", {GMB_NUMBER, .number = 1}};
    static const gmb_field no_amount = {"shot", {GMB_NUMBER, .number = NAN}};
    static const gmb_value no_part = {GMB_BOOLEAN, .boolean = true};
    const gmb_value results[] = {
        gmb_number(NAN),           gmb_number(INFINITY),   gmb_number(-5),
        gmb_number(-1e300),        gmb_string("12"),       gmb_string(""),
        gmb_list(NULL, 0),         gmb_list(NULL, 2),      gmb_map(NULL, 2),
        gmb_map(&unknown_type, 1), gmb_map(&no_amount, 1), gmb_list(&no_part, 1),
        gmb_boolean(true),         gmb_boolean(false),     gmb_failure("oops"),
        {.type = GMB_FAILURE}};
    return CHAOS_PICK(game, results);
}

static gmb_value soak_the_hit(chaos *game, const gmb_event *event)
{
    double left = event->hit->amount;
    do
        EXPECT(game, gmb_item_soak(game->world, event->item, left, NULL, &left) == GMB_OK);
    while (chaos_one_in(game, 3));
    return gmb_number(left);
}

/* A result of the kind that the event asks for. */
static gmb_value decision(chaos *game, const gmb_event *event)
{
    if (event->kind == GMB_AVOID) return chaos_one_in(game, 3) ? gmb_string("dodged") : gmb_nil();
    if (event->kind == GMB_BEFORE_GIVE)
        return chaos_one_in(game, 4) ? gmb_string("negated") : gmb_nil();
    if (event->kind == GMB_ACCEPT) return gmb_boolean(chaos_one_in(game, 2));
    if (event->kind == GMB_ABSORB && chaos_one_in(game, 2)) return soak_the_hit(game, event);
    if (event->kind > GMB_AFTER_ARMOR || chaos_one_in(game, 2))
        return gmb_number(chaos_amount(game));
    chaos_start_tables(&game->result, game);
    return chaos_parts(&game->result);
}

static gmb_value any_answer(chaos *game, const gmb_event *event)
{
    const size_t roll = chaos_roll(game, 8);
    if (roll == 0) return rubbish(game);
    if (roll == 1) return gmb_inherited(game->world);
    return roll <= 4 ? decision(game, event) : gmb_nil();
}

static gmb_value misbehave(gmb_world *world, const gmb_event *event, void *context)
{
    chaos *game = context;
    EXPECT(game, world == game->world && gmb_in_hook(world));
    if (game->without_hooks) return gmb_nil();
    chaos_check_event(game, event);
    if (event->kind == GMB_QUEUED_CALL && !GMB_IS_NONE(event->item) && !game->has_destroy_listened)
        EXPECT(game, gmb_item_get(world, event->item, GMB_ITEM_STACKS).type == GMB_NUMBER);
    if (event->hit && !GMB_IS_NONE(event->hit->item) && !game->has_destroy_listened)
        EXPECT(game, gmb_item_get(world, event->hit->item, GMB_ITEM_STACKS).type == GMB_NUMBER);
    game->has_destroy_listened |= event->kind == GMB_ON_DESTROY;
    if (chaos_one_in(game, 6)) keep_handles(game, event);
    if (event->hit && chaos_one_in(game, 8)) write_hit(game, event);
    if (chaos_one_in(game, 100)) try_what_is_forbidden(game);
    if (event->give && chaos_one_in(game, 2)) write_give(game, event->give);
    while (chaos_one_in(game, 4))
        chaos_act(game, event);
    return any_answer(game, event);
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
