-- The slips at run time that world.lint names.
local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local mentions = support.mentions

-- Runs `code` as a mod or as the host's, with its item "x" worn through a preview and some hits. Returns the warnings.
local function play(code, is_host, is_off)
  local world = gambeson.world({ lint = not is_off })
  world:use("ut99")
  if is_host then
    assert(
      load(
        code,
        "@mine/init.lua",
        "t",
        setmetatable({ world = world }, { __index = { math = math, setmetatable = setmetatable } })
      )
    )()
  else
    support.load_mod(world, "mine", code)
  end
  local warnings = support.messages(world, "warning")
  local actor = support.equip(world:spawn("ut_player"), "x")
  actor:preview(300, "shot")
  for _ = 1, 5 do
    actor:hit(30, "shot")
  end
  return warnings, world:hash() .. " " .. world.memory
end

local function item(hooks, before) return ('%s\nworld:item("x", { %s })'):format(before or "", hooks) end

local BIG = "local big = {} for i = 1, 5000 do big[i] = i end "

for _, is_host in ipairs({ false, true }) do
  describe(is_host and "in the host's code, lint" or "in a mod, lint", function()
    for name, slip in pairs({
      ["an upvalue"] = { item("on_hit = function() n = n + 1 end", "local n = 0"), "variable 'n'", "'data'" },
      ["a new global"] = { item("on_hit = function(_, hit) last = hit.amount end"), "global 'last'", "'local'" },
      ["a field three tables deep"] = {
        item("on_hit = function() t.a.b.c = 1 end", "local t = { a = { b = {} } }"),
        "'t'",
      },
      ["a removed field"] = { item("on_hit = function() t.a = nil end", "t = { a = 1 }"), "'t'" },
      ["a helper's upvalue"] = {
        item("on_hit = function() bump() end", "local n = 0 local function bump() n = n + 1 end"),
        "'n'",
      },
      ["the upvalue of a function in a global table"] = {
        item("on_hit = function() lib.bump() end", "local n = 0 lib = { bump = function() n = n + 1 end }"),
        "'n'",
      },
      ["a variable beside a large table"] = {
        item("on_hit = function() n = n + #big end", BIG .. "local n = 0"),
        "'n'",
      },
      ["a variable that a listener changes too"] = {
        item(
          "on_hit = function(x) n = n + 1 x.owner:heal(1) end",
          'local n = 0 world:on("heal", function() n = n + 10 end)'
        ),
        "'n'",
      },
      ["the nested hook, and not the one around it"] = {
        item("on_hit = function(x) x.owner:heal(n + 1) end, on_heal = count", "local n = 0"):gsub(
          "count",
          "function() n = 1 - n end"
        ),
        "hook 'on_heal'",
      },
      ["an upvalue that a queued function changes"] = {
        item("on_hit = function() world:queue(function() n = n + 1 end) end", "local n = 0"),
        "'n'",
      },
      ["a new entry in a weak table"] = {
        item("on_hit = function(x) used[x] = true end", 'local used = setmetatable({}, { __mode = "k" })'),
        "'used'",
      },
      ["a soak with no return"] = {
        item("absorb = function(x, hit) x:soak(hit.amount, 50) end"),
        "return",
        "gets through",
      },
      ["more than arrived"] = { item("absorb = function() return 75 end"), "75 of a hit of 30", "gets through" },
      ["a late return"] = { item("on_damage = function() return 1 end"), "before_armor", "after_armor" },
      ["a write in rescue"] = { item("rescue = function(x) x.owner.health = 5 end"), "return the health" },
      ["a fraction for a chance"] = { item("on_hit = function() world:chance(0.25) end"), "percentage", "25?" },
      ["a type"] = { item('on_hit = function(_, hit) hit:amount_of("burnt") end'), "'burned'" },
      ["a tag"] = { item('on_hit = function(x) x:is("relik") end'), "'relic'" },
      ["a give's label"] = {
        item('on_hit = function(x) x.owner:give("udamage") end, before_give = function(_, g) g:is("udamge") end'),
        "'udamage'",
      },
      ["a variable in a game's own hook"] = {
        item('on_hit = function(x) world:emit("a:b", x.owner) end, ["a:b"] = function() n = 1 end'),
        "hook 'a:b'",
      },
      ["a template"] = { item('on_hit = function(x) x.owner:is("ut_playre") end'), "'ut_player'" },
      ["a template to list"] = { item('on_hit = function() world:actors("ut_brut") end'), "'ut_brute'" },
      ["an effect among the gear"] = { item('on_hit = function(x) x.owner:items("udamage") end'), "effect 'udamage'" },
      ["an effect"] = { item('on_hit = function(x) x.owner:effects("udamge") end'), "'udamage'" },
      ["a name in an empty bag"] = { item('on_hit = function(x) x.owner:stowed("thigh_pad") end'), "'thigh_pads'" },
      ["a name of a loaded mod"] = { item('on_hit = function(x) x.owner:item("ut99:belt") end'), "ut99:belt" },
      ["a blast's target with no position"] = {
        item("on_death = function(x) world:blast({ at = { 0, 0 }, radius = 9, amount = 1, targets = { w } }) end"):gsub(
          "{ w }",
          "{ world:spawn() }"
        ),
        "position",
      },
    }) do
      it("names " .. name .. " once, and changes nothing", function()
        local warnings, ending = play(slip[1], is_host)
        assert.equal(1, #warnings, table.concat(warnings, "\n"))
        mentions(warnings[1], "init.lua:2: ", "item 'x'", table.unpack(slip, 2))
        assert.same({ {}, ending }, { play(slip[1], is_host, true) })
      end)
    end

    for name, code in pairs({
      ["a listener that counts"] = item(
        "on_hit = function(x) x.owner:heal(1 + 0 * n) end",
        'local n = 0 world:on("heal", function() n = n + 1 end)'
      ),
      ["a guard that is put back"] = item(
        "on_hit = function(x) busy[x.id] = true x.owner:heal(1) busy[x.id] = nil end, on_heal = function() end",
        "local busy = {}"
      ),
      ["tables that it only reads"] = item(
        "on_hit = function() local _ = #big + #t end",
        BIG .. "local t = {} t[1] = t"
      ),
      ["a listener that returns a number"] = item("", 'world:on("hit", function() return 1 end)'),
      ["a queued function that counts in its hook's local"] = item(
        "on_hit = function() local n = 0 world:queue(function() n = n + 1 return n end) end"
      ),
      ["what a listener queues"] = item(
        "on_hit = function(x) x.owner:heal(1 + 0 * n) end",
        'local n = 0 world:on("heal", function() world:queue(function() n = n + 1 end) end)'
      ),
      ["a weak table that the collector empties"] = item(
        "on_hit = function() for _ = 1, 20000 do local _ = { weak } end end",
        'local weak = setmetatable({}, { __mode = "k" }) world:on("hit", function() weak[{}] = true end)'
      ),
      ["an absorb that only looks"] = item("absorb = function() end"),
      ["a rescue that declines"] = item("rescue = function() end"),
      ["a name of a mod that is not loaded"] = item('on_hit = function(x) x.owner:item("other:belt") end'),
      ["a parent's name"] = item('on_hit = function(x) x.owner:items("ut_armor") x.owner:item("udamage") end'),
      ["chances of 0 and 1"] = item("on_hit = function() world:chance(0) world:chance(1) end"),
    }) do
      it("is silent about " .. name, function() assert.same({}, (play(code, is_host))) end)
    end
  end)
end

describe("lint", function()
  local world, warnings
  before_each(function()
    world = gambeson.world({ lint = true })
    warnings = support.messages(world, "warning")
  end)

  local SLIP = 'world:rule("r", { on_hit = function() return 1 end })\n'

  it("gives the line of a call, and not that of its hook", function()
    support.load_mod(world, "m", 'world:rule("r", { on_hit = function(_, hit)\nhit:is("a")\nhit:is("a")\nend })')
    world:spawn():hit(1)
    assert.same({ "2", "3" }, { warnings[1]:match(":(%d+): "), (warnings[2]:match(":(%d+): ")) })
  end)

  it("waits for the end of the outermost try, even one that fails", function()
    support.load_mod(world, "m", SLIP)
    support.fails(function()
      world:try(function()
        world:spawn():preview(1)
        world:odds(function() return world:chance(0.5) end)
        error("with " .. #warnings)
      end)
    end, "with 0")
    assert.equal(2, #warnings)
  end)

  it("answers a question whose listener takes the subject away", function()
    local actor = world:spawn()
    world:on("warning", function() actor:destroy() end)
    assert.same({}, world:actors("nobody"))
    assert.equal(1, #warnings)
  end)

  it("is not heard by a mod, which cannot switch it", function()
    support.load_mod(world, "m", SLIP .. 'world:on("warning", function() world.data.heard = true end)')
    world:spawn():hit(1)
    assert.same({ 1 }, { #warnings, world.data.heard })
    support.load_mod(world, "n", 'world:rule("s", { on_hit = function() world.lint = false end })')
    support.fails(function() world:spawn():hit(1) end, "a mod cannot switch lint")
  end)

  it("speaks again once the mod has been edited", function()
    support.load_mod(world, "m", SLIP)
    local counts = {}
    for index, text in ipairs({ SLIP, SLIP, SLIP .. "-- edited" }) do
      world:reload({ name = "m", files = { ["init.lua"] = text } })
      world:spawn():hit(1)
      counts[index] = #warnings
    end
    assert.same({ 1, 1, 2 }, counts)
  end)

  it("costs a mod no instructions", function()
    local function most_hits(lint)
      local limited = gambeson.world({ lint = lint })
      limited:on("warning", function() end)
      limited:on("error", function() end)
      support.load_mod(
        limited,
        "m",
        'local n = 0 world:rule("r", { on_hit = function(a, hit) n = n + 1 hit:is("x")'
          .. " world.data.n = n a:hit(0.01) end })"
      )
      limited.mod_instructions = 20000
      limited:spawn():hit(0.01)
      return limited.data.n
    end
    assert.is_true(most_hits(false) > 10)
    assert.equal(most_hits(false), most_hits(true))
  end)
end)
