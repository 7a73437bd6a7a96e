local command = require("tests.cli.command")
local holds, lines = command.holds, command.lines

describe("gambeson check", function()
  local folder
  before_each(function() folder = command.folder() end)
  after_each(function() folder:remove() end)

  -- Each expected line is a list of its start, and of words that it holds.
  local function reports(arguments, status, ...)
    local result, count = folder:run("check " .. arguments), 0
    for line in result.out:gmatch("[^\n]+") do
      count = count + 1
      local expected = assert(select(count, ...), result.out)
      assert.equal(expected[1], line:sub(1, #expected[1]), result.out)
      holds(line, table.unpack(expected, 2))
    end
    assert.equal(select("#", ...), count, result.out)
    assert.equal(status, result.status)
    return result
  end

  it("passes the shipped mods in silence", function()
    local result = reports(command.project .. "/scripts/mods", 0)
    assert.matches("^%d+ mods loaded, 0 errors, 0 warnings\n$", result.err)
  end)

  it("fails on a misspelt field", function()
    folder:write("a.lua", lines("", 'world:item("vest", { absorbtion = 50 })'))
    reports("a.lua", 1, { "a.lua:2: unknown field 'absorbtion'", "'absorption'" })
  end)

  it("fails on a name that nothing defines", function()
    folder:write("a.lua", 'world:item("cloak", { protects = { "burnd" } })')
    reports("--use ut99 a.lua", 1, { "a.lua:1: ", "'burnd'", "'burned'" })
  end)

  it("warns of likely slips, in the order of their lines, and passes", function()
    folder:write(
      "a.lua",
      lines(
        'world:item("vest", { absorption = 0.75 })',
        'world:effect("poison", { tick_damage = 5 })',
        'world:item("battery", { charge = 10 })',
        ("\n"):rep(6) .. 'world:item("helmet", { absorption = 50, covers = { "haed" } })',
        'world:skeleton("body", { bones = { head = 2 } })'
      )
    )
    local result = reports(
      "a.lua",
      0,
      { "a.lua:1: warning: ", "0.75" },
      { "a.lua:2: warning: ", "every" },
      { "a.lua:3: warning: ", "charge" },
      { "a.lua:10: warning: ", "'haed'" }
    )
    assert.equal("1 mod loaded, 0 errors, 4 warnings\n", result.err)
  end)

  it("warns of two mods that patch one field", function()
    folder:write("mods/buff.lua", 'world:patch("item", "body_armor", { charge = 200 })')
    folder:write("mods/nerf.lua", 'world:patch("item", "body_armor", { charge = 50 })')
    reports("mods --use ut99", 0, { "mods/nerf.lua:1: warning: ", "charge", "buff" })
  end)

  it("warns of an unknown key in mod.conf", function()
    folder:write("gear/mod.conf", lines("name = gear", "depend = ut99"))
    folder:write("gear/init.lua", "")
    reports("gear/", 0, { "gear/mod.conf:2: warning: ", "'depends'" })
  end)

  it("points at a sheet's row", function()
    for name, cells in pairs({ bad = "lots,", odd = "0.75,", lost = "50,burnd" }) do
      folder:write(("mods/%s/init.lua"):format(name), 'world:define_from("item", "armor.csv")')
      local sheet = lines("Armor", "name,absorption,protects", name .. "_cap,10,", name .. "_vest," .. cells)
      folder:write(("mods/%s/armor.csv"):format(name), sheet)
    end
    reports(
      "mods",
      1,
      { "mods/bad/armor.csv:4: ", "absorption" },
      { "mods/lost/armor.csv:4: ", "'burnd'" },
      { "mods/odd/armor.csv:4: warning: ", "0.75" }
    )
  end)

  it("lets no broken mod hide the others' problems", function()
    folder:write("mods/a.lua", "this is not Lua")
    folder:write("mods/b.lua", 'error("two\\nlines")')
    folder:write("mods/c/mod.conf", "depends = nowhere")
    folder:write("mods/c/init.lua", "")
    folder:write("mods/d.lua", 'world:item("vest", { absorption = 0.5 })')
    local result = reports(
      "mods none",
      1,
      { "mods/a.lua:1: " },
      { "mods/b.lua:1: ", "two\\" },
      { "mods/c/mod.conf:1: ", "'nowhere'" },
      { "mods/d.lua:1: warning: " },
      { "none: " }
    )
    assert.equal("1 mod loaded, 4 errors, 1 warning\n", result.err)
  end)

  it("gives the whole of a long path", function()
    local parent = ("folder/"):rep(12)
    folder:write(parent .. "a.lua", "local x = nil + 1")
    folder:write(parent .. "b.lua", 'world:item("vest", { absorption = 0.5 })')
    reports(parent, 1, { parent .. "a.lua:1: " }, { parent .. "b.lua:1: " })
  end)

  it("fails on a folder with no mod in it", function()
    folder:write("empty/notes.txt", "")
    reports("empty", 1, { "empty", "init.lua" })
  end)
end)
