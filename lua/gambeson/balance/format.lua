-- A report's rows as matrices for a terminal, and as CSV.
local compat = require("gambeson.tools.compat")
local fight = require("gambeson.balance.fight")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local format = {}

---@class gambeson.balance.Measure
---@field key string
---@field title string
---@field endless string The word for math.huge.
---@field style gambeson.tools.Style

---@type gambeson.balance.Measure[]
format.MEASURES = {
  { key = "hits_to_kill", title = "Hits to kill", endless = "never", style = "green" },
  { key = "time_to_kill", title = "Seconds to kill", endless = "never", style = "cyan" },
  { key = "effective_health", title = "Effective health", endless = "unlimited", style = "blue" },
  { key = "max_survivable_hit", title = "Largest survivable hit", endless = "any", style = "magenta" },
}

local MIN_BAR, MAX_BAR = 4, 16
local MAX_NAME = 24

---@param row gambeson.BalanceRow
---@param measure gambeson.balance.Measure
---@param value number
---@param decimals integer
---@return string
local function figure(row, measure, value, decimals)
  if value < math.huge then return numbers.short(value, decimals) end
  if not row.gave_up or measure.key == "max_survivable_hit" then return measure.endless end
  return measure.key == "hits_to_kill" and ">" .. fight.MAX_HITS or "unknown"
end

---@param name string
---@return string
local function csv_text(name)
  name = text.escape_lines(name)
  if name:find("^%s*[=+@-]") or name:find("^[\t\n]") then name = "'" .. name end -- a spreadsheet would run it
  return (name:find('[",;\t\n]') or name:find("^ ") or name:find(" $")) and '"' .. name:gsub('"', '""') .. '"' or name
end

---@param rows gambeson.BalanceRow[]
---@return string
function format.csv(rows)
  local header, ranges = { "target", "attack" }, { "runs" }
  for _, measure in ipairs(format.MEASURES) do
    table.insert(header, measure.key)
    table.insert(ranges, ("%s_min,%s_max"):format(measure.key, measure.key))
  end
  local lines = { table.concat(header, ",") .. "," .. table.concat(ranges, ",") }
  for _, row in ipairs(rows) do
    local means, limits = { csv_text(row.target), csv_text(row.attack) }, { row.runs }
    for _, measure in ipairs(format.MEASURES) do
      local spread = row[measure.key]
      table.insert(means, figure(row, measure, spread.mean, 6))
      table.insert(limits, figure(row, measure, spread.min, 6) .. "," .. figure(row, measure, spread.max, 6))
    end
    lines[#lines + 1] = table.concat(means, ",") .. "," .. table.concat(limits, ",")
  end
  return table.concat(lines, "\n") .. "\n"
end

---@class gambeson.balance.Column One attack under one measure.
---@field name string
---@field means string[]
---@field ranges string[]
---@field shares (number|false)[] Of the column's largest; false where there is no end.
---@field text_width integer

---@param rows gambeson.BalanceRow[] those of one attack
---@param measure gambeson.balance.Measure
---@return gambeson.balance.Column
local function column_of(rows, measure)
  local column = { name = text.shorten(text.escape(rows[1].attack), MAX_NAME), means = {}, ranges = {}, shares = {} }
  local largest = 0
  for _, row in ipairs(rows) do
    local mean = row[measure.key].mean
    largest = mean < math.huge and math.max(largest, mean) or largest
  end
  for index, row in ipairs(rows) do
    local spread = row[measure.key]
    local function shown(value) return figure(row, measure, value, value < 100 and 2 or value < 1000 and 1 or 0) end
    column.means[index] = shown(spread.mean)
    column.ranges[index] = spread.min < spread.max and (" (%s–%s)"):format(shown(spread.min), shown(spread.max)) or ""
    column.shares[index] = spread.mean < math.huge and (largest > 0 and spread.mean / largest or 0)
  end
  column.text_width = text.widest(column.means) + 1 + text.widest(column.ranges)
  return column
end

---@param columns gambeson.balance.Column[]
---@param bar_width integer
---@return integer
local function width_of(columns, bar_width)
  local width = 0
  for _, column in ipairs(columns) do
    width = width + 2 + math.max(column.text_width + bar_width, text.width(column.name))
  end
  return width
end

---@param targets string[] the title, then the names
---@param columns gambeson.balance.Column[]
---@param room integer the width that is left for the columns
---@param style gambeson.tools.Style
---@param paint gambeson.tools.Paint
---@return string
local function block(targets, columns, room, style, paint)
  local bar_width = MAX_BAR
  while bar_width > MIN_BAR and width_of(columns, bar_width) > room do
    bar_width = bar_width - 1
  end
  local grid = {}
  for index, name in ipairs(targets) do
    grid[index] = { name }
  end
  for _, column in ipairs(columns) do
    local mean_width = text.widest(column.means)
    table.insert(grid[1], paint("bold", column.name))
    for index, mean in ipairs(column.means) do
      local share = column.shares[index]
      local bar = text.pad(paint(style, text.bar(share or 0, bar_width)), bar_width)
      local number = text.pad(share and mean or paint("yellow", mean), -mean_width)
      table.insert(grid[index + 1], number .. " " .. bar .. paint("dim", column.ranges[index]))
    end
  end
  return table.concat(text.align(grid, ""), "\n")
end

---@param rows gambeson.BalanceRow[]
---@return gambeson.BalanceRow[][] by_attack
---@return string[] targets
---@return integer runs the most that a pair took
local function arrange(rows)
  local by_attack, targets, runs = {}, {}, 1
  for _, row in ipairs(rows) do
    by_attack[row.attack_index] = by_attack[row.attack_index] or {}
    by_attack[row.attack_index][row.target_index] = row
    targets[row.target_index] = text.shorten(text.escape(row.target), MAX_NAME)
    runs = math.max(runs, row.runs)
  end
  return by_attack, targets, runs
end

---@param rows gambeson.BalanceRow[]
---@param options gambeson.MatrixOptions?
---@return string
function format.matrix(rows, options)
  text.check_options(options or {}, { "color", "width" })
  local paint, blocks = text.painter(options and options.color), {}
  local by_attack, targets, runs = arrange(rows)
  local name_width = text.widest(targets)
  local room = (options and options.width or 80) - name_width
  for _, measure in ipairs(format.MEASURES) do
    local parts, columns = {}, {}
    local function finish_block()
      parts[#parts + 1] = block({ "", compat.unpack(targets) }, columns, room, measure.style, paint)
    end
    for _, attack_rows in ipairs(by_attack) do
      table.insert(columns, column_of(attack_rows, measure))
      if columns[2] and width_of(columns, MIN_BAR) > room then
        local overflow = table.remove(columns)
        finish_block()
        columns = { overflow }
      end
    end
    finish_block()
    blocks[#blocks + 1] = paint(measure.style, measure.title) .. "\n" .. table.concat(parts, "\n\n")
  end
  if runs > 1 then
    blocks[#blocks + 1] = paint("dim", ("Where chance plays a part: the mean (least–most) of %d runs."):format(runs))
  end
  return table.concat(blocks, "\n\n") .. "\n"
end

return format
