local support = require("tests.scenarios.support")

local equip, fails, hits, in_hook = support.equip, support.fails, support.hits, support.in_hook
local mentions, messages = support.mentions, support.messages
local scenario = support.scenarios()

describe("from a hook", function()
  for verb, action in pairs({
    hit = function(victim) return victim:hit(500) end,
    kill = function(victim) return victim:kill() end,
    fall = function(victim) return victim:fall(5000) end,
    land = function(victim) return victim:land(5000) end,
    blast = function(victim, world) return world:blast({ at = victim.position, radius = 1, amount = 500 }) end,
    ["vital:remove"] = function(victim) return victim.vitals.health:remove(500) end,
    ["writing health"] = function(victim) victim.health = 0 end,
    ["writing a value"] = function(victim) victim.vitals.health.value = 0 end,
  }) do
    scenario(verb .. " is queued, returns nil, and is done before the outer call returns", function(world)
      world:template("victim", { fall = {} })
      local victim, deaths = world:spawn("victim", { position = { 0, 0, 0 } }), hits(world, "death")
      local during = in_hook(world, function() return { result = action(victim, world), dead = victim.dead } end)
      assert.same({ dead = false }, during)
      assert.same({ true, 1, 1 }, { victim.dead, #deaths, deaths[1].depth })
    end)
  end

  scenario("follow-ups run in order, each one deeper than its cause", function(world)
    local actor, log = world:spawn(), support.log()
    local causes = { [1] = { 2, 3 }, [2] = { 4 }, [3] = { 5 } }
    world:on("hit", function(_, hit)
      for _, amount in ipairs(causes[hit.raw] or {}) do
        actor:hit(amount)
      end
      log.add(hit.raw, hit.depth, actor.health)
    end)
    assert.equal(1, actor:hit(1))
    assert.equal("1 0 99, 2 1 97, 3 1 94, 4 2 90, 5 2 85", log.take())
  end)

  scenario("a hit is queued outside hits too", function(world)
    local log = support.log()
    world:item("trap", { on_give = function(trap) log.add(trap.owner:hit(10), trap.owner.health) end })
    assert.equal(90, equip(world:spawn(), "trap").health)
    assert.equal("nil 100", log.take())
  end)

  scenario("all else acts at once", function(world)
    world:vital("mana", {})
    world:item("ring", {})
    world:template("mage", { vitals = { mana = {} } })
    local mage = world:spawn("mage", { health = 10 })
    local results = in_hook(world, function()
      mage.health = 20
      return { mage:heal(5), mage.health, mage.vitals.mana:remove(30), mage:give("ring").name, world:spawn().valid }
    end)
    assert.same({ 5, 25, 30, "ring", true }, results)
  end)

  scenario("a removed item takes no further part, and stays readable until the hit ends", function(world)
    local log = support.log()
    world:item(
      "victim",
      { charge = 7, absorption = 50, before_armor = log.hook("victim"), on_hit = log.hook("victim") }
    )
    world:item("third", { before_armor = log.hook("third") })
    local victim
    world:item("thief", {
      before_armor = function() victim:remove() end,
      on_hit = function() log.add(victim.valid, victim.charge) end,
    })
    local actor = equip(world:spawn(), "thief", "victim", "third")
    victim = actor:item("victim")
    assert.equal(10, actor:hit(10))
    assert.equal("third, false 7", log.take())
    fails(function() return victim.charge end, "removed")
  end)

  scenario("a given item joins from the next step on", function(world)
    local log = support.log()
    world:item("gift", { before_armor = log.hook("too early"), absorption = 50, after_armor = log.hook("in time") })
    world:item("giver", { before_armor = function(item) item.owner:give("gift") end })
    world:item("late_giver", { priority = 9, absorb = function(item) item.owner:give("gift") end })
    world:damage_type("giving", { before_armor = function(actor) actor:give("gift") end })
    assert.equal(5, equip(world:spawn(), "giver"):hit(10))
    assert.equal(10, equip(world:spawn(), "late_giver"):hit(10))
    assert.equal(5, world:spawn():hit(10, "giving"))
    assert.equal("in time, in time, in time", log.take())
  end)

  scenario("destroy waits for the end of the hit, and what was queued for that actor is dropped", function(world)
    local log = support.log()
    world:rule("reaper", {
      before_armor = function(actor)
        actor:hit(1)
        actor:destroy()
      end,
      on_hit = function(actor) log.add(actor.valid, actor.health) end,
    })
    local actor = world:spawn()
    assert.equal(10, actor:hit(10))
    assert.same({ "true 90", false }, { log.take(), actor.valid })
  end)

  for verb, action in pairs({
    tick = function(world) world:tick(1) end,
    try = function(world) world:try(type, 1) end,
    preview = function(_, actor) actor:preview(1) end,
    save = function(world) world:save() end,
    restore = function(world, _, save) world:restore(save) end,
    close = function(world) world:close() end,
    defining = function(world) world:item("new", {}) end,
    patching = function(world) world:patch("template", "default", { healing = 2 }) end,
    loading = function(world) world:use("ut99") end,
  }) do
    scenario(verb .. " is refused, as it is from a listener", function(world)
      local actor, save, errors = world:spawn(), world:save(), messages(world, "error")
      in_hook(world, function() action(world, actor, save) end)
      actor:on("hit", function() action(world, actor, save) end)
      assert.equal(1, actor:hit(1))
      assert.equal(2, #errors)
      mentions(errors[1], "hook")
      action(world, actor, save)
    end)
  end
end)
