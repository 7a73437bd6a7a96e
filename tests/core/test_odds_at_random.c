/* The odds of random games, against playing each sequence of choices from a save. Each round makes
 * one of a few fixed moves or none, so different sequences often reach the same state. */
#include "chaos.h"
#include "digest.h"

#include <math.h>

enum { ROUNDS = 3, CHOICES = 3, SEQUENCES = CHOICES * CHOICES * CHOICES };
enum { CALLS_WITHOUT_MERGING = 3 + 9 + 27 + 27 };
enum { FIGHTS = 3, LAST_TURNS = 6, REST_PERCENT = 30 };

typedef struct fight {
    chaos game;
    uint64_t moves; /* seeds them */
    size_t turns;   /* in a move */
    bool merges;    /* otherwise the choices are written down, so no two branches are equal */
    size_t calls;
} fight;

static void make_move(fight *duel, int round, int64_t choice)
{
    gmb_world *world = duel->game.world;
    if (!duel->merges) {
        const char key[] = {(char)('0' + round), '\0'};
        OK(gmb_data_set(world, gmb_world_data(), key, gmb_number((double)choice)));
    }
    duel->game.dice = duel->moves * (uint64_t)(2 * choice + 1);
    if (choice > 0) chaos_play(&duel->game, duel->turns);
}

/* Playing on brings out differences that no call can read yet, such as who gets an assist. A hash
 * would keep branches apart that differ in what no rule can read. */
static double finish(fight *duel)
{
    gmb_world *world = duel->game.world;
    duel->game.dice = ~duel->moves;
    chaos_play(&duel->game, LAST_TURNS);
    chaos_check_world(&duel->game);
    return (double)((duel->merges ? digest_of_world(world, 0) : hash_of(world)) >> 12U);
}

static gmb_value play_round(gmb_world *world, uint64_t round, void *context)
{
    fight *duel = context;
    duel->calls++;
    if (round > ROUNDS) return gmb_number(finish(duel));
    bool rests = false;
    int64_t choice = 0;
    OK(gmb_chance(world, REST_PERCENT, &rests));
    if (!rests) OK(gmb_random_between(world, 1, CHOICES - 1, &choice));
    make_move(duel, (int)round, choice);
    return gmb_nil();
}

typedef struct ending {
    double result, chance;
} ending;

static ending play_sequence(fight *duel, int sequence)
{
    double chance = 1;
    for (int round = 1; round <= ROUNDS; round++, sequence /= CHOICES) {
        const int choice = sequence % CHOICES;
        chance *= choice ? (100.0 - REST_PERCENT) / 100 / (CHOICES - 1) : REST_PERCENT / 100.0;
        make_move(duel, round, choice);
    }
    return (ending){finish(duel), chance};
}

static void compare_with_every_sequence(fight *duel)
{
    chaos *game = &duel->game;
    size_t size = 0;
    void *save = chaos_save(game, &size);
    const uint64_t before = hash_of(game->world);
    gmb_odds odds;
    duel->calls = 0;
    const gmb_odds_options options = {.paths = CALLS_WITHOUT_MERGING - duel->merges};
    EXPECT(game, gmb_find_odds(game->world, play_round, duel, &options, &odds) == GMB_OK);
    EXPECT(game, odds.exact && odds.unfinished == 0 && hash_of(game->world) == before);
    EXPECT(game, duel->merges || duel->calls >= CALLS_WITHOUT_MERGING);
    chaos_check_world(game);

    ending endings[SEQUENCES];
    for (int sequence = 0; sequence < SEQUENCES; sequence++) {
        endings[sequence] = play_sequence(duel, sequence);
        EXPECT(game, gmb_restore(game->world, save, size, NULL) == GMB_OK);
    }
    free(save);
    double total = 0;
    for (size_t i = 0; i < odds.count; i++) {
        double chance = 0;
        for (const ending *end = endings; end < endings + SEQUENCES; end++)
            if (end->result == odds.chances[i].result.number) chance += end->chance;
        EXPECT(game, fabs(chance - odds.chances[i].chance) < 1e-14);
        total += chance;
    }
    EXPECT(game, fabs(total - 1) < 1e-14);
}

static void play_fights(uint64_t seed, bool merges)
{
    fight duel = {.merges = merges};
    chaos_open(&duel.game, seed, false);
    duel.game.never_draws = true;
    for (size_t i = 0; i < FIGHTS; i++) {
        chaos_play(&duel.game, 40);
        duel.turns = merges ? i + 1 : 4 * (i + 1);
        duel.moves = duel.game.dice;
        compare_with_every_sequence(&duel);
    }
    chaos_close(&duel.game);
}

static void play_without_merging(uint64_t seed)
{
    play_fights(seed, false);
}

static void play_with_merging(uint64_t seed)
{
    play_fights(seed, true);
}

static void test_each_branch_plays_on_as_the_world_would(void **state)
{
    (void)state;
    chaos_for_each_seed(play_without_merging);
}

static void test_only_equal_branches_merge(void **state)
{
    (void)state;
    chaos_for_each_seed(play_with_merging);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_branch_plays_on_as_the_world_would),
        cmocka_unit_test(test_only_equal_branches_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
