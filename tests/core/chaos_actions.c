/* Random calls, from the game and from its hooks. */
#include "chaos.h"

void chaos_expect_done(chaos *game, gmb_status status)
{
    EXPECT(game, status == GMB_OK || (status == GMB_HOOK_FAILED && !gmb_in_hook(game->world)));
    game->last_status = status;
    game->counts.calls++;
    game->counts.failures += status == GMB_HOOK_FAILED;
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

gmb_actor chaos_actor_or_none(chaos *game)
{
    return chaos_one_in(game, 3) ? (gmb_actor){0} : chaos_any_actor(game);
}

gmb_item chaos_any_item(chaos *game, gmb_actor actor)
{
    gmb_item_list list;
    EXPECT(game, gmb_actor_items(game->world, actor, NULL, &list) == GMB_OK);
    for (gmb_item item = gmb_first_stowed(game->world, actor);
         item.serial && list.count < GMB_MAX_ITEMS; item = gmb_next_stowed(game->world, item))
        list.items[list.count++] = item;
    return list.count ? list.items[chaos_roll(game, list.count)] : (gmb_item){0};
}

gmb_status chaos_excuse(const chaos *game, gmb_status status, const char *words)
{
    const bool refused = status == GMB_INVALID || status == GMB_LIMIT;
    return refused && strstr(gmb_message(game->world), words) ? GMB_OK : status;
}

/* Every template has at least one. */
static const char *any_vital(const chaos_subject *it)
{
    const char *vital = gmb_actor_vital_name(it->world, it->actor, chaos_roll(it->game, 3));
    return vital ? vital : gmb_actor_vital_name(it->world, it->actor, 0);
}

/* ---- The calls ------------------------------------------------------------------------------- */

static gmb_status spawn_one(const chaos_subject *it)
{
    chaos *game = it->game;
    gmb_actor actors[CHAOS_MOST_ACTORS];
    if (list_actors(game, actors) == CHAOS_MOST_ACTORS) return GMB_OK;
    const gmb_value options = chaos_options(it->tables, "actor", gmb_spawn_option_name);
    const gmb_status status =
        gmb_spawn(it->world, chaos_name(game, GMB_KIND_TEMPLATE), options, NULL);
    return chaos_excuse(game, status, "has no such vital");
}

static gmb_status export_and_import(const chaos_subject *it)
{
    gmb_actor actors[CHAOS_MOST_ACTORS];
    if (list_actors(it->game, actors) == CHAOS_MOST_ACTORS) return GMB_OK;
    const void *bytes = NULL;
    size_t size = 0;
    gmb_actor copy;
    gmb_status status = gmb_actor_export(it->world, it->actor, &bytes, &size);
    if (status == GMB_OK) status = gmb_import(it->world, bytes, size, &copy, NULL);
    if (status == GMB_OK) chaos_forget_deaths(it->game, copy);
    return status;
}

static gmb_status destroy(const chaos_subject *it)
{
    return gmb_actor_destroy(it->world, it->actor);
}

static gmb_status heal(const chaos_subject *it)
{
    chaos *game = it->game;
    const double amount = chaos_amount(game);
    const double cap = chaos_amount(game);
    gmb_heal_options options = GMB_HEAL_OPTIONS_INIT;
    if (chaos_one_in(game, 3)) options.cap = &cap;
    if (chaos_one_in(game, 2))
        return gmb_actor_heal(it->world, it->actor, amount, options.cap, NULL);
    options.source = chaos_actor_or_none(game);
    options.item = it->item;
    return gmb_actor_heal_with(it->world, it->actor, amount, &options, NULL);
}

static gmb_status revive(const chaos_subject *it)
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

static gmb_status write_actor(const chaos_subject *it)
{
    const chaos_write write = chaos_any_write(it->tables, "actor", gmb_actor_field_name,
                                              gmb_actor_field_writable, GMB_ACTOR_HEALTH);
    const gmb_status status = gmb_actor_set(it->world, it->actor, write.field, write.value);
    return chaos_excuse(it->game, status,
                        write.field == GMB_ACTOR_MASTER ? "its own master"
                                                        : "has no vital 'health'");
}

static gmb_status write_vital(const chaos_subject *it)
{
    const char *vital = any_vital(it);
    const chaos_write write = chaos_any_write(it->tables, "actor's vital", gmb_vital_field_name,
                                              gmb_vital_field_writable, GMB_VITAL_VALUE);
    return gmb_vital_set(it->world, it->actor, vital, write.field, write.value);
}

static gmb_status write_own_stat(const chaos_subject *it)
{
    const gmb_field stat = chaos_value(it->tables, "actor", "stats").map[0];
    const bool on_item = it->item.serial && chaos_one_in(it->game, 2);
    return gmb_data_set(it->world,
                        on_item ? gmb_item_own_stats(it->item) : gmb_actor_own_stats(it->actor),
                        stat.key, chaos_one_in(it->game, 4) ? gmb_nil() : stat.value);
}

/* Reading fills the cache of stats, also in a hook or a try. */
static gmb_status read_stat(const chaos_subject *it)
{
    const gmb_name stat = chaos_intern(it->game, chaos_name(it->game, GMB_KIND_STAT));
    return gmb_actor_stat(it->world, it->actor, stat, &(double){0});
}

static gmb_status draw_by_chance(const chaos_subject *it)
{
    if (it->game->never_draws) return GMB_OK;
    return gmb_chance(it->world, chaos_percent(it->game), &(bool){false});
}

static gmb_status add_or_remove(const chaos_subject *it)
{
    const char *vital = any_vital(it);
    const double amount = chaos_amount(it->game);
    return chaos_one_in(it->game, 2) ? gmb_vital_add(it->world, it->actor, vital, amount, NULL)
                                     : gmb_vital_remove(it->world, it->actor, vital, amount, NULL);
}

static gmb_status write_data(const chaos_subject *it)
{
    const gmb_field datum = chaos_datum(it->game);
    const gmb_data maps[] = {gmb_world_data(), gmb_actor_data(it->actor), gmb_item_data(it->item)};
    return gmb_data_set(it->world, maps[chaos_roll(it->game, it->item.serial ? 3 : 2)], datum.key,
                        datum.value);
}

static gmb_status write_world(const chaos_subject *it)
{
    const chaos_write write =
        chaos_any_write(it->tables, "world", gmb_world_field_name, gmb_world_field_writable, -1);
    return write.value.type == GMB_NIL ? GMB_OK
                                       : gmb_world_set(it->world, write.field, write.value);
}

static gmb_status emit(const chaos_subject *it)
{
    if (chaos_one_in(it->game, 4)) return gmb_warn(it->world, "beware");
    return gmb_emit(it->world, "chaos:noise",
                    chaos_one_in(it->game, 4) ? (gmb_actor){0} : it->actor, gmb_nil());
}

/* Only a hook has a queue, and only the game may tick. */
static gmb_status queue_or_tick(const chaos_subject *it)
{
    if (!gmb_in_hook(it->world)) {
        it->game->counts.actor_ticks++;
        return gmb_actor_tick(it->world, it->actor, chaos_seconds(it->game));
    }
    const gmb_status status = gmb_queue(it->world, chaos_hook(it->game));
    it->game->unreleased -= status != GMB_OK;
    return status;
}

static gmb_event_kind any_event_with_listeners(chaos *game)
{
    gmb_event_kind kinds[64];
    size_t count = 0;
    for (gmb_event_kind kind = 0; gmb_describe_event((int)kind); kind++)
        if (gmb_describe_event((int)kind)->listener || kind == GMB_ON_EMIT) kinds[count++] = kind;
    return chaos_one_in(game, 10) ? GMB_ON_ERROR : kinds[chaos_roll(game, count)];
}

/* Each new listener takes the place of an old one, which may be the one that is running. */
static gmb_status listen(const chaos_subject *it)
{
    chaos *game = it->game;
    if (!game->listens) return GMB_OK;
    gmb_listener *listener = &CHAOS_PICK(game, game->kept).listener;
    gmb_unlisten(it->world, *listener);
    const gmb_event_info *event = gmb_describe_event((int)any_event_with_listeners(game));
    const char *name = event->listener ? event->listener : "chaos:noise";
    gmb_listener unused; /* a try brings the old one back */
    if (gmb_in_try(it->world)) listener = &unused;
    const gmb_status status =
        !event->has_actor || chaos_one_in(game, 2)
            ? gmb_listen(it->world, name, chaos_listener(game), listener)
            : gmb_actor_listen(it->world, it->actor, name, chaos_listener(game), listener);
    game->unreleased -= status != GMB_OK;
    return status;
}

void chaos_act(chaos *game, const gmb_event *event)
{
    /* clang-format off */
    static chaos_call *const calls[] = {
        spawn_one, spawn_one, destroy, heal, heal, revive, revive, revive, add_or_remove,
        chaos_strike, chaos_strike, chaos_strike, chaos_strike, chaos_strike, chaos_strike,
        chaos_strike, chaos_kill, chaos_fall, chaos_blast, chaos_list_armor,
        chaos_give, chaos_give, chaos_give, chaos_give, chaos_give, chaos_remove_item,
        chaos_wear_down, chaos_write_item, chaos_stow, chaos_equip, chaos_equip, chaos_move,
        write_actor, write_vital, write_data, write_own_stat, write_world, read_stat,
        draw_by_chance, export_and_import, emit, listen, queue_or_tick, queue_or_tick};
    /* clang-format on */
    chaos_tables tables;
    chaos_start_tables(&tables, game);
    chaos_subject it = {.game = game, .world = game->world, .tables = &tables};
    if (event && chaos_one_in(game, 2))
        it = (chaos_subject){game, game->world, event->actor, event->item, &tables};
    if (!it.actor.serial) it.actor = chaos_any_actor(game);
    if (it.actor.serial && !it.item.serial) it.item = chaos_any_item(game, it.actor);
    chaos_expect_done(game, it.actor.serial ? CHAOS_PICK(game, calls)(&it) : spawn_one(&it));
}

static void strike_anyone(chaos *game)
{
    const chaos_subject it = {.game = game, .world = game->world, .actor = chaos_any_actor(game)};
    chaos_expect_done(game, chaos_strike(&it));
}

void chaos_play(chaos *game, size_t turns)
{
    for (; turns > 0; turns--, game->turn++) {
        if (chaos_one_in(game, 10))
            chaos_expect_done(game, gmb_tick(game->world, chaos_seconds(game)));
        else if (game->quiet && gmb_first_actor(game->world).serial && chaos_one_in(game, 2))
            strike_anyone(game);
        else
            chaos_act(game, NULL);
    }
}
