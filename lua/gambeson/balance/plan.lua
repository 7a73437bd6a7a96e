-- Checks the targets and attacks of a report, and fills in their defaults.
local gambeson = require("gambeson")
local internal = require("gambeson.internal")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local plan = {}

---@class gambeson.balance.Gift
---@field name string
---@field options gambeson.GiveOptions?

---@class gambeson.balance.Loadout A target or a source, checked.
---@field name string
---@field template string
---@field options gambeson.SpawnOptions
---@field items gambeson.balance.Gift[]
---@field has_start table<string, boolean> The vitals that do not start at their max, by their names in lower case.

---@class gambeson.balance.Attack An attack, checked.
---@field name string
---@field interval number
---@field run fun(target: gambeson.Actor, source: gambeson.Actor?)?
---@field amount number? The total, if it has parts. Nil if it has `run`.
---@field type string?
---@field parts {amount: number, type: string}[]?
---@field options gambeson.HitOptions
---@field weapon string? The name of the source's item that each hit comes from.
---@field source gambeson.balance.Loadout?
---@field actor gambeson.Actor? A source that is in the world already.

-- The fields that are checked here. The others go to `spawn` or `hit` as options, and are checked there.
local PLAN_FIELDS = { targets = "list", attacks = "list" }
local TARGET_FIELDS = { name = "string", template = "string", items = "list" }
local ATTACK_FIELDS =
  { name = "string", amount = "any", type = "string", interval = "number", source = "any", run = "function" }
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
---@param option_names string[]? what it may have beside `fields`
---@return table copy of the fields
---@return table options
local function checked(record, fields, what, option_names)
  local known, is_option = text.sorted_keys(fields), {}
  local listed = table.concat(known, ", ")
  if type(record) ~= "table" then refuse("%s must be a table of %s, not %s", what, listed, type(record)) end
  for _, name in ipairs(option_names or {}) do
    known[#known + 1], is_option[name] = name, true
  end
  local copy, options = {}, {}
  for key, value in pairs(record) do
    if type(key) ~= "string" then refuse("%s has a value with no field name (%s)", what, listed) end
    local wanted = fields[key]
    if not (wanted or is_option[key]) then refuse("unknown field '%s' in %s%s", key, what, text.hint(key, known)) end
    if wanted == "list" and not is_list(value) then refuse("'%s' in %s must be a list, with no gaps", key, what) end
    if wanted and wanted ~= "list" and wanted ~= "any" and type(value) ~= wanted then
      refuse("'%s' in %s must be a %s, not a %s", key, what, wanted, type(value))
    end
    if wanted then
      copy[key] = value
    else
      options[key] = value
    end
  end
  return copy, options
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
---@param name string
---@param what string
---@return table fields
local function definition(world, kinds, name, what)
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
---@param entry any a name, or `{ name, options }`
---@param what string
---@return gambeson.balance.Gift
local function checked_gift(world, entry, what)
  local gift = is_list(entry) and #entry <= 2 and { name = entry[1], options = entry[2] } or { name = entry }
  if type(gift.name) ~= "string" or gift.options and type(gift.options) ~= "table" then
    refuse('the items of %s must be names, or pairs such as { "vest", { charge = 50 } }', what)
  end
  definition(world, { "item", "effect" }, gift.name, what)
  return gift
end

---@param world gambeson.World
---@param entry any
---@param what string
---@return gambeson.balance.Loadout
local function checked_loadout(world, entry, what)
  local given, options = checked(entry, TARGET_FIELDS, what, internal.options("spawn"))
  local template = given.template or "default"
  local loadout = { name = given.name or template, template = template, options = options, items = {}, has_start = {} }
  for name, fields in pairs(definition(world, { "template" }, template, what).vitals or {}) do
    loadout.has_start[name:lower()] = (fields.start or (world:describe("vital", name) or {}).start) ~= nil
  end
  loadout.has_start.health = loadout.has_start.health or options.health ~= nil
  for index, item in ipairs(given.items or {}) do
    loadout.items[index] = checked_gift(world, item, what)
  end
  return loadout
end

---@param value any
---@param field string
---@param max number
---@param what string
---@return number
local function checked_number(value, field, max, what)
  if type(value) ~= "number" then refuse("'%s' in %s must be a number, not a %s", field, what, type(value)) end
  local in_range = value >= 0 and value <= max -- This is false for NaN too.
  if not in_range then refuse("'%s' in %s must be from 0 to %g, not %s", field, what, max, numbers.literal(value)) end
  return value
end

---Parts as a list, in the order in which a hit deals them.
---@param given table
---@param what string
---@return {amount: any, type: any}[]
local function listed_parts(given, what)
  local parts, is_map = {}, not is_list(given)
  for key, value in gambeson.pairs(given) do
    if is_map and type(key) ~= "string" or not is_map and type(value) ~= "table" then
      refuse(
        "'amount' in %s must be a number, a map such as { slash = 8 } or a list such as { { 8, \"slash\" } }",
        what
      )
    end
    local part = is_map and { amount = value, type = key }
      or { amount = value.amount or value[1], type = value.type or value[2] or "generic" }
    checked_number(part.amount, "amount", MAX_AMOUNT, what)
    parts[is_map and #parts + 1 or key] = part
  end
  local function goes_first(left, right)
    if left.amount ~= right.amount then return left.amount > right.amount end
    return text.precedes(left.type:lower(), right.type:lower())
  end
  if is_map then table.sort(parts, goes_first) end
  return parts
end

---Fills in the attack's `amount`, its `type` or `parts`, and a name made of its types.
---@param world gambeson.World
---@param attack table
---@param what string
local function check_damage(world, attack, what)
  if not attack.amount then refuse("%s needs an 'amount', or a function 'run'", what) end
  if type(attack.amount) == "table" or gambeson.type(attack.amount) == "data" then
    if attack.type then refuse("%s has parts, which name their own types: leave out 'type'", what) end
    attack.parts = listed_parts(attack.amount --[[@as table]], what)
  else
    attack.type = attack.type or "generic"
  end
  local total, types = 0, {}
  for index, part in ipairs(attack.parts or { attack }) do
    definition(world, { "damage_type" }, tostring(part.type), what)
    total, types[index] = total + checked_number(part.amount, "amount", MAX_AMOUNT, what), part.type
  end
  if attack.parts and total == 0 then refuse("the parts of %s must add up to more than 0", what) end
  attack.amount, attack.name = total, attack.name or table.concat(types, "+")
end

---@param world gambeson.World
---@param entry any
---@param what string
---@return gambeson.balance.Attack
local function checked_attack(world, entry, what)
  local attack, options = checked(entry, ATTACK_FIELDS, what, internal.options("hit"))
  attack.options, attack.interval = options, checked_number(attack.interval or 1, "interval", MAX_INTERVAL, what)
  if attack.run then
    local unused = attack.amount and "amount" or attack.type and "type" or text.sorted_keys(options)[1]
    if unused then refuse("%s has 'run', which makes its own hits: leave out '%s'", what, unused) end
    attack.name = attack.name or "run"
  else
    check_damage(world, attack, what)
  end
  if gambeson.type(attack.source) == "actor" then
    attack.actor, attack.source = attack.source, nil
  elseif attack.source then
    attack.source = checked_loadout(world, attack.source, "the source of " .. what)
  end
  if type(options.item) == "string" then
    if not (attack.source or attack.actor) then
      refuse("%s names an 'item', so it needs a 'source' that holds it", what)
    end
    definition(world, { "item", "effect" }, options.item, what)
    attack.weapon, options.item = options.item, nil
  end
  return attack
end

---@param world gambeson.World
---@param given any
---@return {targets: gambeson.balance.Loadout[], attacks: gambeson.balance.Attack[]}
function plan.check(world, given)
  local lists = checked(given, PLAN_FIELDS, "the plan")
  local result = { targets = {}, attacks = {} }
  for index, entry in ipairs(lists.targets or {}) do
    result.targets[index] = checked_loadout(world, entry, label("target", index, entry))
  end
  for index, entry in ipairs(lists.attacks or {}) do
    result.attacks[index] = checked_attack(world, entry, label("attack", index, entry))
  end
  if not (result.targets[1] and result.attacks[1]) then refuse("the plan needs at least one target and one attack") end
  return result
end

---The warning for a bone that the target's skeleton lacks, which the world withholds inside `try`.
---@param world gambeson.World
---@param target gambeson.balance.Loadout
---@param attack gambeson.balance.Attack
---@return string?
function plan.bone_warning(world, target, attack)
  local aimed_at = attack.options.bone
  if type(aimed_at) ~= "string" then return nil end
  local name = world:describe("template", target.template).skeleton
  local skeleton = name and world:describe("skeleton", name)
  if not skeleton then return nil end
  local bones = text.sorted_keys(skeleton.bones or {})
  for _, bone in ipairs(bones) do
    if bone:lower() == aimed_at:lower() then return nil end
  end
  local message = "attack '%s' hits '%s', which skeleton '%s' does not list, so it counts as x1%s"
  return message:format(attack.name, aimed_at, name, text.hint(aimed_at, bones))
end

return plan
