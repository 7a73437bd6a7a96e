#include "state/reads.h"

void gmbi_note_read(const gmb_world *world, unsigned what)
{
    for (read_log *log = world->reads; log && !log->is_muted; log = log->outer)
        log->seen |= what;
}

void gmb_note_read(const gmb_world *world, gmb_read what, uint64_t id)
{
    for (read_log *log = world ? world->reads : NULL; log && !log->is_muted; log = log->outer) {
        if (what == GMB_READ_CREDITS) log->seen |= READ_CREDITS;
        if (what == GMB_READ_ACTOR_ID && id >= log->first_new_actor) log->seen |= READ_ACTOR_IDS;
        if (what == GMB_READ_ITEM_ID && id >= log->first_new_item) log->seen |= READ_ITEM_IDS;
    }
}

void gmb_mute_reads(gmb_world *world, bool muted)
{
    if (world && world->reads) world->reads->is_muted = muted;
}

/* The function's place among those that note their reads, or the first free one, or the end. */
static size_t place_among_noting_hooks(const gmb_world *world, gmb_hook_function *function)
{
    size_t place = 0;
    while (place < MAX_NOTING_HOOKS && world->noting_hooks[place] &&
           world->noting_hooks[place] != function)
        place++;
    return place;
}

void gmb_hook_notes_reads(gmb_world *world, gmb_hook_function *function)
{
    const size_t place = world ? place_among_noting_hooks(world, function) : MAX_NOTING_HOOKS;
    if (place < MAX_NOTING_HOOKS) world->noting_hooks[place] = function;
}

void gmbi_note_hit_for_hook(const gmb_world *world, const gmb_hit *hit, gmb_hook_function *hook)
{
    const size_t place = place_among_noting_hooks(world, hook);
    if (world->reads->hooks_note_reads || (place < MAX_NOTING_HOOKS && world->noting_hooks[place]))
        return;
    /* Even before a death, since the hook may keep the hit and read it afterwards. */
    gmbi_note_read(world, READ_CREDITS);
    gmb_note_read(world, GMB_READ_ACTOR_ID, hit->target_id);
}

void gmbi_note_hit_for_round(const gmb_world *world)
{
    if (world->reads && !world->reads->round_notes_reads)
        gmbi_note_read(world, READ_CREDITS | READ_ACTOR_IDS);
}
