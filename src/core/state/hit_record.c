#include "state/hit_record.h"

#include "state/running.h"

#include <string.h>

/* ---- Filling and keeping --------------------------------------------------------------------- */

enum { MAX_SPARE_RECORDS = 4 };

static void keep_as_spare(gmb_world *world, hit_record *record)
{
    record->next_spare = world->spare_records;
    world->spare_records = record;
    world->spare_record_count++;
}

gmb_status gmbi_add_spare_record(gmb_world *world)
{
    hit_record *record = gmbi_allocate(&world->heap, sizeof *record);
    if (!record) return gmbi_last_failure(&world->errors);
    record->shown.original = &record->shown;
    gmbi_list_append(&world->records, &record->in_world);
    keep_as_spare(world, record);
    return GMB_OK;
}

gmb_status gmbi_provide_record(gmb_world *world, hit_state *hit)
{
    if (hit->record) return GMB_OK;
    while (world->spare_record_count < 2)
        CHECK(gmbi_add_spare_record(world));
    gmbi_publish(world, hit);
    return GMB_OK;
}

/* Fills in what does not change while a hit runs, or what only its steps write. */
static inline void take_record(gmb_world *world, hit_state *hit)
{
    hit_record *record = hit->record = world->spare_records;
    world->spare_records = record->next_spare;
    world->spare_record_count--;
    record->changes.count = record->sent_count = 0;

    gmb_hit *shown = &record->shown;
    shown->target = gmbi_actor_handle(hit->target);
    shown->target_id = gmbi_id_of(hit->target);
    const char *text = hit->target->name->text;
    for (size_t done = 0; done == 0 || text[done - 1]; done += NAME_CHUNK)
        memcpy(shown->target_name + done, text + done, NAME_CHUNK);
    shown->item = hit->item_definition ? hit->item : (gmb_item){0};
    shown->item_name = hit->item_definition ? hit->item_definition->name->text : NULL;
    shown->blocked = NULL;
    shown->overkill = 0;
    shown->rescued = shown->killed = shown->finished = shown->has_data = false;
    shown->assist_count = 0;
    shown->killer = (gmb_actor){0};
    shown->followup_count = shown->step_count = shown->skipped_count = 0;
}

static void publish_parts(hit_state *hit, gmb_hit *shown)
{
    gmb_hit_part *next = shown->parts;
    FOR_EACH_PART (part, hit)
        if (hit->view & gmbi_part_bit(hit, part))
            *next++ =
                (gmb_hit_part){part->type->name->text, part->amount, gmbi_dealt_by(hit, part)};
    shown->part_count = (size_t)(next - shown->parts);
    shown->amount = gmbi_total_of(hit, hit->view);
}

gmb_hit *gmbi_publish(gmb_world *world, hit_state *hit)
{
    if (!hit->record) take_record(world, hit);
    gmb_hit *shown = &hit->record->shown;
    shown->landed = hit->phase == HIT_ANNOUNCING;
    shown->source = gmbi_actor_handle(hit->source);
    shown->credit = gmbi_actor_handle(hit->credit);
    const definition *vital = hit->vital->key->definitions[SPACE_VITAL];
    shown->vital = (vital && vital->exists ? vital->name : hit->vital)->text;
    shown->bone = gmbi_text_of(hit->bone);
    shown->region = gmbi_text_of(hit->region);
    shown->raw = hit->raw;
    shown->impulse = hit->impulse;
    shown->absorbed = gmbi_snap(hit->absorbed);
    shown->dealt = hit->dealt;
    shown->left = hit->left;
    shown->depth = world->call.depth;
    shown->traced = hit->traced;
    shown->has_direction = hit->has_direction;
    shown->has_location = hit->has_location;
    if (hit->has_direction) shown->direction = hit->direction;
    if (hit->has_location) shown->location = hit->location;

    const hit_part *first = hit->part_count == 1 ? hit->parts : gmbi_first_part(hit, hit->view);
    shown->type = first->type->name->text;
    shown->penetration = first->penetration;
    shown->flat_penetration = first->flat_penetration;
    shown->amount = first->amount;
    shown->part_count = 1;
    shown->parts[0] = (gmb_hit_part){shown->type, first->amount, hit->dealt};
    if (RARELY(hit->part_count > 1)) publish_parts(hit, shown);
    return shown;
}

static NEVER_INLINE void free_record(gmb_world *world, hit_record *record)
{
    gmbi_list_remove(&world->records, &record->in_world);
    gmbi_data_release(&world->heap, record->data);
    gmbi_array_free(&world->heap, &record->steps);
    gmbi_array_free(&world->heap, &record->skipped);
    gmbi_array_free(&world->heap, &record->changes);
    gmbi_array_free(&world->heap, &record->followups);
    gmbi_free(&world->heap, record, sizeof *record);
}

static NEVER_INLINE void release_contents(gmb_world *world, hit_record *record)
{
    for (size_t i = 0; i < record->shown.followup_count; i++)
        gmb_hit_release(world, gmb_hit_followup(&record->shown, i));
    gmbi_array_free(&world->heap, &record->followups);
    gmbi_data_release(&world->heap, record->data);
    record->data = NULL;
}

