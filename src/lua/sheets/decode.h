/* Turns a text file, in any encoding that a spreadsheet saves, into UTF-8 with LF line ends. */
#ifndef GMBL_DECODE_H
#define GMBL_DECODE_H

#include "base/text.h"

/* The most bytes that gmbl_decode writes for a file. */
size_t gmbl_decoded_size(gmbl_span file);

/* Reads UTF-8, UTF-16 or Windows-1252 into `text`, and sets `length`. Returns why the file is not
 * such text and what to do about it, or NULL. */
const char *gmbl_decode(gmbl_span file, char *text, size_t *length);

#endif
