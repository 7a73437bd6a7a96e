-- One seeded fight of an attack against a target, through the real rules and inside `try`.
local Arena = require("gambeson.balance.arena")
local gambeson = require("gambeson")
local numbers = require("gambeson.tools.numbers")

local fight = {}

fight.MAX_HITS = 1000000
fight.MAX_AMOUNT = 1e15
fight.PATIENCE = 10000 -- After this many hits that wear nothing down, the answer is "never".

local MAX_AMOUNT = fight.MAX_AMOUNT
local HUGE_AMOUNT = 1e7 -- From here on, a hook that multiplies may fail by going past MAX_AMOUNT.

---Hooks may well call `math.random` where they should call `world:random`, so both are seeded.
---@param world gambeson.World
---@param seed integer
local function seed_generators(world, seed)
  world:seed(seed)
  math.randomseed(seed)
end

---@param world gambeson.World
---@return string
local function next_random_numbers(world) return ("%a %a"):format(world:random(), math.random()) end

---Calls `body` with fresh fighters, and undoes it all.
---@generic T
---@param pair gambeson.balance.Pair
---@param seed integer
---@param body fun(arena: gambeson.balance.Arena): T
---@return T result
---@return boolean by_chance
local function in_arena(pair, seed, body)
  local world = pair.world
  return world:try(function()
    seed_generators(world, seed)
    local untouched = next_random_numbers(world)
    seed_generators(world, seed)
    local result = body(Arena.new(pair))
    return result, next_random_numbers(world) ~= untouched
  end)
end
fight.in_arena = in_arena

---What a fight can use up: fatal vitals, and the charge and time of items.
---@param target gambeson.Actor
---@return table<string, number>
local function reserves_of(target)
  local reserves = {}
  local function add(key, value) reserves[key] = value and value + (reserves[key] or 0) or reserves[key] end
  for name, vital in gambeson.pairs(target.vitals) do
    add("vital " .. name, vital.fatal and vital.value)
  end
  for _, items in ipairs({ target:items(), target:effects() }) do
    for _, item in ipairs(items) do
      add("charge " .. item.name, item.charge or 1)
      add("time " .. item.name, item.remaining)
    end
  end
  return reserves
end

---Makes a function that tells whether one of the target's reserves is lower than it has ever seen it.
---@param target gambeson.Actor
---@return fun(): boolean
local function wear_gauge(target)
  local lowest = {}
  return function()
    local reserves, worn = reserves_of(target), false
    for key, value in pairs(reserves) do
      lowest[key] = lowest[key] or value
    end
    for key, low in pairs(lowest) do
      local value = reserves[key] or 0
      worn, lowest[key] = worn or value < low - 1e-9, math.min(low, value)
    end
    return worn
  end
end

---Fights until the target dies, or clearly will not.
---@param arena gambeson.balance.Arena
---@param max_hits integer
---@param on_progress fun()
---@return {hits: integer?, between_hits: boolean?, gave_up: boolean?}
local function fight_to_the_end(arena, max_hits, on_progress)
  local is_more_worn = wear_gauge(arena.target)
  for hits = 1, max_hits do
    if arena:strike() then return { hits = hits } end
    if arena:wait() then return { hits = hits, between_hits = true } end
    if hits == 1 or hits % fight.PATIENCE == 0 then
      if not is_more_worn() and hits > 1 then return {} end
      on_progress()
    end
  end
  return { gave_up = true }
end

---The least value up to `high` with which `action` kills.
---@param arena gambeson.balance.Arena
---@param action fun(arena: gambeson.balance.Arena, value: number): boolean
---@param high number
---@return number
local function least_fatal(arena, action, high)
  local low = 0
  while high - low > math.max(1e-8, high * 1e-15) do
    local middle = (low + high) / 2
    if arena.world:try(action, arena, middle) then
      high = middle
    else
      low = middle
    end
  end
  return high
end

---Plays the fight again up to its last moment, to find how much of the last hit or wait was needed.
---@param arena gambeson.balance.Arena
---@param hits integer
---@param between_hits boolean?
---@return {time: number, damage: number?}
local function measure_the_end(arena, hits, between_hits)
  local attack, start = arena.attack, arena.world.time
  for _ = 2, hits do
    arena:strike()
    arena:wait()
  end
  local amount = attack.amount and attack.amount + 0.0
  local last_amount = amount and not between_hits and least_fatal(arena, Arena.strike, amount) or amount
  arena:strike()
  -- An attack's `run` may tick the world itself.
  local time = attack.run and arena.world.time - start or (hits - 1) * attack.interval
  if between_hits then time = time + least_fatal(arena, Arena.wait, attack.interval) end
  return { time = time, damage = amount and (hits - 1) * amount + last_amount }
end

---The last multiple of `step` that is survived before the first that kills.
---@param arena gambeson.balance.Arena
---@param step number
---@return number
local function last_survivable(arena, step)
  local function kills(steps) return arena.world:try(Arena.strike, arena, steps * step) end
  local survived, fatal = 0, 1
  while true do
    local landed, killed = pcall(kills, fatal)
    if landed and killed then break end
    if not landed and fatal < HUGE_AMOUNT then error(killed, 0) end
    if not landed or fatal == MAX_AMOUNT then return math.huge end
    survived, fatal = fatal, math.min(fatal * 2, MAX_AMOUNT)
  end
  while fatal - survived > 1 do
    local middle = math.floor((survived + fatal) / 2)
    if kills(middle) then
      fatal = middle
    else
      survived = middle
    end
  end
  return survived * step
end

---@param pair gambeson.balance.Pair
---@param seed integer
---@return number
---@return boolean by_chance
function fight.max_survivable_hit(pair, seed)
  return in_arena(pair, seed, function(arena)
    local whole = last_survivable(arena, 1)
    return numbers.rounded(whole > 0 and whole or last_survivable(arena, 0.01), 6)
  end)
end

---@param pair gambeson.balance.Pair
---@param seed integer
---@param hits integer
---@return boolean
function fight.kills_within(pair, seed, hits)
  return in_arena(pair, seed, function(arena) return fight_to_the_end(arena, hits, pair.on_progress) end).hits ~= nil
end

---@class gambeson.balance.Outcome
---@field hits_to_kill number
---@field time_to_kill number
---@field effective_health number? Nil for an attack that has no amount.
---@field gave_up boolean?

---@param pair gambeson.balance.Pair
---@param seed integer
---@return gambeson.balance.Outcome
---@return boolean by_chance
function fight.to_the_death(pair, seed)
  local function play(arena) return fight_to_the_end(arena, fight.MAX_HITS, pair.on_progress) end
  local ending, by_chance = in_arena(pair, seed, play)
  local last = { time = math.huge, damage = pair.attack.amount and math.huge }
  if ending.hits then
    last = in_arena(pair, seed, function(arena) return measure_the_end(arena, ending.hits, ending.between_hits) end)
  end
  local outcome = {
    hits_to_kill = ending.hits or math.huge,
    time_to_kill = numbers.rounded(last.time, 6),
    effective_health = last.damage and numbers.rounded(last.damage, 6),
    gave_up = ending.gave_up,
  }
  return outcome, by_chance
end

return fight
