-- The hit that hooks get, and that scripts keep.
local expect = require("expect")
local equal = expect.equal
local cases = {}

local function keep_hits(world)
  local kept = {}
  world:on("hit", function(_, hit) kept[#kept + 1] = hit end)
  return kept
end

function cases.has_every_field(world)
  world:damage_type("fire", {})
  world:skeleton("body", { bones = { head = 2 }, regions = { top = { "head" } } })
  world:template("man", { skeleton = "body" })
  world:item("cap", { absorption = 50 })
  local target, ann, bob =
    world:spawn("man"), world:spawn("man", { name = "ann" }), world:spawn("man", { name = "bob" })
  local cap, kept = target:give("cap"), keep_hits(world)
  target:hit(10, nil, nil, bob)
  local options = { bone = "HEAD", source = ann, item = cap, impulse = 3, penetration = 50, data = { crit = true } }
  options.direction, options.location = { 1, 0, 0 }, { 0, 0, 7 }
  target:hit(100, "Fire", options)
  local hit = kept[2]
  expect.list({ hit.target, hit.source, hit.killer, hit.item, hit.type, hit.vital }, "man ann ann cap fire health")
  expect.list({ hit.raw, hit.absorbed, hit.amount, hit.dealt, hit.overkill, hit.left }, "100 50 150 95 55 0")
  expect.list({ hit.bone, hit.region, hit.direction.x, hit.location.z, hit.impulse }, "head top 1 7 3")
  expect.list({ hit.penetration, hit.depth, hit.killed, hit.rescued, hit.data.crit }, "50 0 true false true")
  expect.list(hit.assists, "bob")
  assert(hit:is("fire") and not hit:is("fell") and not (hit.blocked or hit.rescued_by or hit.steps))
end

function cases.is_one_value_through_all_its_hooks(world)
  local seen = {}
  world:item("lens", { absorption = 10, priority = function(_, hit) return hit.amount end })
  world:rule("watch", {
    before_armor = function(actor, hit)
      seen[1] = hit
      actor:armor() -- asks the priority hook about another hit
      collectgarbage()
    end,
    on_hit = function(_, hit) seen[2] = hit end,
  })
  local actor = world:spawn()
  actor:give("lens")
  actor:hit(10)
  assert(rawequal(seen[1], seen[2]))
  equal(seen[1].dealt, 9)
end

function cases.stays_itself_and_readable_when_kept(world)
  world:item("knife", {})
  local kept = keep_hits(world)
  for i = 1, 30 do
    local actor = world:spawn("default", { name = "n" .. i })
    world.trace = i % 5 == 0
    actor:hit(i, nil, { source = actor, item = actor:give("knife"), data = i % 3 == 0 and { i = i } or nil })
    actor:destroy()
    collectgarbage()
  end
  for i, hit in ipairs(kept) do
    expect.list(
      { hit.dealt, hit.target.id, hit.target, hit.target.valid, hit.item },
      ("%d %d n%d false knife"):format(i, i, i)
    )
    equal(hit.source, nil)
    equal(hit.data.i, i % 3 == 0 and i or nil)
    equal(pairs(hit.data)(hit.data), i % 3 == 0 and "i" or nil)
    equal(hit.steps ~= nil, i % 5 == 0)
    expect.contains(tostring(hit), "n" .. i)
  end
  expect.error(function() kept[1].data.late = true end, "finished")
  expect.error(function() kept[30].type = "fell" end, "finished")
  world:close()
  expect.error(function() return kept[1].dealt end, "closed")
  expect.contains(tostring(kept[1]), "closed")
end

local function as_text(value)
  if type(value) ~= "table" then return tostring(value) end
  local entries = {}
  for key, entry in pairs(value) do
    entries[#entries + 1] = key .. "=" .. as_text(entry)
  end
  table.sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end

local function all_fields(hit)
  local fields = { tostring(hit) }
  for _, name in ipairs(require("gambeson.internal").members("hit").fields) do
    fields[name] = hit[name]
  end
  return as_text(fields)
end

-- The latest hit is read from the core, and the earlier ones from their copies.
function cases.reads_the_same_once_it_has_been_copied(world)
  world:damage_type("fire", { impulse = 2 })
  world:skeleton("body", { bones = { head = 2 }, regions = { top = { "head" } } })
  world:template("man", { skeleton = "body" })
  world:item("cap", { absorption = 50 })
  world:item("feather", { rescue = function() return 1 end })
  local witch, helper = world:spawn(), world:spawn()
  local spider, kept, seen = world:spawn("default", { master = witch }), keep_hits(world), {}
  local options = {
    bone = "head",
    source = spider,
    item = witch:give("cap"),
    direction = { 1, 2 },
    location = { 3, 4, 5 },
    penetration = 10,
    flat_penetration = 1,
  }
  for _ = 1, 500 do
    local target = world:spawn("man", { name = ("n"):rep(world:random(63)), invulnerable = world:chance(10) })
    target:give(world:chance(70) and "cap" or "feather")
    target:hit(1, nil, nil, helper)
    local some = {}
    for _, key in ipairs({ "bone", "source", "item", "direction", "location", "penetration", "flat_penetration" }) do
      some[key] = world:chance(30) and options[key] or nil
    end
    local count = #kept
    target:hit({ generic = world:random(300), fire = world:chance(30) and 5 or nil }, some)
    if #kept > count then seen[kept[#kept]] = all_fields(kept[#kept]) end
  end
  helper:hit(1)
  local count = 0
  for hit, text in pairs(seen) do
    equal(all_fields(hit), text)
    count = count + 1
  end
  assert(count > 400, count)
end

function cases.a_previews_hooks_see_the_hit_that_it_returns(world)
  local seen = {}
  world:rule("echo", {
    on_hit = function(actor, hit)
      seen[#seen + 1] = hit
      if hit.depth < 2 then actor:hit(1) end
    end,
  })
  local hit = world:spawn():preview(5)
  assert(rawequal(seen[1], hit) and rawequal(hit.followups[2], hit.followups[2]))
  local last = hit.followups[2]
  hit, seen[1] = nil, nil
  collectgarbage()
  expect.list({ last.depth, last.dealt, seen[3].depth, hit }, "2 1 2")
end

function cases.is_given_back_to_the_core_when_dropped(world)
  local actor = world:spawn("default", { health = 1e9 })
  world:on("hit", function(_, hit) return hit end)
  local function memory_after_hits()
    for i = 1, 2000 do
      actor:hit(1, nil, { data = { i = i } })
      actor:preview(1)
      if i % 100 == 0 then collectgarbage() end
    end
    return world.memory
  end
  local before = memory_after_hits()
  assert(memory_after_hits() < before + 10000)
end

function cases.can_be_changed_only_in_the_allowed_ways(world)
  world:damage_type("fire", {})
  world:rule("ignite", {
    before_armor = function(_, hit)
      expect.error(function() hit.amount = 1 end, "return the new amount")
      expect.error(function() hit.dealt = 1 end, "read-only")
      hit.type, hit.data.lit = "fire", true
    end,
  })
  local hit = world:spawn():preview(5)
  expect.list({ hit.type, hit.data.lit }, "fire true")
end

function cases.a_preview_has_steps_and_followups(world)
  world:item("vest", { absorption = 50, charge = 4 })
  world:item("plate", { absorption = 50, on_hit = function(_, hit) hit.source:hit(2) end })
  world:item("feather", { rescue = function() return 1 end })
  local actor, enemy = world:spawn(), world:spawn()
  for _, name in ipairs({ "vest", "plate", "feather" }) do
    actor:give(name)
  end
  local hit = actor:preview(1000, nil, nil, enemy)
  local step, followup = hit.steps[1], hit.followups[1]
  expect.list(
    { step.step, step.by, step.origin, step.before, step.after, step.spent, step.broke },
    "armor vest host 1000 996 4 true"
  )
  equal(hit.rescued_by, "feather")
  equal(actor:preview(1, nil, nil, enemy).depth, 0)
  collectgarbage()
  expect.list({ followup.depth, followup.dealt, #followup.followups }, "1 2 0")
  world:patch("item", "vest", { absorb = error })
  expect.error(function() actor:preview(1, nil, nil, enemy) end, "vest")
end

return cases
