-- The odds of small random games, against playing every sequence of choices. The moves leave little trace, so that
-- branches are nearly equal, and each game reads only a little, so that the odds leave the rest out of their key.
-- GAMBESON_GAMES sets how many games it plays for each way of reading.

local gambeson = require("gambeson")
local sorted_keys = require("gambeson.tools.text").sorted_keys
local split = require("pl.utils").split

local GAMES = tonumber(os.getenv("GAMBESON_GAMES")) or 20
local ROUNDS = 5

local function define(world)
  world:vital("air", { max = 4, regen = 1, regen_delay = 2 })
  world:vital("blood", { max = 4, regen_delay = 3 })
  world:template("fighter", { vitals = { health = { max = 10 }, air = {}, blood = {} }, reaction = { recover = 3 } })
  world:template("troll", { vitals = { health = { max = 10, regen = 1 }, air = {}, blood = {} } })
  local function note(item) world.data.first = world.data.first or item.owner.name end
  world:item("torch", { on_remove = function(torch, why) return why == "expired" and note(torch) end })
  world:item("bead", {})
  world:effect("stun", { duration = 3 })
  world:effect("pulse", { every = 2, on_tick = function(pulse) pulse.data.on = not pulse.data.on end })
  world:effect("bomb", { duration = 2, on_remove = function(bomb) bomb.owner.data.burnt = true end })
end

local function hurt(actor, source, bone)
  local health = actor.health
  actor:hit(1, nil, bone, source)
  actor.health = health
end

-- Each takes the scene and two of its three actors.
local MOVES = {
  tick = function(s) s.world:tick(1) end,
  long_tick = function(s) s.world:tick(2) end,
  hit = function(_, a, b) hurt(a, b) end,
  head = function(_, a) hurt(a, nil, "head") end,
  foot = function(_, a) hurt(a, nil, "foot") end,
  wound = function(_, a) a.health = 7 end,
  heal = function(_, a) a:heal(10) end,
  gasp = function(_, a) a.vitals.air:remove(1) end,
  bleed = function(_, a) a.vitals.blood:remove(1) end,
  drain = function(_, a) a.vitals.air.drain = a.vitals.air.drain == 0 and 2 or 0 end,
  stun = function(_, a) a:give("stun") end,
  pulse = function(_, a) a:give("pulse") end,
  bomb = function(_, a, b) a:give("bomb", { source = b }) end,
  lose_bead = function(_, a) a:give("bead"):remove() end,
  swap_bead = function(_, a) return a:item("bead") and a:item("bead"):remove(), a:give("bead") end,
  equip = function(_, a) return a:item("torch"):stow() and a:stowed("torch")[1]:equip() end,
  lose_actor = function(s) s.world:spawn():destroy() end,
  swap_pet = function(s)
    if s.world:find("pet") then s.world:find("pet"):destroy() end
    s.world:spawn("default", { name = "pet" })
  end,
  pet_hit = function(s, a) hurt(a, s.world:find("pet")) end,
  narrow = function(s) s.world.assist_window = 1 end,
  import = function(s) s.world:import(s.flinching):destroy() end,
  pause = function(_, a) a.paused = not a.paused end,
  turn = function(_, a) a:tick(1) end,
  haste = function(_, a) a:give("pulse").every = a:item("pulse").every == 2 and 1 or 2 end,
  lock = function(_, a) a:item("torch").locked = not a:item("torch").locked end,
}

local function shown(value)
  if type(value) == "number" then return ("%.6f"):format(value) end
  return gambeson.type(value) and value.name or tostring(value)
end

local function all_shown(...)
  local texts = { ... }
  for index = 1, select("#", ...) do
    texts[index] = shown(texts[index])
  end
  return table.concat(texts, " ")
end

local function timers_of(actor)
  local texts = {}
  for index, effect in ipairs(actor:effects()) do
    texts[index] = all_shown(effect, effect.remaining, effect.every, effect.source, effect.data.on)
  end
  return table.concat(texts, " "), actor.data.burnt
end

local function death_of(scene, actor, source)
  actor:kill({ source = source })
  return scene.death
end

local function watch_deaths(scene)
  scene.world:rule("watch", { on_death = function(_, hit) scene.death = hit end })
end

