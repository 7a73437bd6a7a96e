/* The calls of saves.h: saving and restoring, exporting and importing, and the hashes. */
#include "state/gmb_world.h"

#include "api/definitions.h"
#include "base/digest.h"
#include "base/random.h"
#include "save/decode.h"
#include "save/encode.h"
#include "save/format.h"
#include "save/save_handles.h"
#include "state/actor.h"
#include "state/call.h"
#include "state/reads.h"

#include <stdio.h>
#include <string.h>

/* ---- Saving ---------------------------------------------------------------------------------- */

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
    gmbi_note_read(world, exported ? READ_LAST_HIT | READ_REACTION : READ_SAVE);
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
    array *written = exported ? &world->scratch.exported_bytes : &world->scratch.saved_bytes;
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

/* Makes a C string of the bytes: 0 and 1 become 1 1 and 1 2. */
static gmb_status escape_zeroes(memory *heap, array *bytes)
{
    size_t from = bytes->count;
    size_t to = from;
    for (size_t i = 0; i < from; i++)
        to += ((unsigned char *)bytes->entries)[i] <= 1;
    CHECK(gmbi_array_reserve(heap, bytes, to - from + 1, 1));
    unsigned char *text = bytes->entries;
    bytes->count = to;
    text[to] = 0;
    while (from > 0) {
        const unsigned char byte = text[--from];
        text[--to] = (unsigned char)(byte + (byte <= 1));
        if (byte <= 1) text[--to] = 1;
    }
    return GMB_OK;
}

gmb_status gmb_actor_merge_key(gmb_world *world, gmb_actor handle, const void **bytes, size_t *size)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    CHECK(gmbi_check_output(world, bytes));
    CHECK(gmbi_check_output(world, size));
    array *key = &world->scratch.exported_bytes;
    writer out = open_writer(world, key, &world->scratch.name_numbers);
    gmbi_encode_merge_key(&out, world, actor);
    *key = out.bytes;
    CHECK(out.status);
    CHECK(escape_zeroes(&world->heap, key));
    *bytes = key->entries;
    *size = key->count;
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

/* ---- Missing definitions --------------------------------------------------------------------- */

enum { MOST_NAMED = 8, LIST_SIZE = MOST_NAMED * (GMB_MAX_NAME + 8) + 32 };

static void write_list(char list[LIST_SIZE], gmb_value names)
{
    size_t used = 0;
    for (size_t i = 0; i < names.count && i < MOST_NAMED; i++, used = strlen(list))
        (void)snprintf(list + used, LIST_SIZE - used, "%s'%s'", i ? ", " : "",
                       names.list[i].string);
    if (names.count > MOST_NAMED)
        (void)snprintf(list + used, LIST_SIZE - used, " and %.0f more",
                       (double)(names.count - MOST_NAMED));
}

/* `missing` holds names. With `dropped` NULL, any of them is a refusal, which the other two
 * arguments word: "`needer` needs ...; load their mods first`alternative`". Otherwise `dropped`
 * gets them as a sorted list. */
static gmb_status report_missing(gmb_world *world, const array *missing, gmb_value *dropped,
                                 const char *needer, const char *alternative)
{
    world->scratch.listed_names.count = 0;
    for (size_t i = 0; i < missing->count; i++)
        CHECK(gmbi_list_name(world, ((const name *const *)missing->entries)[i]));
    const gmb_value names = gmbi_sorted_names(world);
    if (dropped) *dropped = names;
    if (dropped || names.count == 0) return GMB_OK;

    char list[LIST_SIZE] = "";
    write_list(list, names);
    return FAIL(&world->errors, GMB_BAD_SAVE,
                "%s needs definitions that are missing: %s; load their mods first%s", needer, list,
                alternative);
}

/* ---- Restoring ------------------------------------------------------------------------------- */

/* Gives each place in `entries` that has none yet the handle that `wanted` has for it, unless that
 * slot is taken. */
static gmb_status claim_slots(memory *heap, pool *slots, array *entries, const roster_entry *wanted,
                              size_t count)
{
    const void *none = NULL;
    while (entries->count < count)
        CHECK(gmbi_array_push(heap, entries, &none, sizeof none));
    void **claimed = entries->entries;
    for (size_t i = 0; i < count; i++)
        if (!claimed[i] && wanted[i].serial)
            claimed[i] = gmbi_pool_claim(slots, wanted[i].slot, wanted[i].serial);
    return GMB_OK;
}

