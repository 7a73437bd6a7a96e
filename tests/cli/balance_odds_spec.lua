-- The balance report on a role-playing game's fights: parts, options, scripted attacks and exact odds.
local balance = require("gambeson.balance")
local command = require("tests.cli.command")
local gambeson = require("gambeson")
local holds = command.holds

describe("the balance report", function()
  local world
  before_each(function()
    world = gambeson.world()
    world:stat("armor", {})
    world:damage_type("slash", { defense = { { stat = "armor", half = 100 } } })
    world:damage_type("flame", {})
    world:item("mail", { absorption = 50 })
    world:item("cloak", { avoid = function() return world:chance(25) and "dodged" end })
  end)

  local CLOAKED = { items = { "cloak" } }

  local function measure(target, attack, options)
    return balance.run(world, { targets = { target }, attacks = { attack } }, options)[1]
  end

  local function hits(target, attack) return measure(target, attack).hits_to_kill.mean end

  it("takes the options of spawn and of give", function()
    assert.equal(3, hits({ health = 30 }, { amount = 10 }))
    assert.equal(20, hits({ stats = { armor = 100 } }, { amount = 10, type = "slash" }))
    assert.equal(13, hits({ items = { { "mail", { charge = 30 } } } }, { amount = 10 }))
    assert.equal(5, hits({}, { amount = 10, source = { damage_dealt = 2 } }))
  end)

  it("takes the options of a hit, and names a weapon among the source's items", function()
    world:item("torch", { attack = function(torch, hit) return hit.item == torch and { flame = 15 } end })
    assert.equal(10, hits({ items = { "mail" } }, { amount = 10, bypass = { "armor" } }))
    assert.equal(14, hits({ items = { "mail" } }, { amount = 10, penetration = 50 }))
    assert.equal(math.huge, hits({ team = "red" }, { amount = 10, team = "red" }))
    assert.equal(10, hits({}, { amount = 10, source = { items = { "torch" } } }))
    assert.equal(4, hits({}, { amount = 10, source = { items = { "torch" } }, item = "torch" }))
    assert.equal(5, hits({}, { amount = 10, source = world:spawn("default", { damage_dealt = 2 }) }))
  end)

  it("scales parts in proportion for the figures that need an amount", function()
    for _, parts in ipairs({ { flame = 10, slash = 30 }, { { 30, "slash" }, { amount = 10, type = "flame" } } }) do
      local row = measure({ stats = { armor = 100 } }, { amount = parts })
      local means = { row.hits_to_kill.mean, row.effective_health.mean, row.max_survivable_hit.mean }
      assert.same({ "slash+flame", { 4, 160, 159 } }, { row.attack, means })
    end
  end)

  it("runs a scripted attack, and leaves out the figures that need an amount", function()
    local function flurry(target, source)
      target:hit(20, nil, nil, source)
      world:tick(0.5)
      target:hit(20, nil, nil, source)
    end
    local row = measure({}, { name = "flurry", run = flurry, source = { damage_dealt = 1.25 } })
    assert.same({ 2, 2 }, { row.hits_to_kill.mean, row.time_to_kill.mean })
    holds(balance.csv({ row }), "\ndefault,flurry,2,2,,,1,2,2,2,2,,,,\n")
    assert.is_nil(balance.matrix({ row }):find("Effective health"))
  end)

  it("starts a target full, unless its start, an option or a hook says otherwise", function()
    world:item("ring", { max_bonus = { health = 50 } })
    world:item("curse", { max_bonus = { health = -50 }, tags = { "bad" } })
    world:item("thorn", { max_bonus = { health = 50 }, on_give = function(thorn) thorn.owner.health = 70 end })
    world:template("sickly", { vitals = { health = { start = 100 } } })
    assert.equal(15, hits({ items = { "ring" } }, { amount = 10 }))
    assert.equal(10, hits({ items = { "curse", "ring" } }, { amount = 10 }))
    assert.equal(10, hits({ items = { "ring" }, health = 100 }, { amount = 10 }))
    assert.equal(10, hits({ items = { "ring" }, template = "sickly" }, { amount = 10 }))
    assert.equal(7, hits({ items = { "thorn", "ring" } }, { amount = 10 }))
  end)

  describe("with exact odds", function()
    local function exactly(target, attack)
      local before = world:hash()
      local row = measure(target, attack, { exact = true, runs = 5 })
      assert.equal(before, world:hash())
      return row
    end

    it("finds the mean, and marks what is still sampled", function()
      local row = exactly(CLOAKED, { amount = 50, interval = 2 })
      assert.same({ true, 2 }, { row.exact, row.hits_to_kill.min })
      assert.near(2 / 0.75, row.hits_to_kill.mean, 1e-9)
      assert.near(2 * (2 / 0.75 - 1), row.time_to_kill.mean, 1e-9)
      assert.matches("Hits to kill[^~]* 2%.67 .*Effective health.*~.*~ marks what is sampled", balance.matrix({ row }))
      assert.matches("_max,exact\ndefault,generic,2.666667,3.333333,.*,yes\n$", balance.csv({ row }))
    end)

    it("merges a long fight, whoever has hit when", function()
      local calls = 0
      world:rule("count", { on_hit = function() calls = calls + 1 end })
      local row = exactly(CLOAKED, { amount = 2, source = {} })
      assert.near(50 / 0.75, row.hits_to_kill.mean, 1e-9)
      assert.is_true(row.exact and calls < 50000, calls)
    end)

    it("plays each state of a fight once", function()
      local function calls_with(options)
        local calls = 0
        world:patch("item", "cloak", {
          avoid = function()
            calls = calls + 1
            return world:chance(25) and "dodged"
          end,
        })
        measure(CLOAKED, { run = function(target) target:hit(2) end }, options)
        return calls
      end
      -- Two paths from the start, and from each health.
      assert.equal(2 * 51, calls_with({ exact = true, runs = 1 }) - calls_with({ runs = 1 }))
    end)

    it("follows rules that read the time, and rounds of different lengths", function()
      local function late_blow(target) return world:chance(50) and world.time >= 2 and target:kill() end
      local row = exactly({}, { run = late_blow })
      assert.same({ true, 3, 2 }, { row.exact, row.hits_to_kill.min, row.time_to_kill.min })
      assert.near(4, row.hits_to_kill.mean, 1e-9)

      local function slow_blow(target)
        world:tick(world:random(2))
        return world:chance(50) and target:kill()
      end
      row = exactly({}, { run = slow_blow })
      assert.same({ true, 1, 40 * 2 + 39 }, { row.exact, row.time_to_kill.min, row.time_to_kill.max })
      assert.near(2 * 1.5 + 1, row.time_to_kill.mean, 1e-9)
    end)

    it("keeps branches apart that differ only in a third actor", function()
      local totem = world:spawn()
      local function break_totem(target)
        if world:chance(50) then totem:hit(50) end
        if totem.dead then target:kill() end
      end
      assert.near(4, exactly({}, { run = break_totem }).hits_to_kill.mean, 1e-9)
    end)

    it("calls no figure exact that a draw inside a try has decided", function()
      local function run(target) target:hit(world:try(world.random, world, 10, 100)) end
      local row = measure({}, { run = run }, { exact = true, within = 2 })
      assert.same({ false, false }, { row.exact, row.within.exact })
    end)

    it("merges branches that differ only by rounding or by a flinch", function()
      local calls = 0
      world:template("troll", { vitals = { health = { regen = 3 } }, reaction = { recover = 5 }, items = { "cloak" } })
      world:rule("crit", {
        before_armor = function(_, hit)
          calls = calls + 1
          return world:chance(10) and hit.amount * 2
        end,
      })
      local row = exactly({ template = "troll" }, { amount = 11, bone = "head", interval = 0.3 })
      assert.is_true(row.exact and calls < 20000, calls)
    end)

    it("finds the moment of a death between hits, though the poison draws too", function()
      world:effect(
        "poison",
        { every = 0.4, on_tick = function(item) return world:chance(50) and item.owner:kill() end }
      )
      local row = exactly({ items = { "poison" } }, { amount = 0 })
      assert.is_true(row.exact)
      assert.near(0.8, row.time_to_kill.mean, 1e-6)
    end)

    it("waits out an invulnerable actor's empty vital", function()
      world:effect("grace", { invulnerable = true, duration = 2.5 })
      world:template("diver", { vitals = { health = { drain = 100 } }, items = { "grace", "cloak" } })
      local row = exactly({ template = "diver" }, { amount = 1 })
      assert.same({ true, 2.5 }, { row.exact, row.time_to_kill.mean })
    end)

    it("does not call a fight with no end exact", function()
      local row = exactly({ immune = true }, { amount = 1 })
      assert.is_false(row.exact)
      holds(balance.matrix({ row }), "never", "played as by default")
    end)

    it("keeps branches apart that differ only in a timer's phase", function()
      world:effect("bomb", { every = 3, tick_damage = 100 })
      local function throw(target) return world:chance(50) and target:give("bomb") end
      assert.near(1 + 3, exactly({}, { run = throw }).time_to_kill.mean, 1e-6)
    end)

    it("keeps branches apart that differ only in the world's data", function()
      local function combo(target)
        world.data.streak = world:chance(50) and (world.data.streak or 0) + 1 or 0
        if world.data.streak == 2 then target:kill() end
      end
      assert.near(6, exactly({}, { run = combo }).hits_to_kill.mean, 1e-6)
    end)

    it("follows the draws of a spawn", function()
      world:template("rolled", { on_spawn = function(actor) actor.health = 10 * world:random(4) end })
      assert.near(2.5, exactly({ template = "rolled" }, { amount = 10, source = {} }).hits_to_kill.mean, 1e-9)
    end)

    for name, run in pairs({
      ["a draw without bounds"] = function(target) target:hit(100 * world:random()) end,
      ["the host's math.random"] = function(target) target:hit(math.random(100)) end,
      ["a fight that may outlast the rounds"] = function(target) return world:chance(1) and target:kill() end,
    }) do
      it("fights as by default after " .. name, function()
        local row = exactly({}, { run = run })
        assert.same({ false, measure({}, { run = run }, { runs = 5 }).hits_to_kill }, { row.exact, row.hits_to_kill })
        assert.matches("Hits to kill[^S]*~", balance.matrix({ row }))
        assert.matches(",no\n$", balance.csv({ row }))
      end)
    end

    it(
      "says so when nothing is sampled",
      function() holds(balance.matrix({ exactly({}, { amount = 30 }) }), "All figures are exact.") end
    )
  end)

  describe("gives the chance of a kill within some hits", function()
    it("exactly where it can", function()
      local row = measure(CLOAKED, { amount = 50 }, { within = 3 })
      assert.same({ hits = 3, chance = 27 / 32, exact = true }, row.within)
      holds(balance.matrix({ row }), "Killed within 3 hits", " 84.4% ", "All chances are exact.")
      assert.matches("_max,kill_within_3,kill_within_3_exact\n.*,84.4,yes\n$", balance.csv({ row }))
    end)

    it("where chance plays no part", function()
      assert.equal(0, measure({}, { amount = 30 }, { within = 3 }).within.chance)
      assert.equal(1, measure({}, { amount = 30 }, { within = 4 }).within.chance)
    end)

    it("from seeded fights otherwise", function()
      local row = measure(
        {},
        { run = function(target) target:hit(200 * world:random()) end },
        { within = 1, runs = 400 }
      )
      assert.is_false(row.within.exact)
      assert.near(0.5, row.within.chance, 0.08)
      assert.matches("~%d%d%.%d%% .*~ marks what is sampled, from 400 runs", balance.matrix({ row }))
    end)
  end)

  for message, attack in pairs({
    ["attack 1 has 'run', which makes its own hits: leave out 'bone'"] = { run = print, bone = "head" },
    ["'run' in attack 1 must be a function"] = { run = true },
    ["leave out 'type'"] = { amount = { slash = 1 }, type = "slash" },
    ["unknown damage type 'slsh' in attack 1 (did you mean 'slash'?)"] = { amount = { slsh = 1 } },
    ["must be a number, a map such as"] = { amount = { 8, "slash" } },
    ["must add up to more than 0"] = { amount = {} },
    ["'penetraton' in attack 1 (did you mean 'penetration'?)"] = { amount = 1, penetraton = 5 },
    ["attack 'generic' on target 'default': "] = { amount = 1, penetration = 500 },
    ["needs a 'source' that holds it"] = { amount = 1, item = "mail" },
    ["must be names, or pairs such as"] = { amount = 1, source = { items = { { "mail", charge = 5 } } } },
  }) do
    it("refuses an attack: " .. message, function() holds(select(2, pcall(measure, {}, attack)), message) end)
  end

  for message, options in pairs({
    ["'within' must be a whole number from 1"] = { within = 0 },
    ["'exact' must be true or false"] = { exact = "no" },
    ["'with' must be a mod's path"] = { with = {} },
    ["not both"] = { with = "a.lua", against = "a.csv" },
  }) do
    it("refuses: " .. message, function() holds(select(2, pcall(measure, {}, { amount = 1 }, options)), message) end)
  end
end)
