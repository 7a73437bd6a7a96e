/* What editors do to the start of a text file. */
#ifndef GMBL_ENCODING_H
#define GMBL_ENCODING_H

#include <stdbool.h>
#include <string.h>

#define GMBL_UTF16_COMPLAINT "the file is UTF-16: save it as UTF-8"

static inline size_t gmbl_byte_order_mark_size(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* With a byte-order mark or without. */
static inline bool gmbl_is_utf16(const char *text, size_t size)
{
    return size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                         (text[0] == '\0') != (text[1] == '\0'));
}

/* Like strncmp, ignoring ASCII case whatever the locale. */
static inline int gmbl_compare_folded(const char *left, const char *right, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        int one = (unsigned char)left[i];
        int other = (unsigned char)right[i];
        if (one >= 'A' && one <= 'Z') one += 'a' - 'A';
        if (other >= 'A' && other <= 'Z') other += 'a' - 'A';
        if (one != other || one == 0) return one - other;
    }
    return 0;
}

#endif
