local support = require("tests.scenarios.support")

local equip, parts, steps = support.equip, support.parts, support.steps
local scenario = support.scenarios({}, function(world)
  world:damage_type("slash", {})
  world:damage_type("flame", {})
  world:damage_type("gas", { bypass = { "armor" } })
  world:damage_type("drill", { penetration = 50 })
  world:item("mail", { absorption = { slash = 50, default = 0 }, charge = 100, priority = 5 })
end)

local function wearing(world, fields)
  world:item("piece", fields)
  local actor = world:spawn()
  return actor, actor:give("piece")
end

describe("armor that meets several parts", function()
  scenario("takes its share of each, and pays for each", function(world)
    local actor, piece = wearing(world, { absorption = { slash = 50, default = 20 }, charge = 100, cost = 2 })
    assert.equal("20 slash, 18 drill, 8 flame", parts(actor:preview({ slash = 40, drill = 20, flame = 10 })))
    actor:hit({ slash = 40, drill = 20, flame = 10 })
    assert.equal(52, piece.charge)
  end)

  scenario("meets them in order until it breaks, once", function(world)
    local actor = wearing(world, { absorption = 100, charge = 15 })
    assert.equal(
      "0 flame, 5 slash, 10 drill",
      parts(actor:preview({ { 10, "flame" }, { 10, "slash" }, { 10, "drill" } }))
    )
    local breaks = support.hits(world, "break")
    actor:hit({ slash = 20, flame = 20 })
    assert.same({ 1, 15 }, { #breaks, breaks[1].absorbed })
  end)

  scenario("rounds what it absorbs of each", function(world)
    local actor = wearing(world, { absorption = 50, rounding = "down" })
    assert.equal("3 slash, 2 flame", parts(actor:preview({ slash = 5, flame = 3 })))
  end)

  scenario("goes first if it protects against any, and absorbs the others as usual", function(world)
    local actor = equip(wearing(world, { protects = { "flame" }, absorption = 50, charge = 100 }), "mail")
    local hit = actor:preview({ slash = 40, flame = 10 })
    assert.same({ "armor piece 20, armor mail 10", 20 }, { steps(hit), hit.steps[1].spent })
    assert.equal("armor mail 20, armor piece 10", steps(actor:preview(40, "slash")))
  end)

  scenario("takes part for a bypassing part only with protects or ignore_bypass", function(world)
    world:item("mask", { protects = { "gas" } })
    world:item("field", { absorption = 50, ignore_bypass = true })
    local blow = { slash = 40, gas = 20 }
    assert.equal("20 slash, 0 gas", parts(equip(world:spawn(), "mail", "mask"):preview(blow)))
    assert.equal("10 slash, 10 gas", parts(equip(world:spawn(), "mail", "field"):preview(blow)))
  end)

  scenario("fires on_impact once if any part does not bypass armor", function(world)
    local impacts = support.hits(world, "impact")
    equip(world:spawn(), "mail"):hit({ gas = 20, slash = 10, flame = 5 })
    assert.equal(1, #impacts)
  end)
end)

describe("armor's hooks, with several parts", function()
  scenario("run once: priority on the parts that it takes part for, absorb on the unprotected", function(world)
    local log = support.log()
    local actor = wearing(world, {
      protects = { "flame" },
      priority = function(_, hit) return log.add("priority", hit.amount) or 1 end,
      absorb = function(_, hit) log.add("absorb", hit.amount) end,
    })
    assert.equal(51, (actor:hit({ gas = 40, flame = 20, slash = 10, drill = 1 })))
    assert.equal("priority 31, absorb 11", log.take())
  end)

  scenario("skip absorb if it protects against them all", function(world)
    local log = support.log()
    local actor = wearing(world, { protects = { "flame", "slash" }, absorb = log.hook("absorb") })
    assert.same({ 0, "" }, { actor:hit({ flame = 20, slash = 10 }), log.take() })
  end)

  scenario("share a result in proportion, without a soak", function(world)
    local actor = wearing(world, { absorb = function(_, hit) return hit.amount - 10 end })
    assert.equal("50 gas, 22.5 slash, 7.5 flame", parts(actor:preview({ gas = 50, slash = 30, flame = 10 })))
  end)

  scenario("soak part by part, as plain armor does", function(world)
    world:item("hooked", { extends = "mail", absorb = function(item, hit) return item:soak(hit.amount) end })
    local blow = { slash = 30, flame = 10, gas = 5 }
    local plain, hooked = equip(world:spawn(), "mail"):preview(blow), equip(world:spawn(), "hooked"):preview(blow)
    assert.same({ "15 slash, 10 flame, 5 gas", 15 }, { parts(hooked), hooked.steps[1].spent })
    assert.same(plain.parts, hooked.parts)
  end)

  scenario("soak with a percentage, and each part's own penetration", function(world)
    local actor = wearing(world, { absorb = function(item, hit) return item:soak(hit.amount, 80) end })
    assert.equal("12 drill, 2 slash", parts(actor:preview({ drill = 20, slash = 10 })))
  end)

  scenario("share a result as the last soak left the parts", function(world)
    world:item("halver", { extends = "mail", absorb = function(item, hit) return item:soak(hit.amount) / 2 end })
    assert.equal("10 slash, 5 flame", parts(equip(world:spawn(), "halver"):preview({ slash = 40, flame = 10 })))
  end)

  scenario("never let more through than came", function(world)
    world:item("leaky", { extends = "mail", absorb = function(item, hit) return item:soak(hit.amount) + 500 end })
    assert.equal(50, (equip(world:spawn(), "leaky"):hit({ slash = 40, flame = 10 })))
  end)

  scenario("let something through after a soak that left nothing", function(world)
    local actor = wearing(world, { absorb = function(item, hit) return item:soak(hit.amount, 100) + 5 end })
    assert.equal("4 slash, 1 flame", parts(actor:preview({ slash = 40, flame = 10 })))
  end)

  scenario("cannot return parts", function(world)
    local errors = support.messages(world, "error")
    assert.equal(50, (wearing(world, { absorb = function() return { slash = 1 } end }):hit({ slash = 40, flame = 10 })))
    support.mentions(errors[1], "absorb", "number")
  end)
end)
