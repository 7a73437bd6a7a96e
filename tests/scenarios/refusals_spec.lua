-- The holder's say in a give, locked gear, and the `refuse` event.
local support = require("tests.scenarios.support")

local equip, names = support.equip, support.names
local log
local scenario = support.scenarios({}, function(world)
  log = support.log()
  world:on("refuse", function(_, ...) log.add(...) end)
  world:item("hex_mail", { slot = "body", locked = true })
  world:item("robe", { slot = "body", accept = log.hook("accept") })
  world:effect("stun", { duration = 4, stacking = "stack" })
end)

scenario("locks are judged before `accept`, and hold only for the living", function(world)
  local actor, chest = world:spawn(), world:spawn()
  local mail = actor:give("hex_mail")
  assert.same({ nil, false, false }, { actor:give("robe"), mail:stow(), mail:move(chest) })
  assert.equal("robe locked hex_mail, hex_mail locked hex_mail, hex_mail locked hex_mail", log.take())
  assert.equal(mail, actor:give("hex_mail"))
  assert.equal(mail, actor:slot("Body"))
  actor:kill()
  assert.is_true(mail:move(chest))
end)

scenario("blocks and locks are judged again after each hook", function(world)
  world:item("ward", { blocks = { "robe" } })
  world:item("cape", { slot = "body" })
  world:item("trap", {
    before_give = function(trap, give)
      if give:is("robe") then trap.owner:give(trap.data.gift) end
    end,
  })
  for gift, refusal in pairs({ ward = "robe blocks ward", hex_mail = "robe locked hex_mail" }) do
    local actor = world:spawn()
    actor:give("trap", { data = { gift = gift } })
    assert.is_nil(actor:give("robe"))
    assert.equal("accept, " .. refusal, log.take())
  end
  world:patch("item", "cape", { on_remove = function(cape) cape.owner:give("hex_mail") end })
  local actor = equip(world:spawn(), "cape")
  assert.is_nil(actor:give("robe"))
  assert.equal("hex_mail", names(actor:items()))
end)

scenario("a hook reads what was asked for, and a write acts as that option", function(world)
  world:item("rock", {})
  world:rule("meddle", {
    before_give = function(_, give)
      log.add(give.name, give.duration, give.stacks)
      give.duration, give.stacks = give.name == "rock" and 2 or nil, 3
    end,
  })
  local actor = world:spawn()
  local stun = actor:give("stun", { remaining = 9 })
  assert.same({ 4, 3 }, { stun.remaining, stun.stacks })
  local rock = actor:give("rock")
  world:tick(2)
  assert.is_false(rock.valid)
  actor:give("rock", { stowed = true })
  assert.equal("stun 9 1, rock nil 1", log.take())
end)

scenario("a give cannot be written in an equip, nor once it is decided", function(world)
  local kept
  world:rule("meddle", {
    before_give = function(_, give)
      kept = give
      give.stacks = 2
    end,
  })
  local actor = world:spawn()
  actor:give("stun")
  assert.equal(2, kept.stacks)
  support.fails(function() kept.stacks = 3 end, "has been decided")
  local robe = actor:give("robe", { stowed = true })
  support.fails(function() robe:equip() end, "give.item")
  assert.equal(robe, kept.item)
end)

scenario("an equip's give follows its item", function(world)
  world:rule("bless", {
    before_give = function(_, give)
      give.item.stacks, give.item.remaining = 4, 20
      log.add(give.stacks, give.duration)
    end,
  })
  world:spawn():give("hex_mail", { stowed = true, duration = 8 }):equip()
  assert.equal("4 20", log.take())
end)

scenario("a hook for an event that has none is pointed to a listener", function(world)
  support.fails(function() world:item("ward", { on_refuse = print }) end, "listeners hear 'refuse'", "world:on")
  support.fails(function() world:rule("tidy", { on_destroy = print }) end, "listeners hear 'destroy'")
end)

scenario("a give that stacking ignores asks no holder, and such an equip is refused", function(world)
  world:item("badge", { stacking = "ignore", before_give = log.hook("asked") })
  local actor = equip(world:spawn(), "badge", "badge")
  assert.is_false(actor:give("badge", { stowed = true }):equip())
  assert.equal("badge stacking badge", log.take())
end)

scenario("an effect cannot be locked", function(world)
  support.fails(function() world:effect("doom", { locked = true }) end, "world:item")
  support.refused(world, function()
    world:try(function() world:spawn():give("stun", { locked = true }) end)
  end, "only gear")
end)

scenario("an equip sets room aside for what it displaces, before any hook can fill the bag", function(world)
  local function litter(actor) return pcall(actor.give, actor, "robe", { stowed = true }) end
  world:item("ring", { stacking = "separate", on_remove = function(ring) litter(ring.owner) end })
  world:item("gauntlet", { blocks = { "ring" }, accept = function(actor) log.add((litter(actor))) end })
  local actor = equip(world:spawn(), "ring", "ring", "ring")
  local gauntlet = actor:give("gauntlet", { stowed = true })
  for _ = 2, 65533 do
    litter(actor)
  end
  assert.is_true(gauntlet:equip())
  assert.same({ "false", 3, 65535 }, { log.take(), #actor:stowed("ring"), #actor:stowed() })
end)

scenario("the bag stays within its limit when a hook removes the item that is being equipped", function(world)
  local actor, gauntlet = world:spawn(), nil
  local function litter() return pcall(actor.give, actor, "robe", { stowed = true }) end
  world:item("ring", {
    stacking = "separate",
    on_remove = function()
      gauntlet:remove()
      litter()
    end,
  })
  world:item("gauntlet", { blocks = { "ring" } })
  gauntlet = equip(actor, "ring", "ring"):give("gauntlet", { stowed = true })
  for _ = 2, 65534 do
    litter()
  end
  assert.is_false(gauntlet:equip())
  assert.same({ 2, 65535 }, { #actor:stowed("ring"), #actor:stowed() })
  world:restore(world:save())
end)
