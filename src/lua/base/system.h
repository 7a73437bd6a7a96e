/* All that differs by operating system: the locale, the clock, unloading, files and folders. */
#ifndef GMBL_SYSTEM_H
#define GMBL_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/* Lua compares strings, changes their case and converts numbers by the C library's locale. So that
 * a mod does the same on every machine, its thread is switched to the "C" locale while it runs. */

/* It starts as all zeroes. */
typedef struct gmbl_locale_switch {
    bool is_switched;
#ifdef _WIN32
    int host_mode;
    char host_name[1024];
#else
    void *c_locale, *host_locale;
#endif
} gmbl_locale_switch;

/* Call before the first switch; calling it again does nothing. False if memory runs out. */
bool gmbl_prepare_locale_switch(gmbl_locale_switch *locales);
void gmbl_free_locale_switch(gmbl_locale_switch *locales);

/* Each of these does nothing if its locale is in use already. */
void gmbl_use_c_locale(gmbl_locale_switch *locales);
void gmbl_use_host_locale(gmbl_locale_switch *locales);

/* Seconds since some fixed moment. They never run backwards. */
double gmbl_read_clock(void);

/* Keeps the module that holds this code loaded until the process ends. */
void gmbl_pin_module(void);

/* Files and folders, on POSIX and on Windows. Paths are UTF-8. Nothing stays open between calls, so
 * a Lua error cannot leak a file. */

enum { GMBL_PATH_SIZE = 4096 };

typedef enum gmbl_path_type { GMBL_NO_PATH, GMBL_FILE, GMBL_FOLDER, GMBL_SPECIAL } gmbl_path_type;

bool gmbl_is_separator(char character);

/* Follows links. `size` may be NULL. On failure, this and the calls below set errno. */
gmbl_path_type gmbl_inspect_path(const char *path, size_t *size);

/* The absolute path, without links. */
bool gmbl_resolve_path(const char *path, char resolved[GMBL_PATH_SIZE]);

/* Reads at most `*size` bytes, and sets it to how many it read. */
bool gmbl_read_file(const char *path, void *buffer, size_t *size);

/* Like rename, but it replaces `to` on Windows too. The paths are as fopen takes them. */
bool gmbl_replace_file(const char *from, const char *to);

/* Writes the entries' names, each terminated, if they fit in `*size`, and sets it to their size. */
bool gmbl_list_folder(const char *path, char *buffer, size_t *size);

#endif
