-- `gambeson balance`: a file's report on standard output, with progress on standard error.
local balance = require("gambeson.balance")
local text = require("gambeson.tools.text")

local command = {}

local QUIET_SECONDS, REDRAW_SECONDS = 0.3, 0.1
local BAR_WIDTH = 20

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
---@param options {csv: boolean, runs: integer?, progress: boolean, color: boolean, width: integer}
function command.run(world, path, options)
  local plan = balance.load(world, path)
  local draw, erase = progress_line()
  local measured, rows =
    pcall(balance.run, world, plan, { runs = options.runs, progress = options.progress and draw or nil })
  erase()
  if not measured then error(("%s: %s"):format(path, rows), 0) end
  io.stdout:write(
    options.csv and balance.csv(rows) or balance.matrix(rows, { color = options.color, width = options.width })
  )
end

return command
