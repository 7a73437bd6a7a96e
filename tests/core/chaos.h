/* Seeded random play: random definitions, random calls, and hooks that misbehave. Two games with
 * one seed make the same calls. Hooks roll the world's own dice, so that a try, a preview and a
 * restore repeat them. */
#ifndef CHAOS_H
#define CHAOS_H

#include "chaos_heap.h"

enum { CHAOS_MOST_ACTORS = 8, CHAOS_KEPT = 8, CHAOS_MAX_CHAIN = 40 };

/* The games whose seeds are multiples of this are quiet. */
enum { CHAOS_QUIET_EVERY = 4 };

/* What a hook held on to, with what it must go on reading as. */
typedef struct chaos_kept {
    gmb_actor actor;
    double id;
    gmb_item item;
    const char *item_name;
    const gmb_hit *hit;
    double raw;
    gmb_listener listener;
} chaos_kept;

/* What a game has seen happen. Its calls include those that hooks made. */
typedef struct chaos_counts {
    size_t calls, actor_ticks, hook_calls, hits, deaths, rescues, steps, failures;
    size_t mixed_hits, avoided_hits, hits_by_summons, equips;
    double dealt;
    uint64_t hooks_called, listeners_called; /* a bit for each gmb_event_kind */
} chaos_counts;

/* Room for the lists and maps inside one call's arguments, or one hook's result. */
typedef struct chaos_tables {
    struct chaos *game;
    gmb_field fields[64];
    gmb_value entries[64];
    size_t field_count, entry_count;
} chaos_tables;

typedef struct chaos {
    gmb_world *world;
    chaos_heap heap;
    uint64_t seed, dice;
    uint64_t rulebook; /* seeds the definitions in force */
    size_t turn;
    size_t earlier_refusals; /* of the heap, before this turn */
    bool listens; /* listeners misbehave too; a preview or a save would not repeat what they do */
    bool quiet;   /* it has no listeners and hardly a hook, so most hits never fill a gmb_hit */
    bool never_draws;          /* hooks roll `dice` too, and nothing uses the world's generator */
    bool without_hooks;        /* they do nothing */
    bool has_destroy_listened; /* what such a listener queues may name an item that is gone */
    size_t unreleased;         /* hooks that the world holds */
    chaos_kept kept[CHAOS_KEPT];
    size_t kept_count;
    chaos_counts counts;
    bool wants_next_hit;
    const gmb_hit *caught;  /* kept */
    gmb_status last_status; /* of the latest call */
    chaos_tables result;    /* of the hook that returned last */
} chaos;

/* A hit with all that it points to. */
typedef struct chaos_hit {
    gmb_actor target;
    gmb_part parts[GMB_MAX_PARTS];
    size_t part_count;
    gmb_name bone;
    double penetration, flat_penetration, impulse;
    gmb_vector direction;
    gmb_field datum;
    gmb_value data;
    gmb_hit_options options;
} chaos_hit;

/* Whom a call is about. The actor exists, and the item may be none. */
typedef struct chaos_subject {
    chaos *game;
    gmb_world *world;
    gmb_actor actor;
    gmb_item item;
    chaos_tables *tables;
} chaos_subject;

typedef gmb_status chaos_call(const chaos_subject *it);

/* Whether the heap has refused something during this call from the game. */
static inline bool chaos_ran_out(const chaos *game)
{
    return game->heap.refusals > game->earlier_refusals;
}

/* Fails the test with what it takes to repeat the game. Any call may fail once memory has run out,
 * so those checks then wait for the next turn. */
