-- Numbers as text that is the same on every Lua and in every locale.
local compat = require("gambeson.tools.compat")

local numbers = {}

---@param format string
---@param number number
---@return string
local function with_point(format, number) return (format:format(number):gsub("(%d)[^%de+-]+(%d)", "%1.%2")) end

---A number with exactly `decimals` places. An exact tie goes to the even digit, as in C; LuaJIT would round it up.
---@param number number
---@param decimals integer
---@return string
function numbers.fixed(number, decimals)
  local is_tie = number * 2 ^ (decimals + 1) % 2 == 1
  local cut = is_tie and with_point("%." .. decimals + 1 .. "f", number):match("^(.*[02468])%.?5$")
  return cut or with_point("%." .. decimals .. "f", number)
end

---A number with no more than `decimals` places (2), and none that are not needed.
---@param number number
---@param decimals integer?
---@return string
function numbers.short(number, decimals)
  return (numbers.fixed(number, decimals or 2):gsub("(%.%d-)0*$", "%1"):gsub("%.$", ""))
end

---A number rounded to `decimals` places, as an integer if it is whole.
---@param number number
---@param decimals integer
---@return number
function numbers.rounded(number, decimals)
  local rounded = tonumber(numbers.fixed(number, decimals)) or number
  return rounded % 1 == 0 and math.floor(rounded) or rounded
end

---Like `short`, with a plus before a number above 0.
---@param number number
---@param decimals integer?
---@return string
function numbers.signed(number, decimals) return (number > 0 and "+" or "") .. numbers.short(number, decimals) end

---A probability in percent, to one decimal. What is merely unlikely never reads as 0, nor what is likely as 100.
---@param probability number
---@return string
function numbers.percent(probability)
  local rounded = numbers.fixed(probability * 100, 1)
  if rounded == "0.0" and probability > 0 then return "<0.1%" end
  if rounded == "100.0" and probability < 1 - 1e-9 then return ">99.9%" end
  return rounded .. "%"
end

---A number as Lua 5.4's `tostring` spells it.
---@param number number
---@return string
function numbers.literal(number)
  if number ~= number then return "nan" end
  if compat.is_integer(number) then return ("%d"):format(number) end
  return (with_point("%.14g", number):gsub("^%-?%d+$", "%0.0"))
end

---Like `tostring`, with numbers spelled by `literal`.
---@param value any
---@return string
function numbers.tostring(value) return type(value) == "number" and numbers.literal(value) or tostring(value) end

return numbers
