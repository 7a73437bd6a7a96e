-- A new world with the page's mods and plan, and the problems that come up in it.
local balance = require("gambeson.balance")
local check = require("gambeson.check")
local first_plan = require("workbench.first_plan")
local gambeson = require("gambeson")
local plan = require("gambeson.balance.plan")
local script = require("gambeson.tools.script")

---@class workbench.Rules
---@field mods string[]
---@field plan string?

---@class workbench.Session
---@field world gambeson.World
---@field plan gambeson.BalancePlan
---@field checked {targets: gambeson.balance.Loadout[], attacks: gambeson.balance.Attack[]}
---@field made_plan string? The text of the plan, if the rules have none.
---@field problems gambeson.check.Problem[]
---@field warn fun(message: string) Hears Lua's own `warn`, which the balance report uses.
---@field is_broken boolean Whether a file failed to load.
local Session = {}
Session.__index = Session

local PATIENCE_SECONDS = 2
local MAX_MEMORY = 512 << 20 -- Half of what a worker may have, so that large odds are sampled before it runs out.

---@param problem gambeson.check.Problem
function Session:add(problem)
  for _, known in ipairs(self.problems) do
    if known.message == problem.message and known.where == problem.where then return end
  end
  table.insert(self.problems, problem)
end

---@param message string
---@param is_error boolean
---@param fallback string? the file to blame if the message names none
function Session:note(message, is_error, fallback)
  message = script.without_own_locations(message):gsub("\n%s*called from /lua/[^\n]*", "")
  -- A hook's failure names several places. The last is the line that failed.
  local last_place
  local rest = (": " .. message):gsub(": ([^:\n]+%.lua:%d+)%f[:]", function(place)
    last_place = place
    return ""
  end)
  self:add(check.located(last_place and last_place .. rest or message, is_error, fallback or ""))
end

---A balance file is no mod, so no budget ends its loops.
---@param world gambeson.World
---@param path string
---@return gambeson.BalancePlan
local function load_plan(world, path)
  local deadline = os.clock() + PATIENCE_SECONDS
  debug.sethook(function()
    if os.clock() < deadline then return end
    debug.sethook()
    error(("still running after %d seconds; is this loop endless?"):format(PATIENCE_SECONDS), 2)
  end, "", 10000)
  local _ <close> = setmetatable({}, { __close = function() debug.sethook() end })
  return balance.load(world, path)
end

---@param path string?
function Session:take_plan(path)
  self.made_plan = not path and first_plan.write(self.world) or nil
  self.plan = path and load_plan(self.world, path) or assert(load(self.made_plan))()
  self.checked = plan.check(self.world, self.plan)
end

---@param rules workbench.Rules
---@return workbench.Session
function Session.open(rules)
  local world = gambeson.world({ mod_seconds = PATIENCE_SECONDS, max_memory = MAX_MEMORY, lint = true })
  local self = setmetatable({ world = world, problems = {}, is_broken = false }, Session)
  self.warn = function(message) self:note(message, false, rules.plan) end
  rawset(_G, "warn", function(...) self.warn(table.concat({ ... })) end)

  for _, problem in ipairs((check.load(world, rules.mods))) do
    self:add(problem)
    self.is_broken = self.is_broken or problem.is_error
  end
  world:on("warning", function(message) self:note(message, false) end)
  if not self.is_broken then
    local planned, failure = pcall(self.take_plan, self, rules.plan)
    if not planned then self:note(tostring(failure), true, rules.plan) end
    self.is_broken = not planned
  end
  -- Only now, since the balance file may define a name that a mod uses.
  for _, problem in ipairs(check.problems(world)) do
    self:add(problem)
  end
  return self
end

---Like `open`, for rules that are known to load.
---@param rules workbench.Rules
---@return workbench.Session
function Session.open_sound(rules)
  local self = Session.open(rules)
  if self.is_broken then error(self.problems[1].message, 0) end
  return self
end

function Session:__close() self.world:close() end

return Session
