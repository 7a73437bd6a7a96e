-- The facts behind .why, .show and .source, and problems with their places, as plain tables.
local gambeson = require("gambeson") -- first, as it makes the others loadable

local armor = require("gambeson.facts.armor")
local check = require("gambeson.check")
local definitions = require("gambeson.facts.definitions")
local source = require("gambeson.facts.source")

local function column(list, key)
  local values = {}
  for index, entry in ipairs(list) do
    values[index] = entry[key]
  end
  return values
end

describe("the facts", function()
  local world
  before_each(function()
    world = gambeson.world()
    world:use("ut99")
  end)

  local function load(name, code) world:load({ name = name, files = { ["init.lua"] = code } }) end

  local function wearing(...)
    local actor = world:spawn("ut_player")
    for _, name in ipairs({ ... }) do
      actor:give(name)
    end
    return actor
  end

  describe("of a hit's armor", function()
    it("say where each priority came from", function()
      load("gear", 'world:item("vest", { absorption = 1 })\nworld:item("pads", { extends = "thigh_pads" })')
      world:item("cloak", { absorption = 1, priority = function() return 3 end })
      local actor = wearing("vest", "pads", "cloak", "body_armor")
      actor:item("body_armor").priority = 5
      local pieces = armor.of_hit(world, actor:preview(80, "shot")).pieces
      assert.same({ "pads", "body_armor", "cloak", "vest" }, column(pieces, "name"))
      assert.same({ "definition", "item", "hook", "default" }, column(pieces, "source"))
      assert.equal("inherited from thigh_pads", pieces[1].reason)
      assert.matches("ut99%.lua:%d+$", pieces[1].where)

      world:damage_type("lava", { extends = "burned" })
      local suit = armor.of_hit(world, wearing("asbestos_suit"):preview(9, "lava")).pieces[1]
      assert.same({ 1e6, "it protects against burned" }, { suit.priority, suit.reason })
    end)

    it("list a tie, also with a piece that the hit did not reach", function()
      world:item("wall", { absorption = 100, priority = 7 })
      local facts = armor.of_hit(world, wearing("body_armor", "wall", "thigh_pads", "kevlar_suit"):preview(80))
      assert.same({ { "body_armor", "thigh_pads", "wall" } }, column(facts.ties, "names"))
      facts = armor.of_hit(world, wearing("wall", "thigh_pads", "kevlar_suit"):preview(80))
      assert.same({ { "wall", "thigh_pads" } }, column(facts.ties, "names"))
    end)

    it("say why a piece sat out", function()
      load("gear", '\nworld:item("helmet", { absorption = 50, covers = { "head" } })')
      local skipped = armor.of_hit(world, wearing("helmet", "relic_of_redemption"):preview(5)).skipped
      assert.same(
        { "it covers head, and the hit named no bone", "its priority hook returned nothing" },
        column(skipped, "reason")
      )
      assert.matches("init%.lua:2$", skipped[1].where)
    end)
  end)

  it("of a definition give each field's history, a parent's patches included", function()
    load("base", 'world:item("plate", { charge = 80 })\nworld:item("heavy", { extends = "plate", cost = 2 })')
    load("nerf", '\n\nworld:patch("item", "plate", { charge = 40 })')
    load("buff", 'world:patch("item", "heavy", { charge = 120, cost = false })')
    local heavy = definitions.get(world, "item", "heavy")
    local charge = definitions.field(heavy, "charge")
    assert.same({ 120, { 80, 40, 120 } }, { charge.value, column(charge.history, "value") })
    local authors = column(charge.history, "by")
    assert.same({ { "base", "nerf", "buff" }, { 1, 3, 1 } }, { column(authors, "origin"), column(authors, "line") })
    assert.same({ 2, false }, column(definitions.field(heavy, "cost").history, "value"))
    assert.same({}, definitions.field(heavy, "breakable").history)
    assert.same({ "plate" }, column(definitions.statements_by(world, "NERF"), "name"))
  end)

  it("of a hook give its code, from a pack or a mod in memory, and that of the hook that it replaced", function()
    load(
      "mine",
      '\239\187\191world:patch("item", "relic_of_mercy", {\r\n  rescue = function()\r\n'
        .. '    return ("end"):len() -- end\r\n'
        .. "  end,\r\n})"
    )
    local hooks = source.hooks(world, definitions.get(world, "item", "relic_of_mercy"))
    assert.same({
      'rescue = function()\n  return ("end"):len() -- end\nend,',
      "rescue = function(relic)\n  relic:remove()\n  return 100\nend,",
    }, column(hooks, "code"))
    assert.same({ false, true }, column(hooks, "is_replaced"))
  end)

  it("of a problem give its file and line", function()
    load("mine", '\nworld:item("vest", { absorption = { shoot = 50 } })')
    local found = check.problems(world)[1]
    assert.same({ true, 2 }, { found.is_error, found.line })
    local failed = check.located(select(2, pcall(load, "other", "\n\nx = = 1")), true, "other")
    assert.matches("init%.lua$", failed.file)
  end)
end)
