-- Makes the LuaLS definitions from the API's description.
local api = require("gambeson.api")
local help = require("gambeson.api.help")

local lines = {}

local function add(format, ...) table.insert(lines, format:format(...)) end

local function qualified(value_type) return (value_type:gsub("%f[%w_]%u%w*", "gambeson.%0")) end

-- An editor cannot follow the manual's relative links.
local function hover(doc) return (doc:gsub("%[(.-)%]%(%S-%)", "%1")) end

local function hover_with_default(entry)
  local default = entry.default ~= nil and (" Default: `%s`."):format(help.literal(entry.default)) or ""
  return hover(entry.doc) .. default
end

local function function_type(params, returns)
  local inputs, outputs = {}, {}
  for index, param in ipairs(params) do
    inputs[index] = ("%s%s: %s"):format(param.name, param.optional and "?" or "", param.type)
  end
  for index, result in ipairs(returns) do
    outputs[index] = result.type .. (result.optional and "|nil" or "")
  end
  return ("fun(%s)%s"):format(table.concat(inputs, ", "), outputs[1] and ": " .. table.concat(outputs, ", ") or "")
end

local function add_field(entry, optional, value_type)
  add("---%s", hover_with_default(entry))
  add("---@field %s%s %s", entry.name, optional and "?" or "", qualified(value_type))
end

-- `false` clears any field of a definition.
local function add_definition_field(entry, kind)
  local value_type = entry.type
  if entry.kind == "hook" then
    local name, first_type = entry.section.first_param:match("^(%a+): (%a+)$")
    if not name then
      name, first_type = table.unpack(kind == "item" and { "item", "Item" } or { "actor", "Actor" })
    end
    local signature = entry.signatures[1]
    value_type =
      function_type({ { name = name, type = first_type }, table.unpack(signature.params) }, signature.returns)
  end
  add_field(entry, true, value_type == "boolean" and value_type or "false|" .. value_type)
end

local function with_params(signature, params) return { params = params, returns = signature.returns } end

-- The description gives `patch` and `on` one loose signature each. An editor needs one per kind and per event to know
-- the types of fields and of a listener's arguments.
local narrowed = {}

function narrowed.patch(entry)
  local signatures = {}
  for _, section in ipairs(api.sections) do
    for _, kind in ipairs(section.class and section.kinds or {}) do
      local params = {
        { name = "kind", type = ("%q"):format(kind) },
        { name = "name", type = "string" },
        { name = "fields", type = section.class },
      }
      table.insert(signatures, with_params(entry.signatures[1], params))
    end
  end
  return signatures
end

function narrowed.on(entry)
  local signatures = {}
  local function listen(event_type, listener_type)
    local params = { { name = "event", type = event_type }, { name = "listener", type = listener_type } }
    table.insert(signatures, with_params(entry.signatures[1], params))
  end
  listen("string", "fun(actor: Actor, data: Data)")
  local _, events = api.find("events")
  for _, event in ipairs(events[1].entries) do
    local params = event.signatures[1].params
    if entry.section.name == "world" or params[1].name ~= "message" then
      listen(("%q"):format(event.name), function_type(params, {}))
    end
  end
  return signatures
end

local function add_function(entry, owner)
  local signatures = narrowed[entry.name] and narrowed[entry.name](entry) or entry.signatures
  local names = {}
  add("")
  add("---%s", hover(entry.doc))
  if entry.example then add("---```lua\n---%s\n---```", (entry.example:gsub("\n", "\n---"))) end
  for index, param in ipairs(signatures[1].params) do
    names[index] = param.name
    add("---@param %s%s %s", param.name, param.optional and "?" or "", qualified(param.type))
  end
  for _, result in ipairs(signatures[1].returns) do
    add("---@return %s%s %s", qualified(result.type), result.optional and "?" or "", result.name)
  end
  for index = 2, #signatures do
    local params = { table.unpack(signatures[index].params) }
    if entry.kind == "method" then table.insert(params, 1, { name = "self", type = entry.section.class }) end
    add("---@overload %s", qualified(function_type(params, signatures[index].returns)))
  end
  add("function %s%s%s(%s) end", owner, entry.kind == "method" and ":" or ".", entry.name, table.concat(names, ", "))
end

local function add_class(section)
  add("---@class gambeson.%s", section.class)
  local functions = {}
  for _, entry in ipairs(section.kinds and api.definition_entries(section.kinds[1]) or section.entries) do
    if section.kinds then
      add_definition_field(entry, section.kinds[1])
    elseif entry.signatures then
      table.insert(functions, entry)
    else
      add_field(entry, section.role == "options" and not entry.required, entry.type)
    end
  end
  if functions[1] then add("local %s = {}", section.class) end
  for _, entry in ipairs(functions) do
    add_function(entry, section.class)
  end
end

local GLOBALS = [[
---The world of this script or mod.
---@type gambeson.World
world = nil

---The module, in a script that the command runs. Mods do not have it.
gambeson = Module
]]

local function add_section(section)
  add("---%s", hover(section.doc))
  if section.alias then
    add("---@alias gambeson.%s %s", section.class, qualified(section.alias))
  else
    add_class(section)
  end
  add("")
end

-- Returns the text of the definitions of one module.
return function(module)
  lines = {}
  add("---@meta %s", module)
  add("-- Made by scripts/generate-api from lua/gambeson/api. Do not edit.\n")
  local returned
  for _, topic in ipairs(api.topics) do
    for _, section in ipairs((topic.module or "gambeson") == module and topic.sections or {}) do
      if section.class then add_section(section) end
      if section.role == "module" then returned = section.class end
    end
  end
  if module == "gambeson" then add(GLOBALS) end
  add("return %s\n", returned)
  return table.concat(lines, "\n")
end
