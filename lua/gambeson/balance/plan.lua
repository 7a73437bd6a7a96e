-- Checks the targets and attacks of a report, and fills in their defaults.
local text = require("gambeson.tools.text")

local plan = {}

local PLAN_FIELDS = { targets = "list", attacks = "list" }
local TARGET_FIELDS = { name = "string", template = "string", items = "list" }
local ATTACK_FIELDS =
  { name = "string", amount = "number", type = "string", bone = "string", interval = "number", source = "table" }
local MAX_AMOUNT = require("gambeson.balance.fight").MAX_AMOUNT
local MAX_INTERVAL = 3600

---@param message string
local function refuse(message, ...) error(message:format(...), 0) end

---@param value any
---@return boolean
local function is_list(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if value[count] == nil then return false end
  end
  return true
end

---@param record any
---@param fields table<string, string>
---@param what string
---@return table copy
local function checked(record, fields, what)
  local known = text.sorted_keys(fields)
  if type(record) ~= "table" then
    refuse("%s must be a table of %s, not %s", what, table.concat(known, ", "), type(record))
  end
  local copy = {}
  for key, value in pairs(record) do
    if type(key) ~= "string" then refuse("%s has a value with no field name (%s)", what, table.concat(known, ", ")) end
    local wanted = fields[key]
    if not wanted then refuse("unknown field '%s' in %s%s", key, what, text.hint(key, known)) end
    if wanted == "list" and not is_list(value) then refuse("'%s' in %s must be a list, with no gaps", key, what) end
    if wanted ~= "list" and type(value) ~= wanted then
      refuse("'%s' in %s must be a %s, not a %s", key, what, wanted, type(value))
    end
    copy[key] = value
  end
  return copy
end

---@param role string
---@param index integer
---@param entry any
---@return string
local function label(role, index, entry)
  local name = type(entry) == "table" and entry.name
  return type(name) == "string" and ("%s '%s'"):format(role, name) or ("%s %d"):format(role, index)
end

---@param world gambeson.World
---@param kinds gambeson.Kind[]
---@param name any
---@param what string
---@return table fields
local function definition(world, kinds, name, what)
  if type(name) ~= "string" then refuse("the items of %s must be names, not a %s", what, type(name)) end
  local known = {}
  for _, kind in ipairs(kinds) do
    local fields = world:describe(kind, name)
    if fields then return fields end
    local more = world:names(kind)
    table.move(more, 1, #more, #known + 1, known)
  end
  local hint = text.hint(name, known)
  if hint == "" and not world:mods()[1] then hint = " (no pack or mod is loaded: call world:use or world:load)" end
  error(("unknown %s '%s' in %s%s"):format(kinds[1]:gsub("_", " "), name, what, hint), 0)
end

---@param world gambeson.World
---@param entry any
---@param what string
---@return gambeson.BalanceTarget
local function checked_target(world, entry, what)
  local target = checked(entry, TARGET_FIELDS, what)
  target.template, target.items = target.template or "default", target.items or {}
  target.name = target.name or target.template
  definition(world, { "template" }, target.template, what)
  for _, name in ipairs(target.items) do
    definition(world, { "item", "effect" }, name, what)
  end
  return target
end

---@param world gambeson.World
---@param entry any
---@param what string
---@return gambeson.BalanceAttack
local function checked_attack(world, entry, what)
  local attack = checked(entry, ATTACK_FIELDS, what)
  attack.type, attack.interval = attack.type or "generic", attack.interval or 1
  attack.name = attack.name or attack.type
  if not attack.amount then refuse("%s needs an 'amount'", what) end
  for field, max in pairs({ amount = MAX_AMOUNT, interval = MAX_INTERVAL }) do
    local in_range = attack[field] >= 0 and attack[field] <= max -- false for NaN too
    if not in_range then refuse("'%s' in %s must be from 0 to %g, not %s", field, what, max, attack[field]) end
  end
  definition(world, { "damage_type" }, attack.type, what)
  attack.source = attack.source and checked_target(world, attack.source, "the source of " .. what)
  return attack
end

---@param world gambeson.World
---@param given any
---@return gambeson.BalancePlan copy with every default filled in
function plan.check(world, given)
  local lists = checked(given, PLAN_FIELDS, "the plan")
  local result = { targets = {}, attacks = {} }
  for index, entry in ipairs(lists.targets or {}) do
    result.targets[index] = checked_target(world, entry, label("target", index, entry))
  end
  for index, entry in ipairs(lists.attacks or {}) do
    result.attacks[index] = checked_attack(world, entry, label("attack", index, entry))
  end
  if not (result.targets[1] and result.attacks[1]) then refuse("the plan needs at least one target and one attack") end
  return result
end

---The warning for a bone that the target's skeleton lacks, which the world withholds inside `try`.
---@param world gambeson.World
---@param target gambeson.BalanceTarget
---@param attack gambeson.BalanceAttack
---@return string?
function plan.bone_warning(world, target, attack)
  local name = attack.bone and world:describe("template", target.template).skeleton
  local skeleton = name and world:describe("skeleton", name)
  if not skeleton then return nil end
  local bones = text.sorted_keys(skeleton.bones or {})
  for _, bone in ipairs(bones) do
    if bone:lower() == attack.bone:lower() then return nil end
  end
  local message = "attack '%s' hits '%s', which skeleton '%s' does not list, so it counts as x1%s"
  return message:format(attack.name, attack.bone, name, text.hint(attack.bone, bones))
end

return plan
