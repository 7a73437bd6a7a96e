-- Seeded random play with hooks that do what only Lua can: raise, yield, return tables and keep objects.
-- GAMBESON_GAMES sets how many games each test plays.

local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local GAMES = tonumber(os.getenv("GAMBESON_GAMES")) or 10
local ITEMS = { "vest", "belt", "relic" }

-- Runs in the host or as a mod. What it keeps never decides anything, so a preview still equals the hit.
local RULES = [[
  local kept = {}
  local function pick(list) return list[world:random(#list)] end
  local function owner(self)
    local is_item, actor = pcall(function() return self.owner end)
    return is_item and actor or self
  end
  local loop = {}
  loop[1] = loop
  local antics = {
    function() error("oops") end,
    function() error(setmetatable({}, { __tostring = function() error("again") end })) end,
    function() error() end,
    function() coroutine.yield() end,
    function() return loop end,
    function() return print end,
    function() return "12" end,
    function() return 0 / 0 end,
    function(self) return self end,
    function() return world:random(60), "more", nil end,
    function() return world:inherited() end,
    function() world:tick(1) end,
    function(self) owner(self):hit(world:random(40)) end,
    function(self) owner(self):give(pick({ "vest", "belt", "relic" })) end,
    function(self) self:remove() end,
    function(self) if world:random(4) == 1 then self:destroy() end end,
    function() return { flame = world:random(20), generic = world:random(0, 1) } end,
    function() return { { world:random(9), "flame" }, { world:random(9), "slash" } } end,
    function(_, hit) return hit.parts end,
    function(_, hit) hit.type, hit.flat_penetration = "slash", world:random(4) end,
    function(self) owner(self):hit({ slash = world:random(20), flame = 5 }, { bypass = { "avoid" } }) end,
    function(self) owner(self):heal(world:random(60), { source = owner(self) }) end,
    function(self) owner(self).master = pick(world:actors()) end,
    function(self) self.own_stats.armor = world:random(-20, 60) end,
    function(self) self:spend(world:random(20)) end,
    function(self, hit) return self:soak(hit.amount) end,
    function(self) self:stow() end,
    function(self) self:move(pick(world:actors())) end,
    function(self) pick(owner(self):stowed()):equip() end,
    function(...)
      for _, old in ipairs(kept) do
        pcall(tostring, old)
        pcall(function() return old.name, old.data.key end)
      end
      kept = { ... }
    end,
  }
  local function hook(...)
    if world:random(3) == 1 then return pick(antics)(...) end
  end
  local function hooked(fields, names)
    for name in names:gmatch("%S+") do fields[name] = hook end
    for name in ("avoid attack before_armor after_armor rescue on_hit on_death on_kill"):gmatch("%S+") do
      fields[name] = hook
    end
    return fields
  end
  world:stat("armor", {})
  world:damage_type("slash", hooked({ defense = { { stat = "armor", half = 50 } }, min_damage = 1 }, ""))
  world:damage_type("flame", hooked({ offense = { { stat = "armor" } } }, "on_damage"))
  world:item("vest", hooked({ absorption = 50, reduction = 2, charge = 30 }, "on_impact on_break on_remove"))
  local belt = { extends = "vest", slot = "waist", stats = { armor = 20 }, max_scale = { health = 1.5 } }
  world:item("belt", hooked(belt, "priority absorb accept on_give"))
  local relic = { every = 0.5, duration = 2, tick_damage = 3, tick_heal = 1, per_source = true }
  world:effect("relic", hooked(relic, "on_give on_tick"))
  world:template("orc", hooked({ items = { "vest" } }, "on_spawn on_revive fall before_heal on_heal on_overheal"))
]]

-- A failed hook makes the outer call raise, and no other error may get out.
local function carry_out(call, ...)
  local ok, message = pcall(call, ...)
  if not ok then support.mentions(message, "hook '") end
end

local function check_amount(amount) assert.is_true(amount >= 0 and amount <= 1e15) end

local function preview_and_hit(world, actor, source, errors)
  local parts = { generic = world:random(70), slash = world:random(0, 1) * 20, flame = world:random(0, 1) * 9 }
  local before, revision = world:hash(), actor.revision
  local ok, preview = pcall(actor.preview, actor, parts, nil, source)
  assert.same({ before, revision }, { world:hash(), actor.revision })
  local earlier = #errors
  local dealt, killed = actor:hit(parts, nil, source)
  assert.equal(ok, #errors == earlier)
  if ok then assert.same({ preview.dealt, preview.killed }, { dealt, killed }) end
end

local function handle_gear(world, actor, other)
  local worn, stowed = actor:items()[1], actor:stowed()[1]
  if stowed and world:chance(60) then
    stowed:equip()
  elseif worn then
    worn:move(other or actor)
  else
    actor:give("belt", { stowed = true, stats = { armor = world:random(50) } })
  end
end

-- None of this may change how the game goes on.
local function look_ahead(world, actor, item)
  carry_out(world.try, world, function()
    local bytes = actor:export()
    assert.equal(bytes, world:import(bytes):export())
    world:tick(2)
    if actor.valid then actor:give(item) end
  end)
  carry_out(world.odds, world, function() return (actor:hit(9)) end, { paths = 5, runs = 2 })
  world:restore(world:save(), { keep_handles = true })
end

-- Returns the last hash, and how many hooks failed.
local function play(seed, define, tries)
  local world = gambeson.world({ seed = seed, max_chain = 50 })
  define(world)
  local errors, hits = support.messages(world, "error"), support.hits(world)
  for _ = 1, 100 do
    local actors = world:actors()
    local actor, source = actors[world:random(4)], actors[world:random(4)]
    local item = ITEMS[world:random(#ITEMS)]
    if tries and actor then look_ahead(world, actor, item) end
    if not actor then
      world:spawn("orc")
    elseif actor.dead then
      actor:revive()
    elseif world:random(3) == 1 then
      actor:give(item, { source = source })
    elseif world:chance(25) then
      handle_gear(world, actor, source)
    elseif world:chance(20) then
      actor:heal(world:random(50), { source = source })
    else
      preview_and_hit(world, actor, source, errors)
    end
    world:tick(0.25)
    collectgarbage("step")
  end
  for _, hit in ipairs(hits) do
    check_amount(hit.amount)
    check_amount(hit.dealt)
    local amount, dealt = 0, 0
    for _, part in ipairs(hit.parts) do
      check_amount(part.amount)
      amount, dealt = amount + part.amount, dealt + part.dealt
    end
    assert.near(hit.amount, amount, 1e-6)
    assert.near(hit.dealt, dealt, 1e-6)
  end
  for _, message in ipairs(errors) do
    support.mentions(message, "hook '")
  end
  local hash = world:hash()
  world:close()
  return hash, #errors
end

describe("random play with unruly Lua hooks", function()
  local write = support.scratch_folder()
  local function in_host(world)
    local globals = setmetatable({ world = world }, { __index = _G })
    assert(load(RULES, "=rules", "t", globals))()
  end
  local function in_mod(world) world:load(write("rules.lua", RULES)) end

  it(
    "goes the same way in the host, in a coroutine with tries, odds and restores between the turns, and in a mod",
    function()
      for seed = 1, GAMES do
        local hash, failures = play(seed, in_host)
        assert.is_true(failures > 20)
        assert.same({ hash, failures }, { coroutine.wrap(play)(seed, in_host, true) })
        assert.same({ hash, failures }, { play(seed, in_mod, true) })
      end
    end
  )
end)
