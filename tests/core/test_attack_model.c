/* Random hits of several parts, through stats and flat armor, against the manual's formulas written
 * out one part at a time. No piece runs out of charge, so the parts do not affect each other. */
#include "support.h"

#include <math.h>

enum { TYPES = 3, STATS = 2, PIECES = 3, RULEBOOKS = 300, HITS = 20, CHARGE = 100000 };
typedef enum defense_kind { PERCENT, CURVE, FLAT } defense_kind;

static const char *const type_names[TYPES] = {"slash", "flame", "venom"};
static const char *const stat_names[STATS] = {"might", "hide"};
static const char *const piece_names[PIECES] = {"plate", "mail", "shirt"};

typedef struct defense {
    defense_kind kind;
    int stat;
    double cap, half, half_per_damage;
} defense;

typedef struct damage_type {
    bool flat_offense, bypasses_resist, bypasses_armor;
    defense defenses[2];
    double penetration, flat_penetration, min_damage, resist;
} damage_type;

typedef struct piece {
    double reduction[TYPES], absorption, cost;
    double charge;
    gmb_item handle;
} piece;

typedef struct rulebook {
    damage_type types[TYPES];
    piece pieces[PIECES];
    double source_might, target_stats[STATS];
    bool rounds_down;
    gmb_actor source, target;
} rulebook;

/* ---- The model ------------------------------------------------------------------------------- */

static double rounded(const rulebook *rules, double amount)
{
    return rules->rounds_down ? floor(fmax(amount, 0) + 1e-9) : fmax(amount, 0);
}

static double defended(const damage_type *type, const defense *entry, double stat, double amount)
{
    if (entry->kind == PERCENT) return amount * (1 - fmin(stat, entry->cap) / 100);
    if (stat > 0) stat = fmax(stat * (1 - type->penetration / 100) - type->flat_penetration, 0);
    if (entry->kind == FLAT) return fmax(amount - stat, fmin(amount, type->min_damage));
    const double half = entry->half + entry->half_per_damage * amount;
    return amount * (1 - fmin(stat / (half + fabs(stat)), entry->cap / 100));
}

static double through_armor(rulebook *rules, const damage_type *type, int which, double amount)
{
    const double unpenetrated = 1 - type->penetration / 100;
    double flat_penetration = type->flat_penetration;
    for (piece *armor = rules->pieces; armor < rules->pieces + PIECES && amount > 0; armor++) {
        const double reduction = armor->reduction[which] * unpenetrated;
        double left =
            fmax(amount - fmax(reduction - flat_penetration, 0), fmin(amount, type->min_damage));
        flat_penetration = fmax(flat_penetration - reduction, 0);
        left *= 1 - armor->absorption / 100 * unpenetrated;
        armor->charge -= (amount - left) * armor->cost;
        amount = rounded(rules, left);
    }
    return amount;
}

static double model(rulebook *rules, int which, double amount, const gmb_hit_options *options)
{
    damage_type type = rules->types[which];
    if (options->penetration) type.penetration = *options->penetration;
    if (options->flat_penetration) type.flat_penetration = *options->flat_penetration;
    if (options->source.serial)
        amount = rounded(rules, type.flat_offense ? amount + rules->source_might
                                                  : amount * (1 + rules->source_might / 100));
    if (!type.bypasses_resist) amount = rounded(rules, amount * (1 - type.resist / 100));
    for (size_t i = 0; i < LENGTH(type.defenses) && amount > 0 && !type.bypasses_resist; i++)
        amount = rounded(rules, defended(&type, &type.defenses[i],
                                         rules->target_stats[type.defenses[i].stat], amount));
    const bool skips_armor = type.bypasses_armor || options->bypass & GMB_BYPASS_ARMOR;
    return skips_armor ? amount : through_armor(rules, &type, which, amount);
}

/* ---- The comparison -------------------------------------------------------------------------- */

static double draw(gmb_world *world, int low, int high)
{
    int64_t number = 0;
    OK(gmb_random_between(world, low, high, &number));
    return (double)number;
}

static double draw_or_zero(gmb_world *world, int low, int high)
{
    return draw(world, 0, 1) ? draw(world, low, high) : 0;
}

static gmb_value invent_defense(gmb_world *world, defense *entry, gmb_field fields[4])
{
    entry->kind = (defense_kind)draw(world, PERCENT, FLAT);
    entry->stat = (int)draw(world, 0, STATS - 1);
    entry->cap = 100 - draw_or_zero(world, 10, 90);
    entry->half = draw_or_zero(world, 1, 100);
    entry->half_per_damage = entry->half > 0 ? draw_or_zero(world, 1, 5) : 2;
    fields[0] = TEXT("stat", stat_names[entry->stat]);
    fields[1] = entry->kind == FLAT ? FLAG("flat", true) : NUMBER("cap", entry->cap);
    fields[2] = NUMBER("half_per_damage", entry->half_per_damage);
    fields[3] = NUMBER("half", entry->half);
    if (entry->kind != CURVE) return gmb_map(fields, 2);
    return gmb_map(fields, entry->half > 0 ? 4 : 3);
}

