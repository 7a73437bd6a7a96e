-- The console and the reports write the same text on every Lua that a host may have.
local gambeson = require("gambeson") -- first, as it makes the others loadable

local balance = require("gambeson.balance")
local repl = require("gambeson.repl")

-- Types the lines that follow a prompt, and expects the others.
local function assert_session(expected)
  local written = {}
  local console = repl.new({
    world = gambeson.world(),
    env = setmetatable({}, { __index = _G }),
    write = function(text) table.insert(written, text) end,
  })
  for line in ("\n" .. expected):gmatch("\n>>? ([^\n]*)") do
    table.insert(written, console:prompt() .. line)
    console:feed(line)
  end
  assert.equal(expected, table.concat(written, "\n") .. "\n")
  return console
end

describe("the console", function()
  it(
    "keeps locals, and shows values and errors",
    function()
      assert_session([[
> local a = 1; local b, c = 1 / 3, 2 ^ 53 + 0.5 > 0; local function sum() return a + b end
> a = a + 1;
> sum(), c, 1e100, 1000000000000000, "Zoë\27\255"
2.3333333333333	true	1e+100	1000000000000000	Zoë\x1B\xFF
> { 0.5, Z = 1,
>> a = { ["end"] = 2 } }
{ 0.5, Z = 1, a = { ["end"] = 2 } }
> world:spawn("defualt")
stdin:6: unknown template 'defualt' (did you mean 'default'?)
> print(100 / 3, nil)
33.333333333333	nil
]])
    end
  )

  it("works with Luanti's load and debug", function()
    local real_load, real_debug = load, debug
    finally(function()
      _G.load, _G.debug = real_load, real_debug
    end)
    _G.debug = { getinfo = debug.getinfo, traceback = debug.traceback }
    function _G.load(reader, name, _, env)
      assert(type(reader) == "function")
      return real_load(reader, name, "t", rawget(_G, "setfenv") and _G or env)
    end
    assert_session([[
> local a = 1; function twice(n) return 2 * n end
> a = twice(a + 1)
> a, rawget(_G, "twice"), { world:spawn().health }
4	nil	{ 100 }
]])
  end)

  it(
    "draws odds",
    function()
      assert_session([[
> p = world:spawn()
> world:odds(function(n) p:hit(50 * world:random(0, 1)) return p.dead and n or nil end, { rounds = 4 })
      result  chance   total
           2   25.0%   25.0%  ██████████████████████████████████████▍
           3   25.0%   50.0%  ██████████████████████████████████████▍
           4   18.8%   68.8%  ████████████████████████████▊
(unfinished)   31.2%  100.0%  ████████████████████████████████████████████████
mean 2.91, exact
]])
    end
  )

  it("draws cards and traces, undoes, explains and completes", function()
    local console = assert_session([[
> world:item("écu", { absorption = 12.5, charge = 10 })
> p = world:spawn("default", { data = { mood = 0.125 } }) p:give("écu")
> p:hit(9)
9 generic on default
  step   by   mod   before  after  charge
  armor  écu  host       9  7.875  -1.125
  dealt 7.875, 92.125 health left
7.875	false
> p
default #1
  vitals  health  ███████████████████░  92.12/100
  armor   écu     ██████████████████░░  8.88/10    absorbs 12.5%; priority 0
  data    mood = 0.125
> p.data
{ mood = 0.125 }
> .undo
undid: p:hit(9)
> .help max_memory
world.max_memory: integer = 4294967296
  (World; writable) The most bytes that the core may hold (4 GiB).
]])
    assert.equal("p.data.mood", (console:complete("p.data.m")))
    assert.equal('p:give("écu", { charge = ', (console:complete('p:give("écu", { cha')))
  end)
end)

it("the balance report", function()
  local world = gambeson.world()
  world:damage_type("dagger", { before_armor = function(_, hit) return hit.amount * world:random(2) end })
  local attacks = { { amount = 11, interval = 0.125 }, { amount = 30, type = "dagger" } }
  local rows = balance.run(world, { targets = { {} }, attacks = attacks }, { runs = 8 })
  local expected = [[
default,generic,10,1.125,100,99,1,10,10,1.125,1.125,100,100,99,99
default,dagger,3,2,73.125,86.5,8,3,3,2,2,65,80,49,99
]]
  assert.equal(expected, balance.csv(rows):match("\n(.*)"))
  assert.matches(
    "100 ████████████████  73.12 ███████████▋     (65–80)\n",
    balance.matrix(rows),
    1,
    true
  )

  rows = balance.run(world, { targets = { {} }, attacks = attacks }, { runs = 8, exact = true, within = 2 })
  assert.matches("\ndefault,dagger,2.875,1.875,73.125,86.5,8,2,4,1,3,65,80,49,99,yes,25.0,yes\n$", balance.csv(rows))

  local swept = balance.sweep(world, { targets = { {} }, attacks = { attacks[1] } }, "health.max=10.5:12:0.5")
  assert.matches("10.5 to 11  1\n  11.5 to 12  2\n", balance.sweep_table(swept), 1, true)
  assert.matches("\ndefault;generic;11,5;2;0,125;", balance.sweep_csv(swept, { decimal_comma = true }), 1, true)
end)
