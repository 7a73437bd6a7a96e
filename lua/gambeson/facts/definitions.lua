-- How each field of a definition came to be, and what each mod did. Plain tables, for the prompt and the workbench.
local internal = require("gambeson.internal")
local script = require("gambeson.tools.script")
local text = require("gambeson.tools.text")

local definitions = {}

---@type gambeson.Kind[]
definitions.KINDS = { "template", "item", "effect", "damage_type", "vital", "stat", "skeleton", "rule" }

---One call of define or patch.
---@class gambeson.facts.Statement
---@field kind gambeson.Kind
---@field name string Of the definition.
---@field is_patch boolean
---@field origin string The mod, or "host" or "builtin".
---@field where string "file:line", or "" if it has no place.
---@field file string?
---@field line integer?
---@field fields table What it set.

---@class gambeson.facts.Change
---@field value any As it was written. `false` clears a field, a map is merged, and a hook is its "file:line".
---@field by gambeson.facts.Statement Its `name` is an ancestor's if the value is inherited.

---@class gambeson.facts.Field
---@field name string
---@field value any The present one; nil once it is cleared.
---@field is_hook boolean
---@field history gambeson.facts.Change[] Oldest first. Empty for a default.

---@class gambeson.facts.Definition
---@field kind gambeson.Kind
---@field name string
---@field fields gambeson.facts.Field[] By name.
---@field statements gambeson.facts.Statement[] Its own, in order: the first defines it.

---@param world gambeson.World
---@param kind gambeson.Kind
---@param name string
---@return gambeson.facts.Statement[]
local function statements_of(world, kind, name)
  local statements = {}
  for index, layer in ipairs(select(2, world:describe(kind, name)) or {}) do
    local file, line = script.split_place(layer.where or "")
    statements[index] = {
      kind = kind,
      name = name,
      is_patch = index > 1,
      origin = layer.origin,
      where = layer.where or "",
      file = file,
      line = line,
      fields = layer.fields,
    }
  end
  return statements
end

---Whether a value from `world:describe`, which gives a hook as its place, stands for a hook.
---@param key string
---@param value any
---@return boolean
function definitions.is_hook(key, value)
  if type(value) ~= "string" then return false end
  for _, event in ipairs(internal.events()) do
    if event.hook == key then return true end
  end
  return key:find(":", 1, true) ~= nil
end

---@param world gambeson.World
---@param kind gambeson.Kind
---@param name string
---@return table<string, gambeson.facts.Change[]>
local function histories_of(world, kind, name)
  local parent = assert(world:describe(kind, name)).extends
  local histories = parent and histories_of(world, kind, parent) or {}
  histories.extends, histories.formerly = nil, nil -- These are not inherited.
  for _, statement in ipairs(statements_of(world, kind, name)) do
    for written, value in pairs(statement.fields) do
      local key = written:lower() -- The name of a game's own hook ignores case.
      histories[key] = histories[key] or {}
      table.insert(histories[key], { value = value, by = statement })
    end
  end
  return histories
end

---@param world gambeson.World
---@param kind gambeson.Kind "item" finds an effect too
---@param name string
---@return gambeson.facts.Definition? definition nil if there is none
function definitions.get(world, kind, name)
  local values = world:describe(kind, name)
  if not values then return nil end
  local histories, by_key, fields = histories_of(world, kind, name), {}, {}
  for key, history in pairs(histories) do
    by_key[key] = { name = key, is_hook = false, history = history }
  end
  for key, value in pairs(values) do
    local history = histories[key:lower()] or {}
    by_key[key:lower()] = { name = key, value = value, is_hook = definitions.is_hook(key, value), history = history }
  end
  for index, key in ipairs(text.sorted_keys(by_key)) do
    fields[index] = by_key[key]
  end
  return { kind = kind, name = name, fields = fields, statements = statements_of(world, kind, name) }
end

---@param definition gambeson.facts.Definition
---@param name string
---@return gambeson.facts.Field?
function definitions.field(definition, name)
  for _, field in ipairs(definition.fields) do
    if field.name == name then return field end
  end
  return nil
end

---The definitions of every kind that have this name, in any case.
---@param world gambeson.World
---@param asked string
---@return gambeson.facts.Definition[]
function definitions.named(world, asked)
  local found = {}
  for _, kind in ipairs(definitions.KINDS) do
    for _, name in ipairs(world:names(kind)) do
      found[#found + 1] = name:lower() == asked:lower() and definitions.get(world, kind, name) or nil
    end
  end
  return found
end

---What a mod defines and patches, by kind and name.
---@param world gambeson.World
---@param origin string a mod's name, or "host" or "builtin"
---@return gambeson.facts.Statement[]
function definitions.statements_by(world, origin)
  local found = {}
  for _, kind in ipairs(definitions.KINDS) do
    for _, name in ipairs(world:names(kind)) do
      for _, statement in ipairs(statements_of(world, kind, name)) do
        found[#found + 1] = statement.origin:lower() == origin:lower() and statement or nil
      end
    end
  end
  return found
end

return definitions
