/* Why a call failed, and the known name that an unknown one was probably meant to be. Messages are
 * written in place, so that failing never allocates. */
#ifndef GMBI_MESSAGES_H
#define GMBI_MESSAGES_H

#include "base/hints.h"

#include <gambeson/gambeson.h>

enum { LINE_SIZE = 1024, MAX_REPORTED_ERRORS = 16 };

typedef struct report {
    gmb_status status;
    char message[LINE_SIZE * (MAX_REPORTED_ERRORS + 1)];
} report;

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

/* Like snprintf, but control characters are escaped and no character is cut in half. */
PRINTF_LIKE(3) void gmbi_format(char *line, size_t size, const char *format, ...);

SELDOM_CALLED PRINTF_LIKE(3) void gmbi_report(report *errors, gmb_status status, const char *format,
                                              ...);

/* Records a failure and evaluates to its status. */
#define FAIL(errors, status, ...) (gmbi_report((errors), (status), __VA_ARGS__), (status))

/* Returns from the calling function if `call` fails. */
#define CHECK(call)                                    \
    do {                                               \
        gmb_status checked = (call);                   \
        if (RARELY(checked != GMB_OK)) return checked; \
    } while (0)

/* The status of the failure just recorded, for callers of functions that signal it by NULL. */
static inline gmb_status gmbi_last_failure(const report *errors)
{
    return errors->status == GMB_OK ? GMB_INVALID : errors->status;
}

static inline char gmbi_lower(char letter)
{
    if (letter >= 'A' && letter <= 'Z') return (char)(letter - 'A' + 'a');
    return letter;
}

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A number as "%.*g" writes it, but with a decimal point whatever the host's locale is. */
typedef struct number_text {
    char text[40];
} number_text;

number_text gmbi_number_text(double number, int digits);

/* For a message's "%s". It lasts until the end of the statement. */
#define NUMBER_TEXT(number) (gmbi_number_text((number), 6).text)

/* Start with only `unknown` set, and `excluded` if one name would be a senseless guess. */
typedef struct suggestion {
    const char *unknown;
    const char *excluded;
    const char *best;
    size_t distance;
    bool is_other_word; /* `best` is our word for another game's, and no respelling */
    char hint[GMB_MAX_NAME + 32];
} suggestion;

void gmbi_consider(suggestion *search, const char *candidate);

/* " (did you mean 'x'?)", or "" if no candidate was near. */
const char *gmbi_hint(suggestion *search);

#endif
