#include "state/hooks.h"

#include "catalog/fields.h"
#include "state/hit_record.h"
#include "state/lint.h"
#include "state/listeners.h"
#include "state/reads.h"
#include "state/running.h"

/* ---- Faults ---------------------------------------------------------------------------------- */

void gmbi_note_fault(gmb_world *world, const bound_hook *culprit, const char *problem)
{
    call_state *call = &world->call;
    call->unfinished = true;
    if (call->delivering) {
        if (!*world->delivery_fault) gmbi_blame_hook(world->delivery_fault, culprit, problem);
    } else if (call->fault_count < MAX_REPORTED_ERRORS) {
        gmbi_blame_hook(world->faults[call->fault_count++], culprit, problem);
    }
}

void gmbi_note_runaway(gmb_world *world, const bound_hook *culprit, const char *problem)
{
    call_state *call = &world->call;
    if (call->fault_count == MAX_REPORTED_ERRORS && !call->delivering) call->fault_count--;
    gmbi_note_fault(world, culprit, problem);
}

bool gmbi_succeeded(gmb_world *world, gmb_status status)
{
    if (status != GMB_OK) gmbi_note_fault(world, NULL, world->errors.message);
    return status == GMB_OK;
}

bool gmbi_extend_chain(gmb_world *world, const bound_hook *culprit)
{
    call_state *call = &world->call;
    call->unfinished = true;
    if ((double)call->chain < world->options.max_chain) {
        call->chain++;
        return true;
    }
    if (!call->chain_reported) {
        char problem[LINE_SIZE];
        gmbi_format(problem, sizeof problem,
                    "one cause led to more than max_chain (%.0f) follow-ups and nested hooks, and "
                    "the rest were dropped; end the loop (hit.depth can tell), or raise "
                    "world.max_chain",
                    world->options.max_chain);
        gmbi_note_runaway(world, culprit, problem);
    }
    call->chain_reported = true;
    return false;
}

/* ---- Hooks ----------------------------------------------------------------------------------- */

enum { MAX_NESTING = 32 };

static NEVER_INLINE bool may_nest(gmb_world *world, const bound_hook *hook)
{
    call_state *call = &world->call;
    if (call->frame->nesting < MAX_NESTING) {
        /* A hook's first `inherited` is free. Later ones count, as each could double the work. */
        bool is_free = hook == call->frame->hook->inherited && !call->frame->has_inherited;
        call->frame->has_inherited |= is_free;
        return is_free || gmbi_extend_chain(world, hook);
    }
    if (!call->nesting_reported)
        gmbi_note_runaway(world, hook,
                          "hooks nest deeper than the limit of 32, so it was not called; a hook "
                          "is probably causing its own event");
    call->nesting_reported = true;
    return false;
}

/* What a hook's result stands for, where its type alone would not tell; otherwise NULL. */
static const char *meaning_of_result(gmb_event_kind kind)
{
    switch (kind) {
    case GMB_RESCUE: return "a number, the health to leave (such as 50)";
    case GMB_ABSORB: return "a number, the amount that gets through";
    case GMB_PRIORITY: return "a number, or nothing to sit this hit out";
    case GMB_AVOID: return "a name (a string) for what stopped the hit, such as \"dodged\"";
    case GMB_BEFORE_GIVE: return "a name (a string) for why it refuses, such as \"negated\"";
    default: return NULL;
    }
}

static gmb_status check_type(report *errors, gmb_event_kind kind, gmb_value result)
{
    const hook_result wanted = gmbi_events[kind].result;
    const char *const what = "its result";
    if (wanted == RETURNS_BOOLEAN) return gmbi_check_boolean(errors, result, what);
    if (gmbi_is_false(result)) return GMB_OK;
    if (meaning_of_result(kind) &&
        result.type != (wanted == RETURNS_NAME ? GMB_STRING : GMB_NUMBER))
        return MISMATCH(errors, result, what, meaning_of_result(kind));
    if (wanted == RETURNS_NAME) return gmbi_check_name_value(errors, result, what);
    /* A table is checked by the step that applies it. */
    if (wanted == RETURNS_AMOUNTS && (result.type == GMB_MAP || result.type == GMB_LIST))
        return GMB_OK;
    if (wanted == RETURNS_AMOUNTS && result.type != GMB_NUMBER)
        return MISMATCH(errors, result, what, "a number, a map by damage type or a list of parts");
    return gmbi_check_number(errors, result, RANGE_SIGNED, what);
}

