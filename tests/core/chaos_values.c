/* A random valid value for each field of a definition or an instance, and for each option. */
#include "chaos.h"

void chaos_start_tables(chaos_tables *tables, chaos *game)
{
    tables->game = game;
    tables->field_count = tables->entry_count = 0;
}

gmb_value chaos_list(chaos_tables *tables, const gmb_value *entries, size_t count)
{
    gmb_value *copy = &tables->entries[tables->entry_count];
    tables->entry_count += count;
    assert_true(tables->entry_count <= LENGTH(tables->entries));
    return gmb_list(memcpy(copy, entries, count * sizeof *copy), count);
}

gmb_value chaos_map(chaos_tables *tables, const gmb_field *fields, size_t count)
{
    gmb_field *copy = &tables->fields[tables->field_count];
    tables->field_count += count;
    assert_true(tables->field_count <= LENGTH(tables->fields));
    return gmb_map(memcpy(copy, fields, count * sizeof *copy), count);
}

gmb_field chaos_datum(chaos *game)
{
    static const char *const keys[] = {"a", "b", "c"};
    const gmb_value values[] = {gmb_nil(), gmb_boolean(false), gmb_number(-0.25),
                                gmb_string("text"), gmb_actor_value(chaos_any_actor(game))};
    const char *key = CHAOS_PICK(game, keys);
    return (gmb_field){key, CHAOS_PICK(game, values)};
}

gmb_value chaos_options(chaos_tables *tables, const char *owner, const char *(*name_at)(int))
{
    gmb_field options[32];
    size_t count = 0;
    for (const char *key; (key = name_at((int)count)); count++)
        options[count] = (gmb_field){key, chaos_value_or_nil(tables, owner, key)};
    return chaos_map(tables, options, count);
}

chaos_write chaos_any_write(chaos_tables *tables, const char *owner, const char *(*name_at)(int),
                            bool (*writable)(int), int not_nil)
{
    int fields[32];
    size_t count = 0;
    for (int field = 0; name_at(field); field++)
        if (writable(field)) fields[count++] = field;
    const int field = fields[chaos_roll(tables->game, count)];
    const bool is_nil = field != not_nil && chaos_one_in(tables->game, 4);
    return (chaos_write){field, is_nil ? gmb_nil() : chaos_value(tables, owner, name_at(field))};
}

gmb_value chaos_parts(chaos_tables *tables)
{
    chaos *game = tables->game;
    const size_t count = chaos_roll(game, chaos_one_in(game, 10) ? GMB_MAX_PARTS + 1 : 3) + 1;
    gmb_field by_type[GMB_MAX_PARTS + 1];
    gmb_value listed[GMB_MAX_PARTS + 1];
    for (size_t i = 0; i < count; i++) {
        const gmb_value type = gmb_string(chaos_name(game, GMB_KIND_DAMAGE_TYPE));
        const gmb_value amount = gmb_number(chaos_amount(game));
        by_type[i] = (gmb_field){type.string, amount};
        listed[i] = i % 2 ? chaos_list(tables, (gmb_value[]){amount, type}, 2)
                          : chaos_map(tables, (gmb_field[]){{"amount", amount}, {"type", type}}, 2);
    }
    return chaos_one_in(game, 2) ? chaos_map(tables, by_type, count)
                                 : chaos_list(tables, listed, count);
}

/* ---- Makers of values ------------------------------------------------------------------------ */

typedef gmb_value maker(chaos_tables *tables);

#define MAKER(name, expression)                 \
    static gmb_value name(chaos_tables *tables) \
    {                                           \
        chaos *game = tables->game;             \
        (void)game;                             \
        return expression;                      \
    }

#define ONE_OF(...) gmb_string(CHAOS_PICK(game, ((const char *const[]){__VA_ARGS__})))

static gmb_value list_of(chaos_tables *tables, gmb_value entry)
{
    return chaos_list(tables, &entry, 1);
}

static gmb_value map_of(chaos_tables *tables, const char *key, gmb_value value)
{
    return chaos_map(tables, &(gmb_field){key, value}, 1);
}

static gmb_value map_by(chaos_tables *tables, gmb_kind kind, maker *make)
{
    const char *key = chaos_name(tables->game, kind);
    return map_of(tables, key, make(tables));
}

