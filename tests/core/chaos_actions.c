/* Random calls, from the game and from its hooks. */
#include "chaos.h"

/* Whom a call is about. The actor exists, and the item may be none. */
typedef struct subject {
    chaos *game;
    gmb_world *world;
    gmb_actor actor;
    gmb_item item;
    chaos_tables *tables;
} subject;

void chaos_expect_done(chaos *game, gmb_status status)
{
    EXPECT(game, status == GMB_OK || (status == GMB_HOOK_FAILED && !gmb_in_hook(game->world)));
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

/* Some of the options that `name_at` lists. */
static gmb_value any_options(chaos_tables *tables, const char *owner, const char *(*name_at)(int))
{
    gmb_field options[32];
    size_t count = 0;
    for (const char *key; (key = name_at((int)count)); count++)
        options[count] = (gmb_field){key, chaos_value_or_nil(tables, owner, key)};
    return chaos_map(tables, options, count);
}

static int any_writable_field(chaos *game, const char *(*name_at)(int), bool (*writable)(int))
{
    int fields[32];
    size_t count = 0;
    for (int field = 0; name_at(field); field++)
        if (writable(field)) fields[count++] = field;
    return fields[chaos_roll(game, count)];
}

void chaos_plan_hit(chaos *game, gmb_actor target, chaos_hit *planned)
{
    *planned =
        (chaos_hit){.target = target, .direction = {0, -1, 0}, .options = GMB_HIT_OPTIONS_INIT};
    planned->amount = chaos_amount(game);
    if (game->quiet && !chaos_one_in(game, 4)) planned->amount = (double)chaos_roll(game, 24) / 2;
    planned->type = any_type(game);
    planned->bone = intern_or_none(game, chaos_bone(game));
    planned->options.source = chaos_actor_or_none(game);
    if (!chaos_one_in(game, 4)) return;
    planned->penetration = chaos_percent(game);
    planned->datum = chaos_datum(game);
    planned->data = gmb_map(&planned->datum, 1);
    planned->options.item = any_item(game, target);
    planned->options.direction = planned->options.location = &planned->direction;
    planned->options.penetration = &planned->penetration;
    planned->options.data = &planned->data;
}

/* ---- The calls ------------------------------------------------------------------------------- */

/* Random arguments sometimes deserve a refusal, which must then have these words. */
static gmb_status unless_refused(const subject *it, gmb_status status, const char *words)
{
    const bool refused = status == GMB_INVALID || status == GMB_LIMIT;
    return refused && strstr(gmb_message(it->world), words) ? GMB_OK : status;
}

static gmb_status spawn_one(const subject *it)
{
    chaos *game = it->game;
    gmb_actor actors[CHAOS_MOST_ACTORS];
    if (list_actors(game, actors) == CHAOS_MOST_ACTORS) return GMB_OK;
    const gmb_value options = any_options(it->tables, "actor", gmb_spawn_option_name);
    const gmb_status status =
        gmb_spawn(it->world, chaos_name(game, GMB_KIND_TEMPLATE), options, NULL);
    return unless_refused(it, status, "has no such vital");
}

static gmb_status destroy(const subject *it)
{
    return gmb_actor_destroy(it->world, it->actor);
}

static gmb_status hit(const subject *it)
{
    chaos_hit planned;
    chaos_plan_hit(it->game, it->actor, &planned);
    gmb_outcome outcome;
    gmb_status status =
        gmb_actor_hit(it->world, planned.target, planned.amount, planned.type, planned.bone,
                      chaos_one_in(it->game, 4) ? NULL : &planned.options, &outcome);
    EXPECT(it->game, outcome.queued == gmb_in_hook(it->world));
    return status;
}

static gmb_status kill(const subject *it)
{
    gmb_name type = any_type(it->game);
    return gmb_actor_kill(it->world, it->actor, type, chaos_actor_or_none(it->game), NULL);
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
    options.source = chaos_actor_or_none(it->game);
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
    const gmb_value options = any_options(it->tables, "held item", gmb_give_option_name);
    const char *name = chaos_name(game, chaos_one_in(game, 2) ? GMB_KIND_ITEM : GMB_KIND_EFFECT);
    return unless_refused(it, gmb_actor_give(it->world, it->actor, name, options, NULL),
                          "256 items");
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

/* Nil makes a field follow its definition again, unless it has nothing to follow. */
static gmb_value value_to_write(const subject *it, const char *owner, const char *key,
                                bool takes_nil)
{
    return takes_nil && chaos_one_in(it->game, 4) ? gmb_nil() : chaos_value(it->tables, owner, key);
}

static gmb_status write_item(const subject *it)
{
    if (!it->item.serial) return GMB_OK;
    const int field = any_writable_field(it->game, gmb_item_field_name, gmb_item_field_writable);
    const gmb_value value =
        value_to_write(it, "held item", gmb_item_field_name(field), field != GMB_ITEM_STACKS);
    return gmb_item_set(it->world, it->item, field, value);
}

static gmb_status write_actor(const subject *it)
{
    const int field = any_writable_field(it->game, gmb_actor_field_name, gmb_actor_field_writable);
    const gmb_value value =
        value_to_write(it, "actor", gmb_actor_field_name(field), field != GMB_ACTOR_HEALTH);
    return unless_refused(it, gmb_actor_set(it->world, it->actor, field, value),
                          "has no vital 'health'");
}

static gmb_status write_vital(const subject *it)
{
    const char *vital = any_vital(it);
    const int field = any_writable_field(it->game, gmb_vital_field_name, gmb_vital_field_writable);
    const gmb_value value =
        value_to_write(it, "actor's vital", gmb_vital_field_name(field), field != GMB_VITAL_VALUE);
    return gmb_vital_set(it->world, it->actor, vital, field, value);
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
    const gmb_field datum = chaos_datum(it->game);
    const gmb_data maps[] = {gmb_world_data(), gmb_actor_data(it->actor), gmb_item_data(it->item)};
    return gmb_data_set(it->world, maps[chaos_roll(it->game, it->item.serial ? 3 : 2)], datum.key,
                        datum.value);
}

static gmb_status write_world(const subject *it)
{
    const int field = any_writable_field(it->game, gmb_world_field_name, gmb_world_field_writable);
    const gmb_value value = chaos_value(it->tables, "world", gmb_world_field_name(field));
    return value.type == GMB_NIL ? GMB_OK : gmb_world_set(it->world, field, value);
}

static gmb_status list_armor(const subject *it)
{
    gmb_item_list armor;
    return gmb_actor_armor(it->world, it->actor, any_type(it->game), NULL, &armor);
}

static gmb_status emit(const subject *it)
{
    if (chaos_one_in(it->game, 4)) return gmb_warn(it->world, "beware");
    return gmb_emit(it->world, "chaos:noise", it->actor, gmb_nil());
}

static gmb_event_kind any_event_with_listeners(chaos *game)
{
    gmb_event_kind kinds[64];
    size_t count = 0;
    for (gmb_event_kind kind = 0; gmb_describe_event((int)kind); kind++)
        if (!gmb_describe_event((int)kind)->decides) kinds[count++] = kind;
    return chaos_one_in(game, 10) ? GMB_ON_ERROR : kinds[chaos_roll(game, count)];
}

/* Each new listener takes the place of an old one, which may be the one that is running. */
static gmb_status listen(const subject *it)
{
    chaos *game = it->game;
    if (!game->listens) return GMB_OK;
    gmb_listener *listener = &CHAOS_PICK(game, game->kept).listener;
    gmb_unlisten(it->world, *listener);
    const gmb_event_info *event = gmb_describe_event((int)any_event_with_listeners(game));
    const char *name = event->listener ? event->listener : "chaos:noise";
    gmb_listener unused; /* a try brings the old one back */
    if (gmb_in_try(it->world)) listener = &unused;
    if (!event->has_actor || chaos_one_in(game, 2))
        return gmb_listen(it->world, name, chaos_listener(game), listener);
    return gmb_actor_listen(it->world, it->actor, name, chaos_listener(game), listener);
}

void chaos_act(chaos *game, const gmb_event *event)
{
    static gmb_status (*const calls[])(const subject *) = {
        spawn_one,   spawn_one,  destroy,     hit,         hit,        hit,           hit,
        hit,         hit,        kill,        fall,        blast,      heal,          revive,
        revive,      revive,     give_one,    give_one,    give_one,   give_one,      remove_item,
        soak,        write_item, write_actor, write_vital, write_data, add_or_remove, list_armor,
        write_world, emit,       listen};
    chaos_tables tables;
    chaos_start_tables(&tables, game);
    subject it = {.game = game, .world = game->world, .tables = &tables};
    if (event && chaos_one_in(game, 2))
        it = (subject){game, game->world, event->actor, event->item, &tables};
    if (!it.actor.serial) it.actor = chaos_any_actor(game);
    if (it.actor.serial && !it.item.serial) it.item = any_item(game, it.actor);
    chaos_expect_done(game, it.actor.serial ? CHAOS_PICK(game, calls)(&it) : spawn_one(&it));
}

void chaos_play(chaos *game, size_t turns)
{
    for (; turns > 0; turns--, game->turn++) {
        if (chaos_one_in(game, 10))
            chaos_expect_done(game, gmb_tick(game->world, chaos_seconds(game)));
        else if (game->quiet && gmb_first_actor(game->world).serial && chaos_one_in(game, 2))
            chaos_expect_done(
                game, hit(&(subject){game, game->world, chaos_any_actor(game), {0, 0}, NULL}));
        else
            chaos_act(game, NULL);
    }
}
