-- Frames of a horde game: 50 of 2,000 enemies are hit and then chilled or set on fire, time passes, and every enemy is
-- read. The argument is "library" or "by hand".
local side = ...
local ENEMIES, HITS, STEP = 2000, 50, 1 / 64
local enemies, dealt = {}, 0

local function count_damage(_, hit) dealt = dealt + hit.dealt end

local function victim_of(frame, shot) return enemies[(frame * HITS + shot) * 7 % ENEMIES + 1] end

local function with_library()
  local world = require("gambeson").world()
  world:stat("speed", { base = 100 })
  world:item("hide", { absorption = 50 })
  world:effect("chill", { duration = 0.5, stat_scale = { speed = 0.5 } })
  world:effect("burn", { duration = 1, every = 0.25, tick_damage = 2 })
  world:template("ghoul", { vitals = { health = { max = 1e9 } }, items = { "hide" } })
  world:on("damage", count_damage)
  local hero = world:spawn()
  for i = 1, ENEMIES do
    enemies[i] = { actor = world:spawn("ghoul"), x = 0 }
  end

  return function(frame)
    for shot = 1, HITS do
      local actor = victim_of(frame, shot).actor
      actor:hit(8, "generic", nil, hero)
      actor:give(shot % 2 == 0 and "chill" or "burn")
    end
    world:tick(STEP)
    for i = 1, ENEMIES do
      local enemy = enemies[i]
      local actor = enemy.actor
      if not actor.dead then
        enemy.x, enemy.bar = enemy.x + actor:stat("speed") * STEP, actor.health
      end
    end
  end
end

local function by_hand()
  for i = 1, ENEMIES do
    enemies[i] = { health = 1e9, dead = false, absorption = 50, chill = 0, burn = 0, period = 0, x = 0, bar = 0 }
  end

  local function hurt(enemy, amount)
    amount = amount * (1 - enemy.absorption / 100)
    enemy.health = math.max(enemy.health - amount, 0)
    enemy.dead = enemy.health == 0
    count_damage(enemy, { dealt = amount })
  end

  return function(frame)
    for shot = 1, HITS do
      local enemy = victim_of(frame, shot)
      hurt(enemy, 8)
      if shot % 2 == 0 then
        enemy.chill = 0.5
      else
        enemy.period, enemy.burn = enemy.burn > 0 and enemy.period or 0.25, 1
      end
    end
    for i = 1, ENEMIES do
      local enemy = enemies[i]
      if enemy.chill > 0 then enemy.chill = enemy.chill - STEP end
      if enemy.burn > 0 then
        enemy.burn, enemy.period = enemy.burn - STEP, enemy.period - STEP
        if enemy.period <= 0 then
          enemy.period = 0.25
          hurt(enemy, 2)
        end
      end
      if not enemy.dead then
        enemy.x, enemy.bar = enemy.x + (enemy.chill > 0 and 50 or 100) * STEP, enemy.health
      end
    end
  end
end

local play, frame = (side == "library" and with_library or by_hand)(), 0

return function(frames)
  for _ = 1, frames do
    frame = frame + 1
    play(frame)
  end
  return dealt + enemies[8].x
end
