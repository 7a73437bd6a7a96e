-- What the two sides of a match share: the game's own functions, and the loop that sends the hits.
local match = {}

match.SOLDIERS = 1000
match.types = { "shot", "burned", "shredded", "jolted" }
match.by_bone =
  { head = 5, spine_03 = 2, thigh_l = 0.75, upperarm_l = 0.5, hand_l = 0.25, pelvis = 1, neck = 4, calf_r = 0.75 }

local on_screen = 0

local function show_damage(_, hit) on_screen = on_screen + hit.dealt end

local function show_and_keep(_, hit)
  on_screen, match.latest_hit = on_screen + hit.dealt, hit
end

function match.listener(workload) return workload == "kept" and show_and_keep or show_damage end

local function double_headshots(_, hit)
  if hit.bone == "head" then return hit.amount * 2 end
end

function match.attack_hook(workload) return (workload == "hooked" or workload == "options") and double_headshots end

-- Returns a function that sends a count of hits, and returns what they dealt.
function match.driver(workload, army)
  local types, size = match.types, match.SOLDIERS
  local bones = { "head", "spine_03", "thigh_l", "upperarm_l", "hand_l", "pelvis", "neck", "calf_r" }
  local forward, flaming_shot = { 1, 0, 0 }, { { 14, "shot" }, { 6, "burned" } }
  local has_parts, has_options = workload == "rpg", workload == "options"

  return function(count)
    local total = 0
    on_screen = 0
    for i = 1, count do
      local victim, attacker, bone = army[i % size + 1], army[(i * 7 + 1) % size + 1], bones[i % 8 + 1]
      if has_parts then
        total = total + victim:hit(flaming_shot, bone, attacker)
      elseif has_options then
        total = total
          + victim:hit(20 + i % 64, types[i % 4 + 1], { bone = bone, source = attacker, direction = forward })
      else
        total = total + victim:hit(20 + i % 64, types[i % 4 + 1], bone, attacker)
      end
    end
    assert(has_parts or on_screen == total, "the listener missed a hit")
    return total
  end
end

return match
