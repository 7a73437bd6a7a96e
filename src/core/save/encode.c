#include "save/encode.h"

#include "base/digest.h"
#include "save/format.h"
#include "state/actor.h"
#include "state/instance_fields.h"
#include "state/item.h"
#include "state/vital.h"

#include <string.h>

/* ---- Bytes ----------------------------------------------------------------------------------- */

enum { LONGEST_COUNT = 10 };

/* The end of the bytes, with room for `size` more; or NULL. */
static unsigned char *reserve_bytes(writer *out, size_t size)
{
    if (out->status == GMB_OK) out->status = gmbi_array_reserve(out->heap, &out->bytes, size, 1);
    return out->status == GMB_OK ? (unsigned char *)out->bytes.entries + out->bytes.count : NULL;
}

void gmbi_put_bytes(writer *out, const void *bytes, size_t size)
{
    unsigned char *end = reserve_bytes(out, size);
    if (!end) return;
    memcpy(end, bytes, size);
    out->bytes.count += size;
}

void gmbi_put_long_count(writer *out, uint64_t count)
{
    unsigned char *end = reserve_bytes(out, LONGEST_COUNT);
    if (!end) return;
    size_t size = 0;
    for (; count >= 0x80; count >>= 7U)
        end[size++] = (unsigned char)(count | 0x80U);
    end[size++] = (unsigned char)count;
    out->bytes.count += size;
}

static void put_word(writer *out, uint64_t word)
{
    unsigned char bytes[8];
    gmbi_store_word(bytes, word);
    gmbi_put_bytes(out, bytes, sizeof bytes);
}

static void put_number(writer *out, double number)
{
    if (number >= 0 && number == gmbi_truncate(number)) {
        gmbi_put_count(out, (uint64_t)(int64_t)number + 1);
        return;
    }
    gmbi_put_count(out, 0);
    put_word(out, gmbi_bits_of(number));
}

static void put_vector(writer *out, gmb_vector vector)
{
    put_number(out, vector.x);
    put_number(out, vector.y);
    put_number(out, vector.z);
}

static void put_string(writer *out, const char *text, size_t length)
{
    gmbi_put_count(out, length);
    gmbi_put_bytes(out, text, length);
}

/* may be NULL */
static void put_name(writer *out, name *spelling)
{
    size_t *number = spelling ? gmbi_name_number(out->heap, out->numbers, spelling) : NULL;
    if (spelling && !number) out->status = gmbi_last_failure(out->heap->errors);
    if (!number || *number) {
        gmbi_put_count(out, number ? *number : 0);
        return;
    }
    *number = ++out->name_count;
    gmbi_put_count(out, *number);
    put_string(out, spelling->text, strlen(spelling->text));
}

/* ---- The state ------------------------------------------------------------------------------- */

typedef struct encoder {
    writer *out;
    const gmb_world *world;
    const actor_state *exported; /* NULL in a whole save */
    bool is_merge_key;
} encoder;

static unsigned bit_if(bool condition, unsigned bit)
{
    return condition ? bit : 0;
}

/* ---- Parts that actors, vitals and items share ----------------------------------------------- */

/* 0 for an actor that is gone, or is not in the export. */
static uint64_t reference_to(const encoder *job, gmb_actor handle)
{
    if (!handle.serial) return 0;
    const actor_state *actor = gmbi_find_actor(job->world, handle);
    if (job->exported) return actor == job->exported ? EXPORTED_ID : 0;
    return actor ? gmbi_id_of(actor) : 0;
}

static void put_reference(const encoder *job, gmb_actor handle)
{
    gmbi_put_count(job->out, reference_to(job, handle));
}

static uint64_t time_since(const encoder *job, const actor_state *actor, flicks time)
{
    return gmbi_time_between(time, gmbi_actor_clock(job->world, actor));
}

static void put_amount(const encoder *job, double amount)
{
    put_number(job->out, job->is_merge_key ? gmbi_without_last_bits(amount) : amount);
}

static void put_deadline(writer *out, flicks time, flicks now)
{
    gmbi_put_count(out, time == NEVER ? 0 : (uint64_t)(time - now) + 1);
}

static void put_datum(const encoder *job, gmb_value value)
{
    writer *out = job->out;
    if (value.type == GMB_BOOLEAN) {
        gmbi_put_count(out, value.boolean ? SAVED_TRUE : SAVED_FALSE);
    } else if (value.type == GMB_NUMBER) {
        gmbi_put_count(out, SAVED_NUMBER);
        put_number(out, value.number);
    } else if (value.type == GMB_STRING) {
        gmbi_put_count(out, SAVED_STRING);
        put_string(out, value.string, value.count);
    } else {
        gmbi_put_count(out, SAVED_ACTOR);
        put_reference(job, value.actor);
    }
}

static void put_data(const encoder *job, const data_map *data)
{
    gmbi_put_count(job->out, gmbi_data_count(data));
    for (size_t i = 0; i < gmbi_data_count(data); i++) {
        const gmb_field entry = gmbi_data_at(data, i);
        put_string(job->out, entry.key, strlen(entry.key));
        put_datum(job, entry.value);
    }
}

