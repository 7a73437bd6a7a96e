#include "combat/amount_hooks.h"

#include "catalog/events.h"
#include "combat/hit_arguments.h"
#include "combat/part_list.h"
#include "combat/sharing.h"
#include "combat/trace.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/parts.h"

/* Whether a hook may add a part of this type to the hit. */
static gmb_status check_new_type(gmb_world *world, const hit_state *hit, const definition *type)
{
    if (gmbi_parts_of_type(hit, type)) return GMB_OK;
    if (hit->phase != HIT_CHANGEABLE)
        return FAIL(&world->errors, GMB_INVALID,
                    "it is too late to add '%s' to the hit; a new type may come only from attack "
                    "or before_armor",
                    type->name->text);
    if (type->type.vital->key == hit->vital->key) return GMB_OK;
    return gmbi_check_same_vital(world, type, hit->parts->type);
}

static const definition *type_of(const gmb_part *part)
{
    return part->type->key->definitions[SPACE_TYPE];
}

/* Of the entries that are left, one whose type no other's extends. */
static size_t most_specific(const part_list *map)
{
    size_t found = 0;
    for (size_t i = 1; i < map->count; i++)
        if (gmbi_extends(type_of(&map->at[i]), map->at[found].type->key)) found = i;
    return found;
}

/* A type's entry counts the types that extend it, so those that have entries of their own are set
 * first, and it takes what is left. */
static gmb_status apply_map(gmb_world *world, hit_state *hit, part_list *map)
{
    part_mask done = 0;
    while (map->count > 0) {
        const size_t next = most_specific(map);
        const gmb_part entry = map->at[next];
        memmove(&map->at[next], &map->at[next + 1], (--map->count - next) * sizeof entry);

        const part_mask family = gmbi_parts_extending(hit, entry.type->key);
        const double total = gmbi_max(entry.amount - gmbi_total_of(hit, family & done), 0);
        part_mask chosen = family & ~done;
        if (!chosen && gmbi_bound(total, (rounding)hit->rounding) > 0) {
            CHECK(check_new_type(world, hit, type_of(&entry)));
            if (hit->part_count == GMB_MAX_PARTS)
                return gmbi_refuse_part_count(world, GMB_MAX_PARTS + 1);
            hit_part *added = &hit->parts[hit->part_count++];
            gmbi_set_part_type(hit, added, type_of(&entry));
            added->amount = 0;
            chosen = gmbi_part_bit(hit, added);
        }
        if (chosen) gmbi_share_total(hit, chosen, total, NULL, (rounding)hit->rounding);
        done |= chosen;
    }
    return GMB_OK;
}

/* A list that keeps none of the hit's types may harm another vital than they did. */
static gmb_status check_list(gmb_world *world, hit_state *hit, const part_list *list,
                             bool replaces_all)
{
    bool is_all_new = replaces_all && hit->phase == HIT_CHANGEABLE;
    for (size_t i = 0; i < list->count; i++)
        if (gmbi_parts_of_type(hit, type_of(&list->at[i]))) is_all_new = false;
    for (size_t i = 0; i < list->count; i++) {
        const definition *type = type_of(&list->at[i]);
        CHECK(is_all_new ? gmbi_check_same_vital(world, type, type_of(list->at))
                         : check_new_type(world, hit, type));
    }
    const name *vital = type_of(list->at)->type.vital;
    if (is_all_new && vital->key != hit->parts->type->type.vital->key) hit->vital = vital;
    return GMB_OK;
}

/* The new parts take the place of the first that was in view. One of a type that the hit had keeps
 * that part's penetration. */
static gmb_status apply_list(gmb_world *world, hit_state *hit, const part_list *list)
{
    const hit_part *first_in_view = gmbi_first_part(hit, hit->view);
    hit_part parts[GMB_MAX_PARTS * 2];
    size_t count = 0;
    FOR_EACH_PART (old, hit) {
        if (!(hit->view & gmbi_part_bit(hit, old))) parts[count++] = *old;
        for (size_t i = 0; old == first_in_view && i < list->count; i++, count++) {
            const definition *type = type_of(&list->at[i]);
            const part_mask alike = gmbi_parts_of_type(hit, type);
            if (alike)
                parts[count] = *gmbi_first_part(hit, alike);
            else
                gmbi_set_part_type(hit, &parts[count], type);
            parts[count].amount =
                gmbi_bound(gmbi_max(list->at[i].amount, 0), (rounding)hit->rounding);
        }
    }
    if (count > GMB_MAX_PARTS) return gmbi_refuse_part_count(world, count);
    CHECK(check_list(world, hit, list, count == list->count));
    const definition *first_type = hit->parts->type;
    memcpy(hit->parts, parts, count * sizeof *parts);
    gmbi_pass_impulse_on(hit, first_type);
    hit->part_count = (uint16_t)count;
    return GMB_OK;
}

/* It changes all or nothing. */
static gmb_status apply_table(gmb_world *world, hit_state *hit, gmb_value table)
{
    part_list list;
    CHECK(gmbi_read_part_list(world, table, RANGE_SIGNED, &list));
    if (list.count == 0) return GMB_OK;

    hit_part before[GMB_MAX_PARTS];
    const uint16_t count = hit->part_count;
    memcpy(before, hit->parts, count * sizeof *before);
    gmb_status status =
        table.type == GMB_MAP ? apply_map(world, hit, &list) : apply_list(world, hit, &list);
    if (status != GMB_OK) {
        memcpy(hit->parts, before, count * sizeof *before);
        hit->part_count = count;
    }
    gmbi_gather_types(hit);
    gmbi_expect_hooks(&world->call, hit->type_hooks);
    return status;
}

void gmbi_ask_for_amount(gmb_world *world, hit_state *hit, gmb_event_kind kind, actor_state *actor)
{
    hook_walk walk;
    gmbi_start_walk(&walk, world, kind, actor, hit);
    while (gmbi_total(hit) > 0) {
        answer reply;
        const definition *by = gmbi_call_next(&walk, &reply);
        if (!by) break;
        if (reply.type == GMB_NUMBER) {
            gmbi_share_total(hit, hit->view, gmbi_max(reply.number, 0), NULL,
                             (rounding)hit->rounding);
        } else if (reply.type == GMB_MAP || reply.type == GMB_LIST) {
            if (apply_table(world, hit, world->call.result) != GMB_OK)
                gmbi_note_fault(world, by->hooks[kind], world->errors.message);
        }
        gmbi_trace(world, hit, gmbi_events[kind].info.hook, by);
    }
    hit->view = ALL_PARTS;
}
