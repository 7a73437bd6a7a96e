local support = require("tests.scenarios.support")

local equip, names = support.equip, support.names
local scenario = support.scenarios({}, function(world)
  world:effect("burn", { duration = 9, every = 1, tick_damage = 5 })
  world:effect("rage", { damage_dealt = 2 })
  world:vital("air", { max = 10, drain = 5, fatal = true })
  world:template("diver", { vitals = { air = {} } })
end)

describe("an effect that is given during the killing blow", function()
  for _, hook in ipairs({ "before_armor", "rescue", "on_hit", "on_damage", "on_deal" }) do
    scenario("ends with the death if " .. hook .. " gave it", function(world)
      world:rule("ignite", { [hook] = function(_, hit) hit.target:give("burn") end })
      local log, victim = support.log(), world:spawn()
      world:on("death", function(actor) log.add("dies with", names(actor:effects())) end)
      world:on("remove", function(_, why) log.add(why) end)
      victim:hit(500, nil, nil, world:spawn())
      assert.same({ "dies with burn, death", "" }, { log.take(), names(victim:effects()) })
    end)
  end

  for _, hook in ipairs({ "on_empty", "on_death" }) do
    scenario("stays if " .. hook .. " gave it", function(world)
      world:rule("ignite", { [hook] = function(actor) actor:give("burn") end })
      local victim = equip(world:spawn(), "rage")
      victim:hit(500)
      assert.equal("burn", names(victim:effects()))
    end)
  end

  scenario("an effect from on_empty outlives a death by writing 0 to a fatal vital", function(world)
    world:rule("haunt", { on_empty = function(actor, vital) return vital == "air" and actor:give("rage") end })
    local diver = equip(world:spawn("diver"), "burn")
    diver.vitals.air.value = 0
    assert.same({ true, "rage" }, { diver.dead, names(diver:effects()) })
  end)
end)
