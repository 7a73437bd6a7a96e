#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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
