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

void chaos_forget_deaths(chaos *game, gmb_actor actor)
{
    const double deaths = count_of(game, actor, "revivals") + gmb_actor_dead(game->world, actor);
    EXPECT(game, gmb_data_set(game->world, gmb_actor_data(actor), "deaths", gmb_number(deaths)) ==
                     GMB_OK);
}

/* Equal but for rounding errors, in numbers that are as large as `scale`. */
static bool is_near(double left, double right, double scale)
{
    return fabs(left - right) <= 1e-7 + scale * 2e-9;
}

static void check_parts(chaos *game, const gmb_hit *hit)
{
    EXPECT(game, hit->part_count >= 1 && hit->part_count <= GMB_MAX_PARTS);
    EXPECT(game, hit->type == hit->parts[0].type);
    double amount = 0;
    for (const gmb_hit_part *part = hit->parts; part < hit->parts + hit->part_count; part++) {
        EXPECT(game, is_amount(part->amount) && is_amount(part->dealt));
        EXPECT(game, gmb_hit_is(game->world, hit, part->type));
        EXPECT(game, gmb_hit_amount_of(game->world, hit, part->type) >= part->amount - 1e-9);
        amount += part->amount;
    }
    EXPECT(game, is_near(fmin(amount, GMB_MAX_AMOUNT), hit->amount, amount));
}

/* Returns the amount at which the steps end. */
static double check_steps(chaos *game, const gmb_hit *hit)
{
    double amount = hit->raw;
    const gmb_step *step = NULL;
    for (size_t i = 0; (step = gmb_hit_step(hit, i)); i++) {
        EXPECT(game, step->before == amount && is_amount(step->after) && is_amount(step->spent));
        const gmb_part_change *change = NULL;
        for (size_t j = 0; (change = gmb_hit_step_change(hit, i, j)); j++)
            amount += change->after - change->before;
        const double scale = fmax(step->before, step->after);
        EXPECT(game, !step->change_count || scale == GMB_MAX_AMOUNT ||
                         is_near(amount, step->after, scale));
        amount = step->after;
    }
    return amount;
}

/* For a hit that has landed. Until then, a hook may be shown only some of the parts. */
static void check_outcome(chaos *game, const gmb_hit *hit)
{
    /* A remainder that is only a rounding error goes with the hit that left it. */
    const double remainder = fmin(fmax(hit->amount, 1) * 1e-9, 0.001);
    EXPECT(game, hit->dealt <= hit->amount + remainder && !(hit->killed && hit->rescued));
    EXPECT(game, !hit->blocked || (hit->dealt == 0 && !hit->killed));
    if (hit->traced && !game->heap.refusals) EXPECT(game, check_steps(game, hit) == hit->amount);

    double left = hit->dealt;
    for (const gmb_hit_part *part = hit->parts; part < hit->parts + hit->part_count; part++) {
        EXPECT(game, is_near(part->dealt, fmin(left, part->amount), hit->dealt));
        left -= part->dealt;
    }
}

void chaos_check_hit(chaos *game, const gmb_hit *hit)
{
    EXPECT(game, is_amount(hit->amount) && is_amount(hit->raw) && is_amount(hit->impulse));
    EXPECT(game, is_amount(hit->absorbed));
    EXPECT(game, is_amount(hit->dealt) && is_amount(hit->left) && is_amount(hit->overkill));
    EXPECT(game, is_amount(hit->penetration) && is_amount(hit->flat_penetration));
    EXPECT(game, hit->credit.serial || !hit->source.serial);
    check_parts(game, hit);
    if (hit->finished) check_outcome(game, hit);
}

static void check_heal(chaos *game, const gmb_event *event)
{
    const gmb_heal *heal = event->heal;
    EXPECT(game, gmb_actor_equal(heal->target, event->actor) && is_amount(heal->raw));
    EXPECT(game, is_amount(heal->amount) && heal->amount > 0);
    if (event->kind == GMB_BEFORE_HEAL) return;
    EXPECT(game, is_near(heal->healed + heal->overheal, heal->amount, heal->amount));
    const double told = event->arguments[0].number;
    EXPECT(game, told > 0 && told == (event->kind == GMB_ON_HEAL ? heal->healed : heal->overheal));
}

