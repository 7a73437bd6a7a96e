-- The balance report over the values of one field.
local balance = require("gambeson.balance")
local command = require("tests.cli.command")
local gambeson = require("gambeson")
local holds, lines = command.holds, command.lines

describe("gambeson balance --sweep", function()
  local folder

  before_each(function()
    folder = command.folder()
    folder:write(
      "plan.lua",
      [[world:item("vest", { absorption = 50, charge = 100, data = { weight = 3 } })
        local targets = { { name = "bare" }, { name = "=guard", items = { "vest" } } }
        return { targets = targets, attacks = { { amount = 17 } } }]]
    )
  end)
  after_each(function() folder:remove() end)

  local function output(arguments)
    local result = folder:run("balance plan.lua --sweep " .. arguments)
    assert.same({ "", 0 }, { result.err, result.status })
    return result.out
  end

  it("prints the ranges of equal result, for the pairs that change", function()
    local expected = lines(
      "Hits to kill by vest.absorption",
      "",
      "=guard against generic",
      "  20 to 26  8",
      "  27 to 34  9",
      "        35  10",
      "",
      "1 other pair stays the same."
    )
    assert.equal(expected, output("vest.absorption=20:35"))
    holds(output("vest.absorption=26:27 --within 8"), "26  8  100.0%", "27  9    0.0%")
    holds(output("vest.priority=1:3"), "changes no pair")
  end)

  it("writes a row for each value, with no drift in fractional steps", function()
    local values = {}
    for value in output("vest.cost=0.1:0.7:0.2 --csv"):gmatch("\n'=guard,generic,([^,]*)") do
      values[#values + 1] = value
    end
    assert.same({ "0.1", "0.3", "0.5", "0.7" }, values)
    holds(output("vest.cost=1:1.5:0.5 --decimal-comma"), "target;attack;value;hits_to_kill;", ";1,5;10;9;166,666667;")
  end)

  for request, message in pairs({
    ["vst.charge=1:2"] = "did you mean 'vest'?",
    ["vest.absorbtion=1:2"] = "did you mean 'absorption'?",
    ["vest.absorption.shoot=1:2"] = "unknown damage type 'shoot'",
    ["vest.data.wieght=1:2"] = "did you mean 'weight'?",
    ["vest.slot=1:2"] = "is not a number",
    ["vest.stats=1:2"] = "one of its keys",
    ["generic.defense.1.cap=1:2"] = "has no 'defense.1'",
    ["vest.absorption=0:150"] = "from 0 to 100, not 150",
    ["vest.charge=5"] = "FROM:TO",
    ["vest.charge=0,5:2"] = "FROM:TO",
    ["vest.charge=5:1"] = "lower value first",
    ["vest.charge=1:5:0"] = "above 0",
    ["vest.charge=0:1e9"] = "larger step",
    ["vest=1:2"] = "NAME.FIELD=FROM:TO",
    ["vest.charge=1:2 --against old.csv"] = "leave out",
    ["vest.charge=1:2 --sweep vest.cost=1:2"] = "one field at a time",
  }) do
    it("refuses " .. request, function()
      local result = folder:run("balance plan.lua --sweep " .. request)
      assert.same({ "", true }, { result.out, result.status ~= 0 })
      holds(result.err, message)
    end)
  end
end)

describe("balance.sweep", function()
  local world, plan

  before_each(function()
    world = gambeson.world()
    world:stat("armor", { base = 80 })
    world:damage_type("cut", { defense = { { stat = "armor", cap = 10 }, { stat = "armor", cap = 50 } } })
    world:skeleton("man", { bones = { ["arm.L"] = 1 } })
    world:template("guard.v2", { skeleton = "man" })
    plan = { targets = { { template = "guard.v2" } }, attacks = { { amount = 10, type = "cut", bone = "arm.L" } } }
  end)

  local function effective_healths(request)
    local found = {}
    for index, row in ipairs(balance.sweep(world, plan, request).pairs[1].rows) do
      found[index] = row.effective_health.mean
    end
    return found
  end

  it("reaches into maps and lists, under names with dots", function()
    assert.same({ 200, 400 }, effective_healths("cut.defense.1.cap=0:50:50"))
    assert.same({ 20, 40 }, effective_healths("guard.v2.vitals.health.max=9:18:9"))
    world:patch("damage_type", "cut", { defense = false })
    assert.same({ 100, 50 }, effective_healths("MAN.bones.arm.L=1:2"))
  end)

  it("asks for the kind when two definitions fit", function()
    world:vital("armor", {})
    assert.error_matches(function() effective_healths("armor.max=0:0") end, "stat.armor.max")
    assert.same({ 100 }, effective_healths("stat.armor.max=0:0"))
  end)

  it("leaves the rules and the living as they were, also after an error", function()
    local bystander = world:spawn("guard.v2")
    local function state() return { world:hash(), world:rules_hash(), world:mods(), bystander.health } end
    local before = state()
    effective_healths("health.max=10:20:10")
    assert.same(before, state())
    plan.attacks[1] = { run = function() error("jammed") end }
    assert.error_matches(function() effective_healths("health.max=10:20:10") end, "jammed")
    assert.same(before, state())
  end)
end)
