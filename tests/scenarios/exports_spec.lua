local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local equip, names, refused = support.equip, support.names, support.refused

local function define(world)
  world:stat("luck", {})
  world:vital("mana", { regen = 10, regen_delay = 4 })
  world:item("mail", { absorption = 50, charge = 100, max_bonus = { health = 20 } })
  world:item("torch", { duration = 10, every = 4, tick_damage = 1 })
  world:effect("poison", { duration = 9, every = 2, tick_damage = 5 })
  world:template("hero", { vitals = { mana = {} }, items = { "mail" }, reaction = { recover = 2 } })
end

local scenario = support.scenarios({}, define)

-- A world with the same rules, and another time and other ids.
local function elsewhere()
  local world = gambeson.world()
  define(world)
  world:spawn("hero")
  world:tick(123.456)
  return world
end

describe("an imported actor", function()
  scenario("has new ids and all of its state, and its arrival fires nothing", function(world)
    local options = { name = "Ann", team = "red", position = { 1, 2 }, healing = 2, data = { gold = 5 } }
    local ann = world:spawn("hero", options)
    ann.own_stats.luck, ann.vitals.mana.max = 3, 70
    ann:give("mail", { absorption = 25, stats = { luck = 4 }, data = { rune = "ice" } })
    ann:give("torch", { stowed = true })
    ann:hit(40)
    local other, log = elsewhere(), support.log()
    other:rule("watch", { on_spawn = log.hook("on_spawn") })
    other:on("give", log.hook("give"))
    local copy = other:import(ann:export())
    assert.same(
      { 2, "Ann", "hero", "red", 2, 5 },
      { copy.id, copy.name, copy.template, copy.team, copy.healing, copy.data.gold }
    )
    assert.same({ 90, 120, 70, 7 }, { copy.health, copy.vitals.health.max, copy.vitals.mana.max, copy:stat("luck") })
    local mail = copy:item("mail")
    assert.same({ 90, 25, "ice", "torch" }, { mail.charge, mail.absorption, mail.data.rune, names(copy:stowed()) })
    assert.are_not.equal(other:find(1):item("mail").id, mail.id)
    assert.same({ ann.position, "" }, { copy.position, log.take() })
  end)

  scenario("goes on as the original does, in an older or a younger world", function(world)
    world:tick(50)
    local ann = equip(world:spawn("hero"), "torch", "poison")
    ann.vitals.mana:remove(80)
    world:tick(1)
    ann:hit(2, nil, "head")
    ann:item("torch"):stow()
    world:tick(0.5)
    local older, younger = elsewhere(), gambeson.world()
    define(younger)
    local function story(place, actor)
      local log = support.log()
      actor:stowed()[1]:equip()
      for _ = 1, 24 do
        local reaction, poison = actor.reaction, actor:item("poison")
        log.add(actor.health, actor.vitals.mana.value, reaction and reaction.weight, poison and poison.remaining)
        place:tick(0.5)
      end
      return log.take()
    end
    local bytes = ann:export()
    local expected = story(world, ann)
    assert.equal(expected, story(older, older:import(bytes)))
    assert.equal(expected, story(younger, younger:import(bytes)))
  end)

  scenario("keeps references to itself, and reads those to others as nil", function(world)
    local friend = world:spawn()
    local ann = world:spawn("hero", { master = friend, data = { friend = friend } })
    ann.data.me = ann
    ann:give("poison", { source = ann, data = { me = ann, friend = friend } })
    ann:give("torch", { source = friend })
    ann:hit(1, nil, nil, friend)
    local copy, deaths = world:import(ann:export()), support.hits(world, "death")
    local poison = copy:item("poison")
    assert.same({ copy.id, copy.id, copy.id }, { copy.data.me.id, poison.source.id, poison.data.me.id })
    assert.same({}, { copy.master, copy.data.friend, poison.data.friend, copy:item("torch").source })
    copy:kill()
    assert.same({ false }, { ann.dead, deaths[1].killer })
  end)

  scenario("still knows a teammate's poison, and the order of its items", function(world)
    local ann = world:spawn("hero", { team = "red" })
    ann:give("poison", { source = world:spawn("default", { team = "red" }) })
    local mail = equip(ann, "torch"):item("mail")
    mail:stow()
    mail:equip()
    local other = elsewhere()
    local copy = other:import(ann:export())
    other:tick(3)
    assert.same({ 100, "torch mail" }, { copy.health, names(copy:items()) })
  end)

  scenario("may be dead, and is undone by a try", function(world)
    local ann = world:spawn("hero")
    ann:kill()
    local bytes, hash = ann:export(), world:hash()
    assert.is_true(world:try(function() return world:import(bytes).dead end))
    assert.equal(hash, world:hash())
  end)

  scenario("makes a world that saves and restores", function(world)
    local bytes = equip(world:spawn("hero"), "poison"):export()
    local other = elsewhere()
    other:import(bytes)
    other:import(bytes)
    world:restore(other:save())
    world:tick(5)
    other:tick(5)
    assert.equal(other:hash(), world:hash())
  end)
end)

