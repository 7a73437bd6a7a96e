-- What follows each edit at once: the problems, what there is to choose from, and one fight of the chosen pair.
local Session = require("workbench.session")
local choice = require("workbench.choice")
local figures = require("gambeson.balance.figures")
local names = require("gambeson.repl.names")
local replay = require("workbench.replay")
local sweeps = require("workbench.sweeps")
local text = require("gambeson.tools.text")

local analysis = {}

---@param entries {name: string}[]
---@return string[]
local function names_of(entries)
  local list = {}
  for index, entry in ipairs(entries) do
    list[index] = entry.name
  end
  return list
end

---@param loadout gambeson.balance.Loadout?
---@return workbench.Loadout?
local function plain_loadout(loadout)
  return loadout and { template = loadout.template, items = names_of(loadout.items) }
end

---@param world gambeson.World
---@param template string
---@return string[]
local function bones_of(world, template)
  local name = assert(world:describe("template", template)).skeleton
  local skeleton = name and world:describe("skeleton", name) or {}
  local bones = skeleton.bones or {}
  for _, region in pairs(skeleton.regions or {}) do
    for _, bone in ipairs(region) do
      bones[bone] = true
    end
  end
  return text.sorted_keys(bones)
end

---@param session workbench.Session
---@param takes {choice: workbench.Choice, roll: integer, round: integer}
---@return table results
local function results_of(session, takes)
  local world, checked = session.world, session.checked
  local one_pair, target_place, attack_place = choice.plan(session, takes.choice)
  local pair = choice.pair(session, one_pair)
  local target, attack, measures = pair.target, pair.attack, {}
  for index, measure in ipairs(figures.MEASURES) do
    measures[index] = { key = measure.key, title = measure.title }
  end
  local fight = replay.fight(pair, takes.roll, takes.round)
  return {
    made_plan = session.made_plan,
    setup = {
      target = { index = target_place - 1, name = target.name },
      attack = { index = attack_place - 1, name = attack.name },
      loadout = plain_loadout(target),
      amount = attack.amount,
      type = attack.type or attack.parts and not attack.parts[2] and attack.parts[1].type or nil,
      bone = attack.options.bone,
      source = plain_loadout(attack.source),
    },
    menus = {
      targets = names_of(checked.targets),
      attacks = names_of(checked.attacks),
      templates = world:names("template"),
      gear = names.of(world, { "item", "effect" }),
      types = world:names("damage_type"),
      bones = bones_of(world, target.template),
      measures = measures,
      sweeps = sweeps.worth_trying(pair, fight.by_chance),
    },
    fight = fight,
  }
end

---@param rules workbench.Rules
---@param takes {choice: workbench.Choice, roll: integer, round: integer}
---@return table
function analysis.analyse(rules, takes)
  local session <close> = Session.open(rules)
  if session.is_broken then return { problems = session.problems } end
  local fought, results = pcall(results_of, session, takes)
  if not fought then session:note(tostring(results), true, rules.plan) end
  return { problems = session.problems, results = fought and results or nil }
end

return analysis
