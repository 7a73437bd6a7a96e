-- Saves of the world from before the lines that changed it. A line costs one save.
local undo = {}

local MAX_STEPS = 16
local MAX_SAVED_BYTES = 8 * 2 ^ 20 -- The world remembers the handles of its latest saves, up to this size in all.
local MAX_WORLD_MIB = 32 -- Saving a larger world would make every line slow.

---@class gambeson.repl.UndoStep
---@field save string
---@field line string

---@class gambeson.repl.Undo
---@field world gambeson.World?
---@field steps gambeson.repl.UndoStep[]
local Undo = {}
Undo.__index = Undo

---@return gambeson.repl.Undo
function undo.new() return setmetatable({ steps = {} }, Undo) end

---Saves the world, and forgets the last step if its line turns out to have changed nothing.
---@param world gambeson.World
---@return string? save
---@return string? why_not
function Undo:save_now(world)
  if world ~= self.world then
    self.world, self.steps = world, {}
  end
  if world.memory > MAX_WORLD_MIB * 2 ^ 20 then
    self.steps = {}
    return nil, ("a world above %d MiB is too large to undo; use .save and .restore"):format(MAX_WORLD_MIB)
  end
  local saved, save = pcall(world.save, world)
  if not saved then
    self.steps = {}
    return nil, "cannot undo: " .. save
  end
  local last = self.steps[#self.steps]
  if last and last.save == save then table.remove(self.steps) end
  return save
end

---Call it before running a line.
---@param world gambeson.World
---@param line string
function Undo:remember(world, line)
  local save = self:save_now(world)
  if not save then return end
  local kept = math.max(1, math.min(MAX_STEPS, math.floor(MAX_SAVED_BYTES / #save) - 2))
  while #self.steps > kept do
    table.remove(self.steps, 1)
  end
  table.insert(self.steps, { save = save, line = line })
end

---@param world gambeson.World
---@return string? line the one that was undone; nil if there is none
function Undo:step_back(world)
  local save, why_not = self:save_now(world)
  if not save then error(why_not, 0) end
  local step = self.steps[#self.steps]
  if not step then return nil end
  world:restore(step.save)
  table.remove(self.steps)
  return step.line
end

return undo
