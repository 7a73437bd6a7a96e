local support = require("tests.scenarios.support")

local equip, names = support.equip, support.names
local scenario = support.scenarios()

-- Unreal Tournament's sort, on its own linked lists. The inventory chain starts at the newest item, and each link
-- puts itself into the sorted list of those behind it.
local function sort_chain(link, priority_of)
  if not link then return nil end
  local first = sort_chain(link.older, priority_of)
  local priority = priority_of(link)
  if not priority then return first end
  if not first or first.priority < priority then return { link = link, priority = priority, next = first } end
  local before = first
  while before.next and before.next.priority > priority do
    before = before.next
  end
  before.next = { link = link, priority = priority, next = before.next }
  return first
end

-- The game's ArmorAbsorbDamage, in integers.
local function absorb(link, damage, damage_type)
  if link.protects == damage_type then return 0 end
  if damage_type == "drowned" then return damage end
  local taken = math.min(math.floor(damage * link.absorption / 100), link.charge)
  link.charge = link.charge - taken
  return damage - taken
end

local function model_order(chain, damage_type)
  local order = {}
  local node = sort_chain(chain, function(link)
    if link.is_armor and link.charge > 0 then return link.protects == damage_type and 1000000 or link.priority end
  end)
  while node do
    order[#order + 1], node = node.link, node.next
  end
  return order
end

describe("sorting armor", function()
  scenario("agrees with a model of the game on random inventories, pickups, losses and hits", function(world)
    math.randomseed(1999)
    local types, kinds = { "generic", "burned", "corroded", "drowned" }, {}
    world:damage_type("burned", {})
    world:damage_type("corroded", {})
    for i = 1, 40 do
      local kind = { name = "k" .. i, is_armor = i % 5 ~= 0, priority = math.random(-1, 2) }
      kind.absorption, kind.charge = math.random(5, 60), math.random(5, 80)
      kind.protects = kind.is_armor and i % 4 == 0 and types[math.random(2, 3)] or nil
      kinds[i] = kind
      world:item(kind.name, {
        absorption = kind.is_armor and kind.absorption or nil,
        charge = kind.charge,
        priority = i % 7 == 0 and function() return kind.priority end or kind.priority,
        protects = { kind.protects },
        rounding = "down",
        stacking = "separate",
      })
    end

    for _ = 1, 150 do
      local actor, chain = world:spawn("default", { health = 1e6 }), nil
      for _ = 1, 12 do
        for _ = 1, math.random(0, 3) do
          local kind = kinds[math.random(#kinds)]
          chain = setmetatable({ older = chain, item = actor:give(kind.name) }, { __index = kind })
        end
        if chain and math.random(6) == 1 then
          if chain.item.valid then chain.item:remove() end
          chain = chain.older
        end

        local damage_type, damage = types[math.random(#types)], math.random(120)
        local order, left = model_order(chain, damage_type), damage
        if damage_type ~= "drowned" then assert.equal(names(order), names(actor:armor(damage_type))) end
        for _, link in ipairs(order) do
          if left > 0 then left = absorb(link, left, damage_type) end
        end
        assert.equal(left, actor:hit(damage, damage_type))
        for _, link in ipairs(order) do
          assert.equal(link.charge, link.item.valid and link.item.charge or 0)
        end
      end
    end
  end)

  scenario("puts a tie behind the head, and ahead of other equals", function(world)
    for _, name in ipairs({ "A", "B", "C", "D" }) do
      world:item(name, { absorption = 10 })
    end
    assert.equal("A C B", names(equip(world:spawn(), "A", "B", "C"):armor()))
    assert.equal("A D C B", names(equip(world:spawn(), "A", "B", "C", "D"):armor()))
  end)

  scenario("takes what has absorption, protects or an absorb hook, effects too", function(world)
    world:item("a", { absorption = 0, priority = 3 })
    world:item("b", { protects = { "fell" }, priority = 2 })
    world:effect("c", { absorb = function() end, priority = 1 })
    world:item("trinket", { priority = 9 })
    local actor = equip(world:spawn(), "trinket", "c", "b", "a")
    assert.equal("a b c", names(actor:armor("generic")))
    assert.equal(10, actor:hit(10))
  end)

  scenario("gives a protecting item a priority of 1,000,000", function(world)
    world:item("below", { absorption = 1, priority = 999999 })
    world:item("above", { absorption = 1, priority = 1000001 })
    world:item("boots", { protects = { "fell" }, priority = -5 })
    local actor = equip(world:spawn(), "below", "above", "boots")
    assert.equal("above boots below", names(actor:armor("fell")))
    assert.equal("above below boots", names(actor:armor("generic")))
  end)

  scenario("asks priority hooks oldest first, with the amount before any armor", function(world)
    local log = support.log()
    local function ask(item, hit)
      log.add(item.name, hit.amount)
      return hit.amount >= 40 and item.data.priority or nil
    end
    world:item("old", { absorption = 50, priority = ask, data = { priority = 1 } })
    world:item("new", { absorption = 50, priority = ask, data = { priority = 2 } })
    local actor = equip(world:spawn(), "old", "new")
    assert.equal(10, actor:hit(40))
    assert.equal(39, actor:hit(39))
    assert.equal("old 40, new 40, old 39, new 39", log.take())
  end)

  scenario("takes, for a bypassing type, only what protects against it or ignores the bypass", function(world)
    world:item("vest", { absorption = 50, priority = 9 })
    world:item("charm", { absorption = 50, ignore_bypass = true })
    world:item("scuba", { protects = { "drowned" } })
    local actor = equip(world:spawn(), "vest", "charm")
    assert.equal(5, actor:hit(10, "drowned"))
    assert.equal("scuba charm", names(equip(actor, "scuba"):armor("drowned")))
    assert.equal(0, actor:hit(10, "drowned"))
  end)

  scenario("takes only what covers the bone, its region, or no_bone", function(world)
    world:skeleton("body", { bones = { head = 1, shin = 1, tail = 1 }, regions = { legs = { "shin" } } })
    world:template("lizard", { skeleton = "body" })
    world:item("helm", { absorption = 50, covers = { "HEAD" }, protects = { "fell" } })
    world:item("greaves", { absorption = 50, covers = { "legs", "no_bone" } })
    local lizard = equip(world:spawn("lizard"), "helm", "greaves")
    assert.equal("helm", names(lizard:armor("generic", "head")))
    assert.equal("greaves", names(lizard:armor("generic", "shin")))
    assert.equal("greaves", names(lizard:armor("fell")))
    assert.same({ 10, 5, 10 }, { lizard:hit(10, "fell", "tail"), lizard:hit(10), (lizard:hit(10, nil, "tail")) })
  end)

  scenario("follows each change of priority or absorption between hits", function(world)
    world:item("flat", { priority = 1, absorb = function(_, hit) return hit.amount - 10 end })
    world:item("half", { priority = 2, absorption = 50 })
    world:item("rag", {})
    local actor = equip(world:spawn(), "flat", "half", "rag")
    assert.equal(10, actor:hit(40))
    world:patch("item", "half", { priority = 0 })
    assert.equal(15, actor:hit(40))
    actor:item("half").priority = 5
    assert.equal(10, actor:hit(40))
    actor:item("rag").absorption = 50
    assert.equal(5, actor:hit(40))
  end)
end)

scenario("a template chooses which of equal armor absorbs first, and a patch reorders what is worn", function(world)
  for _, name in ipairs({ "A", "B", "C" }) do
    world:item(name, { absorption = 100, charge = 10 })
  end
  local actor = equip(world:spawn(), "A", "B", "C")
  for ties, order in pairs({ unreal = "A C B", oldest = "A B C", newest = "C B A" }) do
    world:patch("template", "default", { armor_ties = ties })
    assert.equal(order, names(actor:armor()))
    actor:hit(1)
    assert.equal(order:sub(1, 1), actor:preview(1).steps[1].by)
  end
end)
