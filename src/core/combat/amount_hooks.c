#include "combat/amount_hooks.h"

#include "catalog/events.h"
#include "combat/trace.h"
#include "state/hooks.h"
#include "state/parts.h"

void gmbi_ask_for_amount(gmb_world *world, hit_state *hit, gmb_event_kind kind, actor_state *actor)
{
    hook_walk walk;
    gmbi_start_walk(&walk, world, kind, actor, hit);
    while (gmbi_total(hit) > 0) {
        answer reply;
        const definition *by = gmbi_call_next(&walk, &reply);
        if (!by) break;
        if (reply.type == GMB_NUMBER)
            hit->parts->amount = gmbi_bound(gmbi_max(reply.number, 0), (rounding)hit->rounding);
        gmbi_trace(world, hit, gmbi_events[kind].info.hook, by);
    }
    hit->view = ALL_PARTS;
}
