-- Vitals over time: a burning player sprints until the stamina is gone, in a 60 Hz game loop.

world:use("last_template")

local player = world:spawn("player")
local stamina = player.vitals.stamina

local function report(what)
  print(("%5.2f s  health %3.0f  stamina %3.0f  %s"):format(world.time, player.health, stamina.value, what))
end

player:on("damage", function(_, hit) report(("takes %g %s"):format(hit.dealt, hit.type)) end)
player:on("empty", function(_, vital)
  report("runs out of " .. vital)
  stamina.drain_paused = true
end)

player:give("damage_resistance_2")
player:give("burning")
stamina.drain_paused = false
report("catches fire and runs")

while not stamina.drain_paused do
  world:tick(1 / 60)
end

--[[ Output:
 0.00 s  health 100  stamina 200  catches fire and runs
 1.00 s  health  96  stamina 180  takes 4 fire
 2.00 s  health  92  stamina 160  takes 4 fire
 3.00 s  health  88  stamina 140  takes 4 fire
 4.00 s  health  84  stamina 120  takes 4 fire
 5.00 s  health  80  stamina 100  takes 4 fire
10.00 s  health  80  stamina   0  runs out of stamina
]]
