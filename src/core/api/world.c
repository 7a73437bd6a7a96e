/* The calls of world.h: making a world, its fields and its random numbers. */
#include "base/random.h"
#include "catalog/catalog.h"
#include "catalog/load.h"
#include "odds/path.h"
#include "save/save_handles.h"
#include "state/actor.h"
#include "state/call.h"
#include "state/hit_record.h"
#include "state/instance_fields.h"
#include "state/lint.h"
#include "state/listeners.h"
#include "state/reads.h"

/* ---- The world ------------------------------------------------------------------------------- */

typedef struct attachment {
    const void *key;
    void *context;
    gmb_release_function *release;
} attachment;

const char *gmb_version(void)
{
    return GMB_VERSION;
}

static gmb_status define_builtins(gmb_world *world)
{
    const gmb_value armor[] = {gmb_string("armor")};
    const gmb_field health[] = {
        {"fatal", gmb_boolean(true)},
        {"description", gmb_string("Life. An actor dies when it runs out.")}};
    const gmb_field generic[] = {{"description", gmb_string("The type of a hit that names none.")}};
    const gmb_field fell[] = {{"description", gmb_string("The type of fall damage.")}};
    const gmb_field drowned[] = {{"bypass", GMB_LIST_OF(armor)},
                                 {"description", gmb_string("Passes armor by.")}};
    const gmb_field plain[] = {
        {"description", gmb_string("An actor with health and nothing else.")}};

    CHECK(gmb_define(world, GMB_KIND_VITAL, "health", GMB_MAP_OF(health), "builtin"));
    CHECK(gmb_define(world, GMB_KIND_DAMAGE_TYPE, "generic", GMB_MAP_OF(generic), "builtin"));
    CHECK(gmb_define(world, GMB_KIND_DAMAGE_TYPE, "fell", GMB_MAP_OF(fell), "builtin"));
    CHECK(gmb_define(world, GMB_KIND_DAMAGE_TYPE, "drowned", GMB_MAP_OF(drowned), "builtin"));
    return gmb_define(world, GMB_KIND_TEMPLATE, "default", GMB_MAP_OF(plain), "builtin");
}

static gmb_status add_builtins(gmb_world *world)
{
    definition_catalog *catalog = &world->catalog;
    catalog->loading_mod = gmbi_add_layer(catalog, "builtin", NULL);
    if (!catalog->loading_mod) return gmbi_failed(world);
    CHECK(define_builtins(world));
    catalog->loading_mod = NULL;

    world->generic = gmbi_require(catalog, SPACE_TYPE, "generic");
    world->health = gmbi_find_key(&catalog->names, "health");
    world->no_bone = gmbi_intern(&world->heap, &catalog->names, "no_bone");
    return world->no_bone ? gmbi_reserve_record(world) : gmbi_failed(world);
}

gmb_world *gmb_world_create(const gmb_world_options *options)
{
    const gmb_world_options defaults = GMB_WORLD_OPTIONS_INIT;
    if (!options) options = &defaults;
    if (options->size && options->size != sizeof *options) return NULL;
    gmb_allocator *allocator = options->allocator ? options->allocator : gmbi_default_allocator;
    gmb_world *world = allocator(options->allocator_context, NULL, 0, sizeof *world);
    if (!world) return NULL;

    memset(world, 0, sizeof *world);
    world->heap = (memory){.allocator = allocator,
                           .context = options->allocator_context,
                           .used = sizeof *world,
                           .limit = 4.0 * 1024 * 1024 * 1024,
                           .errors = &world->errors};
    world->options = (world_options){
        .max_chain = 1e5, .mod_instructions = 1e8, .mod_memory = 64.0 * 1024 * 1024};
    world->warn = options->warn;
    world->after_any_hit = gmbi_events_after_any_hit();
    world->warn_context = options->warn_context;
    world->catalog.heap = &world->heap;
    world->catalog.work = &world->work;
    world->listeners.slots.entry_size = sizeof(listener_state);
    gmbi_init_state(&world->state);
    world->state.values = (world_values){.random = options->seed,
                                         .next_id = 1,
                                         .next_item = 1,
                                         .gravity = 980,
                                         .assist_window = gmbi_flicks(10)};
    if (add_builtins(world) == GMB_OK) return world;
    gmb_world_destroy(world);
    return NULL;
}

