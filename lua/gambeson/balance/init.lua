-- The balance report: how long each target lasts against each attack.
local changes = require("gambeson.balance.changes")
local csv = require("gambeson.balance.csv")
local fight = require("gambeson.balance.fight")
local gambeson = require("gambeson")
local matrix = require("gambeson.balance.matrix")
local report = require("gambeson.balance.report")
local script = require("gambeson.tools.script")
local sweep = require("gambeson.balance.sweep")
local text = require("gambeson.tools.text")

local balance = {
  csv = csv.write,
  matrix = matrix.draw,
  change_csv = changes.csv,
  change_table = changes.table,
  sweep_csv = sweep.csv,
  sweep_table = sweep.table,
}

local OPTIONS = { "against", "exact", "progress", "runs", "with", "within" }

---@param value any
---@return boolean
local function is_count(value) return type(value) == "number" and value % 1 == 0 and value >= 1 end

---@param options gambeson.BalanceOptions
---@return string? problem
local function problem_with(options)
  local function wrong(name, wanted) return ("'%s' must be %s, not %s"):format(name, wanted, options[name]) end
  if options.runs and not is_count(options.runs) then return wrong("runs", "a whole number above 0") end
  if options.within and not (is_count(options.within) and options.within <= fight.MAX_HITS) then
    return wrong("within", "a whole number from 1 to " .. fight.MAX_HITS)
  end
  if options.exact and options.exact ~= true then return wrong("exact", "true or false") end
  if options.against and type(options.against) ~= "string" then return wrong("against", "the path of a CSV file") end
  local with = options.with
  if with and type(type(with) == "table" and with[1] or with) ~= "string" then
    return wrong("with", "a mod's path, or a list of paths")
  end
  return with and options.against and "give 'with' or 'against', not both: each is one comparison" or nil
end

---Measures every pair, and leaves the world as it was.
---@param world gambeson.World
---@param given gambeson.BalancePlan
---@param options gambeson.BalanceOptions?
---@return gambeson.BalanceRow[] rows each target's attacks in turn
---@return gambeson.BalanceChange[]? changes only with the option `with` or `against`
function balance.run(world, given, options)
  if gambeson.type(world) ~= "world" then error("the first argument must be a world: run(world, plan, options)", 2) end
  options = options or {}
  text.check_options(options, OPTIONS)
  local problem = problem_with(options)
  if problem then error(problem, 2) end

  local function make() return report.make(world, given, options) end
  if options.with then return report.without_lasting_changes(world, make) end
  local rows, changed = make()
  if changed then return rows, changed end
  return rows
end

---Measures every pair for each value of a field, and leaves the world as it was.
---@param world gambeson.World
---@param given gambeson.BalancePlan
---@param request string NAME.FIELD=FROM:TO[:STEP]
---@param options gambeson.BalanceOptions?
---@return gambeson.Sweep
function balance.sweep(world, given, request, options)
  if gambeson.type(world) ~= "world" or type(request) ~= "string" then
    error('it takes a world, a plan and what to sweep: sweep(world, plan, "vest.absorption=0:100", options)', 2)
  end
  options = options or {}
  text.check_options(options, OPTIONS)
  local problem = problem_with(options)
  if options.with or options.against then problem = "a sweep is a comparison itself: leave out 'with' and 'against'" end
  if problem then error(problem, 2) end
  return sweep.run(world, given, request, options)
end

---Runs a balance file, which sees the globals `world` and `gambeson`.
---@param world gambeson.World
---@param path string
---@return gambeson.BalancePlan plan as the file returned it
function balance.load(world, path)
  local env = setmetatable({ world = world, gambeson = gambeson }, { __index = _G })
  local returned = script.call(script.load_file(path, env))
  if type(returned) ~= "table" then
    error(path .. ": it must end with `return { targets = {...}, attacks = {...} }`", 0)
  end
  if env.world ~= world then error(path .. ": it must set up the `world` that it is given, not replace it", 0) end
  return returned
end

return balance
