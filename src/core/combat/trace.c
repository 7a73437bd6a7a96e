#include "combat/trace.h"

#include "state/hit_record.h"
#include "state/hooks.h"
#include "state/running.h"

#include <string.h>

/* ---- Noting steps ---------------------------------------------------------------------------- */

void gmbi_remember_parts(hit_state *hit)
{
    hit->traced_amount = gmbi_total(hit);
    hit->traced_count = hit->part_count;
    memcpy(hit->traced_parts, hit->parts, hit->part_count * sizeof(hit_part));
}

/* Returns how many it listed, which is none if there was no room. */
static size_t list_changes(gmb_world *world, hit_record *record, const gmb_part_change *changes,
                           size_t count)
{
    array *list = &record->changes;
    if (!count ||
        !gmbi_succeeded(world, gmbi_array_reserve(&world->heap, list, count, sizeof *changes)))
        return 0;
    memcpy((gmb_part_change *)list->entries + list->count, changes, count * sizeof *changes);
    list->count += count;
    return count;
}

void gmbi_start_trace(gmb_world *world, hit_state *hit)
{
    hit->traced = true;
    gmbi_remember_parts(hit);
    gmbi_publish(world, hit);
    gmb_part_change sent[GMB_MAX_PARTS] = {{NULL, 0, 0}};
    for (size_t i = 0; i < hit->part_count; i++)
        sent[i] = (gmb_part_change){hit->parts[i].type->name->text, 0, hit->parts[i].amount};
    hit->record->first_type = sent->type;
    if (hit->part_count > 1)
        hit->record->sent_count = list_changes(world, hit->record, sent, hit->part_count);
}

/* Pairs each part with an earlier one of its type, since a hook may have reordered them. */
static size_t find_changes(const hit_state *hit, gmb_part_change changes[GMB_MAX_PARTS * 2])
{
    const hit_part *old = hit->traced_parts;
    if (hit->part_count == 1 && hit->traced_count == 1 && old->type == hit->parts->type) return 0;
    size_t count = 0;
    bool is_paired[GMB_MAX_PARTS] = {false};
    for (const hit_part *part = hit->parts; part < hit->parts + hit->part_count; part++) {
        size_t i = 0;
        while (i < hit->traced_count && (is_paired[i] || old[i].type != part->type))
            i++;
        const double before = i < hit->traced_count ? old[i].amount : 0;
        if (i < hit->traced_count) is_paired[i] = true;
        if (before != part->amount)
            changes[count++] = (gmb_part_change){part->type->name->text, before, part->amount};
    }
    for (size_t i = 0; i < hit->traced_count; i++)
        if (!is_paired[i] && old[i].amount > 0)
            changes[count++] = (gmb_part_change){old[i].type->name->text, old[i].amount, 0};
    return count;
}

gmb_step *gmbi_add_step(gmb_world *world, hit_state *hit, const char *step, const definition *by)
{
    hit_record *record = hit->record;
    trace_step added = {.shown = {.step = step,
                                  .by = by ? by->name->text : "friendly_fire",
                                  .origin = by ? by->origin : "builtin",
                                  .before = hit->traced_amount,
                                  .after = gmbi_total(hit)},
                        .first_change = record->changes.count};
    gmb_part_change changes[GMB_MAX_PARTS * 2];
    added.shown.change_count = list_changes(world, record, changes, find_changes(hit, changes));
    gmbi_remember_parts(hit);

    record->steps.count = record->shown.step_count;
    if (!gmbi_succeeded(world, gmbi_array_push(&world->heap, &record->steps, &added, sizeof added)))
        return NULL;
    return &((trace_step *)record->steps.entries)[record->shown.step_count++].shown;
}

void gmbi_add_step_if_changed(gmb_world *world, hit_state *hit, const char *step,
                              const definition *by)
{
    gmb_part_change changes[GMB_MAX_PARTS * 2];
    if (gmbi_total(hit) != hit->traced_amount || find_changes(hit, changes) > 0)
        gmbi_add_step(world, hit, step, by);
}

void gmbi_add_skipped(gmb_world *world, hit_state *hit, const item_state *item, const char *why)
{
    hit_record *record = hit->record;
    const skipped_piece added = {{item->definition->name->text, item->definition->origin, why},
                                 item};
    record->skipped.count = record->shown.skipped_count;
    if (gmbi_succeeded(world,
                       gmbi_array_push(&world->heap, &record->skipped, &added, sizeof added)))
        record->shown.skipped_count++;
}

void gmbi_explain_skipped(hit_state *hit, const item_state *item, const char *why)
{
    skipped_piece *pieces = hit->record->skipped.entries;
    for (size_t i = 0; i < hit->record->shown.skipped_count; i++)
        if (pieces[i].item == item) pieces[i].shown.why = why;
}

