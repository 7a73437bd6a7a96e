local support = require("tests.scenarios.support")

local equip, hits, mentions, messages = support.equip, support.hits, support.mentions, support.messages
local scenario = support.scenarios()

local function times(factor)
  return function(_, hit) return hit.amount * factor end
end

describe("a hit", function()
  scenario("takes its steps in order", function(world)
    world:skeleton("body", { bones = { head = 5 } })
    world:item("sword", { damage_dealt = 3 })
    world:item("vest", { absorption = 25, damage_taken = 0.5 })
    world:template("orc", { skeleton = "body", resist = { default = 20 }, damage_taken = 0.25, items = { "vest" } })
    world:rule("add", {
      attack = function(_, hit) return hit.amount + 4 end,
      before_armor = function(_, hit) return hit.amount + 40 end,
      after_armor = function(_, hit) return hit.amount + 1 end,
    })
    world.friendly_fire = 0.5
    local source = equip(world:spawn("default", { damage_dealt = 2, team = "red" }), "sword")
    local log = support.log()
    for _, step in ipairs(world:spawn("orc", { team = "red" }):preview(12, nil, "head", source).steps) do
      log.add(step.step, step.after)
    end
    local expected = "gate 6, attack 12, attack 36, attack 40, bone 200, before_armor 240, resist 192, armor 144, "
    assert.equal(expected .. "damage_taken 36, damage_taken 18, after_armor 19", log.take())
  end)

  scenario("reads back all that it was given and all that came of it", function(world)
    world:damage_type("fire", { impulse = 3, penetration = 10 })
    world:damage_type("napalm", { extends = "fire" })
    world:skeleton("body", { bones = { shin = 2 }, regions = { legs = { "shin" } } })
    world:item("vest", { absorption = 50 })
    world:template("orc", { skeleton = "body", items = { "vest" } })
    local orc, source, seen = world:spawn("orc"), world:spawn(), hits(world)
    local given = { bone = "shin", source = source, item = source:give("vest"), impulse = 7, penetration = 50 }
    given.direction, given.location = { x = 0, y = 1, z = 0 }, { x = 1, y = 2, z = 3 }
    given.data = { note = "hot" }
    assert.same({ 100, true }, { orc:hit(80, "napalm", given) })
    local hit = seen[1]
    given.data = nil
    local outcome = { target = orc, type = "napalm", vital = "health", amount = 120, raw = 80, region = "legs" }
    local more = { depth = 0, absorbed = 40, dealt = 100, overkill = 20, rescued = false, killed = true, assists = {} }
    for _, fields in ipairs({ given, outcome, more }) do
      for field, value in pairs(fields) do
        assert.same(value, hit[field], field)
      end
    end
    assert.same({ "hot", source }, { hit.data.note, hit.killer, hit.blocked })
    assert.same({ true, true, false }, { hit:is("napalm"), hit:is("FIRE"), hit:is("fell") })
    assert.same({ 3, 10 }, { source:preview(1, "napalm").impulse, source:preview(1, "napalm").penetration })
  end)

  scenario("is rounded by the target on entry and after each multiplier, hook and piece", function(world)
    world:skeleton("body", { bones = { head = 1.3 } })
    world:item("vest", { absorption = 10 })
    world:rule("more", { before_armor = times(1.3), after_armor = times(1.3) })
    local fields = { skeleton = "body", resist = { default = 30 }, items = { "vest" }, damage_taken = 1.3 }
    for rounding, expected in pairs({
      down = "10 13 16 11 9 11 14",
      up = "11 15 20 14 13 17 23",
      nearest = "10 13 17 12 11 14 18",
    }) do
      fields.rounding = rounding
      world:template(rounding, fields)
      local steps = world:spawn(rounding):preview(10.4, nil, "head").steps
      local amounts = { steps[#steps - 5].before }
      for i = #steps - 5, #steps do
        amounts[#amounts + 1] = steps[i].after
      end
      assert.equal(expected, table.concat(amounts, " "))
    end
  end)
end)

describe("the gate", function()
  scenario("fires nothing for an amount of 0 or a dead target", function(world)
    local corpse, log = world:spawn(), support.log()
    corpse:kill()
    world:rule("watch", { attack = log.hook("attack"), before_armor = log.hook("before"), on_hit = log.hook("hit") })
    assert.same({ 0, false }, { world:spawn():hit(0, nil, "head", corpse) })
    assert.same({ 0, false }, { corpse:hit(10) })
    assert.equal("", log.take())
  end)

  scenario("announces a hit on the immune or a teammate as blocked, and does nothing else", function(world)
    local log = support.log()
    world:item("vest", { absorb = log.hook("absorb"), on_impact = log.hook("impact") })
    world:template("red", { team = "red", items = { "vest" }, reaction = {} })
    world:rule("watch", {
      attack = log.hook("attack"),
      on_hit = function(_, hit) log.add(hit.blocked, hit.dealt) end,
      on_damage = log.hook("damage"),
    })
    local source = world:spawn("red")
    for _, target in ipairs({ world:spawn("red", { immune = true }), world:spawn("red") }) do
      assert.same({ 0, false }, { target:hit(10, nil, "head", source) })
      assert.is_nil(target.last_hit or target.reaction)
    end
    assert.equal("immune 0, team 0", log.take())
  end)

  scenario("scales friendly fire, which is not oneself, another team or no team", function(world)
    world.friendly_fire = 0.25
    local red = world:spawn("default", { team = "red" })
    assert.equal(5, red:hit(20, nil, nil, world:spawn("default", { team = "red" })))
    assert.equal(20, red:hit(20, nil, nil, red))
    assert.equal(20, red:hit(20, nil, nil, world:spawn("default", { team = "blue" })))
    assert.equal(20, world:spawn():hit(20, nil, nil, world:spawn()))
  end)
end)

describe("bones", function()
  scenario("that are not listed are x 1, with one warning per name and none without a skeleton", function(world)
    world:skeleton("body", { bones = { head = 5 } })
    world:template("orc", { skeleton = "body" })
    local warnings = messages(world, "warning")
    assert.equal(10, world:spawn():hit(10, nil, "wing"))
    for _, bone in ipairs({ "tail", "TAIL", "horn", "tail" }) do
      assert.equal(10, world:spawn("orc"):hit(10, nil, bone))
    end
    assert.equal(2, #warnings)
    mentions(warnings[1], "tail")
    mentions(warnings[2], "horn")
  end)
end)

describe("resistance", function()
  scenario("goes by the nearest type, and a negative one is a weakness", function(world)
    world:damage_type("fire", {})
    world:damage_type("napalm", { extends = "fire" })
    world:damage_type("ember", { extends = "fire" })
    world:template("troll", { resist = { fire = -150, ember = 100, default = 10 } })
    local troll = world:spawn("troll")
    assert.same({ 25, 0, 9 }, { troll:hit(10, "napalm"), troll:hit(10, "ember"), (troll:hit(10)) })
  end)
end)

describe("a type that bypasses", function()
  for step, left in pairs({ attack = 75, resist = 0, armor = 0 }) do
    scenario(step .. " skips that step alone", function(world)
      world:damage_type("odd", { bypass = { step } })
      world:item("vest", { absorption = 50 })
      world:template("orc", { resist = { default = 50 }, items = { "vest" }, attack = times(2), damage_dealt = 1 })
      local orc = world:spawn("orc")
      orc:hit(100, "odd", nil, world:spawn("orc"))
      assert.equal(left, orc.health)
    end)
  end

  scenario("team hurts teammates in full, but not the immune", function(world)
    world:damage_type("telefrag", { bypass = { "team" } })
    world:template("red", { team = "red" })
    assert.equal(10, world:spawn("red"):hit(10, "telefrag", nil, world:spawn("red")))
    assert.equal(0, world:spawn("red", { immune = true }):hit(10, "telefrag", nil, world:spawn("red")))
  end)

  scenario("rescue asks for none", function(world)
    world:damage_type("void", { bypass = { "rescue" } })
    world:rule("mercy", { rescue = function() return 1 end })
    assert.same({ 100, true }, { world:spawn():hit(100, "void") })
  end)
end)

describe("the subtraction", function()
  scenario("takes from the type's vital, without damage_taken", function(world)
    world:vital("mana", { max = 30 })
    world:damage_type("burn", { vital = "mana" })
    world:item("curse", { damage_taken = 2 })
    world:template("mage", { vitals = { mana = {} }, damage_taken = 2, items = { "curse" } })
    local mage = world:spawn("mage")
    assert.same({ 20, false }, { mage:hit(20, "burn") })
    assert.same({ 10, false }, { mage:hit(20, "burn") })
    assert.same({ 100, 0 }, { mage.health, mage.vitals.mana.value })
    assert.same({ 0, false }, { world:spawn():hit(20, "burn") })
  end)
end)

describe("the announcement", function()
  scenario("comes in order", function(world)
    local log = support.log()
    world:item("outer", { absorption = 50, charge = 1, priority = 1 })
    world:item("inner", { absorption = 50, charge = 1 })
    local target = equip(world:spawn("default", { name = "target" }), "inner", "outer")
    for event in ("kill death empty deal damage hit remove break impact"):gmatch("%S+") do
      world:on(event, function(subject) log.add(event, subject.name) end)
    end
    target:hit(500, nil, nil, world:spawn("default", { name = "source" }))
    assert.equal(
      "impact outer, break outer, remove outer, impact inner, break inner, remove inner, "
        .. "hit target, damage target, deal source, empty target, death target, kill source",
      log.take()
    )
  end)

  scenario("has no damage or deal when nothing was dealt", function(world)
    local seen, damages, deals = hits(world), hits(world, "damage"), hits(world, "deal")
    world:spawn("default", { damage_taken = 0 }):hit(10, nil, nil, world:spawn())
    assert.same({ 1, 0, 0 }, { #seen, #damages, #deals })
    assert.is_nil(seen[1].blocked)
  end)

  scenario("stores a hit with a bone or a location first, and no other", function(world)
    local actor, log = world:spawn(), support.log()
    actor:on("hit", function() log.add(actor.last_hit and actor.last_hit.bone) end)
    actor:hit(1, nil, { direction = { 1, 0, 0 } })
    actor:hit(1, nil, { bone = "head", direction = { 0, 1, 0 } })
    actor:hit(1)
    assert.same({ x = 0, y = 1, z = 0 }, actor.last_hit.direction)
    actor:hit(1, nil, { location = { 1, 2, 3 } })
    assert.equal("nil, head, head, nil", log.take())
    assert.same({ x = 1, y = 2, z = 3 }, actor.last_hit.location)
    assert.is_nil(actor.last_hit.direction)
  end)
end)

describe("a remainder", function()
  scenario("below both 0.001 and 1e-9 of the hit is 0", function(world)
    for _, count in ipairs({ 3, 7, 61, 97 }) do
      local boss = world:spawn("default", { health = 1e6 })
      for _ = 1, count do
        assert.is_false(boss.dead)
        boss:hit(1e6 / count)
      end
      assert.same({ true, 0 }, { boss.dead, boss.health })
    end
  end)

  scenario("above either stays", function(world)
    local giant, gnat = world:spawn("default", { health = 1e12 + 1 }), world:spawn("default", { health = 1.0005 })
    giant:hit(1e12)
    gnat:hit(1)
    assert.equal(1, giant.health)
    support.near(0.0005, gnat.health)
  end)
end)

describe("huge multipliers", function()
  scenario("health never becomes NaN", function(world)
    world:item("huge", { damage_taken = 1e15, stacking = "stack" })
    world:item("none", { damage_taken = 0 })
    local actor = world:spawn()
    actor:give("huge", { stacks = 200 })
    assert.equal(0, equip(actor, "none"):hit(1e15))

    world:rule("infinite", { before_armor = function() return math.huge end })
    local errors = messages(world, "error")
    assert.same({ 10, 1 }, { world:spawn():hit(10), #errors })
  end)
end)
