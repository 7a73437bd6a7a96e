-- The exact figures of a fight, from `world:odds`.
local Arena = require("gambeson.balance.arena")
local internal = require("gambeson.internal")
local numbers = require("gambeson.tools.numbers")

local exact = {}

exact.MAX_HITS = 1000

local NEGLIGIBLE = 1e-12 -- `odds` stops when less than this is unfinished.
local ROUNDS_PER_PROGRESS = 1000
local FLICKS_PER_SECOND = 705600000 -- The world's clock counts these, so equal times are equal numbers of them.
local TARGET, SOURCE = "gambeson.balance target", "gambeson.balance source"

---@class gambeson.balance.Odds: gambeson.Odds
---@field rounds table<number, {first: integer, last: integer}> The rounds in which each result came.

---A handle belongs to one branch, so the fighters wait in `world.data` between rounds, where no hook sees them.
---@param arena gambeson.balance.Arena
local function leave_fighters(arena)
  local data = arena.world.data
  data[TARGET], data[SOURCE] = arena.target, arena.source and arena.source.valid and arena.source or nil
end

---The fighters that the last round left, or fresh ones.
---@param pair gambeson.balance.Pair
---@return gambeson.balance.Arena
local function take_fighters(pair)
  local data = pair.world.data
  local target, source = data[TARGET], data[SOURCE]
  if not target then return Arena.new(pair) end
  data[TARGET], data[SOURCE] = nil, nil
  return Arena.of(pair, target --[[@as gambeson.Actor]], source --[[@as gambeson.Actor?]])
end

---Waits for the next hit one timer at a time, so as to stop at the moment of a death.
---@param arena gambeson.balance.Arena
---@return boolean killed
local function wait_by_timers(arena)
  local left = arena.attack.interval
  while true do
    local step = internal.next_timer(arena.world)
    if not step or step >= left then return arena:wait(left) end
    if arena:wait(step) then return true end
    left = left - step
  end
end

---Follows every branch of a fight. Each round is a hit and the wait after it.
---@param pair gambeson.balance.Pair
---@param rounds integer the most hits to follow
---@param judge fun(killed: boolean, flicks: integer): number? gives the result of a round that took that long
---@return gambeson.balance.Odds? odds nil if they are not exact
local function follow_branches(pair, rounds, judge)
  local world, calls = pair.world, 0
  local function round()
    calls = calls + 1
    if calls % ROUNDS_PER_PROGRESS == 0 then pair.on_progress() end
    local arena, start = take_fighters(pair), internal.unnoted_time(world)
    local killed = arena:strike() or wait_by_timers(arena)
    if not killed then leave_fighters(arena) end
    return judge(killed, math.floor((internal.unnoted_time(world) - start) * FLICKS_PER_SECOND + 0.5))
  end

  -- `odds` cannot see the host's `math.random` being drawn.
  math.randomseed(0)
  local first_draw = math.random()
  math.randomseed(0)
  local finished, odds = pcall(internal.balance_odds, world, round, { rounds = rounds, runs = 1, repeats = true })
  if math.random() ~= first_draw then return nil end
  if not finished then error(odds, 0) end
  return odds.exact and odds or nil
end

---@param killed boolean
---@return number?
local function any_kill(killed) return killed and 0 or nil end

---@param odds gambeson.balance.Odds
---@return gambeson.Spread
local function spread_of_hits(odds)
  local sum, finished, min, max = 0, 0, nil, #odds.ends
  for hits, chance in ipairs(odds.ends) do
    sum, finished, min = sum + hits * chance, finished + chance, min or chance > 0 and hits or nil
  end
  return { mean = min == max and min or sum / finished, min = min, max = max }
end

---@param odds gambeson.balance.Odds whose results are flicks
---@param hits gambeson.Spread
---@param round_length integer the flicks to add for each round before the last
---@return gambeson.Spread
local function spread_of_time(odds, hits, round_length)
  local function seconds(round, flicks) return ((round - 1.0) * round_length + flicks) / FLICKS_PER_SECOND end
  local min, max = math.huge, 0
  for flicks, rounds in pairs(odds.rounds) do
    min, max = math.min(min, seconds(rounds.first, flicks)), math.max(max, seconds(rounds.last, flicks))
  end
  min, max = numbers.rounded(min, 6), numbers.rounded(max, 6)
  return { mean = min == max and min or seconds(hits.mean, odds.mean), min = min, max = max }
end

---Whether `odds` can follow every draw of the fight's first hits.
---@param pair gambeson.balance.Pair
---@param hits integer
---@return boolean
function exact.can_follow(pair, hits) return follow_branches(pair, hits, any_kill) ~= nil end

---The hits and the time to kill, or nil if they cannot be found exactly.
---@param pair gambeson.balance.Pair
---@return gambeson.Spread? hits
---@return gambeson.Spread? time
function exact.to_the_death(pair)
  -- Reading the time keeps branches apart. While all rounds are equally long, it follows from their number.
  local round_length, lengths_differ
  local odds = follow_branches(pair, exact.MAX_HITS, function(killed, flicks)
    if not killed then round_length = round_length or flicks end
    lengths_differ = lengths_differ or not killed and flicks ~= round_length
    return (killed or lengths_differ) and flicks or nil
  end)
  if odds and lengths_differ then
    local world, start = pair.world, pair.world.time
    local function time_of_death(killed) return killed and (world.time - start) * FLICKS_PER_SECOND or nil end
    odds, round_length = follow_branches(pair, exact.MAX_HITS, time_of_death), 0
  end
  if not odds or odds.unfinished >= NEGLIGIBLE then return nil end
  local hits = spread_of_hits(odds)
  return hits, spread_of_time(odds, hits, round_length or 0)
end

---The probability of a kill within that many hits, or nil if it cannot be found exactly.
---@param pair gambeson.balance.Pair
---@param hits integer
---@return number?
function exact.kill_chance(pair, hits)
  local odds = follow_branches(pair, hits, any_kill)
  return odds and math.min(odds.chances[0] or 0, 1)
end

---The probability that each of the first hits is the last, or nil if that cannot be found exactly.
---@param pair gambeson.balance.Pair
---@param hits integer
---@return number[]?
function exact.ends(pair, hits)
  local odds = follow_branches(pair, hits, any_kill)
  return odds and odds.ends
end

return exact
