-- One seeded fight of an attack against a target, through the real chain and inside `try`.
local numbers = require("gambeson.tools.numbers")

local fight = {}

fight.MAX_HITS = 1000000
fight.MAX_AMOUNT = 1e15

local PATIENCE = 10000 -- hits that wear nothing down before the answer is "never"
local MAX_AMOUNT = fight.MAX_AMOUNT
local HUGE_AMOUNT = 1e7 -- from here on, a hook that multiplies may fail for going past MAX_AMOUNT

---@class gambeson.balance.Fight
---@field world gambeson.World
---@field target gambeson.BalanceTarget
---@field attack gambeson.BalanceAttack
---@field seed integer
---@field warn fun(message: string)
---@field on_progress fun()

---@class gambeson.balance.Arena
---@field world gambeson.World
---@field attack gambeson.BalanceAttack
---@field interval number
---@field target gambeson.Actor
---@field source gambeson.Actor?

---@param setup gambeson.balance.Fight
---@param loadout gambeson.BalanceTarget
---@return gambeson.Actor
local function spawn(setup, loadout)
  local actor = setup.world:spawn(loadout.template)
  for _, name in ipairs(loadout.items) do
    if not actor:give(name) then
      setup.warn(("'%s' is measured without '%s', which it refused"):format(loadout.name, name))
    end
  end
  return actor
end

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
---@param setup gambeson.balance.Fight
---@param body fun(arena: gambeson.balance.Arena): T
---@return T result
---@return boolean by_chance
local function in_arena(setup, body)
  local world, attack = setup.world, setup.attack
  return world:try(function()
    seed_generators(world, setup.seed)
    local untouched = next_random_numbers(world)
    seed_generators(world, setup.seed)
    local target = spawn(setup, setup.target)
    local source = attack.source and spawn(setup, attack.source)
    local result =
      body({ world = world, attack = attack, interval = attack.interval, target = target, source = source })
    return result, next_random_numbers(world) ~= untouched
  end)
end

---@param actor gambeson.Actor
---@return boolean
local function is_down(actor) return not actor.valid or actor.dead end

---@param arena gambeson.balance.Arena
---@param amount number
---@return boolean killed
local function strike(arena, amount)
  local target, source = arena.target, arena.source
  if is_down(target) then return true end
  local _, killed = target:hit(amount, arena.attack.type, arena.attack.bone, source and source.valid and source or nil)
  return killed or is_down(target)
end

---@param arena gambeson.balance.Arena
---@param seconds number
---@return boolean killed
local function wait(arena, seconds)
  arena.world:tick(seconds)
  return is_down(arena.target)
end

---What a fight can use up: fatal vitals, and the charge and time of items.
---@param target gambeson.Actor
---@return table<string, number>
local function reserves_of(target)
  local reserves = {}
  local function add(key, value) reserves[key] = value and value + (reserves[key] or 0) or reserves[key] end
  for name, vital in require("gambeson").pairs(target.vitals) do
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
---@param on_progress fun()
---@return {hits: integer?, between_hits: boolean?, gave_up: boolean?}
local function fight_to_the_end(arena, on_progress)
  local amount, interval = arena.attack.amount, arena.interval
  local is_more_worn = wear_gauge(arena.target)
  for hits = 1, fight.MAX_HITS do
    if strike(arena, amount) then return { hits = hits } end
    if wait(arena, interval) then return { hits = hits, between_hits = true } end
    if hits == 1 or hits % PATIENCE == 0 then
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

---@param number number
---@return number
local function tidy(number)
  local rounded = tonumber(numbers.fixed(number, 6)) or number
  return rounded % 1 == 0 and math.floor(rounded) or rounded
end

---Plays the fight again up to its last moment, to find how much of the last hit or wait was needed.
---@param arena gambeson.balance.Arena
---@param hits integer
---@param between_hits boolean?
---@return {time: number, damage: number}
local function measure_the_end(arena, hits, between_hits)
  local amount, interval = arena.attack.amount + 0.0, arena.interval
  for _ = 2, hits do
    strike(arena, amount)
    wait(arena, interval)
  end
  local time, damage = (hits - 1) * interval, (hits - 1) * amount
  if not between_hits then return { time = time, damage = damage + least_fatal(arena, strike, amount) } end
  strike(arena, amount)
  return { time = time + least_fatal(arena, wait, interval), damage = damage + amount }
end

---The last multiple of `step` that is survived before the first that kills.
---@param arena gambeson.balance.Arena
---@param step number
---@return number
local function last_survivable(arena, step)
  local function kills(steps) return arena.world:try(strike, arena, steps * step) end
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

---@param setup gambeson.balance.Fight
---@return number
---@return boolean by_chance
function fight.max_survivable_hit(setup)
  return in_arena(setup, function(arena)
    local whole = last_survivable(arena, 1)
    return tidy(whole > 0 and whole or last_survivable(arena, 0.01))
  end)
end

---@class gambeson.balance.Outcome
---@field hits_to_kill number
---@field time_to_kill number
---@field effective_health number
---@field gave_up boolean?

---@param setup gambeson.balance.Fight
---@return gambeson.balance.Outcome
---@return boolean by_chance
function fight.to_the_death(setup)
  local ending, by_chance = in_arena(setup, function(arena) return fight_to_the_end(arena, setup.on_progress) end)
  local outcome = { hits_to_kill = ending.hits or math.huge, time_to_kill = math.huge, effective_health = math.huge }
  outcome.gave_up = ending.gave_up
  if ending.hits then
    local exact = in_arena(setup, function(arena) return measure_the_end(arena, ending.hits, ending.between_hits) end)
    outcome.time_to_kill, outcome.effective_health = tidy(exact.time), tidy(exact.damage)
  end
  return outcome, by_chance
end

return fight
