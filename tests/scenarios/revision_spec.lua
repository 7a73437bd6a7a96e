local support = require("tests.scenarios.support")

local scenario = support.scenarios({}, function(world)
  world:stat("luck", {})
  world:vital("mana", { regen = 1, start = 50 })
  world:vital("air", { drain = 1, max = 20 })
  world:item("mail", { absorption = 50, charge = 100 })
  world:item("robe", {})
  world:effect("haste", { duration = 10 })
  world:effect("renew", { every = 1, tick_heal = 1 })
  world:template("hero", { vitals = { mana = {}, air = {} }, items = { "mail", "haste" }, reaction = {} })
end)

-- Whether `change` moves the revision of a hurt hero who wears mail and carries a robe.
local function moves(world, change, prepare)
  local scene = { world = world, hero = world:spawn("hero", { health = 50 }), other = world:spawn("hero") }
  scene.mail, scene.robe = scene.hero:item("mail"), scene.hero:give("robe", { stowed = true })
  if prepare then prepare(scene) end
  local before = scene.hero.revision
  change(scene)
  return scene.hero.revision ~= before
end

describe("actor.revision", function()
  for name, change in pairs({
    ["a hit"] = function(s) s.hero:hit(2) end,
    ["a heal"] = function(s) s.hero:heal(2) end,
    ["a death"] = function(s) s.hero:kill() end,
    ["a write to the actor"] = function(s) s.hero.team = "red" end,
    ["a write to a vital"] = function(s) s.hero.vitals.mana.regen = 5 end,
    ["a write to its data"] = function(s) s.hero.data.gold = 1 end,
    ["a write to its stats"] = function(s) s.hero.own_stats.luck = 1 end,
    ["a new master"] = function(s) s.hero.master = s.other end,
    ["vital:add"] = function(s) s.hero.vitals.mana:add(1) end,
    ["vital:remove"] = function(s) s.hero.vitals.mana:remove(1) end,
    ["a give"] = function(s) s.hero:give("robe") end,
    ["a stowed give"] = function(s) s.hero:give("robe", { stowed = true }) end,
    ["a write to an item's data"] = function(s) s.mail.data.rune = 1 end,
    ["a write to an item's stats"] = function(s) s.mail.own_stats.luck = 1 end,
    ["a write to a stowed item"] = function(s) s.robe.charge = 1 end,
    ["a write to remaining"] = function(s) s.hero:item("haste").remaining = 1 end,
    ["a soak"] = function(s) s.mail:soak(4) end,
    ["a spend"] = function(s) s.mail:spend(4) end,
    ["a stow"] = function(s) s.mail:stow() end,
    ["an equip"] = function(s) s.robe:equip() end,
    ["a move away"] = function(s) s.robe:move(s.other) end,
    ["a move to it"] = function(s) s.other:item("mail"):move(s.hero) end,
    ["the removal of a stowed item"] = function(s) s.robe:remove() end,
    ["an expiry"] = function(s) s.world:tick(10) end,
    ["a patch of its max"] = function(s) s.world:patch("item", "mail", { max_bonus = { health = 9 } }) end,
    ["a patch of its stats"] = function(s) s.world:patch("stat", "luck", { base = 9 }) end,
  }) do
    scenario("changes with " .. name, function(world) assert.is_true(moves(world, change)) end)
  end

  scenario("changes with a period", function(world)
    assert.is_true(moves(world, function() world:tick(1) end, function(s) s.hero:give("renew") end))
  end)

  for name, change in pairs({
    ["drain, regen and countdowns"] = function(s) s.world:tick(9) end,
    ["its position"] = function(s) s.hero.position = { 1, 2 } end,
    ["a preview"] = function(s) s.hero:preview(500) end,
    ["a try"] = function(s) s.world:try(s.hero.destroy, s.hero) end,
    ["odds"] = function(s)
      s.world:odds(function() return (s.hero:hit(s.world:random(3))) end)
    end,
    ["its attack on another"] = function(s) s.other:hit(5, nil, nil, s.hero) end,
    ["questions"] = function(s) return s.hero:stat("luck"), s.hero:armor(), s.hero:export(), s.world:save() end,
  }) do
    scenario("stays through " .. name, function(world) assert.is_false(moves(world, change)) end)
  end

  scenario("never comes back with another state, after a try or a restore", function(world)
    local hero, seen = world:spawn("hero"), {}
    local function look()
      assert.equal(seen[hero.revision] or hero.health, hero.health)
      seen[hero.revision] = hero.health
    end
    local save = world:save()
    for amount = 2, 12, 2 do
      hero:preview(50)
      hero:hit(amount)
      look()
      world:restore(save, { keep_handles = amount > 6 })
      look()
    end
  end)

  scenario("is not state, cannot be written, and is hidden from mods", function(world)
    local hero = world:spawn()
    local hash = world:hash()
    hero.data.note = 1
    hero.data.note = nil
    assert.equal(hash, world:hash())
    support.refused(world, function() hero.revision = 1 end, "revision")
    support.load_mod(world, "spy", 'world:rule("spy", { on_hit = function(actor) return actor.revision end })')
    support.fails(function() hero:hit(1) end, "revision")
  end)
end)