/* `keys` ends with NULL. */
static gmb_value group(chaos_tables *tables, const char *owner, const char *const *keys)
{
    gmb_field fields[16];
    size_t count = 0;
    for (; keys[count]; count++)
        fields[count] = (gmb_field){keys[count], chaos_value_or_nil(tables, owner, keys[count])};
    return chaos_map(tables, fields, count);
}

#define GROUP(owner, ...) group(tables, owner, (const char *const[]){__VA_ARGS__, NULL})

/* clang-format off */
MAKER(nothing, gmb_nil())
MAKER(yes, gmb_boolean(true))
MAKER(no, gmb_boolean(false))
MAKER(seldom, gmb_boolean(chaos_one_in(game, 4)))
MAKER(mostly, gmb_boolean(!chaos_one_in(game, 4)))
MAKER(amount, gmb_number(chaos_amount(game)))
MAKER(amount_or_zero, gmb_number(chaos_one_in(game, 4) ? 0 : chaos_amount(game)))
MAKER(factor, gmb_number(chaos_factor(game)))
MAKER(percent, gmb_number(chaos_percent(game)))
MAKER(fraction, gmb_number(chaos_percent(game) / 100))
MAKER(seconds, gmb_number(chaos_seconds(game)))
MAKER(one_to_four, gmb_number((double)chaos_roll(game, 4) + 1))
MAKER(height, gmb_number((double)chaos_roll(game, 200) + 400))
MAKER(resistance, gmb_number(chaos_one_in(game, 3) ? -chaos_amount(game) : chaos_percent(game)))
MAKER(points, chaos_one_in(game, 8) ? amount(tables) : gmb_number((double)chaos_roll(game, 24) / 2))
MAKER(signed_amount, gmb_number(chaos_one_in(game, 3) ? -chaos_amount(game) : chaos_amount(game)))
MAKER(at_most_zero, gmb_number(-chaos_amount(game)))
MAKER(stat, gmb_string(chaos_name(game, GMB_KIND_STAT)))
MAKER(place, gmb_xyz((double)chaos_roll(game, 40) - 20, 0.5, 0))
MAKER(actor, gmb_actor_value(chaos_actor_or_none(game)))
MAKER(bone, gmb_string(chaos_bone(game)))
MAKER(vital, gmb_string(chaos_name(game, GMB_KIND_VITAL)))
MAKER(type, gmb_string(chaos_name(game, GMB_KIND_DAMAGE_TYPE)))
MAKER(skeleton, gmb_string(chaos_name(game, GMB_KIND_SKELETON)))
MAKER(team, ONE_OF("red", "red", "blue"))
MAKER(slot, ONE_OF("hand", "Hand", "head"))
MAKER(rounding, ONE_OF("none", "down", "down", "up", "nearest"))
MAKER(stacking, ONE_OF("refill", "stack", "stack", "separate", "ignore"))
MAKER(combination, ONE_OF("sum", "max", "min"))
MAKER(ties, ONE_OF("unreal", "oldest", "newest"))
MAKER(tags, list_of(tables, ONE_OF("magic", "iron")))
MAKER(bones, list_of(tables, bone(tables)))
MAKER(types, list_of(tables, type(tables)))
MAKER(items, list_of(tables, gmb_string(chaos_name(game, GMB_KIND_ITEM))))
MAKER(labels, chaos_one_in(game, 4) ? tags(tables) : list_of(tables, gmb_string(chaos_name(game, GMB_KIND_EFFECT))))
MAKER(bone_factors, map_of(tables, "head", factor(tables)))
MAKER(regions, map_of(tables, "legs", list_of(tables, gmb_string("shin"))))
MAKER(defined_data, map_of(tables, "a", gmb_string("defined")))
MAKER(data, chaos_map(tables, (gmb_field[]){chaos_datum(game)}, 1))
MAKER(resistances, map_by(tables, GMB_KIND_DAMAGE_TYPE, resistance))
MAKER(absorption, chaos_one_in(game, 4) ? map_by(tables, GMB_KIND_DAMAGE_TYPE, percent) : percent(tables))
MAKER(reduction, chaos_one_in(game, 2) ? map_by(tables, GMB_KIND_DAMAGE_TYPE, points) : points(tables))
MAKER(stats, map_by(tables, GMB_KIND_STAT, signed_amount))
MAKER(stat_factors, map_by(tables, GMB_KIND_STAT, factor))
MAKER(flat_or_percent, GROUP("stat rule", "stat", "flat"))
MAKER(capped_or_curved, GROUP("stat rule", "stat", "cap", "half", "half_per_damage"))
MAKER(offense, list_of(tables, flat_or_percent(tables)))
MAKER(defense, chaos_list(tables, (gmb_value[]){flat_or_percent(tables), capped_or_curved(tables)}, 2))
MAKER(vital_amounts, map_by(tables, GMB_KIND_VITAL, signed_amount))
MAKER(vital_factors, map_by(tables, GMB_KIND_VITAL, factor))
MAKER(fall, GROUP("fall", "safe", "lethal", "min", "max", "exponent"))
MAKER(reaction, GROUP("reaction", "recover", "refresh", "impulse_per_damage"))
MAKER(vital_override, GROUP("vital", "max", "start", "fatal", "drain", "regen", "regen_delay", "drain_paused"))
/* clang-format on */

