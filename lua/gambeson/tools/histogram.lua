-- Draws the result of `world:odds`, which is what printing one shows.
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local histogram = {}

local MAX_ROWS = 24
local MAX_LABEL = 28
local MAX_BAR = 48
local TAIL = 0.001 -- A long list of numbers gives each of its ends one row, which holds less than this chance.
local NEGLIGIBLE = 1e-12 -- `odds` stops when less than this is unfinished.

---@class gambeson.tools.Outcome
---@field value number|string|boolean
---@field chance number

---@class gambeson.tools.HistogramRow
---@field label string
---@field chance number

---@param value number|string|boolean
---@return string
local function label_of(value)
  if type(value) ~= "number" then return text.shorten(text.escape(tostring(value)), MAX_LABEL) end
  local size = math.abs(value)
  return (size >= 1e15 or size > 0 and size < 1e-4) and numbers.literal(value) or numbers.short(value, 6)
end

---@param chances table<number|string|boolean, number>
---@return gambeson.tools.Outcome[] numeric from the least to the greatest
---@return gambeson.tools.Outcome[] named the strings and booleans, likeliest first
local function sorted_outcomes(chances)
  local numeric, named = {}, {}
  for value, chance in pairs(chances) do
    table.insert(type(value) == "number" and numeric or named, { value = value, chance = chance })
  end
  table.sort(numeric, function(left, right) return left.value < right.value end)
  table.sort(named, function(left, right)
    if left.chance ~= right.chance then return left.chance > right.chance end
    return text.precedes(tostring(left.value), tostring(right.value))
  end)
  return numeric, named
end

---@param outcomes gambeson.tools.Outcome[]
---@param first integer
---@param last integer
---@return number
local function chance_of(outcomes, first, last)
  local sum = 0
  for index = first, last do
    sum = sum + outcomes[index].chance
  end
  return sum
end

---@param outcomes gambeson.tools.Outcome[] numbers, in order
---@param first integer
---@param last integer
---@return gambeson.tools.HistogramRow
local function range_row(outcomes, first, last)
  local label = label_of(outcomes[first].value) .. (last > first and " to " .. label_of(outcomes[last].value) or "")
  return { label = label, chance = chance_of(outcomes, first, last) }
end

---Walks from `index` towards `stop`, and returns the first index that is not part of the unlikely tail.
---@param outcomes gambeson.tools.Outcome[]
---@param index integer
---@param stop integer
---@return integer
local function past_tail(outcomes, index, stop)
  local step, passed = stop > index and 1 or -1, outcomes[index].chance
  local function is_infinite(value) return value == math.huge or value == -math.huge end
  while index ~= stop and (passed < TAIL or is_infinite(outcomes[index].value)) do
    index = index + step
    passed = passed + outcomes[index].chance
  end
  return index
end

---The width of a bin: 1, 2 or 5 times a power of ten, and no less than `least`.
---@param least number
---@return number
local function round_width(least)
  local power = 10 ^ math.floor(math.log(least, 10))
  for _, factor in ipairs({ 1, 2, 5 }) do
    if power * factor >= least then return power * factor end
  end
  return power * 10
end

---A row for each number. If they are too many, the tails get a row each and the rest goes into bins of equal width.
---@param outcomes gambeson.tools.Outcome[]
---@return gambeson.tools.HistogramRow[]
local function numeric_rows(outcomes)
  local rows, first, last = {}, 1, #outcomes
  if last > MAX_ROWS / 2 then
    first = past_tail(outcomes, 1, last)
    last = past_tail(outcomes, last, first)
  end
  local span = last - first + 3 > MAX_ROWS and outcomes[last].value / 2 - outcomes[first].value / 2
  local width = span and round_width(span / (MAX_ROWS - 3) * 2)
  local function bin_of(index) return width and math.floor(outcomes[index].value / width + 1e-9) or index end

  if first > 1 then rows[1] = range_row(outcomes, 1, first - 1) end
  local start = first
  for index = first, last do
    if index == last or bin_of(index + 1) ~= bin_of(index) then
      rows[#rows + 1], start = range_row(outcomes, start, index), index + 1
    end
  end
  if last < #outcomes then rows[#rows + 1] = range_row(outcomes, last + 1, #outcomes) end
  return rows
end

---@param odds gambeson.Odds
---@return gambeson.tools.HistogramRow[]
local function rows_of(odds)
  local numeric, named = sorted_outcomes(odds.chances)
  local rows = numeric_rows(numeric)
  local shown = #named > MAX_ROWS and MAX_ROWS - 1 or #named
  for index = 1, shown do
    rows[#rows + 1] = { label = label_of(named[index].value), chance = named[index].chance }
  end
  if shown < #named then
    rows[#rows + 1] = { label = ("(%d others)"):format(#named - shown), chance = chance_of(named, shown + 1, #named) }
  end
  if odds.unfinished >= NEGLIGIBLE then rows[#rows + 1] = { label = "(unfinished)", chance = odds.unfinished } end
  return rows
end

---@param odds gambeson.Odds
---@param width integer? the columns to fit (80)
---@param paint gambeson.tools.Paint?
---@return string
function histogram.draw(odds, width, paint)
  paint = paint or text.painter(false)
  local rows, labels, likeliest = rows_of(odds), { "result" }, 0
  for index, row in ipairs(rows) do
    labels[index + 1], likeliest = row.label, math.max(likeliest, row.chance)
  end
  local label_width = text.widest(labels)
  local function figures(label, chance, total)
    return ("%s  %6s  %6s"):format(text.pad(label, -label_width), chance, total)
  end

  local heading = figures("result", "chance", "total")
  local bar_width = math.max(1, math.min(MAX_BAR, (width or 80) - #heading - 3))
  local lines, total = { paint("dim", heading) }, 0
  for index, row in ipairs(rows) do
    total = total + row.chance
    local bar = paint("cyan", text.bar(row.chance / likeliest, bar_width))
    lines[index + 1] = figures(row.label, numbers.percent(row.chance), numbers.percent(total)) .. "  " .. bar
  end
  local mean = odds.mean and ("mean %s, "):format(numbers.short(odds.mean, math.abs(odds.mean) < 1 and 4 or 2)) or ""
  local sampled = not odds.exact and "sampled: these figures are estimates, ±" .. numbers.percent(odds.margin)
  lines[#lines + 1] = mean .. (sampled and paint("yellow", sampled) or "exact")
  if odds.why then lines[#lines + 1] = table.concat(text.wrap(odds.why, width or 80), "\n") end
  return table.concat(lines, "\n")
end

return histogram
