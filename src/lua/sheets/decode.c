#include "sheets/decode.h"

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
