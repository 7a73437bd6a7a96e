/* What a script may ask of a hit, and write to one in progress. */
#include "combat/hit_arguments.h"

bool gmb_hit_is(gmb_world *world, const gmb_hit *hit, const char *type)
{
    if (!world || !hit) return false;
    const name *own = gmbi_find_key(&world->catalog.names, hit->type);
    const name *asked = gmbi_find_key(&world->catalog.names, type);
    return own == asked || gmbi_extends(gmbi_defined(own, SPACE_TYPE), asked);
}

static bool is_changeable(const gmb_world *world, const gmb_hit *hit)
{
    const hit_state *running = world->call.hit;
    return hit && running && running->record == gmbi_record_of(hit) &&
           running->phase == HIT_CHANGEABLE;
}

static gmb_status write_field(gmb_world *world, hit_state *hit, gmb_hit_field which,
                              gmb_value value)
{
    report *errors = &world->errors;
    if (which == GMB_HIT_PENETRATION) {
        CHECK(gmbi_check_number(errors, value, RANGE_PERCENT, "'penetration'"));
        hit->parts->penetration = gmbi_snap(value.number);
        return GMB_OK;
    }
    if (which != GMB_HIT_TYPE && which != GMB_HIT_VITAL)
        return FAIL(errors, GMB_INVALID, "%d is no field that this version knows", (int)which);
    bool is_type = which == GMB_HIT_TYPE;
    CHECK(gmbi_check_name_value(errors, value, is_type ? "'type'" : "'vital'"));
    const definition *found =
        gmbi_require(&world->catalog, is_type ? SPACE_TYPE : SPACE_VITAL, value.string);
    if (!found) return gmbi_failed(world);
    hit->vital = is_type ? found->type.vital : found->name;
    if (!is_type) return GMB_OK;
    gmbi_set_part_type(hit->parts, found);
    hit->skip = found->type.bypass;
    hit->type_hooks = found->hook_mask;
    return GMB_OK;
}

gmb_status gmb_hit_set(gmb_world *world, const gmb_hit *hit, gmb_hit_field which, gmb_value value)
{
    if (!world) return GMB_INVALID;
    if (!is_changeable(world, hit))
        return FAIL(&world->errors, GMB_FORBIDDEN,
                    "a hit's type, vital and penetration can be written only in its attack and "
                    "before_armor hooks");
    CHECK(write_field(world, world->call.hit, which, value));
    gmbi_publish(world, world->call.hit);
    return GMB_OK;
}
