-- What differs between two reports, and that as a table for a terminal or as CSV.
local csv = require("gambeson.balance.csv")
local figures = require("gambeson.balance.figures")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")
local unicode = require("gambeson.tools.unicode")

local changes = {}

local NO_BREAK_SPACE = "\xC2\xA0"

---A name as it is after a spreadsheet has saved it, which trims it and may turn "1.50" into "1,5".
---@param name string
---@return string
local function comparable_name(name)
  local plain =
    text.escape_lines((name:gsub("\r\n?", "\n"):gsub(NO_BREAK_SPACE, " "))):gsub("%s+", " "):match("^ ?(.-) ?$")
  local number = plain:find("^[+-]?%d*[.,]?%d+$") and tonumber((plain:gsub(",", ".")))
  return number and numbers.literal(number + 0.0) or plain
end

---@param name string
---@return string
local function name_in_any_case(name) return unicode.lower(comparable_name(name)) end

---Matches the new records with old ones, as they are spelled and then in any case. Equal names match in their order.
---@param before gambeson.balance.Record[]
---@param after gambeson.balance.Record[]
---@return table<gambeson.balance.Record, gambeson.balance.Record> partners of the records of both
local function match_records(before, after)
  local partners = {}
  for _, spell in ipairs({ comparable_name, name_in_any_case }) do
    local waiting = {}
    local function namesakes(record)
      local key = spell(tostring(record.target)) .. "\n" .. spell(tostring(record.attack))
      waiting[key] = waiting[key] or {}
      return waiting[key]
    end
    for _, old in ipairs(before) do
      if not partners[old] then table.insert(namesakes(old), old) end
    end
    for _, new in ipairs(after) do
      local old = not partners[new] and table.remove(namesakes(new), 1)
      if old then
        partners[new], partners[old] = old, new
      end
    end
  end
  return partners
end

---A report has six decimals, and a spreadsheet keeps about ten digits.
---@param before number|string?
---@param after number|string?
---@return boolean
local function differ(before, after)
  if before == nil or after == nil then return false end -- One report lacks the column.
  if type(before) ~= "number" or type(after) ~= "number" then return before ~= after end
  return math.abs(before - after) > 6e-7 + 1e-9 * math.abs(after)
end

---@param record gambeson.balance.Record
---@param exact_column string? the column that says whether the figure is exact
---@return boolean
local function is_sampled(record, exact_column)
  local is_exact = record[exact_column] == "yes" or record[exact_column] == "true"
  return not is_exact and (tonumber(record.runs) or 1) > 1
end

---The means that differ. Where a mean is the same, its least and most are compared.
---@param before gambeson.balance.Record
---@param after gambeson.balance.Record
---@return gambeson.FigureChange[]
local function changed_figures(before, after)
  local found = {}
  local function compare(column, exact_column)
    if not differ(before[column], after[column]) then return false end
    found[#found + 1] = {
      name = column,
      before = before[column] ~= "" and before[column] or nil,
      after = after[column] ~= "" and after[column] or nil,
      sampled = is_sampled(before, exact_column) or is_sampled(after, exact_column),
    }
    return true
  end
  for _, measure in ipairs(figures.MEASURES) do
    local exact_column = measure.has_odds and "exact" or nil
    if not compare(measure.key, exact_column) then
      compare(measure.key .. "_min", exact_column)
      compare(measure.key .. "_max", exact_column)
    end
  end
  for column in pairs(after) do
    if column:find("^kill_within_%d+$") then compare(column, column .. "_exact") end
  end
  return found
end

