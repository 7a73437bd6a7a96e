local dir = require("pl.dir")
local gambeson = require("gambeson")
local support = require("tests.scenarios.support")

local messages = support.messages

describe("the packs and example mods", function()
  local first, second = "ut99", "last_template"
  for _, packs in ipairs({ { first }, { second }, { first, second }, { second, first } }) do
    support.scenarios(packs)("load as " .. table.concat(packs, ", ") .. " with no slips", function(world)
      assert.same(packs, world:mods())
      assert.same({}, world:check())
    end)
  end

  it("all load together with no slips or warnings, and describe each definition", function()
    local world = gambeson.world()
    local warnings = messages(world, "warning")
    world:use("last_template")
    world:load_all("scripts/mods")
    assert.equal(#dir.getdirectories("scripts/mods") + 2, #world:mods())
    assert.same({}, world:check())
    assert.same({}, warnings)
    for _, kind in ipairs({ "vital", "damage_type", "skeleton", "item", "effect", "template", "stat" }) do
      for _, name in ipairs(world:names(kind)) do
        local fields, layers = world:describe(kind, name)
        if layers[#layers].origin ~= "builtin" then assert.matches("%w", fields.description, name) end
      end
    end
  end)
end)
