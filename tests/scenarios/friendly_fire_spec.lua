local support = require("tests.scenarios.support")

local scenario = support.scenarios(
  {},
  function(world) world:effect("burn", { duration = 9, every = 1, tick_damage = 5 }) end
)

describe("a poison from a teammate", function()
  local function poisoned(world, victim_team, source_team)
    local victim, source =
      world:spawn("default", { team = victim_team }), world:spawn("default", { team = source_team })
    victim:give("burn", { source = source })
    return victim, source
  end

  scenario("stays friendly fire when the source leaves or changes team, through a save too", function(world)
    local first, leaver = poisoned(world, "red", "red")
    local second, traitor = poisoned(world, "red", "red")
    leaver:destroy()
    traitor.team = "blue"
    world:tick(1)
    world:restore(world:save())
    world.friendly_fire = 0.2
    world:tick(1)
    assert.same({ 99, 99 }, { first.health, second.health })
  end)

  scenario("is also judged by the source's present team, and by the owner's", function(world)
    local spared, convert = poisoned(world, "red", "blue")
    local deserter = poisoned(world, "red", "red")
    convert.team, deserter.team = "red", "green"
    world:tick(1)
    assert.same({ 100, 95 }, { spared.health, deserter.health })
  end)

  scenario("remembers the team anew at each give", function(world)
    local victim, source = poisoned(world, "red", "red")
    source.team = "blue"
    victim:give("burn", { source = source })
    world:tick(1)
    assert.equal(95, victim.health)
  end)

  scenario("still hurts when it is one's own", function(world)
    local actor = world:spawn("default", { team = "red" })
    actor:give("burn", { source = actor })
    world:tick(1)
    assert.equal(95, actor.health)
  end)
end)
