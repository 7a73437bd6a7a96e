-- From the project's root: luarocks --lua-version=5.4 make scripts/gambeson-1.1.0-1.rockspec
-- It needs CMake, which embeds the packs in the module.
-- For LuaJIT and Lua 5.5 it fetches the source of Lua 5.4, unless GAMBESON_LUA_SOURCE in the environment names it.
rockspec_format = "3.0"
package = "gambeson"
version = "1.1.0-1"

source = { url = "git+file://." }

description = {
  summary = "Combat rules for games",
  maintainer = "Gambeson maintainers",
}

-- LuaRocks takes LuaJIT for 5.1, so it is Rock.cmake that refuses Lua 5.1 itself.
dependencies = { "lua >= 5.1, ~= 5.2, ~= 5.3, < 5.6" }

build = {
  type = "command",
  build_command = "cmake -E rm -f build.luarocks/CMakeCache.txt && cmake -B build.luarocks"
    .. ' "-DLUA_INCLUDE_DIR=$(LUA_INCDIR)" "-DCMAKE_PREFIX_PATH=$(LUA_BINDIR)/.." -C scripts/cmake/Rock.cmake'
    .. " && cmake --build build.luarocks --config Release --target gambeson_module",
  install = { lib = { gambeson = "build.luarocks/lua/gambeson.so" } },
  platforms = {
    windows = { install = { lib = { gambeson = "build.luarocks/lua/gambeson.dll" } } },
  },
}
