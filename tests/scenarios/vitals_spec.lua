local support = require("tests.scenarios.support")

local equip, hits = support.equip, support.hits
local scenario = support.scenarios()

-- Returns the vital "fuel" of a new actor, and that actor.
local function fuel(world, fields)
  world:vital("fuel", fields)
  world:template("tank", { vitals = { fuel = {} } })
  local tank = world:spawn("tank")
  return tank.vitals.fuel, tank
end

describe("a vital", function()
  scenario("starts at its start or max, which a template can change", function(world)
    world:vital("rage", { max = 40, start = 0 })
    world:vital("mana", { max = 40 })
    world:template("shaman", { vitals = { rage = {}, mana = { max = 70 }, health = false } })
    local shaman = world:spawn("shaman")
    assert.same({ 0, 70 }, { shaman.vitals.rage.value, shaman.vitals.mana.value })
    assert.is_nil(shaman.health)
    assert.same({ 0, false }, { shaman:hit(500) })
  end)

  scenario("adds and removes between 0 and max, and says how much", function(world)
    local vital, tank = fuel(world, { start = 50 })
    local log = support.log()
    tank:on("hit", log.hook("hit"))
    tank:on("empty", function(_, name) log.add(name) end)
    assert.same(
      { 50, 0, 30, 70, 0 },
      { vital:add(80), vital:add(1), vital:remove(30), vital:remove(99), vital:remove(1) }
    )
    assert.same({ "fuel", false }, { log.take(), tank.dead })
  end)

  scenario("that is fatal is removed from by a generic hit that skips steps 2 to 6", function(world)
    world:item("vest", { absorption = 50, before_armor = error })
    world:template("orc", { items = { "vest" }, resist = { default = 50 }, damage_taken = 2 })
    local orc, seen = world:spawn("orc"), hits(world)
    assert.equal(20, orc.vitals.health:remove(10))
    assert.equal("generic", seen[1].type)
    orc.immune = true
    assert.equal(0, orc.vitals.health:remove(10))
    orc.immune = false
    assert.same({ 80, true }, { orc.vitals.health:remove(99), orc.dead })
  end)

  scenario("is written past multipliers and max, and 0 kills if it is fatal", function(world)
    local actor, deaths = world:spawn("default", { healing = 2, damage_taken = 2 }), hits(world, "death")
    actor.health = 250
    assert.equal(250, actor.vitals.health.value)
    actor.vitals.health.value = 40
    assert.equal(40, actor.health)
    actor.health = 0
    assert.same({ true, 1 }, { actor.dead, #deaths })
  end)

  scenario("reads its max back as written, with a bonus in it", function(world)
    world:item("ring", { max_bonus = { health = 50 } })
    local actor = equip(world:spawn(), "ring")
    actor.vitals.health.max = 200
    assert.equal(200, actor.vitals.health.max)
    actor:item("ring"):remove()
    assert.equal(150, actor.vitals.health.max)
  end)
end)

describe("healing", function()
  scenario("is multiplied, stops at the cap or the max, and never lowers", function(world)
    local actor = world:spawn("default", { health = 10, healing = 2 })
    assert.same({ 10, 10, 70 }, { actor:heal(5), actor.vitals.health:add(5), actor:heal(99) })
    assert.same({ 50, 0, 0 }, { actor:heal(99, { cap = 150 }), actor:heal(5), actor:heal(5, { cap = 20 }) })
    assert.equal(150, actor.health)
  end)
end)

describe("drain and regen", function()
  scenario("follow each write from that moment", function(world)
    local vital = fuel(world, { drain = 2 })
    for _, row in ipairs({
      { "drain", 5, 95 },
      { "drain_paused", true, 95 },
      { "regen", 1, 96 },
      { "drain_paused", false, 92 },
      { "value", 50, 46 },
    }) do
      vital[row[1]] = row[2]
      world:tick(1)
      assert.equal(row[3], vital.value)
    end
  end)

  scenario("regen waits after a hit or a remove, and stops at max", function(world)
    world:damage_type("leak", { vital = "fuel" })
    local vital, tank = fuel(world, { regen = 10, regen_delay = 2 })
    vital:remove(50)
    world:tick(1.5)
    tank:hit(10, "leak")
    world:tick(1.5)
    tank:hit(10)
    assert.equal(40, vital.value)
    world:tick(1.5)
    assert.equal(50, vital.value)
    world:tick(60)
    assert.equal(100, vital.value)
    vital.value = 130
    world:tick(60)
    assert.equal(130, vital.value)
  end)

  scenario("regen is not put off by a hit that armor stopped", function(world)
    world:item("wall", { absorption = 100 })
    world:template("troll", { vitals = { health = { start = 50, regen = 1, regen_delay = 5 } }, items = { "wall" } })
    local troll = world:spawn("troll")
    world:tick(10)
    local before = troll.health
    troll:hit(10)
    world:tick(1)
    assert.equal(before + 1, troll.health)
  end)

  scenario("with a delay, regen waits for the drain to end", function(world)
    local vital = fuel(world, { drain = 10, regen = 5, regen_delay = 2 })
    world:tick(5)
    assert.equal(50, vital.value)
    vital.drain_paused = true
    world:tick(3)
    assert.equal(55, vital.value)
  end)

  scenario("drain ignores multipliers and immunity, and is no hit until it kills", function(world)
    world:template("leper", { vitals = { health = { drain = 10 } }, immune = true, damage_taken = 0 })
    local leper, seen, deaths = world:spawn("leper"), hits(world), hits(world, "death")
    world:tick(9.9)
    assert.same({ 1, 0 }, { leper.health, #seen })
    world:tick(0.1)
    assert.same({ true, "generic", 0 }, { leper.dead, deaths[1].type, deaths[1].amount })
  end)

  scenario("drain that empties a fatal vital asks for a rescue, and goes on", function(world)
    local log = support.log()
    world:rule("once", {
      rescue = function() return world.time < 15 and 50 end,
      on_death = function() log.add(world.time) end,
    })
    fuel(world, { drain = 10, fatal = true })
    world:tick(60)
    assert.equal("15", log.take())
  end)

  scenario("drain announces an empty vital once, and again after a refill", function(world)
    local vital, tank = fuel(world, { drain = 30 })
    local times = {}
    tank:on("empty", function() times[#times + 1] = world.time end)
    world:tick(10)
    vital:add(60)
    world:tick(10)
    assert.same({ 2, 12, 0 }, { #times, times[2], vital.value })
    assert.near(10 / 3, times[1], 1e-8)
  end)
end)
