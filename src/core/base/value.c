#include "base/value.h"

#include "base/amount.h"
#include "base/names.h"

#include <stdio.h>
#include <string.h>

bool gmb_carried_out(gmb_status status)
{
    return status == GMB_OK || status == GMB_HOOK_FAILED;
}

gmb_value gmb_nil(void)
{
    return (gmb_value){.type = GMB_NIL, .hook = {0}};
}

gmb_value gmb_boolean(bool boolean)
{
    return (gmb_value){.type = GMB_BOOLEAN, .boolean = boolean};
}

gmb_value gmb_number(double number)
{
    return (gmb_value){.type = GMB_NUMBER, .number = number};
}

gmb_value gmb_string(const char *string)
{
    if (!string) return gmb_nil();
    return (gmb_value){.type = GMB_STRING, .count = strlen(string), .string = string};
}

gmb_value gmb_bytes(const void *bytes, size_t size)
{
    if (!bytes && size) return gmb_nil();
    return (gmb_value){.type = GMB_BYTES, .count = size, .string = bytes ? bytes : ""};
}

gmb_value gmb_xyz(double x, double y, double z)
{
    return (gmb_value){.type = GMB_VECTOR, .vector = {x, y, z}};
}

gmb_value gmb_actor_value(gmb_actor actor)
{
    return actor.serial ? (gmb_value){.type = GMB_ACTOR, .actor = actor} : gmb_nil();
}

gmb_value gmb_list(const gmb_value *entries, size_t count)
{
    return (gmb_value){.type = GMB_LIST, .count = count, .list = entries};
}

gmb_value gmb_map(const gmb_field *fields, size_t count)
{
    return (gmb_value){.type = GMB_MAP, .count = count, .map = fields};
}

gmb_value gmb_hook_value(gmb_hook hook)
{
    return (gmb_value){.type = GMB_HOOK, .hook = hook};
}

gmb_value gmb_function(gmb_hook_function *function, void *context)
{
    return gmb_hook_value(gmb_callback(function, context));
}

gmb_value gmb_failure(const char *message)
{
    gmb_value failure = gmb_string(message ? message : "failed");
    failure.type = GMB_FAILURE;
    return failure;
}

gmb_hook gmb_callback(gmb_hook_function *function, void *context)
{
    return (gmb_hook){.function = function, .context = context};
}

double gmb_to_number(gmb_value value, double otherwise)
{
    return value.type == GMB_NUMBER ? value.number : otherwise;
}

bool gmb_to_boolean(gmb_value value, bool otherwise)
{
    return value.type == GMB_BOOLEAN ? value.boolean : otherwise;
}

const char *gmb_to_string(gmb_value value, const char *otherwise)
{
    return value.type == GMB_STRING ? value.string : otherwise;
}

static const char *describe_number(double number, char *text, size_t size)
{
    if (isnan(number)) return "NaN";
    if (isinf(number)) return number > 0 ? "infinity" : "-infinity";
    (void)snprintf(text, size, "%s", gmbi_number_text(number, 16).text);
    return text;
}

static const char *describe(gmb_value value, char *text, size_t size)
{
    switch (value.type) {
    case GMB_NIL: return "nil";
    case GMB_BOOLEAN: return value.boolean ? "true" : "false";
    case GMB_NUMBER: return describe_number(value.number, text, size);
    case GMB_VECTOR: return "a vector";
    case GMB_ACTOR: return "an actor";
    case GMB_LIST: return value.count ? "a list (a table without keys)" : "an empty table";
    case GMB_MAP: return value.count ? "a table with keys" : "an empty table";
    case GMB_HOOK: return "a function";
    case GMB_BYTES: return "bytes";
    case GMB_STRING:
    case GMB_FOREIGN:
        if (!value.string) break;
        if (value.type == GMB_STRING)
            (void)snprintf(text, size, "the string '%.64s'", value.string);
        else
            (void)snprintf(text, size, "%s %.64s", strchr("aeio", value.string[0]) ? "an" : "a",
                           value.string);
        return text;
    case GMB_FAILURE: break;
    }
    return "an invalid value";
}

void gmbi_report_mismatch(report *errors, gmb_value value, const char *what, const char *wanted)
{
    char text[96];
    gmbi_report(errors, GMB_INVALID, "%s must be %s, not %s", what, wanted,
                describe(value, text, sizeof text));
}

