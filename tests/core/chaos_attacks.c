/* The random calls that do damage. */
#include "chaos.h"

static gmb_name intern_or_none(chaos *game, const char *text)
{
    return chaos_one_in(game, 3) ? NULL : chaos_intern(game, text);
}

static gmb_name any_type(chaos *game)
{
    return intern_or_none(game, chaos_name(game, GMB_KIND_DAMAGE_TYPE));
}

static const char *vital_of(const chaos *game, const char *type)
{
    return field_of(gmb_describe(game->world, GMB_KIND_DAMAGE_TYPE, type), "vital").string;
}

static void plan_parts(chaos *game, chaos_hit *planned)
{
    size_t wanted = chaos_one_in(game, 2) ? 1 : chaos_roll(game, 3) + 2;
    if (chaos_one_in(game, 30)) wanted = GMB_MAX_PARTS;
    const char *vital = NULL;
    for (double total = 0; wanted > 0; wanted--) {
        const char *type =
            chaos_one_in(game, 4) ? "generic" : chaos_name(game, GMB_KIND_DAMAGE_TYPE);
        const bool is_small = game->quiet && !chaos_one_in(game, 4);
        const double amount = is_small ? (double)chaos_roll(game, 24) / 2 : chaos_amount(game);
        if (!vital) vital = vital_of(game, type);
        if (strcmp(vital, vital_of(game, type)) != 0 || total + amount > GMB_MAX_AMOUNT) continue;
        total += amount;
        planned->parts[planned->part_count++] = (gmb_part){amount, chaos_intern(game, type)};
    }
}

static void plan_rare_options(chaos *game, chaos_hit *planned)
{
    gmb_hit_options *options = &planned->options;
    planned->penetration = chaos_percent(game);
    planned->flat_penetration = chaos_amount(game) / 8;
    planned->impulse = chaos_amount(game);
    planned->datum = chaos_datum(game);
    planned->data = gmb_map(&planned->datum, 1);
    options->item = chaos_any_item(game, planned->target);
    options->direction = options->location = &planned->direction;
    options->team = intern_or_none(game, chaos_one_in(game, 2) ? "red" : "blue");
    if (chaos_one_in(game, 2)) options->penetration = &planned->penetration;
    if (chaos_one_in(game, 2)) options->flat_penetration = &planned->flat_penetration;
    if (chaos_one_in(game, 2)) options->impulse = &planned->impulse;
    if (chaos_one_in(game, 2)) options->data = &planned->data;
    for (unsigned bit = 0; gmb_bypass_name((int)bit); bit++)
        if (chaos_one_in(game, 6)) options->bypass |= 1U << bit;
}

void chaos_plan_hit(chaos *game, gmb_actor target, chaos_hit *planned)
{
    *planned =
        (chaos_hit){.target = target, .direction = {0, -1, 0}, .options = GMB_HIT_OPTIONS_INIT};
    plan_parts(game, planned);
    planned->bone = intern_or_none(game, chaos_bone(game));
    planned->options.source = chaos_actor_or_none(game);
    if (chaos_one_in(game, 4)) plan_rare_options(game, planned);
}

gmb_status chaos_strike(const chaos_subject *it)
{
    chaos_hit hit;
    chaos_plan_hit(it->game, it->actor, &hit);
    const gmb_hit_options *options = chaos_one_in(it->game, 4) ? NULL : &hit.options;
    gmb_outcome outcome;
    const gmb_status status =
        hit.part_count == 1 ? gmb_actor_hit(it->world, it->actor, hit.parts->amount,
                                            hit.parts->type, hit.bone, options, &outcome)
                            : gmb_actor_hit_parts(it->world, it->actor, hit.parts, hit.part_count,
                                                  hit.bone, options, &outcome);
    EXPECT(it->game, outcome.queued == gmb_in_hook(it->world));
    return status;
}

gmb_status chaos_kill(const chaos_subject *it)
{
    gmb_name type = any_type(it->game);
    return gmb_actor_kill(it->world, it->actor, type, chaos_actor_or_none(it->game), NULL);
}

gmb_status chaos_fall(const chaos_subject *it)
{
    const double measure = chaos_amount(it->game);
    return (chaos_one_in(it->game, 2) ? gmb_actor_fall : gmb_actor_land)(it->world, it->actor,
                                                                         measure, NULL);
}

gmb_status chaos_blast(const chaos_subject *it)
{
    chaos_hit hit;
    chaos_plan_hit(it->game, it->actor, &hit);
    const gmb_actor targets[] = {it->actor, chaos_any_actor(it->game)};
    gmb_blast_options blast = {.size = sizeof blast,
                               .radius = 15,
                               .inner = 3,
                               .source = hit.options.source,
                               .target_count = GMB_EVERY_ACTOR,
                               .item = hit.options.item,
                               .penetration = hit.options.penetration,
                               .flat_penetration = hit.options.flat_penetration,
                               .data = hit.options.data,
                               .team = hit.options.team,
                               .bypass = hit.options.bypass};
    blast.min = chaos_amount(it->game);
    blast.falloff = chaos_factor(it->game);
    if (hit.part_count == 1) {
        blast.amount = hit.parts->amount;
        blast.type = hit.parts->type;
    } else {
        blast.parts = hit.parts;
        blast.part_count = hit.part_count;
    }
    if (chaos_one_in(it->game, 2)) {
        blast.targets = targets;
        blast.target_count = LENGTH(targets);
    }
    return gmb_blast(it->world, &blast, NULL);
}

gmb_status chaos_list_armor(const chaos_subject *it)
{
    gmb_item_list armor;
    return gmb_actor_armor(it->world, it->actor, any_type(it->game), NULL, &armor);
}
