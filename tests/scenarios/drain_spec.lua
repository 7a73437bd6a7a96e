local support = require("tests.scenarios.support")

local equip = support.equip
local scenario = support.scenarios({}, function(world)
  world:vital("air", { max = 10, drain = 5, fatal = true })
  world:template("diver", { vitals = { air = {} } })
end)

describe("a fatal vital that drained to 0 during invulnerability", function()
  local function breathless(world)
    local diver = world:spawn("diver", { invulnerable = true })
    world:tick(5)
    assert.same({ 0, false }, { diver.vitals.air.value, diver.dead })
    return diver
  end

  scenario("kills by the next tick, even of 0 s", function(world)
    local diver, deaths = breathless(world), support.hits(world, "death")
    diver.invulnerable = false
    world:tick(0)
    assert.same({ true, 1, "air" }, { diver.dead, #deaths, deaths[1].vital })
  end)

  scenario("kills at the instant when the effect expires", function(world)
    world:effect("star", { invulnerable = true, duration = 4 })
    local diver = equip(world:spawn("diver"), "star")
    diver:on("death", function() world.data.died_at = world.time end)
    world:tick(10)
    assert.equal(4, world.data.died_at)
  end)

  scenario("kills once the gear is stowed, the template is patched, or a save is restored", function(world)
    world:item("halo", { invulnerable = true })
    world:template("angel", { extends = "diver", invulnerable = true })
    local wearer, angel, saved = equip(world:spawn("diver"), "halo"), world:spawn("angel"), breathless(world)
    world:restore(world:save())
    wearer:item("halo"):stow()
    world:patch("template", "angel", { invulnerable = false })
    saved.invulnerable = nil
    world:tick(0)
    assert.same({ true, true, true }, { wearer.dead, angel.dead, saved.dead })
  end)

  scenario("asks rescue", function(world)
    world:rule("gasp", { rescue = function() return 3 end })
    local diver = breathless(world)
    diver.invulnerable = false
    world:tick(0)
    assert.same({ false, 3 }, { diver.dead, diver.vitals.air.value })
  end)

  scenario("does not kill if it was refilled or no longer drains", function(world)
    local refilled, paused = breathless(world), breathless(world)
    refilled.vitals.air:add(10)
    paused.vitals.air.drain_paused = true
    refilled.invulnerable, paused.invulnerable = false, false
    world:tick(1)
    assert.same({ false, false }, { refilled.dead, paused.dead })
  end)
end)
