#include "digest.h"

static void mix(uint64_t *digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *digest = (*digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
}

void mix_value(uint64_t *digest, gmb_value value)
{
    assert_int_not_equal(value.type, GMB_FAILURE);
    mix(digest, &value.type, sizeof value.type);
    if (value.type == GMB_BOOLEAN) mix(digest, &value.boolean, sizeof value.boolean);
    if (value.type == GMB_NUMBER) mix(digest, &value.number, sizeof value.number);
    if (value.type == GMB_VECTOR) mix(digest, &value.vector, sizeof value.vector);
    if (value.type == GMB_STRING) mix(digest, value.string, value.count);
    for (size_t i = 0; value.type == GMB_LIST && i < value.count; i++)
        mix_value(digest, value.list[i]);
    for (size_t i = 0; value.type == GMB_MAP && i < value.count; i++) {
        mix_value(digest, gmb_string(value.map[i].key));
        mix_value(digest, value.map[i].value);
    }
}

typedef struct reader {
    gmb_world *world;
    unsigned without;
    uint64_t digest;
} reader;

/* Among the world's actors, so that it does not depend on ids. */
static double place_of(const gmb_world *world, gmb_actor actor)
{
    double place = 0;
    for (gmb_actor each = gmb_first_actor(world); !gmb_actor_equal(each, actor);
         each = gmb_next_actor(world, each))
        place++;
    return place;
}

/* Nil adds nothing, so an actor that is left out equals one that is gone. */
static void add(reader *read, const char *key, gmb_value value)
{
    if (value.type == GMB_NIL || (value.type == GMB_ACTOR && read->without & WITHOUT_OTHER_ACTORS))
        return;
    if (value.type == GMB_ACTOR) value = gmb_number(place_of(read->world, value.actor));
    mix(&read->digest, key, strlen(key));
    mix_value(&read->digest, value);
}

static void add_map(reader *read, gmb_data map)
{
    for (gmb_field entry = gmb_data_next(read->world, map, NULL); entry.key;
         entry = gmb_data_next(read->world, map, entry.key))
        add(read, entry.key, entry.value);
}

static void add_item(reader *read, gmb_item item, bool is_worn)
{
    for (int field = 0; gmb_item_field_name(field); field++) {
        if (field == GMB_ITEM_ID && read->without & WITHOUT_IDS) continue;
        if (field == GMB_ITEM_REMAINING && is_worn && read->without & WITHOUT_WHAT_TIME_CHANGES)
            continue;
        add(read, gmb_item_field_name(field), gmb_item_get(read->world, item, field));
    }
    add_map(read, gmb_item_data(item));
    add_map(read, gmb_item_own_stats(item));
}

static void add_vitals(reader *read, gmb_actor actor)
{
    const int first = read->without & WITHOUT_WHAT_TIME_CHANGES ? GMB_VITAL_VALUE + 1 : 0;
    const char *vital = NULL;
    for (size_t i = 0; (vital = gmb_actor_vital_name(read->world, actor, i)); i++)
        for (int field = first; gmb_vital_field_name(field); field++)
            add(read, vital, gmb_vital_get(read->world, actor, vital, field));
}

uint64_t digest_of_actor(gmb_world *world, gmb_actor actor, unsigned without)
{
    reader read = {world, without, 1};
    /* Health is among the vitals. */
    for (int field = GMB_ACTOR_HEALTH + 1; gmb_actor_field_name(field); field++) {
        if (field == GMB_ACTOR_ID && without & WITHOUT_IDS) continue;
        if (field == GMB_ACTOR_POSITION && without & WITHOUT_POSITION) continue;
        add(&read, gmb_actor_field_name(field), gmb_actor_get(world, actor, field));
    }
    const gmb_point_hit *last_hit = gmb_actor_last_hit(world, actor);
    if (last_hit) add(&read, "last_hit", gmb_string(last_hit->bone ? last_hit->bone : ""));
    add_vitals(&read, actor);
    add_map(&read, gmb_actor_data(actor));
    add_map(&read, gmb_actor_own_stats(actor));

    gmb_item_list worn;
    OK(gmb_actor_items(world, actor, NULL, &worn));
    for (size_t i = 0; i < worn.count; i++)
        add_item(&read, worn.items[i], true);
    for (gmb_item item = gmb_first_stowed(world, actor); item.serial;
         item = gmb_next_stowed(world, item))
        add_item(&read, item, false);
    return read.digest;
}

uint64_t digest_of_world(gmb_world *world, unsigned without)
{
    reader read = {world, without, 1};
    add(&read, "time", gmb_world_get(world, GMB_WORLD_TIME));
    add_map(&read, gmb_world_data());
    for (gmb_actor actor = gmb_first_actor(world); actor.serial;
         actor = gmb_next_actor(world, actor)) {
        const uint64_t digest = digest_of_actor(world, actor, without);
        mix(&read.digest, &digest, sizeof digest);
    }
    return read.digest;
}
