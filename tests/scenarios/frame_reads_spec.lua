-- `dead`, `health` and `stat`, which LuaJIT reads through the FFI unless lint is on.
local support = require("tests.scenarios.support")

local scenario = support.scenarios({}, function(world)
  world:stat("speed", { base = 100 })
  world:effect("chill", { stat_scale = { speed = 0.5 } })
  world:template("crate", { vitals = { health = false } })
  world:template("troll", { vitals = { health = { regen = 3 } } })
end)

local reads = {
  function(actor) return actor.dead end,
  function(actor) return actor.health end,
  function(actor) return (actor:stat("speed")) end,
  function(actor) return (actor:stat("SPEED")) end,
  function(actor) return (actor:stat("sped")) end,
  function(actor) return (actor:stat(5)) end,
  function(actor) return (actor.stat("speed")) end,
  function(actor) return (actor.stat(io.stdout, "speed")) end,
  function(actor) return (actor.stat(actor.vitals, "speed")) end,
}

-- Often enough for LuaJIT to compile each read.
local function read_all(actors)
  local results = {}
  for _, actor in ipairs(actors) do
    for _, read in ipairs(reads) do
      local result
      for _ = 1, 200 do
        result = { pcall(read, actor) }
      end
      results[#results + 1] = result
    end
  end
  return results
end

scenario("both ways give the same values and the same errors", function(world)
  local chilled, dead, gone, troll = world:spawn(), world:spawn(), world:spawn(), world:spawn("troll", { health = 1 })
  chilled:give("chill")
  dead:kill()
  gone:destroy()
  world:tick(0.5)
  local actors = { chilled, dead, gone, troll, world:spawn("crate") }
  world.lint = false
  local quick = read_all(actors)
  assert.same({ { true, false }, { true, 100 }, { true, 50 } }, { quick[1], quick[2], quick[3] })
  support.mentions(quick[5][2], "frame_reads_spec.lua:", "'speed'")
  support.mentions(quick[7][2], "actor:stat(")
  world.lint = true
  assert.same(read_all(actors), quick)
end)

scenario("a closed world is not read", function(world)
  local actor = world:spawn()
  read_all({ actor })
  world:close()
  for i = 1, 3 do
    support.fails(function() reads[i](actor) end, "closed")
  end
end)
