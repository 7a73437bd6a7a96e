-- Notices edited mods, and edited sheets that the host has read.
-- It compares contents, since two edits can share a timestamp.
local internal = require("gambeson.internal")
local script = require("gambeson.tools.script")

local watcher = {}

---@class gambeson.repl.Sheet
---@field kind gambeson.Kind
---@field path string
---@field patches boolean
---@field columns table<string, string>?

---@class gambeson.repl.Watcher
---@field files table<string, table<string, string|false>> By mod and path: the contents, or false if it is missing.
---@field sheets table<string, string|false> The same for the host's sheets, by path.
local Watcher = {}
Watcher.__index = Watcher

---@return gambeson.repl.Watcher
function watcher.new() return setmetatable({ files = {}, sheets = {} }, Watcher) end

---The mods that came from files, in load order.
---@param world gambeson.World
---@return string[]
function watcher.mods_on_disk(world)
  local mods = {}
  for _, name in ipairs(world:mods()) do
    if internal.mod_files(world, name)[1] then mods[#mods + 1] = name end
  end
  return mods
end

---@param world gambeson.World
---@return gambeson.repl.Sheet[] sheets those that the host has read, oldest first
local function sheets_of(world)
  local sheets = internal.host_sheets(world)
  for index, sheet in ipairs(sheets) do
    sheets[index] = { kind = sheet[1], path = sheet[2], patches = sheet[3], columns = sheet[4] }
  end
  return sheets
end

---Takes note of the mods and files that it has not seen yet.
---@param world gambeson.World
function Watcher:follow(world)
  local known = {}
  for _, name in ipairs(watcher.mods_on_disk(world)) do
    local files = self.files[name] or {}
    for _, path in ipairs(internal.mod_files(world, name)) do
      if files[path] == nil then files[path] = script.read_file(path) or false end
    end
    known[name] = files
  end
  self.files = known
  for _, sheet in ipairs(sheets_of(world)) do
    if self.sheets[sheet.path] == nil then self.sheets[sheet.path] = script.read_file(sheet.path) or false end
  end
end

---The mods that were edited since the last call, in load order.
---@param world gambeson.World
---@return string[]
function Watcher:edited(world)
  local mods = {}
  for _, name in ipairs(world:mods()) do
    local files, changed = self.files[name] or {}, false
    for path, known in pairs(files) do
      files[path] = script.read_file(path) or false
      changed = changed or files[path] ~= known
    end
    if changed then mods[#mods + 1] = name end
  end
  return mods
end

---The host's sheets that were edited since the last call, and the later ones that patch, which must stay on top.
---@param world gambeson.World
---@return gambeson.repl.Sheet[]
function Watcher:edited_sheets(world)
  local edited, known = {}, self.sheets
  self.sheets = {}
  for _, sheet in ipairs(sheets_of(world)) do
    local path = sheet.path
    self.sheets[path] = script.read_file(path) or false
    if known[path] ~= nil and known[path] ~= self.sheets[path] or sheet.patches and edited[1] then
      table.insert(edited, sheet)
    end
  end
  return edited
end

return watcher
