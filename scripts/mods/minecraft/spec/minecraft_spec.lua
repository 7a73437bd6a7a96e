local gambeson = require("gambeson")

describe("minecraft", function()
  local world, player

  before_each(function()
    world = gambeson.world()
    world:load("scripts/mods/minecraft")
    player = world:spawn("minecraft:player", { health = 100 }) -- enough to show a whole hit
  end)

  -- Iron has 15 points in all. Diamond has 20, and a toughness of 8.
  for _, row in ipairs({
    { material = "iron", epf = 0, amount = 10, lost = 6 },
    { material = "iron", epf = 0, amount = 40, lost = 35.2 },
    { material = "diamond", epf = 0, amount = 20, lost = 8 },
    { material = "diamond", epf = 16, amount = 20, lost = 2.88 },
    { material = "diamond", epf = 40, amount = 20, lost = 1.6 },
  }) do
    it(("lets %g of %d through %s with an EPF of %d"):format(row.lost, row.amount, row.material, row.epf), function()
      for _, piece in ipairs({ "helmet", "chestplate", "leggings", "boots" }) do
        player:give(("minecraft:%s_%s"):format(row.material, piece), { stats = { ["minecraft:epf"] = row.epf / 4 } })
      end
      assert.near(row.lost, player:hit(row.amount), 1e-9)
    end)
  end

  it("deals only the excess for half a second after a hit", function()
    assert.equal(6, player:hit(6))
    world:tick(0.2)
    assert.equal(0, player:hit(4))
    world:tick(0.2)
    assert.equal(4, player:hit(10))
    assert.equal(0, player:hit(10))
    world:tick(0.1)
    assert.equal(4, player:hit(4))
  end)

  it("spends a totem to leave 1 health", function()
    player:give("minecraft:totem")
    player:hit(500)
    assert.equal(1, player.health)
    world:tick(0.5)
    assert.same({ 1, true }, { player:hit(1) })
  end)
end)
