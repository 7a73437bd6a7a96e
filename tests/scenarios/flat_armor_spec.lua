local support = require("tests.scenarios.support")

local equip, parts, refused, steps = support.equip, support.parts, support.refused, support.steps
local scenario = support.scenarios({}, function(world)
  world:damage_type("slash", {})
  world:damage_type("rend", { extends = "slash" })
  world:item("plate", { reduction = 6, priority = 2 })
  world:item("padding", { reduction = 4, priority = 1 })
  world:item("mail", { reduction = 10, absorption = 50, charge = 100 })
end)

describe("reduction", function()
  scenario("makes an item armor, and takes points off each part", function(world)
    local actor = equip(world:spawn(), "padding", "plate")
    assert.equal("plate padding", support.names(actor:armor()))
    assert.equal("20 slash, 0 generic", parts(actor:preview({ slash = 30, generic = 7 })))
    assert.equal(30, actor:preview(30, "drowned").dealt)
  end)

  scenario("may be a map by type", function(world)
    world:item("hide", { reduction = { slash = 5, default = 1 } })
    world:item("scales", { reduction = { rend = 5 } })
    assert.equal("15 rend, 9 generic", parts(equip(world:spawn(), "hide"):preview({ rend = 20, generic = 10 })))
    assert.equal(20, equip(world:spawn(), "scales"):preview(20, "slash").dealt)
  end)

  scenario("comes before absorption, and charge pays for the sum", function(world)
    local actor = world:spawn()
    local mail = actor:give("mail")
    assert.same({ 10, 80 }, { actor:hit(30), mail.charge })
    assert.same({ 0, 76 }, { actor:hit(4), mail.charge })
    mail.charge = 7
    assert.same({ 23, false }, { actor:hit(30), mail.valid })
  end)

  scenario("is part of item:soak", function(world)
    local mail = world:spawn():give("mail")
    assert.same({ 10, 80 }, { mail:soak(30), mail.charge })
    assert.equal(20, mail:soak(30, 0))
  end)

  scenario("and flat_penetration use each other up", function(world)
    local actor = equip(world:spawn(), "plate", "padding")
    assert.equal("armor plate 20, armor padding 18", steps(actor:preview(20, "slash", { flat_penetration = 8 })))
    world:patch("damage_type", "slash", { flat_penetration = 8 })
    assert.equal("18 slash, 18 rend", parts(actor:preview({ { 20, "slash" }, { 20, "rend" } })))
    assert.equal(10, actor:preview(20, "slash", { flat_penetration = 0 }).dealt)
  end)

  scenario("is lowered by penetration first", function(world)
    local actor = equip(world:spawn(), "plate", "padding")
    local hit = actor:preview(20, "slash", { penetration = 50, flat_penetration = 4 })
    assert.equal("armor plate 20, armor padding 19", steps(hit))
  end)

  scenario("and absorption are left whole by ignore_penetration", function(world)
    world:patch("item", "mail", { ignore_penetration = true, priority = 9 })
    local hit = equip(world:spawn(), "mail", "plate"):preview(30, "slash", { penetration = 50, flat_penetration = 2 })
    assert.equal("armor mail 10, armor plate 9", steps(hit))
  end)

  scenario("uses up flat_penetration through soak too", function(world)
    world:patch("item", "plate", { absorb = function(plate, hit) return plate:soak(hit.amount) end })
    assert.equal(18, (equip(world:spawn(), "plate", "padding"):hit(20, "slash", { flat_penetration = 8 })))
  end)

  scenario("stops at min_damage, which absorption does not", function(world)
    world:patch("damage_type", "slash", { min_damage = 2 })
    local plated, mailed = equip(world:spawn(), "plate", "padding"), equip(world:spawn(), "mail")
    assert.equal(
      "2 rend, 1 slash, 0 generic",
      parts(plated:preview({ { 9, "rend" }, { 1, "slash" }, { 9, "generic" } }))
    )
    assert.same({ 1, 92 }, { mailed:hit(9, "slash"), mailed:item("mail").charge })
  end)

  scenario("refuses numbers below 0", function(world)
    refused(world, function() world:item("bad", { reduction = -1 }) end, "reduction")
    refused(world, function() world:damage_type("bad", { min_damage = -1 }) end, "min_damage")
    local actor = world:spawn()
    refused(world, function() actor:hit(1, nil, { flat_penetration = -1 }) end, "flat_penetration")
  end)
end)

describe("item:spend", function()
  local function watched(world)
    local log = support.log()
    world:on("break", function(_, hit) log.add("break", hit and hit.raw) end)
    world:on("remove", function(_, why) log.add(why) end)
    return log
  end

  scenario("lowers the charge by points, whatever the cost, and breaks the item at 0", function(world)
    world:patch("item", "mail", { cost = 2 })
    local log, mail = watched(world), world:spawn():give("mail")
    mail:spend(30)
    assert.same({ 70, "" }, { mail.charge, log.take() })
    mail:spend(500)
    assert.same({ false, "break nil, broken" }, { mail.valid, log.take() })
  end)

  scenario("leaves an unbreakable item at 0, and breaks it only once", function(world)
    world:patch("item", "mail", { breakable = false })
    local log, mail = watched(world), world:spawn():give("mail")
    mail:spend(100)
    mail:spend(1)
    assert.same({ true, 0, "break nil" }, { mail.valid, mail.charge, log.take() })
  end)

  scenario("does nothing to an item without charge", function(world)
    local plate = world:spawn():give("plate")
    plate:spend(5)
    assert.same({ true }, { plate.valid, plate.charge })
  end)

  scenario("wears out armor and weapons by the hit", function(world)
    world:item("shield", { charge = 2, absorb = function(shield) return shield:spend(1) or 0 end })
    world:item("sword", { charge = 3, on_deal = function(sword) sword:spend(3) end })
    local log, target, source = watched(world), equip(world:spawn(), "shield"), equip(world:spawn(), "sword")
    assert.equal(1, target:preview(10).steps[1].spent)
    for amount = 11, 13 do
      target:hit(amount, nil, nil, source)
    end
    assert.same({ 87, 0, 0 }, { target.health, #target:items(), #source:items() })
    assert.matches("^break 12, broken, break %w+, broken$", log.take())
  end)

  scenario("refuses what is no amount", function(world)
    local mail = world:spawn():give("mail")
    for _, wrong in ipairs({ -1, 0 / 0, "x" }) do
      refused(world, function() mail:spend(wrong) end, "number")
    end
  end)
end)

describe("an item's rounding", function()
  scenario("takes nothing that min_damage has kept from its reduction", function(world)
    world:damage_type("cut", { min_damage = 1 })
    world:item("rough", { reduction = 6, rounding = "up" })
    local actor = equip(world:spawn(), "rough")
    assert.same({ 1, 1.5 }, { (actor:hit(2.5, "cut")), (actor:hit(7.5, "cut")) })
  end)
end)
