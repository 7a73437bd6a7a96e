-- `gambeson balance`: a file's report on standard output, with progress on standard error.
local balance = require("gambeson.balance")
local check = require("gambeson.check")
local report = require("gambeson.balance.report")
local script = require("gambeson.tools.script")
local text = require("gambeson.tools.text")

local command = {}

local QUIET_SECONDS, REDRAW_SECONDS = 0.3, 0.1
local BAR_WIDTH = 20

---@class gambeson.balance.Flags
---@field runs integer?
---@field exact boolean?
---@field within integer?
---@field with string[]?
---@field against string?
---@field sweep string?
---@field csv boolean
---@field decimal_comma boolean
---@field progress boolean
---@field color boolean
---@field width integer

---@return fun(share: number) draw
---@return fun() erase
local function progress_line()
  local due, shown = os.clock() + QUIET_SECONDS, ""
  local function draw(share)
    if os.clock() < due then return end
    due = os.clock() + REDRAW_SECONDS
    shown = ("Fighting [%s] %3.0f%%"):format(text.pad(text.bar(share, BAR_WIDTH), BAR_WIDTH), share * 100)
    io.stderr:write(shown, "\r")
  end
  local function erase()
    if shown ~= "" then io.stderr:write((" "):rep(text.width(shown)), "\r") end
  end
  return draw, erase
end

---@param world gambeson.World
---@param plan gambeson.BalancePlan
---@param flags gambeson.balance.Flags
---@param progress fun(share: number)?
---@return string
local function output_for(world, plan, flags, progress)
  local options = { runs = flags.runs, exact = flags.exact, within = flags.within, progress = progress }
  local display, dialect = { color = flags.color, width = flags.width }, { decimal_comma = flags.decimal_comma }
  if flags.sweep then
    local swept = balance.sweep(world, plan, flags.sweep, options)
    return flags.csv and balance.sweep_csv(swept, dialect) or balance.sweep_table(swept, display)
  end
  options.with, options.against = flags.with, flags.against
  local rows, changes = report.make(world, plan, options)
  if changes then
    return flags.csv and balance.change_csv(changes, dialect) or balance.change_table(changes, display)
  end
  return flags.csv and balance.csv(rows, dialect) or balance.matrix(rows, display)
end

---@param world gambeson.World
---@param path string
---@param options gambeson.balance.Flags
function command.run(world, path, options)
  world.lint = true
  local plan, reported = balance.load(world, path), {}
  check.warn(world, reported)
  local draw, erase = progress_line()
  local measured, output = pcall(output_for, world, plan, options, options.progress and draw or nil)
  erase()
  if options.with then check.warn(world, reported) end
  if not measured then
    local message = script.without_own_locations(tostring(output))
    local names_a_file = message:find("^[^\n']+:%d+: ") or options.against and message:find(options.against, 1, true)
    error(names_a_file and message or ("%s: %s"):format(path, message), 0)
  end
  io.stdout:write(output)
end

return command
