/* Any bytes as a save, and as the body of one whose checksum is right. What is refused leaves the
 * world alone. What is accepted can be played, saved and restored to the same hash. */
#include "fuzz.h"
#include "save/envelope.h"

#include <gambeson/gambeson.h>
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
    const gmb_field air[] = {{"drain", gmb_number(7)}, {"fatal", gmb_boolean(true)}};
    const gmb_field mana[] = {{"regen", gmb_number(3)}, {"regen_delay", gmb_number(1)}};
    const gmb_field vest[] = {{"absorption", gmb_number(50)}, {"charge", gmb_number(40)}};
    const gmb_field bonus[] = {{"health", gmb_number(50)}, {"air", gmb_number(2)}};
    const gmb_field ring[] = {{"max_bonus", GMB_MAP_OF(bonus)},
                              {"drain_scale", GMB_MAP_OF(bonus)},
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

static void check_actor(gmb_world *world, gmb_actor actor)
{
    const char *vital = NULL;
    for (size_t i = 0; (vital = gmb_actor_vital_name(world, actor, i)); i++) {
        REQUIRE(is_amount(gmb_vital_get(world, actor, vital, GMB_VITAL_VALUE)));
        REQUIRE(is_amount(gmb_vital_get(world, actor, vital, GMB_VITAL_MAX)));
    }
    gmb_item_list held;
    REQUIRE(gmb_actor_items(world, actor, NULL, &held) == GMB_OK);
    for (size_t i = 0; i < held.count; i++) {
        const gmb_value charge = gmb_item_get(world, held.items[i], GMB_ITEM_CHARGE);
        const gmb_value remaining = gmb_item_get(world, held.items[i], GMB_ITEM_REMAINING);
        REQUIRE(charge.type == GMB_NIL || is_amount(charge));
        REQUIRE(remaining.type == GMB_NIL || is_amount(remaining));
    }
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
    require_done_or_limited(gmb_actor_give(world, actor, "burn", gmb_nil(), NULL));
}

static void play(gmb_world *world)
{
    require_done_or_limited(gmb_tick(world, 0.25));
    gmb_actor attacker = {0};
    gmb_actor actor = gmb_first_actor(world);
    for (int i = 0; i < MOST_ACTORS_PLAYED && actor.serial; i++) {
        check_actor(world, actor);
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

static void copy_state(gmb_world *from, gmb_world *to)
{
    const void *save = NULL;
    size_t size = 0;
    REQUIRE(gmb_save(from, &save, &size) == GMB_OK);
    const uint64_t saved = hash_of(from);
    REQUIRE(gmb_restore(to, save, size, NULL) == GMB_OK);
    REQUIRE(hash_of(to) == saved);
}

static void check_accepted(gmb_world *world, gmb_world *twin)
{
    const uint64_t restored = hash_of(world);
    REQUIRE(gmb_try_begin(world) == GMB_OK);
    play(world);
    REQUIRE(gmb_try_end(world) == GMB_OK);
    REQUIRE(hash_of(world) == restored);

    copy_state(world, twin);
    play(world);
    play(twin);
    REQUIRE(hash_of(twin) == hash_of(world));
    copy_state(world, world);
}

static void offer(gmb_world *world, gmb_world *twin, const uint8_t *save, size_t size,
                  gmb_value *dropped)
{
    const uint64_t before = hash_of(world);
    const gmb_status status = gmb_restore(world, save, size, dropped);
    if (status == GMB_OK)
        check_accepted(world, twin);
    else
        REQUIRE(status == GMB_BAD_SAVE && *gmb_message(world) && hash_of(world) == before);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    static gmb_world *world;
    static gmb_world *twin;
    static size_t inputs;
    if (inputs++ % INPUTS_PER_WORLD == 0) {
        REQUIRE(gmb_world_destroy(world) == GMB_OK && gmb_world_destroy(twin) == GMB_OK);
        world = new_world();
        twin = new_world();
        REQUIRE(gmb_spawn(world, "orc", gmb_nil(), NULL) == GMB_OK);
    }
    offer(world, twin, input, size, NULL);

    const size_t sealed_size = SAVE_HEADER_SIZE + size + SAVE_TRAILER_SIZE;
    uint8_t *sealed = malloc(sealed_size);
    REQUIRE(sealed);
    memcpy(sealed + SAVE_HEADER_SIZE, input, size);
    gmbi_seal_save(WHOLE_SAVE, SAVE_VERSION, sealed, sealed_size);
    gmb_value dropped;
    offer(world, twin, sealed, sealed_size, size % 2 ? &dropped : NULL);
    free(sealed);
    return 0;
}
