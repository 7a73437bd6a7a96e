-- What a beginner's mistake is told: the mend, and not only the nearest spelling.
local support = require("tests.scenarios.support")

local fails, mentions = support.fails, support.mentions
local scenario = support.scenarios({ "ut99" })

describe("an unknown field of a definition", function()
  scenario("that is another game's word leads to ours", function(world)
    for theirs, ours in pairs({
      durability = "charge",
      defense = "absorption",
      parent = "extends",
      on_equip = "on_give",
    }) do
      fails(function() world:item("x", { [theirs] = 1 }) end, ("did you mean '%s'?"):format(ours))
    end
    fails(function() world:template("x", { hp = 1 }) end, "'vitals'")
  end)

  scenario("that another kind has names that kind", function(world)
    fails(function() world:rule("x", { on_give = print }) end, "only items and effects have it")
    fails(function() world:damage_type("x", { on_heal = print }) end, "only items, effects, templates and rules")
    fails(function() world:template("x", { vital = {} }) end, "did you mean 'vitals'?")
  end)

  scenario("that is like none leads to data", function(world)
    fails(function() world:item("x", { icon_file = 1 }) end, "'data'")
    fails(function() world:item("x", { damage = 1 }) end, "'tick_damage'", "'data'")
    fails(function() world:item("x", { turn_end = print }) end, "a colon in its name")
  end)
end)

describe("an unknown member", function()
  scenario("leads to data, to the owner, or to our word", function(world)
    local item = world:spawn():give("body_armor")
    fails(function() item.hits = 1 end, "item.data.hits")
    fails(function() return item.hits end, "item.data.hits")
    fails(function() item.owner["my score"] = 1 end, "actor.data['my score']")
    fails(function() item:heal(5) end, "item.owner:heal")
    fails(function() return item.owner:preview(1).health end, "hit.target.health")
    fails(function() item.durability = 1 end, "did you mean 'charge'?")
    fails(function() item:destroy() end, "did you mean 'remove'?")
    fails(function() item.owner:remove("body_armor") end, "actor:item(name):remove")
    fails(function() item.owner:has("body_armor") end, "did you mean 'item'?")
    fails(function() item:polish() end, "known: ", "spend")
    fails(function() item.chrage = 1 end, "did you mean 'charge'?")
  end)

  scenario("of a hook's first argument says what that is", function(world)
    world:item("x", { before_armor = function(hit) return hit.amount end })
    fails(
      function() support.equip(world:spawn(), "x"):hit(1) end,
      "the first argument is the item",
      "function(item, hit)"
    )
  end)
end)

scenario("a rescue that returns true is asked for the health", function(world)
  world:rule("x", { rescue = function() return true end })
  fails(function() world:spawn():hit(100) end, "the health to leave")
end)

scenario("an argument that is out of place is shown its place", function(world)
  local actor = world:spawn()
  fails(function() actor:hit(5, "shot", actor) end, "{source = ...}")
  fails(function() world:patch("body_armor", {}) end, "first argument", "known: vital")
  world:rule("x", { before_give = function() return true end })
  fails(function() actor:give("udamage") end, '"negated"')
end)

describe("Lua's own error", function()
  for code, mend in pairs({
    ["self:heal(1)"] = "first argument",
    ["hit.source:hit(1)"] = "if hit.source then",
    ["hit.killer:hit(1)"] = "if hit.killer then",
    ["actor.data.n = actor.data.n + 1"] = "a first value",
    ["os.time()"] = "world.time",
    ["io.write(1)"] = "has print",
    ["gambeson.world()"] = "as 'world'",
    ["local _ = { a = 1 b = 2 }"] = "a comma",
    ["local _ = { a = 50% }"] = "ends in %",
    ["local _ = { a = 50%, b = 1 }"] = "ends in %",
    ["print(“a”)"] = "curly quotes",
    ["if 1 != 2 then end"] = "~=",
  }) do
    scenario("for " .. code .. " gains a mend", function(world)
      fails(function()
        support.load_mod(world, "m", 'world:rule("r", { on_hit = function(actor, hit) ' .. code .. " end })")
        world:spawn():hit(1)
      end, "init.lua:1: ", mend)
    end)
  end
end)

describe("check", function()
  local function problems(world) return table.concat(world:check(), "\n") end

  scenario("offers item:spend for a charge that nothing spends", function(world)
    world:item("x", { charge = 10 })
    mentions(problems(world), "'absorption'", "item:spend")
  end)

  scenario("warns of an effect that would destroy gear, and of no other", function(world)
    world:effect("calm", { blocks = { "udamage" } })
    world:item("curse", { blocks = { "relic" } })
    assert.equal("", problems(world))
    world:effect("sealed", { blocks = { "relic", "ut_armor" } })
    mentions(problems(world), "effect 'sealed': blocks 'relic'", "blocks 'ut_armor'", "stow")
    world:patch("effect", "sealed", { blocks = false })
    assert.equal("", problems(world))
  end)

  scenario("warns of a cost above the charge", function(world)
    world:item("cap", { reduction = 3, charge = 12, cost = 12 })
    world:item("empty", { reduction = 3, charge = 0, breakable = false })
    assert.equal("", problems(world))
    world:item("hat", { extends = "cap", charge = 11 })
    mentions(problems(world), "item 'hat': 'cost'", "price")
  end)

  scenario("blames a patch for its cost, and not the pack", function(world)
    world:patch("item", "thigh_pads", { cost = 100 })
    assert.equal(1, #world:check())
    mentions(problems(world), "advice_spec.lua")
  end)

  scenario("warns of a max_bonus for a vital that no template has", function(world)
    world:vital("mana", {})
    world:item("ring", { max_bonus = { health = 5, mana = 5 } })
    assert.equal(1, #world:check())
    mentions(problems(world), "'max_bonus' for 'mana'", "'vitals'")
    world:template("mage", { vitals = { mana = {} } })
    assert.equal("", problems(world))
  end)
end)

scenario("a trace's columns line up under wide characters", function(world)
  world:item("鎧", { absorption = 50 })
  mentions(
    support.equip(world:spawn(), "鎧", "thigh_pads"):preview(40),
    "  armor  thigh_pads  ut99      40     20  -20\n  armor  鎧          host      20     10\n"
  )
end)
