-- What the console tells a modder: why armor sorted as it did, who set a field, what a tick did, and what is wrong.
local command = require("tests.cli.command")
local new_session = require("tests.cli.console")
local holds = command.holds

describe("the console", function()
  local session, typed = new_session()

  local LOAD = "world:load({ name = %q, files = { ['init.lua'] = %q } })"
  local function load(name, code) return LOAD:format(name, code) end

  describe(".why", function()
    before_each(
      function()
        typed("p = world:spawn('ut_player') p:give('relic_of_redemption') p:give('body_armor') p:give('asbestos_suit')")
      end
    )

    it("explains the last hit as it was, though the armor has been patched since", function()
      holds(typed(".why"), "nothing has been hit")
      local shown =
        typed("p:hit(1) p:hit(40, 'burned')", "world:patch('item', 'asbestos_suit', { protects = false })", ".why")
      assert.matches(
        "^40 burned on ut_player\n  1%.  asbestos_suit +priority 1000000  it protects against burned",
        shown
      )
      assert.matches("relic_of_redemption +sat out +its priority hook returned nothing %(.-ut99%.lua:%d+%)", shown)
      assert.matches("body_armor +sat out +nothing was left", shown)
    end)

    it("explains a preview, and no hit that was not traced", function()
      assert.matches("relic_of_redemption  priority 2000000  its priority hook", typed("p:preview(500)", ".why"))
      holds(typed("world:spawn():hit(1)", ".why"), "no armor")
      holds(typed(".trace off", "p:hit(1)", ".why"), ".trace on")
    end)
  end)

  describe(".show", function()
    before_each(
      function()
        typed(
          load("base", 'world:item("plate", { absorption = 80 })\nworld:item("heavy", { extends = "plate" })'),
          load("nerf", '\n\nworld:patch("item", "plate", { absorption = 40, cost = 2 })')
        )
      end
    )

    it("gives a field's history, through a parent too", function()
      local shown = typed(".show heavy")
      assert.matches(
        "first  80  by base, in plate  base/init%.lua:1\n +then   40  by nerf, in plate  nerf/init%.lua:3",
        shown
      )
      assert.matches("cost +2  %(from plate%)  nerf/init%.lua:3", shown)
    end)

    it("gives what a mod defines and patches", function()
      assert.equal("mod nerf\n  patches  item  plate  nerf/init.lua:3  absorption, cost", typed(".show NERF"))
      holds(typed(".show base"), "defines  item  heavy  base/init.lua:2")
    end)

    it("has .list give mods in load order, and no description that is a parent's", function()
      assert.matches("ut99\n.*base\n.*nerf$", typed(".list mod"))
      assert.matches("\nmine +Extends ut_armor%.", typed("world:item('mine', { extends = 'ut_armor' })", ".list item"))
    end)
  end)

  describe(".source", function()
    it("prints a pack's hooks, which work when they are pasted", function()
      local code = typed(".source relic_of_redemption")
      typed("world:item('copy', {\n" .. code .. "\n})", "p = world:spawn() p:give('copy')", "p:hit(30) p:hit(500)")
      assert.equal("100\tnil", typed("p.health, p:item('copy')"))
    end)

    it("prints a hook that was typed, however late", function()
      typed(("\n"):rep(2000), "world:rule('r', { on_hit = function()\n  return\nend })")
      assert.equal(
        "-- on_hit of rule r: stdin:2001\nworld:rule('r', { on_hit = function()\n  return\nend })",
        typed(".source r")
      )
    end)

    it("says when there is none", function()
      holds(typed(".source kevlar_suit"), "has no hooks")
      holds(typed("world:rule('r', { on_hit = type })", ".source r"), "in no file")
      holds(typed(".source kevlar"), "! ", "'kevlar_suit'")
    end)
  end)

  it("says what a tick changed, and shows data on a card", function()
    typed(
      "world:item('mender', { absorption = 50, charge = 20, every = 1, on_tick = function(item)"
        .. " item.charge = item.charge + 1 item.data.note = 'mended\\27' end })"
    )
    local shown = typed("p = world:spawn() p:give('mender', { charge = 5 }) p:give('udamage') world:tick(30)")
    local expected = 'after 30 s\n  default #1, mender   charge 5 → 35, data.note nil → "mended\\x1B"\n'
    assert.equal(expected .. "  default #1, udamage  gone", shown)
    holds(typed("p"), 'data.note = "mended\\x1B"')
    assert.equal("", typed("world:try(world.tick, world, 1)"))
    assert.equal("", typed(".trace off", "world:tick(1)"))
  end)

  it("says what refused a give, an equip or a stow", function()
    typed("p = world:spawn('ut_player') p:give('relic_of_defense')")
    assert.equal("refused shield_belt for ut_player: relic_of_defense blocks it\nnil", typed("p:give('shield_belt')"))
    holds(typed("p:give('med_box')"), "the accept hook of med_box")
    holds(typed("p:give('kevlar_suit', { locked = true }):stow()"), "kevlar_suit is locked")
    holds(typed("p:give('toxin_suit', { stowed = true }):equip()"), "refused toxin_suit", "kevlar_suit is locked")
    typed("world:rule('ward', { before_give = function() return 'negated' end })")
    holds(typed("for _ = 1, 12 do p:give('udamage') end"), 'hook of ward returned "negated"', "2 more")
  end)

  it("shows and completes pauses, locks, periods, ties and a game's own hooks", function()
    typed(
      "world:template('golem', { armor_ties = 'newest' })",
      "world:item('ring', { slot = 'finger', locked = true, every = 3, tick_damage = 1,"
        .. " ['game:turn'] = function() end })",
      "p = world:spawn('golem', { paused = true }) p:give('ring', { every = 2 })"
    )
    holds(typed("p"), "paused, newest armor first in a tie", "locked; every 2 s; on game:turn")
    holds(typed("p:tick(2)"), "after the tick\n  golem #1  health 100 → 99")
    holds(typed(".show ring"), "game:turn    function at stdin:2")
    holds(typed(".source ring"), "-- game:turn of item ring")
    for start, whole in pairs({
      ['p:slot("f'] = 'p:slot("finger"',
      ['world:emit("g'] = 'world:emit("game:turn"',
      ['world:on("ref'] = 'world:on("refuse"',
      ['world:rule("r", { ["g'] = 'world:rule("r", { ["game:turn"',
      ['world:template("t", { armor_ties = "o'] = 'world:template("t", { armor_ties = "oldest"',
      ["p.pau"] = "p.paused",
    }) do
      assert.equal(whole, (session.console:complete(start)))
    end
  end)

  it("lints while a line runs, until it is told not to", function()
    holds(typed("world:chance(0.5)"), "! warning: stdin:1: ", "percentage")
    assert.is_false(session.world.lint)
    assert.equal("", typed("world.lint = false", "x = world:chance(0.5)"))
  end)

  it("blames a hook for a global of the prompt, and not for printing", function()
    typed("world:rule('a', { on_hit = function() print('ow') end })", ".trace off")
    assert.equal("ow\n1\tfalse", typed("world:spawn():hit(1)"))
    holds(typed("world:rule('b', { on_hit = function() n = 1 end })", "world:spawn():hit(1)"), "global 'n'")
  end)

  it("prints what check finds once after a load, and again after a reload", function()
    local problem = "! bad/init.lua:1: item 'x': unknown damage type 'shoot' in 'absorption' (did you mean 'shot'?)"
    assert.equal(problem .. "\nbad", typed(load("bad", 'world:item("x", { absorption = { shoot = 50 } })')))
    assert.equal("good", typed(load("good", "")))
    assert.equal("reloaded bad\n" .. problem, typed(".reload bad"))
    assert.equal(problem, typed("world:reload('bad')"))
  end)

  it("takes help and exit for commands, unless they are variables", function()
    assert.equal(typed(".help"), typed("help"))
    assert.equal(typed(".why"), typed("why"))
    assert.equal("3", typed("help = 3", "help"))
    typed("exit()")
    assert.is_true(session.console.done)
  end)

  it("completes only a damage type where one belongs", function()
    assert.is_nil((session.console:complete('p:hit(50, "k')))
    assert.equal('print("kevlar_suit"', (session.console:complete('print("k')))
  end)

  it("gives its host whole statements to remember", function()
    local history = {}
    session.open({ remember = function(input) table.insert(history, input) end })
    typed("x = {", "1,", "}", "", ".list", "y = (")
    session.console:cancel()
    assert.same({ "x = {\n1,\n}", ".list", "y = (" }, history)
  end)
end)

