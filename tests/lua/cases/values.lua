-- How values cross between Lua and the core.
local expect = require("expect")
local equal = expect.equal
local cases = {}

function cases.whole_numbers_are_integers(world)
  local actor = world:spawn()
  equal(actor:hit(25.0), 25)
  equal(actor:hit(0.5), 0.5)
  equal(actor.health, 74.5)
  equal(actor:heal(0.5), 0.5)
  equal(actor.health, 75)
  equal(world.time, 0)
  actor.data.count = 2.0
  equal(actor.data.count, 2)
end

function cases.vectors_go_in_two_ways_and_come_out_one(world)
  local actor = world:spawn("default", { position = { 1, 2.5, 3 } })
  equal(actor.position.y, 2.5)
  actor.position = { x = 4, y = 5, z = 6 }
  equal(actor.position.z, 6)
  actor.position = { 1, 2 }
  equal(actor.position.z, 0)
  expect.error(function() actor.position = { 1 } end, "position")
  expect.error(function() actor:hit(1, nil, { direction = "up" }) end, "direction")
  actor.position = nil
  equal(actor.position, nil)
end

function cases.data_holds_plain_values_in_key_order(world)
  local actor, friend = world:spawn(), world:spawn()
  for _, data in ipairs({ world.data, actor.data }) do
    data.zeal, data.friend, data.bytes, data.angry = 3, friend, "a\0b", false
    equal(data.friend, friend)
    equal(data.bytes, "a\0b")
    equal(data.angry, false)
    local keys = {}
    for key in pairs(data) do
      keys[#keys + 1] = key
      data[key] = nil
    end
    expect.list(keys, "angry bytes friend zeal")
    equal(data.zeal, nil)
  end
  actor.data.friend = friend
  friend:destroy()
  equal(actor.data.friend, nil)
end

function cases.data_refuses_other_values(world)
  local data = world.data
  expect.error(function() data.x = print end, "function")
  expect.error(function() data.x = {} end, "'x'")
  expect.error(function() data.x = world end, "world")
  expect.error(function() data.x = coroutine.create(print) end, "thread")
  expect.error(function() data.x = gambeson.world():spawn() end, "another world")
  expect.error(function() data[1] = 1 end, "must be a string, got number")
  expect.error(function() data["a\0b"] = 1 end, "zero byte", "'a\\x00b'")
  equal(pairs(data)(data), nil)
end

function cases.a_data_map_serves_as_a_table(world)
  world:item("ring", {})
  local dropped = world:spawn():give("ring", { data = { engraving = "ours", uses = 2 } })
  local found = world:spawn():give("ring", { data = dropped.data })
  equal(found.data.engraving, "ours")
  equal(found.data.uses, 2)
end

function cases.odd_tables_are_refused_by_name(world)
  local cycle = {}
  cycle.self, cycle.again = cycle, cycle
  expect.error(function() world:item("a", { data = cycle }) end, "data")
  expect.error(function() world:item("a", { tags = { "x", y = 1 } }) end, "tags", "mixes")
  expect.error(function() world:item("a", { tags = { "x", nil, "z" } }) end, "tags", "holes")
  expect.error(function() world:item("a", { data = { [true] = 1 } }) end, "data", "not strings")
  expect.error(function() world:item("a", { ["charge\0"] = 1 }) end, "zero byte")
  expect.error(function() world:item("a", { tags = { "x\0y" } }) end, "tags")
  expect.error(function() world:item("a\0b", {}) end, "zero byte")
  local wide = {}
  for i = 1, 100 do
    wide[i] = wide
  end
  expect.error(function() world:item("a", { tags = wide }) end, "too large")
  equal(#world:names("item"), 0)
end

function cases.the_first_error_is_the_first_by_name(world)
  local slips = {}
  for i = 10, 60 do
    slips["slip" .. i] = i
  end
  expect.error(function() world:item("a", slips) end, "'slip10'")
  expect.error(function() world:spawn():hit(1, nil, slips) end, "'slip10'")
  slips[1] = true
  expect.error(function() world:spawn():hit(1, nil, slips) end, "the key must be a name, got number")
end

function cases.large_definitions_cross_whole(world)
  local bones = {}
  for i = 1, 500 do
    bones["bone_" .. i] = i
  end
  world:skeleton("centipede", { bones = bones })
  world:template("beast", { skeleton = "centipede", vitals = { health = { max = 1e9 } } })
  local beast = world:spawn("beast")
  for _ = 1, 2 do -- more names than the cache holds
    for i = 1, 500 do
      equal(beast:hit(1, "generic", "bone_" .. i), i)
    end
    collectgarbage()
  end
  equal(world:describe("skeleton", "centipede").bones.bone_499, 499)
end

function cases.describe_gives_fields_and_layers(world)
  local line = debug.getinfo(1).currentline + 1
  world:item("ward", { tags = { "magic" }, absorption = { fell = 10 }, absorb = function() end })
  world:patch("item", "ward", { charge = 5 })
  local fields, layers = world:describe("item", "WARD")
  expect.contains(fields.absorb, "values.lua:" .. line)
  expect.list(fields.tags, "magic")
  equal(#layers, 2)
  equal(layers[2].origin, "host")
  equal(layers[2].fields.charge, 5)
  expect.contains(layers[1].where, "values.lua:" .. line)
  equal(world:describe("item", "nothing"), nil)
  equal(world:spawn():give("ward").absorption.fell, 10)
end

function cases.check_gives_messages_with_places(world)
  equal(#world:check(), 0)
  world:item("vest", { absorption = 0.75 })
  expect.contains(world:check()[1], "values.lua:", "absorption")
end

function cases.random_is_like_math_random(world)
  local other = gambeson.world({ seed = 7 })
  world:seed(7)
  equal(world:random(), other:random())
  equal(math.type(world:random()), "float")
  equal(world:random(1), 1)
  equal(world:random(-4, -4), -4)
  equal(math.type(world:random(0)), "integer")
  expect.error(function() world:random(2, 1) end)
  expect.error(function() world:random(1.5) end, "integer", "1.5")
  expect.error(function() world:random(1, 2, 3) end, "at most 2")
end

function cases.saves_and_hashes_are_strings(world)
  world:item("ring", {})
  world:spawn():give("ring")
  local save, hash = world:save(), world:hash()
  assert(hash:match("^" .. ("%x"):rep(16) .. "$"))
  world:tick(1)
  equal(select("#", world:restore(save)), 0)
  equal(world:hash(), hash)
  expect.list(gambeson.world():restore(save, { drop_missing = true }), "ring")
  expect.error(function() world:restore(save, { drop_missing = 1 }) end, "boolean")
end

function cases.try_passes_values_and_errors_through(world)
  local actor, problem = world:spawn(), {}
  expect.list({ world:try(actor.hit, actor, 30) }, "30 false")
  equal(select("#", world:try(function() return nil, nil end)), 2)
  equal(select(2, pcall(world.try, world, error, problem)), problem)
  expect.error(coroutine.wrap(function() world:try(coroutine.yield) end), "yield")
  equal(actor.health, 100)
  assert(world:save(), "no try is left open")
end

return cases
