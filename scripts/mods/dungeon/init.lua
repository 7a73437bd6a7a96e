-- A small action RPG's whole combat. The game only says who does what to whom:
--
--   attack   local weapon = hero:item("dungeon:weapon")
--            target:hit(weapon.data, { source = hero, item = weapon })
--   cast     hero:give("dungeon:roll"), hero:give("dungeon:summon_wolf"), ally:give("dungeon:barrier")

local POWER, CRIT = "dungeon:power", "dungeon:crit"
local ARMOR, WARDING, DODGE = "dungeon:armor", "dungeon:warding", "dungeon:dodge"
local SLASH, FLAME, VENOM = "dungeon:slash", "dungeon:flame", "dungeon:venom"
local CRIT_MULTIPLIER = world:setting("crit_multiplier", 2)

-- Stats, and how each type of damage uses them.

world:stat(POWER, { description = "The percentage added to damage and healing done.", min = -100 })
world:stat(CRIT, { description = "The percentage of attacks that are critical." })
world:stat(ARMOR, { description = "Softens slashes: 100 halves them." })
world:stat(WARDING, { description = "The percentage taken off flame and venom.", max = 75 })
world:stat(DODGE, { description = "The percentage of attacks that are dodged.", min = 0, max = 60 })

local by_power, by_armor, by_warding = { { stat = POWER } }, { { stat = ARMOR, half = 100 } }, { { stat = WARDING } }
world:damage_type(SLASH, { description = "Blades and claws.", offense = by_power, defense = by_armor, min_damage = 1 })
world:damage_type(FLAME, { description = "Fire.", offense = by_power, defense = by_warding })
world:damage_type(VENOM, { description = "Seeps past shields.", defense = by_warding, bypass = { "armor" } })

---@param caster gambeson.Actor
---@param amount number
local function empowered(caster, amount) return amount * (100 + caster:stat(POWER)) / 100 end

-- Weapons. A weapon's data is its damage by type, so a give can roll other numbers.

world:item("dungeon:weapon", { description = "What every weapon extends.", slot = "weapon" })

---@param name string
---@param fields gambeson.ItemFields
local function weapon(name, fields)
  fields.extends = "dungeon:weapon"
  world:item(name, fields)
end

weapon("dungeon:sword", { description = "Plain steel.", data = { [SLASH] = 20 } })
weapon("dungeon:flame_sword", { description = "Cuts and burns.", data = { [SLASH] = 14, [FLAME] = 10 } })
weapon("dungeon:staff", { description = "Spits fire.", data = { [FLAME] = 8 }, stats = { [POWER] = 25 } })
weapon("dungeon:claws", { description = "A beast's own.", data = { [SLASH] = 10 } })
weapon("dungeon:venom_dagger", {
  description = "Poisons whoever it wounds, with the power that its wielder has then.",
  data = { [SLASH] = 8, [VENOM] = 2 },
  stats = { [CRIT] = 15 },
  on_deal = function(dagger, hit)
    if hit.item == dagger and not hit.target.dead then
      hit.target:give("dungeon:poison", { source = dagger.owner, tick_damage = empowered(dagger.owner, 2) })
    end
  end,
})

-- Armor is in a spreadsheet. Its dragon pieces extend this item, which keeps their set bonus up to date.

---@param piece gambeson.Item
local function update_set_bonus(piece)
  local wearer = piece.owner
  local bonus = wearer:item("dungeon:dragon_bonus")
  if #wearer:items("dungeon:dragon_piece") >= 2 then
    wearer:give("dungeon:dragon_bonus")
  elseif bonus then
    bonus:remove()
  end
end

world:item("dungeon:dragon_piece", {
  description = "A piece of the dragon set.",
  on_give = update_set_bonus,
  on_remove = update_set_bonus,
})
world:item("dungeon:dragon_bonus", {
  description = "For wearing both dragon pieces.",
  stats = { [POWER] = 30 },
  max_scale = { health = 1.2 },
})
world:define_from("item", "armor.csv")

-- Effects and spells.

world:effect("dungeon:roll", {
  description = "Dodges every attack for a moment.",
  duration = 0.4,
  avoid = function() return "dodged" end,
})

world:effect("dungeon:poison", {
  description = "Each poisoner stacks up to three doses of their own.",
  duration = 4,
  every = 1,
  tick_damage = 2,
  tick_type = VENOM,
  stacking = "stack",
  max_stacks = 3,
  per_source = true,
})

world:effect("dungeon:barrier", {
  description = "A magic shield, which is spent before any other.",
  duration = 8,
  charge = 30,
  absorption = 100,
  priority = 10,
})

world:item("dungeon:prayer_book", {
  description = "Every 2 seconds, heals the living teammate who lacks the most health.",
  slot = "off_hand",
  every = 2,
  on_tick = function(book)
    local healer, patient, largest_wound = book.owner, nil, 0
    if healer.dead then return end
    for _, actor in ipairs(world:actors("dungeon:creature")) do
      local wound = actor.vitals.health.max - actor.health
      if actor.team == healer.team and not actor.dead and wound > largest_wound then
        patient, largest_wound = actor, wound
      end
    end
    if patient then patient:heal(math.floor(empowered(healer, 12)), { source = healer, item = book }) end
  end,
})

---@param spell gambeson.Item
local function dismiss_wolf(spell)
  if spell.data.wolf then spell.data.wolf:destroy() end
end

world:effect("dungeon:summon_wolf", {
  description = "A wolf fights for the caster while this lasts. Casting it again replaces the wolf.",
  duration = 15,
  on_give = function(spell)
    local caster = spell.owner
    dismiss_wolf(spell)
    spell.data.wolf = world:spawn("dungeon:wolf", { master = caster, team = caster.team, position = caster.position })
  end,
  on_remove = dismiss_wolf,
})
world:on("destroy", function(caster) -- which removes no effects
  local spell = caster:item("dungeon:summon_wolf")
  if spell then dismiss_wolf(spell) end
end)

-- Creatures. Both rolls use the world's generator, so previews, saves and odds all see them.

world:template("dungeon:creature", {
  description = "Anything that fights. It can dodge, and strike critically.",
  rounding = "nearest",
  avoid = function(creature) return world:chance(creature:stat(DODGE)) and "dodged" end,
  attack = function(creature, hit)
    if world:chance(creature:stat(CRIT)) then
      hit.data.critical = true
      return hit.amount * CRIT_MULTIPLIER
    end
  end,
})

for name, row in pairs({
  knight = { team = "heroes", health = 120, items = { "dungeon:sword", "dungeon:plate", "dungeon:buckler" } },
  rogue = { team = "heroes", health = 80, dodge = 10, items = { "dungeon:venom_dagger", "dungeon:leather" } },
  cleric = { team = "heroes", health = 70, items = { "dungeon:staff", "dungeon:robe", "dungeon:prayer_book" } },
  wolf = { team = "monsters", health = 40, dodge = 20, items = { "dungeon:claws" } },
  goblin = { team = "monsters", health = 50, dodge = 10, items = { "dungeon:venom_dagger" } },
  ogre = { team = "monsters", health = 250, power = 50, armor = 50, items = { "dungeon:sword" } },
}) do
  world:template("dungeon:" .. name, {
    description = ("The %s, one of the %s."):format(name, row.team),
    extends = "dungeon:creature",
    team = row.team,
    vitals = { health = { max = row.health } },
    stats = { [CRIT] = 10, [DODGE] = row.dodge, [POWER] = row.power, [ARMOR] = row.armor },
    items = row.items,
  })
end