void gmbi_unlist_skipped(hit_state *hit, const item_state *item)
{
    skipped_piece *pieces = hit->record->skipped.entries;
    size_t kept = 0;
    for (size_t i = 0; i < hit->record->shown.skipped_count; i++)
        if (pieces[i].item != item) pieces[kept++] = pieces[i];
    hit->record->shown.skipped_count = kept;
}

void gmbi_list_followup(gmb_world *world, const hit_state *hit)
{
    hit_record *root = world->call.previewed;
    if (!root || root == hit->record) return;
    const gmb_hit *shown = &hit->record->shown;
    gmb_status status =
        gmbi_array_push(&world->heap, &root->followups, &shown, sizeof(const gmb_hit *));
    if (!gmbi_succeeded(world, status)) return;
    root->shown.followup_count++;
    gmb_hit_keep(world, shown);
}

/* ---- Writing the table ----------------------------------------------------------------------- */

enum { CELL_SIZE = GMB_MAX_NAME * 4 + 32, MAX_FOLLOWUPS_SHOWN = 12 };
enum { STEP, BY, MOD, BEFORE, AFTER, CHARGE, COLUMN_COUNT };

typedef struct page {
    char *buffer;
    size_t size, length; /* the length goes on counting once the buffer is full */
} page;

typedef struct cell {
    char text[CELL_SIZE];
} cell;

static void put_text(page *out, const char *text)
{
    for (; *text; text++, out->length++)
        if (out->length + 1 < out->size) out->buffer[out->length] = *text;
}

#define PUT_FORMATTED(out, ...)                      \
    do {                                             \
        char line[LINE_SIZE];                        \
        gmbi_format(line, sizeof line, __VA_ARGS__); \
        put_text(out, line);                         \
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

int gmb_character_width(uint32_t code)
{
    /* Combining marks, and then East Asian scripts and emoji. */
    static const struct {
        uint32_t first, last;
        int width;
    } unusual[] = {{0x0300, 0x036F, 0},  {0x200B, 0x200F, 0}, {0xFE00, 0xFE0F, 0},
                   {0x1100, 0x115F, 2},  {0x2E80, 0xA4CF, 2}, {0xAC00, 0xD7A3, 2},
                   {0xF900, 0xFAFF, 2},  {0xFF00, 0xFF60, 2}, {0x1F300, 0x1FAFF, 2},
                   {0x20000, 0x3FFFD, 2}};
    for (size_t i = 0; code > 0x7F && i < COUNT_OF(unusual); i++)
        if (code >= unusual[i].first && code <= unusual[i].last) return unusual[i].width;
    return 1;
}

/* The columns that UTF-8 takes in a terminal. */
static size_t width_of(const char *text)
{
    size_t width = 0;
    for (const unsigned char *next = (const unsigned char *)text; *next;) {
        uint32_t code = *next++;
        if (code >= 0xC0) code &= code >= 0xE0 ? 0x0FU : 0x1FU;
        for (; (*next & 0xC0U) == 0x80U; next++)
            code = code << 6U | (*next & 0x3FU);
        width += (size_t)gmb_character_width(code);
    }
    return width;
}

typedef struct table_row {
    cell cells[COLUMN_COUNT];
} table_row;

/* The table is gone through twice: to measure its columns, with no page, and then to write it. */
typedef struct table {
    page *out;
    size_t widths[COLUMN_COUNT];
} table;

static void add_row(table *steps, const table_row *row)
{
    size_t gap = 0;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        const char *text = row->cells[column].text;
        if (width_of(text) > steps->widths[column]) steps->widths[column] = width_of(text);
        if (!steps->out) continue;
        const size_t padding = steps->widths[column] - width_of(text);
        const bool is_number = column == BEFORE || column == AFTER;
        for (gap += is_number ? 2 + padding : 2; *text && gap > 0; gap--)
            put_text(steps->out, " ");
        put_text(steps->out, text);
        if (!is_number) gap += padding;
    }
    if (steps->out) put_text(steps->out, "\n");
}

static void add_step(table *steps, const gmb_hit *hit, size_t index)
{
    const gmb_step *step = gmb_hit_step(hit, index);
    table_row row = {{text_cell(step->step), text_cell(step->by), text_cell(step->origin),
                      number_cell(step->before), number_cell(step->after), text_cell("")}};
    if (step->spent > 0)
        gmbi_format(row.cells[CHARGE].text, CELL_SIZE, "-%s%s", number_cell(step->spent).text,
                    step->broke ? ", broke" : "");
    add_row(steps, &row);

    row.cells[STEP] = row.cells[MOD] = row.cells[CHARGE] = text_cell("");
    for (size_t i = 0; i < step->change_count; i++) {
        const gmb_part_change *change = gmb_hit_step_change(hit, index, i);
        gmbi_format(row.cells[BY].text, CELL_SIZE, "  %s", change->type);
        row.cells[BEFORE] = number_cell(change->before);
        row.cells[AFTER] = number_cell(change->after);
        add_row(steps, &row);
    }
}

