-- What differs between the Luas that a host may have: LuaJIT 2.1, 5.4 and 5.5.
-- Everything in lua/gambeson but the packs runs on all three, so it uses no `//`, bit operators, attributes, `utf8` or
-- "\0" in a pattern, and walks the core's maps with `gambeson.pairs`.
local compat = {}

compat.unpack = table.unpack or rawget(_G, "unpack")

---@param ... any
---@return {n: integer, [integer]: any}
function compat.pack(...) return { n = select("#", ...), ... } end

---Whether a number is an integer to Lua. LuaJIT has only floats, so there it is every exact whole number.
---@param number number
---@return boolean
function compat.is_integer(number)
  if math.type then return math.type(number) == "integer" end
  return number % 1 == 0 and math.abs(number) <= 2 ^ 53
end

---Luanti has no debug.getmetatable.
---@param value any
---@return table?
function compat.metatable_of(value) return (debug.getmetatable or getmetatable)(value) end

---Compiles text, as Lua 5.4's `load` does. Luanti's takes only a function, and no environment.
---@param code string
---@param name string
---@param env table?
---@return function? chunk
---@return string? problem
function compat.load(code, name, env)
  local pieces, setfenv = { code }, rawget(_G, "setfenv")
  local chunk, problem = load(function() return table.remove(pieces) end, name, "t", env or _G)
  if chunk and env and setfenv then setfenv(chunk, env) end
  return chunk, problem
end

---@param message string
function compat.warn(message)
  if rawget(_G, "warn") then return warn(message) end
  io.stderr:write("warning: ", message, "\n")
end

return compat
