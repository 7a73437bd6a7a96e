local support = require("tests.scenarios.support")

local equip, hits, names = support.equip, support.hits, support.names
local scenario = support.scenarios()

describe("death", function()
  scenario("makes the actor dead and invulnerable, and stops drain and regen", function(world)
    world:vital("air", { drain = 1 })
    world:template("diver", { vitals = { air = {}, health = { regen = 1 } } })
    local diver = world:spawn("diver")
    world:tick(5)
    diver:hit(100)
    world:tick(500)
    assert.same({ true, true, 0, 95 }, { diver.dead, diver.invulnerable, diver.health, diver.vitals.air.value })
    diver:revive()
    world:tick(5)
    assert.same({ false, 95 }, { diver.invulnerable, diver.vitals.air.value })
  end)

  scenario("comes from any fatal vital", function(world)
    world:vital("sanity", { max = 10, fatal = true })
    world:damage_type("horror", { vital = "sanity" })
    world:template("scholar", { vitals = { sanity = {} } })
    assert.same({ 10, true }, { world:spawn("scholar"):hit(15, "horror") })
  end)

  scenario("spares the invulnerable, who die of the next amount that reaches them afterwards", function(world)
    local log = support.log()
    world:rule("watch", { rescue = log.hook("rescue") })
    local actor = world:spawn("default", { invulnerable = true })
    assert.same({ 100, false }, { actor:hit(500) })
    assert.equal("", log.take())
    actor.invulnerable, actor.damage_taken = false, 0
    assert.same({ 0, false }, { actor:hit(5) })
    actor.damage_taken = 1
    assert.same({ 0, true }, { actor:hit(5) })
  end)

  scenario("is deaf to healing and to writes", function(world)
    world:vital("mana", { start = 50 })
    world:template("mage", { vitals = { mana = {} } })
    local mage = world:spawn("mage")
    local mana = mage.vitals.mana
    mage:kill()
    mage.health, mana.value = 10, 10
    assert.same({ 0, 0, 0, 0 }, { mage:heal(5), mage.vitals.health:add(5), mana:add(5), mana:remove(5) })
    assert.same({ 0, 50, true }, { mage.health, mana.value, mage.dead })
  end)
end)

describe("rescue", function()
  scenario("asks items by priority, ties oldest first, then the type, template and rules", function(world)
    local log = support.log()
    for name, priority in pairs({ a = 0, b = 0, c = 0, high = 5, low = -1 }) do
      world:item(name, { priority = priority, rescue = log.hook(name) })
    end
    world:rule("rule", { rescue = log.hook("rule") })
    world:template("orc", { items = { "low", "a", "b", "high", "c" }, rescue = log.hook("template") })
    world:damage_type("fire", { rescue = log.hook("type") })
    world:spawn("orc"):hit(100, "fire")
    assert.equal("high, a, b, c, low, type, template, rule", log.take())
  end)

  scenario("goes to the first value above 0, and the vital is not announced as empty", function(world)
    local log = support.log()
    for order, value in ipairs({ 0, -5, false, 250, 7 }) do
      world:rule("r" .. order, { rescue = function() return value end })
    end
    world:on("empty", log.hook("empty"))
    world:on("death", log.hook("death"))
    world:on("hit", function(_, hit) log.add(hit.rescued, hit.killed, hit.overkill) end)
    local actor = world:spawn()
    assert.same({ 100, false }, { actor:hit(130) })
    assert.same({ 250, "true false 30" }, { actor.health, log.take() })
  end)
end)

