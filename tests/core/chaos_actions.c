/* Random calls, from the game and from its hooks. */
#include "chaos.h"

/* Whom a call is about. The actor exists, and the item may be none. */
typedef struct subject {
    chaos *game;
    gmb_world *world;
    gmb_actor actor;
    gmb_item item;
} subject;

void chaos_expect_done(chaos *game, gmb_status status)
{
    EXPECT(game, status == GMB_OK || (status == GMB_HOOK_FAILED && !gmb_in_hook(game->world)));
    game->tally.calls++;
    game->tally.failures += status == GMB_HOOK_FAILED;
}

static size_t list_actors(const chaos *game, gmb_actor actors[CHAOS_MOST_ACTORS])
{
    size_t count = 0;
    for (gmb_actor actor = gmb_first_actor(game->world); actor.serial;
         actor = gmb_next_actor(game->world, actor))
        actors[count++] = actor;
    return count;
}

gmb_actor chaos_any_actor(chaos *game)
{
    gmb_actor actors[CHAOS_MOST_ACTORS];
    size_t count = list_actors(game, actors);
    return count ? actors[chaos_roll(game, count)] : (gmb_actor){0};
}

static gmb_actor actor_or_none(chaos *game)
{
    return chaos_one_in(game, 3) ? (gmb_actor){0} : chaos_any_actor(game);
}

static gmb_item any_item(chaos *game, gmb_actor actor)
{
    gmb_item_list held;
    EXPECT(game, gmb_actor_items(game->world, actor, NULL, &held) == GMB_OK);
    return held.count ? held.items[chaos_roll(game, held.count)] : (gmb_item){0};
}

/* Every template has at least one. */
static const char *any_vital(const subject *it)
{
    const char *vital = gmb_actor_vital_name(it->world, it->actor, chaos_roll(it->game, 3));
    return vital ? vital : gmb_actor_vital_name(it->world, it->actor, 0);
}

static gmb_name intern_or_none(chaos *game, const char *text)
{
    gmb_name name = NULL;
    if (!chaos_one_in(game, 3)) EXPECT(game, gmb_intern(game->world, text, &name) == GMB_OK);
    return name;
}

static gmb_name any_type(chaos *game)
{
    return intern_or_none(game, chaos_name(game, GMB_KIND_DAMAGE_TYPE));
}

static gmb_value any_place(chaos *game)
{
    return gmb_xyz((double)chaos_roll(game, 40) - 20, 0.5, 0);
}

static gmb_field any_datum(chaos *game)
{
    static const char *const keys[] = {"a", "b", "c"};
    const gmb_value values[] = {gmb_nil(), gmb_boolean(false), gmb_number(-0.25),
                                gmb_string("text"), gmb_actor_value(chaos_any_actor(game))};
    const char *key = CHAOS_PICK(game, keys);
    return (gmb_field){key, CHAOS_PICK(game, values)};
}

static gmb_value rarely(chaos *game, gmb_value value)
{
    return chaos_one_in(game, 6) ? value : gmb_nil();
}

void chaos_aim(chaos *game, gmb_actor target, chaos_blow *blow)
{
    *blow =
        (chaos_blow){.target = target, .direction = {0, -1, 0}, .options = GMB_HIT_OPTIONS_INIT};
    blow->amount = chaos_amount(game);
    if (game->bare && !chaos_one_in(game, 4)) blow->amount = (double)chaos_roll(game, 24) / 2;
    blow->type = any_type(game);
    blow->bone = intern_or_none(game, chaos_bone(game));
    blow->options.source = actor_or_none(game);
    if (!chaos_one_in(game, 4)) return;
    blow->penetration = chaos_percent(game);
    blow->datum = any_datum(game);
    blow->data = gmb_map(&blow->datum, 1);
    blow->options.item = any_item(game, target);
    blow->options.direction = blow->options.location = &blow->direction;
    blow->options.penetration = &blow->penetration;
    blow->options.data = &blow->data;
}

/* ---- The calls ------------------------------------------------------------------------------- */

static gmb_status spawn_one(const subject *it)
{
    chaos *game = it->game;
    gmb_actor actors[CHAOS_MOST_ACTORS];
    if (list_actors(game, actors) == CHAOS_MOST_ACTORS) return GMB_OK;
    const gmb_field datum = any_datum(game);
    const gmb_field options[] = {{"position", any_place(game)},
                                 {"name", rarely(game, gmb_string(chaos_bone(game)))},
                                 {"data", rarely(game, gmb_map(&datum, 1))}};
    return gmb_spawn(it->world, chaos_name(game, GMB_KIND_TEMPLATE), GMB_MAP_OF(options), NULL);
}

static gmb_status destroy(const subject *it)
{
    return gmb_actor_destroy(it->world, it->actor);
}

