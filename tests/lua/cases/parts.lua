-- Parts, stats and the options of a hit, as they cross between Lua and the core.
local expect = require("expect")
local equal = expect.equal
local cases = {}

local function stage(world)
  for _, name in ipairs({ "slash", "flame", "frost" }) do
    world:damage_type(name, {})
  end
  return world:spawn("default", { health = 1e6 })
end

local function words(parts)
  local list = {}
  for i, part in ipairs(parts) do
    list[i] = part.type .. part.amount
  end
  return table.concat(list, " ")
end

function cases.every_form_gives_the_same_parts(world)
  local actor = stage(world)
  local keyed = {}
  keyed[2], keyed[1] = { [2] = "flame", [1] = 6 }, { 14, "slash" }
  for _ = 1, 2 do -- the second time, the names are in the cache
    for _, parts in ipairs({
      { slash = 14, flame = 6 },
      { SLASH = 14.0, flame = 6, frost = 0 },
      { { 14, "slash" }, { 6, "flame" } },
      { { 14, "slash" }, { amount = 6, type = "flame" } },
      keyed,
    }) do
      equal(words(actor:preview(parts).parts), "slash14 flame6")
    end
  end
  equal(words(actor:preview({ slash = 5, frost = 9, flame = 5 }).parts), "frost9 flame5 slash5")
  equal(words(actor:preview({ { 1, "flame" }, { 2 } }).parts), "flame1 generic2")
end

function cases.a_data_map_can_hold_parts(world)
  local actor = stage(world)
  world:item("sword", { data = { slash = 14, flame = 6 } })
  local sword = world:spawn():give("sword", { data = { flame = 20 } })
  equal(words(actor:preview(sword.data).parts), "flame20 slash14")
  actor.position = { 0, 0 }
  world:blast({ at = { 0, 0 }, radius = 1, amount = sword.data })
  equal(actor.health, 999966)
  world:rule("armed", { before_armor = function() return sword.data end })
  equal(words(actor:preview(1, "frost").parts), "frost1 flame20 slash14")
  sword.data.icon = "sword.png"
  expect.error(function() actor:hit(sword.data) end, "icon")
end

function cases.the_bone_and_source_follow_the_parts(world)
  local actor, source = stage(world), world:spawn()
  for _, hit in ipairs({
    actor:preview({ slash = 1 }, "head", source),
    actor:preview({ slash = 1 }, { bone = "head", source = source }),
  }) do
    expect.list({ hit.bone, hit.source == source }, "head true")
  end
  expect.error(function() actor:hit({ slash = 1 }, {}, source) end, "the source goes in it")
  expect.error(function() actor:hit({ slash = 1 }, "head", "shot") end, "the source must be an actor")
end

local wrong_parts = [[{
  {},
  { 14, "slash" },
  { slash = "14" },
  { slash = -1 },
  { slash = 0 / 0, flame = 1 },
  { slahs = 1 },
  { ["slash\0"] = 1 },
  { { "slash", 14 } },
  { { "14", "slash" } },
  { { 14, "slash", 1 } },
  { { 14, "slash", crit = true } },
  { { 14, "slash" }, flame = 6 },
  { { 14, "slash" }, nil, { 6, "flame" } },
  { { 14, "slash" }, false },
}]]

