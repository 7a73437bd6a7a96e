-- The shape of the API's description, and the constructors that the topic files write it with.
-- Types are LuaCATS; a capitalised word is one of our classes or aliases, without its `gambeson.` prefix.

---@class gambeson.api.Value A parameter or a result.
---@field name string
---@field type string
---@field optional boolean

---@class gambeson.api.Signature
---@field params gambeson.api.Value[]
---@field returns gambeson.api.Value[]

---@class gambeson.api.Entry
---@field kind "function"|"method"|"field"|"hook"|"event"|"limit"
---@field name string
---@field doc string One paragraph of Markdown.
---@field type? string Of a field.
---@field default? number|string|boolean What a field is when it is not given; a fixed limit's value.
---@field writable? boolean Whether a script can assign to this field of an object.
---@field required? boolean Whether this field of an options table must be given.
---@field repeats_field? boolean An option named after a field. Only its path finds it, as its name finds the field.
---@field example? string Lua that can be pasted at the prompt.
---@field signatures? gambeson.api.Signature[] Of what is called; further ones are overloads.
---@field path? string As a script spells it, such as "actor:hit". Set by `gambeson.api`.
---@field section? gambeson.api.Section Set by `gambeson.api`.

---@class gambeson.api.Section
---@field name string What `find` knows it by, and the start of its entries' paths.
---@field title string
---An "object" is a handle into the core, a "class" is written in Lua, and a "record" is a plain table that we return.
---@field role "module"|"object"|"class"|"record"|"options"|"definition"|"hooks"|"events"|"limits"|"type"
---@field doc string
---@field entries gambeson.api.Entry[]
---@field class? string The name of its type.
---@field alias? string What a section with the role "type" stands for.
---@field kinds? string[] The kinds of definition that take these fields or hooks.
---@field first_param? string What these hooks get first, as the reference shows it.

local entry = {}

---@param texts string[] Each is "name: type", or "name?: type" if it is optional.
---@return gambeson.api.Value[]
local function values(texts)
  local list = {}
  for index, text in ipairs(texts) do
    local name, mark, value_type = text:match("^([%w_.]+)(%??): (.+)$")
    list[index] = { name = name, type = value_type, optional = mark == "?" }
  end
  return list
end

---@param doc string
---@return string
function entry.paragraph(doc) return (doc:gsub("%s+", " "):match("^ ?(.-) ?$")) end

---@param kind string
---@return fun(name: string, params: string[], returns: string[], doc: string): gambeson.api.Entry
local function callable(kind)
  return function(name, params, returns, doc)
    local signature = { params = values(params), returns = values(returns) }
    return { kind = kind, name = name, signatures = { signature }, doc = entry.paragraph(doc) }
  end
end

entry.func = callable("function")
entry.method = callable("method")
-- A hook's parameters leave out the first, which depends on the kind of definition that holds it.
entry.hook = callable("hook")
entry.event = callable("event")

---Like `entry.method`, for one that can be called in several ways, with the same results.
---@param name string
---@param param_lists string[][]
---@param returns string[]
---@param doc string
---@return gambeson.api.Entry
function entry.overloaded(name, param_lists, returns, doc)
  local described = entry.method(name, param_lists[1], returns, doc)
  for index = 2, #param_lists do
    described.signatures[index] = { params = values(param_lists[index]), returns = values(returns) }
  end
  return described
end

---@param name string
---@param value_type string
---@param doc string
---@param default? number|string|boolean
---@return gambeson.api.Entry
function entry.field(name, value_type, doc, default)
  return { kind = "field", name = name, type = value_type, doc = entry.paragraph(doc), default = default }
end

---@param example string
---@param described gambeson.api.Entry
---@return gambeson.api.Entry
function entry.with_example(example, described)
  described.example = example
  return described
end

---@param flag string
---@return fun(name: string, value_type: string, doc: string, default?: number|string|boolean): gambeson.api.Entry
local function flagged_field(flag)
  return function(...)
    local field = entry.field(...)
    field[flag] = true
    return field
  end
end

entry.writable = flagged_field("writable")
entry.required = flagged_field("required")
entry.repeated = flagged_field("repeats_field")

---@param name string
---@param value integer
---@param doc string
---@return gambeson.api.Entry
function entry.limit(name, value, doc)
  return { kind = "limit", name = name, default = value, doc = entry.paragraph(doc) }
end

---Completes the options of a call that creates an `object`: each writable field that is not among them is appended.
---@param object gambeson.api.Section
---@param options gambeson.api.Entry[]
---@return gambeson.api.Entry[]
function entry.with_writable_fields(object, options)
  local listed = {}
  for _, option in ipairs(options) do
    listed[option.name] = option
  end
  for _, field in ipairs(object.entries) do
    if field.writable then
      if not listed[field.name] then
        -- A field that can read as a map (absorption) is written only as a number.
        local value_type = field.type:gsub("%?$", ""):gsub("|table<.*>$", "")
        listed[field.name] =
          entry.field(field.name, value_type, ("Sets `%s.%s`."):format(object.name, field.name), field.default)
        table.insert(options, listed[field.name])
      end
      listed[field.name].repeats_field = true
    end
  end
  return options
end

return entry
