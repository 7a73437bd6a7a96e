#include "state/records.h"

enum { MAX_SPARE_HITS = 4 };

const gmb_hit gmbi_blank_hit = {.type = "generic"};

gmb_status gmbi_add_spare_hit(gmb_world *world)
{
    if (world->spare_hits) return GMB_OK;
    hit_state *hit = gmbi_allocate(&world->heap, sizeof *hit);
    if (!hit) return gmbi_last_failure(&world->errors);
    gmbi_list_append(&world->hits, &hit->in_world);
    world->spare_hits = hit;
    return GMB_OK;
}

static void free_hit(gmb_world *world, hit_state *hit)
{
    gmbi_list_remove(&world->hits, &hit->in_world);
    gmbi_data_release(&world->heap, hit->data);
    gmbi_array_free(&world->heap, &hit->steps);
    gmbi_array_free(&world->heap, &hit->followups);
    gmbi_free(&world->heap, hit, sizeof *hit);
}

void gmbi_recycle_hit(gmb_world *world, hit_state *hit)
{
    for (size_t i = 0; i < hit->shown.followup_count; i++)
        gmb_hit_release(world, gmb_hit_followup(&hit->shown, i));
    gmbi_array_free(&world->heap, &hit->followups);
    gmbi_data_release(&world->heap, hit->data);
    hit->data = NULL;

    size_t spares = 0;
    for (const hit_state *spare = world->spare_hits; spare; spare = spare->next_spare)
        spares++;
    if (spares == MAX_SPARE_HITS) {
        free_hit(world, hit);
        return;
    }
    hit->next_spare = world->spare_hits;
    world->spare_hits = hit;
}

void gmbi_free_hits(gmb_world *world)
{
    while (world->hits)
        free_hit(world, CONTAINER_OF(world->hits, hit_state, in_world));
}

void gmb_hit_keep(gmb_world *world, const gmb_hit *hit)
{
    if (!world || !hit) return;
    hit_state *kept = gmbi_record_of(hit);
    if (kept->references++ > 0) return;
    kept->shown.target_id = gmbi_id_of(kept->target);
    /* Names are too short to be worth calls of strlen and memcpy. */
    char *copy = kept->shown.target_name;
    for (const char *text = kept->target->label->text; *text; text++)
        *copy++ = *text;
    *copy = '\0';
    if (!hit->item.serial) kept->shown.item_name = NULL;
}

void gmb_hit_release(gmb_world *world, const gmb_hit *hit)
{
    if (!world || !hit) return;
    hit_state *kept = gmbi_record_of(hit);
    if (kept->references && --kept->references == 0 && hit->finished) gmbi_recycle_hit(world, kept);
}

const gmb_step *gmb_hit_step(const gmb_hit *hit, size_t index)
{
    if (!hit || index >= hit->step_count) return NULL;
    return (const gmb_step *)gmbi_record_of(hit)->steps.entries + index;
}

const gmb_hit *gmb_hit_followup(const gmb_hit *hit, size_t index)
{
    if (!hit || index >= hit->followup_count) return NULL;
    return ((const gmb_hit *const *)gmbi_record_of(hit)->followups.entries)[index];
}