static gmb_status hit(const subject *it)
{
    chaos_blow blow;
    chaos_aim(it->game, it->actor, &blow);
    gmb_outcome outcome;
    gmb_status status = gmb_actor_hit(it->world, blow.target, blow.amount, blow.type, blow.bone,
                                      chaos_one_in(it->game, 4) ? NULL : &blow.options, &outcome);
    EXPECT(it->game, outcome.queued == gmb_in_hook(it->world));
    return status;
}

static gmb_status kill(const subject *it)
{
    gmb_name type = any_type(it->game);
    return gmb_actor_kill(it->world, it->actor, type, actor_or_none(it->game), NULL);
}

static gmb_status fall(const subject *it)
{
    const double measure = chaos_amount(it->game);
    return (chaos_one_in(it->game, 2) ? gmb_actor_fall : gmb_actor_land)(it->world, it->actor,
                                                                         measure, NULL);
}

static gmb_status blast(const subject *it)
{
    const gmb_actor targets[] = {it->actor, chaos_any_actor(it->game)};
    gmb_blast_options options = GMB_BLAST_OPTIONS_INIT;
    options.radius = 15;
    options.inner = 3;
    options.amount = chaos_amount(it->game);
    options.min = chaos_amount(it->game);
    options.falloff = chaos_factor(it->game);
    options.type = any_type(it->game);
    options.source = actor_or_none(it->game);
    options.targets = chaos_one_in(it->game, 2) ? targets : NULL;
    if (options.targets) options.target_count = LENGTH(targets);
    return gmb_blast(it->world, &options, NULL);
}

static gmb_status heal(const subject *it)
{
    const double amount = chaos_amount(it->game);
    const double cap = chaos_amount(it->game);
    return gmb_actor_heal(it->world, it->actor, amount, chaos_one_in(it->game, 3) ? &cap : NULL,
                          NULL);
}

static gmb_status revive(const subject *it)
{
    const bool was_dead = gmb_actor_get(it->world, it->actor, GMB_ACTOR_DEAD).boolean;
    if (was_dead) chaos_count(it->game, it->actor, "revivals");
    const double health = 30;
    bool revived = false;
    gmb_status status = gmb_actor_revive(it->world, it->actor,
                                         chaos_one_in(it->game, 2) ? &health : NULL, &revived);
    EXPECT(it->game, revived == was_dead);
    return status;
}

static gmb_status give_one(const subject *it)
{
    chaos *game = it->game;
    const gmb_field datum = any_datum(game);
    const gmb_field options[] = {{"source", gmb_actor_value(actor_or_none(game))},
                                 {"duration", rarely(game, gmb_number(chaos_seconds(game)))},
                                 {"charge", rarely(game, gmb_number(chaos_amount(game)))},
                                 {"stacks", rarely(game, gmb_number(2))},
                                 {"data", rarely(game, gmb_map(&datum, 1))}};
    const char *name = chaos_name(game, chaos_one_in(game, 2) ? GMB_KIND_ITEM : GMB_KIND_EFFECT);
    gmb_status status = gmb_actor_give(it->world, it->actor, name, GMB_MAP_OF(options), NULL);
    return status == GMB_LIMIT && strstr(gmb_message(it->world), "256 items") ? GMB_OK : status;
}

static gmb_status remove_item(const subject *it)
{
    return it->item.serial ? gmb_item_remove(it->world, it->item) : GMB_OK;
}

static gmb_status soak(const subject *it)
{
    if (!it->item.serial) return GMB_OK;
    const double amount = chaos_amount(it->game);
    const double percent = chaos_percent(it->game);
    double left = -1;
    gmb_status status = gmb_item_soak(it->world, it->item, amount,
                                      chaos_one_in(it->game, 2) ? &percent : NULL, &left);
    EXPECT(it->game, left >= 0 && left <= amount + 1e-9);
    return status;
}

static gmb_status write_item(const subject *it)
{
    if (!it->item.serial) return GMB_OK;
    const gmb_item_field field = (gmb_item_field)chaos_roll(it->game, GMB_ITEM_NAME);
    gmb_value value = chaos_one_in(it->game, 4) ? gmb_nil() : gmb_number(chaos_percent(it->game));
    if (field == GMB_ITEM_STACKS) value = gmb_number((double)chaos_roll(it->game, 5) + 1);
    return gmb_item_set(it->world, it->item, field, value);
}

