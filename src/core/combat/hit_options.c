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

/* ---- The options ----------------------------------------------------------------------------- */

/* Every option of a hit. Each has a member of its name in gmb_hit_options, and a function
 * take_NAME below. Those of the first list are in gmb_blast_options too. `data` is taken last, as
 * it gives the hit a record, which a later failure would have to close. */
/* clang-format off */
#define SHARED_OPTIONS(OPTION) \
    OPTION(source, ACTOR, "the source") \
    OPTION(item, ITEM, "the item") \
    OPTION(penetration, NUMBER, "the penetration") \
    OPTION(flat_penetration, NUMBER, "the flat penetration") \
    OPTION(team, NAME, "the team") \
    OPTION(bypass, BYPASS, "bypass") \
    OPTION(data, DATA, "the data")
#define HIT_ONLY_OPTIONS(OPTION) \
    OPTION(direction, VECTOR, "direction") \
    OPTION(location, VECTOR, "location") \
    OPTION(impulse, NUMBER, "the impulse")
/* clang-format on */

static inline gmb_status take_source(gmb_world *world, hit_state *hit, gmb_actor source)
{
    CHECK(gmbi_read_source(world, source, &hit->source));
    hit->credit = gmbi_credit_of(world, hit->source);
    return GMB_OK;
}

static NEVER_INLINE gmb_status take_item(gmb_world *world, hit_state *hit, gmb_item handle)
{
    const item_state *item = gmbi_read_item(world, handle);
    if (!item) return gmbi_failed(world);
    gmbi_set_hit_item(hit, item);
    return GMB_OK;
}

static NEVER_INLINE gmb_status take_penetration(gmb_world *world, hit_state *hit,
                                                const double *percent)
{
    return gmbi_set_penetration(world, hit, ALL_PARTS, false, gmb_number(*percent));
}

static NEVER_INLINE gmb_status take_flat_penetration(gmb_world *world, hit_state *hit,
                                                     const double *points)
{
    return gmbi_set_penetration(world, hit, ALL_PARTS, true, gmb_number(*points));
}

static NEVER_INLINE gmb_status take_team(gmb_world *world, hit_state *hit, gmb_name team)
{
    hit->team = team;
    gmbi_skip_steps(hit, SKIP_TEAM_OF_SOURCE);
    return gmbi_check_interned(world, team);
}

static NEVER_INLINE gmb_status take_bypass(gmb_world *world, hit_state *hit, unsigned steps)
{
    if (steps >= SKIP_TO_DAMAGE_TAKEN)
        return FAIL(&world->errors, GMB_INVALID, "'bypass' has a bit that is no gmb_bypass");
    gmbi_skip_steps(hit, steps);
    return GMB_OK;
}

static NEVER_INLINE gmb_status take_data(gmb_world *world, hit_state *hit, const gmb_value *given)
{
    gmb_value data = *given;
    CHECK(gmbi_read_data(world, &data));
    return gmbi_set_hit_data(world, hit, data);
}

static inline gmb_status take_direction(gmb_world *world, hit_state *hit, const gmb_vector *vector)
{
    hit->direction = *vector;
    hit->has_direction = true;
    return gmbi_check_vector(&world->errors, vector, "'direction'");
}

static NEVER_INLINE gmb_status take_location(gmb_world *world, hit_state *hit,
                                             const gmb_vector *vector)
{
    hit->location = *vector;
    hit->has_location = true;
    return gmbi_check_vector(&world->errors, vector, "'location'");
}

static NEVER_INLINE gmb_status take_impulse(gmb_world *world, hit_state *hit, const double *impulse)
{
    CHECK(gmbi_check_range(&world->errors, *impulse, RANGE_AMOUNT, "'impulse'"));
    hit->impulse = gmbi_snap(*impulse);
    return GMB_OK;
}

static inline bool is_actor_given(gmb_actor actor)
{
    return actor.serial;
}

static inline bool is_item_given(gmb_item item)
{
    return item.serial;
}

static inline bool is_other_given(bool is_set)
{
    return is_set;
}

#define IS_GIVEN(option)                \
    _Generic((option), gmb_actor        \
             : is_actor_given, gmb_item \
             : is_item_given, default   \
             : is_other_given)(option)

static ALWAYS_INLINE gmb_status take_options(gmb_world *world, hit_state *hit,
                                             const gmb_hit_options *options)
{
#define TAKE(member, type, noun) \
    if (IS_GIVEN(options->member)) CHECK(take_##member(world, hit, options->member));
    HIT_ONLY_OPTIONS(TAKE)
    SHARED_OPTIONS(TAKE)
    return GMB_OK;
}

/* A program that was compiled against release 1.0 passes a shorter struct. */
static NEVER_INLINE gmb_status take_older_options(gmb_world *world, hit_state *hit,
                                                  const gmb_hit_options *options)
{
    if (options->size != offsetof(gmb_hit_options, flat_penetration))
        return FAIL(&world->errors, GMB_INVALID, "start gmb_hit_options from zeroes");
    gmb_hit_options whole = GMB_HIT_OPTIONS_INIT;
    return take_options(world, hit, memcpy(&whole, options, options->size));
}

gmb_status gmbi_read_hit_options(gmb_world *world, hit_state *hit, const gmb_hit_options *options)
{
    const bool is_whole = options->size == sizeof *options || !options->size;
    return is_whole ? take_options(world, hit, options) : take_older_options(world, hit, options);
}

gmb_hit_options gmbi_hit_options_of(const gmb_blast_options *blast)
{
#define COPY_FROM_BLAST(member, type, noun) .member = blast->member,
    return (gmb_hit_options){.size = sizeof(gmb_hit_options), SHARED_OPTIONS(COPY_FROM_BLAST)};
}

const gmb_option_info *gmb_describe_hit_option(int index)
{
#define OPTION_ROW(member, type, noun, blast_offset) \
    {#member, noun, GMB_OPTION_##type, offsetof(gmb_hit_options, member), blast_offset},
#define SHARED_ROW(member, type, noun) \
    OPTION_ROW(member, type, noun, offsetof(gmb_blast_options, member))
#define HIT_ONLY_ROW(member, type, noun) OPTION_ROW(member, type, noun, 0)
    static const gmb_option_info rows[] = {SHARED_OPTIONS(SHARED_ROW)
                                               HIT_ONLY_OPTIONS(HIT_ONLY_ROW)};
    return (size_t)index < COUNT_OF(rows) ? &rows[index] : NULL;
}
