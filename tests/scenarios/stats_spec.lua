local support = require("tests.scenarios.support")

local equip, mentions, refused = support.equip, support.mentions, support.refused
local scenario = support.scenarios({}, function(world)
  world:stat("armor", { base = 10 })
  world:template("knight", { stats = { armor = 5 } })
  world:item("mail", { stats = { armor = 40 } })
  world:effect("sunder", { stats = { armor = -8 }, stacking = "stack" })
  world:effect("stone", { stat_scale = { armor = 2 }, stacking = "stack" })
end)

describe("a stat", function()
  scenario("is the sum, per stack, times each scale, per stack", function(world)
    assert.equal(10, world:spawn():stat("armor"))
    local knight = equip(world:spawn("knight"), "stone", "mail", "sunder", "sunder")
    assert.equal(78, knight:stat("ARMOR"))
    assert.equal(156, equip(knight, "stone"):stat("armor"))
    knight:item("sunder").stacks = 10
    assert.equal(-100, knight:stat("armor"))
  end)

  scenario("is kept from min to max after the scales", function(world)
    world:patch("stat", "armor", { min = -2, max = 60 })
    assert.equal(60, equip(world:spawn(), "mail", "stone"):stat("armor"))
    assert.equal(-2, equip(world:spawn(), "sunder", "sunder", "stone"):stat("armor"))
  end)

  scenario("can take the largest or the smallest, where stacks do not count", function(world)
    local knight = equip(world:spawn("knight"), "mail", "sunder", "sunder")
    world:patch("stat", "armor", { combine = "max" })
    assert.same({ 40, 10 }, { knight:stat("armor"), world:spawn("knight"):stat("armor") })
    world:patch("stat", "armor", { combine = "min" })
    assert.same({ -8, 5 }, { knight:stat("armor"), world:spawn("knight"):stat("armor") })
    assert.equal(20, equip(world:spawn(), "stone", "mail"):stat("armor"))
  end)

  scenario("follows every way in which items come, go and change", function(world)
    local actor = world:spawn()
    local function after(change)
      actor:stat("armor")
      change()
      return actor:stat("armor")
    end
    local mail, save = actor:give("mail"), world:save()
    assert.equal(10, after(function() mail:stow() end))
    assert.equal(50, after(function() mail:equip() end))
    assert.equal(42, after(function() actor:give("sunder", { duration = 1 }) end))
    assert.equal(50, after(function() world:tick(1) end))
    assert.equal(11, after(function() world:patch("item", "mail", { stats = { armor = 1 } }) end))
    assert.equal(12, after(function() mail.own_stats.armor = 2 end))
    assert.equal(13, after(function() actor:give("mail", { stats = { armor = 3 } }) end))
    assert.equal(10, after(function() mail:move(world:spawn()) end))
    assert.equal(11, after(function() world:restore(save) end))
    assert.equal(
      11,
      after(function()
        world:try(function() return equip(actor, "stone"):stat("armor") end)
      end)
    )
    assert.equal(22, after(function() actor:give("stone") end))
    assert.equal(11, after(function() actor:kill() end))
  end)

  scenario("is read without changing the hash", function(world)
    local knight = equip(world:spawn("knight"), "mail")
    local hash = world:hash()
    assert.same({ 55, hash }, { knight:stat("armor"), world:hash() })
  end)

  scenario("may be defined after what gives it, and is merged by extends", function(world)
    world:item("lucky_mail", { extends = "mail", stats = { luck = 3 } })
    world:item("paper_mail", { extends = "lucky_mail", stats = { armor = false } })
    mentions(table.concat(world:check()), "luck")
    world:stat("luck", {})
    local lucky, paper = equip(world:spawn(), "lucky_mail"), equip(world:spawn(), "paper_mail")
    assert.same({ 50, 3, 10, 3 }, { lucky:stat("armor"), lucky:stat("luck"), paper:stat("armor"), paper:stat("luck") })
  end)

  scenario("is described and listed", function(world)
    local fields = world:describe("stat", "armor")
    assert.same({ 10, "sum", { "armor" } }, { fields.base, fields.combine, world:names("stat") })
    assert.same({ armor = -8 }, world:describe("effect", "sunder").stats)
  end)

  scenario("that is unknown is an error, with the nearest name", function(world)
    local actor = world:spawn()
    local mail = actor:give("mail")
    for _, call in ipairs({
      function() return actor:stat("armour") end,
      function() actor.own_stats.armour = 1 end,
      function() mail.own_stats.armour = 1 end,
      function() world:spawn("default", { stats = { armour = 1 } }) end,
      function() actor:give("mail", { stats = { armor = 1, armour = 1 } }) end,
    }) do
      refused(world, call, "armour", "armor'")
    end
  end)

  scenario("refuses a definition that makes no sense", function(world)
    refused(world, function() world:stat("a", { combine = "mean" }) end, "combine", "sum")
    refused(world, function() world:stat("a", { min = 2, max = 1 }) end, "min", "max")
    refused(world, function() world:stat("a", { base = 0 / 0 }) end, "base")
    refused(world, function() world:item("a", { stat_scale = { armor = -1 } }) end, "stat_scale")
    refused(world, function() world:item("a", { stats = { armor = "5" } }) end, "stats")
    refused(world, function() world:template("a", { stat_scale = { armor = 2 } }) end, "stat_scale")
  end)
end)

