/* Any bytes as a mod.conf. What is accepted lies within the text, and means the same once it has
 * Windows' byte-order mark and line ends. */
#include "fuzz.h"
#include "mods/conf.h"

#include <string.h>

static void check_span(gmbl_span span, gmbl_span whole)
{
    REQUIRE(span.text >= whole.text && span.text + span.length <= whole.text + whole.length);
    REQUIRE(!memchr(span.text, '\0', span.length));
    if (span.length > 0) REQUIRE(span.text[0] != ' ' && span.text[span.length - 1] != ' ');
}

static void check_entry(gmbl_conf_entry entry, gmbl_span file, size_t line_count)
{
    check_span(entry.span, file);
    REQUIRE(entry.line > 0 && entry.line <= line_count);
    gmbl_span rest = entry.span;
    for (gmbl_span name; gmbl_take_name(&rest, &name);) {
        check_span(name, entry.span);
        REQUIRE(name.length > 0 && !memchr(name.text, ',', name.length) &&
                !memchr(name.text, '\n', name.length));
    }
}

/* Returns a copy with LF for every line end, which the caller frees. */
static char *copy_unified(gmbl_span span)
{
    char *copy = malloc(span.length + 1);
    REQUIRE(copy);
    if (span.length > 0) memcpy(copy, span.text, span.length);
    copy[gmbl_unify_line_ends(copy, span.length)] = '\0';
    return copy;
}

static void check_same(gmbl_conf_entry left, gmbl_conf_entry right)
{
    char *left_text = copy_unified(left.span);
    char *right_text = copy_unified(right.span);
    REQUIRE(left.line == right.line && strcmp(left_text, right_text) == 0);
    free(left_text);
    free(right_text);
}

static void check_as_windows_saves_it(const gmbl_conf *conf, const char *text, size_t size)
{
    char *copy = malloc(size * 2 + sizeof "\xEF\xBB\xBF");
    REQUIRE(copy);
    size_t length = (size_t)sprintf(copy, "\xEF\xBB\xBF");
    for (size_t i = gmbl_byte_order_mark_size(text, size); i < size; i++) {
        if (text[i] == '\n' && copy[length - 1] != '\r') copy[length++] = '\r';
        copy[length++] = text[i];
    }
    const gmbl_conf again = gmbl_parse_conf(copy, length);
    REQUIRE(!again.error && again.unknown_key_count == conf->unknown_key_count);
    for (int key = 0; key < GMBL_CONF_KEY_COUNT; key++)
        check_same(again.values[key], conf->values[key]);
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    gmbl_span file = {(const char *)input, size};
    size_t line_count = 1;
    for (size_t i = 0; i < size; i++)
        line_count += input[i] == '\n' || input[i] == '\r';

    const gmbl_conf conf = gmbl_parse_conf(file.text, size);
    if (conf.error) {
        REQUIRE(*conf.error && conf.error_line > 0 && conf.error_line <= line_count);
        return 0;
    }
    for (int key = 0; key < GMBL_CONF_KEY_COUNT; key++)
        if (conf.values[key].line > 0) check_entry(conf.values[key], file, line_count);
    REQUIRE(conf.unknown_key_count <= GMBL_MAX_UNKNOWN_KEYS);
    for (size_t i = 0; i < conf.unknown_key_count; i++)
        check_entry(conf.unknown_keys[i], file, line_count);
    check_as_windows_saves_it(&conf, file.text, size);
    return 0;
}
