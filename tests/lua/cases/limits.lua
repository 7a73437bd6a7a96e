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

function cases.an_error_that_only_mentions_a_limit_is_caught()
  local world = limited_world()
  expect.mod(world, "parser", "assert(not pcall(error, 'stack overflow in my parser'))")
  expect.list(world:mods(), "parser")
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
