local support = require("tests.scenarios.support")

local equip, fails, mentions, refused = support.equip, support.fails, support.mentions, support.refused
local scenario = support.scenarios()

local KINDS = { "vital", "damage_type", "skeleton", "item", "effect", "template", "rule" }

describe("a reload that renames what is in use", function()
  local function smithy(code) return { name = "smithy", files = { ["init.lua"] = code } } end

  for kind, use in pairs({
    item = function(world) return support.equip(world:spawn(), "old") end,
    template = function(world) return world:spawn("old") end,
    stat = function(world) return world:spawn("default", { stats = { old = 1 } }) end,
  }) do
    it("says what `formerly` does for the " .. kind .. ", and its advice works", function()
      local world = require("gambeson").world()
      local renamed = smithy(("world:%s('new', { formerly = { 'OLD' } })"):format(kind))
      world:load(smithy(("world:%s('old', {})"):format(kind)))
      local actor = use(world)
      support.fails(function() world:reload(renamed) end, "would be dropped", "'formerly' makes it 'new'", "restore")

      local save = world:save()
      actor:destroy()
      world:reload(renamed)
      world:restore(save)
      assert.equal(1, #world:actors())
      support.fails(function() use(world) end, "'old'", "it is now 'new'", "formerly")
    end)
  end

  it("says so too if another definition names it, and not without `formerly`", function()
    local world = require("gambeson").world()
    world:load(smithy("world:item('old', {})"))
    world:item("child", { extends = "old" })
    support.fails(
      function() world:reload(smithy("world:item('new', { formerly = { 'old' } })")) end,
      "formerly",
      "write 'new'"
    )
    local message = support.fails(
      function() world:reload(smithy("world:template('new', { formerly = { 'old' } })")) end
    )
    assert.is_nil(message:find("formerly"))
  end)
end)

describe("definitions", function()
  scenario("start with health, three types and one template", function(world)
    local builtin = { vital = { "health" }, damage_type = { "drowned", "fell", "generic" }, template = { "default" } }
    for _, kind in ipairs(KINDS) do
      assert.same(builtin[kind] or {}, world:names(kind))
    end
    local health, layers = world:describe("vital", "health")
    assert.same({ 100, true, "builtin" }, { health.max, health.fatal, layers[1].origin })
    assert.same({ "armor" }, world:describe("damage_type", "drowned").bypass)
    assert.equal("generic", world:spawn():preview(1).type)
    fails(function() world:item("god", { protects = { "generic" } }) end, "generic")
  end)

  for _, kind in ipairs(KINDS) do
    scenario(kind .. " takes description and extends, once per name", function(world)
      local line = debug.getinfo(1, "l").currentline + 1
      world[kind](world, "base", { description = "first" })
      world[kind](world, "child", { extends = "base", description = "second" })
      fails(function() world[kind](world, "base", {}) end, "base", "definitions_spec.lua:" .. line)
      fails(function() world[kind](world, "orphan", { extends = "later" }) end, "later")
      fails(function() world:patch(kind, "child", { extends = "base" }) end, "extends")
      assert.equal("first", world:describe(kind, "base").description)
      assert.equal("second", world:describe(kind, "child").description)
      assert.is_nil(world:describe(kind, "orphan"))
    end)
  end

  scenario("have their defaults", function(world)
    for kind, defaults in pairs({
      vital = { max = 100, fatal = false, drain = 0, regen = 0, regen_delay = 0, drain_paused = false },
      damage_type = { penetration = 0, vital = "health", impulse = 0 },
      template = { uses_armor = true, damage_taken = 1, damage_dealt = 1, healing = 1, rounding = "none" },
      item = { cost = 1, breakable = true, priority = 0, ignore_bypass = false, stacking = "refill" },
      rule = { order = 0 },
    }) do
      world[kind](world, "plain", {})
      for field, default in pairs(defaults) do
        assert.equal(default, world:describe(kind, "plain")[field], field)
      end
    end
  end)

  scenario("keep items and effects in one namespace", function(world)
    world:item("ward", {})
    fails(function() world:effect("ward", {}) end, "ward")
  end)

  scenario("are listed sorted", function(world)
    for _, name in ipairs({ "c", "a", "b" }) do
      world:item(name, {})
    end
    assert.same({ "a", "b", "c" }, world:names("item"))
  end)

  scenario("are described with hooks as places, and with their layers", function(world)
    world:use("ut99")
    local line = debug.getinfo(1, "l").currentline + 1
    world:patch("item", "body_armor", { absorb = function() end })
    local fields, layers = world:describe("item", "body_armor")
    local place = "definitions_spec.lua:" .. line
    assert.same({ 75, "down" }, { fields.absorption, fields.rounding })
    assert.same({ "ut99", "host" }, { layers[#layers - 1].origin, layers[#layers].origin })
    mentions(fields.absorb, place)
    mentions(layers[#layers].where, place)
  end)

  scenario("copy the table that they were given", function(world)
    local fields = { absorption = { fell = 10 } }
    world:item("vest", fields)
    fields.absorption.fell = 99
    assert.same({ fell = 10 }, world:describe("item", "vest").absorption)
  end)
end)

for how, layer in pairs({
  extends = function(world, kind, fields)
    fields.extends = "base"
    world[kind](world, "child", fields)
    return (world:describe(kind, "child"))
  end,
  patch = function(world, kind, fields)
    world:patch(kind, "base", fields)
    return (world:describe(kind, "base"))
  end,
}) do
  describe(how, function()
    scenario("merges maps at every depth", function(world)
      world:template("base", { vitals = { health = { max = 150, regen = 2 } }, fall = { safe = 1, min = 3 } })
      local fields = layer(world, "template", { vitals = { HEALTH = { max = 200 } }, fall = { safe = 2 } })
      local health = fields.vitals.health
      assert.same({ 200, 2, 2, 3 }, { health.max, health.regen, fields.fall.safe, fields.fall.min })
    end)

    scenario("replaces lists, also inside maps", function(world)
      world:item("base", { tags = { "a", "b" } })
      world:skeleton("base", { regions = { top = { "a", "b" }, low = { "c" } } })
      assert.same({ "c" }, layer(world, "item", { tags = { "c" } }).tags)
      assert.same({ top = { "d" }, low = { "c" } }, layer(world, "skeleton", { regions = { top = { "d" } } }).regions)
    end)

    scenario("clears with false, except a boolean or data", function(world)
      local base = { charge = 5, cost = 3, absorb = print, resist = { fell = 5, default = 9 }, data = { on = true } }
      world:item("base", base)
      local fields = layer(world, "item", {
        charge = false,
        cost = false,
        absorb = false,
        resist = { fell = false },
        breakable = false,
        data = { on = false },
      })
      assert.is_nil(fields.charge)
      assert.is_nil(fields.absorb)
      assert.same({ 1, false }, { fields.cost, fields.breakable })
      assert.same({ { default = 9 }, { on = false } }, { fields.resist, fields.data })
    end)
  end)
end

describe("a patch", function()
  scenario("reaches live instances and heirs, but not what an instance holds itself", function(world)
    world:item("vest", { absorption = 10, charge = 50 })
    world:item("heir", { extends = "vest" })
    local plain, own = world:spawn():give("heir"), world:spawn():give("heir", { absorption = 20, max_charge = 60 })
    world:patch("item", "vest", { absorption = 50, charge = 99 })
    assert.same({ 50, 50, 99 }, { plain.absorption, plain.charge, plain.max_charge })
    assert.same({ 20, 60 }, { own.absorption, own.max_charge })
    assert.equal(5, plain.owner:hit(10))
  end)

  scenario("leaves an actor its vitals, their values and its written fields", function(world)
    world:vital("mana", {})
    world:template("orc", {})
    local plain, own = world:spawn("orc"), world:spawn("orc", { damage_taken = 3, team = "blue" })
    world:patch("template", "orc", { damage_taken = 2, team = "red", vitals = { health = { max = 500 }, mana = {} } })
    assert.same({ 100, 500, "red" }, { plain.health, plain.vitals.health.max, plain.team })
    assert.same({ 20, 30, "blue" }, { plain:hit(10), own:hit(10), own.team })
    assert.is_nil(plain.vitals.mana)
    assert.equal(100, world:spawn("orc").vitals.mana.value)
  end)

  scenario("that lowers a max leaves the value", function(world)
    local actor = world:spawn()
    world:patch("vital", "health", { max = 50 })
    assert.same({ 100, 50 }, { actor.health, actor.vitals.health.max })
  end)

  scenario("of a rate counts from now on", function(world)
    world:vital("air", { drain = 1 })
    world:template("diver", { vitals = { air = {} } })
    local air = world:spawn("diver").vitals.air
    world:tick(10)
    world:patch("vital", "air", { drain = 5 })
    world:tick(2)
    assert.equal(80, air.value)
  end)

  scenario("that adds a hook, a rule or a period reaches those who are already there", function(world)
    world:item("ring", {})
    local actor = equip(world:spawn(), "ring")
    actor:hit(1)
    world:patch("item", "ring", { before_armor = function(_, hit) return hit.amount * 2 end })
    world:rule("plus", { after_armor = function(_, hit) return hit.amount + 1 end })
    assert.equal(3, actor:hit(1))
    world:patch("item", "ring", { every = 1, tick_heal = 1 })
    world:tick(2)
    assert.equal(98, actor.health)
  end)

  scenario("that is refused changes no field", function(world)
    world:item("vest", { absorption = 10 })
    fails(function() world:patch("item", "vest", { absorption = 20, cost = 0 }) end, "cost")
    assert.equal(10, world:describe("item", "vest").absorption)
  end)
end)

describe("world:inherited", function()
  scenario("calls each replaced hook in turn, with the same arguments", function(world)
    world:item("base", { absorb = function(item, hit) return hit.amount - item.data.block end })
    world:item(
      "child",
      { extends = "base", data = { block = 4 }, absorb = function() return world:inherited() / 2 end }
    )
    world:patch("item", "child", { absorb = function() return world:inherited() - 1 end })
    assert.equal(7, equip(world:spawn(), "child"):hit(20))
  end)

  scenario("is nil where nothing was replaced, and a replaced hook does not run by itself", function(world)
    local log = support.log()
    world:item("base", { absorb = function() log.add("base", (world:inherited())) end })
    world:item("child", { extends = "base", absorb = log.hook("child") })
    equip(world:spawn(), "base", "child"):hit(1)
    assert.equal("base nil, child", log.take())
  end)

  scenario("reaches a hook of a mod", function(world)
    world:use("ut99")
    world:patch("item", "relic_of_mercy", { rescue = function() return world:inherited() / 4 end })
    local player = equip(world:spawn("ut_player"), "relic_of_mercy")
    player:hit(500)
    assert.same({ 25, 0 }, { player.health, #player:items() })
  end)
end)

describe("world:check", function()
  scenario("names each reference until it is defined", function(world)
    world:template("orc", { skeleton = "frame", items = { "club" }, vitals = { rage = {} }, resist = { acid = 5 } })
    world:effect("sting", { every = 1, tick_damage = 1, tick_type = "venom", protects = { "cold" } })
    world:damage_type("drain", { vital = "mana" })
    mentions(table.concat(world:check(), "\n"), "frame", "club", "rage", "acid", "venom", "cold", "mana")
    refused(world, function() world:spawn("orc") end)

    world:skeleton("frame", {})
    world:item("club", {})
    world:vital("rage", {})
    world:vital("mana", {})
    for _, name in ipairs({ "acid", "venom", "cold" }) do
      world:damage_type(name, {})
    end
    assert.same({}, world:check())
    assert.equal(19, world:spawn("orc"):hit(20, "acid"))
  end)

  for word, fields in pairs({
    ["0.75"] = { absorption = 0.75 },
    every = { tick_damage = 5 },
    charge = { charge = 50 },
    hed = { absorption = 50, covers = { "hed" } },
  }) do
    scenario("notices the likely slip about " .. word, function(world)
      world:skeleton("body", { bones = { head = 2 } })
      world:item("slip", fields)
      assert.equal(1, #world:check())
      mentions(world:check()[1], "slip", word)
    end)
  end
end)
