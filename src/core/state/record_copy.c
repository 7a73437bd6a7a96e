/* A finished hit, copied with all that it points to into one block of the caller's. */
#include "state/records.h"

#include <string.h>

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

size_t gmb_hit_copy_size(const gmb_hit *hit)
{
    if (!hit) return 0;
    size_t size = gmbi_aligned(sizeof(hit_record)) + steps_size(hit) +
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

const gmb_hit *gmb_hit_copy(const gmb_hit *hit, void *place)
{
    if (!hit || !hit->finished || !place) return NULL;
    hit_record *copy = memcpy(place, gmbi_record_of(hit), sizeof *copy);
    copy->is_copy = true;
    copy->references = 0;
    char *end = (char *)place + gmbi_aligned(sizeof *copy);
    end = move_entries(&copy->steps, hit->step_count * sizeof(trace_step), end);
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
