#include "api/items.h"

#include "combat/armor.h"
#include "combat/hit.h"
#include "combat/hit_options.h"
#include "state/actor.h"
#include "state/call.h"
#include "state/hit_record.h"
#include "state/item.h"
#include "state/journal.h"
#include "state/lint.h"
#include "state/running.h"

/* ---- Fields ---------------------------------------------------------------------------------- */

static gmb_value absorption_of(const item_state *item)
{
    if (item->own & OWN_ABSORPTION) return gmb_number(item->details->absorption);
    const gmb_value *defined = gmbi_map_find(item->definition->fields, "absorption");
    return defined ? *defined : gmb_nil();
}

static gmb_value override_of(item_state *item, const instance_field *row)
{
    if (item->own & row->own_bit)
        return gmbi_load_field(row, (const char *)item->details + row->offset);
    return gmbi_load_field(row, (const char *)&item->definition->item + row->default_offset);
}

gmb_value gmb_item_get(gmb_world *world, gmb_item handle, gmb_item_field which)
{
    item_state *item = gmbi_read_item(world, handle);
    const instance_field *row = item ? gmbi_field_row(world, &gmbi_item_fields, (int)which) : NULL;
    if (!row) return gmbi_failed_value(world);
    const item_details *details = gmbi_details(item);
    switch (which) {
    case GMB_ITEM_CHARGE:
        return item->charge <= GMB_MAX_AMOUNT ? gmb_number(item->charge) : gmb_nil();
    case GMB_ITEM_ABSORPTION: return absorption_of(item);
    case GMB_ITEM_PRIORITY:
        if (item->definition->hooks[GMB_PRIORITY] && !(item->own & OWN_PRIORITY)) return gmb_nil();
        return gmb_number(gmbi_priority_of(item));
    case GMB_ITEM_STACKS: return gmb_number(item->stacks);
    case GMB_ITEM_REMAINING:
        if (details->expires_at == NEVER) return gmb_nil();
        return gmb_number(gmbi_seconds(details->expires_at - gmbi_item_clock(world, item)));
    case GMB_ITEM_NAME: return gmb_string(item->definition->name->text);
    case GMB_ITEM_OWNER: return gmb_actor_value(gmbi_actor_handle(item->owner));
    case GMB_ITEM_SOURCE:
        return gmb_actor_value(gmbi_actor_handle(gmbi_find_actor(world, details->source)));
    case GMB_ITEM_IS_EFFECT: return gmb_boolean(item->definition->kind == GMB_KIND_EFFECT);
    case GMB_ITEM_STOWED: return gmb_boolean(item->presence == ITEM_STOWED);
    case GMB_ITEM_EVERY:
        return gmbi_every_of(item) ? gmb_number(gmbi_seconds(gmbi_every_of(item))) : gmb_nil();
    case GMB_ITEM_ID:
        gmb_note_read(world, GMB_READ_ITEM_ID, item->id);
        return gmb_number((double)item->id);
    case GMB_ITEM_DURATION:
        return details->expires_at == NEVER ? gmb_nil()
                                            : gmb_number(gmbi_seconds(details->duration));
    default: return override_of(item, row);
    }
}

double gmb_item_charge(const gmb_world *world, gmb_item handle)
{
    const item_state *item = world ? gmbi_find_item(world, handle) : NULL;
    return item ? item->charge : 0;
}

gmb_status gmbi_check_gear(gmb_world *world, const definition *def, const char *action)
{
    if (def->kind != GMB_KIND_EFFECT) return GMB_OK;
    return FAIL(
        &world->errors, GMB_INVALID,
        "'%s' is an effect, and only gear can be %s; define it with world:item, or remove it "
        "and give another",
        def->name->text, action);
}

gmb_status gmbi_read_item_field(gmb_world *world, const definition *def, gmb_item_field which,
                                gmb_value value, field_value *result)
{
    const instance_field *row = gmbi_writable_row(world, &gmbi_item_fields, (int)which);
    if (!row) return gmbi_failed(world);
    CHECK(gmbi_read_field(world, row, value, result));
    if (!result->given) return GMB_OK;
    if (which == GMB_ITEM_LOCKED && result->boolean) return gmbi_check_gear(world, def, "locked");
    if (which == GMB_ITEM_EVERY && !def->item.every)
        return FAIL(&world->errors, GMB_INVALID,
                    "'%s' has no period to change; add 'every' to its definition", def->name->text);
    flicks deadline = 0;
    if (which != GMB_ITEM_REMAINING) return GMB_OK;
    return gmbi_read_deadline(world, value, row->range, row->quoted, &deadline);
}

