-- Lua functions that the core calls.
local expect = require("expect")
local equal = expect.equal
local cases = {}

local function wearing(world, fields)
  world:item("charm", fields)
  local actor = world:spawn()
  actor:give("charm")
  return actor
end

function cases.run_on_the_calling_coroutine(world)
  local threads = {}
  local actor = wearing(world, {
    absorb = function(item)
      coroutine.wrap(function() item.owner.health = 50 end)()
      threads[#threads + 1] = coroutine.running()
    end,
    on_hit = function() threads[#threads + 1] = coroutine.running() end,
  })
  local caller = coroutine.create(actor.hit)
  assert(coroutine.resume(caller, actor, 1))
  actor:hit(1)
  assert(threads[1] == caller and threads[2] == caller and threads[3] == coroutine.running())
end

function cases.cannot_yield(world)
  local actor = wearing(world, { absorb = function() coroutine.yield() end })
  expect.error(coroutine.wrap(function() actor:hit(10) end), "charm", "yield")
  equal(actor.health, 90)
end

function cases.may_raise_any_value(world)
  local problem
  local actor, errors = wearing(world, { absorb = function() error(problem) end }), expect.record(world, "error")
  local function told(value)
    problem = value
    equal(actor:hit(1), 1)
    return table.remove(errors)
  end
  expect.contains(told("plain"), "hooks.lua:", "plain")
  expect.contains(told(42), "42")
  expect.contains(told(nil), "nil value")
  expect.contains(told({}), "table value")
  expect.contains(told(setmetatable({}, { __tostring = function() return "told" end })), "told")
  expect.contains(told(setmetatable({}, { __tostring = error })), "no text")
end

function cases.may_return_any_value(world)
  local result
  local actor = wearing(world, { absorb = function() return result end })
  for _, wrong in ipairs({ "5", {}, print, actor, (coroutine.running()) }) do
    result = wrong
    expect.error(function() actor:hit(1) end, "charm", wrong == "5" and wrong or gambeson.type(wrong) or type(wrong))
  end
  result = false
  equal(actor:hit(1), 1)
  equal(actor.health, 94)
end

function cases.get_their_arguments(world)
  local seen = {}
  local function note(...)
    local words = table.pack(...)
    for i = 1, words.n do
      words[i] = gambeson.type(words[i]) or tostring(words[i])
    end
    seen[#seen + 1] = table.concat(words, ",")
  end
  world:patch("template", "default", { fall = note })
  local actor = wearing(world, { accept = note, on_give = note, absorb = note, on_heal = note, on_remove = note })
  actor:hit(5)
  actor:heal(2)
  actor:land(0.5 * 980)
  actor:item("charm"):remove()
  expect.list(seen, "actor item,nil item,hit item,2,heal actor,122.5,490 item,removed")
end

function cases.what_can_kill_is_queued_and_returns_nil(world)
  local other, results = world:spawn("default", { position = { 0, 0, 0 } }), nil
  local actor = world:spawn()
  actor:on("hit", function()
    local blast = { at = { 0, 0, 0 }, radius = 1, amount = 1 }
    results = table.pack(other:hit(1), other:fall(1), other.vitals.health:remove(1), world:blast(blast), other:kill())
    equal(other.health, 100)
  end)
  actor:hit(1)
  equal(results.n, 5)
  equal(next(results, next(results)), nil)
  equal(other.dead, true)
end

function cases.cannot_do_what_needs_a_quiet_world(world)
  local actor, refused = world:spawn(), 0
  local calls = { "tick", 1, "try", print, "save", false, "close", false, "item", "x", "use", "ut99", "unload", "x" }
  world:on("hit", function()
    for i = 1, #calls, 2 do
      expect.error(function() world[calls[i]](world, calls[i + 1]) end, "hook")
      refused = refused + 1
    end
  end)
  actor:hit(1)
  equal(refused, 7)
end

function cases.a_listener_can_be_removed_even_by_itself(world)
  local actor, calls, remove = world:spawn(), 0, nil
  remove = world:on("hit", function()
    calls = calls + 1
    equal(remove(), true)
    collectgarbage()
  end)
  local remove_own = actor:on("death", print)
  actor:hit(1)
  actor:hit(1)
  equal(calls, 1)
  equal(remove(), false)
  world:close()
  equal(remove_own(), false)
end

function cases.emit_carries_an_actor_and_data(world)
  local actor, heard = world:spawn(), {}
  world:on("game:ping", function(who, data) heard[#heard + 1] = tostring(who) .. "/" .. tostring(data and data.by) end)
  world:emit("game:ping", actor, { by = actor })
  world:emit("game:ping")
  expect.list(heard, "actor 1 'default'/actor 1 'default' nil/nil")
  expect.error(function() world:emit("game:ping", { by = 1 }) end, "must be an actor")
end

function cases.inherited_crosses_states(world)
  expect.mod(world, "base", 'world:item("ward", { absorb = function(_, hit) return hit.amount - 4 end })')
  world:patch("item", "ward", { absorb = function() return world:inherited() / 2 end })
  local actor = world:spawn()
  actor:give("ward")
  equal(actor:hit(10), 3)
  expect.error(function() world:inherited() end, "hook")
end

return cases
