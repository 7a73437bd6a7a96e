/* Follows every branch of a game, round by round, and merges the equal ones. */
#ifndef GMBI_SEARCH_H
#define GMBI_SEARCH_H

#include "odds/game.h"

/* Fills in the game's results. It gives up, without failing, once its path has an obstacle. */
gmb_status gmbi_follow_branches(odds_game *game);

#endif
