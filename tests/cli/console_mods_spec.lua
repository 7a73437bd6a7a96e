-- Tuning mods at the console: edited files, and settings.
local command = require("tests.cli.command")
local new_session = require("tests.cli.console")
local holds = command.holds

describe("the console", function()
  local session, typed = new_session()

  describe("watches", function()
    local folder
    before_each(function()
      folder = command.folder()
      session.open({ watch = true })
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

    it("a host's sheet of patches, with its columns, which replaces its old rows and stays on top", function()
      local base, patches = sheet("armor.csv", 50), folder:write("mine.tab", "id\tsoak\nvest\t60")
      typed(("world:define_from('item', %q)"):format(base), "v = world:spawn():give('vest')")
      typed(("world:patch_from('item', %q, { columns = { id = 'name', soak = 'absorption' } })"):format(patches))
      sheet("armor.csv", 40)
      assert.equal(("reloaded %s\nreloaded %s\n60"):format(base, patches), typed("v.absorption"))
      folder:write("mine.tab", "id\tsoak\nvest\t600")
      holds(typed("v.absorption"), "mine.tab:2", "\n60")
      folder:write("mine.tab", "id\tsoak\n")
      assert.equal("reloaded " .. patches .. "\n40", typed("v.absorption"))
    end)
  end)

  describe(".set", function()
    before_each(function()
      local source = [[
        world:item("vest", { absorption = world:setting("share", 50), description = world:setting("note", "plain") })
        assert(not world:setting("broken", false), "it broke")]]
      session.world:load({ name = "gear", files = { ["init.lua"] = source } })
      typed("v = world:spawn():give('vest')")
    end)

    it("changes one setting, keeps the others, and reloads the mod", function()
      assert.equal("reloaded gear", typed(".set gear.share = 75"))
      assert.equal("75", typed(".set GEAR.note=007", "v.absorption"))
      assert.equal('gear.broken = false\ngear.note = "007"\ngear.share = 75', typed(".set"))
      assert.equal(".set gear.share=", (session.console:complete(".set gear.sh")))
    end)

    it("keeps the old settings if the mod does not load with the new", function()
      typed(".set gear.share=75")
      holds(typed(".set gear.share=high"), "! ", "share")
      holds(typed(".set gear.broken=true"), "! ", "it broke", "the old version stays")
      assert.equal("75", typed("world:reload('gear')", "v.absorption"))
    end)

    it("refuses what it cannot place", function()
      holds(typed(".set gaer.share=1"), "! ", "(did you mean 'gear'?)")
      local warnings = 0
      session.world:on("warning", function() warnings = warnings + 1 end)
      holds(typed(".set gear.shar=1"), "! 'shar' was not set")
      assert.same({ "reloaded gear", 1 }, { typed(".reload gear"), warnings })
      holds(typed(".set share=1"), "! ", "MOD.KEY=VALUE")
    end)
  end)
end)
