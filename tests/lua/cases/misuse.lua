-- Every method and field, given everything that it was not meant for.
local expect = require("expect")
local internal = require("gambeson.internal")
local cases = {}

local function objects_of(world)
  world:item("ring", { charge = 5 })
  local actor, heal = world:spawn(), nil
  local stop_listening = world:on("overheal", function(_, _, seen) heal = seen end)
  actor:heal(1)
  stop_listening()
  return {
    heal = heal,
    world = world,
    actor = actor,
    item = actor:give("ring"),
    vital = actor.vitals.health,
    hit = actor:preview(1),
  }
end

local function stale_objects(world)
  local actor = world:spawn()
  local objects = { actor = actor, item = actor:give("ring"), vital = actor.vitals.health }
  actor:destroy()
  return objects
end

local function closed_objects()
  local objects = objects_of(gambeson.world())
  objects.world:close()
  return objects
end

local function each_member(objects, group, visit)
  for type_name, object in pairs(objects) do
    for _, name in ipairs(internal.members(type_name)[group]) do
      visit(object, name, type_name)
    end
  end
end

local function rubbish(world)
  local cycle = {}
  cycle[1], cycle.source = cycle, cycle
  local values =
    { false, -1, 0 / 0, math.huge, math.mininteger, "", "\0", ("long"):rep(99), {}, cycle, io.stdout, error }
  for _, objects in ipairs({ stale_objects(world), objects_of(gambeson.world()), closed_objects() }) do
    table.move({ objects.actor, objects.item, { source = objects.actor } }, 1, 3, #values + 1, values)
  end
  return values
end

local always_readable = { valid = true, id = true, name = true }
local plausible = { {}, { 1 }, { "ring" }, { "hit", type }, { "item", "ring", {} }, { type }, { "a:b" } }

local function check_all_is_refused(objects, why)
  each_member(objects, "methods", function(object, name)
    for _, arguments in ipairs(plausible) do
      assert(not pcall(object[name], object, table.unpack(arguments)), name)
    end
  end)
  each_member(objects, "fields", function(object, name)
    if always_readable[name] then return assert(object[name] ~= nil) end
    expect.error(function() return object[name] end, why)
    expect.error(function() object[name] = 1 end)
  end)
end

function cases.after_close() check_all_is_refused(closed_objects(), "the world is closed") end

function cases.stale_handles(world)
  objects_of(world)
  check_all_is_refused(stale_objects(world), "")
end

function cases.the_wrong_self(world)
  local objects = objects_of(world)
  each_member(objects, "methods", function(object, name, type_name)
    expect.error(function() object[name]() end, "before the colon")
    for _, wrong in ipairs({ 1, "text", {}, io.stdout, world.data, objects[type_name == "hit" and "item" or "hit"] }) do
      expect.error(function() object[name](wrong, 1) end, "before the colon")
    end
  end)
end

function cases.metamethods_called_directly(world)
  local objects = objects_of(world)
  objects.data, objects.vitals = world.data, objects.actor.vitals
  for _, object in pairs(objects) do
    for _, metamethod in pairs(debug.getmetatable(object)) do
      for _, wrong in ipairs({ 1, {}, io.stdout }) do
        pcall(metamethod, wrong, "valid", wrong)
        pcall(metamethod)
      end
    end
  end
  expect.equal(objects.actor:hit(1), 1)
end

-- Whatever is refused gets a message with the script's line, and changes nothing.
local function bombard(world)
  local objects = objects_of(world)
  local values = rubbish(world)
  local save, hash = world:save(), world:hash()
  local function attempt(name, ...)
    local succeeded, message = pcall(...)
    if succeeded then return world:restore(save) end
    if name == "try" or name == "odds" or name == "queue" then return end -- they pass on what their function raises
    expect.contains(message, "misuse.lua:")
    assert(world:hash() == hash, name)
  end
  each_member(objects, "methods", function(object, name)
    if name == "close" or name == "on" then return end
    for _, arguments in ipairs(plausible) do
      for _, value in ipairs(values) do
        local list = { table.unpack(arguments) }
        list[#list + 1] = value
        attempt(name, object[name], object, table.unpack(list))
        attempt(name, object[name], object, 1, nil, value, value)
      end
    end
  end)
  each_member(objects, "fields", function(object, name)
    for _, value in ipairs(values) do
      attempt(name, function() object[name] = value end)
    end
  end)
  return world:spawn():hit(1)
end

function cases.wrong_arguments(world) expect.equal(bombard(world), 1) end

function cases.wrong_arguments_during_collection(world)
  local result
  setmetatable({}, { __gc = function() result = select(2, pcall(bombard, world)) end })
  collectgarbage()
  expect.equal(result, 1)
end

function cases.wrong_listeners(world)
  objects_of(world)
  for _, value in ipairs(rubbish(world)) do
    expect.error(function() world:on(value, print) end)
    if value ~= error then expect.error(function() world:spawn():on("hit", value) end, "function") end
  end
end

function cases.handles_of_another_world(world)
  local mine, theirs = objects_of(world), objects_of(gambeson.world())
  for _, call in ipairs({
    function() mine.actor:hit(1, nil, nil, theirs.actor) end,
    function() mine.actor:preview(1, nil, { item = theirs.item }) end,
    function() mine.actor:kill({ source = theirs.actor }) end,
    function() mine.actor:give("ring", { source = theirs.actor }) end,
    function() world:spawn("default", { data = { friend = theirs.actor } }) end,
    function() world:blast({ at = { 0, 0, 0 }, radius = 1, amount = 1, targets = { theirs.actor } }) end,
    function() world:emit("a:b", theirs.actor) end,
  }) do
    expect.error(call, "another world")
  end
end

return cases
