/* Writing the world's state, as docs/save-format.md lays it out. */
#include "save/envelope.h"
#include "save/roster.h"
#include "save/writer.h"
#include "state/access.h"
#include "state/entities.h"
#include "state/instance_fields.h"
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

/* `details` is NULL but for an item. */
static void put_overrides(writer *out, const field_table *table, unsigned own, const void *instance,
                          const item_details *details)
{
    FOR_EACH_OVERRIDE (row, *table) {
        if (!(own & row->own_bit)) continue;
        const void *member = (const char *)(row->in_details ? details : instance) + row->offset;
        if (row->kind == HOLDS_BOOLEAN)
            gmbi_put_count(out, *(const bool *)member);
        else if (row->kind == HOLDS_NAME)
            gmbi_put_name(out, *(name *const *)member);
        else
            gmbi_put_number(out, *(const double *)member);
    }
}

static void put_vital(writer *out, const gmb_world *world, const vital_state *vital)
{
    gmbi_put_name(out, vital->definition->name);
    gmbi_put_count(out, vital->own);
    put_overrides(out, &gmbi_vital_fields, vital->own, vital, NULL);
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
    gmbi_put_count(out, item->age);
    gmbi_put_count(out, item->own | (wears_out ? SAVED_CHARGE : 0U));
    if (wears_out) gmbi_put_number(out, item->charge);
    const item_details *details = gmbi_details(item);
    put_overrides(out, &gmbi_item_fields, item->own, item, details);
    gmbi_put_count(out, item->stacks);
    put_reference(out, world, details->source);
    put_deadline(out, world, details->expires_at);
    put_deadline(out, world, details->next_period);
    put_data(out, world, details->data);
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
    gmbi_put_string(out, actor->name->text, strlen(actor->name->text));
    gmbi_put_count(out, actor->vital_count);
    for (size_t i = 0; i < actor->vital_count; i++)
        put_vital(out, world, &actor->vitals[i]);
    gmbi_put_count(out, actor->own);
    put_overrides(out, &gmbi_actor_fields, actor->own, actor, NULL);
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
    FOR_EACH_ACTOR (actor, world) {
        gmbi_put_count(out, gmbi_id_of(actor) - last_id);
        last_id = gmbi_id_of(actor);
    }
    gmbi_put_count(out, 0);
    put_data(out, world, values->data);
    FOR_EACH_ACTOR (actor, world)
        put_actor(out, world, actor);
}

static gmb_status write_save(gmb_world *world, array *bytes, name_numbers *numbers,
                             uint64_t *checksum)
{
    static const unsigned char blank[SAVE_HEADER_SIZE] = {0};
    writer out = {.heap = &world->heap, .bytes = *bytes, .numbers = numbers};
    gmbi_forget_name_numbers(out.numbers);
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
    CHECK(write_save(world, &world->scratch.saved_bytes, &world->scratch.name_numbers, &checksum));
    CHECK(gmbi_remember_save(world, checksum));
    *bytes = world->scratch.saved_bytes.entries;
    *size = world->scratch.saved_bytes.count;
    return GMB_OK;
}

gmb_status gmb_hash(gmb_world *world, uint64_t *hash)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "hash the world"));
    CHECK(gmbi_check_output(world, hash));
    array bytes = {0};
    name_numbers numbers = {.save = 0};
    gmb_status status = write_save(world, &bytes, &numbers, hash);
    gmbi_array_free(&world->heap, &numbers.by_name);
    gmbi_array_free(&world->heap, &bytes);
    return status;
}
