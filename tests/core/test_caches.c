/* An actor caches what its definitions add up to, and an untraced hit fills no gmb_hit. After any
 * change, such a hit must still do exactly what a traced one does in a freshly restored world. */
#include "support.h"

typedef struct fixture {
    gmb_world *world;
    gmb_actor ann, bob;
    gmb_item vest;
} fixture;

static void write_on_ann(const fixture *at, gmb_actor_field field, gmb_value value)
{
    gmb_world *world = at->world;
    OK(gmb_actor_set(world, at->ann, field, value));
}

static void write_on_vest(const fixture *at, gmb_item_field field, double number)
{
    gmb_world *world = at->world;
    if (gmb_item_valid(world, at->vest))
        OK(gmb_item_set(world, at->vest, field, gmb_number(number)));
}

enum {
    MAKE_IMMUNE,
    IGNORE_ARMOR,
    USE_ARMOR,
    HALVE_DAMAGE_TAKEN,
    JOIN_A_TEAM,
    LOWER_HEALTH,
    DOUBLE_DAMAGE_DEALT,
    LOWER_CHARGE,
    WRITE_ABSORPTION,
    LOWER_PRIORITY,
    GIVE_PROTECTION,
    ENRAGE_SOURCE,
    EMPTY_ANOTHER_VITAL,
    REVIVE,
    PASS_TIME,
    BYPASS_ARMOR,
    PATCH_A_BONE,
    PATCH_ROUNDING,
    DROP_SKELETON,
    PATCH_PENETRATION,
    PATCH_TYPES_VITAL,
    HOOK_THE_TYPE,
    PATCH_COST,
    HOOK_A_RULE,
    PATCH_REGEN,
    PATCH_DRAIN,
    CHANGE_COUNT
};

static void change(const fixture *at, int which)
{
    static gmb_value seven = {GMB_NUMBER, .number = 7};
    gmb_world *world = at->world;
    switch (which) {
    case MAKE_IMMUNE: write_on_ann(at, GMB_ACTOR_IMMUNE, gmb_boolean(true)); break;
    case IGNORE_ARMOR: write_on_ann(at, GMB_ACTOR_USES_ARMOR, gmb_boolean(false)); break;
    case USE_ARMOR: write_on_ann(at, GMB_ACTOR_USES_ARMOR, gmb_boolean(true)); break;
    case HALVE_DAMAGE_TAKEN: write_on_ann(at, GMB_ACTOR_DAMAGE_TAKEN, gmb_number(0.5)); break;
    case JOIN_A_TEAM: write_on_ann(at, GMB_ACTOR_TEAM, gmb_string("red")); break;
    case LOWER_HEALTH: write_on_ann(at, GMB_ACTOR_HEALTH, gmb_number(2)); break;
    case DOUBLE_DAMAGE_DEALT:
        OK(gmb_actor_set(world, at->bob, GMB_ACTOR_DAMAGE_DEALT, gmb_number(2)));
        break;
    case LOWER_CHARGE: write_on_vest(at, GMB_ITEM_CHARGE, 3); break;
    case WRITE_ABSORPTION: write_on_vest(at, GMB_ITEM_ABSORPTION, 33.3); break;
    case LOWER_PRIORITY: write_on_vest(at, GMB_ITEM_PRIORITY, -1); break;
    case GIVE_PROTECTION: give(world, at->ann, "suit"); break;
    case ENRAGE_SOURCE: give(world, at->bob, "rage"); break;
    case EMPTY_ANOTHER_VITAL:
        OK(gmb_vital_remove(world, at->ann, "air", 1000, NULL));
        break; /* with health left */
    case REVIVE: OK(gmb_actor_revive(world, at->ann, NULL, NULL)); break;
    case PASS_TIME: OK(gmb_tick(world, 2)); break;
    case BYPASS_ARMOR: hurt(world, at->ann, 3, "drowned"); break;
    case PATCH_A_BONE: PATCH(SKELETON, "body", TABLE("bones", NUMBER("head", 0.7))); break;
    case PATCH_ROUNDING:
        PATCH(TEMPLATE, "soldier", TEXT("rounding", "up"), EMPTY("reaction"));
        break;
    case DROP_SKELETON: PATCH(TEMPLATE, "soldier", FLAG("skeleton", false)); break;
    case PATCH_PENETRATION: PATCH(DAMAGE_TYPE, "shot", NUMBER("penetration", 40)); break;
    case PATCH_TYPES_VITAL: PATCH(DAMAGE_TYPE, "shot", TEXT("vital", "air")); break;
    case HOOK_THE_TYPE: PATCH(DAMAGE_TYPE, "shot", HOOK("attack", answer_with, &seven)); break;
    case PATCH_COST: PATCH(ITEM, "vest", NUMBER("cost", 0.5), FLAG("breakable", false)); break;
    case HOOK_A_RULE: PATCH(RULE, "law", HOOK("after_armor", answer_with, &seven)); break;
    case PATCH_REGEN: PATCH(VITAL, "health", NUMBER("regen", 3), NUMBER("regen_delay", 1)); break;
    case PATCH_DRAIN: PATCH(VITAL, "air", NUMBER("drain", 60));
    }
}

