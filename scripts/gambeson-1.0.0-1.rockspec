-- From the project's root: luarocks --lua-version=5.4 make scripts/gambeson-1.0.0-1.rockspec
-- It needs CMake, which embeds the packs in the module.
rockspec_format = "3.0"
package = "gambeson"
version = "1.0.0-1"

source = { url = "git+file://." }

description = {
  summary = "Vitals, hits and armor for games",
  maintainer = "Gambeson maintainers",
}

dependencies = { "lua >= 5.4, < 5.5" }

build = {
  type = "command",
  build_command = "cmake -B build.luarocks -DBUILD_TESTING=OFF -DGAMBESON_COMMAND=OFF"
    .. ' "-DLUA_INCLUDE_DIR=$(LUA_INCDIR)" "-DCMAKE_PREFIX_PATH=$(LUA_BINDIR)/.."'
    .. " && cmake --build build.luarocks --config Release --target gambeson_module",
  install = { lib = { gambeson = "build.luarocks/lua/gambeson.so" } },
  platforms = {
    windows = { install = { lib = { gambeson = "build.luarocks/lua/gambeson.dll" } } },
  },
}
