/* Any bytes as a save or an export, and as the body of one of each version whose checksum is right.
 * What is refused leaves the world alone. What is accepted can be played, and written and read
 * again without a change. */
#include "fuzz.h"
#include "save/format.h"

#include <gambeson/gambeson.h>
#include <math.h>
#include <string.h>

/* So that an input cannot make a run slow by making the world large. */
enum { MOST_ACTORS_PLAYED = 8 };

/* Making a world takes far longer than reading a save, so each serves many inputs. That is enough
 * of them for it to forget its oldest saves. */
enum { INPUTS_PER_WORLD = 4096 };

static gmb_value rescue_once(gmb_world *world, const gmb_event *event, void *context)
{
    (void)context;
    REQUIRE(gmb_item_remove(world, event->item) == GMB_OK);
    return gmb_number(25);
}

static void define(gmb_world *world, gmb_kind kind, const char *name, gmb_value fields)
{
    REQUIRE(gmb_define(world, kind, name, fields, GMB_HERE) == GMB_OK);
}

/* The seeds name these. */
static gmb_world *new_world(void)
{
    gmb_world *world = gmb_world_create(NULL);
    REQUIRE(world);
    const gmb_value old_names[] = {gmb_string("old"), gmb_string("Aim")};
    const gmb_field air[] = {{"drain", gmb_number(7)}, {"fatal", gmb_boolean(true)}};
    const gmb_field mana[] = {{"regen", gmb_number(3)},
                              {"regen_delay", gmb_number(1)},
                              {"formerly", GMB_LIST_OF(old_names)}};
    const gmb_field might[] = {{"formerly", GMB_LIST_OF(old_names)}};
    const gmb_field defense[] = {{"stat", gmb_string("might")}, {"half", gmb_number(10)}};
    const gmb_value defenses[] = {GMB_MAP_OF(defense)};
    const gmb_field generic[] = {{"defense", GMB_LIST_OF(defenses)}};
    const gmb_field torch[] = {{"every", gmb_number(1)},
                               {"per_source", gmb_boolean(true)},
                               {"formerly", GMB_LIST_OF(old_names)}};
    const gmb_field vest[] = {{"absorption", gmb_number(50)}, {"charge", gmb_number(40)}};
    const gmb_field bonus[] = {{"health", gmb_number(50)}, {"air", gmb_number(2)}};
    const gmb_field ring[] = {{"max_bonus", GMB_MAP_OF(bonus)},
                              {"drain_scale", GMB_MAP_OF(bonus)},
                              {"max_scale", GMB_MAP_OF(bonus)},
                              {"rescue", gmb_function(rescue_once, NULL)}};
    const gmb_field burn[] = {{"duration", gmb_number(4)},
                              {"every", gmb_number(0.5)},
                              {"tick_damage", gmb_number(1.5)},
                              {"stacking", gmb_string("stack")}};
    const gmb_field vitals[] = {{"air", gmb_map(NULL, 0)}, {"mana", gmb_map(NULL, 0)}};
    const gmb_field orc[] = {{"vitals", GMB_MAP_OF(vitals)}, {"reaction", gmb_map(NULL, 0)}};
    define(world, GMB_KIND_VITAL, "air", GMB_MAP_OF(air));
    define(world, GMB_KIND_VITAL, "mana", GMB_MAP_OF(mana));
    define(world, GMB_KIND_ITEM, "vest", GMB_MAP_OF(vest));
    define(world, GMB_KIND_ITEM, "ring", GMB_MAP_OF(ring));
    define(world, GMB_KIND_EFFECT, "burn", GMB_MAP_OF(burn));
    define(world, GMB_KIND_TEMPLATE, "orc", GMB_MAP_OF(orc));
    define(world, GMB_KIND_ITEM, "torch", GMB_MAP_OF(torch));
    define(world, GMB_KIND_STAT, "might", GMB_MAP_OF(might));
    define(world, GMB_KIND_STAT, "luck", gmb_nil());
    REQUIRE(gmb_patch(world, GMB_KIND_DAMAGE_TYPE, "generic", GMB_MAP_OF(generic), GMB_HERE) ==
            GMB_OK);
    return world;
}

static uint64_t hash_of(gmb_world *world)
{
    uint64_t hash = 0;
    REQUIRE(gmb_hash(world, &hash) == GMB_OK);
    return hash;
}

static bool is_amount(gmb_value value)
{
    return value.type == GMB_NUMBER && value.number >= 0 && value.number <= GMB_MAX_AMOUNT;
}

/* A save may stand at the end of time, or hold an actor with no room for another item. */
static void require_done_or_limited(gmb_status status)
{
    REQUIRE(status == GMB_OK || status == GMB_LIMIT);
}

