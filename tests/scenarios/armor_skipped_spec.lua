-- What a trace says about each piece's priority, and about the armor that has no step.
local support = require("tests.scenarios.support")
local equip = support.equip
local scenario = support.scenarios({ "ut99" })

local function skipped(hit)
  local words = {}
  for i, piece in ipairs(hit.skipped) do
    words[i] = piece.by .. ":" .. piece.why
  end
  return table.concat(words, " ")
end

scenario("an armor step has the priority that it was sorted by, and no other step has one", function(world)
  local player = equip(world:spawn("ut_player", { damage_taken = 2 }), "thigh_pads", "asbestos_suit")
  player:hit(1) -- the next hit finds the order remembered
  local steps = player:preview(40, "shot").steps
  assert.same({ 7, 6 }, { steps[1].priority, steps[2].priority, steps[3].priority })
  assert.equal(1e6, player:preview(40, "burned").steps[1].priority)
end)

scenario("each piece that sat out has the first reason that applies", function(world)
  world:item("helmet", { absorption = 50, covers = { "head" } })
  local player = equip(world:spawn("ut_player"), "helmet", "relic_of_redemption", "udamage", "body_armor", "toxin_suit")
  assert.equal("helmet:covers relic_of_redemption:priority", skipped(player:preview(40, "shot")))
  assert.equal(
    "helmet:covers relic_of_redemption:priority body_armor:unreached",
    skipped(player:preview(9, "corroded"))
  )
  assert.matches("^helmet:bypass .* body_armor:bypass", skipped(player:preview(9, "drowned", "head")))
  assert.same({ by = "helmet", origin = "host", why = "covers" }, player:preview(9).skipped[1])
  player.uses_armor = false
  assert.matches("^helmet:uses_armor .* toxin_suit:uses_armor$", skipped(player:preview(9)))
  player.immune = true
  assert.matches("^helmet:blocked .* toxin_suit:blocked$", skipped(player:preview(9)))
end)

scenario("armor is unreached when nothing arrives, or a hook removes it", function(world)
  world:item("thief", { priority = 99, absorb = function(thief) thief.owner:item("thigh_pads"):remove() end })
  world:effect("ward", { resist = { shot = 100 } })
  local player = equip(world:spawn("ut_player"), "thigh_pads", "thief", "ward")
  assert.equal("thigh_pads:unreached", skipped(player:preview(9)))
  assert.equal("thigh_pads:unreached thief:unreached", skipped(player:preview(9, "shot")))
end)

scenario("the list is nil without a trace, empty for a kill, and kept with its hit", function(world)
  local player, hits = equip(world:spawn("ut_player"), "thigh_pads"), {}
  world:on("damage", function(_, hit) hits[#hits + 1] = hit end)
  player:hit(1, "drowned")
  world.trace = true
  player:hit(1, "drowned")
  player:kill()
  assert.is_nil(hits[1].skipped)
  assert.equal("thigh_pads:bypass", skipped(hits[2]))
  assert.same({}, hits[3].skipped)
end)
