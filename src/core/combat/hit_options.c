#include "combat/hit_options.h"

#include "combat/hit_parts.h"
#include "state/running.h"

static inline void count_in_type(hit_state *hit, const hit_part *part)
{
    hit->skip &= part->skip;
    hit->type_traits |= part->type->traits;
    hit->type_hooks |= part->type->hook_mask;
}

void gmbi_gather_types(hit_state *hit)
{
    hit->skip = ~0U;
    hit->type_traits = hit->type_hooks = 0;
    FOR_EACH_PART (part, hit)
        count_in_type(hit, part);
}

void gmbi_skip_steps(hit_state *hit, unsigned steps)
{
    hit->caller_skip |= steps;
    hit->skip |= steps;
    FOR_EACH_PART (part, hit)
        part->skip |= steps;
}

gmb_status gmbi_set_penetration(gmb_world *world, hit_state *hit, part_mask chosen, bool is_flat,
                                gmb_value value)
{
    CHECK(gmbi_check_number(&world->errors, value, is_flat ? RANGE_AMOUNT : RANGE_PERCENT,
                            is_flat ? "'flat_penetration'" : "'penetration'"));
    const double number = gmbi_snap(value.number);
    if (chosen == ALL_PARTS) *(is_flat ? &hit->flat_penetration : &hit->penetration) = number;
    FOR_EACH_PART (part, hit)
        if (chosen & gmbi_part_bit(hit, part))
            *(is_flat ? &part->flat_penetration : &part->penetration) = number;
    return GMB_OK;
}

gmb_status gmbi_check_same_vital(gmb_world *world, const definition *type, const definition *other)
{
    if (type->type.vital->key == other->type.vital->key) return GMB_OK;
    return FAIL(&world->errors, GMB_INVALID,
                "the parts of a hit must share a vital, but '%s' harms '%s' and '%s' harms '%s'; "
                "send a second hit, from an on_hit hook if need be",
                other->name->text, other->type.vital->text, type->name->text,
                type->type.vital->text);
}

gmb_status gmbi_open_hit_of_parts(gmb_world *world, hit_state *hit, actor_state *target,
                                  const gmb_part *parts, size_t count)
{
    if (!parts || count == 0 || count > GMB_MAX_PARTS)
        return gmbi_refuse_part_count(world, parts ? count : 0);
    for (size_t i = 0; i < count; i++) {
        CHECK(gmbi_check_amount(world, parts[i].amount));
        const definition *type = gmbi_read_type(world, parts[i].type);
        if (!type) return gmbi_failed(world);
        const double amount = gmbi_snap(parts[i].amount);
        if (i == 0 || (hit->raw == 0 && amount > 0)) {
            gmbi_open_hit(hit, target, amount, type);
        } else if (amount > 0) {
            CHECK(gmbi_check_same_vital(world, type, hit->parts->type));
            hit_part *added = &hit->parts[hit->part_count++];
            gmbi_set_part_type(hit, added, type);
            added->amount = amount;
            hit->raw += amount;
            count_in_type(hit, added);
        }
    }
    CHECK(gmbi_check_amount(world, hit->raw));
    hit->raw = gmbi_snap(hit->raw);
    return GMB_OK;
}

gmb_status gmbi_set_hit_data(gmb_world *world, hit_state *hit, gmb_value data)
{
    if (data.count == 0) return GMB_OK;
    CHECK(gmbi_provide_record(world, hit));
    gmb_status status = gmbi_data_merge(&world->heap, &hit->record->data, data);
    hit->record->shown.has_data = hit->record->data != NULL;
    if (status != GMB_OK) gmbi_close_hit(world, hit);
    return status;
}

gmb_status gmbi_read_rare_options(gmb_world *world, hit_state *hit, const gmb_hit_options *options)
{
    report *errors = &world->errors;
    if (options->impulse) {
        CHECK(gmbi_check_range(errors, *options->impulse, RANGE_AMOUNT, "'impulse'"));
        hit->impulse = gmbi_snap(*options->impulse);
    }
    if (options->penetration)
        CHECK(
            gmbi_set_penetration(world, hit, ALL_PARTS, false, gmb_number(*options->penetration)));
    if (options->flat_penetration)
        CHECK(gmbi_set_penetration(world, hit, ALL_PARTS, true,
                                   gmb_number(*options->flat_penetration)));
    if (options->bypass >= SKIP_TO_DAMAGE_TAKEN)
        return FAIL(errors, GMB_INVALID, "'bypass' has a bit that is no gmb_bypass");
    CHECK(gmbi_check_interned(world, options->team));
    hit->team = options->team;
    gmbi_skip_steps(hit, options->bypass | (options->team ? SKIP_TEAM_OF_SOURCE : 0U));
    if (!options->data) return GMB_OK;

    gmb_value data = *options->data;
    CHECK(gmbi_read_data(world, &data));
    return gmbi_set_hit_data(world, hit, data);
}

gmb_status gmbi_read_older_options(gmb_world *world, hit_state *hit, const gmb_hit_options *older)
{
    if (older->size != offsetof(gmb_hit_options, flat_penetration))
        return FAIL(&world->errors, GMB_INVALID, "start gmb_hit_options from GMB_HIT_OPTIONS_INIT");
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    memcpy(&options, older, older->size);
    options.size = sizeof options;
    return gmbi_read_hit_options(world, hit, &options);
}
