#include "catalog/events.h"

/* clang-format off */

#define HOOK(kind, key) {.name = (key), .type = FIELD_HOOK, .takes_hook = true, .event = (kind)}
#define DECIDES(kind, key, returns, on) \
    [kind] = {{key, NULL, true, true}, RETURNS_##returns, on, HOOK(kind, key)}
#define TELLS(kind, key, on) \
    [kind] = {{"on_" key, key, false, true}, RETURNS_NOTHING, on, HOOK(kind, "on_" key)}
#define LISTENERS_ONLY(kind, key, has_actor) [kind] = {.info = {NULL, key, false, has_actor}}

enum { ON_ACTORS = ON_TEMPLATES | ON_ITEMS | ON_RULES, ON_ALL = ON_ACTORS | ON_TYPES };

const event_row gmbi_events[EVENT_COUNT] = {
    DECIDES(GMB_AVOID, "avoid", NAME, ON_ALL),
    DECIDES(GMB_ATTACK, "attack", AMOUNTS, ON_ALL),
    DECIDES(GMB_BEFORE_ARMOR, "before_armor", AMOUNTS, ON_ALL),
    DECIDES(GMB_AFTER_ARMOR, "after_armor", AMOUNTS, ON_ALL),
    DECIDES(GMB_PRIORITY, "priority", NUMBER, 0),
    DECIDES(GMB_ABSORB, "absorb", NUMBER, ON_ITEMS),
    DECIDES(GMB_RESCUE, "rescue", NUMBER, ON_ALL),
    DECIDES(GMB_ACCEPT, "accept", BOOLEAN, ON_ITEMS),
    DECIDES(GMB_FALL, "fall", NUMBER, 0),
    DECIDES(GMB_BEFORE_HEAL, "before_heal", NUMBER, ON_ACTORS),
    TELLS(GMB_ON_HIT, "hit", ON_ALL),
    TELLS(GMB_ON_DAMAGE, "damage", ON_ALL),
    TELLS(GMB_ON_DEAL, "deal", ON_ALL),
    TELLS(GMB_ON_DEATH, "death", ON_ALL),
    TELLS(GMB_ON_KILL, "kill", ON_ALL),
    TELLS(GMB_ON_EMPTY, "empty", ON_ALL),
    TELLS(GMB_ON_HEAL, "heal", ON_ACTORS),
    TELLS(GMB_ON_OVERHEAL, "overheal", ON_ACTORS),
    TELLS(GMB_ON_REVIVE, "revive", ON_ACTORS),
    TELLS(GMB_ON_SPAWN, "spawn", ON_ACTORS),
    TELLS(GMB_ON_IMPACT, "impact", ON_ITEMS),
    TELLS(GMB_ON_BREAK, "break", ON_ITEMS),
    TELLS(GMB_ON_GIVE, "give", ON_ITEMS),
    TELLS(GMB_ON_TICK, "tick", ON_ITEMS),
    TELLS(GMB_ON_REMOVE, "remove", ON_ITEMS),
    LISTENERS_ONLY(GMB_ON_DESTROY, "destroy", true),
    LISTENERS_ONLY(GMB_ON_WARNING, "warning", false),
    LISTENERS_ONLY(GMB_ON_ERROR, "error", false),
    LISTENERS_ONLY(GMB_ON_EMIT, NULL, true),
};

/* clang-format on */

const gmb_event_info *gmb_describe_event(int kind)
{
    return (size_t)kind < EVENT_COUNT ? &gmbi_events[kind].info : NULL;
}