static NEVER_INLINE answer check_result(gmb_world *world, const bound_hook *hook,
                                        gmb_event_kind kind, const gmb_value *result)
{
    if (check_type(&world->errors, kind, *result) != GMB_OK) {
        gmbi_note_fault(world, hook, world->errors.message);
        return (answer){GMB_NIL, 0};
    }
    world->call.result = *result;
    return (answer){result->type, result->type == GMB_BOOLEAN && result->boolean};
}

/* Like gmbi_call_hook, but a hook that fails or is not called gives GMB_FAILURE. */
static ALWAYS_INLINE answer enter(gmb_world *world, const bound_hook *hook, const gmb_event *event)
{
    call_state *call = &world->call;
    if (call->frame && !may_nest(world, hook)) return (answer){GMB_FAILURE, 0};
    call->unfinished = true;

    hook_frame frame = {call->frame, hook, event, call->frame ? call->frame->nesting + 1 : 1,
                        false,       false};
    call->frame = &frame;
    const gmb_value result = gmbi_lints(world)
                                 ? gmbi_call_and_lint(world, &frame)
                                 : hook->hook.function(world, event, hook->hook.context);
    call->frame = frame.outer;

    if (result.type == GMB_NIL) return (answer){GMB_NIL, 0};
    if (result.type != GMB_FAILURE) {
        const hook_result wanted = gmbi_events[event->kind].result;
        if (wanted == RETURNS_NOTHING) return (answer){GMB_NIL, 0};
        if (result.type == GMB_NUMBER && fabs(result.number) <= GMB_MAX_AMOUNT &&
            (wanted == RETURNS_NUMBER || wanted == RETURNS_AMOUNTS))
            return (answer){GMB_NUMBER, result.number};
        return check_result(world, hook, event->kind, &result);
    }
    gmbi_note_fault(world, hook, result.string ? result.string : "failed");
    return (answer){GMB_FAILURE, 0};
}

answer gmbi_call_hook(gmb_world *world, const bound_hook *hook, const gmb_event *event)
{
    if (RARELY(world->reads) && event->hit)
        gmbi_note_hit_for_hook(world, event->hit, hook->hook.function);
    answer result = enter(world, hook, event);
    if (result.type == GMB_FAILURE) result.type = GMB_NIL;
    return result;
}

/* Writing the members in place is quicker than copying a struct that has just been written. */
static inline void fill_event(gmb_event *event, gmb_event_kind kind, const actor_state *actor,
                              const hit_state *hit, const gmb_value *argument)
{
    event->kind = kind;
    event->actor = gmbi_actor_handle(actor);
    event->item = (gmb_item){0};
    event->hit = hit && hit->record ? &hit->record->shown : NULL;
    event->arguments = argument;
    event->argument_count = argument ? 1 : 0;
    event->heal = NULL;
    event->give = NULL;
}

/* Lists each different type that has the hook, in the order of the parts. */
static void list_types(hook_walk *walk)
{
    hit_state *hit = walk->hit;
    FOR_EACH_PART (part, hit) {
        if (part->type->hooks[walk->event.kind] &&
            gmbi_first_part(hit, gmbi_parts_of_type(hit, part->type)) == part)
            walk->types[walk->type_count++] = part->type;
    }
}

void gmbi_start_walk(hook_walk *walk, gmb_world *world, gmb_event_kind kind, actor_state *actor,
                     hit_state *hit)
{
    walk->world = world;
    walk->actor = actor;
    fill_event(&walk->event, kind, actor, hit, NULL);
    walk->hit = hit;
    walk->first_too_new = world->state.values.next_item;
    walk->without_items = false;
    walk->emitted = NULL;
    walk->stage = actor ? AT_TYPES : AT_RULES;
    walk->item = NULL;
    walk->rule = walk->next_type = walk->type_count = 0;
    if (hit && hit->type_hooks & EVENT_BIT(kind)) list_types(walk);
}

