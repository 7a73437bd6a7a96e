/* A digest of the definitions and the mods, for peers to compare. */
#include "base/digest.h"
#include "base/random.h"
#include "state/access.h"

#include <string.h>

static uint64_t digest_text(uint64_t sum, const char *text)
{
    return gmbi_digest_bytes(sum, text, strlen(text));
}

static uint64_t digest_number(uint64_t sum, double number)
{
    return gmbi_digest_word(sum, gmbi_bits_of(number + 0.0)); /* no negative zero */
}

/* Of a hook, only the type counts. A definition's maps are sorted, so equal ones digest alike. */
static uint64_t digest_value(uint64_t sum, gmb_value value)
{
    sum = gmbi_digest_word(sum, value.type);
    switch (value.type) {
    case GMB_BOOLEAN: return gmbi_digest_word(sum, value.boolean);
    case GMB_NUMBER: return digest_number(sum, value.number);
    case GMB_STRING: return gmbi_digest_bytes(sum, value.string, value.count);
    case GMB_LIST:
        for (size_t i = 0; i < value.count; i++)
            sum = digest_value(sum, value.list[i]);
        return gmbi_digest_word(sum, value.count);
    case GMB_MAP:
        for (size_t i = 0; i < value.count; i++)
            sum = digest_value(digest_text(sum, value.map[i].key), value.map[i].value);
        return gmbi_digest_word(sum, value.count);
    default: return sum;
    }
}

/* Where several mods set one hook, their order decides whose runs, and whose that one inherits. */
static uint64_t digest_hooks(uint64_t sum, const definition *form)
{
    for (unsigned event = 0; event < EVENT_COUNT; event++)
        for (const bound_hook *hook = form->hooks[event]; hook; hook = hook->inherited)
            if (hook->origin->is_mod)
                sum = digest_text(digest_text(sum, hook->field), hook->origin->name->text);
    return sum;
}

static uint64_t digest_definition(const definition *form)
{
    const uint64_t sum =
        digest_text(digest_text(0, gmb_kind_name((int)form->kind)), form->name->text);
    return gmbi_scramble(digest_hooks(digest_value(sum, form->fields), form));
}

static uint64_t digest_mod(const layer *mod)
{
    return gmbi_scramble(gmbi_digest_word(digest_text(0, mod->name->text), mod->digest));
}

gmb_status gmb_rules_hash(gmb_world *world, uint64_t *hash)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "hash the rules"));
    CHECK(gmbi_check_output(world, hash));
    const definition_catalog *catalog = &world->catalog;

    /* Adding ignores the order. What runs in order is digested in that order as well. */
    uint64_t unordered = 0;
    uint64_t ordered = 0;
    for (const catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        if (entry->form.exists) unordered += digest_definition(&entry->form);
        world->work += WORK_PER_STATEMENT;
    }
    for (size_t i = 0; i < catalog->rules.count; i++)
        ordered =
            digest_text(ordered, ((const definition **)catalog->rules.entries)[i]->name->text);
    for (const layer *mod = catalog->layers; mod; mod = mod->next) {
        if (!mod->is_mod) continue;
        unordered += digest_mod(mod);
        if (mod->listens) ordered = gmbi_digest_word(ordered, digest_mod(mod));
    }
    *hash = gmbi_scramble(gmbi_digest_word(gmbi_scramble(unordered), ordered));
    return GMB_OK;
}
