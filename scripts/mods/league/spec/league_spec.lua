local gambeson = require("gambeson")

describe("league", function()
  local world, champion

  before_each(function()
    world = gambeson.world()
    world:load("scripts/mods/league")
    world:item("gear", { stacking = "separate" })
    champion = world:spawn("default", { health = 1000 }) -- enough to show a whole hit
  end)

  for _, row in ipairs({
    { armor = { 25 }, lost = 80 },
    { armor = { 100 }, lost = 50 },
    { armor = { -25 }, lost = 120 },
    { armor = { 20, 40, -30 }, lost = 1e4 / 130 },
    { armor = { 60 }, percent = 30, lost = 1e4 / 142 },
    { armor = { 60 }, percent = 50, flat = 5, lost = 80 },
    { armor = { 10 }, flat = 50, lost = 100 },
    { armor = { -25 }, percent = 50, flat = 5, lost = 120 },
  }) do
    local name = "lets %g of 100 through %s armor under %d%% and %d penetration"
    it(name:format(row.lost, table.concat(row.armor, " + "), row.percent or 0, row.flat or 0), function()
      for _, armor in ipairs(row.armor) do
        champion:give("gear", { stats = { ["league:armor"] = armor } })
      end
      local options = { penetration = row.percent, flat_penetration = row.flat }
      assert.near(row.lost, champion:hit(100, "league:physical", options), 1e-9)
    end)
  end

  it("meets each type with its own stat", function()
    champion:give("gear", { stats = { ["league:armor"] = 100, ["league:magic_resistance"] = 25 } })
    assert.equal(50 + 8 + 1, champion:hit({ ["league:physical"] = 100, ["league:magic"] = 10, ["league:true"] = 1 }))
  end)

  it("spends a magic shield before a general one, and only on magic", function()
    local general = champion:give("league:shield", { charge = 100 })
    local magic = champion:give("league:magic_shield", { charge = 50 })
    assert.equal(0, champion:hit({ ["league:physical"] = 40, ["league:magic"] = 30 }))
    assert.same({ 60, 20 }, { general.charge, magic.charge })
    assert.equal(20, champion:hit(100, "league:magic"))
  end)

  it("shields what is left after armor, whatever the penetration", function()
    champion.own_stats["league:armor"] = 200
    local shield = champion:give("league:shield", { charge = 100 })
    assert.equal(0, champion:hit(100, "league:physical", { penetration = 50 }))
    assert.equal(50, shield.charge)
  end)
end)