static void check_item(gmb_world *world, gmb_actor owner, gmb_item item)
{
    const gmb_item_field amounts[] = {GMB_ITEM_CHARGE, GMB_ITEM_REMAINING, GMB_ITEM_DURATION,
                                      GMB_ITEM_TICK_DAMAGE};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        const gmb_value value = gmb_item_get(world, item, amounts[i]);
        REQUIRE(value.type == GMB_NIL || is_amount(value));
    }
    const uint64_t id = (uint64_t)gmb_item_get(world, item, GMB_ITEM_ID).number;
    REQUIRE(gmb_item_equal(gmb_actor_find_item(world, owner, id), item));
}

static void check_actor(gmb_world *world, gmb_actor actor)
{
    const char *vital = NULL;
    for (size_t i = 0; (vital = gmb_actor_vital_name(world, actor, i)); i++) {
        REQUIRE(is_amount(gmb_vital_get(world, actor, vital, GMB_VITAL_VALUE)));
        REQUIRE(is_amount(gmb_vital_get(world, actor, vital, GMB_VITAL_MAX)));
    }
    gmb_item_list held;
    REQUIRE(gmb_actor_items(world, actor, NULL, &held) == GMB_OK);
    for (size_t i = 0; i < held.count; i++)
        check_item(world, actor, held.items[i]);
    const gmb_item stowed = gmb_first_stowed(world, actor);
    if (stowed.serial) check_item(world, actor, stowed);
    gmb_name might = NULL;
    double stat = 0;
    REQUIRE(gmb_intern(world, "might", &might) == GMB_OK);
    REQUIRE(gmb_actor_stat(world, actor, might, &stat) == GMB_OK && fabs(stat) <= GMB_MAX_AMOUNT);
    const gmb_point_hit *reaction = gmb_actor_reaction(world, actor);
    REQUIRE(!reaction || (reaction->weight > 0 && reaction->weight <= 1));
    const uint64_t id = (uint64_t)gmb_actor_get(world, actor, GMB_ACTOR_ID).number;
    REQUIRE(gmb_actor_equal(gmb_find_by_id(world, id), actor));
}

static void fight(gmb_world *world, gmb_actor actor, gmb_actor attacker)
{
    gmb_name head = NULL;
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = attacker;
    gmb_outcome outcome;
    REQUIRE(gmb_intern(world, "head", &head) == GMB_OK);
    REQUIRE(gmb_actor_hit(world, actor, 70, NULL, head, &options, &outcome) == GMB_OK);
    REQUIRE(is_amount(gmb_number(outcome.dealt)));
    REQUIRE(gmb_actor_heal(world, actor, 5, NULL, NULL) == GMB_OK);
    REQUIRE(gmb_actor_revive(world, actor, NULL, NULL) == GMB_OK);
    REQUIRE(gmb_actor_tick(world, actor, 0.75) == GMB_OK);
    const bool is_paused = gmb_actor_get(world, actor, GMB_ACTOR_PAUSED).boolean;
    REQUIRE(gmb_actor_set(world, actor, GMB_ACTOR_PAUSED, gmb_boolean(!is_paused)) == GMB_OK);
    require_done_or_limited(gmb_actor_give(world, actor, "burn", gmb_nil(), NULL));
}

/* Equips the first stowed item, and hands the second to `other` if there is one. */
static void unpack(gmb_world *world, gmb_actor actor, gmb_actor other)
{
    for (int i = 0; i < 2; i++) {
        const gmb_item item = gmb_first_stowed(world, actor);
        if (!item.serial) return;
        if (i == 0 || !other.serial)
            require_done_or_limited(gmb_item_equip(world, item, NULL));
        else
            require_done_or_limited(gmb_item_move(world, item, other));
    }
}

static void play(gmb_world *world)
{
    require_done_or_limited(gmb_tick(world, 0.25));
    gmb_actor attacker = {0};
    gmb_actor actor = gmb_first_actor(world);
    for (int i = 0; i < MOST_ACTORS_PLAYED && actor.serial; i++) {
        check_actor(world, actor);
        unpack(world, actor, attacker);
        fight(world, actor, attacker);
        attacker = actor;
        actor = gmb_next_actor(world, actor);
    }
    require_done_or_limited(gmb_spawn(world, "orc", gmb_nil(), NULL));
    require_done_or_limited(gmb_tick(world, 3));
    if (!attacker.serial) return;
    check_actor(world, attacker);
    REQUIRE(gmb_actor_destroy(world, attacker) == GMB_OK);
}

