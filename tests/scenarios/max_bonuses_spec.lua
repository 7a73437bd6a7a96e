local support = require("tests.scenarios.support")

local equip, refused = support.equip, support.refused
local scenario = support.scenarios({}, function(world)
  world:vital("mana", { max = 40 })
  world:template("mage", { vitals = { mana = {} } })
  world:item("ring", { slot = "finger", max_bonus = { health = 50 } })
  world:item("great_ring", { slot = "finger", max_bonus = { health = 60 } })
  world:item("small_ring", { slot = "finger", max_bonus = { health = 20 } })
  world:effect("frailty", { max_bonus = { health = -30, mana = -30 }, stacking = "stack" })
  world:effect("giant", { max_scale = { health = 1.5 }, stacking = "stack" })
end)

local function gauge(actor, name)
  local vital = actor.vitals[name or "health"]
  return ("%g/%g"):format(vital.value, vital.max)
end

local function full_with(world, item)
  local actor = equip(world:spawn(), item)
  actor:heal(1000)
  return actor
end

describe("swapping one bonus for another", function()
  scenario("holds the value to the max once, at the end of the give", function(world)
    assert.equal("150/160", gauge(equip(full_with(world, "ring"), "great_ring")))
    assert.equal("120/120", gauge(equip(full_with(world, "ring"), "small_ring")))
  end)

  scenario("does so when the old one leaves through blocks", function(world)
    world:item("jealous", { blocks = { "ring" }, max_bonus = { health = 70 } })
    assert.equal("150/170", gauge(equip(full_with(world, "ring"), "jealous")))
  end)

  scenario("does so for equip", function(world)
    local actor = full_with(world, "ring")
    actor:give("great_ring", { stowed = true }):equip()
    assert.equal("150/160", gauge(actor))
    actor:item("great_ring"):stow()
    assert.equal("100/100", gauge(actor))
  end)

  scenario("waits for the hooks of the give", function(world)
    world:item("set_bonus", { max_bonus = { health = 45 } })
    world:item("set_ring", { slot = "finger", on_give = function(ring) ring.owner:give("set_bonus") end })
    assert.equal("145/145", gauge(equip(full_with(world, "ring"), "set_ring")))
  end)

  scenario("covers a bonus that on_give removes and replaces", function(world)
    world:item("upgrade", {
      on_give = function(upgrade)
        upgrade.owner:item("ring"):remove()
        upgrade.owner:give("great_ring")
      end,
    })
    assert.equal("150/160", gauge(equip(full_with(world, "ring"), "upgrade")))
  end)

  scenario("keeps an overheal when the max does not fall", function(world)
    local actor = equip(world:spawn(), "ring")
    actor.health = 199
    assert.equal("199/160", gauge(equip(actor, "great_ring")))
  end)
end)

describe("a template whose items raise a max", function()
  scenario("spawns full, as it revives", function(world)
    world:item("orb", { max_bonus = { mana = 10 } })
    world:template("lord", { extends = "mage", items = { "ring", "giant", "orb" } })
    local lord = world:spawn("lord")
    assert.same({ "225/225", "50/50" }, { gauge(lord), gauge(lord, "mana") })
    lord:kill()
    lord:revive()
    assert.equal("150/150", gauge(lord))
  end)

  scenario("keeps a start, and the spawn's health", function(world)
    world:template("tired", { vitals = { health = { start = 100 } }, items = { "ring" } })
    world:template("lord", { items = { "ring" } })
    assert.equal("100/150", gauge(world:spawn("tired")))
    assert.equal("100/150", gauge(world:spawn("lord", { health = 100 })))
    assert.equal("30/150", gauge(world:spawn("lord", { health = 30 })))
  end)

  scenario("keeps what a hook did to the value", function(world)
    world:item("curse", { on_give = function(curse) curse.owner.health = 40 end })
    world:template("cursed", { items = { "curse", "ring" } })
    world:template("hurt", { items = { "ring" }, on_spawn = function(actor) actor.health = actor.health - 10 end })
    assert.equal("40/150", gauge(world:spawn("cursed")))
    assert.equal("140/150", gauge(world:spawn("hurt")))
  end)

  scenario("spawns full when its items lower the max first", function(world)
    world:template("odd", { items = { "frailty", "ring" } })
    assert.equal("120/120", gauge(world:spawn("odd")))
  end)
end)

