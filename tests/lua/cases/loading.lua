-- Finding, ordering, loading and reloading mods.
local expect = require("expect")
local equal, files = expect.equal, expect.files
local cases = {}

local function utf16(text) return "\xFF\xFE" .. text:gsub(".", "%0\0") end

function cases.by_dependency_then_by_name(world)
  local root = files({
    ["a/init.lua"] = "",
    ["a/mod.conf"] = "depends = Z\noptional_depends = absent, ut99, last_template",
    ["B.lua"] = "",
    ["c.lua"] = "",
    ["z/init.lua"] = "",
    ["zz/init.lua"] = "",
    ["zz/mod.conf"] = "depends = ut99",
  })
  expect.list(world:load_all(root .. "//"), "B c z a zz")
  expect.list(world:mods(), "B c z ut99 a zz")
end

function cases.a_mod_stays_while_another_depends_on_it(world)
  local root =
    files({ ["a.lua"] = "", ["b/init.lua"] = "", ["b/mod.conf"] = "depends = a\noptional_depends = c", ["c.lua"] = "" })
  world:load_all(root)
  expect.error(function() world:unload("a") end, "'b' depends on 'a'")
  world:reload("a")
  world:unload("c")
  world:unload("b")
  world:unload("a")
  local _, message = pcall(world.load, world, root .. "/b")
  equal(message:match("which is.*"), "which is missing")
end

function cases.a_reload_keeps_the_place_of_a_mods_listeners(world)
  local code = "for n = 1, 2 do world:on('hit', function() world.data.log = world.data.log .. '%s' .. n end) end"
  local actor = world:spawn()
  expect.mod(world, "a", code:format("a"))
  actor:on("hit", function() world.data.log = world.data.log .. "-" end)
  expect.mod(world, "b", code:format("b"))
  world:on("hit", function() world.data.log = world.data.log .. "." end)
  for _, name in ipairs({ "a", "b", "a" }) do
    world:reload(name)
    world.data.log = ""
    actor:hit(1)
    equal(world.data.log, "a1a2-b1b2.")
  end
end

