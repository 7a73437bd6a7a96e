-- A report's rows as matrices with bars, for a terminal.
local compat = require("gambeson.tools.compat")
local figures = require("gambeson.balance.figures")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local matrix = {}

local MIN_BAR, MAX_BAR = 4, 16

---@class gambeson.balance.Column One attack under one measure.
---@field name string
---@field means string[]
---@field ranges string[]
---@field shares (number|false)[] How full each bar is; false where the figure has no end.

---@param rows gambeson.BalanceRow[]
---@param measure gambeson.balance.Measure
---@return number largest of the means that have an end
local function largest_mean(rows, measure)
  local largest = 0
  for _, row in ipairs(rows) do
    local mean = row[measure.key] and row[measure.key].mean or 0
    largest = mean < math.huge and math.max(largest, mean) or largest
  end
  return largest
end

---@param rows gambeson.BalanceRow[] those of one attack
---@param measure gambeson.balance.Measure
---@param largest number what fills a bar
---@return gambeson.balance.Column? column nil if the attack does not have that measure
local function measure_column(rows, measure, largest)
  if not rows[1][measure.key] then return nil end
  local column = { name = figures.label(rows[1].attack), means = {}, ranges = {}, shares = {} }
  for index, row in ipairs(rows) do
    local spread = row[measure.key]
    local function shown(value) return figures.spell(row, measure, value, figures.decimals(value)) end
    local is_sampled = row.by_chance and not (row.exact and measure.has_odds)
    column.means[index] = (is_sampled and figures.SAMPLED_MARK or "") .. shown(spread.mean)
    column.ranges[index] = spread.min < spread.max and (" (%s–%s)"):format(shown(spread.min), shown(spread.max)) or ""
    column.shares[index] = spread.mean < math.huge and (largest > 0 and spread.mean / largest or 0)
  end
  return column
end

---@param rows gambeson.BalanceRow[] those of one attack
---@return gambeson.balance.Column
local function within_column(rows)
  local column = { name = figures.label(rows[1].attack), means = {}, ranges = {}, shares = {} }
  for index, row in ipairs(rows) do
    local within = assert(row.within)
    column.means[index] = (within.exact and "" or figures.SAMPLED_MARK) .. numbers.percent(within.chance)
    column.ranges[index], column.shares[index] = "", within.chance
  end
  return column
end

---@param columns gambeson.balance.Column[]
---@param bar_width integer
---@return integer
local function width_of(columns, bar_width)
  local width = 0
  for _, column in ipairs(columns) do
    local text_width = text.widest(column.means) + 1 + text.widest(column.ranges)
    width = width + 2 + math.max(text_width + bar_width, text.width(column.name))
  end
  return width
end

---@param targets string[] the title, then the names
---@param columns gambeson.balance.Column[]
---@param bar_width integer
---@param style gambeson.tools.Style
---@param paint gambeson.tools.Paint
---@return string
local function block(targets, columns, bar_width, style, paint)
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
    targets[row.target_index] = figures.label(row.target)
    runs = math.max(runs, row.runs)
  end
  return by_attack, targets, runs
end

---Says which figures are sampled and which are exact.
---@param rows gambeson.BalanceRow[]
---@param runs integer
---@return string[]
local function notes_of(rows, runs)
  local notes, any_marked, any_endless = {}, false, false
  for _, row in ipairs(rows) do
    local has_sampled_figure = row.by_chance and (not row.exact or row.effective_health)
    if has_sampled_figure or row.within and not row.within.exact then any_marked = true end
    if row.exact == false and not row.by_chance then any_endless = true end
  end
  local asked_exact, asked_within = rows[1] and rows[1].exact ~= nil, rows[1] and rows[1].within
  if runs > 1 and not asked_exact then
    notes[1] = ("Where chance plays a part: the mean (least–most) of %d runs."):format(runs)
  end
  if asked_exact or asked_within then
    local subject = asked_exact and "figures" or "chances"
    local marked = "%s marks what is sampled, from %s. The other %s are exact."
    notes[#notes + 1] = any_marked and marked:format(figures.SAMPLED_MARK, text.count(runs, "run"), subject)
      or ("All %s%s are exact."):format(any_endless and "finite " or "", subject)
  end
  text.add_if(notes, any_endless, "A fight with no end cannot be exact, and was played as by default.")
  if runs > 1 and asked_exact then notes[#notes + 1] = "Where chance plays a part: the mean (least–most)." end
  return notes
end

---@param rows gambeson.BalanceRow[]
---@param options gambeson.MatrixOptions?
---@return string
function matrix.draw(rows, options)
  text.check_options(options or {}, { "color", "width" })
  local paint, sections = text.painter(options and options.color), {}
  local by_attack, targets, runs = arrange(rows)
  local room = (options and options.width or 80) - text.widest(targets)

  -- Attacks that do not fit side by side go into further blocks.
  local function add_section(title, style, column_of)
    local groups, blocks = { {} }, {}
    for _, attack_rows in ipairs(by_attack) do
      local columns = groups[#groups]
      columns[#columns + 1] = column_of(attack_rows)
      if columns[2] and width_of(columns, MIN_BAR) > room then table.insert(groups, { table.remove(columns) }) end
    end
    if by_attack[1] and not groups[1][1] then return end
    local bar_width = MAX_BAR
    for _, columns in ipairs(groups) do
      while bar_width > MIN_BAR and width_of(columns, bar_width) > room do
        bar_width = bar_width - 1
      end
    end
    for index, columns in ipairs(groups) do
      blocks[index] = block({ "", compat.unpack(targets) }, columns, bar_width, style, paint)
    end
    sections[#sections + 1] = paint(style, title) .. "\n" .. table.concat(blocks, "\n\n")
  end

  if rows[1] and rows[1].within then add_section(figures.within_title(rows[1].within.hits), "red", within_column) end
  for _, measure in ipairs(figures.MEASURES) do
    local largest = largest_mean(rows, measure)
    add_section(measure.title, measure.style, function(own_rows) return measure_column(own_rows, measure, largest) end)
  end
  local notes = table.concat(notes_of(rows, runs), "\n")
  sections[#sections + 1] = notes ~= "" and paint("dim", notes) or nil
  return table.concat(sections, "\n\n") .. "\n"
end

return matrix
