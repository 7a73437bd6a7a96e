/* Random definitions under fixed names. */
#include "chaos.h"

enum { MOST_NAMES = 10, MOST_FIELDS = 64 };

static const struct roll_call {
    size_t count;
    const char *names[MOST_NAMES];
} roll_calls[] = {
    [GMB_KIND_VITAL] = {3, {"health", "air", "mana"}},
    [GMB_KIND_DAMAGE_TYPE] = {4, {"shot", "fire", "Acid", "sap"}},
    [GMB_KIND_SKELETON] = {1, {"biped"}},
    [GMB_KIND_ITEM] = {6, {"vest", "belt", "helm", "ring", "Relic", "boots"}},
    [GMB_KIND_EFFECT] = {4, {"burn", "haste", "ward", "curse"}},
    [GMB_KIND_TEMPLATE] = {3, {"orc", "elf", "Golem"}},
    [GMB_KIND_RULE] = {2, {"law", "custom"}},
};

const char *chaos_name(chaos *game, gmb_kind kind)
{
    return roll_calls[kind].names[chaos_roll(game, roll_calls[kind].count)];
}

const char *chaos_bone(chaos *game)
{
    static const char *const bones[] = {"head", "HEAD", "shin", "tail", "no_bone"};
    return CHAOS_PICK(game, bones);
}

/* One definition, with room for the lists and maps inside it. */
typedef struct draft {
    chaos *game;
    gmb_field fields[MOST_FIELDS], inner[MOST_FIELDS];
    gmb_value entries[MOST_FIELDS];
    size_t count, inner_count, entry_count;
} draft;

static void sometimes(draft *form, size_t odds, const char *key, gmb_value value)
{
    if (form->game->bare && odds > 3) odds *= 4;
    if (chaos_one_in(form->game, odds)) form->fields[form->count++] = (gmb_field){key, value};
}

static void some_number(draft *form, size_t odds, const char *key, double (*roll)(chaos *))
{
    sometimes(form, odds, key, gmb_number(roll(form->game)));
}

static gmb_value list_of(draft *form, const char *entry)
{
    form->entries[form->entry_count] = gmb_string(entry);
    return gmb_list(&form->entries[form->entry_count++], 1);
}

static gmb_value map_of(draft *form, const char *key, gmb_value value)
{
    form->inner[form->inner_count] = (gmb_field){key, value};
    return gmb_map(&form->inner[form->inner_count++], 1);
}

static gmb_value number_by(draft *form, gmb_kind kind, double (*roll)(chaos *))
{
    const char *key = chaos_name(form->game, kind);
    return map_of(form, key, gmb_number(roll(form->game)));
}

static void draft_vital(draft *form)
{
    some_number(form, 3, "max", chaos_amount);
    some_number(form, 5, "start", chaos_amount);
    some_number(form, 4, "drain", chaos_amount);
    some_number(form, 2, "regen", chaos_amount);
    some_number(form, 2, "regen_delay", chaos_seconds);
    sometimes(form, 3, "fatal", gmb_boolean(true));
}

static void draft_damage_type(draft *form)
{
    static const char *const steps[] = {"team", "attack", "resist", "armor", "rescue"};
    sometimes(form, 4, "bypass", list_of(form, CHAOS_PICK(form->game, steps)));
    sometimes(form, 4, "vital", gmb_string(chaos_name(form->game, GMB_KIND_VITAL)));
    some_number(form, 4, "penetration", chaos_percent);
    some_number(form, 3, "impulse", chaos_amount);
}

static void draft_skeleton(draft *form)
{
    sometimes(form, 1, "bones", map_of(form, "head", gmb_number(chaos_factor(form->game))));
    sometimes(form, 2, "regions", map_of(form, "legs", list_of(form, "shin")));
}

static double weakness_or_resistance(chaos *game)
{
    return chaos_one_in(game, 3) ? -chaos_amount(game) : chaos_percent(game);
}

static void draft_modifiers(draft *form)
{
    static const char *const roundings[] = {"down", "down", "up", "nearest"};
    sometimes(form, 4, "resist", number_by(form, GMB_KIND_DAMAGE_TYPE, weakness_or_resistance));
    sometimes(form, 30, "immune", gmb_boolean(true));
    sometimes(form, 15, "invulnerable", gmb_boolean(true));
    sometimes(form, 8, "blocks", list_of(form, chaos_name(form->game, GMB_KIND_EFFECT)));
    sometimes(form, 2, "rounding", gmb_string(CHAOS_PICK(form->game, roundings)));
    sometimes(form, 4, "data", map_of(form, "a", gmb_string("defined")));
    some_number(form, 5, "damage_taken", chaos_factor);
    some_number(form, 5, "damage_dealt", chaos_factor);
    some_number(form, 5, "healing", chaos_factor);
}

