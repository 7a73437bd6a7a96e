-- What a change did to a balance report: --with and --against.
local balance = require("gambeson.balance")
local command = require("tests.cli.command")
local gambeson = require("gambeson")
local holds, lines = command.holds, command.lines

describe("gambeson balance", function()
  local folder

  local function write_plan(absorption, targets)
    local plan = [[world:item("vest", { absorption = %d })
      return { targets = { %s }, attacks = { { name = "axe", amount = 30, interval = 0.5 } } }]]
    folder:write(
      "plan.lua",
      plan:format(absorption, targets or '{ name = "Zoë" }, { name = "+1", items = { "vest" } }')
    )
  end

  before_each(function()
    folder = command.folder()
    write_plan(50)
    folder:write("buff.lua", 'world:patch("item", "vest", { absorption = 75 })')
  end)
  after_each(function() folder:remove() end)

  local function output(arguments)
    local result = folder:run("balance plan.lua " .. arguments)
    assert.same({ "", 0 }, { result.err, result.status })
    return result.out
  end

  local BUFFED = lines(
    "                          before  after  change",
    "+1 against axe",
    "  hits to kill                 7     14  +7 (+100%)",
    "  seconds to kill              3    6.5  +3.5 (+117%)",
    "  effective health           200    400  +200 (+100%)",
    "  largest survivable hit     199    399  +200 (+101%)",
    "",
    "1 pair differs."
  )

  it("takes a row of totals under an old report for a note", function()
    folder:write("old.csv", output("--csv") .. "Total,,11,4.5\n")
    assert.equal("Nothing differs.\n", output("--against old.csv"))
  end)

  it("warns if the old report lacks the chance that is asked for", function()
    folder:write("old.csv", output("--csv --within 3"))
    assert.matches(
      "old.csv has no column kill_within_2",
      folder:run("balance plan.lua --within 2 --against old.csv").err
    )
  end)

  describe("--with", function()
    it("shows what a mod does to the file's own definitions", function()
      assert.equal(BUFFED, output("--with buff.lua"))
      holds(output("--with buff.lua --within 10"), "killed within 10 hits   100.0%   0.0%  -100 points")
      holds(output("--with buff.lua --csv"), "change,sampled\n'+1,axe,changed,hits_to_kill,7,14,7,no\n")
    end)

    it("loads the mod with the settings of the command line", function()
      folder:write("tuned.lua", 'world:patch("item", "vest", { absorption = world:setting("share", 50) })')
      assert.equal(BUFFED, output("--with tuned.lua --set tuned.share=75"))
    end)

    it("says when nothing differs", function()
      folder:write("idle.lua", 'world:item("hat", {})')
      assert.equal("Nothing differs.\n", output("--with idle.lua"))
    end)

    it("marks a change that may be luck", function()
      folder:write(
        "luck.lua",
        'world:patch("item", "vest", { avoid = function() return world:chance(5) and "no" end })'
      )
      holds(output("--with luck.lua"), "hits to kill ~", "may be luck")
      assert.matches("hits to kill +7 +7.37 ", output("--with luck.lua --exact"))
    end)

    it("refuses a mod that is loaded already, or broken", function()
      folder:write("idle.lua", "")
      holds(folder:run("balance plan.lua --mod idle.lua --with idle.lua").err, "idle.lua is loaded already")
      folder:write("bad.lua", "error('oops')")
      holds(folder:run("balance plan.lua --with bad.lua").err, "bad.lua:1: oops")
    end)

    it("leaves the world as it was, from Lua", function()
      local world = gambeson.world()
      local plan = balance.load(world, folder.path .. "/plan.lua")
      local rows, changes = balance.run(world, plan, { with = folder.path .. "/buff.lua" })
      assert.same({ 14, BUFFED }, { rows[2].hits_to_kill.mean, balance.change_table(changes) })
      assert.same({ {}, 50 }, { world:mods(), world:describe("item", "vest").absorption })
      assert.equal(balance.csv(rows), balance.csv(rows, changes))

      local bystander = world:spawn()
      balance.run(world, plan, { with = folder:write("frail.lua", 'world:patch("vital", "health", { max = 10 })') })
      assert.equal(100, bystander.health)
    end)
  end)

  describe("--against", function()
    it("shows what has changed since a report", function()
      folder:write("old.csv", output("--csv"))
      assert.equal("Nothing differs.\n", output("--against old.csv"))
      write_plan(75)
      assert.equal(BUFFED, output("--against old.csv"))
    end)

    it("writes and reads the same report in a locale with a decimal comma", function()
      local plain = output("--csv")
      local german = [[LOCPATH=. gambeson -e 'assert(os.setlocale("de_DE"))' balance plan.lua ]]
      folder:shell("localedef -i de_DE -f ISO-8859-1 ./de_DE")
      assert.same({ out = plain, err = "", status = 0 }, folder:shell(german .. "--csv"))
      folder:write("old.csv", plain)
      write_plan(75)
      assert.equal(BUFFED, folder:shell(german .. "--against old.csv").out)
    end)

    it("names the pairs that were added and removed, and matches namesakes in order", function()
      write_plan(50, '{}, { items = { "vest" } }, { name = "old" }')
      folder:write("old.csv", output("--csv"))
      write_plan(50, '{ name = "new" }, {}, { items = { "vest" } }')
      local expected = lines("new against axe: added", "old against axe: removed", "", "2 pairs differ.")
      assert.equal(expected, output("--against old.csv"))
    end)

    it("matches names in any case, but first as they are spelled", function()
      write_plan(50, '{ name = "Zoë" }, { name = "Щит" }, { name = "a" }, { name = "A", items = { "vest" } }')
      folder:write("old.csv", output("--csv"))
      write_plan(50, '{ name = "ZOË" }, { name = "щИТ" }, { name = "A", items = { "vest" } }, { name = "a" }')
      assert.equal("Nothing differs.\n", output("--against old.csv"))
    end)

    it("writes decimal commas on request, and reads them back", function()
      folder:write("old.csv", output("--decimal-comma"))
      holds(folder:read("old.csv"), "target;attack;", "\nZoë;axe;4;1,5;100;")
      assert.equal("Nothing differs.\n", output("--against old.csv"))
      holds(output("--with buff.lua --decimal-comma"), ";changed;time_to_kill;3;6,5;3,5;no\n")
    end)

    it("compares a figure that has no end", function()
      folder:write("old.csv", output("--csv"))
      write_plan(100)
      assert.matches("hits to kill +7 +never\n", output("--against old.csv"))
    end)

    for name, saved in pairs({
      ["decimal commas"] = "\xEF\xBB\xBFtarget;attack;hits_to_kill;time_to_kill\r\nZoë;axe;4;1,5\r\n+1;axe;7;3\r\n",
      ["other columns, in another order"] = "Time to kill,Notes,Attack,Target\n3.00,ok,axe,'+1\n1.50,,axe,Zoë\n",
      ["a title and a footnote"] = "Season 2,,\n,,\ntarget,attack,hits_to_kill\nZoë,axe,4\n+1,axe,7\nby Ann,,\n",
      ["quoted decimal commas"] = 'target,attack,time_to_kill\nZoë,axe,"1,5"\n+1,axe,"3,000"\n',
      ["semicolons and points"] = "target;attack;time_to_kill\nZoë;axe;1.5\n+1;axe;3.000\n",
      ["Windows-1252"] = "target\tattack\thits_to_kill\nZo\xEB\taxe\t4\n+1\taxe\t7\n",
    }) do
      it("reads the report with " .. name, function()
        folder:write("old.csv", saved)
        assert.equal("Nothing differs.\n", output("--against old.csv"))
        write_plan(75)
        holds(output("--against old.csv"), "+1 against axe", "1 pair differs.")
      end)
    end

    it("settles a number as a sheet does, and warns where it had to guess", function()
      local function against(saved)
        folder:write("old.csv", "target,attack,time_to_kill,effective_health\n" .. saved)
        return folder:run("balance plan.lua --against old.csv")
      end
      local result = against('Zoë,axe,"1,5",1.100')
      assert.matches("effective health +1100 +100", result.out)
      holds(result.err, "old.csv:2:", "'1.100' is read as thousands")
      holds(against("Zoë,axe,1.500,100").err, "'1.500' is read as a fraction")
      assert.equal("", against("Zoë,axe,1.375,100").err)
    end)

    for message, saved in pairs({
      ["old.csv:2: in the column 'hits_to_kill': "] = "target,attack,hits_to_kill\nZoë,axe,four\n",
      ["'1,500' is ambiguous"] = 'target,attack,hits_to_kill\nZoë,axe,"1,500"\n',
      ["old.csv:1: this is no balance report"] = "target,attack,price\nZoë,axe,4\n",
      ["old.csv:1: there are two columns 'hits_to_kill'"] = "target,attack,hits_to_kill,hits_to_kill\n",
      ["'target'"] = "name,charge\nvest,100\n",
    }) do
      it("exits 1 with: " .. message, function()
        folder:write("old.csv", saved)
        local result = folder:run("balance plan.lua --against old.csv")
        holds(result.err, "gambeson: old.csv", message)
        assert.same({ "", 1 }, { result.out, result.status })
      end)
    end
  end)
end)
