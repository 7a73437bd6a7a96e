-- Armor acts as a sum, so the pieces are only stats. Enchant one as it is given: { stats = { ["minecraft:epf"] = 4 } }.

world:stat("minecraft:points", { description = "The armor bar." })
world:stat("minecraft:toughness", { description = "Keeps a large hit from cutting through the armor." })
world:stat("minecraft:epf", { description = "The enchantment protection factor.", max = 20 })

for material, points in pairs({ iron = { 2, 6, 5, 2 }, diamond = { 3, 8, 6, 3 } }) do
  for index, slot in ipairs({ "helmet", "chestplate", "leggings", "boots" }) do
    world:item(("minecraft:%s_%s"):format(material, slot), {
      description = "A piece of armor, which adds to its wearer's armor bar.",
      tags = { "minecraft:piece" },
      slot = "minecraft:" .. slot,
      stats = { ["minecraft:points"] = points[index], ["minecraft:toughness"] = material == "diamond" and 2 or 0 },
    })
  end
end

world:item("minecraft:armor_bar", {
  description = "Absorbs for all the pieces together. A large hit cuts through more of it.",
  absorb = function(bar, hit)
    local points, toughness = bar.owner:stat("minecraft:points"), bar.owner:stat("minecraft:toughness")
    local effective = math.min(20, math.max(points / 5, points - hit.amount / (2 + toughness / 4)))
    return hit.amount * (1 - effective / 25)
  end,
  after_armor = function(bar, hit) return hit.amount * (1 - bar.owner:stat("minecraft:epf") / 25) end,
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
