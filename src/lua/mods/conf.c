#include "mods/conf.h"

#include "mods/encoding.h"

const char *const gmbl_conf_keys[GMBL_CONF_KEY_COUNT] = {"name", "description", "depends",
                                                         "optional_depends"};

/* What is dropped from both ends of a key or value: spaces, a no-break space, commas, and straight
 * and curly quotes. */
static const char *const padding[] = {
    " ",           "\t", "\xC2\xA0", ",", "\"", "'", "\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9C",
    "\xE2\x80\x9D"};

static void skip(gmbl_span *span, size_t length)
{
    span->text += length;
    span->length -= length;
}

static gmbl_span trim(gmbl_span span)
{
    size_t before;
    do {
        before = span.length;
        for (size_t i = 0; i < sizeof padding / sizeof *padding; i++) {
            size_t size = strlen(padding[i]);
            if (span.length >= size && memcmp(span.text, padding[i], size) == 0) skip(&span, size);
            if (span.length >= size &&
                memcmp(span.text + span.length - size, padding[i], size) == 0)
                span.length -= size;
        }
    } while (span.length < before);
    return span;
}

static bool is_one_of(char character, const char *characters)
{
    return character != '\0' && strchr(characters, character);
}

/* Takes all before the first of `separators` off the front of `rest`, and the separator too. */
static gmbl_span take_until(gmbl_span *rest, const char *separators)
{
    gmbl_span taken = {rest->text, 0, rest->line};
    while (taken.length < rest->length && !is_one_of(rest->text[taken.length], separators))
        taken.length++;
    skip(rest, taken.length < rest->length ? taken.length + 1 : taken.length);
    return taken;
}

static gmbl_span take_line(gmbl_span *rest)
{
    rest->line++;
    gmbl_span line = take_until(rest, "\r\n");
    if (rest->length > 0 && line.text[line.length] == '\r' && rest->text[0] == '\n') skip(rest, 1);
    return line;
}

/* A comment starts at a '#' that begins a word, outside double quotes. */
static gmbl_span drop_comment(gmbl_span line)
{
    bool is_quoted = false;
    for (size_t i = 0; i < line.length; i++) {
        bool begins_word = i == 0 || line.text[i - 1] == ' ' || line.text[i - 1] == '\t';
        if (line.text[i] == '"') is_quoted = !is_quoted;
        if (line.text[i] == '#' && begins_word && !is_quoted) line.length = i;
    }
    return line;
}

/* Returns what is wrong with it, or NULL. */
static const char *parse_line(gmbl_conf *conf, gmbl_span line)
{
    if (memchr(line.text, '\0', line.length))
        return "the line holds a zero byte: save the file as UTF-8 text";
    line = trim(drop_comment(line));
    if (line.length == 0) return NULL;
    if (!memchr(line.text, '=', line.length))
        return "expected 'key = value', or a comment that starts with '#'";

    gmbl_span key = trim(take_until(&line, "="));
    if (key.length == 0) return "expected a key before the '='";
    for (int i = 0; i < GMBL_CONF_KEY_COUNT; i++) {
        const char *known = gmbl_conf_keys[i];
        if (key.length != strlen(known) || gmbl_compare_folded(key.text, known, key.length) != 0)
            continue;
        if (conf->values[i].line > 0)
            return "this key is given twice: write it once, with commas between names";
        conf->values[i] = trim(line);
        return NULL;
    }
    if (conf->unknown_key_count < GMBL_MAX_UNKNOWN_KEYS)
        conf->unknown_keys[conf->unknown_key_count++] = key;
    return NULL;
}

gmbl_conf gmbl_parse_conf(const char *text, size_t size)
{
    gmbl_conf conf = {.error = gmbl_is_utf16(text, size) ? GMBL_UTF16_COMPLAINT : NULL,
                      .error_line = 1};
    gmbl_span rest = {size > 0 ? text : "", size, 0};
    skip(&rest, gmbl_byte_order_mark_size(text, size));
    while (rest.length > 0 && !conf.error) {
        conf.error = parse_line(&conf, take_line(&rest));
        conf.error_line = rest.line;
    }
    return conf;
}

bool gmbl_take_name(gmbl_span *list, gmbl_span *name)
{
    while (list->length > 0) {
        *name = trim(take_until(list, ","));
        if (name->length > 0) return true;
    }
    return false;
}
