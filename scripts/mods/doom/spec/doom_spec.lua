local gambeson = require("gambeson")

describe("doom", function()
  local marine

  before_each(function()
    local world = gambeson.world()
    world:load("scripts/mods/doom")
    marine = world:spawn("doom:marine")
  end)

  it("saves a third with green armor, rounded down", function()
    local armor = marine:give("doom:green_armor")
    assert.same({ 14, 94 }, { marine:hit(20), armor.charge })
  end)

  it("saves nothing of 2, and exactly 1 of 3", function()
    local armor = marine:give("doom:green_armor")
    assert.same({ 2, 100 }, { marine:hit(2), armor.charge })
    assert.same({ 2, 99 }, { marine:hit(3), armor.charge })
  end)

  it("saves half with blue armor, rounded down", function()
    local armor = marine:give("doom:blue_armor")
    assert.same({ 13, 188 }, { marine:hit(25), armor.charge })
  end)

  it("saves no more than the charge, and is then gone", function()
    local armor = marine:give("doom:blue_armor", { charge = 10 })
    assert.same({ 90, false }, { marine:hit(100), armor.valid })
  end)

  it("wears one armor at a time", function()
    marine:give("doom:green_armor")
    assert.same({ marine:give("doom:blue_armor") }, marine:items())
  end)
end)
