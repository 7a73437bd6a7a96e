#include "bridge/packed_hit.h"

#include <string.h>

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

/* The members from `first` up to, and without, `end`. */
#define TRANSFER(packer, first, end) \
    transfer(packer, offsetof(gmb_hit, first), offsetof(gmb_hit, end) - offsetof(gmb_hit, first))

/* The packed form, but for the target's name, which follows it. Each flag and count comes before
 * what it governs. */
static inline size_t transfer_members(pack_action action, gmb_hit *hit, unsigned char *packed)
{
    hit_packer packer = {action, hit, packed, 0};
    TRANSFER(&packer, target, direction);
    TRANSFER(&packer, target_id, target_name);
    TRANSFER(&packer, flat_penetration, parts);
    for (size_t i = 0; i < hit->part_count; i++)
        transfer(&packer, offsetof(gmb_hit, parts) + i * sizeof *hit->parts, sizeof *hit->parts);
    if (hit->has_direction) TRANSFER(&packer, direction, location);
    if (hit->has_location) TRANSFER(&packer, location, assists);
    if (hit->rescued) TRANSFER(&packer, rescued_by, target_id);
    if (hit->assist_count > 0)
        transfer(&packer, offsetof(gmb_hit, assists), hit->assist_count * sizeof(gmb_actor));
    return packer.size;
}

size_t gmbl_packed_size(const gmb_hit *hit)
{
    if (hit->has_data || hit->step_count > 0 || hit->followup_count > 0) return 0;
    return transfer_members(MEASURE, (gmb_hit *)hit, NULL) + strlen(hit->target_name) + 1;
}

void gmbl_pack_hit(const gmb_hit *hit, unsigned char *packed, size_t size)
{
    size_t name = transfer_members(PACK, (gmb_hit *)hit, packed);
    memcpy(packed + name, hit->target_name, size - name);
}

void gmbl_unpack_hit(const unsigned char *packed, gmb_hit *hit)
{
    const char *name =
        (const char *)packed + transfer_members(UNPACK, hit, (unsigned char *)packed);
    memcpy(hit->target_name, name, strlen(name) + 1);
}
