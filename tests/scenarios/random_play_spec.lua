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
    for name in ("attack before_armor after_armor rescue on_hit on_death on_kill"):gmatch("%S+") do
      fields[name] = hook
    end
    return fields
  end
  world:item("vest", hooked({ absorption = 50, charge = 30 }, "on_impact on_break on_remove"))
  world:item("belt", hooked({ extends = "vest", slot = "waist" }, "priority absorb accept"))
  world:effect("relic", hooked({ every = 0.5, duration = 2, tick_damage = 3 }, "on_give on_tick"))
  world:template("orc", hooked({ items = { "vest" } }, "on_spawn on_revive fall"))
]]

-- A failed hook makes the outer call raise, and no other error may get out.
local function carry_out(call, ...)
  local ok, message = pcall(call, ...)
  if not ok then support.mentions(message, "hook '") end
end

local function check_amount(amount) assert.is_true(amount >= 0 and amount <= 1e15) end

local function preview_and_hit(world, actor, source, errors)
  local amount, before = world:random(70), world:hash()
  local ok, preview = pcall(actor.preview, actor, amount, nil, nil, source)
  assert.equal(before, world:hash())
  local earlier = #errors
  local dealt, killed = actor:hit(amount, nil, nil, source)
  assert.equal(ok, #errors == earlier)
  if ok then assert.same({ preview.dealt, preview.killed }, { dealt, killed }) end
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
    if tries and actor then
      carry_out(world.try, world, function()
        world:tick(2)
        if actor.valid then actor:give(item) end
      end)
    end
    if not actor then
      world:spawn("orc")
    elseif actor.dead then
      actor:revive()
    elseif world:random(3) == 1 then
      actor:give(item)
    else
      preview_and_hit(world, actor, source, errors)
    end
    world:tick(0.25)
    collectgarbage("step")
  end
  for _, hit in ipairs(hits) do
    check_amount(hit.amount)
    check_amount(hit.dealt)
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

  it("goes the same way in the host, in a coroutine with tries between the turns, and in a mod", function()
    for seed = 1, GAMES do
      local hash, failures = play(seed, in_host)
      assert.is_true(failures > 20)
      assert.same({ hash, failures }, { coroutine.wrap(play)(seed, in_host, true) })
      assert.same({ hash, failures }, { play(seed, in_mod, true) })
    end
  end)
end)