static void draft_item(draft *form)
{
    static const char *const stackings[] = {"stack", "separate", "ignore"};
    chaos *game = form->game;
    sometimes(form, 1, "absorption",
              chaos_one_in(game, game->bare ? 16 : 3)
                  ? number_by(form, GMB_KIND_DAMAGE_TYPE, chaos_percent)
                  : gmb_number(chaos_percent(game)));
    some_number(form, 2, "charge", chaos_amount);
    some_number(form, 3, "cost", chaos_seconds);
    sometimes(form, 4, "breakable", gmb_boolean(false));
    sometimes(form, game->bare ? 3 : 8, "protects",
              list_of(form, chaos_name(game, GMB_KIND_DAMAGE_TYPE)));
    sometimes(form, 6, "covers", list_of(form, chaos_bone(game)));
    sometimes(form, 6, "ignore_bypass", gmb_boolean(true));
    sometimes(form, 4, "max_bonus", number_by(form, GMB_KIND_VITAL, chaos_amount));
    sometimes(form, 5, "drain_scale", number_by(form, GMB_KIND_VITAL, chaos_factor));
    sometimes(form, 5, "recovery_scale", number_by(form, GMB_KIND_VITAL, chaos_factor));
    sometimes(form, 4, "slot", gmb_string("hand"));
    sometimes(form, 2, "stacking", gmb_string(CHAOS_PICK(game, stackings)));
    sometimes(form, 3, "max_stacks", gmb_number(3));
    some_number(form, 3, "duration", chaos_seconds);
    some_number(form, 3, "every", chaos_seconds);
    some_number(form, 2, "tick_damage", chaos_amount);
    some_number(form, 3, "tick_heal", chaos_amount);
    sometimes(form, 2, "tick_type", gmb_string(chaos_name(game, GMB_KIND_DAMAGE_TYPE)));
    draft_modifiers(form);
}

static void draft_template(draft *form)
{
    chaos *game = form->game;
    gmb_field *vitals = &form->inner[form->inner_count];
    map_of(form, "air", gmb_map(NULL, 0));
    map_of(form, "mana", chaos_one_in(game, 2) ? gmb_map(NULL, 0) : gmb_nil());
    map_of(form, "health", chaos_one_in(game, 10) ? gmb_boolean(false) : gmb_nil());
    if (chaos_one_in(game, 3)) vitals->value = map_of(form, "max", gmb_number(chaos_amount(game)));
    sometimes(form, 1, "vitals", gmb_map(vitals, 3));
    sometimes(form, 2, "skeleton", gmb_string("biped"));
    sometimes(form, game->bare ? 1 : 2, "items", list_of(form, chaos_name(game, GMB_KIND_ITEM)));
    sometimes(form, 3, "team", gmb_string("red"));
    sometimes(form, 10, "uses_armor", gmb_boolean(false));
    sometimes(form, 2, "reaction", map_of(form, "recover", gmb_number(chaos_seconds(game))));
    draft_modifiers(form);
}

static bool is_hook(const char *key)
{
    static const char *const deciding[] = {"attack", "before_armor", "after_armor", "priority",
                                           "absorb", "rescue",       "accept",      "fall"};
    for (size_t i = 0; i < LENGTH(deciding); i++)
        if (strcmp(key, deciding[i]) == 0) return true;
    return strncmp(key, "on_", 3) == 0;
}

static void draft_hooks(draft *form, gmb_kind kind, size_t odds)
{
    const char *key = NULL;
    for (int i = 0; (key = gmb_definition_field_name(kind, i)); i++) {
        gmb_value value = gmb_nil();
        if (is_hook(key) && chaos_one_in(form->game, odds))
            value = gmb_hook_value(chaos_hook(form->game));
        else if (strcmp(key, "priority") == 0)
            value = gmb_number((double)chaos_roll(form->game, 3));
        else if (strcmp(key, "fall") == 0)
            value = map_of(form, "safe", gmb_number(5));
        if (value.type != GMB_NIL) form->fields[form->count++] = (gmb_field){key, value};
    }
}

static void declare(chaos *game, gmb_kind kind, size_t index, size_t hook_odds)
{
    static void (*const drafters[])(draft *) = {draft_vital, draft_damage_type, draft_skeleton,
                                                draft_item,  draft_item,        draft_template,
                                                NULL};
    const char *const *names = roll_calls[kind].names;
    draft form = {.game = game};
    if (drafters[kind]) drafters[kind](&form);
    draft_hooks(&form, kind, hook_odds);
    if (index > 0) sometimes(&form, 4, "extends", gmb_string(names[index - 1]));
    const gmb_value fields = gmb_map(form.fields, form.count);
    bool is_built_in = kind == GMB_KIND_VITAL && index == 0;
    EXPECT(game, (is_built_in ? gmb_patch : gmb_define)(game->world, kind, names[index], fields,
                                                        GMB_HERE) == GMB_OK);
}

void chaos_load_rulebook(chaos *game, uint64_t rulebook)
{
    static const size_t hook_odds[] = {3, 8, 20};
    const uint64_t dice = game->dice;
    game->dice = game->rulebook = rulebook;
    const size_t odds = game->bare ? 200 : CHAOS_PICK(game, hook_odds);
    EXPECT(game, gmb_mod_begin(game->world, "chaos", NULL, NULL) == GMB_OK);
    for (int kind = 0; gmb_kind_name(kind); kind++)
        for (size_t i = 0; i < roll_calls[kind].count; i++)
            declare(game, (gmb_kind)kind, i, odds);
    EXPECT(game, gmb_load_commit(game->world) == GMB_OK);
    game->dice = dice;
}
