#include "bridge/hit_objects.h"

#include "bridge/object.h"

#include <stdalign.h>
#include <string.h>

/* ---- Packing --------------------------------------------------------------------------------- */

_Static_assert(offsetof(gmb_hit, parts) + sizeof(gmb_hit_part[GMB_MAX_PARTS]) == sizeof(gmb_hit),
               "gmb_hit has a new member, which must be packed too");

/* The groups of members that most hits leave at zero, or that repeat other members. */
enum {
    ITEM = 1 << 0,
    REGION_OR_BLOCK = 1 << 1,
    FORCE = 1 << 2,
    KILL_PARTS = 1 << 3,
    CREDIT = 1 << 4,
    PARTS = 1 << 5
};

static unsigned char groups_used_by(const gmb_hit *hit)
{
    const gmb_hit_part *first = hit->parts;
    bool is_one_part = hit->part_count == 1 && first->type == hit->type &&
                       first->amount == hit->amount && first->dealt == hit->dealt;
    bool is_own_credit =
        hit->credit.serial == hit->source.serial && hit->credit.slot == hit->source.slot;
    return (hit->item.serial ? ITEM : 0) | (hit->region || hit->blocked ? REGION_OR_BLOCK : 0) |
           (hit->impulse != 0 || hit->penetration != 0 || hit->flat_penetration != 0 ? FORCE : 0) |
           (hit->killer.serial || hit->overkill != 0 ? KILL_PARTS : 0) |
           (is_own_credit ? 0 : CREDIT) | (is_one_part ? 0 : PARTS);
}

typedef enum pack_action { MEASURE, PACK, UNPACK } pack_action;

typedef struct hit_packer {
    pack_action action;
    gmb_hit *hit;
    unsigned char *packed;
    size_t size; /* so far */
} hit_packer;

static inline void transfer(hit_packer *packer, size_t offset, size_t size)
{
    unsigned char *member = (unsigned char *)packer->hit + offset;
    if (packer->action == PACK) memcpy(packer->packed + packer->size, member, size);
    if (packer->action == UNPACK) memcpy(member, packer->packed + packer->size, size);
    packer->size += size;
}

/* The members from `first` to `last`, and one member. */
#define END_OF(member) (offsetof(gmb_hit, member) + sizeof((gmb_hit){0}.member))
#define RANGE(first, last) \
    transfer(packer, offsetof(gmb_hit, first), END_OF(last) - offsetof(gmb_hit, first))
#define ONE(member) RANGE(member, member)

/* The packed form is the groups' byte, these members, and the target's name. Each flag and count
 * comes before what it governs. Inlined, it leaves only the copies of one action. */
#ifdef __GNUC__
__attribute__((always_inline))
#endif
static inline void
transfer_members(hit_packer *packer, unsigned groups)
{
    const gmb_hit *hit = packer->hit;
    RANGE(target, source);
    RANGE(type, bone);
    RANGE(amount, raw);
    RANGE(absorbed, dealt);
    RANGE(left, assist_count);
    ONE(target_id);
    if (groups & ITEM) ONE(item), ONE(item_name);
    if (groups & REGION_OR_BLOCK) RANGE(region, blocked);
    if (groups & FORCE) RANGE(impulse, penetration), ONE(flat_penetration);
    if (groups & KILL_PARTS) ONE(overkill), ONE(killer);
    if (groups & CREDIT) ONE(credit);
    if (groups & PARTS) {
        ONE(part_count);
        transfer(packer, offsetof(gmb_hit, parts), hit->part_count * sizeof *hit->parts);
    }
    if (hit->has_direction) ONE(direction);
    if (hit->has_location) ONE(location);
    if (hit->rescued) RANGE(rescued_by, rescued_origin);
    if (hit->assist_count > 0)
        transfer(packer, offsetof(gmb_hit, assists), hit->assist_count * sizeof *hit->assists);
}

/* Packs a kept hit if it fits in `room` bytes, and returns how many it needs. Returns 0 for a hit
 * with data, steps or follow-ups, which cannot be packed. */
static size_t pack_hit(const gmb_hit *hit, unsigned char *packed, size_t room)
{
    if (hit->has_data || hit->step_count > 0 || hit->followup_count > 0) return 0;
    unsigned char groups = groups_used_by(hit);
    size_t name_size = strlen(hit->target_name) + 1;
    hit_packer measurer = {MEASURE, (gmb_hit *)hit, NULL, sizeof groups + name_size};
    transfer_members(&measurer, groups);
    if (measurer.size > room) return measurer.size;

    packed[0] = groups;
    hit_packer packer = {PACK, (gmb_hit *)hit, packed, sizeof groups};
    transfer_members(&packer, groups);
    transfer(&packer, offsetof(gmb_hit, target_name), name_size);
    return packer.size;
}

