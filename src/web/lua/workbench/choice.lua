-- The chosen target and attack: two entries of the plan, with the user's changes. A change that names what the mods no
-- longer define is passed over, so that it holds again once the name is back.
local plan = require("gambeson.balance.plan")

local choice = {}

---@alias workbench.Pick {index: integer, name: string} The index counts from 0, as the page does.
---@alias workbench.Loadout {template: string, items: string[]}

---@class workbench.Changes
---@field target workbench.Loadout?
---@field amount number?
---@field type string?
---@field bone string?
---@field source workbench.Loadout|false|nil

---@alias workbench.Choice {target: workbench.Pick?, attack: workbench.Pick?, changes: workbench.Changes}

---@param entries {name: string}[]
---@param pick workbench.Pick?
---@return integer
local function place_of(entries, pick)
  if not pick then return 1 end
  local place = math.min(pick.index + 1, #entries)
  if entries[place].name == pick.name then return place end
  for index, entry in ipairs(entries) do
    if entry.name == pick.name then return index end
  end
  return place
end

---@param record table?
---@return table
local function copy_of(record)
  local copy = {}
  for key, value in pairs(type(record) == "table" and record or {}) do
    copy[key] = value
  end
  return copy
end

---@param world gambeson.World
---@param given any the plan's own target or source, whose items keep their options
---@param loadout workbench.Loadout
---@return gambeson.BalanceTarget
local function dressed(world, given, loadout)
  local target = copy_of(given)
  local planned = copy_of(target.items)
  if world:describe("template", loadout.template) then target.template = loadout.template end
  target.items = {}
  for _, name in ipairs(loadout.items) do
    local gift = name ---@type any
    for index, entry in ipairs(planned) do
      if type(entry) == "table" and entry[1] == name then
        gift = table.remove(planned, index)
        break
      end
    end
    if world:describe("item", name) or world:describe("effect", name) then table.insert(target.items, gift) end
  end
  return target
end

---@param world gambeson.World
---@param given gambeson.BalanceAttack
---@param checked gambeson.balance.Attack
---@param changes workbench.Changes
---@return gambeson.BalanceAttack
local function changed_attack(world, given, checked, changes)
  local attack = copy_of(given)
  attack.name = checked.name
  if changes.source ~= nil then
    attack.source = changes.source and dressed(world, given.source, changes.source) or nil
    attack.item = attack.source and attack.item
  end
  if attack.run then return attack end
  if changes.bone then attack.bone = changes.bone ~= "" and changes.bone or nil end
  if changes.type and world:describe("damage_type", changes.type) then
    attack.amount, attack.type = changes.amount or checked.amount, changes.type
  elseif changes.amount and checked.parts then
    attack.amount = {}
    for index, part in ipairs(checked.parts) do
      attack.amount[index] = { changes.amount * (part.amount / checked.amount), part.type }
    end
  else
    attack.amount = changes.amount or attack.amount
  end
  return attack
end

---@param session workbench.Session
---@param chosen workbench.Choice
---@return gambeson.BalancePlan plan of one pair
---@return integer target its place in the session's plan
---@return integer attack
function choice.plan(session, chosen)
  local world, checked, changes = session.world, session.checked, chosen.changes
  local target_place, attack_place = place_of(checked.targets, chosen.target), place_of(checked.attacks, chosen.attack)
  local given = session.plan.targets[target_place]
  local target = changes.target and dressed(world, given, changes.target) or copy_of(given)
  target.name = checked.targets[target_place].name
  local attack = changed_attack(world, session.plan.attacks[attack_place], checked.attacks[attack_place], changes)
  return { targets = { target }, attacks = { attack } }, target_place, attack_place
end

---@param session workbench.Session
---@param one_pair gambeson.BalancePlan
---@return gambeson.balance.Pair
function choice.pair(session, one_pair)
  local checked = plan.check(session.world, one_pair)
  return {
    world = session.world,
    target = checked.targets[1],
    attack = checked.attacks[1],
    warn = warn,
    on_progress = function() end,
  }
end

return choice