static fixture make_fixture(bool traced)
{
    gmb_world *world = open_world();
    OK(gmb_world_set(world, GMB_WORLD_TRACE, gmb_boolean(traced)));
    DEFINE(VITAL, "air", FLAG("fatal", true));
    DEFINE(DAMAGE_TYPE, "shot", NUMBER("impulse", 5));
    DEFINE(SKELETON, "body", TABLE("bones", NUMBER("head", 1.5)));
    DEFINE(ITEM, "vest", NUMBER("absorption", 60), NUMBER("charge", 200), TEXT("rounding", "down"));
    DEFINE(EFFECT, "ward", NUMBER("absorption", 25), NUMBER("charge", 90), NUMBER("duration", 1));
    DEFINE(ITEM, "suit", ONLY("protects", "shot"));
    DEFINE(ITEM, "rage", NUMBER("damage_dealt", 3));
    DEFINE(TEMPLATE, "soldier", TEXT("skeleton", "body"),
           TABLE("vitals", EMPTY("air"), TABLE("health", NUMBER("max", 500))));
    DEFINE_PLAIN(RULE, "law");

    fixture at = {.world = world, .ann = spawn(world, "soldier", NULL)};
    OK(gmb_spawn(world, NULL, MAP(TEXT("team", "red")), &at.bob));
    at.vest = give(world, at.ann, "vest");
    give(world, at.ann, "ward");
    return at;
}

static void fire_a_volley(const fixture *at, diary *log)
{
    gmb_world *world = at->world;
    const gmb_hit_options from_bob = {sizeof from_bob, .source = at->bob};
    for (unsigned way = 0; way < 8; way++) {
        gmb_outcome outcome;
        OK(gmb_actor_hit(
            world, at->ann, way % 3 ? 9 : 7.3, way & 1U ? name_of(world, "shot") : NULL,
            way & 2U ? name_of(world, "HEAD") : NULL, way & 4U ? &from_bob : NULL, &outcome));
        char words[64];
        snprintf(words, sizeof words, "%.17g/%d", outcome.dealt, outcome.killed);
        note(log, words);
    }
    char hash[32];
    snprintf(hash, sizeof hash, "#%llx", (unsigned long long)hash_of(world));
    note(log, hash);
}

/* A restore builds every cache anew. */
static void forget_caches(const fixture *at)
{
    gmb_world *world = at->world;
    const void *bytes = NULL;
    size_t size = 0;
    OK(gmb_save(world, &bytes, &size));
    OK(gmb_restore(world, bytes, size, NULL));
}

static diary play(bool traced, int first, int second)
{
    diary log;
    snprintf(log.text, sizeof log.text, "changes %d and %d:", first, second);
    const fixture at = make_fixture(traced);
    fire_a_volley(&at, &log);
    change(&at, first);
    if (traced) forget_caches(&at);
    fire_a_volley(&at, &log);
    change(&at, second);
    if (traced) forget_caches(&at);
    fire_a_volley(&at, &log);
    close_world(at.world);
    return log;
}

static void tracing_changes_no_hit_after_any_two_changes(void **state)
{
    (void)state;
    for (int first = 0; first < CHANGE_COUNT; first++)
        for (int second = 0; second < CHANGE_COUNT; second++)
            assert_string_equal(play(false, first, second).text, play(true, first, second).text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracing_changes_no_hit_after_any_two_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
