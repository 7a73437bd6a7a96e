/* A handle stays valid while its object lives, and never comes to stand for another. */
#include "saves.h"

enum { REMEMBERED_SAVES = 256 };

typedef struct cast {
    gmb_actor ann;
    gmb_item vest;
} cast;

static cast dress_ann(gmb_world *world)
{
    DEFINE(ITEM, "vest", NUMBER("absorption", 50), NUMBER("charge", 100));
    const gmb_actor ann = spawn(world, NULL, "ann");
    return (cast){ann, give(world, ann, "vest")};
}

static void assert_as_dressed(gmb_world *world, cast who)
{
    assert_text(gmb_actor_get(world, who.ann, GMB_ACTOR_NAME), "ann");
    assert_number(health_of(world, who.ann), 100);
    assert_number(charge_of(world, who.vest), 100);
    assert_actor(gmb_item_get(world, who.vest, GMB_ITEM_OWNER).actor, who.ann);
}

static void assert_stale(gmb_world *world, cast who)
{
    assert_false(gmb_actor_valid(world, who.ann));
    assert_false(gmb_item_valid(world, who.vest));
}

static void save_often(gmb_world *world, int times)
{
    for (int i = 0; i < times; i++) {
        OK(gmb_tick(world, 1));
        save_of(world);
    }
}

static saved save_of_a_stranger(const char *name)
{
    gmb_world *world = open_world();
    DEFINE_PLAIN(ITEM, "vest");
    give(world, spawn(world, NULL, name), "vest");
    const saved save = save_of(world);
    close_world(world);
    return save;
}

static void a_reused_slot_does_not_revive_a_handle(void **state)
{
    gmb_world *world = *state;
    const cast old = dress_ann(world);
    OK(gmb_actor_destroy(world, old.ann));
    const gmb_actor bob = spawn(world, NULL, "bob");
    const gmb_item vest = give(world, bob, "vest");
    assert_stale(world, old);
    assert_false(gmb_actor_equal(bob, old.ann));
    assert_false(gmb_item_equal(vest, old.vest));
    assert_true(gmb_item_equal(vest, give(world, bob, "vest")));
    assert_true(gmb_actor_equal(bob, gmb_find_by_id(world, 2)));
}

static void what_is_in_the_save_keeps_its_handle_even_if_it_was_destroyed(void **state)
{
    gmb_world *world = *state;
    const cast who = dress_ann(world);
    const saved save = save_of(world);
    hurt(world, who.ann, 30, NULL);
    restore(world, &save);
    assert_as_dressed(world, who);

    OK(gmb_actor_destroy(world, who.ann));
    const gmb_actor bob = spawn(world, NULL, "bob");
    const cast usurper = {bob, give(world, bob, "vest")};
    restore(world, &save);
    assert_as_dressed(world, who);
    assert_stale(world, usurper);
}

static void a_handle_from_an_abandoned_future_is_never_issued_again(void **state)
{
    gmb_world *world = *state;
    const saved before = save_of(world);
    const cast first = dress_ann(world);
    const saved with_ann = save_of(world);

    restore(world, &before);
    const gmb_actor bob = spawn(world, NULL, "bob");
    const cast second = {bob, give(world, bob, "vest")};
    assert_number(gmb_actor_get(world, bob, GMB_ACTOR_ID), 1);
    assert_stale(world, first);

    restore(world, &with_ann);
    assert_as_dressed(world, first);
    assert_stale(world, second);
}

static void another_worlds_save_makes_every_handle_stale(void **state)
{
    gmb_world *world = *state;
    const cast who = dress_ann(world);
    save_of(world);
    const saved foreign = save_of_a_stranger("goblin");
    restore(world, &foreign);
    assert_stale(world, who);
    assert_true(gmb_actor_valid(world, gmb_find_by_name(world, "goblin")));
}

static void the_oldest_remembered_save_still_brings_back_a_handle(void **state)
{
    gmb_world *world = *state;
    const cast who = dress_ann(world);
    const saved save = save_of(world);
    OK(gmb_actor_destroy(world, who.ann));
    save_often(world, REMEMBERED_SAVES - 1);
    restore(world, &save);
    assert_as_dressed(world, who);
}

static void restoring_a_save_keeps_it_remembered(void **state)
{
    gmb_world *world = *state;
    const cast who = dress_ann(world);
    const saved checkpoint = save_of(world);
    for (int life = 1; life <= 3; life++) {
        OK(gmb_seed(world, (uint64_t)life));
        OK(gmb_actor_destroy(world, who.ann));
        save_often(world, REMEMBERED_SAVES - 1);
        restore(world, &checkpoint);
        assert_as_dressed(world, who);
    }
}

