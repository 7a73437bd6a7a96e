#include "api/definitions.h"

#include "base/digest.h"
#include "catalog/catalog.h"
#include "catalog/check.h"
#include "catalog/load.h"
#include "catalog/resolve.h"
#include "state/actor.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/item.h"
#include "state/journal.h"
#include "state/listeners.h"
#include "state/stats.h"
#include "state/vital.h"

#include <stdlib.h>
#include <string.h>

/* ---- Describing ------------------------------------------------------------------------------ */

/* NULL if there is no such definition. */
static catalog_entry *find(gmb_world *world, gmb_kind kind, const char *text)
{
    if (!world || !gmb_kind_name((int)kind)) return NULL;
    catalog_entry *entry =
        gmbi_entry_of(gmbi_find_key(&world->catalog.names, text), gmbi_space_of(kind));
    return gmbi_defining_statement(entry) ? entry : NULL;
}

gmb_value gmb_describe(gmb_world *world, gmb_kind kind, const char *text)
{
    catalog_entry *entry = find(world, kind, text);
    if (!entry) return gmb_nil();
    if (gmbi_resolve(&world->catalog, entry) != GMB_OK) return gmbi_failed_value(world);
    return entry->definition.fields;
}

gmb_value gmb_describe_layer(gmb_world *world, gmb_kind kind, const char *text, size_t index)
{
    const catalog_entry *entry = find(world, kind, text);
    const statement *declared = entry ? gmbi_statement_at(&world->catalog, entry, index) : NULL;
    if (!declared) return gmb_nil();
    world->scratch.layer_fields[0] = (gmb_field){"fields", declared->fields};
    world->scratch.layer_fields[1] =
        (gmb_field){"origin", gmb_string(declared->origin->name->text)};
    world->scratch.layer_fields[2] = (gmb_field){"where", gmb_string(declared->where)};
    return GMB_MAP_OF(world->scratch.layer_fields);
}

const char *gmb_defined_name(gmb_world *world, gmb_kind kind, const char *text)
{
    const statement *declared = gmbi_defining_statement(find(world, kind, text));
    return declared ? declared->name->text : NULL;
}

gmb_status gmbi_list_name(gmb_world *world, const name *spelling)
{
    const gmb_value value = gmb_string(spelling->text);
    return gmbi_array_push(&world->heap, &world->scratch.listed_names, &value, sizeof value);
}

static int by_name(const void *left, const void *right)
{
    return gmbi_compare_names(((const gmb_value *)left)->string,
                              ((const gmb_value *)right)->string);
}

gmb_value gmbi_sorted_names(gmb_world *world)
{
    array *listed = &world->scratch.listed_names;
    world->work += listed->count * WORK_PER_SORTED_NAME;
    if (listed->count) qsort(listed->entries, listed->count, sizeof(gmb_value), by_name);
    return gmb_list(listed->entries, listed->count);
}

gmb_value gmb_names(gmb_world *world, gmb_kind kind)
{
    if (!world) return gmbi_failed_value(world);
    world->scratch.listed_names.count = 0;
    for (const catalog_entry *entry = world->catalog.entries; entry; entry = entry->next) {
        const statement *declared = gmbi_defining_statement(entry);
        world->work += WORK_PER_ENTRY;
        if (declared && declared->kind == kind && gmbi_list_name(world, declared->name) != GMB_OK)
            return gmbi_failed_value(world);
    }
    return gmbi_sorted_names(world);
}

gmb_status gmb_check(gmb_world *world, void (*report_problem)(void *, const gmb_problem *),
                     void *context)
{
    if (!world) return GMB_INVALID;
    if (!report_problem) return MISMATCH(&world->errors, gmb_nil(), "'report'", "a function");
    return gmbi_check_catalog(&world->catalog, report_problem, context);
}

/* ---- Updating live actors -------------------------------------------------------------------- */

static gmb_status refuse_if_held_and_dropped(gmb_world *world, const actor_state *actor,
                                             const definition *def)
{
    if (def->exists) return GMB_OK;
    const catalog_entry *entry = (const catalog_entry *)def;
    const definition *old = &entry->before_load->definition;
    const definition *successor = gmbi_find_successor(&world->catalog, old->name, entry->space);
    char mend[LINE_SIZE] = "remove it or destroy the actor first";
    if (successor)
        gmbi_format(
            mend, sizeof mend,
            "'formerly' makes it '%s' only in saves and exports, so save the world, destroy "
            "the actors that use it, reload, and restore",
            successor->name->text);
    return FAIL(&world->errors, GMB_IN_USE,
                "%s '%s' of %s would be dropped, but actor '%s' (id %.0f) still uses it; %s",
                gmb_kind_name((int)old->kind), old->name->text, old->origin, actor->name->text,
                (double)gmbi_id_of(actor), mend);
}

