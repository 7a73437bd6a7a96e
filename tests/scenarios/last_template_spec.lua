local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local equip, hits, mentions, messages = support.equip, support.hits, support.mentions, support.messages
local names, near = support.names, support.near
local scenario = support.scenarios({ "last_template" })

describe("last_template", function()
  scenario("multiplies by each bone of the mannequin, and lists no other", function(world)
    local count, warnings = 0, messages(world, "warning")
    for bones, multiplier in pairs({
      ["head neck_01 neck_02"] = 5,
      ["spine_03 spine_04 spine_05"] = 2,
      ["thigh_l thigh_r calf_l calf_r"] = 0.8,
      ["clavicle_l clavicle_r"] = 0.7,
      ["upperarm_l upperarm_r lowerarm_l lowerarm_r"] = 0.5,
      ["Hand_L Hand_R foot_l foot_lr ball_l ball_r"] = 0.4,
      ["spine_01 spine_02 Pelvis"] = 1,
    }) do
      for bone in bones:gmatch("%S+") do
        local npc = world:spawn("npc")
        near(7 * multiplier, npc:hit(7, "bullet", bone:upper()))
        assert.equal(bone, npc.last_hit.bone)
        count = count + 1
      end
    end
    assert.same({}, warnings)
    assert.equal(count, require("pl.tablex").size(world:describe("skeleton", "mannequin").bones))
  end)

  scenario("gives the right foot plain damage and a warning, unless the skeleton is the fixed one", function(world)
    local warnings = messages(world, "warning")
    assert.equal(10, world:spawn("npc"):hit(10, "bullet", "foot_r"))
    mentions(warnings[1], "foot_r")
    world:template("mended", { skeleton = "mannequin_fixed" })
    assert.equal(4, world:spawn("mended"):hit(10, "bullet", "foot_r"))
    assert.equal(50, world:spawn("mended"):hit(10, "bullet", "head"))
    assert.equal(1, #warnings)
  end)

  scenario("puts each bone in its region", function(world)
    messages(world, "warning")
    for region, bones in pairs({
      head = "head",
      neck = "neck_01 neck_02",
      upper_torso = "spine_02 spine_03 spine_04 spine_05",
      lower_torso = "spine_01 pelvis",
      arm_l = "clavicle_l upperarm_l lowerarm_l hand_l",
      arm_r = "clavicle_r upperarm_r lowerarm_r hand_r",
      leg_l = "thigh_l calf_l foot_l ball_l",
      leg_r = "thigh_r calf_r foot_r ball_r",
    }) do
      for bone in bones:gmatch("%S+") do
        assert.equal(region, world:spawn("npc"):preview(1, "bullet", bone).region, bone)
      end
    end
  end)

  for template, row in pairs({
    player = { health = 100, stamina = 200, head_shot = 5, impulse = 107, fall = 43.5 },
    npc = { health = 100, head_shot = 5, impulse = 107, fall = 43.5 },
    zombie = { health = 100, head_shot = 5, impulse = 107, fall = 43.5 },
    dummy = { health = 100, head_shot = 5, impulse = 107, fall = 0 },
    training_dummy = { head_shot = 0, impulse = 307, fall = 0 },
  }) do
    scenario(template .. " has its vitals, skeleton, reaction and fall", function(world)
      local actor, seen = world:spawn(template), {}
      for name, vital in gambeson.pairs(actor.vitals) do
        seen[name] = vital.value
      end
      seen.head_shot = actor:hit(1, "bullet", "head")
      seen.impulse = actor.reaction.impulse
      seen.fall = actor:fall(600)
      assert.same(row, seen)
    end)
  end

  scenario("gives each type its impulse", function(world)
    for damage_type, impulse in pairs({ bullet = 107, melee = 7770, explosion = 0, fire = 0 }) do
      assert.equal(impulse, world:spawn("npc"):preview(1, damage_type).impulse)
    end
  end)

  scenario("counts a point hit once, whatever its type", function(world)
    for _, damage_type in ipairs(world:names("damage_type")) do
      local npc = world:spawn("npc")
      npc:hit(10, damage_type, "spine_03")
      assert.equal(80, npc.health)
    end
  end)

  scenario("subtracts radial damage as written, with no reaction", function(world)
    local npc = world:spawn("npc", { position = { 0, 0, 0 } })
    world:blast({ at = { 0, 0, 0 }, radius = 100, amount = 12.5, type = "explosion" })
    assert.equal(87.5, npc.health)
    assert.is_nil(npc.reaction)
  end)

  scenario("follows the fall curve", function(world)
    local curve = { [300] = 0, [450] = 16.875, [600] = 43.5, [750] = 87.875, [900] = 150, [5000] = 150 }
    for height, lost in pairs(curve) do
      near(lost, (world:spawn("npc", { health = 500 }):fall(height)))
    end
  end)

  scenario("drains stamina only in a sprint, and not after death", function(world)
    local player = world:spawn("player")
    local stamina = player.vitals.stamina
    world:tick(5)
    assert.equal(200, stamina.value)
    stamina.drain_paused = false
    world:tick(2)
    player:kill()
    world:tick(2)
    assert.equal(160, stamina.value)
  end)

  scenario("burns for 5 a second, five times", function(world)
    local npc, burns = equip(world:spawn("npc"), "burning"), hits(world)
    world:tick(60)
    assert.same({ 75, 5, "fire", 0 }, { npc.health, #burns, burns[1].type, #npc:effects() })
  end)

  for skill, row in pairs({
    damage_resistance = { 9, 8, 7, measure = function(player) return (player:hit(10)) end },
    healing_power = { 12.5, 15, 20, measure = function(player) return player:heal(10) end },
    stamina_recovery = { 12.5, 15, 20, measure = function(player) return player.vitals.stamina:add(10) end },
    sprint_endurance = {
      17,
      14,
      11,
      measure = function(player, world)
        player.vitals.stamina.drain_paused = false
        world:tick(1)
        return 100 - player.vitals.stamina.value
      end,
    },
  }) do
    scenario(skill .. " has three permanent levels that replace each other", function(world)
      local player = world:spawn("player")
      for _, level in ipairs({ 2, 3, 1 }) do
        player:give(skill .. "_" .. level)
        player:kill()
        player:revive(50)
        player.vitals.stamina.value = 100
        near(row[level], row.measure(player, world))
        assert.equal(skill .. "_" .. level, names(player:items()))
      end
    end)
  end

  scenario("holds one level of every skill together", function(world)
    local skills = { "damage_resistance_1", "healing_power_1", "stamina_recovery_1", "sprint_endurance_1" }
    assert.equal(4, #equip(world:spawn("player"), table.unpack(skills)):items())
  end)
end)
