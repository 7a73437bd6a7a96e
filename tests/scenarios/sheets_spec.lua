-- Definitions from CSV files. Each sheet lies in a mod in memory, so nothing here needs a disk.
local gambeson = require("gambeson")
local unpack = require("gambeson.tools.compat").unpack

-- `call` is the mod's code for reading gear.csv.
local function run_sheet(world, text, call)
  local code = ('world:item("all", { description = table.concat(world:%s, " ") })'):format(call)
  world:load({ name = "m", files = { ["init.lua"] = code, ["gear.csv"] = text } })
  return world
end

local function load_sheet(world, text, kind)
  return run_sheet(world, text, ('define_from("%s", "gear.csv")'):format(kind or "item"))
end

-- A new world, and the list that its warnings go to.
local function listened_world()
  local world, warnings = gambeson.world(), {}
  world:on("warning", function(message) table.insert(warnings, message) end)
  return world, warnings
end

local function world_of(text, kind) return load_sheet((listened_world()), text, kind) end

local function assert_holds(message, ...)
  for _, part in ipairs({ ... }) do
    assert.matches(part, message, 1, true)
  end
end

local function refusal(text, kind)
  local world = gambeson.world()
  local succeeded, message = pcall(load_sheet, world, text, kind)
  assert.is_false(succeeded)
  assert.same({}, world:names("item"))
  return message
end

