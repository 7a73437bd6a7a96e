-- Splits Lua into tokens, for finding a line's locals and for completion. It accepts any text.
local lexer = {}

---@class gambeson.repl.Token
---@field kind "name"|"keyword"|"number"|"string"|"open_string"|"symbol"
---@field text string
---@field stop integer The position of its last byte.

---@type table<string, true>
lexer.keywords = {}
for word in
  (
    "and break do else elseif end false for function goto if in local nil not or repeat return then true "
    .. "until while"
  ):gmatch("%a+")
do
  lexer.keywords[word] = true
end

---@param source string
---@param start integer
---@return integer? stop nil if no long bracket opens here
local function long_bracket_end(source, start)
  local level = source:match("^%[(=*)%[", start)
  return level and (select(2, source:find("]" .. level .. "]", start, true)) or #source)
end

---@param source string
---@param start integer
---@return "string"|"open_string" kind
---@return integer stop
local function quoted_string(source, start)
  local ends_or_escapes = "[\\" .. source:sub(start, start) .. "]"
  local position = source:find(ends_or_escapes, start + 1)
  while position and source:sub(position, position) == "\\" do
    position = source:find(ends_or_escapes, position + 2)
  end
  return position and "string" or "open_string", position or #source
end

---@param source string
---@param start integer
---@return string? kind nil for a comment
---@return integer stop
local function scan(source, start)
  ---@param pattern string
  local function end_of(pattern) return select(2, source:find(pattern, start)) end
  if end_of("^%-%-") then return nil, long_bracket_end(source, start + 2) or end_of("^[^\r\n]*") end
  if end_of("^[\"']") then return quoted_string(source, start) end
  if end_of("^%.?%d") then return "number", end_of("^[%w.]+") end
  local name = source:match("^[%a_][%w_]*", start)
  if name then return lexer.keywords[name] and "keyword" or "name", start + #name - 1 end
  local stop = long_bracket_end(source, start)
  if stop then return "string", stop end
  return "symbol", end_of("^%.%.%.?") or end_of("^::") or end_of("^[=~]=") or start
end

---@param source string
---@return gambeson.repl.Token[]
function lexer.tokens(source)
  local tokens, start = {}, source:find("%S")
  while start do
    local kind, stop = scan(source, start)
    tokens[#tokens + 1] = kind and { kind = kind, text = source:sub(start, stop), stop = stop }
    start = source:find("%S", stop + 1)
  end
  return tokens
end

return lexer
