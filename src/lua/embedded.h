/* The Lua files that ship inside the library. The build generates the table. */
#ifndef GMBL_EMBEDDED_H
#define GMBL_EMBEDDED_H

#include <stddef.h>
#include <string.h>

typedef struct gmbl_embedded_file {
    const char *name; /* of the module: "gambeson.repl", "gambeson.packs.ut99" */
    const unsigned char *text;
    size_t size;
} gmbl_embedded_file;

/* Ended by a NULL name. */
extern const gmbl_embedded_file gmbl_embedded_files[];

/* The pack's own name, or NULL if the file is no pack. */
static inline const char *gmbl_pack_name(const gmbl_embedded_file *file)
{
    static const char prefix[] = "gambeson.packs.";
    size_t length = sizeof prefix - 1;
    return strncmp(file->name, prefix, length) == 0 ? file->name + length : NULL;
}

#endif
