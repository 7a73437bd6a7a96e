local gambeson = require("gambeson")

describe("riot_gear", function()
  local world, player

  before_each(function()
    world = gambeson.world()
    world:load("scripts/mods/riot_gear")
    player = world:spawn("ut_player")
  end)

  it("adapts the plate to the type of the last hit", function()
    local plate = player:give("riot_gear:plate")
    assert.equal(12, player:hit(20, "shot"))
    assert.equal(4, player:hit(20, "shot"))
    assert.equal(12, player:hit(20, "burned"))
    assert.equal(120 - 8 - 16 - 8, plate.charge)
  end)

  it("makes the kevlar suit tougher and proof against blades", function()
    local suit = player:give("kevlar_suit")
    assert.equal(0, player:hit(50, "slashed"))
    assert.equal(150, suit.charge)
  end)

  it("has no slips", function() assert.same({}, world:check()) end)
end)
