-- The dungeon's heroes against its monsters: gambeson balance scripts/examples/balance/dungeon.lua --within 3
local this_folder = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$")
world:load(this_folder .. "../../mods/dungeon")

---A monster swings its weapon, whose data is its damage by type.
---@param monster string
---@param weapon string
---@param interval number
---@return gambeson.BalanceAttack
local function swing(monster, weapon, interval)
  return {
    name = monster,
    source = { template = "dungeon:" .. monster },
    item = weapon,
    amount = world:describe("item", weapon).data,
    interval = interval,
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
  attacks = {
    swing("goblin", "dungeon:venom_dagger", 0.5),
    swing("wolf", "dungeon:claws", 0.5),
    swing("ogre", "dungeon:sword", 1.5),
  },
}
