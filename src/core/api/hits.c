/* The calls of hits.h that read, change and preview a hit. Sending one is in combat/hit.c. */
#include "combat/hit.h"
#include "combat/hit_options.h"
#include "combat/trace.h"
#include "odds/path.h"
#include "state/call.h"
#include "state/journal.h"
#include "state/lint.h"
#include "state/reads.h"
#include "state/running.h"

/* ---- Fields ---------------------------------------------------------------------------------- */

/* NULL unless `hit` is the one that is running. */
static hit_state *running(const gmb_world *world, const gmb_hit *hit)
{
    hit_state *state = world->call.hit;
    return hit && state && state->record && &state->record->shown == hit ? state : NULL;
}

/* Returns whether any part is of the type or extends it, and adds those up in `amount`. */
static bool find_parts(const gmb_world *world, const gmb_hit *hit, const char *type, double *amount)
{
    const name *asked = world && hit ? gmbi_find_key(&world->catalog.names, type) : NULL;
    if (!asked) return false;

    /* A hook may see only some parts in its gmb_hit, but these questions are about them all. */
    const hit_state *state = running(world, hit);
    if (state) {
        const part_mask found = gmbi_parts_extending(state, asked);
        *amount = gmbi_total_of(state, found);
        return found != 0;
    }
    bool any = false;
    for (size_t i = 0; i < hit->part_count; i++) {
        const name *own = gmbi_find_key(&world->catalog.names, hit->parts[i].type);
        if (own != asked && !gmbi_extends(gmbi_defined(own, SPACE_TYPE), asked)) continue;
        *amount += hit->parts[i].amount;
        any = true;
    }
    *amount = gmbi_amount(*amount);
    return any;
}

static void check_type_name(gmb_world *world, const char *type)
{
    if (world && gmbi_lints(world))
        gmbi_check_label(world, GMB_KIND_BIT(GMB_KIND_DAMAGE_TYPE), type);
}

bool gmb_hit_is(gmb_world *world, const gmb_hit *hit, const char *type)
{
    double amount = 0;
    const bool matches = find_parts(world, hit, type, &amount);
    if (!matches) check_type_name(world, type);
    return matches;
}

double gmb_hit_amount_of(gmb_world *world, const gmb_hit *hit, const char *type)
{
    double amount = 0;
    if (!find_parts(world, hit, type, &amount)) check_type_name(world, type);
    return amount;
}

static bool sees_all_parts(const hit_state *hit)
{
    return !(~hit->view & (((part_mask)1 << hit->part_count) - 1));
}

static gmb_status write_vital(gmb_world *world, hit_state *hit, const name *vital)
{
    if (vital->key != hit->vital->key && !sees_all_parts(hit))
        return FAIL(
            &world->errors, GMB_INVALID,
            "the parts of a hit must share a vital, so a damage type's hook cannot move its "
            "own from '%s' to '%s'; use a hook of an item, a template or a rule",
            hit->vital->text, vital->text);
    hit->vital = vital;
    return GMB_OK;
}

/* The type brings its own vital, penetration and bypass. */
static gmb_status write_type(gmb_world *world, hit_state *hit, const definition *type)
{
    if (!gmbi_read_type(world, type->name)) return gmbi_failed(world);
    CHECK(write_vital(world, hit, type->type.vital));
    if (sees_all_parts(hit)) hit->penetration = hit->flat_penetration = UNSET;
    FOR_EACH_PART (part, hit) {
        if (!(hit->view & gmbi_part_bit(hit, part))) continue;
        gmbi_set_part_type(hit, part, type);
        part->penetration = type->type.penetration;
        part->flat_penetration = type->type.flat_penetration;
    }
    gmbi_gather_types(hit);
    gmbi_expect_hooks(&world->call, hit->type_hooks);
    if (!hit->traced) return GMB_OK;
    gmbi_remember_parts(hit);
    if (hit->part_count == 1) hit->record->first_type = type->name->text;
    return GMB_OK;
}

