#include "chaos.h"

enum { MEMORY_CAP = 16 << 20 };

static void build_world(chaos *game)
{
    game->world = chaos_heap_world(&game->heap, game->seed);
    assert_non_null(game->world);
    EXPECT(game,
           gmb_world_set(game->world, GMB_WORLD_MAX_CHAIN, gmb_number(CHAOS_MAX_CHAIN)) == GMB_OK);
    if (!game->quiet) chaos_add_checking_rule(game);
    chaos_load_rulebook(game, game->rulebook);
}

void chaos_open(chaos *game, uint64_t seed, bool listens)
{
    *game = (chaos){.heap.cap = MEMORY_CAP,
                    .seed = seed,
                    .dice = seed,
                    .rulebook = ~seed,
                    .quiet = seed % CHAOS_QUIET_EVERY == 0};
    game->listens = listens && !game->quiet;
    build_world(game);
}

void chaos_close(chaos *game)
{
    chaos_heap_close(&game->heap, game->world);
    game->world = NULL;
    memset(game->kept, 0, sizeof game->kept);
    EXPECT(game, game->unreleased == 0);
}

void chaos_for_each_seed(void (*play)(uint64_t seed))
{
    const uint64_t first = chaos_effort("GAMBESON_FIRST_SEED", 1);
    const uint64_t games = chaos_effort("GAMBESON_GAMES", CHAOS_USUAL_GAMES);
    for (uint64_t seed = first; seed < first + games; seed++)
        play(seed);
}

void chaos_play_round(chaos *game)
{
    for (size_t turns = chaos_roll(game, CHAOS_MOST_TURNS) + 1; turns > 0; turns--) {
        chaos_play(game, 1);
        chaos_check_world(game);
    }
    if (!gmb_in_try(game->world) && chaos_one_in(game, 25))
        chaos_load_rulebook(game, game->rulebook + game->dice);
}

void *chaos_save(chaos *game, size_t *size)
{
    const void *bytes = NULL;
    EXPECT(game, gmb_save(game->world, &bytes, size) == GMB_OK);
    void *copy = malloc(*size);
    assert_non_null(copy);
    return memcpy(copy, bytes, *size);
}

void chaos_move_to_new_world(chaos *game)
{
    size_t size = 0;
    void *save = chaos_save(game, &size);
    chaos_close(game);
    build_world(game);
    EXPECT(game, gmb_restore(game->world, save, size, NULL) == GMB_OK);
    free(save);
}

void chaos_roll_back(chaos *game, size_t turns)
{
    const uint64_t dice = game->dice;
    const gmb_actor first = gmb_first_actor(game->world);
    size_t size = 0;
    void *save = chaos_save(game, &size);
    chaos_play(game, turns);
    const bool keeps_handles = chaos_one_in(game, 2);
    EXPECT(game, (keeps_handles ? gmb_restore_keeping_handles : gmb_restore)(game->world, save,
                                                                             size, NULL) == GMB_OK);
    EXPECT(game, gmb_actor_equal(gmb_first_actor(game->world), first));
    free(save);
    game->dice = dice;
}

gmb_name chaos_intern(chaos *game, const char *text)
{
    gmb_name name = NULL;
    EXPECT(game, gmb_intern(game->world, text, &name) == GMB_OK);
    return name;
}

size_t chaos_roll(chaos *game, size_t sides)
{
    if (gmb_in_hook(game->world) && !game->never_draws) {
        int64_t side = 0;
        EXPECT(game, gmb_random_between(game->world, 0, (int64_t)sides - 1, &side) == GMB_OK);
        return (size_t)side;
    }
    game->dice = game->dice * 6364136223846793005U + 1442695040888963407U;
    return (size_t)((game->dice >> 32U) * sides >> 32U);
}

bool chaos_one_in(chaos *game, size_t odds)
{
    return chaos_roll(game, odds) == 0;
}

double chaos_amount(chaos *game)
{
    static const double edges[] = {0, 0, 1e-10, 3e-9, 1 - 1e-10, 1e9 / 7, GMB_MAX_AMOUNT};
    if (chaos_one_in(game, 12)) return CHAOS_PICK(game, edges);
    double whole = (double)chaos_roll(game, 120);
    return chaos_one_in(game, 3) ? whole / 7 : whole;
}

double chaos_factor(chaos *game)
{
    static const double factors[] = {0.3, 0.5, 0.7, 1, 1.1, 1.5, 2};
    return chaos_one_in(game, 8) ? chaos_amount(game) : CHAOS_PICK(game, factors);
}

double chaos_percent(chaos *game)
{
    static const double percentages[] = {0, 0.75, 10, 100.0 / 3, 50, 75, 99.9, 100};
    return CHAOS_PICK(game, percentages);
}

/* Mostly round, so that timers often fall due together. */
double chaos_seconds(chaos *game)
{
    static const double times[] = {0.1, 0.25, 1.0 / 3, 0.5, 0.5, 0.777, 1, 1, 2, 5};
    return CHAOS_PICK(game, times);
}
