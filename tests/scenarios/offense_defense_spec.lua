local support = require("tests.scenarios.support")

local near, parts, refused, steps = support.near, support.parts, support.refused, support.steps
local scenario = support.scenarios({}, function(world)
  for _, name in ipairs({ "power", "edge", "armor", "block" }) do
    world:stat(name, {})
  end
  world:damage_type("cut", {})
end)

local function with_stats(world, stats) return world:spawn("default", { stats = stats }) end

describe("offense", function()
  local function dealt(world, offense, stats)
    world:patch("damage_type", "cut", { offense = offense })
    return world:spawn():preview(20, "cut", nil, with_stats(world, stats)).dealt
  end
  local percent, flat = { stat = "power" }, { stat = "edge", flat = true }

  scenario("adds a percentage or points, in the order of its list", function(world)
    assert.equal(35, dealt(world, { percent, flat }, { power = 50, edge = 5 }))
    assert.equal(37.5, dealt(world, { flat, percent }, { power = 50, edge = 5 }))
    assert.equal(12, dealt(world, { percent, flat }, { power = -25, edge = -3 }))
  end)

  scenario("takes no part below 0, and leaves it there", function(world)
    assert.equal(0, dealt(world, { percent, flat }, { power = -150, edge = 5 }))
    assert.equal(0, dealt(world, { flat, percent }, { power = -150, edge = -25 }))
  end)

  scenario("comes after the multipliers and before the hooks, as a step by its stat", function(world)
    world:patch("damage_type", "cut", { offense = { flat }, attack = function(_, hit) return hit.amount * 2 end })
    local source = world:spawn("default", { damage_dealt = 3, stats = { edge = 1 } })
    assert.equal(
      "attack default 15, offense edge 16, attack cut 32",
      steps(world:spawn():preview(5, "cut", nil, source))
    )
  end)

  scenario("needs a source and the attack step", function(world)
    world:patch("stat", "power", { base = 100 })
    world:patch("damage_type", "cut", { offense = { percent } })
    world:effect("bleed", { every = 1, tick_damage = 3, tick_type = "cut" })
    local target, source = world:spawn(), world:spawn()
    assert.equal(5, target:preview(5, "cut").dealt)
    assert.equal(5, target:preview(5, "cut", { source = source, bypass = { "attack" } }).dealt)
    target:give("bleed", { source = source })
    world:tick(1)
    assert.equal(97, target.health)
  end)

  scenario("goes by each part's own type, and is inherited", function(world)
    world:patch("damage_type", "cut", { offense = { percent } })
    world:damage_type("rend", { extends = "cut" })
    world:damage_type("stab", { extends = "cut", offense = { flat } })
    local source = with_stats(world, { power = 50, edge = 1 })
    local hit = world:spawn():preview({ rend = 20, stab = 10, generic = 4 }, nil, source)
    assert.equal("30 rend, 11 stab, 4 generic", parts(hit))
  end)
end)

