/* The calls that turn state into bytes: saving, exporting and hashing. */
#include "save/encode.h"
#include "save/envelope.h"
#include "save/roster.h"
#include "state/access.h"

/* The writer takes over the room of `bytes`, and its caller gives that back. */
static writer open_writer(gmb_world *world, const array *bytes, name_numbers *numbers)
{
    gmbi_forget_name_numbers(numbers);
    return (writer){
        .heap = &world->heap, .bytes = {bytes->entries, 0, bytes->size}, .numbers = numbers};
}

/* Writes the actor's export into `bytes`, or with `exported` NULL a whole save. */
static gmb_status write_bytes(gmb_world *world, const actor_state *exported, array *bytes,
                              name_numbers *numbers, uint64_t *checksum)
{
    static const unsigned char blank[SAVE_HEADER_SIZE] = {0};
    writer out = open_writer(world, bytes, numbers);
    gmbi_put_bytes(&out, blank, SAVE_HEADER_SIZE);
    if (exported)
        gmbi_encode_export(&out, world, exported);
    else
        gmbi_encode_world(&out, world);
    gmbi_put_bytes(&out, blank, SAVE_TRAILER_SIZE);
    *bytes = out.bytes;
    CHECK(out.status);
    *checksum = gmbi_seal_save(exported ? ACTOR_EXPORT : WHOLE_SAVE, SAVE_VERSION, bytes->entries,
                               bytes->count);
    return GMB_OK;
}

static gmb_status write_for_caller(gmb_world *world, const actor_state *exported,
                                   const void **bytes, size_t *size)
{
    CHECK(gmbi_check_output(world, bytes));
    CHECK(gmbi_check_output(world, size));
    array *written = &world->scratch.saved_bytes;
    uint64_t checksum = 0;
    CHECK(write_bytes(world, exported, written, &world->scratch.name_numbers, &checksum));
    if (!exported) CHECK(gmbi_remember_save(world, checksum));
    *bytes = written->entries;
    *size = written->count;
    return GMB_OK;
}

gmb_status gmb_save(gmb_world *world, const void **bytes, size_t *size)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "save"));
    return write_for_caller(world, NULL, bytes, size);
}

gmb_status gmb_actor_export(gmb_world *world, gmb_actor handle, const void **bytes, size_t *size)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    CHECK(write_for_caller(world, actor, bytes, size));
    world->work += *size;
    return GMB_OK;
}

gmb_status gmb_actor_merge_key(gmb_world *world, gmb_actor handle, const void **bytes, size_t *size)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    CHECK(gmbi_check_output(world, bytes));
    CHECK(gmbi_check_output(world, size));
    writer out = open_writer(world, &world->scratch.saved_bytes, &world->scratch.name_numbers);
    gmbi_encode_merge_key(&out, world, actor);
    world->scratch.saved_bytes = out.bytes;
    CHECK(out.status);
    *bytes = out.bytes.entries;
    *size = out.bytes.count;
    world->work += *size;
    return GMB_OK;
}

gmb_status gmb_hash(gmb_world *world, uint64_t *hash)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "hash the world"));
    CHECK(gmbi_check_output(world, hash));
    array bytes = {0};
    name_numbers numbers = {.save = 0};
    const gmb_status status = write_bytes(world, NULL, &bytes, &numbers, hash);
    world->work += bytes.count;
    gmbi_array_free(&world->heap, &numbers.by_name);
    gmbi_array_free(&world->heap, &bytes);
    return status;
}
