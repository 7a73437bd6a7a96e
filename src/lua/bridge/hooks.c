#include "bridge/hooks.h"

#include <stdlib.h>
#include <string.h>

#include "bridge/escape.h"
#include "bridge/hook_call.h"

static void release_hook(void *context)
{
    gmbl_hook *hook = context;
    if (hook && hook->link) {
        luaL_unref(hook->link->anchors, GMBL_ANCHOR_HOOKS, hook->reference);
        *hook->place = hook->next;
        if (hook->next) hook->next->place = hook->place;
    }
    free(hook);
}

/* Until gmbl_make_hooks, the hook's context lies in the reader's memory. */
gmb_value gmbl_read_function(gmbl_reader *reader, int index)
{
    lua_State *L = reader->L;
    lua_Debug function;
    char where[GMBL_WHERE_SIZE];
    lua_pushvalue(L, index);
    int parameter_count = gmbl_inspect_function(L, &function);
    gmbl_format_where(&function, function.linedefined, where);
    size_t where_size = strlen(where) + 1;
    gmbl_hook *pending = gmbl_reader_allocate(reader, sizeof *pending + where_size);
    memcpy(pending + 1, where, where_size);

    gmbl_push_anchored(L, reader->link, GMBL_ANCHOR_HOOKS);
    lua_pushvalue(L, index);
    bool may_keep_hit = parameter_count >= 2 && gmbl_second_parameter_may_escape(L, reader->link);
    *pending = (gmbl_hook){.reference = luaL_ref(L, -2),
                           .parameter_count = parameter_count,
                           .may_keep_hit = may_keep_hit};
    lua_pop(L, 1);
    return gmb_hook_value((gmb_hook){gmbl_run_hook, pending, release_hook, (char *)(pending + 1)});
}

/* If memory runs out, it drops the function and returns NULL. */
static gmbl_hook *make_hook(gmbl_link *link, const gmbl_hook *pending)
{
    gmbl_hook *hook = malloc(sizeof *hook);
    if (!hook) {
        luaL_unref(link->anchors, GMBL_ANCHOR_HOOKS, pending->reference);
        return NULL;
    }
    *hook = *pending;
    hook->link = link;
    hook->next = link->hooks;
    hook->place = &link->hooks;
    if (hook->next) hook->next->place = &hook->next;
    link->hooks = hook;
    return hook;
}

/* NULL past the last, and for a value that is no list or map. */
static gmb_value *entry_of(const gmb_value *value, size_t index)
{
    if (value->type == GMB_LIST && index < value->count) return (gmb_value *)&value->list[index];
    if (value->type == GMB_MAP && index < value->count)
        return (gmb_value *)&value->map[index].value;
    return NULL;
}

static bool make_all(gmbl_link *link, gmb_value *value)
{
    if (value->type == GMB_HOOK) {
        value->hook.context = make_hook(link, value->hook.context);
        return value->hook.context != NULL;
    }
    bool are_all_made = true;
    for (size_t i = 0; entry_of(value, i); i++)
        are_all_made &= make_all(link, entry_of(value, i));
    return are_all_made;
}

void gmbl_make_hooks(gmbl_reader *reader, gmb_value *value)
{
    gmbl_world(reader->L, reader->link);
    if (make_all(reader->link, value)) return;
    gmbl_release_hooks(*value);
    gmbl_raise_no_memory(reader->L);
}

void gmbl_release_hooks(gmb_value value)
{
    if (value.type == GMB_HOOK) release_hook(value.hook.context);
    for (size_t i = 0; entry_of(&value, i); i++)
        gmbl_release_hooks(*entry_of(&value, i));
}

void gmbl_orphan_hooks(gmbl_link *link)
{
    for (gmbl_hook *hook = link->hooks; hook; hook = hook->next)
        hook->link = NULL;
    link->hooks = NULL;
}
