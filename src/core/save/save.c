/* Writing the world's state, as docs/save-format.md lays it out. */
#include "save/envelope.h"
#include "save/roster.h"
#include "save/writer.h"
#include "state/access.h"
#include "state/entities.h"
#include "state/vitals.h"

#include <string.h>

static void put_reference(writer *out, const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = gmbi_find_actor(world, handle);
    gmbi_put_count(out, actor ? gmbi_id_of(actor) : 0);
}

static void put_past(writer *out, const gmb_world *world, flicks time)
{
    gmbi_put_count(out, (uint64_t)(gmbi_now(world) - time));
}

static void put_deadline(writer *out, const gmb_world *world, flicks time)
{
    gmbi_put_count(out, time == NEVER ? 0 : (uint64_t)(time - gmbi_now(world)) + 1);
}

static void put_data(writer *out, const gmb_world *world, const data_map *data)
{
    gmbi_put_count(out, gmbi_data_count(data));
    for (size_t i = 0; i < gmbi_data_count(data); i++) {
        const gmb_field entry = gmbi_data_at(data, i);
        gmbi_put_string(out, entry.key, strlen(entry.key));
        if (entry.value.type == GMB_BOOLEAN) {
            gmbi_put_count(out, entry.value.boolean ? SAVED_TRUE : SAVED_FALSE);
        } else if (entry.value.type == GMB_NUMBER) {
            gmbi_put_count(out, SAVED_NUMBER);
            gmbi_put_number(out, entry.value.number);
        } else if (entry.value.type == GMB_STRING) {
            gmbi_put_count(out, SAVED_STRING);
            gmbi_put_string(out, entry.value.string, entry.value.count);
        } else {
            gmbi_put_count(out, SAVED_ACTOR);
            put_reference(out, world, entry.value.actor);
        }
    }
}

static void put_vital(writer *out, const gmb_world *world, const vital_state *vital)
{
    gmbi_put_name(out, vital->definition->name);
    gmbi_put_count(out, vital->written);
    if (vital->written & WRITTEN(GMB_VITAL_MAX)) gmbi_put_number(out, vital->max);
    if (vital->written & WRITTEN(GMB_VITAL_DRAIN)) gmbi_put_number(out, vital->drain);
    if (vital->written & WRITTEN(GMB_VITAL_REGEN)) gmbi_put_number(out, vital->regen);
    if (vital->written & WRITTEN(GMB_VITAL_DRAIN_PAUSED)) gmbi_put_count(out, vital->drain_paused);
    gmbi_put_number(out, gmbi_vital_value(world, vital));
    gmbi_put_count(out, (uint64_t)(vital->hurt_at + 1));
    gmbi_put_count(out, vital->flows);
    if (!vital->flows) return;
    gmbi_put_number(out, vital->value);
    put_past(out, world, vital->since);
}

static void put_item(writer *out, const gmb_world *world, const item_state *item)
{
    bool wears_out = item->charge <= GMB_MAX_AMOUNT;
    gmbi_put_name(out, item->definition->name);
    gmbi_put_count(out, item->number);
    gmbi_put_count(out, item->written | (wears_out ? WRITTEN(GMB_ITEM_CHARGE) : 0));
    if (wears_out) gmbi_put_number(out, item->charge);
    if (item->written & WRITTEN(GMB_ITEM_MAX_CHARGE)) gmbi_put_number(out, item->max_charge);
    if (item->written & WRITTEN(GMB_ITEM_ABSORPTION)) gmbi_put_number(out, item->absorption);
    if (item->written & WRITTEN(GMB_ITEM_PRIORITY)) gmbi_put_number(out, item->priority);
    gmbi_put_count(out, item->stacks);
    put_reference(out, world, item->source);
    put_deadline(out, world, item->expires_at);
    put_deadline(out, world, item->next_period);
    put_data(out, world, item->data);
}

static void put_written_fields(writer *out, const actor_state *actor)
{
    gmbi_put_count(out, actor->written);
    if (actor->written & WRITTEN(GMB_ACTOR_TEAM)) gmbi_put_name(out, actor->team);
    if (actor->written & WRITTEN(GMB_ACTOR_INVULNERABLE)) gmbi_put_count(out, actor->invulnerable);
    if (actor->written & WRITTEN(GMB_ACTOR_IMMUNE)) gmbi_put_count(out, actor->immune);
    if (actor->written & WRITTEN(GMB_ACTOR_USES_ARMOR)) gmbi_put_count(out, actor->uses_armor);
    if (actor->written & WRITTEN(GMB_ACTOR_DAMAGE_TAKEN)) gmbi_put_number(out, actor->damage_taken);
    if (actor->written & WRITTEN(GMB_ACTOR_DAMAGE_DEALT)) gmbi_put_number(out, actor->damage_dealt);
    if (actor->written & WRITTEN(GMB_ACTOR_HEALING)) gmbi_put_number(out, actor->healing);
}

