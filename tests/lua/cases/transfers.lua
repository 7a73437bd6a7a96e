-- Exports, snapshots and digests as they cross between Lua and the core.
local expect = require("expect")
local equal = expect.equal
local cases = {}

function cases.an_import_says_what_it_dropped(world)
  world:item("ring", {})
  local actor = world:spawn("default", { name = "ann" })
  actor:give("ring")
  equal(select("#", world:import(actor:export())), 1)
  local other = gambeson.world()
  expect.error(function() other:import(actor:export()) end, "ring")
  local imported, dropped = other:import(actor:export(), { drop_missing = true })
  expect.list({ imported, #imported:items(), table.unpack(dropped) }, "ann 0 ring")
end

function cases.wrong_arguments_are_refused(world)
  local bytes, save = world:spawn():export(), world:save()
  expect.error(function() world:import(world:find(1)) end, "the export must be a string, got actor")
  expect.error(function() world:import(save) end, "transfers.lua:")
  expect.error(function() world:restore(bytes) end, "transfers.lua:")
  expect.error(function() world:import(bytes, { keep_handles = true }) end, "unknown option 'keep_handles'")
  expect.error(function() world:import(bytes, { drop_missing = 1 }) end, "drop_missing must be a boolean")
  expect.error(function() world:restore(save, { keep_handles = "yes" }) end, "keep_handles must be a boolean")
  equal(world:save(), save)
end

function cases.a_kept_handle_shows_the_snapshots_actor(world)
  local mine, server = world:spawn("default", { name = "ann" }), gambeson.world()
  server:spawn("default", { name = "a much longer name", health = 7 })
  world:restore(server:save(), { keep_handles = true })
  assert(rawequal(world:find(1), mine))
  expect.list({ mine.name, mine.health, tostring(mine) }, "a much longer name 7 actor 1 'a much longer name'")
end

function cases.a_mod_cannot_move_actors_between_worlds(world)
  expect.error(function() expect.mod(world, "ferry", 'world:import("")') end, "a mod cannot import")
  expect.mod(world, "spy", 'world:on("spawn", function(actor) actor:export() end)')
  expect.error(function() world:spawn() end, "a mod cannot export")
end

return cases
