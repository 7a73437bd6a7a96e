-- A duel with Unreal Tournament's armor on The Last Template's skeleton.
-- Run it with: scripts/run scripts/examples/arena.lua

world:use("ut99")
world:use("last_template")

-- The rules. Hooks are part of the game, so a preview runs them too.

world:template("gladiator", {
  extends = "ut_player",
  skeleton = "mannequin",
  data = { frags = 0 },
  on_kill = function(killer) killer.data.frags = killer.data.frags + 1 end,
})

-- The commentary. Listeners only watch.

local function say(format, ...) print("  " .. format:format(...)) end

world:on("impact", function(armor) say("%s's %s is struck", armor.owner.name, armor.name) end)
world:on("break", function(armor) say("%s's %s breaks!", armor.owner.name, armor.name) end)
world:on("ut99:teleport", function(holder) say("The Relic of Redemption whisks %s away!", holder.name) end)
world:on("hit", function(target, hit) say("%s loses %d health (%d absorbed)", target.name, hit.dealt, hit.absorbed) end)
world:on("death", function(victim, hit) say("%s was %s by %s", victim.name, hit.type, hit.killer.name) end)

local function bar(value, full)
  local cells = math.ceil(20 * math.min(value / full, 1))
  return ("[%s%s] %3d"):format(("#"):rep(cells), ("."):rep(20 - cells), value)
end

local function show_bars()
  for _, actor in ipairs(world:actors()) do
    local armor = 0
    for _, item in ipairs(actor:items("ut_armor")) do
      armor = armor + item.charge
    end
    say("%-4s  health %s  armor %s", actor.name, bar(actor.health, 100), bar(armor, 150))
  end
  print()
end

-- The fight.

local red = world:spawn("gladiator", { name = "Red" })
local blue = world:spawn("gladiator", { name = "Blue" })

print("Red takes the shield belt. Blue takes body armor and a relic.")
red:give("shield_belt")
blue:give("body_armor")
blue:give("relic_of_redemption")
show_bars()

print("Blue's rocket catches Red for 110.")
red:hit(110, "exploded", { source = blue })
show_bars()

print("Red snipes Blue in the thigh: 45 x 0.8.")
blue:hit(45, "shot", "thigh_l", red)
show_bars()

print("Blue answers with flak for 70.")
red:hit(70, "shredded", { source = blue })
show_bars()

print("Blue misses a jump and falls.")
blue:land(1400)
show_bars()

print("Headshot! Red hits Blue for 45 x 5.")
blue:hit(45, "decapitated", "head", red)
show_bars()

print("Blue reappears behind Red. Headshot!")
red:hit(45, "decapitated", "head", blue)
show_bars()

print(("Final score: Red %d, Blue %d"):format(red.data.frags, blue.data.frags))

--[[ Output:
Red takes the shield belt. Blue takes body armor and a relic.
  Red   health [####################] 100  armor [####################] 150
  Blue  health [####################] 100  armor [##############......] 100

Blue's rocket catches Red for 110.
  Red's shield_belt is struck
  Red loses 0 health (110 absorbed)
  Red   health [####################] 100  armor [######..............]  40
  Blue  health [####################] 100  armor [##############......] 100

Red snipes Blue in the thigh: 45 x 0.8.
  Blue's body_armor is struck
  Blue loses 9 health (27 absorbed)
  Red   health [####################] 100  armor [######..............]  40
  Blue  health [###################.]  91  armor [##########..........]  73

Blue answers with flak for 70.
  Red's shield_belt is struck
  Red's shield_belt breaks!
  Red loses 30 health (40 absorbed)
  Red   health [##############......]  70  armor [....................]   0
  Blue  health [###################.]  91  armor [##########..........]  73

Blue misses a jump and falls.
  Blue's body_armor is struck
  Blue loses 14 health (42 absorbed)
  Red   health [##############......]  70  armor [....................]   0
  Blue  health [################....]  77  armor [#####...............]  31

Headshot! Red hits Blue for 45 x 5.
  The Relic of Redemption whisks Blue away!
  Blue loses 0 health (225 absorbed)
  Red   health [##############......]  70  armor [....................]   0
  Blue  health [####################] 100  armor [#####...............]  31

Blue reappears behind Red. Headshot!
  Red loses 70 health (0 absorbed)
  Red was decapitated by Blue
  Red   health [....................]   0  armor [....................]   0
  Blue  health [####################] 100  armor [#####...............]  31

Final score: Red 0, Blue 1
]]
