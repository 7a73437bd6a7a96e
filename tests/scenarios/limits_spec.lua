local support = require("tests.scenarios.support")

local equip, fails, in_hook, mentions = support.equip, support.fails, support.in_hook, support.mentions
local messages, refused = support.messages, support.refused
local scenario = support.scenarios()

describe("max_chain", function()
  scenario("counts the follow-ups of one cause, and drops the rest", function(world)
    world.max_chain = 10
    local victim = world:spawn()
    local function volley(count)
      in_hook(world, function()
        for _ = 1, count do
          victim:hit(1)
        end
      end)
    end
    volley(10)
    volley(10)
    assert.equal(80, victim.health)
    fails(function() volley(11) end, "max_chain")
    assert.equal(70, victim.health)
  end)

  scenario("counts the targets of a follow-up blast, but not those of an outer one", function(world)
    for _ = 1, 10 do
      world:spawn("default", { position = { 0, 0, 0 } })
    end
    local function blast() return world:blast({ at = { 0, 0, 0 }, radius = 1, amount = 1 }) end
    world.max_chain = 11
    in_hook(world, blast)
    world.max_chain = 9
    assert.equal(10, blast())
    fails(function() in_hook(world, blast) end, "max_chain")
  end)

  scenario("counts nested hook calls, but not the outer ones", function(world)
    world.max_chain = 10
    world:item("pin", { on_give = function() end, on_hit = function() end, stacking = "separate" })
    local actor = world:spawn()
    local function give(count)
      for _ = 1, count do
        actor:give("pin")
      end
    end
    in_hook(world, function() give(10) end)
    fails(function()
      in_hook(world, function() give(11) end)
    end, "max_chain")
    assert.equal(1, actor:hit(1))
  end)

  scenario("starts anew for each timer", function(world)
    world.max_chain = 1
    world:effect("drip", { every = 1, on_tick = function(item) item.owner:hit(1) end })
    local actor = equip(world:spawn(), "drip")
    world:tick(20)
    assert.equal(80, actor.health)
  end)
end)

