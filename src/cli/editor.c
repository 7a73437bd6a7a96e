#include "editor.h"

#ifdef GAMBESON_HAVE_LIBEDIT

#include "interrupt.h"
#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <histedit.h>
#include <limits.h>
#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

/* ---- The history's file ---------------------------------------------------------------------- */

enum { HISTORY_LINES = 1000 };

typedef struct history_file {
    char path[PATH_MAX]; /* empty if no history is kept */
} history_file;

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

/* Takes the path from the environment. A file that holds something else is never written to: it
 * gets a warning, and the path is left empty. */
static void history_file_open(history_file *self)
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

/* Adds a line to the end of the file. After a failure, it warns and empties the path. */
static void history_file_append(history_file *self, const char *line)
{
    const int file = self->path[0] ? open_locked(self, O_RDWR | O_CREAT | O_APPEND) : -1;
    if (file < 0) return;
    const bool has_header =
        lseek(file, 0, SEEK_END) > 0 || files_write_all(file, header, HEADER_SIZE);
    if (!has_header || !write_entry(file, line)) stop_keeping(self, strerror(errno));
    close(file);
}

/* ---- The editor ------------------------------------------------------------------------------ */

struct editor {
    EditLine *line;
    History *history;
    history_file history_file;
    const char *prompt;
    completer *complete;
    void *context;
};

static const char *const key_bindings[][2] = {
    {"^I", "complete"},
    {"^R", "em-inc-search-prev"},
    {"^W", "ed-delete-prev-word"},
    {"\\e[3~", "ed-delete-next-char"},
    {"\\e[1~", "ed-move-to-beg"},
    {"\\e[4~", "ed-move-to-end"},
    {"\\e[1;5D", "ed-prev-word"},
    {"\\e[1;5C", "em-next-word"},
};

static volatile sig_atomic_t was_resized, was_resumed;
static struct termios modes_before_editing;

static editor *owner_of(EditLine *line)
{
    void *self = NULL;
    el_get(line, EL_CLIENTDATA, &self);
    return self;
}

static const char *current_prompt(EditLine *line)
{
    return owner_of(line)->prompt;
}

static unsigned char complete_at_cursor(EditLine *line, wint_t key)
{
    (void)key;
    const editor *self = owner_of(line);
    const LineInfo *bytes = el_line(line);
    const completion result =
        self->complete(self->context, bytes->buffer, (size_t)(bytes->cursor - bytes->buffer));
    if (result.text) {
        const LineInfoW *characters = el_wline(line);
        el_deletestr(line, (int)(characters->cursor - characters->buffer));
        el_insertstr(line, result.text);
    }
    if (!result.choices) return result.text ? CC_REFRESH : CC_REFRESH_BEEP;
    printf("\n%s\n", result.choices);
    return CC_REDISPLAY;
}

static void note_terminal_change(int signal_number)
{
    if (signal_number == SIGWINCH) was_resized = true;
    if (signal_number == SIGCONT) was_resumed = true;
}

/* Dying in the middle of a line would leave the terminal without echo. */
static void restore_terminal_and_die(int signal_number)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &modes_before_editing);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static const struct {
    int number;
    void (*handler)(int);
} editing_signals[] = {
    {SIGWINCH, note_terminal_change},    {SIGCONT, note_terminal_change},
    {SIGTERM, restore_terminal_and_die}, {SIGHUP, restore_terminal_and_die},
    {SIGQUIT, restore_terminal_and_die},
};

enum { EDITING_SIGNAL_COUNT = sizeof editing_signals / sizeof editing_signals[0] };

static void catch_editing_signals(struct sigaction *previous)
{
    for (int i = 0; i < EDITING_SIGNAL_COUNT; i++) {
        const int number = editing_signals[i].number;
        sigaction(number, NULL, &previous[i]);
        /* Under nohup, for example, a signal must stay ignored. */
        if (previous[i].sa_handler == SIG_IGN) continue;
        signal_set_handler(number, editing_signals[i].handler);
    }
}

static void release_editing_signals(const struct sigaction *previous)
{
    for (int i = 0; i < EDITING_SIGNAL_COUNT; i++) {
        sigaction(editing_signals[i].number, &previous[i], NULL);
    }
}

static void follow_terminal_changes(EditLine *line)
{
    if (was_resized) el_resize(line);
    if (was_resumed) {
        /* The shell changed the terminal's modes while the command was stopped. */
        el_set(line, EL_PREP_TERM, 0);
        el_set(line, EL_PREP_TERM, 1);
        el_set(line, EL_REFRESH);
    }
    was_resized = was_resumed = false;
}

