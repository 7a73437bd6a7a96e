-- Traits are stats, such as stats = { ["dnd5e:fire_resistance"] = 50 }. However many apply, only the strongest counts.

local TYPES = "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder"
local resistant_to_all = {}
for name in TYPES:gmatch("%a+") do
  local resistance, vulnerability = ("dnd5e:%s_resistance"):format(name), ("dnd5e:%s_vulnerability"):format(name)
  world:stat(resistance, { description = "50 is resistant, and 100 immune.", combine = "max" })
  world:stat(vulnerability, { description = "-100 is vulnerable.", combine = "min" })
  world:damage_type("dnd5e:" .. name, {
    description = "Halved once by resistance, then doubled by vulnerability. An immune part drops out first.",
    before_armor = function(target) return target:stat(resistance) >= 100 and 0 end,
    defense = { { stat = resistance }, { stat = vulnerability } },
  })
  resistant_to_all[resistance] = 50
end

world:stat("dnd5e:reduction", { description = "Points taken off an attack: one pool for all of its parts.", min = 0 })
world:stat("dnd5e:threshold", { description = "An attack whose total is below this does nothing.", combine = "max" })
world:effect("dnd5e:petrified", { description = "Resistant to all damage.", stats = resistant_to_all })
world:item("dnd5e:temporary_hp", { description = "Give it with a charge. The larger stays.", absorption = 100 })
world:item("dnd5e:damage_threshold", {
  description = "Applies the threshold, after resistances and before temporary hit points.",
  priority = 1,
  absorb = function(item, hit) return hit.amount < item.owner:stat("dnd5e:threshold") and 0 end,
})

world:template("dnd5e:creature", {
  description = "A creature or an object.",
  rounding = "down",
  items = { "dnd5e:damage_threshold" },
  before_armor = function(creature, hit)
    local parts, pool = hit.parts, creature:stat("dnd5e:reduction")
    for _, part in ipairs(parts) do
      part.amount, pool = math.max(part.amount - pool, 0), math.max(pool - part.amount, 0)
    end
    return parts
  end,
})
