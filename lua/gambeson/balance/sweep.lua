-- A sweep: the report measured again for each value of one field of a definition.
local changes = require("gambeson.balance.changes")
local csv = require("gambeson.balance.csv")
local figures = require("gambeson.balance.figures")
local internal = require("gambeson.internal")
local numbers = require("gambeson.tools.numbers")
local report = require("gambeson.balance.report")
local text = require("gambeson.tools.text")

local sweep = {}

local MAX_VALUES, DECIMALS = 10000, 9
local MOD_NAME = "balance sweep"

---@class gambeson.balance.Field A numeric field of a definition.
---@field kind gambeson.Kind
---@field name string
---@field keys string[] such as "vitals", "health", "max"

---@param message string
local function refuse(message, ...) error("cannot sweep " .. text.escape(message:format(...)), 0) end

-- Reading what to sweep ----------------------------------------------------------------------------------------------

---@param range string
---@return number[]
local function values_of(range)
  local from, to, step = range:match("^([^:]*):([^:]*):([^:]*)$")
  if not from then
    from, to = range:match("^([^:]*):([^:]*)$")
  end
  from, to, step = tonumber(from or ""), tonumber(to or ""), tonumber(step or "1")
  if not (from and to and step and math.abs(from) + math.abs(to) + math.abs(step) < math.huge) then
    refuse("'%s': write the values as FROM:TO or FROM:TO:STEP, such as 0:100 or 0.5:2:0.25", range)
  end
  if from > to then refuse("'%s': write the lower value first", range) end
  if step < 10 ^ -DECIMALS then refuse("'%s': the step must be above 0", range) end
  local count, values = math.floor((to + 0.0 - from) / step + 1e-9) + 1, {}
  if count > MAX_VALUES then refuse("'%s': that is more than %d values; take a larger step", range, MAX_VALUES) end
  for index = 1, count do
    values[index] = numbers.rounded(from + (index - 1.0) * step, DECIMALS)
  end
  return values
end