/* `handles` may be NULL. */
static gmb_status claim_handles(gmb_world *world, roster *handles, decoded *result)
{
    if (!handles) return GMB_OK;
    CHECK(claim_slots(&world->heap, &world->state.actors, &result->actors, handles->entries,
                      handles->actor_count));
    return claim_slots(&world->heap, &world->state.items, &result->items,
                       gmbi_roster_items(handles), handles->item_count);
}

/* Releases the slots of what was dropped, or with `all` every slot that the restore has taken. */
static void release_slots(world_state *state, const decoded *result, bool all)
{
    for (size_t i = 0; i < result->actors.count; i++) {
        actor_state *actor = ((void **)result->actors.entries)[i];
        if (actor && actor->handle.serial && (all || !actor->present))
            gmbi_pool_release(&state->actors, &actor->handle);
    }
    for (size_t i = 0; i < result->items.count; i++) {
        item_state *item = ((void **)result->items.entries)[i];
        if (item && (all || item->presence == ITEM_ABSENT))
            gmbi_pool_release(&state->items, &item->handle);
    }
}

/* Where the two rosters disagree, the handles in `live` win. Either may be NULL. */
static gmb_status replace_state(gmb_world *world, const save_body *body, roster *live,
                                roster *remembered, gmb_value *dropped)
{
    former_state former;
    CHECK(gmbi_set_state_aside(world, &former));
    decoded result = {{0}, {0}, {0}};
    gmb_status status = claim_handles(world, live, &result);
    if (status == GMB_OK) status = claim_handles(world, remembered, &result);
    if (status == GMB_OK) status = gmbi_decode_world(world, body, &result);
    if (status == GMB_OK)
        status = report_missing(world, &result.missing, dropped, "the save",
                                ", or restore with drop_missing = true");

    if (status != GMB_OK) gmbi_free_unfinished_state(world);
    release_slots(&world->state, &result, status != GMB_OK);
    gmbi_free_decoded(&world->heap, &result);
    if (status == GMB_OK)
        gmbi_free_former_state(world, &former);
    else
        gmbi_put_state_back(world, &former);
    return status;
}

static gmb_status restore(gmb_world *world, const void *bytes, size_t size, bool keep_handles,
                          gmb_value *dropped)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY | NOT_IN_LOAD, "restore"));
    save_body body = {.bytes = NULL};
    CHECK(gmbi_open_save(&world->errors, WHOLE_SAVE, bytes, size, &body));

    /* A save without a roster may still be one of this world's, which it has forgotten. */
    roster *remembered = gmbi_recall_save(world, body.checksum);
    roster *live = NULL;
    if (keep_handles || (!remembered && world->forgot_saves)) {
        live = gmbi_match_live_handles(
            world, &body, keep_handles ? SAME_ID_AND_TEMPLATE : SAME_ID_TEMPLATE_AND_NAME);
        if (!live) return gmbi_failed(world);
    }
    const gmb_status status = replace_state(world, &body, live, remembered, dropped);
    gmbi_free_roster(&world->heap, live);
    return status;
}

gmb_status gmb_restore(gmb_world *world, const void *bytes, size_t size, gmb_value *dropped)
{
    return restore(world, bytes, size, false, dropped);
}

gmb_status gmb_restore_keeping_handles(gmb_world *world, const void *bytes, size_t size,
                                       gmb_value *dropped)
{
    return restore(world, bytes, size, true, dropped);
}

/* ---- Importing ------------------------------------------------------------------------------- */

enum { WORK_PER_IMPORTED_BYTE = 4 };

/* `actor` is NULL if the import did not get as far as taking a slot. */
static void undo_import(gmb_world *world, actor_state *actor, const world_state *before)
{
    world_state *state = &world->state;
    if (actor && actor->present)
        gmbi_discard_actor(world, actor);
    else if (actor && actor->handle.serial)
        gmbi_pool_release(&state->actors, &actor->handle);
    state->values.next_id = before->values.next_id;
    state->values.next_item = before->values.next_item;
    gmbi_pool_shrink(&world->heap, &state->actors, before->actors.capacity);
    gmbi_pool_shrink(&world->heap, &state->items, before->items.capacity);
    gmbi_pool_shrink(&world->heap, &state->details, before->details.capacity);
}

