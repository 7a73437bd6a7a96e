/* The Lua files that ship inside the library. The build generates the table. */
#ifndef GMBL_EMBEDDED_H
#define GMBL_EMBEDDED_H

#include <stddef.h>

typedef struct gmbl_embedded_file {
    const char *name; /* of the module: "gambeson.repl", "gambeson.packs.ut99" */
    const unsigned char *text;
    size_t size;
} gmbl_embedded_file;

/* Ended by a NULL name. */
extern const gmbl_embedded_file gmbl_embedded_files[];

#endif
