-- A bot chooses a pickup by playing out each future in world:try, which then undoes it.

world:use("ut99")

local bot = world:spawn("ut_player", { health = 60 })

local function hits_survived(pickup, amount, damage_type)
  bot:give(pickup)
  local count = 0
  while not select(2, bot:hit(amount, damage_type)) and count < 99 do
    count = count + 1
  end
  return count
end

for _, threat in ipairs({ { amount = 17, type = "shot" }, { amount = 30, type = "corroded" } }) do
  print(("Against hits of %d %s:"):format(threat.amount, threat.type))
  for _, pickup in ipairs({ "med_box", "body_armor", "shield_belt", "toxin_suit" }) do
    print(("  %-11s survives %2d"):format(pickup, world:try(hits_survived, pickup, threat.amount, threat.type)))
  end
end

print(("The bot still has %d health and %d items."):format(bot.health, #bot:items()))

--[[ Output:
Against hits of 17 shot:
  med_box     survives  4
  body_armor  survives  9
  shield_belt survives 12
  toxin_suit  survives  6
Against hits of 30 corroded:
  med_box     survives  2
  body_armor  survives  5
  shield_belt survives  6
  toxin_suit  survives 99
The bot still has 60 health and 0 items.
]]
