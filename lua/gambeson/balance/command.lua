-- `gambeson balance`: a file's report on standard output, with progress on standard error.
local balance = require("gambeson.balance")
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
---@field csv boolean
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
---@param path string
---@param options gambeson.balance.Flags
function command.run(world, path, options)
  local plan = balance.load(world, path)
  local draw, erase = progress_line()
  local measured, rows, changes = pcall(report.make, world, plan, {
    runs = options.runs,
    exact = options.exact,
    within = options.within,
    with = options.with and options.with[1] and options.with,
    against = options.against,
    progress = options.progress and draw or nil,
  })
  erase()
  if not measured then
    local message = script.without_own_locations(tostring(rows))
    local names_a_file = message:find("^[^\n']+:%d+: ") or options.against and message:find(options.against, 1, true)
    error(names_a_file and message or ("%s: %s"):format(path, message), 0)
  end
  local display = { color = options.color, width = options.width }
  if changes then
    io.stdout:write(options.csv and balance.change_csv(changes) or balance.change_table(changes, display))
  else
    io.stdout:write(options.csv and balance.csv(rows) or balance.matrix(rows, display))
  end
end

return command
