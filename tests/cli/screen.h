/* Drives the command through a pseudo-terminal, waiting on its output and never on time. */
#ifndef GAMBESON_TESTS_SCREEN_H
#define GAMBESON_TESTS_SCREEN_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct screen {
    char home[64]; /* a new folder, which is also the command's working folder */
    bool color;
    int device;
    pid_t child;
    char output[1 << 16];
    size_t length;
    size_t matched; /* the output before this has been expected already */
} screen;

/* cmocka's fixtures. The state is a screen. */
int screen_set_up(void **state);
int screen_tear_down(void **state);
#define TEST(function) cmocka_unit_test_setup_teardown(function, screen_set_up, screen_tear_down)

/* Starts the command on 80 columns. `arguments` ends with NULL. */
void screen_start(screen *self, const char *const *arguments);

void screen_type(const screen *self, const char *keys);

/* Reads until `text` appears after whatever was last expected. */
void screen_expect(screen *self, const char *text);

/* Reads to the end, and returns the status as waitpid gives it. */
int screen_finish(screen *self);

#endif
