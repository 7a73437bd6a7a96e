#include "state/lint.h"

#include "base/digest.h"
#include "state/vital.h"

#include <string.h>

/* ---- Noting slips ---------------------------------------------------------------------------- */

enum { MAX_SLIPS = 1000, PLACE_SIZE = 512 };

typedef struct slip {
    struct slip *next;
    uint64_t key;
    char message[];
} slip;

/* Where a slip happened. */
typedef struct slip_site {
    char where[PLACE_SIZE]; /* empty for the game's own call from C */
    uint64_t key;
} slip_site;

static size_t size_of_slip(const char *message)
{
    return sizeof(slip) + strlen(message) + 1;
}

static uint64_t with_text(uint64_t key, const char *text)
{
    return gmbi_digest_bytes(key, text, strlen(text) + 1);
}

static const bound_hook *running_hook(const gmb_world *world)
{
    return world->call.frame ? world->call.frame->hook : NULL;
}

/* Completes the site, and returns whether nothing of this kind was noted there before. A place
 * without a line stands for much code, so there the subject tells slips apart. An edited mod has
 * other lines, and another digest. */
static bool is_new_at(const gmb_world *world, slip_site *site, const char *kind,
                      const char *subject)
{
    const bound_hook *hook = running_hook(world);
    if (!*site->where && hook) gmbi_format(site->where, PLACE_SIZE, "%s", hook->hook.where);
    site->key =
        with_text(with_text(hook && hook->origin ? hook->origin->digest : 0, site->where), kind);
    if (!strchr(site->where, ':'))
        site->key =
            with_text(with_text(site->key, subject), hook && hook->owner ? hook->owner : "");
    for (const slip *earlier = world->lint.slips; earlier; earlier = earlier->next)
        if (earlier->key == site->key) return false;
    return world->lint.slip_count < MAX_SLIPS;
}

/* The same for a slip in a call, whose line a binding may know. */
static bool is_new_call(const gmb_world *world, slip_site *site, const char *kind,
                        const char *subject)
{
    const call_locator locator = world->lint.locator;
    *site->where = '\0';
    if (locator.function) locator.function(locator.context, site->where, PLACE_SIZE);
    return is_new_at(world, site, kind, subject);
}

static void add_slip(gmb_world *world, const slip_site *site, const char *problem)
{
    char message[LINE_SIZE];
    if (running_hook(world)) {
        bound_hook culprit = *running_hook(world);
        culprit.hook.where = site->where;
        gmbi_blame_hook(message, &culprit, problem);
    } else {
        gmbi_format(message, sizeof message, "%s%s%s", site->where, *site->where ? ": " : "",
                    problem);
    }
    slip *added = world->heap.allocator(world->heap.context, NULL, 0, size_of_slip(message));
    if (!added) return;
    *added = (slip){NULL, site->key};
    memcpy(added->message, message, strlen(message) + 1);

    slip **end = &world->lint.slips;
    while (*end)
        end = &(*end)->next;
    *end = added;
    world->lint.slip_count++;
    if (!world->lint.untold) world->lint.untold = added;
}

/* The rest of the arguments are as for printf. */
#define ADD_SLIP(world, site, ...)                         \
    do {                                                   \
        char problem[LINE_SIZE];                           \
        gmbi_format(problem, sizeof problem, __VA_ARGS__); \
        add_slip(world, site, problem);                    \
    } while (0)

void gmbi_note_slip_of_hook(gmb_world *world, const char *kind, const char *problem)
{
    slip_site site = {"", 0};
    if (is_new_at(world, &site, kind, "")) add_slip(world, &site, problem);
}

const char *gmbi_take_slip(gmb_world *world)
{
    const slip *taken = world->lint.untold;
    if (taken) world->lint.untold = taken->next;
    return taken ? taken->message : NULL;
}

void gmbi_free_slips(gmb_world *world)
{
    while (world->lint.slips) {
        slip *first = world->lint.slips;
        world->lint.slips = first->next;
        world->heap.allocator(world->heap.context, first, size_of_slip(first->message), 0);
    }
}

