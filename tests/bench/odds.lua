-- The exact odds of a fight of 50 hits with a dodge, a crit and ticks, alone, "crowded" or "keyed".
local variant = ...
local idle_count = variant == "crowded" and 10000 or 0
local world = require("gambeson").world()
world:item("cloak", { avoid = function() return world:chance(25) and "dodged" end })
world:item("dagger", { attack = function(_, hit) return world:chance(10) and hit.amount * 2 or nil end })

local victim, attacker = world:spawn(), world:spawn()
victim:give("cloak")
attacker:give("dagger")
for _ = 1, idle_count do
  world:spawn()
end

local function round(swing)
  victim:hit(2, nil, nil, attacker)
  world:tick(1)
  if victim.dead then return swing end
end

local options = variant == "keyed" and { key = function() return victim.health end } or nil

return function(count)
  local total = 0
  for _ = 1, count do
    local odds = world:odds(round, options)
    assert(odds.exact, "the odds were sampled")
    total = total + odds.mean
  end
  return total
end
