/* A hit as text: a headline, a table of its steps, its outcome and its follow-ups. */
#include "state/records.h"

#include <string.h>

enum { CELL_SIZE = GMB_MAX_NAME * 4 + 32, MAX_FOLLOWUPS_SHOWN = 12 };
enum { STEP, BY, MOD, BEFORE, AFTER, CHARGE, COLUMN_COUNT };

typedef struct page {
    char *buffer;
    size_t size, length; /* the length goes on counting once the buffer is full */
} page;

typedef struct cell {
    char text[CELL_SIZE];
} cell;

static void put(page *out, const char *text)
{
    for (; *text; text++, out->length++)
        if (out->length + 1 < out->size) out->buffer[out->length] = *text;
}

#define PUT_FORMATTED(out, ...)                      \
    do {                                             \
        char line[LINE_SIZE];                        \
        gmbi_format(line, sizeof line, __VA_ARGS__); \
        put(out, line);                              \
    } while (0)

static cell text_cell(const char *text)
{
    cell result;
    gmbi_format(result.text, sizeof result.text, "%s", text);
    return result;
}

static cell number_cell(double number)
{
    return text_cell(gmbi_number_text(number, number < 1e5 ? 6 : 15).text);
}

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += ((unsigned char)*text & 0xC0U) != 0x80U;
    return width;
}

/* Row 0 is the heading. */
static void fill_row(const gmb_hit *hit, size_t row, cell cells[COLUMN_COUNT])
{
    static const char *const headings[] = {"step", "by", "mod", "before", "after", "charge"};
    for (int column = 0; column < COLUMN_COUNT; column++)
        cells[column] = text_cell(row ? "" : headings[column]);
    const gmb_step *step = row ? gmb_hit_step(hit, row - 1) : NULL;
    if (!step) return;
    cells[STEP] = text_cell(step->step);
    cells[BY] = text_cell(step->by);
    cells[MOD] = text_cell(step->origin);
    cells[BEFORE] = number_cell(step->before);
    cells[AFTER] = number_cell(step->after);
    if (step->spent > 0)
        gmbi_format(cells[CHARGE].text, CELL_SIZE, "-%s%s", number_cell(step->spent).text,
                    step->broke ? ", broke" : "");
}

static void put_row(page *out, const cell cells[COLUMN_COUNT], const size_t widths[COLUMN_COUNT])
{
    size_t gap = 0;
    for (int column = 0; column < COLUMN_COUNT && *cells[column].text; column++) {
        size_t padding = widths[column] - width_of(cells[column].text);
        bool is_number = column == BEFORE || column == AFTER;
        for (gap += is_number ? 2 + padding : 2; gap > 0; gap--)
            put(out, " ");
        put(out, cells[column].text);
        gap = is_number ? 0 : padding;
    }
    put(out, "\n");
}

static void put_steps(page *out, const gmb_hit *hit)
{
    cell cells[COLUMN_COUNT];
    size_t widths[COLUMN_COUNT] = {0};
    for (size_t row = 0; row <= hit->step_count; row++) {
        fill_row(hit, row, cells);
        for (int column = 0; column < COLUMN_COUNT; column++)
            if (width_of(cells[column].text) > widths[column])
                widths[column] = width_of(cells[column].text);
    }
    for (size_t row = 0; row <= hit->step_count; row++) {
        fill_row(hit, row, cells);
        put_row(out, cells, widths);
    }
}

static void put_headline(page *out, const gmb_hit *hit)
{
    /* A hook may print its hit without having kept it. */
    const char *target = hit->finished ? hit->target_name : gmbi_record_of(hit)->target->name->text;
    PUT_FORMATTED(out, "%s %s on %s", number_cell(hit->raw).text, hit->type, target);
    if (hit->bone) PUT_FORMATTED(out, " (%s)", hit->bone);
    if (hit->item.serial) PUT_FORMATTED(out, " from %s", hit->item_name);
}

static void put_outcome(page *out, const gmb_hit *hit)
{
    if (hit->blocked) {
        PUT_FORMATTED(out, "blocked: %s", hit->blocked);
    } else if (!hit->finished && !gmbi_record_of(hit)->has_landed) {
        PUT_FORMATTED(out, "%s so far", number_cell(hit->amount).text);
    } else {
        PUT_FORMATTED(out, "dealt %s", number_cell(hit->dealt).text);
        if (hit->overkill > 0)
            PUT_FORMATTED(out, " (%s overkill)", number_cell(hit->overkill).text);
        if (hit->rescued)
            PUT_FORMATTED(out, ", rescued by %s (%s)", hit->rescued_by, hit->rescued_origin);
        if (hit->killed)
            put(out, ", killed");
        else if (hit->dealt > 0 || hit->left > 0)
            PUT_FORMATTED(out, ", %s %s left", number_cell(hit->left).text, hit->vital);
    }
}

size_t gmb_hit_format(const gmb_hit *hit, char *buffer, size_t size)
{
    page out = {buffer, buffer ? size : 0, 0};
    if (hit) {
        put_headline(&out, hit);
        put(&out, hit->step_count ? "\n" : ": ");
        if (hit->step_count) {
            put_steps(&out, hit);
            put(&out, "  ");
        }
        put_outcome(&out, hit);
    }
    for (size_t i = 0; i < MAX_FOLLOWUPS_SHOWN && gmb_hit_followup(hit, i); i++) {
        put(&out, "\n  then ");
        put_headline(&out, gmb_hit_followup(hit, i));
        put(&out, ": ");
        put_outcome(&out, gmb_hit_followup(hit, i));
    }
    if (hit && hit->followup_count > MAX_FOLLOWUPS_SHOWN) {
        put(&out, "\n");
        PUT_FORMATTED(&out, "  and %.0f more", (double)(hit->followup_count - MAX_FOLLOWUPS_SHOWN));
    }
    if (buffer && size) buffer[out.length < out.size ? out.length : out.size - 1] = '\0';
    return out.length;
}