/* ---- What hooks return ----------------------------------------------------------------------- */

static bool is_nothing(gmb_value result)
{
    return result.type == GMB_NIL || gmbi_is_false(result);
}

static void lint_absorb(gmb_world *world, const hook_frame *frame, double arrived, gmb_value result)
{
    slip_site site = {"", 0};
    if (frame->has_soaked && is_nothing(result))
        gmbi_note_slip_of_hook(
            world, "soak",
            "it soaks and returns nothing, so the charge is spent and the whole hit lands; the "
            "result is what gets through, so write 'return item:soak(hit.amount)'");
    else if (result.type == GMB_NUMBER && gmbi_amount(result.number) > arrived &&
             is_new_at(world, &site, "excess", ""))
        ADD_SLIP(world, &site,
                 "it returns %s of a hit of %s, so it absorbs nothing; the result is what gets "
                 "through, so return at most hit.amount",
                 NUMBER_TEXT(result.number), NUMBER_TEXT(arrived));
}

/* What is in the vital that the running hit has emptied. */
static double value_of_struck_vital(const gmb_world *world)
{
    const hit_state *hit = world->call.hit;
    const vital_state *vital = gmbi_find_vital(hit->target, gmbi_defined(hit->vital, SPACE_VITAL));
    return vital ? gmbi_vital_value(world, hit->target, vital) : 0;
}

gmb_value gmbi_call_and_lint(gmb_world *world, hook_frame *frame)
{
    const bound_hook *hook = frame->hook;
    const gmb_event *event = frame->event;
    const gmb_event_kind kind = event->kind;
    double before = 0;
    if (kind == GMB_ABSORB) before = event->hit->amount;
    if (kind == GMB_RESCUE) before = value_of_struck_vital(world);

    const call_locator locator = world->lint.locator;
    world->lint.locator.function = NULL;
    const gmb_value result = hook->hook.function(world, event, hook->hook.context);
    world->lint.locator = locator;
    if (frame->outer && frame->outer->event == event) /* through `inherited` */
        frame->outer->has_soaked |= frame->has_soaked && !is_nothing(result);

    if (kind == GMB_ABSORB) lint_absorb(world, frame, before, result);
    if (kind == GMB_RESCUE && is_nothing(result) && value_of_struck_vital(world) != before)
        gmbi_note_slip_of_hook(world, "rescue",
                               "it heals or writes the vital and returns nothing, so the target "
                               "still dies; return the health to leave, as in 'return 50'");
    if ((kind == GMB_ON_HIT || kind == GMB_ON_DAMAGE) && hook->owner && result.type == GMB_NUMBER)
        gmbi_note_slip_of_hook(world, "late",
                               "it returns a number, which is ignored, as the hit has landed; to "
                               "change the amount, return it from before_armor or after_armor");
    return result;
}

/* ---- What calls are given -------------------------------------------------------------------- */

void gmbi_lint_chance(gmb_world *world, double percent)
{
    slip_site site;
    if (percent > 0 && percent < 1 && is_new_call(world, &site, "chance", ""))
        ADD_SLIP(world, &site,
                 "chance takes a percentage, so %s is less than 1%% (did you mean %s?)",
                 NUMBER_TEXT(percent), NUMBER_TEXT(percent * 100));
}

void gmbi_lint_blast_target(gmb_world *world, const actor_state *target)
{
    slip_site site;
    if (!target->has_position && is_new_call(world, &site, "position", ""))
        ADD_SLIP(world, &site,
                 "the blast misses '%s', which is among its 'targets' but has no position; set "
                 "actor.position",
                 target->name->text);
}

static bool is_of_kinds(const definition *def, unsigned kinds)
{
    return def && def->exists && kinds & GMB_KIND_BIT(def->kind);
}

