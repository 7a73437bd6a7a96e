-- Armor acts as a sum, so the pieces are only data. Enchant one as it is given: { data = { epf = 4 } }.

for slot, points in pairs({
  helmet = { iron = 2, diamond = 3 },
  chestplate = { iron = 6, diamond = 8 },
  leggings = { iron = 5, diamond = 6 },
  boots = { iron = 2, diamond = 3 },
}) do
  for material, toughness in pairs({ iron = 0, diamond = 2 }) do
    world:item(("minecraft:%s_%s"):format(material, slot), {
      description = "A piece of armor, which adds to its wearer's armor bar.",
      tags = { "minecraft:piece" },
      slot = "minecraft:" .. slot,
      data = { points = points[material], toughness = toughness, epf = 0 },
    })
  end
end

local function total(actor, key)
  local sum = 0
  for _, piece in ipairs(actor:items("minecraft:piece")) do
    sum = sum + (piece.data[key] or 0)
  end
  return sum
end

world:item("minecraft:armor_bar", {
  description = "Absorbs for all the pieces together. A large hit cuts through more of it.",
  absorb = function(bar, hit)
    local points, toughness = total(bar.owner, "points"), total(bar.owner, "toughness")
    local effective = math.min(20, math.max(points / 5, points - hit.amount / (2 + toughness / 4)))
    return hit.amount * (1 - effective / 25)
  end,
  after_armor = function(bar, hit) return hit.amount * (1 - math.min(total(bar.owner, "epf"), 20) / 25) end,
})

world:effect("minecraft:hurt", {
  description = "For half a second, a hit deals only what it has over the largest so far.",
  duration = 0.5,
})

world:item("minecraft:totem", {
  description = "Leaves 1 health after a deadly hit, once.",
  stacking = "separate",
  rescue = function(totem)
    totem:remove()
    return 1
  end,
})

world:template("minecraft:player", {
  description = "A player with ten hearts.",
  vitals = { health = { max = 20 } },
  items = { "minecraft:armor_bar" },
  before_armor = function(player, hit)
    local hurt = player:item("minecraft:hurt") or player:give("minecraft:hurt")
    if hurt then
      local largest = hurt.data.largest or 0
      hurt.data.largest = math.max(largest, hit.amount)
      return hit.amount - largest
    end
  end,
})
