local support = require("tests.scenarios.support")

local equip, names, refused = support.equip, support.names, support.refused
local scenario = support.scenarios()

describe("a held item", function()
  scenario("multiplies damage taken, damage dealt and healing once per stack", function(world)
    world:item("rage", { stacking = "stack", damage_taken = 2, damage_dealt = 3, healing = 0.5 })
    local actor = equip(world:spawn(), "rage", "rage")
    assert.same({ 40, 90, 2 }, { actor:hit(10), world:spawn():hit(10, nil, nil, actor), actor:heal(8) })
    actor:item("rage").stacks = 1
    assert.equal(20, actor:hit(10))
    actor:item("rage"):remove()
    assert.same({ 10, 1 }, { actor:hit(10), actor.damage_taken })
  end)

  scenario("adds to a max, and scales drain and all gains, once per stack", function(world)
    world:vital("air", { start = 50, drain = 8 })
    world:vital("mana", { start = 0, regen = 1 })
    world:template("diver", { vitals = { air = {}, mana = {} } })
    world:item("gills", {
      stacking = "stack",
      max_bonus = { air = 10 },
      drain_scale = { air = 0.5 },
      recovery_scale = { mana = 2, health = 3 },
    })
    local diver = equip(world:spawn("diver", { health = 1 }), "gills", "gills")
    local air, mana = diver.vitals.air, diver.vitals.mana
    world:tick(1)
    assert.same({ 120, 48, 4, 8, 9 }, { air.max, air.value, mana.value, mana:add(2), diver:heal(1) })
    diver:item("gills"):remove()
    world:tick(1)
    assert.same({ 100, 40, 13 }, { air.max, air.value, mana.value })
  end)

  scenario("takes with it only the value that its bonus held up", function(world)
    world:item("ring", { max_bonus = { health = 50 } })
    for before, after in pairs({ [80] = 80, [130] = 100, [150] = 100 }) do
      local actor = equip(world:spawn(), "ring")
      assert.equal(100, actor.health)
      actor.health = before
      actor:item("ring"):remove()
      assert.equal(after, actor.health)
    end
    world:item("pebble", {})
    local overfull = world:spawn("default", { health = 199 })
    overfull:give("pebble"):remove()
    assert.equal(199, overfull.health)
  end)

  scenario("resists on its own", function(world)
    world:template("troll", { resist = { default = 50 } })
    world:item("cloak", { resist = { fell = 50 }, stacking = "separate" })
    assert.equal(10, equip(world:spawn("troll"), "cloak", "cloak"):hit(80, "fell"))
  end)

  for _, flag in ipairs({ "immune", "invulnerable" }) do
    scenario("makes its owner " .. flag, function(world)
      world:item("star", { [flag] = true })
      local actor = equip(world:spawn(), "star")
      actor[flag] = false
      assert.is_true(actor[flag])
      actor:hit(500)
      assert.is_false(actor.dead)
      actor:item("star"):remove()
      actor:hit(500)
      assert.is_true(actor.dead)
    end)
  end

  scenario("is its name, its tags and what it extends", function(world)
    world:item("armor", {})
    world:item("mail", { extends = "armor" })
    world:item("hauberk", { extends = "mail", tags = { "metal" } })
    local item = world:spawn():give("hauberk")
    for label, expected in pairs({ hauberk = true, mail = true, ARMOR = true, metal = true, cloth = false }) do
      assert.equal(expected, item:is(label))
    end
  end)

  scenario("is listed as gear or effect, oldest first", function(world)
    world:effect("haste", { tags = { "magic" } })
    world:item("wand", { tags = { "magic" } })
    world:item("boots", {})
    world:effect("limp", {})
    local actor = equip(world:spawn(), "haste", "wand", "limp", "boots", "wand")
    assert.same({ "wand boots", "haste limp" }, { names(actor:items()), names(actor:effects()) })
    assert.same({ "wand", "haste" }, { names(actor:items("magic")), names(actor:effects("magic")) })
    assert.equal("haste", actor:item("magic").name)
  end)

  scenario("takes each writable field as it is given, or later", function(world)
    world:item("vest", { absorption = 10, charge = 10, stacking = "stack" })
    local fields = { charge = 7, max_charge = 70, absorption = 30, priority = -2, stacks = 3, remaining = 1.5 }
    local given, written = world:spawn():give("vest", fields), world:spawn():give("vest")
    for field, value in pairs(fields) do
      written[field] = value
      assert.same({ value, value }, { given[field], written[field] }, field)
    end
    for _, field in ipairs({ "name", "owner", "source", "valid" }) do
      refused(world, function() written[field] = nil end, field)
    end
    world:tick(1.5)
    assert.same({ false, false }, { given.valid, written.valid })
  end)
end)

