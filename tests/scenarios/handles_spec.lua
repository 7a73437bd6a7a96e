local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local equip, hits, in_hook, refused = support.equip, support.hits, support.in_hook, support.refused
local function define(world)
  world:item("mail", { absorption = 50, charge = 100 })
  world:item("robe", {})
  world:template("orc", {})
end

local scenario = support.scenarios({}, define)

local function twin()
  local world = gambeson.world()
  define(world)
  return world
end

describe("the destroy event", function()
  scenario("fires once, on the world and the actor, while all can be read", function(world)
    local actor, log = equip(world:spawn("orc", { team = "red" }), "mail"), support.log()
    world:on("destroy", function(gone) log.add(gone.team, gone:item("mail").charge) end)
    actor:on("destroy", function(gone)
      log.add("own")
      gone:destroy()
    end)
    actor:destroy()
    assert.same({ "red 100, own", false }, { log.take(), actor.valid })
  end)

  scenario("waits for the end of the hit", function(world)
    local log = support.log()
    world:rule("vanish", { on_hit = function(actor) actor:destroy() end })
    world:on("death", log.hook("death"))
    world:on("destroy", log.hook("destroy"))
    world:spawn():hit(500)
    assert.equal("death, destroy", log.take())
  end)

  scenario("does not fire in a try, a restore or a close, and is no hook", function(world)
    local log, save = support.log(), world:save()
    local actor = world:spawn()
    world:on("destroy", log.hook("destroy"))
    refused(world, function() world:rule("bad", { on_destroy = print }) end, "on_destroy")
    world:try(actor.destroy, actor)
    world:restore(save)
    world:spawn()
    world:close()
    assert.equal("", log.take())
  end)

  scenario("may give, hit, spawn and fail, and the actor still goes", function(world)
    local actor, errors = world:spawn(), support.messages(world, "error")
    actor:on("destroy", function(gone)
      gone:give("mail")
      gone:hit(5)
      world:spawn("orc", { master = gone })
      error("oops")
    end)
    actor:destroy()
    world:restore(world:save())
    assert.same({ false, "orc", 1 }, { actor.valid, support.names(world:actors()), #errors })
  end)

  scenario("can hand the bag to another actor", function(world)
    local actor, ground = equip(world:spawn(), "mail"), world:spawn()
    actor:on("destroy", function(gone) gone:item("mail"):move(ground) end)
    actor:destroy()
    assert.equal("mail", support.names(ground:stowed()))
  end)
end)

describe("a weak table", function()
  scenario("keeps live actors and items, through previews and restores, and lets the gone go", function(world)
    local notes = setmetatable({}, { __mode = "k" })
    local function note()
      local actor = world:spawn()
      notes[actor], notes[actor:give("mail")], notes[actor:give("robe", { stowed = true })] = 1, 2, 3
    end
    local function read()
      collectgarbage()
      collectgarbage()
      local actor = world:find(1)
      return { notes[actor], notes[actor:item("mail")], notes[actor:stowed()[1]] }
    end
    note()
    world:try(function() world:find(1):destroy() end)
    assert.same({ 1, 2, 3 }, read())
    world:restore(world:save())
    assert.same({ 1, 2, 3 }, read())
    world:find(1):destroy()
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(notes))
  end)
end)

describe("a restore with keep_handles", function()
  local KEEP = { keep_handles = true }

  scenario("keeps an actor with the same id and template, its listeners, vitals and items", function(client)
    local server, log = twin(), support.log()
    local theirs = equip(server:spawn("orc"), "mail")
    theirs:give("robe", { stowed = true })
    client:restore(server:save())
    local mine = client:find(1)
    local mail, robe, health = mine:item("mail"), mine:stowed()[1], mine.vitals.health
    mine:on("hit", log.hook("hit"))
    theirs:hit(20)
    theirs:stowed()[1]:equip()
    client:restore(server:save(), KEEP)
    assert.same({ 90, 90, false, server:hash() }, { health.value, mail.charge, robe.stowed, client:hash() })
    mine:hit(1)
    assert.same({ "hit", true }, { log.take(), rawequal(mine, client:find(1)) })
  end)

  scenario("drops an actor or item that is something else in the save, or is not in it", function(client)
    local server = twin()
    equip(server:spawn(), "robe")
    server:spawn("orc")
    local same, changed, extra = client:spawn(), client:spawn(), client:spawn()
    local mail = same:give("mail")
    client:restore(server:save(), KEEP)
    assert.same({ true, false, false, false }, { same.valid, changed.valid, extra.valid, mail.valid })
  end)

  scenario("is not the default for another world's save", function(client)
    local server, mine = twin(), client:spawn()
    server:spawn()
    client:restore(server:save())
    assert.is_false(mine.valid)
  end)

  scenario("changes nothing if the save is refused, and goes with drop_missing", function(client)
    local server, mine = twin(), client:spawn()
    server:item("unknown", {})
    equip(server:spawn("default", { health = 5 }), "unknown")
    refused(client, function() client:restore(server:save(), KEEP) end, "unknown")
    assert.same({ "unknown" }, client:restore(server:save(), { keep_handles = true, drop_missing = true }))
    assert.equal(5, mine.health)
  end)
end)

describe("a handle from another world", function()
  scenario("is refused wherever one is taken", function(world)
    local actor, stranger = world:spawn(), twin():spawn()
    local foreign = stranger:give("mail")
    for _, call in ipairs({
      function() actor.master = stranger end,
      function() world:spawn("orc", { master = stranger }) end,
      function() actor:heal(1, { source = stranger }) end,
      function() actor:heal(1, { item = foreign }) end,
      function() actor:hit({ generic = 1 }, nil, stranger) end,
      function() world:blast({ at = { 0, 0 }, radius = 1, amount = 1, item = foreign }) end,
    }) do
      refused(world, call, "world")
    end
  end)
end)

describe("what outlives its hit", function()
  scenario("a handler never meets an attacker who is gone", function(world)
    world:effect("poison", { every = 1, tick_damage = 60 })
    local attacker, victim, deaths = world:spawn(), world:spawn(), hits(world, "death")
    local poison = victim:give("poison", { source = attacker })
    world:tick(1)
    attacker:destroy()
    world:spawn()
    assert.is_nil(poison.source)
    world:tick(1)
    assert.same({ {} }, { deaths[1].assists, deaths[1].source, deaths[1].killer })
  end)

  scenario("a follow-up outlives its source", function(world)
    local victim, seen = world:spawn(), hits(world)
    in_hook(world, function(bomb)
      victim:hit(10, nil, nil, bomb)
      bomb:destroy()
    end)
    assert.equal(90, victim.health)
    assert.is_nil(seen[2].source)
  end)

  scenario("a kept hit never turns into another", function(world)
    local actor, seen = world:spawn("default", { health = 1e6 }), hits(world)
    for amount = 1, 200 do
      actor:hit(amount, nil, amount % 2 == 0 and { data = { amount = amount } } or nil)
      if amount % 50 == 0 then collectgarbage() end
    end
    for amount, hit in ipairs(seen) do
      assert.same({ amount, amount % 2 == 0 and amount or nil }, { hit.dealt, hit.data.amount })
    end
  end)
end)
