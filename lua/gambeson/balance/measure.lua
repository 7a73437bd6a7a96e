-- The figures of one target against one attack: a row of the report.
local exact = require("gambeson.balance.exact")
local fight = require("gambeson.balance.fight")

local measure = {}

local MAX_ENDLESS_FIGHTS = 10 -- Each one is slow, and the first has already made the mean infinite.

---@class gambeson.balance.Method
---@field first_seed integer
---@field runs integer
---@field exact boolean?
---@field within integer?

---@param values number[]
---@return gambeson.Spread? spread nil if there are no values
local function spread_of(values)
  local sum, min, max = 0.0, math.huge, 0
  for _, value in ipairs(values) do
    sum, min, max = sum + value, math.min(min, value), math.max(max, value)
  end
  return values[1] and { mean = min == max and min or sum / #values, min = min, max = max }
end

---Fights once, or once for each run if chance plays a part.
---@param pair gambeson.balance.Pair
---@param method gambeson.balance.Method
---@param progress fun(share: number)
---@return table row
---@return boolean by_chance
local function seeded_fights(pair, method, progress)
  local hits, times, healths, largest_hits = {}, {}, {}, {}
  local done, endless, by_chance, gave_up = 0, 0, false, false
  pair.on_progress = function() progress(by_chance and done / method.runs or 0) end
  repeat
    local seed = method.first_seed + done
    if endless < MAX_ENDLESS_FIGHTS then
      local outcome, drew = fight.to_the_death(pair, seed)
      table.insert(hits, outcome.hits_to_kill)
      table.insert(times, outcome.time_to_kill)
      healths[#healths + 1] = outcome.effective_health
      by_chance, gave_up = by_chance or drew, gave_up or outcome.gave_up or false
      if outcome.hits_to_kill == math.huge then endless = outcome.gave_up and MAX_ENDLESS_FIGHTS or endless + 1 end
    end
    if not pair.attack.run then
      local largest, drew = fight.max_survivable_hit(pair, seed)
      table.insert(largest_hits, largest)
      by_chance = by_chance or drew
    end
    done = done + 1
    progress(by_chance and done / method.runs or 1)
  until done == method.runs or not by_chance
  local row = {
    target = pair.target.name,
    attack = pair.attack.name,
    runs = done,
    gave_up = gave_up,
    hits_to_kill = spread_of(hits),
    time_to_kill = spread_of(times),
    effective_health = spread_of(healths),
    max_survivable_hit = spread_of(largest_hits),
  }
  return row, by_chance
end

---@param pair gambeson.balance.Pair
---@param method gambeson.balance.Method
---@return gambeson.KillChance
local function kill_chance(pair, method)
  local hits = assert(method.within)
  local chance = exact.kill_chance(pair, hits)
  if chance then return { hits = hits, chance = chance, exact = true } end
  local kills = 0
  for seed = method.first_seed, method.first_seed + method.runs - 1 do
    kills = kills + (fight.kills_within(pair, seed, hits) and 1 or 0)
  end
  return { hits = hits, chance = kills / method.runs, exact = false }
end

---@param pair gambeson.balance.Pair
---@param method gambeson.balance.Method
---@param progress fun(share: number)
---@return table row all but its indices
function measure.pair(pair, method, progress)
  local row, by_chance = seeded_fights(pair, method, progress)
  local within, hits_to_kill = method.within, row.hits_to_kill.mean
  if (within or method.exact) and not by_chance then
    -- A seeded fight does not notice a draw that a `try` or a preview has undone.
    by_chance = not exact.can_follow(pair, math.min(hits_to_kill, exact.MAX_HITS) --[[@as integer]])
  end
  if within and not by_chance and (hits_to_kill < math.huge or within <= fight.PATIENCE) then
    row.within = { hits = within, chance = hits_to_kill <= within and 1 or 0, exact = true }
  elseif within then
    row.within = kill_chance(pair, method)
  end
  if method.exact and by_chance and row.hits_to_kill.max > exact.MAX_HITS then
    row.exact, row.by_chance = false, true
  elseif method.exact and by_chance then
    local hits, time = exact.to_the_death(pair)
    row.hits_to_kill, row.time_to_kill = hits or row.hits_to_kill, time or row.time_to_kill
    row.exact, row.by_chance = hits ~= nil, true
  elseif method.exact then
    row.exact, row.by_chance = hits_to_kill < math.huge, false
  end
  return row
end

return measure