static gmb_status refuse_dropped_stats(gmb_world *world, const actor_state *actor,
                                       const data_map *own_stats)
{
    for (size_t i = 0; i < gmbi_data_count(own_stats); i++) {
        const name *key = gmbi_find_key(&world->catalog.names, gmbi_data_at(own_stats, i).key);
        CHECK(refuse_if_held_and_dropped(world, actor, key->definitions[SPACE_STAT]));
    }
    return GMB_OK;
}

static gmb_status refuse_stowed_effect(gmb_world *world, const item_state *item)
{
    if (item->presence != ITEM_STOWED || item->definition->kind != GMB_KIND_EFFECT) return GMB_OK;
    return FAIL(&world->errors, GMB_IN_USE,
                "item '%s' would become an effect, which cannot be stowed, but actor '%s' (id "
                "%.0f) has one stowed; remove or equip it first",
                item->definition->name->text, item->owner->name->text,
                (double)gmbi_id_of(item->owner));
}

/* Checks that the actor can follow the new definitions, and takes the timers that it will need. */
static gmb_status prepare_actor(gmb_world *world, actor_state *actor)
{
    CHECK(refuse_if_held_and_dropped(world, actor, actor->definition));
    CHECK(refuse_dropped_stats(world, actor, actor->own_stats));
    for (size_t i = 0; i < actor->vital_count; i++) {
        CHECK(refuse_if_held_and_dropped(world, actor, actor->vitals[i].definition));
        CHECK(gmbi_prepare_vital(world, actor, &actor->vitals[i]));
    }
    FOR_EACH_OWNED_ITEM (item, actor) {
        CHECK(refuse_if_held_and_dropped(world, actor, item->definition));
        CHECK(refuse_stowed_effect(world, item));
        CHECK(refuse_dropped_stats(world, actor, gmbi_details(item)->own_stats));
        if (item->definition->item.every) CHECK(gmbi_provide_item_timer(world, item));
    }
    return GMB_OK;
}

static bool is_rebuilt_since(const definition *def, uint64_t version)
{
    return ((const catalog_entry *)def)->version > version;
}

static void follow_definitions(gmb_world *world, actor_state *actor, uint64_t version)
{
    bool has_changed = is_rebuilt_since(actor->definition, version);
    FOR_EACH_OWNED_ITEM (item, actor) {
        gmbi_refresh_item(world, item);
        has_changed |= is_rebuilt_since(item->definition, version);
    }
    gmbi_refresh_actor(actor);
    for (size_t i = 0; i < actor->vital_count; i++) {
        gmbi_refresh_vital(world, actor, &actor->vitals[i]);
        has_changed |= is_rebuilt_since(actor->vitals[i].definition, version);
    }
    if (has_changed) gmbi_revise(world, actor);
}

static bool changes_a_stat(const definition_catalog *catalog)
{
    for (const catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched)
        if (entry->space == SPACE_STAT && entry->before_load->definition.exists) return true;
    return false;
}

/* The caches double, so that defining stats one by one seldom costs a pass over the actors. */
static gmb_status grow_stat_caches(gmb_world *world)
{
    size_t capacity = world->stat_capacity;
    if (world->catalog.stat_count <= capacity) return GMB_OK;
    while (capacity < world->catalog.stat_count)
        capacity = capacity ? capacity * 2 : 4;
    FOR_EACH_ACTOR (actor, world)
        CHECK(gmbi_provide_stat_cache(world, actor, capacity));
    world->stat_capacity = capacity;
    return GMB_OK;
}

/* Refuses a load that takes away what an actor uses, and allocates all that updating will need. */
static gmb_status prepare_actor_updates(gmb_world *world)
{
    CHECK(grow_stat_caches(world));
    if (!world->catalog.changes_actors) return GMB_OK;
    FOR_EACH_ACTOR (actor, world)
        CHECK(prepare_actor(world, actor));
    return GMB_OK;
}

static actor_updates plan_actor_updates(const definition_catalog *catalog)
{
    /* Every actor has every stat, so a change to one is a change to them all. */
    return (actor_updates){catalog->changes_actors,
                           changes_a_stat(catalog) ? 0 : catalog->clock_before_load};
}

static void update_actors(gmb_world *world, actor_updates updates)
{
    if (!updates.are_needed) return;
    FOR_EACH_ACTOR (actor, world)
        follow_definitions(world, actor, updates.version);
}

/* ---- Loading --------------------------------------------------------------------------------- */

