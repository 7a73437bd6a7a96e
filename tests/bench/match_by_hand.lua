-- The rules of match_library.lua as a game would write them itself, behind the same call.
local workload = ...
local match = require("match")
local by_bone, show_damage = match.by_bone, match.listener(workload)
local on_attack = match.attack_hook(workload)
local abs, min = math.abs, math.min

local function wound(victim, amount, attacker)
  local dealt = amount * victim.damage_taken
  if dealt >= victim.health then
    dealt, victim.dead = victim.health, true
  end
  victim.health, victim.last_attacker = victim.health - dealt, attacker
  return dealt
end

local Shooter = {}

function Shooter.hit(victim, raw, kind, bone, attacker)
  local direction
  if type(bone) == "table" then
    bone, attacker, direction = bone.bone, bone.source, bone.direction
  end
  if victim.dead or victim.immune or attacker.team and attacker.team == victim.team then return 0 end
  local left = raw * attacker.damage_dealt
  local hit = { amount = left, type = kind, bone = bone, source = attacker, direction = direction, dealt = 0 }
  left = (on_attack and on_attack(attacker, hit) or left) * (by_bone[bone] or 1)

  local resistance, pieces = victim.resist[kind], victim.pieces
  if resistance then left = left * (100 - resistance) / 100 end
  for i = 1, #pieces do
    local worn = pieces[i]
    if worn.protects == kind then return 0 end
    local share = left * worn.percent / 100
    if share >= worn.charge then share = worn.charge end
    worn.charge, left = worn.charge - share, left - share
    if left == 0 then break end
  end
  hit.dealt = wound(victim, left, attacker)
  show_damage(victim, hit)
  return hit.dealt
end

-- Each hero's stats are summed already, as a careful game would keep them.
local Hero = {}

function Hero.hit(victim, parts, bone, attacker)
  if victim.dead or victim.immune or attacker.team and attacker.team == victim.team then return 0 end
  local stats, total = victim.stats, 0
  local factor = attacker.damage_dealt * (100 + attacker.stats.power) / 100 * (by_bone[bone] or 1)
  for i = 1, #parts do
    local part = parts[i]
    local percent_off = part[2] == "shot" and 100 * stats.armor / (100 + abs(stats.armor)) or min(stats.warding, 75)
    total = total + part[1] * factor * (100 - percent_off) / 100
  end
  return wound(victim, total, attacker)
end

local function piece(percent) return { percent = percent, charge = 1e12 } end

local class, army = { __index = workload == "rpg" and Hero or Shooter }, {}
for i = 1, match.SOLDIERS do
  army[i] = setmetatable({
    health = 1e12,
    damage_taken = 1,
    damage_dealt = 1,
    resist = { burned = 50 },
    stats = { power = 30, armor = 60, warding = 30 },
    pieces = { piece(75), piece(50), piece(30) },
  }, class)
end
return match.driver(workload, army)
