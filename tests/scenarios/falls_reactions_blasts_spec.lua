local support = require("tests.scenarios.support")

local hits = support.hits
local scenario = support.scenarios()

describe("a fall", function()
  scenario("follows the template's curve", function(world)
    world:template("cat", { fall = { safe = 10, lethal = 20, min = 2, max = 82, exponent = 3 } })
    for height, lost in pairs({ [0] = 0, [10] = 0, [15] = 12, [20] = 82, [99] = 82 }) do
      assert.same({ lost, false }, { world:spawn("cat"):fall(height) })
    end
    assert.near(2, world:spawn("cat"):fall(10.001), 1e-6)
    assert.same({ 0, false }, { world:spawn():fall(1e6) })
  end)

  scenario("asks a function with the height and the speed, by the world's gravity", function(world)
    local log = support.log()
    world.gravity = 10
    world:template("egg", {
      fall = function(egg, height, speed)
        log.add(egg.name, height, speed)
        return height
      end,
    })
    world:on("hit", function(_, hit) log.add(hit.type, hit.data.height) end)
    assert.same({ 20, false }, { world:spawn("egg"):land(20) })
    assert.same({ 100, true }, { world:spawn("egg"):fall(125) })
    assert.equal("egg 20 20, fell 20, egg 125 50, fell 125", log.take())
  end)
end)

describe("a reaction", function()
  scenario("holds the point hit, with the impulse of the amount at the subtraction", function(world)
    world:skeleton("body", { bones = { shin = 3 }, regions = { legs = { "shin" } } })
    world:template("doll", { skeleton = "body", damage_taken = 0.5, reaction = { impulse_per_damage = 2 } })
    local doll, way, place = world:spawn("doll"), { x = 1, y = 0, z = 0 }, { x = 1, y = 2, z = 3 }
    doll:hit(10, nil, { direction = way })
    assert.is_nil(doll.reaction)
    doll:hit(10, nil, { bone = "shin", direction = way, location = place, impulse = 5 })
    local expected = { bone = "shin", region = "legs", direction = way, location = place, impulse = 35, weight = 1 }
    assert.same(expected, doll.reaction)
  end)

  scenario("fades over recover, and a second hit scales the elapsed time by refresh", function(world)
    world:template("doll", { reaction = { recover = 2, refresh = 0.25 } })
    local doll = world:spawn("doll")
    doll:hit(1, nil, "head")
    world:tick(1)
    assert.equal(0.5, doll.reaction.weight)
    doll:hit(1, nil, "arm")
    assert.same({ "arm", 0.875 }, { doll.reaction.bone, doll.reaction.weight })
    world:tick(1.75)
    assert.is_nil(doll.reaction)
    doll:hit(1, nil, "head")
    assert.equal(1, doll.reaction.weight)
  end)

  scenario("ends at death, and needs the template's field", function(world)
    world:template("doll", { reaction = {} })
    local doll, plain = world:spawn("doll"), world:spawn()
    doll:hit(1, nil, "head")
    doll:hit(500, nil, "arm")
    plain:hit(1, nil, "head")
    assert.is_nil(doll.reaction or plain.reaction)
    assert.equal("arm", doll.last_hit.bone)
  end)
end)

describe("a blast", function()
  local function at(world, distance) return world:spawn("default", { position = { 1, 1, 1 + distance } }) end

  local function blast(world, fields)
    fields.at, fields.radius, fields.amount = { 1, 1, 1 }, 100, 90
    return world:blast(fields)
  end

  scenario("is full within inner, and falls to min at the radius", function(world)
    local expected = { [0] = 90, [20] = 90, [60] = 30, [80] = 15, [100] = 0 }
    local actors = {}
    for distance in pairs(expected) do
      actors[distance] = at(world, distance)
    end
    assert.equal(4, blast(world, { inner = 20, min = 10, falloff = 2 }))
    for distance, lost in pairs(expected) do
      assert.equal(100 - lost, actors[distance].health)
    end
  end)

  scenario("hits the living with a position, by id, with a unit direction and no bone", function(world)
    local far, close, source = at(world, -50), at(world, 10), world:spawn()
    at(world, 5):kill()
    local seen = hits(world)
    assert.equal(2, blast(world, { type = "fell", source = source }))
    assert.same({ far, 45, close, 81 }, { seen[1].target, seen[1].dealt, seen[2].target, seen[2].dealt })
    assert.same({ "fell", source, { x = 0, y = 0, z = -1 } }, { seen[1].type, seen[1].source, seen[1].direction })
    assert.is_nil(seen[1].bone or far.last_hit)
  end)

  scenario("has a unit direction at its very centre", function(world)
    local seen = hits(world)
    at(world, 0)
    blast(world, {})
    local way = seen[1].direction
    assert.equal(1, way.x ^ 2 + way.y ^ 2 + way.z ^ 2)
  end)

  scenario("with targets hits only those, by id and once each", function(world)
    local first, _, last, outside = at(world, 50), at(world, 50), at(world, 50), at(world, 200)
    local seen = hits(world)
    assert.equal(2, blast(world, { targets = { last, outside, first, last, world:spawn() } }))
    assert.same({ first, last }, { seen[1].target, seen[2].target })
    assert.equal(0, blast(world, { targets = {} }))
  end)

  scenario("makes follow-ups wait for the last target", function(world)
    local first, log = at(world, 50), support.log()
    at(world, 90)
    world:on("hit", function(_, hit)
      log.add(hit.dealt)
      if hit.depth == 0 then first:hit(1) end
    end)
    blast(world, {})
    assert.equal("45, 9, 1, 1", log.take())
  end)

  scenario("skips a target that an earlier one's hook destroyed", function(world)
    local first, second, third = at(world, 50), at(world, 50), at(world, 50)
    first:on("hit", function() second:destroy() end)
    blast(world, {})
    assert.same({ 55, false, 55 }, { first.health, second.valid, third.health })
  end)
end)
