-- The balance report: how long each target lasts against each attack.
local compat = require("gambeson.tools.compat")
local fight = require("gambeson.balance.fight")
local format = require("gambeson.balance.format")
local gambeson = require("gambeson")
local plan = require("gambeson.balance.plan")
local script = require("gambeson.tools.script")
local text = require("gambeson.tools.text")

local balance = { csv = format.csv, matrix = format.matrix }

local DEFAULT_RUNS = 100
local MAX_ENDLESS_FIGHTS = 10 -- each is slow, and the first has settled the mean

---@param values number[]
---@return gambeson.Spread
local function spread_of(values)
  local sum, min, max = 0.0, math.huge, 0
  for _, value in ipairs(values) do
    sum, min, max = sum + value, math.min(min, value), math.max(max, value)
  end
  return { mean = min == max and min or sum / #values, min = min, max = max }
end

---@param setup gambeson.balance.Fight
---@param runs integer
---@param progress fun(share: number)
---@return table row all but its indices
local function measure_pair(setup, runs, progress)
  local hits, times, healths, largest_hits = {}, {}, {}, {}
  local done, endless, by_chance, gave_up = 0, 0, false, false
  setup.on_progress = function() progress(done / runs) end
  repeat
    if endless < MAX_ENDLESS_FIGHTS then
      local outcome, drew = fight.to_the_death(setup)
      table.insert(hits, outcome.hits_to_kill)
      table.insert(times, outcome.time_to_kill)
      table.insert(healths, outcome.effective_health)
      by_chance, gave_up = by_chance or drew, gave_up or outcome.gave_up or false
      if outcome.hits_to_kill == math.huge then endless = outcome.gave_up and MAX_ENDLESS_FIGHTS or endless + 1 end
    end
    local largest, drew = fight.max_survivable_hit(setup)
    table.insert(largest_hits, largest)
    by_chance, done, setup.seed = by_chance or drew, done + 1, setup.seed + 1
    progress(by_chance and done / runs or 1)
  until done == runs or not by_chance
  return {
    target = setup.target.name,
    attack = setup.attack.name,
    runs = done,
    gave_up = gave_up,
    hits_to_kill = spread_of(hits),
    time_to_kill = spread_of(times),
    effective_health = spread_of(healths),
    max_survivable_hit = spread_of(largest_hits),
  }
end

---Measures every pair, and leaves the world as it was.
---@param world gambeson.World
---@param given gambeson.BalancePlan
---@param options gambeson.BalanceOptions?
---@return gambeson.BalanceRow[] rows each target's attacks in turn
function balance.run(world, given, options)
  if gambeson.type(world) ~= "world" then error("the first argument must be a world: run(world, plan, options)", 2) end
  options = options or {}
  text.check_options(options, { "progress", "runs" })
  local runs = options.runs or DEFAULT_RUNS
  if type(runs) ~= "number" or runs % 1 ~= 0 or runs < 1 then
    error(("'runs' must be a whole number above 0, not %s"):format(runs), 2)
  end
  local checked, rows, warned = plan.check(world, given), {}, {}
  local pair_count = #checked.targets * #checked.attacks
  local first_seed, host_seed = world:try(world.random, world, 0, 0x40000000), math.random(0x40000000)
  local function progress(share)
    if options.progress then options.progress((#rows + share) / pair_count) end
  end
  local function warn_once(message)
    if message and not warned[message] then
      warned[message] = true
      compat.warn(message)
    end
  end

  for target_index, target in ipairs(checked.targets) do
    for attack_index, attack in ipairs(checked.attacks) do
      warn_once(plan.bone_warning(world, target, attack))
      local setup = { world = world, target = target, attack = attack, seed = first_seed, warn = warn_once }
      local measured, row = pcall(measure_pair, setup, runs, progress)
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
