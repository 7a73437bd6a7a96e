# shellcheck shell=bash
# Adds to setup.sh what the builds for other Luas and other platforms need.

# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Prints the machine's own apt sources from the named files, as sources of source packages.
as_source_lists() {
  local file
  for file in "$@"; do
    [ -f "$file" ] || continue
    sed -E 's/^( *)deb /\1deb-src /; s/^Types:.*/Types: deb-src/' "$file"
    echo
  done
}

# download_source PACKAGE FOLDER. apt gets lists of its own, so the machine's stay as they are.
download_source() {
  local lists=$2/apt
  mkdir -p "$lists"/{parts,lists/partial,cache/archives/partial}
  as_source_lists /etc/apt/sources.list /etc/apt/sources.list.d/*.list >"$lists/sources.list"
  as_source_lists /etc/apt/sources.list.d/*.sources >"$lists/parts/all.sources"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$lists/sources.list"
    -o Dir::Etc::SourceParts="$lists/parts" -o Dir::State::Lists="$lists/lists"
    -o Dir::Cache="$lists/cache")
  # Some sources have no source packages, and fail the update.
  "${apt[@]}" update </dev/null >/dev/null 2>&1 || true
  (cd "$2" && quietly "${apt[@]}" source --download-only "$1")
}

# unpack_source PACKAGE: the authors' own archive, with only Debian's security patches applied.
unpack_source() {
  [ ! -d "$cache/sources/$1" ] || return 0
  say "fetching the source of $1 into $cache/sources"
  local work=$cache/sources/$1.partial archive patch
  rm -rf "$work"
  mkdir -p "$work/source"
  download_source "$1" "$work" || return
  for archive in "$work"/*.orig.tar.{gz,xz,bz2}; do
    [ ! -f "$archive" ] || tar -xf "$archive" -C "$work/source" || return
  done
  # Most archives have one folder at the top, and LuaJIT's has none.
  local top=("$work/source"/*)
  [ ${#top[@]} = 1 ] || top=("$work/source")
  tar -xf "$work"/*.debian.tar.* -C "$work" || return
  while read -r patch; do
    quietly patch -d "${top[0]}" -p1 -i "$patch" || return
  done < <(find "$work/debian" -ipath '*/patches/*cve*' -type f | sort)
  mv "${top[0]}" "$cache/sources/$1" && rm -rf "$work"
}

# Prints the folder of a Debian source package, after fetching it if need be.
debian_source() {
  need patch xz-utils && locked "$cache/sources" unpack_source "$1" && echo "$cache/sources/$1"
}

# Prints the value for GAMBESON_LUA_SOURCE. If that is empty, CMake fetches the official release.
lua_source() {
  if [ -n "${GAMBESON_LUA_SOURCE:-}" ]; then
    echo "$GAMBESON_LUA_SOURCE"
  elif have apt-get; then
    debian_source lua5.4 || say "apt has no source of Lua 5.4, so CMake will fetch it"
  fi
}

# Prints the prefix of a Lua 5.5, after installing one from conda-forge if need be.
lua55_prefix() {
  local prefix
  for prefix in "${LUA_DIR:-/usr}" /usr /usr/local "$brew" "$cache/lua-5.5"; do
    if grep -qsE '^#define LUA_VERSION_MINOR_N[[:space:]]+5' "$prefix"/include/{,lua5.5/}lua.h; then
      echo "$prefix"
      return
    fi
  done
  have micromamba || die "install Lua 5.5 and name its prefix in LUA_DIR, or micromamba to fetch it"
  say "installing Lua 5.5 into $prefix"
  quietly micromamba create -y -p "$prefix" -c conda-forge lua=5.5 && echo "$prefix"
}
