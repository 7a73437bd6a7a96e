-- The globals that were made at the prompt, which `.reset` forgets while it leaves the game's own alone.
local lexer = require("gambeson.tools.lexer")

---@class gambeson.repl.Globals
---@field env table
---@field made table<any, true>
---@field are_many boolean
local Globals = {}
Globals.__index = Globals

-- Comparing all globals before and after each line would make a long session slow. Past this many, only the names that
-- a line spells out are compared.
local MAX_COMPARED = 1000

---@param env table
---@return gambeson.repl.Globals
function Globals.new(env) return setmetatable({ env = env, made = {}, are_many = false }, Globals) end

---@param source string
---@return table<any, true> names of the globals that exist, or of those among the names in `source`
function Globals:existing(source)
  local names = {}
  if self.are_many then
    for _, token in ipairs((lexer.tokens(source))) do
      names[token.text] = rawget(self.env, token.text) ~= nil or nil
    end
  else
    for name in next, self.env do
      names[name] = true
    end
  end
  return names
end

---Call it before a line runs, and the function that it returns afterwards.
---@param source string
---@return fun()
function Globals:watch(source)
  local before = self:existing(source)
  return function()
    local count = 0
    for name in pairs(self:existing(source)) do
      count = count + 1
      if not before[name] then self.made[name] = true end
    end
    self.are_many = self.are_many or count > MAX_COMPARED
  end
end

function Globals:forget()
  for name in pairs(self.made) do
    self.env[name] = nil
  end
  self.made, self.are_many = {}, false
end

return Globals
