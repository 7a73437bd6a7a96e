-- Each "hit" is a whole turn: the attacker's card, and then the start of the target's own turn.

local function fighter(name, ...) return { name = name, template = "cards:fighter", items = { ... } } end

local function card(name, play)
  return {
    name = name,
    source = fighter("attacker"),
    run = function(target, source)
      play(target, source)
      world:emit("cards:turn_start", target, { enemy = source })
      if target.data.defends then target:give("cards:block") end
    end,
  }
end

local function attack(amount, target, source) target:hit(amount, "cards:attack", { source = source }) end

local defender = fighter("defender", "cards:block")
defender.data = { defends = true }

return {
  targets = {
    defender,
    fighter("charmed", { "cards:charm", { stacks = 3 } }),
    fighter("vulnerable", { "cards:vulnerable", { duration = 3 } }),
    fighter("open"),
  },
  attacks = {
    card("bash", function(target, source)
      attack(8, target, source)
      target:give("cards:vulnerable", { duration = 2 })
    end),
    card("strike", function(target, source) attack(9, target, source) end),
    card("flurry", function(target, source)
      for _ = 1, world:random(2, 4) do
        attack(3, target, source)
      end
    end),
    card("venom", function(target, source) target:give("cards:poison", { stacks = 3, source = source }) end),
  },
}
