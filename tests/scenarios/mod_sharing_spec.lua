-- Mods in memory, their settings and descriptions, and the code that they share.
local gambeson = require("gambeson")

local function mod(name, code, more)
  local files = { ["init.lua"] = code }
  for path, text in pairs(more or {}) do
    files[path] = text
  end
  return { name = name, files = files }
end

local function assert_raises(action, ...)
  local succeeded, message = pcall(action)
  assert.is_false(succeeded)
  for _, part in ipairs({ ... }) do
    assert.matches(part, message, 1, true)
  end
end

it("a reload reaches a mod that required from a later one, which required from the reloaded one", function()
  local world = require("gambeson").world()
  local function sharer(name, conf, code, shared)
    return { name = name, files = { ["mod.conf"] = conf, ["init.lua"] = code, ["shared.lua"] = shared } }
  end
  local late_rule = "world:rule('late', { on_spawn = function(actor) actor.health = require('middle:shared') end })"
  world:load(sharer("base", "", "", "return 1"))
  world:load(sharer("early", "optional_depends = middle", late_rule, ""))
  world:load(sharer("middle", "depends = base", "require('base:shared')", "return require('base:shared') + 1"))
  assert.equal(2, world:spawn().health)
  world:reload(sharer("base", "", "", "return 5"))
  assert.equal(6, world:spawn().health)
end)

