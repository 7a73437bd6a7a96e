/* libedit's own H_SAVE is not used, because it truncates whatever file it is given. */
#include "history_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"
#include "terminal.h"

static const char header[] = "_HiStOrY_V2_\n";
static const char not_a_history[] = "it holds something else";

enum { HEADER_SIZE = sizeof header - 1 };

static void stop_keeping(history_file *self, const char *reason)
{
    fputs("warning: no history is kept in ", stderr);
    terminal_write_escaped(self->path, stderr);
    fprintf(stderr, ": %s. Name another file in GAMBESON_HISTORY.\n", reason);
    self->path[0] = '\0';
}

static bool is_history_or_empty(int file)
{
    char start[HEADER_SIZE];
    const ssize_t size = pread(file, start, sizeof start, 0);
    return size == 0 || (size == HEADER_SIZE && memcmp(start, header, HEADER_SIZE) == 0);
}

/* Returns the file, locked against other prompts, or -1. */
static int open_locked(history_file *self, int flags)
{
    const int file = open(self->path, flags | O_NONBLOCK | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        if (errno != ENOENT || (flags & O_CREAT)) stop_keeping(self, strerror(errno));
        return -1;
    }
    (void)flock(file, LOCK_EX); /* not every file system has locks */
    struct stat status;
    const bool is_regular = fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    if (is_regular && is_history_or_empty(file)) return file;

    close(file);
    if (strcmp(self->path, "/dev/null") != 0) stop_keeping(self, not_a_history);
    self->path[0] = '\0';
    return -1;
}

/* Keeps the newest HISTORY_LINES lines. The file is rewritten in place, as the lock is on it. */
static void drop_old_lines(int file)
{
    const off_t size = lseek(file, 0, SEEK_END);
    char *text = size > HEADER_SIZE ? malloc((size_t)size) : NULL;
    if (text && pread(file, text, (size_t)size, 0) == size) {
        off_t start = size - 1;
        int lines = 0;
        while (start > HEADER_SIZE && (text[start - 1] != '\n' || ++lines < HISTORY_LINES)) {
            start--;
        }
        if (start > HEADER_SIZE && lseek(file, HEADER_SIZE, SEEK_SET) == HEADER_SIZE &&
            files_write_all(file, text + start, (size_t)(size - start))) {
            (void)!ftruncate(file, HEADER_SIZE + size - start);
        }
    }
    free(text);
}

/* libedit reads an entry as one line, with spaces, controls and backslashes as octal escapes. */
static bool write_entry(int file, const char *line)
{
    char *entry = malloc(4 * strlen(line) + 1);
    if (!entry) return false;
    char *end = entry;
    for (const unsigned char *byte = (const unsigned char *)line; *byte; byte++) {
        if (*byte <= ' ' || *byte == '\\') {
            end += snprintf(end, sizeof "\\000", "\\%03o", *byte);
        } else {
            *end++ = (char)*byte;
        }
    }
    *end++ = '\n';
    const bool written = files_write_all(file, entry, (size_t)(end - entry));
    free(entry);
    return written;
}

void history_file_open(history_file *self)
{
    const char *chosen = getenv("GAMBESON_HISTORY");
    const char *home = getenv("HOME");
    self->path[0] = '\0';
    if (chosen) {
        snprintf(self->path, sizeof self->path, "%s", chosen);
    } else if (home) {
        snprintf(self->path, sizeof self->path, "%s/.gambeson_history", home);
    }
    const int file = self->path[0] ? open_locked(self, O_RDWR) : -1;
    if (file < 0) return;
    drop_old_lines(file);
    close(file);
}

void history_file_append(history_file *self, const char *line)
{
    const int file = self->path[0] ? open_locked(self, O_RDWR | O_CREAT | O_APPEND) : -1;
    if (file < 0) return;
    const bool has_header =
        lseek(file, 0, SEEK_END) > 0 || files_write_all(file, header, HEADER_SIZE);
    if (!has_header || !write_entry(file, line)) stop_keeping(self, strerror(errno));
    close(file);
}
