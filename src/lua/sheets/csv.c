#include "sheets/csv.h"

#include "base/system.h"
#include "base/text.h"
#include "sheets/cells.h"

#include <errno.h>
#include <stdio.h>

/* ---- Decoding -------------------------------------------------------------------------------- */

#define SAVE_AS_CSV "save the sheet as CSV (UTF-8), and name that file"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATES_END = 0xE000 };

static uint32_t byte_at(gmbl_span file, size_t index)
{
    return (unsigned char)file.text[index];
}

/* The length of the well-formed UTF-8 character that starts a span, or 0. */
static size_t utf8_length(gmbl_span rest)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t first = byte_at(rest, 0);
    if (first < 0x80) return 1;
    size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC0 || first > 0xF4 || length > rest.length) return 0;
    uint32_t code = first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((byte_at(rest, i) & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte_at(rest, i) & 0x3F);
    }
    bool is_surrogate = code >= HIGH_SURROGATE && code < SURROGATES_END;
    return code >= least[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

static bool is_utf8(gmbl_span rest)
{
    size_t length;
    while (rest.length > 0 && (length = utf8_length(rest)) > 0)
        gmbl_skip(&rest, length);
    return rest.length == 0;
}

/* Returns the end of what it wrote. */
static char *put_utf8(char *text, uint32_t code)
{
    static const uint32_t lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *text++ = (char)(lead_bits[following] | code >> (6 * following));
    while (following-- > 0)
        *text++ = (char)(0x80 | (code >> (6 * following) & 0x3F));
    return text;
}

static char *put_windows_1252(char *text, gmbl_span file)
{
    /* The bytes 0x80 to 0x9F. Every other byte is its own code point. */
    static const uint16_t punctuation[] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    for (size_t i = 0; i < file.length; i++) {
        uint32_t byte = byte_at(file, i);
        text = put_utf8(text, byte >= 0x80 && byte < 0xA0 ? punctuation[byte - 0x80] : byte);
    }
    return text;
}

static uint32_t unit_at(gmbl_span file, size_t index, bool is_big_endian)
{
    return byte_at(file, index + !is_big_endian) << 8 | byte_at(file, index + is_big_endian);
}

/* NULL if the file ends in the middle of a character. */
static char *put_utf16(char *text, gmbl_span file)
{
    bool is_big_endian = file.text[0] == '\0' || gmbl_starts_with(file, "\xFE\xFF");
    if (file.length % 2 != 0) return NULL;
    for (size_t i = unit_at(file, 0, is_big_endian) == 0xFEFF ? 2 : 0; i < file.length; i += 2) {
        uint32_t code = unit_at(file, i, is_big_endian);
        if (code >= HIGH_SURROGATE && code < SURROGATES_END) {
            i += 2;
            uint32_t low = i < file.length ? unit_at(file, i, is_big_endian) : 0;
            if (code >= LOW_SURROGATE || low < LOW_SURROGATE || low >= SURROGATES_END) return NULL;
            code = 0x10000 + ((code - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
        }
        text = put_utf8(text, code);
    }
    return text;
}

size_t gmbl_decoded_size(gmbl_span file)
{
    /* One byte of Windows-1252 takes up to three. */
    return !gmbl_is_utf16(file.text, file.length) && is_utf8(file) ? file.length : file.length * 3;
}

const char *gmbl_decode(gmbl_span file, char *text, size_t *length)
{
    if (gmbl_starts_with(file, "PK\3\4"))
        return "this is a workbook (.xlsx or .ods) or a zip file, not CSV: " SAVE_AS_CSV;
    if (gmbl_starts_with(file, "\xD0\xCF\x11\xE0"))
        return "this is a workbook (.xls), not CSV: " SAVE_AS_CSV;

    size_t mark_size = gmbl_byte_order_mark_size(file.text, file.length);
    gmbl_skip(&file, mark_size);
    char *end;
    if (mark_size == 0 && gmbl_is_utf16(file.text, file.length))
        end = put_utf16(text, file);
    else if (is_utf8(file))
        end = (char *)memcpy(text, file.text, file.length) + file.length;
    else
        end = mark_size == 0 ? put_windows_1252(text, file) : NULL;
    if (!end) return "the text is cut short or mixes encodings: " SAVE_AS_CSV;

    *length = gmbl_unify_line_ends(text, (size_t)(end - text));
    if (*length > 0 && text[*length - 1] == '\x1A') --*length; /* DOS's end of file */
    return memchr(text, '\0', *length) ? "the file is not text: " SAVE_AS_CSV : NULL;
}

/* ---- Rows and cells -------------------------------------------------------------------------- */

enum { MAX_MEBIBYTES = 16, MAX_COLUMNS = 16384 };

typedef enum cell_end { MORE_CELLS, END_OF_ROW, NO_CLOSING_QUOTE, TEXT_AFTER_QUOTE } cell_end;

typedef struct raw_cell {
    gmbl_span text; /* inside any quotes, with each quote in it still doubled */
    bool is_quoted;
    cell_end end;
} raw_cell;

gmb_status gmbl_blame_row(const gmbl_csv *csv, gmb_status status)
{
    return gmbl_fail(csv->world, status, "%s:%lu: %s", csv->path, (unsigned long)csv->row,
                     gmb_message(csv->world));
}

int gmbl_quoted_length(const char *cell)
{
    int length = 0;
    while (length < GMBL_QUOTED_LENGTH && cell[length])
        length++;
    while (length > 0 && ((unsigned char)cell[length] & 0xC0) == 0x80)
        length--;
    return length;
}

/* ---- Cells ---- */

/* Takes all up to the next separator or line end, and that too. */
static raw_cell take_plain_cell(gmbl_span *rest, char separator)
{
    size_t length = 0;
    while (length < rest->length && rest->text[length] != separator && rest->text[length] != '\n')
        length++;
    bool is_last = length == rest->length || rest->text[length] == '\n';
    raw_cell cell = {gmbl_trim_spaces((gmbl_span){rest->text, length}), false,
                     is_last ? END_OF_ROW : MORE_CELLS};
    gmbl_skip(rest, length < rest->length ? length + 1 : length);
    return cell;
}

static raw_cell take_cell(gmbl_span *rest, char separator)
{
    const char *end = rest->text + rest->length;
    raw_cell plain = take_plain_cell(rest, separator);
    if (!gmbl_starts_with(plain.text, "\"")) return plain;

    const char *start = plain.text.text + 1;
    const char *quote = memchr(start, '"', (size_t)(end - start));
    while (quote && quote + 1 < end && quote[1] == '"')
        quote = memchr(quote + 2, '"', (size_t)(end - quote - 2));
    if (!quote) return (raw_cell){.end = NO_CLOSING_QUOTE};

    *rest = (gmbl_span){quote + 1, (size_t)(end - quote - 1)};
    raw_cell after = take_plain_cell(rest, separator);
    return (raw_cell){gmbl_trim_spaces((gmbl_span){start, (size_t)(quote - start)}), true,
                      after.text.length > 0 ? TEXT_AFTER_QUOTE : after.end};
}

/* NULL if memory runs out. */
static const char *copy_cell(gmbl_arena *memory, raw_cell cell)
{
    if (cell.text.length == 0) return "";
    char *copy = gmbl_arena_allocate(memory, cell.text.length + 1);
    for (size_t from = 0, to = 0; copy && from < cell.text.length; from++) {
        copy[to++] = cell.text.text[from];
        if (cell.is_quoted && cell.text.text[from] == '"') from++;
    }
    return copy;
}

/* ---- Headings ---- */

static int compare_with_heading(const void *cell, const void *heading)
{
    gmbl_span key = gmbl_trim_spaces(gmbl_span_of(((const gmb_field *)heading)->key));
    return gmbl_compare_cells(*(const gmbl_span *)cell, key);
}

static int compare_headings(const void *left, const void *right)
{
    gmbl_span key = gmbl_trim_spaces(gmbl_span_of(((const gmb_field *)left)->key));
    return compare_with_heading(&key, right);
}

void gmbl_sort_headings(gmbl_headings headings)
{
    qsort(headings.entries, headings.count, sizeof *headings.entries, compare_headings);
}

const gmb_field *gmbl_find_heading(gmbl_headings headings, gmbl_span cell)
{
    return bsearch(&cell, headings.entries, headings.count, sizeof *headings.entries,
                   compare_with_heading);
}

typedef struct header_search {
    gmbl_headings wanted;
    size_t rows_tried;
    size_t *last_seen; /* for each heading, `rows_tried` at the last row that had it */
    gmbl_csv nearest;  /* about to read the first row with the most headings */
    size_t nearest_count;
} header_search;

/* Whether the cell is a heading that this row has not had yet. */
static bool is_new_heading(header_search *search, gmbl_span cell)
{
    const gmb_field *found = gmbl_find_heading(search->wanted, cell);
    if (!found) return false;
    size_t *last_seen = &search->last_seen[found - search->wanted.entries];
    bool is_new = *last_seen != search->rows_tried;
    *last_seen = search->rows_tried;
    return is_new;
}

/* ---- Rows ---- */

typedef struct row_shape {
    size_t cell_count;
    size_t filled_count; /* up to the last cell that is not empty */
    size_t heading_count;
    cell_end end;
} row_shape;

/* Takes a row off `rest` without copying it. `search` may be NULL. */
static row_shape skip_row(gmbl_span *rest, char separator, header_search *search)
{
    row_shape shape = {.end = MORE_CELLS};
    if (search) search->rows_tried++;
    while (shape.end == MORE_CELLS) {
        raw_cell cell = take_cell(rest, separator);
        shape.end = cell.end;
        shape.cell_count++;
        if (cell.text.length > 0) shape.filled_count = shape.cell_count;
        if (search) shape.heading_count += is_new_heading(search, cell.text);
    }
    return shape;
}

static gmb_status check_shape(const gmbl_csv *csv, row_shape shape)
{
    if (shape.end != END_OF_ROW)
        return gmbl_fail(csv->world, GMB_INVALID,
                         "cell %lu opens with a quote and %s: put the whole cell in quotes, and "
                         "write each quote inside it twice",
                         (unsigned long)shape.cell_count,
                         shape.end == NO_CLOSING_QUOTE ? "never closes"
                                                       : "goes on after the next one");
    if (shape.filled_count > csv->column_count)
        return gmbl_fail(csv->world, GMB_INVALID,
                         "the row has %lu cells, but the header has %lu: put a cell that holds a "
                         "separator in quotes, or head a column of notes with '#'",
                         (unsigned long)shape.filled_count, (unsigned long)csv->column_count);
    return GMB_OK;
}

gmb_status gmbl_read_row(gmbl_csv *csv, gmbl_arena *memory, gmbl_row *row)
{
    gmbl_span start = csv->rest;
    *row = (gmbl_row){NULL, 0};
    while (row->count == 0 && csv->rest.length > 0) {
        start = csv->rest;
        csv->row++;
        row_shape shape = skip_row(&csv->rest, csv->separator, NULL);
        /* After a stray quote, nothing tells where the next row starts. */
        if (shape.end != END_OF_ROW) csv->rest.length = 0;
        GMBL_CHECK(check_shape(csv, shape));
        row->count = shape.filled_count;
    }

    row->cells = gmbl_arena_allocate(memory, row->count * sizeof *row->cells);
    if (!row->cells) return gmbl_fail_for_memory(csv->world);
    for (size_t i = 0; i < row->count; i++) {
        row->cells[i] = copy_cell(memory, take_cell(&start, csv->separator));
        if (!row->cells[i]) return gmbl_fail_for_memory(csv->world);
    }
    return GMB_OK;
}

/* ---- The header ---- */

/* Moves `csv` on to the header, as its separator divides the rows. False if there is none. */
static bool find_header(gmbl_csv *csv, header_search *search)
{
    for (; csv->rest.length > 0; csv->row++) {
        gmbl_span after = csv->rest;
        row_shape shape = skip_row(&after, csv->separator, search);
        csv->column_count = shape.cell_count;
        if (shape.heading_count == search->wanted.count) return true;
        if (shape.heading_count > search->nearest_count) {
            search->nearest = *csv;
            search->nearest_count = shape.heading_count;
        }
        if (shape.end == END_OF_ROW)
            csv->rest = after;
        else
            gmbl_take_until(&csv->rest, "\n"); /* A title may use quotes as it likes. */
    }
    return false;
}

/* Takes Excel's first line "sep=;" off the text, and returns that separator. Otherwise 0. */
static char take_stated_separator(gmbl_csv *csv)
{
    gmbl_span after = csv->rest;
    gmbl_span line = gmbl_take_until(&after, "\n");
    if (gmbl_starts_with(line, "\"")) gmbl_skip(&line, 1);
    if (line.length < sizeof "sep=" || !gmbl_is_word((gmbl_span){line.text, 4}, "sep=")) return 0;
    char separator = line.text[4];
    if (!strchr(",;\t|:^~", separator)) return 0;
    csv->rest = after;
    csv->row++;
    return separator;
}

/* The separator that finds a header earliest wins, and then the one that finds more columns. */
static bool find_separator(gmbl_csv *csv, header_search *search)
{
    const char stated[] = {take_stated_separator(csv), '\0'};
    const gmbl_csv start = *csv;
    bool is_found = false;
    for (const char *separator = stated[0] ? stated : ",;\t"; *separator; separator++) {
        gmbl_csv tried = start;
        tried.separator = *separator;
        if (!find_header(&tried, search)) continue;
        if (!is_found || tried.rest.text < csv->rest.text ||
            (tried.rest.text == csv->rest.text && tried.column_count > csv->column_count))
            *csv = tried;
        is_found = true;
    }
    return is_found;
}

static gmb_status refuse_missing_header(const gmbl_csv *csv, header_search *search)
{
    enum { MOST_LISTED = 5 };
    gmbl_csv *nearest = &search->nearest;
    search->rows_tried++;
    if (search->nearest_count > 0) skip_row(&nearest->rest, nearest->separator, search);

    char missing[MOST_LISTED * (GMBL_QUOTED_LENGTH + sizeof ", ''")];
    size_t length = 0;
    for (size_t i = 0, listed = 0; i < search->wanted.count && listed < MOST_LISTED; i++) {
        if (search->last_seen[i] == search->rows_tried) continue;
        length +=
            (size_t)snprintf(missing + length, sizeof missing - length, "%s'%.*s'",
                             listed++ > 0 ? ", " : "", GMBL_QUOTED(search->wanted.entries[i].key));
    }
    if (search->nearest_count > 0)
        return gmbl_fail(csv->world, GMB_INVALID,
                         "%s: there is no header: one row must have every heading of 'columns', "
                         "and row %lu lacks %s",
                         csv->path, (unsigned long)nearest->row + 1, missing);
    return gmbl_fail(csv->world, GMB_INVALID,
                     "%s: there is no header: one row must have %s %s, with commas, semicolons or "
                     "tabs between its cells",
                     csv->path, search->wanted.count > 1 ? "the cells" : "a cell", missing);
}

/* ---- Files ---- */

static gmb_status check_size(gmb_world *world, const char *path, size_t size)
{
    if (size <= (size_t)MAX_MEBIBYTES << 20) return GMB_OK;
    return gmbl_fail(world, GMB_LIMIT,
                     "%s: the file is past the limit of %d MiB for a sheet: split it", path,
                     MAX_MEBIBYTES);
}

gmb_status gmbl_read_csv_file(gmb_world *world, gmbl_arena *memory, const char *path,
                              gmbl_span *file)
{
    size_t size = 0;
    gmbl_path_type type = gmbl_inspect_path(path, &size);
    if (type == GMBL_FOLDER || type == GMBL_SPECIAL)
        return gmbl_fail(world, GMB_INVALID, "%s: it is %s, not a CSV file", path,
                         type == GMBL_FOLDER ? "a folder" : "a pipe or a device");
    GMBL_CHECK(check_size(world, path, size));
    char *bytes = gmbl_arena_allocate(memory, size);
    if (!bytes) return gmbl_fail_for_memory(world);
    if (!gmbl_read_file(path, bytes, &size))
        return gmbl_fail(world, GMB_INVALID, "%s: cannot read it: %s", path, strerror(errno));
    *file = (gmbl_span){bytes, size};
    return GMB_OK;
}

gmb_status gmbl_open_csv(gmbl_csv *csv, gmbl_arena *memory, gmbl_span file, gmbl_headings wanted)
{
    GMBL_CHECK(check_size(csv->world, csv->path, file.length));
    char *text = gmbl_arena_allocate(memory, gmbl_decoded_size(file));
    if (!text) return gmbl_fail_for_memory(csv->world);
    csv->rest.text = text;
    const char *problem = gmbl_decode(file, text, &csv->rest.length);
    if (problem) return gmbl_fail(csv->world, GMB_INVALID, "%s: %s", csv->path, problem);

    /* A sheet that was copied out of Markdown may end in a code fence, which is no row. */
    gmbl_span trimmed = gmbl_trim_spaces(csv->rest);
    if (gmbl_ends_with(trimmed, "\n```"))
        csv->rest.length = (size_t)(trimmed.text - text) + trimmed.length - strlen("```");

    header_search search = {.wanted = wanted};
    search.last_seen = gmbl_arena_allocate(memory, wanted.count * sizeof *search.last_seen);
    if (!search.last_seen) return gmbl_fail_for_memory(csv->world);
    if (!find_separator(csv, &search)) return refuse_missing_header(csv, &search);
    if (csv->column_count <= MAX_COLUMNS) return GMB_OK;
    return gmbl_fail(csv->world, GMB_LIMIT, "%s:%lu: the header is past the limit of %d columns",
                     csv->path, (unsigned long)csv->row + 1, MAX_COLUMNS);
}
