#include "support.h"

/* ---- Worlds ---------------------------------------------------------------------------------- */

static const char ledger_key;

void note(diary *log, const char *word)
{
    size_t used = strlen(log->text);
    assert_true(used + strlen(word) + 1 < sizeof log->text);
    snprintf(log->text + used, sizeof log->text - used, "%s%s", used ? " " : "", word);
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size)
{
    ledger *account = context;
    account->bytes += new_size - old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    account->allocations++;
    account->bytes_asked_for += new_size;
    return realloc(block, new_size);
}

static void note_warning(void *context, const char *message)
{
    note(context, message);
}

gmb_world *open_world(void)
{
    ledger *account = calloc(1, sizeof *account);
    assert_non_null(account);
    gmb_world_options options = GMB_WORLD_OPTIONS_INIT;
    options.allocator = allocate;
    options.allocator_context = account;
    options.warn = note_warning;
    options.warn_context = &account->warnings;

    gmb_world *world = gmb_world_create(&options);
    assert_non_null(world);
    OK(gmb_attach(world, &ledger_key, account, NULL));
    return world;
}

ledger *ledger_of(const gmb_world *world)
{
    return gmb_attached(world, &ledger_key);
}

void close_world(gmb_world *world)
{
    ledger *account = ledger_of(world);
    assert_number(gmb_world_get(world, GMB_WORLD_MEMORY), (double)account->bytes);
    assert_int_equal(gmb_world_destroy(world), GMB_OK);
    assert_int_equal(account->bytes, 0);
    free(account);
}

int set_up_world(void **state)
{
    *state = open_world();
    return 0;
}

int tear_down_world(void **state)
{
    close_world(*state);
    return 0;
}

/* ---- Assertions ------------------------------------------------------------------------------ */

void check_mentions(const char *text, const char *words, const char *file, int line)
{
    if (text && strstr(text, words)) return;
    print_error("\"%s\" does not mention \"%s\"\n", text ? text : "(NULL)", words);
    _fail(file, line);
}

void check_status(const gmb_world *world, gmb_status status, gmb_status wanted, const char *words,
                  const char *file, int line)
{
    if (status != wanted) {
        print_error("status %d, not %d: %s\n", (int)status, (int)wanted, gmb_message(world));
        _fail(file, line);
    }
    check_mentions(gmb_message(world), words, file, line);
}

/* Two values show alike only if they are equal. */
static diary show(gmb_value value)
{
    diary shown = {""};
    char *text = shown.text;
    const size_t size = sizeof shown.text;
    switch (value.type) {
    case GMB_NIL: note(&shown, "nil"); break;
    case GMB_BOOLEAN: note(&shown, value.boolean ? "true" : "false"); break;
    case GMB_NUMBER: snprintf(text, size, "%.17g", value.number); break;
    case GMB_STRING: snprintf(text, size, "'%s' (%zu bytes)", value.string, value.count); break;
    case GMB_ACTOR:
        snprintf(text, size, "actor %u.%u", value.actor.slot, value.actor.serial);
        break;
    case GMB_FAILURE: snprintf(text, size, "a failure: %s", value.string); break;
    case GMB_VECTOR:
        snprintf(text, size, "(%.17g, %.17g, %.17g)", value.vector.x, value.vector.y,
                 value.vector.z);
        break;
    default: fail_msg("cannot compare a value of type %d", (int)value.type);
    }
    return shown;
}

void check_value(gmb_value value, gmb_value wanted, const char *file, int line)
{
    _assert_string_equal(show(value).text, show(wanted).text, file, line);
    if (value.type == GMB_STRING)
        _assert_memory_equal(value.string, wanted.string, wanted.count, file, line);
}

void check_failure(gmb_value value, const char *words, const char *file, int line)
{
    _assert_int_equal(value.type, GMB_FAILURE, file, line);
    check_mentions(value.string, words, file, line);
}

void check_diary(diary *log, const char *wanted, const char *file, int line)
{
    _assert_string_equal(log->text, wanted, file, line);
    *log->text = '\0';
}

