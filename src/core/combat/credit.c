#include "combat/credit.h"

void gmbi_move_credit_to_front(actor_state *target, gmb_actor handle)
{
    size_t place = 0;
    while (place < target->credit_count &&
           !gmbi_same_actor(target->credits[place].attacker, handle))
        place++;
    if (place == MAX_CREDITS) place--;
    if (place == target->credit_count) target->credit_count++;
    for (; place > 0; place--)
        target->credits[place] = target->credits[place - 1];
    target->credits[0].attacker = handle;
}

void gmbi_credit_kill(const gmb_world *world, const actor_state *target, gmb_hit *shown)
{
    shown->killer = shown->credit;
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
