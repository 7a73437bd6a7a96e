-- Hooks under a name with a colon.
local support = require("tests.scenarios.support")

local equip = support.equip
local scenario = support.scenarios()

scenario("items, the template and the rules run before the listeners, and what they queue after", function(world)
  local log = support.log()
  world:rule("law", { ["game:turn"] = function(actor) log.add("rule", actor and actor.name) end })
  world:item("dart", { ["Game:Turn"] = function(dart, data) log.add("dart", data, dart.owner:hit(1)) end })
  world:template("hero", { ["game:turn"] = log.hook("template"), on_hit = log.hook("hit") })
  world:on("game:turn", log.hook("listener"))
  world:emit("GAME:TURN", equip(world:spawn("hero"), "dart"))
  assert.equal("dart nil nil, template, rule hero, listener, hit", log.take())
  world:emit("game:turn")
  assert.equal("rule nil, listener", log.take())
end)

scenario("they are inherited, replaced and cleared, whatever their case", function(world)
  local log = support.log()
  world:item("base", { ["a:one"] = log.hook("one"), ["a:two"] = log.hook("two") })
  world:item("child", { extends = "base", ["A:One"] = function() log.add("child", world:inherited()) end })
  world:item("orphan", { extends = "child", ["a:ONE"] = false })
  world:item("heir", { extends = "orphan" })
  world:patch("item", "heir", { ["a:one"] = function() log.add("heir", world:inherited()) end })
  world:patch("item", "base", { ["a:two"] = false })
  local actor = equip(world:spawn(), "child", "orphan", "heir")
  world:emit("a:one", actor)
  world:emit("a:two", actor)
  assert.equal("one, child nil, heir nil", log.take())
  assert.is_nil(world:describe("item", "orphan")["a:one"])
end)

scenario("a failed one is named, and a damage type has none", function(world)
  world:effect("dud", { ["a:one"] = function() error("oops") end })
  support.fails(function() world:emit("a:one", equip(world:spawn(), "dud")) end, "hook 'a:one' of effect 'dud'", "oops")
  support.fails(function() world:damage_type("odd", { ["a:one"] = print }) end, "unknown field 'a:one'")
  support.fails(function() world:item("odd", { ["a:one"] = print, ["A:one"] = print }) end, "the same key")
end)

it("the rules' hash tells whose hook wins", function()
  local function hash(first, second)
    local world = require("gambeson").world()
    world:item("relic", {})
    for _, name in ipairs({ first, second }) do
      support.load_mod(world, name, 'world:patch("item", "relic", { ["a:one"] = function() end })')
    end
    return world:rules_hash()
  end
  assert.equal(hash("a", "b"), hash("a", "b"))
  assert.not_equal(hash("a", "b"), hash("b", "a"))
end)
