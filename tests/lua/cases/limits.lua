-- Mods that never stop, or take too much.
local expect = require("expect")
local equal = expect.equal
local cases = {}

local function limited_world() return gambeson.world({ mod_instructions = 1e6, mod_memory = 4 << 20 }) end

-- Whether it runs in a hook or while loading, `code` must end in an error that names the mod and `limit`.
local function check_contained(code, limit, world)
  world = world or limited_world()
  expect.mod(world, "greedy", ("world:item('trap', { priority = 1, absorb = function() %s end })"):format(code))
  expect.mod(world, "decent", "world:item('ward', { absorb = function(_, hit) return hit.amount - 4 end })")
  local actor = world:spawn()
  actor:give("trap")
  actor:give("ward")
  for hits = 1, 2 do
    expect.error(function() actor:hit(10) end, "greedy", limit)
    equal(actor.health, 100 - 6 * hits)
  end
  if not code:find("world") then
    expect.error(function() expect.mod(world, "loader", code) end, "in mod 'loader'", limit)
  end
  expect.list(world:mods(), "greedy decent")
end

local spin = "function() while true do end end"

function cases.endless_loops()
  for _, code in ipairs({
    "while true do end",
    "while true do pcall(SPIN) end",
    "return pcall(SPIN)",
    "while true do xpcall(SPIN, SPIN) end",
    "while true do xpcall(error, SPIN) end",
    "local _ <close> = setmetatable({}, { __close = SPIN })",
    "while true do pcall(function() local _ <close> = setmetatable({}, { __close = SPIN }) while true do end end) end",
    "error(setmetatable({}, { __tostring = SPIN }))",
    "tostring(setmetatable({}, { __tostring = SPIN }))",
    "table.sort({ 1, 2 }, SPIN)",
    "local function again() return again() end again()",
    "local function grow(...) return grow(1, ...) end grow()",
    "while true do world:find(1) end",
  }) do
    check_contained(code:gsub("SPIN", spin), "mod_instructions")
  end
end

function cases.loops_inside_library_calls()
  local endless_list = "setmetatable({}, { __len = function() return 1 << 30 end, __index = type })"
  for _, code in ipairs({
    "string.rep('', 1 << 60)",
    "table.move({}, 1, 1 << 60, 1)",
    "table.concat(LIST)",
    "table.insert(LIST, 1, 1)",
    "table.remove(LIST, 1)",
    "table.sort(LIST)",
    "for _ = 1, 100 do table.unpack({}, 1, 50000) end",
    "local text = ('x'):rep(1e5) for _ = 1, 1000 do local _ = text .. 'y' end",
    "local text = ('x'):rep(1e5) for _ = 1, 1000 do utf8.len(text) end",
    "local t = {} for i = 1, 1e4 do t[i] = i end for _ = 1, 1000 do next(t) end",
    "('a'):rep(40):find(('a*'):rep(40) .. 'b')",
    "('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40))",
    "('a'):rep(1e5):gsub('.-b', '')",
    "('('):rep(1e5):gmatch('%b()')()",
    "('a'):rep(2e5):find(('a'):rep(1e5) .. 'b', 1, true)",
  }) do
    check_contained("local _ = nil;" .. code:gsub("LIST", endless_list), "mod_instructions")
  end
end

function cases.endless_patching()
  local code = "world:item('vest', {}) while true do world:patch('item', 'vest', {}) end"
  expect.error(function() expect.mod(limited_world(), "fussy", code) end, "fussy", "mod_instructions")
end

function cases.endless_recursion()
  check_contained("local function dive() return 1 + dive() end dive()", "mod_memory")
  check_contained(
    "local t = setmetatable({}, {}) getmetatable(t).__index = function() return t.x end return t.x",
    "stack overflow"
  )
  check_contained("local function dive() pcall(dive) end dive()", "stack overflow")
end

function cases.no_protected_call_catches_a_stack_overflow()
  local dives = {
    "local function dive() return 1 + dive() end",
    "local function dive() return (('x'):gsub('.', dive)) end",
  }
  for _, dive in ipairs(dives) do
    for _, call in ipairs({ "pcall(dive)", "pcall(pcall, dive)", "xpcall(dive, type)", "pcall(require, 'file')" }) do
      local world = gambeson.world({ mod_memory = 256 << 20 })
      local code = ("%s world:on('test:dive', function() %s end)"):format(dive, call)
      world:load({ name = "diver", files = { ["init.lua"] = code, ["file.lua"] = dive .. " dive()" } })
      expect.mod(world, "calm", "world:on('test:dive', function() world.data.caught = not pcall(error) end)")
      expect.error(function() world:emit("test:dive") end, "diver", "stack overflow")
      equal(world.data.caught, true)
    end
  end
end

