local gambeson = require("gambeson")

describe("cards", function()
  local world, hero, slime

  before_each(function()
    world = gambeson.world()
    world:load("scripts/mods/cards")
    hero, slime = world:spawn("cards:fighter"), world:spawn("cards:fighter")
  end)

  local function turn(fighter, play)
    world:emit("cards:turn_start", fighter, { enemy = fighter == hero and slime or hero })
    if play then play() end
    fighter:tick(1)
  end

  local function attack(source, target, amount) return (target:hit(amount, "cards:attack", { source = source })) end

  it("keeps block through the enemy's turn, and drops it at its owner's", function()
    turn(hero, function()
      hero:give("cards:block")
      hero:give("cards:block", { charge = 8 })
    end)
    turn(slime, function() assert.equal(0, attack(slime, hero, 9)) end)
    turn(hero)
    assert.equal(9, attack(slime, hero, 9))
  end)

  it("lets poison decay, past block and to its giver's credit", function()
    slime.health = 6
    slime:give("cards:poison", { stacks = 3, source = hero })
    local killer
    slime:on("death", function(_, hit) killer = hit.killer end)
    for _, left in ipairs({ 3, 1, 0 }) do
      turn(slime, function() slime:give("cards:block") end)
      assert.equal(left, slime.health)
    end
    assert.equal(hero, killer)
  end)

  it("counts weak and vulnerable in their owner's turns, which add up", function()
    hero:give("cards:weak")
    slime:give("cards:vulnerable", { duration = 2 })
    slime:give("cards:vulnerable")
    turn(hero, function() assert.equal(10, attack(hero, slime, 10)) end)
    for _, dealt in ipairs({ 15, 15, 15, 10 }) do
      assert.equal(dealt, attack(hero, slime, 10))
      turn(slime)
    end
  end)

  it("spends a charm on each debuff, and on nothing else", function()
    hero:give("cards:charm", { stacks = 2 })
    assert.truthy(hero:give("cards:block"))
    assert.is_nil(hero:give("cards:weak"))
    assert.is_nil(hero:give("cards:poison"))
    assert.truthy(hero:give("cards:weak"))
  end)

  it("answers an attack with thorns, but not thorns with thorns", function()
    hero:give("cards:spikes", { stacks = 3 })
    slime:give("cards:spikes", { stacks = 2 })
    attack(hero, slime, 6)
    assert.same({ 78, 74 }, { hero.health, slime.health })
  end)

  it("beats the drum before the enemy is vulnerable", function()
    hero:give("cards:war_drum")
    turn(hero, function() assert.equal(9, attack(hero, slime, 6)) end)
    assert.equal(80 - 4 - 9, slime.health)
  end)

  it("keeps nothing outside the world, so a turn can be tried", function()
    hero:give("cards:war_drum")
    slime:give("cards:poison", { stacks = 5 })
    local function round()
      turn(hero)
      turn(slime)
      return world:hash()
    end
    assert.equal(world:try(round), round())
  end)

  it("has no slips", function() assert.same({}, world:check()) end)
end)
