-- The figures that can take a while: the chosen pair's odds, the whole report, and a sweep.
local Session = require("workbench.session")
local balance = require("gambeson.balance")
local choice = require("workbench.choice")
local exact = require("gambeson.balance.exact")
local fight = require("gambeson.balance.fight")
local numbers = require("gambeson.tools.numbers")
local replies = require("workbench.replies")
local report_figures = require("gambeson.balance.figures")

local figures = {}

local MAX_ROUNDS, SAMPLED_FIGHTS = 200, 2000

---@param row gambeson.BalanceRow
---@return table cell
local function cell_of(row)
  local cell = { target = row.target, attack = row.attack, runs = row.runs or 0, figures = {} }
  for _, measure in ipairs(report_figures.MEASURES) do
    local spread = row[measure.key]
    local function spell(value) return report_figures.spell(row, measure, value, report_figures.decimals(value)) end
    cell.figures[measure.key] = spread
      and {
        value = spread.mean < math.huge and spread.mean or nil,
        text = spell(spread.mean),
        range = spread.min < spread.max and spell(spread.min) .. " to " .. spell(spread.max) or nil,
        sampled = row.runs > 1 and not (row.exact and measure.has_odds),
      }
  end
  return cell
end

---The share of seeded fights that end with each hit.
---@param pair gambeson.balance.Pair
---@param rounds integer
---@return table<integer, number>
local function sampled_ends(pair, rounds)
  local function last_round(arena)
    for round = 1, rounds do
      if arena:strike() or arena:wait() then return round end
    end
    return nil
  end
  local ends = {}
  for seed = 1, SAMPLED_FIGHTS do
    local last = fight.in_arena(pair, seed, last_round)
    if last then ends[last] = (ends[last] or 0) + 1 / SAMPLED_FIGHTS end
    replies.progress(seed / SAMPLED_FIGHTS)
  end
  return ends
end

---Half the width of a 95% Wilson interval.
---@param chance number
---@return number
local function margin_of(chance)
  local spread = 1.96 ^ 2 / SAMPLED_FIGHTS
  return math.sqrt(spread * chance * (1 - chance) + spread ^ 2 / 4) / (1 + spread)
end

---@param pair gambeson.balance.Pair
---@param rounds integer
---@return table odds
local function odds_of(pair, rounds)
  pair.on_progress = function() replies.progress(0) end
  local exact_ends = exact.ends(pair, rounds)
  local ends, within, chance = exact_ends or sampled_ends(pair, rounds), {}, 0.0
  for round = 1, rounds do
    chance = math.min(chance + (ends[round] or 0), 1)
    within[round] =
      { chance = chance, text = numbers.percent(chance), margin = not exact_ends and margin_of(chance) or nil }
  end
  return { within = within, runs = not exact_ends and SAMPLED_FIGHTS or nil }
end

---@param rules workbench.Rules
---@param takes {choice: workbench.Choice, exact: boolean, within: integer?}
---@return table odds
function figures.outlook(rules, takes)
  local session <close> = Session.open_sound(rules)
  local one_pair = choice.plan(session, takes.choice)
  local row = balance.run(session.world, one_pair, { exact = takes.exact, progress = replies.progress })[1]
  replies.stream(0, cell_of(row))
  local longest = row.hits_to_kill.max
  local rounds = math.min(math.ceil(longest * 1.2) + 1, MAX_ROUNDS) --[[@as integer]]
  return odds_of(choice.pair(session, one_pair), math.max(rounds, takes.within or 1))
end

---Measures a pair at a time, so that each is shown as it comes, and one that fails leaves the others.
---@param rules workbench.Rules
---@param takes {exact: boolean}
---@return table
function figures.report(rules, takes)
  local session <close> = Session.open_sound(rules)
  local given, checked, rows = session.plan, session.checked, {}
  local done, pair_count = 0, #given.targets * #given.attacks
  local function progress(share) replies.progress((done + share) / pair_count) end
  for target_index, target in ipairs(given.targets) do
    for attack_index, attack in ipairs(given.attacks) do
      local one_pair = { targets = { target }, attacks = { attack } }
      local measured, result = pcall(balance.run, session.world, one_pair, { exact = takes.exact, progress = progress })
      if not measured then session:note(tostring(result), true, rules.plan) end
      local row = measured and result[1] or nil
      local names = { target = checked.targets[target_index].name, attack = checked.attacks[attack_index].name }
      rows[#rows + 1], done = row, done + 1
      replies.stream(done / pair_count, cell_of(row or names))
    end
  end
  return { csv = #rows == pair_count and balance.csv(rows) or nil, problems = session.problems }
end

---@param rules workbench.Rules
---@param takes {choice: workbench.Choice, exact: boolean, range: table}
---@return table
function figures.sweep(rules, takes)
  local session <close> = Session.open_sound(rules)
  session.world.lint = false -- The report has found the slips already.
  local range = takes.range
  local request = ("%s=%s:%s:%s"):format(range.field, range.from, range.to, range.step)
  local options = { exact = takes.exact, progress = replies.progress }
  local swept = balance.sweep(session.world, choice.plan(session, takes.choice), request, options)
  local points = {}
  for index, row in ipairs(swept.pairs[1].rows) do
    points[index] = { value = swept.values[index], cell = cell_of(row) }
  end
  return { points = points }
end

return figures
