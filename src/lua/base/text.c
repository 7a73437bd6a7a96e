#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

/* ---- Text ------------------------------------------------------------------------------------ */

gmbl_span gmbl_trim(gmbl_span span, const char *const *padding)
{
    size_t before;
    do {
        before = span.length;
        for (const char *const *each = padding; *each; each++) {
            if (gmbl_starts_with(span, *each)) gmbl_skip(&span, strlen(*each));
            if (gmbl_ends_with(span, *each)) span.length -= strlen(*each);
        }
    } while (span.length < before);
    return span;
}

static bool is_printable_ascii(char character)
{
    return character > ' ' && character <= '~';
}

gmbl_span gmbl_trim_spaces(gmbl_span span)
{
    /* The last four are the no-break space, its narrow form, and the two spaces of no width. */
    static const char *const spaces[] = {
        " ", "\t", "\r", "\n", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B", "\xEF\xBB\xBF", NULL};
    bool is_bare = span.length == 0 || (is_printable_ascii(span.text[0]) &&
                                        is_printable_ascii(span.text[span.length - 1]));
    return is_bare ? span : gmbl_trim(span, spaces);
}

static bool is_one_of(char character, const char *characters)
{
    return character != '\0' && strchr(characters, character);
}

gmbl_span gmbl_take_until(gmbl_span *rest, const char *separators)
{
    gmbl_span taken = {rest->text, 0};
    while (taken.length < rest->length && !is_one_of(rest->text[taken.length], separators))
        taken.length++;
    gmbl_skip(rest, taken.length < rest->length ? taken.length + 1 : taken.length);
    return taken;
}

size_t gmbl_unify_line_ends(char *text, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\r')
            text[kept++] = text[i];
        else if (i + 1 == length || text[i + 1] != '\n')
            text[kept++] = '\n';
    }
    return kept;
}

int gmbl_compare_names(const char *left, const char *right)
{
    for (; *left && gmbl_lower(*left) == gmbl_lower(*right); left++)
        right++;
    return (unsigned char)gmbl_lower(*left) - (unsigned char)gmbl_lower(*right);
}

bool gmbl_is_word(gmbl_span span, const char *word)
{
    if (span.length != strlen(word)) return false;
    for (size_t i = 0; i < span.length; i++)
        if (gmbl_lower(span.text[i]) != gmbl_lower(word[i])) return false;
    return true;
}

/* ---- Failures -------------------------------------------------------------------------------- */

enum { MESSAGE_SIZE = 1024 };

gmb_status gmbl_fail(gmb_world *world, gmb_status status, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return gmb_fail(world, status, message);
}
