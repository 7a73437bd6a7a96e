-- The scripter's alternative: the workload's rules by hand, with nothing that it does not need.
-- It is compiled from text so that each runtime rounds down in its own fastest way.
local program = [[
local floor = math.floor
local by_bone = { head = 5, spine_03 = 2, thigh_l = 0.75, upperarm_l = 0.5, hand_l = 0.25, pelvis = 1, neck = 4,
  calf_r = 0.75 }

local function strike(victim, amount, kind, bone)
  if victim.dead or victim.immune then return 0 end
  local left, pieces = amount * (by_bone[bone] or 1), victim.pieces
  for i = 1, #pieces do
    local worn = pieces[i]
    if worn.protects == kind then return 0 end
    local share = %s
    if share >= worn.charge then share = worn.charge end
    worn.charge = worn.charge - share
    left = left - share
    if left == 0 then break end
  end
  left = left * victim.damage_taken
  if left >= victim.health then left, victim.dead = victim.health, true end
  victim.health = victim.health - left
  return left
end

local function piece(percent) return { percent = percent, charge = 1e12 } end
local army = {}
for i = 1, 1000 do army[i] = { health = 1e12, damage_taken = 1, pieces = { piece(75), piece(50), piece(30) } } end

return function(count)
  local hit, soldiers, total = strike, army, 0
  local types = { "shot", "burned", "shredded", "jolted" }
  local bones = { "head", "spine_03", "thigh_l", "upperarm_l", "hand_l", "pelvis", "neck", "calf_r" }
  for i = 1, count do
    total = total + hit(soldiers[i %% 1000 + 1], 20 + i %% 64, types[i %% 4 + 1], bones[i %% 8 + 1])
  end
  return total
end
]]

local share = rawget(_G, "jit") and "floor(left * worn.percent / 100)" or "left * worn.percent // 100"
return assert(load(program:format(share)))()