---@param before gambeson.balance.Record[]
---@param after gambeson.balance.Record[]
---@return gambeson.BalanceChange[] changes in the order of `after`, and then the pairs that it has lost
function changes.between(before, after)
  local list, partners = {}, match_records(before, after)
  local function add(record, status, changed)
    list[#list + 1] = { target = record.target, attack = record.attack, status = status, figures = changed }
  end
  for _, new in ipairs(after) do
    local changed = partners[new] and changed_figures(partners[new], new)
    if not changed or changed[1] then add(new, changed and "changed" or "added", changed or {}) end
  end
  for _, old in ipairs(before) do
    if not partners[old] then add(old, "removed", {}) end
  end
  return list
end

---@param figure gambeson.FigureChange
---@return number? difference nil unless both values are numbers
local function difference_of(figure)
  local before, after = figure.before, figure.after
  return type(before) == "number" and type(after) == "number" and after - before or nil
end

---@param value number|string?
---@param decimals integer
---@return string
local function spelled(value, decimals)
  return type(value) == "number" and numbers.short(value, decimals) or value --[[@as string?]] or ""
end

---@param list gambeson.BalanceChange[]
---@param options gambeson.CsvOptions?
---@return string
function changes.csv(list, options)
  local lines = { { "target", "attack", "status", "figure", "before", "after", "change", "sampled" } }
  for _, change in ipairs(list) do
    local function add(...) lines[#lines + 1] = { change.target, change.attack, change.status, ... } end
    if not change.figures[1] then add("", "", "", "", "") end
    for _, figure in ipairs(change.figures) do
      local before, after = spelled(figure.before, 6), spelled(figure.after, 6)
      add(figure.name, before, after, spelled(difference_of(figure), 6), figure.sampled and "yes" or "no")
    end
  end
  return csv.join(lines, options)
end

---@param name string a column of the CSV
---@return string
local function title_of(name)
  for _, measure in ipairs(figures.MEASURES) do
    for suffix, words in pairs({ [""] = "", _min = ", least", _max = ", most" }) do
      if name == measure.key .. suffix then return measure.title:lower() .. words end
    end
  end
  return figures.within_title(tonumber(name:match("%d+")) --[[@as integer]]):lower()
end

---@param figure gambeson.FigureChange
---@param paint gambeson.tools.Paint
---@return string[] cells its title, before, after and change
local function figure_cells(figure, paint)
  local title, difference = title_of(figure.name), difference_of(figure)
  if figure.sampled then title = title .. " " .. figures.SAMPLED_MARK end
  if not difference then
    return { title, spelled(figure.before or "none", 2), spelled(figure.after or "none", 2), "" }
  end

  local before, after = figure.before, figure.after
  ---@cast before number
  ---@cast after number
  local style = difference > 0 and "green" or "red"
  if figure.name:find("^kill_within") then
    local points = paint(style, numbers.signed(difference, 1) .. " points")
    return { title, numbers.fixed(before, 1) .. "%", numbers.fixed(after, 1) .. "%", points }
  end
  local decimals = math.abs(difference) < 0.01 and 6 or 2
  local share = before > 0 and math.abs(difference) / before >= 0.005 and difference / before * 100
  local change = numbers.signed(difference, decimals) .. (share and (" (%s%%)"):format(numbers.signed(share, 0)) or "")
  return { title, spelled(before, decimals), spelled(after, decimals), paint(style, change) }
end

---@param list gambeson.BalanceChange[]
---@param options gambeson.MatrixOptions?
---@return string
function changes.table(list, options)
  text.check_options(options or {}, { "color", "width" })
  if not list[1] then return "Nothing differs.\n" end
  local paint, any_sampled = text.painter(options and options.color), false
  local grid, headings = { { "", "before", "after", "change" } }, {}
  for _, change in ipairs(list) do
    local status = change.status ~= "changed" and ": " .. paint("yellow", change.status) or ""
    headings[#grid] = (headings[#grid] or "") .. "\n" .. paint("bold", figures.pair_label(change)) .. status
    for _, figure in ipairs(change.figures) do
      grid[#grid + 1], any_sampled = figure_cells(figure, paint), any_sampled or figure.sampled
    end
  end

  local lines = text.align(grid, "  ", { [2] = true, [3] = true })
  lines[1] = grid[2] and paint("dim", lines[1]) or ""
  for index, heading in pairs(headings) do
    lines[index] = lines[index] .. heading
  end
  lines[#lines + 1] = ("\n%s %s."):format(text.count(#list, "pair"), list[2] and "differ" or "differs")
  if any_sampled then lines[#lines + 1] = paint("dim", figures.SAMPLED_NOTE) end
  return (table.concat(lines, "\n"):gsub("^\n", "")) .. "\n"
end

return changes
