/* Null, stale and out-of-range arguments to every call: an error, and nothing changes. */
#include "support.h"

#include <math.h>

typedef struct fixture {
    gmb_actor ann;
    gmb_item vest;
    uint64_t hash;
} fixture;

static fixture make_fixture(gmb_world *world)
{
    DEFINE(ITEM, "vest", NUMBER("absorption", 50), NUMBER("charge", 100));
    DEFINE_PLAIN(VITAL, "mana");
    DEFINE_PLAIN(STAT, "might");
    PATCH(TEMPLATE, "default", TABLE("vitals", EMPTY("mana")), EMPTY("fall"));
    fixture made = {.ann = spawn(world, NULL, "ann")};
    made.vest = give(world, made.ann, "vest");
    made.hash = hash_of(world);
    return made;
}

#define ALL_FAIL(status, ...)                                                                      \
    assert_all_are((const gmb_status[]){__VA_ARGS__}, LENGTH(((const gmb_status[]){__VA_ARGS__})), \
                   status, __LINE__)

static void assert_all_are(const gmb_status *statuses, size_t count, gmb_status wanted, int line)
{
    for (size_t i = 0; i < count; i++)
        if (statuses[i] != wanted)
            fail_msg("line %d: call %zu gave status %d, not %d", line, i + 1, statuses[i], wanted);
}

static void ignore_problem(void *context, const gmb_problem *problem)
{
    (void)context;
    (void)problem;
}

static const gmb_part two_parts[] = {{1, NULL}, {2, NULL}};

/* ---- Handles --------------------------------------------------------------------------------- */

static void assert_no_actor(gmb_world *world, gmb_actor actor, gmb_status status, const char *words)
{
    gmb_item_list list;
    const gmb_hit *hit = NULL;
    ALL_FAIL(status, gmb_actor_destroy(world, actor),
             gmb_actor_set(world, actor, GMB_ACTOR_HEALTH, gmb_number(1)),
             gmb_actor_hit(world, actor, 1, NULL, NULL, NULL, NULL),
             gmb_actor_preview(world, actor, 1, NULL, NULL, NULL, &hit),
             gmb_actor_hit_parts(world, actor, two_parts, 2, NULL, NULL, NULL),
             gmb_actor_preview_parts(world, actor, two_parts, 2, NULL, NULL, &hit),
             gmb_actor_heal_with(world, actor, 1, NULL, NULL),
             gmb_actor_set_pointer(world, actor, &list),
             gmb_actor_stat(world, actor, world ? name_of(world, "might") : NULL, &(double){0}),
             gmb_data_set(world, gmb_actor_own_stats(actor), "might", gmb_number(1)),
             gmb_actor_kill(world, actor, NULL, NOBODY, NULL),
             gmb_actor_fall(world, actor, 1, NULL), gmb_actor_land(world, actor, 1, NULL),
             gmb_actor_heal(world, actor, 1, NULL, NULL),
             gmb_actor_revive(world, actor, NULL, NULL),
             gmb_vital_set(world, actor, "health", GMB_VITAL_MAX, gmb_number(1)),
             gmb_vital_add(world, actor, "health", 1, NULL),
             gmb_vital_remove(world, actor, "health", 1, NULL),
             gmb_actor_give(world, actor, "vest", gmb_nil(), NULL),
             gmb_actor_items(world, actor, NULL, &list),
             gmb_actor_armor(world, actor, NULL, NULL, &list),
             gmb_data_set(world, gmb_actor_data(actor), "key", gmb_number(1)),
             gmb_actor_listen(world, actor, "hit", gmb_callback(answer_with, NULL), NULL));
    assert_failure(gmb_actor_get(world, actor, GMB_ACTOR_ID), words);
    assert_failure(gmb_vital_get(world, actor, "health", GMB_VITAL_MAX), words);
    assert_failure(gmb_data_get(world, gmb_actor_data(actor), "key"), words);
    assert_failure(gmb_data_next(world, gmb_actor_data(actor), NULL).value, words);
    assert_failure(gmb_data_get(world, gmb_actor_own_stats(actor), "might"), words);
    assert_failure(gmb_data_next(world, gmb_actor_own_stats(actor), NULL).value, words);
    assert_failure(gmb_actor_is(world, actor, "default"), words);
    assert_true(!gmb_actor_revision(world, actor) && !gmb_actor_pointer(world, actor));
    assert_true(!gmb_first_stowed(world, actor).serial &&
                !gmb_actor_find_item(world, actor, 1).serial);
    assert_false(gmb_actor_valid(world, actor));
    assert_true(gmb_actor_dead(world, actor) && gmb_actor_health(world, actor) == 0);
    const gmb_name health = world ? name_of(world, "health") : NULL;
    assert_true(gmb_vital_value(world, actor, health) == 0 &&
                gmb_vital_max(world, actor, health) == 0);
    assert_actor(gmb_next_actor(world, actor), NOBODY);
    assert_null(gmb_actor_vital_name(world, actor, 0));
    assert_null(gmb_actor_last_hit(world, actor));
    assert_null(gmb_actor_reaction(world, actor));
    assert_null(hit);
}

