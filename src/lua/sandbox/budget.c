#include "sandbox/budget.h"

#include "base/system.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* ---- Backing off ----------------------------------------------------------------------------- */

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
static gmbl_backoff_entry *add_backoff_entry(gmbl_backoff *backoff, const void *hook)
{
    if (backoff->count == GMBL_BACKOFF_CAPACITY) return NULL;
    backoff->entries[backoff->count] = (gmbl_backoff_entry){hook, 0, 0};
    return &backoff->entries[backoff->count++];
}

/* Call before each hook while `count` is above 0. */
static gmbl_backoff_advice backoff_advise(gmbl_backoff *backoff, const void *hook)
{
    gmbl_backoff_entry *entry = find_entry(backoff, hook);
    if (entry && entry->calls_to_skip > 0) {
        entry->calls_to_skip--;
        return GMBL_SKIP_HOOK;
    }
    /* A hook that has not run since the memory filled up may be the one that frees it. */
    if (!entry && add_backoff_entry(backoff, hook))
        for (size_t i = 0; i < backoff->count; i++)
            backoff->entries[i].calls_to_skip = 0;
    return entry && entry->failure_count > 0 ? GMBL_RETRY_HOOK : GMBL_RUN_HOOK;
}

static void backoff_note_failure(gmbl_backoff *backoff, const void *hook)
{
    gmbl_backoff_entry *entry = find_entry(backoff, hook);
    if (!entry) entry = add_backoff_entry(backoff, hook);
    if (!entry) return;
    entry->calls_to_skip = calls_to_skip[entry->failure_count];
    if (entry->failure_count < LAST_STEP) entry->failure_count++;
}

static void backoff_note_success(gmbl_backoff *backoff, const void *hook)
{
    gmbl_backoff_entry *entry = find_entry(backoff, hook);
    if (entry && entry->failure_count > 0) backoff->count = 0;
}

/* ---- The budget ------------------------------------------------------------------------------ */

enum { INSTRUCTIONS_PER_CHECK = 100, MAX_CREDIT = 4096, LONG_STRING_BYTES = 256 };
enum { MANY_VARARGS = 1024, VARARGS_PER_INSTRUCTION = 32 };

/* A mod that spends less than this in a cause never reads the clock. */
enum { FIRST_POLL = 1000 };

/* Nothing can stop a library call once it has begun. So a call that is priced above LONG_CALL is
 * refused if it could not end within `mod_seconds` even at this speed. */
enum { LONG_CALL = 1000000, TOP_INSTRUCTIONS_PER_SECOND = 1000000000 };

static double limit_of(const gmbl_budget *budget, gmb_world_field limit)
{
    return gmb_world_get(budget->world, limit).number;
}

/* ---- Memory ---- */

static bool can_grow(gmbl_budget *budget, size_t growth)
{
    if (growth <= budget->credit) {
        budget->credit -= growth;
        return true;
    }
    double room = limit_of(budget, GMB_WORLD_MOD_MEMORY) - (double)budget->used - (double)growth;
    if (room >= 0) {
        budget->credit = room < MAX_CREDIT ? (size_t)room : MAX_CREDIT;
        return true;
    }
    /* Lua answers a refusal with a full collection, which a mod must not get for free. */
    budget->spent += (double)budget->used / GMBL_BYTES_PER_INSTRUCTION;
    budget->credit = 0;
    budget->collection_count++;
    budget->refused = true;
    return false;
}

/* For a new block, Lua passes the type of the object in place of the old size. */
static void *allocate_within_budget(void *context, void *block, size_t old_size_or_type,
                                    size_t new_size)
{
    gmbl_budget *budget = context;
    size_t old_size = block ? old_size_or_type : 0;
    if (new_size == 0) {
        if (block) gmbl_heap_free(&budget->heap, block, old_size);
        budget->used -= old_size;
        return NULL;
    }
    if (new_size > old_size && !can_grow(budget, new_size - old_size)) return NULL;
    if (!block && old_size_or_type == LUA_TSTRING && new_size > LONG_STRING_BYTES)
        budget->spent += (double)new_size / GMBL_BYTES_PER_INSTRUCTION;

    block = block ? gmbl_heap_resize(&budget->heap, block, old_size, new_size)
                  : gmbl_heap_allocate(&budget->heap, new_size);
    if (block)
        budget->used += new_size - old_size;
    else
        budget->refused = false;
    return block;
}

