local support = require("tests.scenarios.support")

local equip, names = support.equip, support.names
local scenario = support.scenarios({}, function(world)
  world:effect("burn", { duration = 9, every = 1, tick_damage = 5 })
  world:effect("rage", { damage_dealt = 2 })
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

  scenario("a bomber who is destroyed at death keeps its buff and team for the whole blast", function(world)
    world:template("tough", { vitals = { health = { max = 500 } } })
    local function at_origin(template, team) return world:spawn(template, { position = { 0, 0 }, team = team }) end
    local first, bomber = at_origin("tough"), equip(at_origin("default", "red"), "rage")
    local second, mate = at_origin("tough"), at_origin("tough", "red")
    world:on("death", function(actor) actor:destroy() end)
    world:blast({ at = { 0, 0 }, radius = 5, amount = 60, source = bomber })
    assert.same({ 380, 380, 500, false }, { first.health, second.health, mate.health, bomber.valid })
  end)
end)