void chaos_check_event(chaos *game, const gmb_event *event)
{
    const gmb_event_info *info = gmb_describe_event((int)event->kind);
    const gmb_hit *hit = event->hit;
    game->counts.hook_calls++;
    if (hit) chaos_check_hit(game, hit);
    if (hit && !info->decides) check_outcome(game, hit);
    EXPECT(game, !event->actor.serial || gmb_actor_valid(game->world, event->actor));

    const bool is_heal = event->kind == GMB_BEFORE_HEAL || event->kind == GMB_ON_HEAL ||
                         event->kind == GMB_ON_OVERHEAL;
    EXPECT(game, (event->heal != NULL) == is_heal);
    if (event->heal) check_heal(game, event);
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

static void check_item(chaos *game, gmb_actor owner, gmb_item item, bool stowed)
{
    gmb_world *world = game->world;
    EXPECT(game, gmb_item_valid(world, item));
    EXPECT(game, gmb_item_get(world, item, GMB_ITEM_STOWED).boolean == stowed);
    EXPECT(game, gmb_actor_equal(gmb_item_get(world, item, GMB_ITEM_OWNER).actor, owner));
    EXPECT(game, is_amount(gmb_to_number(gmb_item_get(world, item, GMB_ITEM_CHARGE), 0)));
    const double remaining = gmb_to_number(gmb_item_get(world, item, GMB_ITEM_REMAINING), 0);
    EXPECT(game, remaining >= 0 &&
                     remaining <= gmb_to_number(gmb_item_get(world, item, GMB_ITEM_DURATION), 0));
    const uint64_t id = (uint64_t)gmb_item_get(world, item, GMB_ITEM_ID).number;
    EXPECT(game, gmb_item_equal(gmb_actor_find_item(world, owner, id), item));
}

static double combine(const char *rule, double so_far, gmb_value given, double stacks)
{
    if (given.type == GMB_NIL) return so_far;
    if (strcmp(rule, "sum") == 0) return so_far + given.number * stacks;
    return strcmp(rule, "max") == 0 ? fmax(so_far, given.number) : fmin(so_far, given.number);
}

static double scale_of(gmb_world *world, gmb_item item, const char *stat)
{
    const bool is_effect = gmb_item_get(world, item, GMB_ITEM_IS_EFFECT).boolean;
    const gmb_value fields = gmb_describe(world, is_effect ? GMB_KIND_EFFECT : GMB_KIND_ITEM,
                                          gmb_item_get(world, item, GMB_ITEM_NAME).string);
    const gmb_value scales = field_of(fields, "stat_scale");
    return scales.type == GMB_MAP ? gmb_to_number(field_of(scales, stat), 1) : 1;
}

/* Works the stat out from what the public calls say of the actor and its worn items. */
static void check_stat(chaos *game, gmb_actor actor, const gmb_item_list *worn, const char *stat)
{
    gmb_world *world = game->world;
    const gmb_value fields = gmb_describe(world, GMB_KIND_STAT, stat);
    const char *rule = field_of(fields, "combine").string;
    double sum = combine(rule, field_of(fields, "base").number,
                         gmb_data_get(world, gmb_actor_own_stats(actor), stat), 1);
    double scale = 1;
    for (size_t i = 0; i < worn->count; i++) {
        const double stacks = gmb_item_get(world, worn->items[i], GMB_ITEM_STACKS).number;
        sum = combine(rule, sum, gmb_data_get(world, gmb_item_own_stats(worn->items[i]), stat),
                      stacks);
        const double factor = pow(scale_of(world, worn->items[i], stat), stacks);
        if (factor > GMB_MAX_AMOUNT || scale * factor > GMB_MAX_AMOUNT) return; /* it saturates */
        scale *= factor;
    }
    const double least = gmb_to_number(field_of(fields, "min"), -GMB_MAX_AMOUNT);
    const double most = gmb_to_number(field_of(fields, "max"), GMB_MAX_AMOUNT);
    const double wanted = fmin(fmax(sum * scale, least), most);
    double found = NAN;
    EXPECT(game, gmb_actor_stat(world, actor, chaos_intern(game, stat), &found) == GMB_OK);
    EXPECT(game, is_near(found, wanted, fabs(wanted)));
}

static void check_items(chaos *game, gmb_actor actor)
{
    gmb_world *world = game->world;
    gmb_item_list worn;
    EXPECT(game, gmb_actor_items(world, actor, NULL, &worn) == GMB_OK);
    for (size_t i = 0; i < worn.count; i++)
        check_item(game, actor, worn.items[i], false);
    for (gmb_item item = gmb_first_stowed(world, actor); item.serial;
         item = gmb_next_stowed(world, item))
        check_item(game, actor, item, true);

    /* One stat in turn, so that the others' cached values grow old. */
    const gmb_value stats = gmb_names(world, GMB_KIND_STAT);
    check_stat(game, actor, &worn,
               gmb_defined_name(world, GMB_KIND_STAT, stats.list[game->turn % stats.count].string));
}

static void check_masters(chaos *game, gmb_actor actor)
{
    gmb_value master = gmb_actor_value(actor);
    for (size_t length = 0; master.type == GMB_ACTOR; length++) {
        EXPECT(game, length < CHAOS_MOST_ACTORS);
        master = gmb_actor_get(game->world, master.actor, GMB_ACTOR_MASTER);
    }
    EXPECT(game, master.type == GMB_NIL);
}

static void check_actor(chaos *game, gmb_actor actor)
{
    gmb_world *world = game->world;
    const bool dead = gmb_actor_get(world, actor, GMB_ACTOR_DEAD).boolean;
    if (!game->quiet && !game->heap.refusals)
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
    check_masters(game, actor);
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
    chaos_check_event(game, event);
    if (event->kind == GMB_ON_DEATH) {
        game->counts.deaths++;
        chaos_count(game, event->actor, "deaths");
    } else if (event->kind == GMB_ON_DAMAGE) {
        game->counts.dealt += hit->dealt;
    } else {
        game->counts.hits++;
        game->counts.mixed_hits += hit->part_count > 1;
        game->counts.avoided_hits += hit->blocked && strcmp(hit->blocked, "dodged") == 0;
        game->counts.hits_by_summons += !gmb_actor_equal(hit->source, hit->credit);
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