static void put_stats(const encoder *job, const data_map *stats)
{
    gmbi_put_count(job->out, gmbi_data_count(stats));
    for (size_t i = 0; i < gmbi_data_count(stats); i++) {
        const gmb_field entry = gmbi_data_at(stats, i);
        const name *key = gmbi_find_key(&job->world->catalog.names, entry.key);
        put_name(job->out, gmbi_defined(key, SPACE_STAT)->name);
        put_number(job->out, entry.value.number);
    }
}

/* Only an item's overrides can lie in `details`. */
static void put_overrides(writer *out, const field_table *table, unsigned own, const void *instance,
                          const item_details *details)
{
    if (!own) return;
    FOR_EACH_OVERRIDE (row, *table) {
        if (!(own & row->own_bit)) continue;
        const void *member = (const char *)(row->in_details ? details : instance) + row->offset;
        if (row->kind == HOLDS_BOOLEAN)
            gmbi_put_count(out, *(const bool *)member);
        else if (row->kind == HOLDS_NAME)
            put_name(out, *(name *const *)member);
        else if (row->kind == HOLDS_TIME)
            gmbi_put_count(out, (uint64_t) * (const flicks *)member);
        else
            put_number(out, *(const double *)member);
    }
}

/* ---- Vitals ---------------------------------------------------------------------------------- */

/* A vital that drains counts as hurt until the drain ends, whenever it was last hit. */
static bool hurt_still_matters(const encoder *job, const actor_state *actor,
                               const vital_state *vital)
{
    return vital->flow.drain == 0 &&
           time_since(job, actor, vital->hurt_at) < (uint64_t)vital->flow.regen_delay;
}

static void put_vital(const encoder *job, const actor_state *actor, const vital_state *vital)
{
    writer *out = job->out;
    put_name(out, vital->definition->name);
    gmbi_put_count(out, vital->own | bit_if(vital->has_floor, SAVED_FLOOR));
    put_overrides(out, &gmbi_vital_fields, vital->own, vital, &gmbi_no_details);
    put_amount(job, job->exported ? gmbi_value_held_to_max(job->world, actor, vital)
                                  : gmbi_vital_value(job->world, actor, vital));
    const bool was_hurt =
        vital->hurt_at != NEVER_HURT && (!job->exported || hurt_still_matters(job, actor, vital));
    gmbi_put_count(out, was_hurt ? time_since(job, actor, vital->hurt_at) + 1 : 0);
    if (job->exported) return;

    gmbi_put_count(out, vital->flows);
    if (!vital->flows) return;
    put_number(out, vital->value);
    gmbi_put_count(out, time_since(job, actor, vital->since));
}

/* ---- Items ----------------------------------------------------------------------------------- */

static void put_flagged_item_parts(const encoder *job, const item_state *item)
{
    writer *out = job->out;
    const item_details *details = gmbi_details(item);
    /* Equipping gives an item a new age, so a stowed one's is never read. */
    const bool has_age = !job->exported && item->presence != ITEM_STOWED;
    const unsigned flags =
        bit_if(has_age && item->age != item->id, SAVED_AGE) |
        bit_if(details->source.serial && !reference_to(job, details->source), SAVED_SOURCE_GONE) |
        bit_if(details->source_team, SAVED_SOURCE_TEAM) |
        bit_if(reference_to(job, details->credit), SAVED_CREDIT) |
        bit_if(gmbi_data_count(details->own_stats) > 0, SAVED_ITEM_STATS);
    gmbi_put_count(out, flags);
    if (flags & SAVED_AGE) gmbi_put_count(out, item->age);
    if (flags & SAVED_SOURCE_TEAM) put_name(out, details->source_team);
    if (flags & SAVED_CREDIT) put_reference(job, details->credit);
    if (flags & SAVED_ITEM_STATS) put_stats(job, details->own_stats);
}

static void put_item(const encoder *job, const item_state *item)
{
    writer *out = job->out;
    const item_details *details = gmbi_details(item);
    const bool wears_out = item->charge <= GMB_MAX_AMOUNT;
    put_name(out, item->definition->name);
    if (!job->exported) gmbi_put_count(out, item->id);
    gmbi_put_count(out, item->own | bit_if(wears_out, SAVED_CHARGE));
    if (wears_out) put_amount(job, item->charge);
    put_overrides(out, &gmbi_item_fields, item->own, item, details);
    gmbi_put_count(out, item->stacks);
    put_reference(job, details->source);

    const flicks now = gmbi_item_clock(job->world, item);
    put_deadline(out, details->expires_at, now);
    put_deadline(out, details->next_period, now);
    put_data(job, details->data);
    if (details->expires_at != NEVER) gmbi_put_count(out, (uint64_t)details->duration);
    put_flagged_item_parts(job, item);
}

/* ---- Actors ---------------------------------------------------------------------------------- */

static bool is_still_reacting(const encoder *job, const actor_state *actor)
{
    const reaction_form *form = actor->definition->actor.reaction;
    return form && time_since(job, actor, actor->reaction_start) < (uint64_t)form->recover;
}

