#include "bridge/packed_hit.h"

#include <string.h>

_Static_assert(offsetof(gmb_hit, parts) + sizeof(gmb_hit_part[GMB_MAX_PARTS]) == sizeof(gmb_hit),
               "gmb_hit has a new member, which must be packed too");

/* The groups of members that most hits leave at zero, or that repeat other members. */
enum {
    ITEM = 1 << 0,
    REGION_OR_BLOCK = 1 << 1,
    FORCE = 1 << 2,
    KILL = 1 << 3,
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
           (hit->killer.serial || hit->overkill != 0 ? KILL : 0) | (is_own_credit ? 0 : CREDIT) |
           (is_one_part ? 0 : PARTS);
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
    if (groups & KILL) ONE(overkill), ONE(killer);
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

size_t gmbl_pack_hit(const gmb_hit *hit, unsigned char *packed, size_t room)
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