/* The running period keeps the share that has passed. */
static void rescale_period(const gmb_world *world, item_state *item, flicks old_every)
{
    const flicks every = gmbi_every_of(item);
    if (every == old_every || item->details->next_period == NEVER) return;
    const flicks now = gmbi_item_clock(world, item);
    const double share = (double)(item->details->next_period - now) / (double)old_every;
    item->details->next_period = gmbi_later(now, (flicks)(share * (double)every + 0.5));
}

void gmbi_store_item_field(const gmb_world *world, item_state *item, gmb_item_field which,
                           const field_value *value)
{
    const instance_field *row = &gmbi_item_fields.rows[which];
    const flicks old_every = gmbi_every_of(item);
    switch (which) {
    case GMB_ITEM_CHARGE: item->charge = value->given ? value->number : HUGE_VAL; break;
    case GMB_ITEM_STACKS: item->stacks = (uint32_t)value->number; break;
    case GMB_ITEM_REMAINING:
        item->details->expires_at =
            value->given ? gmbi_later(gmbi_item_clock(world, item), value->time) : NEVER;
        if (!value->given || value->time > item->details->duration)
            item->details->duration = value->given ? value->time : 0;
        break;
    default: item->own = (uint16_t)gmbi_store_field(row, item->details, item->own, value);
    }
    rescale_period(world, item, old_every);
}

gmb_status gmb_item_set(gmb_world *world, gmb_item handle, gmb_item_field which, gmb_value value)
{
    item_state *item = gmbi_edit_item(world, handle);
    if (!item) return gmbi_failed(world);
    field_value setting = {.given = false};
    CHECK(gmbi_read_item_field(world, item->definition, which, value, &setting));
    if (gmbi_item_fields.rows[which].in_details) CHECK(gmbi_provide_details(world, item));
    if (which == GMB_ITEM_REMAINING) CHECK(gmbi_provide_item_timer(world, item));
    gmbi_store_item_field(world, item, which, &setting);
    if (which == GMB_ITEM_CHARGE) return GMB_OK; /* nothing follows from it */
    gmbi_refresh_item(world, item);
    gmbi_item_changed(world, item);
    return GMB_OK;
}

bool gmb_item_valid(const gmb_world *world, gmb_item handle)
{
    const item_state *item = world ? gmbi_find_item(world, handle) : NULL;
    return item && item->presence != ITEM_REMOVED;
}

bool gmb_item_locked_on(const gmb_world *world, gmb_item handle)
{
    const item_state *item = world ? gmbi_find_item(world, handle) : NULL;
    return item && gmbi_is_locked_on(item);
}

bool gmb_item_equal(gmb_item left, gmb_item right)
{
    return left.slot == right.slot && left.serial == right.serial;
}

gmb_value gmb_item_is(gmb_world *world, gmb_item handle, const char *text)
{
    const item_state *item = gmbi_read_item(world, handle);
    if (!item) return gmbi_failed_value(world);
    const bool matches =
        gmbi_has_label(item->definition, gmbi_find_key(&world->catalog.names, text));
    if (gmbi_lints(world)) gmbi_check_label(world, GMB_ITEMS_AND_EFFECTS, text);
    return gmb_boolean(matches);
}

/* ---- Lists ----------------------------------------------------------------------------------- */

gmb_status gmb_item_remove(gmb_world *world, gmb_item handle)
{
    item_state *item = gmbi_edit_item(world, handle);
    if (!item) return gmbi_failed(world);
    if (item->presence == ITEM_STOWED)
        CHECK(gmbi_remove_stowed(world, item));
    else
        gmbi_remove_item(world, item, "removed");
    return gmbi_finish(world);
}

