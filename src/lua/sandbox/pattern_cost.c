#include "sandbox/pattern_cost.h"

#include <ctype.h>
#include <string.h>

/* Lua's own bounds. Past them it raises an error, as it does for a malformed pattern. */
enum { MAX_CAPTURES = 32, MAX_MATCH_DEPTH = 200 };

/* Scanning with memchr and memcmp takes one step for this many bytes. */
enum { BYTES_PER_STEP = 16 };

typedef struct capture {
    const char *start, *end; /* `end` is NULL while it is open */
    bool is_position;
} capture;

typedef struct dry_run {
    const char *subject, *subject_end, *pattern_end;
    double steps, limit;
    bool has_ended; /* by the limit, or where Lua would raise an error */
    int depth, capture_count;
    capture captures[MAX_CAPTURES];
} dry_run;

static const char *end_early(dry_run *run)
{
    run->has_ended = true;
    return NULL;
}

static bool take_steps(dry_run *run, double count)
{
    run->steps += count;
    if (run->steps > run->limit) end_early(run);
    return !run->has_ended;
}

static bool is_in_class(unsigned char byte, unsigned char letter)
{
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = memchr(letters, tolower(letter), sizeof letters - 1);
    if (!found) return tolower(letter) == 'z' ? (byte == 0) == (letter == 'z') : byte == letter;
    return (tests[found - letters](byte) != 0) == (islower(letter) != 0);
}

/* `set` is at the '[' and `end` is past the ']'. */
static bool is_in_set(unsigned char byte, const char *set, const char *end)
{
    const unsigned char *at = (const unsigned char *)set + 1;
    const unsigned char *bracket = (const unsigned char *)end - 1;
    bool is_negated = *at == '^';
    bool is_found = false;
    for (at += is_negated; at < bracket && !is_found; at++) {
        if (at[0] == '%') {
            is_found = is_in_class(byte, *++at);
        } else if (at[1] == '-' && at + 2 < bracket) {
            is_found = at[0] <= byte && byte <= at[2];
            at += 2;
        } else {
            is_found = byte == at[0];
        }
    }
    return is_found != is_negated;
}

/* The end of the part of the pattern that stands for one character. */
static const char *end_of_unit(dry_run *run, const char *unit)
{
    const char *at = unit + 1;
    if (*unit == '%') return at < run->pattern_end ? at + 1 : end_early(run);
    if (*unit != '[') return at;
    if (*at == '^') at++;
    for (const char *first = at; at < run->pattern_end;
         at += *at == '%' && at + 1 < run->pattern_end ? 2 : 1)
        if (*at == ']' && at != first)
            return take_steps(run, (double)(at - unit) / 4) ? at + 1 : NULL;
    return end_early(run);
}

static bool fits(dry_run *run, const char *at, const char *unit, const char *unit_end)
{
    if (at == run->subject_end || !take_steps(run, 0.75 + (double)(unit_end - unit) / 4))
        return false;
    unsigned char byte = (unsigned char)*at;
    if (*unit == '%') return is_in_class(byte, (unsigned char)unit[1]);
    if (*unit == '[') return is_in_set(byte, unit, unit_end);
    return *unit == '.' || *unit == *at;
}

/* These return where the match ends, or NULL. */
static const char *match(dry_run *run, const char *at, const char *pattern);

static const char *match_shortest(dry_run *run, const char *at, const char *unit,
                                  const char *unit_end)
{
    const char *end = match(run, at, unit_end + 1);
    while (!end && fits(run, at, unit, unit_end))
        end = match(run, ++at, unit_end + 1);
    return end;
}

/* The unit has matched once already. */
static const char *match_longest(dry_run *run, const char *at, const char *unit,
                                 const char *unit_end)
{
    const char *least = *unit_end == '+' ? at + 1 : at;
    for (at++; fits(run, at, unit, unit_end);)
        at++;
    const char *end = match(run, at, unit_end + 1);
    while (!end && at > least && !run->has_ended)
        end = match(run, --at, unit_end + 1);
    return end;
}

static const char *open_capture(dry_run *run, const char *at, const char *pattern)
{
    if (run->capture_count == MAX_CAPTURES) return end_early(run);
    bool is_position = pattern[1] == ')';
    run->captures[run->capture_count++] = (capture){at, is_position ? at : NULL, is_position};
    const char *end = match(run, at, pattern + (is_position ? 2 : 1));
    if (!end) run->capture_count--;
    return end;
}

static const char *close_capture(dry_run *run, const char *at, const char *pattern)
{
    int open = run->capture_count - 1;
    while (open >= 0 && run->captures[open].end)
        open--;
    if (open < 0) return end_early(run);
    run->captures[open].end = at;
    const char *end = match(run, at, pattern + 1);
    if (!end) run->captures[open].end = NULL;
    return end;
}

