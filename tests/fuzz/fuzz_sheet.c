/* Any bytes as a sheet of the kind that the first byte picks. A sheet is defined whole or not at
 * all, a refusal names the file, and what is accepted means the same as Windows saves it. The
 * same bytes then patch, all or none, by their own headings and through `columns`. */
#include "fuzz.h"
#include "sheets/csv.h"

#include <gambeson/gambeson_lua.h>

static gmb_kind pick_kind(uint8_t byte)
{
    int count = 1;
    while (gmb_kind_name(count))
        count++;
    return (gmb_kind)(byte % count);
}

static void check_same_value(gmb_value left, gmb_value right)
{
    REQUIRE(left.type == right.type && left.count == right.count);
    if (left.type == GMB_BOOLEAN) REQUIRE(left.boolean == right.boolean);
    if (left.type == GMB_NUMBER) REQUIRE(left.number == right.number);
    if (left.type == GMB_STRING) REQUIRE(strcmp(left.string, right.string) == 0);
    for (size_t i = 0; left.type == GMB_LIST && i < left.count; i++)
        check_same_value(left.list[i], right.list[i]);
    for (size_t i = 0; left.type == GMB_MAP && i < left.count; i++) {
        REQUIRE(strcmp(left.map[i].key, right.map[i].key) == 0);
        check_same_value(left.map[i].value, right.map[i].value);
    }
}

/* The same text in UTF-8 with a byte-order mark, CRLF and a last empty line. The caller frees it.
 */
static char *save_as_windows_does(gmbl_span file, size_t *size)
{
    size_t length = 0;
    char *text = malloc(gmbl_decoded_size(file) + 1);
    REQUIRE(text && !gmbl_decode(file, text, &length));
    char *copy = malloc(length * 2 + sizeof "\xEF\xBB\xBF\r\n");
    REQUIRE(copy);
    *size = (size_t)sprintf(copy, "\xEF\xBB\xBF");
    text[length++] = '\n';
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n') copy[(*size)++] = '\r';
        copy[(*size)++] = text[i];
    }
    free(text);
    return copy;
}

static void check_accepted(gmb_world *world, gmb_kind kind, gmbl_span file, gmb_value names)
{
    gmb_world *twin = gmb_world_create(NULL);
    size_t size;
    char *text = save_as_windows_does(file, &size);
    gmb_value twin_names;
    REQUIRE(gmb_lua_define_from_memory(twin, kind, &(gmb_lua_file){"sheet.csv", text, size},
                                       &twin_names) == GMB_OK);
    check_same_value(names, twin_names);
    for (size_t i = 0; i < names.count; i++) {
        gmb_value fields = gmb_describe(world, kind, names.list[i].string);
        REQUIRE(fields.type == GMB_MAP);
        check_same_value(fields, gmb_describe(twin, kind, names.list[i].string));
    }
    free(text);
    gmb_world_destroy(twin);
}

static uint64_t hash_of_rules(gmb_world *world)
{
    uint64_t hash = 0;
    REQUIRE(gmb_rules_hash(world, &hash) == GMB_OK);
    return hash;
}

static void check_patching(gmb_world *world, gmb_kind kind, const gmb_lua_file *sheet,
                           gmb_value options)
{
    uint64_t before = hash_of_rules(world);
    if (gmb_lua_patch_sheet(world, kind, sheet, options, NULL) == GMB_OK) return;
    REQUIRE(strncmp(gmb_message(world), "sheet.csv:", strlen("sheet.csv:")) == 0);
    REQUIRE(hash_of_rules(world) == before && !gmb_in_load(world));
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    if (size == 0) return 0;
    gmb_kind kind = pick_kind(input[0]);
    gmbl_span file = {(const char *)input + 1, size - 1};
    gmb_world *world = gmb_world_create(NULL);
    REQUIRE(world);
    size_t count_before = gmb_names(world, kind).count;

    gmb_value names;
    const gmb_lua_file sheet = {"sheet.csv", file.text, file.length};
    if (gmb_lua_define_from_memory(world, kind, &sheet, &names) == GMB_OK) {
        REQUIRE(gmb_names(world, kind).count == count_before + names.count);
        check_accepted(world, kind, file, names);
    } else {
        REQUIRE(strncmp(gmb_message(world), "sheet.csv:", strlen("sheet.csv:")) == 0);
        REQUIRE(gmb_names(world, kind).count == count_before && !gmb_in_load(world));
    }
    const gmb_field columns[] = {{"name", gmb_string("name")}, {"Größe", gmb_string("data.size")}};
    const gmb_field options[] = {{"columns", GMB_MAP_OF(columns)}};
    check_patching(world, kind, &sheet, gmb_nil());
    check_patching(world, kind, &sheet, GMB_MAP_OF(options));
    gmb_world_destroy(world);
    return 0;
}
