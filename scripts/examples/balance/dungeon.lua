-- The dungeon's heroes against its monsters: gambeson balance scripts/examples/balance/dungeon.lua --within 3
local this_folder = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$")
world:load(this_folder .. "../../mods/dungeon")

---A monster swings its weapon, whose data is its damage by type. Each swing reads that data, so that a mod given with
---`--with` can change it.
---@param monster string
---@param interval number
---@return gambeson.BalanceAttack
local function swing(monster, interval)
  return {
    name = monster,
    source = { template = "dungeon:" .. monster },
    interval = interval,
    run = function(target, source)
      local weapon = assert(source and source:item("dungeon:weapon"))
      target:hit(weapon.data, { source = source, item = weapon })
    end,
  }
end

return {
  targets = {
    { name = "cleric", template = "dungeon:cleric" },
    { name = "hurt cleric", template = "dungeon:cleric", health = 40 },
    { name = "hurt rogue", template = "dungeon:rogue", health = 30 },
    { name = "hurt rogue, helm", template = "dungeon:rogue", health = 30, items = { "dungeon:iron_helm" } },
    { name = "hurt knight", template = "dungeon:knight", health = 25 },
  },
  attacks = { swing("goblin", 0.5), swing("wolf", 0.5), swing("ogre", 1.5) },
}
