-- Why the armor of a traced hit absorbed in the order it did. Plain tables, for the prompt and the workbench.
local definitions = require("gambeson.facts.definitions")

local armor = {}

local PROTECTING_PRIORITY = 1e6

---@alias gambeson.facts.PrioritySource "protects"|"hook"|"item"|"definition"|"default"

---@class gambeson.facts.Piece
---@field name string
---@field origin string
---@field step integer Its index in `hit.steps`.
---@field before number
---@field after number
---@field priority number
---@field source gambeson.facts.PrioritySource "item" is a priority that was written on this one item.
---@field reason string `source` in words.
---@field where string? The "file:line" that gave the priority.

---@class gambeson.facts.Skipped
---@field name string
---@field origin string
---@field why string As in `hit.skipped`.
---@field reason string `why` in words.
---@field where string? The "file:line" of the field or hook that kept it out.

---@class gambeson.facts.Tie
---@field priority number
---@field names string[] In absorbing order; those that the hit did not reach come last.
---@field rule string The template's `armor_ties`.
---@field reason string `rule` in words.

---@class gambeson.facts.Armor
---@field pieces gambeson.facts.Piece[] In absorbing order.
---@field ties gambeson.facts.Tie[]
---@field skipped gambeson.facts.Skipped[] Oldest first.

local TIE_RULES = {
  unreal = "a piece that is put on goes ahead of its equals, but never ahead of an equal at the very front",
  oldest = "the piece that was put on first goes first",
  newest = "the piece that was put on last goes first",
}

---@param world gambeson.World
---@param name string of an item or effect
---@param key string
---@return any value
---@return string? where
---@return string? owner the definition that set it
local function last_change(world, name, key)
  local definition = definitions.get(world, "item", name)
  local field = definition and definitions.field(definition, key)
  if not field then return nil end
  local change = field.history[#field.history]
  if not change or change.value == false then return field.value end
  return field.value, field.is_hook and field.value or change.by.where, change.by.name
end

---@param hit gambeson.Hit
---@param name string
---@return gambeson.Item? item nil if it has gone since
local function held(hit, name)
  for _, items in ipairs(hit.target.valid and { hit.target:items(), hit.target:effects() } or {}) do
    for _, item in ipairs(items) do
      if item.name == name then return item end
    end
  end
  return nil
end

---@param world gambeson.World
---@param hit gambeson.Hit
---@param name string
---@return string? type the one of the hit's that the piece protects against
---@return string? where
local function protected_type(world, hit, name)
  local protects, where = last_change(world, name, "protects")
  for _, damage_type in ipairs(protects or {}) do
    if world:describe("damage_type", damage_type) and hit:is(damage_type) then return damage_type, where end
  end
  return nil
end

---@param world gambeson.World
---@param hit gambeson.Hit
---@param step gambeson.Step
---@return gambeson.facts.PrioritySource source
---@return string reason
---@return string? where
local function source_of_priority(world, hit, step)
  local damage_type, protects_at = protected_type(world, hit, step.by)
  if damage_type then return "protects", "it protects against " .. damage_type, protects_at end
  local defined, where, owner = last_change(world, step.by, "priority")
  local item = held(hit, step.by)
  local is_hook = type(defined) == "string"
  if is_hook and not (item and item.priority == step.priority) then return "hook", "its priority hook", where end
  if defined ~= step.priority then return "item", "written on this item" end
  if not where then return "default", "the default" end
  return "definition", owner == step.by and "its definition" or "inherited from " .. owner, where
end

---@param world gambeson.World
---@param hit gambeson.Hit
---@param skipped {by: string, why: string}
---@return string reason
---@return string? where
local function reason_for_skipping(world, hit, skipped)
  local why = skipped.why
  if why == "blocked" then return ("the hit was blocked (%s)"):format(hit.blocked) end
  if why == "uses_armor" then return ("%s has uses_armor = false"):format(hit.target.name) end
  if why == "bypass" then return "the hit bypasses armor, and it has no ignore_bypass" end
  if why == "priority" then
    return "its priority hook returned nothing", (select(2, last_change(world, skipped.by, "priority")))
  end
  if why == "covers" then
    local covers, where = last_change(world, skipped.by, "covers")
    local struck = hit.bone and "the hit was on " .. hit.bone or "the hit named no bone"
    return ("it covers %s, and %s"):format(covers and covers[1] and table.concat(covers, ", ") or "nothing", struck),
      where
  end
  return "nothing was left for it, or it was removed before its turn"
end

---The priority of a piece that the hit did not reach, unless a hook chose it.
---@param world gambeson.World
---@param hit gambeson.Hit
---@param name string
---@return number?
local function unreached_priority(world, hit, name)
  if protected_type(world, hit, name) then return PROTECTING_PRIORITY end
  local item = held(hit, name)
  return item and item.priority
end

---@param world gambeson.World
---@param hit gambeson.Hit
---@param facts gambeson.facts.Armor
---@return gambeson.facts.Tie[]
local function ties_among(world, hit, facts)
  local template = hit.target.valid and world:describe("template", hit.target.template) or {}
  local rule, groups, by_priority, ties = template.armor_ties or "unreal", {}, {}, {}
  for _, piece in ipairs(facts.pieces) do
    if not by_priority[piece.priority] then
      groups[#groups + 1] = { priority = piece.priority, names = {}, rule = rule, reason = TIE_RULES[rule] }
      by_priority[piece.priority] = groups[#groups]
    end
    table.insert(by_priority[piece.priority].names, piece.name)
  end
  for _, skipped in ipairs(facts.skipped) do
    local group = skipped.why == "unreached" and by_priority[unreached_priority(world, hit, skipped.name) or false]
    if group then table.insert(group.names, skipped.name) end
  end
  for _, group in ipairs(groups) do
    ties[#ties + 1] = group.names[2] and group or nil
  end
  return ties
end

---Ask soon after the hit, since it reads the definitions and the target as they are now.
---@param world gambeson.World
---@param hit gambeson.Hit a preview, or a hit under `world.trace`
---@return gambeson.facts.Armor
function armor.of_hit(world, hit)
  local facts = { pieces = {}, ties = {}, skipped = {} }
  for index, step in ipairs(hit.steps) do
    if step.step == "armor" then
      local source, reason, where = source_of_priority(world, hit, step)
      table.insert(facts.pieces, {
        name = step.by,
        origin = step.origin,
        step = index,
        before = step.before,
        after = step.after,
        priority = step.priority,
        source = source,
        reason = reason,
        where = where,
      })
    end
  end
  for index, skipped in ipairs(hit.skipped) do
    local reason, where = reason_for_skipping(world, hit, skipped)
    facts.skipped[index] =
      { name = skipped.by, origin = skipped.origin, why = skipped.why, reason = reason, where = where }
  end
  facts.ties = ties_among(world, hit, facts)
  return facts
end

return armor
