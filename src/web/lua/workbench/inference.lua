-- Which class of the API an expression in a file has, worked out from its tokens and the API's description.
local api = require("gambeson.api")
local lexer = require("gambeson.tools.lexer")

local inference = {}

local text_at = lexer.text_at

local USUAL_NAMES = { world = "World", gambeson = "Module", target = "Actor", source = "Actor", actor = "Actor" }
USUAL_NAMES.hit, USUAL_NAMES.item = "Hit", "Item"

---The members of a type such as "Actor?".
---@param spelled string?
---@return gambeson.api.Entry[]
function inference.members(spelled)
  for _, section in ipairs(api.sections) do
    if section.class and section.class == (spelled or ""):match("^(%u%a+)%??$") then return section.entries end
  end
  return {}
end

---The kind of the last definition or patch that begins before `index`.
---@param tokens gambeson.tools.Token[]
---@param index integer
---@return string?
function inference.kind_at(tokens, index)
  for position = index, 3, -1 do
    if text_at(tokens, position - 2) == "world" and text_at(tokens, position - 1) == ":" then
      local method = text_at(tokens, position)
      if method == "patch" then return text_at(tokens, position + 2):sub(2, -2) end
      if api.definition_entries(method)[1] then return method end
    end
  end
end

---The type of the name at `index`, if that is a parameter of a hook.
---@param tokens gambeson.tools.Token[]
---@param index integer
---@return string?
local function parameter_type(tokens, index)
  local first = index
  while text_at(tokens, first - 1) == "," do
    first = first - 2
  end
  if text_at(tokens, first - 2) ~= "function" or text_at(tokens, first - 3) ~= "=" then return nil end
  for _, hook in ipairs((api.find(text_at(tokens, first - 4)))) do
    if hook.kind == "hook" then
      if index > first then return (hook.signatures[1].params[(index - first) // 2] or {}).type end
      local kind = inference.kind_at(tokens, first)
      return hook.section.first_param:match(": (%a+)") or (kind == "item" or kind == "effect") and "Item" or "Actor"
    end
  end
end

---The last token of a chain such as `a.b:c(d)` that starts at `index`.
---@param tokens gambeson.tools.Token[]
---@param index integer
---@return integer
local function end_of_chain(tokens, index)
  local depth = 0
  while
    tokens[index + 1]
    and (depth > 0 or text_at(tokens, index + 1):find("^[.:(]$") or text_at(tokens, index):find("^[.:]$"))
  do
    index = index + 1
    depth = depth + (lexer.NESTING[text_at(tokens, index)] or 0)
  end
  return index
end

---The entry that the name at `index` stands for, as a member of what comes before it.
---@param tokens gambeson.tools.Token[]
---@param index integer
---@return gambeson.api.Entry?
function inference.member_at(tokens, index)
  for _, entry in ipairs(inference.members(inference.type_at(tokens, index - 2))) do
    if entry.name == text_at(tokens, index) then return entry end
  end
end

---The type of the expression that ends at `index`.
---@param tokens gambeson.tools.Token[]
---@param index integer
---@return string?
function inference.type_at(tokens, index)
  if text_at(tokens, index) == ")" then
    local depth = -1
    while depth < 0 and index > 1 do
      index = index - 1
      depth = depth + (lexer.NESTING[text_at(tokens, index)] or 0)
    end
    local called = inference.member_at(tokens, index - 1)
    return called and called.signatures and (called.signatures[1].returns[1] or {}).type
  end
  if not tokens[index] then return nil end
  if text_at(tokens, index - 1):find("^[.:]$") then return (inference.member_at(tokens, index) or {}).type end

  local name = text_at(tokens, index)
  for position = index - 1, 1, -1 do
    if text_at(tokens, position) == name then
      local last = text_at(tokens, position - 1) == "local" and end_of_chain(tokens, position + 2)
      local found = last and last < index and inference.type_at(tokens, last) or parameter_type(tokens, position)
      if found then return found end
    end
  end
  return USUAL_NAMES[name]
end

return inference
