-- The rows and columns of the heat map.
-- `gambeson balance` reads this file too.

local function player(name, ...) return { name = name, template = "ut_player", items = { ... } } end

return {
  targets = {
    player("full kit", "glancing:plate", "body_armor", "thigh_pads", "relic_of_redemption"),
    player("plate", "glancing:plate"),
    player("vest, pads", "body_armor", "thigh_pads"),
    player("flak vest", "glancing:flak_vest"),
    player("apron", "glancing:apron"),
    player("bare"),
  },
  attacks = {
    { name = "flak", amount = 60, type = "shredded" },
    { name = "pistol", amount = 17, type = "shot", interval = 0.25 },
    { name = "lava", amount = 20, type = "burned" },
  },
}