static void assert_no_item(gmb_world *world, gmb_item item, gmb_status status, const char *words)
{
    ALL_FAIL(status, gmb_item_set(world, item, GMB_ITEM_CHARGE, gmb_number(1)),
             gmb_item_soak(world, item, 1, NULL, NULL), gmb_item_remove(world, item),
             gmb_item_spend(world, item, 1), gmb_item_stow(world, item),
             gmb_item_equip(world, item, NULL), gmb_item_move(world, item, gmb_first_actor(world)),
             gmb_data_set(world, gmb_item_own_stats(item), "might", gmb_number(1)),
             gmb_data_set(world, gmb_item_data(item), "key", gmb_number(1)));
    assert_failure(gmb_item_get(world, item, GMB_ITEM_NAME), words);
    assert_failure(gmb_item_is(world, item, "vest"), words);
    assert_failure(gmb_data_get(world, gmb_item_data(item), "key"), words);
    assert_failure(gmb_data_get(world, gmb_item_own_stats(item), "might"), words);
    assert_false(gmb_item_valid(world, item) || gmb_next_stowed(world, item).serial);
    assert_exactly(gmb_item_charge(world, item), 0);
}

static void a_handle_of_all_zeroes_is_missing(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    assert_no_actor(world, NOBODY, GMB_INVALID, "the actor is missing");
    assert_no_item(world, NOTHING, GMB_INVALID, "the item is missing");
    FAILS(gmb_item_move(world, made.vest, NOBODY), GMB_INVALID, "the new owner is missing");
    assert_false(gmb_unlisten(world, (gmb_listener){0, 0}));
    assert_int_equal(hash_of(world), made.hash);
}

