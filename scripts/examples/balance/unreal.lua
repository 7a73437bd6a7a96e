-- Unreal Tournament's loadouts against a few weapons: gambeson balance scripts/examples/balance/unreal.lua
-- The amounts and rates of fire are round figures to tune, not measurements of the game.
world:use("ut99")

local function player(name, ...) return { name = name, template = "ut_player", items = { ... } } end

return {
  targets = {
    player("bare"),
    player("pads", "thigh_pads"),
    player("vest", "body_armor"),
    player("vest and pads", "body_armor", "thigh_pads"),
    player("belt", "shield_belt"),
    player("asbestos", "asbestos_suit"),
    player("defense", "relic_of_defense"),
    player("regeneration", "relic_of_regeneration"),
  },
  attacks = {
    { name = "enforcer", amount = 17, type = "shot", interval = 0.25 },
    { name = "amped", amount = 17, type = "shot", interval = 0.25, source = player("shooter", "udamage") },
    { name = "rocket", amount = 75, type = "exploded", interval = 1 },
    { name = "lava", amount = 20, type = "burned", interval = 1 },
  },
}
