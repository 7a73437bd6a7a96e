#include "sheets/findings.h"

#include <stdio.h>

/* ---- Mistakes -------------------------------------------------------------------------------- */

static const char *without_folders(const char *path)
{
    for (const char *next = path; *next; next++)
        if (*next == '/' || *next == '\\') path = next + 1;
    return path;
}

gmb_status gmbl_note_mistake(gmbl_mistakes *mistakes, const gmbl_csv *csv, gmb_status status)
{
    if (status != GMB_INVALID) return status == GMB_OK ? GMB_OK : gmbl_blame_row(csv, status);
    bool is_first = mistakes->length == 0;
    size_t room = sizeof mistakes->text - mistakes->length;
    size_t length = mistakes->unlisted_count > 0
                        ? room
                        : (size_t)snprintf(mistakes->text + mistakes->length, room, "%s%s:%lu: %s",
                                           is_first ? "" : "; ",
                                           is_first ? csv->path : without_folders(csv->path),
                                           (unsigned long)csv->row, gmb_message(csv->world));
    if (length < room)
        mistakes->length += length;
    else if (is_first)
        return gmbl_blame_row(csv, status); /* It fills a message alone. */
    else
        mistakes->unlisted_count++;
    return GMB_OK;
}

gmb_status gmbl_refuse_mistakes(const gmbl_mistakes *mistakes, const gmbl_csv *csv,
                                bool has_read_all)
{
    int length = (int)mistakes->length;
    if (length == 0) return GMB_OK;
    if (mistakes->unlisted_count == 0)
        return gmbl_fail(csv->world, GMB_INVALID, "%.*s", length, mistakes->text);
    return gmbl_fail(csv->world, GMB_INVALID, "%.*s; and %s%lu more", length, mistakes->text,
                     has_read_all ? "" : "at least ", (unsigned long)mistakes->unlisted_count);
}

/* ---- Doubts ---------------------------------------------------------------------------------- */

enum { WARNING_SIZE = 1024 };

void gmbl_note_doubt(gmbl_doubt *doubt, size_t row, const char *cell, const char *heading)
{
    if (doubt->count++ > 0) return;
    doubt->row = row;
    doubt->heading = heading;
    snprintf(doubt->cell, sizeof doubt->cell, "%.*s", GMBL_QUOTED(cell));
}

gmb_status gmbl_warn_of_cells(const gmbl_doubt *doubt, const gmbl_csv *csv, const char *reason)
{
    if (doubt->count == 0) return GMB_OK;
    char others[sizeof " (and 18446744073709551615 more like it)"] = "";
    if (doubt->count > 1)
        snprintf(others, sizeof others, " (and %lu more like it)", (unsigned long)doubt->count - 1);
    char warning[WARNING_SIZE];
    snprintf(warning, sizeof warning, "%s:%lu: '%s' in column '%.*s'%s %s", csv->path,
             (unsigned long)doubt->row, doubt->cell, GMBL_QUOTED(doubt->heading), others, reason);
    return gmb_warn(csv->world, warning);
}

gmb_status gmbl_warn_of_skipped_rows(const gmbl_doubt *doubt, const gmbl_csv *csv)
{
    if (doubt->count == 0) return GMB_OK;
    char warning[WARNING_SIZE];
    snprintf(warning, sizeof warning, "%s:%lu: skipped %lu %s with no name under '%.*s'%s",
             csv->path, (unsigned long)doubt->row, (unsigned long)doubt->count,
             doubt->count > 1 ? "rows" : "row", GMBL_QUOTED(doubt->heading),
             doubt->count > 1 ? ", of which this is the first" : "");
    return gmb_warn(csv->world, warning);
}
