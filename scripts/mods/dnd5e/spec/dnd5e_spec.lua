local gambeson = require("gambeson")

describe("dnd5e", function()
  local world

  before_each(function()
    world = gambeson.world()
    world:load("scripts/mods/dnd5e")
  end)

  local function creature(traits)
    local actor = world:spawn("dnd5e:creature")
    for name, value in pairs(traits) do
      actor.own_stats["dnd5e:" .. name] = value
    end
    return actor
  end

  local function fire(amount) return { amount, "dnd5e:fire" } end
  local function slashing(amount) return { amount, "dnd5e:slashing" } end

  it("reduces, halves and then doubles", function()
    local target = creature({ reduction = 5, fire_vulnerability = -100 })
    target:give("dnd5e:petrified")
    assert.equal(22, target:hit(28, "dnd5e:fire"))
  end)

  it("halves once for two resistances", function()
    local target = creature({ fire_resistance = 50 })
    target:give("dnd5e:petrified")
    assert.equal(10, target:hit(20, "dnd5e:fire"))
  end)

  for _, row in ipairs({
    { name = "stops 9", parts = { fire(9) }, lost = 0 },
    { name = "passes 10", parts = { fire(10) }, lost = 10 },
    { name = "passes 11", parts = { fire(11) }, lost = 11 },
    { name = "passes 7 + 6", parts = { fire(7), slashing(6) }, lost = 13 },
  }) do
    it("has a threshold of 10 that " .. row.name, function()
      local target = creature({ threshold = 10 })
      assert.equal(row.lost, target:hit(row.parts))
    end)
  end

  it("spends one flat reduction on the parts in their order", function()
    local target = creature({ reduction = 5, fire_resistance = 50 })
    assert.equal(9, target:hit({ fire(7), slashing(8) }))
    assert.equal(6, target:hit({ slashing(8), fire(7) }))
    assert.equal(6, target:hit({ fire(3), slashing(8) }))
  end)

  it("spends none of the reduction on a part that it is immune to", function()
    local target = creature({ reduction = 5, fire_resistance = 100 })
    assert.equal(3, target:hit({ fire(7), slashing(8) }))
  end)

  it("takes temporary hit points first", function()
    local target = creature({})
    target:give("dnd5e:temporary_hp", { charge = 5 })
    assert.equal(2, target:hit(7, "dnd5e:fire"))
    assert.is_nil(target:item("dnd5e:temporary_hp"))
  end)

  it("keeps the larger of two grants of temporary hit points", function()
    local target = creature({})
    for _, row in ipairs({ { given = 10, held = 10 }, { given = 12, held = 12 }, { given = 3, held = 12 } }) do
      assert.equal(row.held, target:give("dnd5e:temporary_hp", { charge = row.given }).charge)
    end
  end)

  it("judges the threshold after resistance and before temporary hit points", function()
    local target = creature({ threshold = 10, fire_resistance = 50 })
    local temporary = target:give("dnd5e:temporary_hp", { charge = 5 })
    assert.equal(0, target:hit(19, "dnd5e:fire"))
    assert.equal(5, temporary.charge)
    assert.equal(6, target:hit(11, "dnd5e:slashing"))
  end)
end)