gmb_status gmb_import(gmb_world *world, const void *bytes, size_t size, gmb_actor *handle,
                      gmb_value *dropped)
{
    if (handle) *handle = (gmb_actor){0};
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "import"));
    save_body body = {.bytes = NULL};
    CHECK(gmbi_open_save(&world->errors, ACTOR_EXPORT, bytes, size, &body));
    if (world->state.values.next_id == MOST_NUMBERS)
        return FAIL(&world->errors, GMB_LIMIT, "the world has used up its 1e15 ids of actors");
    world->work += size * WORK_PER_IMPORTED_BYTE;

    const world_state before = world->state;
    decoded result = {{0}, {0}, {0}};
    gmb_status status = gmbi_decode_export(world, &body, &result);
    actor_state *actor = result.actors.count ? *(void **)result.actors.entries : NULL;
    if (status == GMB_OK) {
        /* Without its template, nothing would be left of the actor. */
        const bool has_template = actor && actor->present;
        status = report_missing(world, &result.missing, has_template ? dropped : NULL, "the export",
                                has_template ? ", or import with drop_missing = true" : "");
    }
    gmbi_free_decoded(&world->heap, &result);
    if (status != GMB_OK)
        undo_import(world, actor, &before);
    else if (handle)
        *handle = gmbi_actor_handle(actor);
    return status;
}

/* ---- The hash of the rules ------------------------------------------------------------------- */

static uint64_t digest_text(uint64_t sum, const char *text)
{
    return gmbi_digest_bytes(sum, text, strlen(text));
}

static uint64_t digest_number(uint64_t sum, double number)
{
    return gmbi_digest_word(sum, gmbi_bits_of(number + 0.0)); /* no negative zero */
}

/* Of a hook, only the type counts. A definition's maps are sorted, so equal ones digest alike. */
static uint64_t digest_value(uint64_t sum, gmb_value value)
{
    sum = gmbi_digest_word(sum, value.type);
    switch (value.type) {
    case GMB_BOOLEAN: return gmbi_digest_word(sum, value.boolean);
    case GMB_NUMBER: return digest_number(sum, value.number);
    case GMB_STRING: return gmbi_digest_bytes(sum, value.string, value.count);
    case GMB_LIST:
        for (size_t i = 0; i < value.count; i++)
            sum = digest_value(sum, value.list[i]);
        return gmbi_digest_word(sum, value.count);
    case GMB_MAP:
        for (size_t i = 0; i < value.count; i++)
            sum = digest_value(digest_text(sum, value.map[i].key), value.map[i].value);
        return gmbi_digest_word(sum, value.count);
    default: return sum;
    }
}

/* Where several mods set one hook, their order decides whose runs, and whose that one inherits. */
static uint64_t digest_hook(uint64_t sum, const bound_hook *hook)
{
    for (; hook; hook = hook->inherited)
        if (hook->origin->is_mod)
            sum = digest_text(digest_text(sum, hook->field), hook->origin->name->text);
    return sum;
}

static uint64_t digest_hooks(uint64_t sum, const definition *def)
{
    for (unsigned event = 0; event < EVENT_COUNT; event++)
        if (event != GMB_ON_EMIT) sum = digest_hook(sum, def->hooks[event]);
    for (size_t i = 0; i < def->fields.count; i++)
        sum = digest_hook(sum, gmbi_emitted_hook(def, def->fields.map[i].key));
    return sum;
}

static uint64_t digest_definition(const definition *def)
{
    const uint64_t sum =
        digest_text(digest_text(0, gmb_kind_name((int)def->kind)), def->name->text);
    return gmbi_scramble(digest_hooks(digest_value(sum, def->fields), def));
}

static uint64_t digest_mod(const layer *mod)
{
    return gmbi_scramble(gmbi_digest_word(digest_text(0, mod->name->text), mod->digest));
}

gmb_status gmb_rules_hash(gmb_world *world, uint64_t *hash)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "hash the rules"));
    CHECK(gmbi_check_output(world, hash));
    const definition_catalog *catalog = &world->catalog;

    /* Adding ignores the order. What runs in order is digested in that order as well. */
    uint64_t unordered = 0;
    uint64_t ordered = 0;
    for (const catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        if (entry->definition.exists) unordered += digest_definition(&entry->definition);
        world->work += WORK_PER_STATEMENT;
    }
    for (size_t i = 0; i < catalog->rules.count; i++)
        ordered =
            digest_text(ordered, ((const definition **)catalog->rules.entries)[i]->name->text);
    for (const layer *mod = catalog->layers; mod; mod = mod->next) {
        if (!mod->is_mod) continue;
        unordered += digest_mod(mod);
        if (mod->listens) ordered = gmbi_digest_word(ordered, digest_mod(mod));
    }
    *hash = gmbi_scramble(gmbi_digest_word(gmbi_scramble(unordered), ordered));
    return GMB_OK;
}