static gmb_value bypass(chaos_tables *tables)
{
    size_t count = 0;
    while (gmb_bypass_name((int)count))
        count++;
    return list_of(tables, gmb_string(gmb_bypass_name((int)chaos_roll(tables->game, count))));
}

/* Every template has air, whatever else it has. */
static gmb_value vitals(chaos_tables *tables)
{
    chaos *game = tables->game;
    gmb_field listed[] = {EMPTY("air"), {"mana", gmb_nil()}, {"health", gmb_nil()}};
    if (chaos_one_in(game, 3)) listed[0].value = vital_override(tables);
    if (chaos_one_in(game, 2)) listed[1].value = gmb_map(NULL, 0);
    if (chaos_one_in(game, 10)) listed[2].value = gmb_boolean(false);
    return chaos_map(tables, listed, LENGTH(listed));
}

/* ---- The table ------------------------------------------------------------------------------- */

/* The first row that fits is taken. One without an owner fits every owner. */
static const struct recipe {
    const char *key, *owner;
    size_t odds; /* it is given once in this many times */
    maker *make;
} recipes[] = {
    /* Instances, and the options that make them: */
    {"health", "actor", 12, amount_or_zero},
    {"name", "actor", 6, bone},
    {"position", "actor", 1, place},
    {"invulnerable", "actor", 12, seldom},
    {"immune", "actor", 12, seldom},
    {"uses_armor", "actor", 12, mostly},
    {"data", "actor", 6, data},
    {"master", "actor", 2, actor},
    {"paused", "actor", 8, seldom},
    {"value", "actor's vital", 1, amount_or_zero},
    {"drain", "actor's vital", 1, amount_or_zero},
    {"drain_paused", "actor's vital", 1, seldom},
    {"source", "held item", 1, actor},
    {"duration", "held item", 6, seconds},
    {"remaining", "held item", 12, seconds},
    {"charge", "held item", 6, amount},
    {"max_charge", "held item", 12, amount},
    {"absorption", "held item", 12, percent},
    {"priority", "held item", 12, one_to_four},
    {"stacks", "held item", 6, one_to_four},
    {"tick_damage", "held item", 8, amount},
    {"tick_heal", "held item", 8, amount},
    {"stowed", "held item", 4, mostly},
    {"every", "held item", 16, seconds},
    {"locked", "held item", 12, seldom},
    {"data", "held item", 6, data},
    {"friendly_fire", "world", 1, fraction},
    {"gravity", "world", 1, seconds},
    {"assist_window", "world", 1, seconds},

    /* These settings are not saved, so a restored world would differ from its twin. */
    {"trace", "world", 1, nothing},
    {"max_chain", "world", 1, nothing},
    {"max_memory", "world", 1, nothing},
    {"mod_instructions", "world", 1, nothing},
    {"mod_memory", "world", 1, nothing},
    {"mod_seconds", "world", 1, nothing},
    {"lint", "world", 1, nothing},

    /* Groups inside a definition: */
    {"safe", "fall", 1, one_to_four},
    {"lethal", "fall", 2, height},
    {"min", "fall", 3, one_to_four},
    {"max", "fall", 3, height},
    {"exponent", "fall", 3, seconds},
    {"recover", "reaction", 2, seconds},
    {"refresh", "reaction", 3, fraction},
    {"impulse_per_damage", "reaction", 3, factor},
    {"stat", "stat rule", 1, stat},
    {"flat", "stat rule", 2, yes},
    {"cap", "stat rule", 2, percent},
    {"half", "stat rule", 2, amount},
    {"half_per_damage", "stat rule", 3, factor},

    /* Stats: */
    {"base", "stat", 2, signed_amount},
    {"combine", "stat", 2, combination},
    {"min", "stat", 3, at_most_zero},
    {"max", "stat", 3, amount},

    /* Vitals: */
    {"max", NULL, 3, amount},
    {"start", NULL, 5, amount},
    {"drain", NULL, 4, amount},
    {"regen", NULL, 2, amount},
    {"regen_delay", NULL, 2, seconds},
    {"fatal", NULL, 3, yes},
    {"drain_paused", NULL, 10, yes},

    /* Damage types, skeletons and rules: */
    {"bypass", NULL, 4, bypass},
    {"vital", NULL, 6, vital},
    {"penetration", NULL, 4, percent},
    {"flat_penetration", NULL, 3, points},
    {"min_damage", NULL, 3, points},
    {"offense", NULL, 3, offense},
    {"defense", NULL, 2, defense},
    {"impulse", NULL, 3, amount},
    {"bones", NULL, 1, bone_factors},
    {"regions", NULL, 2, regions},
    {"order", NULL, 2, one_to_four},

    /* Items and effects: */
    {"absorption", NULL, 1, absorption},
    {"reduction", NULL, 3, reduction},
    {"charge", NULL, 2, amount},
    {"cost", NULL, 3, seconds},
    {"breakable", NULL, 4, no},
    {"priority", NULL, 1, one_to_four},
    {"protects", NULL, 8, types},
    {"covers", NULL, 6, bones},
    {"ignore_bypass", NULL, 6, yes},
    {"max_bonus", NULL, 4, vital_amounts},
    {"max_scale", NULL, 5, vital_factors},
    {"stat_scale", NULL, 3, stat_factors},
    {"per_source", NULL, 3, yes},
    {"ignore_penetration", NULL, 5, yes},
    {"drain_scale", NULL, 5, vital_factors},
    {"recovery_scale", NULL, 5, vital_factors},
    {"slot", NULL, 3, slot},
    {"locked", "item", 10, yes},
    {"locked", "effect", 1, no},
    {"stacking", NULL, 2, stacking},
    {"max_stacks", NULL, 3, one_to_four},
    {"duration", NULL, 3, seconds},
    {"every", NULL, 3, seconds},
    {"tick_damage", NULL, 2, amount},
    {"tick_type", NULL, 2, type},
    {"tick_heal", NULL, 3, amount},

    /* Templates: */
    {"vitals", NULL, 1, vitals},
    {"skeleton", NULL, 2, skeleton},
    {"items", NULL, 2, items},
    {"team", NULL, 3, team},
    {"uses_armor", NULL, 10, no},
    {"armor_ties", NULL, 2, ties},
    {"fall", NULL, 1, fall},
    {"reaction", NULL, 2, reaction},

    /* Several kinds: */
    {"tags", NULL, 4, tags},
    {"stats", NULL, 3, stats},
    {"resist", NULL, 4, resistances},
    {"immune", NULL, 30, yes},
    {"invulnerable", NULL, 15, yes},
    {"blocks", NULL, 8, labels},
    {"rounding", NULL, 2, rounding},
    {"damage_taken", NULL, 5, factor},
    {"damage_dealt", NULL, 5, factor},
    {"healing", NULL, 5, factor},
    {"data", NULL, 4, defined_data},
    {"description", NULL, 4, bone},
};

static const struct recipe *find_recipe(const char *owner, const char *key)
{
    for (const struct recipe *row = recipes; row < recipes + LENGTH(recipes); row++)
        if (*row->key == *key && strcmp(row->key, key) == 0 &&
            (!row->owner || strcmp(row->owner, owner) == 0))
            return row;
    fail_msg("random play never sets '%s' of %s; add a row to %s", key, owner, __FILE__);
    return recipes;
}

gmb_value chaos_value(chaos_tables *tables, const char *owner, const char *key)
{
    return find_recipe(owner, key)->make(tables);
}

gmb_value chaos_value_or_nil(chaos_tables *tables, const char *owner, const char *key)
{
    const struct recipe *row = find_recipe(owner, key);
    const size_t odds = tables->game->quiet && row->odds > 3 ? row->odds * 4 : row->odds;
    return chaos_one_in(tables->game, odds) ? row->make(tables) : gmb_nil();
}
