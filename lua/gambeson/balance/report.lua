-- A whole report: every pair of a plan, and what has changed if that is asked for.
local changes = require("gambeson.balance.changes")
local compat = require("gambeson.tools.compat")
local csv = require("gambeson.balance.csv")
local internal = require("gambeson.internal")
local measure = require("gambeson.balance.measure")
local plan = require("gambeson.balance.plan")
local script = require("gambeson.tools.script")

local report = {}

local DEFAULT_RUNS = 100
local MAX_SEED = 0x40000000

---@return fun(message: string?)
function report.warn_once_each()
  local warned = {}
  return function(message)
    if message and not warned[message] then
      warned[message] = true
      compat.warn(message)
    end
  end
end

---Measures every pair once.
---@param world gambeson.World
---@param given gambeson.BalancePlan
---@param options gambeson.BalanceOptions
---@param warn fun(message: string?)
---@param progress fun(share: number)
---@return gambeson.BalanceRow[]
function report.measure(world, given, options, warn, progress)
  local checked, rows = plan.check(world, given), {}
  local pair_count, host_seed = #checked.targets * #checked.attacks, math.random(MAX_SEED)
  local method = {
    first_seed = world:try(world.random, world, 0, MAX_SEED),
    runs = options.runs or DEFAULT_RUNS,
    exact = options.exact,
    within = options.within and math.floor(options.within),
  }
  local function pair_progress(share) progress((#rows + share) / pair_count) end

  for target_index, target in ipairs(checked.targets) do
    for attack_index, attack in ipairs(checked.attacks) do
      warn(plan.bone_warning(world, target, attack))
      local pair = { world = world, target = target, attack = attack, warn = warn }
      local measured, row = pcall(measure.pair, pair, method, pair_progress)
      math.randomseed(host_seed)
      if not measured then
        local cause = script.without_own_locations(tostring(row))
        error(("attack '%s' on target '%s': %s"):format(attack.name, target.name, cause), 0)
      end
      row.target_index, row.attack_index = target_index, attack_index
      rows[#rows + 1] = row
    end
  end
  return rows
end

---@param world gambeson.World
---@param with string|string[]
local function load_mods(world, with)
  local paths, count = type(with) == "table" and with or { with }, #world:mods()
  internal.load_paths(world, paths)
  if #world:mods() == count then
    error(("%s is loaded already, so there is no report without it to compare"):format(table.concat(paths, ", ")), 0)
  end
end

---Calls `body`, and then unloads the mods that it loaded. Living actors follow a patch, as when a lower max takes
---some of their health, so they are put back too.
---@generic A, B
---@param world gambeson.World
---@param body fun(): A, B?
---@return A
---@return B?
function report.without_lasting_changes(world, body)
  local mod_count, saved = #world:mods(), world:actors()[1] and world:save()
  local finished, first, second = pcall(body)
  local mods = world:mods()
  for index = #mods, mod_count + 1, -1 do
    world:unload(mods[index])
  end
  if saved and world:save() ~= saved then world:restore(saved) end
  if not finished then error(first, 0) end
  return first, second
end

---Does the work of `balance.run`, but leaves the mods of `with` loaded.
---@param world gambeson.World
---@param given gambeson.BalancePlan
---@param options gambeson.BalanceOptions which have been checked
---@return gambeson.BalanceRow[] rows
---@return gambeson.BalanceChange[]? changes
function report.make(world, given, options)
  local warn, passes, done = report.warn_once_each(), options.with and 2 or 1, 0
  local function progress(share)
    if options.progress then options.progress((done + share) / passes) end
  end

  local before = options.against and csv.read(options.against)
  local within = options.within and csv.within_column(options.within)
  if before and before[1] and within and not before[1][within] then
    warn(("%s has no column %s, so that chance is not compared"):format(options.against, within))
  end
  if options.with then
    before, done = csv.records(report.measure(world, given, options, warn, progress)), 1
    load_mods(world, options.with)
  end
  local rows = report.measure(world, given, options, warn, progress)
  return rows, before and changes.between(before, csv.records(rows)) or nil
end

return report