/* Lua's string buffers fail without collecting first, so garbage must not pile up to the limit. */
static void collect_if_crowded(gmbl_budget *budget, lua_State *L)
{
    double limit = limit_of(budget, GMB_WORLD_MOD_MEMORY);
    if (budget->live > budget->used) budget->live = budget->used;
    if ((double)budget->used < limit / 2 || (double)(budget->used - budget->live) < limit / 8)
        return;
    lua_gc(L, LUA_GCCOLLECT);
    budget->live = budget->used;
}

/* Tells the backoff how a hook fared in a turn that needed a full collection. */
static void review_memory(gmbl_budget *budget, const void *hook)
{
    budget->backoff_limit = limit_of(budget, GMB_WORLD_MOD_MEMORY);
    double share = (double)budget->used / budget->backoff_limit;
    bool is_full = share > 255.0 / 256;
    bool is_slow_to_collect = share > 1.0 / 4;
    if (is_full || (budget->is_exceeded && is_slow_to_collect))
        backoff_note_failure(&budget->backoff, hook);
    else
        backoff_note_success(&budget->backoff, hook);
}

static bool must_back_off(gmbl_budget *budget, lua_State *L, const void *hook)
{
    if (budget->backoff.count == 0) return false;
    if (budget->backoff_limit != limit_of(budget, GMB_WORLD_MOD_MEMORY)) {
        budget->backoff.count = 0;
        return false;
    }
    gmbl_backoff_advice advice = backoff_advise(&budget->backoff, hook);
    if (advice == GMBL_RETRY_HOOK) {
        /* Inside the hook, what its last call left in its registers would count as alive. */
        lua_gc(L, LUA_GCCOLLECT);
        budget->collection_count++;
    }
    return advice == GMBL_SKIP_HOOK;
}

/* ---- Cutting a mod off ---- */

/* One instruction can copy all of `...`, so a function that holds very many pays a higher price. */
static void count_instructions(lua_State *L, lua_Debug *event)
{
    int price = 1;
    for (int varargs = MANY_VARARGS; lua_getlocal(L, event, -varargs); varargs *= 2) {
        lua_pop(L, 1);
        price = varargs / VARARGS_PER_INSTRUCTION;
    }
    gmbl_charge(L, INSTRUCTIONS_PER_CHECK * price);
}

/* `L` is NULL if the state could not be made. */
static void cut_off(gmbl_budget *budget, lua_State *L, const char *reason)
{
    char where[GMBL_WHERE_SIZE] = "";
    bool has_position = L && gmbl_find_where(L, where);
    snprintf(budget->cut_off_message, sizeof budget->cut_off_message, "%s%sthe mod %s", where,
             has_position ? ": " : "", reason);
    char *message = budget->cut_off_message;
    char traceback[GMBL_TRACEBACK_SIZE] = "";
    if (L) gmbl_format_traceback(L, message, traceback);
    snprintf(message + strlen(message), sizeof budget->cut_off_message - strlen(message), "%s",
             traceback);
    budget->is_exceeded = true;
    /* From here on every instruction raises, so no handler gets to run. */
    if (L) lua_sethook(L, count_instructions, LUA_MASKCOUNT, 1);
}

static void exceed(gmbl_budget *budget, lua_State *L, gmb_world_field limit)
{
    char reason[80];
    snprintf(reason, sizeof reason, "went past %s (%.16g%s)", gmb_world_field_name(limit),
             limit_of(budget, limit), limit == GMB_WORLD_MOD_MEMORY ? " bytes" : "");
    cut_off(budget, L, reason);
}

bool gmbl_budget_review(gmbl_budget *budget, lua_State *L, int status)
{
    if (status == LUA_ERRMEM && budget->refused && !budget->is_exceeded)
        exceed(budget, L, GMB_WORLD_MOD_MEMORY);
    return budget->is_exceeded;
}

/* ---- Instructions and time ---- */

/* Charges the running mod, if there is one, for what the core has done since the last call. */
static void charge_work(gmbl_supervisor *supervisor, const gmb_world *world)
{
    uint64_t work = gmb_work(world);
    gmbl_charge_later(supervisor->running, (double)(work - supervisor->work_charged));
    supervisor->work_charged = work;
}

static bool is_timed(const gmbl_budget *budget)
{
    return budget && budget->is_timed;
}

static void charge_time(gmbl_supervisor *supervisor)
{
    double now = gmbl_read_clock();
    if (is_timed(supervisor->running))
        supervisor->running->seconds += now - supervisor->time_charged;
    supervisor->time_charged = now;
}

