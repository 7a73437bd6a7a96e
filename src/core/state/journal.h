/* What a try has changed, as copies from which it is undone. */
#ifndef GMBI_JOURNAL_H
#define GMBI_JOURNAL_H

#include "state/gmb_world.h"

/* Copies of actors and items, laid end to end in an array of bytes. The journal is such an array,
 * and so is a branch of the odds. */

/* After the header comes an actor with its vitals, or an item with its details. A present actor's
 * copy is followed by those of its held items, in order. */
typedef struct copy_header {
    uint32_t size;
    uint32_t is_item;
} copy_header;

/* These add copies, which borrow the data maps that they point to. The first copies the held
 * items too. */
gmb_status gmbi_append_actor(memory *heap, array *copies, const actor_state *actor);
gmb_status gmbi_append_item(memory *heap, array *copies, const item_state *item);

/* Makes a copy own its data maps, and gives them up. */
void gmbi_share_maps(const copy_header *copy);
void gmbi_release_maps(memory *heap, const copy_header *copy);

/* Writes a copy over its original, which takes over its data maps. It never allocates, so the
 * original must have any details and timers that the copy needs. */
void gmbi_put_back(gmb_world *world, const copy_header *copy);

/* NULL past the end. */
static inline const copy_header *gmbi_copy_at(const array *copies, size_t offset)
{
    if (offset == copies->count) return NULL;
    return (const void *)((const char *)copies->entries + offset);
}

static inline const copy_header *gmbi_next_copy(const array *copies, const copy_header *copy)
{
    return gmbi_copy_at(copies,
                        (size_t)((const char *)copy - (const char *)copies->entries) + copy->size);
}

#define FOR_EACH_COPY(copy, copies, offset)                                \
    for (const copy_header *(copy) = gmbi_copy_at(copies, offset); (copy); \
         (copy) = gmbi_next_copy(copies, copy))

/* Of an actor's copy, only what a try undoes can be read, and of its credits those in use. */
static inline const actor_state *gmbi_copied_actor(const copy_header *copy)
{
    return (const void *)(copy + 1);
}

static inline const item_state *gmbi_copied_item(const copy_header *copy)
{
    return (const void *)(copy + 1);
}

const vital_state *gmbi_copied_vitals(const copy_header *copy);

static inline const item_details *gmbi_copied_details(const copy_header *copy)
{
    const item_state *item = gmbi_copied_item(copy);
    return item->details ? (const void *)(item + 1) : &gmbi_no_details;
}

static inline actor_state *gmbi_original_actor(const gmb_world *world, const copy_header *copy)
{
    return gmbi_pool_at(&world->state.actors, gmbi_copied_actor(copy)->handle.slot,
                        sizeof(actor_state));
}

static inline item_state *gmbi_original_item(const gmb_world *world, const copy_header *copy)
{
    return gmbi_pool_at(&world->state.items, gmbi_copied_item(copy)->handle.slot,
                        sizeof(item_state));
}

/* Undoing. Inside a try, an actor is copied with its vitals and held items before its first
 * change. A stowed item is copied only when it changes itself, so a full bag costs nothing. */

gmb_status gmbi_copy_actor(gmb_world *world, actor_state *actor);
gmb_status gmbi_copy_item(gmb_world *world, item_state *item);

static inline void gmbi_revise(gmb_world *world, actor_state *actor)
{
    actor->revision = ++world->last_revision;
}

/* Must succeed before anything of the actor's or of its held items' is written. */
static inline gmb_status gmbi_touch(gmb_world *world, actor_state *actor)
{
    if (RARELY(world->try_depth))
        return actor->saved_at_depth != world->try_depth ? gmbi_copy_actor(world, actor) : GMB_OK;
    gmbi_revise(world, actor);
    return GMB_OK;
}

/* The same for an item, held or stowed. */
static inline gmb_status gmbi_touch_item(gmb_world *world, item_state *item)
{
    CHECK(gmbi_touch(world, item->owner));
    return item->saved_at_depth != world->try_depth ? gmbi_copy_item(world, item) : GMB_OK;
}

/* Walks a bag backwards, starting with NULL for `item`, for as long as the try has touched or made
 * its items. So it finds all that came into the bag during the try. */
item_state *gmbi_earlier_touched_in_bag(const gmb_world *world, const actor_state *actor,
                                        const item_state *item);

gmb_status gmbi_begin_try(gmb_world *world);
void gmbi_undo_try(gmb_world *world);

#endif
