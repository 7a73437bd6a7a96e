/* What the core's tests share. The macros use the `world` that is in scope. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "fields.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* ---- Worlds ---------------------------------------------------------------------------------- */

/* Words in the order in which things happened. All zeroes is empty. */
typedef struct diary {
    char text[4096];
} diary;

void note(diary *log, const char *word);

/* What a world has asked of its host. */
typedef struct ledger {
    size_t allocations, bytes_asked_for; /* so far */
    size_t bytes;                        /* held now */
    diary warnings;
} ledger;

/* Closing fails the test unless every byte has come back. */
gmb_world *open_world(void);
void close_world(gmb_world *world);
ledger *ledger_of(const gmb_world *world);

/* A test whose `*state` is a new world. */
int set_up_world(void **state);
int tear_down_world(void **state);
#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_world, tear_down_world)

/* ---- Assertions ------------------------------------------------------------------------------ */

#define OK(call) check_status(world, (call), GMB_OK, "", __FILE__, __LINE__)
#define FAILS(call, status, words) check_status(world, (call), status, words, __FILE__, __LINE__)

#define assert_exactly(number, wanted) assert_number(gmb_number(number), wanted)
#define assert_number(value, wanted) assert_value(value, gmb_number(wanted))
#define assert_text(value, wanted) assert_value(value, gmb_string(wanted))
#define assert_flag(value, wanted) assert_value(value, gmb_boolean(wanted))
#define assert_actor(actor, wanted) assert_value(gmb_actor_value(actor), gmb_actor_value(wanted))
#define assert_vector(vector, ...) \
    assert_value(gmb_xyz((vector).x, (vector).y, (vector).z), gmb_xyz(__VA_ARGS__))
#define assert_nil(value) assert_value(value, gmb_nil())
#define assert_value(value, wanted) check_value((value), (wanted), __FILE__, __LINE__)
#define assert_failure(value, words) check_failure((value), (words), __FILE__, __LINE__)
#define assert_mentions(text, words) check_mentions((text), (words), __FILE__, __LINE__)

/* Also empties the diary. */
#define assert_noted(log, wanted) check_diary((log), (wanted), __FILE__, __LINE__)

void check_status(const gmb_world *world, gmb_status status, gmb_status wanted, const char *words,
                  const char *file, int line);
void check_value(gmb_value value, gmb_value wanted, const char *file, int line);
void check_failure(gmb_value value, const char *words, const char *file, int line);
void check_mentions(const char *text, const char *words, const char *file, int line);
void check_diary(diary *log, const char *wanted, const char *file, int line);

/* ---- Calls that must succeed ----------------------------------------------------------------- */

#define DEFINE(kind, name, ...) \
    OK(gmb_define(world, GMB_KIND_##kind, name, MAP(__VA_ARGS__), GMB_HERE))
#define PATCH(kind, name, ...) \
    OK(gmb_patch(world, GMB_KIND_##kind, name, MAP(__VA_ARGS__), GMB_HERE))
#define DEFINE_PLAIN(kind, name) OK(gmb_define(world, GMB_KIND_##kind, name, gmb_nil(), GMB_HERE))

#define NOBODY ((gmb_actor){0, 0})
#define NOTHING ((gmb_item){0, 0})

gmb_name name_of(gmb_world *world, const char *text);                           /* NULL for NULL */
gmb_actor spawn(gmb_world *world, const char *template_name, const char *name); /* or NULLs */
gmb_item give(gmb_world *world, gmb_actor actor, const char *name);

/* Both return what was dealt. */
double hurt(gmb_world *world, gmb_actor target, double amount, const char *type);
double attack(gmb_world *world, gmb_actor source, gmb_actor target, double amount);

const gmb_hit *preview(gmb_world *world, gmb_actor target, double amount, const char *type);
gmb_listener listen_for(gmb_world *world, const char *event, gmb_hook_function *function,
                        void *context);
uint64_t hash_of(gmb_world *world);

gmb_value health_of(gmb_world *world, gmb_actor actor);
gmb_value charge_of(gmb_world *world, gmb_item item);
gmb_value field_of(gmb_value map, const char *key); /* nil if it has none */

/* Names with spaces between them. */
diary names_in(gmb_value list);
diary items_in(gmb_world *world, const gmb_item_list *list);
diary inventory_of(gmb_world *world, gmb_actor actor);

/* ---- Hooks ----------------------------------------------------------------------------------- */

/* Notes its `word` when it is called, and that after a "~" when it is released. */
typedef struct spy {
    diary *log;
    const char *word;
    gmb_value answer;
} spy;

#define SPY(diary, text) (&(spy){.log = (diary), .word = (text)})
gmb_hook_function call_spy;
gmb_hook spy_hook(spy *context);
void release_spy(void *context);
#define SPY_ON(key, context) FIELD(key, gmb_hook_value(spy_hook(context)))

/* Returns the gmb_value that its context points to. */
gmb_hook_function answer_with;
#define ANSWER(key, value) HOOK(key, answer_with, ((gmb_value[]){value}))

/* Notes the event's first argument, a string, in the diary that is its context. */
gmb_hook_function note_argument;

#endif