static void after_a_forgotten_save_what_had_lived_on_keeps_its_handle(void **state)
{
    gmb_world *world = *state;
    const cast who = dress_ann(world);
    const gmb_actor bob = spawn(world, NULL, "bob");
    const cast gone = {bob, give(world, bob, "vest")};
    const saved save = save_of(world);

    hurt(world, who.ann, 30, NULL);
    OK(gmb_actor_destroy(world, bob));
    const gmb_actor cid = spawn(world, NULL, "cid");
    const cast later = {cid, give(world, cid, "vest")};
    save_often(world, REMEMBERED_SAVES);
    restore(world, &save);

    assert_as_dressed(world, who);
    assert_stale(world, later);
    assert_stale(world, gone);
    assert_string_equal(inventory_of(world, gmb_find_by_name(world, "bob")).text, "vest");
}

static void forgetting_saves_does_not_hand_a_handle_to_a_stranger(void **state)
{
    gmb_world *world = *state;
    const cast who = dress_ann(world);
    save_often(world, REMEMBERED_SAVES + 1);
    const saved foreign = save_of_a_stranger("goblin");
    restore(world, &foreign);
    assert_stale(world, who);
}

static void a_listener_stays_with_a_valid_handle_and_goes_with_a_stale_one(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, "ann");
    const saved save = save_of(world);
    const gmb_actor bob = spawn(world, NULL, "bob");
    diary log = {""};
    gmb_listener on_ann;
    OK(gmb_actor_listen(world, ann, "hit", spy_hook(SPY(&log, "ann")), &on_ann));
    spy on_bob = {.log = &log, .word = "bob"};
    OK(gmb_actor_listen(world, bob, "hit", spy_hook(&on_bob), NULL));

    restore(world, &save);
    assert_noted(&log, "~bob");
    hurt(world, ann, 1, NULL);
    hurt(world, spawn(world, NULL, "bob"), 1, NULL);
    assert_true(gmb_unlisten(world, on_ann));
    assert_noted(&log, "ann ~ann");
}

static void dropping_a_definition_leaves_the_other_handles_valid(void **state)
{
    gmb_world *world = *state;
    OK(gmb_mod_begin(world, "extra", NULL, NULL));
    DEFINE_PLAIN(TEMPLATE, "orc");
    DEFINE_PLAIN(ITEM, "club");
    OK(gmb_load_commit(world));
    const gmb_actor orc = spawn(world, "orc", NULL);
    const cast modded = {orc, give(world, orc, "club")};
    const cast who = dress_ann(world);
    const saved save = save_of(world);

    OK(gmb_actor_destroy(world, orc));
    OK(gmb_mod_unload(world, "extra"));
    gmb_value dropped;
    OK(gmb_restore(world, save.bytes, save.size, &dropped));
    assert_string_equal(names_in(dropped).text, "club orc");
    assert_as_dressed(world, who);
    assert_stale(world, modded);
}

/* ---- Keeping handles ------------------------------------------------------------------------- */

static void restore_keeping_handles(gmb_world *world, const saved *save)
{
    OK(gmb_restore_keeping_handles(world, save->bytes, save->size, NULL));
}

static void a_snapshot_keeps_the_handles_of_what_has_the_same_id_and_definition(void **state)
{
    gmb_world *world = *state;
    const cast who = dress_ann(world);
    DEFINE_PLAIN(ITEM, "hat");
    const gmb_item hat = give(world, who.ann, "hat");
    const gmb_actor bob = spawn(world, NULL, "bob");
    diary log = {""};
    OK(gmb_actor_listen(world, who.ann, "remove", gmb_callback(note_argument, &log), NULL));

    const saved snapshot = save_of_a_stranger("goblin");
    restore_keeping_handles(world, &snapshot);
    assert_text(gmb_actor_get(world, who.ann, GMB_ACTOR_NAME), "goblin");
    assert_false(gmb_actor_valid(world, bob) || gmb_item_valid(world, hat));
    OK(gmb_item_remove(world, who.vest));
    assert_noted(&log, "removed");
}

static void a_snapshot_gives_no_handle_to_another_template_or_item(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(TEMPLATE, "orc");
    DEFINE_PLAIN(ITEM, "vest");
    DEFINE_PLAIN(ITEM, "hat");
    const saved empty = save_of(world);
    const saved snapshot = save_of_a_stranger("ann");
    const gmb_actor orc = spawn(world, "orc", "ann");
    const cast armed = {orc, give(world, orc, "vest")};
    restore_keeping_handles(world, &snapshot);
    assert_stale(world, armed);

    restore(world, &empty);
    const gmb_actor ann = spawn(world, NULL, "ann");
    const gmb_item hat = give(world, ann, "hat");
    restore_keeping_handles(world, &snapshot);
    assert_string_equal(inventory_of(world, ann).text, "vest");
    assert_false(gmb_item_valid(world, hat));
}