gmb_status gmb_actor_items(gmb_world *world, gmb_actor handle, const char *text,
                           gmb_item_list *list)
{
    CHECK(gmbi_check_output(world, list));
    list->count = 0;
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    const name *key = gmbi_find_key(&world->catalog.names, text);
    for (const item_state *item = actor->items; item; item = item->next)
        if (!text || gmbi_has_label(item->definition, key))
            list->items[list->count++] = gmbi_item_handle(item);
    if (gmbi_lints(world)) gmbi_check_label(world, GMB_ITEMS_AND_EFFECTS, text);
    return GMB_OK;
}

gmb_item gmb_actor_slot(const gmb_world *world, gmb_actor handle, const char *text)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    const name *key = actor ? gmbi_find_key(&world->catalog.names, text) : NULL;
    for (const item_state *item = key ? actor->items : NULL; item; item = item->next) {
        const name *slot = item->definition->item.slot;
        if (slot && slot->key == key) return gmbi_item_handle(item);
    }
    return (gmb_item){0};
}

gmb_item gmb_first_stowed(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return gmbi_item_handle(actor ? gmbi_stowed_at(actor->bag) : NULL);
}

gmb_item gmb_next_stowed(const gmb_world *world, gmb_item handle)
{
    const item_state *item = world ? gmbi_find_item(world, handle) : NULL;
    const bool is_stowed = item && item->presence == ITEM_STOWED;
    return gmbi_item_handle(is_stowed ? gmbi_stowed_at(item->in_bag.next) : NULL);
}

gmb_item gmb_actor_find_item(gmb_world *world, gmb_actor handle, uint64_t id)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    if (!actor) return (gmb_item){0};
    gmb_note_read(world, GMB_READ_ITEM_ID, id);
    FOR_EACH_OWNED_ITEM (item, actor) {
        world->work += WORK_PER_ITEM;
        if (item->id == id) return gmbi_item_handle(item);
    }
    return (gmb_item){0};
}

static void list_armor(gmb_world *world, hit_state *probe, gmb_item_list *list)
{
    if (probe->bone) gmbi_locate_bone(probe, gmbi_skeleton_of(probe->target));
    list->count = gmbi_sort_armor(world, probe);
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = gmbi_item_handle(probe->armor[i].item);
}

gmb_status gmb_actor_armor(gmb_world *world, gmb_actor handle, gmb_name type, gmb_name bone_name,
                           gmb_item_list *list)
{
    CHECK(gmbi_check_output(world, list));
    list->count = 0;
    hit_state probe;
    const gmb_part whole = {0, type};
    CHECK(gmbi_read_hit(world, &probe, handle, &whole, 1, bone_name, NULL));
    const bool asks_hooks = probe.target->cache.traits & TRAIT_PRIORITY_HOOK;
    if (asks_hooks) CHECK(gmbi_provide_record(world, &probe));

    /* A question changes nothing, whatever the hooks do. But inside a hook there can be no try, so
     * there what they do stays. */
    const bool undoes = asks_hooks && !world->call.frame;
    gmb_status status = undoes ? gmbi_begin_try(world) : GMB_OK;
    if (status == GMB_OK) list_armor(world, &probe, list);
    gmbi_close_hit(world, &probe);
    if (status != GMB_OK || !undoes) return status;
    status = gmbi_finish(world);
    gmbi_undo_try(world);
    return gmbi_tell_slips(world, status);
}

/* ---- Wear ------------------------------------------------------------------------------------ */

/* The checks of a call that may break the item, and room to announce that. NULL if they fail. */
static item_state *prepare_to_wear(gmb_world *world, gmb_item handle, double amount)
{
    item_state *item = gmbi_edit_item(world, handle);
    if (!item || gmbi_check_range(&world->errors, amount, RANGE_AMOUNT, "the amount") != GMB_OK ||
        gmbi_array_reserve(&world->heap, &world->call.soaked_empty, 1, sizeof(item_state *)) !=
            GMB_OK)
        return NULL;
    return item;
}

/* In the middle of a hit, a break waits for step 10. */
static gmb_status finish_wearing(gmb_world *world, item_state *item, bool was_broken)
{
    const hit_state *hit = world->call.hit;
    array *waiting = &world->call.soaked_empty;
    if (item->broke && !was_broken) {
        if (hit && hit->phase != HIT_ANNOUNCING)
            ((item_state **)waiting->entries)[waiting->count++] = item;
        else
            gmbi_announce_break(world, item, hit);
    }
    return gmbi_finish(world);
}

