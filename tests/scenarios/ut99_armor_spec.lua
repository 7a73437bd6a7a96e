local support = require("tests.scenarios.support")

local equip, hits, names = support.equip, support.hits, support.names
local scenario = support.scenarios({ "ut99" })

local ARMOR = {
  { name = "shield_belt", charge = 150, absorption = 100, priority = 10, protects = {} },
  { name = "body_armor", charge = 100, absorption = 75, priority = 7, protects = {} },
  { name = "thigh_pads", charge = 50, absorption = 50, priority = 7, protects = {} },
  { name = "kevlar_suit", charge = 100, absorption = 80, priority = 6, protects = {} },
  { name = "asbestos_suit", charge = 50, absorption = 50, priority = 6, protects = { burned = true, frozen = true } },
  { name = "toxin_suit", charge = 50, absorption = 50, priority = 6, protects = { corroded = true } },
}

local TYPES = "burned corroded decapitated drowned eradicated exploded fell frozen generic impact jolted pulsed "
  .. "shot shredded slashed zapped"

describe("ut99 armor", function()
  scenario(
    "has the game's damage types",
    function(world) assert.equal(TYPES, table.concat(world:names("damage_type"), " ")) end
  )

  for _, row in ipairs(ARMOR) do
    scenario(row.name .. " has its figures, and meets each type by them", function(world)
      for damage_type in TYPES:gmatch("%S+") do
        local player = world:spawn("ut_player")
        local armor = player:give(row.name)
        assert.same({ row.charge, row.absorption, row.priority }, { armor.charge, armor.absorption, armor.priority })

        local saved = math.floor(37 * row.absorption / 100)
        local expected = { 37 - saved, row.charge - saved }
        if row.protects[damage_type] then
          expected = { 0, row.charge }
        elseif damage_type == "drowned" then
          expected = { 37, row.charge }
        end
        assert.same(expected, { player:hit(37, damage_type), armor.charge }, damage_type)
      end
    end)

    scenario(row.name .. " has no hook that runs in a hit", function(world)
      for field, value in pairs(world:describe("item", row.name)) do
        assert.is_true(field == "on_give" or not tostring(value):find(":%d+$"), field)
      end
    end)
  end

  scenario("passes what one piece leaves to the next", function(world)
    local player = equip(world:spawn("ut_player"), "kevlar_suit", "body_armor", "thigh_pads")
    assert.equal(3, player:hit(100, "shot"))
    local worn = player:items()
    assert.same({ 90, 25, 38 }, { worn[1].charge, worn[2].charge, worn[3].charge })
  end)

  scenario("is destroyed when the armor damage equals its charge", function(world)
    local player = equip(world:spawn("ut_player"), "thigh_pads")
    assert.equal(50, player:hit(100, "shot"))
    assert.same({}, player:items())
  end)

  scenario("shows an impact for a protected type, and none for drowning", function(world)
    local player, impacts = equip(world:spawn("ut_player"), "toxin_suit"), hits(world, "impact")
    player:hit(10, "corroded")
    player:hit(10, "drowned")
    assert.equal(1, #impacts)
    assert.equal("corroded", impacts[1].type)
  end)
end)

describe("ut99 pickups", function()
  local function belted(world, charge)
    local player = world:spawn("ut_player")
    return player, player:give("shield_belt", { charge = charge })
  end

  scenario("refill a duplicate", function(world)
    local player = equip(world:spawn("ut_player"), "body_armor")
    player:hit(40, "shot")
    assert.equal(100, player:give("body_armor").charge)
    assert.equal("body_armor", names(player:items()))
  end)

  scenario("keep one suit", function(world)
    local player = world:spawn("ut_player")
    for _, suit in ipairs({ "kevlar_suit", "asbestos_suit", "toxin_suit", "kevlar_suit" }) do
      assert.equal(suit, names(equip(player, suit):items()))
    end
  end)

  scenario("let a belt, new or refilled, remove all other armor and nothing else", function(world)
    local player = equip(world:spawn("ut_player"), "relic_of_redemption")
    for _, suit in ipairs({ "kevlar_suit", "asbestos_suit", "toxin_suit" }) do
      equip(player, "body_armor", "thigh_pads", suit, "shield_belt")
      assert.equal("relic_of_redemption shield_belt", names(player:items()))
      assert.equal(150, player:item("shield_belt").charge)
    end
  end)

  scenario("give new armor no more than the belt's room", function(world)
    assert.equal(30, belted(world, 120):give("body_armor").charge)
    assert.equal(30, belted(world, 120):give("thigh_pads").charge)
    assert.equal(100, belted(world, 10):give("body_armor").charge)
    assert.equal(50, belted(world, 10):give("thigh_pads").charge)
  end)

  scenario("give new armor 1 from a full belt", function(world)
    local player, belt = belted(world, 150)
    assert.same({ 1, 149 }, { player:give("body_armor").charge, belt.charge })
    assert.same({ 1, 149 }, { player:give("thigh_pads").charge, belt.charge })
  end)

  scenario("refill to the room, between what it had and a new one", function(world)
    local player, belt = belted(world, 120)
    player:give("body_armor")
    for _, row in ipairs({ { 90, 60 }, { 140, 60 }, { 150, 60 }, { 5, 100 } }) do
      belt.charge = row[1]
      assert.equal(row[2], player:give("body_armor").charge)
      assert.equal(row[1], belt.charge)
    end
  end)

  scenario("leave a suit whole under a belt", function(world)
    local player, belt = belted(world, 150)
    assert.same({ 100, 150 }, { player:give("kevlar_suit").charge, belt.charge })
  end)

  for name, row in pairs({ med_box = { 20, 100 }, health_vial = { 5, 199 }, health_pack = { 100, 199 } }) do
    local amount, cap = row[1], row[2]
    scenario(name .. " heals at once up to its cap, and is refused from there", function(world)
      local player = equip(world:spawn("ut_player", { health = 10 }), name)
      assert.equal(10 + amount, player.health)
      player.health = cap - 1
      assert.is_false(player:give(name).valid)
      assert.equal(cap, player.health)
      assert.is_nil(player:give(name))
      player.health = cap + 1
      assert.is_nil(player:give(name))
      assert.same({}, player:items())
    end)
  end

  scenario("leave health lying for the dead and for those without any", function(world)
    world:template("crate", { vitals = { health = false } })
    local corpse = world:spawn("ut_player")
    corpse:kill()
    assert.is_nil(corpse:give("med_box"))
    assert.is_nil(world:spawn("crate"):give("med_box"))
  end)
end)

describe("ut99 pawns", function()
  scenario("triple their damage with udamage, for 30 s", function(world)
    local shooter = equip(world:spawn("ut_player"), "udamage")
    assert.equal("udamage", names(shooter:effects()))
    world:tick(29.999)
    assert.equal(51, world:spawn("ut_player"):hit(17, "shot", nil, shooter))
    world:tick(0.001)
    assert.equal(17, world:spawn("ut_player"):hit(17, "shot", nil, shooter))
  end)

  scenario("round after each multiplier in hardcore mode", function(world)
    local shooter, target = world:spawn("ut_hardcore_player"), world:spawn("ut_player", { health = 999 })
    assert.equal(67, target:hit(45, "shot", nil, shooter))
    assert.equal(201, target:hit(45, "shot", nil, equip(shooter, "udamage")))
  end)

  scenario("are hurt by the speed of a landing", function(world)
    for speed, lost in pairs({ [0] = 0, [1074.9] = 0, [1075] = 7, [1125] = 15, [1975] = 142, [1975.1] = 1000 }) do
      assert.equal(lost, world:spawn("ut_player", { health = 5000 }):land(speed))
    end
    assert.equal(56, world:spawn("ut_player"):fall(1000))
    assert.equal(4, equip(world:spawn("ut_player"), "body_armor"):land(1125))
  end)

  scenario("ignore armor as monsters", function(world)
    local monster = equip(world:spawn("ut_monster"), "shield_belt", "toxin_suit")
    assert.equal(30, monster:hit(30.9, "corroded"))
    assert.equal(150, monster:item("shield_belt").charge)
  end)

  scenario("resist only explosions as brutes", function(world)
    local brute = equip(world:spawn("ut_brute"), "body_armor")
    assert.equal(38, brute:hit(55, "exploded"))
    assert.equal(55, brute:hit(55, "shot"))
  end)
end)
