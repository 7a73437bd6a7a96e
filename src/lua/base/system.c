#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#endif

#include "base/system.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- The locale ------------------------------------------------------------------------------ */

#ifdef _WIN32

#include <windows.h>

bool gmbl_prepare_locale_switch(gmbl_locale_switch *locales)
{
    (void)locales;
    return true;
}

void gmbl_free_locale_switch(gmbl_locale_switch *locales)
{
    (void)locales;
}

/* Switching is slow here, so a host that is in the "C" locale anyway is left alone. */
void gmbl_use_c_locale(gmbl_locale_switch *locales)
{
    const char *name = locales->is_switched ? NULL : setlocale(LC_ALL, NULL);
    if (!name || strcmp(name, "C") == 0) return;
    snprintf(locales->host_name, sizeof locales->host_name, "%s", name);
    locales->host_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    locales->is_switched = true;
}

void gmbl_use_host_locale(gmbl_locale_switch *locales)
{
    if (!locales->is_switched) return;
    setlocale(LC_ALL, locales->host_name);
    if (locales->host_mode == _DISABLE_PER_THREAD_LOCALE) _configthreadlocale(locales->host_mode);
    locales->is_switched = false;
}

#else

#ifdef __APPLE__
#include <xlocale.h>
#endif

bool gmbl_prepare_locale_switch(gmbl_locale_switch *locales)
{
    if (!locales->c_locale) locales->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return locales->c_locale;
}

void gmbl_free_locale_switch(gmbl_locale_switch *locales)
{
    if (locales->c_locale) freelocale(locales->c_locale);
}

void gmbl_use_c_locale(gmbl_locale_switch *locales)
{
    if (!locales->is_switched) locales->host_locale = uselocale(locales->c_locale);
    locales->is_switched = true;
}

void gmbl_use_host_locale(gmbl_locale_switch *locales)
{
    if (locales->is_switched) uselocale(locales->host_locale);
    locales->is_switched = false;
}

#endif

/* ---- The clock ------------------------------------------------------------------------------- */

#ifdef _WIN32

double gmbl_read_clock(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return (double)count.QuadPart / (double)per_second.QuadPart;
}

#else

#include <time.h>

double gmbl_read_clock(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif

/* ---- Unloading ------------------------------------------------------------------------------- */

#ifdef __APPLE__
#include <dlfcn.h>
#endif

/* Elsewhere the linker does it, with -z nodelete. */
void gmbl_pin_module(void)
{
#if defined(_WIN32)
    static const wchar_t inside_module = 0;
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       &inside_module, &module);
#elif defined(__APPLE__)
    static const char inside_module = 0;
    Dl_info module;
    if (dladdr(&inside_module, &module))
        dlopen(module.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD | RTLD_NODELETE);
#endif
}

/* ---- Files ----------------------------------------------------------------------------------- */

/* Returns the size that is needed with this name. */
static size_t append_name(char *buffer, size_t capacity, size_t used, const char *name)
{
    size_t size = strlen(name) + 1;
    if (used + size <= capacity) memcpy(buffer + used, name, size);
    return used + size;
}

#ifdef _WIN32

static bool fail(void)
{
    const DWORD cause = GetLastError();
    errno = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ? EACCES : ENOENT;
    return false;
}

static bool widen(const char *text, wchar_t wide[GMBL_PATH_SIZE])
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, GMBL_PATH_SIZE) > 0 ||
           fail();
}

static bool narrow(const wchar_t *wide, char text[GMBL_PATH_SIZE])
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, GMBL_PATH_SIZE, NULL, NULL) > 0 ||
           fail();
}

bool gmbl_is_separator(char character)
{
    return character == '/' || character == '\\';
}

gmbl_path_type gmbl_inspect_path(const char *path, size_t *size)
{
    wchar_t wide[GMBL_PATH_SIZE];
    WIN32_FILE_ATTRIBUTE_DATA facts;
    if (!widen(path, wide) || !GetFileAttributesExW(wide, GetFileExInfoStandard, &facts)) {
        fail();
        return GMBL_NO_PATH;
    }
    if (size) *size = facts.nFileSizeHigh > 0 ? MAXDWORD : facts.nFileSizeLow;
    return facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? GMBL_FOLDER : GMBL_FILE;
}

bool gmbl_resolve_path(const char *path, char resolved[GMBL_PATH_SIZE])
{
    wchar_t wide[GMBL_PATH_SIZE];
    if (!widen(path, wide)) return false;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return fail();
    DWORD length = GetFinalPathNameByHandleW(file, wide, GMBL_PATH_SIZE, 0);
    CloseHandle(file);
    return length > 0 && length < GMBL_PATH_SIZE ? narrow(wide, resolved) : fail();
}

static FILE *open_for_reading(const char *path)
{
    wchar_t wide[GMBL_PATH_SIZE];
    FILE *file = NULL;
    return widen(path, wide) && _wfopen_s(&file, wide, L"rb") == 0 ? file : NULL;
}

bool gmbl_replace_file(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || fail();
}

bool gmbl_list_folder(const char *path, char *buffer, size_t *size)
{
    char text[GMBL_PATH_SIZE];
    wchar_t pattern[GMBL_PATH_SIZE];
    snprintf(text, sizeof text, "%s\\*", path);
    if (!widen(text, pattern)) return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) return fail();

    size_t used = 0;
    do {
        if (narrow(entry.cFileName, text)) used = append_name(buffer, *size, used, text);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    *size = used;
    return true;
}

#else

#include <dirent.h>
#include <sys/stat.h>

bool gmbl_is_separator(char character)
{
    return character == '/';
}

gmbl_path_type gmbl_inspect_path(const char *path, size_t *size)
{
    struct stat facts;
    if (stat(path, &facts) != 0) return GMBL_NO_PATH;
    if (size) *size = (size_t)facts.st_size;
    if (S_ISDIR(facts.st_mode)) return GMBL_FOLDER;
    return S_ISREG(facts.st_mode) ? GMBL_FILE : GMBL_SPECIAL;
}

bool gmbl_resolve_path(const char *path, char resolved[GMBL_PATH_SIZE])
{
    char *found = realpath(path, NULL);
    if (!found) return false;
    bool fits = append_name(resolved, GMBL_PATH_SIZE, 0, found) <= GMBL_PATH_SIZE;
    free(found);
    errno = ENAMETOOLONG;
    return fits;
}

static FILE *open_for_reading(const char *path)
{
    return fopen(path, "rb");
}

bool gmbl_replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool gmbl_list_folder(const char *path, char *buffer, size_t *size)
{
    DIR *folder = opendir(path);
    if (!folder) return false;
    size_t used = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        used = append_name(buffer, *size, used, entry->d_name);
    closedir(folder);
    *size = used;
    return true;
}

#endif

bool gmbl_read_file(const char *path, void *buffer, size_t *size)
{
    FILE *file = open_for_reading(path);
    if (!file) return false;
    *size = fread(buffer, 1, *size, file);
    int error = ferror(file) ? errno : 0;
    fclose(file);
    errno = error;
    return error == 0;
}