describe("defense", function()
  local function dealt(world, entry, armor, options)
    entry.stat = "armor"
    world:patch("damage_type", "cut", { defense = { entry } })
    return with_stats(world, { armor = armor }):preview(40, "cut", options).amount
  end

  scenario("takes a percentage off, up to its cap, whatever the penetration", function(world)
    assert.same({ 30, 0, 100 }, { dealt(world, {}, 25), dealt(world, {}, 250), dealt(world, {}, -150) })
    assert.same({ 10, 80 }, { dealt(world, { cap = 75 }, 90), dealt(world, { cap = 75 }, -100) })
    assert.equal(30, dealt(world, {}, 25, { penetration = 100, flat_penetration = 9 }))
  end)

  scenario("has diminishing returns with half and half_per_damage", function(world)
    assert.same({ 20, 10 }, { dealt(world, { half = 100 }, 100), dealt(world, { half = 100 }, 300) })
    assert.equal(60, dealt(world, { half = 100 }, -100))
    assert.equal(20, dealt(world, { half_per_damage = 5 }, 200))
    assert.equal(30, dealt(world, { half = 100, half_per_damage = 5 }, 100))
    assert.equal(16, dealt(world, { half = 100, cap = 60 }, 900))
    assert.equal(40, dealt(world, { half = 100 }, 0))
  end)

  scenario("takes points off when it is flat", function(world)
    assert.same({ 33, 0 }, { dealt(world, { flat = true }, 7), dealt(world, { flat = true }, 70) })
    assert.equal(47, dealt(world, { flat = true }, -7))
  end)

  scenario("loses the percent of penetration and then the points, down to 0, if it is above 0", function(world)
    local options = { penetration = 50, flat_penetration = 10 }
    assert.equal(20, dealt(world, { half = 100 }, 220, options))
    assert.equal(35, dealt(world, { flat = true }, 30, options))
    assert.equal(40, dealt(world, { flat = true }, 12, options))
    assert.equal(52, dealt(world, { flat = true }, -12, options))
  end)

  scenario("does not use up flat_penetration", function(world)
    local defense = { { stat = "armor", flat = true }, { stat = "block", flat = true } }
    world:patch("damage_type", "cut", { defense = defense, flat_penetration = 4 })
    world:item("plate", { reduction = 5 })
    local target = support.equip(with_stats(world, { armor = 5, block = 6 }), "plate")
    assert.equal("defense armor 39, defense block 37, armor plate 36", steps(target:preview(40, "cut")))
  end)

  scenario("stops at min_damage only when it is flat, and never raises a part to it", function(world)
    world:patch("damage_type", "cut", { min_damage = 3 })
    assert.same({ 0, 3 }, { dealt(world, {}, 100), dealt(world, { flat = true }, 70) })
    assert.equal(2, with_stats(world, { armor = 70 }):preview(2, "cut").dealt)
  end)

  scenario("leaves a part at 0 there", function(world)
    world:patch("damage_type", "cut", { defense = { { stat = "armor" }, { stat = "block", flat = true } } })
    local hit = with_stats(world, { armor = 100, block = -5 }):preview({ cut = 9, generic = 2 })
    assert.equal("0 cut, 2 generic", parts(hit))
  end)

  scenario("comes at the end of resist, is rounded, and is bypassed with it", function(world)
    world:patch("damage_type", "cut", { defense = { { stat = "armor", half = 100 } } })
    world:template("golem", { resist = { cut = 50 }, stats = { armor = 200 }, rounding = "up", uses_armor = false })
    local golem = world:spawn("golem")
    assert.equal("resist golem 20, defense armor 7", steps(golem:preview(40, "cut")))
    assert.equal(40, golem:preview(40, "cut", { bypass = { "resist" } }).dealt)
  end)

  scenario("measures half_per_damage by each part", function(world)
    world:patch("damage_type", "cut", { defense = { { stat = "armor", half_per_damage = 1 } } })
    near(22.5 + 5, with_stats(world, { armor = 10 }):preview({ { 30, "cut" }, { 10, "cut" } }).dealt)
  end)

  scenario("is that of the type which a hook wrote, and sees what a hook gave", function(world)
    world:patch("damage_type", "cut", { defense = { { stat = "armor" } } })
    world:effect("brace", { stats = { armor = 75 } })
    world:rule("react", {
      before_armor = function(actor, hit)
        hit.type = "cut"
        actor:give("brace")
      end,
    })
    assert.equal(10, (world:spawn():hit(40)))
  end)
end)

describe("an entry of offense or defense", function()
  scenario("is refused if it makes no sense", function(world)
    for _, case in ipairs({
      { { defense = { {} } }, "stat" },
      { { defense = { stat = "armor" } }, "defense" },
      { { defense = { { stat = "armor", hlaf = 1 } } }, "hlaf", "half" },
      { { defense = { { stat = "armor", half = -1 } } }, "half" },
      { { defense = { { stat = "armor", cap = 101 } } }, "cap" },
      { { defense = { { stat = "armor", flat = true, half = 5 } } }, "flat", "half" },
      { { offense = { { stat = "power", half = 5 } } }, "half" },
    }) do
      refused(world, function() world:damage_type("bad", case[1]) end, table.unpack(case, 2))
    end
    assert.is_nil(world:describe("damage_type", "bad"))
  end)

  scenario("is described, and checked for its stat", function(world)
    world:damage_type("odd", { defense = { { stat = "armour", half = 50 } } })
    local entry = world:describe("damage_type", "odd").defense[1]
    assert.same({ "armour", 50 }, { entry.stat, entry.half })
    support.mentions(table.concat(world:check()), "odd", "armour")
  end)
end)

describe("a type that has been used", function()
  scenario("is refused again once a patch names a stat that is missing", function(world)
    world:stat("grit", {})
    world:damage_type("scrape", { defense = { { stat = "grit" } } })
    local actor = world:spawn()
    actor:hit(1, "scrape")
    world:patch("damage_type", "scrape", { defense = { { stat = "grot" } } })
    support.refused(world, function() actor:hit(1, "scrape") end, "unknown stat 'grot'")
  end)
end)
