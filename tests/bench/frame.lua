-- Frames of a busy game at 60 Hz: 10,000 actors burn, 1,000 are shot, and the dead come back burning.
local world = require("gambeson").world()
world:use("last_template")

local deaths = 0
world:rule("respawn", {
  on_death = function(actor)
    deaths = deaths + 1
    actor:give("waiting")
  end,
})
world:effect("waiting", {
  duration = 0.1,
  on_remove = function(item)
    item.owner:revive()
    item.owner:give("burning", { duration = 1e6 })
  end,
})

local crowd = {}
for i = 1, 10000 do
  crowd[i] = world:spawn("npc")
  crowd[i]:give("burning", { duration = 1e6 })
  world:tick(1 / 10000) -- so that their periods fall in different frames
end

return function(frames)
  local bones = { "head", "spine_03", "thigh_l", "pelvis" }
  for _ = 1, frames do
    for i = 1, 1000 do
      crowd[world:random(#crowd)]:hit(10, "bullet", bones[i % 4 + 1], crowd[i])
    end
    world:tick(1 / 60)
  end
  assert(deaths > 0)
  return deaths
end
