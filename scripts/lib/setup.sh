# shellcheck shell=bash
# Shared by the project's scripts: installs what is missing, and builds. Whatever it has to say goes
# to stderr, and it never reads stdin.

root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)

say() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
  say "$@"
  exit 1
}

cores() {
  nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

have() {
  command -v "$1" >/dev/null
}

version() {
  sed -n 's/^#define GMB_VERSION "\(.*\)"/\1/p' "$root/include/gambeson/gambeson.h"
}

# ---- Packages ----

# Each row has a package's Debian name, the command or header that shows it is installed, and its
# names for brew, dnf and pacman. Packages that are not listed can be installed only with apt.
known_packages='
gcc               | cc         | gcc      | gcc             | gcc
libc6-dev         | stdio.h    | gcc      | glibc-devel     | glibc
make              | make       | make     | make            | make
cmake             | cmake      | cmake    | cmake           | cmake
liblua5.4-dev     | lua.h      | lua@5.4  | lua-devel       | lua54
libedit-dev       | histedit.h | libedit  | libedit-devel   | libedit
libcmocka-dev     | cmocka.h   | cmocka   | libcmocka-devel | cmocka
lua5.4            | lua        | lua@5.4  | lua             | lua54
lua-busted        | busted     | luarocks | luarocks        | lua54-busted
luajit            | luajit     | luajit   | luajit          | luajit
love              | love       | love     | love            | love
zip               | zip        | zip      | zip             | zip
locales           | locale     | gettext  | glibc-common    | glibc
libluajit-5.1-dev | luajit.h   | luajit   | luajit-devel    | luajit
'

# shellcheck disable=SC2034 # for the scripts that source this file
{
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/gambeson # for the tools and sources that apt does not install
  compiler_packages=(gcc libc6-dev make cmake)
  build_packages=("${compiler_packages[@]}" liblua5.4-dev)
  test_packages=("${build_packages[@]}" libedit-dev libcmocka-dev lua5.4 lua-busted locales)
  clang_packages=(clang libclang-rt-dev llvm)
}

# Homebrew keeps its Lua 5.4 apart, off every search path.
brew=${HOMEBREW_PREFIX:-/opt/homebrew}
brew_lua=$brew/opt/lua@5.4
if [ -d "$brew_lua" ]; then
  export LUA_DIR=${LUA_DIR:-$brew_lua} PATH=$brew_lua/bin:$PATH
fi

# Prints one column of known_packages for each of the named packages.
package_column() {
  local column=$1 package
  shift
  for package in "$@"; do
    awk -F ' *[|] *' -v name="$package" -v column="$column" \
      '$1 == name { found = $column } END { print found ? found : name }' <<<"$known_packages"
  done | sort -u | xargs
}

# header_compiles HEADER CONDITION: whether some include folder has the header, and the preprocessor's
# condition holds for it. Each folder is tried alone, as one Lua's headers would hide another's.
header_compiles() {
  local prefix prefixes folder
  IFS=: read -ra prefixes <<<"${LUA_DIR:-/usr}:${CMAKE_PREFIX_PATH:-/usr}:/usr:/usr/local:$brew"
  for prefix in "${prefixes[@]}"; do
    for folder in "$prefix"/include{,/lua5.4,/lua54,/lua-5.4,/lua,/luajit-2.1}; do
      printf '#include <%s>\n#if !(%s)\n#error\n#endif\n' "$1" "$2" |
        cc -I"$folder" -E - >/dev/null 2>&1 && return
    done
  done
  return 1
}

# Whether there is a Lua 5.4 interpreter that can run the code.
lua54_runs() {
  local name
  for name in lua5.4 lua54 lua-5.4 lua; do
    "$name" -e "assert(_VERSION == 'Lua 5.4') $1" </dev/null >/dev/null 2>&1 && return
  done
  return 1
}

is_installed() {
  if have dpkg-query && have apt-get; then
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
    return
  fi
  local sign
  sign=$(package_column 2 "$1")
  case $sign in
    lua.h) header_compiles lua.h 'LUA_VERSION_NUM == 504 && LUA_VERSION_RELEASE_NUM >= 50404' ;;
    *.h) header_compiles "$sign" 1 ;;
    lua) lua54_runs '' ;;
    busted) lua54_runs 'require "busted.core"' ;;
    *) have "$sign" ;;
  esac
}