static void invent_type(gmb_world *world, damage_type *type, const char *name)
{
    type->flat_offense = draw(world, 0, 1) == 0;
    type->bypasses_resist = draw(world, 0, 5) == 0;
    type->bypasses_armor = !type->bypasses_resist && draw(world, 0, 5) == 0;
    type->penetration = draw_or_zero(world, 1, 100);
    type->flat_penetration = draw_or_zero(world, 1, 15);
    type->min_damage = draw_or_zero(world, 1, 8);
    type->resist = draw_or_zero(world, -50, 100);
    gmb_field fields[2][4];
    const gmb_value first = invent_defense(world, &type->defenses[0], fields[0]);
    const gmb_value second = invent_defense(world, &type->defenses[1], fields[1]);
    const gmb_value bypass = gmb_string(type->bypasses_resist ? "resist" : "armor");
    DEFINE(DAMAGE_TYPE, name, NUMBER("penetration", type->penetration),
           NUMBER("flat_penetration", type->flat_penetration),
           NUMBER("min_damage", type->min_damage), FIELD("defense", LIST(first, second)),
           FIELD("offense", LIST(MAP(TEXT("stat", "might"), FLAG("flat", type->flat_offense)))),
           FIELD("bypass", gmb_list(&bypass, type->bypasses_resist || type->bypasses_armor)));
    PATCH(TEMPLATE, "default", TABLE("resist", NUMBER(name, type->resist)));
}

static void invent_piece(gmb_world *world, rulebook *rules, int place)
{
    piece *armor = &rules->pieces[place];
    gmb_field reductions[TYPES];
    for (int i = 0; i < TYPES; i++) {
        armor->reduction[i] = draw_or_zero(world, 1, 10);
        reductions[i] = NUMBER(type_names[i], armor->reduction[i]);
    }
    armor->absorption = draw_or_zero(world, 1, 60);
    armor->cost = draw(world, 1, 4) / 2;
    armor->charge = CHARGE;
    DEFINE(ITEM, piece_names[place], FIELD("reduction", GMB_MAP_OF(reductions)),
           NUMBER("absorption", armor->absorption), NUMBER("cost", armor->cost),
           NUMBER("charge", CHARGE), NUMBER("priority", -place));
    armor->handle = give(world, rules->target, piece_names[place]);
}

static rulebook invent_rulebook(gmb_world *world)
{
    rulebook rules = {.rounds_down = draw(world, 0, 1) == 0};
    PATCH(TEMPLATE, "default", TEXT("rounding", rules.rounds_down ? "down" : "none"));
    OK(gmb_spawn(world, NULL, MAP(NUMBER("health", 1e6)), &rules.target));
    for (int i = 0; i < STATS; i++) {
        DEFINE_PLAIN(STAT, stat_names[i]);
        rules.target_stats[i] = draw(world, -20, 40);
        OK(gmb_data_set(world, gmb_actor_own_stats(rules.target), stat_names[i],
                        gmb_number(rules.target_stats[i])));
    }
    rules.source_might = draw(world, -20, 60);
    OK(gmb_spawn(world, NULL, MAP(TABLE("stats", NUMBER("might", rules.source_might))),
                 &rules.source));
    for (int i = 0; i < TYPES; i++)
        invent_type(world, &rules.types[i], type_names[i]);
    for (int i = 0; i < PIECES; i++)
        invent_piece(world, &rules, i);
    return rules;
}

/* Returns how many of its parts dealt something. */
static size_t compare_a_hit(gmb_world *world, rulebook *rules)
{
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    const double penetration = draw(world, 0, 30);
    if (draw(world, 0, 2)) options.source = rules->source;
    if (!draw(world, 0, 4)) options.penetration = &penetration;
    if (!draw(world, 0, 4)) options.flat_penetration = &penetration;
    if (!draw(world, 0, 9)) options.bypass = GMB_BYPASS_ARMOR;

    gmb_part parts[4];
    double wanted[4];
    const size_t count = (size_t)draw(world, 1, 4);
    for (size_t i = 0; i < count; i++) {
        const int type = (int)draw(world, 0, TYPES - 1);
        parts[i] = (gmb_part){draw(world, 1, 90), name_of(world, type_names[type])};
        wanted[i] = model(rules, type, parts[i].amount, &options);
    }
    const gmb_hit *hit = NULL;
    gmb_outcome outcome;
    OK(gmb_actor_preview_parts(world, rules->target, parts, count, NULL, &options, &hit));
    OK(gmb_actor_hit_parts(world, rules->target, parts, count, NULL, &options, &outcome));
    assert_exactly(outcome.dealt, hit->dealt);
    size_t harmful = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(fabs(hit->parts[i].dealt - wanted[i]) < 1e-7);
        harmful += wanted[i] > 0;
    }
    for (const piece *armor = rules->pieces; armor < rules->pieces + PIECES; armor++)
        assert_true(fabs(gmb_item_charge(world, armor->handle) - armor->charge) < 1e-6);
    gmb_hit_release(world, hit);
    return harmful;
}

static void random_attacks_deal_what_the_formulas_give(void **state)
{
    (void)state;
    size_t harmful_parts = 0;
    for (uint64_t seed = 0; seed < RULEBOOKS; seed++) {
        gmb_world *world = open_world();
        OK(gmb_seed(world, seed));
        rulebook rules = invent_rulebook(world);
        for (int i = 0; i < HITS; i++)
            harmful_parts += compare_a_hit(world, &rules);
        close_world(world);
    }
    assert_true(harmful_parts > RULEBOOKS * HITS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_attacks_deal_what_the_formulas_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
