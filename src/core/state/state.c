#include "state/state.h"

const item_details gmbi_no_details = {.expires_at = NEVER, .next_period = NEVER};