static inline void recycle(gmb_world *world, hit_record *record)
{
    if (RARELY(record->shown.followup_count || record->data)) release_contents(world, record);

    if (world->spare_record_count < MAX_SPARE_RECORDS)
        keep_as_spare(world, record);
    else
        free_record(world, record);
}

void gmbi_finish_record(gmb_world *world, hit_record *record)
{
    record->shown.finished = record->shown.landed = true;
    if (!record->references) recycle(world, record);
}

void gmbi_free_records(gmb_world *world)
{
    while (world->records)
        free_record(world, CONTAINER_OF(world->records, hit_record, in_world));
}

void gmb_hit_keep(gmb_world *world, const gmb_hit *hit)
{
    hit_record *kept = world && hit ? gmbi_record_of(hit) : NULL;
    if (kept && !kept->is_copy) kept->references++;
}

void gmb_hit_release(gmb_world *world, const gmb_hit *hit)
{
    hit_record *kept = world && hit ? gmbi_record_of(hit) : NULL;
    if (kept && kept->references && --kept->references == 0 && hit->finished) recycle(world, kept);
}

const gmb_step *gmb_hit_step(const gmb_hit *hit, size_t index)
{
    if (!hit || index >= hit->step_count || !gmbi_record_of(hit)) return NULL;
    return &((const trace_step *)gmbi_record_of(hit)->steps.entries)[index].shown;
}

const gmb_part_change *gmb_hit_step_change(const gmb_hit *hit, size_t step, size_t index)
{
    const trace_step *found = (const trace_step *)gmb_hit_step(hit, step);
    if (!found || index >= found->shown.change_count) return NULL;
    return (const gmb_part_change *)gmbi_record_of(hit)->changes.entries + found->first_change +
           index;
}

const gmb_skipped *gmb_hit_skipped(const gmb_hit *hit, size_t index)
{
    if (!hit || index >= hit->skipped_count || !gmbi_record_of(hit)) return NULL;
    return &((const skipped_piece *)gmbi_record_of(hit)->skipped.entries)[index].shown;
}

const gmb_hit *gmb_hit_followup(const gmb_hit *hit, size_t index)
{
    if (!hit || index >= hit->followup_count || !gmbi_record_of(hit)) return NULL;
    return ((const gmb_hit *const *)gmbi_record_of(hit)->followups.entries)[index];
}

/* ---- Copying --------------------------------------------------------------------------------- */

static size_t steps_size(const gmb_hit *hit)
{
    return gmbi_aligned(hit->step_count * sizeof(trace_step));
}

static size_t changes_size(const gmb_hit *hit)
{
    return gmbi_record_of(hit)->changes.count * sizeof(gmb_part_change);
}

static size_t followups_size(const gmb_hit *hit)
{
    return gmbi_aligned(hit->followup_count * sizeof(const gmb_hit *));
}

/* Most hits have nothing that their gmb_hit lacks. */
static bool needs_record(const gmb_hit *hit)
{
    return gmbi_record_of(hit) && (hit->traced || hit->has_data);
}

size_t gmb_hit_copy_size(const gmb_hit *hit)
{
    if (!hit) return 0;
    if (!needs_record(hit)) return gmbi_aligned(sizeof *hit);
    size_t size = gmbi_aligned(sizeof(hit_record)) + steps_size(hit) +
                  gmbi_aligned(hit->skipped_count * sizeof(skipped_piece)) +
                  gmbi_aligned(changes_size(hit)) + followups_size(hit) +
                  gmbi_data_copy_size(gmbi_record_of(hit)->data);
    for (size_t i = 0; i < hit->followup_count; i++)
        size += gmb_hit_copy_size(gmb_hit_followup(hit, i));
    return size;
}

/* Moves the array's first `used` bytes to `end`, and returns the new end. */
static char *move_entries(array *list, size_t used, char *end)
{
    if (used) memcpy(end, list->entries, used);
    list->entries = end;
    return end + gmbi_aligned(used);
}

const gmb_hit *gmb_hit_copy(const gmb_hit *hit, void *room)
{
    if (!hit || !hit->landed || !room) return NULL;
    gmb_hit *shown = memcpy(room, hit, needs_record(hit) ? sizeof(hit_record) : sizeof *hit);
    shown->finished = true;
    shown->original = needs_record(hit) ? shown : NULL;
    if (!shown->original) return shown;

    hit_record *copy = room;
    copy->is_copy = true;
    copy->references = 0;
    char *end = (char *)room + gmbi_aligned(sizeof *copy);
    end = move_entries(&copy->steps, hit->step_count * sizeof(trace_step), end);
    end = move_entries(&copy->skipped, hit->skipped_count * sizeof(skipped_piece), end);
    end = move_entries(&copy->changes, changes_size(hit), end);
    end = move_entries(&copy->followups, hit->followup_count * sizeof(const gmb_hit *), end);

    const gmb_hit **followups = copy->followups.entries;
    for (size_t i = 0; i < hit->followup_count; i++) {
        followups[i] = gmb_hit_copy(followups[i], end);
        end += gmb_hit_copy_size(followups[i]);
    }
    copy->data = gmbi_data_copy(copy->data, end);
    return &copy->shown;
}
