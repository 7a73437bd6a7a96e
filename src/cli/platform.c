#include "platform.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WIDTH = 80 };

static bool (*volatile ctrl_c_handler)(void);

#ifdef _WIN32

#include "editor.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

const lua_CFunction files_replace = NULL;

/* ---- Windows: the console -------------------------------------------------------------------- */

enum { CONSOLE_BUFFER_SIZE = 1 << 16 };

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* The console outlives the command, so it gets these back. */
static UINT input_page_before, output_page_before;

static void restore_code_pages(void)
{
    SetConsoleCP(input_page_before);
    SetConsoleOutputCP(output_page_before);
}

static BOOL WINAPI restore_code_pages_and_die(DWORD event)
{
    (void)event;
    restore_code_pages();
    return FALSE;
}

/* Without a buffer, a console is written byte by byte, which is slow and splits characters. */
static void prepare_output(FILE *stream)
{
    _setmode(_fileno(stream), _O_BINARY);
    if (terminal_is_attached(stream)) setvbuf(stream, NULL, _IOFBF, CONSOLE_BUFFER_SIZE);
}

void terminal_prepare(void)
{
    input_page_before = GetConsoleCP();
    output_page_before = GetConsoleOutputCP();
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_pages);
    SetConsoleCtrlHandler(restore_code_pages_and_die, TRUE);

    prepare_output(stdout);
    prepare_output(stderr);
    /* At the keyboard, Ctrl-Z must still end the input. */
    if (!terminal_is_attached(stdin)) _setmode(_fileno(stdin), _O_BINARY);
}

/* Its upvalue is one of Lua's `write` functions. Windows has no line buffering. */
static int write_and_flush(lua_State *L)
{
    const int result_count = lua_tocfunction(L, lua_upvalueindex(1))(L);
    if (terminal_is_attached(stdout)) fflush(stdout);
    fflush(stderr);
    return result_count;
}

/* Pops a table. */
static void flush_after_write(lua_State *L)
{
    lua_getfield(L, -1, "write");
    lua_pushcclosure(L, write_and_flush, 1);
    lua_setfield(L, -2, "write");
    lua_pop(L, 1);
}

void terminal_prepare_io_library(lua_State *L)
{
    if (!terminal_is_attached(stdout) && !terminal_is_attached(stderr)) return;
    lua_getglobal(L, "io");
    flush_after_write(L);
    luaL_getmetatable(L, LUA_FILEHANDLE);
    lua_getfield(L, -1, "__index");
    flush_after_write(L);
    lua_pop(L, 1);
}

