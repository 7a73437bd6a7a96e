/* What must hold however a game goes. */
#include "chaos.h"

#include <math.h>

static bool is_amount(double number)
{
    return number >= 0 && number <= GMB_MAX_AMOUNT;
}

/* Kept in the actor's data, so that a try and a restore take the count back too. */
static double count_of(const chaos *game, gmb_actor actor, const char *key)
{
    return gmb_to_number(gmb_data_get(game->world, gmb_actor_data(actor), key), 0);
}

void chaos_count(chaos *game, gmb_actor actor, const char *key)
{
    const gmb_value count = gmb_number(count_of(game, actor, key) + 1);
    EXPECT(game, gmb_data_set(game->world, gmb_actor_data(actor), key, count) == GMB_OK);
}

void chaos_check_hit(chaos *game, const gmb_hit *hit)
{
    const double amounts[] = {hit->amount, hit->raw,      hit->absorbed, hit->dealt,
                              hit->left,   hit->overkill, hit->impulse,  hit->penetration};
    for (size_t i = 0; i < LENGTH(amounts); i++)
        EXPECT(game, is_amount(amounts[i]));
    /* A remainder that is only a rounding error goes with the hit that left it. */
    const double remainder = fmin(fmax(hit->amount, 1) * 1e-9, 0.001);
    EXPECT(game, hit->dealt <= hit->amount + remainder && !(hit->killed && hit->rescued));
    EXPECT(game, !hit->blocked || (hit->dealt == 0 && !hit->killed));
    if (!hit->traced) return;

    double amount = hit->raw;
    const gmb_step *step = NULL;
    for (size_t i = 0; (step = gmb_hit_step(hit, i)); i++) {
        EXPECT(game, step->before == amount && is_amount(step->after) && is_amount(step->spent));
        amount = step->after;
    }
    EXPECT(game, amount == hit->amount);
}

void chaos_check_kept(chaos *game, const chaos_kept *kept)
{
    gmb_world *world = game->world;
    if (gmb_actor_valid(world, kept->actor))
        EXPECT(game, gmb_actor_get(world, kept->actor, GMB_ACTOR_ID).number == kept->id);
    else if (kept->actor.serial)
        EXPECT(game, gmb_actor_hit(world, kept->actor, 1, NULL, NULL, NULL, NULL) == GMB_STALE);

    /* Inside a hook, one that has just been removed still answers. */
    if (gmb_item_valid(world, kept->item))
        EXPECT(game, gmb_item_get(world, kept->item, GMB_ITEM_NAME).string == kept->item_name);
    else if (kept->item.serial && !gmb_in_hook(world))
        EXPECT(game, gmb_item_remove(world, kept->item) == GMB_STALE);

    if (!kept->hit) return;
    EXPECT(game, kept->hit->raw == kept->raw && (kept->hit->finished || gmb_in_hook(world)));
    chaos_check_hit(game, kept->hit);
    if (gmb_in_hook(world)) EXPECT(game, gmb_hit_format(kept->hit, NULL, 0) > 0);
}

static void check_items(chaos *game, gmb_actor actor)
{
    gmb_world *world = game->world;
    gmb_item_list held;
    EXPECT(game, gmb_actor_items(world, actor, NULL, &held) == GMB_OK);
    for (size_t i = 0; i < held.count; i++) {
        const gmb_item item = held.items[i];
        EXPECT(game, gmb_item_valid(world, item));
        EXPECT(game, gmb_actor_equal(gmb_item_get(world, item, GMB_ITEM_OWNER).actor, actor));
        EXPECT(game, is_amount(gmb_to_number(gmb_item_get(world, item, GMB_ITEM_CHARGE), 0)));
        EXPECT(game, is_amount(gmb_to_number(gmb_item_get(world, item, GMB_ITEM_REMAINING), 0)));
    }
}

static void check_actor(chaos *game, gmb_actor actor)
{
    gmb_world *world = game->world;
    const bool dead = gmb_actor_get(world, actor, GMB_ACTOR_DEAD).boolean;
    if (!game->quiet)
        EXPECT(game, count_of(game, actor, "deaths") == count_of(game, actor, "revivals") + dead);

    const char *vital = NULL;
    for (size_t i = 0; (vital = gmb_actor_vital_name(world, actor, i)); i++)
        for (int field = GMB_VITAL_VALUE; field <= GMB_VITAL_REGEN; field++)
            EXPECT(game, is_amount(gmb_to_number(
                             gmb_vital_get(world, actor, vital, (gmb_vital_field)field), NAN)));

    const gmb_point_hit *reaction = gmb_actor_reaction(world, actor);
    if (reaction)
        EXPECT(game, !dead && reaction->weight > 0 && reaction->weight <= 1 &&
                         is_amount(reaction->impulse));
    check_items(game, actor);
}

void chaos_check_world(chaos *game)
{
    for (gmb_actor actor = gmb_first_actor(game->world); actor.serial;
         actor = gmb_next_actor(game->world, actor))
        check_actor(game, actor);
    for (size_t i = 0; i < CHAOS_KEPT; i++)
        chaos_check_kept(game, &game->kept[i]);
}

static gmb_value check_and_count(gmb_world *world, const gmb_event *event, void *context)
{
    chaos *game = context;
    const gmb_hit *hit = event->hit;
    chaos_check_hit(game, hit);
    if (event->kind == GMB_ON_DEATH) {
        game->counts.deaths++;
        chaos_count(game, event->actor, "deaths");
    } else if (event->kind == GMB_ON_DAMAGE) {
        game->counts.dealt += hit->dealt;
    } else {
        game->counts.hits++;
        game->counts.rescues += hit->rescued;
        game->counts.steps += hit->step_count;
    }
    if (game->wants_next_hit) {
        gmb_hit_keep(world, hit);
        game->caught = hit;
        game->wants_next_hit = false;
    }
    return gmb_nil();
}

void chaos_add_checking_rule(chaos *game)
{
    const gmb_value hook = gmb_function(check_and_count, game);
    const gmb_field hooks[] = {{"on_hit", hook}, {"on_damage", hook}, {"on_death", hook}};
    EXPECT(game, gmb_define(game->world, GMB_KIND_RULE, "checker", GMB_MAP_OF(hooks), GMB_HERE) ==
                     GMB_OK);
}
