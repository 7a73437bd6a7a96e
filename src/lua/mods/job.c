#include "mods/job.h"

#include <stdarg.h>
#include <string.h>

#include "bridge/errors.h"

const char *gmbl_job_keep(gmbl_job *job)
{
    const char *text = lua_tostring(job->L, -1);
    luaL_ref(job->L, LUA_REGISTRYINDEX);
    return text;
}

void *gmbl_job_allocate(gmbl_job *job, size_t size)
{
    void *block = memset(lua_newuserdatauv(job->L, size, 0), 0, size);
    gmbl_job_keep(job);
    return block;
}

const char *gmbl_job_format(gmbl_job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(job->L, format, arguments);
    va_end(arguments);
    return gmbl_job_keep(job);
}

_Noreturn void gmbl_job_fail(gmbl_job *job, gmb_status status, const char *format, ...)
{
    va_list arguments;
    job->status = status;
    va_start(arguments, format);
    lua_pushvfstring(job->L, format, arguments);
    va_end(arguments);
    gmbl_rethrow(job->L);
}

void gmbl_job_check(gmbl_job *job, gmb_status status)
{
    if (status != GMB_OK) gmbl_job_fail(job, status, "%s", gmb_message(job->world));
}

void gmbl_job_note(gmbl_job *job, const char *subject, const char *failure)
{
    const gmbl_request *request = job->request;
    if (request->note && !request->note(request->context, subject, failure))
        gmbl_job_fail(job, GMB_NO_MEMORY, "not enough memory");
}

typedef struct step_call {
    gmbl_job *job;
    gmbl_step *step;
    void *subject;
} step_call;

static int run_step(lua_State *L)
{
    const step_call *call = lua_touserdata(L, 1);
    call->step(call->job, call->subject);
    return 0;
}

const char *gmbl_job_protect(gmbl_job *job, gmbl_step *step, void *subject)
{
    step_call call = {job, step, subject};
    int open_loads = job->open_loads;
    lua_pushcfunction(job->L, run_step);
    lua_pushlightuserdata(job->L, &call);
    int status = lua_pcall(job->L, 1, 0, 0);
    if (status == LUA_OK) return NULL;

    if (status == LUA_ERRMEM) job->status = GMB_NO_MEMORY;
    if (job->status == GMB_OK) job->status = GMB_INVALID;
    for (; job->open_loads > open_loads; job->open_loads--)
        gmb_load_cancel(job->world);
    return lua_tostring(job->L, -1);
}

void gmbl_job_attempt(gmbl_job *job, gmbl_step *step, void *subject, const char *path)
{
    const char *failure = gmbl_job_protect(job, step, subject);
    if (!failure) return;
    if (!job->request->keeps_going) gmbl_rethrow(job->L);
    job->status = GMB_OK;
    gmbl_job_note(job, path, failure);
    lua_pop(job->L, 1);
}