static void a_stale_or_invented_handle_is_refused_in_every_role(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    const gmb_actor bob = spawn(world, NULL, NULL);
    const gmb_item bobs = give(world, bob, "vest");
    OK(gmb_actor_destroy(world, bob));
    give(world, spawn(world, NULL, NULL), "vest");
    const uint64_t before = hash_of(world);

    const gmb_actor actors[] = {bob, {5, 1}, {UINT32_MAX, UINT32_MAX}};
    const gmb_item items[] = {bobs, {5, 1}, {UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < LENGTH(actors); i++) {
        const char *words = i == 0 ? "no longer valid" : "not one of this world's";
        assert_no_actor(world, actors[i], GMB_STALE, words);
        assert_no_item(world, items[i], GMB_STALE, words);
        assert_false(gmb_unlisten(world, (gmb_listener){items[i].slot, items[i].serial}));

        const gmb_hit_options from = {sizeof from, .source = actors[i]};
        const gmb_hit_options with = {sizeof with, .item = items[i]};
        const gmb_blast_options by = {sizeof by, .source = actors[i]};
        const gmb_blast_options at = {sizeof at, .targets = &actors[i], .target_count = 1};
        const gmb_blast_options using = {sizeof using, .item = items[i]};
        const gmb_heal_options healer = {sizeof healer, .source = actors[i]};
        const gmb_heal_options potion = {sizeof potion, .item = items[i]};
        ALL_FAIL(GMB_STALE, gmb_blast(world, &using, NULL),
                 gmb_actor_heal_with(world, made.ann, 1, &healer, NULL),
                 gmb_actor_heal_with(world, made.ann, 1, &potion, NULL),
                 gmb_item_move(world, made.vest, actors[i]),
                 gmb_actor_set(world, made.ann, GMB_ACTOR_MASTER, gmb_actor_value(actors[i])),
                 gmb_spawn(world, NULL, MAP(ACTOR("master", actors[i])), NULL),
                 gmb_actor_hit(world, made.ann, 1, NULL, NULL, &from, NULL),
                 gmb_actor_hit(world, made.ann, 1, NULL, NULL, &with, NULL),
                 gmb_actor_kill(world, made.ann, NULL, actors[i], NULL),
                 gmb_blast(world, &by, NULL), gmb_blast(world, &at, NULL),
                 gmb_actor_give(world, made.ann, "vest", MAP(ACTOR("source", actors[i])), NULL),
                 gmb_emit(world, "a:b", actors[i], gmb_nil()),
                 gmb_emit(world, "a:b", NOBODY, MAP(ACTOR("who", actors[i]))));
    }
    assert_int_equal(hash_of(world), before);
}

static void a_name_from_another_world_is_refused(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    gmb_world *other = open_world();
    const gmb_name foreign = name_of(other, "fell");
    const gmb_blast_options blast = {sizeof blast, .type = foreign};
    gmb_item_list list;
    ALL_FAIL(GMB_INVALID, gmb_actor_hit(world, made.ann, 1, foreign, NULL, NULL, NULL),
             gmb_actor_hit(world, made.ann, 1, NULL, foreign, NULL, NULL),
             gmb_actor_kill(world, made.ann, foreign, NOBODY, NULL),
             gmb_actor_hit_parts(world, made.ann, (gmb_part[]){{1, NULL}, {1, foreign}}, 2, NULL,
                                 NULL, NULL),
             gmb_actor_hit(world, made.ann, 1, NULL, NULL,
                           &(gmb_hit_options){sizeof(gmb_hit_options), .team = foreign}, NULL),
             gmb_actor_stat(world, made.ann, name_of(other, "might"), &(double){0}),
             gmb_actor_armor(world, made.ann, NULL, foreign, &list),
             gmb_blast(world, &blast, NULL));
    assert_mentions(gmb_message(world), "belongs to another world");
    close_world(other);
    assert_int_equal(hash_of(world), made.hash);
}

/* ---- NULL ------------------------------------------------------------------------------------ */

static void no_world_is_an_error_to_every_call(void **state)
{
    const fixture made = make_fixture(*state);
    const gmb_hit *hit = preview(*state, made.ann, 1, NULL);
    assert_no_actor(NULL, made.ann, GMB_INVALID, "the world is NULL");
    assert_no_item(NULL, made.vest, GMB_INVALID, "the world is NULL");
    ALL_FAIL(
        GMB_INVALID, gmb_world_set(NULL, GMB_WORLD_GRAVITY, gmb_number(1)), gmb_tick(NULL, 1),
        gmb_seed(NULL, 1), gmb_chance(NULL, 50, &(bool){false}),
        gmb_read_parts(NULL, MAP(NUMBER("fell", 1)), (gmb_part[GMB_MAX_PARTS]){{0, NULL}},
                       &(size_t){0}),
        gmb_random(NULL, &(double){0}), gmb_random_between(NULL, 1, 2, &(int64_t){0}),
        gmb_define(NULL, GMB_KIND_ITEM, "a", gmb_nil(), NULL),
        gmb_redefine(NULL, GMB_KIND_ITEM, "a", gmb_nil(), NULL),
        gmb_patch(NULL, GMB_KIND_ITEM, "a", gmb_nil(), NULL), gmb_check(NULL, ignore_problem, NULL),
        gmb_load_begin(NULL), gmb_load_commit(NULL), gmb_mod_begin(NULL, "a", NULL, NULL),
        gmb_mod_unload(NULL, "a"), gmb_mod_depend(NULL, "a"),
        gmb_spawn(NULL, NULL, gmb_nil(), NULL), gmb_intern(NULL, "a", &(gmb_name){NULL}),
        gmb_blast(NULL, &(gmb_blast_options)GMB_BLAST_OPTIONS_INIT, NULL),
        gmb_hit_set(NULL, hit, GMB_HIT_TYPE, gmb_string("fell")),
        gmb_listen(NULL, "hit", gmb_callback(answer_with, NULL), NULL),
        gmb_emit(NULL, "a:b", NOBODY, gmb_nil()), gmb_try_begin(NULL), gmb_try_end(NULL),
        gmb_save(NULL, &(const void *){NULL}, &(size_t){0}), gmb_restore(NULL, "", 1, NULL),
        gmb_hash(NULL, &(uint64_t){0}),
        gmb_read_vector(NULL, gmb_xyz(1, 2, 3), "a", &(gmb_vector){0, 0, 0}),
        gmb_fail(NULL, GMB_INVALID, "a"), gmb_warn(NULL, "a"), gmb_attach(NULL, "", NULL, NULL));
    assert_failure(gmb_world_get(NULL, GMB_WORLD_TIME), "the world is NULL");
    assert_failure(gmb_names(NULL, GMB_KIND_ITEM), "the world is NULL");
    assert_failure(gmb_inherited(NULL), "the world is NULL");
    assert_nil(gmb_describe(NULL, GMB_KIND_ITEM, "vest"));
    assert_nil(gmb_describe_layer(NULL, GMB_KIND_ITEM, "vest", 0));
    assert_true(!gmb_defined_name(NULL, GMB_KIND_ITEM, "vest") && !gmb_mod_name(NULL, 0));
    assert_true(!gmb_mod_find(NULL, "a", NULL) && !gmb_attached(NULL, "") && !gmb_cause(NULL));
    assert_true(!gmb_work(NULL) && !gmb_memory_refusals(NULL) && gmb_next_timer(NULL) == -1);
    assert_true(!gmb_in_hook(NULL) && !gmb_in_try(NULL) && !gmb_in_load(NULL));
    assert_true(!gmb_unlisten(NULL, (gmb_listener){0, 1}) && !gmb_hit_is(NULL, hit, "generic"));
    assert_exactly(gmb_hit_amount_of(NULL, hit, "generic"), 0);
    assert_actor(gmb_first_actor(NULL), NOBODY);
    assert_actor(gmb_find_by_id(NULL, 1), NOBODY);
    assert_actor(gmb_find_by_name(NULL, "ann"), NOBODY);
    assert_int_equal(gmb_world_destroy(NULL), GMB_OK);

    gmb_load_cancel(NULL);
    gmb_hit_keep(NULL, hit);
    gmb_hit_release(NULL, hit);
    hurt(*state, made.ann, 2, NULL);
    assert_exactly(hit->raw, 1);
}

static void a_question_needs_a_place_for_its_answer(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    ALL_FAIL(
        GMB_INVALID, gmb_random(world, NULL), gmb_random_between(world, 1, 2, NULL),
        gmb_intern(world, "a", NULL), gmb_actor_items(world, made.ann, NULL, NULL),
        gmb_actor_armor(world, made.ann, NULL, NULL, NULL),
        gmb_actor_preview(world, made.ann, 1, NULL, NULL, NULL, NULL),
        gmb_save(world, NULL, &(size_t){0}), gmb_save(world, &(const void *){NULL}, NULL),
        gmb_hash(world, NULL), gmb_chance(world, 50, NULL),
        gmb_actor_stat(world, made.ann, name_of(world, "might"), NULL),
        gmb_actor_preview_parts(world, made.ann, two_parts, 2, NULL, NULL, NULL),
        gmb_read_parts(world, MAP(NUMBER("fell", 1)), NULL, &(size_t){0}),
        gmb_read_parts(world, MAP(NUMBER("fell", 1)), (gmb_part[GMB_MAX_PARTS]){{0, NULL}}, NULL),
        gmb_read_vector(world, gmb_xyz(1, 2, 3), "a", NULL));
    assert_mentions(gmb_message(world), "the pointer for the result is NULL");
    assert_int_equal(hash_of(world), made.hash);
}

static void assert_no_name(gmb_world *world, fixture made, const char *name, gmb_status status)
{
    ALL_FAIL(status, gmb_define(world, GMB_KIND_ITEM, name, gmb_nil(), NULL),
             gmb_redefine(world, GMB_KIND_ITEM, name, gmb_nil(), NULL),
             gmb_patch(world, GMB_KIND_ITEM, name, gmb_nil(), NULL),
             gmb_mod_begin(world, name, NULL, NULL), gmb_mod_unload(world, name),
             gmb_intern(world, name, &(gmb_name){NULL}),
             gmb_vital_set(world, made.ann, name, GMB_VITAL_MAX, gmb_number(1)),
             gmb_vital_add(world, made.ann, name, 1, NULL),
             gmb_vital_remove(world, made.ann, name, 1, NULL),
             gmb_actor_give(world, made.ann, name, gmb_nil(), NULL),
             gmb_listen(world, name, gmb_callback(answer_with, NULL), NULL),
             gmb_actor_listen(world, made.ann, name, gmb_callback(answer_with, NULL), NULL),
             gmb_emit(world, name, NOBODY, gmb_nil()));
    assert_nil(gmb_describe(world, GMB_KIND_ITEM, name));
    assert_nil(gmb_describe_layer(world, GMB_KIND_ITEM, name, 0));
    assert_nil(gmb_vital_get(world, made.ann, name, GMB_VITAL_MAX));
    assert_nil(gmb_data_get(world, gmb_world_data(), name));
    assert_flag(gmb_item_is(world, made.vest, name), false);
    assert_flag(gmb_actor_is(world, made.ann, name), false);
    assert_failure(gmb_data_get(world, gmb_actor_own_stats(made.ann), name), "");
    assert_int_not_equal(gmb_data_set(world, gmb_item_own_stats(made.vest), name, gmb_number(1)),
                         GMB_OK);
    assert_null(gmb_defined_name(world, GMB_KIND_ITEM, name));
    assert_false(gmb_mod_find(world, name, NULL));
    assert_actor(gmb_find_by_name(world, name), NOBODY);
    assert_int_equal(hash_of(world), made.hash);
}

static void a_null_empty_or_overlong_name_is_refused_or_not_found(void **state)
{
    const fixture made = make_fixture(*state);
    char overlong[5000] = "";
    memset(overlong, ':', sizeof overlong - 1);
    assert_no_name(*state, made, NULL, GMB_INVALID);
    assert_no_name(*state, made, "", GMB_INVALID);
    assert_no_name(*state, made, overlong, GMB_LIMIT);
}

static void a_null_hit_function_or_text_does_no_harm(void **state)
{
    gmb_world *world = *state;
    gmb_hit_keep(world, NULL);
    gmb_hit_release(world, NULL);
    assert_true(!gmb_hit_step(NULL, 0) && !gmb_hit_followup(NULL, 0));
    assert_false(gmb_hit_is(world, NULL, "generic") || gmb_hit_step_change(NULL, 0, 0));
    assert_exactly(gmb_hit_amount_of(world, NULL, "generic"), 0);
    char buffer[] = "old";
    assert_int_equal(gmb_hit_format(NULL, buffer, sizeof buffer), 0);
    assert_string_equal(buffer, "");
    FAILS(gmb_hit_set(world, NULL, GMB_HIT_TYPE, gmb_string("fell")), GMB_FORBIDDEN, "only in");
    FAILS(gmb_data_set(world, gmb_hit_data(NULL), "key", gmb_number(1)), GMB_INVALID, "missing");

    FAILS(gmb_listen(world, "hit", gmb_callback(NULL, NULL), NULL), GMB_INVALID, "a function");
    FAILS(gmb_check(world, NULL, NULL), GMB_INVALID, "a function");
    FAILS(gmb_restore(world, NULL, 100, NULL), GMB_BAD_SAVE, "truncated");
    FAILS(gmb_fail(world, GMB_LIMIT, NULL), GMB_LIMIT, "failed");
    OK(gmb_warn(world, NULL));
    gmb_load_cancel(world);
    FAILS(gmb_load_commit(world), GMB_INVALID, "no load to commit");
}

/* ---- Out of range ---------------------------------------------------------------------------- */

static void a_struct_of_the_wrong_size_is_refused(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    assert_null(gmb_world_create(&(gmb_world_options){.size = 1}));
    FAILS(gmb_actor_hit(world, made.ann, 1, NULL, NULL, &(gmb_hit_options){.size = 1}, NULL),
          GMB_INVALID, "from zeroes");
    FAILS(gmb_blast(world, &(gmb_blast_options){.size = 1}, NULL), GMB_INVALID, "from zeroes");
    FAILS(gmb_actor_heal_with(world, made.ann, 1, &(gmb_heal_options){.size = 1}, NULL),
          GMB_INVALID, "from zeroes");
    FAILS(gmb_blast(world, NULL, NULL), GMB_INVALID, "from zeroes");
    assert_int_equal(hash_of(world), made.hash);
}

static void an_unknown_enumerator_is_refused(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    const gmb_value one = gmb_number(1);
    for (int bad = -1; bad < 200; bad += 100) {
        ALL_FAIL(GMB_INVALID, gmb_define(world, bad, "a", gmb_nil(), NULL),
                 gmb_patch(world, bad, "vest", gmb_nil(), NULL), gmb_world_set(world, bad, one),
                 gmb_actor_set(world, made.ann, bad, one), gmb_item_set(world, made.vest, bad, one),
                 gmb_vital_set(world, made.ann, "mana", bad, one));
        assert_failure(gmb_world_get(world, bad), "is no field");
        assert_failure(gmb_actor_get(world, made.ann, bad), "is no field");
        assert_failure(gmb_item_get(world, made.vest, bad), "is no field");
        assert_failure(gmb_vital_get(world, made.ann, "mana", bad), "is no field");
        assert_nil(gmb_describe(world, bad, "vest"));
        assert_int_equal(gmb_names(world, bad).count, 0);
        assert_null(gmb_definition_field_name(bad, 0));
        assert_null(gmb_definition_field_name(GMB_KIND_ITEM, bad));
    }
    FAILS(gmb_world_set(world, GMB_WORLD_TIME, one), GMB_INVALID, "'time' is read only");
    FAILS(gmb_actor_set(world, made.ann, GMB_ACTOR_ID, one), GMB_INVALID, "'id' is read only");
    FAILS(gmb_item_set(world, made.vest, GMB_ITEM_NAME, one), GMB_INVALID, "'name' is read only");
    FAILS(gmb_vital_set(world, made.ann, "mana", GMB_VITAL_FATAL, one), GMB_INVALID, "read only");
    assert_int_equal(hash_of(world), made.hash);
}

static gmb_status read_parts(gmb_world *world, gmb_value value)
{
    gmb_part parts[GMB_MAX_PARTS];
    return gmb_read_parts(world, value, parts, &(size_t){0});
}

static void assert_no_field_takes(gmb_world *world, fixture made, gmb_value bad)
{
    const char *name = NULL;
    for (int field = 0; (name = gmb_world_field_name(field)); field++)
        FAILS(gmb_world_set(world, field, bad), GMB_INVALID, name);
    for (int field = 0; (name = gmb_vital_field_name(field)); field++)
        FAILS(gmb_vital_set(world, made.ann, "mana", field, bad), GMB_INVALID, name);
    for (int field = 0; (name = gmb_actor_field_name(field)); field++)
        FAILS(gmb_actor_set(world, made.ann, field, bad), GMB_INVALID, name);
    for (int field = 0; (name = gmb_item_field_name(field)); field++)
        FAILS(gmb_item_set(world, made.vest, field, bad), GMB_INVALID, name);
    for (int option = 0; (name = gmb_spawn_option_name(option)); option++)
        FAILS(gmb_spawn(world, NULL, MAP(FIELD(name, bad)), NULL), GMB_INVALID, name);
    for (int option = 0; (name = gmb_give_option_name(option)); option++)
        FAILS(gmb_actor_give(world, made.ann, "vest", MAP(FIELD(name, bad)), NULL), GMB_INVALID,
              name);
    ALL_FAIL(
        GMB_INVALID, gmb_spawn(world, NULL, bad, NULL),
        gmb_spawn(world, NULL, MAP(TABLE("stats", FIELD("might", bad))), NULL),
        gmb_actor_give(world, made.ann, "vest", MAP(TABLE("stats", FIELD("might", bad))), NULL),
        gmb_data_set(world, gmb_actor_own_stats(made.ann), "might", bad),
        gmb_data_set(world, gmb_item_own_stats(made.vest), "might", bad), read_parts(world, bad),
        read_parts(world, LIST(bad)), read_parts(world, MAP(FIELD("fell", bad))),
        read_parts(world, LIST(LIST(bad))), read_parts(world, LIST(LIST(gmb_number(1), bad))),
        gmb_blast(world, &(gmb_blast_options){sizeof(gmb_blast_options), .data = &bad}, NULL),
        gmb_actor_give(world, made.ann, "vest", bad, NULL),
        gmb_actor_hit(world, made.ann, 1, NULL, NULL,
                      &(gmb_hit_options){sizeof(gmb_hit_options), .data = &bad}, NULL),
        gmb_define(world, GMB_KIND_ITEM, "a", bad, NULL), gmb_emit(world, "a:b", NOBODY, bad));
}

static void assert_no_hit_or_blast_takes(gmb_world *world, gmb_actor ann, double bad)
{
    const gmb_vector wild = {0, 0, bad == -1 ? -2e15 : bad};
    const size_t size = sizeof(gmb_hit_options);
    const gmb_hit_options options[] = {{size, .direction = &wild},
                                       {size, .location = &wild},
                                       {size, .impulse = &bad},
                                       {size, .penetration = &bad},
                                       {size, .flat_penetration = &bad}};
    const gmb_part bad_parts[] = {{1, NULL}, {bad, NULL}};
    const gmb_blast_options blasts[] = {{sizeof *blasts, .penetration = &bad},
                                        {sizeof *blasts, .flat_penetration = &bad},
                                        {sizeof *blasts, .parts = bad_parts, .part_count = 2}};
    for (size_t i = 0; i < LENGTH(blasts); i++)
        FAILS(gmb_blast(world, &blasts[i], NULL), GMB_INVALID, "must be");
    FAILS(gmb_actor_hit_parts(world, ann, bad_parts, 2, NULL, NULL, NULL), GMB_INVALID, "must be");
    for (size_t i = 0; i < LENGTH(options); i++)
        FAILS(gmb_actor_hit(world, ann, 1, NULL, NULL, &options[i], NULL), GMB_INVALID, "must be");

    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    double *const parts[] = {&blast.at.z,  &blast.radius, &blast.amount,
                             &blast.inner, &blast.min,    &blast.falloff};
    for (size_t i = 0; i < LENGTH(parts); i++) {
        *parts[i] = i == 0 ? wild.z : bad;
        FAILS(gmb_blast(world, &blast, NULL), GMB_INVALID, "must be");
        *parts[i] = 0;
    }
}

static void a_number_out_of_range_is_refused_wherever_it_enters(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    const double numbers[] = {-1, NAN, INFINITY, -INFINITY, 1.0000001e15};
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        const double bad = numbers[i];
        ALL_FAIL(
            GMB_INVALID, gmb_actor_hit(world, made.ann, bad, NULL, NULL, NULL, NULL),
            gmb_actor_preview(world, made.ann, bad, NULL, NULL, NULL, &(const gmb_hit *){NULL}),
            gmb_actor_fall(world, made.ann, bad, NULL), gmb_actor_land(world, made.ann, bad, NULL),
            gmb_actor_heal(world, made.ann, bad, NULL, NULL),
            gmb_actor_heal(world, made.ann, 1, &bad, NULL),
            gmb_actor_revive(world, made.ann, &bad, NULL),
            gmb_vital_add(world, made.ann, "mana", bad, NULL),
            gmb_vital_remove(world, made.ann, "mana", bad, NULL),
            gmb_item_soak(world, made.vest, bad, NULL, NULL),
            gmb_item_soak(world, made.vest, 1, &bad, NULL), gmb_tick(world, bad),
            gmb_item_spend(world, made.vest, bad));
        assert_no_hit_or_blast_takes(world, made.ann, bad);

        /* A priority may be negative. */
        assert_no_field_takes(world, made, gmb_number(bad == -1 ? -2e15 : bad));
    }
    FAILS(gmb_chance(world, NAN, &(bool){false}), GMB_INVALID, "a percentage");
    FAILS(gmb_random_between(world, 2, 1, &(int64_t){0}), GMB_INVALID, "empty");
    assert_int_equal(hash_of(world), made.hash);
}

