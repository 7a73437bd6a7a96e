local support = require("tests.scenarios.support")

local equip, refused = support.equip, support.refused
local scenario = support.scenarios({}, function(world)
  world:item("wand", {})
  world:effect("renew", { every = 1, tick_heal = 5 })
end)

local function hurt(world, health) return world:spawn("default", { health = health }) end

local function watched(world)
  local log = support.log()
  world:rule("watch", {
    before_heal = function(_, heal) log.add("before", heal.amount) end,
    on_heal = function(_, amount) log.add("heal", amount) end,
    on_overheal = function(_, amount) log.add("over", amount) end,
  })
  return log
end

describe("a heal", function()
  scenario("tells hooks and listeners all about itself, and can be kept", function(world)
    local patient, healer, kept = hurt(world, 70), world:spawn(), {}
    local wand = healer:give("wand")
    patient.healing = 2
    world:on("heal", function(_, _, heal) kept[#kept + 1] = heal end)
    patient:on("overheal", function(_, amount) kept.over = amount end)
    assert.same({ 30 }, { patient:heal(25, { source = healer, item = wand }) })
    hurt(world, 1):heal(3)
    local heal = kept[1]
    assert.same({ healer, wand, 25, 50 }, { heal.source, heal.item, heal.raw, heal.amount })
    assert.same({ 30, 20, 20 }, { heal.healed, heal.overheal, kept.over })
    assert.same({ 0 }, { kept[2].overheal, kept[2].source, kept[2].item })
    refused(world, function() heal.amount = 1 end, "amount")
    healer:destroy()
    assert.is_nil(heal.source)
  end)

  scenario("from a period brings its effect and that effect's source", function(world)
    local patient, healer, seen = hurt(world, 50), world:spawn(), nil
    local renew = patient:give("renew", { source = healer, stacks = 2 })
    world:on("heal", function(_, _, heal) seen = heal end)
    world:tick(1)
    assert.same({ renew, healer, 10 }, { seen.item, seen.source, seen.raw })
  end)

  scenario("fires on_heal if it healed, and then on_overheal if the cap cut it", function(world)
    local log, patient = watched(world), hurt(world, 80)
    patient:heal(10)
    patient:heal(25)
    patient:heal(5)
    assert.equal("before 10, heal 10, before 25, heal 10, over 15, before 5, over 5", log.take())
    patient:heal(30, { cap = 120 })
    patient:heal(30, { cap = 50 })
    assert.equal("before 30, heal 20, over 10, before 30, over 30", log.take())
  end)

  scenario("is what vital:add does to health", function(world)
    local log = watched(world)
    assert.equal(1, hurt(world, 99).vitals.health:add(3))
    assert.equal("before 3, heal 1, over 2", log.take())
  end)

  scenario("does not happen for the dead, for 0, for regen or for a write", function(world)
    local log, corpse, patient = watched(world), world:spawn(), hurt(world, 10)
    corpse:kill()
    assert.same({ 0, 0 }, { corpse:heal(5), patient:heal(0) })
    patient.vitals.health.regen, patient.health = 500, 20
    world:tick(1)
    assert.equal("", log.take())
  end)

  scenario("refuses a wrong source or item", function(world)
    local patient = hurt(world, 10)
    refused(world, function() patient:heal(5, { source = "ann" }) end, "source")
    refused(world, function() patient:heal(5, { item = patient }) end, "item")
  end)
end)

describe("before_heal", function()
  scenario("decides in the usual order, after the multipliers and before the cap", function(world)
    world:item("charm", { healing = 2, before_heal = function(_, heal) return heal.amount + 1 end })
    world:template("troll", { before_heal = function(_, heal) return heal.amount * 10 end })
    world:rule("tax", { before_heal = function(_, heal) return heal.amount - 3 end })
    local troll = equip(world:spawn("troll", { health = 1 }), "charm")
    assert.same({ 47, 47, 5 }, { troll:heal(2), troll:heal(2), troll:heal(2) })
  end)

  scenario("can stop a heal, and never makes it hurt", function(world)
    world:item("wound", { before_heal = function() return -5 end })
    local log, patient = watched(world), equip(hurt(world, 50), "wound")
    assert.same({ 0, 50, "" }, { patient:heal(20), patient.health, log.take() })
  end)

  scenario("sees the health that it left", function(world)
    world:rule("surge", { before_heal = function(actor) actor.health = 95 end })
    local patient = hurt(world, 10)
    assert.same({ 5, 100 }, { patient:heal(20), patient.health })
  end)

  scenario("can turn a heal into a queued hit", function(world)
    world:template("zombie", { before_heal = function(actor, heal) return actor:hit(heal.amount) or 0 end })
    local zombie = world:spawn("zombie")
    assert.same({ 0, true }, { zombie:heal(500), zombie.dead })
  end)

  scenario("counts as nil if it fails, and cannot be on a damage type", function(world)
    local errors = support.messages(world, "error")
    world:rule("odd", { before_heal = function() return { generic = 5 } end })
    assert.equal(20, hurt(world, 10):heal(20))
    support.mentions(errors[1], "before_heal")
    refused(world, function() world:damage_type("bad", { before_heal = print }) end, "before_heal")
  end)

  scenario("works in a mod, where an overheal can become a shield", function(world)
    support.load_mod(
      world,
      "aegis",
      [[
      world:effect("shield", { absorption = 100 })
      world:rule("aegis", {
        before_heal = function(_, heal) return heal.source and heal.amount * 2 end,
        on_overheal = function(actor, amount, heal) actor:give("shield", { charge = amount, source = heal.source }) end,
      })
    ]]
    )
    local patient, healer = hurt(world, 90), world:spawn()
    patient:heal(20, { source = healer })
    assert.same({ 30, healer }, { patient:item("shield").charge, patient:item("shield").source })
  end)
end)