gmb_status gmb_world_destroy(gmb_world *world)
{
    if (!world) return GMB_OK;
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY | NOT_IN_LOAD, "close the world"));
    memory *heap = &world->heap;
    gmbi_free_listeners(world);
    gmbi_catalog_free(&world->catalog);
    const attachment *attachments = world->attachments.entries;
    for (size_t i = world->attachments.count; i-- > 0;)
        if (attachments[i].release) attachments[i].release(attachments[i].context);

    gmbi_free_state(world, &world->state);
    gmbi_free_records(world);
    gmbi_free_rosters(world);
    gmbi_free_slips(world);
    array *const arrays[] = {&world->attachments,
                             &world->try_marks,
                             &world->journal,
                             &world->scratch.victims,
                             &world->scratch.saved_bytes,
                             &world->scratch.listed_names,
                             &world->scratch.exported_bytes,
                             &world->held_warnings,
                             &world->call.soaked_empty,
                             &world->scratch.name_numbers.by_name};
    gmbi_array_free(heap, &world->scratch.chances);
    gmbi_array_free(heap, &world->scratch.ends);
    gmbi_arena_free(heap, &world->scratch.chance_texts);
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        gmbi_array_free(heap, arrays[i]);
    heap->allocator(heap->context, world, sizeof *world, 0);
    return GMB_OK;
}

gmb_status gmb_intern(gmb_world *world, const char *text, gmb_name *result)
{
    CHECK(gmbi_check_output(world, result));
    *result = gmbi_intern(&world->heap, &world->catalog.names, text);
    return *result ? GMB_OK : gmbi_failed(world);
}

gmb_status gmb_read_vector(gmb_world *world, gmb_value value, const char *what, gmb_vector *vector)
{
    CHECK(gmbi_check_output(world, vector));
    return gmbi_read_vector(&world->errors, value, what ? what : "the value", vector);
}

gmb_status gmb_fail(gmb_world *world, gmb_status status, const char *message)
{
    if (!world) return status;
    return FAIL(&world->errors, status, "%s", message ? message : "failed");
}

bool gmb_in_hook(const gmb_world *world)
{
    return world && world->call.frame;
}

bool gmb_in_try(const gmb_world *world)
{
    return world && world->try_depth;
}

bool gmb_in_load(const gmb_world *world)
{
    return world && world->catalog.load_depth;
}

uint64_t gmb_cause(const gmb_world *world)
{
    return world ? world->call.cause : 0;
}

uint64_t gmb_work(const gmb_world *world)
{
    return world ? world->work : 0;
}

uint64_t gmb_memory_refusals(const gmb_world *world)
{
    return world ? world->heap.refusals : 0;
}

const bool *gmb_lint_switch(const gmb_world *world)
{
    return world ? &world->options.lint : NULL;
}

void gmb_set_locator(gmb_world *world, gmb_locator *locator, void *context)
{
    if (world) world->lint.locator = (call_locator){locator, context};
}

gmb_status gmb_lint_label(gmb_world *world, unsigned kinds, const char *label)
{
    if (!world) return GMB_INVALID;
    world->lint.checked_label = NULL;
    if (gmbi_lints(world)) gmbi_lint_label(world, kinds, label);
    const gmb_status status = gmbi_tell_slips(world, GMB_OK);
    world->lint.checked_label = label;
    return status;
}

void gmb_report_slip(gmb_world *world, const char *kind, const char *problem)
{
    if (gmb_in_hook(world) && gmbi_lints(world) && kind && problem)
        gmbi_note_slip_of_hook(world, kind, problem);
}

static const attachment *find_attachment(const gmb_world *world, const void *key)
{
    for (size_t i = 0; world && i < world->attachments.count; i++) {
        const attachment *each = (const attachment *)world->attachments.entries + i;
        if (each->key == key) return each;
    }
    return NULL;
}

