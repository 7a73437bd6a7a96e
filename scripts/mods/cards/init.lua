-- The game plays a fighter's turn as:
--   world:emit("cards:turn_start", fighter, { enemy = enemy })
--   ... its cards, which are hits and gives ...
--   fighter:tick(1)
-- So a duration counts its owner's turns.

world:damage_type("cards:attack", { description = "What a card or an enemy's move deals." })
world:damage_type("cards:thorns", { description = "Block stops it, but it is no attack.", bypass = { "attack" } })
world:damage_type("cards:venom", { description = "It goes past block.", bypass = { "attack", "armor" } })

world:template("cards:fighter", {
  description = "The hero or an enemy.",
  vitals = { health = { max = 80 } },
  rounding = "down",
})

world:effect("cards:block", {
  description = "Absorbs as much as its charge. It adds up, and is lost when its owner's turn starts.",
  absorption = 100,
  charge = 5,
  stacking = "separate",
  ["cards:turn_start"] = function(block) block:remove() end,
})

world:effect("cards:poison", {
  description = "Deals its stacks when its owner's turn starts, and then loses one.",
  tags = { "debuff" },
  stacking = "stack",
  ["cards:turn_start"] = function(poison)
    poison.owner:hit(poison.stacks, "cards:venom", { source = poison.source, item = poison })
    if poison.stacks == 1 then return poison:remove() end
    poison.stacks = poison.stacks - 1
  end,
})

world:effect("cards:timed_debuff", {
  description = "Lasts for turns. A second one adds its turns to those that are left.",
  tags = { "debuff" },
  duration = 1,
  before_give = function(held, give)
    if give.name == held.name then give.duration = give.duration + held.remaining end
  end,
})

world:effect("cards:weak", {
  description = "Its owner's attacks deal a quarter less.",
  extends = "cards:timed_debuff",
  damage_dealt = 0.75,
})

world:effect("cards:vulnerable", {
  description = "Attacks on its owner deal half as much again.",
  extends = "cards:timed_debuff",
  resist = { ["cards:attack"] = -50 },
})

world:effect("cards:charm", {
  description = "Each stack negates one debuff.",
  stacking = "stack",
  before_give = function(charm, give)
    if not give:is("debuff") then return end
    if charm.stacks == 1 then
      charm:remove()
    else
      charm.stacks = charm.stacks - 1
    end
    return "negated"
  end,
})

world:effect("cards:spikes", {
  description = "Whoever attacks its owner takes its stacks, even if the attack was blocked.",
  stacking = "stack",
  on_hit = function(spikes, hit)
    if hit.source and hit:is("cards:attack") then
      hit.source:hit(spikes.stacks, "cards:thorns", { source = spikes.owner, item = spikes })
    end
  end,
})

world:item("cards:war_drum", {
  description = "When its owner's turn starts, it attacks the enemy for 4, and then makes that enemy vulnerable.",
  ["cards:turn_start"] = function(drum, turn)
    local enemy = turn and turn.enemy
    if not enemy then return end
    enemy:hit(4, "cards:attack", { item = drum })
    world:queue(function()
      if enemy.valid then enemy:give("cards:vulnerable") end
    end)
  end,
})
