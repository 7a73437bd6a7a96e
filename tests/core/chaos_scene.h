/* A fixed scene that goes through every call that allocates. Each step is one call or one load, and
 * can be made again if it failed. Hooks act only on the actor "bystander" and on data, so what a
 * step does to the others does not depend on whether its hooks succeed. */
#ifndef CHAOS_SCENE_H
#define CHAOS_SCENE_H

#include "chaos_heap.h"

typedef struct chaos_scene {
    gmb_world *world;
    size_t unreleased; /* contexts that the world holds */
    const void *save;
    size_t save_size;

    /* A tick may stop before a timer, and a blast before a victim. Their steps say how to go on. */
    gmb_status (*resume)(struct chaos_scene *scene);
    double tick_ends_at;
    size_t victims;
} chaos_scene;

typedef struct chaos_step {
    const char *name;
    gmb_status (*run)(chaos_scene *scene);
} chaos_step;

extern const chaos_step chaos_steps[];
extern const size_t chaos_step_count;

#endif
