-- The two fighters of a target and an attack, and the two moves of their fight: a strike and a wait.
local gambeson = require("gambeson")

---@class gambeson.balance.Pair A target and an attack, to be measured.
---@field world gambeson.World
---@field target gambeson.balance.Loadout
---@field attack gambeson.balance.Attack
---@field warn fun(message: string)
---@field on_progress fun()

---@class gambeson.balance.Arena
---@field world gambeson.World
---@field attack gambeson.balance.Attack
---@field target gambeson.Actor
---@field source gambeson.Actor?
local Arena = {}
Arena.__index = Arena

---Gives an item. A vital that was full stays full if the item raises its max, as it does with a template's items.
---@param actor gambeson.Actor
---@param loadout gambeson.balance.Loadout
---@param item gambeson.balance.Gift
---@return boolean given
local function give_and_fill(actor, loadout, item)
  local full_values = {}
  for name, vital in gambeson.pairs(actor.vitals) do
    if vital.value == vital.max and not loadout.has_start[name:lower()] then full_values[vital] = vital.value end
  end
  local given = actor:give(item.name, item.options) ~= nil
  for vital, value in pairs(full_values) do
    if vital.valid and vital.value == value and value < vital.max then vital.value = vital.max end
  end
  return given
end

---@param pair gambeson.balance.Pair
---@param loadout gambeson.balance.Loadout
---@return gambeson.Actor
local function spawn(pair, loadout)
  local actor = pair.world:spawn(loadout.template, loadout.options)
  for _, item in ipairs(loadout.items) do
    if not give_and_fill(actor, loadout, item) then
      pair.warn(("'%s' is measured without '%s', which it refused"):format(loadout.name, item.name))
    end
  end
  return actor
end

---@param pair gambeson.balance.Pair
---@param target gambeson.Actor
---@param source gambeson.Actor?
---@return gambeson.balance.Arena
function Arena.of(pair, target, source)
  return setmetatable({ world = pair.world, attack = pair.attack, target = target, source = source }, Arena)
end

---Spawns fresh fighters.
---@param pair gambeson.balance.Pair
---@return gambeson.balance.Arena
function Arena.new(pair)
  local target, attack = spawn(pair, pair.target), pair.attack
  local source = attack.source and spawn(pair, attack.source) or attack.actor
  if attack.weapon and source and source.valid and not source:item(attack.weapon) then
    pair.warn(
      ("attack '%s' is measured without '%s', which its source does not hold"):format(attack.name, attack.weapon)
    )
  end
  return Arena.of(pair, target, source)
end

---@return boolean
function Arena:is_target_down() return not self.target.valid or self.target.dead end

---The attack's parts, in proportion, with another total.
---@param attack gambeson.balance.Attack
---@param total number
---@return gambeson.Parts
local function scaled_parts(attack, total)
  local parts = {}
  for index, part in ipairs(attack.parts) do
    parts[index] = { total == attack.amount and part.amount or total * (part.amount / attack.amount), part.type }
  end
  return parts
end

---Attacks once.
---@param amount number? in place of the attack's own
---@return boolean killed
function Arena:strike(amount)
  if self:is_target_down() then return true end
  local attack, target = self.attack, self.target
  local source = self.source and self.source.valid and self.source or nil
  if attack.run then
    attack.run(target, source)
    return self:is_target_down()
  end
  local options = attack.options
  options.source = source
  if attack.weapon then options.item = source and source:item(attack.weapon) end
  amount = amount or assert(attack.amount)
  local _, killed
  if attack.parts then
    _, killed = target:hit(scaled_parts(attack, amount), options)
  else
    _, killed = target:hit(amount, attack.type, options)
  end
  return killed or self:is_target_down()
end

---Lets time pass.
---@param seconds number? in place of the attack's interval
---@return boolean killed
function Arena:wait(seconds)
  self.world:tick(seconds or self.attack.interval)
  return self:is_target_down()
end

return Arena