/* Unlike a plain read, this cannot miss a Ctrl-C that comes just before it blocks. */
static bool wait_for_key(EditLine *line)
{
    sigset_t held;
    sigset_t usual;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigprocmask(SIG_BLOCK, &held, &usual);
    bool ready = false;
    while (!ready && !interrupt_is_pending()) {
        follow_terminal_changes(line);
        fd_set input;
        FD_ZERO(&input);
        FD_SET(STDIN_FILENO, &input);
        ready = pselect(STDIN_FILENO + 1, &input, NULL, NULL, NULL, &usual) > 0 || errno != EINTR;
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return !interrupt_is_pending();
}

static int read_character(EditLine *line, wchar_t *character)
{
    mbstate_t decoder = {0};
    char byte = 0;
    while (wait_for_key(line) && read(STDIN_FILENO, &byte, 1) == 1) {
        const size_t decoded = mbrtowc(character, &byte, 1, &decoder);
        if (decoded <= 1) return 1;
        if (decoded == (size_t)-1) decoder = (mbstate_t){0};
    }
    *character = L'\0';
    return 0;
}

/* In the "C" locale libedit would drop every accented letter that is typed. */
static void choose_character_set(void)
{
    const char *locale = setlocale(LC_CTYPE, "");
    if (!locale || strcmp(locale, "C") == 0) setlocale(LC_CTYPE, "C.UTF-8");
}

static void open_history(editor *self)
{
    history_file_open(&self->history_file);
    const char *path = self->history_file.path;
    HistEvent event;
    history(self->history, &event, H_SETSIZE, HISTORY_LINES);
    history(self->history, &event, H_SETUNIQUE, 1);
    if (path[0]) history(self->history, &event, H_LOAD, path);
    el_set(self->line, EL_HIST, history, self->history);
}

void editor_remember(editor *self, const char *statement)
{
    HistEvent event;
    const bool is_new = history(self->history, &event, H_ENTER, statement) > 0;
    if (is_new) history_file_append(&self->history_file, statement);
}

editor *editor_open(completer *complete, void *context)
{
    editor *self = malloc(sizeof *self);
    if (!self) return NULL;
    choose_character_set();
    *self = (editor){.complete = complete, .context = context};
    self->line = el_init("gambeson", stdin, stdout, stderr);
    self->history = history_init();
    if (!self->line || !self->history) {
        editor_close(self);
        return NULL;
    }
    el_set(self->line, EL_CLIENTDATA, self);
    el_set(self->line, EL_EDITOR, "emacs");
    el_set(self->line, EL_PROMPT, current_prompt);
    /* After el_set, Apple's libedit would take each character for one byte. */
    el_wset(self->line, EL_GETCFN, read_character);
    /* The narrow el_set would leak its copies of these two strings. */
    el_wset(self->line, EL_ADDFN, L"complete", L"Complete a name", complete_at_cursor);
    for (size_t i = 0; i < sizeof key_bindings / sizeof key_bindings[0]; i++) {
        el_set(self->line, EL_BIND, key_bindings[i][0], key_bindings[i][1], NULL);
    }
    open_history(self);
    el_source(self->line, NULL);
    return self;
}

void editor_close(editor *self)
{
    if (!self) return;
    if (self->line) el_end(self->line);
    if (self->history) history_end(self->history);
    free(self);
}

const char *editor_read(editor *self, const char *prompt)
{
    struct sigaction previous[EDITING_SIGNAL_COUNT];
    tcgetattr(STDIN_FILENO, &modes_before_editing);
    catch_editing_signals(previous);
    self->prompt = prompt;
    /* Echo goes off before the prompt shows, or keys that are typed early would appear twice. */
    el_set(self->line, EL_PREP_TERM, 1);
    int length = 0;
    const char *text = el_gets(self->line, &length);
    release_editing_signals(previous);

    return interrupt_is_pending() ? NULL : text;
}

#elif !defined(_WIN32) /* platform.c has the editor for Windows */

editor *editor_open(completer *complete, void *context)
{
    (void)complete;
    (void)context;
    return NULL;
}

void editor_close(editor *self)
{
    (void)self;
}

const char *editor_read(editor *self, const char *prompt)
{
    (void)self;
    (void)prompt;
    return NULL;
}

void editor_remember(editor *self, const char *statement)
{
    (void)self;
    (void)statement;
}

#endif
