local support = require("tests.scenarios.support")

local equip, fails, hits, in_hook = support.equip, support.fails, support.hits, support.in_hook
local messages = support.messages
local scenario = support.scenarios()

describe("what breaks other damage systems", function()
  scenario("two thorns end with an error that names the limit and the hook", function(world)
    world:item("thorns", { on_hit = function(item, hit) hit.source:hit(1, nil, nil, item.owner) end })
    world:template("hedgehog", { items = { "thorns" }, invulnerable = true })
    local one, other = world:spawn("hedgehog"), world:spawn("hedgehog")
    fails(function() one:hit(1, nil, nil, other) end, "max_chain", "thorns", "on_hit")
    assert.equal(1, world:spawn():hit(1))
  end)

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

  scenario("armor that breaks makes none get skipped", function(world)
    world:item("scale", { absorption = 100, charge = 1, stacking = "separate" })
    local actor, breaks = world:spawn(), hits(world, "break")
    for _ = 1, 20 do
      actor:give("scale")
    end
    assert.same({ 10, 20, 0 }, { actor:hit(30), #breaks, #actor:items() })
  end)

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

  scenario("a poison kill credits the poisoner, even one who has died", function(world)
    world:effect("poison", { every = 1, tick_damage = 60 })
    local poisoner, kills = world:spawn(), hits(world, "kill")
    world:spawn():give("poison", { source = poisoner })
    poisoner:kill()
    world:tick(2)
    assert.same({ 1, poisoner }, { #kills, kills[1].killer })
  end)

  scenario("a handler never meets an attacker who is gone", function(world)
    world:effect("poison", { every = 1, tick_damage = 60 })
    local attacker, victim, deaths = world:spawn(), world:spawn(), hits(world, "death")
    local poison = victim:give("poison", { source = attacker })
    world:tick(1)
    attacker:destroy()
    world:spawn()
    assert.is_nil(poison.source)
    world:tick(1)
    assert.same({ {} }, { deaths[1].assists, deaths[1].source, deaths[1].killer })
  end)

  scenario("a follow-up outlives its source", function(world)
    local victim, seen = world:spawn(), hits(world)
    in_hook(world, function(bomb)
      victim:hit(10, nil, nil, bomb)
      bomb:destroy()
    end)
    assert.equal(90, victim.health)
    assert.is_nil(seen[2].source)
  end)

  scenario("a kept hit never turns into another", function(world)
    local actor, seen = world:spawn("default", { health = 1e6 }), hits(world)
    for amount = 1, 200 do
      actor:hit(amount, nil, amount % 2 == 0 and { data = { amount = amount } } or nil)
      if amount % 50 == 0 then collectgarbage() end
    end
    for amount, hit in ipairs(seen) do
      assert.same({ amount, amount % 2 == 0 and amount or nil }, { hit.dealt, hit.data.amount })
    end
  end)

  scenario("a revival from the death handler gives a whole new life", function(world)
    world:rule("phoenix", { on_death = function(actor) actor:revive() end })
    local actor, deaths = world:spawn(), hits(world, "death")
    assert.same({ 100, true }, { actor:hit(500) })
    assert.same({ 100, true }, { actor:hit(500) })
    assert.same({ 2, false, 100 }, { #deaths, actor.dead, actor.health })
  end)

  scenario("an item that gives itself back as it is removed cannot hang a give", function(world)
    world:item("cursed", { slot = "hand", on_remove = function(item) item.owner:give("cursed") end })
    world:item("sword", { slot = "hand" })
    messages(world, "error")
    assert.equal(1, #equip(world:spawn(), "cursed", "sword"):items())
  end)
end)