static void put_steps(page *out, const gmb_hit *hit)
{
    static const table_row heading = {
        {{"step"}, {"by"}, {"mod"}, {"before"}, {"after"}, {"charge"}}};
    table steps = {NULL, {0}};
    for (int pass = 0; pass < 2; pass++, steps.out = out) {
        add_row(&steps, &heading);
        for (size_t i = 0; i < hit->step_count; i++)
            add_step(&steps, hit, i);
    }
}

static void put_part(page *out, size_t index, double amount, const char *type)
{
    PUT_FORMATTED(out, "%s%s %s", index ? " + " : "", number_cell(amount).text, type);
}

/* Only a trace remembers how the amount was divided when it came. */
static void put_what_was_sent(page *out, const gmb_hit *hit)
{
    const size_t sent_count = gmb_hit_step(hit, 0) ? gmbi_record_of(hit)->sent_count : 0;
    for (size_t i = 0; i < sent_count; i++) {
        const gmb_part_change *sent = gmbi_record_of(hit)->changes.entries;
        put_part(out, i, sent[i].after, sent[i].type);
    }
    if (sent_count) return;

    if (gmb_hit_step(hit, 0)) {
        put_part(out, 0, hit->raw, gmbi_record_of(hit)->first_type);
    } else if (hit->traced && hit->part_count > 1) {
        for (size_t i = 0; i < hit->part_count; i++)
            put_part(out, i, hit->parts[i].amount, hit->parts[i].type);
    } else {
        put_part(out, 0, hit->raw, hit->type);
        for (size_t i = 1; i < hit->part_count; i++)
            PUT_FORMATTED(out, " and %s", hit->parts[i].type);
    }
}

static void put_headline(page *out, const gmb_hit *hit)
{
    put_what_was_sent(out, hit);
    PUT_FORMATTED(out, " on %s", hit->target_name);
    if (hit->bone) PUT_FORMATTED(out, " (%s)", hit->bone);
    if (hit->item.serial) PUT_FORMATTED(out, " from %s", hit->item_name);
}

static void put_dealt(page *out, const gmb_hit *hit)
{
    PUT_FORMATTED(out, "dealt %s", number_cell(hit->dealt).text);
    if (hit->part_count > 1 && hit->dealt > 0) {
        put_text(out, " (");
        for (size_t i = 0; i < hit->part_count; i++)
            put_part(out, i, hit->parts[i].dealt, hit->parts[i].type);
        put_text(out, ")");
    }
    if (hit->overkill > 0) PUT_FORMATTED(out, " (%s overkill)", number_cell(hit->overkill).text);
}

static void put_outcome(page *out, const gmb_hit *hit)
{
    if (hit->blocked) {
        PUT_FORMATTED(out, "blocked: %s", hit->blocked);
    } else if (!hit->landed) {
        PUT_FORMATTED(out, "%s so far", number_cell(hit->amount).text);
    } else {
        put_dealt(out, hit);
        if (hit->rescued)
            PUT_FORMATTED(out, ", rescued by %s (%s)", hit->rescued_by, hit->rescued_origin);
        if (hit->killed)
            put_text(out, ", killed");
        else if (hit->dealt > 0 || hit->left > 0)
            PUT_FORMATTED(out, ", %s %s left", number_cell(hit->left).text, hit->vital);
    }
}

size_t gmb_hit_format(const gmb_hit *hit, char *buffer, size_t size)
{
    page out = {buffer, buffer ? size : 0, 0};
    if (hit) {
        put_headline(&out, hit);
        put_text(&out, gmb_hit_step(hit, 0) ? "\n" : ": ");
        if (gmb_hit_step(hit, 0)) {
            put_steps(&out, hit);
            put_text(&out, "  ");
        }
        put_outcome(&out, hit);
    }
    for (size_t i = 0; i < MAX_FOLLOWUPS_SHOWN && gmb_hit_followup(hit, i); i++) {
        put_text(&out, "\n  then ");
        put_headline(&out, gmb_hit_followup(hit, i));
        put_text(&out, ": ");
        put_outcome(&out, gmb_hit_followup(hit, i));
    }
    if (hit && gmb_hit_followup(hit, MAX_FOLLOWUPS_SHOWN)) {
        put_text(&out, "\n");
        PUT_FORMATTED(&out, "  and %.0f more", (double)(hit->followup_count - MAX_FOLLOWUPS_SHOWN));
    }
    if (buffer && size) buffer[out.length < out.size ? out.length : out.size - 1] = '\0';
    return out.length;
}
