#include "sheets/cells.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DIGITS = 100, MAX_RUNS = 12, MAX_EXPONENT_DIGITS = 4 };

/* A number as runs of digits, with one mark between each two. */
typedef struct numeral {
    char digits[MAX_DIGITS + 1];
    size_t digit_count;
    size_t run_lengths[MAX_RUNS];
    char marks[MAX_RUNS]; /* the mark before each run: '.', ',', ' ' or '\'' */
    size_t run_count;
    int exponent;
    bool is_negative, has_exponent;
} numeral;

static bool take_prefix(gmbl_span *rest, const char *prefix)
{
    bool is_there = gmbl_starts_with(*rest, prefix);
    if (is_there) gmbl_skip(rest, strlen(prefix));
    return is_there;
}

/* Takes any sign, and returns whether it was a minus. */
static bool take_sign(gmbl_span *rest)
{
    if (take_prefix(rest, "+")) return false;
    return take_prefix(rest, "-") || take_prefix(rest, "\xE2\x88\x92");
}

/* Returns 0 if no mark follows. */
static char take_mark(gmbl_span *rest)
{
    static const struct {
        const char *spelling;
        char mark;
    } marks[] = {{".", '.'},
                 {",", ','},
                 {" ", ' '},
                 {"\xC2\xA0", ' '},
                 {"\xE2\x80\xAF", ' '},
                 {"\xE2\x80\x89", ' '},
                 {"'", '\''},
                 {"\xE2\x80\x99", '\''}};
    for (size_t i = 0; rest->length > 0 && i < sizeof marks / sizeof *marks; i++)
        if (take_prefix(rest, marks[i].spelling)) return marks[i].mark;
    return 0;
}

static gmbl_span take_digits(gmbl_span *rest)
{
    gmbl_span digits = {rest->text, 0};
    while (digits.length < rest->length && digits.text[digits.length] >= '0' &&
           digits.text[digits.length] <= '9')
        digits.length++;
    gmbl_skip(rest, digits.length);
    return digits;
}

static bool take_exponent(gmbl_span *rest, int *exponent)
{
    bool is_negative = take_sign(rest);
    gmbl_span digits = take_digits(rest);
    if (digits.length == 0 || digits.length > MAX_EXPONENT_DIGITS) return false;
    for (size_t i = 0; i < digits.length; i++)
        *exponent = *exponent * 10 + (is_negative ? -1 : 1) * (digits.text[i] - '0');
    return true;
}

static bool split_numeral(gmbl_span rest, numeral *parts)
{
    parts->is_negative = take_sign(&rest);
    char mark = 0;
    do {
        gmbl_span run = take_digits(&rest);
        if (parts->run_count == MAX_RUNS || parts->digit_count + run.length > MAX_DIGITS)
            return false;
        memcpy(parts->digits + parts->digit_count, run.text, run.length);
        parts->digit_count += run.length;
        parts->marks[parts->run_count] = mark;
        parts->run_lengths[parts->run_count++] = run.length;
        mark = take_mark(&rest);
    } while (mark);
    parts->has_exponent = take_prefix(&rest, "e") || take_prefix(&rest, "E");
    if (parts->has_exponent && !take_exponent(&rest, &parts->exponent)) return false;
    return rest.length == 0 && parts->digit_count > 0;
}

/* Whether the first `count` runs are one number in groups: 1,234,567, or India's 12,34,567. */
static bool is_in_groups(const numeral *parts, size_t count)
{
    const size_t *lengths = parts->run_lengths;
    if (lengths[0] < 1 || lengths[0] > 3 || parts->digits[0] == '0' || lengths[count - 1] != 3)
        return false;
    for (size_t i = 1; i < count; i++) {
        bool is_indian = lengths[i] == 2 && lengths[0] <= 2 && parts->marks[i] == ',';
        if (parts->marks[i] != parts->marks[1] || (lengths[i] != 3 && !is_indian)) return false;
    }
    return !parts->has_exponent;
}

gmbl_number_verdict gmbl_read_number(gmbl_span cell, char separator, double *number)
{
    numeral parts = {0};
    if (!split_numeral(cell, &parts)) return GMBL_NOT_A_NUMBER;
    size_t last = parts.run_count - 1;
    char mark = parts.marks[last];
    bool has_fraction = (mark == '.' || mark == ',') && (last == 1 || mark != parts.marks[1]);
    size_t whole_runs = parts.run_count - has_fraction;
    if (whole_runs > 1 && !is_in_groups(&parts, whole_runs)) return GMBL_NOT_A_NUMBER;

    bool is_usual_mark = mark == (separator == ';' ? ',' : '.');
    if (has_fraction && !is_usual_mark && is_in_groups(&parts, parts.run_count))
        return GMBL_AMBIGUOUS_NUMBER;
    if (has_fraction && !is_usual_mark && mark == ',') return GMBL_STRAY_DECIMAL_COMMA;

    /* Without a decimal mark in it, strtod reads the text alike in every locale. */
    char text[MAX_DIGITS + 20];
    snprintf(text, sizeof text, "%s%se%d", parts.is_negative ? "-" : "", parts.digits,
             parts.exponent - (has_fraction ? (int)parts.run_lengths[last] : 0));
    *number = strtod(text, NULL);
    return isfinite(*number) ? GMBL_IS_NUMBER : GMBL_NOT_A_NUMBER;
}

const char *gmbl_explain_verdict(gmbl_number_verdict verdict)
{
    if (verdict == GMBL_AMBIGUOUS_NUMBER)
        return "is ambiguous, as its mark may group thousands or start a fraction: write a whole "
               "number without the mark, or a fraction with more or fewer than three decimals";
    if (verdict == GMBL_STRAY_DECIMAL_COMMA)
        return "has a decimal comma, which is read only where semicolons separate the cells: "
               "write a decimal point, or save the sheet with semicolons";
    return "is not a number";
}

bool gmbl_drop_percent_sign(gmbl_span *cell)
{
    if (!gmbl_ends_with(*cell, "%")) return false;
    *cell = gmbl_trim_spaces((gmbl_span){cell->text, cell->length - 1});
    return true;
}

bool gmbl_read_boolean(gmbl_span cell, bool *boolean)
{
    *boolean = gmbl_is_word(cell, "true") || gmbl_is_word(cell, "yes");
    return *boolean || gmbl_is_word(cell, "false") || gmbl_is_word(cell, "no");
}