describe("an import", function()
  scenario("refuses bytes that are cut, altered, foreign or a save", function(world)
    local bytes = equip(world:spawn("hero"), "poison"):export()
    for length = 0, #bytes - 1 do
      refused(world, function() world:import(bytes:sub(1, length)) end)
      local flipped = string.char((bytes:byte(length + 1) + 1) % 256)
      refused(world, function() world:import(bytes:sub(1, length) .. flipped .. bytes:sub(length + 2)) end)
    end
    refused(world, function() world:import(world:save()) end, "restore")
    refused(world, function() world:restore(bytes) end, "import")
    refused(world, function() world:import(bytes, { drop_mising = true }) end, "drop_missing")
  end)

  scenario("refuses what has no definition, or drops it and says so", function(world)
    local ann = world:spawn("hero", { stats = { luck = 1 } })
    ann:give("torch", { stowed = true })
    local bytes, other = equip(ann, "poison"):export(), gambeson.world()
    refused(other, function() other:import(bytes, { drop_missing = true }) end, "hero")
    other:template("hero", {})
    other:item("mail", {})
    refused(other, function() other:import(bytes) end, "drop_missing")
    local copy, dropped = other:import(bytes, { drop_missing = true })
    table.sort(dropped)
    assert.same({ "luck", "mana", "poison", "torch" }, dropped)
    assert.same({ "mail", {}, {} }, { names(copy:items()), copy:effects(), copy:stowed() })
  end)
end)

describe("formerly", function()
  local function renamed()
    local world = gambeson.world()
    world:stat("fortune", { formerly = { "luck" } })
    world:vital("spirit", { formerly = { "MANA" } })
    world:item("hauberk", { formerly = { "chain", "mail" }, charge = 100 })
    world:template("player", { formerly = { "hero" }, vitals = { spirit = {} } })
    return world
  end

  scenario("opens saves and exports that name the old definitions", function(world)
    local ann = world:spawn("hero", { stats = { luck = 2 } })
    ann:give("mail", { stowed = true, charge = 5 })
    ann.vitals.mana.value = 9
    local restored = renamed()
    restored:restore(world:save())
    for _, actor in ipairs({ restored:find(1), renamed():import(ann:export()) }) do
      assert.same({ "player", 2, 9 }, { actor.template, actor:stat("fortune"), actor.vitals.spirit.value })
      assert.same({ "hauberk", "hauberk" }, { names(actor:items()), names(actor:stowed()) })
    end
  end)

  scenario("is not inherited, and is no name to give by", function(world)
    local later = renamed()
    later:item("a_fine_hauberk", { extends = "hauberk" })
    assert.is_nil(later:describe("item", "a_fine_hauberk").formerly)
    local actor = later:import(world:spawn("hero"):export())
    assert.equal("hauberk", names(actor:items()))
    refused(later, function() actor:give("mail") end, "mail")
  end)

  scenario("yields to a definition that has the name now", function(world)
    local later = renamed()
    later:item("mail", {})
    assert.equal("mail", names(later:import(world:spawn("hero"):export()):items()))
  end)

  scenario("may merge two definitions into one", function(world)
    world:item("chain", {})
    local later = renamed()
    equip(world:spawn("hero"), "chain")
    later:restore(world:save())
    later:restore(later:save())
    assert.equal("hauberk hauberk", names(later:find(1):items()))
  end)

  scenario("is reported by check when two definitions claim one name", function(world)
    world:item("a", { formerly = { "old" } })
    world:item("b", { formerly = { "old" } })
    support.mentions(table.concat(world:check()), "old")
  end)
end)

describe("an export from a listener", function()
  for _, event in ipairs({ "damage", "death" }) do
    scenario("of " .. event .. " leaves out the effects that the death ends", function(world)
      local hero, bytes = equip(world:spawn(), "poison", "torch"), nil
      world:on(event, function(actor) bytes = actor:export() end)
      hero:hit(1000)
      local copy = world:import(bytes)
      assert.same({ true, "", "torch" }, { copy.dead, names(copy:effects()), names(copy:items()) })
    end)
  end

  scenario("of a give holds health to the max that the give leaves", function(world)
    world:item("rags", { blocks = { "mail" } })
    local hero, bytes = world:spawn("hero"), nil
    world:on("give", function() bytes = hero:export() end)
    hero:give("rags")
    assert.same({ 100, 100 }, { hero.health, world:import(bytes).health })
  end)
end)
