/* Files and folders, on POSIX and on Windows. Paths are UTF-8. Nothing stays open between calls, so
 * a Lua error cannot leak a file. */
#ifndef GMBL_FILES_H
#define GMBL_FILES_H

#include <stdbool.h>
#include <stddef.h>

enum { GMBL_PATH_SIZE = 4096 };

typedef enum gmbl_path_type { GMBL_NO_PATH, GMBL_FILE, GMBL_FOLDER, GMBL_SPECIAL } gmbl_path_type;

bool gmbl_is_separator(char character);

/* Follows links. `size` may be NULL. On failure, this and the calls below set errno. */
gmbl_path_type gmbl_inspect_path(const char *path, size_t *size);

/* The absolute path, without links. */
bool gmbl_resolve_path(const char *path, char resolved[GMBL_PATH_SIZE]);

/* Reads at most `*size` bytes, and sets it to how many it read. */
bool gmbl_read_file(const char *path, void *buffer, size_t *size);

/* Writes the entries' names, each terminated, if they fit in `*size`, and sets it to their size. */
bool gmbl_list_folder(const char *path, char *buffer, size_t *size);

#endif
