-- The lines of a statement that is still being typed.
-- Compiling all of them again at each line would make a long paste slow. So the brackets are followed line by line,
-- and a long statement is compiled only when it could be complete, or has grown by a good part.
local lexer = require("gambeson.tools.lexer")

---@class gambeson.repl.Statement
---@field lines string[]
---@field first_line integer The number of its first line in the whole input.
---@field checked integer How many of its lines are known to hold no syntax error.
---@field depth integer The brackets and blocks that are open.
---@field opening string What began the string or comment that is still open, or "".
---@field may_end boolean Whether a statement can end with its last token.
local Statement = {}
Statement.__index = Statement

local ALWAYS_COMPILED = 50 -- Up to this many lines, a mistake is reported at the line that holds it.
local GROWTH = 1.25

---@param first_line integer
---@return gambeson.repl.Statement
function Statement.new(first_line)
  local statement = { lines = {}, first_line = first_line, checked = 0, depth = 0, opening = "", may_end = true }
  return setmetatable(statement, Statement)
end

---@param line string
function Statement:add(line)
  table.insert(self.lines, line)
  local tokens
  tokens, self.opening = lexer.tokens(self.opening .. line)
  for _, token in ipairs(tokens) do
    self.depth = self.depth + (lexer.NESTING[token.text] or 0)
    self.may_end = lexer.ends_value(token) or lexer.ENDS_STATEMENT[token.text] or false
  end
end

---@param count integer? of its lines; otherwise all
---@return string
function Statement:source(count) return table.concat(self.lines, "\n", 1, count or #self.lines) end

---Whether it is worth compiling now.
---@return boolean
function Statement:is_due()
  local could_be_complete = self.depth <= 0 and self.opening == "" and self.may_end
  return could_be_complete or #self.lines <= ALWAYS_COMPILED or #self.lines >= self.checked * GROWTH
end

---For a statement that has turned out to be finished or wrong: cuts it after the line that made it so.
---@param is_unfinished fun(source: string): boolean
---@return string[] rest the lines after that one
function Statement:cut(is_unfinished)
  local low, high = self.checked, #self.lines
  while high - low > 1 do
    local middle = math.floor((low + high) / 2)
    if is_unfinished(self:source(middle)) then
      low = middle
    else
      high = middle
    end
  end
  local rest = table.move(self.lines, high + 1, #self.lines, 1, {})
  self.lines = table.move(self.lines, 1, high, 1, {})
  return rest
end

return Statement
