#include "state/records.h"

#include "state/parts.h"

#include <string.h>

enum { MAX_SPARE_RECORDS = 4 };

gmb_status gmbi_add_spare_record(gmb_world *world)
{
    hit_record *record = gmbi_allocate(&world->heap, sizeof *record);
    if (!record) return gmbi_last_failure(&world->errors);
    gmbi_list_append(&world->records, &record->in_world);
    record->next_spare = world->spare_records;
    world->spare_records = record;
    return GMB_OK;
}

gmb_status gmbi_provide_record(gmb_world *world, hit_state *hit)
{
    if (hit->record) return GMB_OK;
    while (!world->spare_records || !world->spare_records->next_spare)
        CHECK(gmbi_add_spare_record(world));
    gmbi_publish(world, hit);
    return GMB_OK;
}

static void take_record(gmb_world *world, hit_state *hit)
{
    static const gmb_hit blank = {.type = "generic"};
    hit_record *record = hit->record = world->spare_records;
    world->spare_records = record->next_spare;
    record->target = hit->target;
    record->changes.count = record->sent_count = 0;

    /* A copy, since compilers clear this many bytes with an instruction that is slow to start. */
    gmb_hit *shown = &record->shown;
    memcpy(shown, &blank, offsetof(gmb_hit, direction));
    shown->target = gmbi_actor_handle(hit->target);
    shown->item_name = hit->item_definition ? hit->item_definition->name->text : NULL;
    if (hit->item_definition) shown->item = hit->item;
}

gmb_hit *gmbi_publish(gmb_world *world, hit_state *hit)
{
    if (!hit->record) take_record(world, hit);
    hit->record->has_landed = hit->phase == HIT_ANNOUNCING;
    gmb_hit *shown = &hit->record->shown;
    shown->source = gmbi_actor_handle(hit->source);
    shown->credit = gmbi_actor_handle(hit->credit);
    const definition *vital = gmbi_defined(hit->vital, SPACE_VITAL);
    shown->vital = (vital ? vital->name : hit->vital)->text;
    shown->bone = gmbi_text_of(hit->bone);
    shown->region = gmbi_text_of(hit->region);
    shown->raw = hit->raw;
    shown->impulse = hit->impulse;
    shown->absorbed = hit->absorbed;
    shown->dealt = hit->dealt;
    shown->left = hit->left;
    shown->depth = world->call.depth;
    shown->traced = hit->traced;
    shown->has_direction = hit->has_direction;
    shown->has_location = hit->has_location;
    if (hit->has_direction) shown->direction = hit->direction;
    if (hit->has_location) shown->location = hit->location;

    const hit_part *first = gmbi_first_part(hit, hit->view);
    shown->type = first->type->name->text;
    shown->penetration = first->penetration;
    shown->flat_penetration = first->flat_penetration;
    shown->amount = gmbi_total_of(hit, hit->view);
    gmb_hit_part *next = shown->parts;
    FOR_EACH_PART (part, hit)
        if (hit->view & gmbi_part_bit(hit, part))
            *next++ =
                (gmb_hit_part){part->type->name->text, part->amount, gmbi_dealt_by(hit, part)};
    shown->part_count = (size_t)(next - shown->parts);
    return shown;
}

static void free_record(gmb_world *world, hit_record *record)
{
    gmbi_list_remove(&world->records, &record->in_world);
    gmbi_data_release(&world->heap, record->data);
    gmbi_array_free(&world->heap, &record->steps);
    gmbi_array_free(&world->heap, &record->changes);
    gmbi_array_free(&world->heap, &record->followups);
    gmbi_free(&world->heap, record, sizeof *record);
}

static void recycle(gmb_world *world, hit_record *record)
{
    if (record->shown.followup_count) {
        for (size_t i = 0; i < record->shown.followup_count; i++)
            gmb_hit_release(world, gmb_hit_followup(&record->shown, i));
        gmbi_array_free(&world->heap, &record->followups);
    }
    gmbi_data_release(&world->heap, record->data);
    record->data = NULL;

    size_t spares = 0;
    for (const hit_record *spare = world->spare_records; spare; spare = spare->next_spare)
        spares++;
    if (spares >= MAX_SPARE_RECORDS) {
        free_record(world, record);
        return;
    }
    record->next_spare = world->spare_records;
    world->spare_records = record;
}

void gmbi_finish_record(gmb_world *world, hit_record *record)
{
    record->shown.finished = true;
    if (!record->references) recycle(world, record);
}

void gmbi_free_records(gmb_world *world)
{
    while (world->records)
        free_record(world, CONTAINER_OF(world->records, hit_record, in_world));
}

void gmb_hit_keep(gmb_world *world, const gmb_hit *hit)
{
    if (!world || !hit) return;
    hit_record *kept = gmbi_record_of(hit);
    if (kept->is_copy || kept->references++ > 0) return;
    kept->shown.target_id = gmbi_id_of(kept->target);
    /* Names are too short to be worth calls of strlen and memcpy. */
    char *copy = kept->shown.target_name;
    for (const char *text = kept->target->name->text; *text; text++)
        *copy++ = *text;
    *copy = '\0';
}

void gmb_hit_release(gmb_world *world, const gmb_hit *hit)
{
    if (!world || !hit) return;
    hit_record *kept = gmbi_record_of(hit);
    if (kept->references && --kept->references == 0 && hit->finished) recycle(world, kept);
}

const gmb_step *gmb_hit_step(const gmb_hit *hit, size_t index)
{
    if (!hit || index >= hit->step_count) return NULL;
    return &((const trace_step *)gmbi_record_of(hit)->steps.entries)[index].shown;
}

const gmb_part_change *gmb_hit_step_change(const gmb_hit *hit, size_t step, size_t index)
{
    const trace_step *found = (const trace_step *)gmb_hit_step(hit, step);
    if (!found || index >= found->shown.change_count) return NULL;
    return (const gmb_part_change *)gmbi_record_of(hit)->changes.entries + found->first_change +
           index;
}

const gmb_hit *gmb_hit_followup(const gmb_hit *hit, size_t index)
{
    if (!hit || index >= hit->followup_count) return NULL;
    return ((const gmb_hit *const *)gmbi_record_of(hit)->followups.entries)[index];
}
