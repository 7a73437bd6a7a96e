local support = require("tests.scenarios.support")

local equip, hits, messages = support.equip, support.hits, support.messages
local scenario = support.scenarios({}, function(world)
  world:item("cloak", { avoid = function() return "dodged" end })
  world:item("vest", { absorption = 50, charge = 50 })
end)

describe("an avoided hit", function()
  scenario("ends as a hit on an immune target does", function(world)
    local log = support.log()
    for _, event in ipairs({ "hit", "damage", "deal", "impact" }) do
      world:on(event, log.hook(event))
    end
    world:rule("later", { attack = log.hook("attack"), before_armor = log.hook("before_armor") })
    local rogue, seen = equip(world:spawn(), "vest", "cloak"), hits(world)
    assert.same({ 0, false }, { rogue:hit(500, nil, "head", world:spawn()) })
    assert.same({ "hit", 100, 50 }, { log.take(), rogue.health, rogue:item("vest").charge })
    assert.same({ "dodged", 0, 500 }, { seen[1].blocked, seen[1].amount, seen[1].raw })
    assert.is_nil(rogue.last_hit)
  end)

  scenario("has a trace step that names the definition", function(world)
    local hit = equip(world:spawn(), "cloak"):preview(30)
    assert.equal("avoid cloak 0", support.steps(hit))
    support.mentions(hit, "cloak", "dodged")
  end)

  scenario("keeps the name as it was written, after its mod is gone", function(world)
    support.load_mod(world, "fencing", 'world:rule("parry", { avoid = function() return "Par" .. "ried" end })')
    local seen = hits(world)
    world:spawn():hit(5)
    world:unload("fencing")
    collectgarbage()
    assert.equal("Parried", seen[1].blocked)
  end)

  scenario("earns no assist", function(world)
    local rogue, deaths = equip(world:spawn(), "cloak"), hits(world, "death")
    rogue:hit(5, nil, nil, world:spawn())
    rogue:kill()
    assert.is_nil(deaths[1].killer)
  end)
end)

describe("avoid", function()
  scenario("is asked in the usual order, until one answers", function(world)
    local log = support.log()
    world:rule("rule", { avoid = log.hook("rule") })
    world:template("orc", { avoid = log.hook("template") })
    world:item("old", { avoid = log.hook("old") })
    world:effect("new", { avoid = function() return log.add("new") or false end })
    world:damage_type("arrow", { avoid = log.hook("type") })
    local orc = equip(world:spawn("orc"), "old", "new")
    assert.equal(5, (orc:hit(5, "arrow")))
    assert.equal("type, old, new, template, rule", log.take())
    equip(orc, "cloak"):hit(5, "arrow")
    assert.equal("type, old, new", log.take())
  end)

  scenario("comes after the rest of the gate", function(world)
    local log = support.log()
    world:rule("watch", { avoid = function(_, hit) log.add(hit.amount) end })
    local red, dead = world:spawn("default", { team = "red" }), world:spawn()
    dead:kill()
    dead:hit(1)
    red:hit(0)
    red:hit(2, nil, { team = "red" })
    world:spawn("default", { immune = true }):hit(3)
    world.friendly_fire = 0.5
    red:hit(8, nil, { team = "red" })
    assert.equal("4", log.take())
  end)

  scenario("is not asked for periods, falls, remove, drain or kill", function(world)
    world:effect("poison", { every = 1, duration = 1, tick_damage = 5 })
    world:vital("air", { max = 1, drain = 1, fatal = true })
    world:template("rogue", { items = { "cloak" }, fall = function() return 7 end })
    world:template("diver", { extends = "rogue", vitals = { air = {} } })
    local rogue, diver = equip(world:spawn("rogue"), "poison"), world:spawn("diver")
    world:tick(1)
    rogue:fall(1000)
    rogue:land(1000)
    rogue.vitals.health:remove(11)
    assert.same({ 70, true }, { rogue.health, diver.dead })
    assert.is_true(rogue:kill())
  end)

  scenario("is asked for a blast, a follow-up, and a plain hit of type fell", function(world)
    local rogue = equip(world:spawn("default", { position = { 0, 0 } }), "cloak")
    world:blast({ at = { 0, 0 }, radius = 1, amount = 5 })
    support.in_hook(world, function() rogue:hit(5) end)
    rogue:hit(5, "fell")
    assert.equal(100, rogue.health)
  end)

  scenario("may strike back, and may remove its own item", function(world)
    world:item("riposte", {
      avoid = function(riposte, hit)
        hit.source:hit(9)
        riposte:remove()
        return "parried"
      end,
    })
    local fencer, brute = equip(world:spawn(), "riposte"), world:spawn()
    assert.equal("avoid riposte 0", support.steps(fencer:preview(20, nil, nil, brute)))
    fencer:hit(20, nil, nil, brute)
    fencer:hit(20, nil, nil, brute)
    assert.same({ 80, 91 }, { fencer.health, brute.health })
  end)

  scenario("can be inherited", function(world)
    world:item("fine_cloak", { extends = "cloak", avoid = function() return world:inherited() .. " well" end })
    assert.equal("dodged well", equip(world:spawn(), "fine_cloak"):preview(5).blocked)
  end)

  scenario("fails as a hook if it returns no name, or writes to the hit", function(world)
    local errors, answer = messages(world, "error"), nil
    world:rule("odd", { avoid = function(_, hit) return answer(hit) end })
    for i, wrong in ipairs({
      function() return true end,
      function() return 5 end,
      function() return {} end,
      function() return "" end,
      function(hit) hit.type = "fell" end,
    }) do
      answer = wrong
      assert.same({ 5, i }, { world:spawn():hit(5), #errors })
      support.mentions(errors[i], "avoid", "odd")
    end
  end)
end)

describe("bypass", function()
  scenario("skips avoid and immune, each by its own name", function(world)
    world:damage_type("homing", { bypass = { "avoid" } })
    world:damage_type("divine", { bypass = { "immune" } })
    world:effect("bubble", { immune = true })
    local rogue, saint = equip(world:spawn(), "cloak"), equip(world:spawn(), "bubble")
    assert.same({ 5, 0 }, { rogue:hit(5, "homing"), (rogue:hit(5, "divine")) })
    assert.same({ 0, 5 }, { saint:hit(5, "homing"), (saint:hit(5, "divine")) })
    assert.equal(5, (equip(saint, "cloak"):hit(5, "divine", { bypass = { "avoid" } })))
  end)
end)

describe("world:chance", function()
  scenario("is always true from 100, never up to 0, and otherwise that often", function(world)
    local count = 0
    for _ = 1, 2000 do
      assert.is_true(world:chance(100) and world:chance(250))
      assert.is_false(world:chance(0) or world:chance(-5))
      if world:chance(12.5) then count = count + 1 end
    end
    assert.near(250, count, 60)
  end)

  scenario("is foretold by a preview", function(world)
    world:rule("luck", { avoid = function() return world:chance(50) and "missed" end })
    local actor = world:spawn()
    for _ = 1, 40 do
      assert.equal(actor:preview(1).dealt, (actor:hit(1)))
    end
  end)

  scenario("refuses what is no number", function(world)
    support.refused(world, function() world:chance() end, "number")
    support.refused(world, function() world:chance("half") end, "number")
    support.refused(world, function() world:chance(0 / 0) end, "chance")
  end)
end)
