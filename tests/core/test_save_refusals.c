/* A bad save is refused with a message that says which kind it is, and the world is untouched. */
#include "saves.h"

/* Leaves the world different from the save that it returns. */
static saved skirmish(gmb_world *world)
{
    DEFINE(ITEM, "vest", NUMBER("absorption", 50), NUMBER("charge", 100));
    const gmb_actor ann = spawn(world, NULL, "ann");
    give(world, ann, "vest");
    const saved save = save_of(world);
    hurt(world, ann, 10, NULL);
    return save;
}

static void assert_refused(gmb_world *world, const saved *save, const char *words)
{
    const uint64_t before = hash_of(world);
    const gmb_actor first = gmb_first_actor(world);
    FAILS(gmb_restore(world, save->bytes, save->size, NULL), GMB_BAD_SAVE, words);
    assert_int_equal(hash_of(world), before);
    assert_actor(gmb_first_actor(world), first);
}

static void every_truncation_is_called_one(void **state)
{
    saved save = skirmish(*state);
    while (save.size-- > 0)
        assert_refused(*state, &save, "truncated");
}

static void every_flipped_bit_is_noticed(void **state)
{
    saved save = skirmish(*state);
    for (size_t at = 0; at < save.size; at++) {
        for (unsigned bit = 1; bit < 256; bit *= 2) {
            save.bytes[at] ^= bit;
            const char *words = "altered";
            if (at < VERSION_AT) words = "not a Gambeson save";
            if (at >= VERSION_AT && at < LENGTH_AT && (at > VERSION_AT || save.bytes[at] > 3))
                words = "newer";
            assert_refused(*state, &save, words);
            save.bytes[at] ^= bit;
        }
    }
}

static void bytes_after_the_end_are_an_alteration(void **state)
{
    saved save = skirmish(*state);
    save.bytes[save.size++] = '\n';
    assert_refused(*state, &save, "altered");
}

static void a_newer_version_is_named(void **state)
{
    saved save = skirmish(*state);
    save.bytes[VERSION_AT] = 4;
    assert_refused(*state, &save, "version 4, which is newer");
}

static void a_body_is_not_read_as_an_older_versions(void **state)
{
    saved save = save_of(*state);
    save.bytes[VERSION_AT] = 1;
    assert_refused(*state, &save, "its checksum or header does not match");
}

static void a_foreign_file_is_called_one(void **state)
{
    const saved picture = {"\x89PNG\r\n\x1A\n and the rest of a picture", 34};
    assert_refused(*state, &picture, "foreign");
    const saved brace = {"{", 1};
    assert_refused(*state, &brace, "foreign");
}

static void a_save_that_was_read_as_text_is_explained(void **state)
{
    saved save = skirmish(*state);
    unsigned char *carriage_return = memchr(save.bytes, '\r', save.size--);
    memmove(carriage_return, carriage_return + 1, save.size);
    assert_refused(*state, &save, "binary mode");
}

static void a_well_sealed_body_that_ends_early_or_late_is_refused(void **state)
{
    const saved whole = skirmish(*state);
    for (size_t size = ENVELOPE_SIZE + 1; size <= whole.size + 1; size++) {
        saved save = whole;
        save.size = size;
        reseal(&save);
        if (size == whole.size)
            assert_memory_equal(save.bytes, whole.bytes, size);
        else
            assert_refused(*state, &save, "a state that no world can have");
    }
}

static void a_world_that_has_used_up_its_ids_can_still_be_saved(void **state)
{
    enum { NEXT_ID_AT = BODY_AT + 9 };
    static const unsigned char last_number[] = {0xFF, 0xFF, 0x99, 0xA6,
                                                0xEA, 0xAF, 0xE3, 0x01}; /* 1e15 - 1 */
    gmb_world *world = *state;
    DEFINE(ITEM, "vest", NUMBER("absorption", 50));
    const saved empty = save_of(world);
    saved save = empty;
    unsigned char *next = save.bytes + NEXT_ID_AT;
    for (int counter = 0; counter < 2; counter++, next += sizeof last_number)
        memcpy(next, last_number, sizeof last_number);
    memcpy(next, empty.bytes + NEXT_ID_AT + 2, empty.size - NEXT_ID_AT - 2);
    save.size += 2 * sizeof last_number - 2;
    reseal(&save);
    assert_int_equal(gmb_restore(world, save.bytes, save.size, NULL), GMB_OK);

    const gmb_actor last = spawn(world, NULL, "last");
    give(world, last, "vest");
    FAILS(gmb_spawn(world, NULL, gmb_nil(), NULL), GMB_LIMIT, "used up");
    FAILS(gmb_actor_give(world, last, "vest", gmb_nil(), NULL), GMB_LIMIT, "used up");
    save = save_of(world);
    assert_int_equal(gmb_restore(world, save.bytes, save.size, NULL), GMB_OK);
}

static void missing_definitions_are_refused_by_name(void **state)
{
    gmb_world *other = open_world();
    const saved save = skirmish(other);
    close_world(other);
    spawn(*state, NULL, "bob");
    assert_refused(*state, &save, "missing: 'vest'; load their mods");
}

static saved save_of_many_items(void)
{
    gmb_world *world = open_world();
    const gmb_actor actors[] = {spawn(world, NULL, NULL), spawn(world, NULL, NULL)};
    for (char name[] = "k"; *name >= 'a'; --*name) {
        DEFINE_PLAIN(ITEM, name);
        for (size_t i = 0; i < LENGTH(actors); i++)
            give(world, actors[i], name);
    }
    const saved save = save_of(world);
    close_world(world);
    return save;
}

static void of_many_missing_names_the_first_are_listed_once_each(void **state)
{
    const saved save = save_of_many_items();
    assert_refused(*state, &save, ": 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h' and 3 more;");
}

static void a_refused_restore_keeps_listeners_and_timers(void **state)
{
    gmb_world *world = *state;
    DEFINE(EFFECT, "daze", NUMBER("duration", 1));
    const gmb_actor ann = spawn(world, NULL, "ann");
    give(world, ann, "daze");
    diary log = {""};
    OK(gmb_actor_listen(world, ann, "remove", gmb_callback(note_argument, &log), NULL));

    const saved save = save_of_many_items();
    assert_refused(world, &save, "missing");
    OK(gmb_tick(world, 1));
    assert_noted(&log, "expired");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_truncation_is_called_one),
        WORLD_TEST(every_flipped_bit_is_noticed),
        WORLD_TEST(bytes_after_the_end_are_an_alteration),
        WORLD_TEST(a_newer_version_is_named),
        WORLD_TEST(a_body_is_not_read_as_an_older_versions),
        WORLD_TEST(a_foreign_file_is_called_one),
        WORLD_TEST(a_save_that_was_read_as_text_is_explained),
        WORLD_TEST(a_well_sealed_body_that_ends_early_or_late_is_refused),
        WORLD_TEST(a_world_that_has_used_up_its_ids_can_still_be_saved),
        WORLD_TEST(missing_definitions_are_refused_by_name),
        WORLD_TEST(of_many_missing_names_the_first_are_listed_once_each),
        WORLD_TEST(a_refused_restore_keeps_listeners_and_timers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
