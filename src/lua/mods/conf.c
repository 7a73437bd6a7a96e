#include "mods/conf.h"

const char *const gmbl_conf_keys[GMBL_CONF_KEY_COUNT] = {
    "name", "title", "version", "author", "description", "depends", "optional_depends"};

#define TRIPLE_QUOTE "\"\"\""
#define LEFT_SINGLE_QUOTE "\xE2\x80\x98"
#define RIGHT_SINGLE_QUOTE "\xE2\x80\x99"
#define LEFT_DOUBLE_QUOTE "\xE2\x80\x9C"
#define RIGHT_DOUBLE_QUOTE "\xE2\x80\x9D"

typedef struct parser {
    gmbl_conf conf;
    gmbl_span rest;
    size_t line; /* the last that was taken off `rest` */
} parser;

/* Drops spaces, commas and quotes from both ends of a key or a name. */
static gmbl_span trim_name(gmbl_span span)
{
    static const char *const padding[] = {" ",
                                          "\t",
                                          "\r",
                                          "\n",
                                          "\xC2\xA0",
                                          ",",
                                          "\"",
                                          "'",
                                          LEFT_SINGLE_QUOTE,
                                          RIGHT_SINGLE_QUOTE,
                                          LEFT_DOUBLE_QUOTE,
                                          RIGHT_DOUBLE_QUOTE,
                                          NULL};
    return gmbl_trim(span, padding);
}

/* Free text loses only a pair of quotes that encloses all of it, with any comma after them. */
static gmbl_span unquote_text(gmbl_span span)
{
    static const char *const pairs[][2] = {{"\"", "\""},
                                           {"'", "'"},
                                           {LEFT_SINGLE_QUOTE, RIGHT_SINGLE_QUOTE},
                                           {LEFT_DOUBLE_QUOTE, RIGHT_DOUBLE_QUOTE}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        if (!gmbl_starts_with(span, pairs[i][0])) continue;
        gmbl_span inner = span;
        gmbl_skip(&inner, strlen(pairs[i][0]));
        if (gmbl_ends_with(inner, ",")) inner.length--;
        if (!gmbl_ends_with(inner, pairs[i][1])) continue;
        inner.length -= strlen(pairs[i][1]);
        if (i > 0 || !memchr(inner.text, '"', inner.length)) return gmbl_trim_spaces(inner);
    }
    return span;
}

/* Returns what is wrong with the line, or NULL. */
static const char *take_line(parser *reading, gmbl_span *line)
{
    gmbl_span *rest = &reading->rest;
    reading->line++;
    *line = gmbl_take_until(rest, "\r\n");
    if (gmbl_starts_with(*rest, "\n") && line->text[line->length] == '\r') gmbl_skip(rest, 1);
    return memchr(line->text, '\0', line->length)
               ? "the line holds a zero byte: save the file as UTF-8 text"
               : NULL;
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

/* A comment starts at a '#' that begins a word, outside double quotes. In prose, which may say
 * "#1", the '#' must be the whole word. */
static gmbl_span drop_comment(gmbl_span line, bool is_prose)
{
    bool is_quoted = false;
    for (size_t i = 0; i < line.length; i++) {
        bool begins_word = i == 0 || is_blank(line.text[i - 1]);
        bool ends_word = i + 1 == line.length || is_blank(line.text[i + 1]);
        if (line.text[i] == '"') is_quoted = !is_quoted;
        if (line.text[i] == '#' && begins_word && (ends_word || !is_prose) && !is_quoted)
            line.length = i;
    }
    return line;
}

/* Moves `line` on to the first triple quote in it. Returns false if there is none. */
static bool find_triple_quote(gmbl_span *line)
{
    while (line->length > 0 && !gmbl_starts_with(*line, TRIPLE_QUOTE))
        gmbl_skip(line, 1);
    while (gmbl_starts_with(*line, TRIPLE_QUOTE "\"")) /* The text itself ends in a quote. */
        gmbl_skip(line, 1);
    return line->length > 0;
}

/* `line` follows the opening triple quote. Returns what is wrong with the value, or NULL. */
static const char *take_long_value(parser *reading, gmbl_span line, gmbl_span *value)
{
    const char *start = line.text;
    while (!find_triple_quote(&line)) {
        if (reading->rest.length == 0)
            return "this value has no end: close it with " TRIPLE_QUOTE " on a line of its own";
        const char *error = take_line(reading, &line);
        if (error) return error;
    }
    *value = gmbl_trim_spaces((gmbl_span){start, (size_t)(line.text - start)});
    gmbl_skip(&line, strlen(TRIPLE_QUOTE));
    if (trim_name(drop_comment(line, false)).length == 0) return NULL;
    return "text follows the " TRIPLE_QUOTE " that ends this value: give it a line of its own";
}

static int find_key(gmbl_span text)
{
    int key = 0;
    while (key < GMBL_CONF_KEY_COUNT && !gmbl_is_word(text, gmbl_conf_keys[key]))
        key++;
    return key;
}

/* Returns what is wrong with the next line, or NULL. */
static const char *parse_conf_entry(parser *reading)
{
    gmbl_conf *conf = &reading->conf;
    gmbl_span line;
    const char *error = take_line(reading, &line);
    size_t first_line = reading->line;
    gmbl_span value = drop_comment(line, false);
    if (error || trim_name(value).length == 0) return error;
    if (!memchr(value.text, '=', value.length))
        return "expected 'key = value', or a comment that starts with '#'";

    gmbl_span key_text = trim_name(gmbl_take_until(&value, "="));
    if (key_text.length == 0) return "expected a key before the '='";
    int key = find_key(key_text);
    if (gmbl_is_text_key(key) && key != GMBL_CONF_VERSION) {
        value = drop_comment(line, true);
        gmbl_take_until(&value, "=");
    }
    value = gmbl_trim_spaces(value);
    if (gmbl_starts_with(value, TRIPLE_QUOTE)) {
        gmbl_skip(&line, (size_t)(value.text - line.text) + strlen(TRIPLE_QUOTE));
        error = take_long_value(reading, line, &value);
        if (error) return error;
    } else if (gmbl_is_text_key(key)) {
        value = unquote_text(value);
    }

    if (key == GMBL_CONF_KEY_COUNT) {
        if (conf->unknown_key_count < GMBL_MAX_UNKNOWN_KEYS)
            conf->unknown_keys[conf->unknown_key_count++] = (gmbl_conf_entry){key_text, first_line};
    } else if (gmbl_is_text_key(key)) {
        conf->values[key] = (gmbl_conf_entry){value, first_line};
    } else if (conf->values[key].line == 0) {
        conf->values[key] = (gmbl_conf_entry){trim_name(value), first_line};
    } else {
        return "this key is given twice: write it once, with commas between names";
    }
    return NULL;
}

gmbl_conf gmbl_parse_conf(const char *text, size_t size)
{
    if (gmbl_is_utf16(text, size)) return (gmbl_conf){.error = GMBL_UTF16_MESSAGE, .error_line = 1};
    parser reading = {.rest = {size > 0 ? text : "", size}};
    gmbl_skip(&reading.rest, gmbl_byte_order_mark_size(text, size));
    while (reading.rest.length > 0 && !reading.conf.error) {
        reading.conf.error_line = reading.line + 1;
        reading.conf.error = parse_conf_entry(&reading);
    }
    return reading.conf;
}

bool gmbl_take_name(gmbl_span *list, gmbl_span *name)
{
    while (list->length > 0) {
        *name = trim_name(gmbl_take_until(list, ",\r\n"));
        if (name->length > 0) return true;
    }
    return false;
}