static void a_value_of_the_wrong_type_is_refused_wherever_it_enters(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    const gmb_value values[] = {
        gmb_failure("lost"),  gmb_function(answer_with, NULL), gmb_list(NULL, 3), gmb_map(NULL, 3),
        {.type = GMB_STRING}, {.type = GMB_FOREIGN},           {.type = 99}};
    for (size_t i = 0; i < LENGTH(values); i++)
        assert_no_field_takes(world, made, values[i]);
    assert_int_equal(hash_of(world), made.hash);
}

static void arguments_that_do_not_fit_together_are_refused(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    DEFINE(TEMPLATE, "post", TABLE("vitals", FLAG("health", false)));
    DEFINE(EFFECT, "burning", TEXT("tick_type", "fire"));
    FAILS(gmb_vital_add(world, made.ann, "manna", 1, NULL), GMB_INVALID,
          "actor 'ann' has no vital 'manna' (did you mean 'mana'?)");
    FAILS(gmb_spawn(world, "post", MAP(NUMBER("health", 1)), NULL), GMB_INVALID, "no such vital");
    FAILS(gmb_actor_give(world, made.ann, "burning", gmb_nil(), NULL), GMB_INVALID,
          "in 'tick_type' of 'burning': unknown damage type 'fire'");
    FAILS(gmb_blast(world, &(gmb_blast_options){sizeof(gmb_blast_options), .inner = 1}, NULL),
          GMB_INVALID, "at most 'radius'");
    FAILS(gmb_define(world, GMB_KIND_DAMAGE_TYPE, "Default", gmb_nil(), NULL), GMB_INVALID,
          "cannot be called 'default'");
    assert_int_equal(hash_of(world), made.hash);
}