describe("kill", function()
  scenario("goes past armor, immunity and rescue, with no on_hit", function(world)
    world:item("ward", { protects = { "fell" }, immune = true, rescue = function() return 1 end })
    local actor, killer = equip(world:spawn(), "ward"), world:spawn()
    local seen, deaths, kills = hits(world), hits(world, "death"), hits(world, "kill")
    assert.is_true(actor:kill({ type = "fell", source = killer }))
    assert.is_false(actor:kill())
    assert.same({ 0, 0, 1, 1 }, { actor.health, #seen, #deaths, #kills })
    assert.same({ "fell", killer, true }, { deaths[1].type, deaths[1].killer, deaths[1].killed })
  end)

  scenario("does nothing to the invulnerable", function(world)
    local actor = world:spawn("default", { invulnerable = true })
    assert.same({ false, 100 }, { actor:kill(), actor.health })
  end)
end)

describe("revive", function()
  scenario("puts vitals back to their start, or health to the value, for the dead only", function(world)
    world:vital("mana", { start = 30 })
    world:template("mage", { vitals = { mana = {}, health = { start = 80 } } })
    local mage = world:spawn("mage", { health = 5 })
    mage:revive()
    assert.equal(5, mage.health)
    for _, health in ipairs({ false, 12 }) do
      mage.vitals.mana.value = 1
      mage:kill()
      mage:revive(health or nil)
      assert.same({ false, health or 80, 30 }, { mage.dead, mage.health, mage.vitals.mana.value })
    end
  end)
end)

describe("credit", function()
  -- Has each of the named actors deal 1 to the victim, a second apart.
  local function mob(world, victim, attackers)
    for name in attackers:gmatch("%S+") do
      world:tick(1)
      victim:hit(1, nil, nil, world:find(name) or world:spawn("default", { name = name }))
    end
    return victim
  end

  local function credit(victim, source)
    local hit = victim:preview(500, nil, nil, source)
    return { hit.killer and hit.killer.name or "nobody", names(hit.assists) }
  end

  scenario("goes to the source, with the others as assists, latest first and once each", function(world)
    local victim = mob(world, world:spawn(), "a b c a d")
    assert.same({ "c", "d a b" }, credit(victim, world:find("c")))
  end)

  scenario("goes without a source to the last other actor", function(world)
    local victim = mob(world, world:spawn("default", { name = "victim" }), "a b victim")
    assert.same({ "b", "a" }, credit(victim))
    assert.same({ "victim", "b a" }, credit(victim, victim))
  end)

  scenario("lasts for assist_window", function(world)
    local victim = mob(world, world:spawn(), "a b")
    world:tick(8.999)
    assert.same({ "b", "a" }, credit(victim))
    world:tick(0.002)
    assert.same({ "b", "" }, credit(victim))
    world.assist_window = 5
    assert.same({ "nobody", "" }, credit(victim))
  end)

  scenario("names up to 8 assists", function(world)
    world.assist_window = 60
    local victim = mob(world, world:spawn(), "a b c d e f g h i j k")
    assert.same({ "k", "j i h g f e d c" }, credit(victim))
    assert.same({ "default", "k j i h g f e d" }, credit(victim, world:spawn()))
  end)

  scenario("needs damage dealt, and is cleared by revival", function(world)
    local unhurt = mob(world, world:spawn("default", { damage_taken = 0 }), "a")
    unhurt.damage_taken = 1
    assert.same({ "nobody", "" }, credit(unhurt))

    local victim = mob(world, world:spawn(), "a b")
    victim:kill()
    victim:revive()
    assert.same({ "nobody", "" }, credit(victim))
  end)

  scenario("gives on_kill to a killer who was not the source", function(world)
    local victim, log = mob(world, world:spawn(), "a"), support.log()
    world:on("kill", function(killer) log.add(killer.name) end)
    victim:hit(500, "fell")
    world:spawn():hit(500, "fell")
    assert.equal("a", log.take())
  end)
end)

describe("one life", function()
  scenario("a death fires once, however many things would kill", function(world)
    world:effect("poison", { every = 1, tick_damage = 500, stacking = "separate" })
    local function kill_again(actor)
      actor.invulnerable = false
      actor:hit(500)
      actor:kill()
      actor.health = 0
    end
    world:rule("overkill", { before_armor = kill_again, on_damage = kill_again, on_death = kill_again })
    local deaths = hits(world, "death")
    local actor = equip(world:spawn(), "poison", "poison")
    world:tick(5)
    kill_again(actor)
    assert.equal(1, #deaths)
  end)

  scenario("a poison kill credits the poisoner, even one who has died", function(world)
    world:effect("poison", { every = 1, tick_damage = 60 })
    local poisoner, kills = world:spawn(), hits(world, "kill")
    world:spawn():give("poison", { source = poisoner })
    poisoner:kill()
    world:tick(2)
    assert.same({ 1, poisoner }, { #kills, kills[1].killer })
  end)

  scenario("a revival from the death handler gives a whole new life", function(world)
    world:rule("phoenix", { on_death = function(actor) actor:revive() end })
    local actor, deaths = world:spawn(), hits(world, "death")
    assert.same({ 100, true }, { actor:hit(500) })
    assert.same({ 100, true }, { actor:hit(500) })
    assert.same({ 2, false, 100 }, { #deaths, actor.dead, actor.health })
  end)
end)
