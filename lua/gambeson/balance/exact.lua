-- Every way in which a fight can go, with its probability, from `world:odds`.
local Arena = require("gambeson.balance.arena")
local gambeson = require("gambeson")
local internal = require("gambeson.internal")
local numbers = require("gambeson.tools.numbers")

local exact = {}

exact.MAX_HITS = 1000

local NEGLIGIBLE = 1e-12 -- `odds` stops when less than this is unfinished.
local ROUNDS_PER_PROGRESS = 1000

---@class gambeson.balance.Ending
---@field hits_to_kill integer
---@field time_to_kill number
---@field chance number

---Branches merge if this is equal. An actor's key holds its vitals, items and data, and also the phases of its timers,
---which Lua cannot read.
---@param arena gambeson.balance.Arena
---@return string
local function state_of(arena)
  local pieces = { ("%.17g"):format(arena.world.time) }
  local function add(piece) pieces[#pieces + 1] = #piece .. ":" .. piece end
  add(internal.merge_key(arena.target))
  add(arena.source and internal.merge_key(arena.source) or "")
  for key, value in gambeson.pairs(arena.world.data) do
    add(key)
    add(type(value))
    add(type(value) == "number" and ("%.17g"):format(value) or tostring(gambeson.type(value) and value.id or value))
  end
  return table.concat(pieces, " ")
end

---Waits for the next hit one timer at a time, so as to stop at the moment of a death.
---@param arena gambeson.balance.Arena
---@return boolean killed
local function wait_by_timers(arena)
  local world = arena.world
  local deadline = world.time + arena.attack.interval
  while true do
    local step, left = internal.next_timer(world), math.max(deadline - world.time, 0)
    if not step or step >= left then return arena:wait(left) end
    if arena:wait(step) then return true end
  end
end

---@param pair gambeson.balance.Pair
---@param rounds integer? the most hits to follow
---@return gambeson.balance.Ending[]? endings nil if the odds are not exact
---@return number? unfinished
local function follow_branches(pair, rounds)
  local world, start = pair.world, pair.world.time
  local endings_by_key, calls = {}, 0
  -- A handle belongs to one branch, so each round finds the fighters again.
  local target_id, source_id, ids_vary
  local function find_fighters()
    return Arena.of(pair, assert(world:find(target_id)), source_id and world:find(source_id))
  end
  local function spawn_fighters()
    local arena = Arena.new(pair)
    local id = arena.source and arena.source.id
    ids_vary = ids_vary or target_id ~= nil and id ~= source_id
    target_id, source_id = arena.target.id, id
    return arena
  end

  local odds = world:odds(function(hits)
    calls = calls + 1
    if calls % ROUNDS_PER_PROGRESS == 0 then pair.on_progress() end
    local arena = hits == 1 and spawn_fighters() or find_fighters()
    if not (arena:strike() or wait_by_timers(arena)) then return nil end
    local time = numbers.rounded(world.time - start, 6)
    local key = ("%d %.17g"):format(hits, time)
    endings_by_key[key] = { hits_to_kill = hits, time_to_kill = time }
    return key
  end, { rounds = rounds, runs = 1, key = function() return state_of(find_fighters()) end })
  if ids_vary or not odds.exact then return nil end

  local endings = {}
  for key, chance in pairs(odds.chances) do
    endings_by_key[key].chance = chance
    table.insert(endings, endings_by_key[key])
  end
  -- Sums over them must not depend on the order of `pairs`.
  table.sort(endings, function(left, right)
    if left.hits_to_kill ~= right.hits_to_kill then return left.hits_to_kill < right.hits_to_kill end
    return left.time_to_kill < right.time_to_kill
  end)
  return endings, odds.unfinished
end

---Like `follow_branches`, and also nil if the host's `math.random` was drawn, which `odds` cannot see.
---@param pair gambeson.balance.Pair
---@param rounds integer?
---@return gambeson.balance.Ending[]? endings
---@return number? unfinished
local function endings_of(pair, rounds)
  math.randomseed(0)
  local first_draw = math.random()
  math.randomseed(0)
  local finished, endings, unfinished = pcall(follow_branches, pair, rounds)
  if math.random() ~= first_draw then return nil end
  if not finished then error(endings, 0) end
  return endings, unfinished
end

---@param endings gambeson.balance.Ending[]
---@param measure string
---@return gambeson.Spread
local function spread_of(endings, measure)
  local sum, chance, min, max = 0, 0, math.huge, 0
  for _, ending in ipairs(endings) do
    local value = ending[measure]
    sum, chance = sum + value * ending.chance, chance + ending.chance
    min, max = math.min(min, value), math.max(max, value)
  end
  return { mean = min == max and min or sum / chance, min = min, max = max }
end

---Whether `odds` can follow every draw of the fight's first hits.
---@param pair gambeson.balance.Pair
---@param hits integer
---@return boolean
function exact.can_follow(pair, hits) return endings_of(pair, hits) ~= nil end

---The hits and the time to kill, or nil if they cannot be found exactly.
---@param pair gambeson.balance.Pair
---@return gambeson.Spread? hits
---@return gambeson.Spread? time
function exact.to_the_death(pair)
  local endings, unfinished = endings_of(pair, exact.MAX_HITS)
  if not endings or unfinished >= NEGLIGIBLE then return nil end
  return spread_of(endings, "hits_to_kill"), spread_of(endings, "time_to_kill")
end

---The probability of a kill within that many hits, or nil if it cannot be found exactly.
---@param pair gambeson.balance.Pair
---@param hits integer
---@return number?
function exact.kill_chance(pair, hits)
  local endings, chance = endings_of(pair, hits), 0
  for _, ending in ipairs(endings or {}) do
    chance = chance + ending.chance
  end
  return endings and math.min(chance, 1)
end

return exact
