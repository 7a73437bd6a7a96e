local command = require("tests.cli.command")
local holds, lines = command.holds, command.lines

describe("the command", function()
  local folder
  before_each(function() folder = command.folder() end)
  after_each(function() folder:remove() end)

  local function succeeds(arguments, out, input)
    assert.same({ out = out, err = "", status = 0 }, folder:run(arguments, input))
  end

  local function fails(arguments, status, ...)
    local result = folder:run(arguments)
    holds(result.err, ...)
    assert.same({ "", status }, { result.out, result.status })
  end

  it("gives its version and its help", function()
    succeeds("--version", lines("gambeson " .. require("gambeson").version))
    local help = folder:run("--help")
    holds(help.out, "Usage: gambeson", "--watch", "--runs", table.unpack(require("gambeson.internal").packs()))
    assert.same(help, folder:run("balance -h"))
    assert.equal(0, help.status)
  end)

  it("gives a script an empty world, the module and its arguments", function()
    folder:write("a.lua", 'print(#world:mods(), gambeson == require("gambeson"), arg[0], arg[-1], #arg, ...)')
    succeeds("--seed 1 a.lua x --help -i", "0\ttrue\ta.lua\t1\t3\tx\t--help\t-i\n")
  end)

  it("runs each -e in order and then the script, and opens no prompt", function()
    folder:write("a.lua", "print(x)")
    succeeds("-e 'x = 1' -e 'x = x + 1' a.lua", "2\n", "print('prompt')")
    succeeds("-e 'print(1)'", "1\n", "print('prompt')")
  end)

  it("reads the script from standard input for -", function() succeeds("- a", "a\n", "print(...)") end)

  it("takes what follows -- as the script", function()
    folder:write("check", "print('mine')")
    succeeds("-- check", "mine\n")
  end)

  it("loads packs, then mods in the order of their dependencies", function()
    folder:write("nerf/mod.conf", "depends = gear")
    folder:write("nerf/init.lua", 'world:patch("item", "vest", { absorption = 25 })')
    folder:write("more/gear.lua", 'world:item("vest", { extends = "body_armor" })')
    succeeds([[--mod nerf --mod=more --use ut99 -e 'print(table.unpack(world:mods()))']], "ut99\tgear\tnerf\n")
  end)

  it("gives mods their settings, also after .reset", function()
    folder:write("gear.lua", 'print(world:setting("charge", 1), world:setting("name", ""), world:setting("on", false))')
    local flags = "--mod gear.lua --set gear.charge=2.5 --set=gear.name=a=b.c --set gear.on=true "
    succeeds(flags .. "-e ''", "2.5\ta=b.c\ttrue\n")
    assert.equal(2, select(2, folder:run(flags, ".reset\n").out:gsub("2%.5\t", "")))
    fails("--mod gear.lua --set gear.charge=lots -e ''", 1, "charge", "number")
  end)

  it("warns of a setting that nothing reads", function()
    folder:write("gear.lua", 'world:setting("charge", 1)')
    holds(folder:run("--mod gear.lua --set gaer.charge=2 -e ''").err, "warning", "no mod 'gaer'")
    holds(folder:run("--mod gear.lua --set gear.chrage=2 -e ''").err, "warning", "chrage")
    succeeds([[--set gear.charge=2 -e 'world:load("gear.lua")']], "")
  end)

  it("seeds the world", function()
    local expected = require("gambeson").world({ seed = 42 }):random(1000000)
    succeeds("--seed 42 -e 'print(world:random(1000000))'", lines(expected))
    succeeds("--seed=42 -e 'print(world:random(1000000))'", lines(expected))
  end)

  it("sends warnings to standard error, until a script turns them off", function()
    folder:write("a.lua", 'world:spawn("npc"):hit(1, "bullet", "tail") warn("a", "b") warn("@off") warn("c")')
    local result = folder:run("--use last_template a.lua")
    assert.matches("^warning: [^\n]*'tail'[^\n]*\nwarning: ab\n$", result.err)
    assert.same({ "", 0 }, { result.out, result.status })
  end)

  it("passes on the status of os.exit", function() assert.equal(7, folder:run("-e 'os.exit(7)'").status) end)

  it("runs scripts as editors save them", function()
    folder:write("é b.lua", "\xEF\xBB\xBF#!/usr/bin/env gambeson\r\nprint(debug.getinfo(1).currentline)\r\n")
    succeeds("'é b.lua'", "2\n")
    folder:write("wide.lua", "\xFF\xFEx\0=\0001\0")
    fails("wide.lua", 1, "wide.lua", "UTF-16")
  end)

  describe("exits 1", function()
    it("with the file, the line and the callers of an error", function()
      folder:write("a.lua", lines("local function strike()", "  world:spawn():hit(-1)", "end", "strike()"))
      assert.matches("^gambeson: a.lua:2: [^\n]*amount[^\n]*\n  called from a.lua:4\n$", folder:run("a.lua").err)
      fails("a.lua", 1)
    end)

    it("with a place for errors that bring none", function()
      fails([[-e 'error("bare", 0)']], 1, "(command line):1: bare")
      fails("-e 'error({})'", 1, "(command line):1: a table value")
      fails([[-e 'error("\27[2J")']], 1, "\\x1B[2J")
    end)

    it("with the whole of a long path", function()
      local name = ("folder/"):rep(12) .. "a.lua"
      for _, mistake in ipairs({ "x = = 1", "error('no')" }) do
        folder:write(name, "\n" .. mistake)
        fails(name, 1, "gambeson: " .. name .. ":2: ")
      end
    end)

    it("after endless recursion", function() fails("-e 'local function f() f() end f()'", 1, "stack overflow") end)

    it("for a script, a pack or a mod that is not there", function()
      fails("none.lua", 1, "none.lua", "No such file")
      fails(".", 1, "cannot read .: ")
      fails("--use ut98 -e ''", 1, "'ut98'", "'ut99'")
      fails("--mod none -e ''", 1, "none")
    end)

    it("for a folder in place of a script #posix", function() fails(".", 1, "Is a directory") end)

    it("for a mod's folder in place of a script", function()
      folder:write("gear/init.lua", "")
      fails("gear", 1, "--mod gear")
    end)

    it("when its output is lost", function() fails("--version >&-", 1, "standard output") end)
  end)

  for arguments, message in pairs({
    ["--wacth"] = "unknown option '--wacth' (did you mean '--watch'?)",
    ["--use"] = "a value must follow '--use'",
    ["--watch=yes"] = "no value goes with '--watch'",
    ["--seed 1.5"] = "--seed takes a whole number, not '1.5'",
    ["--seed 99999999999999999999"] = "--seed takes a whole number",
    ["--csv a.lua"] = "go with 'gambeson balance FILE'",
    ["balance"] = "balance needs one file",
    ["balance a.lua b.lua"] = "balance needs one file",
    ["balance a.lua --runs 0"] = "--runs takes a whole number from 1",
    ["balance a.lua --within 0"] = "--within takes a whole number from 1",
    ["balance a.lua --with a --against b"] = "give only one",
    ["--exact a.lua"] = "one of them is '--exact'",
    ["--set gear=1.5"] = "--set takes MOD.KEY=VALUE, not 'gear=1.5'",
    ["--set gear.charge"] = "--set takes MOD.KEY=VALUE",
    ["-watch"] = "(did you mean '--watch'?)",
    ["check"] = "check needs the path",
    ["check -i a"] = "do not go with check",
  }) do
    it("exits 2 for " .. arguments, function() fails(arguments, 2, message, "gambeson --help") end)
  end
end)
