/* Saves and exports that outlive the next gmb_save. */
#ifndef TESTS_SAVES_H
#define TESTS_SAVES_H

#include "support.h"

enum { VERSION_AT = 8, LENGTH_AT = 12, BODY_AT = 20, ENVELOPE_SIZE = 28 };

typedef struct saved {
    unsigned char bytes[4096];
    size_t size;
} saved;

saved save_of(gmb_world *world);
void restore(gmb_world *world, const saved *save);

saved export_of(gmb_world *world, gmb_actor actor);
gmb_actor import(gmb_world *world, const saved *exported);

/* Reads a file of tests/core/fixtures. */
saved fixture(const char *file_name);

/* Makes the length and the checksum right, as docs/save-format.md gives them. */
void reseal(saved *save);

/* The same body under the version that is written now. */
saved as_latest_version(saved save);

#define assert_same_bytes(found, wanted) check_same_bytes((found), (wanted), __FILE__, __LINE__)
void check_same_bytes(saved found, saved wanted, const char *file, int line);

#endif
