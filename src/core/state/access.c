#include "state/access.h"

#include "state/journal.h"

gmb_status gmbi_refuse(gmb_world *world, unsigned places, const char *action)
{
    const char *place = "while a mod loads; do it in a hook, or in the game after the load";
    if (places & NOT_IN_TRY) place = "inside try, which could not undo it; do it before or after";
    if (places & NOT_IN_HOOK) place = "inside a hook or listener; do it after the call returns";
    return FAIL(&world->errors, GMB_FORBIDDEN, "cannot %s %s", action, place);
}

gmb_value gmbi_failed_value(const gmb_world *world)
{
    return gmb_failure(gmb_message(world));
}

const char *gmb_message(const gmb_world *world)
{
    return world ? world->errors.message : "the world is NULL";
}

void gmbi_report_missing_actor(gmb_world *world, gmb_actor handle, const char *role)
{
    if (gmbi_allow(world, NOT_IN_LOAD, "touch actors") != GMB_OK) return;
    if (handle.serial)
        gmbi_report(&world->errors, GMB_STALE,
                    "the %s was destroyed and is no longer valid; check 'valid' first", role);
    else
        gmbi_report(&world->errors, GMB_INVALID, "the %s is missing", role);
}

item_state *gmbi_read_item(gmb_world *world, gmb_item handle)
{
    if (gmbi_allow(world, NOT_IN_LOAD, "touch items") != GMB_OK) return NULL;
    item_state *item = gmbi_find_item(world, handle);
    if (!item)
        gmbi_report(&world->errors, handle.serial ? GMB_STALE : GMB_INVALID, "the item %s",
                    handle.serial ? "was removed and is no longer valid; check 'valid' first"
                                  : "is missing");
    return item;
}

actor_state *gmbi_edit_actor(gmb_world *world, gmb_actor handle)
{
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    return actor && gmbi_touch(world, actor) == GMB_OK ? actor : NULL;
}

item_state *gmbi_edit_item(gmb_world *world, gmb_item handle)
{
    item_state *item = gmbi_read_item(world, handle);
    return item && gmbi_touch_item(world, item) == GMB_OK ? item : NULL;
}

gmb_status gmbi_read_data(gmb_world *world, gmb_value *fields)
{
    CHECK(gmbi_check_data(&world->errors, fields));
    for (size_t i = 0; i < fields->count; i++) {
        const gmb_value *value = &fields->map[i].value;
        if (value->type == GMB_ACTOR && !gmbi_read_actor(world, value->actor, "actor in the data"))
            return gmbi_failed(world);
    }
    return GMB_OK;
}

gmb_status gmbi_read_deadline(gmb_world *world, gmb_value seconds, range allowed, const char *what,
                              flicks *deadline)
{
    CHECK(gmbi_check_number(&world->errors, seconds, allowed, what));
    *deadline = gmbi_later(gmbi_now(world), gmbi_flicks(seconds.number));
    if (*deadline != NEVER) return GMB_OK;
    return FAIL(&world->errors, GMB_LIMIT,
                "%s (%s s) would overflow the world's time, which is limited to 414 years", what,
                NUMBER_TEXT(seconds.number));
}

gmb_status gmbi_refuse_foreign_name(gmb_world *world, gmb_name spelling)
{
    return FAIL(&world->errors, GMB_INVALID,
                "the name '%s' belongs to another world; intern it in this one", spelling->text);
}

static inline const name *missing_stat(const name_list *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        const name *stat = ((const stat_rule *)rules->at[i].detail)->stat;
        if (!gmbi_defined(stat, SPACE_STAT)) return stat;
    }
    return NULL;
}

bool gmbi_has_its_stats(gmb_world *world, const definition *type)
{
    const name *missing = missing_stat(&type->type.offense);
    if (!missing) missing = missing_stat(&type->type.defense);
    if (!missing) {
        /* A stat that is in use cannot be dropped, except by cancelling the load that made it. */
        if (!world->catalog.load_depth)
            gmbi_entry_of(type->name, SPACE_TYPE)->form.traits &= ~(unsigned)TRAIT_MAY_LACK_STATS;
        return true;
    }
    gmbi_report_unknown(&world->catalog, SPACE_STAT, missing->text);
    gmbi_report(&world->errors, GMB_INVALID, "in damage type '%s': %s", type->name->text,
                world->errors.message);
    return false;
}
