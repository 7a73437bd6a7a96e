local support = require("tests.scenarios.support")

local equip, hits, names = support.equip, support.hits, support.names
local scenario = support.scenarios({ "ut99" })

local function holder(world, relic, options) return equip(world:spawn("ut_player", options), "relic_of_" .. relic) end

describe("ut99 relics", function()
  scenario("are refused by the holder of any one", function(world)
    local relics = { "redemption", "mercy", "defense", "regeneration", "strength", "vengeance" }
    for _, held in ipairs(relics) do
      local player = holder(world, held)
      for _, offered in ipairs(relics) do
        assert.is_nil(player:give("relic_of_" .. offered))
      end
      assert.equal("relic_of_" .. held, names(player:items()))
    end
  end)

  describe("redemption", function()
    scenario("is no armor, and sits out a hit below the holder's health", function(world)
      local player = holder(world, "redemption")
      assert.same({}, player:armor("shot"))
      assert.equal(99, player:hit(99, "shot"))
      assert.equal("relic_of_redemption", names(player:items()))
    end)

    scenario("stops a hit of any type that equals the health, once", function(world)
      local log = support.log()
      world:on("ut99:teleport", function(actor) log.add(actor.name, actor.health) end)
      for _, damage_type in ipairs({ "shot", "generic", "fell", "drowned" }) do
        local player = holder(world, "redemption", { name = damage_type, health = 30 })
        assert.same({ 0, false }, { player:hit(30, damage_type) })
        assert.equal(damage_type .. " 100", log.take())
        assert.same({ 100, true }, { player:hit(100, damage_type) })
      end
    end)

    scenario("goes before all armor, even a protecting suit, and drains none", function(world)
      local player = equip(holder(world, "redemption", { health = 150 }), "body_armor", "asbestos_suit")
      player:hit(150, "burned")
      assert.equal(100, player.health)
      assert.equal("body_armor asbestos_suit", names(player:items()))
      assert.equal(100, player:item("body_armor").charge)
    end)

    scenario("is not spent on an invulnerable holder, or on another vital", function(world)
      local god = holder(world, "redemption", { invulnerable = true })
      assert.equal(100, god:hit(500, "shot"))
      assert.equal(1, #god:items())

      world:vital("mana", {})
      world:damage_type("mana_burn", { vital = "mana" })
      world:template("mage", { vitals = { mana = {} }, items = { "relic_of_redemption" } })
      local mage = world:spawn("mage")
      assert.equal(100, mage:hit(500, "mana_burn"))
      assert.equal(1, #mage:items())
    end)
  end)

  scenario("mercy is spent only if the hit kills after armor", function(world)
    local player = equip(holder(world, "mercy"), "body_armor")
    assert.equal(99, player:hit(199, "shot"))
    assert.equal("relic_of_mercy", names(player:items()))
    assert.same({ 1, false }, { player:hit(1, "drowned") })
    assert.equal(100, player.health)
    assert.same({}, player:items())
  end)

  describe("defense", function()
    scenario("lets 40% through, rounded down, for ever, drowning too", function(world)
      local player = holder(world, "defense", { health = 1e6 })
      for amount = 1, 100 do
        assert.equal(math.floor(amount * 4 / 10), player:hit(amount, "shot"))
        assert.equal(math.floor(amount * 4 / 10), player:hit(amount, "drowned"))
      end
    end)

    scenario("comes after all armor", function(world)
      local player = equip(holder(world, "defense"), "kevlar_suit")
      assert.equal(8, player:hit(100, "shot"))
      assert.equal(20, player:item("kevlar_suit").charge)
      assert.equal(1, player:item("relic_of_defense").priority)
    end)

    scenario("removes a belt and refuses one while held", function(world)
      local player = equip(world:spawn("ut_player"), "shield_belt", "relic_of_defense", "body_armor", "shield_belt")
      assert.equal("relic_of_defense body_armor", names(player:items()))
      player:item("relic"):remove()
      assert.equal("shield_belt", player:give("shield_belt").name)
    end)
  end)

  scenario("regeneration heals 10 every 2 s, up to 150", function(world)
    local player, overfull =
      holder(world, "regeneration", { health = 95 }), holder(world, "regeneration", { health = 199 })
    world:tick(1.999)
    assert.equal(95, player.health)
    world:tick(0.001)
    assert.equal(105, player.health)
    world:tick(60)
    assert.same({ 150, 199 }, { player.health, overfull.health })
  end)

  scenario("strength doubles damage, and removes and refuses udamage", function(world)
    local player = equip(world:spawn("ut_player"), "udamage", "relic_of_strength")
    assert.is_nil(player:give("udamage"))
    assert.equal(34, world:spawn("ut_player"):hit(17, "shot", nil, player))
  end)

  describe("vengeance", function()
    scenario("is used up at once in a blast that is credited to the dead holder", function(world)
      local player, bystanders = holder(world, "vengeance", { position = { 0, 0, 0 } }), {}
      for i, distance in ipairs({ 0, 500, 950, 1000 }) do
        bystanders[i] = world:spawn("ut_player", { position = { 0, distance, 0 }, health = 1100 })
      end
      local deaths = hits(world, "death")
      player:hit(100, "shot")
      for i, health in ipairs({ 0, 550, 1045, 1100 }) do
        assert.equal(health, bystanders[i].health)
      end
      assert.same({ 2, "eradicated", player }, { #deaths, deaths[2].type, deaths[2].killer })
      assert.same({}, player:items())
    end)

    scenario("does nothing without a position", function(world)
      local bystander = world:spawn("ut_player", { position = { 0, 0, 0 } })
      assert.is_true(holder(world, "vengeance"):kill())
      assert.equal(100, bystander.health)
    end)
  end)
end)
