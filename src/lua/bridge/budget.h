/* What a mod's Lua state may spend: `mod_instructions` per cause, and `mod_memory` in all. */
#ifndef GMBL_BUDGET_H
#define GMBL_BUDGET_H

#include "bridge/errors.h"
#include "bridge/heap.h"

/* Work done in C is priced in instructions that take about as long. */
enum {
    GMBL_FIELD_COST = 10,
    GMBL_CALL_COST = 25,
    GMBL_CREATION_COST = 400, /* of an actor, a listener or a definition */
    GMBL_ERROR_COST = 1000,   /* of one that is caught */
    GMBL_BYTES_PER_INSTRUCTION = 16
};

typedef struct gmbl_budget {
    gmb_world *world;
    gmbl_heap heap;
    size_t used;   /* bytes */
    size_t credit; /* bytes that may be taken before the limit is read again */
    size_t live;   /* bytes in use after the last collection that the budget forced */

    uint64_t cause;
    double spent;     /* instructions in this cause */
    bool refused;     /* the last allocation to fail did so because of the limit */
    bool is_exceeded; /* until the cause ends */
    char complaint[GMBL_WHERE_SIZE + 100];
} gmbl_budget;

/* A state that spends from `budget`, in which `world` and the allocator are set. NULL on failure.
 */
lua_State *gmbl_new_budgeted_state(gmbl_budget *budget);
gmbl_budget *gmbl_budget_of(lua_State *L);

/* Call before entering the state. False if the mod is to be skipped for the rest of this cause. */
bool gmbl_budget_resume(gmbl_budget *budget, lua_State *L);

/* Call with the status of each protected call. True if a limit has been passed. */
bool gmbl_budget_review(gmbl_budget *budget, lua_State *L, int status);

/* Raises an error if the mod cannot afford `instructions` more, or has passed a limit already. */
void gmbl_charge(lua_State *L, double instructions);

/* Lets the count hook find the work at its next check, which is cheaper. */
static inline void gmbl_charge_later(gmbl_budget *budget, double instructions)
{
    if (budget) budget->spent += instructions;
}

/* The instructions left in this cause. */
double gmbl_budget_left(const gmbl_budget *budget);

#endif