describe("a give", function()
  scenario("runs blocks, accept, removals and on_give, in that order", function(world)
    local log = support.log()
    local function on_remove(item, why) log.add(item.name, why, item.owner:item("helm")) end
    world:item("hat", { slot = "head", on_remove = on_remove })
    world:item("wig", { on_remove = on_remove })
    world:item("horns", { blocks = { "helm" } })
    world:item("helm", {
      slot = "head",
      blocks = { "wig" },
      accept = function(actor) log.add("accept", names(actor:items())) end,
      on_give = function(item) log.add("give", names(item.owner:items())) end,
    })
    assert.is_nil(equip(world:spawn(), "horns"):give("helm"))
    equip(world:spawn(), "hat", "wig", "helm")
    assert.equal("accept hat wig, hat replaced nil, wig replaced nil, give helm", log.take())
  end)

  scenario("is refused by false from accept, and then removes nothing", function(world)
    world:item("hat", { slot = "head" })
    world:item("crown", { slot = "head", accept = function(actor) return actor.data.royal end })
    local peasant = equip(world:spawn("default", { data = { royal = false } }), "hat")
    assert.is_nil(peasant:give("crown"))
    assert.equal("hat", names(peasant:items()))
    assert.equal("crown", names(equip(world:spawn(), "hat", "crown"):items()))
  end)

  scenario("is blocked by a template, by name or tag", function(world)
    world:effect("poison", { tags = { "toxin" } })
    world:effect("fear", {})
    world:template("golem", { blocks = { "toxin", "fear" } })
    assert.same({}, equip(world:spawn("golem"), "poison", "fear"):effects())
  end)

  scenario("is blocked by a duplicate that matches its own blocks", function(world)
    world:item("unique", { blocks = { "unique" }, charge = 10 })
    local item = world:spawn():give("unique", { charge = 1 })
    assert.is_nil(item.owner:give("unique"))
    assert.equal(1, item.charge)
  end)

  scenario("refills: the larger charge, the longer time, the newer source, data merged", function(world)
    world:item("ward", { charge = 50, duration = 10, slot = "aura" })
    local actor, first, second = world:spawn(), world:spawn(), world:spawn()
    local ward = actor:give("ward", { charge = 80, duration = 2, source = first, data = { a = 1, b = 1 } })
    assert.equal(ward, actor:give("ward", { source = second, data = { b = 2 } }))
    assert.same({ 80, 10, second, 1 }, { ward.charge, ward.remaining, ward.source, ward.stacks })
    assert.same({ 1, 2 }, { ward.data.a, ward.data.b })
    ward.charge = 5
    actor:give("ward", { duration = 3 })
    assert.same({ 50, 10 }, { ward.charge, ward.remaining })
  end)

  scenario("stacks up to max_stacks, and refills even there", function(world)
    world:effect("bleed", { stacking = "stack", max_stacks = 2, duration = 3 })
    local actor = equip(world:spawn(), "bleed", "bleed")
    world:tick(2)
    local bleed = actor:give("bleed")
    assert.same({ 2, 3, 1 }, { bleed.stacks, bleed.remaining, #actor:effects() })
  end)

  scenario("makes a separate one, or ignores it and returns the held one", function(world)
    world:item("coin", { stacking = "separate" })
    world:effect("stun", { stacking = "ignore", duration = 3 })
    local actor = equip(world:spawn(), "coin", "coin", "stun")
    world:tick(2)
    assert.equal(actor:item("stun"), actor:give("stun"))
    assert.same({ 2, 1 }, { #actor:items(), actor:item("stun").remaining })
  end)

  scenario("tells on_give the previous charge", function(world)
    local log = support.log()
    world:item("token", { on_give = function(item, previous) log.add(previous, item.charge) end })
    world:item("cell", { extends = "token", charge = 9 })
    local actor = equip(world:spawn(), "token", "token")
    actor:give("cell", { charge = 4 })
    actor:give("cell")
    assert.equal("nil nil, 0 nil, nil 4, 4 9", log.take())
  end)
end)

describe("a removal", function()
  scenario("says why, to an item that is invalid and readable", function(world)
    local log = support.log()
    world:effect("ward", {
      absorption = 100,
      charge = 5,
      duration = 1,
      slot = "aura",
      data = { mark = "m" },
      on_remove = function(item, why) log.add(why, item.valid, item.charge, item.owner.name, item.data.mark) end,
    })
    world:effect("halo", { slot = "aura" })
    local actor = world:spawn("default", { name = "a" })
    actor:give("ward"):remove()
    equip(actor, "ward", "halo", "ward"):hit(9)
    actor:give("ward")
    world:tick(1)
    equip(actor, "ward"):kill()
    local expected = "removed false 5 a m, replaced false 5 a m, broken false 0 a m, expired false 5 a m, "
    assert.equal(expected .. "death false 5 a m", log.take())
  end)

  scenario("at death takes the effects that were there, after the death hooks, and no gear", function(world)
    local log = support.log()
    world:item("sword", {})
    world:effect("haste", { on_remove = log.hook("haste ends") })
    world:effect("ghost", { duration = 2 })
    world:rule("haunt", {
      on_death = function(actor)
        log.add("dies with", names(actor:effects()))
        actor:give("ghost")
      end,
    })
    local actor = equip(world:spawn(), "sword", "haste")
    actor:hit(500)
    assert.equal("dies with haste, haste ends", log.take())
    assert.same({ "sword", "ghost" }, { names(actor:items()), names(actor:effects()) })
    world:tick(2)
    assert.same({}, actor:effects())
  end)
end)
