-- A match through the library. docs/performance.md describes each workload.
local workload = ...
local match = require("match")
local world = require("gambeson").world()

world:skeleton("body", { bones = match.by_bone })
local soldier = { skeleton = "body", vitals = { health = { max = 1e12 } } }

local function define_shooter()
  for _, name in ipairs(match.types) do
    world:damage_type(name, {})
  end
  for name, percent in pairs({ plate = 75, mail = 50, cloth = 30 }) do
    world:item(name, { absorption = percent, priority = percent, charge = 1e12 })
  end
  soldier.items, soldier.resist = { "plate", "mail", "cloth" }, { burned = 50 }
  world:on("damage", match.listener(workload))
  if match.attack_hook(workload) then world:rule("headshots", { attack = match.attack_hook(workload) }) end
end

local function define_rpg()
  world:stat("power", {})
  world:stat("armor", {})
  world:stat("warding", {})
  world:damage_type("shot", { offense = { { stat = "power" } }, defense = { { stat = "armor", half = 100 } } })
  world:damage_type("burned", { offense = { { stat = "power" } }, defense = { { stat = "warding", cap = 75 } } })
  soldier.items = {}
  for i, name in ipairs({ "helm", "cuirass", "gloves", "belt", "greaves", "boots" }) do
    world:item(name, { stats = { power = 5, armor = 10, warding = 5 } })
    soldier.items[i] = name
  end
end

if workload == "rpg" then
  define_rpg()
else
  define_shooter()
end
world:template("soldier", soldier)

local army = {}
for i = 1, match.SOLDIERS do
  army[i] = world:spawn("soldier")
end
return match.driver(workload, army)
