local support = require("tests.scenarios.support")

local equip, hits, near = support.equip, support.hits, support.near
local scenario = support.scenarios()

-- Returns an actor who wears a new kind of armor, and that armor.
local function wearing(world, fields)
  local name = "armor" .. #world:names("item")
  world:item(name, fields)
  local actor = world:spawn()
  return actor, actor:give(name)
end

describe("absorbing", function()
  scenario("takes a percentage for ever without a charge", function(world)
    local actor, armor = wearing(world, { absorption = 25 })
    assert.same({ 7.5, 7.5 }, { actor:hit(10), (actor:hit(10)) })
    assert.is_nil(armor.charge)
  end)

  scenario("reads a map by the nearest type, then its default, then 0", function(world)
    world:damage_type("fire", {})
    world:damage_type("napalm", { extends = "fire" })
    world:damage_type("greek", { extends = "napalm" })
    local actor = wearing(world, { absorption = { fire = 90, napalm = 70, default = 50 } })
    assert.same({ 1, 3, 5 }, { actor:hit(10, "fire"), actor:hit(10, "greek"), (actor:hit(10)) })
    assert.equal(10, wearing(world, { absorption = { fire = 90 } }):hit(10))
  end)

  scenario("is lessened by the penetration of the type, or of the hit", function(world)
    world:damage_type("piercing", { penetration = 25 })
    local actor, armor = wearing(world, { absorption = 80, charge = 100 })
    assert.same({ 8, 88 }, { actor:hit(20, "piercing"), armor.charge })
    assert.equal(20, actor:hit(20, "piercing", { penetration = 100 }))
    assert.equal(4, actor:hit(20, "piercing", { penetration = 0 }))
  end)

  scenario("rounds the absorbed part, never above the amount", function(world)
    for rounding, dealt in pairs({ none = { 7.6, 8.4 }, down = { 8, 9 }, up = { 7, 8 }, nearest = { 8, 8 } }) do
      near(dealt[1], wearing(world, { absorption = 24, rounding = rounding }):hit(10))
      near(dealt[2], wearing(world, { absorption = 16, rounding = rounding }):hit(10))
    end
    local actor, armor = wearing(world, { absorption = 50, rounding = "up", charge = 10 })
    assert.same({ 0, 9.5 }, { actor:hit(0.5), armor.charge })
  end)

  scenario("spends cost per point, and absorbs charge / cost at the last", function(world)
    local actor, armor = wearing(world, { absorption = 50, charge = 30, cost = 2 })
    assert.same({ 10, 10 }, { actor:hit(20), armor.charge })
    assert.same({ 15, false }, { actor:hit(20), armor.valid })
  end)

  scenario("stops a protected type, and what extends it, for free and before the hook", function(world)
    world:damage_type("splat", { extends = "fell", penetration = 100 })
    local actor, armor = wearing(world, { protects = { "fell" }, charge = 5, absorb = error })
    assert.same({ 0, 5 }, { actor:hit(500, "splat"), armor.charge })
  end)

  scenario("lets a hook decide, between 0 and the amount, instead of soaking", function(world)
    local result
    local actor, armor = wearing(world, { absorption = 50, charge = 9, absorb = function() return result end })
    for _, row in ipairs({ { 3, 3 }, { -4, 0 }, { 99, 10 }, { false, 10 }, { nil, 10 } }) do
      result = row[1]
      assert.equal(row[2], actor:hit(10))
    end
    assert.equal(9, armor.charge)
  end)

  scenario("soaks from a hook by the item's rules, or at another percentage", function(world)
    local actor, armor = wearing(world, {
      absorption = { fell = 50, default = 10 },
      charge = 30,
      absorb = function(item, hit) return item:soak(hit.amount, hit.data.percent) end,
    })
    assert.same({ 10, 20 }, { actor:hit(20, "fell"), armor.charge })
    assert.same({ 15, 15 }, { actor:hit(20, "fell", { penetration = 50 }), armor.charge })
    local breaks = hits(world, "break")
    assert.same({ 5, false }, { actor:hit(20, "fell", { data = { percent = 100 } }), armor.valid })
    assert.equal(1, #breaks)
  end)

  scenario("ends the walk once nothing is left", function(world)
    local log = support.log()
    world:item("wall", { absorption = 100, priority = 1, on_impact = log.hook("wall") })
    world:item("behind", { absorb = log.hook("absorb"), on_impact = log.hook("behind") })
    equip(world:spawn(), "behind", "wall"):hit(10)
    assert.equal("wall", log.take())
  end)

  scenario("fires no impact for a bypassing type, or on an item that a script removed", function(world)
    local impacts = hits(world, "impact")
    wearing(world, { absorption = 50, ignore_bypass = true }):hit(10, "drowned")
    wearing(world, { absorb = function(item) item:remove() end }):hit(10)
    assert.equal(0, #impacts)
    wearing(world, { absorption = 0 }):hit(10)
    assert.equal(1, #impacts)
  end)

  scenario("takes a broken item away at once, and tells it at the end", function(world)
    local log = support.log()
    local actor = wearing(world, {
      absorption = 50,
      charge = 5,
      damage_taken = 0,
      on_impact = log.hook("impact"),
      on_break = function(item, hit) log.add("break", item.charge, hit.dealt) end,
      on_remove = function(_, why) log.add(why) end,
    })
    world:rule("watch", { after_armor = function(target) log.add("holds", #target:items()) end })
    assert.equal(15, actor:hit(20))
    assert.equal("holds 0, impact, break 0 15, broken", log.take())
  end)

  scenario("keeps an unbreakable item, which breaks again only after a refill", function(world)
    local actor, armor = wearing(world, { absorption = 50, charge = 5, breakable = false })
    local breaks = hits(world, "break")
    assert.same({ 15, 20 }, { actor:hit(20), (actor:hit(20)) })
    assert.same({ 1, true, 0 }, { #breaks, armor.valid, armor.charge })
    actor:give(armor.name)
    assert.same({ 15, 2 }, { actor:hit(20), #breaks })
  end)

  scenario("does not break an item whose charge is written to 0", function(world)
    local _, armor = wearing(world, { absorption = 50, charge = 5 })
    local breaks = hits(world, "break")
    armor.charge = 0
    assert.same({ 0, true }, { #breaks, armor.valid })
  end)

  scenario("is skipped without uses_armor", function(world)
    local actor = wearing(world, { protects = { "fell" } })
    actor.uses_armor = false
    assert.equal(10, actor:hit(10, "fell"))
  end)
end)

describe("item:soak", function()
  scenario("takes the type and penetration only of a hit on its owner", function(world)
    world:damage_type("drill", { penetration = 50, flat_penetration = 9 })
    world:item("vest", { absorption = { drill = 20, default = 80 } })
    local wearer, bystander = equip(world:spawn(), "vest"), world:spawn()
    world:rule("probe", { before_armor = function() world.data.left = wearer:item("vest"):soak(100) end })
    bystander:hit(1, "drill")
    assert.equal(20, world.data.left)
    wearer:hit(1, "drill")
    assert.equal(90, world.data.left)
  end)
end)

describe("a line that changes", function()
  scenario("armor that breaks makes none get skipped", function(world)
    world:item("scale", { absorption = 100, charge = 1, stacking = "separate" })
    local actor, breaks = world:spawn(), hits(world, "break")
    for _ = 1, 20 do
      actor:give("scale")
    end
    assert.same({ 10, 20, 0 }, { actor:hit(30), #breaks, #actor:items() })
  end)
end)
