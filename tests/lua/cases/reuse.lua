-- One userdata stands for hit after hit, unless a hook could keep it.
local expect = require("expect")
local cases = {}

-- Each body gets hold of `hit` by another instruction. `spy` is a table whose metamethods keep their operands.
local WAYS_TO_KEEP = {
  "keep(hit)",
  "return keep(hit)",
  "local copy = hit keep(copy)",
  "local either = hit or 1 keep(either)",
  "last = hit keep(last)",
  "global = hit keep(global)",
  "local box = {} box[1] = hit keep(box[1])",
  "local box = {} box.hit = hit keep(box.hit)",
  "local box = {} box[actor] = hit keep(box[actor])",
  "local box = { hit } keep(box[1])",
  "local set = {} set[hit] = true keep((next(set)))",
  "local _ = spy[hit]",
  "local _ = spy + hit",
  "local _ = hit * spy",
  "local _ = hit < spy",
  "local _ = spy <= hit",
  "local _ = hit .. spy",
  "local _ = hit == spy_userdata",
  "local _ = hit + 1",
  "local _ = hit * 0.5",
  "local _ = hit < 1",
  "local _ = hit <= 1",
  "local _ = hit > 1",
  "local _ = hit >= 1",
  "hit:type()",
  "hit:amount()",
  "hit:bone()",
  "hit:killed()",
  "local _ = hit:is('generic') and 0.5 + 2 ^ 60 // 1e6 hit:vital()",
  "local _ = '" .. ("long"):rep(2000) .. "' hit:type()",
  "for kept in function() return hit end do keep(kept) break end",
  "pcall(function() keep(hit) end)",
  ("actor.health = actor.health "):rep(600) .. "keep(hit)",
}

local function make_listener(body, kept)
  local function keep(left, right) kept[#kept + 1] = gambeson.type(left) == "hit" and left or right end
  local metamethods = { __gc = function() end }
  for name in ("index add mul lt le concat eq"):gmatch("%S+") do
    metamethods["__" .. name] = keep
  end
  metamethods.__call = keep
  debug.setmetatable(0, metamethods)
  debug.setmetatable(nil, { __call = keep })
  debug.setmetatable(false, { __call = keep })
  getmetatable("").__call = keep
  local source = "local keep, spy, spy_userdata, last = ... return function(actor, hit) %s end"
  local chunk = assert(load(source:format(body), "=listener", "t", setmetatable({}, { __index = _G })))
  local file = io.tmpfile()
  file:close()
  return chunk(keep, setmetatable({}, metamethods), debug.setmetatable(file, metamethods))
end

local function hit_up_to(actor, last_amount)
  for amount = 1, last_amount do
    actor:hit(amount)
  end
end

function cases.a_hit_that_is_kept_in_any_way_stays_as_it_was(world)
  for _, body in ipairs(WAYS_TO_KEEP) do
    local actor, kept = world:spawn(), {}
    actor:on("hit", function(_, hit) assert(hit.dealt > 0) end)
    actor:on("hit", make_listener(body, kept))
    hit_up_to(actor, 4)
    local dealt = {}
    for i, hit in ipairs(kept) do
      dealt[i] = hit.dealt
    end
    expect.equal(body .. ": " .. table.concat(dealt, " "), body .. ": 1 2 3 4")
  end
  debug.setmetatable(nil, nil)
  debug.setmetatable(false, nil)
  getmetatable("").__call = nil
end

function cases.a_hit_stays_as_it_was_while_its_data_is_kept(world)
  local actor, kept = world:spawn(), {}
  world:rule("mark", { before_armor = function(_, hit) hit.data.raw = hit.raw end })
  actor:on("hit", function(_, hit) kept[#kept + 1] = hit.data end)
  hit_up_to(actor, 3)
  expect.list({ kept[1].raw, kept[2].raw, kept[3].raw }, "1 2 3")
end

function cases.a_hit_that_an_inherited_hook_keeps_stays_as_it_was(world)
  local kept = {}
  world:template("parent", { on_hit = function(_, hit) kept[#kept + 1] = hit end })
  world:template(
    "child",
    { extends = "parent", on_hit = function(_, hit) return hit.dealt > 0 and world:inherited() end }
  )
  local actor = world:spawn("child")
  hit_up_to(actor, 3)
  expect.list({ kept[1].dealt, kept[2].dealt, kept[3].dealt }, "1 2 3")
end

function cases.hooks_that_only_read_a_hit_make_no_garbage(world)
  local total = 0
  world:effect("burn", { every = 1, tick_damage = 1 })
  world:template("giant", { vitals = { health = { max = 1e6 } }, items = { "burn" } })
  world:rule("double", {
    attack = function(_, hit)
      if hit and hit.raw ~= 0.5 and hit.raw ~= 1 << 40 and hit:is("generic") then
        return hit:amount_of("generic") * 2
      end
    end,
  })
  world:on("damage", function(_, hit) total = total + hit.dealt end)
  local giant = world:spawn("giant")
  local function play(seconds)
    for _ = 1, seconds do
      giant:hit(1, "generic", nil, giant)
      world:tick(1)
    end
  end

  collectgarbage("stop")
  play(2)
  local before = collectgarbage("count")
  play(100)
  expect.equal(collectgarbage("count"), before)
  expect.equal(total, 102 * 3)
end

return cases
