local support = require("tests.scenarios.support")

local equip, parts = support.equip, support.parts
local scenario = support.scenarios({}, function(world)
  for _, name in ipairs({ "slash", "flame", "frost" }) do
    world:damage_type(name, {})
  end
  world:damage_type("napalm", { extends = "flame" })
  world:vital("mana", {})
  world:damage_type("drain", { vital = "mana" })
  world:template("whole", { rounding = "down" })
end)

-- Returns the hit on an actor whose `hook` returns `result`, and the errors.
local function answered(world, hook, result, blow, template)
  local name = "answer" .. #world:names("template")
  world:template(name, { extends = template, [hook] = function() return result end })
  local actor, seen, errors = world:spawn(name), support.hits(world), support.messages(world, "error")
  actor:hit(blow or { slash = 30, flame = 10 }, nil, actor)
  return seen[1], errors
end

for _, hook in ipairs({ "attack", "before_armor", "after_armor" }) do
  describe("the result of " .. hook, function()
    scenario("as a number is the total, shared in proportion", function(world)
      assert.equal("15 slash, 5 flame", parts((answered(world, hook, 20))))
      assert.equal(0, answered(world, hook, -3).dealt)
    end)

    scenario("is rounded once and shared whole, the largest remainders first", function(world)
      local blow = { { 5, "slash" }, { 3, "flame" }, { 2, "frost" } }
      assert.equal("4 slash, 2 flame, 1 frost", parts((answered(world, hook, 7.9, blow, "whole"))))
      assert.equal("4 slash, 3 flame, 2 frost", parts((answered(world, hook, 9, blow, "whole"))))
    end)

    scenario("as a map sets the types that it names", function(world)
      assert.equal("30 slash, 16 flame", parts((answered(world, hook, { flame = 16 }))))
      assert.equal(10, answered(world, hook, { slash = 0, frost = 0 }).dealt)
      assert.equal("30 slash, 2 flame", parts((answered(world, hook, { flame = 2.9 }, nil, "whole"))))
    end)

    scenario("as a map sets the amount_of a type, with those that extend it", function(world)
      local hit = answered(world, hook, { flame = 20 }, { napalm = 30, flame = 10, slash = 1 })
      assert.equal("15 napalm, 5 flame, 1 slash", parts(hit))
    end)

    scenario("as a list is the new parts", function(world)
      assert.equal("1 flame, 2 slash", parts((answered(world, hook, { { 1, "flame" }, { 2, "slash" } }))))
      local hit = answered(world, hook, { { amount = 4, type = "flame" } })
      assert.same({ "4 flame", "flame", 40 }, { parts(hit), hit.type, hit.raw })
    end)

    scenario("as an empty table changes nothing", function(world)
      local hit, errors = answered(world, hook, {})
      assert.same({ "30 slash, 10 flame", {} }, { parts(hit), errors })
    end)

    scenario("fails as a hook, and changes nothing, if any of it is wrong", function(world)
      local too_many = {}
      for i = 1, 17 do
        too_many[i] = { 1, "slash" }
      end
      for _, result in ipairs({
        { slash = 1, flme = 2 },
        { slash = 1, flame = 0 / 0 },
        { slash = 1, flame = "2" },
        { slash = 1, drain = 2 },
        { { 1, "slash" }, 2 },
        too_many,
      }) do
        local hit, errors = answered(world, hook, result)
        assert.same({ "30 slash, 10 flame", 1 }, { parts(hit), #errors })
        support.mentions(errors[1], hook)
      end
    end)
  end)
end

describe("a new type", function()
  scenario("is added at the end, on an ordinary hit too", function(world)
    assert.equal("30 slash, 10 flame, 50 frost", parts((answered(world, "attack", { frost = 50 }))))
    assert.equal(
      "5 slash, 9 frost, 2 flame",
      parts((answered(world, "attack", { flame = 2, frost = 9 }, { slash = 5 })))
    )
  end)

  scenario("cannot come from after_armor", function(world)
    for _, result in ipairs({ { slash = 1, frost = 5 }, { { 5, "frost" } } }) do
      local hit, errors = answered(world, "after_armor", result)
      assert.equal("30 slash, 10 flame", parts(hit))
      support.mentions(errors[1], "after_armor", "frost")
    end
  end)

  scenario("gets the steps to come, and none that has passed", function(world)
    world:skeleton("body", { bones = { head = 2 } })
    world:template("imp", { skeleton = "body", resist = { flame = 50 } })
    world:item("sword", {
      attack = function(sword, hit)
        if hit.item == sword then return { flame = hit:amount_of("flame") + 10 } end
      end,
    })
    world:item("chill", { before_armor = function() return { frost = 7 } end })
    local knight = world:spawn("default", { damage_dealt = 3 })
    local options = { source = knight, item = knight:give("sword"), bone = "head" }
    local hit = equip(world:spawn("imp"), "chill"):preview(5, "slash", options)
    assert.equal("30 slash, 10 flame, 7 frost", parts(hit))
    assert.same({ { type = "flame", before = 0, after = 10 } }, hit.steps[2].parts)
  end)

  scenario("brings its own penetration and bypass, unless the hit's options give them", function(world)
    world:damage_type("drill", { penetration = 50 })
    world:damage_type("gas", { bypass = { "armor" } })
    world:item("vest", { absorption = 100, before_armor = function() return { drill = 10, gas = 4 } end })
    local actor = equip(world:spawn(), "vest")
    assert.equal("0 slash, 5 drill, 4 gas", parts(actor:preview(20, "slash")))
    assert.equal("2 slash, 1 drill, 4 gas", parts(actor:preview(20, "slash", { penetration = 10 })))
    assert.equal(34, actor:preview(20, "slash", { bypass = { "armor" } }).dealt)
  end)
end)

describe("a hook", function()
  scenario("may return hit.parts, edited, and each keeps its penetration", function(world)
    world:item("vest", {
      absorption = 100,
      before_armor = function(_, hit)
        hit.penetration = 50
        local list = hit.parts
        list[2].amount = list[2].amount * 3
        return list
      end,
    })
    assert.equal("15 slash, 15 flame", parts(equip(world:spawn(), "vest"):preview({ slash = 30, flame = 10 })))
  end)

  scenario("may pass on the parts that it inherits, in a mod too", function(world)
    world:item("brand", { before_armor = function() return { flame = 4 } end })
    support.load_mod(
      world,
      "more",
      [[
      world:patch("item", "brand", { before_armor = function()
        local result = world:inherited()
        result.frost = result.flame / 2
        return result
      end })
    ]]
    )
    assert.equal("9 slash, 4 flame, 2 frost", parts(equip(world:spawn(), "brand"):preview(9, "slash")))
  end)

  scenario("that moves damage between types leaves a trace step", function(world)
    world:rule("convert", { before_armor = function() return { slash = 20, flame = 20 } end })
    local hit = world:spawn():preview({ slash = 30, flame = 10 })
    assert.same({ "before_armor convert 40", 2 }, { support.steps(hit), #hit.steps[1].parts })
  end)
end)

describe("a damage type's hooks", function()
  local BLOW = { { 4, "flame" }, { 30, "slash" }, { 6, "flame" }, { 5, "napalm" } }

  scenario("run once for each type, in order, and see the parts of exactly that type", function(world)
    local log = support.log()
    local function look(_, hit) log.add(hit.type, hit.amount, #hit.parts) end
    world:patch("damage_type", "slash", { before_armor = look })
    world:patch("damage_type", "flame", { before_armor = look })
    world:spawn():hit(BLOW)
    assert.equal("flame 10 2, slash 30 1, napalm 5 1", log.take())
  end)

  local function with_slash_hook(world, hook)
    world:patch("damage_type", "slash", { before_armor = hook })
    return world:spawn():preview(BLOW)
  end

  scenario("change only their own parts with a number or a list", function(world)
    assert.equal("4 flame, 3 slash, 6 flame, 5 napalm", parts(with_slash_hook(world, function() return 3 end)))
    local hit = with_slash_hook(world, function() return { { 1, "slash" }, { 2, "frost" } } end)
    assert.same({ 1, 2, 15 }, { hit:amount_of("slash"), hit:amount_of("frost"), hit:amount_of("flame") })
  end)

  scenario("change the whole hit with a map", function(world)
    local hit = with_slash_hook(world, function() return { flame = 30 } end)
    assert.equal("8 flame, 30 slash, 12 flame, 10 napalm", parts(hit))
  end)

  scenario("write only to their own parts", function(world)
    local hit = with_slash_hook(world, function(_, own) own.type = "frost" end)
    assert.equal("4 flame, 30 frost, 6 flame, 5 napalm", parts(hit))
    assert.equal(0, with_slash_hook(world, function(_, own) own.penetration = 90 end).penetration)
  end)

  scenario("cannot send their parts to another vital than the others'", function(world)
    local errors = support.messages(world, "error")
    world:patch("damage_type", "slash", { before_armor = function(_, hit) hit.type = "drain" end })
    assert.equal(45, (world:spawn():hit(BLOW)))
    support.mentions(errors[1], "vital")
  end)

  scenario("fire on_damage and on_deal only if their parts dealt something", function(world)
    local log = support.log()
    for _, name in ipairs({ "slash", "flame", "frost" }) do
      world:patch("damage_type", name, {
        on_hit = function(_, hit) log.add(name, "hit", hit.amount) end,
        on_damage = log.hook(name .. " damage"),
        on_deal = log.hook(name .. " deal"),
      })
    end
    world:template("imp", { resist = { flame = 100 } })
    world:spawn("imp"):hit({ flame = 200, slash = 150, frost = 5 }, nil, world:spawn())
    assert.equal("flame hit 155, slash hit 155, frost hit 155, slash damage, slash deal", log.take())
  end)
end)

describe("a list of new parts", function()
  scenario("keeps the vital that a hook has written, unless its types harm another", function(world)
    world:vital("arm", {})
    world:template(
      "limbed",
      { vitals = { arm = {}, mana = {} }, before_armor = function(_, hit) hit.vital = "arm" end }
    )
    world:rule("convert", { before_armor = function(actor, hit) return { { hit.amount, actor.name } } end })
    assert.equal("arm", world:spawn("limbed", { name = "flame" }):preview(20, "slash").vital)
    assert.equal("mana", world:spawn("limbed", { name = "drain" }):preview(20, "slash").vital)
  end)

  scenario("brings the impulse of its first type, unless the hit has its own", function(world)
    world:patch("damage_type", "flame", { impulse = 99 })
    world:rule("swap", { before_armor = function(_, hit) return { hit.parts[2], hit.parts[1] } end })
    local actor, blow = world:spawn(), { slash = 10, flame = 5 }
    assert.same({ 99, 7 }, { actor:preview(blow).impulse, actor:preview(blow, { impulse = 7 }).impulse })
  end)
end)

describe("a type's hook that writes hit.type", function()
  scenario("gives its parts the new type's penetration, whatever other parts there are", function(world)
    world:item("vest", { absorption = 50 })
    world:patch("damage_type", "slash", { before_armor = function(_, hit) hit.type = "flame" end })
    local actor = equip(world:spawn(), "vest")
    assert.equal("5 flame", parts(actor:preview(10, "slash", { penetration = 100 })))
    assert.equal("5 flame, 1 frost", parts(actor:preview({ slash = 10, frost = 1 }, { penetration = 100 })))
  end)
end)