function cases.an_error_that_only_mentions_a_limit_is_caught()
  for _, text in ipairs({
    "stack overflow in my parser",
    "init.lua:1: stack overflow",
    "C stack overflow",
    "the world needs more than max_memory (1 bytes)",
    "the mod went past mod_instructions (1)",
  }) do
    local code = [[
      local function deep(n) if n == 0 then return pcall(error, text, 0) end return select(2, pcall(deep, n - 1)) end
      assert(select(2, deep(0)) == text and select(2, deep(150)) == text)
      assert(select(2, xpcall(error, string.upper, text, 0)) == text:upper())]]
    expect.mod(limited_world(), "parser", ("local text = %q %s"):format(text, code))
  end
end

-- How many times the loop's body runs before the mod is cut off.
local function rounds_within_budget(world, preparation, body)
  local rounds = 0
  world:on("test:round", function() rounds = rounds + 1 end)
  local code = "%s world:on('test:go', function(a) while true do %s world:emit('test:round') end end)"
  expect.mod(world, "busy", code:format(preparation, body))
  world.mod_instructions = 1e6
  expect.error(function() world:emit("test:go", world:spawn()) end, "mod_instructions")
  return rounds
end

function cases.our_own_calls_are_charged_by_their_size()
  local function items(size) return ("for i = 1, %d do world:item('item' .. i, {}) end"):format(size) end
  local function emptied(size)
    return ("local t = {} for i = 1, %d do t['k' .. i] = i end for k in pairs(t) do t[k] = nil end"):format(size * 10)
  end
  for body, prepare in pairs({
    ["pcall(a.give, a, 'typo')"] = items,
    ["world:check()"] = items,
    ["world:names('item')"] = items,
    ["next(t)"] = emptied,
  }) do
    local small = rounds_within_budget(gambeson.world(), prepare(30), body)
    local large = rounds_within_budget(gambeson.world(), prepare(3000), body)
    assert(large * 3 < small, ("%s: %d rounds, and %d at 100 times the size"):format(body, small, large))
  end
end

