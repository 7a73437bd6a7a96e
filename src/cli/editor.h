/* Line editing, history and the Tab key, through libedit. */
#ifndef GAMBESON_CLI_EDITOR_H
#define GAMBESON_CLI_EDITOR_H

#include <stdbool.h>
#include <stddef.h>

typedef struct editor editor;

/* The strings are the completer's, and are good until it is next called. */
typedef struct completion {
    const char *text;    /* what stands before the cursor now; NULL leaves it */
    const char *choices; /* lines to show below; may be NULL */
} completion;

typedef completion completer(void *context, const char *before_cursor, size_t length);

/* NULL if the command was built without libedit, or it cannot start. */
editor *editor_open(completer *complete, void *context);
void editor_close(editor *self);

/* The line is good until the next call. NULL at the end of input, and after Ctrl-C. */
const char *editor_read(editor *self, const char *prompt);

#endif
