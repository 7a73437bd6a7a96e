local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local equip, fails, in_hook, refused = support.equip, support.fails, support.in_hook, support.refused
local scenario = support.scenarios()

describe("amounts", function()
  scenario("within 1e-9 of a whole number are that integer", function(world)
    assert.equal("63", tostring((world:spawn("default", { damage_taken = 0.7 }):hit(90))))
    assert.equal("5", tostring((world:spawn():hit(5 + 5e-10))))
    assert.equal(5 + 1e-8, world:spawn():preview(5 + 1e-8).amount)
  end)

  scenario("reach Lua as integers wherever they are whole", function(world)
    world:item("vest", { absorption = 50.0, charge = 40.0, duration = 3.0 })
    local actor = equip(world:spawn(), "vest")
    local vest, hit = actor:item("vest"), actor:preview(20.0)
    world:tick(1.0)
    local values = { actor.health, actor.damage_taken, actor.vitals.health.max, actor:heal(1.0), vest.charge }
    local more = { vest.absorption, vest.remaining, hit.raw, hit.absorbed, hit.steps[1].after, world.time }
    assert.equal("100 1 100 0 40", table.concat(values, " "))
    assert.equal("50 2 20 10 10 1", table.concat(more, " "))
  end)

  scenario("that round to 0 on entry are no hit", function(world)
    world:template("whole", { rounding = "down" })
    local actor, heard = world:spawn("whole"), 0
    assert.equal(0, actor:hit(0.5, "generic", { location = { 0, 0, 0 } }))
    actor:on("hit", function() heard = heard + 1 end)
    assert.equal(0, actor:hit(0.5, "generic", "head"))
    assert.same({ 0 }, { heard, actor.last_hit })
    local hit = actor:preview(0.5)
    assert.same({ 0.5, 0, 100 }, { hit.steps[1].before, hit.steps[1].after, hit.left })
  end)

  scenario("saturate at 1e15", function(world)
    local source = world:spawn("default", { damage_dealt = 1e15 })
    assert.equal(1e15, world:spawn("default", { damage_taken = 1e15 }):preview(1e15, nil, nil, source).amount)
  end)

  scenario("are refused wherever they enter if negative, NaN, infinite or above 1e15", function(world)
    world:item("vest", { absorption = 50, charge = 10 })
    local actor = equip(world:spawn("default", { health = 50 }), "vest")
    local vest, health = actor:item("vest"), actor.vitals.health
    for _, bad in ipairs({ -1, 0 / 0, math.huge, -math.huge, 1e15 + 1, "ten", true }) do
      for _, method in ipairs({ "hit", "preview", "heal", "fall", "land", "revive" }) do
        refused(world, function() actor[method](actor, bad) end)
      end
      for object, fields in pairs({
        [actor] = { "health", "damage_taken", "damage_dealt", "healing" },
        [health] = { "value", "max", "drain", "regen" },
        [vest] = { "charge", "max_charge", "absorption", "stacks", "remaining" },
        [world] = { "friendly_fire", "gravity", "assist_window" },
      }) do
        for _, field in ipairs(fields) do
          refused(world, function() object[field] = bad end, field)
        end
      end
      refused(world, function() health:add(bad) end)
      refused(world, function() health:remove(bad) end)
      refused(world, function() vest:soak(bad) end)
      refused(world, function() actor:heal(1, { cap = bad }) end, "cap")
      refused(world, function() actor:hit(1, nil, { impulse = bad }) end, "impulse")
      refused(world, function() actor:give("vest", { charge = bad }) end, "charge")
      refused(world, function() world:spawn("default", { health = bad }) end, "health")
      refused(world, function() world:tick(bad) end)
      refused(world, function() world:blast({ at = { 0, 0, 0 }, radius = 1, amount = bad }) end, "amount")
      refused(world, function() world:item("bad", { charge = bad }) end, "charge")
    end
  end)

  scenario("are percentages only from 0 to 100", function(world)
    world:item("all", { absorption = 100 })
    refused(world, function() world:item("more", { absorption = 100.1 }) end, "absorption")
    refused(world, function() world:item("more", { absorption = { fell = 101 } }) end, "absorption")
    refused(world, function() world:damage_type("more", { penetration = 101 }) end, "penetration")
    refused(world, function() world:template("more", { resist = { fell = 101 } }) end, "resist")
    local actor = equip(world:spawn(), "all")
    refused(world, function() actor:hit(1, nil, { penetration = 101 }) end, "penetration")
    refused(world, function() actor:item("all"):soak(1, 101) end)
  end)
end)

