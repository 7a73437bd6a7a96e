local support = require("tests.scenarios.support")

local scenario = support.scenarios(
  {},
  function(world) world:effect("burn", { duration = 9, every = 1, tick_damage = 5 }) end
)

describe("memory", function()
  scenario("is not filled by previews, descriptions and hits that nobody keeps", function(world)
    local actor = world:spawn("default", { invulnerable = true })
    world:on("hit", function() end)
    world.max_memory = world.memory + 200000
    collectgarbage("stop")
    local ok, message = pcall(function()
      for _ = 1, 5000 do
        actor:preview(5)
        actor:hit(1, nil, { data = { note = "garbage" } })
        world:describe("effect", "burn")
      end
    end)
    collectgarbage("restart")
    assert(ok, message)
  end)

  scenario("for a restore does not depend on the world's peak", function(world)
    local survivor = world:spawn()
    local save = world:save()
    for _ = 1, 5000 do
      world:spawn()
    end
    for _, actor in ipairs(world:actors()) do
      if actor ~= survivor then actor:destroy() end
    end
    world.max_memory = world.memory + 100000
    world:restore(save)
    assert.same({ survivor }, world:actors())
  end)
end)
