-- What a slip in a call is told.
local expect = require("expect")
local equal = expect.equal
local cases = {}

function cases.errors_give_the_scripts_line(world)
  local actor = world:spawn()
  local place = debug.getinfo(1).source:sub(2) .. ":" .. debug.getinfo(1).currentline + 1 .. ": "
  local from_core, from_binding = select(2, pcall(actor.hit, actor, -1)), select(2, pcall(actor.hit, actor))
  equal(from_core:sub(1, #place), place)
  equal(from_binding, place .. "the amount must be a number, got no value")
end

function cases.a_dot_for_a_colon(world)
  local actor = world:spawn()
  expect.error(function() actor.hit(10) end, "actor:hit(...)", "':'")
  expect.error(function() world.spawn() end, "world:spawn(...)")
  expect.error(function() world.describe("item", "x") end, "world:describe(...)")
  expect.error(function() actor.vitals.health.add(1) end, "vital:add(...)")
  expect.error(function() gambeson:world() end, "gambeson.world(...)")
end

function cases.nothing_is_coerced(world)
  local actor = world:spawn()
  expect.error(function() actor:hit("10") end, "the amount must be a number, got string")
  expect.error(function() actor:hit(10, 5) end, "the damage type must be a string, got number")
  expect.error(function() actor:hit(10, nil, actor) end, "the bone must be a string, got actor")
  expect.error(function() actor:hit(10, nil, nil, "me") end, "the source must be an actor, got string")
  expect.error(function() actor:hit(10, { bone = "head" }) end, "actor:hit(10, nil, {...})")
  expect.error(function() actor.health = "10" end, "health")
  expect.error(function() world:tick("1") end, "number")
  expect.error(function() world:spawn({ name = "x" }) end, 'world:spawn("default"')
  expect.error(function() actor:hit(10, nil, {}, actor) end, "{source = ...}")
  equal(actor.health, 100)
end

function cases.unknown_members_name_the_nearest(world)
  local actor = world:spawn()
  expect.error(function() return actor.helth end, "'helth'", "did you mean 'health'?")
  local runners = gambeson.world()
  runners:use("last_template")
  expect.error(function() return runners:spawn("player").stamina end, "'stamina'", "actor.vitals['stamina'].value")
  expect.error(function() actor.teem = "red" end, "did you mean 'team'?")
  expect.error(function() world:spwan() end, "did you mean 'spawn'?")
  expect.error(function() return actor.vitals.health.xyzzy_plugh end, "known: value, max")
  expect.error(function() return actor[1] end, "must be a name")
  expect.error(function() return actor["\27[2J" .. ("x"):rep(200)] end, "'\\x1B[2J", "...'")
end

function cases.unknown_options_name_the_nearest(world)
  local actor = world:spawn()
  expect.error(function() actor:hit(1, nil, { bon = "head" }) end, "'bon'", "'bone'")
  expect.error(function() actor:heal(1, { cpa = 1 }) end, "'cap'")
  expect.error(function() actor:kill({ sorce = actor }) end, "'source'")
  expect.error(function() world:blast({ radios = 1 }) end, "'radius'")
  expect.error(function() world:restore("", { drop_mising = true }) end, "'drop_missing'")
  expect.error(function() gambeson.world({ sed = 1 }) end, "'seed'")
  expect.error(function() world:names("iten") end, "'item'")
end

function cases.read_only_members(world)
  local actor = world:spawn()
  expect.error(function() actor.dead = true end, "actor.dead is read-only")
  expect.error(function() actor.hit = print end, "method")
  expect.error(function() world.time = 1 end, "world.time is read-only")
  expect.error(function() actor.vitals.health = 1 end, "health.value")
  equal(getmetatable(actor), false)
end

function cases.a_world_takes_its_settings()
  local world = gambeson.world({ friendly_fire = 0.5, gravity = 10, max_chain = 7, mod_memory = 1 << 20, trace = true })
  expect.list(
    { world.friendly_fire, world.gravity, world.max_chain, world.mod_memory, world.trace },
    "0.5 10 7 1048576 true"
  )
  assert(world.memory > 0)
  expect.error(function() gambeson.world({ gravity = -1 }) end, "gravity")
  expect.error(function() gambeson.world({ seed = 0.5 }) end, "seed")
  expect.error(function() gambeson.world(5) end, "must be a table")
end

function cases.a_blast_checks_its_parts(world)
  local near, far =
    world:spawn("default", { position = { 0, 0, 0 } }), world:spawn("default", { position = { 5, 0, 0 } })
  local function blast(targets)
    return world:blast({
      at = { 0, 0, 0 },
      radius = 9,
      amount = 20,
      inner = 1,
      min = 4,
      falloff = 2,
      targets = targets,
    })
  end
  equal(blast({}), 0)
  equal(blast({ far }), 1)
  expect.list({ near.health, far.health }, "100 92")
  equal(blast(), 2)
  expect.error(function() blast(far) end, "targets must be a list, got actor")
  expect.error(function() blast({ [far] = true }) end, "targets must be a list")
  expect.error(function() blast({ far, 5 }) end, "must be an actor")
  expect.error(function() world:blast({ radius = 1, amount = 1 }) end, "'at'")
  expect.error(function() world:blast({ at = { 0, 0, 0 }, amount = 1 }) end, "'radius'")
end

return cases
