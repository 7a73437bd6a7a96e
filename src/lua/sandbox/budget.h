/* What a mod's Lua state may spend: `mod_instructions` and `mod_seconds` for each cause, and
 * `mod_memory` in all. */
#ifndef GMBL_BUDGET_H
#define GMBL_BUDGET_H

#include "base/errors.h"
#include "base/system.h"
#include "sandbox/heap.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Spaces out the calls of hooks that keep finding their mod's memory full.
 *
 * Lua collects all garbage before it gives up on an allocation, which takes long in a large heap. A
 * hook that filled the heap would pay that on every hit, so it fails without running for a number
 * of calls that grows each time it finds the memory full again. */

enum { GMBL_BACKOFF_CAPACITY = 32 };

typedef struct gmbl_backoff_entry {
    const void *hook;
    uint32_t failure_count; /* in a row */
    uint32_t calls_to_skip;
} gmbl_backoff_entry;

/* It lists the hooks that have been called since the memory was first found full. All zeroes means
 * that the memory is not full. */
typedef struct gmbl_backoff {
    size_t count;
    gmbl_backoff_entry entries[GMBL_BACKOFF_CAPACITY];
} gmbl_backoff;

typedef enum gmbl_backoff_advice {
    GMBL_RUN_HOOK,
    GMBL_RETRY_HOOK, /* It failed before, and has waited long enough. */
    GMBL_SKIP_HOOK
} gmbl_backoff_advice;

/* Work done in C is priced in instructions that take about as long. */
enum {
    GMBL_FIELD_COST = 10,
    GMBL_CALL_COST = 25,
    GMBL_CREATION_COST = 400, /* of an actor, a listener or a definition */
    GMBL_ERROR_COST = 1000,   /* of an error that is caught */
    GMBL_BYTES_PER_INSTRUCTION = 16
};

/* What the budgets of one world share. It starts as all zeroes. */
typedef struct gmbl_supervisor {
    bool (*is_interrupted)(void *context); /* may be NULL */
    void *context;
    gmbl_locale_switch locales;

    /* One mod's hook can run inside another's. Time and the core's work go to the innermost. */
    struct gmbl_budget *running;
    uint64_t work_charged; /* gmb_work, when it was last charged to a mod */
    double time_charged;   /* the clock, likewise */
} gmbl_supervisor;

/* What orders one of the world's objects among a table's keys, in place of its address. */
typedef struct gmbl_identity {
    const char *class_name;
    uint64_t order, view;
} gmbl_identity;

/* False if the userdata at `index` is not one of the world's objects. */
typedef bool gmbl_identify(lua_State *L, int index, gmbl_identity *identity);

typedef struct gmbl_budget {
    gmb_world *world;
    gmbl_supervisor *supervisor;
    void *mod; /* the loader's record */
    gmbl_identify *identify;

    gmbl_heap heap;
    size_t used;               /* bytes */
    size_t credit;             /* bytes that may be taken before the limit is read again */
    size_t live;               /* bytes in use after the last collection that the budget forced */
    uint32_t collection_count; /* of the full collections that reaching the limit has caused */
    bool refused;              /* the last allocation to fail did so because of the limit */
    gmbl_backoff backoff;
    double backoff_limit; /* what `mod_memory` was when the memory was found full */

    uint64_t cause;
    double spent;     /* instructions in this cause */
    double next_poll; /* the value of `spent` at which to look at the clock and the interrupt */
    double seconds;   /* in this cause, since `is_timed` was set */
    bool is_timed;
    bool is_exceeded; /* until the cause ends */
    char cut_off_message[GMBL_WHERE_SIZE + 100 + GMBL_TRACEBACK_SIZE];

    uint32_t depth;       /* of turns inside each other */
    uint64_t turn_number; /* counts the outermost turns; the load is the first */
    bool has_overflowed;  /* a stack overflow is being raised */
} gmbl_budget;

/* A turn is one entry into a mod's state: its load, or one call of a hook. */
typedef struct gmbl_turn {
    gmbl_budget *outer; /* the budget that was running before, or NULL */
    const void *hook;   /* only ever compared; NULL for the load */
    uint32_t collection_count;
} gmbl_turn;

typedef enum gmbl_turn_start {
    GMBL_BEGUN,   /* The turn has begun, and must be ended. */
    GMBL_SKIPPED, /* The mod was cut off earlier in this cause. */
    GMBL_REFUSED  /* The hook fails with `cut_off_message`, without running. */
} gmbl_turn_start;

/* `budget` is all zeroes before this. */
void gmbl_prepare_budget(gmbl_budget *budget, gmb_world *world, gmbl_supervisor *supervisor,
                         gmbl_allocator allocator, void *mod);

/* A state that spends from `budget`. NULL if memory runs out. */
lua_State *gmbl_new_budgeted_state(gmbl_budget *budget);
gmbl_budget *gmbl_budget_of(lua_State *L);

gmbl_turn_start gmbl_begin_turn(gmbl_budget *budget, lua_State *L, const void *hook,
                                gmbl_turn *turn);
void gmbl_end_turn(gmbl_budget *budget, const gmbl_turn *turn);

/* These bracket a mod's call into the core, which may run the host's hooks and listeners. */
static inline void gmbl_budget_call_out(gmbl_budget *budget)
{
    gmbl_use_host_locale(&budget->supervisor->locales);
}

static inline void gmbl_budget_come_back(gmbl_budget *budget)
{
    if (budget->supervisor->running) gmbl_use_c_locale(&budget->supervisor->locales);
}

/* Call with the status of each protected call. True if the mod has been cut off. */
bool gmbl_budget_review(gmbl_budget *budget, lua_State *L, int status);

/* Raises an error if the mod cannot afford `instructions` more, or has been cut off already. */
void gmbl_charge(lua_State *L, double instructions);

/* Cheaper than gmbl_charge: the mod is cut off only at the count hook's next check. */
static inline void gmbl_charge_later(gmbl_budget *budget, double instructions)
{
    if (budget) budget->spent += instructions;
}

/* The most instructions that the mod can still afford in one charge. */
double gmbl_budget_left(const gmbl_budget *budget);

#endif
