-- What a script drops costs nothing in the long run, under either collector.
local expect = require("expect")
local cases = {}

local ROOM_FOR_ONE_CALL = 8192

local function stage()
  local world = gambeson.world()
  world:item("vest", { absorption = 50, tags = { "light", "cloth" }, data = { icon = "vest.png" } })
  world:item("thorns", { on_hit = function(_, hit) return hit.depth == 0 and hit.source:hit(1) end })
  world:template("giant", { vitals = { health = { max = 1e12 } }, items = { "vest", "thorns" } })
  world:on("hit", function(_, hit) return gambeson.type(hit) end)
  return world, world:spawn("giant"), world:spawn("giant")
end

local garbage = {
  previews = function(_, target, source) return target:preview(10, nil, nil, source).followups[1].steps end,
  descriptions = function(world) return world:describe("item", "vest"), world:names("item") end,
  hits_with_data = function(_, target, source) target:hit(10, nil, { source = source, data = { note = "crit" } }) end,
  traced_hits = function(world, target, source)
    world.trace = true
    target:hit(10, nil, nil, source)
  end,
  destroyed_actors = function(world)
    local actor = world:spawn("giant")
    actor:items()
    actor:destroy()
  end,
}

-- The most that Lua and the core held, in bytes.
local function peaks(rounds, make, world, ...)
  local lua, core = 0, 0
  for _ = 1, rounds do
    make(world, ...)
    lua, core = math.max(lua, collectgarbage("count") * 1024), math.max(core, world.memory)
  end
  return lua, core
end

for name, make in pairs(garbage) do
  for _, collector in ipairs({ "incremental", "generational" }) do
    cases[("%s_stay_flat_under_the_%s_collector"):format(name, collector)] = function()
      local world, target, source = stage()
      collectgarbage(collector)
      local lua, core = peaks(2000, make, world, target, source)
      world.max_memory = core + ROOM_FOR_ONE_CALL
      local later_lua, later_core = peaks(10000, make, world, target, source)
      assert(later_lua < 1.5 * lua, ("Lua grew from %d to %d bytes"):format(lua, later_lua))
      expect.equal(later_core, core)
    end
  end

  cases[name .. "_take_none_of_max_memory_before_they_are_collected"] = function()
    local world, target, source = stage()
    collectgarbage("stop")
    world.max_memory = select(2, peaks(10, make, world, target, source)) + ROOM_FOR_ONE_CALL
    peaks(2000, make, world, target, source)
    expect.equal(collectgarbage("isrunning"), false)
  end
end

-- Restarting a collector makes it take a step at the next allocation, however little is owed.
function cases.looking_at_the_world_does_not_hurry_the_collector()
  local world, target, source = stage()
  local ballast = {}
  for i = 1, 200000 do
    ballast[i] = {}
  end
  collectgarbage("incremental")
  collectgarbage()
  local was_collected = false
  setmetatable({}, { __gc = function() was_collected = true end })
  for _ = 1, 500 do
    garbage.descriptions(world)
    garbage.previews(world, target, source)
    world:check()
  end
  expect.list({ was_collected, #ballast }, "false 200000")
end

return cases