function cases.next_frees_the_slots_of_an_emptied_list()
  local code = [[
    local t = {} for i = 1, 1 << 17 do t[i] = i end for i = 1, 1 << 17 do t[i] = nil end
    assert(next(t) == nil and #t == 0)
    local other = {} for i = 1, 1 << 17 do other[i] = i end]]
  expect.mod(gambeson.world({ mod_memory = 3 << 20 }), "roomy", code)
end

function cases.a_loop_may_ask_whether_its_table_is_empty()
  local code = [[
    local set, rounds = {}, 0
    for i = 1, 2000 do set["key" .. i] = true end
    for key in pairs(set) do
      set[key], rounds = nil, rounds + 1
      if next(set) == nil then assert(rounds == 2000) end
    end]]
  expect.mod(gambeson.world({ mod_instructions = 2e7 }), "drain", code)
end

local function timed_world(seconds) return gambeson.world({ mod_seconds = seconds, mod_instructions = 1e15 }) end

function cases.time_stops_what_instructions_do_not()
  for _, code in ipairs({
    "local text = (' '):rep(1e5) .. '1' while true do local _ = text + 1 end",
    "while true do pcall(function() while true do end end) end",
    "table.move({}, 1, 1e14, 1)",
    "local _ = ('a'):rep(40):find(('a*'):rep(40) .. 'b')",
  }) do
    local world = timed_world(0.02)
    expect.mod(world, "slow", ("world:rule('slow', { on_hit = function() %s end })"):format(code))
    expect.mod(world, "quick", "world:on('hit', function(actor) actor.data.is_heard = true end)")
    local actor = world:spawn()
    expect.error(function() actor:hit(1) end, "slow", "mod_seconds (0.02)")
    expect.list({ actor.health, actor.data.is_heard }, "99 true")
    expect.error(function() expect.mod(world, "loader", code) end, "in mod 'loader'", "mod_seconds")
  end
end

function cases.time_adds_up_over_the_short_hooks_of_a_cause()
  local world = timed_world(0)
  world.max_chain = 1e9
  expect.mod(world, "echo", "world:rule('echo', { on_hit = function(actor) actor:hit(1) end })")
  world.mod_seconds = 0.01
  expect.error(function() world:spawn("default", { health = 1e9 }):hit(1) end, "mod_seconds")
end

function cases.a_short_hook_is_never_timed()
  local world = timed_world(0)
  expect.mod(world, "brief", "world:rule('half', { before_armor = function(_, hit) return hit.amount / 2 end })")
  world.mod_seconds = 1e-12
  local actor = world:spawn("default", { health = 1e6 })
  for _ = 1, 1000 do
    equal(actor:hit(2), 1)
  end
end

function cases.a_mod_does_not_pay_for_the_time_of_a_mod_inside_it()
  local world = timed_world(0)
  expect.mod(world, "inner", "world:item('trap', { on_give = function() while true do end end })")
  local code = "for _ = 1, 2000 do end actor:give('trap') for _ = 1, 2000 do end actor.data.is_done = true"
  expect.mod(world, "outer", ("world:rule('giver', { on_hit = function(actor) %s end })"):format(code))
  world.mod_seconds = 0.3
  local actor = world:spawn()
  expect.error(function() actor:hit(1) end, "inner", "mod_seconds")
  equal(actor.data.is_done, true)
end

-- A world whose mod has filled its memory with a log of hits, and an actor whose `data.runs` counts the logger's runs.
local function world_with_full_log(entry)
  local world = gambeson.world({ mod_memory = 1 << 20 })
  local code = [[
    local log = {}
    world:on("hit", function(actor) actor.data.runs = actor.data.runs + 1 log = log or {} log[#log + 1] = %s end)
    world:on("test:clear", function() log = nil end)]]
  expect.mod(world, "logger", code:format(entry))
  local actor = world:spawn("default", { health = 1e9, data = { runs = 0 } })
  while pcall(actor.hit, actor, 1) do
    assert(actor.data.runs < 1e6)
  end
  for _ = 1, 300 do
    pcall(actor.hit, actor, 1)
  end
  return world, actor
end

function cases.a_hook_that_has_filled_the_memory_fails_without_running()
  for _, entry in ipairs({ "{ 1 }", "true" }) do
    local world, actor = world_with_full_log(entry)
    local runs = actor.data.runs
    for _ = 1, 500 do
      expect.error(function() actor:hit(1) end, "logger", "mod_memory")
    end
    assert(actor.data.runs - runs <= 1)
    world.mod_memory = 8 << 20
    actor:hit(1)
  end
end

function cases.a_mod_can_use_nearly_all_of_its_memory_from_hooks()
  local function entries_until_full(code)
    local world, runs = gambeson.world({ mod_memory = 1 << 20 }), 0
    world:on("test:ran", function() runs = runs + 1 end)
    expect.mod(world, "hoard", ("local list world:on('test:go', function() %s end)"):format(code))
    while pcall(world.emit, world, "test:go") do
      assert(runs < 1e6)
    end
    return runs
  end
  local step = "local garbage = { 1, 2 } list = { list } world:emit('test:ran')"
  assert(entries_until_full(step) > 0.99 * entries_until_full("while true do " .. step .. " end"))
end

function cases.a_hook_runs_again_once_another_has_freed_the_memory()
  local world, actor = world_with_full_log("{ 1 }")
  world:emit("test:clear")
  for _ = 1, 500 do
    actor:hit(1)
  end
end

function cases.greed_for_lua_memory()
  for _, code in ipairs({
    "local text = 'x' while true do text = text .. text end",
    "string.rep('x', 1e9)",
    "pcall(string.rep, 'x', 1e9)",
    "xpcall(string.rep, type, 'x', 1e9)",
    "local list while true do list = { list, 1, 2, 3, 4, 5, 6, 7, 8, 9 } end",
  }) do
    check_contained(code, "mod_memory")
  end
end

function cases.greed_for_core_memory()
  local hoard = "function() for i = 1, 1000 do world.data[tostring(i)] = ('x'):rep(60000) end end"
  for _, call in ipairs({ "(%s)()", "pcall(%s)", "xpcall(%s, type)" }) do
    check_contained(call:format(hoard), "max_memory", gambeson.world({ max_memory = 4 << 20 }))
  end
end

function cases.garbage_is_not_greed()
  expect.mod(
    gambeson.world({ mod_memory = 4 << 20 }),
    "busy",
    "local kept = ('x'):rep(1 << 20) for _ = 1, 100 do local _ = ('y'):rep(1 << 19) end"
  )
end

function cases.just_under_and_just_over(world)
  local function count_to(n) return ("for _ = 1, %d do end"):format(n) end
  world.mod_instructions = 100000
  expect.mod(world, "under", count_to(98000))
  expect.error(function() expect.mod(world, "over", count_to(100100)) end, "over.lua:1:", "mod_instructions (100000)")

  local function hold(kib) return ("kept = {} for i = 1, %d do kept[i] = ('x'):rep(950) end"):format(kib) end
  world.mod_instructions, world.mod_memory = 1e8, 1 << 20
  expect.mod(world, "lean", hold(950))
  expect.error(function() expect.mod(world, "fat", hold(1070)) end, "mod_memory (1048576 bytes)")
  world.mod_memory = 1000
  expect.error(function() expect.mod(world, "empty", "") end, "mod_memory")
end

function cases.the_budget_is_per_cause()
  local world = limited_world()
  expect.mod(
    world,
    "slow",
    [[world:rule("slow", { on_hit = function(actor, hit)
    for _ = 1, 4e5 do end
    actor.data.runs = (actor.data.runs or 0) + 1
  end })]]
  )
  local actor, errors = world:spawn("default", { position = { 0, 0, 0 } }), expect.record(world, "error")
  for _ = 1, 5 do
    actor:hit(1)
  end
  equal(#errors, 0)
  world:on("test:volley", function()
    for _ = 1, 5 do
      actor:hit(1)
    end
  end)
  world:emit("test:volley")
  expect.list({ actor.health, actor.data.runs, #errors }, "90 7 1")
end

return cases
