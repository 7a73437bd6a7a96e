/* Any bytes as a mod.conf. What is accepted lies within the text, and means the same once it has
 * Windows' byte-order mark and line ends. */
#include "fuzz.h"
#include "mods/conf.h"
#include "mods/encoding.h"

#include <string.h>

static void check_span(gmbl_span span, gmbl_span whole)
{
    REQUIRE(span.text >= whole.text && span.text + span.length <= whole.text + whole.length);
    REQUIRE(span.line > 0 && span.line <= whole.line);
    for (size_t i = 0; i < span.length; i++)
        REQUIRE(span.text[i] != '\0' && span.text[i] != '\r' && span.text[i] != '\n');
    if (span.length > 0) REQUIRE(span.text[0] != ' ' && span.text[span.length - 1] != ' ');
}

static void check_value(gmbl_span value, gmbl_span file)
{
    check_span(value, file);
    gmbl_span rest = value;
    for (gmbl_span name; gmbl_take_name(&rest, &name);) {
        check_span(name, value);
        REQUIRE(name.length > 0 && !memchr(name.text, ',', name.length));
    }
}

static bool same_span(gmbl_span left, gmbl_span right)
{
    return left.line == right.line && left.length == right.length &&
           (left.length == 0 || memcmp(left.text, right.text, left.length) == 0);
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
        REQUIRE(same_span(again.values[key], conf->values[key]));
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    gmbl_span file = {(const char *)input, size, 1};
    for (size_t i = 0; i < size; i++)
        file.line += input[i] == '\n' || input[i] == '\r';

    const gmbl_conf conf = gmbl_parse_conf(file.text, size);
    if (conf.error) {
        REQUIRE(*conf.error && conf.error_line > 0 && conf.error_line <= file.line);
        return 0;
    }
    for (int key = 0; key < GMBL_CONF_KEY_COUNT; key++)
        if (conf.values[key].line > 0) check_value(conf.values[key], file);
    REQUIRE(conf.unknown_key_count <= GMBL_MAX_UNKNOWN_KEYS);
    for (size_t i = 0; i < conf.unknown_key_count; i++)
        check_span(conf.unknown_keys[i], file);
    check_as_windows_saves_it(&conf, file.text, size);
    return 0;
}
