local support = require("tests.scenarios.support")

local equip = support.equip
local scenario = support.scenarios()

describe("the sandbox", function()
  scenario("pairs over items has an order that previews do not change", function(world)
    support.load_mod(
      world,
      "lister",
      [[
      for _, name in ipairs({ "a", "b", "c", "d" }) do world:item(name, {}) end
      world:rule("list", { on_hit = function(actor, hit)
        if hit.raw == 2 then actor:give("d") actor:item("a"):remove() return end
        local set, order = {}, ""
        for _, item in ipairs(actor:items()) do set[item] = true end
        for item in pairs(set) do order = order .. item.name end
        world.data.order = order
      end })
    ]]
    )
    local plain, previewed = equip(world:spawn(), "a", "b"), equip(world:spawn(), "a", "b")
    equip(plain, "c", "d"):hit(1)
    local order = world.data.order
    previewed:preview(2)
    equip(previewed, "c", "d"):hit(1)
    assert.same({ 4, order }, { #order, world.data.order })
  end)

  scenario("pcall catches an error whose text reads like a limit", function(world)
    support.load_mod(
      world,
      "catcher",
      [[
      world:rule("catch", { on_spawn = function()
        for i, text in ipairs({ "stack overflow", "C stack overflow", "not enough memory" }) do
          if not pcall(error, text) then world.data.caught = i end
        end
      end })
    ]]
    )
    world:spawn()
    assert.equal(3, world.data.caught)
  end)
end)
