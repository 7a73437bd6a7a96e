-- The heroes against the monsters' weapons.

local function hero(name, template, ...) return { name = name, template = "dungeon:" .. template, items = { ... } } end

-- A weapon's data is its damage by type.
local function swing(name, monster, weapon, interval)
  return {
    name = name,
    amount = world:describe("item", "dungeon:" .. weapon).data,
    source = { template = "dungeon:" .. monster, items = { "dungeon:" .. weapon } },
    item = "dungeon:weapon",
    interval = interval,
  }
end

return {
  targets = {
    hero("knight", "knight", "dungeon:barrier"),
    hero("dragon set", "knight", "dungeon:dragon_helm", "dungeon:dragon_mail"),
    hero("rogue", "rogue"),
    hero("rogue, helm", "rogue", "dungeon:iron_helm"),
    hero("cleric", "cleric"),
  },
  attacks = {
    swing("ogre", "ogre", "sword", 1.5),
    swing("flame", "ogre", "flame_sword", 1.5),
    swing("goblin", "goblin", "venom_dagger", 0.5),
    swing("wolf", "wolf", "claws", 0.5),
  },
}
