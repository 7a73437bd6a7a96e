-- A definition's history and code.
local Session = require("workbench.session")
local definitions = require("gambeson.facts.definitions")
local numbers = require("gambeson.tools.numbers")
local source = require("gambeson.facts.source")
local text = require("gambeson.tools.text")

local definition = {}

-- The kind that each step names, where several kinds share a name.
local KIND_OF_STEP = { armor = "item", bone = "skeleton", offense = "stat", defense = "stat" }

---@param value any
---@return string
local function spelled(value)
  if type(value) ~= "table" then return numbers.tostring(value) end
  local entries = {}
  for index, key in ipairs(value[1] ~= nil and value or text.sorted_keys(value)) do
    entries[index] = value[1] ~= nil and spelled(key) or key .. " = " .. spelled(value[key])
  end
  return "{ " .. table.concat(entries, ", ") .. " }"
end

---@param found gambeson.facts.Definition
---@return table[] fields those that were written
local function fields_of(found)
  local fields = {}
  for _, field in ipairs(found.fields) do
    local history = {}
    for index, change in ipairs(field.name ~= "description" and field.history or {}) do
      history[index] = {
        value = definitions.is_hook(field.name, change.value) and "function" or spelled(change.value),
        origin = change.by.origin,
        inherited_from = change.by.name ~= found.name and change.by.name or nil,
        file = change.by.file,
        line = change.by.line,
      }
    end
    fields[#fields + 1] = history[1] and { name = field.name, history = history }
  end
  return fields
end

---@param rules workbench.Rules
---@param takes {name: string, step: string?}
---@return table
function definition.define(rules, takes)
  local session <close> = Session.open_sound(rules)
  local named = definitions.named(session.world, takes.name)
  local found, code = named[1], {}
  if not found then return {} end
  for _, other in ipairs(named) do
    if other.kind == KIND_OF_STEP[takes.step] then found = other end
  end
  for _, hook in ipairs(source.hooks(session.world, found)) do
    local title = hook.name .. (hook.is_replaced and " (replaced)" or "")
    code[#code + 1] = hook.code and { title = title, text = hook.code, file = hook.file, line = hook.line }
  end
  return {
    definition = {
      kind = found.kind:gsub("_", " "),
      name = found.name,
      description = (definitions.field(found, "description") or {}).value,
      fields = fields_of(found),
      code = code,
    },
  }
end

return definition
