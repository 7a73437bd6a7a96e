-- Collection, closing, and finalizers that call in at the worst time.
local expect = require("expect")
local equal = expect.equal
local cases = {}

local function collect_all()
  for _ = 1, 3 do
    collectgarbage()
  end
end

local function on_collection(action) setmetatable({}, { __gc = action }) end

function cases.a_world_is_collected_though_its_hooks_hold_it()
  local alive = setmetatable({}, { __mode = "k" })
  local function make()
    local world = gambeson.world()
    local actor = world:spawn()
    world:use("ut99")
    world:rule("greedy", { on_hit = function(_, hit) return world, actor, hit end })
    actor:on("death", function() return world end)
    actor:hit(1, "shot", { data = { held = true } })
    alive[world] = true
  end
  make()
  collect_all()
  equal(next(alive), nil)
end

function cases.any_handle_keeps_its_world_alive()
  local actor, data, vital, hit =
    gambeson.world():spawn(),
    gambeson.world().data,
    gambeson.world():spawn().vitals.health,
    gambeson.world():spawn():preview(4)
  local remove = gambeson.world():on("hit", print)
  collect_all()
  data.x = 1
  expect.list({ actor.health, data.x, vital.value, hit.dealt, remove() }, "100 1 100 4 true")
end

function cases.a_refused_or_removed_hook_is_let_go(world)
  local alive = setmetatable({}, { __mode = "k" })
  local function new_hook()
    local function hook() return alive end
    alive[hook] = true
    return hook
  end
  expect.error(function() world:item("vest", { absorb = new_hook(), on_hit = new_hook(), charge = -1 }) end)
  expect.error(function() world:on("nothing", new_hook()) end)
  world:on("hit", new_hook())()
  collect_all()
  equal(next(alive), nil)
end

function cases.a_world_closes_at_the_end_of_its_scope(world)
  do
    local _ <close> = world
    local _ <close> = world
  end
  equal(world.valid, false)
end

function cases.a_finalizer_can_use_a_world_that_is_being_collected()
  local results
  local function abandon()
    local world = gambeson.world()
    local actor = world:spawn()
    local hit = actor:preview(1, nil, { data = { x = 1 } })
    world:rule(
      "halve",
      { before_armor = function(target, next_hit) return target == actor and next_hit.amount / 2 end }
    )
    on_collection(function() results = { actor:hit(10), world:find(1) == actor, hit.dealt } end)
  end
  abandon()
  collect_all()
  expect.list(results, "5 true 1")
end

function cases.a_world_that_a_finalizer_brought_back_is_not_destroyed_in_use()
  local revived
  local function abandon()
    local world = gambeson.world()
    for _ = 1, 1000 do -- their finalizers come between the two that matter
      on_collection(function() end)
    end
    on_collection(function() revived = world end)
  end
  collectgarbage("incremental", 100, 1, 1)
  collectgarbage("stop")
  abandon()
  repeat
    collectgarbage("step", 0)
  until revived
  equal(revived:try(function() return collectgarbage() and revived:spawn():hit(3) end), 3)
  collect_all()
  equal(revived.valid, true)
end

local function stage()
  local world = gambeson.world({ trace = true })
  world:item(
    "vest",
    { absorption = { fell = 5, default = 50 }, data = { a = "text" }, absorb = function(_, hit) return hit.amount end }
  )
  world:rule("echo", { on_hit = function(actor, hit) return hit.depth == 0 and actor:hit(1) end })
  world:patch("template", "default", { items = { "vest" }, reaction = {} })
  for i = 1, 5 do
    world:spawn("default", { name = "actor" .. i, data = { one = "1", two = "2" } })
  end
  return world
end

local function play(world)
  for _, actor in ipairs(world:actors()) do
    actor:hit(1, "fell", { bone = "head", direction = { 1, 0, 0 }, data = actor.data })
    local hit = actor:preview(1)
    tostring(hit)
    actor:give("vest", { data = { steps = #hit.steps + #hit.followups + #hit.assists } })
    actor.data.bone = actor.reaction.bone .. actor:items()[1].absorption.fell .. actor.vitals.health.name
    world:patch("item", "vest", { tags = world:names("item"), description = world:describe("item", "vest").absorb })
    world:on("hit", tostring)()
  end
  world:restore(world:save(), { drop_missing = true })
  return world:check(), world:mods()
end

-- A finalizer does each kind of mischief at the 1st, 2nd, 3rd... collection during the same play.
function cases.a_finalizer_can_strike_at_any_allocation()
  local mischiefs = {
    function(world) world:close() end,
    function(world) world:patch("item", "vest", { absorption = { drowned = 1 }, data = { a = "other" } }) end,
    function(world)
      for _, actor in ipairs(world:actors()) do
        actor:preview(1)
        actor:destroy()
      end
    end,
  }
  for _, mischief in ipairs(mischiefs) do
    local delay, has_struck = 0, true
    while has_struck do
      local world, countdown = stage(), delay
      local function wait()
        countdown = countdown - 1
        if countdown > 0 then return on_collection(wait) end
        has_struck = world and (pcall(mischief, world) or true)
      end
      has_struck = false
      collectgarbage("incremental", 4, 1000, 30) -- a whole cycle at nearly every allocation
      collectgarbage()
      on_collection(wait)
      local succeeded, message = pcall(play, world)
      collectgarbage("incremental", 200, 100, 13)
      assert(succeeded or has_struck, message)
      world, countdown, delay = nil, 0, delay + 1
      collectgarbage()
    end
    assert(delay > 100, delay)
  end
end

return cases
