# shellcheck shell=bash
# Adds to sources.sh what the builds for Windows need.

# shellcheck source=scripts/lib/sources.sh
source "$(dirname "${BASH_SOURCE[0]}")/sources.sh"

mingw=x86_64-w64-mingw32

# shellcheck disable=SC2034 # for the scripts that source this file
{
  mingw_packages=("${compiler_packages[@]}" gcc-mingw-w64-x86-64-win32)
  cmocka_flags=(-DHAVE_{SIGNAL,INTTYPES,STRINGS}_H) # for its source, which the tests compile
  for_windows=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$mingw-gcc")
}

# compile_windows_lua SOURCE FOLDER [FLAG...]: leaves Lua's headers and objects in the folder.
# Under -std=c11, MinGW prints numbers as other systems do.
compile_windows_lua() {
  rm -rf "$2"
  mkdir -p "$2"
  cp "$1"/src/*.h "$2"
  find "$1/src" -name 'l*.c' ! -name lua.c ! -name luac.c -print0 |
    (cd "$2" && xargs -0 -n 4 -P "$(cores)" "$mingw-gcc" -std=c11 -c "${@:3}")
}

start_wine() {
  # Without the preloader, a process now and then fails to start: Linux has put its heap at an
  # address that Windows reserves.
  need "${mingw_packages[@]}" wine wine64 wine64-preloader
  # Without the overrides, Wine would offer to download .NET and a browser engine.
  export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  wine wineboot --init </dev/null >/dev/null 2>&1
}
