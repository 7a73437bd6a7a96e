#include "combat/soak.h"

#include "state/items.h"

void gmbi_exhaust(gmb_world *world, item_state *item)
{
    if (item->charge == 0) return;
    item->charge = 0;
    item->broke = true;
    if (world->call.hit) world->call.hit->broke_armor = true;
    if (item->definition->item.breakable) gmbi_detach_item(world, item);
}
