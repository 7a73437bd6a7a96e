/* What a mod pays for its calls of the API. A host pays nothing. */
#ifndef GMBL_CHARGES_H
#define GMBL_CHARGES_H

#include "bridge/link.h"

#ifdef GMBL_HOST_HALF

/* No mod runs in the host half, which is built without budget.c. */
#define gmbl_charge(L, instructions) ((void)(L), (void)(instructions))
#define gmbl_begin_turn(budget, L, hook, turn) ((void)(turn), GMBL_ADMITTED)
#define gmbl_end_turn(budget, turn) ((void)0)
#define gmbl_budget_review(budget, L, status) ((void)(L), (void)(status), false)

#endif

/* Charges for work that grows with its input, and raises an error if the mod cannot afford it. */
static inline void gmbl_charge_link(lua_State *L, const gmbl_link *link, double instructions)
{
    if (gmbl_link_budget(link)) gmbl_charge(L, instructions);
}

/* Charges for a small, fixed piece of work. It never raises an error. */
static inline void gmbl_charge_link_later(const gmbl_link *link, double instructions)
{
    gmbl_charge_later(gmbl_link_budget(link), instructions);
}

#endif