describe("the command", function()
  local folder
  before_each(function()
    folder = command.folder()
    folder:write("bad.lua", 'world:item("x", { absorption = { drownd = 50 }, on_hit = function() n = 1 end })')
    folder:write("plan.lua", "return { targets = { { items = world:names('item') } }, attacks = { { amount = 50 } } }")
  end)
  after_each(function() folder:remove() end)

  for _, arguments in ipairs({
    "--mod bad.lua",
    "--mod bad.lua --watch",
    "--mod bad.lua -e 'x = 1'",
    "--mod bad.lua balance plan.lua",
    "balance plan.lua --with bad.lua",
  }) do
    it("prints a mod's problem once, and succeeds, with " .. arguments, function()
      local result = folder:run(arguments, "1\n2\n")
      assert.same({ 0, 1 }, { result.status, select(2, result.err:gsub("bad%.lua:1: [^\n]*'drowned'", "")) })
    end)
  end

  it("lints a balance run", function() holds(folder:run("--mod bad.lua balance plan.lua").err, "global 'n'") end)

  it("finds no slip in the example reports", function()
    for _, name in ipairs({ "absorption", "dungeon", "unreal" }) do
      local result =
        folder:shell(("cd %s; gambeson balance --runs 3 scripts/examples/balance/%s.lua"):format(command.project, name))
      assert.same({ 0, "" }, { result.status, result.err })
    end
  end)
end)
