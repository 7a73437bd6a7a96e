-- A report as CSV: written, and read again after a spreadsheet may have saved it.
local compat = require("gambeson.tools.compat")
local figures = require("gambeson.balance.figures")
local internal = require("gambeson.internal")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local csv = {}

---@alias gambeson.balance.Record table<string, string|number> One pair's cells by column. An empty cell is "".

local FORMULA_START = "^%s*[=+@-]"

---A name as a cell that stays text.
---@param name string
---@return string
local function text_cell(name)
  name = text.escape_lines(name)
  if name:find(FORMULA_START) or name:find("^[\t\n]") then name = "'" .. name end -- A spreadsheet would run it.
  return (name:find('[",;\t\n]') or name:find("^ ") or name:find(" $")) and '"' .. name:gsub('"', '""') .. '"' or name
end

---@param lines string[][] each a target, an attack, and then figures and words of ours
---@param options gambeson.CsvOptions?
---@return string
function csv.join(lines, options)
  -- In `balance.csv(balance.run(...))`, the list of changes arrives as the options.
  options = type(options) == "table" and not options[1] and options or {}
  text.check_options(options, { "decimal_comma" })
  local joined = {}
  for line_index, line in ipairs(lines) do
    local cells = { text_cell(line[1]), text_cell(line[2]) }
    for index = 3, #line do
      cells[index] = options.decimal_comma and line[index]:gsub("%.", ",") or line[index]
    end
    joined[line_index] = table.concat(cells, options.decimal_comma and ";" or ",")
  end
  return table.concat(joined, "\n") .. "\n"
end

---The column for the chance to kill within so many hits.
---@param hits integer
---@return string
function csv.within_column(hits) return ("kill_within_%d"):format(hits) end

---@param row gambeson.BalanceRow? the first, which shows what was asked for
---@return string[]
function csv.columns(row)
  local columns = { "target", "attack" }
  for _, measure in ipairs(figures.MEASURES) do
    table.insert(columns, measure.key)
  end
  table.insert(columns, "runs")
  for _, measure in ipairs(figures.MEASURES) do
    table.insert(columns, measure.key .. "_min")
    table.insert(columns, measure.key .. "_max")
  end
  if row and row.exact ~= nil then table.insert(columns, "exact") end
  if row and row.within then
    table.insert(columns, csv.within_column(row.within.hits))
    table.insert(columns, csv.within_column(row.within.hits) .. "_exact")
  end
  return columns
end

---@param row gambeson.BalanceRow
---@return table<string, string> cells by column
local function cells_of(row)
  local cells = { target = row.target, attack = row.attack, runs = numbers.short(row.runs) }
  for _, measure in ipairs(figures.MEASURES) do
    local spread = row[measure.key]
    for field, suffix in pairs({ mean = "", min = "_min", max = "_max" }) do
      cells[measure.key .. suffix] = spread and figures.spell(row, measure, spread[field], 6) or ""
    end
  end
  if row.exact ~= nil then cells.exact = row.exact and "yes" or "no" end
  if row.within then
    cells[csv.within_column(row.within.hits)] = numbers.fixed(row.within.chance * 100, 1)
    cells[csv.within_column(row.within.hits) .. "_exact"] = row.within.exact and "yes" or "no"
  end
  return cells
end

---@param row gambeson.BalanceRow
---@param columns string[]
---@return string[]
function csv.line(row, columns)
  local cells, line = cells_of(row), {}
  for index, column in ipairs(columns) do
    line[index] = cells[column] or ""
  end
  return line
end

---@param rows gambeson.BalanceRow[]
---@param options gambeson.CsvOptions?
---@return string
function csv.write(rows, options)
  local lines = { csv.columns(rows[1]) }
  for index, row in ipairs(rows) do
    lines[index + 1] = csv.line(row, lines[1])
  end
  return csv.join(lines, options)
end