static gmb_status prepare_commit(gmb_world *world)
{
    if (world->catalog.inner_load_failed)
        return FAIL(&world->errors, GMB_INVALID, "a load inside this one failed, so it fails too");
    CHECK(gmbi_prepare_catalog(&world->catalog));
    CHECK(prepare_actor_updates(world));
    return gmbi_loses_a_mod(&world->catalog) ? gmbi_check_needs(&world->catalog) : GMB_OK;
}

/* The load is over, so a listener that fails here cannot fail it. That failure goes to the world's
 * `warn` function. */
static void give_held_warnings(gmb_world *world)
{
    array held = world->held_warnings;
    world->held_warnings = (array){0};
    gmb_status status = world->errors.status;
    char message[LINE_SIZE];
    gmbi_format(message, sizeof message, "%s", world->errors.message);

    for (size_t done = 0; done < held.count; done += strlen((char *)held.entries + done) + 1)
        gmbi_warn(world, (char *)held.entries + done);
    if (gmbi_finish(world) != GMB_OK && world->warn)
        world->warn(world->warn_context, world->errors.message);
    gmbi_array_free(&world->heap, &held);
    gmbi_report(&world->errors, status, "%s", message);
}

static void end_outermost_load(gmb_world *world, bool keep)
{
    const actor_updates updates = plan_actor_updates(&world->catalog);
    gmbi_end_load_of_listeners(world, keep);
    gmbi_end_catalog_load(&world->catalog, keep);
    gmbi_update_world_hooks(world);
    if (keep) update_actors(world, updates);
    gmbi_end_cause(world);
    if (world->held_warnings.count) give_held_warnings(world);
}

/* Returns whether that was the outermost. */
static bool leave_load(definition_catalog *catalog)
{
    if (catalog->loading_mod && catalog->loading_mod->load_depth == catalog->load_depth)
        catalog->loading_mod = catalog->loading_mod->enclosing;
    if (catalog->sheet_depth == catalog->load_depth) catalog->sheet = 0;
    return --catalog->load_depth == 0;
}

/* Like gmb_load_begin. `action` names the call in a refusal. */
static gmb_status begin_load(gmb_world *world, const char *action)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY, action));
    if (world->catalog.load_depth++ > 0) return GMB_OK;
    world->catalog.clock_before_load = world->catalog.clock;
    world->first_listener_of_load = world->listeners.next_number;
    gmbi_end_cause(world);
    return GMB_OK;
}

gmb_status gmb_load_begin(gmb_world *world)
{
    return begin_load(world, "load");
}

gmb_status gmb_sheet_begin(gmb_world *world, uint32_t number, bool is_read_again)
{
    if (!world) return GMB_INVALID;
    if (number == 0) return FAIL(&world->errors, GMB_INVALID, "a sheet's number must be above 0");
    CHECK(begin_load(world, "load"));
    world->catalog.sheet = number;
    world->catalog.sheet_depth = world->catalog.load_depth;
    if (!is_read_again || gmbi_retire_sheet(&world->catalog, number) == GMB_OK) return GMB_OK;
    gmb_load_cancel(world);
    return gmbi_failed(world);
}

gmb_status gmb_load_commit(gmb_world *world)
{
    if (!world) return GMB_INVALID;
    if (!world->catalog.load_depth)
        return FAIL(&world->errors, GMB_INVALID, "there is no load to commit; call gmb_load_begin");
    if (!leave_load(&world->catalog)) return GMB_OK;
    gmb_status status = prepare_commit(world);
    end_outermost_load(world, status == GMB_OK);
    return status;
}

void gmb_load_cancel(gmb_world *world)
{
    if (!world || !world->catalog.load_depth) return;
    if (leave_load(&world->catalog))
        end_outermost_load(world, false);
    else
        world->catalog.inner_load_failed = true;
}

static gmb_status declare(gmb_world *world, declaration request)
{
    if (!world) return GMB_INVALID;
    const bool is_outermost = !world->catalog.load_depth;
    if (world->catalog.loading_mod && request.action == REDEFINE) request.action = DEFINE;
    CHECK(begin_load(world, request.action == PATCH ? "patch" : "define"));
    statement *declared = gmbi_declare(&world->catalog, &request);
    /* A refused redefinition has already withdrawn what it was to replace. */
    if (!declared && (is_outermost || request.action == REDEFINE)) {
        gmb_load_cancel(world);
        return gmbi_failed(world);
    }
    /* A refused statement leaves nothing behind, so it does not spoil the load around it. */
    CHECK(gmb_load_commit(world));
    if (!declared) return gmbi_failed(world);
    declared->owns_hooks = true;
    return GMB_OK;
}

