#include "combat/death.h"

#include "state/hit_record.h"
#include "state/hooks.h"
#include "state/reads.h"
#include "state/vital.h"

/* ---- Credit ---------------------------------------------------------------------------------- */

void gmbi_move_credit_to_front(actor_state *target, gmb_actor handle)
{
    size_t index = 0;
    while (index < target->credit_count &&
           !gmbi_same_actor(target->credits[index].attacker, handle))
        index++;
    if (index == MAX_CREDITS) index--;
    if (index == target->credit_count) target->credit_count++;
    for (; index > 0; index--)
        target->credits[index] = target->credits[index - 1];
    target->credits[0].attacker = handle;
}

/* Fills in the killer and the assists. */
static void credit_kill(const gmb_world *world, const actor_state *target, gmb_hit *shown)
{
    shown->killer = shown->credit;
    if (!shown->killer.serial) gmbi_note_read(world, READ_KILLER);
    for (size_t i = 0; i < target->credit_count; i++) {
        const credit *earned = &target->credits[i];
        if (gmbi_now(world) - earned->at > world->state.values.assist_window) break;
        if (!gmbi_find_actor(world, earned->attacker)) continue;
        if (!shown->killer.serial) shown->killer = earned->attacker;
        if (!gmbi_same_actor(earned->attacker, shown->killer) &&
            shown->assist_count < GMB_MAX_ASSISTS)
            shown->assists[shown->assist_count++] = earned->attacker;
    }
}

/* ---- Death ----------------------------------------------------------------------------------- */

static bool accept_rescue(hit_state *hit, const definition *by, answer reply)
{
    if (reply.type != GMB_NUMBER || gmbi_amount(reply.number) <= 0) return false;
    gmb_hit *shown = &hit->record->shown;
    shown->rescued = true;
    shown->rescued_by = by->name->text;
    shown->rescued_origin = by->origin;
    hit->left = gmbi_amount(reply.number);
    return true;
}

static bool ask_items(gmb_world *world, hit_state *hit)
{
    /* By priority, and among equals oldest first. */
    const item_state *rescuers[GMB_MAX_ITEMS];
    size_t count = 0;
    for (const item_state *item = hit->target->items; item; item = item->next) {
        if (!item->definition->hooks[GMB_RESCUE]) continue;
        size_t index = count++;
        for (; index > 0 && gmbi_priority_of(rescuers[index - 1]) < gmbi_priority_of(item); index--)
            rescuers[index] = rescuers[index - 1];
        rescuers[index] = item;
    }
    for (size_t i = 0; i < count; i++) {
        const item_state *item = rescuers[i];
        if (item->presence == ITEM_HELD &&
            accept_rescue(hit, item->definition,
                          gmbi_ask_item(world, GMB_RESCUE, item, hit, ALL_PARTS)))
            return true;
    }
    return false;
}

static bool find_rescue(gmb_world *world, hit_state *hit)
{
    if (hit->skip & SKIP_RESCUE || !(hit->hooks & EVENT_BIT(GMB_RESCUE))) return false;
    if (ask_items(world, hit)) return true;

    hook_walk walk;
    gmbi_start_walk(&walk, world, GMB_RESCUE, hit->target, hit);
    walk.without_items = true;
    answer reply;
    for (const definition *by = gmbi_call_next(&walk, &reply); by;
         by = gmbi_call_next(&walk, &reply))
        if (accept_rescue(hit, by, reply)) return true;
    return false;
}

void gmbi_rescue_or_kill(gmb_world *world, hit_state *hit, vital_state *vital)
{
    actor_state *target = hit->target;
    if (gmbi_is_invulnerable(target)) return;
    bool rescued = find_rescue(world, hit);
    hit->view = ALL_PARTS;

    /* A hook that healed without rescuing must not leave a body with health. */
    gmbi_set_vital(world, target, vital, rescued ? hit->left : 0);
    if (rescued) return;
    target->dead = true;
    target->reacting = false;
    gmbi_refresh_vitals(world, target);
    gmb_hit *shown = gmbi_publish(world, hit);
    shown->killed = hit->killed = true;
    credit_kill(world, target, shown);
}
