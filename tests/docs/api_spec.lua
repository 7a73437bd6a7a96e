-- The API's description agrees with the real module, and with all that is made from it.
local gambeson = require("gambeson") -- first, as it makes the others loadable

local api = require("gambeson.api")
local blocks = require("tests.docs.blocks")
local help = require("gambeson.api.help")
local internal = require("gambeson.internal")
local markdown = require("tests.docs.markdown")
local tablex = require("pl.tablex")
local types = require("tests.docs.described_types")

local assert_type, assert_values = types.assert_type, types.assert_values

local KINDS = types.section("definition").kinds

local function sorted(list)
  table.sort(list)
  return list
end

local function names(entries, wanted)
  local list = {}
  for _, entry in ipairs(entries) do
    if not wanted or wanted(entry) then table.insert(list, entry.name) end
  end
  return sorted(list)
end

local function defaults(entries)
  local map = {}
  for _, entry in ipairs(entries) do
    map[entry.name] = entry.default
  end
  return map
end

describe("what is made from the description", function()
  for path, text in pairs(require("scripts.api.files")) do
    it(path, function() assert(markdown.read(path) == text, path .. " is stale: run scripts/generate-api") end)
  end

  it("the REPL's help", function()
    local typed, expected = {}, {}
    for index, name in ipairs(api.names()) do
      typed[index], expected[index] = "'.help " .. name .. "'", assert(help.text(name), name)
    end
    local succeeded, output = blocks.shell(("printf '%%s\\n' %s | gambeson"):format(table.concat(typed, " ")))
    assert(succeeded, output)
    for _, text in ipairs(expected) do
      assert(output:find(text, 1, true), "the REPL does not show:\n" .. text)
    end
  end)
end)

