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

double gmbi_reduce(const item_state *item, hit_part *part)
{
    if (item->charge == 0) return 0;
    const item_form *form = &item->definition->item;
    double reduction = gmbi_number_for_type(&form->reduction, part->type);
    if (!form->ignore_penetration) {
        reduction = gmbi_penetrate(part, reduction);
        const double pierced = gmbi_min(reduction, part->flat_penetration);
        part->flat_penetration = gmbi_amount(part->flat_penetration - pierced);
        reduction -= pierced;
    }
    return gmbi_min(reduction, gmbi_reducible(part));
}
