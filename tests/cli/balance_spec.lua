local balance = require("gambeson.balance")
local command = require("tests.cli.command")
local gambeson = require("gambeson")
local holds, lines = command.holds, command.lines

local NEVER = math.huge

describe("gambeson.balance", function()
  local world
  before_each(function()
    world = gambeson.world()
    world:use("ut99")
  end)

  local function player(...) return { template = "ut_player", items = { ... } } end

  local function measure(target, attack, options)
    return balance.run(world, { targets = { target }, attacks = { attack } }, options)[1]
  end

  -- Hits, seconds, effective health and the largest survivable hit.
  local function means(target, attack)
    local row = measure(target, attack)
    return { row.hits_to_kill.mean, row.time_to_kill.mean, row.effective_health.mean, row.max_survivable_hit.mean }
  end

  local enforcer = { amount = 17, type = "shot", interval = 0.25 }

  it("measures Unreal Tournament's loadouts", function()
    assert.same({ 6, 1.25, 100, 99 }, means(player(), enforcer))
    assert.same({ 12, 2.75, 200, 199 }, means(player("body_armor"), enforcer))
    assert.same({ 15, 3.5, 250, 249 }, means(player("shield_belt"), enforcer))
    assert.equal(1, measure(player(), enforcer).runs)
  end)

  it("counts the source, the bone and the type", function()
    world:use("last_template")
    assert.same({ 2, 1, 33.333333, 33 }, means({}, { amount = 17, source = { items = { "udamage" } } }))
    assert.same({ 2, 1, 20, 19 }, means({ template = "npc" }, { amount = 10, bone = "head" }))
    assert.same({ 10, 9, 100, 99 }, means(player("shield_belt"), { amount = 10, type = "drowned" }))
  end)

  it("runs regeneration between hits", function()
    world:template("troll", { vitals = { health = { regen = 10 } } })
    assert.same({ 5, 4, 140, 99 }, means({ template = "troll" }, { amount = 30 }))
    assert.same({ 4, 0, 100, 99 }, means({ template = "troll" }, { amount = 30, interval = 0 }))
  end)

  it("finds the moment of a death between hits", function()
    world:effect("poison", { every = 0.7, tick_damage = 30 })
    world:damage_type("venom", { on_hit = function(actor) actor:give("poison") end })
    assert.same({ 1, 2.1, 10, 99 }, means({}, { amount = 10, type = "venom", interval = 5 }))
  end)

  it("counts a death that a rule undoes or clears away", function()
    world:template("phoenix", { on_death = function(actor) actor:revive() end })
    world:template("ghost", { on_death = function(actor) actor:destroy() end })
    assert.same({ 2, 1, 100, 99 }, means({ template = "phoenix" }, { amount = 50 }))
    assert.same({ 2, 1, 100, 99 }, means({ template = "ghost" }, { amount = 50 }))
  end)

  it(
    "lets a rescue survive any one hit",
    function() assert.same({ 4, 3, 200, math.huge }, means(player("relic_of_mercy"), { amount = 50 })) end
  )

  it("does not blame a hook for overflowing on the largest hits", function()
    world:damage_type("critical", { before_armor = function(_, hit) return hit.amount * 3 end })
    assert.same(math.huge, means(player("relic_of_mercy"), { amount = 50, type = "critical" })[4])
  end)

  it("goes to hundredths where no whole hit is survived", function()
    world:template("fly", { vitals = { health = { max = 1 } } })
    assert.same({ 4, 3, 1, 0.99 }, means({ template = "fly" }, { amount = 0.25 }))
  end)

  it("still finds the range when only some fights have no end", function()
    world:template("lucky", { on_spawn = function(actor) actor.immune = world:random(2) == 1 end })
    for seed = 0, 3 do
      world:seed(seed)
      local given = { targets = { { template = "lucky" } }, attacks = { { amount = 10 } } }
      local hits = balance.run(world, given, { runs = 12 })[1].hits_to_kill
      assert.same({ 10, math.huge }, { hits.min, hits.max })
    end
  end)

  it("refuses an unknown option of the matrix", function()
    assert.error_matches(function() balance.matrix({}, { colour = true }) end, "did you mean 'color'")
  end)

  it("says never after few hits", function()
    local hits = 0
    world:rule("count", { on_hit = function() hits = hits + 1 end })
    world:template("god", { invulnerable = true })
    world:template("post", { vitals = { health = false } })
    assert.same({ NEVER, NEVER, NEVER, math.huge }, means(player("asbestos_suit"), { amount = 50, type = "burned" }))
    assert.same({ NEVER, NEVER, NEVER, math.huge }, means({ template = "god" }, { amount = 50 }))
    assert.same({ NEVER, NEVER, NEVER, math.huge }, means({ template = "post" }, { amount = 50 }))
    assert.same({ NEVER, NEVER, NEVER, 99 }, means(player("relic_of_regeneration"), { amount = 5 }))
    assert.same({ NEVER, NEVER, NEVER, 99 }, means({}, { amount = 0 }))
    assert.is_true(hits < 100000)
  end)

  it("does not take a long fight for an endless one", function()
    world:item("wall", { absorption = 100, charge = 30000 })
    world:effect("grace", { immune = true, duration = 25000 })
    assert.equal(30100, measure({ items = { "wall" } }, { amount = 1 }).hits_to_kill.mean)
    assert.equal(25001, measure({ items = { "grace" } }, { amount = 100 }).hits_to_kill.mean)
  end)

  it("gives up at a million hits, and says so", function()
    world:template("mountain", { vitals = { health = { max = 1e9 } } })
    local row = measure({ template = "mountain" }, { amount = 1 })
    holds(balance.csv({ row }), "mountain,generic,>1000000,unknown,unknown,999999999,")
  end)

  for generator, random in pairs({
    ["world:random"] = function() return world:random(2) end,
    ["math.random"] = function() return math.random(2) end,
  }) do
    it("gives the mean and the range where " .. generator .. " plays a part", function()
      world:damage_type("lucky", { before_armor = function(_, hit) return hit.amount * random() end })
      local attack = { amount = 50, type = "lucky" }
      local row = measure({}, attack, { runs = 400 })
      assert.same({ 400, 1, 2 }, { row.runs, row.hits_to_kill.min, row.hits_to_kill.max })
      assert.near(1.5, row.hits_to_kill.mean, 0.1)
      assert.same(row, measure({}, attack, { runs = 400 }))
      holds(balance.matrix({ row }), " (1–2)", "400 runs")
      world:seed(7)
      assert.are_not.same(row, measure({}, attack, { runs = 400 }))
    end)
  end

  it("leaves the world as it was, and reports its progress", function()
    local heard, shares, before = 0, {}, world:hash()
    world:on("hit", function() heard = heard + 1 end)
    local plan = { targets = { player(), player("body_armor") }, attacks = { enforcer } }
    balance.run(world, plan, { progress = function(share) table.insert(shares, share) end })
    assert.same({ before, 0 }, { world:hash(), heard })
    assert.same({ 0, 0.5, 0.5, 1 }, shares)
  end)

  it("keeps names as text in CSV", function()
    for name, cell in pairs({
      ['6" plate, heavy'] = '"6"" plate, heavy"',
      ["two\nlines"] = '"two\nlines"',
      ["=1+1"] = "'=1+1",
      ["+1 vest"] = "'+1 vest",
      ["-"] = "'-",
      ["@x"] = "'@x",
      ["\t=1"] = '"\'\t=1"',
      ["Zoë\27"] = "Zoë\\x1B",
    }) do
      holds(
        balance.csv({ measure({ name = name }, { name = name, amount = 100 }) }),
        "\n" .. cell .. "," .. cell .. ",1,"
      )
    end
  end)

  it("fits the matrix to the width, and loses no attack", function()
    local plan = { targets = { { name = "\27[2J" .. ("long"):rep(20) }, { name = "鎧" } }, attacks = {} }
    for index = 1, 12 do
      plan.attacks[index] = { name = "attack " .. index .. ".", amount = index }
    end
    local matrix = balance.matrix(balance.run(world, plan), { width = 60 })
    for line in matrix:gmatch("[^\n]+") do
      assert.is_true(utf8.len(line) <= 60, line)
    end
    assert.equal(4 * 12, select(2, matrix:gsub("attack %d+%.", "")))
    assert.is_nil(matrix:find("\27"))
  end)

  for message, plan in pairs({
    ["unknown field 'atacks' in the plan (did you mean 'attacks'?)"] = { atacks = {} },
    ["at least one target and one attack"] = { targets = { {} } },
    ["'targets' in the plan must be a list"] = { targets = { name = "vest" } },
    ["target 1 must be a table"] = { targets = { "ut_player" } },
    ["target 1 has a value with no field name"] = { targets = { { "ut_player" } } },
    ["unknown template 'ut_playr' in target 1 (did you mean 'ut_player'?)"] = {
      targets = { { template = "ut_playr" } },
    },
    ["unknown item 'udamge' in the source of attack 1 (did you mean 'udamage'?)"] = {
      attacks = { { amount = 1, source = { items = { "udamge" } } } },
    },
    ["unknown damage type 'shoot' in attack 'gun'"] = { attacks = { { name = "gun", amount = 1, type = "shoot" } } },
    ["attack 1 needs an 'amount'"] = { attacks = { {} } },
    ["'amount' in attack 1 must be a number, not a string"] = { attacks = { { amount = "17" } } },
    ["'amount' in attack 1 must be from 0"] = { attacks = { { amount = 0 / 0 } } },
    ["'interval' in attack 1 must be from 0"] = { attacks = { { amount = 1, interval = -1 } } },
  }) do
    it("refuses a plan: " .. message, function() holds(select(2, pcall(balance.run, world, plan)), message) end)
  end

  it("refuses wrong arguments", function()
    holds(select(2, pcall(balance.run, {})), "must be a world")
    holds(select(2, pcall(measure, {}, enforcer, { run = 5 })), "'run' (did you mean 'runs'?)")
    holds(select(2, pcall(measure, {}, enforcer, { runs = 0.5 })), "'runs' must be a whole number")
  end)
end)