/* Moves on to the next definition that could have the hook. */
static ALWAYS_INLINE const definition *advance(hook_walk *walk)
{
    if (walk->stage == AT_TYPES) {
        bool items_matter =
            !walk->without_items && walk->actor->cache.hooks & EVENT_BIT(walk->event.kind);
        if (walk->next_type < walk->type_count) return walk->types[walk->next_type++];
        walk->stage = items_matter ? AT_ITEMS : AT_TEMPLATE;
    }
    while (walk->stage == AT_ITEMS) {
        walk->item = walk->item ? walk->item->next : walk->actor->items;
        if (!walk->item || walk->item->age >= walk->first_too_new)
            walk->stage = AT_TEMPLATE;
        else if (walk->item->presence == ITEM_HELD)
            return walk->item->definition;
    }
    walk->item = NULL;
    if (walk->stage == AT_TEMPLATE) {
        walk->stage = AT_RULES;
        return walk->actor->definition;
    }
    const definition_catalog *catalog = &walk->world->catalog;
    if (!(catalog->rule_hooks & EVENT_BIT(walk->event.kind)) || walk->rule == catalog->rules.count)
        return NULL;
    return ((const definition **)catalog->rules.entries)[walk->rule++];
}

/* A damage type's deciding hook is about the parts of that type. */
static part_mask view_for(const hook_walk *walk, const definition *next)
{
    return walk->stage == AT_TYPES ? gmbi_parts_of_type(walk->hit, next) : ALL_PARTS;
}

static bool type_dealt_something(const hit_state *hit, const definition *type)
{
    for (const hit_part *part = hit->parts; part < hit->parts + hit->part_count; part++)
        if (part->type == type && gmbi_dealt_by(hit, part) > 0) return true;
    return false;
}

static inline const bound_hook *hook_of(const hook_walk *walk, const definition *def)
{
    return RARELY(walk->emitted) ? gmbi_emitted_hook(def, walk->emitted)
                                 : def->hooks[walk->event.kind];
}

static bool is_asked(const hook_walk *walk, const definition *next)
{
    const gmb_event_kind kind = walk->event.kind;
    if (!hook_of(walk, next)) return false;
    if (walk->stage != AT_TYPES) return true;
    if (kind == GMB_ON_DAMAGE || kind == GMB_ON_DEAL) return type_dealt_something(walk->hit, next);
    if (kind == GMB_RESCUE || !gmbi_events[kind].info.decides) return true;
    return gmbi_total_of(walk->hit, view_for(walk, next)) > 0;
}

const definition *gmbi_call_next(hook_walk *walk, answer *result)
{
    const definition *next = NULL;
    do
        next = advance(walk);
    while (next && !is_asked(walk, next));
    walk->event.item = gmbi_item_handle(walk->item);
    if (!next) return NULL;
    if (walk->hit && gmbi_events[walk->event.kind].info.decides) {
        walk->hit->view = view_for(walk, next);
        walk->event.hit = gmbi_publish(walk->world, walk->hit);
    }
    *result = gmbi_call_hook(walk->world, hook_of(walk, next), &walk->event);
    return next;
}

void gmbi_fire_walk(hook_walk *walk)
{
    const event_mask hooks = walk->actor->cache.hooks | walk->world->catalog.rule_hooks;
    const bool has_hooks = walk->type_count || hooks & EVENT_BIT(walk->event.kind);
    answer ignored;
    while (has_hooks && gmbi_call_next(walk, &ignored))
        continue;
    gmbi_notify(walk->world, walk->actor, &walk->event, NULL);
}

void gmbi_fire(gmb_world *world, gmb_event_kind kind, actor_state *actor, const gmb_value *argument)
{
    if (!((world->hooks | actor->cache.hooks) & EVENT_BIT(kind))) return;
    hook_walk walk;
    gmbi_start_walk(&walk, world, kind, actor, NULL);
    walk.event.arguments = argument;
    walk.event.argument_count = argument ? 1 : 0;
    gmbi_fire_walk(&walk);
}

