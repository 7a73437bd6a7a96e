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

  local function armor()
    local worn = marine:item("doom:armor")
    return { worn.name, worn.charge }
  end

  it("leaves green armor at 100 points or more, and takes it in place of blue below that", function()
    local blue = marine:give("doom:blue_armor", { charge = 100 })
    assert.is_nil(marine:give("doom:green_armor"))
    blue.charge = 99
    marine:give("doom:green_armor")
    assert.same({ "doom:green_armor", 100 }, armor())
  end)

  it("leaves blue armor at 200 points, even green ones", function()
    local green = marine:give("doom:green_armor", { charge = 200 })
    assert.is_nil(marine:give("doom:blue_armor"))
    green.charge = 199
    marine:give("doom:blue_armor")
    assert.same({ "doom:blue_armor", 200 }, armor())
  end)

  it("adds a point for an armor bonus, up to 200, and starts green", function()
    marine:give("doom:armor_bonus")
    assert.same({ "doom:green_armor", 1 }, armor())
    for _ = 1, 250 do
      marine:give("doom:armor_bonus")
    end
    assert.same({ "doom:green_armor", 200 }, armor())
    assert.equal(1, #marine:items())
  end)

  it("keeps armor blue when a bonus adds to it", function()
    marine:give("doom:blue_armor", { charge = 50 })
    marine:give("doom:armor_bonus")
    assert.same({ "doom:blue_armor", 51 }, armor())
  end)

  for name, rows in pairs({
    stimpack = { [50] = 60, [95] = 100, [150] = 150 },
    medikit = { [50] = 75, [95] = 100, [150] = 150 },
    berserk = { [1] = 100, [150] = 150 },
    health_bonus = { [100] = 101, [200] = 200 },
    soulsphere = { [50] = 150, [150] = 200 },
    megasphere = { [1] = 200, [200] = 200 },
  }) do
    it("heals with a " .. name .. ", which is used up", function()
      for before, after in pairs(rows) do
        marine.health = 1
        marine:heal(before - 1, { cap = 200 })
        marine:give("doom:" .. name)
        assert.same({ after }, { marine.health, marine:item("doom:" .. name) })
      end
    end)
  end

  it("leaves a stimpack and a medikit at full health, but not a berserk pack", function()
    assert.is_nil(marine:give("doom:stimpack"))
    assert.is_nil(marine:give("doom:medikit"))
    assert.is_not_nil(marine:give("doom:berserk"))
  end)

  it("gives blue armor with a megasphere", function()
    marine:give("doom:green_armor")
    marine:give("doom:megasphere")
    assert.same({ "doom:blue_armor", 200 }, armor())
  end)
end)
