#include "sheets/cells.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- Letters --------------------------------------------------------------------------------- */

static uint32_t small_letter(uint32_t code)
{
    bool is_odd = code % 2 == 1;
    if ((code >= 'A' && code <= 'Z') || (code >= 0xC0 && code <= 0xDE) ||
        (code >= 0x391 && code <= 0x3A9) || (code >= 0x410 && code <= 0x42F))
        return code + 0x20;
    if (code >= 0x400 && code <= 0x40F) return code + 0x50;
    /* In Latin Extended-A each capital comes just before its small letter. */
    if ((code >= 0x139 && code <= 0x148) || (code >= 0x179 && code <= 0x17E)) return code + is_odd;
    return code >= 0x100 && code <= 0x177 ? code + !is_odd : code;
}

/* Letters that have a case take one byte or two. A longer character comes a byte at a time, each
 * as a code that no letter has. */
static uint32_t take_letter(gmbl_span *rest)
{
    uint32_t code = (unsigned char)rest->text[0];
    size_t length = 1;
    while (code == '"' && length < rest->length && rest->text[length] == '"')
        length++;
    if (code >= 0xC2 && code < 0xE0 && rest->length > 1) {
        code = (code & 0x1FU) << 6 | ((unsigned char)rest->text[1] & 0x3FU);
        length = 2;
    } else if (code >= 0x80) {
        code += 0x800;
    }
    gmbl_skip(rest, length);
    return code == '\n' || code == 0xA0 ? ' ' : code;
}

int gmbl_compare_cells(gmbl_span left, gmbl_span right)
{
    while (left.length > 0 && right.length > 0) {
        uint32_t first = small_letter(take_letter(&left));
        uint32_t second = small_letter(take_letter(&right));
        if (first != second) return first < second ? -1 : 1;
    }
    return (left.length > 0) - (right.length > 0);
}

/* ---- Numbers --------------------------------------------------------------------------------- */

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
    char decimal_mark; /* the last mark if it can be that, or else 0 */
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

static bool read_numeral(gmbl_span cell, numeral *parts)
{
    if (!split_numeral(cell, parts)) return false;
    size_t last = parts->run_count - 1;
    char mark = parts->marks[last];
    bool has_fraction = (mark == '.' || mark == ',') && (last == 1 || mark != parts->marks[1]);
    if (has_fraction) parts->decimal_mark = mark;
    size_t whole_runs = parts->run_count - has_fraction;
    return whole_runs == 1 || is_in_groups(parts, whole_runs);
}

static bool is_ambiguous(const numeral *parts)
{
    return parts->decimal_mark && is_in_groups(parts, parts->run_count);
}

void gmbl_count_vote(gmbl_number_style *style, gmbl_span cell)
{
    numeral parts = {0};
    gmbl_drop_percent_sign(&cell);
    if (!read_numeral(cell, &parts) || is_ambiguous(&parts)) return;
    /* "1,234,567" has no decimal mark, and yet shows that it would be a point. */
    int group_mark = parts.decimal_mark ? 0 : parts.marks[1];
    style->point_votes += parts.decimal_mark == '.' || group_mark == ',';
    style->comma_votes += parts.decimal_mark == ',' || group_mark == '.';
}

/* Clears the numeral's decimal mark if that turns out to group thousands. */
static gmbl_number_verdict judge_mark(numeral *parts, const gmbl_number_style *style)
{
    bool is_comma = parts->decimal_mark == ',';
    size_t votes_for = is_comma ? style->comma_votes : style->point_votes;
    size_t votes_against = is_comma ? style->point_votes : style->comma_votes;
    bool has_semicolons = style->separator == ';';
    if (!parts->decimal_mark || (is_comma && has_semicolons) || (votes_for && !votes_against))
        return GMBL_IS_NUMBER;
    if (!is_ambiguous(parts)) return is_comma ? GMBL_STRAY_DECIMAL_COMMA : GMBL_IS_NUMBER;
    if (votes_against && !votes_for) {
        parts->decimal_mark = 0;
        return votes_against == 1 ? GMBL_GUESSED_THOUSANDS : GMBL_IS_NUMBER;
    }
    if (is_comma || has_semicolons) return GMBL_AMBIGUOUS_NUMBER;
    return votes_for ? GMBL_IS_NUMBER : GMBL_GUESSED_FRACTION;
}

gmbl_number_verdict gmbl_read_number(gmbl_span cell, const gmbl_number_style *style, double *number)
{
    numeral parts = {0};
    if (!read_numeral(cell, &parts))
        return gmbl_is_broken_formula(cell) ? GMBL_BROKEN_FORMULA : GMBL_NOT_A_NUMBER;
    gmbl_number_verdict verdict = judge_mark(&parts, style);
    if (!gmbl_has_number(verdict)) return verdict;

    /* Without a decimal mark in it, strtod reads the text alike in every locale. */
    char text[MAX_DIGITS + 20];
    int decimals = parts.decimal_mark ? (int)parts.run_lengths[parts.run_count - 1] : 0;
    snprintf(text, sizeof text, "%s%se%d", parts.is_negative ? "-" : "", parts.digits,
             parts.exponent - decimals);
    *number = strtod(text, NULL);
    return isfinite(*number) ? verdict : GMBL_NOT_A_NUMBER;
}

