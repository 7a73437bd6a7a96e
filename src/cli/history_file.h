/* The file that keeps the prompt's history, in libedit's format. Several prompts may share it. */
#ifndef GAMBESON_CLI_HISTORY_FILE_H
#define GAMBESON_CLI_HISTORY_FILE_H

#include <limits.h>

enum { HISTORY_LINES = 1000 };

typedef struct history_file {
    char path[PATH_MAX]; /* empty if no history is kept */
} history_file;

/* Takes the path from the environment. A file that holds something else is never written to: it
 * gets a warning, and the path is left empty. */
void history_file_open(history_file *self);

/* Adds a line to the end of the file. After a failure, it warns and empties the path. */
void history_file_append(history_file *self, const char *line);

#endif
