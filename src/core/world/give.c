#include "world/give.h"

#include "combat/removal.h"
#include "state/access.h"
#include "state/call.h"
#include "state/entities.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/items.h"
#include "state/timers.h"
#include "world/item_fields.h"

#include <string.h>

typedef struct gift {
    gmb_world *world;
    actor_state *actor;
    const definition *form;
    gmb_value fields[WRITABLE_ITEM_FIELDS]; /* nil where the caller gave none */
    gmb_value data;
    gmb_actor source;
    flicks expires_at;
} gift;

const definition *gmbi_read_givable(gmb_world *world, const char *text)
{
    const definition *form = gmbi_require(&world->catalog, SPACE_ITEM, text);
    if (!form || gmbi_read_type(world, form->item.tick_type)) return form;
    gmbi_report(&world->errors, GMB_INVALID, "in 'tick_type' of '%s': %s", form->name->text,
                world->errors.message);
    return NULL;
}

static gmb_status read_option(gift *offer, const gmb_field *option)
{
    static const char *const own[] = {"duration", "source", "data", NULL};
    gmb_world *world = offer->world;
    const gmb_value value = option->value;
    if (strcmp(option->key, "duration") == 0)
        return gmbi_read_deadline(world, value, RANGE_PERIOD, "'duration'", &offer->expires_at);
    if (strcmp(option->key, "data") == 0) {
        offer->data = value;
        return gmbi_read_data(world, &offer->data);
    }
    if (strcmp(option->key, "source") == 0) {
        if (value.type != GMB_ACTOR) return MISMATCH(&world->errors, value, "'source'", "an actor");
        offer->source = value.actor;
        return gmbi_read_actor(world, value.actor, "source") ? GMB_OK : gmbi_failed(world);
    }
    int which = gmbi_find_option(world, option->key, gmb_item_field_name, WRITABLE_ITEM_FIELDS, own,
                                 "give");
    if (which < 0) return GMB_INVALID;
    offer->fields[which] = value;
    return gmbi_check_item_field(world, (gmb_item_field)which, value);
}

static gmb_status read_options(gift *offer, gmb_value options)
{
    gmb_world *world = offer->world;
    CHECK(gmbi_check_map(&world->errors, &options, "the options of give"));
    for (size_t i = 0; i < options.count; i++)
        if (options.map[i].value.type != GMB_NIL) CHECK(read_option(offer, &options.map[i]));

    gmb_value lifetime = offer->fields[GMB_ITEM_REMAINING];
    if (lifetime.type == GMB_NIL && offer->expires_at == NEVER && offer->form->item.duration)
        lifetime = *gmbi_map_find(offer->form->fields, "duration");
    if (lifetime.type == GMB_NIL) return GMB_OK;
    return gmbi_read_deadline(world, lifetime, RANGE_SECONDS, "'duration'", &offer->expires_at);
}

static bool is_blocked(const gift *offer)
{
    if (gmbi_matches_any(offer->form, &offer->actor->definition->actor.blocks)) return true;
    for (const item_state *item = offer->actor->items; item; item = item->next)
        if (gmbi_matches_any(offer->form, &item->definition->item.blocks)) return true;
    return false;
}

static bool is_accepted(const gift *offer)
{
    if (is_blocked(offer)) return false;
    const bound_hook *accept = offer->form->hooks[GMB_ACCEPT];
    if (!accept) return true;
    const gmb_event event = {.kind = GMB_ACCEPT, .actor = gmbi_actor_handle(offer->actor)};
    answer reply = gmbi_call_hook(offer->world, accept, &event);
    return (reply.type == GMB_NIL || reply.number != 0) && !is_blocked(offer);
}

/* The held item that a second give refills, or NULL. */
static item_state *twin_of(const gift *offer)
{
    if (offer->form->item.stacking == STACK_SEPARATE) return NULL;
    return gmbi_held_item(offer->actor, offer->form);
}

static bool is_displaced(const gift *offer, const item_state *item)
{
    const item_form *arriving = &offer->form->item;
    if (item->definition == offer->form && arriving->stacking != STACK_SEPARATE) return false;
    const name *slot = item->definition->item.slot;
    return (slot && arriving->slot && slot->key == arriving->slot->key) ||
           gmbi_matches_any(item->definition, &arriving->blocks);
}

/* The oldest item that has to make way, or NULL. */
static item_state *next_displaced(const gift *offer)
{
    item_state *item = offer->actor->items;
    while (item && !is_displaced(offer, item))
        item = item->next;
    return item;
}

/* An on_remove hook may put something new in the way. That goes too, counted against max_chain, at
 * which such hooks stop running. */
static void make_way(const gift *offer)
{
    gmb_world *world = offer->world;
    const uint64_t first_newcomer = world->state.values.next_item;
    for (item_state *item = next_displaced(offer); item; item = next_displaced(offer)) {
        if (item->number < first_newcomer ||
            gmbi_extend_chain(world, item->definition->hooks[GMB_ON_REMOVE]))
            gmbi_remove_item(world, item, "replaced");
        else
            gmbi_detach_item(world, item);
    }
}