describe("a max", function()
  scenario("is its own plus the bonuses, times the scales, each per stack", function(world)
    local actor = equip(world:spawn(), "giant", "ring")
    assert.equal("100/225", gauge(actor))
    assert.equal(270, equip(actor, "giant", "frailty").vitals.health.max)
    actor:item("frailty").stacks = 4
    assert.equal("67.5/67.5", gauge(actor))
  end)

  scenario("takes the value down with it, and does not bring it back", function(world)
    local actor = world:spawn()
    local frailty = actor:give("frailty")
    assert.equal("70/70", gauge(actor))
    frailty:remove()
    assert.equal("70/100", gauge(actor))
    actor.health = 20
    assert.equal("20/70", gauge(equip(actor, "frailty")))
  end)

  scenario("falls when a scale expires or loses a stack", function(world)
    local actor = world:spawn()
    local giant = actor:give("giant", { stacks = 2, duration = 1 })
    actor:heal(1000)
    giant.stacks = 1
    assert.equal("150/150", gauge(actor))
    world:tick(1)
    assert.equal("100/100", gauge(actor))
  end)

  scenario("reads back as written under a scale", function(world)
    local actor = equip(world:spawn(), "giant", "ring")
    actor.vitals.health.max = 300
    assert.equal(300, actor.vitals.health.max)
    actor:item("giant"):remove()
    assert.equal(200, actor.vitals.health.max)
  end)

  scenario("stays at 1 for a fatal vital, and goes to 0 for another", function(world)
    local mage = world:spawn("mage")
    local frailty = mage:give("frailty", { stacks = 9 })
    assert.same({ "1/1", "0/0", false }, { gauge(mage), gauge(mage, "mana"), mage.dead })
    frailty:remove()
    assert.same({ "1/100", "0/40" }, { gauge(mage), gauge(mage, "mana") })
    world:effect("wither", { max_scale = { health = 0 } })
    assert.equal("1/1", gauge(equip(world:spawn(), "wither")))
  end)

  scenario("stays at 1 when the bonus that was all of it leaves", function(world)
    local actor = equip(world:spawn(), "ring")
    actor.vitals.health.max, actor.health = 50, 50
    actor:item("ring"):remove()
    assert.same({ "1/1", false }, { gauge(actor), actor.dead })
  end)

  scenario("never raises a value below 1, or that of the dead", function(world)
    local weak, corpse = world:spawn("default", { health = 0.5 }), world:spawn()
    corpse:kill()
    weak:give("frailty", { stacks = 9 })
    corpse:give("frailty", { stacks = 9 })
    assert.same({ 0.5, 0 }, { weak.health, corpse.health })
  end)

  scenario("refuses a scale below 0, and reports an unknown vital", function(world)
    refused(world, function() world:item("bad", { max_scale = { health = -1 } }) end, "max_scale")
    world:item("typo", { max_scale = { helth = 2 } })
    support.mentions(table.concat(world:check()), "helth")
  end)
end)

describe("a vital with a start", function()
  scenario("revives as it spawns, under a max that gear has lowered", function(world)
    world:item("curse", { max_bonus = { health = -50 } })
    world:template("cursed", { vitals = { health = { start = 80 } }, items = { "curse" } })
    local actor = world:spawn("cursed")
    assert.equal("50/50", gauge(actor))
    actor:kill()
    actor:revive()
    assert.equal("50/50", gauge(actor))
  end)
end)
