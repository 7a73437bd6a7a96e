local gambeson = require("gambeson")

describe("cataclysm", function()
  local world, survivor

  before_each(function()
    world = gambeson.world()
    world:load("scripts/mods/cataclysm")
    survivor = world:spawn("cataclysm:survivor")
  end)

  local function wear(name, damage_type, armor, data)
    local reduction = { ["cataclysm:" .. damage_type] = armor }
    world:item(name, { extends = "cataclysm:clothing", covers = { "torso" }, reduction = reduction, data = data })
    survivor:give(name)
  end

  local function strike(amount, damage_type, penetration, bone)
    return survivor:hit(amount, "cataclysm:" .. damage_type, { bone = bone or "torso", flat_penetration = penetration })
  end

  it("uses up penetration on the outermost layer first", function()
    wear("shirt", "cut", 4, { layer = 1 })
    wear("mail", "cut", 6, { layer = 2 })
    local steps = survivor:preview(20, "cataclysm:cut", "torso").steps
    assert.same({ "mail", "shirt" }, { steps[1].by, steps[2].by })
    assert.equal(18, (strike(20, "cut", 8)))
  end)

  it("stops a bullet but for its penetration, and only on the part that it covers", function()
    wear("plate", "bullet", 100)
    assert.equal(0, (strike(100, "bullet")))
    assert.equal(25, (strike(100, "bullet", 25)))
    assert.equal(10, (strike(10, "bash")))
    assert.equal(10, (strike(10, "bullet", 0, "left_arm")))
  end)

  it("rolls coverage once for all layers", function()
    wear("vest", "cut", 6, { layer = 2, coverage = 50 })
    wear("shirt", "cut", 4, { layer = 1, coverage = 90 })
    local chances = world:odds(function() return (strike(20, "cut")) end).chances
    assert.near(0.5, chances[10], 1e-12)
    assert.near(0.4, chances[16], 1e-12)
    assert.near(0.1, chances[20], 1e-12)
    assert.is_nil(chances[14]) -- A hit that misses the shirt misses the smaller vest too.
  end)

  for part, fatal in pairs({
    head = true,
    torso = true,
    left_arm = false,
    right_arm = false,
    left_leg = false,
    right_leg = false,
  }) do
    it(("%s when the %s has no health left"):format(fatal and "dies" or "lives", part), function()
      assert.same({ 100, fatal }, { strike(500, "bash", 0, part) })
      for name, vital in gambeson.pairs(survivor.vitals) do
        assert.equal(name == "cataclysm:" .. part and 0 or 100, vital.value)
      end
    end)
  end

  it("takes a hit without a bone on the torso", function()
    survivor:hit(30)
    assert.equal(70, survivor.vitals["cataclysm:torso"].value)
  end)

  it("leaves a hit on another vital where it is", function()
    world:vital("stamina", {})
    world:damage_type("fatigue", { vital = "stamina" })
    world:template("runner", { extends = "cataclysm:survivor", vitals = { stamina = {} } })
    local runner = world:spawn("runner")
    runner:hit(30, "fatigue")
    assert.same({ 70, 100 }, { runner.vitals.stamina.value, runner.vitals["cataclysm:torso"].value })
  end)
end)