describe("a mod's limits", function()
  local write = support.scratch_folder()

  local function counting_armor(world)
    world:load(write(
      "counter.lua",
      [[world:item("abacus", { stacking = "separate", absorb = function(item, hit)
        for _ = 1, item.data.loops do end
        return hit.amount - #string.rep("x", item.data.bytes or 1) // (item.data.bytes or 1)
      end })]]
    ))
    return function(...)
      local actor = world:spawn()
      for _, data in ipairs({ ... }) do
        actor:give("abacus", { data = data })
      end
      return actor
    end
  end

  scenario("count instructions per cause, and skip the mod alone for the rest of it", function(world)
    local wearing, errors = counting_armor(world), messages(world, "error")
    world:use("ut99")
    world.mod_instructions = 100000
    local under = wearing({ loops = 90000 })
    assert.same({ 9, 9, 0 }, { under:hit(10), under:hit(10), #errors })
    assert.equal(9, wearing({ loops = 55000 }, { loops = 55000 }):hit(10))
    local over = equip(wearing({ loops = 110000 }, { loops = 1 }), "relic_of_mercy")
    assert.same({ 100, false }, { over:hit(100) })
    assert.equal(0, #over:items("relic"))
    mentions(errors[#errors], "counter", "mod_instructions")
    assert.equal(9, under:hit(10))
  end)

  scenario("count memory", function(world)
    world.mod_memory = 4 * 2 ^ 20
    local wearing = counting_armor(world)
    assert.equal(9, wearing({ loops = 0, bytes = 1 * 2 ^ 20 }):hit(10))
    local greedy = wearing({ loops = 0, bytes = 4 * 2 ^ 20 })
    fails(function() greedy:hit(10) end, "counter", "mod_memory")
    assert.same({ 90, 9 }, { greedy.health, (wearing({ loops = 0 }):hit(10)) })
  end)
end)

describe("max_memory", function()
  scenario("refuses what would pass it, and the world goes on", function(world)
    local actor = world:spawn()
    world.max_memory = world.memory + 100000
    fails(function()
      for _ = 1, 10000 do
        world:spawn()
      end
    end, "max_memory")
    assert.is_true(world.memory <= world.max_memory)
    world.max_memory = world.max_memory * 2
    assert.same({ 1, true }, { actor:hit(1), world:spawn().valid })
  end)
end)

describe("the fixed limits", function()
  scenario("let hooks nest 32 deep", function(world)
    local depth, wanted
    world:item("echo", {
      on_give = function(echo)
        depth = depth + 1
        if depth < wanted then echo.owner:give("echo") end
      end,
    })
    depth, wanted = 0, 32
    world:spawn():give("echo")
    depth, wanted = 0, 33
    fails(function() world:spawn():give("echo") end, "32", "echo")
    assert.equal(32, depth)
  end)

  scenario("run 10 million timers in a tick", function(world)
    world:effect("hum", { every = 0.001 })
    equip(world:spawn(), "hum")
    world:tick(10000)
    fails(function() world:tick(10000.001) end, "timers", "hum")
    world:tick(1)
  end)

  scenario("report 16 errors for a call, and not an error listener's own", function(world)
    world:item("dud", { on_hit = function() error("boom") end, stacking = "separate" })
    local errors, actor = messages(world, "error"), world:spawn()
    for _ = 1, 16 do
      actor:give("dud")
    end
    actor:hit(1)
    assert.equal(16, #errors)
    world:on("error", function() error("worse") end)
    pcall(actor.hit, equip(actor, "dud"), 1)
    assert.same({ 32, 98 }, { #errors, actor.health })
    assert.not_matches("worse", table.concat(errors))
  end)

  scenario("hold 256 items on an actor, who can still refill and swap", function(world)
    world:item("coin", { stacking = "separate" })
    world:item("hat", { slot = "head" })
    world:item("cap", { slot = "head" })
    local actor = equip(world:spawn(), "hat")
    for _ = 1, 255 do
      actor:give("coin")
    end
    refused(world, function() actor:give("coin") end, "256")
    assert.equal("cap", equip(actor, "hat"):give("cap").name)
    assert.equal(256, #actor:items())
  end)

  scenario("hold 1,024 keys in a data map", function(world)
    for i = 1, 1024 do
      world.data["key" .. i] = i
    end
    refused(world, function() world.data.more = 1 end, "024")
    world.data.key1, world.data.key2 = "changed", nil
    world.data.more = 1
    assert.same({ "changed", 1 }, { world.data.key1, world.data.more })
  end)

  scenario("hold data strings of 64 KiB", function(world)
    world.data.text = ("x"):rep(65536)
    refused(world, function() world.data.text = ("x"):rep(65537) end, "64 KiB")
    assert.equal(65536, #world.data.text)
  end)

  scenario("take names of 63 bytes", function(world)
    local longest, too_long = ("n"):rep(63), ("n"):rep(64)
    world:item(longest, { tags = { longest } })
    local actor = world:spawn("default", { name = longest })
    assert.equal(longest, actor:give(longest).name)
    assert.equal(1, actor:hit(1, nil, longest))
    refused(world, function() world:item(too_long, {}) end, "63")
    refused(world, function() world:item("tagged", { tags = { too_long } }) end, "63")
    refused(world, function() world:spawn("default", { name = too_long }) end, "63")
    refused(world, function() actor:hit(1, nil, too_long) end, "63")
    assert.is_nil(actor:item(too_long))
  end)

  scenario("give 64 warnings about bones", function(world)
    world:use("last_template")
    local npc, warnings = world:spawn("npc"), messages(world, "warning")
    for i = 1, 70 do
      npc:hit(1, nil, "bone" .. i)
    end
    assert.same({ 64, 30 }, { #warnings, npc.health })
  end)
end)