describe("the description", function()
  local world

  before_each(function() world = gambeson.world() end)

  for _, section in ipairs(api.sections) do
    if section.role == "module" then
      it("has the names of " .. section.name, function()
        local module = section.name == "gambeson" and gambeson or require("gambeson." .. section.name)
        assert.same(sorted(tablex.keys(module)), names(section.entries))
      end)
    elseif section.role == "object" then
      it("has the members of " .. section.name, function()
        assert.same(internal.members(section.name), {
          fields = names(section.entries, function(entry) return entry.kind == "field" end),
          writable = names(section.entries, function(entry) return entry.writable end),
          methods = names(section.entries, function(entry) return entry.kind == "method" end),
        })
      end)
    end
  end

  for _, kind in ipairs(KINDS) do
    it("has the fields, hooks and defaults of " .. kind, function()
      local entries = api.definition_entries(kind)
      assert.same(sorted(internal.definition_fields(kind)), names(entries))

      world[kind](world, "bare", {})
      local described = defaults(entries)
      described.vitals = kind == "template" and { health = {} } or nil -- a table, which the text explains
      assert.same(world:describe(kind, "bare"), described)
    end)
  end

  it("has the defaults of a world, a fall and a reaction", function()
    for name, default in pairs(defaults(types.section("World").entries)) do
      assert.equal(world[name], default, name)
    end
    world:template("bare", { fall = {}, reaction = {} })
    local template = world:describe("template", "bare")
    assert.same(template.fall, defaults(types.section("FallFields").entries))
    assert.same(template.reaction, defaults(types.section("ReactionFields").entries))
  end)

  it("has the fields of an offense and a defense", function()
    for field, class in pairs({ offense = "OffenseFields", defense = "DefenseFields" }) do
      for _, entry in ipairs(types.section(class).entries) do
        local samples, name = { string = "luck", number = 1, boolean = true }, field .. entry.name
        world:damage_type(name, { [field] = { { stat = "luck", [entry.name] = samples[entry.type] } } })
        assert_type(world:describe("damage_type", name)[field], class .. "[]", name)
      end
    end
  end)

  local function measure(target, attack, options)
    return require("gambeson.balance").run(world, { targets = { target }, attacks = { attack } }, options)
  end

  it(
    "has the fields of a balance report",
    function() assert_type(measure({}, { amount = 50 }), "BalanceRow[]", "rows") end
  )

  it("has members that a console has", function()
    local console = require("gambeson.repl").new({ world = world })
    for _, entry in ipairs(types.section("Repl").entries) do
      assert_type(console[entry.name], entry.type or "function", entry.path)
    end
  end)

  it("has every type that it mentions", function()
    local spelled = {}
    for _, section in ipairs(api.sections) do
      spelled[#spelled + 1] = section.alias
      for _, entry in ipairs(section.entries) do
        spelled[#spelled + 1] = entry.type
        for _, signature in ipairs(entry.signatures or {}) do
          spelled[#spelled + 1] = help.call(entry, signature)
        end
      end
    end
    for class in table.concat(spelled, " "):gmatch("%f[%w]%u%w+") do
      assert.equal(class, types.section(class).class)
    end
  end)

  it("has every kind of definition", function()
    assert.same(sorted(internal.kinds()), sorted(tablex.copy(KINDS)))
    assert.same(sorted(internal.kinds()), sorted(tablex.copy(require("gambeson.repl.names").KINDS)))
    for _, kind in ipairs(internal.kinds()) do
      assert_type(kind, "Kind", "a kind")
    end
  end)

  it("has every hook and every event", function()
    local hooks, events = {}, {}
    for _, event in ipairs(internal.events()) do
      hooks[#hooks + 1], events[#events + 1] = event.hook, event.listener
    end
    local function is_hook(entry) return entry.kind == "hook" or entry.name == "priority" or entry.name == "fall" end
    local described = tablex.makeset(names(api.definition_entries("item"), is_hook))
    described = tablex.union(described, tablex.makeset(names(api.definition_entries("template"), is_hook)))
    assert.same(sorted(hooks), sorted(tablex.keys(described)))
    assert.same(sorted(events), names(types.section("events").entries))
  end)

  -- A call's options are named after it: "SpawnOptions" are those of `spawn`.
  for _, section in ipairs(api.sections) do
    local call = section.role == "options" and section.title:match("^Options of %a+[:.](%a+)")
    if call and not section.title:find("balance") and not section.title:find("repl") then
      it(
        "has the options of " .. call,
        function() assert.same(sorted(internal.options(call)), names(section.entries)) end
      )
    end
  end

  for class, call in pairs({
    BalanceOptions = function() measure({}, { amount = 50 }) end,
    MatrixOptions = function() require("gambeson.balance").matrix({}) end,
    ReplOptions = function() require("gambeson.repl").new({ world = world }) end,
  }) do
    it("has the names of " .. class, function()
      local check = stub(require("gambeson.tools.text"), "check_options")
      finally(function() check:revert() end)
      call()
      assert.same(sorted(check.calls[1].vals[2]), names(types.section(class).entries))
    end)
  end

  for class, take in pairs({
    BalanceTarget = function(target) measure(target, { amount = 50 }) end,
    BalanceAttack = function(attack) measure({}, tablex.union({ amount = 50 }, attack)) end,
  }) do
    it("has only fields that are known to a " .. class, function()
      local function is_known(name)
        local taken, message = pcall(take, { [name] = 1 })
        return taken or not message:find("unknown field")
      end
      assert.is_false(is_known("nothing"))
      for _, name in ipairs(names(types.section(class).entries)) do
        assert.is_true(is_known(name), name)
      end
    end)
  end

  it("has the choices of each field that takes one of a few words", function()
    local offered = 0
    for _, kind in ipairs(KINDS) do
      for _, entry in ipairs(api.definition_entries(kind)) do
        local class = (entry.type or ""):match("^(%u%a+)%[?%]?$")
        local spelled = class and types.section(class).alias or entry.type or ""
        for word in spelled:gmatch('"(%a+)"') do
          offered = offered + 1
          world[kind](world, "choice" .. offered, { [entry.name] = entry.type:match("%[%]$") and { word } or word })
        end
      end
    end
    assert.is_true(offered > 0)
  end)

  local function play_every_event()
    world:skeleton("body", { bones = { head = 1 }, regions = { top = { "head" } } })
    world:patch("template", "default", { skeleton = "body", reaction = {}, items = { "spy" } })
    local victim, attacker = world:spawn(), world:spawn()
    victim:hit(10, "generic", "tail", attacker)
    victim:heal(50, { source = attacker })
    world:tick(1)
    victim:hit(500, "generic", "head", attacker)
    victim:revive()
    local spy = victim:item("spy")
    spy.locked = true
    spy:stow()
    spy.locked = nil
    victim:give("spy")
    spy:stow()
    spy:equip()
    spy:remove()
    victim:destroy()
  end

  it("has the arguments of every hook", function()
    local spy, called, described = { charge = 1, absorption = 50, breakable = false, every = 1 }, {}, {}
    for _, entry in ipairs(api.definition_entries("item")) do
      if entry.kind == "hook" then
        described[entry.name] = true
        spy[entry.name] = function(first, ...)
          assert_type(first, entry.section.first_param:match(": (.+)") or "Item", entry.name)
          assert_values(entry.signatures[1].params, entry.name, ...)
          called[entry.name] = true
          if entry.name == "absorb" then return first:soak((...).amount) end
        end
      end
    end
    world:item("spy", spy)
    world:on("warning", function() end)
    play_every_event()
    assert.same(described, called)
  end)

  it("has the arguments of every event", function()
    local heard, events = {}, types.section("events").entries
    for _, entry in ipairs(events) do
      world:on(entry.name, function(...)
        heard[entry.name] = heard[entry.name] or {}
        table.insert(heard[entry.name], table.pack(...))
      end)
    end
    world:item("spy", { charge = 1, absorption = 50, breakable = false, every = 1, on_tick = error })
    play_every_event()
    for _, entry in ipairs(events) do
      for _, arguments in ipairs(assert(heard[entry.name], entry.name .. " never fired")) do
        assert_values(entry.signatures[1].params, entry.name, table.unpack(arguments, 1, arguments.n))
      end
    end
  end)

  it("has the type of every field of every object", function()
    world:skeleton("body", { bones = { head = 2 }, regions = { top = { "head" } } })
    world:item("vest", { absorption = { fell = 1, default = 50 }, charge = 100, duration = 5 })
    world:template("dummy", { skeleton = "body", reaction = {}, team = "red" })
    local actor, source = world:spawn("dummy", { position = { 1, 2, 3 } }), world:spawn()
    local item = actor:give("vest", { source = source })
    local options = { bone = "head", source = source, item = item, direction = { 1, 0, 0 }, location = { 0, 0, 1 } }
    actor:hit(1, "generic", options)
    local hit = actor:preview({ generic = 500, fell = 5 }, options)

    for class, object in pairs({ World = world, Actor = actor, Vital = actor.vitals.health, Item = item, Hit = hit }) do
      for _, entry in ipairs(types.section(class).entries) do
        if entry.kind == "field" then assert_type(object[entry.name], entry.type, entry.path) end
      end
    end
    assert_values(api.find("world:describe")[1].signatures[1].returns, "describe", world:describe("item", "vest"))
  end)
end)
