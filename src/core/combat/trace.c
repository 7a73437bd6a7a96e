#include "combat/trace.h"

#include "state/faults.h"
#include "state/parts.h"

void gmbi_remember_parts(hit_state *hit)
{
    hit->traced_amount = gmbi_total(hit);
    hit->traced_count = hit->part_count;
    memcpy(hit->traced_parts, hit->parts, hit->part_count * sizeof(hit_part));
}

/* Returns how many it listed, which is none if there was no room. */
static size_t list_changes(gmb_world *world, hit_record *record, const gmb_part_change *changes,
                           size_t count)
{
    array *list = &record->changes;
    if (!count ||
        !gmbi_succeeded(world, gmbi_array_reserve(&world->heap, list, count, sizeof *changes)))
        return 0;
    memcpy((gmb_part_change *)list->entries + list->count, changes, count * sizeof *changes);
    list->count += count;
    return count;
}

void gmbi_start_trace(gmb_world *world, hit_state *hit)
{
    hit->traced = true;
    gmbi_remember_parts(hit);
    gmbi_publish(world, hit);
    gmb_part_change sent[GMB_MAX_PARTS] = {{NULL, 0, 0}};
    for (size_t i = 0; i < hit->part_count; i++)
        sent[i] = (gmb_part_change){hit->parts[i].type->name->text, 0, hit->parts[i].amount};
    hit->record->first_type = sent->type;
    if (hit->part_count > 1)
        hit->record->sent_count = list_changes(world, hit->record, sent, hit->part_count);
}

/* Pairs each part with an earlier one of its type, since a hook may have reordered them. */
static size_t find_changes(const hit_state *hit, gmb_part_change changes[GMB_MAX_PARTS * 2])
{
    const hit_part *old = hit->traced_parts;
    if (hit->part_count == 1 && hit->traced_count == 1 && old->type == hit->parts->type) return 0;
    size_t count = 0;
    bool is_paired[GMB_MAX_PARTS] = {false};
    for (const hit_part *part = hit->parts; part < hit->parts + hit->part_count; part++) {
        size_t i = 0;
        while (i < hit->traced_count && (is_paired[i] || old[i].type != part->type))
            i++;
        const double before = i < hit->traced_count ? old[i].amount : 0;
        if (i < hit->traced_count) is_paired[i] = true;
        if (before != part->amount)
            changes[count++] = (gmb_part_change){part->type->name->text, before, part->amount};
    }
    for (size_t i = 0; i < hit->traced_count; i++)
        if (!is_paired[i] && old[i].amount > 0)
            changes[count++] = (gmb_part_change){old[i].type->name->text, old[i].amount, 0};
    return count;
}

gmb_step *gmbi_add_step(gmb_world *world, hit_state *hit, const char *step, const definition *by)
{
    hit_record *record = hit->record;
    trace_step added = {.shown = {.step = step,
                                  .by = by ? by->name->text : "friendly_fire",
                                  .origin = by ? by->origin : "builtin",
                                  .before = hit->traced_amount,
                                  .after = gmbi_total(hit)},
                        .first_change = record->changes.count};
    gmb_part_change changes[GMB_MAX_PARTS * 2];
    added.shown.change_count = list_changes(world, record, changes, find_changes(hit, changes));
    gmbi_remember_parts(hit);

    record->steps.count = record->shown.step_count;
    if (!gmbi_succeeded(world, gmbi_array_push(&world->heap, &record->steps, &added, sizeof added)))
        return NULL;
    return &((trace_step *)record->steps.entries)[record->shown.step_count++].shown;
}

void gmbi_add_step_if_changed(gmb_world *world, hit_state *hit, const char *step,
                              const definition *by)
{
    gmb_part_change changes[GMB_MAX_PARTS * 2];
    if (gmbi_total(hit) != hit->traced_amount || find_changes(hit, changes) > 0)
        gmbi_add_step(world, hit, step, by);
}

void gmbi_list_followup(gmb_world *world, const hit_state *hit)
{
    hit_record *root = world->call.previewed;
    if (!root || root == hit->record) return;
    const gmb_hit *shown = &hit->record->shown;
    gmb_status status =
        gmbi_array_push(&world->heap, &root->followups, &shown, sizeof(const gmb_hit *));
    if (!gmbi_succeeded(world, status)) return;
    root->shown.followup_count++;
    gmb_hit_keep(world, shown);
}