static void put_flagged_parts(writer *out, const gmb_world *world, const actor_state *actor)
{
    gmbi_put_count(out, (actor->dead ? SAVED_DEAD : 0U) |
                            (actor->has_position ? SAVED_POSITION : 0U) |
                            (actor->was_point_hit ? SAVED_POINT_HIT : 0U) |
                            (actor->has_direction ? SAVED_DIRECTION : 0U) |
                            (actor->has_location ? SAVED_LOCATION : 0U) |
                            (actor->reacting ? SAVED_REACTION : 0U));
    if (actor->has_position) gmbi_put_vector(out, actor->position);
    if (actor->was_point_hit) {
        gmbi_put_name(out, actor->last_bone);
        gmbi_put_name(out, actor->last_region);
    }
    if (actor->has_direction) gmbi_put_vector(out, actor->last_direction);
    if (actor->has_location) gmbi_put_vector(out, actor->last_location);
    if (actor->reacting) {
        gmbi_put_number(out, actor->reaction_impulse);
        put_past(out, world, actor->reaction_start);
    }
}

static void put_actor(writer *out, const gmb_world *world, const actor_state *actor)
{
    gmbi_put_name(out, actor->definition->name);
    gmbi_put_string(out, actor->label->text, strlen(actor->label->text));
    gmbi_put_count(out, actor->vital_count);
    for (size_t i = 0; i < actor->vital_count; i++)
        put_vital(out, world, &actor->vitals[i]);
    put_written_fields(out, actor);
    put_flagged_parts(out, world, actor);
    gmbi_put_count(out, actor->credit_count);
    for (size_t i = 0; i < actor->credit_count; i++) {
        put_reference(out, world, actor->credits[i].attacker);
        put_past(out, world, actor->credits[i].at);
    }
    put_data(out, world, actor->data);
    gmbi_put_count(out, actor->item_count);
    for (const item_state *item = actor->items; item; item = item->next)
        put_item(out, world, item);
}

static void put_world(writer *out, const gmb_world *world)
{
    const world_values *values = &world->state.values;
    gmbi_put_count(out, (uint64_t)values->now);
    gmbi_put_word(out, values->random);
    gmbi_put_count(out, values->next_id);
    gmbi_put_count(out, values->next_item);
    gmbi_put_number(out, values->friendly_fire);
    gmbi_put_number(out, values->gravity);
    gmbi_put_count(out, (uint64_t)values->assist_window);

    /* All ids come first, so that a reference can point forward. */
    uint64_t last_id = 0;
    FOR_EACH_ACTOR(actor, world)
    {
        gmbi_put_count(out, gmbi_id_of(actor) - last_id);
        last_id = gmbi_id_of(actor);
    }
    gmbi_put_count(out, 0);
    put_data(out, world, values->data);
    FOR_EACH_ACTOR(actor, world)
    put_actor(out, world, actor);
}

static gmb_status write_save(gmb_world *world, array *bytes, uint64_t *checksum)
{
    static const unsigned char blank[SAVE_HEADER_SIZE] = {0};
    writer out = {.heap = &world->heap, .bytes = *bytes, .stamp = ++world->save_stamp};
    out.bytes.count = 0;
    gmbi_put_bytes(&out, blank, SAVE_HEADER_SIZE);
    put_world(&out, world);
    gmbi_put_bytes(&out, blank, SAVE_TRAILER_SIZE);
    *bytes = out.bytes;
    if (out.status == GMB_OK) *checksum = gmbi_seal_save(bytes->entries, bytes->count);
    return out.status;
}

gmb_status gmb_save(gmb_world *world, const void **bytes, size_t *size)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "save"));
    CHECK(gmbi_check_output(world, bytes));
    CHECK(gmbi_check_output(world, size));
    uint64_t checksum = 0;
    CHECK(write_save(world, &world->saved_bytes, &checksum));
    CHECK(gmbi_remember_save(world, checksum));
    *bytes = world->saved_bytes.entries;
    *size = world->saved_bytes.count;
    return GMB_OK;
}

gmb_status gmb_hash(gmb_world *world, uint64_t *hash)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "hash the world"));
    CHECK(gmbi_check_output(world, hash));
    array bytes = {0};
    gmb_status status = write_save(world, &bytes, hash);
    gmbi_array_free(&world->heap, &bytes);
    return status;
}
