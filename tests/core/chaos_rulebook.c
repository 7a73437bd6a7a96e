/* Random definitions under fixed names. */
#include "chaos.h"

enum { MOST_NAMES = 10, MOST_FIELDS = 96 };

static const struct {
    size_t count;
    const char *names[MOST_NAMES];
} defined[] = {
    [GMB_KIND_VITAL] = {3, {"health", "air", "mana"}},
    [GMB_KIND_DAMAGE_TYPE] = {4, {"shot", "fire", "Acid", "sap"}},
    [GMB_KIND_SKELETON] = {1, {"biped"}},
    [GMB_KIND_ITEM] = {6, {"vest", "belt", "helm", "ring", "Relic", "boots"}},
    [GMB_KIND_EFFECT] = {4, {"burn", "haste", "ward", "curse"}},
    [GMB_KIND_TEMPLATE] = {3, {"orc", "elf", "Golem"}},
    [GMB_KIND_RULE] = {2, {"law", "custom"}},
    [GMB_KIND_STAT] = {3, {"might", "Hide", "luck"}},
};

const char *chaos_name(chaos *game, gmb_kind kind)
{
    return defined[kind].names[chaos_roll(game, defined[kind].count)];
}

const char *chaos_bone(chaos *game)
{
    static const char *const bones[] = {"head", "HEAD", "shin", "tail", "no_bone"};
    return CHAOS_PICK(game, bones);
}

static bool is_hook(const char *key)
{
    const gmb_event_info *event = NULL;
    for (int kind = 0; (event = gmb_describe_event(kind)); kind++)
        if (event->hook && strcmp(event->hook, key) == 0) return true;
    return false;
}

static gmb_value any_field(chaos_tables *tables, gmb_kind kind, const char *key, size_t hook_odds)
{
    chaos *game = tables->game;
    if (is_hook(key) && chaos_one_in(game, hook_odds)) return gmb_hook_value(chaos_hook(game));
    if (gmb_definition_field_type(kind, &key, 1) == GMB_FIELD_HOOK) return gmb_nil();
    return chaos_value_or_nil(tables, gmb_kind_name((int)kind), key);
}

static void define_one(chaos *game, gmb_kind kind, size_t index, size_t hook_odds)
{
    const char *const *names = defined[kind].names;
    chaos_tables tables;
    chaos_start_tables(&tables, game);
    char former_name[GMB_MAX_NAME];
    snprintf(former_name, sizeof former_name, "old_%s", names[index]);
    const gmb_value former = gmb_string(former_name);
    gmb_field fields[MOST_FIELDS];
    size_t count = 0;
    for (const char *key; (key = gmb_definition_field_name(kind, (int)count)); count++) {
        fields[count] = (gmb_field){key, gmb_nil()};
        if (strcmp(key, "extends") == 0) {
            if (index > 0 && chaos_one_in(game, 4))
                fields[count].value = gmb_string(names[index - 1]);
        } else if (strcmp(key, "formerly") == 0) {
            if (chaos_one_in(game, 4)) fields[count].value = gmb_list(&former, 1);
        } else {
            fields[count].value = any_field(&tables, kind, key, hook_odds);
        }
    }
    const char *const emitted = index % 2 ? "chaos:noise" : "Chaos:Noise";
    if (gmb_definition_field_type(kind, &emitted, 1) == GMB_FIELD_HOOK &&
        chaos_one_in(game, hook_odds))
        fields[count++] = (gmb_field){
            emitted, chaos_one_in(game, 4) ? gmb_boolean(false) : gmb_hook_value(chaos_hook(game))};
    const bool is_built_in = kind == GMB_KIND_VITAL && index == 0;
    EXPECT(game, (is_built_in ? gmb_patch : gmb_define)(
                     game->world, kind, names[index], gmb_map(fields, count), GMB_HERE) == GMB_OK);
}

void chaos_load_rulebook(chaos *game, uint64_t rulebook)
{
    static const size_t hook_odds[] = {3, 8, 20};
    const uint64_t dice = game->dice;
    game->dice = game->rulebook = rulebook;
    const size_t odds = game->quiet ? 200 : CHAOS_PICK(game, hook_odds);
    EXPECT(game, gmb_mod_begin(game->world, "chaos", NULL, NULL) == GMB_OK);
    for (int kind = 0; gmb_kind_name(kind); kind++) {
        EXPECT(game, (size_t)kind < LENGTH(defined));
        for (size_t i = 0; i < defined[kind].count; i++)
            define_one(game, (gmb_kind)kind, i, odds);
    }
    EXPECT(game, gmb_load_commit(game->world) == GMB_OK);
    game->dice = dice;
}
