-- Compiles lines so that their locals last. A local stays a real variable: later lines get it as an upvalue, shared
-- with every function that has captured it.
local lexer = require("gambeson.repl.lexer")

---@class gambeson.repl.Local
---@field holder function Its first upvalue is the variable, and it returns its value.
---@field constant boolean

---@class gambeson.repl.Scope
---@field env table
---@field locals table<string, gambeson.repl.Local>
local Scope = {}
Scope.__index = Scope

local CHUNK_NAME = "=stdin"
local KEEP = "_keep_local_"

-- stylua: ignore
local NESTING = {
  ["("] = 1, ["["] = 1, ["{"] = 1, ["do"] = 1, ["if"] = 1, ["function"] = 1, ["repeat"] = 1,
  [")"] = -1, ["]"] = -1, ["}"] = -1, ["end"] = -1, ["until"] = -1,
}
-- stylua: ignore
local ENDS_VALUE = {
  [")"] = true, ["]"] = true, ["}"] = true, ["..."] = true,
  ["end"] = true, ["nil"] = true, ["true"] = true, ["false"] = true,
}

---Whether a statement that has reached a value at `token` is over, with `following` next.
---@param token gambeson.repl.Token
---@param following gambeson.repl.Token
---@return boolean
local function ends_statement(token, following)
  local is_value = ENDS_VALUE[token.text] or token.kind == "name" or token.kind == "number" or token.kind == "string"
  local is_word = following.kind == "name" or following.kind == "keyword"
  local goes_on = following.text == "and" or following.text == "or"
  return is_value and (is_word and not goes_on or following.text == ";" or following.text == "::")
end

---Reads the `local` statement at `index`.
---@param tokens gambeson.repl.Token[]
---@param index integer
---@return {name: string, constant: boolean}[] declared
---@return integer last the index of its last token
local function read_local(tokens, index)
  local function text_at(position) return tokens[position] and tokens[position].text end
  local is_function, declared = text_at(index + 1) == "function", {}
  if is_function then
    declared[1] = { name = text_at(index + 2), constant = false }
  else
    repeat
      local constant = text_at(index + 2) == "<"
      declared[#declared + 1] = { name = text_at(index + 1), constant = constant }
      index = index + (constant and 5 or 2)
    until text_at(index) ~= ","
    if text_at(index) ~= "=" then return declared, index - 1 end
  end
  local depth = 0
  repeat
    index = index + 1
    depth = depth + (NESTING[text_at(index)] or 0)
  until index == #tokens or depth == 0 and (is_function or ends_statement(tokens[index], tokens[index + 1]))
  return declared, index
end

---Follows each top-level `local` statement with calls that hand its variables over.
---@param source string which compiles
---@param tokens gambeson.repl.Token[]
---@return string
local function with_locals_kept(source, tokens)
  local pieces, copied, depth, index = {}, 0, 0, 1
  while tokens[index] do
    if depth == 0 and tokens[index].text == "local" then
      local declared, last = read_local(tokens, index)
      pieces[#pieces + 1] = source:sub(copied + 1, tokens[last].stop)
      for _, new in ipairs(declared) do
        pieces[#pieces + 1] = (";%s(%q, function() return %s end, %s);"):format(KEEP, new.name, new.name, new.constant)
      end
      copied, index = tokens[last].stop, last
    else
      depth = depth + (NESTING[tokens[index].text] or 0)
    end
    index = index + 1
  end
  return table.concat(pieces) .. source:sub(copied + 1)
end

---@param env table the globals
---@return gambeson.repl.Scope
function Scope.new(env) return setmetatable({ env = env, locals = {} }, Scope) end

---@param name string
---@param value any
---@param constant boolean?
function Scope:declare(name, value, constant)
  self.locals[name] = { holder = function() return value end, constant = constant or false }
end

---What a name means at the prompt.
---@param name string
---@return any
function Scope:get(name)
  if self.locals[name] then return self.locals[name].holder() end
  local found, value = pcall(function() return self.env[name] end) -- strict globals raise
  return found and value or nil
end

---Compiles `source` inside a function whose upvalues are the locals that it mentions.
---@param source string which compiles on its own
---@param blank_lines string
---@return function? chunk
---@return string? problem
function Scope:enclose(source, blank_lines)
  local tokens, declarations, seen = lexer.tokens(source), {}, {}
  for _, token in ipairs(tokens) do
    local known = self.locals[token.text]
    if known and not seen[token.text] then
      seen[token.text] = true
      declarations[#declarations + 1] = ("local %s%s = ...;"):format(token.text, known.constant and " <const>" or "")
    end
  end
  local code = ("local %s = ...; %s return function(...) %s%s\nend"):format(
    KEEP,
    table.concat(declarations),
    blank_lines,
    with_locals_kept(source, tokens)
  )
  local make, problem = load(code, CHUNK_NAME, "t", self.env)
  if not make then return nil, problem end

  local chunk = make(function(name, holder, constant)
    self.locals[name] = { holder = holder, constant = constant }
    if constant then self:declare(name, holder(), true) end -- a folded constant is no upvalue
  end)
  for index = 1, debug.getinfo(chunk, "u").nups do
    local known = self.locals[debug.getupvalue(chunk, index)]
    if known then debug.upvaluejoin(chunk, index, known.holder, 1) end
  end
  return chunk
end

---Compiles an expression, whose values the chunk returns, or else statements.
---@param source string
---@param first_line integer its number in messages
---@return function? chunk
---@return string? problem
---@return boolean? unfinished whether more lines could mend it
function Scope:compile(source, first_line)
  local forms, failing, unfinished = { "return " .. source, source }, source, false
  local blank_lines = ("\n"):rep(first_line - 1)
  for _, form in ipairs(forms) do
    local _, problem = load(form .. "\n", CHUNK_NAME, "t")
    if not problem then return self:enclose(form, blank_lines) end
    if problem:find("near <eof>$") then
      failing, unfinished = form, true
    end
  end
  return nil, select(2, load(blank_lines .. failing .. "\n", CHUNK_NAME, "t")), unfinished
end

return Scope
