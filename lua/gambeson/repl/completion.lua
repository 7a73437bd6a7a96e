-- What could come next in a line of Lua. It reads variables and fields, and never calls anything.
local compat = require("gambeson.tools.compat")
local echo = require("gambeson.repl.echo")
local gambeson = require("gambeson")
local internal = require("gambeson.internal")
local lexer = require("gambeson.tools.lexer")
local names = require("gambeson.repl.names")
local text = require("gambeson.tools.text")
local unicode = require("gambeson.tools.unicode")

local completion = {}

local text_at = lexer.text_at

local EVERY_CATEGORY = { "bone", compat.unpack(names.KINDS) }

---The value of a path such as `a.b[1]` that ends at `index`.
---@param tokens gambeson.tools.Token[]
---@param index integer
---@param scope gambeson.repl.Scope
---@return any
local function value_at(tokens, index, scope)
  local key = text_at(tokens, index)
  if key == "]" and text_at(tokens, index - 2) == "[" then
    local inner = text_at(tokens, index - 1)
    local parent = value_at(tokens, index - 3, scope)
    return parent and parent[tonumber(inner) or inner:match("^[\"'](.*).$") or scope:get(inner)]
  end
  if not (tokens[index] and tokens[index].kind == "name") then return nil end
  if text_at(tokens, index - 1) ~= "." then return scope:get(key) end
  local parent = value_at(tokens, index - 2, scope)
  return parent and parent[key]
end

---The keys of a table, and of the tables behind its `__index`.
---@param value any
---@param only_functions boolean
---@return string[]
local function keys_of(value, only_functions)
  local keys, visited = {}, {}
  while value ~= nil and not visited[value] do
    visited[value] = true
    for key, entry in gambeson.pairs((type(value) == "table" or echo.is_map(value)) and value or {}) do
      if lexer.is_name(key) and (type(entry) == "function" or not only_functions) then keys[#keys + 1] = key end
    end
    value = (compat.metatable_of(value) or {}).__index
  end
  return keys
end

---@param value any
---@param separator string "." or ":"
---@param world gambeson.World
---@return string[]
local function members_of(value, separator, world)
  local kind = gambeson.type(value)
  if kind == "own_stats" and separator == "." then return names.as_keys(world, { "stat" }) end
  if not kind or echo.is_map(value) then return keys_of(value, separator == ":") end
  local members = internal.members(kind)
  return separator == ":" and members.methods or members.fields
end

---@param scope gambeson.repl.Scope
---@return string[]
local function visible_names(scope)
  local visible = keys_of(scope.env, false)
  for _, map in ipairs({ scope.locals, lexer.keywords }) do
    for name in pairs(map) do
      visible[#visible + 1] = name
    end
  end
  return visible
end

---The candidates that begin with `word`, sorted, each once.
---@param candidates string[]
---@param word string
---@param ignore_case boolean?
---@return string[]
function completion.matching(candidates, word, ignore_case)
  local found = {}
  for _, candidate in ipairs(candidates) do
    local start = candidate:sub(1, #word)
    local matches = start == word or ignore_case and start:lower() == word:lower()
    if matches and text.escape(candidate) == candidate then found[candidate] = true end
  end
  return text.sorted_keys(found)
end

---@param source string the input up to the cursor
---@param scope gambeson.repl.Scope
---@param world gambeson.World
---@return string word the end of `source` that a candidate would replace
---@return string[] candidates
---@return string? closing what follows a whole candidate
function completion.of_lua(source, scope, world)
  local expected = require("gambeson.repl.expected") -- It loads the whole description, which only Tab needs.
  local tokens = lexer.tokens(source)
  local last = tokens[#tokens]
  if last and last.kind == "open_string" then
    table.remove(tokens)
    local word = last.text:sub(2)
    local found = completion.matching(expected.names(tokens, world) or names.of(world, EVERY_CATEGORY), word, true)
    return word, found, last.text:sub(1, 1)
  end

  local in_word = last and last.stop == #source and (last.kind == "name" or last.kind == "keyword")
  local word = in_word and table.remove(tokens).text or ""
  local separator = text_at(tokens, #tokens)
  if separator == "." or separator == ":" then
    local value = value_at(tokens, #tokens - 1, scope)
    return word, completion.matching(members_of(value, separator, world), word), separator == ":" and "(" or nil
  end
  local keys = completion.matching(expected.keys(tokens, world), word)
  if keys[1] then return word, keys, " = " end
  return word, completion.matching(visible_names(scope), word)
end

---The longest start that all the candidates share, in whole characters.
---@param candidates string[] sorted
---@return string
function completion.common_start(candidates)
  local first, last = candidates[1], candidates[#candidates]
  local shared = first
  while last:sub(1, #shared) ~= shared do
    shared = unicode.without_last_character(shared)
  end
  return shared
end

return completion