static const struct {
    double min, max;
    bool whole;
    const char *wanted;
} ranges[] = {
    [RANGE_AMOUNT] = {0, GMB_MAX_AMOUNT, false, "a number from 0 to 1e15"},
    [RANGE_POSITIVE] = {2 * TOLERANCE, GMB_MAX_AMOUNT, false, "a number above 0 and up to 1e15"},
    [RANGE_SIGNED] = {-GMB_MAX_AMOUNT, GMB_MAX_AMOUNT, false, "a number from -1e15 to 1e15"},
    [RANGE_PERCENT] = {0, 100, false, "a percentage from 0 to 100"},
    [RANGE_RESISTANCE] = {-GMB_MAX_AMOUNT, 100, false, "a percentage up to 100"},
    [RANGE_FRACTION] = {0, 1, false, "a number from 0 to 1"},
    [RANGE_SECONDS] = {0, MAX_SECONDS, false, "a time from 0 to 1.3e10 seconds"},
    [RANGE_PERIOD] = {0.001, MAX_SECONDS, false, "a time from 0.001 (1 ms) to 1.3e10 seconds"},
    [RANGE_STACKS] = {1, MAX_STACKS, true, "a whole number from 1 to 1000000"},
    [RANGE_COUNT] = {0, GMB_MAX_AMOUNT, true, "a whole number from 0 to 1e15"},
};

double gmbi_tidy(double number, range allowed)
{
    return (allowed == RANGE_AMOUNT ? gmbi_snap(number) : number) + 0.0;
}

bool gmbi_in_range(double number, range allowed)
{
    return number >= ranges[allowed].min && number <= ranges[allowed].max &&
           (!ranges[allowed].whole || number == gmbi_truncate(number));
}

gmb_status gmbi_check_range(report *errors, double number, range allowed, const char *what)
{
    if (gmbi_in_range(number, allowed)) return GMB_OK;
    return MISMATCH(errors, gmb_number(number), what, ranges[allowed].wanted);
}

gmb_status gmbi_check_number(report *errors, gmb_value value, range allowed, const char *what)
{
    if (value.type != GMB_NUMBER) return MISMATCH(errors, value, what, ranges[allowed].wanted);
    return gmbi_check_range(errors, value.number, allowed, what);
}

gmb_status gmbi_check_boolean(report *errors, gmb_value value, const char *what)
{
    return value.type == GMB_BOOLEAN ? GMB_OK : MISMATCH(errors, value, what, "true or false");
}

gmb_status gmbi_check_name_value(report *errors, gmb_value value, const char *what)
{
    if (value.type != GMB_STRING || !value.string)
        return MISMATCH(errors, value, what, "a name (a string)");
    if (strlen(value.string) != value.count)
        return FAIL(errors, GMB_INVALID, "%s cannot hold a zero byte", what);
    return gmbi_check_name(errors, value.string, what);
}

gmb_status gmbi_refuse_vector(report *errors, const gmb_vector *vector, const char *what)
{
    const double axes[] = {vector->x, vector->y, vector->z};
    size_t wrong = 0;
    while (wrong + 1 < COUNT_OF(axes) && fabs(axes[wrong]) <= GMB_MAX_AMOUNT)
        wrong++;
    return MISMATCH(errors, gmb_number(axes[wrong]), what,
                    "a vector of numbers from -1e15 to 1e15");
}

static const gmb_value *vector_axis(gmb_value value, size_t index)
{
    static const char *const axes[] = {"x", "y", "z"};
    static const gmb_value zero = {GMB_NUMBER, .number = 0};
    if (value.count != 2 && value.count != 3) return NULL;
    if (index == value.count) return &zero;
    if (value.type == GMB_LIST && value.list) return &value.list[index];
    return value.type == GMB_MAP && value.map ? gmbi_map_find(value, axes[index]) : NULL;
}

gmb_status gmbi_read_vector(report *errors, gmb_value value, const char *what, gmb_vector *vector)
{
    if (value.type == GMB_VECTOR) {
        *vector = value.vector;
        return gmbi_check_vector(errors, vector, what);
    }
    double parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const gmb_value *part = vector_axis(value, i);
        if (!part || part->type != GMB_NUMBER)
            return MISMATCH(errors, part ? *part : value, what,
                            "a vector of three numbers, {x=, y=, z=} or {1, 2, 3}, or of two");
        parts[i] = part->number;
    }
    *vector = (gmb_vector){parts[0], parts[1], parts[2]};
    return gmbi_check_vector(errors, vector, what);
}

gmb_status gmbi_check_map(report *errors, gmb_value *value, const char *what)
{
    if (value->type == GMB_NIL || (value->type == GMB_LIST && value->count == 0))
        *value = gmb_map(NULL, 0);
    if (value->type != GMB_MAP) return MISMATCH(errors, *value, what, "a table with string keys");
    for (size_t i = 0; i < value->count; i++)
        if (!value->map || !value->map[i].key)
            return FAIL(errors, GMB_INVALID, "%s has an entry without a key", what);
    return GMB_OK;
}

const gmb_value *gmbi_map_find(gmb_value map, const char *key)
{
    for (size_t i = 0; i < map.count; i++)
        if (map.map[i].key && strcmp(map.map[i].key, key) == 0) return &map.map[i].value;
    return NULL;
}
