-- Usage, from the project's root: lua5.4 scripts/amalgamation/write.lua FOLDER EMBEDDED_FILES.c
-- Joins the C files that standard input names, and the headers, into two pairs of files.
local folder, embedded_files = ...

local PROLOGUE = "scripts/amalgamation/prologue.h"
local CORE_HEADER, LUA_HEADER = "include/gambeson/gambeson.h", "include/gambeson/gambeson_lua.h"
local SYSTEM = "src/lua/base/system.c"

---@param path string
---@return string?
local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

---@type table<string, true>
local is_written = {}

---The file's text. Each of our headers stands where it is first included, and nowhere else.
---@param path string
---@param include_path string[]
---@return string
local function expand(path, include_path)
  if is_written[path] then return "" end
  is_written[path] = true

  ---@param name string
  ---@return string? text nil for a header of the system's or of Lua's
  local function expand_header(name)
    for _, place in ipairs({ path:match("(.*)/"), "include", table.unpack(include_path) }) do
      if read(place .. "/" .. name) then return expand(place .. "/" .. name, include_path) end
    end
  end

  local text = assert(read(path), path):gsub('%f[^\n\0]#include ["<]([^">]+)[">][^\n]*\n', expand_header)
  return ("/* ==== %s ==== */\n%s\n"):format(path == embedded_files and "lua/gambeson" or path, text)
end

local version = assert(read(CORE_HEADER)):match('#define GMB_VERSION "(.-)"')

---@param name string
---@param opening string
---@param paths string[]
---@param include_path string[]
local function write(name, opening, paths, include_path)
  local file = assert(io.open(folder .. "/" .. name, "wb"))
  assert(file:write(("/* Gambeson %s. This file is generated: edit the files that it names. */\n"):format(version)))
  assert(file:write(opening))
  for _, path in ipairs(paths) do
    assert(file:write(expand(path, include_path)))
  end
  assert(file:close())
end

local sources = { core = {}, lua = {} }
for path in io.lines() do
  if path ~= SYSTEM then table.insert(sources[path:match("^src/(%a+)/")], path) end
end
table.sort(sources.core)
table.sort(sources.lua)
table.insert(sources.lua, embedded_files)
table.insert(sources.lua, SYSTEM) -- last, so that the macros of windows.h reach nothing else

-- Neither file imports the core, so that both can go into one DLL.
local prologue = assert(read(PROLOGUE)) .. "#define GMB_BUILDING_CORE\n"
-- What system.c asks of the C library has to come before the first header.
local feature_macros = assert(assert(read(SYSTEM)):match("^#if.-#endif\n"))

write("gambeson.h", "", { CORE_HEADER }, {})
write("gambeson_lua.h", '#include "gambeson.h"\n', { LUA_HEADER }, {})
write("gambeson.c", prologue .. '#include "gambeson.h"\n', sources.core, { "src/core" })
write(
  "gambeson_lua.c",
  feature_macros .. prologue .. '#define GMB_BUILDING_LUA\n#include "gambeson_lua.h"\n',
  sources.lua,
  { "src/lua" }
)
