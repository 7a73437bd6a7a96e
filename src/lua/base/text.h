/* Helpers for text files, names and messages. None of them depends on the locale. */
#ifndef GMBL_TEXT_H
#define GMBL_TEXT_H

#include <gambeson/gambeson.h>

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define GMBL_UTF16_MESSAGE "the file is UTF-16: save it as UTF-8"

typedef struct gmbl_span {
    const char *text; /* not terminated */
    size_t length;
} gmbl_span;

static inline gmbl_span gmbl_span_of(const char *text)
{
    return (gmbl_span){text, strlen(text)};
}

static inline void gmbl_skip(gmbl_span *span, size_t length)
{
    span->text += length;
    span->length -= length;
}

static inline bool gmbl_starts_with(gmbl_span span, const char *prefix)
{
    size_t length = strlen(prefix);
    return span.length >= length && memcmp(span.text, prefix, length) == 0;
}

static inline bool gmbl_ends_with(gmbl_span span, const char *suffix)
{
    size_t length = strlen(suffix);
    return span.length >= length && memcmp(span.text + span.length - length, suffix, length) == 0;
}

/* Drops each string of `padding`, a list that NULL ends, from both ends of the span. */
gmbl_span gmbl_trim(gmbl_span span, const char *const *padding);

/* Drops spaces of every width, tabs and line ends from both ends. */
gmbl_span gmbl_trim_spaces(gmbl_span span);

/* Takes all before the first of `separators` off the front of `rest`, and that separator too. */
gmbl_span gmbl_take_until(gmbl_span *rest, const char *separators);

/* Turns each CRLF and each lone CR into LF, in place, and returns the new length. */
size_t gmbl_unify_line_ends(char *text, size_t length);

static inline size_t gmbl_byte_order_mark_size(const char *text, size_t size)
{
    return gmbl_starts_with((gmbl_span){text, size}, "\xEF\xBB\xBF") ? 3 : 0;
}

/* Whether the file starts as UTF-16 does, with a byte-order mark or without. */
static inline bool gmbl_is_utf16(const char *text, size_t size)
{
    return size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                         (text[0] == '\0') != (text[1] == '\0'));
}

static inline char gmbl_lower(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character);
}

/* Like strcmp, but it ignores ASCII case, as the core does in names. */
int gmbl_compare_names(const char *left, const char *right);

/* Whether the span is `word`, in any ASCII case. */
bool gmbl_is_word(gmbl_span span, const char *word);

/* Returns the status of `call` from the enclosing function unless it is GMB_OK. */
#define GMBL_CHECK(call)                                     \
    do {                                                     \
        gmb_status checked_status = (call);                  \
        if (checked_status != GMB_OK) return checked_status; \
    } while (0)

/* gmb_fail with printf's formatting. An argument may be gmb_message. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
gmb_status
gmbl_fail(gmb_world *world, gmb_status status, const char *format, ...);

static inline gmb_status gmbl_fail_for_memory(gmb_world *world)
{
    gmb_fail(world, GMB_NO_MEMORY, "not enough memory");
    return GMB_NO_MEMORY;
}

#endif
