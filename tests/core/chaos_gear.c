/* The random calls on gear and effects. */
#include "chaos.h"

/* Only gear can be locked, and only a period that exists can be changed. */
static gmb_status excuse_misfit(const chaos *game, gmb_status status)
{
    return chaos_excuse(game, chaos_excuse(game, status, "can be locked"), "no period to change");
}

gmb_status chaos_give(const chaos_subject *it)
{
    chaos *game = it->game;
    const gmb_value options = chaos_options(it->tables, "held item", gmb_give_option_name);
    const bool is_stowed = gmb_to_boolean(field_of(options, "stowed"), false);
    const char *name =
        chaos_name(game, is_stowed || chaos_one_in(game, 2) ? GMB_KIND_ITEM : GMB_KIND_EFFECT);
    gmb_item given;
    const gmb_status status = gmb_actor_give(it->world, it->actor, name, options, &given);
    if (is_stowed && status == GMB_OK)
        EXPECT(game, gmb_item_get(it->world, given, GMB_ITEM_STOWED).boolean);
    return excuse_misfit(game, chaos_excuse(game, status, "256 items"));
}

gmb_status chaos_remove_item(const chaos_subject *it)
{
    return it->item.serial ? gmb_item_remove(it->world, it->item) : GMB_OK;
}

gmb_status chaos_wear_down(const chaos_subject *it)
{
    if (!it->item.serial) return GMB_OK;
    const double amount = chaos_amount(it->game);
    if (chaos_one_in(it->game, 3)) return gmb_item_spend(it->world, it->item, amount);
    const double percent = chaos_percent(it->game);
    double left = -1;
    gmb_status status = gmb_item_soak(it->world, it->item, amount,
                                      chaos_one_in(it->game, 2) ? &percent : NULL, &left);
    EXPECT(it->game, left >= 0 && left <= amount * (1 + 1e-14) + 2e-8);
    return status;
}

gmb_status chaos_write_item(const chaos_subject *it)
{
    if (!it->item.serial) return GMB_OK;
    const chaos_write write = chaos_any_write(it->tables, "held item", gmb_item_field_name,
                                              gmb_item_field_writable, GMB_ITEM_STACKS);
    return excuse_misfit(it->game, gmb_item_set(it->world, it->item, write.field, write.value));
}

static bool is_gear(const chaos_subject *it)
{
    return !gmb_to_boolean(gmb_item_get(it->world, it->item, GMB_ITEM_IS_EFFECT), true);
}

gmb_status chaos_stow(const chaos_subject *it)
{
    return is_gear(it) ? gmb_item_stow(it->world, it->item) : GMB_OK;
}

gmb_status chaos_equip(const chaos_subject *it)
{
    const gmb_item item = is_gear(it) && chaos_one_in(it->game, 2)
                              ? it->item
                              : gmb_first_stowed(it->world, it->actor);
    if (!item.serial) return GMB_OK;
    bool equipped = false;
    const gmb_status status = gmb_item_equip(it->world, item, &equipped);
    EXPECT(it->game, !equipped || !gmb_in_hook(it->world));
    it->game->counts.equips += equipped;
    return chaos_excuse(it->game, status, "256 items");
}

gmb_status chaos_move(const chaos_subject *it)
{
    return is_gear(it) ? gmb_item_move(it->world, it->item, chaos_any_actor(it->game)) : GMB_OK;
}