static void parts_that_make_no_hit_are_refused(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    DEFINE(DAMAGE_TYPE, "sap", TEXT("vital", "mana"));
    const struct {
        const gmb_part *parts;
        size_t count;
        const char *words;
    } cases[] = {
        {NULL, 1, "from 1 to 16 parts"},
        {two_parts, 0, "from 1 to 16 parts"},
        {(gmb_part[]){{1, NULL}, {0, name_of(world, "fel")}}, 2, "did you mean 'fell'"},
        {(gmb_part[]){{1, NULL}, {1, name_of(world, "sap")}}, 2, "must share a vital"},
        {(gmb_part[]){{1e15, NULL}, {1e15, NULL}}, 2, "from 0 to 1e15"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        FAILS(
            gmb_actor_hit_parts(world, made.ann, cases[i].parts, cases[i].count, NULL, NULL, NULL),
            GMB_INVALID, cases[i].words);
        const gmb_blast_options blast = {sizeof blast, .parts = cases[i].parts,
                                         .part_count = cases[i].count};
        FAILS(gmb_blast(world, &blast, NULL), GMB_INVALID,
              cases[i].parts ? cases[i].words : "set either");
    }
    const gmb_blast_options both = {sizeof both, .amount = 1, .parts = two_parts, .part_count = 2};
    FAILS(gmb_blast(world, &both, NULL), GMB_INVALID, "set either");
    const gmb_hit_options unknown_step = {sizeof unknown_step, .bypass = GMB_BYPASS_IMMUNE << 1};
    FAILS(gmb_actor_hit(world, made.ann, 1, NULL, NULL, &unknown_step, NULL), GMB_INVALID,
          "'bypass'");
    FAILS(read_parts(world, gmb_map(NULL, 0)), GMB_INVALID, "from 1 to 16 parts");
    FAILS(read_parts(world, LIST(MAP(NUMBER("damage", 1)))), GMB_INVALID, "unknown field 'damage'");
    FAILS(read_parts(world, LIST(LIST(gmb_string("fell"), gmb_number(1)))), GMB_INVALID,
          "after its amount");
    assert_int_equal(hash_of(world), made.hash);
}

static void an_unknown_stat_is_refused_wherever_it_is_named(void **state)
{
    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    DEFINE(ITEM, "ring", TABLE("stats", NUMBER("mihgt", 1)));
    DEFINE(ITEM, "crown", TABLE("stat_scale", NUMBER("mihgt", 1)));
    DEFINE(TEMPLATE, "ogre", TABLE("stats", NUMBER("mihgt", 1)));
    DEFINE(DAMAGE_TYPE, "blow", FIELD("offense", LIST(MAP(TEXT("stat", "mihgt")))));
    DEFINE(DAMAGE_TYPE, "curse", FIELD("defense", LIST(MAP(TEXT("stat", "mihgt")))));
    const gmb_value option = MAP(TABLE("stats", NUMBER("mihgt", 1)));
    const char *const hint = "unknown stat 'mihgt' (did you mean 'might'?)";
    FAILS(gmb_actor_give(world, made.ann, "ring", gmb_nil(), NULL), GMB_INVALID, hint);
    FAILS(gmb_actor_give(world, made.ann, "crown", gmb_nil(), NULL), GMB_INVALID, hint);
    FAILS(gmb_actor_give(world, made.ann, "vest", option, NULL), GMB_INVALID, hint);
    FAILS(gmb_spawn(world, "ogre", gmb_nil(), NULL), GMB_INVALID, hint);
    FAILS(gmb_spawn(world, NULL, option, NULL), GMB_INVALID, hint);
    FAILS(gmb_actor_hit(world, made.ann, 1, name_of(world, "blow"), NULL, NULL, NULL), GMB_INVALID,
          hint);
    FAILS(gmb_actor_hit(world, made.ann, 1, name_of(world, "curse"), NULL, NULL, NULL), GMB_INVALID,
          hint);
    FAILS(gmb_actor_stat(world, made.ann, name_of(world, "mihgt"), &(double){0}), GMB_INVALID,
          hint);
    FAILS(gmb_data_set(world, gmb_actor_own_stats(made.ann), "mihgt", gmb_nil()), GMB_INVALID,
          hint);
    FAILS(gmb_actor_stat(world, made.ann, NULL, &(double){0}), GMB_INVALID, "missing");
    assert_int_equal(hash_of(world), made.hash);
}

static void only_gear_goes_into_a_bag(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(EFFECT, "haste");
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_item haste = give(world, ann, "haste");
    const uint64_t before = hash_of(world);
    ALL_FAIL(GMB_INVALID, gmb_item_stow(world, haste), gmb_item_equip(world, haste, NULL),
             gmb_item_move(world, haste, ann),
             gmb_actor_give(world, ann, "haste", MAP(FLAG("stowed", true)), NULL));
    assert_mentions(gmb_message(world), "'haste' is an effect");
    assert_int_equal(hash_of(world), before);
}

/* These are the structs of release 1.0, each in a block of exactly its size. */
static void the_options_of_release_1_0_are_still_accepted(void **state)
{
    struct old_hit_options {
        size_t size;
        gmb_actor source;
        gmb_item item;
        const gmb_vector *direction, *location;
        const double *impulse, *penetration;
        const gmb_value *data;
    } *hit = malloc(sizeof *hit);
    struct old_blast_options {
        size_t size;
        gmb_vector at;
        double radius, amount;
        gmb_name type;
        gmb_actor source;
        double inner, min, falloff;
        const gmb_actor *targets;
        size_t target_count;
    } *blast = malloc(sizeof *blast);
    assert_true(hit && blast);
    *hit = (struct old_hit_options){sizeof *hit, .penetration = &(double){50}};
    *blast = (struct old_blast_options){
        sizeof *blast, {10, 0, 0}, 20, 40, .falloff = 1, .target_count = GMB_EVERY_ACTOR};

    gmb_world *world = *state;
    const fixture made = make_fixture(world);
    OK(gmb_actor_set(world, made.ann, GMB_ACTOR_POSITION, gmb_xyz(0, 0, 0)));
    OK(gmb_actor_hit(world, made.ann, 40, NULL, NULL, (const void *)hit, NULL));
    assert_number(health_of(world, made.ann), 70);
    OK(gmb_blast(world, (const void *)blast, NULL));
    assert_number(health_of(world, made.ann), 60);
    free(hit);
    free(blast);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_handle_of_all_zeroes_is_missing),
        WORLD_TEST(a_stale_or_invented_handle_is_refused_in_every_role),
        WORLD_TEST(a_name_from_another_world_is_refused),
        WORLD_TEST(no_world_is_an_error_to_every_call),
        WORLD_TEST(a_question_needs_a_place_for_its_answer),
        WORLD_TEST(a_null_empty_or_overlong_name_is_refused_or_not_found),
        WORLD_TEST(a_null_hit_function_or_text_does_no_harm),
        WORLD_TEST(a_struct_of_the_wrong_size_is_refused),
        WORLD_TEST(an_unknown_enumerator_is_refused),
        WORLD_TEST(a_number_out_of_range_is_refused_wherever_it_enters),
        WORLD_TEST(a_value_of_the_wrong_type_is_refused_wherever_it_enters),
        WORLD_TEST(arguments_that_do_not_fit_together_are_refused),
        WORLD_TEST(parts_that_make_no_hit_are_refused),
        WORLD_TEST(an_unknown_stat_is_refused_wherever_it_is_named),
        WORLD_TEST(only_gear_goes_into_a_bag),
        WORLD_TEST(the_options_of_release_1_0_are_still_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
