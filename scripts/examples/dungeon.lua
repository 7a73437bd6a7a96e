-- A fight under the rules of the dungeon mod, with a change of gear and a saved game half way.
-- Run it from the project's root with: scripts/run scripts/examples/dungeon.lua

local function say(format, ...) print("  " .. format:format(...)) end
local function short(name) return (name:gsub("^dungeon:", "")) end

local function add_to_meter(actor, column, amount)
  if actor then actor.data[column] = (actor.data[column] or 0) + amount end
end

local function describe_hit(hit)
  local parts = {}
  for _, part in ipairs(hit.parts) do
    parts[#parts + 1] = ("%d %s"):format(part.dealt, short(part.type))
  end
  local outcome = hit.blocked or table.concat(parts, " + ") .. (hit.data.critical and ", critical" or "")
  return ("%s's %s: %s"):format(short(hit.source.name), short(hit.item.name), outcome)
end

local hits_taken = {} -- The lines of each actor's death recap, by its id.
local deaths = {}

local function start_game()
  local world = gambeson.world({ seed = 1, trace = true })
  world:load("scripts/mods/dungeon")

  -- The meter is a rule that writes to data, so it is saved with the game.
  world:rule("meter", {
    on_damage = function(_, hit) add_to_meter(hit.credit, "damage", hit.dealt) end,
    on_heal = function(_, amount, heal) add_to_meter(heal.source, "healing", amount) end,
    on_overheal = function(_, amount, heal) add_to_meter(heal.source, "overhealing", amount) end,
  })

  -- Listeners only watch.
  world:on("hit", function(target, hit)
    hits_taken[target.id] = hits_taken[target.id] or {}
    table.insert(hits_taken[target.id], ("%3ds  %s"):format(world.time, describe_hit(hit)))
  end)
  world:on("break", function(item) say("%s's %s breaks", item.owner.name, short(item.name)) end)
  world:on("death", function(victim, hit)
    say("%s kills %s", hit.killer.name, victim.name)
    table.insert(deaths, hit)
  end)
  return world
end

local function first_foe(world, attacker)
  for _, actor in ipairs(world:actors()) do
    if actor.team ~= attacker.team and not actor.dead then return actor end
  end
end

-- Each second, everyone who lives attacks the first foe who lives.
local function fight(world, seconds)
  for _ = 1, seconds do
    for _, attacker in ipairs(world:actors()) do
      local target, weapon = first_foe(world, attacker), attacker:item("dungeon:weapon")
      if not target then return end
      if not attacker.dead then target:hit(weapon.data, { source = attacker, item = weapon }) end
    end
    world:tick(1)
  end
end

local function show_health(world)
  for _, actor in ipairs(world:actors()) do
    local effects = {}
    for _, effect in ipairs(actor:effects()) do
      effects[#effects + 1] = ("  %s x%d"):format(short(effect.name), effect.stacks)
    end
    say("%-6s %3d/%d%s", short(actor.name), actor.health, actor.vitals.health.max, table.concat(effects))
  end
  print()
end

local function show_stats(actor) say("armor %d, power %d", actor:stat("dungeon:armor"), actor:stat("dungeon:power")) end

local world = start_game()
for _, name in ipairs({ "knight", "rogue", "cleric", "goblin", "ogre" }) do
  world:spawn("dungeon:" .. name, { name = name })
end
local knight = assert(world:find("knight"))
for _, name in ipairs({ "flame_sword", "dragon_helm", "dragon_mail" }) do
  knight:give("dungeon:" .. name, { stowed = true })
end

print("The cleric shields the knight and summons a wolf.")
knight:give("dungeon:barrier")
world:find("cleric"):give("dungeon:summon_wolf")
fight(world, 4)
show_health(world)

print("The knight takes a flame sword and the dragon set from his bag.")
show_stats(knight)
for _, item in ipairs(knight:stowed()) do
  item:equip()
end
show_stats(knight)
print()

print("The game is saved, closed and loaded again.")
local save = world:save()
world:close()
world = start_game()
world:restore(save)
fight(world, 60)
show_health(world)

print("Meter     damage  healing  overhealing")
for _, actor in ipairs(world:actors()) do
  local meter = actor.data
  if not actor.master then
    say("%-6s %7d %8d %12d", actor.name, meter.damage or 0, meter.healing or 0, meter.overhealing or 0)
  end
end

local killing_blow = deaths[#deaths]
local recap = hits_taken[killing_blow.target.id]
print(("\nHow the %s died"):format(killing_blow.target.name))
for index = math.max(#recap - 5, 1), #recap do
  say("%s", recap[index])
end
print()
print(killing_blow)

--[[ Output:
The cleric shields the knight and summons a wolf.
  cleric kills goblin
  knight's barrier breaks
  knight 107/120
  rogue   80/80
  cleric  70/70  summon_wolf x1
  goblin   0/50
  ogre   105/250  poison x3
  wolf    40/40

The knight takes a flame sword and the dragon set from his bag.
  armor 100, power 0
  armor 80, power 30

The game is saved, closed and loaded again.
  knight kills ogre
  knight  78/144
  rogue   80/80
  cleric  70/70  summon_wolf x1
  goblin   0/50
  ogre     0/250
  wolf    40/40

Meter     damage  healing  overhealing
  knight     148        0            0
  rogue       64        0            0
  cleric      88       20           10
  goblin      10        0            0
  ogre        52        0            0

How the ogre died
    4s  knight's flame_sword: 24 slash + 26 flame, critical
    4s  rogue's venom_dagger: 5 slash + 2 venom
    4s  cleric's staff: 10 flame
    4s  wolf's claws: 7 slash
    5s  rogue's poison: 6 venom
    5s  knight's flame_sword: 12 slash + 13 flame

14 dungeon:slash + 10 dungeon:flame on ogre from dungeon:flame_sword
  step     by               mod      before  after  charge
  offense  dungeon:power    dungeon      24     28
             dungeon:slash               14     18
  offense  dungeon:power    dungeon      28     31
             dungeon:flame               10     13
  defense  dungeon:armor    dungeon      31     25
             dungeon:slash               18     12
  dealt 25 (12 dungeon:slash + 13 dungeon:flame), killed
]]
