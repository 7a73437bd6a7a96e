-- Who moves and who attacks. What an attack does is up to the mod.
local fight = {}

local WIDTH, HEIGHT = 800, 480
local REACH, SPACING, SPEED, SECONDS_PER_ATTACK = 110, 85, 70, 1.2

---@param world gambeson.World
local function spawn_wave(world)
  for row, name in ipairs({ "goblin", "ogre", "goblin" }) do
    world:spawn("dungeon:" .. name, { name = name, position = { 700, 90 + row * 100 } })
  end
end

---@param world gambeson.World
---@return gambeson.Actor hero
function fight.start(world)
  spawn_wave(world)
  world:spawn("dungeon:cleric", { name = "cleric", position = { 300, 380 } })
  local hero = world:spawn("dungeon:knight", { name = "hero", position = { 320, 280 } })
  hero:give("dungeon:flame_sword")
  return hero
end

---Returns the nearest living actor or enemy, and how far it lies along x, along y and in all.
---@param world gambeson.World
---@param actor gambeson.Actor
---@param only_enemies boolean
---@return gambeson.Actor?, number, number, number
local function find_nearest(world, actor, only_enemies)
  local nearest, x, y, least = nil, 0, 0, math.huge
  for _, other in ipairs(world:actors()) do
    local is_wanted = other ~= actor and not (only_enemies and other.team == actor.team)
    if is_wanted and other.position and not other.dead then
      local dx, dy = other.position.x - actor.position.x, other.position.y - actor.position.y
      local distance = math.sqrt(dx * dx + dy * dy)
      if distance < least then
        nearest, x, y, least = other, dx, dy, distance
      end
    end
  end
  return nearest, x, y, least
end

---@param actor gambeson.Actor
---@param dx number
---@param dy number
---@param distance number
function fight.walk(actor, dx, dy, distance)
  local length = math.sqrt(dx * dx + dy * dy)
  if length == 0 or actor.dead then return end
  local x, y = actor.position.x + dx / length * distance, actor.position.y + dy / length * distance
  actor.position = { math.max(30, math.min(x, WIDTH - 30)), math.max(50, math.min(y, HEIGHT - 70)) }
end

---@param world gambeson.World
---@param attacker gambeson.Actor
function fight.attack(world, attacker)
  local target, _, _, distance = find_nearest(world, attacker, true)
  local weapon = attacker:item("dungeon:weapon")
  if target and weapon and distance <= REACH then target:hit(weapon.data, { source = attacker, item = weapon }) end
end

-- The time of the next attack is in the actor's data, so a save keeps it.
---@param world gambeson.World
---@param actor gambeson.Actor
---@param dt number
local function think(world, actor, dt)
  local _, crowd_x, crowd_y, room = find_nearest(world, actor, false)
  if room < SPACING then fight.walk(actor, -crowd_x, room == 0 and 1 or -crowd_y, 2 * SPEED * dt) end

  local _, dx, dy, distance = find_nearest(world, actor, true)
  if distance > REACH then
    fight.walk(actor, dx, dy, SPEED * dt)
  elseif world.time >= (actor.data.next_attack or 0) then
    actor.data.next_attack = world.time + SECONDS_PER_ATTACK
    fight.attack(world, actor)
  end
end

---@param world gambeson.World
---@param hero gambeson.Actor
---@param dt number
function fight.update(world, hero, dt)
  local has_monsters = false
  for _, actor in ipairs(world:actors()) do
    if actor ~= hero and actor.valid and actor.position then
      has_monsters = has_monsters or actor.team == "monsters"
      if actor.dead then
        actor:destroy()
      else
        think(world, actor, dt)
      end
    end
  end
  if not has_monsters then spawn_wave(world) end
end

return fight