/* ---- Calls that must succeed ----------------------------------------------------------------- */

gmb_name name_of(gmb_world *world, const char *text)
{
    gmb_name name = NULL;
    if (text) OK(gmb_intern(world, text, &name));
    return name;
}

gmb_actor spawn(gmb_world *world, const char *template_name, const char *name)
{
    gmb_actor actor;
    OK(gmb_spawn(world, template_name, MAP(TEXT("name", name)), &actor));
    return actor;
}

gmb_item give(gmb_world *world, gmb_actor actor, const char *name)
{
    gmb_item item;
    OK(gmb_actor_give(world, actor, name, gmb_nil(), &item));
    return item;
}

double hurt(gmb_world *world, gmb_actor target, double amount, const char *type)
{
    gmb_outcome outcome;
    OK(gmb_actor_hit(world, target, amount, name_of(world, type), NULL, NULL, &outcome));
    return outcome.dealt;
}

double attack(gmb_world *world, gmb_actor source, gmb_actor target, double amount)
{
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = source;
    gmb_outcome outcome;
    OK(gmb_actor_hit(world, target, amount, NULL, NULL, &options, &outcome));
    return outcome.dealt;
}

const gmb_hit *preview(gmb_world *world, gmb_actor target, double amount, const char *type)
{
    const gmb_hit *hit = NULL;
    OK(gmb_actor_preview(world, target, amount, name_of(world, type), NULL, NULL, &hit));
    return hit;
}

gmb_listener listen_for(gmb_world *world, const char *event, gmb_hook_function *function,
                        void *context)
{
    gmb_listener listener;
    OK(gmb_listen(world, event, gmb_callback(function, context), &listener));
    return listener;
}

uint64_t hash_of(gmb_world *world)
{
    uint64_t hash = 0;
    OK(gmb_hash(world, &hash));
    return hash;
}

gmb_value health_of(gmb_world *world, gmb_actor actor)
{
    return gmb_actor_get(world, actor, GMB_ACTOR_HEALTH);
}

gmb_value charge_of(gmb_world *world, gmb_item item)
{
    return gmb_item_get(world, item, GMB_ITEM_CHARGE);
}

gmb_value field_of(gmb_value map, const char *key)
{
    assert_int_equal(map.type, GMB_MAP);
    for (size_t i = 0; i < map.count; i++)
        if (strcmp(map.map[i].key, key) == 0) return map.map[i].value;
    return gmb_nil();
}

diary names_in(gmb_value list)
{
    assert_int_equal(list.type, GMB_LIST);
    diary names = {""};
    for (size_t i = 0; i < list.count; i++)
        note(&names, list.list[i].string);
    return names;
}

diary items_in(gmb_world *world, const gmb_item_list *list)
{
    diary names = {""};
    for (size_t i = 0; i < list->count; i++)
        note(&names, gmb_to_string(gmb_item_get(world, list->items[i], GMB_ITEM_NAME), "?"));
    return names;
}

diary inventory_of(gmb_world *world, gmb_actor actor)
{
    gmb_item_list list;
    OK(gmb_actor_items(world, actor, NULL, &list));
    return items_in(world, &list);
}

/* ---- Hooks ----------------------------------------------------------------------------------- */

gmb_value call_spy(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    (void)event;
    const spy *called = context;
    note(called->log, called->word);
    return called->answer;
}

void release_spy(void *context)
{
    const spy *released = context;
    char word[64];
    snprintf(word, sizeof word, "~%s", released->word);
    note(released->log, word);
}

gmb_hook spy_hook(spy *context)
{
    return (gmb_hook){call_spy, context, release_spy, "spy.c:7"};
}

gmb_value answer_with(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    (void)event;
    return *(const gmb_value *)context;
}

gmb_value note_argument(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    assert_int_equal(event->argument_count, 1);
    note(context, gmb_to_string(event->arguments[0], "?"));
    return gmb_nil();
}
