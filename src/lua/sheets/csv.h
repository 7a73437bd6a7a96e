/* The reader of CSV files, as spreadsheets save them and people type them. */
#ifndef GMBL_CSV_H
#define GMBL_CSV_H

#include "base/arena.h"
#include "base/text.h"

/* The most bytes that gmbl_decode writes for a file. */
size_t gmbl_decoded_size(gmbl_span file);

/* Reads UTF-8, UTF-16 or Windows-1252 into `text`, and sets `length`. Returns why the file is not
 * such text and what to do about it, or NULL. */
const char *gmbl_decode(gmbl_span file, char *text, size_t *length);

/* A copy of this struct reads on from the same place. */
typedef struct gmbl_csv {
    gmb_world *world; /* gets the messages */
    const char *path;
    char separator;
    size_t column_count; /* the cells of the header */
    size_t row;          /* the number of the row that was read last, as a spreadsheet shows it */
    gmbl_span rest;
} gmbl_csv;

/* Cells are UTF-8, and have lost their quotes and the spaces around them. */
typedef struct gmbl_row {
    const char **cells;
    size_t count; /* at most the header's; 0 at the end of the file */
} gmbl_row;

/* Reads a file that is within the limit on a sheet's size. */
gmb_status gmbl_read_csv_file(gmb_world *world, gmbl_arena *memory, const char *path,
                              gmbl_span *file);

/* The headings that mark a row as the header, as the keys of a map. */
typedef struct gmbl_headings {
    gmb_field *entries;
    size_t count;
} gmbl_headings;

void gmbl_sort_headings(gmbl_headings headings);

/* The entry of sorted headings that the cell is, in any case, or NULL. */
const gmb_field *gmbl_find_heading(gmbl_headings headings, gmbl_span cell);

/* `csv` has its world and path. This decodes the file into `memory`, and finds the separator and
 * the header, which is the first row with all of the sorted headings. The header is read next. */
gmb_status gmbl_open_csv(gmbl_csv *csv, gmbl_arena *memory, gmbl_span file, gmbl_headings wanted);

/* Reads the next row that is not blank into `memory`. A failure does not name the row, and reading
 * can go on after it. */
gmb_status gmbl_read_row(gmbl_csv *csv, gmbl_arena *memory, gmbl_row *row);

enum { GMBL_QUOTED_LENGTH = 80 };

/* How many bytes of a cell a message quotes. They are whole characters. */
int gmbl_quoted_length(const char *cell);

/* The arguments of a "%.*s". */
#define GMBL_QUOTED(cell) gmbl_quoted_length(cell), (cell)

/* Puts "path:row: " before the world's message, and returns `status`. */
gmb_status gmbl_blame_row(const gmbl_csv *csv, gmb_status status);

#endif
