#include "files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <lauxlib.h>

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

int files_replace(lua_State *L)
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