describe("own_stats", function()
  scenario("stand over the definition's, and nil goes back", function(world)
    local knight = world:spawn("knight")
    local mail = knight:give("mail")
    assert.same({ 5, 40 }, { knight.own_stats.armor, mail.own_stats.armor })
    knight.own_stats.armor, mail.own_stats.armor = 0, -3
    assert.equal(7, knight:stat("armor"))
    knight.own_stats.armor, mail.own_stats.armor = nil, nil
    assert.equal(55, knight:stat("armor"))
  end)

  scenario("are filled by spawn and give, count per stack, and need no stats in the definition", function(world)
    world:item("ring", { stacking = "stack" })
    local knight = world:spawn("knight", { stats = { armor = 1 } })
    knight:give("ring", { stats = { armor = 7 }, stacks = 3 })
    assert.same({ 32, 15 }, { knight:stat("armor"), world:spawn("knight"):stat("armor") })
  end)

  scenario("are set before the hooks of spawn and give", function(world)
    local log = support.log()
    world:on("give", function(item) log.add(item.owner:stat("armor")) end)
    world:template("guard", { items = { "mail" } })
    world:spawn("guard", { stats = { armor = 1 } }):give("sunder", { stats = { armor = 2 } })
    assert.equal("51, 53", log.take())
  end)

  scenario("can be walked, and copied to another", function(world)
    world:stat("luck", {})
    local knight, seen = world:spawn("knight", { stats = { luck = 2 } }), {}
    for name, value in require("gambeson").pairs(knight.own_stats) do
      seen[name] = value
    end
    assert.same({ armor = 5, luck = 2 }, seen)
    assert.equal(2, world:spawn("default", { stats = knight.own_stats }):stat("luck"))
  end)

  scenario("are state: hashed, saved and undone", function(world)
    local knight = world:spawn("knight")
    local mail, before = knight:give("mail"), world:hash()
    world:try(function()
      knight.own_stats.armor, mail.own_stats.armor = 1, 2
    end)
    assert.same({ 55, before }, { knight:stat("armor"), world:hash() })
    knight.own_stats.armor, mail.own_stats.armor = 1, 2
    assert.are_not.equal(before, world:hash())
    local save = world:save()
    knight.own_stats.armor, mail.own_stats.armor = nil, nil
    world:restore(save)
    assert.equal(13, knight:stat("armor"))
  end)

  scenario("take only finite numbers", function(world)
    local knight = world:spawn("knight")
    for _, wrong in ipairs({ "5", true, 0 / 0, math.huge, knight }) do
      refused(world, function() knight.own_stats.armor = wrong end, "armor")
    end
  end)

  scenario("keep their stat's mod from being unloaded", function(world)
    support.load_mod(world, "luck", 'world:stat("luck", {})')
    local actor = world:spawn("default", { stats = { luck = 1 } })
    refused(world, function() world:unload("luck") end, "luck", "still uses")
    actor:destroy()
    world:unload("luck")
  end)
end)
