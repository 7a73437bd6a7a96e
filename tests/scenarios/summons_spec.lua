local support = require("tests.scenarios.support")

local hits, names, refused = support.hits, support.names, support.refused
local scenario = support.scenarios({}, function(world)
  world:effect("venom", { every = 1, tick_damage = 60 })
  world:template("undead", { tags = { "unholy" } })
  world:template("ghoul", { extends = "undead" })
end)

local function summon(world, name, master) return world:spawn("default", { name = name, master = master }) end

describe("a master", function()
  scenario("is written or given at spawn, saved, and nil once destroyed", function(world)
    local mage = summon(world, "mage")
    local wolf, imp = summon(world, "wolf", mage), summon(world, "imp")
    imp.master = wolf
    world:restore(world:save())
    assert.same({ mage, wolf }, { wolf.master, imp.master, mage.master })
    imp.master = nil
    mage:destroy()
    world:spawn()
    assert.same({}, { wolf.master, imp.master })
  end)

  scenario("cannot make a circle, or be anything but a live actor", function(world)
    local mage, gone = summon(world, "mage"), world:spawn()
    local imp = summon(world, "imp", summon(world, "wolf", mage))
    gone:destroy()
    refused(world, function() mage.master = mage end, "master")
    refused(world, function() mage.master = imp end, "master")
    refused(world, function() mage.master = "imp" end, "master")
    refused(world, function() mage.master = gone end, "destroyed")
    refused(world, function() summon(world, "cub", gone) end, "destroyed")
  end)
end)

describe("credit", function()
  scenario("goes to the top of the chain, while the attack stays with the summon", function(world)
    local log, mage = support.log(), summon(world, "mage")
    local imp = summon(world, "imp", summon(world, "wolf", mage))
    local function name_as(label)
      return function(actor) log.add(label, actor.name) end
    end
    world:rule("watch", { attack = name_as("attack"), on_deal = name_as("deal"), on_kill = name_as("kill") })
    mage.damage_dealt = 0
    local hit = world:spawn():preview(500, nil, nil, imp)
    assert.equal("attack imp, deal imp, kill mage", log.take())
    assert.same({ imp, mage, mage }, { hit.source, hit.credit, hit.killer })
    assert.same({ mage }, { imp:preview(1, nil, nil, mage).credit, imp:preview(1).credit })
  end)

  scenario("counts each master once among the assists, and never the killer", function(world)
    local mage, priest, victim = summon(world, "mage"), summon(world, "priest"), world:spawn()
    local deaths = hits(world, "death")
    for _, source in ipairs({ summon(world, "a", mage), priest, summon(world, "b", mage) }) do
      victim:hit(1, nil, nil, source)
    end
    victim:kill({ source = summon(world, "spirit", priest) })
    assert.same({ priest, "mage" }, { deaths[1].killer, names(deaths[1].assists) })
  end)

  scenario("for a death without a source goes to the master of who last hurt it", function(world)
    local mage, victim, deaths = summon(world, "mage"), world:spawn(), hits(world, "death")
    local wolf = summon(world, "wolf", mage)
    victim:hit(1, nil, nil, wolf)
    wolf:destroy()
    victim:hit(500)
    assert.equal(mage, deaths[1].killer)
  end)

  scenario("of an effect outlives the summon, through a save too", function(world)
    local mage, victim, deaths = summon(world, "mage"), world:spawn(), hits(world, "death")
    local snake = summon(world, "snake", mage)
    victim:give("venom", { source = snake })
    snake:destroy()
    world:restore(world:save())
    world:tick(2)
    assert.same({ mage, mage }, { deaths[1].credit, deaths[1].killer, deaths[1].source })
  end)

  scenario("of an effect is that of its latest give", function(world)
    local mage, thief, victim, seen = summon(world, "mage"), summon(world, "thief"), world:spawn(), hits(world)
    local snake = summon(world, "snake", mage)
    victim:give("venom", { source = snake })
    snake.master = thief
    world:tick(1)
    victim:give("venom", { source = snake })
    world:tick(1)
    assert.same({ "mage", "thief" }, { seen[1].credit.name, seen[2].credit.name })
  end)

  scenario("does not make a summon its master's teammate", function(world)
    local mage = world:spawn("default", { team = "red" })
    assert.equal(5, (mage:hit(5, nil, nil, summon(world, "wolf", mage))))
  end)
end)

describe("a kind of actor", function()
  scenario("is its template, what that extends, and its tags", function(world)
    local ghoul = world:spawn("ghoul", { name = "bob" })
    assert.same({ true, true, true }, { ghoul:is("GHOUL"), ghoul:is("undead"), ghoul:is("unholy") })
    assert.same({ false, false }, { ghoul:is("bob"), world:spawn("undead"):is("ghoul") })
    world:patch("template", "undead", { tags = { "slow" } })
    assert.same({ false, true }, { ghoul:is("unholy"), ghoul:is("slow") })
  end)

  scenario("selects among world:actors, in order of id", function(world)
    world:spawn("ghoul"):kill()
    world:spawn()
    world:spawn("undead")
    assert.same({ "ghoul undead", "ghoul" }, { names(world:actors("unholy")), names(world:actors("ghoul")) })
    assert.same({ {}, 3 }, { world:actors("nothing"), #world:actors() })
    refused(world, function() world:actors({}) end, "string")
  end)
end)

describe("a definition's data", function()
  for _, kind in ipairs({ "vital", "damage_type", "skeleton", "item", "effect", "template", "rule", "stat" }) do
    scenario("is described, inherited and patched for the kind " .. kind, function(world)
      world[kind](world, "base", { data = { icon = "a.png", rank = 1 } })
      world[kind](world, "heir", { extends = "base", data = { rank = 2 } })
      world:patch(kind, "base", { data = { rare = false } })
      assert.same({ icon = "a.png", rank = 2, rare = false }, world:describe(kind, "heir").data)
    end)
  end
end)
