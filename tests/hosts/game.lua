-- One scripted game, through packs, mods and the host's own hooks. Every host Lua must print the same lines.
local gambeson = require("gambeson")

local function new_world()
  local world = gambeson.world({ seed = 7 })
  world:use("ut99")
  world:load_all("scripts/mods")
  world:item("thorns", {
    after_armor = function(thorns, hit)
      thorns.data.pricks = (thorns.data.pricks or 0) + 1
      return hit.amount * 0.9 + world:random()
    end,
  })
  return world
end

local world = new_world()
local deaths, dealt = 0, 0
world:on("death", function() deaths = deaths + 1 end)
world:on("hit", function(_, hit) dealt = dealt + hit.dealt end)

local function pick(list) return list[world:random(#list)] end
local items, effects, types = world:names("item"), world:names("effect"), world:names("damage_type")
local templates = { "ut_player", "default" } -- the first rounds its damage, and the second does not
for _ = 1, 12 do
  world:spawn(pick(templates))
end

-- Enough turns for LuaJIT to compile this loop, so that listeners also fire from compiled code.
for turn = 1, 20000 do
  local target, source = pick(world:actors()), pick(world:actors())
  if target.dead then
    target:destroy()
    world:spawn(pick(templates)).data.born = turn
  elseif turn % 3 == 0 then
    target:give(pick(turn % 2 == 0 and items or effects))
  else
    target:hit(world:random(600) / 7, pick(types), nil, source)
  end
  world:tick(1 / 60)
  if turn % 500 == 0 then world:restore(world:save()) end
end

assert(deaths > 100, "the hash proves little of a game in which nobody dies")
local twin = new_world()
twin:restore(world:save())
assert(twin:hash() == world:hash(), "the save does not restore")
print(("%s after %d deaths and %.17g damage"):format(world:hash(), deaths, dealt))

-- The tools are written in Lua, so each host runs them itself.
local knight, goblin = world:spawn("dungeon:knight"), world:spawn("dungeon:goblin")
print(world:odds(function(swing)
  goblin:hit({ ["dungeon:slash"] = 14, ["dungeon:flame"] = 6 }, nil, knight)
  return goblin.dead and swing or nil
end))

local balance = require("gambeson.balance")
local report_world = gambeson.world()
local rows = balance.run(report_world, balance.load(report_world, "scripts/examples/balance/unreal.lua"))
print(balance.matrix(rows), balance.csv(rows))

local console = require("gambeson.repl").new({ world = world, env = { knight = knight } })
assert(console:feed('knight:hit(45.5, "dungeon:flame")\nknight\n.undo\nknight:preview(30, "dungeon:slash")'))
