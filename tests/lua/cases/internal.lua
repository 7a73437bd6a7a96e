-- What the library's own tools use.
local expect = require("expect")
local internal = require("gambeson.internal")
local equal = expect.equal
local cases = {}

function cases.lists_members_fields_and_packs()
  local vital = internal.members("vital")
  expect.list(vital.fields, "drain drain_paused fatal max name regen valid value")
  expect.list(vital.writable, "drain drain_paused max regen value")
  expect.list(vital.methods, "add remove")
  equal(#internal.members("data").fields, 0)
  equal(internal.members("other"), nil)
  expect.contains(table.concat(internal.definition_fields("skeleton"), " "), "bones", "regions")
  expect.list(internal.packs(), "last_template ut99")
  equal(internal.nearest("helth", { "team", "health" }), "health")
  equal(internal.nearest("helth", {}), nil)
  assert(gambeson.version:match("^%d+%.%d+%.%d+$"))
end

function cases.lists_options_events_and_kinds()
  expect.list(internal.options("kill"), "type source")
  expect.contains(table.concat(internal.options("world"), " "), "gravity", "mod_seconds", "seed")
  expect.contains(table.concat(internal.options("spawn"), " "), "name", "team")
  expect.contains(table.concat(internal.options("give"), " "), "duration", "charge")
  equal(internal.options("tick"), nil)
  local attack = internal.events()[1]
  expect.list({ attack.hook, attack.decides, attack.listener }, "attack true")
  equal(internal.kinds()[1], "vital")
end

function cases.tells_when_the_next_timer_is_due(world)
  equal(internal.next_timer(world), nil)
  world:effect("glow", { duration = 3 })
  world:spawn():give("glow")
  world:tick(1)
  equal(internal.next_timer(world), 2)
end

function cases.the_balance_reports_odds_say_when_each_result_came(world)
  local function round()
    world:tick(1)
    local coin = internal.unnoted_time(world) > 0 and world:random(2)
    return coin == 1 and "heads" or nil
  end
  local odds = internal.balance_odds(world, round, { rounds = 5, repeats = true, paths = 2 })
  expect.list({ odds.exact, odds.rounds.heads.first, odds.rounds.heads.last }, "true 1 5")
end

function cases.embedded_modules_are_preloaded_but_packs_are_not()
  equal(type(require("gambeson.balance")), "table")
  equal(package.preload["gambeson.packs.ut99"], nil)
end

function cases.problems_have_their_parts(world)
  expect.mod(world, "sloppy", '\nworld:item("suit", { protects = { "fel" } })')
  local problem = internal.problems(world)[1]
  expect.list({ problem.is_error, problem.origin }, "true sloppy")
  expect.contains(problem.where .. " " .. problem.message, "sloppy.lua:2", "'fell'")
end

function cases.redefinition_can_be_allowed(world)
  world:item("vest", { charge = 1 })
  internal.allow_redefinition(world, true)
  world:item("vest", { charge = 2 })
  equal(world:describe("item", "vest").charge, 2)
  internal.allow_redefinition(world, false)
  expect.error(function() world:item("vest", {}) end, "vest")
end

function cases.mod_files_include_those_of_a_failed_reload(world)
  local root = expect.files({ ["m/init.lua"] = "" }) .. "/m"
  world:load(root)
  expect.files({ ["m/init.lua"] = 'require("new")', ["m/new.lua"] = "broken" })
  expect.error(function() world:reload("m") end, "new.lua")
  expect.list(internal.mod_files(world, "m"), ("@/mod.conf @/init.lua @/new.lua"):gsub("@", root))
  equal(#internal.mod_files(world, "absent"), 0)
end

function cases.load_paths_takes_any_mix(world)
  local root = expect.files({
    ["a/init.lua"] = "",
    ["a/mod.conf"] = "depends = c",
    ["set/b.lua"] = "",
    ["c.lua"] = "",
    ["empty/x"] = "",
  })
  local message = expect.error(function() internal.load_paths(world, { root .. "/c.lua", root .. "/empty" }) end)
  equal(message, root .. "/empty: the folder has no init.lua, so it is not a mod")
  expect.list(
    internal.load_paths(world, { root .. "/a", root .. "/set", root .. "/c.lua", root .. "/set/b.lua" }),
    "b c a"
  )
end

function cases.load_paths_can_keep_going(world)
  local root, failed =
    expect.files({
      ["bad.lua"] = "oops()",
      ["good.lua"] = "",
      ["needy/init.lua"] = "",
      ["needy/mod.conf"] = "depends = bad",
      ["self/init.lua"] = "",
      ["self/mod.conf"] = "depends = self",
      ["torn/mod.conf"] = "",
    }), {}
  local loaded = internal.load_paths(world, { root, root .. "/absent" }, function(message, path)
    expect.contains(message, path)
    failed[#failed + 1] = path:match("%w+[.%w]*$")
  end)
  expect.list(loaded, "good")
  expect.list(failed, "torn absent bad.lua needy self")
end

return cases
