-- What queued hits keep alive, and functions in the queue.
local support = require("tests.scenarios.support")

local equip = support.equip
local scenario = support.scenarios()

local function sweep_corpses(world)
  world:on("death", function(actor) actor:destroy() end)
end

scenario("a dying bearer of thorns can be a killer, and nothing hits it meanwhile", function(world)
  world:template("urchin", {
    damage_dealt = 2,
    on_death = function(urchin, hit)
      hit.source:hit(50, "generic", { source = urchin })
      urchin:revive()
      urchin:hit(1)
    end,
  })
  sweep_corpses(world)
  local log, urchin = support.log(), world:spawn("urchin")
  world:on("damage", function(actor, hit) log.add(actor.name, hit.dealt, hit.killer and hit.killer.name) end)
  urchin:hit(100, "generic", { source = world:spawn() })
  assert.equal("urchin 100 default, default 100 urchin", log.take())
  assert.is_false(urchin.valid)
end)

scenario("a removed item and its owner last until the hits that name it have ended", function(world)
  local log, target = support.log(), world:spawn()
  world:item("bomb", {
    on_remove = function(bomb)
      target:hit(1)
      target:hit(2, "generic", { item = bomb })
      target:hit(3)
      bomb.owner:destroy()
    end,
  })
  local thrower = world:spawn()
  target:on("hit", function(_, hit) log.add(hit.raw, hit.item and hit.item.owner.name, thrower.valid) end)
  thrower:give("bomb"):remove()
  assert.equal("1 nil true, 2 default true, 3 nil false", log.take())
end)

scenario("the wait follows a named item to its next owner", function(world)
  local log, heir = support.log(), world:spawn()
  world:item("blade", {
    on_death = function(blade)
      blade:move(heir)
      world:queue(function() heir:destroy() end)
      world:spawn():hit(1, "generic", { item = blade })
    end,
  })
  sweep_corpses(world)
  world:on("hit", function(_, hit) log.add(hit.item.owner == heir) end)
  equip(world:spawn(), "blade"):kill()
  assert.same({ "true", false }, { log.take(), heir.valid })
end)

scenario("gear is not moved to an actor who is about to go", function(world)
  world:item("blade", {})
  local blade = world:spawn():give("blade")
  support.in_hook(world, function(actor)
    blade:move(actor)
    blade.owner:hit(1, "generic", { source = actor })
    actor:destroy()
  end)
  assert.same({ true, false }, { blade.valid, blade.stowed })
end)

scenario("what a destroy listener queues has no source", function(world)
  local target, hits = world:spawn(), support.hits(world)
  world:on("destroy", function(actor) target:hit(1, "generic", { source = actor }) end)
  world:spawn("default", { damage_dealt = 5 }):destroy()
  assert.same({ 1 }, { hits[1].dealt, hits[1].source })
end)

scenario("a queued function runs as its hook would, but cannot inherit", function(world)
  local log = support.log()
  world:effect("spark", {
    on_give = function(spark)
      spark.owner:hit(1)
      spark:remove()
      world:queue(
        function(...) log.add(select("#", ...), spark.stacks, spark.owner:hit(2), (pcall(world.inherited, world))) end
      )
    end,
  })
  world:on("hit", function(_, hit) log.add("hit", hit.raw, hit.depth) end)
  world:spawn():give("spark")
  assert.equal("hit 1 1, 0 1 nil false, hit 2 1", log.take())

  world:effect("heir", {
    on_give = function()
      world:queue(function() world:inherited() end)
    end,
  })
  support.fails(function() world:spawn():give("heir") end, "a queued function cannot call inherited")
end)

scenario("a mod's queued function is held to its budget, and is named when it fails", function(world)
  support.load_mod(
    world,
    "loop",
    'world:item("x", { on_give = function() world:queue(function() repeat until false end) end })'
  )
  support.fails(function() world:spawn():give("x") end, "hook 'on_give' of item 'x' in mod 'loop'", "mod_instructions")
end)