static const char *match_balanced(dry_run *run, const char *at, const char *pair)
{
    if (pair + 2 > run->pattern_end) return end_early(run);
    if (at == run->subject_end || *at != pair[0]) return NULL;
    size_t depth = 1;
    for (at++; at < run->subject_end && take_steps(run, 0.25); at++) {
        if (*at == pair[1] && --depth == 0) return at + 1;
        if (*at == pair[0] && *at != pair[1]) depth++;
    }
    return NULL;
}

static const char *match_earlier_capture(dry_run *run, const char *at, int number)
{
    if (number < 1 || number > run->capture_count || !run->captures[number - 1].end)
        return end_early(run);
    capture earlier = run->captures[number - 1];
    size_t length = (size_t)(earlier.end - earlier.start);
    if (earlier.is_position || length > (size_t)(run->subject_end - at)) return NULL;
    take_steps(run, (double)length / BYTES_PER_STEP);
    return memcmp(at, earlier.start, length) == 0 ? at + length : NULL;
}

static bool is_special_escape(const char *pattern)
{
    return pattern[0] == '%' &&
           (pattern[1] == 'b' || pattern[1] == 'f' || isdigit((unsigned char)pattern[1]));
}

/* Matches "%b", "%f" or "%1", and moves `pattern` past it. */
static const char *match_special_escape(dry_run *run, const char *at, const char **pattern)
{
    char letter = (*pattern)[1];
    const char *rest = *pattern += 2;
    if (letter == 'b') {
        at = match_balanced(run, at, rest);
        if (at) *pattern += 2;
        return at;
    }
    if (letter != 'f') return match_earlier_capture(run, at, letter - '0');

    const char *set_end = *rest == '[' ? end_of_unit(run, rest) : end_early(run);
    if (!set_end) return NULL;
    *pattern = set_end;
    unsigned char before = at == run->subject ? 0 : (unsigned char)at[-1];
    return !is_in_set(before, rest, set_end) && is_in_set((unsigned char)*at, rest, set_end) ? at
                                                                                             : NULL;
}

static const char *match_sequence(dry_run *run, const char *at, const char *pattern)
{
    while (at && take_steps(run, 1)) {
        if (pattern == run->pattern_end) return at;
        if (*pattern == '(') return open_capture(run, at, pattern);
        if (*pattern == ')') return close_capture(run, at, pattern);
        if (*pattern == '$' && pattern + 1 == run->pattern_end)
            return at == run->subject_end ? at : NULL;
        if (is_special_escape(pattern)) {
            at = match_special_escape(run, at, &pattern);
            continue;
        }

        const char *unit = pattern;
        const char *unit_end = end_of_unit(run, unit);
        if (!unit_end) return NULL;
        bool is_optional = *unit_end == '*' || *unit_end == '-' || *unit_end == '?';
        pattern = unit_end + is_optional;
        if (!fits(run, at, unit, unit_end)) {
            if (!is_optional) return NULL;
        } else if (*unit_end == '*' || *unit_end == '+') {
            return match_longest(run, at, unit, unit_end);
        } else if (*unit_end == '-') {
            return match_shortest(run, at, unit, unit_end);
        } else if (*unit_end == '?') {
            const char *end = match(run, at + 1, pattern);
            if (end) return end;
        } else {
            at++;
        }
    }
    return NULL;
}

static const char *match(dry_run *run, const char *at, const char *pattern)
{
    if (run->depth == MAX_MATCH_DEPTH) return end_early(run);
    run->depth++;
    const char *end = match_sequence(run, at, pattern);
    run->depth--;
    return end;
}

static void search_plainly(dry_run *run, const char *at, const char *text, size_t length)
{
    while (length > 0 && length <= (size_t)(run->subject_end - at)) {
        size_t room = (size_t)(run->subject_end - at) - length + 1;
        const char *found = memchr(at, text[0], room);
        size_t scanned = found ? (size_t)(found - at) + length : room;
        if (!take_steps(run, 1 + (double)scanned / BYTES_PER_STEP)) return;
        if (!found || memcmp(found, text, length) == 0) return;
        at = found + 1;
    }
}

double gmbl_search_cost(const gmbl_search *search, double limit)
{
    const char *pattern = search->pattern;
    const char *at = search->subject + search->start;
    dry_run run = {.subject = search->subject,
                   .subject_end = search->subject + search->subject_length,
                   .pattern_end = pattern + search->pattern_length,
                   .steps = (double)search->pattern_length / BYTES_PER_STEP,
                   .limit = limit};
    if (search->is_plain) {
        search_plainly(&run, at, pattern, search->pattern_length);
        return run.steps;
    }

    bool is_anchored = search->can_anchor && pattern[0] == '^';
    const char *last_end = NULL;
    for (double matches = 0; matches < search->max_matches && !run.has_ended;) {
        run.capture_count = 0;
        const char *end = match(&run, at, pattern + is_anchored);
        if (end && end != last_end) {
            matches++;
            take_steps(&run, search->cost_per_match);
            at = last_end = end;
        } else if (at++ == run.subject_end) {
            break;
        }
        if (is_anchored) break;
    }
    return run.steps;
}