gmb_status gmb_attach(gmb_world *world, const void *key, void *context,
                      gmb_release_function *release)
{
    if (!world) return GMB_INVALID;
    if (find_attachment(world, key))
        return FAIL(&world->errors, GMB_INVALID, "that key is attached already; use gmb_attached");
    const attachment added = {key, context, release};
    return gmbi_array_push(&world->heap, &world->attachments, &added, sizeof added);
}

void *gmb_attached(const gmb_world *world, const void *key)
{
    const attachment *found = find_attachment(world, key);
    return found ? found->context : NULL;
}

/* ---- Its fields --------------------------------------------------------------------------------
 */

gmb_value gmb_world_get(gmb_world *world, gmb_world_field which)
{
    const instance_field *row =
        world ? gmbi_field_row(world, &gmbi_world_fields, (int)which) : NULL;
    if (!row) return gmbi_failed_value(world);
    if (which == GMB_WORLD_TIME) gmbi_note_read(world, READ_TIME);
    if (which == GMB_WORLD_NEXT_ID) gmbi_note_read(world, READ_ACTOR_IDS);
    switch (which) {
    case GMB_WORLD_MEMORY: return gmb_number((double)world->heap.used);
    case GMB_WORLD_NEXT_ID: return gmb_number((double)world->state.values.next_id);
    default: return gmbi_load_field(row, (const char *)world + row->offset);
    }
}

gmb_status gmb_world_set(gmb_world *world, gmb_world_field which, gmb_value value)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "change the world's settings"));
    const instance_field *row = gmbi_writable_row(world, &gmbi_world_fields, (int)which);
    if (!row) return gmbi_failed(world);
    field_value setting;
    CHECK(gmbi_read_field(world, row, value, &setting));
    if (which == GMB_WORLD_ASSIST_WINDOW && setting.time > world->state.values.assist_window)
        gmbi_note_read(world, READ_WIDER_WINDOW);
    gmbi_store_field(row, world, 0, &setting);
    if (world->call.previewed) world->options.trace = true;
    return GMB_OK;
}

/* ---- Random numbers -------------------------------------------------------------------------- */

gmb_status gmb_seed(gmb_world *world, uint64_t seed)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "seed the generator"));
    gmbi_abandon_exactness(world, RESEEDED);
    world->state.values.random = seed;
    return GMB_OK;
}

gmb_status gmb_random(gmb_world *world, double *fraction)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "draw a random number"));
    CHECK(gmbi_check_output(world, fraction));
    gmbi_abandon_exactness(world, UNBOUNDED_DRAW);
    *fraction = gmbi_random_fraction(&world->state.values.random);
    return GMB_OK;
}

gmb_status gmb_random_between(gmb_world *world, int64_t low, int64_t high, int64_t *result)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "draw a random number"));
    CHECK(gmbi_check_output(world, result));
    if (low > high)
        return FAIL(&world->errors, GMB_INVALID, "the interval is empty: %.0f is above %.0f",
                    (double)low, (double)high);
    const uint64_t most = (uint64_t)high - (uint64_t)low;
    uint64_t offset = 0;
    if (most == 0 || !gmbi_choose_up_to(world, most, &offset))
        offset = gmbi_random_up_to(&world->state.values.random, most);
    *result = (int64_t)((uint64_t)low + offset);
    return GMB_OK;
}

gmb_status gmb_chance(gmb_world *world, double percent, bool *happens)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "draw a random number"));
    CHECK(gmbi_check_output(world, happens));
    if (isnan(percent))
        return MISMATCH(&world->errors, gmb_number(percent), "the chance", "a percentage");
    *happens = percent >= 100;
    if (percent > 0 && percent < 100 && !gmbi_choose_whether(world, percent / 100, happens))
        *happens = gmbi_random_fraction(&world->state.values.random) < percent / 100;
    if (!gmbi_lints(world)) return GMB_OK;
    gmbi_lint_chance(world, percent);
    return gmbi_tell_slips(world, GMB_OK);
}
