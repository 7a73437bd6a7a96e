local support = require("tests.scenarios.support")

local equip, hits, parts, refused = support.equip, support.hits, support.parts, support.refused
local scenario = support.scenarios({}, function(world)
  world:damage_type("slash", { impulse = 3, penetration = 10, flat_penetration = 1 })
  world:damage_type("flame", { impulse = 7, penetration = 20, flat_penetration = 2 })
  world:damage_type("napalm", { extends = "flame" })
  world:vital("mana", {})
  world:damage_type("drain", { vital = "mana" })
end)

describe("the parts of a hit", function()
  scenario(
    "come largest first from a map, and equal ones by name",
    function(world)
      assert.equal("9 slash, 6 flame, 6 napalm", parts(world:spawn():preview({ napalm = 6, slash = 9, FLAME = 6 })))
    end
  )

  scenario("keep the order of a list, in either spelling, with repeats", function(world)
    local hit = world:spawn():preview({ { 1, "slash" }, { amount = 8, type = "flame" }, { 2, "slash" } })
    assert.equal("1 slash, 8 flame, 2 slash", parts(hit))
  end)

  scenario("take a bone and a source, or options", function(world)
    world:skeleton("body", { bones = { head = 2 } })
    world:template("orc", { skeleton = "body" })
    local source = world:spawn("default", { damage_dealt = 1.5 })
    assert.same({ 60, false }, { world:spawn("orc"):hit({ slash = 14, flame = 6 }, "head", source) })
    assert.equal(30, (world:spawn("orc"):hit({ slash = 14, flame = 6 }, nil, source)))
    assert.equal(
      "42 slash, 18 flame",
      parts(world:spawn("orc"):preview({ slash = 14, flame = 6 }, {
        bone = "head",
        source = source,
      }))
    )
  end)

  scenario("are dropped on entry if they are 0", function(world)
    local actor, seen = world:spawn(), hits(world)
    actor:hit({ { 0, "slash" }, { 4, "flame" } })
    assert.same({ "4 flame", "flame", false }, { parts(seen[1]), seen[1].type, seen[1]:is("slash") })
    assert.same({ 0, false }, { actor:hit({ slash = 0, flame = 0 }) })
    assert.equal(1, #seen)
  end)

  scenario("are dropped if the gate rounds them to 0", function(world)
    world:template("whole", { rounding = "down" })
    assert.equal("2 flame", parts(world:spawn("whole"):preview({ { 0.5, "slash" }, { 2, "flame" } })))
  end)

  scenario("number up to 16", function(world)
    local actor, list = world:spawn(), {}
    for i = 1, 16 do
      list[i] = { 1, "slash" }
    end
    assert.equal(16, (actor:hit(list)))
    list[17] = { 1, "slash" }
    refused(world, function() actor:hit(list) end, "16")
  end)

  for name, case in pairs({
    ["there are none"] = { {}, "part" },
    ["a type is unknown"] = { { slash = 1, flme = 2 }, "flme", "flame" },
    ["their vitals differ"] = { { slash = 1, drain = 2 }, "vital" },
    ["an amount is below 0"] = { { slash = 1, flame = -2 }, "flame" },
    ["an amount is NaN"] = { { { 0 / 0, "slash" } }, "amount" },
    ["an amount is text"] = { { slash = "5" }, "slash" },
    ["an entry is no table"] = { { 8, "slash" }, "part" },
    ["an entry is the wrong way round"] = { { { "slash", 8 } }, "part" },
    ["an entry has a misspelt key"] = { { { amount = 8, typ = "slash" } }, "typ" },
    ["a map and a list are mixed"] = { { { 8, "slash" }, flame = 2 } },
  }) do
    scenario("are refused if " .. name, function(world)
      local actor = world:spawn("default", { position = { 0, 0 } })
      for _, call in ipairs({
        function() actor:hit(case[1]) end,
        function() actor:preview(case[1]) end,
        function() world:blast({ at = { 0, 0 }, radius = 1, amount = case[1] }) end,
      }) do
        refused(world, call, table.unpack(case, 2))
      end
    end)
  end

  scenario("are copied when a hook queues them", function(world)
    local actor, seen, list = world:spawn(), hits(world), { { 3, "slash" }, { 4, "flame" } }
    support.in_hook(world, function()
      actor:hit(list)
      list[1][1] = 99
    end)
    assert.equal("3 slash, 4 flame", parts(seen[2]))
  end)
end)

describe("a hit of several parts", function()
  scenario("has one rescue and one of each event", function(world)
    local log = support.log()
    world:rule("watch", { avoid = log.hook("avoid"), before_armor = log.hook("before"), rescue = log.hook("rescue") })
    world:item("vest", { absorption = 10 })
    for _, event in ipairs({ "impact", "hit", "damage", "deal", "empty", "death", "kill" }) do
      world:on(event, log.hook(event))
    end
    assert.same({ 100, true }, { equip(world:spawn(), "vest"):hit({ slash = 200, flame = 150 }, nil, world:spawn()) })
    assert.equal("avoid, before, rescue, impact, hit, damage, deal, empty, death, kill", log.take())
  end)

  scenario("reads as totals, and as its first part", function(world)
    local hit = world:spawn("default", { damage_taken = 0.5 }):preview({ { 4, "flame" }, { 10, "slash" } })
    assert.same({ 7, 14, "flame" }, { hit.amount, hit.raw, hit.type })
    assert.same({ 7, 20, 2 }, { hit.impulse, hit.penetration, hit.flat_penetration })
  end)

  scenario("answers is and amount_of through extends", function(world)
    local hit = world:spawn():preview({ slash = 10, napalm = 4, flame = 3 })
    assert.same({ true, true, false }, { hit:is("slash"), hit:is("napalm"), hit:is("fell") })
    assert.same({ 7, 4, 0 }, { hit:amount_of("flame"), hit:amount_of("NAPALM"), hit:amount_of("fell") })
    assert.equal(0, hit:amount_of("no_such_type"))
  end)

  scenario("is dealt in order", function(world)
    local hit = world:spawn():preview({ { 70, "slash" }, { 50, "flame" }, { 5, "napalm" } })
    assert.same({ "70 slash, 30 flame, 0 napalm", 25 }, { parts(hit, "dealt"), hit.overkill })
  end)

  scenario("gives out copies of its parts, as an ordinary hit does", function(world)
    local actor, seen = world:spawn(), hits(world)
    actor:hit(5, "slash")
    actor:hit({ slash = 2, flame = 1 })
    actor:hit({ napalm = 9, flame = 8 })
    seen[2].parts[1].amount = 99
    assert.same({ { type = "slash", amount = 5, dealt = 5 } }, seen[1].parts)
    assert.equal("2 slash, 1 flame", parts(seen[2]))
  end)

  scenario("is resisted and rounded part by part", function(world)
    world:template("imp", { resist = { flame = 50 }, rounding = "down" })
    assert.equal(
      "7 slash, 2 napalm, 1 flame",
      parts(world:spawn("imp"):preview({ slash = 7.9, napalm = 5, flame = 3 }))
    )
  end)

  scenario("bypasses resist and armor part by part", function(world)
    world:damage_type("holy", { bypass = { "resist" } })
    world:damage_type("gas", { bypass = { "armor" } })
    world:item("vest", { absorption = 75, resist = { default = 50 } })
    local hit = equip(world:spawn(), "vest"):preview({ { 40, "holy" }, { 40, "gas" }, { 40, "generic" } })
    assert.equal("10 holy, 20 gas, 5 generic", parts(hit))
  end)

  for step, case in pairs({
    team = { target = { team = "red" }, skipped = 10, kept = 0 },
    immune = { target = { immune = true }, skipped = 10, kept = 0 },
    avoid = { rule = { avoid = function() return "dodged" end }, skipped = 10, kept = 0 },
    attack = { rule = { attack = function() return 50 end }, skipped = 10, kept = 50 },
  }) do
    scenario("bypasses " .. step .. " only if every part does", function(world)
      world:damage_type("pure", { bypass = { step } })
      world:damage_type("purer", { extends = "pure" })
      world:rule("rule", case.rule or {})
      local target, source = world:spawn("default", case.target), world:spawn("default", { team = "red" })
      assert.equal(case.skipped, (target:hit({ pure = 6, purer = 4 }, nil, source)))
      assert.equal(case.kept, (target:hit({ pure = 6, slash = 4 }, nil, source)))
    end)
  end

  scenario("bypasses rescue only if every part does", function(world)
    world:damage_type("doom", { bypass = { "rescue" } })
    world:rule("mercy", { rescue = function() return 1 end })
    assert.is_true(world:spawn():preview({ doom = 500, slash = 1 }).rescued)
    assert.is_true(world:spawn():preview({ { 500, "doom" }, { 1, "doom" } }).killed)
  end)

  scenario("traces the total, and under it each part that changed", function(world)
    world:template("imp", { resist = { flame = 50 } })
    local hit = world:spawn("imp"):preview({ slash = 14, flame = 6 })
    assert.same({ 20, 17 }, { hit.steps[1].before, hit.steps[1].after })
    assert.same({ { type = "flame", before = 6, after = 3 } }, hit.steps[1].parts)
    assert.matches("resist +imp +host +20 +17%s+flame +6 +3", tostring(hit))
  end)
end)

describe("a write to a hit of several parts", function()
  local function after_writing(world, field, value)
    world:item("vest", { absorption = 100 })
    world:template("mage", { vitals = { mana = {} }, before_armor = function(_, hit) hit[field] = value end })
    return world:spawn("mage")
  end

  scenario("sets every part's type", function(world)
    local hit = after_writing(world, "type", "napalm"):preview({ slash = 6, flame = 4 })
    assert.same({ 10, false }, { hit:amount_of("napalm"), hit:is("slash") })
  end)

  scenario("sets every part's vital", function(world)
    local mage = after_writing(world, "vital", "mana")
    mage:hit({ slash = 6, flame = 4 })
    assert.same({ 100, 90 }, { mage.health, mage.vitals.mana.value })
  end)

  scenario("sets every part's penetration", function(world)
    local mage = equip(after_writing(world, "penetration", 50), "vest")
    assert.equal("3 slash, 2 flame", parts(mage:preview({ slash = 6, flame = 4 })))
  end)

  scenario("sets every part's flat_penetration", function(world)
    world:item("plate", { reduction = 5 })
    local mage = equip(after_writing(world, "flat_penetration", 4), "plate")
    assert.equal("5 slash, 3 flame", parts(mage:preview({ slash = 6, flame = 4 }, { penetration = 0 })))
  end)
end)
