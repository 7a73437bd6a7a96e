-- world:odds as it crosses between Lua and the core.
local expect = require("expect")
local equal = expect.equal
local cases = {}

function cases.results_keep_their_types(world)
  local results = { 3, 2.5, "long\0" .. ("text"):rep(500), false }
  local odds = world:odds(function() return results[world:random(4)] end)
  for _, result in ipairs(results) do
    equal(odds.chances[result], 0.25)
  end
  expect.list({ odds.exact, odds.unfinished }, "true 0")
  equal(odds.mean, nil)
  equal(world:odds(function(round) return round == 3 and round or nil end).mean, 3)
  expect.contains(tostring(world:odds(function() return world:chance(12.5) end)), "12.5", "87.5")
end

function cases.an_error_comes_out_as_it_was_raised(world)
  local hash, token = world:hash(), {}
  local function fail()
    world:spawn()
    error(token)
  end
  equal(select(2, pcall(world.odds, world, fail)), token)
  equal(select(2, pcall(world.odds, world, function() end, { key = fail })), token)
  equal(world:hash(), hash)
  equal(world:odds(function() return 1 end).chances[1], 1)
end

function cases.wrong_results_and_options_are_refused(world)
  local function with(options)
    return function()
      world:odds(function() end, options)
    end
  end
  expect.error(function()
    world:odds(function() return {} end)
  end, "odds.lua:", "table")
  expect.error(function()
    world:odds(function() return world:spawn() end)
  end, "actor")
  expect.error(function()
    world:odds(function() return 0 / 0 end)
  end, "odds.lua:")
  expect.error(function() world:odds() end, "the round must be a function")
  expect.error(with({ key = function() return {} end }), "key", "table")
  expect.error(with({ key = "health" }), "key must be a function")
  expect.error(with({ rounds = 0 }), "rounds must be 1 or more, got 0")
  expect.error(with({ paths = -1 }), "paths must be 1 or more")
  expect.error(with({ runs = 1.5 }), "runs must be an integer")
  expect.error(with({ round = 1 }), "did you mean 'rounds'")
end

function cases.a_round_cannot_pull_the_world_from_under_it(world)
  expect.error(function()
    world:odds(function() world:close() end)
  end, "odds.lua:")
  local resumed = coroutine.wrap(function() return pcall(world.odds, world, coroutine.yield) end)
  expect.contains(select(2, resumed()), "yield")
  equal(world:spawn():hit(1), 1)
end

function cases.a_mod_cannot_call_it(world)
  expect.error(function() expect.mod(world, "seer", "world:odds(print)") end, "a mod cannot work out odds")
end

return cases
