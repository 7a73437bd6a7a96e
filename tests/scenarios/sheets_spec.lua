-- Definitions from CSV files. Each sheet lies in a mod in memory, so nothing here needs a disk.
local gambeson = require("gambeson")

local function load_sheet(world, text, kind)
  local code = [[
    local names = world:define_from("%s", "gear.csv")
    world:item("all", { description = table.concat(names, " ") })]]
  world:load({ name = "m", files = { ["init.lua"] = code:format(kind or "item"), ["gear.csv"] = text } })
  return world
end

local function world_of(text, kind) return load_sheet(gambeson.world(), text, kind) end

local function refusal(text, kind)
  local world = gambeson.world()
  local succeeded, message = pcall(load_sheet, world, text, kind)
  assert.is_false(succeeded)
  assert.same({}, world:names("item"))
  return message
end

local function assert_refused(text, ...)
  local message = refusal(text)
  for _, part in ipairs({ ... }) do
    assert.matches(part, message, 1, true)
  end
end

-- Text whose only letters beyond ASCII are ë, € and the shield, as UTF-16 with its low bytes first.
local function utf16(text)
  local wide = { ["ë"] = "\235\0", ["€"] = "\172\32", ["🛡"] = "\61\216\225\222" }
  return (text:gsub(".[\128-\191]*", function(letter) return wide[letter] or letter .. "\0" end))
end

