/* Reads an actor's items. */
#ifndef GMBI_DECODE_ITEMS_H
#define GMBI_DECODE_ITEMS_H

#include "save/decoder.h"

/* With `owner` NULL, the items are read and dropped. */
void gmbi_get_held_items(decoder *job, actor_state *owner);
void gmbi_get_stowed_items(decoder *job, actor_state *owner);

/* Refuses a save in which two items share an id or an age. Call it after the last item. */
void gmbi_check_item_numbers(decoder *job);

/* Gives the items of a version 1 save what that version lacks. All its actors must be built. */
void gmbi_complete_version_1_items(gmb_world *world);

#endif