---@param column string
---@return boolean
local function holds_figures(column)
  for _, measure in ipairs(figures.MEASURES) do
    if column == measure.key or column == measure.key .. "_min" or column == measure.key .. "_max" then return true end
  end
  return column:find("^kill_within_%d+$") ~= nil
end

---The rows as `read` would return them from their CSV.
---@param rows gambeson.BalanceRow[]
---@return gambeson.balance.Record[]
function csv.records(rows)
  local records = {}
  for index, row in ipairs(rows) do
    records[index] = {}
    for column, cell in pairs(cells_of(row)) do
      records[index][column] = (holds_figures(column) or column == "runs") and tonumber(cell) or cell
    end
  end
  return records
end

---@param path string
---@param header {line: integer, [integer]: string}
---@return string[] columns
local function read_header(path, header)
  local columns, seen, has_figures = {}, {}, false
  local function refuse(message) error(("%s:%d: %s"):format(path, header.line, message), 0) end
  for index, cell in ipairs(header) do
    local column = cell:lower():gsub("[%s-]+", "_")
    if seen[column] and (holds_figures(column) or column == "target" or column == "attack" or column == "runs") then
      refuse(("there are two columns '%s'; remove or rename one"):format(column))
    end
    columns[index], seen[column], has_figures = column, true, has_figures or holds_figures(column)
  end
  if not (seen.attack and has_figures) then
    refuse("this is no balance report: it needs the columns target, attack and hits_to_kill, as --csv writes them")
  end
  return columns
end

---@alias gambeson.balance.Cell {record: gambeson.balance.Record, column: string, line: integer}

---Turns the cells' text into numbers, by the rule of sheets, under which they settle each other's marks.
---@param path string
---@param separator string
---@param cells gambeson.balance.Cell[]
local function read_numbers(path, separator, cells)
  local texts, warned = {}, false
  for index, cell in ipairs(cells) do
    texts[index] = cell.record[cell.column]
  end
  local values, remarks = internal.csv_numbers(texts, separator)
  for index, cell in ipairs(cells) do
    local value = values[index]
    -- A figure that is spelled just as a report spells it, such as 1.375, is in no doubt.
    if remarks[index] and not (value and (warned or numbers.short(value, 6) == texts[index])) then
      local quoted = text.shorten(text.escape(texts[index]), 80)
      local message = ("%s:%d: in the column '%s': '%s' %s"):format(
        path,
        cell.line,
        cell.column,
        quoted,
        remarks[index]
      )
      if not value then error(message, 0) end
      warned = true
      compat.warn(message)
    end
    cell.record[cell.column] = value
  end
end

---Reads an earlier report. Columns that a report does not have are notes. So are rows without a figure, and
---rows without an attack, such as a total.
---@param path string
---@return gambeson.balance.Record[]
function csv.read(path)
  local rows, separator = internal.read_csv(path, "target")
  local columns, records, numeric = read_header(path, rows[1]), {}, {}
  for row_index = 2, #rows do
    local row, record, has_figure, first_numeric = rows[row_index], {}, false, #numeric + 1
    for index, column in ipairs(columns) do
      local cell = row[index] or ""
      if column == "target" or column == "attack" then
        record[column] = cell:gsub("^'(%s*[=+@-])", "%1"):gsub("^'([\t\n])", "%1")
      elseif cell == "" or figures.is_word(cell:lower()) or not (holds_figures(column) or column == "runs") then
        record[column] = cell:lower()
      else
        record[column], numeric[#numeric + 1] = cell, { record = record, column = column, line = row.line }
      end
      has_figure = has_figure or cell ~= "" and holds_figures(column)
    end
    if has_figure and record.attack ~= "" then
      records[#records + 1] = record
    else
      for index = #numeric, first_numeric, -1 do
        numeric[index] = nil
      end
    end
  end
  read_numbers(path, separator, numeric)
  return records
end

return csv