function cases.strays_are_ignored(world)
  local warnings = expect.record(world, "warning")
  local root = files({
    ["good.lua"] = "",
    ["notes.txt"] = "x",
    ["good.lua~"] = "x x",
    ["._good.lua"] = "\0\5",
    [".git/hook.lua"] = "x x",
    ["art/logo.png"] = "",
    ["unpacked/cloaks/init.lua"] = "",
  })
  expect.list(world:load_all(root), "good")
  equal(#warnings, 1)
  expect.contains(warnings[1], "unpacked/cloaks", "init.lua")
end

function cases.twice_does_nothing_but_a_namesake_is_refused(world)
  local root = files({ ["one/gear/init.lua"] = 'world:item("vest", {})', ["two/gear.lua"] = "", ["two/ut99.lua"] = "" })
  equal(world:load(root .. "/one/gear"), "gear")
  equal(world:load(root .. "/two/../one/gear/."), "gear")
  world:use("ut99")
  world:use("UT99")
  expect.list(world:mods(), "gear ut99")
  expect.error(function() world:load(root .. "/two/gear.lua") end, "two mods are named 'gear'", "one/gear")
  expect.error(function() world:load(root .. "/two/ut99.lua") end, "two mods are named 'ut99'")
end

function cases.each_fault_is_named_and_nothing_loads(world)
  local faults = {
    { { ["x/mod.conf"] = "depends = goood" }, "x/mod.conf:1:", "depends on 'goood'", "missing", "'good'?" },
    { { ["x/mod.conf"] = "depends = y", ["y/init.lua"] = "", ["y/mod.conf"] = "depends = x" }, "circular", "x -> y" },
    { { ["x/mod.conf"] = "optional_depends = x" }, "circular dependency: x -> x" },
    { { ["x/mod.conf"] = "name = Good" }, "two mods are named 'Good'" },
    { { ["x/mod.conf"] = "name = " .. ("n"):rep(64) }, "63" },
    { { ["x/mod.conf"] = "\n\ndepends: good" }, "x/mod.conf:3:", "key = value" },
    { { ["x/mod.conf"] = utf16("name = x") }, "x/mod.conf", "UTF-16" },
    { { ["x/mod.conf"] = ("#"):rep(2 << 20) }, "x/mod.conf", "1 MiB" },
    { { ["x/init.lua"] = utf16("return") }, "x/init.lua", "UTF-16" },
    { { ["x/init.lua"] = string.dump(load("")) }, "x/init.lua", "binary" },
    { { ["x/init.lua"] = "\nlocal = 1" }, "x/init.lua:2:", "in mod 'x'" },
    { { ["x/init.lua"] = "\n\nworld:item('a', { chrage = 1 })" }, "x/init.lua:3:", "'charge'" },
    { { ["x/init.lua"] = "error({})" }, "/x: (the error is a table value)" },
    { { ["x/init.lua"] = "world:spawn()" }, "x/init.lua:1:", "load" },
    { { ["y/main.lua"] = "" }, "/y: the folder has no init.lua" },
  }
  for i, fault in ipairs(faults) do
    local root = files({ [i .. "/good.lua"] = 'world:item("vest", {})', [i .. "/x/init.lua"] = "" })
    for path, text in pairs(fault[1]) do
      files({ [i .. "/" .. path] = text })
    end
    expect.error(function() world:load_all(root .. "/" .. i) end, table.unpack(fault, 2))
    equal(#world:mods() + #world:names("item"), 0)
  end
end

function cases.wrong_paths_and_names_are_named(world)
  local root = files({ ["notes.txt"] = "", ["gear/init.lua"] = "" })
  expect.error(function() world:load(root .. "/absent") end, "absent", "No such file")
  expect.error(function() world:load_all(root .. "/absent") end, "absent", "No such file")
  expect.error(function() world:load(root .. "/notes.txt") end, "a .lua file")
  expect.error(function() world:load("") end, "the path is empty")
  expect.error(function() world:load(root) end, "no init.lua")
  expect.error(function() world:load_all(root .. "/gear") end, "one mod")
  expect.error(function() world:use("ut98") end, "'ut99'?", "last_template, ut99")
  world:load_all(root)
  expect.error(function() world:reload("gaer") end, "'gear'?")
  expect.error(function() world:unload("gaer") end, "gaer")
end

function cases.a_long_path_is_given_in_full(world)
  local folder = ("long_"):rep(20)
  local root = files({ [folder .. "/m/init.lua"] = "require('lib')", [folder .. "/m/lib.lua"] = "\nundefined()" })
  expect.error(
    function() world:load(root .. "/" .. folder .. "/m") end,
    root .. "/" .. folder .. "/m/lib.lua:2: attempt"
  )
end

function cases.files_as_people_save_them(world)
  local warnings = expect.record(world, "warning")
  local root = files({
    ["Mön mod/mod.conf"] = '\xEF\xBB\xBF# notes\r\n\r\n  NAME = "cloaks" \r\nDepends=ut99, \r\nby = me\r\ndepend = x',
    ["Mön mod/init.lua"] = '\xEF\xBB\xBF#!/usr/bin/env lua\r\nworld:item("cloak", { extends = "body_armor" })',
  })
  equal(world:load(root .. "/Mön mod/"), "cloaks")
  expect.contains(
    select(2, world:describe("item", "cloak"))[#select(2, world:describe("item", "cloak"))].where,
    "init.lua:2"
  )
  expect.contains(warnings[1], "mod.conf:5: unknown key 'by'")
  expect.contains(warnings[2], "mod.conf:6:", "did you mean 'depends'?")
end

function cases.a_mod_may_use_a_pack(world)
  expect.mod(
    world,
    "nerf",
    'assert(not pcall(world.use, world, "none")) world:use("ut99") world:patch("item", "body_armor", { charge = 1 })'
  )
  expect.list(world:mods(), "ut99 nerf")
  world:reload("ut99")
  equal(world:spawn():give("body_armor").charge, 1)
end

function cases.require_finds_the_mods_own_files_once(world)
  local root = files({
    ["m/init.lua"] = [[
      assert(require("lib.numbers") == require("lib/numbers") and require("lib").name == "lib")
      assert(require("quiet") == true and runs == 1)
      assert(select(2, pcall(require, "loop")):find("circle"))
      assert(select(2, pcall(require, "broken")):find("broken.lua:1: no"))
      assert(select(2, pcall(require, "broken")):find("broken.lua:1: no"))
      assert(select(2, pcall(require, "quiet.lua")):find("leave out"))
      world:rule("late", { before_armor = function() return require("late") end })]],
    ["m/lib/numbers.lua"] = "runs = (runs or 0) + 1 return {}",
    ["m/lib/init.lua"] = "return { name = ... }",
    ["m/quiet.lua"] = "",
    ["m/loop.lua"] = 'require("loop")',
    ["m/broken.lua"] = 'error("no")',
    ["m/late.lua"] = "return 7",
  })
  world:load(root .. "/m")
  equal(world:spawn():hit(1), 7)
end

function cases.require_cannot_leave_the_folder(world)
  local root = files({ ["secret.lua"] = "", ["m2/secret.lua"] = "", ["m/init.lua"] = "" })
  if not expect.on_windows then expect.shell("cd '%s/m' && ln -s ../secret.lua link.lua && ln -s ../m2 door", root) end
  local names =
    { "../secret", "..secret", "..\\secret", root .. "/secret", "secret", "link", "door.secret", "", "gambeson" }
  for _, name in ipairs(names) do
    files({ ["m/init.lua"] = ("require(%q)"):format(name) })
    expect.error(function() world:load(root .. "/m") end, "m/init.lua:1:", "require")
  end
  expect.error(function() expect.mod(world, "single", 'require("secret")') end, "one file")
end

function cases.a_sheet_cannot_leave_the_folder(world)
  local root = files({ ["secret.csv"] = "name\nsecret", ["m/init.lua"] = "" })
  local paths = { "../secret.csv", "a/../../secret.csv", "..\\secret.csv", root .. "/secret.csv", "C:secret.csv" }
  if not expect.on_windows then
    expect.shell("cd '%s/m' && ln -s ../secret.csv link.csv && ln -s .. door", root)
    table.move({ "link.csv", "door/secret.csv" }, 1, 2, #paths + 1, paths)
  end
  for _, path in ipairs(paths) do
    files({ ["m/init.lua"] = ("world:define_from('item', %q)"):format(path) })
    expect.error(function() world:load(root .. "/m") end, "m/init.lua:1:", "the mod's folder")
  end
  expect.error(function() expect.mod(world, "single", "world:define_from('item', 'secret.csv')") end, "one file")
end

function cases.a_host_defines_from_a_sheet_all_or_none(world)
  local root = files({ ["gear.csv"] = "name,absorption\nvest,50\ncap,150" })
  local function define(path) return world:define_from("item", root .. path) end
  expect.error(function() define("/gear.csv") end, "/gear.csv:3:", "absorption")
  expect.error(function() define("/absent.csv") end, "/absent.csv", "No such file")
  expect.error(function() define("") end, "a folder")
  expect.error(function() world:try(define, "/gear.csv") end, "inside a try")
  equal(#world:names("item"), 0)

  files({ ["gear.csv"] = "name,absorption\nvest,50\ncap,10" })
  expect.list(define("/gear.csv"), "vest cap")
  expect.error(function() define("/gear.csv") end, "/gear.csv:2:", "already defined")
  require("gambeson.internal").allow_redefinition(world, true)
  files({ ["gear.csv"] = "name,absorption\nvest,60\ncap,150" })
  expect.error(function() define("/gear.csv") end, "/gear.csv:3:")
  equal(world:describe("item", "vest").absorption, 50)
  files({ ["gear.csv"] = "name,absorption\nvest,60" })
  define("/gear.csv")
  equal(world:describe("item", "vest").absorption, 60)
end

function cases.sheets_and_borrowed_files_are_watched_by_their_owners(world)
  local root = files({
    ["lib/init.lua"] = "",
    ["lib/share.lua"] = "return 50",
    ["gear/mod.conf"] = "depends = lib",
    ["gear/init.lua"] = [[
      world:define_from("item", "gear.csv")
      world:patch("item", "vest", { absorption = require("lib:share") })]],
    ["gear/gear.csv"] = "name\nvest",
  })
  local function last_file(name) return table.remove(require("gambeson.internal").mod_files(world, name)) end
  world:load_all(root)
  equal(world:mod("gear").path, root .. "/gear")
  equal(last_file("gear"), root .. "/gear/gear.csv")
  equal(last_file("lib"), root .. "/lib/share.lua")
  files({ ["lib/share.lua"] = "return require('more')" })
  expect.error(function() world:reload("lib") end, "lib/share.lua:1:", "in mod 'gear'")
  equal(last_file("lib"), root .. "/lib/more/init.lua")
  files({ ["lib/more.lua"] = "return 70" })
  world:reload("lib")
  equal(world:describe("item", "vest").absorption, 70)
end

function cases.what_cannot_be_read_is_never_skipped_in_silence(world)
  if expect.on_windows then return end
  local warnings = expect.record(world, "warning")
  local root = files({ ["mods/good.lua"] = "", ["mods/locked/init.lua"] = "" })
  expect.shell("cd '%s/mods' && ln -s circle circle && ln -s absent broken", root)
  expect.error(function() world:load_all(root .. "/mods") end, "mods/circle: cannot read it")
  expect.contains(warnings[1], "mods/broken: skipped")

  expect.shell("cd '%s/mods' && rm circle && chmod 0 locked", root)
  local _ <close> = setmetatable({}, { __close = function() expect.shell("chmod 700 '%s/mods/locked'", root) end })
  local is_superuser <close> = io.open(root .. "/mods/locked/init.lua")
  if is_superuser then return end
  expect.error(function() world:load_all(root .. "/mods") end, "mods/locked: cannot read it: Permission denied")
end

local hashed_files = {
  ["mod.conf"] = "title = Gear\n",
  ["init.lua"] = [[
    world:setting("share", 50)
    world:on("hit", function() require("lib.late") world:setting("late", 1) end)
  ]],
  ["lib/late.lua"] = "return 1\n",
}

local function copy_with(changes)
  local copy = {}
  for _, layer in ipairs({ hashed_files, changes }) do
    for path, text in pairs(layer) do
      copy[path] = text
    end
  end
  return copy
end

local function rules_of(mod, settings)
  local world = gambeson.world()
  world:configure("m", settings)
  world:load(mod)
  return world:rules_hash(), world
end

function cases.the_rules_hash_ignores_where_a_mod_lies_and_what_it_has_run()
  local wanted = rules_of({ name = "m", files = hashed_files })
  local on_disk = {}
  for path, text in pairs(copy_with({ ["logo.png"] = "?", [".git/hook.lua"] = "?", ["init.old.lua"] = "?" })) do
    on_disk["deep/m/" .. path] = "\xEF\xBB\xBF" .. text:gsub("\n", "\r\n")
  end
  local root = files(on_disk)
  if not expect.on_windows then expect.shell("ln -s .. '%s/deep/m/lib/circle'", root) end
  local found, world = rules_of(root .. "/deep/m", { share = 50 })
  equal(found, wanted)
  world:spawn():hit(1)
  world:configure("m", { share = 70 })
  equal(world:rules_hash(), wanted)
end

function cases.the_rules_hash_covers_all_of_a_mods_code_and_settings()
  local seen = {}
  for i, case in ipairs({
    { {} },
    { { ["init.lua"] = hashed_files["init.lua"] .. "\n" } },
    { { ["lib/late.lua"] = "return 2\n" } },
    { { ["lib/other.lua"] = "" } },
    { { ["mod.conf"] = "" } },
    { {}, { share = 70 } },
    { {}, { late = 2 } },
    { {}, { late = "2" } },
    { {}, { late = 1 } },
    { {}, { late = true } },
  }) do
    local hash = rules_of({ name = "m", files = copy_with(case[1]) }, case[2])
    assert(not seen[hash], i)
    seen[hash] = true
  end
end

function cases.reload_replaces_hooks_and_listeners(world)
  local code = [[
    world:item("ward", { absorb = function() return %d end })
    world:on("hit", function() world.data.heard = (world.data.heard or "") .. %d end)]]
  local root = files({ ["m/init.lua"] = code:format(1, 1) })
  world:load(root .. "/m")
  local actor = world:spawn()
  actor:give("ward")
  equal(actor:hit(9), 1)
  files({ ["m/init.lua"] = code:format(2, 2), ["m/mod.conf"] = "depends = ut99" })
  world:reload("m")
  equal(actor:hit(9), 2)
  expect.list(world:mods(), "ut99 m")

  files({ ["m/init.lua"] = "" })
  expect.error(function() world:reload("m") end, "ward")
  files({ ["m/mod.conf"] = "name = other" })
  expect.error(function() world:reload("m") end, "rename")
  equal(actor:hit(9), 2)
  actor:item("ward"):remove()
  world:unload("m")
  equal(actor:hit(9), 9)
  equal(world.data.heard, "122")
end

function cases.reloading_keeps_memory_flat(world)
  expect.mod(world, "keeper", 'kept = {} world:on("hit", function(_, hit) kept[#kept + 1] = hit end)')
  local actor = world:spawn("default", { health = 1e6 })
  local function memory_after_reloads()
    for i = 1, 100 do
      actor:hit(1, nil, { data = { i = i } })
      actor:hit(1, nil, { data = { i = i } })
      world:reload("keeper")
    end
    return world.memory
  end
  equal(memory_after_reloads(), memory_after_reloads())
end

return cases