---@param kind gambeson.Kind
---@param path string
---@return string[] keys
local function keys_of(kind, path)
  local keys = {}
  for key in (path .. "."):gmatch("(.-)%.") do
    keys[#keys + 1] = key
  end
  -- A bone or a key of `data` may have dots of its own.
  while keys[3] and not internal.field_type(kind, keys) do
    local last = table.remove(keys)
    keys[#keys] = keys[#keys] .. "." .. last
  end
  return keys
end

---Why the field cannot be swept, or nil.
---@param world gambeson.World
---@param field gambeson.balance.Field
---@return string?
local function problem_with(world, field)
  local kind, keys = field.kind, field.keys
  local fields, field_type = assert(world:describe(kind, field.name)), internal.field_type(kind, keys)
  local owner, path = ("%s '%s'"):format(kind:gsub("_", " "), field.name), table.concat(keys, ".")
  if not field_type then
    return ("%s has no field '%s'%s"):format(owner, path, text.hint(path, internal.definition_fields(kind)))
  elseif field_type == "table" then
    return ("'%s' in %s is a table; add a dot and one of its keys"):format(path, owner)
  elseif field_type == "datum" and type((fields.data or {})[keys[2]]) ~= "number" then
    return ("%s has no number at '%s'%s"):format(owner, path, text.hint(keys[2], text.sorted_keys(fields.data or {})))
  elseif field_type == "other" then
    return ("'%s' in %s is not a number"):format(path, owner)
  elseif keys[2] and not internal.field_type(kind, { keys[1], "?" }) and keys[2]:find("^%d+$") then
    return not (fields[keys[1]] or {})[tonumber(keys[2])] and ("%s has no '%s.%s'"):format(owner, keys[1], keys[2])
      or nil
  end
  return nil
end

---Names may have dots, and two kinds may share one, so this tries each reading of NAME.FIELD and KIND.NAME.FIELD.
---@param world gambeson.World
---@param subject string
---@return gambeson.balance.Field
local function find_field(world, subject)
  local found, problem, known = {}, nil, {}
  for _, kind in ipairs(internal.kinds()) do
    local names = world:names(kind)
    local without_kind = subject:match("^" .. kind .. "%.(.*)")
    for _, name in ipairs(names) do
      known[#known + 1] = name
      for _, rest in ipairs({ subject, without_kind }) do
        if rest:sub(1, #name + 1):lower() == name:lower() .. "." then
          local field = { kind = kind, name = name, keys = keys_of(kind, rest:sub(#name + 2)) }
          local why_not = problem_with(world, field)
          found[#found + 1], problem = not why_not and field or nil, problem or why_not
        end
      end
    end
  end
  if found[2] then
    local first, second = found[1].kind, found[2].kind
    refuse("'%s': it fits two definitions; write %s.%s or %s.%s", subject, first, subject, second, subject)
  end
  if not found[1] then
    local name = subject:match("^[^.]*")
    refuse("'%s': %s", subject, problem or ("nothing is called '%s'%s"):format(name, text.hint(name, known)))
  end
  return found[1]
end

-- Measuring ----------------------------------------------------------------------------------------------------------

---The patch that sets one field. Maps merge by key, but a list is replaced, so its other entries are copied.
---@param current any
---@param keys string[]
---@param depth integer
---@param value number
---@return any
local function patch_for(current, keys, depth, value)
  local key = keys[depth]
  if not key then return value end
  if type(current) ~= "table" then current = {} end
  if not current[1] then return { [key] = patch_for(current[key], keys, depth + 1, value) } end
  current[tonumber(key)][keys[depth + 1]] = value
  return current
end

---Calls `body` while the field has that value.
---@generic T
---@param world gambeson.World
---@param field gambeson.balance.Field
---@param value number
---@param body fun(): T
---@return T
local function with_value(world, field, value, body)
  return report.without_lasting_changes(world, function()
    local patch = patch_for(world:describe(field.kind, field.name), field.keys, 1, value)
    local patched, problem = pcall(internal.patch_as_mod, world, MOD_NAME, field.kind, field.name, patch)
    if not patched then refuse("to %s: %s", numbers.short(value, DECIMALS), problem) end
    return body()
  end)
end

---A patch accepts a key such as `absorption.shoot`, which would change nothing.
---@param world gambeson.World
---@return string? problem with a name in the sweep's patch
local function unknown_name(world)
  for _, problem in ipairs(internal.problems(world)) do
    if problem.is_error and problem.origin == MOD_NAME then return problem.message end
  end
  return nil
end

---What a line of the table shows of a row.
---@param row gambeson.BalanceRow
---@return string[] cells
local function result_of(row)
  local hits, within = row.hits_to_kill.mean, row.within
  local is_sampled = row.runs > 1 and not row.exact
  local spelled = figures.spell(row, figures.MEASURES[1], hits, figures.decimals(hits))
  return {
    (is_sampled and figures.SAMPLED_MARK or "") .. spelled,
    within and (within.exact and "" or figures.SAMPLED_MARK) .. numbers.percent(within.chance),
  }
end

---@param rows gambeson.BalanceRow[] one pair's, for each value
---@param values number[]
---@return gambeson.SweptPair
local function swept_pair(rows, values)
  local ranges, changed, records = {}, false, csv.records(rows)
  for index, row in ipairs(rows) do
    local last = ranges[#ranges]
    if last and table.concat(result_of(last.row), " ") == table.concat(result_of(row), " ") then
      last.to = values[index]
    else
      ranges[#ranges + 1] = { from = values[index], to = values[index], row = row }
    end
    changed = changed or ranges[2] ~= nil or changes.between({ records[1] }, { records[index] })[1] ~= nil
  end
  return { target = rows[1].target, attack = rows[1].attack, changed = changed, rows = rows, ranges = ranges }
end

---@param world gambeson.World
---@param given gambeson.BalancePlan
---@param request string NAME.FIELD=FROM:TO[:STEP]
---@param options gambeson.BalanceOptions which have been checked
---@return gambeson.Sweep
function sweep.run(world, given, request, options)
  local subject, range = request:match("^%s*(.+%..-)%s*=([^=]*)$")
  if not subject then refuse("'%s': write NAME.FIELD=FROM:TO[:STEP], such as vest.absorption=0:100", request) end
  local field, values = find_field(world, subject), values_of(range)
  -- The last value goes first, so that one which is out of range does not waste the whole run.
  local problem = with_value(world, field, values[#values], function() return unknown_name(world) end)
  if problem then refuse("'%s': %s", subject, problem) end

  local by_pair, warn = {}, report.warn_once_each()
  for index, value in ipairs(values) do
    local function progress(share)
      if options.progress then options.progress((index - 1 + share) / #values) end
    end
    local function measure() return report.measure(world, given, options, warn, progress) end
    for pair_index, row in ipairs(with_value(world, field, value, measure)) do
      by_pair[pair_index] = by_pair[pair_index] or {}
      by_pair[pair_index][index] = row
    end
  end
  local swept = { field = subject, values = values, pairs = {} }
  for index, rows in ipairs(by_pair) do
    swept.pairs[index] = swept_pair(rows, values)
  end
  return swept
end

-- Showing ------------------------------------------------------------------------------------------------------------

---@param swept gambeson.Sweep
---@return gambeson.SweptPair[] pairs those that change, or else all
local function pairs_to_show(swept)
  local shown = {}
  for _, pair in ipairs(swept.pairs) do
    shown[#shown + 1] = pair.changed and pair or nil
  end
  return shown[1] and shown or swept.pairs
end

---@param swept gambeson.Sweep
---@param options gambeson.CsvOptions?
---@return string
function sweep.csv(swept, options)
  local columns = csv.columns(swept.pairs[1].rows[1])
  local lines = { { "target", "attack", "value" } }
  table.move(columns, 3, #columns, 4, lines[1])
  for _, pair in ipairs(pairs_to_show(swept)) do
    for index, row in ipairs(pair.rows) do
      local line = csv.line(row, columns)
      table.insert(line, 3, numbers.short(swept.values[index], DECIMALS))
      lines[#lines + 1] = line
    end
  end
  return csv.join(lines, options)
end

---@param swept gambeson.Sweep
---@param options gambeson.MatrixOptions?
---@return string
function sweep.table(swept, options)
  text.check_options(options or {}, { "color", "width" })
  local paint, shown, field = text.painter(options and options.color), pairs_to_show(swept), text.escape(swept.field)
  local within, any_sampled = shown[1].rows[1].within, false
  local title = "Hits to kill" .. (within and (", and %s,"):format(figures.within_title(within.hits):lower()) or "")
  local blocks = { paint("green", ("%s by %s"):format(title, field)) }
  for _, pair in ipairs(shown) do
    local grid = {}
    for index, range in ipairs(pair.ranges) do
      local from, to = numbers.short(range.from, DECIMALS), numbers.short(range.to, DECIMALS)
      grid[index] = result_of(range.row)
      any_sampled = any_sampled or table.concat(grid[index]):find(figures.SAMPLED_MARK, 1, true) ~= nil
      table.insert(grid[index], 1, from == to and from or from .. " to " .. to)
    end
    local lines = text.align(grid, "  ", { [1] = true, [3] = true })
    blocks[#blocks + 1] = paint("bold", figures.pair_label(pair)) .. "\n" .. table.concat(lines, "\n")
  end
  local notes, same = {}, #swept.pairs - #shown
  text.add_if(notes, swept.values[2] and not shown[1].changed, ("%s changes no pair over these values."):format(field))
  text.add_if(notes, same > 0, text.count(same, "other pair") .. (same == 1 and " stays" or " stay") .. " the same.")
  text.add_if(notes, any_sampled, figures.SAMPLED_NOTE)
  text.add_if(blocks, notes[1], paint("dim", table.concat(notes, "\n")))
  return table.concat(blocks, "\n\n") .. "\n"
end

return sweep