/* The most that one charge may be, as far as time goes. */
static double instructions_in_time(const gmbl_budget *budget)
{
    double limit = limit_of(budget, GMB_WORLD_MOD_SECONDS);
    if (limit == 0) return INFINITY;
    return fmax(LONG_CALL, (limit - budget->seconds) * TOP_INSTRUCTIONS_PER_SECOND);
}

static void poll_clock_and_host(gmbl_budget *budget, lua_State *L, double instructions)
{
    gmbl_supervisor *supervisor = budget->supervisor;
    double limit = limit_of(budget, GMB_WORLD_MOD_SECONDS);
    budget->next_poll = budget->spent + INSTRUCTIONS_PER_CHECK;
    if (limit > 0) {
        charge_time(supervisor);
        budget->is_timed = true;
    }
    if (limit > 0 && (budget->seconds > limit || instructions > instructions_in_time(budget)))
        exceed(budget, L, GMB_WORLD_MOD_SECONDS);
    else if (supervisor->is_interrupted && supervisor->is_interrupted(supervisor->context))
        cut_off(budget, L, "was interrupted");
}

double gmbl_budget_left(const gmbl_budget *budget)
{
    return fmin(limit_of(budget, GMB_WORLD_MOD_INSTRUCTIONS) - budget->spent,
                instructions_in_time(budget));
}

void gmbl_charge(lua_State *L, double instructions)
{
    gmbl_budget *budget = gmbl_budget_of(L);
    charge_work(budget->supervisor, budget->world);
    if (instructions > 0) budget->spent += instructions;
    if (!budget->is_exceeded && budget->spent > limit_of(budget, GMB_WORLD_MOD_INSTRUCTIONS))
        exceed(budget, L, GMB_WORLD_MOD_INSTRUCTIONS);
    if (!budget->is_exceeded && budget->spent >= budget->next_poll)
        poll_clock_and_host(budget, L, instructions);
    if (budget->is_exceeded) {
        lua_pushstring(L, budget->cut_off_message);
        gmbl_rethrow(L);
    }
    collect_if_crowded(budget, L);
}

/* ---- Turns ---- */

static void start_cause(gmbl_budget *budget, lua_State *L)
{
    budget->cause = gmb_cause(budget->world);
    budget->spent = budget->seconds = 0;
    budget->next_poll = FIRST_POLL;
    budget->is_timed = budget->is_exceeded = false;
    lua_sethook(L, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
}

void gmbl_prepare_budget(gmbl_budget *budget, gmb_world *world, gmbl_supervisor *supervisor,
                         gmbl_allocator allocator, void *mod)
{
    budget->world = world;
    budget->supervisor = supervisor;
    budget->heap.allocator = allocator;
    budget->mod = mod;
}

lua_State *gmbl_new_budgeted_state(gmbl_budget *budget)
{
    if (!gmbl_prepare_locale_switch(&budget->supervisor->locales)) return NULL;
    lua_State *L = lua_newstate(allocate_within_budget, budget);
    if (L) start_cause(budget, L);
    return L;
}

gmbl_budget *gmbl_budget_of(lua_State *L)
{
    void *budget;
    lua_getallocf(L, &budget);
    return budget;
}

static void switch_to(gmbl_supervisor *supervisor, const gmb_world *world, gmbl_budget *next)
{
    charge_work(supervisor, world);
    if (is_timed(supervisor->running) || is_timed(next)) charge_time(supervisor);
    supervisor->running = next;
}

gmbl_turn_start gmbl_begin_turn(gmbl_budget *budget, lua_State *L, const void *hook,
                                gmbl_turn *turn)
{
    if (budget->cause != gmb_cause(budget->world)) start_cause(budget, L);
    if (budget->is_exceeded) return GMBL_SKIPPED;
    gmbl_supervisor *supervisor = budget->supervisor;
    *turn = (gmbl_turn){supervisor->running, hook, budget->collection_count};
    if (must_back_off(budget, L, hook)) {
        exceed(budget, L, GMB_WORLD_MOD_MEMORY);
        return GMBL_REFUSED;
    }
    if (budget->depth++ == 0) budget->turn_number++;
    switch_to(supervisor, budget->world, budget);
    gmbl_use_c_locale(&supervisor->locales);
    return GMBL_BEGUN;
}

void gmbl_end_turn(gmbl_budget *budget, const gmbl_turn *turn)
{
    gmbl_use_host_locale(&budget->supervisor->locales);
    switch_to(budget->supervisor, budget->world, turn->outer);
    budget->depth--;
    budget->has_overflowed = false;
    if (turn->hook && budget->collection_count != turn->collection_count)
        review_memory(budget, turn->hook);
}