answer gmbi_ask_item(gmb_world *world, gmb_event_kind kind, const item_state *item, hit_state *hit,
                     part_mask view)
{
    hit->view = view;
    gmbi_publish(world, hit);
    gmb_event event;
    fill_event(&event, kind, item->owner, hit, NULL);
    event.item = gmbi_item_handle(item);
    return gmbi_call_hook(world, item->definition->hooks[kind], &event);
}

static void fire_item_event(gmb_world *world, const item_state *item, gmb_event *event)
{
    const bound_hook *hook = item->definition->hooks[event->kind];
    event->item = gmbi_item_handle(item);
    if (hook) gmbi_call_hook(world, hook, event);
    gmbi_notify(world, item->owner, event, NULL);
}

void gmbi_fire_on_item(gmb_world *world, gmb_event_kind kind, const item_state *item,
                       const hit_state *hit, const gmb_value *argument)
{
    if (!((world->hooks | item->definition->hook_mask) & EVENT_BIT(kind))) return;
    gmb_event event;
    fill_event(&event, kind, item->owner, hit, argument);
    fire_item_event(world, item, &event);
}

void gmbi_fire_equip(gmb_world *world, const item_state *item)
{
    const gmb_value arguments[] = {gmb_nil(), gmb_boolean(true)};
    gmb_event event;
    fill_event(&event, GMB_ON_GIVE, item->owner, NULL, arguments);
    event.argument_count = COUNT_OF(arguments);
    fire_item_event(world, item, &event);
}

static const listener_state *listener_of_link(list_link *link)
{
    return CONTAINER_OF(link, listener_state, link);
}

size_t gmbi_notify(gmb_world *world, const actor_state *actor, const gmb_event *event,
                   const name *emitted)
{
    if (world->try_depth || !world->listeners.counts[event->kind]) return 0;
    const uint64_t first_too_new = world->listeners.next_number;
    list_link *on_world = world->listeners.on_world[event->kind];
    list_link *on_actor = actor ? actor->listeners : NULL;
    size_t heard = 0;
    while (on_world || on_actor) {
        const bool is_worlds = !on_actor || (on_world && listener_of_link(on_world)->rank <
                                                             listener_of_link(on_actor)->rank);
        const listener_state *listener = listener_of_link(is_worlds ? on_world : on_actor);
        if (listener->rank >= first_too_new) break;
        if (!listener->removed && listener->event == event->kind && listener->key == emitted)
            heard += enter(world, &listener->bound, event).type != GMB_FAILURE;
        if (is_worlds)
            on_world = on_world->next;
        else
            on_actor = on_actor->next;
    }
    return heard;
}

size_t gmbi_notify_message(gmb_world *world, gmb_event_kind kind, const char *message)
{
    const gmb_value argument = gmb_string(message);
    gmb_event event;
    fill_event(&event, kind, NULL, NULL, &argument);
    return gmbi_notify(world, NULL, &event, NULL);
}

void gmbi_warn(gmb_world *world, const char *message)
{
    if (world->try_depth) return;
    if (!gmbi_notify_message(world, GMB_ON_WARNING, message) && world->warn)
        world->warn(world->warn_context, message);
}

void gmbi_warn_host(gmb_world *world, const char *message)
{
    const gmb_value argument = gmb_string(message);
    gmb_event event;
    fill_event(&event, GMB_ON_WARNING, NULL, NULL, &argument);
    const uint64_t first_too_new = world->listeners.next_number;
    bool is_heard = false;
    for (list_link *link = world->listeners.on_world[GMB_ON_WARNING]; link; link = link->next) {
        const listener_state *listener = listener_of_link(link);
        if (listener->removed || listener->bound.origin || listener->number >= first_too_new)
            continue;
        is_heard |= enter(world, &listener->bound, &event).type != GMB_FAILURE;
    }
    if (!is_heard && world->warn) world->warn(world->warn_context, message);
}