apt_install() {
  local sudo=()
  if [ "$(id -u)" != 0 ]; then
    have sudo || return 1
    sudo=(sudo)
  fi
  say "installing $*"
  local apt=(${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get -qq
    -o DPkg::Lock::Timeout=300)
  # One unreachable source fails the update, though the others may have all that is needed.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" install -y --no-install-recommends "$@"
}

# Installs those of the named Debian packages that are missing, or says how to and fails.
need() {
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if have apt-get; then
    apt_install "${missing[@]}" && return
    say "could not install packages. As root, run: apt-get install ${missing[*]}"
  else
    say "some packages are missing. Install them with one of:
  brew install $(package_column 3 "${missing[@]}")
  sudo dnf install $(package_column 4 "${missing[@]}")
  sudo pacman -S $(package_column 5 "${missing[@]}")"
    if [[ ${missing[*]} == *lua-busted* ]]; then
      say "busted must be on Lua 5.4's path. With brew or dnf, go on with:
  luarocks --lua-version=5.4 --local install busted
  eval \"\$(luarocks --lua-version=5.4 path)\""
    fi
  fi
  return 1
}

# Installs the npm packages of the workbench, unless those of this lock file are there.
need_node_modules() {
  [ "$root/package-lock.json" -nt "$root/node_modules/.package-lock.json" ] || return 0
  have npm || need npm || return
  say "installing the packages of package-lock.json into node_modules"
  quietly npm ci --prefix "$root" --ignore-scripts
}

# ---- Building ----

# Shows a command's output only if it fails.
quietly() {
  local output status=0
  output=$("$@" 2>&1 </dev/null) || status=$?
  [ $status = 0 ] || printf '%s\n' "$output" >&2
  return $status
}

# locked FOLDER COMMAND...: runs the command while no other script is building in the folder.
locked() {
  mkdir -p "$1"
  (
    if have flock; then
      flock 9
    else
      perl -e 'open(my $lock, ">&=", 9) or die $!; flock($lock, 2) or die $!'
    fi
    "${@:2}"
  ) 9>"$1/.lock"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 settings=$1/CMakeCache.txt home
  shift
  if [ -f "$settings" ]; then
    # CMake refuses a cache that was moved or copied along with the checkout.
    home=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$settings")
    [ "$home" -ef "$root" ] || rm -rf "$settings" "$folder/CMakeFiles"
  fi
  quietly cmake -S "$root" -B "$folder" "$@"
}

configure_and_make() {
  configure "$1" "${@:3}" && cmake --build "$1" --parallel "$(cores)" --target "$2" </dev/null |
    { grep -v '^\[ *[0-9]*%\] \|^\[[0-9]*/[0-9]*\] \|^ninja: no work' || true; } >&2
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
  say "building ${1#"$root/"}"
  locked "$1" configure_and_make "$@"
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$1" --parallel "$(cores)" --output-on-failure --no-tests=error "${@:2}" </dev/null
}

# briefly COMMAND...: cuts the soak and the random games short, for builds that run many times slower.
briefly() {
  GAMBESON_SOAK_CALLS=100000 GAMBESON_GAMES=10 "$@"
}

# check_exports LIBRARY PATTERN: fails if the library exports a name that does not match.
check_exports() {
  local symbols
  symbols=$(nm --dynamic --defined-only --format=just-symbols "$1")
  if grep -v "$2" <<<"$symbols"; then die "$1 exports more than its interface"; fi
}

# A module needs no library of Lua's or ours, and exports only its entry points.
check_is_self_contained() {
  if readelf --dynamic "$1" | grep 'NEEDED.*\(lua\|gambeson\)'; then die "$1 is not one file"; fi
  check_exports "$1" '^luaopen_gambeson'
}

fuzz_targets() {
  find "$root/tests/fuzz" -name 'fuzz_*.c' | sed 's|.*/fuzz_||; s|\.c$||' | sort
}

# run_steps STEP...: calls the function step_STEP for each, and stops at the first that fails.
run_steps() {
  local step start
  for step in "$@"; do
    declare -F "step_$step" >/dev/null ||
      die "no step '$step'. There are: $(compgen -A function step_ | sed 's/^step_//' | xargs)"
  done
  for step in "$@"; do
    say "== $step"
    start=$SECONDS
    "step_$step"
    say "== $step passed in $((SECONDS - start)) s"
  done
}