const char *gmbl_explain_verdict(gmbl_number_verdict verdict)
{
    static const char *const explanations[GMBL_VERDICT_COUNT] = {
        [GMBL_GUESSED_FRACTION] =
            "is read as a fraction, though its point may group thousands: write a whole number "
            "without the point, or a fraction with more or fewer than three decimals",
        [GMBL_GUESSED_THOUSANDS] =
            "is read as thousands, as just one other number shows which mark is the decimal one: "
            "write a whole number without the mark, or a fraction with that number's mark",
        [GMBL_NOT_A_NUMBER] = "is not a number",
        [GMBL_BROKEN_FORMULA] = "is not a number but a formula's error",
        [GMBL_AMBIGUOUS_NUMBER] =
            "is ambiguous, as its mark may group thousands or start a fraction: write a whole "
            "number without the mark, or a fraction with more or fewer than three decimals",
        [GMBL_STRAY_DECIMAL_COMMA] =
            "has a decimal comma, but other numbers have a decimal point: use one mark throughout, "
            "or save the sheet with semicolons",
    };
    return explanations[verdict];
}

bool gmbl_drop_percent_sign(gmbl_span *cell)
{
    if (!gmbl_ends_with(*cell, "%")) return false;
    *cell = gmbl_trim_spaces((gmbl_span){cell->text, cell->length - 1});
    return true;
}

/* ---- Words ----------------------------------------------------------------------------------- */

static bool is_exactly(gmbl_span cell, const char *word)
{
    return cell.length == strlen(word) && gmbl_starts_with(cell, word);
}

bool gmbl_read_boolean(gmbl_span cell, bool is_expected, bool *boolean)
{
    /* False, and then true. The last two rows are Polish and Russian as Excel saves them, in
     * Windows-1250 and 1251, once they have been read as Windows-1252. */
    static const char *const words[][2] = {
        {"FALSCH", "WAHR"},      {"FAUX", "VRAI"},   {"FALSO", "VERDADERO"}, {"FALSO", "VERO"},
        {"FALSO", "VERDADEIRO"}, {"ONWAAR", "WAAR"}, {"FAŁSZ", "PRAWDA"},    {"ЛОЖЬ", "ИСТИНА"},
        {"FA£SZ", "PRAWDA"},     {"ËÎÆÜ", "ÈÑÒÈÍÀ"}};
    *boolean = gmbl_is_word(cell, "true") || gmbl_is_word(cell, "yes");
    if (*boolean || gmbl_is_word(cell, "false") || gmbl_is_word(cell, "no")) return true;
    for (size_t i = 0; i < 2 * (sizeof words / sizeof *words); i++) {
        const char *word = words[i / 2][i % 2];
        *boolean = i % 2 == 1;
        if (is_expected ? gmbl_compare_cells(cell, gmbl_span_of(word)) == 0
                        : is_exactly(cell, word))
            return true;
    }
    return false;
}

/* LibreOffice's own errors: "Err:502", "Fehler:502", "Err :502". */
static bool is_error_code(gmbl_span cell)
{
    static const char *const words[] = {"Err",    "Error", "Errore", "Erro",
                                        "Fehler", "Fout",  "Błąd",   "Ошибка"};
    gmbl_span word = gmbl_take_until(&cell, ":");
    cell = gmbl_trim_spaces(cell);
    if (take_digits(&cell).length != 3 || cell.length > 0) return false;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (is_exactly(gmbl_trim_spaces(word), words[i])) return true;
    return false;
}

static bool is_word_in_capitals(gmbl_span rest)
{
    if (take_digits(&rest).length > 0 || rest.length == 0) return false;
    while (rest.length > 0) {
        uint32_t code = take_letter(&rest);
        bool is_small = (code >= 'a' && code <= 'z') || (code >= 0x430 && code <= 0x45F);
        if (is_small || code == ' ' || code == '!' || code == '?') return false;
    }
    return true;
}

/* Each language has its own errors, in one shape: #REF!, #BEZUG!, #¿NOMBRE?, #ССЫЛКА!. */
bool gmbl_is_broken_formula(gmbl_span cell)
{
    static const char *const unmarked[] = {"N/A", "N/B", "N/D", "N/DISP",
                                           "NV",  "Н/Д", "Í/Ä", "GETTING_DATA"};
    if (!take_prefix(&cell, "#")) return is_error_code(cell);
    if (gmbl_ends_with(cell, "!") || gmbl_ends_with(cell, "?")) {
        gmbl_span word = {cell.text, cell.length - 1};
        return !gmbl_starts_with(word, " ") && is_word_in_capitals(gmbl_trim_spaces(word));
    }
    for (size_t i = 0; i < sizeof unmarked / sizeof *unmarked; i++)
        if (is_exactly(cell, unmarked[i])) return true;
    return false;
}
