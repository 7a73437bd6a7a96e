#include "odds/game.h"

#include "state/journal.h"

gmb_status gmbi_begin_game(odds_game *game)
{
    CHECK(gmbi_begin_try(game->world));
    game->playing.try_depth = game->world->try_depth;
    return GMB_OK;
}

void gmbi_end_game(odds_game *game)
{
    while (game->world->try_depth >= game->playing.try_depth)
        gmbi_undo_try(game->world);
}

gmb_status gmbi_call_game(odds_game *game, gmb_round_function *function, uint64_t round,
                          gmb_value *result)
{
    gmb_world *world = game->world;
    *result = function(world, game->options.repeats ? 0 : round, game->context);
    if (result->type == GMB_BYTES) result->type = GMB_STRING; /* it is read only by its count */
    if (result->type == GMB_FAILURE)
        return FAIL(&world->errors, GMB_INVALID, "%s", result->string ? result->string : "failed");
    if (world->try_depth != game->playing.try_depth)
        return FAIL(&world->errors, GMB_INVALID,
                    "a round of the odds began a try and did not end it");
    if (game->playing.status == GMB_OK) return GMB_OK;
    return FAIL(&world->errors, game->playing.status, "not enough memory for the draws of a round");
}
