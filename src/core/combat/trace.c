#include "combat/trace.h"

#include "state/faults.h"

gmb_step *gmbi_add_step(gmb_world *world, hit_state *hit, const char *step, const definition *by,
                        double before)
{
    const gmb_step added = {.step = step,
                            .by = by ? by->name->text : "friendly_fire",
                            .origin = by ? by->origin : "builtin",
                            .before = before,
                            .after = hit->shown.amount};
    hit->steps.count = hit->shown.step_count;
    if (!gmbi_succeeded(world, gmbi_array_push(&world->heap, &hit->steps, &added, sizeof added)))
        return NULL;
    return (gmb_step *)hit->steps.entries + hit->shown.step_count++;
}

void gmbi_list_followup(gmb_world *world, hit_state *hit)
{
    hit_state *root = world->call.previewed;
    if (!root || root == hit) return;
    const gmb_hit *shown = &hit->shown;
    gmb_status status =
        gmbi_array_push(&world->heap, &root->followups, &shown, sizeof(const gmb_hit *));
    if (!gmbi_succeeded(world, status)) return;
    root->shown.followup_count++;
    gmb_hit_keep(world, shown);
}
