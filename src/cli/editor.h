/* Line editing, the Tab key and the history's file, through libedit or the Windows console. */
#ifndef CLI_EDITOR_H
#define CLI_EDITOR_H

#include <stdbool.h>
#include <stddef.h>

typedef struct editor editor;

/* The completer owns the strings, which stay valid until its next call. */
typedef struct completion {
    const char *text;    /* replaces the text before the cursor, unless it is NULL */
    const char *choices; /* lines to show below; may be NULL */
} completion;

typedef completion completer(void *context, const char *before_cursor, size_t length);

/* Returns NULL if the command was built without libedit, or libedit cannot start. */
editor *editor_open(completer *complete, void *context);
void editor_close(editor *self);

/* Returns a line that is valid until the next call, or NULL at the end of input and after Ctrl-C.
 */
const char *editor_read(editor *self, const char *prompt);

/* Adds a whole statement to the history. Call it before that runs, since it may call os.exit. */
void editor_remember(editor *self, const char *statement);

#endif
