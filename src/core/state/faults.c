#include "state/faults.h"

#include <string.h>

static void describe_fault(char *line, const bound_hook *culprit, const char *problem)
{
    if (!culprit) {
        gmbi_format(line, LINE_SIZE, "%s", problem);
        return;
    }
    /* A script's error starts with a place of its own, which may be the very same. */
    size_t length = strlen(culprit->hook.where);
    if (strncmp(problem, culprit->hook.where, length) == 0 &&
        strncmp(problem + length, ": ", 2) == 0)
        problem += length + 2;
    char mod[GMB_MAX_NAME * 4 + 16] = "";
    if (culprit->origin && culprit->origin->is_mod)
        gmbi_format(mod, sizeof mod, " in mod '%s'", culprit->origin->name->text);
    if (culprit->owner)
        gmbi_format(line, LINE_SIZE, "%s: hook '%s' of %s '%s'%s: %s", culprit->hook.where,
                    culprit->field, gmb_kind_name((int)culprit->kind), culprit->owner, mod,
                    problem);
    else
        gmbi_format(line, LINE_SIZE, "%s: listener for '%s'%s: %s", culprit->hook.where,
                    culprit->field, mod, problem);
}

void gmbi_note_fault(gmb_world *world, const bound_hook *culprit, const char *problem)
{
    call_state *call = &world->call;
    call->unfinished = true;
    if (call->delivering) {
        if (!*world->delivery_fault) describe_fault(world->delivery_fault, culprit, problem);
    } else if (call->fault_count < MAX_REPORTED_ERRORS) {
        describe_fault(world->faults[call->fault_count++], culprit, problem);
    }
}

void gmbi_note_runaway(gmb_world *world, const bound_hook *culprit, const char *problem)
{
    call_state *call = &world->call;
    if (call->fault_count == MAX_REPORTED_ERRORS && !call->delivering) call->fault_count--;
    gmbi_note_fault(world, culprit, problem);
}

bool gmbi_succeeded(gmb_world *world, gmb_status status)
{
    if (status != GMB_OK) gmbi_note_fault(world, NULL, world->errors.message);
    return status == GMB_OK;
}

bool gmbi_extend_chain(gmb_world *world, const bound_hook *culprit)
{
    call_state *call = &world->call;
    call->unfinished = true;
    if ((double)call->chain < world->options.max_chain) {
        call->chain++;
        return true;
    }
    if (!call->chain_reported) {
        char problem[LINE_SIZE];
        gmbi_format(problem, sizeof problem,
                    "one cause led to more than max_chain (%.0f) follow-ups and nested hooks, and "
                    "the rest were dropped; end the loop (hit.depth can tell), or raise "
                    "world.max_chain",
                    world->options.max_chain);
        gmbi_note_runaway(world, culprit, problem);
    }
    call->chain_reported = true;
    return false;
}