function cases.wrong_parts_are_refused(world)
  local actor, wrong, many = stage(world), load("return " .. wrong_parts)(), {}
  for i = 1, 17 do
    many[i] = { 1, "slash" }
  end
  wrong[#wrong + 1] = many
  actor:hit({ slash = 1, flame = 2 })
  local hash = world:hash()
  for _, parts in ipairs(wrong) do
    expect.error(function() actor:hit(parts) end, "parts.lua:")
    expect.error(function() world:blast({ at = { 0, 0 }, radius = 1, amount = parts }) end, "parts.lua:")
  end
  equal(world:hash(), hash)
  many[17] = nil
  equal(actor:hit(many), 16)
end

function cases.a_mod_is_refused_the_same_parts(world)
  local actor = stage(world)
  local code = [[world:on("heal", function(actor)
    for i, parts in ipairs(%s) do assert(not pcall(actor.hit, actor, parts), i) end
    actor:hit({ { 2, "slash" }, { 3, "flame" } })
  end)]]
  expect.mod(world, "sloppy", code:format(wrong_parts))
  actor.health = 50
  actor:heal(1)
  equal(actor.health, 46)
end

function cases.a_kept_hit_has_all_its_parts(world)
  local actor, kept = stage(world), {}
  world:on("hit", function(_, hit) kept[#kept + 1] = hit end)
  for i = 1, 40 do
    local parts = {}
    for j = 1, i % 16 + 1 do
      parts[j] = { j, j % 2 == 0 and "flame" or "slash" }
    end
    actor:hit(parts, { flat_penetration = i, location = i % 3 == 0 and { i, 1 } or nil })
    collectgarbage()
  end
  for i, hit in ipairs(kept) do
    local count = i % 16 + 1
    local last = hit.parts[count]
    expect.list(
      { #hit.parts, last.amount, last.dealt, hit.flat_penetration },
      ("%d %d %d %d"):format(count, count, count, i)
    )
    equal(hit:amount_of("flame"), count // 2 * (count // 2 + 1))
    equal(hit:is("flame"), count > 1)
    equal(hit.location and hit.location.x, i % 3 == 0 and i or nil)
  end
end

function cases.a_hook_returns_parts(world)
  local actor, answer = stage(world), nil
  world:rule("alter", { before_armor = function(_, hit) return answer(hit) end })
  local function preview(new_answer)
    answer = new_answer
    return actor:preview({ slash = 14, flame = 6 })
  end
  equal(words(preview(function() return {} end).parts), "slash14 flame6")
  local hit = preview(function() return { frost = 3 } end)
  equal(words(hit.parts), "slash14 flame6 frost3")
  local change = hit.steps[1].parts[1]
  expect.list({ change.type, change.before, change.after }, "frost 0 3")
  hit = preview(function(seen)
    local parts = seen.parts
    parts[2].amount = 1
    return parts
  end)
  equal(words(hit.parts), "slash14 flame1")
  expect.error(function()
    preview(function() return { flame = print } end)
  end, "alter")
  expect.error(function()
    preview(function() return { flame = gambeson.world():spawn() } end)
  end, "another world")
  expect.error(function()
    preview(function(seen) seen.parts = {} end)
  end, "return the new list")
end

function cases.the_options_of_a_hit_are_checked(world)
  local actor = stage(world)
  local function try(options)
    return function() return actor:hit(1, nil, options) end
  end
  expect.error(try({ bypass = { "armour" } }), "unknown step 'armour' in bypass (did you mean 'armor'?)")
  expect.error(try({ bypass = { 1 } }), "each entry of bypass must be a string")
  expect.error(try({ bypass = "armor" }), "bypass must be a list")
  expect.error(try({ team = 1 }), "the team must be a string")
  expect.error(try({ flat_penetration = "1" }), "must be a number")
  for _, vector in ipairs({
    { 1 },
    { 1, 2, 3, 4 },
    { 1, 2, z = 3 },
    { x = 1, z = 3 },
    { 1, "2" },
    { 1, 2, false },
    { 1, 1 / 0 },
  }) do
    expect.error(try({ direction = vector }), "direction")
  end
  expect.error(
    function() world:blast({ at = { 0, 0 }, radius = 1, amount = { slash = 1 }, type = "flame" }) end,
    "takes no 'type'"
  )
end

function cases.options_can_come_from_a_metatable(world)
  local hit = stage(world):preview(1, nil, setmetatable({ impulse = 2 }, { __index = { bone = "head", impulse = 9 } }))
  expect.list({ hit.bone, hit.impulse }, "head 2")
end

function cases.every_option_fits_in_one_call(world)
  local actor = stage(world)
  world:item("axe", {})
  local options = { source = actor, item = actor:give("axe"), penetration = 1, flat_penetration = 2, team = "red" }
  options.bypass, options.data, options.bone, options.impulse = { "armor" }, { crit = true }, "head", 3
  options.direction, options.location = { y = 1, x = 0 }, { 4, 5 }
  local hit = actor:preview({ slash = 1 }, options)
  expect.list(
    { hit.item, hit.penetration, hit.flat_penetration, hit.data.crit, hit.direction.y, hit.location.y, hit.location.z },
    "axe 1 2 true 1 5 0"
  )
end

function cases.own_stats_are_a_map(world)
  world:stat("might", {})
  world:stat("luck", {})
  world:item("ring", {})
  local actor = world:spawn("default", { stats = { might = 2 } })
  actor.own_stats.luck = 1
  local ring, names = actor:give("ring", { stats = actor.own_stats }), {}
  for name, value in pairs(ring.own_stats) do
    names[#names + 1] = name .. value
  end
  expect.list(names, "luck1 might2")
  equal(actor:stat("might"), 4)
  assert(rawequal(actor.own_stats, actor.own_stats) and actor.own_stats ~= actor.data)
  equal(gambeson.type(ring.own_stats), "own_stats")
  expect.error(function() actor.own_stats[1] = 1 end, "a stat's name must be a string")
  expect.error(function() actor.own_stats.mihgt = 1 end, "mihgt")
  expect.error(function() actor.own_stats = {} end, "read-only")
  expect.error(function() actor:stat() end, "the stat must be a string")
end

return cases
