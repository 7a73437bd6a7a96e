/* The caller's game: its rounds, each played inside a try, and the ways in which it has ended. */
#ifndef GMBI_GAME_H
#define GMBI_GAME_H

#include "odds/path.h"
#include "odds/results.h"
#include "state/reads.h"

typedef struct odds_game {
    gmb_world *world;
    gmb_round_function *round;
    void *context;
    gmb_odds_options options; /* with their defaults filled in */
    path playing;
    read_log reads;
    result_set results;
} odds_game;

gmb_status gmbi_begin_game(odds_game *game);

/* Undoes the game's try, and any that a failed round has left open. */
void gmbi_end_game(odds_game *game);

/* Calls the round or the key. */
gmb_status gmbi_call_game(odds_game *game, gmb_round_function *function, uint64_t round,
                          gmb_value *result);

#endif
