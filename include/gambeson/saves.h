/* Undoing, saving and restoring, moving one actor between worlds, and comparing worlds. */
#ifndef GAMBESON_SAVES_H
#define GAMBESON_SAVES_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Everything between the two is undone by the second, at the cost of what was touched. They nest.
 * Ending a try allocates nothing. */
GMB_API gmb_status gmb_try_begin(gmb_world *world);
GMB_API gmb_status gmb_try_end(gmb_world *world);

/* The bytes belong to the world; gambeson.h says how long they last. */
GMB_API gmb_status gmb_save(gmb_world *world, const void **bytes, size_t *size);

/* Replaces all state or none, and fires nothing. With `dropped` NULL, a save that names a missing
 * definition is refused. Otherwise what needs one is left out, and `dropped` is a sorted list of
 * their names, good until the next call. */
GMB_API gmb_status gmb_restore(gmb_world *world, const void *bytes, size_t size,
                               gmb_value *dropped);

/* Like gmb_restore, for a client that restores a server's snapshots. A live actor with the same id
 * and template as one in the save keeps its handle, listeners and pointer. Each of its items with
 * the same id and name keeps its handle too. */
GMB_API gmb_status gmb_restore_keeping_handles(gmb_world *world, const void *bytes, size_t size,
                                               gmb_value *dropped);

/* One actor with its vitals, items, data and stats. Ids and the world's time are left out, so equal
 * actors give equal bytes in any world. */
GMB_API gmb_status gmb_actor_export(gmb_world *world, gmb_actor actor, const void **bytes,
                                    size_t *size);

/* Makes a new actor of an export, and fires nothing. Its timers go on where they were, and its
 * references to other actors read as none. `actor` may be NULL. `dropped` works as in gmb_restore,
 * except that an export whose template is missing is always refused. */
GMB_API gmb_status gmb_import(gmb_world *world, const void *bytes, size_t size, gmb_actor *actor,
                              gmb_value *dropped);

/* Bytes that are equal for actors who would fight on alike, as a key for gmb_odds. They are an
 * export without the last point hit and the reaction, and with vitals and charges rounded to about
 * 11 digits. They are a terminated string without zeroes, cannot be imported, and may differ
 * between releases. */
GMB_API gmb_status gmb_actor_merge_key(gmb_world *world, gmb_actor actor, const void **bytes,
                                       size_t *size);

/* A digest of what gmb_save would write. */
GMB_API gmb_status gmb_hash(gmb_world *world, uint64_t *hash);

/* A digest of the definitions and the mods, for peers to compare. It ignores paths, and the order
 * in which definitions other than rules were made. A hook counts only as being there. */
GMB_API gmb_status gmb_rules_hash(gmb_world *world, uint64_t *hash);

/* Makes bytes, such as a script's text or a setting, count towards gmb_rules_hash as part of the
 * mod that is loading. The order of the calls counts too. */
GMB_API gmb_status gmb_mod_digest(gmb_world *world, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
