-- Compiles lines so that their locals last. A local stays a real variable: later lines get it as an upvalue, shared
-- with every function that has captured it.
local compat = require("gambeson.tools.compat")
local lexer = require("gambeson.tools.lexer")

---@class gambeson.repl.Local
---@field holder function Its first upvalue is the variable, and it returns its value.
---@field constant boolean

---@class gambeson.repl.Scope
---@field env table
---@field locals table<string, gambeson.repl.Local>
local Scope = {}
Scope.__index = Scope

local KEEP, PASS = "_keep_local_", "_pass_values_"

-- Lua numbers a chunk's lines from 1, so blank lines go before it. To keep them few in a long session, the thousands
-- go into the chunk's name: line 2345 is "stdin+2000:345".
local LINES_PER_NAME = 1000

---Whether a statement that has reached a value at `token` is over, with `following` next.
---@param token gambeson.tools.Token
---@param following gambeson.tools.Token
---@return boolean
local function ends_statement(token, following)
  local is_word = following.kind == "name" or following.kind == "keyword"
  local goes_on = following.text == "and" or following.text == "or"
  return lexer.ends_value(token) and (is_word and not goes_on or following.text == ";" or following.text == "::")
end

---Reads the `local` statement at `index`.
---@param tokens gambeson.tools.Token[]
---@param index integer
---@return {name: string, constant: boolean}[] declared
---@return integer last the index of its last token
local function read_local(tokens, index)
  local function text_at(position) return lexer.text_at(tokens, position) end
  local is_function, declared = text_at(index + 1) == "function", {}
  if is_function then
    declared[1] = { name = text_at(index + 2), constant = false }
  else
    local all_constant = text_at(index + 1) == "<" -- Lua 5.5 allows an attribute before the names.
    if all_constant then index = index + 3 end
    repeat
      local constant = text_at(index + 2) == "<"
      declared[#declared + 1] = { name = text_at(index + 1), constant = constant or all_constant }
      index = index + (constant and 5 or 2)
    until text_at(index) ~= ","
    if text_at(index) ~= "=" then return declared, index - 1 end
  end
  local depth = 0
  repeat
    index = index + 1
    depth = depth + (lexer.NESTING[text_at(index)] or 0)
  until index == #tokens or depth == 0 and (is_function or ends_statement(tokens[index], tokens[index + 1]))
  return declared, index
end

---Follows each top-level `local` statement with calls that register its variables in the scope.
---@param source string which compiles
---@param tokens gambeson.tools.Token[]
---@return string
local function with_locals_kept(source, tokens)
  local pieces, copied, depth, index = {}, 0, 0, 1
  while tokens[index] do
    if depth == 0 and tokens[index].text == "local" then
      local declared, last = read_local(tokens, index)
      pieces[#pieces + 1] = source:sub(copied + 1, tokens[last].stop)
      for _, new in ipairs(declared) do
        pieces[#pieces + 1] = (" do %s(%q, function() return %s end, %s) end "):format(
          KEEP,
          new.name,
          new.name,
          new.constant
        )
      end
      copied, index = tokens[last].stop, last
    else
      depth = depth + (lexer.NESTING[tokens[index].text] or 0)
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

---Gives messages the true line numbers, in place of "stdin+2000:345".
---@param message string
---@return string
function Scope.with_line_numbers(message)
  return (message:gsub("stdin%+(%d+):(%d+)", function(base, line) return ("stdin:%d"):format(base + line) end))
end

---The text whose line numbers are those of the chunks named `name`, such as "stdin" or "stdin+2000".
---@param typed string[] all lines so far
---@param name string
---@return string? text nil for any other name
function Scope.chunk_text(typed, name)
  local base = name == "stdin" and 0 or tonumber(name:match("^stdin%+(%d+)$") or "")
  return base and table.concat(typed, "\n", base + 1)
end

---Compiles `code` so that its first line has the number `first_line`.
---@param code string
---@param first_line integer
---@param env table?
---@return function? chunk
---@return string? problem
local function load_at(code, first_line, env)
  local blank_lines = (first_line - 1) % LINES_PER_NAME
  local base = first_line - 1 - blank_lines
  return compat.load(("\n"):rep(blank_lines) .. code, base > 0 and ("=stdin+%d"):format(base) or "=stdin", env)
end

---Luanti has no debug.upvaluejoin, so there a line reaches the locals as if they were globals.
---@private
---@return table
function Scope:env_with_locals()
  return setmetatable({}, {
    __index = function(_, name)
      if self.locals[name] then return self.locals[name].holder() end
      return self.env[name]
    end,
    __newindex = function(_, name, value)
      if self.locals[name] then return self:declare(name, value) end
      self.env[name] = value
    end,
  })
end

---Compiles `source` inside a function whose upvalues are the locals that it mentions.
---@param source string which compiles on its own
---@param first_line integer
---@return function? chunk
---@return string? problem
function Scope:enclose(source, first_line)
  local tokens, declarations, seen = lexer.tokens(source), {}, {}
  for _, token in ipairs(tokens) do
    local known = self.locals[token.text]
    if known and debug.upvaluejoin and not seen[token.text] then
      seen[token.text] = true
      declarations[#declarations + 1] = ("local %s%s = ...;"):format(token.text, known.constant and " <const>" or "")
    end
  end
  local prologue = ("local %s, %s = ...; %s return function(...) "):format(KEEP, PASS, table.concat(declarations))
  local env = debug.upvaluejoin and self.env or self:env_with_locals()
  local make, problem = load_at(prologue .. with_locals_kept(source, tokens) .. "\nend", first_line, env)
  if not make then return nil, problem end

  local function keep(name, holder, constant)
    self.locals[name] = { holder = holder, constant = constant }
    if constant then self:declare(name, holder(), true) end -- a folded constant is no upvalue
  end
  local chunk = make(keep, function(...) return ... end)
  if not declarations[1] then return chunk end
  for index = 1, debug.getinfo(chunk, "u").nups do
    local known = self.locals[debug.getupvalue(chunk, index)]
    if known then debug.upvaluejoin(chunk, index, known.holder, 1) end
  end
  return chunk
end

---Finds out whether `source` is an expression, statements, the start of either, or wrong.
---@param source string
---@return string code `source`, after "return" if it is an expression
---@return "complete"|"unfinished"|"wrong" state
function Scope.parse(source)
  local code, state = source, "wrong"
  for _, form in ipairs({ "return " .. source, source }) do
    local _, problem = compat.load(form .. "\n", "=stdin")
    if not problem then return form, "complete" end
    if problem:find("near '?<eof>'?$") then
      code, state = form, "unfinished"
    end
  end
  return code, state
end

---Compiles an expression, whose values the chunk returns, or else statements.
---@param source string
---@param first_line integer its number in messages
---@return function? chunk
---@return string? problem
function Scope:compile(source, first_line)
  local code, state = Scope.parse(source)
  if state ~= "complete" then return load_at(code .. "\n", first_line, self.env) end
  -- As a tail call, an expression would leave the stack on LuaJIT, and its errors would have no line.
  local last_token = table.remove((lexer.tokens(source)))
  local passed = ("return %s(%s)"):format(PASS, source:sub(1, last_token and last_token.stop or 0))
  return self:enclose(code ~= source and compat.load(passed, "=stdin") and passed or code, first_line)
end

return Scope
