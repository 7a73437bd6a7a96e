-- For tests/docs/check-types. An editor must flag the lines that end in the name of a diagnostic, and no others.

world:item("vest", { absorption = { fire = 50 }, stacking = "stack", slot = false })
world:item("vest", { absorption = "half" }) -- assign-type-mismatch
world:item("vest", { stacking = "stak" }) -- assign-type-mismatch
world:damage_type("gas", { bypass = { "armour" } }) -- assign-type-mismatch
world:template("orc", { vitals = { health = { max = 150 }, mana = false }, fall = { safe = 100 } })
world:template("orc", { uses_armor = "no" }) -- assign-type-mismatch
world:patch("template", "orc", { resist = { fire = 50 } })
world:patch("item", "vest", { charge = "full" }) -- assign-type-mismatch
world:patch("armor", "vest", {}) -- param-type-mismatch

world:item("ward", { absorb = function(item, hit) return item:soak(hit.amount) end })
world:item("ward", { absorb = function(_, hit) return hit.amout end }) -- undefined-field
world:item("ward", { absorb = function(item, hit) return item:soak(hit.type) end }) -- param-type-mismatch
world:item("ward", { absorb = function() return "all" end }) -- return-type-mismatch
world:item("ward", { priority = function(item) return item.health end }) -- undefined-field
world:item("ward", { accept = function(actor) return actor.health > 0 end })
world:rule("thorns", { on_hit = function(actor, hit) actor:hit(hit.dealt) end })
world:rule("thorns", { on_hit = function(actor) actor:soak(1) end }) -- undefined-field
world:patch("item", "ward", { on_hit = function(item) item:soak(1) end })
world:patch("template", "orc", { on_hit = function(orc) orc:soak(1) end }) -- undefined-field

world:on("death", function(actor, hit) print(actor.health, hit.killer) end)
world:on("death", function(actor) print(actor.charge) end) -- undefined-field
world:on("break", function(item) print(item.charge) end)
world:on("heal", function(actor, amount) actor:give(amount) end) -- param-type-mismatch
world:on("mymod:teleport", function(actor, data) print(actor.position, data.distance) end)

local player = require("gambeson").world({ seed = 1 }):spawn("orc", { position = { 1, 2, 3 } })
player:hit(5, "shot", "head", player)
player:hit(5, "shot", { bone = "head", direction = { x = 1, y = 0, z = 0 } })
player:hit("shot", 5) -- param-type-mismatch
player:hit(5, "shot", { bone = 1 }) -- assign-type-mismatch
player.helth = 5 -- inject-field
world:blast({ at = { 0, 0, 0 }, amount = 50 }) -- missing-fields

world:stat("armor", { combine = "max" })
world:stat("armor", { combine = "most" }) -- assign-type-mismatch
world:damage_type("slash", { defense = { { stat = "armor", half = 100 } } })
world:damage_type("slash", { defense = { { half = 100 } } }) -- missing-fields
world:item("cloak", { avoid = function() return world:chance(25) and "dodged" end })
world:item("sword", { attack = function(_, hit) return { flame = hit:amount_of("flame") + 10 } end })
world:item("sword", { attack = function(_, hit) return hit.parts end })
world:item("charm", { before_heal = function(_, heal) return heal.amout end }) -- undefined-field
player:hit({ slash = 14, flame = 6 }, "head", player)
player:hit({ { 8, "slash" }, { amount = 7, type = "flame" } }, { source = player, bypass = { "avoid" } })
player.own_stats.armor, player.position, player.immune = 5, { x = 1, y = 2 }, nil
player:stowed()[1]:move("chest") -- param-type-mismatch
print(world:odds(function(n) return n end, { rounds = 3 }).chances[1])
print(world:odds(function(n) return n end).chanses) -- undefined-field

local balance = require("gambeson.balance")
print(balance.run(world, { targets = { {} }, attacks = { { amount = 5 } } })[1].hits_to_kill.mean)
balance.run(world, {
  targets = { { health = 80, items = { "cloak", { "mail", { stats = { armor = 100 } } } } } },
  attacks = { { amount = { slash = 60 } }, { run = function(target) target:hit(40) end } },
}, { exact = true })
print(balance.run(world, balance.load(world, "plan.lua"))[1].hits) -- undefined-field
require("gambeson.repl").new({ world = world }):feed(42) -- param-type-mismatch