local function assert_refused(text, ...) assert_holds(refusal(text), ...) end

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
    assert_refused('name,charge,cost\nvest,"12,5",0.5', "decimal comma", "semicolons")
    assert_refused('name,charge,cost,priority\nvest,"1,500",0.5,1.234.567', "ambiguous")
    assert_refused('name,charge,data.weight,description\nvest,"1,500",0.5,0.5', "ambiguous")
    assert_refused("name,damage taken\nvest,50%", "no percentage")
    for _, cell in ipairs({ "lots", "1 2", "1.2.3", "0x10", "inf", "nan", "1e999", "1e", "-", "5 kg", "#REF!" }) do
      assert_refused("name,charge\nvest," .. cell, "'" .. cell .. "' in column 'charge' is not a number")
    end
  end)

  it("lets the sheet's clear numbers settle the others, and warns of what is barely settled", function()
    for _, case in ipairs({
      { '"1,500",0.5,"1,234.5"', 1500 },
      { '"1,500",12.5%,"1,234,567"', 1500 },
      { '1.500,"0,5","1.234,5"', 1500 },
      { '"1,500","0,5",', 1.5 },
      { "1.500,0.875,", 1.5 },
      { "1.500,0.5,1.234.567", 1.5 },
      { '"1,500",0.5,1 500', 1500, "'1,500' in column 'charge' is read as thousands" },
      { '1.500,"0,5",', 1500, "read as thousands" },
      { "1.500,1,2.250", 1.5, "gear.csv:2: '1.500' in column 'charge' (and 1 more like it) is read as a fraction" },
      { "1,500;0.5;0.25", 1.5 },
      { "1.500;0.5;", 1.5 },
      { "1.500;0,5;0,25", 1500 },
    }) do
      local world, warnings = listened_world()
      local separator = case[1]:match(";") or ","
      load_sheet(world, ("name,charge,absorption,priority\nvest,"):gsub(",", separator) .. case[1])
      assert.same({ case[2], case[3] and 1 or 0 }, { world:describe("item", "vest").charge, #warnings }, case[1])
      if case[3] then assert_holds(warnings[1], case[3]) end
    end
  end)

  it("reads data by the votes of the fields, in any row", function()
    local world, warnings = listened_world()
    load_sheet(world, 'name,cost,data.a,data.b\nvest,,"2,5",1.500\ncap,"0,5"\npads,"0,25"')
    assert.same({ { a = 2.5, b = 1500 }, {} }, { world:describe("item", "vest").data, warnings })

    world, warnings = listened_world()
    load_sheet(world, 'name,data.a\nvest,"2,5"')
    assert.equal("2,5", world:describe("item", "vest").data.a)
    assert_holds(warnings[1], "gear.csv:2: '2,5' in column 'data.a' stays text")
  end)

  it("reads each language's booleans, outside a boolean column only in capitals", function()
    for _, words in ipairs({
      { "WAHR", "FALSCH", "Falsch" },
      { "VRAI", "FAUX", "faux" },
      { "VERDADERO", "FALSO", "falso" },
      { "VERO", "FALSO", "Falso" },
      { "VERDADEIRO", "FALSO", "falso" },
      { "WAAR", "ONWAAR", "onwaar" },
      { "PRAWDA", "FAŁSZ", "fałsz" },
      { "ИСТИНА", "ЛОЖЬ", "ложь" },
    }) do
      local text = "name,extends,charge,data.yes,data.no,data.word,breakable\nbase,,5\nvest,base,%s,%s,%s,%s,%s"
      local vest = world_of(text:format(words[2], words[1], words[2], words[3], words[3])):describe("item", "vest")
      assert.same({ { yes = true, no = false, word = words[3] }, false }, { vest.data, vest.breakable, vest.charge })
    end
    local in_code_pages = "name;data.polish;data.russian\nvest;FA\163SZ;\203\206\198\220"
    assert.same({ polish = false, russian = false }, world_of(in_code_pages):describe("item", "vest").data)
  end)

  it("refuses a broken formula anywhere but among the notes", function()
    local errors =
      "#REF!|#NAME?|#DIV/0!|#N/A|#N/DISP|Err:502|#BEZUG!|#NV|Fehler:522|#NOM ?|Err :502|#¡VALOR!|#ССЫЛКА!|#Н/Д"
    for cell in errors:gmatch("[^|]+") do
      for _, text in ipairs({ "name\n@", "name,@", "name,slot\na,@", "name,tags\na,@", "name,data.x\na,@" }) do
        assert_refused((text:gsub("@", cell)), "'" .. cell .. "'", "a formula's error")
      end
      assert.same({ "a", "all" }, world_of(("@\nname,# notes,,cost\na,@,@"):gsub("@", cell), nil):names("item"))
    end
    for _, cell in ipairs({ "#12", "#ff0000", "#FF0000", "#1!", "#1 FAN!", "#Why?", "#да!", "#", "mod:502" }) do
      assert.equal(cell, world_of("name,data.x\na," .. cell):describe("item", "a").data.x)
    end
  end)

  it("lists its mistakes in one error, and counts those that do not fit", function()
    assert_refused(
      "name,charge,cots,breakable\nvest,lots,1,maybe\n,1\ncap,1,2,no,3\nVest,few",
      "m/gear.csv:1: column 'cots'",
      "gear.csv:2: 'lots' in column 'charge' is not a number",
      "gear.csv:2: 'maybe' in column 'breakable'",
      "gear.csv:3: the row has no name",
      "gear.csv:4: the row has 5 cells",
      "gear.csv:5: 'few'",
      "gear.csv:5: 'vest' is already defined in row 2"
    )
    assert_refused("name,absorption\nvest,150\ncap,50\npads,-1", "gear.csv:2: 'absorption'", "gear.csv:4: 'absorption'")

    local rows = { "name,charge" }
    for i = 1, 200 do
      rows[i + 1] = ('a%d,"x\n%s"'):format(i, ("é"):rep(i * 10))
    end
    local message = refusal(table.concat(rows, "\n"))
    local listed = select(2, message:gsub("in column 'charge'", ""))
    assert.is_true(listed > 3)
    assert.not_matches("[\128-\255]", (message:gsub("é", "")))
    assert_holds(message, ("; and %d more (in mod 'm')"):format(200 - listed))
  end)

  it("has slips of its own for check", function()
    local world = world_of("name,extends,absorption,charge\nHelmets\ncap,,10,0\nbase\nvest,base,50,\nTOTAL,,60,\nSum")
    world:item("token", {})
    world:item("spent", { absorption = 5, charge = 0 })
    local problems = world:check()
    assert.equal(4, #problems)
    assert_holds(problems[1], "gear.csv:2: item 'Helmets': has nothing but a name")
    assert_holds(problems[2], "gear.csv:3: item 'cap': a 'charge' of 0")
    assert_holds(problems[3], "gear.csv:6: item 'TOTAL': looks like a row of totals")
    assert_holds(problems[4], "gear.csv:7: item 'Sum': looks like a row of totals")
    assert.same({}, world_of("name\nstunned", "effect"):check())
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
    local largest = "name,absorption,charge\n" .. table.concat(rows, ",50,100\n", 2, 100001)
    assert.equal(100001, #world_of(largest):names("item"))
  end)
end)

describe("a sheet of patches", function()
  local world

  before_each(function()
    world = gambeson.world()
    world:damage_type("cut", { defense = { { stat = "armor", cap = 75 }, { stat = "ward", half = 10 } } })
    world:item("Vest", { absorption = { default = 50, cut = 90 }, charge = 100, tags = { "light" } })
    world:item("cap", { absorption = 10, charge = 20 })
  end)

  local function patch(text, kind) run_sheet(world, text, ('patch_from("%s", "gear.csv")'):format(kind or "item")) end

  it("changes what its cells name and nothing else, until its mod is unloaded", function()
    local hash = world:rules_hash()
    patch("name,absorption,absorption.cut,charge,tags\nvest,60,,,\ncap,15,,FALSE,")
    local vest, cap = world:describe("item", "vest"), world:describe("item", "cap")
    assert.same({ { default = 60, cut = 90 }, 100, { "light" } }, { vest.absorption, vest.charge, vest.tags })
    assert.same({ 15 }, { cap.absorption, cap.charge })
    assert.equal("Vest cap", world:describe("item", "all").description)
    assert.equal("m/gear.csv:3", select(2, world:describe("item", "cap"))[2].where)
    world:unload("m")
    assert.equal(hash, world:rules_hash())
  end)

  it("counts in the rules hash by its numbers", function()
    local function hash_with(text)
      patch(text)
      local hash = world:rules_hash()
      world:unload("m")
      return hash
    end
    assert.equal(hash_with("name,charge\ncap,5"), hash_with("Name;Charge\r\ncap;5,0"))
    assert.not_equal(hash_with("name,charge\ncap,5"), hash_with("name,charge\ncap,6"))
  end)

  it("keeps the rest of a list of tables", function()
    patch("name,defense.1.stat,defense.2.half,defense.3.stat\ncut,,20,luck", "damage_type")
    local first, second, third = unpack(world:describe("damage_type", "cut").defense)
    assert.same({ "armor", 75, "ward", 20, "luck" }, { first.stat, first.cap, second.stat, second.half, third.stat })
  end)

  it("patches all or none, and lists every unknown name", function()
    for text, parts in pairs({
      ["name,charge\ncap,5\nvets,1\nhat,x"] = { "gear.csv:3:", "did you mean 'Vest'?", "gear.csv:4:", "'hat'", "'x'" },
      ["name,absorption\ncap,5\nvest,150"] = { "gear.csv:3: 'absorption'" },
      ["name,charge\ncap,5\nCAP,6"] = { "gear.csv:3:", "already patched in row 2" },
      ["name,extends\ncap,vest"] = { "cannot change what" },
    }) do
      local hash = world:rules_hash()
      assert_holds(select(2, pcall(patch, text)), unpack(parts))
      assert.equal(hash, world:rules_hash())
    end
  end)
end)

describe("a game's own table", function()
  local TABLE = 'Gear\tid\n\n#\tID\tname\t"RÜSTUNG\n(""max"")"\tcost\t#REF!\n'
    .. "1\tcap\tFelt cap\t1.500\t0,5\t#N/A\n\t\tHelmets\t0,5\n2\thelm\t\t9.5\tlots\n\t\t\ttotal\n\t\t\n"

  local function define(world, options)
    return run_sheet(world, TABLE, ('define_from("item", "gear.csv", %s)'):format(options))
  end

  it("loads by the option `columns`, which hides the other columns and skips nameless rows", function()
    local world, warnings = listened_world()
    define(
      world,
      [[{ columns = { id = "Name", name = "data.title", ['Rüstung ("max")'] = "charge", ["#"] = "data.n" } }]]
    )
    local cap = world:describe("item", "cap")
    assert.same({ 1.5, 1, { title = "Felt cap", n = 1 } }, { cap.charge, cap.cost, cap.data })
    assert.equal("cap helm", world:describe("item", "all").description)
    assert.same({ "m/gear.csv:5: skipped 2 rows with no name under 'ID', of which this is the first" }, warnings)
  end)

  it("says what is wrong with the option", function()
    for options, message in pairs({
      ['{ columns = { id = "name", cost = "cost", code = "slot" } }'] = "row 3 lacks 'code'",
      ['{ columns = { code = "name" } }'] = "a cell 'code'",
      ['{ columns = { cost = "charge" } }'] = 'one heading to "name"',
      ['{ columns = { id = "name", name = "name" } }'] = "the same field",
      ['{ columns = { id = "name", ID = "slot" } }'] = "twice",
      ['{ columns = { id = "name", cost = "chrage" } }'] = "(did you mean 'charge'?): mend it in 'columns'",
      ['{ columns = { id = "name", cost = "charge" } }'] = "gear.csv:6: 'lots' in column 'cost'",
      ['{ columns = { id = "name", cost = 5 } }'] = "must map the sheet's headings",
      ['{ columns = { "id" } }'] = "must map the sheet's headings",
      ['{ id = "name" }'] = "unknown option 'id'",
      ['"id"'] = "options of a sheet",
    }) do
      assert_holds(select(2, pcall(define, gambeson.world(), options)), message)
    end
  end)
end)
