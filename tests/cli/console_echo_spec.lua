-- How the console shows values, actors and hits.
local command = require("tests.cli.command")
local new_session = require("tests.cli.console")
local holds = command.holds

describe("the console", function()
  local session, typed = new_session()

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
  armor    helmet          shot 50%; covers head; priority 8
           thigh_pads      █░░░░░░░░░░░░░░░░░░░  1/50       absorbs 50%;
                                                            priority 7
           kevlar_suit     ████████████████████  100/100    absorbs 80%;
                                                            priority 6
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
                                                 armor +120; speed -2;
                                                 priority 0
  gear    cloak   armor ×1.2; may avoid hits
  stats   armor 144, speed 8]]
      assert.equal(expected, typed("p"))
      session.console.width = 60
      holds(
        typed("p"),
        "50/50\n                  takes off 3; absorbs 10%; armor +120;\n                  speed -2; priority 0\n"
      )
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
  stowed   thigh_pads    ████████████████████  50/50    absorbs 50%; priority 7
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
      local before = session.world:hash()
      holds(typed("p"), "dice")
      assert.equal(before, session.world:hash())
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
      session.open({ color = true })
      assert.equal("\27[33m1\27[0m", typed("1"))
    end)
  end)

  describe("explains hits", function()
    before_each(function() typed("p = world:spawn('ut_player') p:give('body_armor')") end)

    it("by their trace", function()
      local trace = tostring(session.env.p:preview(100, "shot")):gsub("\n$", "")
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

    it("in sum, with those that were avoided", function()
      typed("world:rule('luck', { avoid = function(_, hit) return hit.raw > 8 and 'dodged' end })")
      holds(typed("for amount = 1, 12 do p:hit(amount) end"), "12 hits, 4 avoided: 78 sent")
    end)

    it("but not the game's own", function()
      session.written = {}
      session.env.p:hit(1)
      assert.same({ {}, false }, { session.written, session.world.trace })
    end)
  end)
end)
