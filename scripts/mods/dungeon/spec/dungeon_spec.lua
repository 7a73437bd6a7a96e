local gambeson = require("gambeson")

describe("dungeon", function()
  local world

  local function new_world()
    local made = gambeson.world()
    made:load("scripts/mods/dungeon")
    return made
  end

  before_each(function() world = new_world() end)

  -- A bare creature never dodges or strikes critically, so its numbers are certain.
  local function creature(items, options)
    local actor = world:spawn("dungeon:creature", options)
    for _, name in ipairs(items or {}) do
      actor:give("dungeon:" .. name)
    end
    return actor
  end

  local function attack(attacker, target)
    local weapon = attacker:item("dungeon:weapon")
    return (target:hit(weapon.data, { source = attacker, item = weapon }))
  end

  local function poisoner(power)
    return creature({ "venom_dagger" }, { stats = { ["dungeon:power"] = power, ["dungeon:crit"] = -15 } })
  end

  it("has no slips", function() assert.same({}, world:check()) end)

  it("meets each type of a weapon with its own stat, in one hit", function()
    local hits, attacker = 0, creature({ "flame_sword" })
    world:on("hit", function() hits = hits + 1 end)
    assert.equal(7 + 10, attack(attacker, creature({ "plate" })))
    assert.equal(13 + 7, attack(attacker, creature({ "robe" })))
    assert.equal(2, hits)
  end)

  it("lets a give roll a weapon's damage", function()
    local attacker = creature()
    attacker:give("dungeon:flame_sword", { data = { ["dungeon:flame"] = 16 } })
    assert.equal(14 + 16, attack(attacker, creature()))
  end)

  it("dodges and strikes critically as often as the stats say", function()
    local attacker = creature({ "sword" }, { stats = { ["dungeon:crit"] = 25 } })
    local target = creature({}, { stats = { ["dungeon:dodge"] = 20 } })
    local chances = world:odds(function() return attack(attacker, target) end).chances
    assert.near(0.2, chances[0], 1e-12)
    assert.near(0.8 * 0.75, chances[20], 1e-12)
    assert.near(0.8 * 0.25, chances[40], 1e-12)
  end)

  it("takes the critical multiplier from a setting", function()
    world:configure("dungeon", { crit_multiplier = 3 })
    world:reload("dungeon")
    assert.equal(60, attack(creature({ "sword" }, { stats = { ["dungeon:crit"] = 100 } }), creature()))
  end)

  it("rolls clear of attacks, but not of poison", function()
    local attacker, target = poisoner(0), creature()
    attack(attacker, target)
    world:tick(0.8)
    target:give("dungeon:roll")
    assert.equal(0, attack(attacker, target))
    world:tick(0.4)
    assert.equal(100 - 10 - 2, target.health)
    assert.equal(10, attack(attacker, target))
  end)

  it("grants the set bonus only while both pieces are worn", function()
    local hero = creature({ "dragon_helm" })
    local function bonuses() return { hero:stat("dungeon:power"), hero.vitals.health.max } end
    assert.same({ 0, 100 }, bonuses())
    local mail = hero:give("dungeon:dragon_mail")
    assert.same({ 30, 120 }, bonuses())
    hero:give("dungeon:plate", { stowed = true }):equip()
    assert.same({ 0, 100 }, bonuses())
    mail:equip()
    assert.same({ 30, 120 }, bonuses())
  end)

  it("keeps the bonus's health when one dragon piece is swapped for another", function()
    local hero = creature({ "dragon_helm", "dragon_mail" })
    hero:heal(20)
    hero:give("dungeon:dragon_mail", { stowed = true }):equip()
    assert.equal(120, hero.health)
  end)

  it("spends the barrier before the buckler, and lets venom past both", function()
    local attacker, target = creature({ "sword" }), creature({ "buckler", "barrier" })
    assert.equal(5, target:hit(5, "dungeon:venom"))
    assert.equal(0, attack(attacker, target))
    assert.equal(20 - 10 - 4, attack(attacker, target))
    assert.is_nil(target:item("dungeon:barrier"))
    assert.equal(36, target:item("dungeon:buckler").charge)
  end)

  it("keeps each poisoner's doses and power apart", function()
    local weak, strong, target = poisoner(0), poisoner(100), creature({}, { health = 500 })
    for _ = 1, 4 do
      attack(weak, target)
    end
    attack(strong, target)
    strong.own_stats["dungeon:power"] = 0
    local dealt = { [weak] = 0, [strong] = 0 }
    world:on("deal", function(source, hit) dealt[source] = dealt[source] + hit.dealt end)
    world:tick(60)
    assert.equal(4 * 3 * 2, dealt[weak])
    assert.equal(4 * 4, dealt[strong])
  end)

  it("leaves no poison on the dead", function()
    local target = creature({}, { health = 1 })
    attack(poisoner(0), target)
    assert.same({}, target:effects())
  end)

  it("heals the living teammate who lacks the most, until the healer dies", function()
    local cleric, foe = world:spawn("dungeon:cleric"), creature({}, { team = "monsters", health = 1 })
    local grazed = creature({}, { team = "heroes", health = 90 })
    local wounded = creature({}, { team = "heroes", health = 50 })
    creature({}, { team = "heroes" }):kill()
    world:tick(2)
    assert.same({ 1, 90, 65 }, { foe.health, grazed.health, wounded.health })
    cleric:kill()
    world:tick(10)
    assert.equal(65, wounded.health)
  end)

  it("summons one wolf, whose kills are the caster's", function()
    local cleric, killer = world:spawn("dungeon:cleric"), nil
    world:on("kill", function(actor) killer = actor end)
    cleric:give("dungeon:summon_wolf")
    local wolf = cleric:give("dungeon:summon_wolf").data.wolf
    assert.same({ wolf }, world:actors("dungeon:wolf"))
    assert.equal(0, attack(wolf, cleric))
    attack(wolf, creature({}, { health = 1 }))
    assert.equal(cleric, killer)
  end)

  it("dismisses the wolf when the spell ends or the caster dies", function()
    local cleric = world:spawn("dungeon:cleric")
    cleric:give("dungeon:summon_wolf")
    world:tick(15)
    assert.same({}, world:actors("dungeon:wolf"))
    cleric:give("dungeon:summon_wolf")
    cleric:kill()
    assert.same({}, world:actors("dungeon:wolf"))
  end)

  it("dismisses the wolf when the caster leaves the game", function()
    local cleric = world:spawn("dungeon:cleric")
    cleric:give("dungeon:summon_wolf")
    cleric:destroy()
    assert.same({}, world:actors())
  end)

  it("keeps nothing outside the library: a fight goes on alike in a world that loads its save", function()
    local function fight(arena, rounds)
      for _ = 1, rounds do
        for _, actor in ipairs(arena:actors()) do
          if not actor.dead then attack(actor, arena:find(actor.team == "heroes" and "ogre" or "knight")) end
        end
        arena:tick(0.7)
      end
    end
    for _, name in ipairs({ "knight", "rogue", "cleric", "goblin", "ogre" }) do
      world:spawn("dungeon:" .. name, { name = name })
    end
    world:find("cleric"):give("dungeon:summon_wolf")
    fight(world, 3)
    local loaded, halfway = new_world(), world:hash()
    loaded:restore(world:save())
    fight(world, 25)
    fight(loaded, 25)
    assert.equal(world:hash(), loaded:hash())
    assert.not_equal(halfway, world:hash())
  end)
end)
