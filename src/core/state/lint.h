/* The slips that `world.lint` names. They are noted where they happen, and wait for the end
 * of the outer call or the outermost try. Nothing here runs a listener, counts as work, or takes
 * memory from the world's limit. */
#ifndef GMBI_LINT_H
#define GMBI_LINT_H

#include "state/gmb_world.h"

static inline bool gmbi_lints(const gmb_world *world)
{
    return RARELY(world->options.lint);
}

/* Notes a slip of the running hook as a whole, once for each place and `kind`. `problem` goes on
 * from "hook 'absorb' of item 'vest': ". */
void gmbi_note_slip_of_hook(gmb_world *world, const char *kind, const char *problem);

/* Call the rest only if gmbi_lints. */

/* Calls the frame's hook, and looks at what it returns. */
gmb_value gmbi_call_and_lint(gmb_world *world, hook_frame *frame);

void gmbi_lint_chance(gmb_world *world, double percent);
void gmbi_lint_blast_target(gmb_world *world, const actor_state *target);

/* `kinds` has a GMB_KIND_BIT for each kind whose names and tags could match. */
void gmbi_lint_label(gmb_world *world, unsigned kinds, const char *label);

/* The oldest message that has not been taken yet, or NULL. */
const char *gmbi_take_slip(gmb_world *world);

void gmbi_free_slips(gmb_world *world);

#endif