static gmb_status write_hit_member(gmb_world *world, hit_state *hit, gmb_hit_field which,
                                   gmb_value value)
{
    report *errors = &world->errors;
    if (which == GMB_HIT_PENETRATION || which == GMB_HIT_FLAT_PENETRATION)
        return gmbi_set_penetration(world, hit, hit->view, which == GMB_HIT_FLAT_PENETRATION,
                                    value);
    if (which != GMB_HIT_TYPE && which != GMB_HIT_VITAL)
        return FAIL(errors, GMB_INVALID, "%d is no field that this version knows", (int)which);
    bool is_type = which == GMB_HIT_TYPE;
    CHECK(gmbi_check_name_value(errors, value, is_type ? "'type'" : "'vital'"));
    const definition *found =
        gmbi_require(&world->catalog, is_type ? SPACE_TYPE : SPACE_VITAL, value.string);
    if (!found) return gmbi_failed(world);
    return is_type ? write_type(world, hit, found) : write_vital(world, hit, found->name);
}

gmb_status gmb_hit_set(gmb_world *world, const gmb_hit *hit, gmb_hit_field which, gmb_value value)
{
    if (!world) return GMB_INVALID;
    hit_state *state = running(world, hit);
    if (!state || state->phase != HIT_CHANGEABLE)
        return FAIL(&world->errors, GMB_FORBIDDEN,
                    "a hit's type, vital and penetration can be written only in its attack and "
                    "before_armor hooks");
    CHECK(write_hit_member(world, state, which, value));
    gmbi_publish(world, state);
    return GMB_OK;
}

/* ---- Previews -------------------------------------------------------------------------------- */

gmb_status gmb_try_begin(gmb_world *world)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "try"));
    return gmbi_begin_try(world);
}

gmb_status gmb_try_end(gmb_world *world)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK, "end a try"));
    if (!world->try_depth || (world->path && world->path->try_depth == world->try_depth))
        return FAIL(&world->errors, GMB_INVALID, "there is no try to end; call gmb_try_begin");
    gmbi_undo_try(world);
    return gmbi_tell_slips(world, GMB_OK);
}

static gmb_status run_and_undo(gmb_world *world, hit_state *hit)
{
    CHECK(gmbi_begin_try(world));
    world->options.trace = hit->traced = true;
    world->call.previewed = hit->record;
    gmb_status status = gmbi_run_hit(world, hit, ENTER_AT_GATE);
    hit->record->shown.finished = hit->record->shown.landed = true;
    status = gmbi_finish_with(world, status);
    world->call.previewed = NULL;
    gmbi_undo_try(world);
    return status;
}

gmb_status gmb_actor_preview_parts(gmb_world *world, gmb_actor target, const gmb_part *parts,
                                   size_t part_count, gmb_name bone_name,
                                   const gmb_hit_options *options, const gmb_hit **result)
{
    CHECK(gmbi_check_output(world, result));
    *result = NULL;
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "preview"));
    hit_state hit;
    CHECK(gmbi_read_hit(world, &hit, target, parts, part_count, bone_name, options));
    CHECK(gmbi_provide_record(world, &hit));

    gmbi_note_hit_for_round(world);
    const gmb_hit *shown = &hit.record->shown;
    gmb_hit_keep(world, shown);
    gmb_status status = run_and_undo(world, &hit);
    gmbi_close_hit(world, &hit);
    if (status == GMB_OK || status == GMB_HOOK_FAILED)
        *result = shown;
    else
        gmb_hit_release(world, shown);
    return gmbi_tell_slips(world, status);
}

gmb_status gmb_actor_preview(gmb_world *world, gmb_actor target, double amount, gmb_name type,
                             gmb_name bone_name, const gmb_hit_options *options,
                             const gmb_hit **result)
{
    const gmb_part whole = {amount, type};
    return gmb_actor_preview_parts(world, target, &whole, 1, bone_name, options, result);
}