-- Each ends a game. `moves` are those that it depends on, `start` those made before it, and `prepare` adds a rule.
local READINGS = {
  ["the time"] = { moves = "tick long_tick", read = function(s) return s.world.time end },
  ["vitals"] = {
    moves = "wound heal gasp drain pause turn",
    read = function(_, a) return a.health, a.vitals.air.value end,
  },
  ["vitals, later"] = {
    moves = "wound gasp drain pause turn",
    read = function(s, a) return s.world:tick(2), a.health, a.vitals.air.value end,
  },
  ["regen that starts later"] = {
    moves = "bleed",
    read = function(s, a)
      a.vitals.blood.regen = 1
      return s.world:tick(1), a.vitals.blood.value
    end,
  },
  ["a paused timer"] = { start = "pause", moves = "stun turn turn", read = function(_, a) return timers_of(a) end },
  ["timers"] = { moves = "stun pulse bomb haste pause turn", read = function(_, a) return timers_of(a) end },
  ["timers, later"] = {
    moves = "stun pulse bomb haste pause turn",
    read = function(s, a) return s.world:tick(1), timers_of(a) end,
  },
  ["the order of timers"] = {
    moves = "equip",
    read = function(s)
      for _, actor in ipairs(s.actors) do
        actor:item("torch").remaining = 1
      end
      return s.world:tick(1), s.world.data.first
    end,
  },
  ["last_hit"] = { moves = "head foot", read = function(_, a) return a.last_hit and a.last_hit.bone end },
  ["a lock"] = { moves = "lock equip", read = function(_, a) return a:item("torch"):stow() end },
  ["a reaction"] = {
    moves = "head foot pause turn",
    read = function(_, a) return a.reaction and a.reaction.bone, a.reaction and a.reaction.weight end,
  },
  ["a killer"] = {
    moves = "hit pet_hit narrow",
    prepare = watch_deaths,
    read = function(s, a) return death_of(s, a).killer end,
  },
  ["assists"] = {
    moves = "hit pet_hit narrow",
    prepare = watch_deaths,
    read = function(s, a) return death_of(s, a, a == s.actors[1] and s.actors[2] or s.actors[1]).assists[1] end,
  },
  ["a killer, in a wider window"] = {
    moves = "hit narrow",
    prepare = watch_deaths,
    read = function(s, a)
      s.world.assist_window = 5
      return death_of(s, a).killer
    end,
  },
  ["on_kill"] = {
    moves = "hit pet_hit",
    prepare = function(s)
      s.world:patch("template", "fighter", { on_kill = function(killer) s.world.data.killer = killer end })
    end,
    read = function(s, a) return a:kill(), s.world.data.killer end,
  },
  ["the next actor's id"] = { moves = "lose_actor swap_pet import", read = function(s) return s.world:spawn().id end },
  ["an actor as text"] = { moves = "lose_actor swap_pet", read = function(s) return tostring(s.world:find("pet")) end },
  ["find"] = { moves = "lose_actor swap_pet", read = function(s) return s.world:find(s.next_id + 1) end },
  ["an item's id"] = { moves = "lose_bead swap_bead", read = function(_, a) return a:give("bead").id end },
  ["find_item"] = { moves = "lose_bead swap_bead", read = function(s, a) return a:find_item(s.next_item + 1) end },
  ["an export"] = { moves = "head foot gasp stun pause turn", read = function(_, a) return a:export() end },
  ["the hash"] = { moves = "hit wound lose_bead", read = function(s) return s.world:hash() end },
  ["a save"] = { moves = "hit wound lose_bead", read = function(s) return s.world:save() end },
  ["an id, in odds of its own"] = {
    moves = "lose_actor swap_pet",
    read = function(s)
      return s.world:odds(function() return s.world:spawn().id end).mean
    end,
  },
}

-- Returns a world, and a function that makes a choice in it. Choice 1 gives a result, and the others make moves.
local function random_game(seed, reading)
  local dice = gambeson.world({ seed = seed })
  local function pick(list) return list[dice:random(#list)] end
  local world = gambeson.world({ assist_window = 2 })
  define(world)
  local scene = { world = world, actors = {} }
  if reading.prepare then reading.prepare(scene) end
  for index, name in ipairs({ "ann", "bob", "cat" }) do
    scene.actors[index] = world:spawn(pick({ "fighter", "fighter", "troll" }), { name = name })
    scene.actors[index]:give("torch")
  end
  local subject = pick(scene.actors)

  local function random_move()
    local kind = dice:random(6)
    local names = kind <= 3 and split(reading.moves) or kind <= 5 and { "tick", "long_tick" } or sorted_keys(MOVES)
    local move = MOVES[pick(names)]
    local a, b = dice:chance(60) and subject or pick(scene.actors), pick(scene.actors)
    return function() move(scene, a, b) end
  end
  world:try(function()
    hurt(subject, nil, "head")
    world:tick(2)
    scene.flinching = subject:export()
  end)
  for _, name in ipairs(split(reading.start or "")) do
    MOVES[name](scene, subject)
  end
  for _ = 1, dice:random(0, 4) do
    random_move()()
  end
  world:try(function()
    scene.next_id, scene.next_item = world:spawn().id, world:spawn():give("bead").id
  end)

  local choices = { function() return all_shown(reading.read(scene, subject)) end }
  for index = 2, 4 do
    local first, second = random_move(), dice:chance(50) and random_move()
    choices[index] = function()
      first()
      if second then second() end
    end
  end
  return world, choices
end

local function play_every_sequence(world, choices)
  local chances, ends = {}, {}
  local function play(round, chance)
    for _, choice in ipairs(choices) do
      world:try(function()
        local result = choice()
        if result then
          chances[result], ends[round] = (chances[result] or 0) + chance, (ends[round] or 0) + chance
        elseif round < ROUNDS then
          play(round + 1, chance / #choices)
        end
      end)
    end
  end
  play(1, 1 / #choices)
  return chances, ends
end

for name, reading in pairs(READINGS) do
  it("the odds of a random game that reads " .. name .. " are those of playing every sequence", function()
    local merged = 0
    for seed = 1, GAMES do
      local world, choices = random_game(seed, reading)
      -- Four equal choices make every sum exact.
      local chances, ends = play_every_sequence(world, choices)
      for _, repeats in ipairs({ false, true }) do
        local calls = 0
        local odds = world:odds(function()
          calls = calls + 1
          return choices[world:random(#choices)]()
        end, { rounds = ROUNDS, repeats = repeats })
        local game = ("seed %d, repeats = %s"):format(seed, tostring(repeats))
        assert.same(
          { true, chances, ends, 0.75 ^ ROUNDS },
          { odds.exact, odds.chances, odds.ends, odds.unfinished },
          game
        )
        merged = merged + (calls < 4 * (3 ^ ROUNDS - 1) / 2 and 1 or 0)
      end
      world:close()
    end
    assert.is_true(merged > GAMES)
  end)
end