static gmb_status write_actor(const subject *it)
{
    chaos *game = it->game;
    const gmb_actor_field field =
        (gmb_actor_field)(GMB_ACTOR_TEAM + chaos_roll(game, GMB_ACTOR_ID - GMB_ACTOR_TEAM));
    gmb_value value = gmb_number(chaos_factor(game));
    if (field == GMB_ACTOR_TEAM) value = gmb_string(chaos_one_in(game, 2) ? "red" : NULL);
    if (field == GMB_ACTOR_POSITION) value = rarely(game, any_place(game));
    if (field == GMB_ACTOR_INVULNERABLE || field == GMB_ACTOR_IMMUNE)
        value = gmb_boolean(chaos_one_in(game, 4));
    if (field == GMB_ACTOR_USES_ARMOR) value = gmb_boolean(!chaos_one_in(game, 4));
    return gmb_actor_set(it->world, it->actor, field, value);
}

static gmb_status write_vital(const subject *it)
{
    const char *vital = any_vital(it);
    const gmb_vital_field field = (gmb_vital_field)chaos_roll(it->game, GMB_VITAL_NAME);
    const double amount = chaos_one_in(it->game, 4) ? 0 : chaos_amount(it->game);
    return gmb_vital_set(it->world, it->actor, vital, field,
                         field == GMB_VITAL_DRAIN_PAUSED ? gmb_boolean(amount > 50)
                                                         : gmb_number(amount));
}

static gmb_status add_or_remove(const subject *it)
{
    const char *vital = any_vital(it);
    const double amount = chaos_amount(it->game);
    return chaos_one_in(it->game, 2) ? gmb_vital_add(it->world, it->actor, vital, amount, NULL)
                                     : gmb_vital_remove(it->world, it->actor, vital, amount, NULL);
}

static gmb_status write_data(const subject *it)
{
    const gmb_field datum = any_datum(it->game);
    const gmb_data maps[] = {gmb_world_data(), gmb_actor_data(it->actor), gmb_item_data(it->item)};
    return gmb_data_set(it->world, maps[chaos_roll(it->game, it->item.serial ? 3 : 2)], datum.key,
                        datum.value);
}

static gmb_status write_world(const subject *it)
{
    const gmb_world_field field = (gmb_world_field)chaos_roll(it->game, GMB_WORLD_TRACE);
    return gmb_world_set(it->world, field, gmb_number(chaos_seconds(it->game)));
}

static gmb_status list_armor(const subject *it)
{
    gmb_item_list armor;
    return gmb_actor_armor(it->world, it->actor, any_type(it->game), NULL, &armor);
}

static gmb_status emit(const subject *it)
{
    return gmb_emit(it->world, "chaos:noise", it->actor, gmb_nil());
}

/* Each new listener takes the place of an old one, which may be the one that is running. */
static gmb_status listen(const subject *it)
{
    static const char *const events[] = {"error",  "warning", "hit",   "death",  "empty",
                                         "revive", "spawn",   "break", "remove", "chaos:noise"};
    chaos *game = it->game;
    if (!game->listens) return GMB_OK;
    gmb_listener *listener = &CHAOS_PICK(game, game->kept).listener;
    gmb_unlisten(it->world, *listener);
    const size_t event = chaos_roll(game, LENGTH(events));
    gmb_listener unused; /* a try brings the old one back */
    if (gmb_in_try(it->world)) listener = &unused;
    if (event < 2 || chaos_one_in(game, 2))
        return gmb_listen(it->world, events[event], chaos_hook(game), listener);
    return gmb_actor_listen(it->world, it->actor, events[event], chaos_hook(game), listener);
}

void chaos_act(chaos *game, const gmb_event *event)
{
    static gmb_status (*const calls[])(const subject *) = {
        spawn_one,   spawn_one,  destroy,     hit,         hit,        hit,           hit,
        hit,         hit,        kill,        fall,        blast,      heal,          revive,
        revive,      revive,     give_one,    give_one,    give_one,   give_one,      remove_item,
        soak,        write_item, write_actor, write_vital, write_data, add_or_remove, list_armor,
        write_world, emit,       listen};
    subject it = {.game = game, .world = game->world};
    if (event && chaos_one_in(game, 2))
        it = (subject){game, game->world, event->actor, event->item};
    if (!it.actor.serial) it.actor = chaos_any_actor(game);
    if (it.actor.serial && !it.item.serial) it.item = any_item(game, it.actor);
    chaos_expect_done(game, it.actor.serial ? CHAOS_PICK(game, calls)(&it) : spawn_one(&it));
}

void chaos_play(chaos *game, size_t turns)
{
    for (; turns > 0; turns--, game->turn++) {
        if (chaos_one_in(game, 10))
            chaos_expect_done(game, gmb_tick(game->world, chaos_seconds(game)));
        else if (game->bare && gmb_first_actor(game->world).serial && chaos_one_in(game, 2))
            chaos_expect_done(game,
                              hit(&(subject){game, game->world, chaos_any_actor(game), {0, 0}}));
        else
            chaos_act(game, NULL);
    }
}
