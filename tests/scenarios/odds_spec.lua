local support = require("tests.scenarios.support")

local equip, mentions, near, refused = support.equip, support.mentions, support.near, support.refused
local scenario = support.scenarios({}, function(world)
  world:item("cloak", { avoid = function() return world:chance(25) and "dodged" end })
end)

local function assert_chances(expected, odds)
  assert.is_true(odds.exact)
  for value, chance in pairs(expected) do
    near(chance, odds.chances[value])
  end
  for value in pairs(odds.chances) do
    assert(expected[value], "an outcome that cannot happen: " .. tostring(value))
  end
end

-- A round that hits the actor, and ends the game with its number once the actor is dead.
local function beating(actor, amount)
  return function(n)
    actor:hit(amount)
    if actor.dead then return n end
  end
end

describe("odds", function()
  scenario("follow chance, and random with one bound or two", function(world)
    assert_chances({ [true] = 0.125, [false] = 0.875 }, world:odds(function() return world:chance(12.5) end))
    local dice = world:odds(function() return world:random(2) + world:random(-1, 1) end)
    assert_chances({ [0] = 1 / 6, 2 / 6, 2 / 6, 1 / 6 }, dice)
    near(1.5, dice.mean)
    assert.equal(0, dice.unfinished)
  end)

  scenario("have no branch for what cannot happen", function(world)
    local odds = world:odds(function() return world:chance(100) and not world:chance(0) and world:random(7, 7) end)
    assert_chances({ [7] = 1 }, odds)
  end)

  scenario("follow draws that depend on earlier ones", function(world)
    local odds = world:odds(function() return world:random(world:random(3)) end)
    assert_chances({ 11 / 18, 5 / 18, 2 / 18 }, odds)
  end)

  scenario("follow hooks, timers, follow-ups and a mod's math.random", function(world)
    support.load_mod(
      world,
      "luck",
      [[
      world:effect("fever", { every = 1, on_tick = function(fever) fever.owner:hit(math.random(2)) end })
    ]]
    )
    local actor = equip(world:spawn(), "cloak", "fever")
    assert_chances(
      { [100] = 0.25, [99] = 0.375, [98] = 0.375 },
      world:odds(function()
        world:tick(1)
        return actor.health
      end)
    )
  end)

  scenario("keep results of different types apart, and give a mean only for numbers", function(world)
    local results = { 1, "1", true, false, 1.0 }
    local odds = world:odds(function() return results[world:random(5)] end)
    assert_chances({ 0.4, ["1"] = 0.2, [true] = 0.2, [false] = 0.2 }, odds)
    assert.is_nil(odds.mean)
  end)

  scenario("stop after `rounds`, with the mean of the results that came", function(world)
    local odds = world:odds(beating(equip(world:spawn(), "cloak"), 100), { rounds = 2 })
    assert_chances({ 0.75, 0.1875 }, odds)
    near(0.0625, odds.unfinished)
    near(1.2, odds.mean)
  end)

  scenario("stop once less than 1e-12 is unfinished, or after 1,000 rounds", function(world)
    local odds = world:odds(function(n) return world:chance(50) and n or nil end)
    assert.same({ 40, 0.5 ^ 40 }, { #odds.chances, odds.unfinished })
    local last
    odds = world:odds(function(n) last = n end)
    assert.same({ 1000, 1, true, {} }, { last, odds.unfinished, odds.exact, odds.chances, odds.mean })
  end)

  scenario("do not take the host's math.random for a draw", function(world)
    assert_chances({ [true] = 1 }, world:odds(function() return math.random(6) > 0 end))
  end)

  scenario("leave the world as it was, and its listeners silent", function(world)
    local actor, seen = equip(world:spawn(), "cloak"), support.hits(world)
    local hash = world:hash()
    world:odds(function(n)
      world:spawn():give("cloak"):move(actor)
      world:tick(1)
      return beating(actor, 60)(n)
    end)
    assert.same({ hash, 0 }, { world:hash(), #seen })
  end)

  scenario("work inside a try, from the state there", function(world)
    local actor = equip(world:spawn(), "cloak")
    near(
      4 / 3,
      world:try(function()
        actor.health = 1
        return world:odds(beating(actor, 1)).mean
      end)
    )
  end)
end)

describe("branches", function()
  local function counted(world, round, options)
    local calls = 0
    local odds = world:odds(function(n)
      calls = calls + 1
      return round(n)
    end, options)
    assert.is_true(odds.exact)
    return odds, calls
  end

  scenario("merge, so that a long fight costs its states", function(world)
    local odds, calls = counted(world, beating(equip(world:spawn(), "cloak"), 5))
    near(20 / 0.75, odds.mean)
    assert.is_true(calls < 20000)
  end)

  scenario("merge although what no rule can read differs", function(world)
    world:effect("flash", { duration = 0.5 })
    local actor = world:spawn()
    local _, calls = counted(world, function(n)
      if world:chance(50) then actor:give("flash") end
      if world:chance(50) then actor.data.mark = 1 end
      actor.data.mark = nil
      world:tick(1)
      if n == 30 then return true end
    end)
    assert.is_true(calls < 3000)
  end)

  -- In each case the two sides of a coin differ in history that nothing reads.
  for name, toss in pairs({
    ["the time"] = function(s) s.world:tick(1) end,
    ["who hit last, and where"] = function(s) return s.a:hit(1, nil, "head", s.b), s.a:heal(1), s.world:tick(1) end,
    ["the ids of new items"] = function(s) return s.a:item():remove(), s.a:give("cloak") end,
    ["the ids of new actors"] = function(s) return s.world:find("pet"):destroy(), s.spawn_pet() end,
    ["a hit's killer, where that is its source"] = function(s)
      s.a:hit(1, nil, nil, s.b)
      return s.a:heal(1), s.world:tick(1), s.a:preview(500, nil, { source = s.b, bypass = { "avoid" } }).killer
    end,
    ["the time, though the id of an old actor is read"] = function(s) return s.world:tick(s.world:find(s.a.id).id) end,
    ["the time, once a bystander has healed"] = function(s) return s.world:tick(5) end,
  }) do
    scenario("merge, and with `repeats` are played once, if they differ in " .. name, function(world)
      world:template("troll", { vitals = { health = { regen = 10 } } })
      local scene = { world = world, a = equip(world:spawn(), "cloak"), b = world:spawn() }
      function scene.spawn_pet() world:spawn("default", { name = "pet" }) end
      scene.spawn_pet()
      if name:find("bystander") then world:spawn("troll", { health = 20 }) end
      local function round()
        if world:chance(50) then toss(scene) end
      end
      assert.is_true(select(2, counted(world, round, { rounds = 50 })) <= 50 * 6)
      assert.is_true(select(2, counted(world, round, { repeats = true })) <= 8)
    end)
  end

  scenario("start again at a first read, and count `paths` afresh", function(world)
    local odds, calls = counted(world, function(n)
      if n == 3 then return world.time end
      world:tick(world:random(2))
    end, { paths = 9 })
    assert_chances({ [2] = 0.25, [3] = 0.5, [4] = 0.25 }, odds)
    assert.equal(5 + 9, calls)
  end)

  -- Each case is a write in the first round, and how the second round reads whether it happened.
  for name, case in pairs({
    ["world.data"] = { function(s) s.world.data.x = 1 end, function(s) return s.world.data.x == 1 end },
    ["the time"] = { function(s) s.world:tick(1) end, function(s) return s.world.time > 0 end },
    ["a setting"] = { function(s) s.world.gravity = 1 end, function(s) return s.world.gravity == 1 end },
    ["tracing"] = { function(s) s.world.trace = true end, function(s) return s.world.trace end },
    ["a limit"] = { function(s) s.world.max_memory = 1e9 end, function(s) return s.world.max_memory == 1e9 end },
    ["a spawn"] = { function(s) s.world:spawn() end, function(s) return #s.world:actors() == 3 end },
    ["a destroy"] = { function(s) s.b:destroy() end, function(s) return not s.b.valid end },
    ["a position"] = { function(s) s.a.position = { 1, 1 } end, function(s) return s.a.position ~= nil end },
    ["a master"] = { function(s) s.a.master = s.b end, function(s) return s.a.master ~= nil end },
    ["a stat"] = { function(s) s.item.own_stats.luck = 1 end, function(s) return s.a:stat("luck") == 1 end },
    ["an item's data"] = { function(s) s.item.data.x = 1 end, function(s) return s.item.data.x == 1 end },
    ["a stow"] = { function(s) s.item:stow() end, function(s) return s.item.stowed end },
    ["an item's age"] = {
      function(s) return s.item:stow() or s.item:equip() end,
      function(s) return s.a:item() ~= s.item end,
    },
    ["who hurt whom"] = {
      function(s) return s.a:hit(1, nil, nil, s.b), s.a:heal(1) end,
      function(s) return s.a:preview(500).killer == s.b end,
    },
    ["the last hit"] = {
      function(s) return s.a:hit(1, nil, "head"), s.a:heal(1) end,
      function(s) return s.a.last_hit ~= nil end,
    },
  }) do
    scenario("stay apart if they differ in " .. name, function(world)
      world:stat("luck", {})
      world:item("bead", { stacking = "separate" })
      local scene = { world = world, a = equip(world:spawn(), "bead", "bead"), b = world:spawn() }
      scene.item = scene.a:item()
      assert_chances(
        { [true] = 0.3, [false] = 0.7 },
        world:odds(function(n)
          if n == 3 then return case[2](scene) end
          if n == 1 and world:chance(30) then case[1](scene) end
        end)
      )
    end)
  end

  scenario("merge by `key` alone if there is one", function(world)
    local actor = equip(world:spawn(), "cloak")
    local odds, calls = counted(world, function(n)
      world.data.history = (world.data.history or "") .. actor.health
      return beating(actor, 10)(n)
    end, { key = function() return actor.health end })
    near(10 / 0.75, odds.mean)
    assert.is_true(calls < 20000)
  end)
end)

describe("rounds that repeat", function()
  scenario("get no number, and play each state once", function(world)
    local actor, calls = equip(world:spawn(), "cloak"), 0
    local odds = world:odds(function(...)
      calls = calls + 1 + select("#", ...)
      actor:hit(10)
      return actor.dead or nil
    end, { repeats = true })
    assert.same({ 20, 0, 0 }, { calls, odds.ends[9], odds.margin, odds.why })
    near(0.75 ^ 10, odds.ends[10])
    near(1, odds.chances[true])
  end)

  scenario("merge by `key`, across rounds", function(world)
    local actor = equip(world:spawn(), "cloak")
    local odds = world:odds(function()
      world.data.swings = (world.data.swings or 0) + 1
      actor:hit(50)
      return actor.dead or nil
    end, { repeats = true, paths = 6, key = function() return actor.health end })
    assert_chances({ [true] = 1 }, odds)
    near(2 * 0.75 ^ 2 * 0.25, odds.ends[3])
  end)

  scenario("stop once no result can come, however many rounds are allowed", function(world)
    local odds = world:odds(function()
      world.data.stuck = world.data.stuck or world:chance(10)
      world.data.phase = not world.data.phase
      return not world.data.stuck and world:chance(10) or nil
    end, { repeats = true, rounds = 2 ^ 50 })
    assert_chances({ [true] = 9 / 19 }, odds)
    near(10 / 19, odds.unfinished)
  end)
end)

describe("odds are sampled", function()
  local function assert_sampled(chance, odds, ...)
    assert.is_false(odds.exact)
    mentions(odds.why, ...)
    mentions(tostring(odds):gsub("\n", " "), odds.why, ("±%.1f%%"):format(odds.margin * 100))
    assert.near(chance, odds.chances[true], 0.04)
    near(1, odds.chances[true] + odds.chances[false] + odds.unfinished)
    mentions(odds, "sampled")
  end

  scenario("at a draw without bounds, the same way each time", function(world)
    local function round() return world:random() < 0.25 end
    assert_sampled(0.25, world:odds(round), "no bounds", "world:chance")
    assert.same(world:odds(round).chances, world:odds(round).chances)
  end)

  scenario("at a draw in a nested try or preview", function(world)
    local actor = equip(world:spawn(), "cloak")
    assert_sampled(0.25, world:odds(function() return actor:preview(1).blocked ~= nil end, { runs = 2000 }), "preview")
  end)

  scenario("past `paths` calls, with `runs` games", function(world)
    local calls = 0
    local function round()
      calls = calls + 1
      return world:random(100) <= 50
    end
    assert.is_true(world:odds(round, { paths = 100 }).exact)
    calls = 0
    assert_sampled(
      0.5,
      world:odds(round, { paths = 99, runs = 3000 }),
      "paths (99 ",
      "repeats",
      "one attack to a round"
    )
    assert.is_true(calls >= 3000 and calls <= 3099)
  end)

  scenario("at a draw with more outcomes than could be counted", function(world)
    assert_sampled(0.5, world:odds(function() return world:random(-2 ^ 52, 2 ^ 52) > 0 end, { paths = 1000 }))
  end)

  scenario("at a seed, and when odds inside a round are", function(world)
    assert_sampled(0.5, world:odds(function() return world:chance(50), world:seed(1) end), "world:seed")
    local function inner() return world:random() end
    assert_sampled(0.5, world:odds(function() return world:odds(inner, { runs = 1 }).mean < 0.5 end), "of its own")
  end)

  scenario("with the read that kept the branches apart", function(world)
    local function round()
      world:tick(world:random(2))
      if world.time >= 40 then return world.time == 40 end
    end
    local odds = world:odds(round, { paths = 50, runs = 1000, repeats = true })
    assert_sampled(2 / 3, odds, "reads the time")
    assert.is_nil(odds.why:find("repeats"))
  end)

  for limit, prepare in pairs({
    ["memory (100000 "] = function() return 100000 end,
    ["world.max_memory"] = function(world) world.max_memory = world.memory + 100000 end,
  }) do
    scenario("past " .. limit .. ", even if the round catches the error", function(world)
      local actor = world:spawn()
      local function write() actor.data.text = ("x"):rep(2000) .. world:random(1000) end
      local function round(n)
        if n == 2 then return actor.data.text ~= nil and world:chance(50) end
        pcall(write)
      end
      assert_sampled(0.5, world:odds(round, { memory = prepare(world), runs = 2000 }), limit)
    end)
  end

  scenario("but a round that fills max_memory by itself still raises", function(world)
    world.max_memory = world.memory + 100000
    local function round()
      while true do
        world:spawn()
      end
    end
    support.fails(function() world:odds(round) end, "max_memory")
  end)

  scenario("with the margin of the least certain chance", function(world)
    local odds = world:odds(function() return world:random() < 2 end, { runs = 100 })
    assert.near(0.0370 / 2, odds.margin, 1e-4) -- 100 of 100 is from 0.9630 to 1
    odds = world:odds(
      function() return world:random() < 0.5 and world:random(50) or nil end,
      { rounds = 1, runs = 100 }
    )
    assert.near(0.096, odds.margin, 0.003)
    near(1 - odds.unfinished, odds.ends[1])
  end)

  scenario("with the same limit on rounds", function(world)
    local odds = world:odds(function() return world:random() < 0.5 or nil end, { rounds = 2, runs = 4000 })
    assert.near(0.25, odds.unfinished, 0.04)
  end)
end)

describe("printed odds", function()
  scenario("show each chance and the running total, in percent to one decimal", function(world)
    local text = tostring(world:odds(beating(equip(world:spawn(), "cloak"), 100), { rounds = 3 }))
    assert.matches("1 [^\n]*75%.0[^\n]*75%.0[^\n]*\n[^\n]*18%.8[^\n]*93%.8[^\n]*\n[^\n]*4%.7[^\n]*98%.4", text)
    assert.is_nil(text:find("sampled"))
  end)
end)

describe("a wrong call of odds", function()
  scenario("raises, and leaves the world as it was", function(world)
    local actor = world:spawn()
    local function odds_of(round, options)
      return function() world:odds(round, options) end
    end
    local function one() return 1 end
    local function wound() actor:hit(world:random(2)) end
    refused(world, odds_of(nil), "function")
    refused(world, odds_of(function() return wound() or {} end), "number", "table")
    refused(world, odds_of(function() return wound() or 0 / 0 end), "NaN")
    refused(world, odds_of(function() return wound() or error("oops") end), "oops")
    refused(world, odds_of(wound, { key = function() end }), "key")
    refused(world, odds_of(wound, { key = function() error("oops") end }), "oops")
    refused(world, odds_of(one, { round = 3 }), "rounds")
    refused(world, odds_of(function() world:item("late", {}) end), "try")
    for _, option in ipairs({ "rounds", "runs", "paths", "memory", "repeats" }) do
      refused(world, odds_of(one, { [option] = -1 }), option)
      refused(world, odds_of(one, { [option] = 1.5 }), option)
    end
    assert_chances({ 1 }, world:odds(one))
  end)

  scenario("raises a hook's failure, as a try does", function(world)
    world:rule("flaky", { on_hit = function() return world:chance(1) and error("oops") end })
    local round = beating(world:spawn(), 100)
    refused(world, function() world:odds(round) end, "oops")
  end)

  scenario("is one from a hook or a mod", function(world)
    support.in_hook(world, function()
      support.fails(function()
        world:odds(function() return 1 end)
      end, "hook")
    end)
    support.fails(function() support.load_mod(world, "seer", "world:odds(function() return 1 end)") end, "odds")
  end)

  scenario("never passes off a round with state of its own as exact", function(world)
    local calls = 0
    local ok, odds = pcall(world.odds, world, function()
      calls = calls + 1
      return world:random(calls + 1)
    end, { runs = 10, paths = 1000 })
    assert.is_false(ok and odds.exact)
  end)
end)