static void copy_state(gmb_world *from, gmb_world *to, bool keep_handles)
{
    const void *save = NULL;
    size_t size = 0;
    REQUIRE(gmb_save(from, &save, &size) == GMB_OK);
    const uint64_t saved = hash_of(from);
    REQUIRE((keep_handles ? gmb_restore_keeping_handles : gmb_restore)(to, save, size, NULL) ==
            GMB_OK);
    REQUIRE(hash_of(to) == saved);
}

/* `to` must be far from its limits. */
static void copy_actor(gmb_world *from, gmb_actor actor, gmb_world *to)
{
    const void *first = NULL;
    const void *second = NULL;
    size_t size = 0;
    size_t second_size = 0;
    gmb_actor copy;
    REQUIRE(gmb_actor_export(from, actor, &first, &size) == GMB_OK);
    REQUIRE(gmb_import(to, first, size, &copy, NULL) == GMB_OK);
    REQUIRE(gmb_actor_export(to, copy, &second, &second_size) == GMB_OK);
    REQUIRE(size == second_size && memcmp(first, second, size) == 0);
}

/* The twin takes copies. `start` is a save with one actor, near the start of time. */
typedef struct test_worlds {
    gmb_world *world, *twin;
    unsigned char start[256];
    size_t start_size;
} test_worlds;

static void go_to_start(const test_worlds *both, gmb_world *world)
{
    REQUIRE(gmb_restore(world, both->start, both->start_size, NULL) == GMB_OK);
}

static void check_accepted(const test_worlds *both, gmb_actor actor)
{
    gmb_world *world = both->world;
    const uint64_t accepted = hash_of(world);
    REQUIRE(gmb_try_begin(world) == GMB_OK);
    play(world);
    REQUIRE(gmb_try_end(world) == GMB_OK);
    REQUIRE(hash_of(world) == accepted);

    go_to_start(both, both->twin);
    if (actor.serial) copy_actor(world, actor, both->twin);
    copy_state(world, both->twin, true);
    play(world);
    play(both->twin);
    REQUIRE(hash_of(both->twin) == hash_of(world));
    copy_state(world, world, false);
}

/* The input's size picks the options. */
static void offer(const test_worlds *both, save_kind kind, const uint8_t *bytes, size_t size)
{
    gmb_world *world = both->world;
    gmb_value names;
    gmb_value *dropped = size % 2 ? &names : NULL;
    gmb_actor actor = {0};
    if (kind == ACTOR_EXPORT) go_to_start(both, world);
    const uint64_t before = hash_of(world);
    gmb_status status = GMB_OK;
    if (kind == ACTOR_EXPORT)
        status = gmb_import(world, bytes, size, &actor, dropped);
    else if (size % 3 == 0)
        status = gmb_restore_keeping_handles(world, bytes, size, dropped);
    else
        status = gmb_restore(world, bytes, size, dropped);

    if (status == GMB_OK)
        check_accepted(both, kind == ACTOR_EXPORT ? actor : gmb_first_actor(world));
    else
        REQUIRE(status == GMB_BAD_SAVE && *gmb_message(world) && hash_of(world) == before);
}

static void renew(test_worlds *both)
{
    REQUIRE(gmb_world_destroy(both->world) == GMB_OK && gmb_world_destroy(both->twin) == GMB_OK);
    both->world = new_world();
    both->twin = new_world();
    const void *save = NULL;
    REQUIRE(gmb_spawn(both->world, "orc", gmb_nil(), NULL) == GMB_OK);
    REQUIRE(gmb_save(both->world, &save, &both->start_size) == GMB_OK);
    REQUIRE(both->start_size <= sizeof both->start);
    memcpy(both->start, save, both->start_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    static test_worlds both;
    static size_t inputs;
    if (inputs++ % INPUTS_PER_WORLD == 0) renew(&both);
    offer(&both, WHOLE_SAVE, input, size);
    offer(&both, ACTOR_EXPORT, input, size);

    const size_t sealed_size = SAVE_HEADER_SIZE + size + SAVE_TRAILER_SIZE;
    uint8_t *sealed = malloc(sealed_size);
    REQUIRE(sealed);
    memcpy(sealed + SAVE_HEADER_SIZE, input, size);
    for (uint32_t version = 1; version <= SAVE_VERSION; version++) {
        gmbi_seal_save(WHOLE_SAVE, version, sealed, sealed_size);
        offer(&both, WHOLE_SAVE, sealed, sealed_size);
    }
    for (uint32_t version = FIRST_VERSION_WITH_EXPORTS; version <= SAVE_VERSION; version++) {
        gmbi_seal_save(ACTOR_EXPORT, version, sealed, sealed_size);
        offer(&both, ACTOR_EXPORT, sealed, sealed_size);
    }
    free(sealed);
    return 0;
}
