-- What a mod can see and do.
local expect = require("expect")
local equal = expect.equal
local cases = {}

-- Runs `code` in a mod's listener, and returns its result.
local function in_mod(code, world)
  world = world or gambeson.world()
  expect.mod(
    world,
    "probe",
    ("world:on('test:run', function() world.data.result = (function() %s end)() end)"):format(code)
  )
  world:emit("test:run")
  return world.data.result
end

function cases.has_exactly_these_globals()
  local function keys_of(name)
    return in_mod(
      ("local keys = {} for key in pairs(%s) do keys[#keys + 1] = key end return table.concat(keys, ' ')"):format(name)
    )
  end
  equal(
    keys_of("_G"),
    "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen "
      .. "rawset require select setmetatable string table tonumber tostring type utf8 world xpcall"
  )
  equal(
    keys_of("math"),
    "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf pi "
      .. "rad random sin sqrt tan tointeger type ult"
  )
  equal(
    keys_of("string"),
    "byte char find format gmatch gsub len lower match pack packsize rep reverse sub unpack upper"
  )
  equal(keys_of("table"), "concat insert move pack remove sort unpack")
  equal(keys_of("utf8"), "char charpattern codepoint codes len offset")
  equal(in_mod("return getmetatable('').__index == string and not getmetatable(world)"), true)
end

function cases.cannot_do_the_hosts_work(world)
  for _, code in ipairs({
    "world:load('x')",
    "world:load_all('x')",
    "world:reload('x')",
    "world:unload('x')",
    "world:tick(1)",
    "world:save()",
    "world:restore('')",
    "world:seed(1)",
    "world:close()",
    "world.max_chain = 5",
    "world.max_memory = 1e12",
    "world.mod_instructions = 1e12",
    "world.mod_memory = 1e12",
    "world.mod_seconds = 0",
    "world:configure('x', {})",
    "setmetatable({}, { __gc = false })",
    "string.format('%5p', 'text')",
  }) do
    expect.error(function() expect.mod(world, "eager", code) end, "eager.lua:1: a mod cannot")
    expect.error(function() in_mod(code) end, "a mod cannot")
  end
end

function cases.math_random_is_the_worlds_generator()
  local twin = gambeson.world({ seed = 3 })
  equal(
    in_mod("return math.random(1000) + math.random()", gambeson.world({ seed = 3 })),
    twin:random(1000) + twin:random()
  )
end

