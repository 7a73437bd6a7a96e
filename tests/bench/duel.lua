-- The exact odds of a duel with `repeats`. Each has 100 health and hits 60% of the time for d8 + 2, and a tick follows.
local world = require("gambeson").world()
local first, second = world:spawn(), world:spawn()

local function swing(attacker, target)
  if not attacker.dead and world:chance(60) then target:hit(world:random(8) + 2, "generic", nil, attacker) end
end

local function round()
  swing(first, second)
  swing(second, first)
  world:tick(1)
  if first.dead or second.dead then return second.dead end
end

-- It fails if the duel needs more than these.
local LIMITS = { repeats = true, paths = 740000, memory = 23 * 2 ^ 20 }

return function(count)
  local total = 0
  for _ = 1, count do
    local odds = world:odds(round, LIMITS)
    assert(odds.exact, odds.why)
    total = total + odds.chances[true]
  end
  return total
end
