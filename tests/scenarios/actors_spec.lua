local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local equip, fails, refused = support.equip, support.fails, support.refused
local scenario = support.scenarios()

describe("a world", function()
  local defaults = { friendly_fire = 0, gravity = 980, assist_window = 10 }
  defaults.max_chain, defaults.mod_instructions = 100000, 100000000
  defaults.mod_memory, defaults.max_memory = 64 * 2 ^ 20, 4 * 2 ^ 30

  scenario("has settings and limits, as options and as fields", function(world)
    for field, default in pairs(defaults) do
      assert.equal(default, world[field])
      world[field] = default + 1
      assert.same({ default + 1, default + 1 }, { world[field], gambeson.world({ [field] = default + 1 })[field] })
    end
    refused(world, function() world.time = 5 end, "time")
  end)

  scenario("draws random numbers like math.random", function(world)
    local seen, sum = {}, 0
    for _ = 1, 1000 do
      local fraction = world:random()
      assert.is_true(fraction >= 0 and fraction < 1)
      sum, seen[world:random(3)], seen[world:random(-2, -1)] = sum + fraction, true, true
    end
    assert.near(500, sum, 50)
    assert.same({ [-2] = true, [-1] = true, true, true, true }, seen)
    refused(world, function() world:random(2, 1) end)
  end)

  scenario("repeats its numbers from a seed, which is 0 at first", function(world)
    local first = world:random()
    assert.equal(first, gambeson.world({ seed = 0 }):random())
    world:seed(7)
    assert.equal(gambeson.world({ seed = 7 }):random(), world:random())
    assert.not_equal(first, gambeson.world({ seed = 7 }):random())
  end)

  scenario("lists its actors by id, and finds them by id or name", function(world)
    local gone, first = world:spawn(), world:spawn("default", { name = "twin" })
    gone:destroy()
    local second = world:spawn("default", { name = "twin" })
    assert.same({ first, second }, world:actors())
    assert.same({ second, first }, { world:find(second.id), world:find("twin") })
    assert.is_nil(world:find(gone.id))
    first:destroy()
    assert.equal(second, world:find("twin"))
  end)
end)

describe("an actor", function()
  local fields = { team = "red", invulnerable = true, immune = true, uses_armor = false }
  fields.damage_taken, fields.damage_dealt, fields.healing = 2, 3, 4

  scenario("takes each field from its template, its options or a write", function(world)
    world:template("orc", fields)
    local born, spawned, written = world:spawn("orc"), world:spawn(nil, fields), world:spawn()
    for field, value in pairs(fields) do
      written[field] = value
      assert.same({ value, value, value }, { born[field], spawned[field], written[field] }, field)
    end
    assert.same({ "orc", "orc", "default" }, { born.name, born.template, spawned.name })
    born.team = nil
    assert.is_nil(born.team)
  end)

  scenario("has fields that cannot be written", function(world)
    local actor = world:spawn()
    for _, field in ipairs({ "id", "name", "template", "valid", "dead", "last_hit", "reaction" }) do
      refused(world, function() actor[field] = true end, field)
    end
  end)

  scenario("is destroyed with no event, and its timers with it", function(world)
    local log = support.log()
    world:effect("fuse", { duration = 1, on_remove = log.hook("hook") })
    local actor = equip(world:spawn(), "fuse")
    for _, event in ipairs({ "death", "remove", "empty" }) do
      world:on(event, log.hook(event))
    end
    actor:destroy()
    world:tick(2)
    assert.equal("", log.take())
  end)

  scenario("says so when it is called with a dot", function(world)
    local actor = world:spawn()
    refused(world, function() actor.hit(10) end, ":hit")
  end)
end)

describe("handles", function()
  scenario("compare equal and work as keys", function(world)
    world:item("vest", {})
    local keyed = { [world:spawn()] = "actor" }
    keyed[world:actors()[1]:give("vest")] = "item"
    collectgarbage()
    local actor = world:actors()[1]
    assert.same(
      { "actor", "actor", "item" },
      { keyed[actor], keyed[actor:item("vest").owner], keyed[actor:items()[1]] }
    )
  end)

  for ending, finish in pairs({
    destroy = function(_, actor) actor:destroy() end,
    close = function(world) world:close() end,
  }) do
    scenario("keep valid, id and name after " .. ending .. ", and nothing else", function(world)
      world:item("vest", {})
      local actor = world:spawn("default", { name = "gone" })
      local id, vest, health, data = actor.id, actor:give("vest"), actor.vitals.health, actor.data
      finish(world, actor)
      assert.same({ false, id, "gone", false, "vest" }, { actor.valid, actor.id, actor.name, vest.valid, vest.name })
      fails(function() return actor.health end, ending)
      fails(function() actor:hit(1) end, ending)
      fails(function() return vest.charge end)
      fails(function() vest:remove() end)
      fails(function() return health.value end)
      fails(function() data.key = 1 end)
    end)
  end

  scenario("of a removed item never come to mean a new one", function(world)
    world:item("vest", {})
    local actor = world:spawn()
    local old = actor:give("vest")
    old:remove()
    assert.not_equal(old, actor:give("vest"))
    assert.same({ false, "vest" }, { old.valid, old.name })
    refused(world, function() old.charge = 1 end, "removed")
  end)

  scenario("of another world are refused", function(world)
    local actor, stranger = world:spawn(), gambeson.world():spawn()
    refused(world, function() actor:hit(1, nil, nil, stranger) end, "world")
    refused(world, function() actor.data.friend = stranger end, "world")
  end)
end)