describe("time", function()
  for _, hertz in ipairs({ 60, 128, 144 }) do
    scenario(("never drifts at %d Hz"):format(hertz), function(world)
      for _ = 1, hertz * 100 do
        world:tick(1 / hertz)
      end
      assert.equal(100, world.time)
    end)
  end

  scenario("is refused where it would overflow", function(world)
    world:effect("long", { duration = 1 })
    local actor = world:spawn()
    refused(world, function() world:tick(1e14) end)
    refused(world, function() actor:give("long", { duration = 1e14 }) end, "duration")
    fails(function()
      for _ = 1, 100 do
        world:tick(1e9)
      end
    end)
    assert.is_true(world.time >= 1e9)
  end)
end)

describe("names", function()
  scenario("ignore ASCII case, and are reported as defined", function(world)
    world:damage_type("Mod:Fire", {})
    world:vital("Mana", {})
    world:skeleton("Body", { bones = { Head = 2 }, regions = { Top = { "HEAD" } } })
    world:template("Orc", { skeleton = "BODY", vitals = { MANA = {} }, resist = { ["mod:FIRE"] = 50 } })
    world:item("Vest", { tags = { "Heavy" } })
    local orc = equip(world:spawn("ORC"), "vEST")
    local hit = orc:preview(10, "MOD:fire", "head")
    assert.same({ "Mod:Fire", "Head", "Top", 10 }, { hit.type, hit.bone, hit.region, hit.dealt })
    assert.same({ "Orc", "Vest", "Mana" }, { orc.template, orc:item("HEAVY").name, orc.vitals.mana.name })
    fails(function() world:item("VEST", {}) end, "Vest")
  end)

  scenario("that are unknown get an error with the nearest known one", function(world)
    world:item("vest", {})
    local actor = equip(world:spawn(), "vest")
    local expected = "unknown field 'absorbtion' in item 'cap' (did you mean 'absorption'?)"
    refused(world, function() world:item("cap", { absorbtion = 5 }) end, expected, "values_spec.lua:")
    for _, row in ipairs({
      { "defualt", "default", function(slip) world:spawn(slip) end },
      { "helth", "health", function(slip) world:spawn("default", { [slip] = 1 }) end },
      { "helth", "health", function(slip) return actor[slip] end },
      { "helth", "health", function(slip) actor[slip] = 1 end },
      { "vets", "vest", function(slip) actor:give(slip) end },
      { "duraton", "duration", function(slip) actor:give("vest", { [slip] = 1 }) end },
      { "chrage", "charge", function(slip) return actor:item("vest")[slip] end },
      { "valeu", "value", function(slip) return actor.vitals.health[slip] end },
      { "drownd", "drowned", function(slip) actor:hit(1, slip) end },
      { "drownd", "drowned", function(slip) actor:kill({ type = slip }) end },
      { "sorce", "source", function(slip) actor:hit(1, nil, { [slip] = actor }) end },
      { "delt", "dealt", function(slip) return actor:preview(1)[slip] end },
      { "caps", "cap", function(slip) actor:heal(1, { [slip] = 1 }) end },
      { "radios", "radius", function(slip) world:blast({ at = { 0, 0, 0 }, amount = 1, [slip] = 1 }) end },
      { "damag", "damage", function(slip) actor:on(slip, print) end },
      { "gravty", "gravity", function(slip) gambeson.world({ [slip] = 1 }) end },
      { "gravty", "gravity", function(slip) world[slip] = 1 end },
      { "itme", "item", function(slip) world:patch(slip, "vest", {}) end },
      { "vets", "vest", function(slip) world:patch("item", slip, {}) end },
      { "vets", "vest", function(slip) world:item("cap", { extends = slip }) end },
      { "refil", "refill", function(slip) world:item("cap", { stacking = slip }) end },
      { "armour", "armor", function(slip) world:damage_type("acid", { bypass = { slip } }) end },
      { "lethel", "lethal", function(slip) world:template("orc", { fall = { [slip] = 1 } }) end },
      { "ut98", "ut99", function(slip) world:use(slip) end },
    }) do
      refused(world, function() row[3](row[1]) end, row[1], "'" .. row[2] .. "'")
    end
  end)

  scenario("that are unknown get nil or false from a question", function(world)
    world:item("vest", {})
    local actor = equip(world:spawn(), "vest")
    assert.is_nil(world:describe("item", "cap"))
    assert.is_nil(world:find("nobody"))
    assert.is_nil(world:find(99))
    assert.is_nil(actor:item("cap"))
    assert.is_nil(actor.vitals.mana)
    assert.is_false(actor:item("vest"):is("cap"))
    assert.is_false(actor:preview(1):is("acid"))
  end)
end)

