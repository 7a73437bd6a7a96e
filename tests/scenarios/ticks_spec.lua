local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local equip, fails, refused = support.equip, support.fails, support.refused
local scenario = support.scenarios()

describe("periods", function()
  scenario("start after the give, keep their phase on a refill, and run at the very end", function(world)
    local log = support.log()
    world:effect("pulse", {
      every = 1,
      duration = 2,
      on_tick = function() log.add(world.time) end,
      on_remove = function() log.add("end", world.time) end,
    })
    world:tick(0.25)
    local actor = equip(world:spawn(), "pulse")
    world:tick(0.5)
    actor:give("pulse")
    world:tick(9.25)
    actor:give("pulse")
    world:tick(9)
    assert.equal("1.25, 2.25, end 2.75, 11, 12, end 12", log.take())
  end)

  scenario("deal, heal and call on_tick, per stack, with the source but not its attack", function(world)
    local log = support.log()
    world:effect("leech", {
      every = 1,
      tick_damage = 10,
      tick_type = "fell",
      tick_heal = 3,
      stacking = "stack",
      on_tick = function(item) log.add("tick", item.owner.health) end,
    })
    world:rule("no_attack", { attack = error })
    local actor, source = world:spawn(), world:spawn("default", { name = "source", damage_dealt = 5 })
    actor:give("leech", { source = source, stacks = 2 })
    actor:on("hit", function(_, hit) log.add(hit.dealt, hit.type, hit.source.name, hit.item.name) end)
    actor:on("heal", function(_, amount) log.add("heal", amount) end)
    world:tick(1)
    assert.equal("20 fell source leech, heal 6, tick 86", log.take())
  end)

  scenario("and lifetimes are at least 1 ms", function(world)
    world:effect("brief", { every = 0.001, duration = 0.001, tick_damage = 1 })
    fails(function() world:effect("bad", { every = 0.0009 }) end, "every")
    fails(function() world:effect("bad", { duration = 0.0009 }) end, "duration")
    local actor = equip(world:spawn(), "brief")
    refused(world, function() actor:give("brief", { duration = 0 }) end, "duration")
    world:tick(1)
    assert.equal(99, actor.health)
  end)

  scenario("stop when their item removes itself", function(world)
    world:effect("once", { every = 1, tick_damage = 1, on_tick = function(item) item:remove() end })
    local actor = equip(world:spawn(), "once")
    world:tick(10)
    assert.equal(99, actor.health)
  end)
end)

describe("a tick", function()
  scenario("runs what is due in time order across the world, and periods first, oldest first", function(world)
    local log = support.log()
    world:effect("short", { duration = 2 })
    world:effect("slow", { every = 2 })
    world:effect("fast", { every = 1 })
    world:template("leaky", { vitals = { health = { drain = 40 } } })
    for _, event in ipairs({ "tick", "remove", "empty" }) do
      world:on(event, function(subject) log.add(world.time, subject.name) end)
    end
    local first, second = world:spawn("leaky", { invulnerable = true }), world:spawn()
    first:give("short")
    second:give("fast")
    first:give("slow")
    world:tick(3)
    assert.equal("1 fast, 2 fast, 2 slow, 2 short, 2.5 leaky, 3 fast", log.take())
  end)

  it("of 10 s equals a hundred of 0.1 s", function()
    local function play(count, seconds)
      local world = gambeson.world()
      world:vital("air", { max = 10, drain = 3 })
      world:effect("poison", { every = 0.37, duration = 4.4, tick_damage = 7.1, drain_scale = { air = 0.3 } })
      world:template("diver", {
        vitals = { air = {}, health = { regen = 3.3, regen_delay = 0.2 } },
        on_empty = function(diver) diver:give("poison", { duration = 1 + world:random() * 5 }) end,
      })
      for health = 10, 100, 10 do
        equip(world:spawn("diver", { health = health }), "poison")
      end
      for _ = 1, count do
        world:tick(seconds)
      end
      return world:hash()
    end
    assert.equal(play(1, 10), play(100, 0.1))
  end)
end)

describe("a period", function()
  local function periods(every)
    local world, count = gambeson.world(), 0
    world:effect("pulse", { every = every, duration = 1, on_tick = function() count = count + 1 end })
    local actor = equip(world:spawn(), "pulse")
    world:tick(1.5)
    assert.is_nil(actor:item())
    return count
  end

  it("runs if it is within a microsecond after the end", function()
    for count = 1, 70 do
      assert.equal(count, periods(1 / count))
    end
    assert.same({ 1, 0 }, { periods(1 + 0.9e-6), periods(1 + 2e-6) })
  end)

  scenario("a long effect keeps its last period, and gains none", function(world)
    for name, duration in pairs({ whole = 600, short = 600 - 1e-4 }) do
      world:effect(name, { every = 1 / 11, duration = duration, tick_damage = 0.01 })
    end
    local whole, short = equip(world:spawn(), "whole"), equip(world:spawn(), "short")
    world:tick(700)
    assert.near(34, whole.health, 1e-6)
    assert.near(34.01, short.health, 1e-6)
  end)
end)
