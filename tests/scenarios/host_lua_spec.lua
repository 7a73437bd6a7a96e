-- What must hold alike on each Lua that can host the library.
local gambeson = require("gambeson")

local function collect()
  for _ = 1, 2 do
    collectgarbage()
  end
end

-- LuaJIT finalizes no tables.
local function on_collection(action)
  local newproxy = rawget(_G, "newproxy")
  if not newproxy then return setmetatable({}, { __gc = action }) end
  getmetatable(newproxy(true)).__gc = action
end

-- Returns the value that the collector's parameter had.
local function tune_collector(parameter, value)
  if _VERSION == "Lua 5.5" then return collectgarbage("param", parameter, value) end
  return collectgarbage("set" .. parameter, value)
end

describe("a host's Lua", function()
  local world
  before_each(function()
    world = gambeson.world()
    world:item("ring", {})
  end)

  it("shows a warning that nobody listens to on standard error", function()
    local script = os.tmpname()
    finally(function() os.remove(script) end)
    require("pl.utils").writefile(
      script,
      [[
      if warn then warn("@on") end
      local world = require("gambeson").world()
      world:skeleton("blob", { bones = { core = 1 } })
      world:template("slime", { skeleton = "blob" })
      world:spawn("slime"):hit(1, nil, "tail")
      world:load({ name = "typo", files = { ["init.lua"] = "", ["mod.conf"] = "titel = A" } })
      world:on("warning", function() end)
      world:spawn("slime"):hit(1, nil, "wing")]]
    )
    local quote = require("pl.utils").quote_arg
    local _, _, printed, errors = require("pl.utils").executeex(quote({ arg[-1], script }))
    assert.equal("", printed)
    assert.matches("^[^\n]*warning: bone 'tail'[^\n]*\n[^\n]*warning: [^\n]*'titel'[^\n]*\n$", errors)
  end)

  describe("traces a failure back through helpers", function()
    local CODE = [[
      local world = ... or world
      local function inner(actor) FAILURE end
      local function outer(actor)
        inner(actor)
      end
      world:rule("r", { on_hit = function(actor, hit)
        outer(actor)
      end })
      world:on("spawn", function(actor)
        if actor.name == "heard" then outer(actor) end
      end)]]

    local function failure_of(action)
      local succeeded, message = pcall(action)
      assert.is_false(succeeded)
      return message
    end

    for failure, traceback in pairs({
      ["error('oops')"] = "init.lua:2: oops (traceback: m/init.lua:4, m/init.lua:N)",
      ["actor:give('rnig')"] = "'ring'?) (traceback: m/init.lua:4, m/init.lua:N)",
      ["error('oops', 2)"] = "init.lua:4: oops (traceback: m/init.lua:2, m/init.lua:N)",
      ["error('oops', 0)"] = "oops (traceback: m/init.lua:2, m/init.lua:4, m/init.lua:N)",
    }) do
      local code = CODE:gsub("FAILURE", failure)
      for place, run in pairs({
        ["the host"] = function() assert(load(code, "@m/init.lua"))(world) end,
        ["a mod"] = function() world:load({ name = "m", files = { ["init.lua"] = code } }) end,
      }) do
        it("of " .. failure .. " in " .. place, function()
          run()
          local actor = world:spawn()
          for _ = 1, 2 do -- The second call finds its arguments ready.
            assert.matches(traceback:gsub("N", "7") .. "", failure_of(function() actor:hit(1) end), 1, true)
          end
          local heard = failure_of(function() world:spawn("default", { name = "heard" }) end)
          assert.matches(traceback:gsub("N", "10") .. "", heard, 1, true)
        end)
      end
    end

    it("while a mod loads, and when it is cut off", function()
      world.mod_instructions = 1e5
      for failure, words in pairs({ ["error('oops')"] = "oops", ["while true do end"] = "(100000)" }) do
        local files = { ["init.lua"] = CODE:gsub("FAILURE", failure) .. "\nouter()" }
        local message = failure_of(function() world:load({ name = "m", files = files }) end)
        assert.matches(words .. " (traceback: m/init.lua:4, m/init.lua:12)", message, 1, true)
      end
    end)

    it("but not far, and not where there is none", function()
      local function dive(depth) return depth == 0 and error("oops", 0) or 1 + dive(depth - 1) end
      local depth = 100
      world:rule("deep", { on_hit = function() return depth and 1 + dive(depth) or error("oops", 0) end })
      local actor = world:spawn()
      assert.matches("oops %(traceback: .*, %.%.%.%)$", failure_of(function() actor:hit(1) end))
      depth = nil
      assert.matches("oops$", failure_of(function() actor:hit(1) end))
    end)
  end)

  it("walks our maps and its own tables with gambeson.pairs", function()
    local actor = world:spawn("default", { data = { b = 2, a = 1 } })
    local function copy(map)
      local entries = {}
      for key, value in gambeson.pairs(map) do
        entries[#entries + 1] = key .. "=" .. tostring(value)
      end
      return table.concat(entries, " ")
    end
    assert.equal("a=1 b=2", copy(actor.data))
    assert.equal("health=vital 'health'", copy(actor.vitals))
    assert.equal("1=x 2=y", copy({ "x", "y" }))
    assert.error_matches(function() gambeson.pairs(actor) end, "must be a table, or a map")
    assert.error_matches(function() gambeson.pairs() end, "must be a table, or a map")
  end)

  it("keeps the handles of the living in a weak table, and only those", function()
    local notes = setmetatable({}, { __mode = "k" })
    local function note()
      local actor = world:spawn()
      notes[actor], notes[actor:give("ring")] = "actor", "item"
    end
    note()
    collect()
    world:try(function()
      world:find(1):destroy()
      collect()
      world:spawn():give("ring")
      collect()
    end)
    collect()
    assert.same({ "actor", "item" }, { notes[world:find(1)], notes[world:find(1):item("ring")] })
    world:find(1):destroy()
    collect()
    assert.is_nil(next(notes))
  end)

  it("keeps a handle again once a restore has brought its actor back", function()
    local notes, held = setmetatable({}, { __mode = "k" }), { world:spawn() }
    held[2], held[3] = held[1]:give("ring"), held[1]:give("ring", { stowed = true })
    for i, handle in ipairs(held) do
      notes[handle] = i
    end
    local save = world:save()
    held[1]:destroy()
    collect()
    world:restore(save)
    held[1], held[2], held[3] = nil, nil, nil
    collect()
    local actor = world:find(1)
    assert.same({ 1, 2, 3 }, { notes[actor], notes[actor:item("ring")], notes[actor:stowed()[1]] })
  end)

  it("tells apart the actors that one slot has held", function()
    local first = world:spawn()
    first:destroy()
    local second = world:spawn()
    assert.same({ false, false, true }, { first == second, first.valid, second.valid })
  end)

  it("gets whole saves and data while finalizers change them", function()
    local actor, is_over, strikes = world:spawn(), false, 0
    local function meddle()
      if is_over then return end
      strikes = strikes + 1
      actor.data.text = tostring(strikes % 10):rep(100 + strikes % 7 * 100)
      world:save()
      on_collection(meddle)
    end
    finally(function() is_over = true end)
    meddle()
    local other = gambeson.world()
    other:item("ring", {})
    local pause, speed = tune_collector("pause", 0), tune_collector("stepmul", 1000)
    local succeeded, message = pcall(function()
      while strikes < 30 do
        other:restore(world:save(), {}) -- LuaJIT reuses equal strings, so the table is the only garbage
        local text = actor.data.text
        assert(text == text:sub(1, 1):rep(#text), text)
      end
    end)
    tune_collector("pause", pause)
    tune_collector("stepmul", speed)
    assert(succeeded, message)
  end)

  it("collects a world that nothing holds, and no world that a hit holds", function()
    local worlds, hits = setmetatable({}, { __mode = "k" }), {}
    local function make(keeps_hit)
      local made = gambeson.world()
      made:on("hit", function(_, hit) hits[1] = keeps_hit and made and hit or hits[1] end)
      made:spawn():hit(7)
      worlds[made] = keeps_hit
    end
    make(false)
    make(true)
    collect()
    collect()
    local survivor, kept_hit = next(worlds)
    assert.same({ true, 7 }, { kept_hit, hits[1].dealt })
    assert.is_nil(next(worlds, survivor))
  end)

  it("opens the tools without require", function()
    local open = package.preload["gambeson.balance"]
    local real_require, loaded = require, {}
    for name, module in pairs(package.loaded) do
      if name:find("^gambeson%.") then loaded[name] = module end
    end
    for name in pairs(loaded) do
      package.loaded[name] = nil
    end
    rawset(_G, "require", nil)
    local succeeded, balance = pcall(open)
    rawset(_G, "require", real_require)
    for name, module in pairs(loaded) do
      package.loaded[name] = module
    end
    assert(succeeded, balance)
    assert.is_table(balance)
  end)
end)