#define EXPECT(game, condition)                                                          \
    do {                                                                                 \
        if (!(condition) && !chaos_ran_out(game))                                        \
            fail_msg("seed %.0f, turn %zu: %s (last message: %s)", (double)(game)->seed, \
                     (game)->turn, #condition, gmb_message((game)->world));              \
    } while (0)

#define CHAOS_PICK(game, array) ((array)[chaos_roll(game, LENGTH(array))])

/* ---- chaos.c: the game and its dice ---- */

enum { CHAOS_USUAL_GAMES = 20, CHAOS_ROUNDS = 60, CHAOS_MOST_TURNS = 12 };

/* GAMBESON_GAMES sets how many games it plays, and GAMBESON_FIRST_SEED where it starts. */
void chaos_for_each_seed(void (*play)(uint64_t seed));

/* A few checked calls, and now and then new definitions under the live actors. */
void chaos_play_round(chaos *game);

/* The game must not move afterwards. */
void chaos_open(chaos *game, uint64_t seed, bool listens);
void chaos_close(chaos *game);

/* Saves the game, and restores it in a new world with the same definitions. */
void chaos_move_to_new_world(chaos *game);

/* Saves the game, plays on, and restores it in its own world. */
void chaos_roll_back(chaos *game, size_t turns);

/* A copy of the bytes, for the caller to free. */
void *chaos_save(chaos *game, size_t *size);

gmb_name chaos_intern(chaos *game, const char *text); /* NULL if memory ran out */

size_t chaos_roll(chaos *game, size_t sides); /* from 0 */
bool chaos_one_in(chaos *game, size_t odds);
double chaos_amount(chaos *game);
double chaos_factor(chaos *game);
double chaos_percent(chaos *game);
double chaos_seconds(chaos *game);

/* ---- chaos_rulebook.c ---- */

/* A name of each sort that every rulebook defines. */
const char *chaos_name(chaos *game, gmb_kind kind);
const char *chaos_bone(chaos *game);

/* Loads or reloads the definitions, as a mod. */
void chaos_load_rulebook(chaos *game, uint64_t rulebook);

/* ---- chaos_values.c ---- */

void chaos_start_tables(chaos_tables *tables, chaos *game);
gmb_value chaos_list(chaos_tables *tables, const gmb_value *entries, size_t count);
gmb_value chaos_map(chaos_tables *tables, const gmb_field *fields, size_t count);

/* A valid value for the field or option `key` of `owner`, which is a kind's name, or "actor",
 * "actor's vital", "held item" or "world". A key that random play does not know fails the test, so
 * the library cannot gain a field that is never tried. */
gmb_value chaos_value(chaos_tables *tables, const char *owner, const char *key);

/* Like chaos_value, but nil as often as real games leave that key out. */
gmb_value chaos_value_or_nil(chaos_tables *tables, const char *owner, const char *key);

/* Some of the options that `name_at` lists. */
gmb_value chaos_options(chaos_tables *tables, const char *owner, const char *(*name_at)(int));

typedef struct chaos_write {
    int field;
    gmb_value value;
} chaos_write;

/* One of the writable fields, with a value. That is sometimes nil, unless the field is `not_nil`.
 */
chaos_write chaos_any_write(chaos_tables *tables, const char *owner, const char *(*name_at)(int),
                            bool (*writable)(int), int not_nil);

/* A map by damage type or a list of parts, as a script would write them. */
gmb_value chaos_parts(chaos_tables *tables);

gmb_field chaos_datum(chaos *game);

/* ---- chaos_actions.c ---- */

/* One call from the game, or from the hook that got `event`. */
void chaos_act(chaos *game, const gmb_event *event);

/* Makes `turns` calls, ticks among them. */
void chaos_play(chaos *game, size_t turns);

/* A call that may reach hooks must have been carried out. */
void chaos_expect_done(chaos *game, gmb_status status);

gmb_actor chaos_any_actor(chaos *game); /* none if there is none */
gmb_actor chaos_actor_or_none(chaos *game);
gmb_item chaos_any_item(chaos *game, gmb_actor actor); /* worn or stowed; none if it has none */

/* Random arguments sometimes deserve a refusal. Returns GMB_OK for one that has these words. */
gmb_status chaos_excuse(const chaos *game, gmb_status status, const char *words);

/* ---- chaos_attacks.c ---- */

/* Its parts share a vital, so the world must take it. */
void chaos_plan_hit(chaos *game, gmb_actor target, chaos_hit *planned);

chaos_call chaos_strike, chaos_kill, chaos_fall, chaos_blast, chaos_list_armor;

/* ---- chaos_gear.c ---- */

chaos_call chaos_give, chaos_remove_item, chaos_wear_down, chaos_write_item;
chaos_call chaos_stow, chaos_equip, chaos_move;

/* ---- chaos_hooks.c ---- */

/* The world must take them. */
gmb_hook chaos_hook(chaos *game);
gmb_hook chaos_listener(chaos *game);

/* ---- chaos_checks.c ---- */

/* Defines a rule that checks and counts every hit and death. */
void chaos_add_checking_rule(chaos *game);

void chaos_count(chaos *game, gmb_actor actor, const char *key);

/* For a copy, which may have been made between a death and its counting. */
void chaos_forget_deaths(chaos *game, gmb_actor actor);

void chaos_check_hit(chaos *game, const gmb_hit *hit);
void chaos_check_event(chaos *game, const gmb_event *event);
void chaos_check_kept(chaos *game, const chaos_kept *kept);

/* All that must hold between two calls. */
void chaos_check_world(chaos *game);

#endif
