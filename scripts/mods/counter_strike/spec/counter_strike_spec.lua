local gambeson = require("gambeson")

describe("counter_strike", function()
  local player

  before_each(function()
    local world = gambeson.world()
    world:load("scripts/mods/counter_strike")
    player = world:spawn("counter_strike:player", { health = 200 }) -- enough to show a whole head shot
  end)

  for _, row in ipairs({
    { armor = "kevlar", bone = "chest", lost = 27, charge = 95.95 },
    { armor = "kevlar", bone = "stomach", lost = 34, charge = 94.9375 },
    { armor = "kevlar", bone = "head", lost = 144, charge = 100 },
    { armor = "kevlar_and_helmet", bone = "head", lost = 111, charge = 83.8 },
    { armor = "kevlar_and_helmet", bone = "left_leg", lost = 27, charge = 100 },
  }) do
    it(("takes an AK-47 round in the %s, wearing %s"):format(row.bone, row.armor), function()
      local armor = player:give("counter_strike:" .. row.armor)
      assert.equal(row.lost, player:hit(36, "counter_strike:ak47", row.bone))
      assert.near(row.charge, armor.charge, 1e-9)
    end)
  end

  it("absorbs twice the last of its charge", function()
    local armor = player:give("counter_strike:kevlar", { charge = 5 })
    assert.equal(90, player:hit(100, "counter_strike:bullet", "chest"))
    assert.is_false(armor.valid)
  end)
end)
