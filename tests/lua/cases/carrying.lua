-- Stowed items, heals and kinds of actors as Lua values.
local expect = require("expect")
local equal = expect.equal
local cases = {}

function cases.stowed_items_are_listed_and_found(world)
  world:item("arrow", { tags = { "ammo" } })
  world:item("ring", {})
  local actor = world:spawn()
  local ring = actor:give("ring", { stowed = true })
  for _ = 1, 1000 do
    actor:give("arrow", { stowed = true })
  end
  expect.list({ #actor:stowed(), #actor:stowed("ammo"), #actor:stowed("sword"), #actor:items() }, "1001 1000 0 0")
  assert(rawequal(actor:stowed()[1], ring) and rawequal(actor:find_item(ring.id), ring))
  for _, id in ipairs({ 0, -1, 1.5, 1e30, ring.id + 5000 }) do
    equal(actor:find_item(id), nil)
  end
  expect.error(function() actor:find_item("ring") end, "the item's id must be a number")
  expect.error(function() actor:stowed(1) end, "must be a string")
  local id = ring.id
  ring:remove()
  expect.list({ ring.id == id, ring.valid }, "true false")
end

function cases.equip_and_move_say_when_they_are_queued(world)
  world:item("ring", {})
  local actor, chest = world:spawn(), world:spawn()
  local ring = actor:give("ring")
  expect.list({ ring:move(chest), ring.owner == chest, ring:equip() }, "true true true")
  expect.error(function() ring:move() end, "the new owner must be an actor")
  expect.error(function() ring:move(gambeson.world():spawn()) end, "another world")
  actor:on("hit", function()
    equal(ring:move(actor), nil)
    equal(ring:equip(), nil)
  end)
  actor:hit(1)
  expect.list({ ring.owner == actor, ring.stowed }, "true false")
end

function cases.a_heal_stays_readable(world)
  world:item("salve", {})
  world:rule("halve", { before_heal = function(_, heal) return heal.amount / 2 end })
  local actor, medic, kept = world:spawn("default", { health = 90 }), world:spawn(), nil
  local salve = medic:give("salve")
  world:on("heal", function(_, _, heal) kept = heal end)
  actor:heal(30, { source = medic, item = salve })
  expect.list({ kept.raw, kept.amount, kept.healed, kept.overheal, kept.source == medic }, "30 15 10 5 true")
  medic:destroy()
  salve = nil
  collectgarbage()
  expect.list(
    { kept.item, kept.target == actor, tostring(kept), gambeson.type(kept), salve },
    "salve true heal of 15 heal"
  )
  equal(kept.source, nil)
  expect.error(function() kept.amount = 1 end, "return the new amount")
  expect.error(function() return kept.heald end, "did you mean 'healed'")
  expect.error(function() actor:heal(1, { source = "medic" }) end, "the source must be an actor")
end

function cases.actors_are_listed_by_kind(world)
  world:template("wolf", { tags = { "beast" } })
  world:spawn()
  local wolf = world:spawn("wolf")
  expect.list(world:actors("beast"), "wolf")
  expect.list({ wolf:is("wolf"), wolf:is("bird"), #world:actors("bird"), #world:actors() }, "true false 0 2")
  expect.error(function() world:actors({}) end, "must be a string")
end

function cases.a_mod_cannot_read_the_revision(world)
  expect.mod(world, "spy", 'world:on("spawn", function(actor) return actor.revision end)')
  expect.error(function() world:spawn() end, "a mod cannot read an actor's revision")
  equal(math.type(world:find(1).revision), "integer")
end

return cases
