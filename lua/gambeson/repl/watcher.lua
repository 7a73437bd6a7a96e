-- Notices edited mods. It compares contents, since two edits can share a timestamp.
local internal = require("gambeson.internal")
local script = require("gambeson.tools.script")

local watcher = {}

---@class gambeson.repl.Watcher
---@field files table<string, table<string, string|false>> By mod and path: the contents, or false if it is missing.
local Watcher = {}
Watcher.__index = Watcher

---@return gambeson.repl.Watcher
function watcher.new() return setmetatable({ files = {} }, Watcher) end

---The mods that came from files, in load order.
---@param world gambeson.World
---@return string[]
function watcher.mods_on_disk(world)
  local names = {}
  for _, name in ipairs(world:mods()) do
    if internal.mod_files(world, name)[1] then names[#names + 1] = name end
  end
  return names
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
end

---The mods that were edited since the last call, in load order.
---@param world gambeson.World
---@return string[]
function Watcher:edited(world)
  local names = {}
  for _, name in ipairs(world:mods()) do
    local files, changed = self.files[name] or {}, false
    for path, known in pairs(files) do
      files[path] = script.read_file(path) or false
      changed = changed or files[path] ~= known
    end
    if changed then names[#names + 1] = name end
  end
  return names
end

return watcher
