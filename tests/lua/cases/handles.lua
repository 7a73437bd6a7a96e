-- Actors, items and vitals as Lua values.
local expect = require("expect")
local equal = expect.equal
local cases = {}

function cases.are_stable_keys(world)
  world:item("ring", {})
  local actor = world:spawn("default", { name = "ann" })
  local known = { [actor] = 1, [actor:give("ring")] = 2, [actor.vitals.health] = 3, [actor.data] = 4 }
  collectgarbage()
  local found = world:find("ann")
  expect.list({ known[found], known[found:item("ring")], known[found.vitals.HEALTH], known[found.data] }, "1 2 3 4")
  equal(world:find(actor.id), actor)
  equal(world:actors()[1], actor)
  assert(actor ~= world:spawn() and actor ~= gambeson.world():spawn() and actor ~= actor:item("ring"))
  equal(world:find(1.5), nil)
  equal(world:find("bob"), nil)
end

function cases.tell_their_types(world)
  world:item("ring", {})
  local actor = world:spawn("default", { name = "ann" })
  local values = { world, actor, actor:give("ring"), actor.vitals.health, actor.vitals, actor.data }
  local types, texts = {}, {}
  for i, value in ipairs(values) do
    types[i], texts[i] = gambeson.type(value), tostring(value)
  end
  expect.list(types, "world actor item vital vitals data")
  expect.list(texts, "world actor 1 'ann' item 'ring' vital 'health' vitals data")
  equal(gambeson.type(actor:preview(1)), "hit")
  equal(gambeson.type(io.stdout), nil)
  equal(gambeson.type({}), nil)
end

local function check_remains(actor, item, vital, why)
  expect.list({ actor.valid, actor.id, actor.name, item.valid, item.name, vital.valid }, "false 1 ann false ring false")
  expect.contains(tostring(actor) .. tostring(item), "'ann' (gone)", "'ring' (gone)")
  for _, field in ipairs({ "health", "vitals", "data", "last_hit", "reaction", "dead" }) do
    expect.error(function() return actor[field] end, why)
  end
  expect.error(function() return item.charge end, why)
  expect.error(function() return item.data end, why)
  expect.error(function() return vital.value end, why)
end

function cases.keep_their_names_when_destroyed(world)
  world:item("ring", {})
  local actor = world:spawn("default", { name = "ann" })
  local item, vital = actor:give("ring"), actor.vitals.health
  actor:destroy()
  world:spawn():give("ring")
  check_remains(actor, item, vital, "")
end

function cases.keep_their_names_when_the_world_closes(world)
  world:item("ring", {})
  local actor = world:spawn("default", { name = "ann" })
  local item, vital = actor:give("ring"), actor.vitals.health
  world:close()
  check_remains(actor, item, vital, "the world is closed")
  equal(world.valid, false)
  equal(tostring(world), "world (closed)")
end

function cases.are_returned_even_if_a_hook_ends_them_at_once(world)
  world:effect("potion", { on_give = function(item) item:remove() end })
  world:template("mayfly", { on_spawn = function(actor) actor:destroy() end })
  world:on("spawn", function() collectgarbage() end)
  world:on("remove", function() collectgarbage() end)
  local potion, first, second =
    world:spawn():give("POTION"), world:spawn("MAYFLY"), world:spawn("mayfly", { name = "bob" })
  expect.list(
    { potion.name, potion.valid, first.name, first.id, first.valid, second.name },
    "potion false mayfly 2 false bob"
  )
end

function cases.gear_and_effects_are_listed_apart(world)
  world:item("cap", { absorption = 10, tags = { "light" } })
  world:item("vest", { absorption = 10, priority = 5, charge = 10 })
  world:effect("glow", { tags = { "light" } })
  local actor = world:spawn()
  for _, name in ipairs({ "glow", "cap", "vest" }) do
    actor:give(name)
  end
  expect.list(actor:items(), "cap vest")
  expect.list(actor:items("light"), "cap")
  expect.list(actor:effects(), "glow")
  expect.list(actor:armor(), "vest cap")
  equal(actor:item("light").is_effect, true)
  equal(actor:item("sword"), nil)
  local vest = actor:item("vest")
  vest.charge = 4
  expect.list({ vest:soak(10), vest:soak(10, 20), vest.charge, vest:is("light") }, "9 8 1 false")
end

function cases.vitals_are_a_map(world)
  world:vital("mana", { max = 30 })
  world:vital("Air", {})
  world:template("mage", { vitals = { mana = {}, air = {} } })
  local mage, names = world:spawn("mage"), {}
  for name, vital in pairs(mage.vitals) do
    equal(vital, mage.vitals[name])
    names[#names + 1] = vital
  end
  expect.list(names, "health Air mana")
  equal(mage.vitals.luck, nil)
  equal(mage.vitals[1], nil)
  local mana = mage.vitals.mana
  mana.value = 20
  expect.list({ mana:remove(5), mana:add(100), mana.value, mana.fatal }, "5 15 30 false")
end

function cases.verbs_return_what_happened(world)
  world:template("climber", { fall = {}, reaction = {} })
  local actor = world:spawn("climber")
  expect.list({ actor:fall(600) }, "43.5 false")
  expect.list({ actor:land(0) }, "0 false")
  equal(actor:heal(100, { cap = 60 }), 3.5)
  actor:hit(1, nil, { bone = "head", direction = { 0, 1, 0 }, impulse = 9 })
  expect.list(
    { actor.last_hit.bone, actor.last_hit.direction.y, actor.reaction.impulse, actor.reaction.weight },
    "head 1 9 1"
  )
  equal(actor.last_hit.location, nil)
  expect.list({ actor:revive(), actor:kill({ type = "fell" }), actor:kill(), actor:revive(7) }, "false true false true")
  equal(actor.health, 7)
  equal(actor.reaction, nil)
end

return cases
