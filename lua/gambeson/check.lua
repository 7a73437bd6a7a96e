-- `gambeson check`: loads mods and lists what is wrong with them.
local compat = require("gambeson.tools.compat")
local internal = require("gambeson.internal")
local text = require("gambeson.tools.text")

local check = {}

---@class gambeson.check.Problem
---@field is_error boolean Otherwise it is a likely slip.
---@field where string "file:line", or a path if no line is to blame.
---@field message string

---@param report string which may begin with its place
---@param is_error boolean
---@param fallback string the place otherwise
---@return gambeson.check.Problem
local function located(report, is_error, fallback)
  local where, message = report:match("^([^\n]-:%d+): (.*)")
  if not where and report:sub(1, #fallback + 2) == fallback .. ": " then message = report:sub(#fallback + 3) end
  return { is_error = is_error, where = where or fallback, message = message or report }
end

---@param left gambeson.check.Problem
---@param right gambeson.check.Problem
---@return boolean
local function comes_first(left, right)
  local left_file, left_line = left.where:match("^(.-):?(%d*)$")
  local right_file, right_line = right.where:match("^(.-):?(%d*)$")
  if left_file ~= right_file then return text.precedes(left_file, right_file) end
  if left_line ~= right_line then return (tonumber(left_line) or 0) < (tonumber(right_line) or 0) end
  return text.precedes(left.message, right.message)
end

---Loads every mod that can be loaded into the world, and lists the problems of all of them by file and line.
---@param world gambeson.World
---@param paths string[] mods, and folders of mods
---@return gambeson.check.Problem[] problems
---@return string[] loaded the names of the mods that did load
function check.run(world, paths)
  local problems = {}
  local function note_warning(message) table.insert(problems, located(message, false, paths[1])) end
  local function note_failure(message, path) table.insert(problems, located(message, true, path)) end

  local stop_listening = world:on("warning", note_warning)
  local finished, loaded = pcall(internal.load_paths, world, paths, note_failure)
  stop_listening()
  if not finished then error(loaded, 0) end
  for _, found in ipairs(internal.problems(world)) do
    table.insert(problems, { is_error = found.is_error, where = found.where or found.origin, message = found.message })
  end
  table.sort(problems, comes_first)
  return problems, loaded
end

---Writes the problems to standard output, one to a line, and their count to standard error.
---@param world gambeson.World
---@param paths string[]
---@param display {color: boolean}
---@return boolean passed whether there was no error
function check.command(world, paths, display)
  local problems, loaded = check.run(world, paths)
  local paint, errors = text.painter(display.color), 0
  for _, problem in ipairs(problems) do
    local message = text.escape(problem.message)
    message = problem.is_error and paint("red", message) or paint("yellow", "warning: ") .. message
    io.stdout:write(paint("bold", text.escape(problem.where) .. ":"), " ", message, "\n")
    errors = errors + (problem.is_error and 1 or 0)
  end
  io.stdout:flush()
  local counts = { text.count(#loaded, "mod"), text.count(errors, "error"), text.count(#problems - errors, "warning") }
  io.stderr:write(("%s loaded, %s, %s\n"):format(compat.unpack(counts)))
  return errors == 0
end

return check