/* NULL if none of those kinds has the name or tag. */
static const definition *find_labelled(const gmb_world *world, unsigned kinds, const name *key)
{
    for (const catalog_entry *entry = world->catalog.entries; entry; entry = entry->next) {
        const definition *def = &entry->definition;
        if (is_of_kinds(def, kinds) &&
            (def->kind == GMB_KIND_DAMAGE_TYPE ? def->name->key == key : gmbi_has_label(def, key)))
            return def;
    }
    return NULL;
}

/* The search is long, so what it found is remembered until a definition changes. */
static bool is_label(gmb_world *world, unsigned kinds, const name *key)
{
    if (kinds == GMB_KIND_BIT(GMB_KIND_DAMAGE_TYPE)) return gmbi_defined(key, SPACE_TYPE);
    known_label *known = &world->lint.labels[key->index % COUNT_OF(world->lint.labels)];
    if (known->key == key && known->kinds == kinds && known->clock == world->catalog.clock)
        return true;
    if (!find_labelled(world, kinds, key)) return false;
    *known = (known_label){key, kinds, world->catalog.clock};
    return true;
}

static bool belongs_to_absent_mod(const gmb_world *world, const char *label)
{
    char prefix[GMB_MAX_NAME + 1] = "";
    const size_t length = strcspn(label, ":");
    if (!label[length] || length >= sizeof prefix) return false;
    return !gmbi_find_mod(&world->catalog, memcpy(prefix, label, length));
}

static void consider_labels(const gmb_world *world, unsigned kinds, suggestion *search)
{
    for (const catalog_entry *entry = world->catalog.entries; entry; entry = entry->next) {
        const definition *def = &entry->definition;
        if (!is_of_kinds(def, kinds)) continue;
        gmbi_consider(search, def->name->text);
        if (def->kind == GMB_KIND_DAMAGE_TYPE) continue;
        const name_list *tags = def->kind == GMB_KIND_TEMPLATE ? &def->actor.tags : &def->item.tags;
        for (size_t i = 0; i < tags->count; i++)
            gmbi_consider(search, tags->at[i].name->text);
    }
}

static const char *noun_for_kinds(unsigned kinds)
{
    if (kinds == GMB_KIND_BIT(GMB_KIND_DAMAGE_TYPE)) return "damage type";
    if (kinds == GMB_KIND_BIT(GMB_KIND_TEMPLATE)) return "template";
    if (kinds == GMB_KIND_BIT(GMB_KIND_EFFECT)) return "effect";
    return kinds == GMB_KIND_BIT(GMB_KIND_ITEM) ? "item" : "item or effect";
}

void gmbi_lint_label(gmb_world *world, unsigned kinds, const char *label)
{
    if (!label || label == world->lint.checked_label || world->catalog.load_depth) return;
    const name *key = gmbi_find_key(&world->catalog.names, label);
    slip_site site;
    if ((key && is_label(world, kinds, key)) || belongs_to_absent_mod(world, label) ||
        !is_new_call(world, &site, "label", label))
        return;

    suggestion search = {.unknown = label};
    consider_labels(world, kinds, &search);
    const unsigned labelled = GMB_KIND_BIT(GMB_KIND_DAMAGE_TYPE) | GMB_KIND_BIT(GMB_KIND_TEMPLATE) |
                              GMB_ITEMS_AND_EFFECTS;
    const definition *other = key ? find_labelled(world, labelled, key) : NULL;
    char mend[LINE_SIZE] = "; define it, or correct the name";
    if (other)
        gmbi_format(mend, sizeof mend, "; the %s '%s' has it%s",
                    noun_for_kinds(GMB_KIND_BIT(other->kind)), other->name->text,
                    gmbi_hint(&search));
    ADD_SLIP(world, &site, "no %s has the name%s '%.80s', so it matches nothing%s",
             noun_for_kinds(kinds), kinds == GMB_KIND_BIT(GMB_KIND_DAMAGE_TYPE) ? "" : " or tag",
             label, search.best && !other ? gmbi_hint(&search) : mend);
}
