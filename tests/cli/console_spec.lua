-- The REPL's evaluator, as a game's console uses it.
local command = require("tests.cli.command")
local gambeson = require("gambeson")
local repl = require("gambeson.repl")
local holds = command.holds

describe("gambeson.repl", function()
  local world, env, console, written

  local function open(options)
    options.world, options.env = world, env
    options.write = function(text, is_error) table.insert(written, (is_error and "! " or "") .. text) end
    console = repl.new(options)
  end

  before_each(function()
    world, env = gambeson.world(), setmetatable({}, { __index = _G })
    open({ use_packs = true })
  end)

  -- Feeds the lines, and returns what the last one wrote.
  local function typed(...)
    for _, line in ipairs({ ... }) do
      written = {}
      console:feed(line)
    end
    return table.concat(written, "\n")
  end

  describe("evaluates", function()
    it("expressions and statements", function()
      assert.equal("3\tnil\tfalse\ttext", typed("1 + 2, nil, false, 'text'"))
      assert.equal("", typed("x = 1"))
      assert.equal("", typed("-- a comment"))
      assert.equal("0.5", typed(".5"))
      assert.equal("a\t1", typed("print('a', x)"))
      assert.same({ x = 1 }, env)
    end)

    it("input over several lines", function()
      assert.equal("", typed("math.max(1,"))
      assert.equal(">> ", console:prompt())
      assert.equal("3", typed("", "2 +", "1)"))
      assert.equal("> ", console:prompt())
      assert.equal("a\n.quit", typed("[[a", ".quit]]"))
      holds(typed("'no end"), "! ", "unfinished string")
    end)

    describe("a long paste", function()
      local function paste(first, each, last) return ("%s\n%s%s"):format(first, (each .. "\n"):rep(2000), last) end

      for name, source in pairs({
        ["a table"] = paste("n = #{", "'}', -- }", "}"),
        ["a function"] = paste("n = 0 do", "if n then n = n + 1 end", "end"),
        ["a sum"] = paste("n =", "1 +", "0"),
        ["a long string"] = paste("n = #[=[", "]]", "]=] // 3"),
        ["a quoted string"] = paste("n = #'\\z", "(\\z", "'"),
        ["a comment"] = paste("--[[", "end", "]] n = 2000"),
      }) do
        it("of " .. name .. ", without compiling it again at each line", function()
          local compiled, real_load = 0, load
          finally(function() _G.load = real_load end)
          _G.load = function(code, ...)
            compiled = compiled + #code
            return real_load(code, ...)
          end
          assert.equal("", typed(source))
          assert.same({ 2000, "> " }, { env.n, console:prompt() })
          assert.is_true(compiled < 50 * #source, compiled)
        end)
      end

      it("with a mistake, which ends it at that line", function()
        local source = "t = {\n" .. ("1,\n"):rep(300) .. "1 1,\nx = (5\n)\nerror('next')"
        written = {}
        assert.is_false(console:feed(source) and console:finish())
        assert.matches("^! stdin:302: ", written[1])
        assert.same({ "! stdin:305: next", 5 }, { written[2], env.x })
      end)
    end)

    it("with true line numbers in a long session", function()
      typed(("\n"):rep(2344))
      assert.equal("! stdin:2345: no", typed("error('no')"))
      holds(typed("world:item('late', {})", ".show late"), "stdin:2346")
      holds(typed("x = = 1"), "! stdin:2348: ")
    end)

    it("_ as the last result", function() assert.equal("43", typed("6 * 7", "x = 1", "error('no')", "_ + 1")) end)

    it(
      "with a status for each input",
      function()
        assert.same({ true, false, false }, { console:feed("1"), console:feed("error()\n2"), console:feed(".show") })
      end
    )

    it("with the world that pasted code makes", function()
      typed('local world = require("gambeson").world()', "local p = world:spawn()")
      holds(typed("p:hit(30)"), "generic")
      assert.equal("100", typed(".undo", "p.health"))
      assert.equal("2", typed("world:close()", "1 + 1"))
      assert.equal("! the world is closed", typed(".list"))
    end)
  end)

  describe("keeps locals", function()
    for source, expected in pairs({
      ["local a, b = 1, 2"] = "1\t2",
      ["local a local b = 2 -- local a = 1"] = "nil\t2",
      ["local a = 1; local b = a or 5 error('after')"] = "1\t1",
      ["local a = 1 local b = 2 return a"] = "1\t2",
      ["local a <const>, b <const> = 1, 2"] = "1\t2",
      ["local a <const> = 1 local b <close> = nil"] = "1\tnil",
      ["local function f() local b = 3 return b end (print)() local a = f()"] = "3\tnil",
      ["local a = ('local b'):len() + #[[ end ]] if a then local b = 1 end"] = "12\tnil",
      ['local a = string.len "x\\"" local b = 1e+1 // 0x3 ::done::'] = "2\t3.0",
      ["for i = 1, 2 do local a = i end repeat local b = 1 until b"] = "nil\tnil",
      ["local a = {\n  n = function() local b = 1 return b end,\n} a = a.n()"] = "1\tnil",
    }) do
      it("of " .. source, function()
        assert.equal(expected, typed(source, "a, b"))
        assert.same({}, env)
      end)
    end

    it("shared with the functions that captured them", function()
      typed("local n = 0", "local function count() n = n + 1 return n end", "count()", "n = n + 10")
      assert.equal("12\t12", typed("count(), n"))
      assert.equal("13\t24", typed("local n = n * 2", "count(), n"))
    end)

    it("constant", function() holds(typed("local a <const> = 1", "a = 2"), "const variable 'a'") end)

    it("beyond the 200 that a function may have", function()
      for index = 1, 300 do
        typed(("local v%d = %d"):format(index, index))
      end
      assert.equal("301", typed("v1 + v300"))
    end)
  end)

  describe("shows", function()
    it("tables sorted, and cycles once", function()
      assert.equal(
        '{ "x", 2, [9] = 9, a = {}, ["end"] = "\\"\\n", me = <cycle>, [true] = 1 }',
        typed([[t = { "x", 2, a = {}, ["end"] = '"\n', [9] = 9, [true] = 1 } t.me = t]], "t")
      )
      assert.equal("{ a = { 1 }, b = { 1 } }", typed("t = { 1 }", "{ a = t, b = t }"))
    end)

    it("large tables within the width, and within reason", function()
      local shown = typed("t = {} for i = 1, 1e5 do t[i] = i end", "{ list = t }")
      holds(shown, "{\n  list = {\n    1, 2, 3,", "... 99800 more")
      assert.is_nil(shown:find(("[^\n]"):rep(81)))
      assert.is_true(#typed("t = {} for _ = 1, 50 do t = { t, t, t, t, t, t } end", "t") < 100000)
    end)

    it("an actor as a card, with its armor in absorbing order", function()
      typed(
        "world:item('helmet', { absorption = { shot = 50 }, priority = 8, covers = { 'head' } })",
        "p = world:spawn('player', { name = 'Ann', team = 'red', health = 75 })",
        "for name in ('udamage kevlar_suit relic_of_mercy helmet thigh_pads'):gmatch('%S+') do p:give(name) end",
        "world:tick(15) p:item('thigh_pads').charge = 1"
      )
      local expected = [[
Ann #1, player, team red
  vitals   health          ███████████████░░░░░  75/100
           stamina         ████████████████████  200/200    drain 20/s (paused)
  armor    helmet          shot 50%; covers head
           thigh_pads      █░░░░░░░░░░░░░░░░░░░  1/50       absorbs 50%
           kevlar_suit     ████████████████████  100/100    absorbs 80%
  gear     relic_of_mercy
  effects  udamage         ██████████░░░░░░░░░░  15 s left]]
      assert.equal(expected, typed("p"))
      assert.matches("^health .* 75/100\nstamina .* 200/200", typed("p.vitals"))
      holds(typed("p:kill()", "p"), "dead")
      holds(typed("p:destroy()", "p"), "Ann")
    end)

    it("stats on a card, and wraps what does not fit", function()
      typed(
        "world:stat('armor', {}) world:stat('luck', { base = 1 }) world:stat('speed', { base = 10 })",
        "world:item('mail', { reduction = 3, absorption = 10, charge = 50, stats = { armor = 100, speed = -2 } })",
        "world:item('cloak', { avoid = function() end, stat_scale = { armor = 1.2 } })",
        "p = world:spawn() p:give('mail', { stats = { armor = 120 } }) p:give('cloak')"
      )
      local expected = [[
default #1
  vitals  health  ████████████████████  100/100
  armor   mail    ████████████████████  50/50    takes off 3; absorbs 10%;
                                                 armor +120; speed -2
  gear    cloak   armor ×1.2; may avoid hits
  stats   armor 144, speed 8]]
      assert.equal(expected, typed("p"))
      assert.equal("{ armor = 120, speed = -2 }", typed("p:item('mail').own_stats"))
    end)

    it("a master, each caster's effect and the first of the stowed gear on a card", function()
      typed(
        "world:effect('hex', { per_source = true }) world:item('coin', {})",
        "witch = world:spawn('default', { name = 'Meg' }) p = world:spawn('default', { master = witch })",
        "p:give('hex', { source = witch }) pads = p:give('thigh_pads') pads:stow()",
        "for _ = 1, 500 do p:give('coin', { stowed = true }) end"
      )
      local expected = [[
default #2, master Meg #1
  vitals   health        ████████████████████  100/100
  effects  hex           from Meg #1
  stowed   thigh_pads    ████████████████████  50/50    absorbs 50%
]] .. ("           coin\n"):rep(9) .. "           ... 491 more"
      assert.equal(expected, typed("p"))
      holds(typed("pads"), "stowed; absorbs 50%")
    end)

    it("odds as a histogram, and has an example of them to paste", function()
      local example = typed(".help odds"):match("\n(    local orc.-end%)%))")
      local printed = typed(example)
      assert.matches("^ *result +chance +total\n +2 .*\nmean 4.03, exact$", printed)
      assert.equal(printed, typed((example:gsub(".*print", ""))))
      holds(typed("{ world:odds(function() return 1 end) }"), "chances = { 1 }")
    end)

    it("an effect's bar by the duration that it was given", function()
      typed("p = world:spawn() e = p:give('udamage', { duration = 40 }) world:tick(20)")
      assert.equal("udamage  ██████████░░░░░░░░░░  20 s left", typed("e"))
    end)

    it("a card without changing the world", function()
      typed("world:item('dice', { absorption = 1, priority = function() return world:random(9) end })")
      typed("p = world:spawn() p:give('dice')")
      local before = world:hash()
      holds(typed("p"), "dice")
      assert.equal(before, world:hash())
    end)

    it("no control character", function()
      typed([[evil = "a\27[2J\u{9B}\xFF"]], "p = world:spawn(nil, { name = evil, team = evil })", "p.data[evil] = evil")
      for _, line in ipairs({ "evil", "p", "{ p, [evil] = evil }", "p.data", "p:hit(1)", "error(evil)" }) do
        local shown = typed(line)
        holds(shown, "[2J")
        assert.is_true(utf8.len(shown) and not shown:find("\27") and not shown:find("\u{9B}"), line)
      end
    end)

    it("colour on request", function()
      open({ color = true })
      assert.equal("\27[33m1\27[0m", typed("1"))
    end)
  end)

  describe("explains hits", function()
    before_each(function() typed("p = world:spawn('ut_player') p:give('body_armor')") end)

    it("by their trace", function()
      local trace = tostring(env.p:preview(100, "shot")):gsub("\n$", "")
      assert.equal(trace .. "\n25\tfalse", typed("p:hit(100, 'shot')"))
    end)

    it("unless told not to", function()
      assert.equal("25\tfalse", typed(".trace off", "p:hit(100, 'shot')"))
      holds(typed(".trace on", "p:hit(4, 'shot')"), "body_armor")
    end)

    it("in sum when there are many", function()
      local shown = typed("p.health = 5000 for _ = 1, 5000 do p:hit(2, 'shot') end")
      holds(shown, "2550 hits: 5100 sent, 100 absorbed, 5000 dealt, 1 kill")
      assert.is_true(#shown < 400)
    end)

    it("but not the game's own", function()
      written = {}
      env.p:hit(1)
      assert.same({ {}, false }, { written, world.trace })
    end)
  end)

  it("replaces a definition of its own, but not a pack's or for the game", function()
    typed("world:item('vest', { absorption = 50, charge = 9 })", "v = world:spawn():give('vest')")
    assert.equal("75", typed("world:item('vest', { absorption = 75 })", "v.absorption"))
    holds(typed("world:item('body_armor', {})"), "! ", "ut99")
    assert.has_error(function() world:item("vest", {}) end)
  end)

  describe(".undo", function()
    it("takes back the lines that changed something, one by one", function()
      typed("p = world:spawn('ut_player')", "v = p:give('thigh_pads')", "p:hit(120)", "p:destroy()", "p", "x = 1")
      assert.equal("undid: p:destroy()", typed(".undo"))
      assert.equal("30\tfalse", typed("p.health, v.valid"))
      assert.equal("100\t50", typed(".undo", "p.health, v.charge"))
      assert.equal("nothing to undo", typed(".undo", ".undo", ".undo"))
      assert.equal(0, #world:actors())
    end)

    it("brings handles back from its oldest step, however many lines only looked", function()
      typed("p = world:spawn() q = world:spawn()", "p:destroy()")
      for _ = 1, 15 do
        typed("q:hit(1)", "q", "q.health", "q.name", "q.id")
      end
      for _ = 1, 16 do
        holds(typed("q.id", ".undo"), "undid")
      end
      assert.equal("true\t100", typed("p.valid, q.health"))
    end)

    it("keeps fewer steps of a large world", function()
      typed("big = ('x'):rep(60000) for _ = 1, 100 do world:spawn().data.text = big end")
      assert.equal("undid: world:tick(3)", typed("world:tick(1)", "world:tick(2)", "world:tick(3)", "1", ".undo"))
      assert.equal("nothing to undo", typed(".undo"))
    end)

    it("is off in a world that is too large to save before every line", function()
      typed("big = ('x'):rep(60000) for _ = 1, 600 do world:spawn().data.text = big end")
      holds(typed("world:tick(1)", ".undo"), "! ", "too large to undo")
    end)
  end)

  it("saves with no help from its host", function()
    local folder = command.folder()
    finally(function() folder:remove() end)
    typed("p = world:spawn()", ".save " .. folder.path .. "/a.sav")
    assert.same({ world:save(), { "a.sav" } }, { folder:read("a.sav"), folder:files() })
    holds(typed(".save " .. folder.path), "! cannot save")
  end)

  describe("watches", function()
    local folder
    before_each(function()
      folder = command.folder()
      open({ watch = true })
    end)
    after_each(function() folder:remove() end)

    local function sheet(name, absorption) return folder:write(name, "name,absorption\nvest," .. absorption) end

    it("a mod's sheet", function()
      sheet("gear/armor.csv", 50)
      folder:write("gear/init.lua", 'world:define_from("item", "armor.csv")')
      typed(("world:load(%q)"):format(folder.path .. "/gear"), "v = world:spawn():give('vest')")
      sheet("gear/armor.csv", 75)
      assert.equal("reloaded gear\n75", typed("v.absorption"))
    end)

    it("a file that one mod requires from another", function()
      folder:write("lib/init.lua", "")
      folder:write("lib/share.lua", "return 50")
      folder:write("gear/mod.conf", "depends = lib")
      folder:write("gear/init.lua", 'world:item("vest", { absorption = require("lib:share") })')
      typed(("world:load_all(%q)"):format(folder.path), "v = world:spawn():give('vest')")
      folder:write("lib/share.lua", "return 75")
      assert.equal("reloaded lib\n75", typed("v.absorption"))
    end)

    it("a sheet of the host's, and shows a slip in it once", function()
      local path = sheet("armor.csv", 50)
      typed(("world:define_from('item', %q)"):format(path), "v = world:spawn():give('vest')")
      sheet("armor.csv", "lots")
      holds(typed("v.absorption"), "! ", "armor.csv:2", "\n50")
      assert.equal("50", typed("v.absorption"))
      sheet("armor.csv", 75)
      assert.equal("reloaded " .. path .. "\n75", typed("v.absorption"))
    end)
  end)

  describe(".set", function()
    before_each(function()
      local source = [[
        world:item("vest", { absorption = world:setting("share", 50), description = world:setting("note", "plain") })
        assert(not world:setting("broken", false), "it broke")]]
      world:load({ name = "gear", files = { ["init.lua"] = source } })
      typed("v = world:spawn():give('vest')")
    end)

    it("changes one setting, keeps the others, and reloads the mod", function()
      assert.equal("reloaded gear", typed(".set gear.share = 75"))
      assert.equal("75", typed(".set GEAR.note=007", "v.absorption"))
      assert.equal('gear.broken = false\ngear.note = "007"\ngear.share = 75', typed(".set"))
      assert.equal(".set gear.share=", (console:complete(".set gear.sh")))
    end)

    it("keeps the old settings if the mod does not load with the new", function()
      typed(".set gear.share=75")
      holds(typed(".set gear.share=high"), "! ", "share")
      holds(typed(".set gear.broken=true"), "! ", "it broke")
      assert.equal("75", typed("world:reload('gear')", "v.absorption"))
    end)

    it("refuses what it cannot place", function()
      holds(typed(".set gaer.share=1"), "! ", "(did you mean 'gear'?)")
      local warnings = 0
      world:on("warning", function() warnings = warnings + 1 end)
      holds(typed(".set gear.shar=1"), "! 'shar' was not set")
      assert.same({ "reloaded gear", 1 }, { typed(".reload gear"), warnings })
      holds(typed(".set share=1"), "! ", "MOD.KEY=VALUE")
    end)
  end)

  it("resets only if its host can make a world", function()
    holds(typed(".reset"), "! ", "cannot make a new world")
    open({ new_world = gambeson.world })
    assert.equal("0\tnil", typed("p = world:spawn()", ".reset", "#world:actors(), p"))
    assert.is_true(world.valid)
  end)

  it("forgets the prompt's globals on .reset, however many there are", function()
    open({ new_world = gambeson.world })
    typed("for i = 1, 2000 do _ENV['v' .. i] = i end")
    env.level = 3
    typed("mine, level = 1, 4", ".reset")
    assert.same({ level = 4 }, env)
  end)

  it("leaves the game's own globals and world alone on .reset", function()
    local globals, said = setmetatable({ world = world }, { __index = _G }), {}
    local own =
      repl.new({ env = globals, new_world = gambeson.world, write = function(words) said[#said + 1] = words end })
    globals.level = 3
    assert.is_true(own:feed("mine = 1\n.reset"))
    local second = globals.world
    assert.is_true(own:feed(".reset"))
    assert.same({ 3, true, false }, { globals.level, world.valid, second.valid })
    assert.is_nil(globals.mine)
  end)

  it("refuses an unknown option", function()
    assert.error_matches(function() repl.new({ widht = 3 }) end, "unknown option 'widht' %(did you mean 'width'%?%)")
  end)

  it("has help on commands, the API, variables and definitions", function()
    holds(typed(".help"), ".undo", ".save FILE")
    holds(typed(".help absorption"), "absorption")
    assert.equal(typed(".help actor:heal"), typed("p = world:spawn()", ".help p:heal()"))
    holds(typed(".help .undo"), "take back")
    assert.equal(typed(".show shield_belt"), typed(".help shield_belt"))
    holds(typed(".help absorbtion"), "! ", "(did you mean 'absorption'?)")
  end)

  it("lists and shows definitions", function()
    holds(typed(".list"), "template\n", "ut_brute", "burning", "mannequin")
    holds(typed(".list Items"), "body_armor ", "three quarters")
    assert.equal(typed(".list damage_type"), typed(".list types"))
    holds(typed(".list itme"), "! ", "(did you mean 'item'?)")
    local shown = typed("world:patch('item', 'body_armor', { charge = 200 })", ".show BODY_armor")
    assert.matches("charge +200  %(patched by host%).*made by +ut99.*then by +host +stdin:6", shown)
    holds(shown, '"down"  (from ut_armor)')
    holds(typed(".show body_armour"), "! ", "(did you mean 'body_armor'?)")
  end)

  describe("completes", function()
    before_each(
      function()
        typed("local hero = world:spawn('player') hero.data.mood = 1 team = { hero }", "world:stat('luck', {})")
      end
    )

    for line, completed in pairs({
      ["x = her"] = "x = hero",
      ["setmeta"] = "setmetatable",
      ["func"] = "function",
      ["string.rev"] = "string.reverse",
      ["hero:pre"] = "hero:preview(",
      ["hero.uses"] = "hero.uses_armor",
      ["hero.vitals.st"] = "hero.vitals.stamina",
      ["hero.vitals.stamina.drain_"] = "hero.vitals.stamina.drain_paused",
      ["hero.data."] = "hero.data.mood",
      ["team[1]:rev"] = "team[1]:revive(",
      ['hero:give("SHI'] = 'hero:give("shield_belt"',
      ["hero:give('rel"] = "hero:give('relic_of_",
      ['hero:hit(math.max(1, 2), "sho'] = 'hero:hit(math.max(1, 2), "shot"',
      ['hero:hit(5, "shot", "he'] = 'hero:hit(5, "shot", "head"',
      ['hero:hit(5, "shot", { bone = "pel'] = 'hero:hit(5, "shot", { bone = "Pelvis"',
      ['world:spawn("z'] = 'world:spawn("zombie"',
      ['world:on("dea'] = false,
      ['world:on("deat'] = 'world:on("death"',
      ['x = "kev'] = 'x = "kevlar_suit"',
      ['world:item("a", { cost = 1, prot'] = 'world:item("a", { cost = 1, protects = ',
      ['world:item("a", { protects = { "fro'] = 'world:item("a", { protects = { "frozen"',
      ['world:patch("template", "npc", { uses'] = 'world:patch("template", "npc", { uses_armor = ',
      ['world:item("a", { stacking = "se'] = 'world:item("a", { stacking = "separate"',
      ['world:item("a", { rounding = "ne'] = 'world:item("a", { rounding = "nearest"',
      ['world:damage_type("a", { bypass = { "resc'] = 'world:damage_type("a", { bypass = { "rescue"',
      ['world:template("a", { resist = { fro'] = 'world:template("a", { resist = { frozen = ',
      ['world:template("a", { fall = { let'] = 'world:template("a", { fall = { lethal = ',
      ['w:template("a", { vitals = { mana = { regen_'] = 'w:template("a", { vitals = { mana = { regen_delay = ',
      ['hero:give("udamage", { dur'] = 'hero:give("udamage", { duration = ',
      ["world:blast({ rad"] = "world:blast({ radius = ",
      ["world:blast({ targets = { her"] = "world:blast({ targets = { hero",
      ["hero.own_stats.lu"] = "hero.own_stats.luck",
      ['hero:stat("'] = 'hero:stat("luck"',
      ['hero:give("udamage", { stats = { '] = 'hero:give("udamage", { stats = { luck = ',
      ["hero:hit({ shot = 5, bur"] = "hero:hit({ shot = 5, burned = ",
      ['hero:hit({ shot = 5 }, "he'] = 'hero:hit({ shot = 5 }, "head"',
      ["hero:hit({ shot = 5 }, { flat"] = "hero:hit({ shot = 5 }, { flat_penetration = ",
      ['w:damage_type("a", { defense = { { half_'] = 'w:damage_type("a", { defense = { { half_per_damage = ',
      [".sh"] = ".show ",
      [".show thi"] = ".show thigh_pads",
      [".help absorp"] = ".help absorption",
      ["hero.nothing.he"] = false,
      ["os.exit()."] = false,
      [""] = "  ",
    }) do
      it(("%q"):format(line), function() assert.equal(completed or nil, (console:complete(line))) end)
    end

    it(
      "with a list when there is a choice",
      function() assert.same({ nil, { "heal", "hit" }, "  heal  hit" }, { console:complete("hero:h") }) end
    )

    it("inside a statement of several lines", function()
      typed("world:effect('a', {")
      assert.equal("  duration = ", (console:complete("  dur")))
    end)
  end)
end)
