-- The scene in which test_allocation.c fails each allocation in turn.
local scene = {}

function scene.write_mods()
  return require("expect").files({
    ["gear/mod.conf"] = "name = gear\noptional_depends = other\nauthor = me",
    ["gear/numbers.lua"] = "return { cut = 2, spare = 0 }",
    ["gear/init.lua"] = [[
      local cut = 0
      for _, number in pairs(require("numbers")) do cut = cut + number end
      world:item("ward", { absorb = function(item, hit) item.data.last = hit.type return hit.amount - cut end })
      world:on("hit", function(actor) world:emit("gear:ping", actor, { text = "ping" }) end)
      world:item("last", {})]],
  })
end

local function play_rpg(world)
  world:stat("might", {})
  world:damage_type("slash", { offense = { { stat = "might" } } })
  world:item("brand", {
    stats = { might = 50 },
    attack = function(_, hit) return { fell = hit:amount_of("fell") + 1 } end,
    on_deal = function(_, hit) return hit.depth == 0 and hit.target:hit(1) end,
  })
  local knight, squire = world:spawn("default", { stats = { might = 50 } }), world:spawn()
  local brand = knight:give("brand")
  local hit = squire:preview({ slash = 4, generic = 1 }, { source = knight, item = brand, bypass = { "armor" } })
  assert(#hit.parts == 3 and hit.steps[1].parts and hit.followups[1].dealt == 1 and knight.own_stats.might == 50)
  assert(squire:hit({ { 4, "slash" } }, nil, knight) == 9)

  world:on("overheal", function(_, _, heal) assert(heal.source == knight and heal.item == brand) end)
  squire:heal(50, { source = knight, item = brand })
  brand:move(squire)
  assert(squire:stowed("brand")[1] == brand and brand:equip() and #world:actors("default") == 3)

  local odds = world:odds(function(round)
    if world:chance(50) then squire:hit(1) end
    return round == 2 and "left " .. squire.health or nil
  end)
  assert(odds.chances["left 99"] == 0.5)

  local twin, dropped = world:import(squire:export(), { drop_missing = true })
  world:restore(world:save(), { keep_handles = true })
  assert(twin:item("brand") and #dropped == 0 and #world:rules_hash() == 16)
end

-- Returns a function that checks the world after an error or none, and one that plays.
function scene.prepare(folder)
  local world, actor, kept

  local function play()
    world = gambeson.world({ trace = true })
    world:on("warning", function() end)
    world:on("gear:ping", function(_, data) assert(data.text == "ping") end)
    world:effect("burn", { duration = 2, every = 1, tick_damage = 1, on_hit = function(_, hit) kept = hit end })
    world:load_all(folder)
    actor = world:spawn("default", { name = "ann", position = { 0, 0, 0 }, data = { level = 3 } })
    actor:give("ward")
    actor:give("burn", { source = actor })
    actor:hit(10, "fell", { bone = "head", data = { crit = true } })
    world:tick(1)
    world:try(function() world:blast({ at = { 0, 0, 0 }, radius = 5, amount = 500, targets = world:actors() }) end)
    assert(#tostring(actor:preview(5)) > 0 and kept.steps and actor.vitals.health.value == 92)
    world:restore(world:save(), { drop_missing = true })
    world:patch("item", "ward", { absorption = 0.5 })
    assert(#world:check() > 0 and world:describe("item", "ward"))
    world:reload("gear")
    assert(actor:hit(10) == 8)
    play_rpg(world)
  end

  local function check(message)
    assert(message == nil or message:find("memory"), message)
    if not world then return end
    local is_loaded = world:mods()[1] == "gear"
    assert(
      (world:describe("item", "ward") ~= nil) == is_loaded and (world:describe("item", "last") ~= nil) == is_loaded
    )
    assert(not (actor and actor.dead), "the try was undone")
    world:restore(world:save())
    local other = world:spawn()
    if is_loaded then other:give("ward") end
    assert(other:hit(10) == (is_loaded and 8 or 10))
  end

  return check, play
end

return scene
