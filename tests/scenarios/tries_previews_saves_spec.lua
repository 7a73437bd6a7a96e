local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local equip, fails, hits, mentions = support.equip, support.fails, support.hits, support.mentions
local names, refused = support.names, support.refused

local function define(world)
  world:effect("poison", { every = 1, duration = 5, tick_damage = 3, stacking = "stack" })
  world:item("charm", {
    priority = 20,
    absorb = function(charm, hit)
      charm.data.uses = (charm.data.uses or 0) + 1
      return hit.amount - world:random(5)
    end,
  })
end

local scenario = support.scenarios({ "ut99", "last_template" }, define)

-- Touches every kind of state.
local function play(world)
  local player, rival = world:spawn("player", { name = "p", position = { 1, 2, 3 }, team = "red" }), world:spawn("npc")
  equip(player, "charm", "body_armor", "relic_of_regeneration"):give("poison", { source = rival })
  player.vitals.stamina.drain_paused, player.data.rival, world.data.round = false, rival, world:random(1000)
  world.gravity = world.gravity + 1
  world:tick(1.3)
  for _, actor in ipairs(world:actors()) do
    actor:hit(9, "bullet", { bone = "head", source = rival, location = { 0, 0, 1 } })
  end
  world:tick(0.1)
  return player
end

describe("try", function()
  scenario("passes arguments and results, and undoes everything", function(world)
    local player = play(world)
    local before, next_id = world:save(), world:try(function() return world:spawn().id end)
    local results = table.pack(world:try(function(a, b)
      play(world)
      player:kill()
      player:destroy()
      world:seed(5)
      return b, nil, a
    end, 1, 2))
    assert.same({ 2, nil, 1, n = 3 }, results)
    assert.equal(before, world:save())
    assert.same({ true, next_id }, { player.valid, world:spawn().id })
  end)

  scenario("raises the function's own error, and undoes that far", function(world)
    local problem, before = {}, world:hash()
    local _, raised = pcall(world.try, world, function()
      play(world)
      error(problem)
    end)
    assert.equal(problem, raised)
    assert.equal(before, world:hash())
  end)

  scenario("nests", function(world)
    local actor, log = world:spawn(), support.log()
    world:try(function()
      actor:hit(10)
      log.add(world:try(function() return actor:hit(20) and actor.health end))
      log.add(actor:preview(5).left, actor.health)
    end)
    assert.same({ "70, 85 90", 100 }, { log.take(), actor.health })
  end)

  scenario("runs hooks, but no listeners, and keeps a warning for the real hit", function(world)
    local log = support.log()
    world:rule("watch", { on_hit = log.hook("hook") })
    for _, event in ipairs({ "hit", "warning", "mod:sound" }) do
      world:on(event, log.hook(event))
    end
    local npc = world:spawn("npc")
    world:try(function()
      npc:hit(1, nil, "tail")
      world:emit("mod:sound", npc)
    end)
    assert.equal("hook", log.take())
    npc:hit(1, nil, "tail")
    mentions(log.take(), "warning")
  end)

  scenario("leaves handles made inside invalid for good", function(world)
    local actor = world:spawn()
    local ghost, item = world:try(function() return world:spawn(), actor:give("charm") end)
    world:spawn()
    actor:give("charm")
    assert.same({ false, false }, { ghost.valid, item.valid })
  end)

  scenario("gives a destroyed actor back its listeners", function(world)
    local actor, log = world:spawn(), support.log()
    actor:on("hit", log.hook("heard"))
    world:try(actor.destroy, actor)
    actor:hit(1)
    assert.equal("heard", log.take())
  end)

  scenario("refuses defining, patching, loading, restore and close", function(world)
    local save = world:save()
    fails(function() world:try(world.item, world, "new", {}) end, "try")
    fails(function() world:try(world.patch, world, "item", "charm", {}) end, "try")
    fails(function() world:try(world.load, world, "scripts/mods/doom") end, "try")
    fails(function() world:try(world.restore, world, save) end, "try")
    fails(function() world:try(world.close, world) end, "try")
  end)
end)

