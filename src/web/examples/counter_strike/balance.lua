-- One rifle, aimed at each hit group.

local function player(name, ...) return { name = name, template = "counter_strike:player", items = { ... } } end

local function shot(name, bone)
  return { name = name, bone = bone, amount = 36, type = "counter_strike:ak47", interval = 0.1 }
end

return {
  targets = {
    player("helmet", "counter_strike:kevlar_and_helmet"),
    player("kevlar", "counter_strike:kevlar"),
    player("bare"),
  },
  attacks = { shot("stomach", "stomach"), shot("head", "head"), shot("chest", "chest"), shot("leg", "left_leg") },
}