void gmbl_unpack_hit(const unsigned char *packed, gmb_hit *hit)
{
    unsigned char groups = packed[0];
    memset(hit, 0, offsetof(gmb_hit, parts));
    hit_packer packer = {UNPACK, hit, (unsigned char *)packed, sizeof groups};
    transfer_members(&packer, groups);
    transfer(&packer, offsetof(gmb_hit, target_name),
             strlen((const char *)packed + packer.size) + 1);
    if (!(groups & CREDIT)) hit->credit = hit->source;
    if (groups & PARTS) return;
    hit->part_count = 1;
    hit->parts[0] = (gmb_hit_part){hit->type, hit->amount, hit->dealt};
}

/* ---- Hits ------------------------------------------------------------------------------------ */

static gmbl_hit *new_hit(lua_State *L, gmbl_link *link, size_t room)
{
    gmbl_hit *made = gmbl_new_object(L, link, &gmbl_hit_class, GMBL_ANCHOR_HIT_METATABLE,
                                     offsetof(gmbl_hit, packed) + room, 1);
    made->hit = NULL;
    made->state = GMBL_HIT_SPARE;
    made->room = (uint16_t)room;
    made->may_be_kept = false;
    return made;
}

/* A hit's size is known only once it has finished, so new hits get the room that the largest of
 * the recent ones needed. */
static bool pack(gmbl_link *link, gmbl_hit *open)
{
    size_t size = pack_hit(open->hit, open->packed, open->room);
    link->hit_room = size >= link->hit_room ? size : link->hit_room - 1;
    if (size == 0 || size > open->room) return false;
    gmb_hit_release(link->world, open->hit);
    open->hit = NULL;
    open->state = GMBL_HIT_PACKED;
    return true;
}

/* Pushes a userdata with room for a copy of the hit, and returns that room. */
static void *new_copy_memory(lua_State *L, const gmb_hit *hit)
{
    enum { ALIGNMENT = alignof(max_align_t) };
    char *memory = lua_newuserdatauv(L, gmb_hit_copy_size(hit) + ALIGNMENT - 1, 0);
    return memory + (ALIGNMENT - (uintptr_t)memory % ALIGNMENT) % ALIGNMENT;
}

/* Stops finding the userdata by the core's record, which is about to be released. */
static void forget_record(lua_State *L, gmbl_link *link, const gmbl_hit *open)
{
    if (open == link->latest_hit) {
        link->latest_hit = NULL;
        return;
    }
    gmbl_push_anchored(L, link, GMBL_ANCHOR_OLDER_HITS);
    lua_pushnil(L);
    lua_rawsetp(L, -2, open->hit);
    lua_pop(L, 1);
    link->older_hit_count--;
}

/* Gives the open hit on top of the stack a full copy. A finalizer may do the same meanwhile. */
static void copy_out(lua_State *L, gmbl_link *link)
{
    gmbl_hit *hit = lua_touserdata(L, -1);
    void *memory = new_copy_memory(L, hit->hit);
    if (hit->state != GMBL_HIT_OPEN) {
        lua_pop(L, 1);
        return;
    }
    gmbl_set_user_value(L, -2);
    gmb_world *world = gmbl_world(L, link);
    const gmb_hit *original = hit->hit;
    const gmb_hit *copy = gmb_hit_copy(original, memory);
    if (hit->state == GMBL_HIT_OPEN) {
        forget_record(L, link, hit);
        gmb_hit_release(world, original);
    }
    hit->hit = copy;
    hit->state = GMBL_HIT_COPIED;
}

/* A previewed hit goes on gaining follow-ups while those run. `next` may be NULL. */
static bool is_complete(const gmb_hit *hit, const gmb_hit *next)
{
    return hit->finished && !(hit->traced && hit->depth == 0 && next && next->depth > 0);
}

static bool push_complete_older_hit(lua_State *L, gmbl_link *link, const gmb_hit *next)
{
    gmbl_world(L, link);
    gmbl_push_anchored(L, link, GMBL_ANCHOR_OLDER_HITS);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!is_complete(((const gmbl_hit *)lua_touserdata(L, -1))->hit, next)) continue;
        lua_replace(L, -3);
        lua_pop(L, 1);
        return true;
    }
    lua_pop(L, 1);
    return false;
}

