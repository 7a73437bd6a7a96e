/* Gambeson: combat rules for games. This includes the whole core, which needs no Lua.
 *
 * A world owns everything and belongs to one thread at a time. Actors and items are small handles
 * passed by value. A call that can fail returns a gmb_status, leaves the reason in gmb_message and
 * changes nothing. The one exception is GMB_HOOK_FAILED: the call was carried out, though at a
 * limit a tick may have stopped before a timer, or a blast before a target. gmb_carried_out tests
 * for both.
 *
 * Amounts are from 0 to GMB_MAX_AMOUNT, percentages from 0 to 100, and times are in seconds.
 * Arguments are copied, and an output pointer may be NULL unless the call is only a question. A
 * struct of options may start from zeroes, or from its _INIT macro.
 *
 * How long a pointer from the library is good:
 *
 *   Names of definitions, teams and bones, wherever they    as long as the world
 *     appear; gmb_name
 *   A gmb_event and all that it points to                   until the hook returns
 *   A gmb_hit that is kept or previewed, and its steps      until it is released
 *   The bytes of gmb_save                                   until the next gmb_save
 *   The bytes of gmb_actor_export and gmb_actor_merge_key   until the next call of either
 *   What a gmb_odds points to                               until the next gmb_find_odds
 *   Any other value, list or struct, and gmb_message        until the next call: copy it
 */
#ifndef GAMBESON_H
#define GAMBESON_H

#define GMB_VERSION "1.2.0"
#define GMB_VERSION_MAJOR 1
#define GMB_VERSION_MINOR 2
#define GMB_VERSION_PATCH 0

#include "actors.h"
#include "bindings.h"
#include "data.h"
#include "definitions.h"
#include "events.h"
#include "hits.h"
#include "items.h"
#include "odds.h"
#include "saves.h"
#include "values.h"
#include "world.h"

#endif