/* _isatty would also say yes to NUL. */
bool terminal_is_attached(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

static bool enable_color(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int terminal_width(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(stdout), &screen)) return DEFAULT_WIDTH;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

/* ---- Windows: Ctrl-C ------------------------------------------------------------------------- */

static HANDLE press_was_handled;

static BOOL WINAPI handle_console_event(DWORD event)
{
    if (event != CTRL_C_EVENT) return FALSE;
    const bool goes_on = ctrl_c_handler();
    SetEvent(press_was_handled);
    return goes_on;
}

void ctrl_c_catch(bool (*on_press)(void))
{
    if (!press_was_handled) press_was_handled = CreateEventW(NULL, TRUE, FALSE, NULL);
    ctrl_c_handler = on_press;
    SetConsoleCtrlHandler(handle_console_event, TRUE);
}

void ctrl_c_release(void)
{
    SetConsoleCtrlHandler(handle_console_event, FALSE);
}

/* ---- Windows: the editor --------------------------------------------------------------------- */

/* The console edits and recalls lines itself, and hands the line over early at Tab or Ctrl-D. */

enum { LINE_UNITS = 8192, BYTES_PER_UNIT = 3, CTRL_D = 4, CTRL_Z = 26, PRESS_MILLISECONDS = 1000 };

struct editor {
    completer *complete;
    void *context;
    wchar_t units[LINE_UNITS];
    char line[LINE_UNITS * BYTES_PER_UNIT + 1];
};

editor *editor_open(completer *complete, void *context)
{
    editor *self = malloc(sizeof *self);
    if (self) *self = (editor){.complete = complete, .context = context};
    return self;
}

void editor_close(editor *self)
{
    free(self);
}

/* Lets the user go on with the line, which is on the screen. Returns the key that ended it, or 0.
 */
static char read_to_key(editor *self)
{
    fflush(stdout);
    const int typed = MultiByteToWideChar(CP_UTF8, 0, self->line, -1, self->units, LINE_UNITS);
    CONSOLE_READCONSOLE_CONTROL control = {.nLength = sizeof control,
                                           .nInitialChars = typed > 0 ? (ULONG)typed - 1 : 0,
                                           .dwCtrlWakeupMask = 1U << '\t' | 1U << CTRL_D};
    DWORD count = 0;
    ResetEvent(press_was_handled);
    if (!ReadConsoleW(handle_of(stdin), self->units, LINE_UNITS, &count, &control)) count = 0;
    /* Ctrl-C ends the read before its handler has run, except under Wine, where it reads on. */
    const DWORD patience = count == 0 ? PRESS_MILLISECONDS : 0;
    if (WaitForSingleObject(press_was_handled, patience) == WAIT_OBJECT_0 || count == 0) return 0;

    const int size = WideCharToMultiByte(CP_UTF8, 0, self->units, (int)count, self->line,
                                         sizeof self->line - 1, NULL, NULL);
    self->line[size] = '\0';
    char *end = self->line + strcspn(self->line, (const char[]){'\r', '\t', CTRL_D, '\0'});
    const char key = *end ? *end : '\r';
    *end = '\0';
    return key;
}

static void complete_line(editor *self, const char *prompt)
{
    const size_t length = strlen(self->line);
    const completion result = self->complete(self->context, self->line, length);
    const bool only_adds = !result.text || strncmp(result.text, self->line, length) == 0;
    if (result.text) snprintf(self->line, sizeof self->line, "%s", result.text);
    if (result.choices) printf("\n%s", result.choices);
    if (only_adds && !result.choices) {
        fputs(self->line + length, stdout);
    } else {
        printf("\n%s%s", prompt, self->line);
    }
}

const char *editor_read(editor *self, const char *prompt)
{
    fputs(prompt, stdout);
    self->line[0] = '\0';
    for (;;) {
        const char key = read_to_key(self);
        if (!key || self->line[0] == CTRL_Z || (key == CTRL_D && !self->line[0])) return NULL;
        if (key == '\r') return self->line;
        if (key == '\t') complete_line(self, prompt);
    }
}

/* The console keeps a history of its own, by lines. */
void editor_remember(editor *self, const char *statement)
{
    (void)self;
    (void)statement;
}

#else

#include <errno.h>
#include <limits.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- POSIX: files ---------------------------------------------------------------------------- */

static mode_t mode_of_new_files(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool files_write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t written = write(file, bytes, size);
        if (written < 0) return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

/* Fills a new file beside `path`, then renames it. `temporary` is a template for mkstemp. */
static bool replace(const char *path, char *temporary, mode_t mode, const char *bytes, size_t size)
{
    const int file = mkstemp(temporary);
    if (file < 0) return false;
    (void)fchmod(file, mode); /* not every file system has modes */
    const bool written = files_write_all(file, bytes, size) && fsync(file) == 0;
    if (close(file) == 0 && written && rename(temporary, path) == 0) return true;
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

/* Unlike the prompt's own, it keeps a file's mode and the links to it. */
static int write_file(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);

    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path; /* a link stays a link */
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        lua_pushnil(L);
        lua_pushfstring(L, "%s: Not a regular file", path);
        return 2;
    }
    if (exists && access(target, W_OK) != 0) return luaL_fileresult(L, false, path);

    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", target);
    const mode_t mode = exists ? old.st_mode & 0777 : mode_of_new_files();
    return luaL_fileresult(L, replace(target, temporary, mode, bytes, size), path);
}

const lua_CFunction files_replace = write_file;

/* ---- POSIX: the terminal --------------------------------------------------------------------- */

void terminal_prepare(void)
{
}

void terminal_prepare_io_library(lua_State *L)
{
    (void)L;
}

bool terminal_is_attached(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

static bool enable_color(FILE *stream)
{
    const char *kind = getenv("TERM");
    return terminal_is_attached(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

int terminal_width(void)
{
    struct winsize size;
    const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : DEFAULT_WIDTH;
}

/* ---- POSIX: signals -------------------------------------------------------------------------- */

static struct sigaction ctrl_c_before;

struct sigaction signal_set_handler(int signal_number, void (*handler)(int))
{
    struct sigaction wanted = {.sa_handler = handler};
    struct sigaction previous;
    sigemptyset(&wanted.sa_mask);
    sigaction(signal_number, &wanted, &previous);
    return previous;
}

static void handle_interrupt(int signal_number)
{
    if (ctrl_c_handler()) return;
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void ctrl_c_catch(bool (*on_press)(void))
{
    ctrl_c_handler = on_press;
    ctrl_c_before = signal_set_handler(SIGINT, handle_interrupt);
}

void ctrl_c_release(void)
{
    sigaction(SIGINT, &ctrl_c_before, NULL);
}

#endif

/* ---- Both ------------------------------------------------------------------------------------ */

bool terminal_wants_color(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    return !(no_color && no_color[0]) && enable_color(stream);
}

void terminal_write_escaped(const char *text, FILE *stream)
{
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if ((*byte < ' ' && *byte != '\n' && *byte != '\t') || *byte == 0x7F) {
            fprintf(stream, "\\x%02X", *byte);
        } else {
            fputc(*byte, stream);
        }
    }
}
