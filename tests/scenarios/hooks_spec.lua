local support = require("tests.scenarios.support")

local equip, fails, hits, mentions = support.equip, support.fails, support.hits, support.mentions
local messages, refused = support.messages, support.refused
local scenario = support.scenarios()

describe("hooks", function()
  for hook, side in pairs({
    attack = "source",
    before_armor = "target",
    after_armor = "target",
    on_hit = "target",
    on_damage = "target",
    on_deal = "source",
    on_death = "target",
    on_kill = "source",
  }) do
    scenario(hook .. " runs on the type, then the " .. side .. "'s items, its template and the rules", function(world)
      local log = support.log()
      local function on(label, fields)
        fields[hook] = function(subject, hit) log.add(label, subject.name, hit.raw) end
        return fields
      end
      world:rule("late", on("late", { order = 1 }))
      world:rule("z", on("z", {}))
      world:rule("a", on("a", {}))
      world:rule("early", on("early", { order = -1 }))
      world:item("new", on("item", { priority = 9 }))
      world:effect("old", on("item", {}))
      world:template("orc", on("template", { items = { "old", "new" } }))
      world:damage_type("fire", on("type", {}))
      local expected =
        "type @ 500, item old 500, item new 500, template @ 500, early @ 500, z @ 500, a @ 500, late @ 500"
      if hook:find("^on_") then
        world:on(hook:sub(4), on("listener", {})[hook])
        expected = expected .. ", listener @ 500"
      end
      world:spawn("orc", { name = "target" }):hit(500, "fire", nil, world:spawn("orc", { name = "source" }))
      assert.equal(expected:gsub("@", side), log.take())
    end)
  end

  for _, hook in ipairs({ "attack", "before_armor", "after_armor" }) do
    scenario(hook .. " decides the amount, and below 0 skips the rest", function(world)
      local result, asked = nil, 0
      world:rule("first", { [hook] = function() return result end })
      world:rule("last", { after_armor = function() asked = asked + 1 end })
      for _, row in ipairs({ { 25, 25 }, { nil, 10 }, { false, 10 }, { -5, 0 }, { 0, 0 } }) do
        result = row[1]
        assert.equal(row[2], world:spawn():hit(10, nil, nil, world:spawn()))
      end
      assert.equal(3, asked)
    end)
  end

  scenario("attack runs only with a source", function(world)
    world:rule("double", { attack = function(_, hit) return hit.amount * 2 end })
    assert.equal(10, world:spawn():hit(10))
  end)

  scenario("that react have their results ignored", function(world)
    local function rubbish() return {}, 0 / 0 end
    world:rule("noisy", { on_hit = rubbish, on_damage = rubbish, on_spawn = rubbish })
    world:on("hit", rubbish)
    assert.equal(10, world:spawn():hit(10))
  end)

  scenario("hear of spawns, healing, empty vitals and revivals", function(world)
    local log, fields = support.log(), {}
    for _, hook in ipairs({ "on_spawn", "on_heal", "on_empty", "on_revive" }) do
      fields[hook] = function(subject, ...) log.add(hook, subject.name, ...) end
    end
    world:item("pin", fields)
    fields.items = { "pin" }
    world:template("orc", fields)
    local orc = world:spawn("orc", { health = 95 })
    orc:heal(20)
    orc:hit(500)
    orc:revive()
    assert.equal(
      "on_spawn pin, on_spawn orc, on_heal pin 5 heal of 20, on_heal orc 5 heal of 20, "
        .. "on_empty pin health, on_empty orc health, on_revive pin, on_revive orc",
      log.take()
    )
  end)

  for _, hook in ipairs({ "attack", "before_armor" }) do
    scenario(hook .. " may write the vital, the penetration and the type", function(world)
      world:vital("mana", {})
      world:damage_type("psychic", { vital = "mana", penetration = 50, bypass = { "resist" } })
      world:item("vest", { absorption = 80 })
      world:template("mage", { vitals = { mana = {} }, resist = { default = 50 }, items = { "vest" } })
      world:rule("change", { [hook] = function(_, hit) hit[hit.data.field] = hit.data.value end })
      local function losses(field, value)
        local mage = world:spawn("mage")
        mage:hit(100, nil, { source = mage, data = { field = field, value = value } })
        return { 100 - mage.health, 100 - mage.vitals.mana.value }
      end
      assert.same({ 0, 10 }, losses("vital", "mana"))
      assert.same({ 50, 0 }, losses("penetration", 100))
      assert.same({ 0, 60 }, losses("type", "psychic"))
      fails(function() losses("amount", 1) end, "return")
      fails(function() losses("dealt", 1) end, "dealt")
      fails(function() losses("type", "psychik") end, "'psychic'")
    end)
  end

  scenario("of later steps may not write the type", function(world)
    world:rule("late", { after_armor = function(_, hit) hit.type = "fell" end })
    fails(function() world:spawn():hit(1) end, "type")
  end)
end)

