local gambeson = require("gambeson")

-- Returns the health lost and the charge left.
local function hit(charge, amount, damage_type)
  local world = gambeson.world()
  world:load("scripts/mods/quake3")
  local player = world:spawn("quake3:player")
  local armor = player:give("quake3:armor", { charge = charge })
  return { player:hit(amount, damage_type), armor.valid and armor.charge or "gone" }
end

describe("quake3", function()
  it("saves 66%, rounded up", function()
    assert.same({ 2, 95 }, hit(100, 7))
    assert.same({ 34, 34 }, hit(100, 100))
    assert.same({ 0, 49 }, hit(50, 1))
  end)

  it("saves no more than the charge", function() assert.same({ 75, "gone" }, hit(25, 100)) end)

  it("absorbs a fall but not drowning", function()
    assert.same({ 3, 93 }, hit(100, 10, "fell"))
    assert.same({ 10, 100 }, hit(100, 10, "drowned"))
  end)
end)