describe("vectors", function()
  scenario("go in by name or position, and come out by name", function(world)
    assert.same({ x = 1, y = -2, z = 3.5 }, world:spawn("default", { position = { 1, -2, 3.5 } }).position)
    assert.same({ x = 1, y = 2, z = 3 }, world:spawn("default", { position = { x = 1, y = 2, z = 3 } }).position)
  end)

  scenario("need two or three finite numbers", function(world)
    local actor = world:spawn()
    for _, bad in ipairs({ { 1 }, { x = 1, z = 2 }, { 1, 2, 0 / 0 }, { 1, 2, -1e16 }, { 1, 2, "z" }, 5 }) do
      refused(world, function() actor.position = bad end, "position")
    end
  end)
end)

describe("data", function()
  -- Runs `check` on the data of the world, an actor, an item and a hit.
  local function on_each_map(world, check)
    world:item("box", {})
    check(world.data)
    check(world:spawn().data)
    check(world:spawn():give("box").data)
    in_hook(world, function(_, hit) check(hit.data) end)
  end

  scenario("holds numbers, strings, booleans and actors, and visits them in key order", function(world)
    local friend = world:spawn()
    on_each_map(world, function(data)
      local log = support.log()
      data.f, data.b, data.a, data.c, data.e = friend, "x\0y", -1.5, false, 2.0
      assert.equal(friend, data.f)
      data.f = nil
      for key, value in gambeson.pairs(data) do
        log.add(key, value)
      end
      assert.equal("a -1.5, b x\0y, c false, e 2", log.take())
    end)
  end)

  scenario("reads a destroyed actor as nil", function(world)
    world.data.friend = world:spawn()
    world.data.friend:destroy()
    world:spawn()
    assert.is_nil(world.data.friend)
    for key in gambeson.pairs(world.data) do
      error("pairs visited " .. key)
    end
  end)

  scenario("refuses any other value or key", function(world)
    on_each_map(world, function(data)
      fails(function() data.key = {} end, "table")
      fails(function() data.key = print end, "function")
      fails(function() data.key = 0 / 0 end)
      fails(function() data[1] = 1 end, "string")
      assert.is_nil(data.key)
    end)
  end)

  scenario("of an instance overlays its definition's", function(world)
    world:template("orc", { data = { rage = 1, clan = "red" } })
    local angry, calm, log = world:spawn("orc", { data = { rage = 9 } }), world:spawn("orc"), support.log()
    world:patch("template", "orc", { data = { rage = 2, clan = "blue" } })
    for key, value in gambeson.pairs(angry.data) do
      log.add(key, value)
    end
    assert.equal("clan blue, rage 9", log.take())
    assert.equal(2, calm.data.rage)
  end)
end)
