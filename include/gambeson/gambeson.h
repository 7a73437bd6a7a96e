/* Gambeson: combat rules for games. This includes the whole core, which needs no Lua.
 *
 * A world owns everything and belongs to one thread at a time. Actors and items are small handles
 * passed by value. A call that can fail returns a gmb_status, leaves the reason in gmb_message and
 * changes nothing. The one exception is GMB_HOOK_FAILED: the call was carried out, though at a
 * limit a tick may have stopped before a timer, or a blast before a target.
 *
 * Amounts are from 0 to GMB_MAX_AMOUNT, percentages from 0 to 100, and times are in seconds.
 * Arguments are copied, and an output pointer may be NULL unless the call is only a question. */
#ifndef GAMBESON_H
#define GAMBESON_H

#define GMB_VERSION "1.1.0"
#define GMB_VERSION_MAJOR 1
#define GMB_VERSION_MINOR 1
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
