-- Notices edited mods, and edited sheets that the host has defined from.
-- It compares contents, since two edits can share a timestamp.
local internal = require("gambeson.internal")
local names = require("gambeson.repl.names")
local script = require("gambeson.tools.script")

local watcher = {}

local SHEET_ENDINGS = { csv = true, tsv = true, txt = true }

---@class gambeson.repl.Sheet
---@field kind gambeson.Kind
---@field path string
---@field contents string?

---@class gambeson.repl.Watcher
---@field files table<string, table<string, string|false>> By mod and path: the contents, or false if it is missing.
---@field sheets gambeson.repl.Sheet[] In the order in which they were first seen.
---@field seen table<string, true> The definitions and sheets that have been looked at.
local Watcher = {}
Watcher.__index = Watcher

---@return gambeson.repl.Watcher
function watcher.new() return setmetatable({ files = {}, sheets = {}, seen = {} }, Watcher) end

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

---Whether `key` is new, which it then no longer is.
---@private
---@param key string
---@return boolean
function Watcher:first_sight(key)
  local is_new = not self.seen[key]
  self.seen[key] = true
  return is_new
end

---Finds the host's sheets by where its definitions were made.
---@private
---@param world gambeson.World
function Watcher:follow_sheets(world)
  for _, kind in ipairs(names.KINDS) do
    for _, name in ipairs(world:names(kind)) do
      local layer = self:first_sight(kind .. " " .. name) and select(2, world:describe(kind, name))[1]
      local path, ending = (layer and layer.origin == "host" and layer.where or ""):match("^(.*%.(%a+)):%d+$")
      if path and SHEET_ENDINGS[ending:lower()] and self:first_sight(kind .. "\n" .. path) then
        table.insert(self.sheets, { kind = kind, path = path, contents = script.read_file(path) })
      end
    end
  end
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
  self:follow_sheets(world)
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

---The host's sheets that were edited since the last call.
---@return gambeson.repl.Sheet[]
function Watcher:edited_sheets()
  local edited = {}
  for _, sheet in ipairs(self.sheets) do
    local contents = script.read_file(sheet.path)
    if contents ~= sheet.contents then table.insert(edited, sheet) end
    sheet.contents = contents
  end
  return edited
end

return watcher
