/* What the command knows about where its output goes. */
#ifndef GAMBESON_CLI_TERMINAL_H
#define GAMBESON_CLI_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

bool terminal_is_attached(FILE *stream);
bool terminal_wants_color(FILE *stream);

/* The columns of standard output; 80 if it is no terminal. */
int terminal_width(void);

/* Writes text with its control characters, other than newline and tab, spelt out. */
void terminal_write_escaped(const char *text, FILE *stream);

#endif
