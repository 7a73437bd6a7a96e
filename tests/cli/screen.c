#include "screen.h"

#include <fcntl.h>
#include <poll.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { GIVE_UP_MILLISECONDS = 60000, MAX_ARGUMENTS = 8 };

int screen_set_up(void **state)
{
    screen *self = calloc(1, sizeof *self);
    *state = self;
    if (!self) return -1;
    snprintf(self->home, sizeof self->home, "/tmp/gambeson-XXXXXX");
    return mkdtemp(self->home) ? 0 : -1;
}

int screen_tear_down(void **state)
{
    screen *self = *state;
    if (self->child) {
        kill(self->child, SIGKILL);
        waitpid(self->child, NULL, 0);
        close(self->device);
    }
    char history[sizeof self->home + 32];
    snprintf(history, sizeof history, "%s/.gambeson_history", self->home);
    remove(history);
    const int status = rmdir(self->home);
    free(self);
    return status;
}

static void become_the_command(const screen *self, int tty, const char *const *arguments)
{
    const char *words[MAX_ARGUMENTS + 2] = {"gambeson"};
    for (int i = 0; i < MAX_ARGUMENTS && arguments[i]; i++) {
        words[i + 1] = arguments[i];
    }
    const struct winsize size = {.ws_row = 24, .ws_col = 80};
    close(self->device);
    setsid();
    ioctl(tty, TIOCSCTTY, 0);
    ioctl(tty, TIOCSWINSZ, &size);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(tty, stream);
    }
    setenv("HOME", self->home, true);
    setenv("TERM", "xterm", true);
    setenv("LC_ALL", "C", true);
    setenv("NO_COLOR", self->color ? "" : "1", true);
    unsetenv("GAMBESON_HISTORY");
    unsetenv("EDITRC");
    if (chdir(self->home) == 0) execv(GAMBESON_COMMAND, (char *const *)words);
    _exit(127);
}

void screen_start(screen *self, const char *const *arguments)
{
    self->length = self->matched = 0;
    self->output[0] = '\0';
    self->device = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(self->device >= 0 && grantpt(self->device) == 0 && unlockpt(self->device) == 0);
    const int tty = open(ptsname(self->device), O_RDWR | O_NOCTTY);
    assert_true(tty >= 0);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) become_the_command(self, tty, arguments);
    self->child = child;
    close(tty);
}

void screen_type(const screen *self, const char *keys)
{
    assert_int_equal(write(self->device, keys, strlen(keys)), strlen(keys));
}

/* Returns false once the command has closed the terminal. */
static bool read_more(screen *self)
{
    struct pollfd output = {.fd = self->device, .events = POLLIN};
    if (poll(&output, 1, GIVE_UP_MILLISECONDS) != 1) fail_msg("stuck after:\n%s", self->output);
    const size_t room = sizeof self->output - 1 - self->length;
    const ssize_t count = read(self->device, self->output + self->length, room);
    if (count <= 0) return false;
    self->length += (size_t)count;
    self->output[self->length] = '\0';
    return true;
}

void screen_expect(screen *self, const char *text)
{
    const char *found = NULL;
    while (!(found = strstr(self->output + self->matched, text))) {
        if (!read_more(self)) fail_msg("no \"%s\" in:\n%s", text, self->output);
    }
    self->matched = (size_t)(found - self->output) + strlen(text);
}

int screen_finish(screen *self)
{
    while (read_more(self)) {
    }
    int status = 0;
    assert_int_equal(waitpid(self->child, &status, 0), self->child);
    self->child = 0;
    close(self->device);
    return status;
}