describe("gambeson balance", function()
  local folder
  before_each(function() folder = command.folder() end)
  after_each(function() folder:remove() end)

  local PLAN = [[return {
    targets = { { name = "bare", template = "ut_player" },
                { name = "suit", template = "ut_player", items = { "asbestos_suit" } } },
    attacks = { { name = "enforcer", amount = 17, type = "shot", interval = 0.25 },
                { name = "lava", amount = 20, type = "burned" } },
  }]]

  it("writes a row of CSV for each pair", function()
    folder:write("plan.lua", '\xEF\xBB\xBFworld:use("ut99")\r\n' .. PLAN:gsub("\n", "\r\n"))
    local expected = lines(
      "target,attack,hits_to_kill,time_to_kill,effective_health,max_survivable_hit,runs,"
        .. "hits_to_kill_min,hits_to_kill_max,time_to_kill_min,time_to_kill_max,"
        .. "effective_health_min,effective_health_max,max_survivable_hit_min,max_survivable_hit_max",
      "bare,enforcer,6,1.25,100,99,1,6,6,1.25,1.25,100,100,99,99",
      "bare,lava,5,4,100,99,1,5,5,4,4,100,100,99,99",
      "suit,enforcer,9,2,150,149,1,9,9,2,2,150,150,149,149",
      "suit,lava,never,never,unlimited,any,1,never,never,never,never,unlimited,unlimited,any,any"
    )
    assert.same({ out = expected, err = "", status = 0 }, folder:run("balance plan.lua --csv"))
  end)

  it("takes packs and the number of runs from the command line", function()
    folder:write("plan.lua", 'world:rule("luck", { on_hit = function() world:random() end })' .. PLAN)
    holds(folder:run("--use ut99 balance --runs 3 --csv plan.lua").out, "bare,enforcer,6,1.25,100,99,3,")
  end)

  it("warns once of an item that was refused, and of an unknown bone", function()
    folder:write(
      "plan.lua",
      [[return {
        targets = { { template = "npc", items = { "relic_of_defense", "shield_belt" } } },
        attacks = { { amount = 50, bone = "haed" }, { amount = 50 } },
      }]]
    )
    local result = folder:run("balance plan.lua --use ut99 --use last_template")
    assert.matches("^warning: [^\n]*'haed'[^\n]*'head'[^\n]*\nwarning: [^\n]*'shield_belt'[^\n]*\n$", result.err)
    assert.equal(0, result.status)
  end)

  for message, source in pairs({
    ["plan.lua: it must end with `return"] = "local plan = {}",
    ["plan.lua: it must set up the `world` that it is given"] = "world = gambeson.world() return {}",
    ["plan.lua: unknown template 'ut_player' in target 'bare' (no pack or mod is loaded"] = PLAN,
    ["plan.lua:2: "] = "\nreturn {{",
    ["plan.lua: attack 'enforcer' on target 'bare': "] = 'world:use("ut99") world:rule("bug", { on_hit = error })'
      .. PLAN,
  }) do
    it("exits 1 with: " .. message, function()
      folder:write("plan.lua", source)
      local result = folder:run("balance plan.lua")
      holds(result.err, message)
      assert.same({ "", 1 }, { result.out, result.status })
    end)
  end
end)