gmb_status gmb_define(gmb_world *world, gmb_kind kind, const char *text, gmb_value fields,
                      const char *where)
{
    return declare(world, (declaration){DEFINE, kind, text, fields, where});
}

gmb_status gmb_redefine(gmb_world *world, gmb_kind kind, const char *text, gmb_value fields,
                        const char *where)
{
    return declare(world, (declaration){REDEFINE, kind, text, fields, where});
}

gmb_status gmb_patch(gmb_world *world, gmb_kind kind, const char *text, gmb_value fields,
                     const char *where)
{
    return declare(world, (declaration){PATCH, kind, text, fields, where});
}

/* ---- Mods ------------------------------------------------------------------------------------ */

static gmb_status check_mod_name(gmb_world *world, const char *text, const layer *loaded)
{
    CHECK(gmbi_check_name(&world->errors, text, "the name of a mod"));
    if (gmbi_compare_names(text, "host") == 0 || gmbi_compare_names(text, "builtin") == 0)
        return FAIL(&world->errors, GMB_INVALID, "'%s' is reserved; give the mod another name",
                    text);
    if (loaded && loaded->fresh)
        return FAIL(&world->errors, GMB_INVALID, "mod '%s' is already part of this load", text);
    return GMB_OK;
}

gmb_status gmb_mod_begin(gmb_world *world, const char *text, void *context,
                         gmb_release_function *release)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY, "load"));
    definition_catalog *catalog = &world->catalog;
    layer *old = gmbi_find_mod(catalog, text);
    CHECK(check_mod_name(world, text, old));
    CHECK(begin_load(world, "load"));

    layer *mod = gmbi_add_layer(catalog, text, old ? old : catalog->loading_mod);
    if (!mod || (old && gmbi_retire_mod(catalog, old) != GMB_OK)) {
        gmb_load_cancel(world);
        return gmbi_failed(world);
    }
    mod->is_mod = true;
    mod->is_reload = old != NULL;
    mod->listener_rank = old ? old->listener_rank : world->listeners.next_number++;
    mod->context = context;
    mod->release = release;
    mod->load_depth = catalog->load_depth;
    mod->enclosing = catalog->loading_mod;
    catalog->loading_mod = mod;
    return GMB_OK;
}

static gmb_status require_loading_mod(gmb_world *world)
{
    if (!world) return GMB_INVALID;
    if (world->catalog.loading_mod) return GMB_OK;
    return FAIL(&world->errors, GMB_INVALID, "no mod is loading; call gmb_mod_begin");
}

gmb_status gmb_mod_depend(gmb_world *world, const char *text)
{
    CHECK(require_loading_mod(world));
    layer *mod = world->catalog.loading_mod;
    const layer *needed = gmbi_find_mod(&world->catalog, text);
    if (!needed)
        return FAIL(&world->errors, GMB_INVALID, "no mod '%.80s' is loaded; load it first",
                    text ? text : "");
    return gmbi_array_push(&world->heap, &mod->needs, &needed->name, sizeof(name *));
}

gmb_status gmb_mod_digest(gmb_world *world, const void *bytes, size_t size)
{
    CHECK(require_loading_mod(world));
    layer *mod = world->catalog.loading_mod;
    if (!bytes && size > 0)
        return FAIL(&world->errors, GMB_INVALID, "the pointer to the bytes is NULL");
    mod->digest = gmbi_digest_bytes(mod->digest, bytes, size);
    return GMB_OK;
}

gmb_status gmb_mod_unload(gmb_world *world, const char *text)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY, "unload"));
    layer *mod = gmbi_find_mod(&world->catalog, text);
    CHECK(check_mod_name(world, text, mod));
    if (!mod) {
        suggestion search = {.unknown = text};
        for (size_t i = 0; gmb_mod_name(world, i); i++)
            gmbi_consider(&search, gmb_mod_name(world, i));
        return FAIL(&world->errors, GMB_INVALID, "no mod '%s' is loaded%s", text,
                    gmbi_hint(&search));
    }
    CHECK(begin_load(world, "unload"));
    if (gmbi_retire_mod(&world->catalog, mod) == GMB_OK) return gmb_load_commit(world);
    gmb_load_cancel(world);
    return gmbi_failed(world);
}

const char *gmb_mod_name(const gmb_world *world, size_t index)
{
    for (const layer *each = world ? world->catalog.layers : NULL; each; each = each->next)
        if (each->is_mod && !each->retired && index-- == 0) return each->name->text;
    return NULL;
}

bool gmb_mod_find(const gmb_world *world, const char *text, void **context)
{
    const layer *mod = world ? gmbi_find_mod(&world->catalog, text) : NULL;
    if (context) *context = mod ? mod->context : NULL;
    return mod != NULL;
}