static void a_kept_handle_wins_over_the_one_that_was_saved(void **state)
{
    gmb_world *world = *state;
    const saved empty = save_of(world);
    const cast saved_ann = dress_ann(world);
    const gmb_actor bob = spawn(world, NULL, "bob");
    const saved save = save_of(world);

    restore(world, &empty);
    const gmb_actor ann = spawn(world, NULL, "ann");
    const cast live_ann = {ann, give(world, ann, "vest")};
    restore_keeping_handles(world, &save);
    assert_as_dressed(world, live_ann);
    assert_stale(world, saved_ann);
    assert_true(gmb_actor_valid(world, bob));
}

static void a_snapshot_keeps_the_handle_of_an_item_that_it_stows(void **state)
{
    gmb_world *world = open_world();
    OK(gmb_item_stow(world, dress_ann(world).vest));
    const saved snapshot = save_of(world);
    close_world(world);

    world = *state;
    const cast who = dress_ann(world);
    for (int i = 0; i < 2; i++) {
        restore_keeping_handles(world, &snapshot);
        assert_true(gmb_item_equal(gmb_first_stowed(world, who.ann), who.vest));
    }
}

/* ---- What is not state ----------------------------------------------------------------------- */

static void the_pointer_lasts_while_the_handle_is_valid_without_a_gap(void **state)
{
    gmb_world *world = *state;
    int entity = 0;
    const cast who = dress_ann(world);
    const saved save = save_of(world);
    const saved snapshot = save_of_a_stranger("goblin");
    OK(gmb_actor_set_pointer(world, who.ann, &entity));
    restore(world, &save);
    restore_keeping_handles(world, &snapshot);
    assert_ptr_equal(gmb_actor_pointer(world, who.ann), &entity);

    /* The newcomer takes her slot, and she gets it back. */
    OK(gmb_actor_destroy(world, who.ann));
    OK(gmb_actor_set_pointer(world, spawn(world, NULL, NULL), &entity));
    restore(world, &save);
    assert_as_dressed(world, who);
    assert_null(gmb_actor_pointer(world, who.ann));
}

static void a_restore_gives_a_revision_that_the_actor_never_had(void **state)
{
    gmb_world *world = *state;
    const cast who = dress_ann(world);
    const saved save = save_of(world);
    const uint64_t saved_at = gmb_actor_revision(world, who.ann);
    hurt(world, who.ann, 1, NULL);
    const uint64_t hurt_at = gmb_actor_revision(world, who.ann);

    saved broken = save;
    broken.size--;
    reseal(&broken);
    FAILS(gmb_restore(world, broken.bytes, broken.size, NULL), GMB_BAD_SAVE, "altered");
    assert_int_equal(gmb_actor_revision(world, who.ann), hurt_at);
    restore(world, &save);
    assert_int_not_equal(gmb_actor_revision(world, who.ann), saved_at);
    assert_int_not_equal(gmb_actor_revision(world, who.ann), hurt_at);
}

/* ---- Other worlds ---------------------------------------------------------------------------- */

static void a_handle_from_another_world_is_refused(void **state)
{
    gmb_world *world = *state;
    const cast ours = dress_ann(world);
    diary log = {""};
    listen_for(world, "heal", note_argument, &log);

    /* Each world here is likely to get the address of the one before. */
    cast earlier = ours;
    for (int i = 0; i < 10; i++) {
        gmb_world *other = open_world();
        const cast theirs = dress_ann(other);
        assert_stale(world, theirs);
        assert_stale(other, earlier);
        assert_false(gmb_unlisten(world, listen_for(other, "heal", note_argument, &log)));
        assert_int_equal(hash_of(other), hash_of(world));
        close_world(other);
        earlier = theirs;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_reused_slot_does_not_revive_a_handle),
        WORLD_TEST(what_is_in_the_save_keeps_its_handle_even_if_it_was_destroyed),
        WORLD_TEST(a_handle_from_an_abandoned_future_is_never_issued_again),
        WORLD_TEST(another_worlds_save_makes_every_handle_stale),
        WORLD_TEST(the_oldest_remembered_save_still_brings_back_a_handle),
        WORLD_TEST(restoring_a_save_keeps_it_remembered),
        WORLD_TEST(after_a_forgotten_save_what_had_lived_on_keeps_its_handle),
        WORLD_TEST(forgetting_saves_does_not_hand_a_handle_to_a_stranger),
        WORLD_TEST(a_listener_stays_with_a_valid_handle_and_goes_with_a_stale_one),
        WORLD_TEST(dropping_a_definition_leaves_the_other_handles_valid),
        WORLD_TEST(a_snapshot_keeps_the_handles_of_what_has_the_same_id_and_definition),
        WORLD_TEST(a_snapshot_gives_no_handle_to_another_template_or_item),
        WORLD_TEST(a_kept_handle_wins_over_the_one_that_was_saved),
        WORLD_TEST(a_snapshot_keeps_the_handle_of_an_item_that_it_stows),
        WORLD_TEST(the_pointer_lasts_while_the_handle_is_valid_without_a_gap),
        WORLD_TEST(a_restore_gives_a_revision_that_the_actor_never_had),
        WORLD_TEST(a_handle_from_another_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
