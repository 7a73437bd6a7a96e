-- The right value for each result that docs/upgrading.md lists. Those about a max are in max_bonuses_spec.lua.

local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local equip, names = support.equip, support.names
local scenario = support.scenarios({}, function(world)
  world:effect("burn", { duration = 9, every = 1, tick_damage = 5 })
  world:effect("rage", { damage_dealt = 2 })
  world:vital("air", { max = 10, drain = 5, fatal = true })
  world:template("diver", { vitals = { air = {} } })
end)

describe("an effect that is given during the killing blow", function()
  for _, hook in ipairs({ "before_armor", "rescue", "on_hit", "on_damage", "on_deal" }) do
    scenario("ends with the death if " .. hook .. " gave it", function(world)
      world:rule("ignite", { [hook] = function(_, hit) hit.target:give("burn") end })
      local log, victim = support.log(), world:spawn()
      world:on("death", function(actor) log.add("dies with", names(actor:effects())) end)
      world:on("remove", function(_, why) log.add(why) end)
      victim:hit(500, nil, nil, world:spawn())
      assert.same({ "dies with burn, death", "" }, { log.take(), names(victim:effects()) })
    end)
  end

  for _, hook in ipairs({ "on_empty", "on_death" }) do
    scenario("stays if " .. hook .. " gave it", function(world)
      world:rule("ignite", { [hook] = function(actor) actor:give("burn") end })
      local victim = equip(world:spawn(), "rage")
      victim:hit(500)
      assert.equal("burn", names(victim:effects()))
    end)
  end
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

describe("a poison from a teammate", function()
  local function poisoned(world, victim_team, source_team)
    local victim, source =
      world:spawn("default", { team = victim_team }), world:spawn("default", { team = source_team })
    victim:give("burn", { source = source })
    return victim, source
  end

  scenario("stays friendly fire when the source leaves or changes team, through a save too", function(world)
    local first, leaver = poisoned(world, "red", "red")
    local second, traitor = poisoned(world, "red", "red")
    leaver:destroy()
    traitor.team = "blue"
    world:tick(1)
    world:restore(world:save())
    world.friendly_fire = 0.2
    world:tick(1)
    assert.same({ 99, 99 }, { first.health, second.health })
  end)

  scenario("is also judged by the source's present team, and by the owner's", function(world)
    local spared, convert = poisoned(world, "red", "blue")
    local deserter = poisoned(world, "red", "red")
    convert.team, deserter.team = "red", "green"
    world:tick(1)
    assert.same({ 100, 95 }, { spared.health, deserter.health })
  end)

  scenario("remembers the team anew at each give", function(world)
    local victim, source = poisoned(world, "red", "red")
    source.team = "blue"
    victim:give("burn", { source = source })
    world:tick(1)
    assert.equal(95, victim.health)
  end)

  scenario("still hurts when it is one's own", function(world)
    local actor = world:spawn("default", { team = "red" })
    actor:give("burn", { source = actor })
    world:tick(1)
    assert.equal(95, actor.health)
  end)
end)

describe("a bomber who dies in his own blast", function()
  scenario("keeps his effects until its last target", function(world)
    local options = { position = { 0, 0 } }
    local before, bomber = world:spawn("default", options), equip(world:spawn("default", options), "rage")
    local after = world:spawn("default", options)
    bomber.health = 1
    world:blast({ at = { 0, 0 }, radius = 5, amount = 20, source = bomber })
    assert.same({ 60, 60, true, "" }, { before.health, after.health, bomber.dead, names(bomber:effects()) })
  end)

  scenario("keeps what his death gave him", function(world)
    world:template("martyr", { on_death = function(actor) actor:give("burn") end })
    local bomber = equip(world:spawn("martyr", { position = { 0, 0 } }), "rage")
    world:spawn("default", { position = { 0, 0 } })
    world:blast({ at = { 0, 0 }, radius = 5, amount = 60, source = bomber })
    assert.equal("burn", names(bomber:effects()))
  end)
end)

describe("item:soak", function()
  scenario("takes the type and penetration only of a hit on its owner", function(world)
    world:damage_type("drill", { penetration = 50, flat_penetration = 9 })
    world:item("vest", { absorption = { drill = 20, default = 80 } })
    local wearer, bystander = equip(world:spawn(), "vest"), world:spawn()
    world:rule("probe", { before_armor = function() world.data.left = wearer:item("vest"):soak(100) end })
    bystander:hit(1, "drill")
    assert.equal(20, world.data.left)
    wearer:hit(1, "drill")
    assert.equal(90, world.data.left)
  end)
end)

describe("a remainder", function()
  scenario("below both 0.001 and 1e-9 of the hit is 0", function(world)
    for _, count in ipairs({ 3, 7, 61, 97 }) do
      local boss = world:spawn("default", { health = 1e6 })
      for _ = 1, count do
        assert.is_false(boss.dead)
        boss:hit(1e6 / count)
      end
      assert.same({ true, 0 }, { boss.dead, boss.health })
    end
  end)

  scenario("above either stays", function(world)
    local giant, gnat = world:spawn("default", { health = 1e12 + 1 }), world:spawn("default", { health = 1.0005 })
    giant:hit(1e12)
    gnat:hit(1)
    assert.equal(1, giant.health)
    support.near(0.0005, gnat.health)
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
end)

describe("in a mod", function()
  scenario("pairs over items has an order that previews do not change", function(world)
    support.load_mod(
      world,
      "lister",
      [[
      for _, name in ipairs({ "a", "b", "c", "d" }) do world:item(name, {}) end
      world:rule("list", { on_hit = function(actor, hit)
        if hit.raw == 2 then actor:give("d") actor:item("a"):remove() return end
        local set, order = {}, ""
        for _, item in ipairs(actor:items()) do set[item] = true end
        for item in pairs(set) do order = order .. item.name end
        world.data.order = order
      end })
    ]]
    )
    local plain, previewed = equip(world:spawn(), "a", "b"), equip(world:spawn(), "a", "b")
    equip(plain, "c", "d"):hit(1)
    local order = world.data.order
    previewed:preview(2)
    equip(previewed, "c", "d"):hit(1)
    assert.same({ 4, order }, { #order, world.data.order })
  end)

  scenario("pcall catches an error whose text reads like a limit", function(world)
    support.load_mod(
      world,
      "catcher",
      [[
      world:rule("catch", { on_spawn = function()
        for i, text in ipairs({ "stack overflow", "C stack overflow", "not enough memory" }) do
          if not pcall(error, text) then world.data.caught = i end
        end
      end })
    ]]
    )
    world:spawn()
    assert.equal(3, world.data.caught)
  end)
end)

describe("memory", function()
  scenario("is not filled by previews, descriptions and hits that nobody keeps", function(world)
    local actor = world:spawn("default", { invulnerable = true })
    world:on("hit", function() end)
    world.max_memory = world.memory + 200000
    collectgarbage("stop")
    local ok, message = pcall(function()
      for _ = 1, 5000 do
        actor:preview(5)
        actor:hit(1, nil, { data = { note = "garbage" } })
        world:describe("effect", "burn")
      end
    end)
    collectgarbage("restart")
    assert(ok, message)
  end)

  scenario("for a restore does not depend on the world's peak", function(world)
    local survivor = world:spawn()
    local save = world:save()
    for _ = 1, 5000 do
      world:spawn()
    end
    for _, actor in ipairs(world:actors()) do
      if actor ~= survivor then actor:destroy() end
    end
    world.max_memory = world.memory + 100000
    world:restore(save)
    assert.same({ survivor }, world:actors())
  end)
end)

describe("the siblings of those results", function()
  scenario("an effect from on_empty outlives a death by writing 0 to a fatal vital", function(world)
    world:rule("haunt", { on_empty = function(actor, vital) return vital == "air" and actor:give("rage") end })
    local diver = equip(world:spawn("diver"), "burn")
    diver.vitals.air.value = 0
    assert.same({ true, "rage" }, { diver.dead, names(diver:effects()) })
  end)

  scenario("a bomber who is destroyed at death keeps its buff and team for the whole blast", function(world)
    world:template("tough", { vitals = { health = { max = 500 } } })
    local function at_origin(template, team) return world:spawn(template, { position = { 0, 0 }, team = team }) end
    local first, bomber = at_origin("tough"), equip(at_origin("default", "red"), "rage")
    local second, mate = at_origin("tough"), at_origin("tough", "red")
    world:on("death", function(actor) actor:destroy() end)
    world:blast({ at = { 0, 0 }, radius = 5, amount = 60, source = bomber })
    assert.same({ 380, 380, 500, false }, { first.health, second.health, mate.health, bomber.valid })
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
