-- What a call expects at the cursor: the keys of a table, or the names that belong in a string.
local api = require("gambeson.api")
local lexer = require("gambeson.tools.lexer")
local names = require("gambeson.repl.names")

local expected = {}

local text_at = lexer.text_at

local GEAR, TYPES, BONES = { "item", "effect" }, { "damage_type" }, { "bone" }
local KINDS, MODS, STATS, VITALS = { "kind" }, { "mod" }, { "stat" }, { "vital" }

-- The categories of name that a method takes, by the position of the argument.
local ARGUMENT_NAMES = {
  actors = { { "template" } },
  amount_of = { TYPES },
  armor = { TYPES, BONES },
  configure = { MODS },
  define_from = { KINDS },
  describe = { KINDS, names.KINDS },
  effects = { { "effect" } },
  emit = { { "own_event" } },
  find = { { "actor" } },
  give = { GEAR },
  hit = { [2] = TYPES, [3] = BONES },
  item = { GEAR },
  items = { { "item" } },
  mod = { MODS },
  names = { KINDS },
  on = { { "event", "own_event" } },
  patch = { KINDS, names.KINDS },
  patch_from = { KINDS },
  preview = { [2] = TYPES, [3] = BONES },
  reload = { MODS },
  slot = { { "slot" } },
  spawn = { { "template" } },
  stat = { STATS },
  stowed = { { "item" } },
  unload = { MODS },
  use = { { "pack" } },
}

-- The categories of name that a field holds.
local VALUE_NAMES = {
  bone = BONES,
  covers = BONES,
  items = GEAR,
  protects = TYPES,
  skeleton = { "skeleton" },
  slot = { "slot" },
  stat = STATS,
  tick_type = TYPES,
  type = TYPES,
  vital = VITALS,
}

-- The categories of name that a field which is a map has as keys.
local KEY_NAMES = {
  absorption = TYPES,
  amount = TYPES,
  drain_scale = VITALS,
  max_bonus = VITALS,
  max_scale = VITALS,
  recovery_scale = VITALS,
  reduction = TYPES,
  resist = TYPES,
  stat_scale = STATS,
  stats = STATS,
  vitals = VITALS,
}

---@class gambeson.repl.Bracket
---@field symbol string
---@field owner string The function that it calls, or the field that it is assigned to.
---@field first string The first token inside it.
---@field position integer Of the argument or entry that is being written.

---The brackets that are still open, outermost first.
---@param tokens gambeson.tools.Token[]
---@return gambeson.repl.Bracket[]
local function open_brackets(tokens)
  local open = {}
  for index, token in ipairs(tokens) do
    if token.text:find("^[({[]$") then
      local owner = text_at(tokens, text_at(tokens, index - 1) == "=" and index - 2 or index - 1)
      open[#open + 1] = { symbol = token.text, owner = owner, first = text_at(tokens, index + 1), position = 1 }
    elseif token.text:find("^[)}%]]$") then
      table.remove(open)
    elseif token.text == "," and open[1] then
      open[#open].position = open[#open].position + 1
    end
  end
  return open
end

---The fields of the classes that a type mentions, such as "false|FallFields".
---@param spelled string
---@return gambeson.api.Entry[]
local function fields_of_type(spelled)
  local fields = {}
  for class in spelled:gmatch("%f[%w]%u%w+") do
    local _, sections = api.find(class)
    for _, section in ipairs(sections) do
      local entries = section.kinds and api.definition_entries(section.kinds[1]) or section.entries
      local is_input = section.class == class and (section.kinds or section.role == "options")
      if is_input then table.move(entries, 1, #entries, #fields + 1, fields) end
    end
  end
  return fields
end

---The fields of a table that is an argument of that call.
---@param call gambeson.repl.Bracket
---@return gambeson.api.Entry[]
local function fields_of_argument(call)
  if call.owner == "patch" then return api.definition_entries(call.first:sub(2, -2)) end
  local types = {}
  for _, entry in ipairs((api.find(call.owner))) do
    for _, signature in ipairs(entry.signatures or {}) do
      types[#types + 1] = (signature.params[call.position] or {}).type
    end
  end
  return fields_of_type(table.concat(types, "|"))
end

---The fields that the table of `open[depth]` takes.
---@param open gambeson.repl.Bracket[]
---@param depth integer
---@return gambeson.api.Entry[]
local function fields_of_table(open, depth)
  local own, outer = open[depth], open[depth - 1]
  if not (outer and own.symbol == "{") then return {} end
  if outer.symbol == "(" then return fields_of_argument(outer) end
  local outer_fields = fields_of_table(open, depth - 1)
  for _, field in ipairs(outer_fields) do
    if field.name == own.owner then return fields_of_type(field.type or "") end
  end
  local is_list_entry = own.owner == "{" or own.owner == ","
  return (is_list_entry or outer.owner == "vitals") and outer_fields or {}
end

---The keys that could come next, if the cursor is where a table's key goes.
---@param tokens gambeson.tools.Token[] those before the cursor's word
---@param world gambeson.World
---@return string[]
function expected.keys(tokens, world)
  local open, keys = open_brackets(tokens), {}
  local own, outer = open[#open], open[#open - 1]
  if not (outer and own.symbol == "{" and text_at(tokens, #tokens):find("^[{,]$")) then return keys end
  local is_parts = outer.position == 1 and (outer.owner == "hit" or outer.owner == "preview")
  local categories = is_parts and TYPES or KEY_NAMES[own.owner]
  if categories then return names.as_keys(world, categories) end
  for index, field in ipairs(fields_of_table(open, #open)) do
    keys[index] = field.name
  end
  return keys
end

---The words of a field that takes one of a few, such as `stacking`.
---@param fields gambeson.api.Entry[]
---@param name string
---@return string[]
local function choices_of(fields, name)
  local words = {}
  for _, field in ipairs(fields) do
    local spelled = field.name == name and field.type or ""
    local _, named = api.find(spelled:match("^%u%w+") or "")
    for word in (named[1] and named[1].alias or spelled):gmatch('"([%l_]+)"') do
      words[#words + 1] = word
    end
  end
  return words
end

---The names that belong in the string that has just been opened.
---@param tokens gambeson.tools.Token[] those before the string
---@param world gambeson.World
---@return string[]? names nil if it cannot tell what belongs there
function expected.names(tokens, world)
  local open = open_brackets(tokens)
  local own, is_assigned = open[#open], text_at(tokens, #tokens) == "="
  if is_assigned or own and own.symbol == "{" then
    local field = is_assigned and text_at(tokens, #tokens - 1) or own.owner
    if VALUE_NAMES[field] then return names.of(world, VALUE_NAMES[field]) end
    local choices = choices_of(fields_of_table(open, is_assigned and #open or #open - 1), field)
    return choices[1] and choices or nil
  end
  if not own then return nil end
  if own.symbol == "[" and #fields_of_table(open, #open - 1) > 0 then return names.of(world, { "own_event" }) end
  local is_after_parts = own.first == "{" and own.position == 2 and (own.owner == "hit" or own.owner == "preview")
  local categories = is_after_parts and BONES or (ARGUMENT_NAMES[own.owner] or {})[own.position]
  return categories and names.of(world, categories)
end

return expected
