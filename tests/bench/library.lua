-- The workload through the Lua module. With the path of a mod, each soldier also wears that mod's ward.
local mod = ...
local world = require("gambeson").world()
local kinds = { "shot", "burned", "shredded", "jolted" }

for _, name in ipairs(kinds) do
  world:damage_type(name, {})
end
world:skeleton("body", {
  bones = {
    head = 5,
    spine_03 = 2,
    thigh_l = 0.75,
    upperarm_l = 0.5,
    hand_l = 0.25,
    pelvis = 1,
    neck = 4,
    calf_r = 0.75,
  },
})
for name, percent in pairs({ plate = 75, mail = 50, cloth = 30 }) do
  world:item(name, { absorption = percent, priority = percent, charge = 1e12, rounding = "down" })
end
if mod then world:load(mod) end
world:template("soldier", {
  skeleton = "body",
  vitals = { health = { max = 1e12 } },
  items = { "plate", "mail", "cloth", mod and "ward" },
})

local army = {}
for i = 1, 1000 do
  army[i] = world:spawn("soldier")
end

return function(count)
  local soldiers, types, total = army, kinds, 0
  local bones = { "head", "spine_03", "thigh_l", "upperarm_l", "hand_l", "pelvis", "neck", "calf_r" }
  for i = 1, count do
    total = total + soldiers[i % 1000 + 1]:hit(20 + i % 64, types[i % 4 + 1], bones[i % 8 + 1])
  end
  return total
end
