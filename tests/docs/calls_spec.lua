-- The signatures and the fixed limits in the API's description hold when they are used.
local gambeson = require("gambeson") -- first, as it makes the others loadable

local types = require("tests.docs.described_types")

describe("the described signatures", function()
  local MOD = "scripts/mods/doom"
  local world, actor, item

  before_each(function()
    world = gambeson.world()
    world:item("vest", { absorption = 50, charge = 100 })
    world:effect("glow", {})
    world:stat("luck", {})
    actor = world:spawn()
    item = actor:give("vest")
    actor:give("glow")
  end)

  -- The arguments of one call for each signature. What is not listed is called with none.
  local function sample_calls(path)
    local samples = {
      ["world:patch"] = { { "item", "vest", {} } },
      ["world:describe"] = { { "item", "vest" } },
      ["world:patch_from"] = { { "item", "tests/docs/armor.csv", { columns = { patched = "name" } } } },
      ["world:define_from"] = { { "item", "tests/docs/armor.csv", { columns = { name = "name" } } } },
      ["world:names"] = { { "item" } },
      ["world:spawn"] = { { "default", {} } },
      ["world:find"] = { { 1 } },
      ["world:blast"] = { { { at = { 0, 0, 0 }, radius = 1, amount = 1 } } },
      ["world:tick"] = { { 0.5 } },
      ["world:random"] = { { 1, 6 } },
      ["world:seed"] = { { 1 } },
      ["world:on"] = { { "hit", print } },
      ["world:emit"] = { { "a:b", actor, { far = true } } },
      ["world:try"] = { { type, 1 } },
      ["world:queue"] = { { os.clock } },
      ["actor:slot"] = { { "head" } },
      ["world:restore"] = { { world:save(), { drop_missing = true } } },
      ["world:use"] = { { "ut99" } },
      ["world:configure"] = { { "doom", { fast = true } } },
      ["world:load"] = { { MOD } },
      ["world:load_all"] = { { "scripts/mods" } },
      ["actor:hit"] = {
        { 1, "fell", "head", actor },
        { 1, "fell", { bone = "head", bypass = { "avoid" } } },
        { { fell = 1, generic = 2 }, "head", actor },
        { { { 1, "fell" }, { amount = 2, type = "generic" } }, { bone = "head" } },
      },
      ["world:actors"] = { { "default" } },
      ["world:import"] = { { actor:export(), { drop_missing = true } } },
      ["world:odds"] = { { function() return world:random(2) end, { rounds = 1 } } },
      ["actor:find_item"] = { { item.id } },
      ["item:move"] = { { actor } },
      ["actor:stat"] = { { "luck" } },
      ["hit:amount_of"] = { { "fell" } },
      ["world:chance"] = { { 50 } },
      ["actor:heal"] = { { 1, { cap = 150 } } },
      ["actor:kill"] = { { { source = actor } } },
      ["actor:revive"] = { { 50 } },
      ["actor:fall"] = { { 500 } },
      ["actor:give"] = { { "vest", { charge = 1 } } },
      ["actor:item"] = { { "vest" } },
      ["actor:armor"] = { { "fell", "head" } },
      ["vital:add"] = { { 1 } },
      ["item:is"] = { { "vest" } },
      ["item:soak"] = { { 10, 50 } },
    }
    for alike, model in pairs({
      ["actor:preview"] = "actor:hit",
      ["actor:land"] = "actor:fall",
      ["actor:tick"] = "world:tick",
      ["actor:on"] = "world:on",
      ["actor:items"] = "actor:item",
      ["actor:stowed"] = "actor:item",
      ["actor:is"] = "item:is",
      ["item:spend"] = "vital:add",
      ["vital:remove"] = "vital:add",
      ["hit:is"] = "item:is",
    }) do
      samples[alike] = samples[model]
    end
    for _, kind in ipairs(types.section("definition").kinds) do
      samples["world:" .. kind] = { { "new", {} } }
    end
    if path == "world:reload" or path == "world:unload" or path == "world:mod" then return { { world:load(MOD) } } end
    return samples[path] or { {} }
  end

  -- These work only inside a hook or a mod, where the scenarios call them.
  local NOT_FOR_HOSTS = { ["world:inherited"] = true, ["world:setting"] = true }

  for _, class in ipairs({ "World", "Actor", "Vital", "Item", "Hit" }) do
    for _, entry in ipairs(types.section(class).entries) do
      for index, signature in ipairs(not NOT_FOR_HOSTS[entry.path] and entry.signatures or {}) do
        it(entry.path, function()
          local objects = { World = world, Actor = actor, Vital = actor.vitals.health, Item = item }
          local object, arguments = objects[class] or actor:preview(1), sample_calls(entry.path)[index]
          types.assert_values(signature.params, "argument", table.unpack(arguments))
          types.assert_values(signature.returns, "result", object[entry.name](object, table.unpack(arguments)))
        end)
      end
    end
  end
end)

describe("the described limit of", function()
  local function repeated(count, action)
    for index = 1, count do
      action(index)
    end
  end

  -- Each goes up to `count`, and raises if the world stops short of it.
  local reach = {
    ["hook depth"] = function(world, count)
      local depth = 0
      world:on("a:b", function()
        depth = depth + 1
        if depth < count then world:emit("a:b") end
      end)
      world:emit("a:b")
    end,
    ["timers per tick"] = function(world, count)
      world:effect("clock", { every = 1 })
      world:spawn():give("clock")
      world:tick(count)
    end,
    ["errors per call"] = function(world, count)
      local reported = 0
      world:on("error", function(message) reported = reported + (message:find("oops") and 1 or 0) end)
      repeated(count, function(index)
        world:on("a:b", function() error("oops" .. index) end)
      end)
      world:emit("a:b")
      assert(reported == count)
    end,
    ["items per actor"] = function(world, count)
      world:item("coin", { stacking = "separate" })
      local actor = world:spawn()
      repeated(count, function() actor:give("coin") end)
    end,
    ["stowed items per actor"] = function(world, count)
      world:item("coin", {})
      local actor = world:spawn()
      repeated(count, function() actor:give("coin", { stowed = true }) end)
    end,
    assists = function(world, count)
      local actor = world:spawn()
      repeated(count, function() actor:hit(1, nil, nil, world:spawn()) end)
      assert(#actor:preview(100, nil, nil, world:spawn()).assists == count)
    end,
    ["parts per hit"] = function(world, count)
      local parts = {}
      repeated(count, function(index) parts[index] = { 1, "generic" } end)
      world:spawn():hit(parts)
    end,
    ["data keys"] = function(world, count)
      repeated(count, function(index) world.data["key" .. index] = true end)
    end,
    ["data string"] = function(world, count) world.data.text = ("x"):rep(count) end,
    ["name length"] = function(world, count) world:item(("x"):rep(count), {}) end,
    ["bone warnings"] = function(world, count)
      world:skeleton("bare", {})
      world:template("body", { skeleton = "bare" })
      local warnings = 0
      world:on("warning", function() warnings = warnings + 1 end)
      repeated(count, function(index) world:spawn("body"):hit(1, nil, "bone" .. index) end)
      assert(warnings == count)
    end,
  }

  for _, limit in ipairs(types.section("limits").entries) do
    it(limit.name, function()
      reach[limit.name](gambeson.world(), limit.default)
      assert.has_error(function() reach[limit.name](gambeson.world(), limit.default + 1) end)
    end)
  end
end)
