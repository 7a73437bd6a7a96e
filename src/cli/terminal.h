/* What the command knows about where its output goes. */
#ifndef GAMBESON_CLI_TERMINAL_H
#define GAMBESON_CLI_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

bool terminal_is_attached(FILE *stream);
bool terminal_wants_color(FILE *stream);

/* Returns the columns of standard output, or 80 if that is not a terminal. */
int terminal_width(void);

/* Writes text with its control characters, other than newline and tab, written as \xNN. */
void terminal_write_escaped(const char *text, FILE *stream);

#endif
