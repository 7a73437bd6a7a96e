#include "combat/trace.h"

#include "state/faults.h"
#include "state/parts.h"

void gmbi_start_trace(gmb_world *world, hit_state *hit)
{
    hit->traced = true;
    hit->traced_amount = gmbi_total(hit);
    gmbi_publish(world, hit);
}

gmb_step *gmbi_add_step(gmb_world *world, hit_state *hit, const char *step, const definition *by)
{
    const gmb_step added = {.step = step,
                            .by = by ? by->name->text : "friendly_fire",
                            .origin = by ? by->origin : "builtin",
                            .before = hit->traced_amount,
                            .after = gmbi_total(hit)};
    hit->traced_amount = added.after;
    hit_record *record = hit->record;
    record->steps.count = record->shown.step_count;
    if (!gmbi_succeeded(world, gmbi_array_push(&world->heap, &record->steps, &added, sizeof added)))
        return NULL;
    return (gmb_step *)record->steps.entries + record->shown.step_count++;
}

void gmbi_add_step_if_changed(gmb_world *world, hit_state *hit, const char *step,
                              const definition *by)
{
    if (gmbi_total(hit) != hit->traced_amount) gmbi_add_step(world, hit, step, by);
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
