-- The names that a world knows, by category.
local definitions = require("gambeson.facts.definitions")
local internal = require("gambeson.internal")
local lexer = require("gambeson.tools.lexer")

local names = {}

names.KINDS = definitions.KINDS

---@param list string[]
---@param more string[]
local function append(list, more) table.move(more, 1, #more, #list + 1, list) end

---@param world gambeson.World
---@param kinds gambeson.Kind[]
---@return table[]
local function fields_of_all(world, kinds)
  local all = {}
  for _, kind in ipairs(kinds) do
    for _, name in ipairs(world:names(kind)) do
      all[#all + 1] = world:describe(kind, name)
    end
  end
  return all
end

---@type table<string, fun(world: gambeson.World): string[]>
local OTHER_CATEGORIES = {
  kind = function() return names.KINDS end,
  pack = function() return internal.packs() end,
  mod = function(world) return world:mods() end,
  actor = function(world)
    local list = {}
    for index, actor in ipairs(world:actors()) do
      list[index] = actor.name
    end
    return list
  end,
  bone = function(world)
    local list = {}
    for _, name in ipairs(world:names("skeleton")) do
      local skeleton = world:describe("skeleton", name) or {}
      for bone in pairs(skeleton.bones or {}) do
        list[#list + 1] = bone
      end
      for _, bones in pairs(skeleton.regions or {}) do
        append(list, bones)
      end
    end
    return list
  end,
  slot = function(world)
    local list = {}
    for _, fields in ipairs(fields_of_all(world, { "item", "effect" })) do
      list[#list + 1] = fields.slot
    end
    return list
  end,
  own_event = function(world)
    local list = {}
    for _, fields in ipairs(fields_of_all(world, { "item", "effect", "template", "rule" })) do
      for key in pairs(fields) do
        list[#list + 1] = key:find(":", 1, true) and key or nil
      end
    end
    return list
  end,
  event = function()
    local list = {}
    for _, event in ipairs(internal.events()) do
      list[#list + 1] = event.listener
    end
    return list
  end,
}

---@param world gambeson.World
---@param categories string[] kinds of definition, or keys of OTHER_CATEGORIES
---@return string[]
function names.of(world, categories)
  local list = {}
  for _, category in ipairs(categories) do
    append(
      list,
      OTHER_CATEGORIES[category] and OTHER_CATEGORIES[category](world) or world:names(category --[[@as gambeson.Kind]])
    )
  end
  return list
end

---Like `of`, without the names that could not stand as a table's key with no brackets.
---@param world gambeson.World
---@param categories string[]
---@return string[]
function names.as_keys(world, categories)
  local keys = {}
  for _, name in ipairs(names.of(world, categories)) do
    keys[#keys + 1] = lexer.is_name(name) and name or nil
  end
  return keys
end

return names