describe("a mod", function()
  local world, warnings

  before_each(function()
    world, warnings = gambeson.world(), {}
    world:on("warning", function(message) warnings[#warnings + 1] = message end)
  end)

  describe("in memory", function()
    it("loads alone or in a list, by dependency, all or none", function()
      assert.equal("one", world:load(mod("one", "")))
      assert.same({ "z", "a" }, world:load_all({ mod("a", "", { ["mod.conf"] = "depends = z" }), mod("z", "") }))
      assert.same({}, world:load_all({}))
      assert_raises(
        function() world:load_all({ mod("fine", ""), mod("torn", "\nerror('no')") }) end,
        "torn/init.lua:2:"
      )
      assert.same({ "one", "z", "a" }, world:mods())
    end)

    it("reloads from its kept files, or from new ones", function()
      world:load(mod("m", 'world:item("vest", { charge = world:setting("charge", 1) })'))
      world:configure("m", { charge = 2 })
      world:reload("m")
      assert.equal(2, world:describe("item", "vest").charge)
      world:reload(mod("m", 'world:item("vest", { charge = 10 * world:setting("charge", 1) })'))
      assert.equal(20, world:describe("item", "vest").charge)
    end)

    it("is refused clearly when it is misshapen", function()
      assert_raises(function() world:load({ files = {} }) end, "needs a name and its files")
      assert_raises(function() world:load({ name = "m", file = {} }) end, "did you mean 'files'?")
      assert_raises(function() world:load(mod("m", true)) end, "'init.lua' must be a string")
      assert_raises(function() world:load({ name = "m", files = {} }) end, "no init.lua")
      assert_raises(function() world:load_all(mod("m", "")) end, "a list of mods")
      assert_raises(function() world:load_all({ "mods/m" }) end, "needs a name and its files")
    end)
  end)

  describe("with settings", function()
    local code = [[
      world:item("vest", { absorption = world:setting("share", 50), breakable = world:setting("breaks", true) })
      world:on("hit", function(actor) actor.data.motto = world:setting("motto", "none") end)]]

    it("gets the host's choice from its next load, and otherwise its default", function()
      world:configure("M", { breaks = false })
      world:load(mod("m", code))
      assert.same({ share = 50, breaks = false }, world:mod("m").settings)

      world:configure("m", { share = 70, motto = "onward" })
      local actor = world:spawn()
      actor:hit(1)
      assert.same({ share = 50, breaks = false, motto = "none" }, world:mod("m").settings)
      world:reload("m")
      actor:hit(1)
      assert.equal("onward", actor.data.motto)
      assert.same({ share = 70, breaks = true, motto = "onward" }, world:mod("m").settings)

      world:configure("m", {})
      world:reload("m")
      assert.equal(50, world:describe("item", "vest").absorption)
    end)

    it("fails on a value of another type, and warns of one that it does not ask for", function()
      world:configure("m", { share = "70" })
      assert_raises(function() world:load(mod("m", code)) end, "m/init.lua:1:", "'share' must be a number", "a string")
      world:configure("m", { shaer = 70 })
      world:load(mod("m", code))
      assert.same({ "m: mod 'm' did not ask for the setting 'shaer' (did you mean 'share'?)" }, warnings)
    end)

    it("takes only numbers, strings and booleans, and keeps the old choice otherwise", function()
      world:configure("m", { share = 70 })
      assert_raises(function() world:configure("m", { a = 1, share = {} }) end, "'share'", "got a table")
      assert_raises(function() world:configure("m", { share = 0 / 0 }) end, "NaN")
      assert_raises(function() world:configure("m", { share = ("x"):rep(65537) }) end, "64 KiB")
      assert_raises(function() world:configure("m", { 70 }) end, "by key")
      assert_raises(function() world:try(world.configure, world, "m", {}) end, "inside a try")
      assert_raises(function() world:load(mod("bare", 'world:setting("share")')) end, "the default", "got nil")
      assert_raises(function() world:load(mod("many", "for i = 1, 1025 do world:setting('k' .. i, 0) end")) end, "1024")
      assert_raises(function() world:load(mod("bossy", 'world:configure("m", {})')) end, "a mod cannot configure")
      assert_raises(function() world:setting("share", 1) end, "only a mod")
      world:load(mod("m", code))
      assert.equal(70, world:mod("m").settings.share)
    end)
  end)

  it("is described by its mod.conf", function()
    local conf =
      'title = Gear\r\nversion = 1.10\r\nauthor = Zoë\r\ndepends = ut99\r\ndescription = """\r\nOne,\r\ntwo.\r\n"""'
    world:load(mod("m", 'assert(world:mod("ut99") and not world:mod("absent"))', { ["mod.conf"] = conf }))
    assert.same({
      name = "m",
      title = "Gear",
      version = "1.10",
      author = "Zoë",
      description = "One,\ntwo.",
      depends = { "ut99" },
      settings = {},
    }, world:mod("M"))
    assert.same({ name = "ut99", depends = {}, settings = {} }, world:mod("ut99"))
    assert.same({}, warnings)
  end)

  describe("that requires from another", function()
    local function library(cut)
      return mod("lib", "secret = 1", {
        ["numbers.lua"] = "return " .. cut,
        ["soften.lua"] = 'runs = (runs or 0) + 1 return function(_, hit) return hit.amount - require("numbers") end',
        ["spin.lua"] = "while true do end",
      })
    end
    local function user(name, code, conf)
      return mod(name, code, { ["mod.conf"] = conf or "depends = lib", ["numbers.lua"] = "return 'own'" })
    end
    local vest = 'world:item("vest", { absorb = require("lib:soften") })'

    local function wearer()
      local actor = world:spawn()
      actor:give("vest")
      return actor
    end

    it("runs the file once, in its own state, where a plain require looks in the file's mod", function()
      local checks = ' assert(require("LIB:soften") and runs == 1 and not secret and require("numbers") == "own")'
      world:load_all({ library(4), user("gear", vest .. checks) })
      assert.equal(6, wearer():hit(10))
    end)

    it("pays for the borrowed code", function()
      world.mod_instructions = 1e5
      world:load(library(4))
      assert_raises(
        function() world:load(user("gear", 'require("lib:spin")')) end,
        "lib/spin.lua:1:",
        "mod_instructions",
        "in mod 'gear'"
      )
    end)

    it("must name it as a dependency, and cannot climb out of it", function()
      world:load(library(4))
      assert_raises(function() world:load(user("a", vest, "")) end, "add 'lib' to depends or optional_depends")
      assert_raises(function() world:load(user("a", 'require("lib:../a/numbers")')) end, "cannot require")
      assert_raises(function() world:load(user("a", 'require("lib:absent")')) end, "mod 'lib' has no absent.lua")
      assert_raises(
        function() world:load(user("a", 'require("b:x")', "optional_depends = b")) end,
        "named 'b' is loaded"
      )
      assert_raises(function() world:load(user("a", 'require("ut99:x")', "depends = ut99")) end, "one file")
    end)

    it("is reloaded with it, through any number of mods, all or none", function()
      local middle = user("middle", "")
      middle.files["pass.lua"] = 'return require("lib:soften")'
      local cut = 'cut = require("middle:pass")(nil, { amount = 10 }) assert(cut > 0)'
      world:load_all({
        library(4),
        middle,
        user("gear", cut .. ' world:item("vest", { absorb = function() return cut end })', "depends = middle"),
        user("bystander", 'world:item("badge", { charge = world:setting("charge", 1) })'),
      })
      local actor, order = wearer(), world:mods()
      world:configure("bystander", { charge = 2 })
      world:reload(library(9))
      assert.same({ 1, 1 }, { (actor:hit(10)), world:describe("item", "badge").charge })

      assert_raises(function() world:reload(library(50)) end, "in mod 'gear'")
      world:reload("gear")
      assert.equal(1, actor:hit(10))
      assert.same(order, world:mods())
    end)

    it("gets an error, not a crash, from a file whose optional mod has been unloaded", function()
      world:load_all({ library(4), user("gear", vest, "optional_depends = lib") })
      world:unload("lib")
      assert_raises(function() wearer():hit(10) end, "mod 'lib' has been unloaded")
    end)
  end)
end)
