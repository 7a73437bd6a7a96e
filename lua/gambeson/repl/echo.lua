-- How the results of a line are shown.
local card = require("gambeson.repl.card")
local compat = require("gambeson.tools.compat")
local gambeson = require("gambeson")
local histogram = require("gambeson.tools.histogram")
local lexer = require("gambeson.tools.lexer")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local echo = {}

local MAX_DEPTH = 8
local MAX_ENTRIES = 200 -- of one table
local MAX_TOTAL_ENTRIES = 2000 -- of a result and all that it holds
local SCALAR_STYLES = { number = "yellow", boolean = "yellow", ["nil"] = "dim", string = "green" }
local KEY_RANKS = { number = 1, string = 2, boolean = 3 }

---@class gambeson.repl.Walk
---@field paint gambeson.tools.Paint
---@field open table<any, true> The tables that are being written.
---@field budget integer

---Whether it is one of the library's maps, which read like tables.
---@param value any
---@return boolean
function echo.is_map(value)
  local kind = gambeson.type(value)
  return kind == "data" or kind == "vitals" or kind == "own_stats"
end

---@param left any
---@param right any
---@return boolean
local function key_precedes(left, right)
  local left_rank, right_rank = KEY_RANKS[type(left)] or 4, KEY_RANKS[type(right)] or 4
  if left_rank ~= right_rank then return left_rank < right_rank end
  if left_rank == KEY_RANKS.number then return left < right end
  return text.precedes(tostring(left), tostring(right))
end

---@param value any
---@return boolean
local function is_odds(value) return (compat.metatable_of(value) or {}).__name == "gambeson.odds" end

---@param value any
---@return boolean
local function has_entries(value)
  local metatable = compat.metatable_of(value)
  return echo.is_map(value) or is_odds(value) or type(value) == "table" and not (metatable and metatable.__tostring)
end

---@param value any
---@param paint gambeson.tools.Paint
---@return string
local function scalar(value, paint)
  local words = numbers.tostring(value)
  if type(value) == "string" then
    words = '"' .. value:gsub('[\\"]', "\\%0") .. '"'
  elseif gambeson.type(value) == "hit" then
    words = "<" .. words:match("[^\n]*") .. ">"
  elseif gambeson.type(value) then
    words = "<" .. words .. ">"
  end
  return paint(SCALAR_STYLES[type(value)] or "cyan", text.escape(words))
end

---@param container any
---@return any[] keys the sequence, then the others in order
---@return integer length of the sequence
---@return table values
local function entries_of(container)
  local values, keys, others = {}, {}, {}
  for key, value in gambeson.pairs(container) do
    values[key] = value
  end
  for index in ipairs(values) do
    keys[index] = index
  end
  for key in pairs(values) do
    if not keys[key] then others[#others + 1] = key end
  end
  table.sort(others, key_precedes)
  local length = #keys
  return table.move(others, 1, #others, length + 1, keys), length, values
end

---@param value any
---@param walk gambeson.repl.Walk
---@param depth integer
---@param width integer of the lines, less this level's indentation
---@param used integer columns taken on the first line
---@return string
local function literal(value, walk, depth, width, used)
  if not has_entries(value) then return scalar(value, walk.paint) end
  if walk.open[value] then return walk.paint("dim", "<cycle>") end
  if depth > MAX_DEPTH then return walk.paint("dim", "{...}") end

  local keys, length, values = entries_of(value)
  local entries, all_scalars = {}, true
  walk.open[value] = true
  for index, key in ipairs(keys) do
    if index > MAX_ENTRIES or walk.budget == 0 then
      entries[index] = walk.paint("dim", ("... %d more"):format(#keys - index + 1)) .. ","
      break
    end
    walk.budget = walk.budget - 1
    local label = ""
    if index > length then label = (lexer.is_name(key) and key or "[" .. scalar(key, walk.paint) .. "]") .. " = " end
    entries[index] = label .. literal(values[key], walk, depth + 1, width - 2, text.width(label) + 1) .. ","
    all_scalars = all_scalars and index <= length and not has_entries(values[key])
  end
  walk.open[value] = nil

  if not entries[1] then return "{}" end
  local one_line = "{ " .. table.concat(entries, " "):sub(1, -2) .. " }"
  if not one_line:find("\n") and used + text.width(one_line) <= width then return one_line end
  local body = table.concat(all_scalars and text.fill(entries, width - 2) or entries, "\n")
  return "{\n  " .. body:gsub("\n", "\n  ") .. "\n}"
end

---A value as Lua would spell it, with sorted keys.
---@param value any
---@param view gambeson.repl.View
---@param indent integer? columns that the caller puts before every line
---@return string
function echo.literal(value, view, indent)
  return literal(value, { paint = view.paint, open = {}, budget = MAX_TOTAL_ENTRIES }, 1, view.width - (indent or 0), 0)
end

---@param hit gambeson.Hit
---@param view gambeson.repl.View
---@return string
function echo.hit(hit, view)
  return (text.escape_lines(tostring(hit)):gsub("^[^\n]+", function(line) return view.paint("bold", line) end))
end

---@param world gambeson.World
---@return string
local function world_summary(world)
  local mods = table.concat(world:mods(), ", ")
  local words = "world: %s at %s s, with %s"
  return text.escape(
    words:format(text.count(#world:actors(), "actor"), numbers.short(world.time), mods == "" and "no mods" or mods)
  )
end

local SPECIAL_FORMS = {
  actor = card.actor,
  item = card.item,
  vital = card.vital,
  vitals = card.vitals,
  hit = echo.hit,
  world = world_summary,
}

---@param value any
---@param view gambeson.repl.View
---@return string
local function result(value, view)
  if type(value) == "string" then return view.paint("green", text.escape_lines(value)) end
  if is_odds(value) then return histogram.draw(value, view.width, view.paint) end
  local form = SPECIAL_FORMS[gambeson.type(value)]
  if form then
    local is_readable, shown = pcall(form, value, view) -- not once it is gone
    if is_readable then return shown end
  end
  return echo.literal(value, view)
end

---@param values {n: integer, [integer]: any}
---@param view gambeson.repl.View
---@return string
function echo.results(values, view)
  local shown = {}
  for index = 1, values.n do
    shown[index] = result(values[index], view)
  end
  local line = table.concat(shown, "\t")
  return line:find("\n") and table.concat(shown, "\n") or line
end

return echo
