local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local function hash_of(define, ...)
  local world = gambeson.world()
  define(world, ...)
  return world:rules_hash()
end

-- Each list of arguments must make `define` give another hash, and the same one each time.
local function all_differ(define, cases)
  local seen = {}
  for i, case in ipairs(cases) do
    local hash = hash_of(define, table.unpack(case))
    assert.is_nil(seen[hash], "case " .. i)
    assert.equal(hash, hash_of(define, table.unpack(case)))
    seen[hash] = i
  end
end

describe("world:rules_hash", function()
  local write = support.scratch_folder()

  it("tells any two definitions apart", function()
    all_differ(function(world, kind, name, fields) world[kind](world, name, fields) end, {
      { "item", "a", {} },
      { "item", "b", {} },
      { "effect", "a", {} },
      { "stat", "a", {} },
      { "stat", "a", { min = 0 } },
      { "stat", "a", { max = 0 } },
      { "item", "a", { absorption = 0 } },
      { "item", "a", { absorption = { fell = 5 } } },
      { "item", "a", { reduction = { fell = 5 } } },
      { "item", "a", { tags = { "x", "y" } } },
      { "item", "a", { tags = { "xy" } } },
      { "item", "a", { data = { x = 1 } } },
      { "item", "a", { data = { x = "1" } } },
      { "item", "a", { on_hit = print } },
      { "item", "a", { on_give = print } },
      { "damage_type", "a", {} },
      { "damage_type", "a", { extends = "fell" } },
      { "damage_type", "a", { defense = { { stat = "x" }, { stat = "y" } } } },
      { "damage_type", "a", { defense = { { stat = "y" }, { stat = "x" } } } },
      { "template", "a", { vitals = { health = { max = 5 } } } },
      { "template", "a", { fall = { safe = 5 } } },
      { "skeleton", "a", { bones = { head = 2 } } },
      { "skeleton", "a", { bones = { head = 3 } } },
    })
  end)

  it("ignores the order of definitions, but for rules", function()
    local function define(world, kind, first, second)
      world[kind](world, first, { data = { [first] = 1, [second] = 1 } })
      world[kind](world, second, { data = { [second] = 1, [first] = 1 } })
    end
    for _, kind in ipairs({ "vital", "damage_type", "skeleton", "item", "template", "stat" }) do
      assert.equal(hash_of(define, kind, "a", "b"), hash_of(define, kind, "b", "a"))
    end
    all_differ(define, { { "rule", "a", "b" }, { "rule", "b", "a" } })
  end)

  it("counts a host's hook only as being there", function()
    local function define(world, hook) world:rule("r", { on_hit = hook }) end
    assert.equal(hash_of(define, print), hash_of(define, function() end))
  end)

  it("ignores state, listeners, limits and failed loads", function()
    assert.equal(
      hash_of(function() end),
      hash_of(function(world)
        world:spawn("default", { team = "red" }):hit(world:random(9))
        world:on("hit", print)
        world.max_chain = 5
        pcall(support.load_mod, world, "broken", 'world:item("x", {}) error("no")')
        support.load_mod(world, "gone", 'world:item("y", {})')
        world:unload("gone")
      end)
    )
  end)

  it("digests a mod's name, the text of its files and its settings", function()
    all_differ(function(world, name, helper, level)
      world:configure(name, { level = level })
      world:load({
        name = name,
        files = { ["init.lua"] = 'require("helper") world:setting("level", 1)', ["helper.lua"] = helper },
      })
    end, { { "a", "return 1" }, { "b", "return 1" }, { "a", "return 2" }, { "a", "return 1", 2 } })
  end)

  it("ignores where a mod came from, and follows a reload", function()
    local text = 'world:rule("r", { on_hit = function() end })'
    local archived = hash_of(support.load_mod, "luck", text)
    local world = gambeson.world()
    world:load((write("there/luck/init.lua", text):gsub("/init.lua$", "")))
    assert.equal(archived, world:rules_hash())
    write("there/luck/init.lua", text .. " -- edited")
    world:reload("luck")
    assert.are_not.equal(archived, world:rules_hash())
  end)
end)