describe("listeners", function()
  scenario("hear one actor or all, until they are removed", function(world)
    local one, other, log = world:spawn(), world:spawn(), support.log()
    local stop_one, stop_all = one:on("hit", log.hook("one")), world:on("damage", log.hook("all"))
    one:hit(1)
    other:hit(1)
    stop_one()
    stop_one()
    one:hit(1)
    stop_all()
    one:hit(1)
    assert.equal("one, all, all, all", log.take())
  end)

  scenario("get the item for an item's events, on the world and on its owner", function(world)
    world:item("vest", { absorption = 100, charge = 1, every = 1 })
    for _, subject in ipairs({ "owner", "world" }) do
      local owner, log = world:spawn(), support.log()
      for _, event in ipairs({ "give", "tick", "impact", "break", "remove" }) do
        (subject == "owner" and owner or world):on(event, function(item) log.add(event, item.name) end)
      end
      owner:give("vest")
      world:tick(1)
      owner:hit(5)
      assert.equal("give vest, tick vest, impact vest, break vest, remove vest", log.take())
    end
  end)

  scenario("can remove themselves and others without skipping a third", function(world)
    local log, stops = support.log(), {}
    stops[1] = world:on("hit", function()
      log.add("first")
      stops[1]()
      stops[2]()
    end)
    stops[2] = world:on("hit", log.hook("second"))
    world:on("hit", log.hook("third"))
    world:spawn():hit(1)
    world:spawn():hit(1)
    assert.equal("first, third, third", log.take())
  end)

  scenario("hear what is emitted under a name with a colon", function(world)
    local actor, log = world:spawn("default", { name = "a" }), support.log()
    world:on("mod:sound", function(subject, data) log.add("world", subject.name, data.file) end)
    actor:on("mod:sound", log.hook("actor"))
    world:emit("mod:sound", actor, { file = "clang" })
    mentions(log.take(), "world a clang", "actor")
    world:emit("mod:unheard", actor)
    fails(function() world:emit("death", actor) end, "death")
    fails(function() world:emit("mod:sound", actor, { nested = {} }) end, "table")
    assert.equal("", log.take())
  end)

  scenario("get warnings as messages", function(world)
    world:use("last_template")
    local warnings = messages(world, "warning")
    world:spawn("npc"):hit(1, nil, "hed")
    mentions(warnings[1], "hed", "'head'")
  end)
end)

describe("a faulty hook", function()
  for fault, hook in pairs({
    raises = function() error("boom") end,
    ["raises a table"] = function() error({}) end,
    ["returns a string"] = function() return "lots" end,
    ["returns true"] = function() return true end,
    ["returns NaN"] = function() return 0 / 0 end,
    yields = function() coroutine.yield() end,
  }) do
    scenario("that " .. fault .. " counts as nil, and is reported with its place", function(world)
      local place = "hooks_spec.lua:" .. debug.getinfo(hook, "S").linedefined
      local names = { "attack", "before_armor", "priority", "absorb", "after_armor", "rescue" }
      for _, name in ipairs(names) do
        world:item("bad_" .. name, { absorb = function() end, [name] = hook })
      end
      local errors = messages(world, "error")
      for i, name in ipairs(names) do
        local actor = equip(world:spawn(), "bad_" .. name)
        assert.same({ 100, true }, { coroutine.wrap(actor.hit)(actor, 100, nil, nil, actor) })
        assert.equal(i, #errors)
        mentions(errors[i], "bad_" .. name, place)
      end
    end)
  end

  scenario("is reported after the hit and its queue have finished", function(world)
    local log, bystander = support.log(), world:spawn()
    world:template("orc", {
      before_armor = function()
        bystander:hit(5)
        error("boom")
      end,
    })
    local orc = world:spawn("orc")
    fails(function() orc:hit(10) end, "orc", "boom")
    assert.same({ 90, 95 }, { orc.health, bystander.health })
    world:on("error", function() log.add(orc.health, bystander.health) end)
    orc:hit(10)
    assert.equal("80 90", log.take())
  end)

  scenario("is raised inside try, even with a listener", function(world)
    world:rule("bad", { on_hit = function() error("boom") end })
    local actor, errors = world:spawn(), messages(world, "error")
    refused(world, function() actor:preview(1) end, "boom")
    refused(world, function() world:try(actor.hit, actor, 1) end, "boom")
    assert.same({}, errors)
  end)

  scenario("stops no other listener, and no tick", function(world)
    world:effect("leak", { every = 1, tick_damage = 1 })
    world:on("hit", function() error("boom") end)
    local seen, actor = hits(world), equip(world:spawn(), "leak")
    fails(function() world:tick(3.5) end, "boom")
    assert.same({ 3, 97, 3.5 }, { #seen, actor.health, world.time })
  end)
end)

describe("hooks that never stop", function()
  scenario("two thorns end with an error that names the limit and the hook", function(world)
    world:item("thorns", { on_hit = function(item, hit) hit.source:hit(1, nil, nil, item.owner) end })
    world:template("hedgehog", { items = { "thorns" }, invulnerable = true })
    local one, other = world:spawn("hedgehog"), world:spawn("hedgehog")
    fails(function() one:hit(1, nil, nil, other) end, "max_chain", "thorns", "on_hit")
    assert.equal(1, world:spawn():hit(1))
  end)

  scenario("an item that gives itself back as it is removed cannot hang a give", function(world)
    world:item("cursed", { slot = "hand", on_remove = function(item) item.owner:give("cursed") end })
    world:item("sword", { slot = "hand" })
    messages(world, "error")
    assert.equal(1, #equip(world:spawn(), "cursed", "sword"):items())
  end)
end)
