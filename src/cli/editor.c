#include "editor.h"

#ifdef GAMBESON_HAVE_LIBEDIT

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#include "history_file.h"
#include "interrupt.h"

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
        interrupt_set_handler(number, editing_signals[i].handler);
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

/* The line is saved before it runs, since it may call os.exit. */
static void remember(editor *self, const char *text)
{
    if (text[strspn(text, " \t\r\n")] == '\0') return;
    HistEvent event;
    const bool is_new = history(self->history, &event, H_ENTER, text) > 0;
    if (is_new) history_file_append(&self->history_file, text);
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

    if (!text || interrupt_is_pending()) return NULL;
    remember(self, text);
    return text;
}

#else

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

#endif
