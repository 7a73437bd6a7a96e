-- One fight of a pair, with every hit's trace and the target's vitals and charges along the way.
local armor = require("gambeson.facts.armor")
local fight = require("gambeson.balance.fight")
local gambeson = require("gambeson")

local replay = {}

local MAX_ROUNDS, MAX_HITS_IN_ROUND = 200, 8

---@param world gambeson.World
---@param hit gambeson.Hit
---@return table
local function facts_of(world, hit)
  local types = {}
  for index, part in ipairs(hit.parts) do
    types[index] = part.type
  end
  local facts =
    { type = table.concat(types, " + "), item = hit.item and hit.item.name, armor = armor.of_hit(world, hit) }
  for name in ("raw bone steps dealt overkill vital left blocked rescued_by killed"):gmatch("%S+") do
    facts[name] = hit[name]
  end
  return facts
end

---@class workbench.Gauges Samples a target's vitals and charges.
---@field series {name: string, is_vital: boolean, is_fatal: boolean?, values: number[]}[]
---@field by_key table<string|integer, table>
---@field held table<integer, string> The names of the items in the last sample, by id.
---@field count integer
local Gauges = {}
Gauges.__index = Gauges

---@param key string|integer
---@param value number
---@param series table to begin, if the key is new
function Gauges:note(key, value, series)
  if not self.by_key[key] then
    self.by_key[key], self.series[#self.series + 1], series.values = series, series, {}
    for index = 1, self.count do
      series.values[index] = 0
    end
  end
  self.by_key[key].values[self.count] = value
end

---@param target gambeson.Actor
---@param lost string[] gets the items that have gone since the last sample
function Gauges:sample(target, lost)
  local held = {}
  self.count = self.count + 1
  for _, series in ipairs(self.series) do
    series.values[self.count] = 0
  end
  if not target.valid then return end
  for name, vital in gambeson.pairs(target.vitals) do
    self:note(name, vital.value, { name = name, is_vital = true, is_fatal = vital.fatal })
  end
  for _, items in ipairs({ target:items(), target:effects() }) do
    for _, item in ipairs(items) do
      held[item.id] = item.name
      -- Effects come and go, so those of one name share a line.
      local key = item.is_effect and "effect " .. item.name or item.id
      if item.charge then self:note(key, item.charge, { name = item.name, is_vital = false }) end
    end
  end
  for id, name in pairs(self.held) do
    if not held[id] and not target.dead then lost[#lost + 1] = name end
  end
  self.held = held
end

---Leaves out the vitals that neither kill nor change.
---@return table[]
function Gauges:telling()
  local telling = {}
  for _, series in ipairs(self.series) do
    local is_idle = math.min(table.unpack(series.values)) == math.max(table.unpack(series.values))
    if not series.is_vital or series.is_fatal or not is_idle then telling[#telling + 1] = series end
  end
  return telling
end

---Calls `note` for each hit on any actor. Listeners do not run inside `try`, but hooks do.
---@param world gambeson.World
---@param note fun(actor: gambeson.Actor, hit: gambeson.Hit)
local function watch_hits(world, note)
  -- Lint would take what `note` writes down for a slip of the hook's, if it could see into a coroutine.
  local unseen = coroutine.wrap(function(...)
    note(...)
    while true do
      note(coroutine.yield())
    end
  end)
  world:rule("workbench:replay", { on_hit = function(actor, hit) unseen(actor, hit) end })
  world.trace = true
end

---The fight is played inside `try`, as the report's are, so that both show the same.
---@param pair gambeson.balance.Pair
---@param seed integer
---@param wanted integer the round to explain, or else the last
---@return table fight
function replay.fight(pair, seed, wanted)
  local world, explained = pair.world, nil
  local arena, rounds ---@type gambeson.balance.Arena, integer
  watch_hits(world, function(actor, hit)
    if not explained or rounds ~= explained.number or actor ~= arena.target then return end
    local is_listed = #explained.hits < MAX_HITS_IN_ROUND
    explained.hits[#explained.hits + 1] = is_listed and facts_of(world, hit) or nil
    explained.unlisted = explained.unlisted + (is_listed and 0 or 1)
  end)

  local function play(number)
    local gauges = setmetatable({ series = {}, by_key = {}, held = {}, count = 0 }, Gauges)
    rounds, explained = 0, { number = number, hits = {}, unlisted = 0, lost = {} }
    local killed, by_chance = fight.in_arena(pair, seed, function(fresh)
      arena = fresh
      gauges:sample(arena.target, {})
      repeat
        rounds = rounds + 1
        local lost = rounds == number and explained.lost or {}
        local is_down = arena:strike()
        gauges:sample(arena.target, lost)
        if not is_down then
          is_down = arena:wait()
          gauges:sample(arena.target, lost)
        end
      until is_down or rounds == MAX_ROUNDS
      return arena:is_target_down()
    end)
    if number > rounds then return play(rounds) end
    local round = explained
    explained = nil
    return { rounds = rounds, round = round, series = gauges:telling(), killed = killed, by_chance = by_chance }
  end
  return play(wanted)
end

return replay
