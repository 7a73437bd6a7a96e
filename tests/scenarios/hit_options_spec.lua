local support = require("tests.scenarios.support")

local equip, hits, parts, refused = support.equip, support.hits, support.parts, support.refused
local scenario = support.scenarios({}, function(world)
  world:damage_type("slash", {})
  world:damage_type("holy", { bypass = { "resist" } })
  world:item("vest", { absorption = 50, resist = { default = 50 } })
  world:template("red", { team = "red" })
end)

describe("the option bypass", function()
  scenario("is added to the type's, and outlasts a change of type", function(world)
    local actor, options = equip(world:spawn(), "vest"), { bypass = { "armor" } }
    assert.same({ 20, 40 }, { actor:preview(40, "slash", options).dealt, actor:preview(40, "holy", options).dealt })
    world:rule("convert", { before_armor = function(_, hit) hit.type = "slash" end })
    assert.equal(20, actor:preview(40, "holy", options).dealt)
  end)

  scenario("refuses an unknown step", function(world)
    local actor = world:spawn()
    refused(world, function() actor:hit(1, nil, { bypass = { "armour" } }) end, "armour", "armor")
    refused(world, function() actor:hit(1, nil, { bypass = 5 }) end, "bypass")
  end)
end)

describe("the option team", function()
  scenario("judges friendly fire, with or without a source", function(world)
    local red, ally, foe = world:spawn("red"), world:spawn("red"), world:spawn()
    assert.equal("team", red:preview(5, nil, { team = "red" }).blocked)
    assert.equal("team", red:preview(5, nil, { team = "red", source = foe }).blocked)
    assert.equal(5, red:preview(5, nil, { team = "blue", source = ally }).dealt)
    assert.equal(5, red:preview(5, nil, { team = "Red" }).dealt)
    assert.equal(5, foe:preview(5, nil, { team = "red" }).dealt)
  end)

  scenario("still lets a source hurt itself", function(world)
    local red = world:spawn("red")
    assert.equal(5, (red:hit(5, nil, { team = "red", source = red })))
  end)

  scenario("is kept by a queued hit", function(world)
    local red = world:spawn("red")
    support.in_hook(world, function()
      red:hit(5, nil, { team = "r" .. "ed" })
      red:hit(7, nil, { team = "red", bypass = { "team" } })
      collectgarbage()
    end)
    assert.equal(93, red.health)
  end)

  scenario("must be a name", function(world)
    local red = world:spawn("red")
    refused(world, function() red:hit(5, nil, { team = {} }) end, "team")
  end)
end)

describe("a blast", function()
  local function at(world, x, template) return world:spawn(template or "default", { position = { x, 0 } }) end

  scenario("passes on the options of a hit, and each target gets its own data", function(world)
    local source, seen = world:spawn(), hits(world)
    local bomb = source:give("vest")
    equip(at(world, 0), "vest")
    at(world, 0)
    at(world, 0, "red")
    world:rule("count", { before_armor = function(_, hit) hit.data.n = hit.data.n + 1 end })
    local blast = { at = { 0, 0 }, radius = 1, amount = 40, item = bomb, data = { n = 1 }, team = "red" }
    blast.penetration, blast.flat_penetration, blast.bypass = 50, 3, { "resist" }
    support.in_hook(world, function(_, hit)
      hit.data.n = 0
      world:blast(blast)
    end)
    assert.same({ 30, bomb, 50, 3 }, { seen[2].dealt, seen[2].item, seen[2].penetration, seen[2].flat_penetration })
    assert.same({ 2, 2, "team" }, { seen[2].data.n, seen[3].data.n, seen[4].blocked })
  end)

  scenario("scales its parts together, down to a min that is their total", function(world)
    local seen = hits(world)
    at(world, 0)
    at(world, 5)
    assert.equal(2, world:blast({ at = { 0, 0 }, radius = 10, amount = { slash = 60, holy = 20 }, min = 16 }))
    assert.same({ "60 slash, 20 holy", "36 slash, 12 holy" }, { parts(seen[1]), parts(seen[2]) })
  end)

  scenario("refuses a type beside parts", function(world)
    at(world, 0)
    local blast = { at = { 0, 0 }, radius = 1, amount = { slash = 5 }, type = "holy" }
    refused(world, function() world:blast(blast) end, "type")
  end)
end)

describe("a vector", function()
  scenario("may leave out z", function(world)
    local actor = world:spawn("default", { position = { x = 1, y = 2 } })
    local hit = actor:preview(1, nil, { direction = { 0, 1 }, location = { x = 3, y = 4 } })
    assert.same({ x = 1, y = 2, z = 0 }, actor.position)
    assert.same({ { x = 0, y = 1, z = 0 }, { x = 3, y = 4, z = 0 } }, { hit.direction, hit.location })
  end)
end)
