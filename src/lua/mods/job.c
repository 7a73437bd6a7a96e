#include "mods/job.h"

#include <stdarg.h>
#include <string.h>

#include "base/files.h"
#include "bridge/arguments.h"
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

void gmbl_job_warn(gmbl_job *job, const char *message)
{
    gmbl_job_check(job, gmb_warn(job->world, message));
}

void gmbl_job_check_memory(gmbl_job *job, bool has_memory)
{
    if (!has_memory) gmbl_job_fail(job, GMB_NO_MEMORY, "not enough memory");
}

void gmbl_job_report(gmbl_job *job, gmbl_list *list, const char *text)
{
    gmbl_job_check_memory(job, gmbl_list_add(&job->answer, list, text, strlen(text)));
}

const char **gmbl_job_list_folder(gmbl_job *job, const char *folder)
{
    char *text = NULL;
    size_t size = 0;
    for (size_t capacity = 0;; capacity = size) {
        if (!gmbl_list_folder(folder, text, &size)) return NULL;
        if (size <= capacity) break;
        text = gmbl_job_allocate(job, size);
    }
    const char **names = gmbl_job_allocate(job, (size / 2 + 1) * sizeof *names);
    size_t count = 0;
    for (size_t at = 0; at < size; at += strlen(text + at) + 1)
        if (text[at] != '.') names[count++] = text + at;
    qsort((void *)names, count, sizeof *names, gmbl_compare_texts);
    return names;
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
    gmbl_job_report(job, &job->failures, failure);
    gmbl_job_report(job, &job->failures, path);
    lua_pop(job->L, 1);
}
