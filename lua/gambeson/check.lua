-- `gambeson check`: loads mods and lists what is wrong with them.
local compat = require("gambeson.tools.compat")
local internal = require("gambeson.internal")
local script = require("gambeson.tools.script")
local text = require("gambeson.tools.text")

local check = {}

---@class gambeson.check.Problem
---@field is_error boolean Otherwise it is a likely slip.
---@field where string "file:line", or a path if no line is to blame.
---@field file string `where` without its line.
---@field line integer?
---@field message string

---@param where string
---@param message string
---@param is_error boolean
---@return gambeson.check.Problem
local function problem_at(where, message, is_error)
  local file, line = script.split_place(where)
  return { is_error = is_error, where = where, file = file or where, line = line, message = message }
end

---Takes apart a warning, a hook's failure or the error of a load.
---@param report string which may begin with its place
---@param is_error boolean
---@param fallback string the place otherwise
---@return gambeson.check.Problem
function check.located(report, is_error, fallback)
  local where, message = report:match("^([^\n]-:%d+): (.*)")
  -- The error of a load has the place of the call first, and then that of the mistake.
  local inner, rest = (message or ""):match("^([^\n]-:%d+): (.*)")
  if inner and not inner:find(": ", 1, true) then return problem_at(inner, rest, is_error) end
  if not where and report:sub(1, #fallback + 2) == fallback .. ": " then message = report:sub(#fallback + 3) end
  return problem_at(where or fallback, message or report, is_error)
end

---@param left gambeson.check.Problem
---@param right gambeson.check.Problem
---@return boolean
local function comes_first(left, right)
  if left.file ~= right.file then return text.precedes(left.file, right.file) end
  if left.line ~= right.line then return (left.line or 0) < (right.line or 0) end
  return text.precedes(left.message, right.message)
end

---The problems in the definitions that the world has now, by file and line.
---@param world gambeson.World
---@return gambeson.check.Problem[]
function check.problems(world)
  local problems = {}
  for index, found in ipairs(internal.problems(world)) do
    problems[index] = problem_at(found.where or found.origin, found.message, found.is_error)
  end
  table.sort(problems, comes_first)
  return problems
end

---@param problem gambeson.check.Problem
---@param paint gambeson.tools.Paint
---@return string
function check.line(problem, paint)
  local message = text.escape(problem.message)
  message = problem.is_error and paint("red", message) or paint("yellow", "warning: ") .. message
  return paint("bold", text.escape(problem.where) .. ":") .. " " .. message
end

---The world's problems that are not yet in `reported`, to which it adds them.
---@param world gambeson.World
---@param reported table<string, true>
---@return gambeson.check.Problem[]
function check.unreported(world, reported)
  local problems = {}
  for _, problem in ipairs(check.problems(world)) do
    local key = problem.where .. "\n" .. problem.message
    problems[#problems + 1] = not reported[key] and problem or nil
    reported[key] = true
  end
  return problems
end

---Writes the world's problems to standard error.
---@param world gambeson.World
---@param reported table<string, true>? as for `unreported`
function check.warn(world, reported)
  for _, problem in ipairs(world.valid and check.unreported(world, reported or {}) or {}) do
    io.stderr:write(check.line(problem, text.painter(false)), "\n")
  end
end

---Loads every mod that can be loaded into the world, and lists the failures and warnings by file and line.
---@param world gambeson.World
---@param paths string[] mods, and folders of mods
---@return gambeson.check.Problem[] problems
---@return string[] loaded the names of the mods that did load
function check.load(world, paths)
  local problems = {}
  local function note_warning(message) table.insert(problems, check.located(message, false, paths[1])) end
  local function note_failure(message, path) table.insert(problems, check.located(message, true, path)) end

  local stop_listening = world:on("warning", note_warning)
  local finished, loaded = pcall(internal.load_paths, world, paths, note_failure)
  stop_listening()
  if not finished then error(loaded, 0) end
  table.sort(problems, comes_first)
  return problems, loaded
end

---Like `load`, with the problems of the definitions among them.
---@param world gambeson.World
---@param paths string[]
---@return gambeson.check.Problem[] problems
---@return string[] loaded
function check.run(world, paths)
  local problems, loaded = check.load(world, paths)
  for _, problem in ipairs(check.problems(world)) do
    table.insert(problems, problem)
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
    io.stdout:write(check.line(problem, paint), "\n")
    errors = errors + (problem.is_error and 1 or 0)
  end
  io.stdout:flush()
  local counts = { text.count(#loaded, "mod"), text.count(errors, "error"), text.count(#problems - errors, "warning") }
  io.stderr:write(("%s loaded, %s, %s\n"):format(compat.unpack(counts)))
  return errors == 0
end

return check