/* Leaves the link without an open latest hit. One that is not complete becomes an older hit. */
static void retire_latest_hit(lua_State *L, gmbl_link *link, const gmb_hit *next)
{
    while (link->latest_hit && link->latest_hit->state == GMBL_HIT_OPEN) {
        gmbl_hit *latest = link->latest_hit;
        gmbl_world(L, link);
        if (!is_complete(latest->hit, next)) {
            gmbl_push_anchored(L, link, GMBL_ANCHOR_OLDER_HITS);
            gmbl_push_anchored(L, link, GMBL_ANCHOR_LATEST_HIT);
            lua_rawsetp(L, -2, latest->hit);
            lua_pop(L, 1);
            link->older_hit_count++;
            link->latest_hit = NULL;
        } else if (!pack(link, latest)) {
            gmbl_push_anchored(L, link, GMBL_ANCHOR_LATEST_HIT);
            copy_out(L, link);
            lua_pop(L, 1);
        }
    }
}

/* Makes a new spare the link's latest hit. */
static gmbl_hit *renew_latest_hit(lua_State *L, gmbl_link *link, const gmb_hit *next)
{
    while (link->older_hit_count > 0 && push_complete_older_hit(L, link, next)) {
        copy_out(L, link);
        lua_pop(L, 1);
    }
    gmbl_hit *made = new_hit(L, link, link->hit_room);
    retire_latest_hit(L, link, next);
    gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_LATEST_HIT);
    link->latest_hit = made;
    return made;
}

void gmbl_make_spare_hit(lua_State *L, gmbl_link *link)
{
    if (gmb_in_hook(link->world)) return;
    renew_latest_hit(L, link, NULL);
    link->wants_spare_hit = false;
}

static bool push_older_hit(lua_State *L, const gmbl_link *link, const gmb_hit *hit)
{
    if (link->older_hit_count == 0) return false;
    gmbl_push_anchored(L, link, GMBL_ANCHOR_OLDER_HITS);
    bool is_there = lua_rawgetp(L, -1, hit) != LUA_TNIL;
    if (is_there) lua_insert(L, -2);
    lua_pop(L, is_there ? 1 : 2);
    return is_there;
}

void gmbl_push_hit(lua_State *L, gmbl_link *link, const gmb_hit *hit, bool may_be_kept)
{
    if (push_older_hit(L, link, hit)) return;
    if (!gmbl_claim_latest_hit(link, hit, may_be_kept)) {
        gmbl_hit *made = renew_latest_hit(L, link, hit);
        gmb_hit_keep(gmbl_world(L, link), hit);
        made->hit = hit;
        made->state = GMBL_HIT_OPEN;
        link->wants_spare_hit = false;
        if (may_be_kept) gmbl_give_hit_away(link, made);
    }
    gmbl_push_anchored(L, link, GMBL_ANCHOR_LATEST_HIT);
}

bool gmbl_detach_hit(lua_State *L, int index)
{
    const gmbl_hit *hit = lua_touserdata(L, index);
    gmbl_link *link = hit->object.link;
    gmbl_world(L, link);
    if (hit->state != GMBL_HIT_OPEN) return true;
    if (!hit->hit->finished) return false;
    lua_pushvalue(L, index);
    copy_out(L, link);
    lua_pop(L, 1);
    return true;
}

void gmbl_push_followup(lua_State *L, size_t index)
{
    const gmbl_hit *parent = lua_touserdata(L, 1);
    gmbl_link *link = parent->object.link;
    gmbl_world(L, link);
    const gmb_hit *followup = gmb_hit_followup(parent->hit, index);
    gmbl_push_anchored(L, link, GMBL_ANCHOR_VIEWS);
    if (lua_rawgetp(L, -1, followup) == LUA_TNIL) {
        lua_pop(L, 1);
        gmbl_hit *made = new_hit(L, link, 0);
        made->hit = followup;
        made->state = GMBL_HIT_COPIED;
        gmbl_push_user_value(L, 1);
        gmbl_set_user_value(L, -2);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, followup);
    }
    lua_remove(L, -2);
}

void gmbl_release_open_hits(gmbl_link *link)
{
    lua_State *anchors = link->anchors;
    if (link->world && link->latest_hit && link->latest_hit->state == GMBL_HIT_OPEN)
        gmb_hit_release(link->world, link->latest_hit->hit);
    if (link->world && link->older_hit_count > 0)
        for (lua_pushnil(anchors); lua_next(anchors, GMBL_ANCHOR_OLDER_HITS); lua_pop(anchors, 1))
            gmb_hit_release(link->world, lua_touserdata(anchors, -2));
    link->latest_hit = NULL;
    link->older_hit_count = 0;
}

_Noreturn void gmbl_raise_hit_is_over(lua_State *L)
{
    gmbl_raise_message(L, "this hit has finished and cannot be changed");
}
