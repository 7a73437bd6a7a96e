#include "odds/path.h"

/* A round may draw for ever, as exploding dice do. A million paths this unlikely add up to 1e-12.
 */
#define NEGLIGIBLE 1e-18

typedef struct draw {
    uint64_t choice, most;
    double chance; /* of the first of two choices; 0 if all are equally likely */
} draw;

void gmbi_abandon_exactness(gmb_world *world, obstacle cause)
{
    if (world->path && !world->path->is_negligible) gmbi_obstruct(world->path, cause);
}

/* NULL if the draw is the generator's to make. */
static const draw *follow(gmb_world *world, uint64_t most, double chance)
{
    path *playing = world->path;
    if (!playing || playing->obstacle || playing->status != GMB_OK) return NULL;
    if (playing->chance < NEGLIGIBLE) playing->is_negligible = true;
    if (playing->is_negligible) return NULL;

    /* The outcome of a nested try is thrown away, but the round may have read it first. */
    const bool is_new = playing->next_draw == playing->draws.count;
    if (world->try_depth != playing->try_depth) gmbi_obstruct(playing, DRAW_IN_TRY);
    if (is_new && most > playing->calls_left) gmbi_obstruct(playing, PAST_PATHS);
    if (playing->obstacle) return NULL;
    if (is_new) {
        const draw first = {0, most, chance};
        playing->status = gmbi_array_push(&world->heap, &playing->draws, &first, sizeof first);
        if (playing->status != GMB_OK) return NULL;
    }

    /* A replay that draws something else depends on more than the world. */
    const draw *made = (const draw *)playing->draws.entries + playing->next_draw++;
    if (made->most != most || made->chance != chance) gmbi_obstruct(playing, DIFFERENT_REPLAY);
    return playing->obstacle ? NULL : made;
}

bool gmbi_choose_whether(gmb_world *world, double chance, bool *happens)
{
    const draw *made = follow(world, 1, chance);
    if (!made) return false;
    *happens = made->choice == 0;
    world->path->chance *= *happens ? chance : 1 - chance;
    return true;
}

bool gmbi_choose_up_to(gmb_world *world, uint64_t most, uint64_t *choice)
{
    const draw *made = follow(world, most, 0);
    if (!made) return false;
    *choice = made->choice;
    world->path->chance /= (double)most + 1;
    return true;
}

void gmbi_begin_path(path *playing)
{
    playing->next_draw = 0;
    playing->chance = 1;
    playing->is_negligible = false;
}

bool gmbi_advance_path(path *playing)
{
    if (playing->next_draw < playing->draws.count) gmbi_obstruct(playing, DIFFERENT_REPLAY);
    draw *draws = playing->draws.entries;
    for (; playing->draws.count > 0; playing->draws.count--) {
        draw *last = &draws[playing->draws.count - 1];
        if (last->choice < last->most) {
            last->choice++;
            return true;
        }
    }
    return false;
}