function cases.pairs_has_a_fixed_order()
  local code = [[
    local old, young, closure = {}, {}, function() end
    local first, second = world:spawn(), world:spawn()
    local t = { [closure] = "closure", [young] = "young", [old] = "old", [second] = "second", [first] = "first",
      [type] = "type", [true] = "true", [false] = "false", b = "b", ab = "ab", a = "a", B = "B", [2.5] = "2.5",
      [require] = "require",
      [-1] = "-1", [math.maxinteger] = "max", [math.maxinteger - 1] = "less", "1", "2" }
    local order = {}
    for _, value in %s do order[#order + 1] = value end
    return table.concat(order, " ")]]
  local order = "-1 1 2 2.5 less max B a ab b false true first second require old young closure type"
  equal(in_mod(code:format("pairs(t)")), order)
  equal(in_mod(code:format("next, t")), order)
end

function cases.pairs_allows_what_lua_allows()
  equal(
    in_mod([[
    local t, seen = { a = 1, b = 2, c = 3, d = 4 }, ""
    for key in pairs(t) do
      t[key], t.c = nil, nil
      seen = seen .. key .. "("
      for inner in pairs(t) do seen = seen .. inner end
      seen = seen .. ")"
    end
    t.x, t.z = 1, 1
    for key in pairs(t) do if key == "z" then break end end
    t.y = 1
    for key in pairs(t) do seen = seen .. key end
    for key in pairs(setmetatable({}, { __pairs = function() return next, { own = 1 } end })) do seen = seen .. key end
    return seen .. tostring(next({})) .. tostring(pcall(pairs, 5))]]),
    "a(bd)b(d)d()xyzownnilfalse"
  )
  equal(
    in_mod([[
    local t, seen = { a = 1, b = 2, c = 3, d = 4 }, ""
    for key in pairs(t) do
      if key == "b" then t.c = nil end
      seen = seen .. key
    end
    return seen]]),
    "abd"
  )
end

function cases.pairs_orders_views_by_their_owners_and_not_by_age()
  local code = [[
    local first, second = world:spawn(), world:spawn("two")
    local item = first:give("cloak")
    local views = {
      function() return first.data end, function() return item.data end, function() return second.data end,
      function() return second.vitals.health end, function() return second.vitals.mana end }
    local t, order = {}, ""
    for i = %s do t[views[i]()] = i end
    for _, i in pairs(t) do order = order .. i end
    return order]]
  local function order_when_made(range)
    local world = gambeson.world()
    world:item("cloak", {})
    world:vital("mana", {})
    world:template("two", { vitals = { mana = {} } })
    return in_mod(code:format(range), world)
  end
  equal(order_when_made("1, 5"), order_when_made("5, 1, -1"))
end

function cases.a_preview_leaves_nothing_behind_in_the_sandbox()
  local code = [[
    local named_at_load, t = {}, { a = 1, c = 1, d = 1 }
    local name = tostring(named_at_load)
    world:damage_type("peek", { on_hit = function() tostring({}) next(t, "a") end })
    world:damage_type("note", { on_hit = function(actor)
      t.b = 1
      actor.data.note = table.concat({ tostring({}), tostring(named_at_load), name, (next(t, "a")) }, ", ")
    end })]]
  for previews = 0, 1 do
    local world = gambeson.world()
    expect.mod(world, "notes", code)
    local actor = world:spawn()
    if previews > 0 then actor:preview(1, "peek") end
    actor:hit(1, "note")
    equal(actor.data.note, "table: 2, table: 1, table: 1, b")
  end
end

function cases.sort_is_stable()
  equal(
    in_mod([[
    local list = {}
    for i = 1, 1001 do list[i] = i end
    table.sort(list, function(left, right) return left % 7 < right % 7 end)
    for i = 2, #list do assert(list[i - 1] % 7 < list[i] % 7 or list[i - 1] + 7 == list[i]) end
    local words = { "pear", "fig", "apple" }
    table.sort(words)
    table.sort({})
    assert(not pcall(table.sort, { 1, "a" }))
    return table.concat(words, " ") .. #list]]),
    "apple fig pear1001"
  )
end

function cases.shows_no_addresses()
  equal(
    in_mod([[
    local t, named = {}, setmetatable({}, { __tostring = function() return "named" end })
    return tostring(t) .. (" %d%% %s %-9s %s"):format(5, print, t, named)]]),
    "table: 1 5% function: 2 table: 1  named"
  )
  equal(in_mod("return tostring(setmetatable({}, { __name = 'Sword' }))"), "Sword: 1")
  equal(in_mod("return select('#', print('printed by a mod:', {}, 1))"), 0)
end

function cases.protected_calls_work_as_usual()
  equal(
    in_mod([[
    local results = { pcall(math.max, 1, 2) }
    table.move({ xpcall(error, function(message) return message .. "!" end, "no", 0) }, 1, 2, 3, results)
    table.move({ xpcall(select, error, 2, "a", "b") }, 1, 2, 5, results)
    return ("%s "):rep(6):format(table.unpack(results))]]),
    "true 2 false no! true b "
  )
end

function cases.setmetatable_refuses_a_circle_of_calls()
  for _, code in ipairs({
    "local C = {} C.__call = C setmetatable(C, C)",
    "local a, b = {}, {} setmetatable(a, { __call = b }) setmetatable(b, { __call = a })",
    "local t = type for _ = 1, 101 do t = setmetatable({}, { __call = t }) end",
  }) do
    expect.error(function() in_mod(code) end, "probe.lua:1:", "__call leads from table to table")
  end
  equal(in_mod("local t = rawlen for _ = 1, 100 do t = setmetatable({ 1 }, { __call = t }) end return t()"), 1)
end

function cases.metered_functions_give_the_usual_results()
  local code = [[
    local list = { "a", "b" }
    table.insert(list, 1, "c") table.insert(list, "d") table.remove(list, 2) table.remove(list)
    for key, value in ("a=1, b=22"):gmatch("(%w+)=(%d+)") do list[#list + 1] = key .. value end
    return table.concat({ table.concat(list, ","), ("ab"):rep(2, "-"), ("x"):rep(0), ("hello"):find("l", -2, true),
      tostring(("a"):find("a", 9)), ("  pad "):match("^%s*(.-)%s*$"), (("f(a(b))"):gsub("%b()", "[]")),
      tonumber("ff", 16), utf8.len("é"), ("A"):byte(), table.pack(1, 2).n,
      select(2, pcall(string.find, "a", "[a")) }, " ")]]
  equal(in_mod(code):gsub("%S*:%d+: ", ""), load(code)())
end

function cases.a_failing_listener_does_not_stop_the_hosts(world)
  expect.mod(world, "broken", 'world:on("hit", function() error("oops") end)')
  local hits, errors = expect.record(world, "hit"), expect.record(world, "error")
  world:spawn():hit(1)
  equal(#hits, 1)
  expect.contains(errors[1], "broken.lua:1", "oops")
end

return cases
