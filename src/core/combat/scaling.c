#include "combat/scaling.h"

#include "combat/trace.h"
#include "state/hooks.h"
#include "state/listeners.h"

enum { MAX_BONE_WARNINGS = 64 };

void gmbi_ask_for_amount(gmb_world *world, hit_state *hit, gmb_event_kind kind, actor_state *actor)
{
    hook_walk walk;
    gmbi_start_walk(&walk, world, kind, actor, hit);
    while (hit->shown.amount > 0) {
        answer reply;
        const definition *by = gmbi_call_next(&walk, &reply);
        if (!by) return;
        if (reply.type == GMB_NUMBER)
            gmbi_change_amount(world, hit, gmbi_event_name(kind), by, gmbi_max(reply.number, 0));
    }
}

/* Once per stack, and rounded after each. */
static void multiply(gmb_world *world, hit_state *hit, const char *step, const definition *by,
                     double factor, uint32_t stacks)
{
    if (factor == 1) return;
    double amount = hit->shown.amount;
    if (hit->rounding == ROUND_NONE && stacks > 1) {
        factor = gmbi_power(factor, stacks);
        stacks = 1;
    }
    for (double before = -1; stacks > 1 && amount != before; stacks--) {
        before = amount;
        amount = gmbi_bound(amount * factor, (rounding)hit->rounding);
    }
    gmbi_change_amount(world, hit, step, by, amount * factor);
}

void gmbi_scale_by_damage_dealt(gmb_world *world, hit_state *hit)
{
    const actor_state *source = hit->source;
    multiply(world, hit, "attack", source->definition, source->damage_dealt, 1);
    for (const item_state *item = source->items; item; item = item->next)
        multiply(world, hit, "attack", item->definition, item->definition->item.damage_dealt,
                 item->stacks);
}

void gmbi_scale_by_damage_taken(gmb_world *world, hit_state *hit)
{
    const actor_state *target = hit->target;
    if (hit->vital != world->health->definitions[SPACE_VITAL]) return;
    multiply(world, hit, "damage_taken", target->definition, target->damage_taken, 1);
    for (const item_state *item = target->items; item; item = item->next)
        multiply(world, hit, "damage_taken", item->definition, item->definition->item.damage_taken,
                 item->stacks);
}

static void resist(gmb_world *world, hit_state *hit, const definition *by, const name_list *map)
{
    double percent = map->given ? gmbi_number_for_type(map, hit->type) : 0;
    if (percent != 0)
        gmbi_change_amount(world, hit, "resist", by, hit->shown.amount * (100 - percent) / 100);
}

void gmbi_scale_by_resistance(gmb_world *world, hit_state *hit)
{
    const actor_state *target = hit->target;
    resist(world, hit, target->definition, &target->definition->actor.resist);
    for (const item_state *item = target->items; item; item = item->next)
        resist(world, hit, item->definition, &item->definition->item.resist);
}

void gmbi_warn_about_bone(gmb_world *world, const hit_state *hit, const definition *skeleton)
{
    name *key = hit->bone->key;
    if (key->warned_about || world->try_depth || world->bone_warnings == MAX_BONE_WARNINGS) return;
    key->warned_about = true;
    world->bone_warnings++;

    suggestion search = {.unknown = hit->bone->text};
    const name_list *bones = &skeleton->skeleton.bones;
    for (size_t i = 0; i < bones->count; i++)
        gmbi_consider(&search, bones->at[i].name->text);
    char message[LINE_SIZE];
    gmbi_format(message, sizeof message,
                "bone '%s' is not in skeleton '%s'%s, so it takes plain damage; list it in 'bones'",
                hit->bone->text, skeleton->name->text, gmbi_hint(&search));
    gmbi_warn(world, message);
}