describe("a sheet", function()
  local clean = "name,absorption.fire,absorption.default,charge,tags,breakable,description\n"
    .. 'vest,90,12.5,1500,light|cloth,false,"Zoë\'s ""best"",\n5 €"\n'
    .. "cap,,10,,,,\n"

  local function definitions(world)
    return { (world:describe("item", "vest")), (world:describe("item", "cap")), (world:describe("item", "all")) }
  end

  it("gives what the same definitions in Lua give", function()
    local world = gambeson.world()
    world:item("vest", {
      absorption = { fire = 90, default = 12.5 },
      charge = 1500,
      tags = { "light", "cloth" },
      breakable = false,
      description = 'Zoë\'s "best",\n5 €',
    })
    world:item("cap", { absorption = { default = 10 } })
    world:item("all", { description = "vest cap" })
    assert.same(definitions(world), definitions(world_of(clean)))
  end)

  local german = "Armor, season 2;;;;;;;;\n;;;;;;;;\n"
    .. "Name;Absorption.Fire;ABSORPTION . default;Charge;Tags;Breakable;Description;# Notes;\n"
    .. ' vest ;90%;12,5 %;1.500,00;light, cloth;No;"Zoë\'s ""best"",\n5 €";old;?\n;;;;;;;total;\ncap;;10'
  for how, text in pairs({
    ["with a byte-order mark and CRLF"] = "\239\187\191" .. clean:gsub("\n", "\r\n"),
    ["with CR"] = clean:gsub("\n", "\r"),
    ["in Windows-1252"] = clean:gsub("ë", "\235"):gsub("€", "\128"),
    ["in UTF-16"] = "\255\254" .. utf16(clean),
    ["in UTF-16 without a mark"] = utf16(clean),
    ["in big-endian UTF-16"] = ("\255\254" .. utf16(clean)):gsub("(.)(.)", "%2%1"),
    ["in German, with a title and notes"] = german,
    ["with a sep= line"] = "sep=;\r\n" .. german,
    ["under a title that has a quote"] = '"Season 2" armor, for 12" figures\n' .. clean,
    ["with empty columns at the end"] = clean:gsub("description", "%0,,"):gsub("cap,,10", "%0,,,,,,"),
    ["in a code fence"] = "```csv\n" .. clean .. "```\n",
    ["with spaces around quotes"] = clean:gsub("light|cloth", ' "light , cloth," '),
  }) do
    it("reads the same " .. how, function() assert.same(definitions(world_of(clean)), definitions(world_of(text))) end)
  end

  it(
    "reads a character beyond 16 bits",
    function()
      assert.equal("🛡", world_of(utf16("name\tdescription\nvest\t🛡")):describe("item", "vest").description)
    end
  )

  it("reads numbers as each language writes them", function()
    for _, case in ipairs({
      { ",", '"1,234,567.5"', 1234567.5 },
      { ",", '"12,34,567"', 1234567 },
      { ",", "1.500", 1.5 },
      { ",", "1 500", 1500 },
      { ",", "1'500.25", 1500.25 },
      { ",", "1.5E+03", 1500 },
      { ",", "\226\136\146.5", -0.5 },
      { ",", "0.1", 0.1 },
      { ";", "1,500", 1.5 },
      { ";", "12.5", 12.5 },
      { ";", "0.125", 0.125 },
      { ";", "1.234.567", 1234567 },
      { ";", "1\226\128\175500,5", 1500.5 },
      { ";", "2,5e-1", 0.25 },
      { "\t", "+7", 7 },
    }) do
      local world = world_of(("name%spriority\nvest%s%s"):format(case[1], case[1], case[2]))
      assert.equal(case[3], world:describe("item", "vest").priority)
    end
  end)

  it("does not guess at a number", function()
    assert_refused('name,charge\nvest,"1,500"', "gear.csv:2:", "'1,500'", "charge", "ambiguous")
    assert_refused("name\tcharge\nvest\t1,500", "ambiguous")
    assert_refused("name;charge\nvest;1.500", "ambiguous")
    assert_refused('name,data.price\nvest,"1,500"', "ambiguous")
    assert_refused('name,charge\nvest,"12,5"', "decimal comma", "semicolons")
    assert_refused("name,damage taken\nvest,50%", "no percentage")
    for _, cell in ipairs({ "lots", "1 2", "1.2.3", "0x10", "inf", "nan", "1e999", "1e", "-", "5 kg", "#REF!" }) do
      assert_refused("name,charge\nvest," .. cell, "'" .. cell .. "' in column 'charge' is not a number")
    end
  end)

  it("types each cell of data by itself, and keeps the case of a key that is not just capitalised", function()
    local world = world_of("name,data.sellPrice,Data.Two Handed,data.icon.file,data.odds\nvest,12.5,YES,1.png,50%")
    assert.same(
      { sellPrice = 12.5, two_handed = true, ["icon.file"] = "1.png", odds = "50%" },
      world:describe("item", "vest").data
    )
  end)

  it("lets a row extend an earlier one, and clear what it inherits", function()
    local world = world_of("name,extends,charge,absorption,absorption.fire\nbase,,100,50,\nsuit,base,FALSE,20,90")
    assert.equal(50, world:describe("item", "base").absorption)
    assert.same({ default = 20, fire = 90 }, world:describe("item", "suit").absorption)
    assert.is_nil(world:describe("item", "suit").charge)
  end)

  it("defines any kind", function()
    local skeleton = world_of("name,bones.Bip01 Head,bones.arm.L,regions.top\nman,2,0.5,Bip01 Head|arm.L", "skeleton")
    assert.same({ ["Bip01 Head"] = 2, ["arm.L"] = 0.5 }, skeleton:describe("skeleton", "man").bones)
    assert.same({ top = { "Bip01 Head", "arm.L" } }, skeleton:describe("skeleton", "man").regions)
    local orc = world_of("name,Vitals.Health.Max,team\norc,250,1", "template"):spawn("orc")
    assert.same({ 250, "1" }, { orc.health, orc.team })
  end)

  it("fills a list of tables by position", function()
    local world = world_of("name,defense.2.stat,defense.1.stat,defense.1.cap\nfire,ward,armor,75%", "damage_type")
    local defense = world:describe("damage_type", "fire").defense
    assert.same({ "armor", 75, "ward" }, { defense[1].stat, defense[1].cap, defense[2].stat })
    assert.same({ armor = -5 }, world_of("name,stats.armor\nrags,-5"):describe("item", "rags").stats)
  end)

  it("numbers its rows as a spreadsheet does", function()
    local text = 'Title\n\nname,description,absorption\nvest,"two\nlines",50\n\ncap,,%s'
    local world = world_of(text:format("0.5"))
    local _, layers = world:describe("item", "cap")
    assert.equal("m/gear.csv:6", layers[1].where)
    assert.matches("^m/gear%.csv:6: ", world:check()[1])
    assert_refused(text:format("150"), "m/gear.csv:6: 'absorption' in item 'cap'")
  end)

  it("names each fault and its mend, and defines nothing", function()
    assert_refused("name,absorbtion\nvest,50", "gear.csv:1:", "did you mean 'absorption'?", "'#'")
    assert_refused("name,charge.max\nvest,50", "'charge.max' is no field")
    assert_refused("name,absorption.\nvest,50", "needs a key")
    assert_refused("name,on hit\nvest,x", "a hook", "extends")
    assert_refused("name,Max Stacks,max_stacks", "columns 2 ('Max Stacks') and 3 ('max_stacks')")
    assert_refused("name,NAME", "the same field")
    assert_refused("name,max_bonus\nvest,5", "a column of its own")
    assert_refused("name,breakable\nvest,1", "true, false, yes or no")
    assert_refused("name,charge\nvest,1\n,2", "gear.csv:3:", "no name")
    assert_refused("name\nvest\ncap\nVEST", "gear.csv:4:", "row 2")
    assert_refused("name,extends\nvest,\ncap,vets", "gear.csv:3:", "'vest'")
    assert_refused("name,tags\nvest,light, cloth", "gear.csv:2:", "3 cells", "quotes")
    assert_refused('name,tags\nvest,"light\ncap,x', "gear.csv:2:", "never closes")
    assert_refused('name,tags\nvest,"light\ncap,"x"', "gear.csv:2:", "goes on after")
    assert_refused("item,charge\nvest,1", "gear.csv: there is no header", "'name'")
    assert_refused("", "there is no header")
    assert_refused("PK\3\4\20\0", ".xlsx", "save the sheet as CSV")
    assert_refused("\208\207\17\224\161", ".xls", "save the sheet as CSV")
    assert_refused("name\nve\0st", "not text")
    assert_refused(utf16("name\nvest"):sub(1, -2), "cut short")
  end)

  it("can be missing or unreadable in a mod that catches the error", function()
    local world = gambeson.world()
    local code = [[
      assert(not pcall(world.define_from, world, "item", "absent.csv"))
      assert(not pcall(world.define_from, world, "item", "bad.csv"))
      world:define_from("item", "./x/../data\\good.csv")]]
    local files = { ["init.lua"] = code, ["bad.csv"] = "name,charge\na,1\nb,x", ["data/good.csv"] = "name\nc" }
    world:load({ name = "m", files = files })
    assert.same({ "c" }, world:names("item"))
  end)

  it("has limits", function()
    assert_refused("name\n" .. ("x"):rep(16 * 2 ^ 20), "16 MiB")
    assert_refused("name" .. (","):rep(16384), "16384 columns")
    local rows = { "name" }
    for i = 1, 100001 do
      rows[i + 1] = "a" .. i
    end
    assert_refused(table.concat(rows, "\n"), "gear.csv:100002:", "100000 rows")
    assert.equal(10001, #world_of(table.concat(rows, "\n", 1, 10001)):names("item"))
  end)
end)