describe("a preview", function()
  scenario("foretells the hit and changes nothing", function(world)
    local player = play(world)
    for amount = 10, 90, 20 do
      local before = world:hash()
      local hit = player:preview(amount, "shot", "thigh_l")
      assert.equal(before, world:hash())
      assert.same({ hit.dealt, hit.killed }, { player:hit(amount, "shot", "thigh_l") })
    end
  end)

  scenario("has a step for what changed the amount or was asked as armor, and no other", function(world)
    world:item("idle", { absorb = function() end, priority = 99, before_armor = function() end })
    local npc, log = equip(world:spawn("npc"), "thigh_pads", "idle", "damage_resistance_2"), support.log()
    local hit = npc:preview(30, "shot", "head")
    for _, step in ipairs(hit.steps) do
      log.add(step.step, step.by, step.origin, step.before, step.after)
    end
    assert.equal(
      "bone mannequin last_template 30 150, armor idle host 150 150, armor thigh_pads ut99 150 100, "
        .. "damage_taken damage_resistance_2 last_template 100 80",
      log.take()
    )
    assert.same({ 50, true }, { hit.steps[3].spent, hit.steps[3].broke })
    mentions(hit, "mannequin", "thigh_pads", "ut99", "150", "80")
  end)

  scenario("of a hit that stops at the gate is an empty hit", function(world)
    local corpse = world:spawn()
    corpse:kill()
    for _, hit in ipairs({ corpse:preview(10), world:spawn():preview(0) }) do
      assert.same({ 0, false, {}, {} }, { hit.dealt, hit.killed, hit.steps, hit.followups })
    end
  end)

  scenario("lists every hit that followed from it", function(world)
    local line = {}
    for i = 1, 3 do
      line[i] = equip(world:spawn("ut_player", { position = { i * 600, 0, 0 } }), "relic_of_vengeance")
    end
    local followups = line[1]:preview(100).followups
    assert.equal(2, #followups)
    for depth, hit in ipairs(followups) do
      assert.same({ line[depth + 1], depth, true }, { hit.target, hit.depth, hit.killed })
    end
  end)

  scenario("is what real hits carry under world.trace", function(world)
    local npc, seen = equip(world:spawn("npc"), "body_armor"), hits(world)
    npc:hit(8, nil, "head")
    world.trace = true
    local expected = npc:preview(8, nil, "head").steps
    npc:hit(8, nil, "head")
    assert.is_nil(seen[1].steps)
    assert.same(expected, seen[2].steps)
  end)
end)

describe("a save", function()
  -- The same definitions in another order, and one more.
  local function other_world()
    local world = gambeson.world({ seed = 9, max_chain = 77 })
    world:item("extra", {})
    define(world)
    world:use("last_template")
    world:use("ut99")
    return world
  end

  scenario("holds all state but the limits, and plays on the same in another world", function(world)
    local original, other = play(world), other_world()
    other:spawn()
    other:restore(world:save())
    local copy = other:find("p")
    assert.same({ 981, 77, 1.4 }, { other.gravity, other.max_chain, other.time })
    assert.same({ original.reaction, original.last_hit }, { copy.reaction, copy.last_hit })
    assert.same({ "npc", "npc" }, { copy.data.rival.name, copy:preview(999).killer.name })
    play(world)
    play(other)
    assert.equal(world:save(), other:save())
    assert.equal(world:hash(), other:hash())
  end)

  scenario("fires nothing, keeps handles to what it holds, and ends the others", function(world)
    local player, log = play(world), support.log()
    local armor, save = player:item("body_armor"), world:save()
    local charge, latecomer = armor.charge, world:spawn()
    armor.charge = 1
    for _, event in ipairs({ "spawn", "give", "remove", "death", "heal" }) do
      world:on(event, log.hook(event))
    end
    world:restore(save)
    assert.same({ "", charge, player, false }, { log.take(), armor.charge, world:find("p"), latecomer.valid })
  end)

  scenario("makes a handle valid again if it holds what was since destroyed", function(world)
    local player = play(world)
    local charm, save = player:item("charm"), world:save()
    player:destroy()
    world:spawn()
    world:restore(save)
    assert.same({ true, true, player }, { player.valid, charm.valid, charm.owner })
  end)

  scenario("names definitions, so a rebalanced one applies", function(world)
    equip(world:spawn("ut_player"), "body_armor")
    local other = other_world()
    other:patch("item", "body_armor", { absorption = 10 })
    other:restore(world:save())
    assert.equal(9, other:actors()[1]:hit(10))
  end)

  scenario("is refused whole if it is damaged or foreign", function(world)
    play(world)
    local save = world:save()
    play(world)
    for _, bad in ipairs({ "", "not a save at all, but long enough", save:sub(1, -2), save .. "x", save:reverse() }) do
      refused(world, function() world:restore(bad) end)
    end
  end)

  scenario("is refused by the names of missing definitions, unless they may be dropped", function(world)
    play(world)
    local other = gambeson.world()
    other:use("ut99")
    other:use("last_template")
    refused(other, function() other:restore(world:save()) end, "charm", "poison")
    assert.same({ "charm", "poison" }, other:restore(world:save(), { drop_missing = true }))
    assert.equal("body_armor relic_of_regeneration", names(other:find("p"):items()))
  end)

  scenario("has a hash that follows each kind of state", function(world)
    local player, seen = play(world), {}
    for _, change in ipairs({
      function() end,
      function() world:random() end,
      function() world:tick(0.001) end,
      function() world.data.round = "last" end,
      function() world.assist_window = 3 end,
      function() player.position = { 0, 0, 0 } end,
      function() player.vitals.stamina.regen = 1 end,
      function() player:item("charm").data.uses = 0 end,
      function() player:item("poison").remaining = 9 end,
    }) do
      change()
      assert.is_nil(seen[world:hash()])
      seen[world:hash()] = true
    end
    world.max_chain = 5
    assert.is_true(seen[world:hash()])
  end)
end)