static gmb_status check_room(const gift *offer)
{
    if (offer->world->state.values.next_item == MOST_NUMBERS)
        return FAIL(&offer->world->errors, GMB_LIMIT, "the world has used up its 1e15 gives");
    if (offer->actor->item_count < GMB_MAX_ITEMS || twin_of(offer) || next_displaced(offer))
        return GMB_OK;
    return FAIL(
        &offer->world->errors, GMB_LIMIT,
        "cannot give '%s' to '%s': an actor is limited to %d items; remove one, or let them "
        "stack",
        offer->form->name->text, offer->actor->label->text, GMB_MAX_ITEMS);
}

/* All of a give that can run out of memory. It changes only the data, and only if it succeeds. */
static gmb_status provide_for(const gift *offer, item_state *item)
{
    if (offer->expires_at != NEVER || offer->form->item.every)
        CHECK(gmbi_add_timer(offer->world, &item->timer));
    return gmbi_data_merge(&offer->world->heap, &item->data, offer->data);
}

/* Stores the fields that override the definition, and returns the charge that the gift brings. */
static double store_overrides(const gift *offer, item_state *item)
{
    for (int which = GMB_ITEM_MAX_CHARGE; which <= GMB_ITEM_PRIORITY; which++)
        if (offer->fields[which].type != GMB_NIL)
            gmbi_store_item_field(offer->world, item, (gmb_item_field)which, offer->fields[which]);
    if (offer->source.serial) item->source = offer->source;
    gmbi_refresh_item(offer->world, item);
    const gmb_value *charge = &offer->fields[GMB_ITEM_CHARGE];
    return charge->type == GMB_NIL ? item->max_charge : gmbi_snap(charge->number);
}

static double most_stacks(const gift *offer)
{
    return offer->form->item.max_stacks == UNSET ? MAX_STACKS : offer->form->item.max_stacks;
}

static uint32_t stacks_given(const gift *offer, uint32_t otherwise)
{
    const gmb_value *stacks = &offer->fields[GMB_ITEM_STACKS];
    return stacks->type == GMB_NIL ? otherwise
                                   : (uint32_t)gmbi_min(stacks->number, most_stacks(offer));
}

static void create(const gift *offer, item_state *item)
{
    item->definition = offer->form;
    item->number = offer->world->state.values.next_item++;
    item->stacks = stacks_given(offer, 1);
    item->expires_at = offer->expires_at;
    item->next_period = NEVER;
    gmbi_attach_item(offer->actor, item);
    item->charge = store_overrides(offer, item);
}

static void refill(const gift *offer, item_state *item)
{
    if (offer->form->item.stacking == STACK_UP) {
        double stacks = gmbi_min(item->stacks + stacks_given(offer, 1), most_stacks(offer));
        item->stacks = (uint32_t)gmbi_max(stacks, item->stacks);
    } else {
        item->stacks = stacks_given(offer, item->stacks);
    }
    if (offer->expires_at > item->expires_at) item->expires_at = offer->expires_at;
    item->charge = gmbi_max(item->charge, store_overrides(offer, item));
}

/* `spare` is a new item, provided for. It is left unattached unless it was needed. */
static gmb_status hand_over(const gift *offer, item_state *spare, item_state **given)
{
    if (!is_accepted(offer)) return GMB_OK;
    item_state *twin = twin_of(offer);
    if (twin && offer->form->item.stacking == STACK_IGNORE) {
        *given = twin;
        return GMB_OK;
    }
    CHECK(check_room(offer));
    if (twin) CHECK(provide_for(offer, twin));
    make_way(offer);

    /* The hooks of what made way may have changed the answers above. */
    if (twin != twin_of(offer)) {
        twin = twin_of(offer);
        if (twin) CHECK(provide_for(offer, twin));
    }
    CHECK(check_room(offer));

    gmb_value previous = gmb_nil();
    if (twin) {
        previous = gmb_number(twin->charge <= GMB_MAX_AMOUNT ? twin->charge : 0);
        refill(offer, twin);
    } else {
        create(offer, spare);
    }
    *given = twin ? twin : spare;
    gmbi_item_changed(offer->world, *given);
    gmbi_fire_on_item(offer->world, GMB_ON_GIVE, *given, NULL, &previous);
    return GMB_OK;
}

gmb_status gmbi_give(gmb_world *world, actor_state *actor, const definition *form,
                     gmb_value options, item_state **given)
{
    *given = NULL;
    gift offer = {.world = world, .actor = actor, .form = form, .expires_at = NEVER};
    CHECK(read_options(&offer, options));
    item_state *spare = gmbi_pool_take(&world->heap, &world->state.items);
    if (!spare) return gmbi_failed(world);
    gmb_status status = provide_for(&offer, spare);
    if (status == GMB_OK) status = hand_over(&offer, spare, given);
    if (*given != spare) gmbi_free_item(world, spare);
    return status;
}

gmb_status gmb_actor_give(gmb_world *world, gmb_actor handle, const char *text, gmb_value options,
                          gmb_item *item)
{
    if (item) *item = (gmb_item){0};
    actor_state *actor = gmbi_edit_actor(world, handle);
    const definition *form = actor ? gmbi_read_givable(world, text) : NULL;
    if (!form) return gmbi_failed(world);
    item_state *given = NULL;
    gmb_status status = gmbi_give(world, actor, form, options, &given);
    if (item) *item = gmbi_item_handle(given);
    return gmbi_finish_with(world, status);
}
