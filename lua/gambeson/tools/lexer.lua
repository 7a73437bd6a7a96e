-- Splits Lua into tokens, to find locals and the end of a function, and for completion. It accepts any text.
local lexer = {}

---@class gambeson.tools.Token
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

-- How a token changes the depth of brackets and blocks.
-- stylua: ignore
lexer.NESTING = {
  ["("] = 1, ["["] = 1, ["{"] = 1, ["do"] = 1, ["if"] = 1, ["function"] = 1, ["repeat"] = 1,
  [")"] = -1, ["]"] = -1, ["}"] = -1, ["end"] = -1, ["until"] = -1,
}

-- The tokens that can end a statement though they end no value. ">" closes an attribute.
lexer.ENDS_STATEMENT = { [";"] = true, ["::"] = true, [">"] = true, ["break"] = true, ["return"] = true }

-- stylua: ignore
local ENDS_VALUE = {
  [")"] = true, ["]"] = true, ["}"] = true, ["..."] = true,
  ["end"] = true, ["nil"] = true, ["true"] = true, ["false"] = true,
}

---Whether an expression can end with this token.
---@param token gambeson.tools.Token
---@return boolean
function lexer.ends_value(token)
  return ENDS_VALUE[token.text] or token.kind == "name" or token.kind == "number" or token.kind == "string"
end

---@param source string
---@param start integer
---@return integer? stop nil if no long bracket opens here
---@return string? opening the bracket, if it is never closed
local function long_bracket_end(source, start)
  local level = source:match("^%[(=*)%[", start)
  if not level then return nil end
  local _, stop = source:find("]" .. level .. "]", start, true)
  return stop or #source, not stop and "[" .. level .. "[" or nil
end

---@param source string
---@param start integer
---@return "string"|"open_string" kind
---@return integer stop
---@return string? opening the quote, if it is never closed
local function quoted_string(source, start)
  local ends_or_escapes = "[\\" .. source:sub(start, start) .. "]"
  local position = source:find(ends_or_escapes, start + 1)
  while position and source:sub(position, position) == "\\" do
    position = source:find(ends_or_escapes, position + 2)
  end
  if position then return "string", position end
  return "open_string", #source, source:sub(start, start)
end

---@param source string
---@param start integer
---@return string? kind nil for a comment
---@return integer stop
---@return string? opening
local function scan(source, start)
  ---@param pattern string
  local function end_of(pattern) return select(2, source:find(pattern, start)) end
  if end_of("^%-%-") then
    local stop, opening = long_bracket_end(source, start + 2)
    return nil, stop or end_of("^[^\r\n]*"), opening and "--" .. opening
  end
  if end_of("^[\"']") then return quoted_string(source, start) end
  if end_of("^%.?%d") then return "number", end_of("^[%w.]+") end
  local name = source:match("^[%a_][%w_]*", start)
  if name then return lexer.keywords[name] and "keyword" or "name", start + #name - 1 end
  local stop, opening = long_bracket_end(source, start)
  if stop then return "string", stop, opening end
  return "symbol", end_of("^%.%.%.?") or end_of("^::") or end_of("^[=~]=") or start
end

---@param source string
---@return gambeson.tools.Token[] tokens
---@return string opening what began the string or comment that the source ends in, or ""
function lexer.tokens(source)
  local tokens, start = {}, source:find("%S")
  local kind, stop, opening
  while start do
    kind, stop, opening = scan(source, start)
    tokens[#tokens + 1] = kind and { kind = kind, text = source:sub(start, stop), stop = stop }
    start = source:find("%S", stop + 1)
  end
  return tokens, opening or ""
end

---A token's text, or "" beyond either end.
---@param tokens gambeson.tools.Token[]
---@param index integer
---@return string
function lexer.text_at(tokens, index) return tokens[index] and tokens[index].text or "" end

---Whether a table's key can be written without brackets.
---@param key any
---@return boolean
function lexer.is_name(key)
  return type(key) == "string" and key:find("^[%a_][%w_]*$") ~= nil and not lexer.keywords[key]
end

return lexer
