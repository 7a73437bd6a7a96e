#include "base/messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* ---- Messages -------------------------------------------------------------------------------- */

static bool is_continuation(unsigned char byte)
{
    return (byte & 0xC0U) == 0x80U;
}

static size_t character_length(const unsigned char *text)
{
    size_t length = 1;
    while (text[0] >= 0xC0 && length < 4 && is_continuation(text[length]))
        length++;
    return length;
}

/* The control character that starts `text`, or -1. Terminals also obey U+0080 to U+009F. */
static int control_code(const unsigned char *text)
{
    if (text[0] < 0x20 || (text[0] >= 0x7F && text[0] < 0xA0)) return text[0];
    return text[0] == 0xC2 && text[1] >= 0x80 && text[1] < 0xA0 ? text[1] : -1;
}

static void format_escaped(char *line, size_t size, const char *format, va_list arguments)
{
    char raw[LINE_SIZE + 4] = "";
    (void)vsnprintf(raw, sizeof raw, format, arguments);

    size_t used = 0;
    for (const unsigned char *next = (const unsigned char *)raw; *next;) {
        if (*next >= ' ' && *next <= '~' && used + 1 < size) {
            line[used++] = (char)*next++;
            continue;
        }
        size_t length = character_length(next);
        char piece[16] = "";
        int code = control_code(next);
        if (code >= 0)
            (void)snprintf(piece, sizeof piece, "\\x%02X", (unsigned)code);
        else
            memcpy(piece, next, length);
        size_t written = strlen(piece);
        if (used + written >= size) break;
        memcpy(line + used, piece, written + 1);
        used += written;
        next += length;
    }
    line[used] = '\0';
}

void gmbi_format(char *line, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_escaped(line, size, format, arguments);
    va_end(arguments);
}

void gmbi_report(report *errors, gmb_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_escaped(errors->message, LINE_SIZE, format, arguments);
    va_end(arguments);
    errors->status = status;
}

number_text gmbi_number_text(double number, int digits)
{
    number_text result;
    (void)snprintf(result.text, sizeof result.text, "%.*g", digits, number);
    /* A locale's decimal mark can be several bytes long. */
    char *mark = result.text + strspn(result.text, "-0123456789");
    const char *fraction = mark + strcspn(mark, "0123456789");
    if (*mark != 'e' && *fraction) {
        *mark = '.';
        memmove(mark + 1, fraction, strlen(fraction) + 1);
    }
    return result;
}

/* ---- Suggestions ----------------------------------------------------------------------------- */

enum { LONGEST = GMB_MAX_NAME, SHORTEST_PART = 3, MOST_EDITS = 3 };

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

static bool same_letter(char left, char right)
{
    return gmbi_lower(left) == gmbi_lower(right);
}

/* The insertions, deletions, changes and swaps of neighbours that turn one into the other. */
static size_t edit_distance(const char *from, size_t from_length, const char *to, size_t to_length)
{
    size_t rows[3][LONGEST + 1] = {{0}};
    for (size_t j = 0; j <= to_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= from_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= to_length; j++) {
            size_t changed = above[j - 1] + !same_letter(from[i - 1], to[j - 1]);
            row[j] = smaller(changed, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(from[i - 1], to[j - 2]) &&
                same_letter(from[i - 2], to[j - 1]))
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[from_length % 3][to_length];
}

static bool is_part_of(const char *part, const char *whole)
{
    return strlen(part) >= SHORTEST_PART && strstr(whole, part);
}

/* Whether `word` is what other games call our field, method or hook `ours`. */
static bool is_usual_word_for(const char *word, const char *ours)
{
    static const char *const words[][2] = {
        {"charge",
         " durability max_durability hp hitpoints hit_points health capacity uses points "},
        {"absorption", " armor armour defense defence protection mitigation damage_reduction "},
        {"reduction", " flat flat_armor threshold damage_threshold "},
        {"protects", " immunity immunities immune_to "},
        {"covers", " coverage body_part body_parts "},
        {"priority", " layer order "},
        {"duration", " lifetime time length ttl seconds turns "},
        {"every", " interval period tick_rate tick_interval frequency "},
        {"tick_damage", " damage dot dps damage_per_tick damage_per_second "},
        {"tick_heal", " hot regen heal_per_tick "},
        {"extends", " parent inherits inherit base prototype "},
        {"description", " desc tooltip "},
        {"vitals", " hp max_hp health max_health hitpoints hit_points "},
        {"health", " hp hitpoints hit_points life "},
        {"items", " inventory equipment gear loadout "},
        {"team", " faction side "},
        {"source", " attacker instigator "},
        {"target", " victim defender "},
        {"owner", " holder wearer "},
        {"amount", " damage "},
        {"hit", " hurt damage take_damage "},
        {"give", " give_item add_item add_effect apply "},
        {"item", " has has_item get_item "},
        {"remove", " destroy delete "},
        {"avoid", " dodge evasion evade "},
        {"on_give", " on_equip on_pickup on_apply on_add on_wear "},
        {"on_remove", " on_unequip on_expire on_drop on_end "},
        {"on_damage", " on_hurt on_take_damage on_damage_taken "},
        {"on_deal", " on_attack on_damage_dealt "},
        {"on_death", " on_die "},
    };
    const size_t length = strlen(word);
    for (size_t i = 0; length > 0 && i < COUNT_OF(words); i++) {
        if (strcmp(words[i][0], ours) != 0) continue;
        for (const char *at = strstr(words[i][1] + 1, word); at; at = strstr(at + 1, word))
            if (at[-1] == ' ' && at[length] == ' ') return true;
    }
    return false;
}

void gmbi_consider(suggestion *search, const char *candidate)
{
    size_t length = strlen(search->unknown);
    size_t candidate_length = strlen(candidate);
    if (length > LONGEST || candidate_length > LONGEST) return;
    if (search->excluded && strcmp(candidate, search->excluded) == 0) return;

    const bool is_other_word = is_usual_word_for(search->unknown, candidate);
    size_t distance =
        is_other_word ? 0 : edit_distance(search->unknown, length, candidate, candidate_length);
    if (distance > smaller((smaller(length, candidate_length) + 1) / 2, MOST_EDITS)) {
        /* 'belt' for 'shield_belt' is many edits away, and still a good guess. */
        if (!is_part_of(search->unknown, candidate) && !is_part_of(candidate, search->unknown))
            return;
    }
    bool nearer = !search->best || distance < search->distance ||
                  (distance == search->distance && strcmp(candidate, search->best) < 0);
    if (!nearer) return;
    search->best = candidate;
    search->distance = distance;
    search->is_other_word = is_other_word;
}

const char *gmbi_hint(suggestion *search)
{
    if (!search->best) return "";
    (void)snprintf(search->hint, sizeof search->hint, " (did you mean '%s'?)", search->best);
    return search->hint;
}

const char *gmb_nearest(const char *unknown, const char *const *candidates, size_t count)
{
    suggestion search = {.unknown = unknown};
    for (size_t i = 0; unknown && candidates && i < count; i++)
        if (candidates[i]) gmbi_consider(&search, candidates[i]);
    return search.best;
}
