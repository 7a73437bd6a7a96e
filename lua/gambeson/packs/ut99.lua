-- Unreal Tournament (1999): damage types, armor, pickups, relics and pawns. All amounts are whole.

-- Damage types. Only the built-in "drowned" bypasses armor, and "generic" is the game's 'None'.

for name, description in pairs({
  shot = "A bullet.",
  decapitated = "A head shot.",
  shredded = "A flak shard or a razor blade.",
  jolted = "A shock beam or ball.",
  pulsed = "A plasma bolt.",
  zapped = "A plasma beam.",
  slashed = "A blade or a claw.",
  impact = "A blow of the impact hammer.",
  exploded = "An explosion.",
  burned = "Fire or lava.",
  frozen = "Extreme cold.",
  corroded = "Slime or acid.",
  eradicated = "The blast of the Relic of Vengeance.",
}) do
  world:damage_type(name, { description = description })
end

-- Armor. It is all data during a hit; hooks run only on a pickup.

---@param belt gambeson.Item
local function remove_other_armor(belt)
  for _, armor in ipairs(belt.owner:items("ut_armor")) do
    if armor ~= belt then armor:remove() end
  end
end

---Under a belt, a pickup gets only the charge that the belt has lost.
---@param armor gambeson.Item
---@param previous_charge number? nil unless this is a refill
local function fit_under_belt(armor, previous_charge)
  local belt = armor.owner:item("shield_belt")
  if not (belt and belt.charge and belt.max_charge and armor.charge) then return end
  local room = math.max(belt.max_charge - belt.charge, 0)
  if previous_charge then
    armor.charge = math.min(armor.charge, math.max(room, previous_charge))
  elseif room > 0 then
    armor.charge = math.min(armor.charge, room)
  else
    armor.charge = 1
    belt.charge = math.max(belt.charge - 1, 0)
  end
end

world:item("ut_armor", {
  description = "The base of all armor: it absorbs whole points, and a new belt removes it.",
  rounding = "down",
})

world:item("shield_belt", {
  description = "Absorbs everything while it lasts. Picking it up removes all other armor.",
  extends = "ut_armor",
  charge = 150,
  absorption = 100,
  priority = 10,
  on_give = remove_other_armor,
})

world:item("body_armor", {
  description = "Absorbs three quarters of each hit.",
  extends = "ut_armor",
  charge = 100,
  absorption = 75,
  priority = 7,
  on_give = fit_under_belt,
})

world:item("thigh_pads", {
  description = "Absorbs half of each hit.",
  extends = "ut_armor",
  charge = 50,
  absorption = 50,
  priority = 7,
  on_give = fit_under_belt,
})

world:item("kevlar_suit", {
  description = "A suit that absorbs four fifths of each hit.",
  extends = "ut_armor",
  charge = 100,
  absorption = 80,
  priority = 6,
  slot = "suit",
})

world:item("asbestos_suit", {
  description = "A suit that stops heat and cold for free, and absorbs half of the rest.",
  extends = "ut_armor",
  charge = 50,
  absorption = 50,
  priority = 6,
  protects = { "burned", "frozen" },
  slot = "suit",
})

world:item("toxin_suit", {
  description = "A suit that stops slime for free, and absorbs half of the rest.",
  extends = "ut_armor",
  charge = 50,
  absorption = 50,
  priority = 6,
  protects = { "corroded" },
  slot = "suit",
})

-- Health and power-ups.

---@param name string
---@param amount integer
---@param cap integer
local function health_pickup(name, amount, cap)
  world:item(name, {
    description = ("Heals %d, up to %d, and is used up at once."):format(amount, cap),
    accept = function(actor) return not actor.dead and actor.health ~= nil and actor.health < cap end,
    on_give = function(pickup)
      local owner = pickup.owner
      pickup:remove()
      owner:heal(amount, { cap = cap })
    end,
  })
end

health_pickup("med_box", 20, 100)
health_pickup("health_vial", 5, 199)
health_pickup("health_pack", 100, 199)

world:effect("udamage", {
  description = "Triples the damage dealt for 30 seconds.",
  damage_dealt = 3,
  duration = 30,
})

-- Relics.

world:item("ut_relic", {
  description = "The base of all relics: the holder of one refuses a second.",
  tags = { "relic" },
  blocks = { "relic" },
})

world:item("relic_of_redemption", {
  description = "Stops one hit that would kill if there were no armor, and leaves 100 health.",
  extends = "ut_relic",
  ignore_bypass = true,
  priority = function(relic, hit)
    local holder = relic.owner
    local health = hit.vital == "health" and holder.health
    if health and hit.amount >= health and not holder.invulnerable then
      return 2000000 -- ahead of a suit that protects against the type
    end
  end,
  absorb = function(relic)
    local holder = relic.owner
    relic:remove()
    holder.health = 100
    world:emit("ut99:teleport", holder)
    return 0
  end,
})

world:item("relic_of_mercy", {
  description = "Leaves 100 health after one hit that kills through the armor. It is not in the game.",
  extends = "ut_relic",
  rescue = function(relic)
    relic:remove()
    return 100
  end,
})

world:item("relic_of_defense", {
  description = "Lets through 40% of what armor leaves, drowning included. It rules out a belt.",
  extends = "ut_relic",
  absorption = 60,
  rounding = "up",
  priority = 1,
  ignore_bypass = true,
  blocks = { "relic", "shield_belt" },
})

world:item("relic_of_regeneration", {
  description = "Heals 10 every 2 seconds, up to 150.",
  extends = "ut_relic",
  every = 2,
  on_tick = function(relic) relic.owner:heal(10, { cap = 150 }) end,
})

world:item("relic_of_strength", {
  description = "Doubles the damage dealt. It rules out udamage.",
  extends = "ut_relic",
  damage_dealt = 2,
  blocks = { "relic", "udamage" },
})

world:item("relic_of_vengeance", {
  description = "Explodes when its holder dies: 1100 at the centre, falling to 0 at a distance of 1000.",
  extends = "ut_relic",
  on_death = function(relic)
    local holder = relic.owner
    if holder.position then
      relic:remove()
      world:blast({ at = holder.position, radius = 1000, amount = 1100, type = "eradicated", source = holder })
    end
  end,
})

-- Pawns.

world:template("ut_player", {
  description = "A player, who takes whole amounts and is hurt by the speed of a landing.",
  vitals = { health = { max = 100 } },
  rounding = "down",
  fall = function(_, _, speed)
    if speed < 1075 then
      return 0
    elseif speed > 1975 then
      return 1000
    end
    return 0.15 * (speed - 1025)
  end,
})

world:template("ut_hardcore_player", {
  description = "A player in hardcore mode, who deals half as much again.",
  extends = "ut_player",
  damage_dealt = 1.5,
})

world:template("ut_monster", {
  description = "A pawn that is not a player, so its armor is never asked.",
  extends = "ut_player",
  uses_armor = false,
})

world:template("ut_brute", {
  description = "A monster that resists explosions by 30%.",
  extends = "ut_monster",
  resist = { exploded = 30 },
})