/* Soaks `amount` as if it were the part's, and returns what is left. */
static double soak_as(gmb_world *world, item_state *item, hit_part *part, double amount,
                      const double *percent)
{
    hit_part trial = *part;
    trial.amount = amount;
    if (item->presence == ITEM_HELD)
        gmbi_soak(world, item, &trial, percent ? *percent : gmbi_absorption_of(item, part->type));
    part->flat_penetration = trial.flat_penetration;
    return trial.amount;
}

/* In an `absorb` hook. The amount is divided as the parts are, or, if it is not their total and so
 * may be what an earlier soak left, as that left them. */
static double soak_each_part(gmb_world *world, item_state *item, hit_state *hit, double amount,
                             const double *percent)
{
    double sum = 0;
    FOR_EACH_PART (part, hit)
        if (hit->view & gmbi_part_bit(hit, part)) sum += hit->soaked[part - hit->parts];
    const double total = gmbi_total_of(hit, hit->view);
    const bool starts_over = amount == total || sum == 0;
    const double scale = amount / (starts_over ? total : sum);

    double left = 0;
    FOR_EACH_PART (part, hit) {
        if (!(hit->view & gmbi_part_bit(hit, part))) continue;
        double *soaked = &hit->soaked[part - hit->parts];
        const double share = gmbi_amount((starts_over ? part->amount : *soaked) * scale);
        *soaked = soak_as(world, item, part, share, percent);
        left += *soaked;
    }
    return gmbi_amount(left);
}

static double soak(gmb_world *world, item_state *item, double amount, const double *percent)
{
    hit_state *hit = world->call.hit;
    hit_part outside = {.type = world->generic};
    const bool soaks_a_heal =
        world->call.frame && world->call.frame->event->kind == GMB_BEFORE_HEAL;
    if (!hit || hit->target != item->owner || soaks_a_heal)
        return soak_as(world, item, &outside, amount, percent);
    if (hit->phase == HIT_ANNOUNCING) {
        outside = *hit->parts; /* a copy, since the hit must no longer change */
        return soak_as(world, item, &outside, amount, percent);
    }
    amount = hit->in_absorb_hook && hit->part_count > 1
                 ? soak_each_part(world, item, hit, amount, percent)
                 : soak_as(world, item, gmbi_first_part(hit, hit->view), amount, percent);
    if (hit->record)
        hit->record->shown.flat_penetration = gmbi_first_part(hit, hit->view)->flat_penetration;
    return amount;
}

gmb_status gmb_item_soak(gmb_world *world, gmb_item handle, double amount, const double *percent,
                         double *left)
{
    item_state *item = prepare_to_wear(world, handle, amount);
    if (!item) return gmbi_failed(world);
    if (percent) CHECK(gmbi_check_range(&world->errors, *percent, RANGE_PERCENT, "the percentage"));
    const bool was_broken = item->broke;
    if (world->call.frame) world->call.frame->has_soaked = true;
    amount = soak(world, item, gmbi_snap(amount), percent);
    if (left) *left = amount;
    return finish_wearing(world, item, was_broken);
}

/* A stowed item fires nothing when it breaks. */
static gmb_status spend_while_stowed(gmb_world *world, item_state *item, double points)
{
    const bool is_spent = gmbi_is_spent(item->charge - points, points);
    if (is_spent && item->charge > 0 && item->definition->item.breakable)
        CHECK(gmbi_remove_stowed(world, item));
    if (is_spent)
        item->charge = 0;
    else
        gmbi_pay(world, item, points);
    return GMB_OK;
}

gmb_status gmb_item_spend(gmb_world *world, gmb_item handle, double points)
{
    item_state *item = prepare_to_wear(world, handle, points);
    if (!item) return gmbi_failed(world);
    const bool was_broken = item->broke;
    points = gmbi_snap(points);
    if (item->presence == ITEM_HELD) gmbi_pay(world, item, points);
    if (item->presence == ITEM_STOWED) CHECK(spend_while_stowed(world, item, points));
    return finish_wearing(world, item, was_broken);
}
