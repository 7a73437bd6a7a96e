-- The REPL's evaluator and its commands, as a game's console uses them.
local command = require("tests.cli.command")
local gambeson = require("gambeson")
local new_session = require("tests.cli.console")
local repl = require("gambeson.repl")
local holds = command.holds

describe("gambeson.repl", function()
  local session, typed = new_session()

  describe("evaluates", function()
    it("expressions and statements", function()
      assert.equal("3\tnil\tfalse\ttext", typed("1 + 2, nil, false, 'text'"))
      assert.equal("", typed("x = 1"))
      assert.equal("", typed("-- a comment"))
      assert.equal("0.5", typed(".5"))
      assert.equal("a\t1", typed("print('a', x)"))
      assert.same({ x = 1 }, session.env)
    end)

    it("input over several lines", function()
      assert.equal("", typed("math.max(1,"))
      assert.equal(">> ", session.console:prompt())
      assert.equal("3", typed("", "2 +", "1)"))
      assert.equal("> ", session.console:prompt())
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
          local compat = require("gambeson.tools.compat")
          local compiled, real_load = 0, compat.load
          finally(function() compat.load = real_load end)
          compat.load = function(code, ...)
            compiled = compiled + #code
            return real_load(code, ...)
          end
          assert.equal("", typed(source))
          assert.same({ 2000, "> " }, { session.env.n, session.console:prompt() })
          assert.is_true(compiled >= #source and compiled < 50 * #source, compiled)
        end)
      end

      it("with a mistake, which ends it at that line", function()
        local source = "t = {\n" .. ("1,\n"):rep(300) .. "1 1,\nx = (5\n)\nerror('next')"
        session.written = {}
        assert.is_false(session.console:feed(source) and session.console:finish())
        assert.matches("^! stdin:302: ", session.written[1])
        assert.same({ "! stdin:305: next", 5 }, { session.written[2], session.env.x })
      end)
    end)

    it("with true line numbers in a long session", function()
      typed(("\n"):rep(2344))
      assert.equal("! stdin:2345: no", typed("error('no')"))
      holds(typed("world:item('late', {})", ".show late"), "stdin:2346")
      holds(typed("x = = 1"), "! stdin:2348: ")
      holds(typed("world.nothing -- a comment"), "! stdin:2349: ")
    end)

    it("_ as the last result", function() assert.equal("43", typed("6 * 7", "x = 1", "error('no')", "_ + 1")) end)

    it(
      "with a status for each input",
      function()
        assert.same(
          { true, false, false },
          { session.console:feed("1"), session.console:feed("error()\n2"), session.console:feed(".show") }
        )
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
        assert.same({}, session.env)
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

  it("replaces a definition of its own, but not a pack's or for the game", function()
    typed("world:item('vest', { absorption = 50, charge = 9 })", "v = world:spawn():give('vest')")
    assert.equal("75", typed("world:item('vest', { absorption = 75 })", "v.absorption"))
    holds(typed("world:item('body_armor', {})"), "! ", "ut99")
    assert.has_error(function() session.world:item("vest", {}) end)
  end)

  describe(".undo", function()
    it("takes back the lines that changed something, one by one", function()
      typed("p = world:spawn('ut_player')", "v = p:give('thigh_pads')", "p:hit(120)", "p:destroy()", "p", "x = 1")
      assert.equal("undid: p:destroy()", typed(".undo"))
      assert.equal("30\tfalse", typed("p.health, v.valid"))
      assert.equal("100\t50", typed(".undo", "p.health, v.charge"))
      assert.equal("nothing to undo", typed(".undo", ".undo", ".undo"))
      assert.equal(0, #session.world:actors())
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
    assert.same({ session.world:save(), { "a.sav" } }, { folder:read("a.sav"), folder:files() })
    holds(typed(".save " .. folder.path), "! cannot save")
  end)

  it("resets only if its host can make a world", function()
    holds(typed(".reset"), "! ", "cannot make a new world")
    session.open({ new_world = gambeson.world })
    assert.equal("0\tnil", typed("p = world:spawn()", ".reset", "#world:actors(), p"))
    assert.is_true(session.world.valid)
  end)

  it("forgets the prompt's globals on .reset, however many there are", function()
    session.open({ new_world = gambeson.world })
    typed("for i = 1, 2000 do _ENV['v' .. i] = i end")
    session.env.level = 3
    typed("mine, level = 1, 4", ".reset")
    assert.same({ level = 4 }, session.env)
  end)

  it("leaves the game's own globals and world alone on .reset", function()
    local globals, said = setmetatable({ world = session.world }, { __index = _G }), {}
    local own =
      repl.new({ env = globals, new_world = gambeson.world, write = function(words) said[#said + 1] = words end })
    globals.level = 3
    assert.is_true(own:feed("mine = 1\n.reset"))
    local second = globals.world
    assert.is_true(own:feed(".reset"))
    assert.same({ 3, true, false }, { globals.level, session.world.valid, second.valid })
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
end)
