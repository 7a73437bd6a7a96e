-- luacheck: read globals shoot
local player = ...

world:item("buckler", { absorption = 25 })
world:effect("bleeding", { duration = 2, every = 1, tick_damage = 8 })
player:on("damage", function(_, hit) print("Lua sees a hit for " .. hit.dealt) end)

player:give("buckler")
shoot(player)
player:give("bleeding")
