#include "base/backoff.h"

/* By the count of earlier failures in a row. The last holds from there on. */
static const uint32_t calls_to_skip[] = {0, 15, 255, 4095, 65535};

enum { LAST_STEP = sizeof calls_to_skip / sizeof *calls_to_skip - 1 };

static gmbl_backoff_entry *find_entry(gmbl_backoff *backoff, const void *hook)
{
    for (size_t i = 0; i < backoff->count; i++)
        if (backoff->entries[i].hook == hook) return &backoff->entries[i];
    return NULL;
}

/* NULL if the list is full. */
static gmbl_backoff_entry *add_entry(gmbl_backoff *backoff, const void *hook)
{
    if (backoff->count == GMBL_BACKOFF_CAPACITY) return NULL;
    backoff->entries[backoff->count] = (gmbl_backoff_entry){hook, 0, 0};
    return &backoff->entries[backoff->count++];
}

gmbl_backoff_advice gmbl_backoff_advise(gmbl_backoff *backoff, const void *hook)
{
    gmbl_backoff_entry *entry = find_entry(backoff, hook);
    if (entry && entry->calls_to_skip > 0) {
        entry->calls_to_skip--;
        return GMBL_SKIP_HOOK;
    }
    /* A hook that has not run since the memory filled up may be the one that frees it. */
    if (!entry && add_entry(backoff, hook))
        for (size_t i = 0; i < backoff->count; i++)
            backoff->entries[i].calls_to_skip = 0;
    return entry && entry->failure_count > 0 ? GMBL_RETRY_HOOK : GMBL_RUN_HOOK;
}

void gmbl_backoff_note_failure(gmbl_backoff *backoff, const void *hook)
{
    gmbl_backoff_entry *entry = find_entry(backoff, hook);
    if (!entry) entry = add_entry(backoff, hook);
    if (!entry) return;
    entry->calls_to_skip = calls_to_skip[entry->failure_count];
    if (entry->failure_count < LAST_STEP) entry->failure_count++;
}

void gmbl_backoff_note_success(gmbl_backoff *backoff, const void *hook)
{
    gmbl_backoff_entry *entry = find_entry(backoff, hook);
    if (entry && entry->failure_count > 0) backoff->count = 0;
}
