#include "saves.h"

static saved copy_of(const void *bytes, size_t size)
{
    saved copy = {{0}, size};
    assert_true(size < sizeof copy.bytes);
    memcpy(copy.bytes, bytes, size);
    return copy;
}

saved save_of(gmb_world *world)
{
    const void *bytes = NULL;
    size_t size = 0;
    OK(gmb_save(world, &bytes, &size));
    return copy_of(bytes, size);
}

void restore(gmb_world *world, const saved *save)
{
    OK(gmb_restore(world, save->bytes, save->size, NULL));
}

saved export_of(gmb_world *world, gmb_actor actor)
{
    const void *bytes = NULL;
    size_t size = 0;
    OK(gmb_actor_export(world, actor, &bytes, &size));
    return copy_of(bytes, size);
}

gmb_actor import(gmb_world *world, const saved *exported)
{
    gmb_actor actor = NOBODY;
    OK(gmb_import(world, exported->bytes, exported->size, &actor, NULL));
    return actor;
}

saved fixture(const char *file_name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/core/fixtures/%s", GAMBESON_SOURCE_DIR, file_name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    saved save;
    save.size = fread(save.bytes, 1, sizeof save.bytes, file);
    assert_true(feof(file));
    fclose(file);
    return save;
}

/* Of `size` bytes, the first eight count. */
static uint64_t add_word(uint64_t sum, const unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < 8 && i < size; i++)
        sum ^= (uint64_t)bytes[i] << 8 * i;
    sum *= 0x9E3779B97F4A7C15U;
    return sum ^ sum >> 32U;
}

void reseal(saved *save)
{
    const size_t size = save->size - ENVELOPE_SIZE;
    uint64_t sum = size;
    if (save->bytes[VERSION_AT] > 1)
        sum = add_word(add_word(sum, save->bytes, 8), save->bytes + VERSION_AT, 4);
    for (size_t at = 0; at <= size; at += 8)
        sum = add_word(sum, save->bytes + BODY_AT + at, size - at);
    sum = (sum ^ sum >> 30U) * 0xBF58476D1CE4E5B9U;
    sum = (sum ^ sum >> 27U) * 0x94D049BB133111EBU;
    sum ^= sum >> 31U;
    for (size_t i = 0; i < 8; i++) {
        save->bytes[LENGTH_AT + i] = (unsigned char)((uint64_t)size >> 8 * i);
        save->bytes[BODY_AT + size + i] = (unsigned char)(sum >> 8 * i);
    }
}

saved as_latest_version(saved save)
{
    save.bytes[VERSION_AT] = 3;
    reseal(&save);
    return save;
}

void check_same_bytes(saved found, saved wanted, const char *file, int line)
{
    _assert_int_equal(found.size, wanted.size, file, line);
    _assert_memory_equal(found.bytes, wanted.bytes, wanted.size, file, line);
}