static unsigned flags_of(const encoder *job, const actor_state *actor)
{
    return bit_if(actor->dead, SAVED_DEAD) | bit_if(actor->has_position, SAVED_POSITION) |
           bit_if(actor->was_point_hit, SAVED_POINT_HIT) |
           bit_if(actor->has_direction, SAVED_DIRECTION) |
           bit_if(actor->has_location, SAVED_LOCATION) |
           bit_if(actor->reacting && (!job->exported || is_still_reacting(job, actor)),
                  SAVED_REACTION) |
           bit_if(reference_to(job, actor->master), SAVED_MASTER) | bit_if(actor->bag, SAVED_BAG) |
           bit_if(gmbi_data_count(actor->own_stats) > 0, SAVED_ACTOR_STATS) |
           bit_if(actor->paused, SAVED_PAUSED);
}

static void put_flagged_actor_parts(const encoder *job, const actor_state *actor, unsigned flags)
{
    writer *out = job->out;
    gmbi_put_count(out, flags);
    if (flags & SAVED_POSITION) put_vector(out, actor->position);
    if (flags & SAVED_POINT_HIT) {
        put_name(out, actor->last_bone);
        put_name(out, actor->last_region);
    }
    if (flags & SAVED_DIRECTION) put_vector(out, actor->last_direction);
    if (flags & SAVED_LOCATION) put_vector(out, actor->last_location);
    if (flags & SAVED_REACTION) {
        put_number(out, actor->reaction_impulse);
        gmbi_put_count(out, time_since(job, actor, actor->reaction_start));
    }
    if (flags & SAVED_MASTER) put_reference(job, actor->master);
    if (flags & SAVED_ACTOR_STATS) put_stats(job, actor->own_stats);
}

static void put_credits(const encoder *job, const actor_state *actor)
{
    gmbi_put_count(job->out, actor->credit_count);
    for (size_t i = 0; i < actor->credit_count; i++) {
        put_reference(job, actor->credits[i].attacker);
        gmbi_put_count(job->out, gmbi_time_between(actor->credits[i].at, gmbi_now(job->world)));
    }
}

/* An export may be made by a listener of a death, and then leaves out the effects that this ends.
 */
static void put_held_items(const encoder *job, const actor_state *actor)
{
    const uint64_t first_to_stay =
        job->exported ? gmbi_first_effect_to_stay(&job->world->call, actor) : 0;
    size_t count = actor->item_count;
    for (const item_state *item = actor->items; item && first_to_stay; item = item->next)
        count -= gmbi_ends_at_death(item, first_to_stay);
    gmbi_put_count(job->out, count);
    for (const item_state *item = actor->items; item; item = item->next)
        if (!gmbi_ends_at_death(item, first_to_stay)) put_item(job, item);
}

static void put_actor(const encoder *job, const actor_state *actor)
{
    writer *out = job->out;
    put_name(out, actor->definition->name);
    put_string(out, actor->name->text, strlen(actor->name->text));
    gmbi_put_count(out, actor->vital_count);
    for (size_t i = 0; i < actor->vital_count; i++)
        put_vital(job, actor, &actor->vitals[i]);
    gmbi_put_count(out, actor->own);
    put_overrides(out, &gmbi_actor_fields, actor->own, actor, &gmbi_no_details);
    const unsigned point_hit = SAVED_POINT_HIT | SAVED_DIRECTION | SAVED_LOCATION | SAVED_REACTION;
    const unsigned flags = flags_of(job, actor) & ~bit_if(job->is_merge_key, point_hit);
    put_flagged_actor_parts(job, actor, flags);
    if (!job->exported) put_credits(job, actor);
    put_data(job, actor->data);
    put_held_items(job, actor);
    if (flags & SAVED_BAG) gmbi_put_count(out, actor->bag_count);
    for (list_link *link = actor->bag; link; link = link->next)
        put_item(job, gmbi_stowed_at(link));
}

void gmbi_encode_export(writer *out, const gmb_world *world, const actor_state *actor)
{
    put_actor(&(encoder){out, world, actor, false}, actor);
}

void gmbi_encode_merge_key(writer *out, const gmb_world *world, const actor_state *actor)
{
    put_actor(&(encoder){out, world, actor, true}, actor);
}

void gmbi_encode_world(writer *out, const gmb_world *world)
{
    const encoder job = {out, world, NULL, false};
    const world_values *values = &world->state.values;
    gmbi_put_count(out, (uint64_t)values->now);
    put_word(out, values->random);
    gmbi_put_count(out, values->next_id);
    gmbi_put_count(out, values->next_item);
    put_number(out, values->friendly_fire);
    put_number(out, values->gravity);
    gmbi_put_count(out, (uint64_t)values->assist_window);

    /* All ids come first, so that a reference can point forward. */
    uint64_t last_id = 0;
    FOR_EACH_ACTOR (actor, world) {
        gmbi_put_count(out, gmbi_id_of(actor) - last_id);
        last_id = gmbi_id_of(actor);
    }
    gmbi_put_count(out, 0);
    put_data(&job, values->data);
    FOR_EACH_ACTOR (actor, world)
        put_actor(&job, actor);
}
