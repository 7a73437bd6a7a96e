/* A long seeded battle that uses every part of the core, but no fractional exponent. It asserts
 * nothing, so it can run on any thread. */
#ifndef TESTS_SCENE_H
#define TESTS_SCENE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct scene_script {
    uint64_t seed;
    int steps;
    int move_every; /* steps between moves to a new world through a save; 0 for never */
} scene_script;

typedef struct scene_result {
    uint64_t digest; /* of the world's hash along the way, and of every outcome */
    uint64_t hash;   /* the world's, at the end */
    size_t failed_calls;
    size_t deaths, breaks, rescues, followups, periods;
} scene_result;

scene_result play_scene(scene_script script);

#endif
