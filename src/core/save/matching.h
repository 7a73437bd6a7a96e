/* Finds which live actors and items a save holds too, so that they can keep their handles. */
#ifndef GMBI_MATCHING_H
#define GMBI_MATCHING_H

#include "save/envelope.h"
#include "save/roster.h"

/* An item matches if its owner does, and it has the same id and definition. */
typedef enum actor_match { SAME_ID_AND_TEMPLATE, SAME_ID_TEMPLATE_AND_NAME } actor_match;

/* A roster for the save that holds the handles of what matches, and none for the rest. Returns NULL
 * if it fails. Free it with gmbi_free_roster. */
roster *gmbi_match_live_handles(gmb_world *world, const save_body *body, actor_match rule);

#endif
