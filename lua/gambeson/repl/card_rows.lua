-- What an actor's card says about each of its vitals and items.
local gambeson = require("gambeson")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local rows = {}

local MAX_STOWED = 10
local MAX_DATA = 12
local BRIEF_WIDTH = 32

---@class gambeson.repl.Row
---@field group string
---@field name string
---@field share number? How full its bar is.
---@field style gambeson.tools.Style
---@field figure string
---@field notes string[]

---@param value number
---@param max number
---@return string
local function fraction(value, max) return numbers.short(value) .. "/" .. numbers.short(max) end

---Such as "Ann #3", not yet escaped.
---@param actor gambeson.Actor
---@return string
function rows.actor_label(actor) return ("%s #%d"):format(actor.name, actor.id) end

---A field's or a datum's value, short and escaped.
---@param value any
---@return string
function rows.brief(value)
  if type(value) == "number" then return numbers.short(value, 4) end
  if type(value) == "string" then return '"' .. text.shorten(text.escape(value), BRIEF_WIDTH) .. '"' end
  if gambeson.type(value) == "actor" then return text.escape(rows.actor_label(value)) end
  if type(value) ~= "table" then return tostring(value) end
  local entries = {}
  for index, key in ipairs(text.sorted_keys(value)) do
    entries[index] = text.escape(key) .. " = " .. rows.brief(value[key])
  end
  return "{ " .. table.concat(entries, ", ") .. " }"
end

---@param data gambeson.Data
---@param prefix string
---@return string[] entries such as "hits = 3"
function rows.data(data, prefix)
  local entries, count = {}, 0
  for key, value in gambeson.pairs(data) do
    count = count + 1
    if count <= MAX_DATA then entries[count] = ("%s%s = %s"):format(prefix, text.escape(key), rows.brief(value)) end
  end
  text.add_if(entries, count > MAX_DATA, ("... %d more"):format(count - MAX_DATA))
  return entries
end

---@param vital gambeson.Vital
---@return gambeson.repl.Row
function rows.of_vital(vital)
  local share, notes = vital.value > 0 and vital.value / vital.max or 0, {}
  text.add_if(notes, vital.regen > 0, ("regen %s/s"):format(numbers.short(vital.regen)))
  local paused = vital.drain_paused and " (paused)" or ""
  text.add_if(notes, vital.drain > 0, ("drain %s/s%s"):format(numbers.short(vital.drain), paused))
  local style = not vital.fatal and "cyan" or share > 0.5 and "green" or share > 0.25 and "yellow" or "red"
  local figure = fraction(vital.value, vital.max)
  return { group = "vitals", name = vital.name, share = share, style = style, figure = figure, notes = notes }
end

---@param vitals table<string, gambeson.Vital>
---@return gambeson.repl.Row[]
function rows.of_vitals(vitals)
  local list = {}
  for _, vital in gambeson.pairs(vitals) do
    list[#list + 1] = rows.of_vital(vital)
  end
  return list
end

---@param world gambeson.World
---@param item gambeson.Item
---@return table
local function definition_of(world, item)
  local kind = item.is_effect and "effect" or "item"
  return world:describe(kind, item.name) or {}
end

---@param names string[]?
---@return string?
local function listed(names) return names and names[1] and table.concat(names, ", ") end

---Adds a note for a field that is a number or a map.
---@param notes string[]
---@param value number|table<string, number>|nil
---@param plain string? the format for a number
---@param by_key string the format for a key and its number
---@param spell (fun(number: number): string)?
local function note_numbers(notes, value, plain, by_key, spell)
  spell = spell or numbers.short
  if type(value) == "number" then table.insert(notes, assert(plain):format(spell(value))) end
  if type(value) ~= "table" then return end
  for _, key in ipairs(text.sorted_keys(value)) do
    table.insert(notes, by_key:format(key, spell(value[key])))
  end
end

---@param item gambeson.Item
---@param definition table
---@return string[]
local function item_notes(item, definition)
  local notes, stats = {}, definition.stats or {}
  for name, value in gambeson.pairs(item.own_stats) do
    stats[name] = value
  end
  note_numbers(notes, definition.reduction, "takes off %s", "%s -%s")
  note_numbers(notes, item.absorption, "absorbs %s%%", "%s %s%%")
  note_numbers(notes, stats, nil, "%s %s", numbers.signed)
  note_numbers(notes, definition.stat_scale, nil, "%s ×%s")
  text.add_if(notes, definition.avoid, "may avoid hits")
  text.add_if(notes, definition.absorb, "scripted")
  text.add_if(notes, listed(definition.protects), ("stops %s"):format(listed(definition.protects)))
  text.add_if(notes, listed(definition.covers), ("covers %s"):format(listed(definition.covers)))
  text.add_if(notes, item.locked, "locked")
  note_numbers(notes, item.every, "every %s s", "")
  for _, key in ipairs(text.sorted_keys(definition)) do
    text.add_if(notes, key:find(":", 1, true), "on " .. key)
  end
  text.add_if(notes, item.stacks > 1, ("%d stacks"):format(item.stacks))
  local source = definition.per_source and item.source
  text.add_if(notes, source, source and "from " .. rows.actor_label(source))
  return notes
end

---@param world gambeson.World
---@param item gambeson.Item
---@return gambeson.repl.Row
function rows.of_item(world, item)
  local definition, charge, remaining = definition_of(world, item), item.charge, item.remaining
  local is_armor = item.absorption or definition.reduction or definition.absorb or listed(definition.protects)
  local row = {
    group = item.stowed and "stowed" or is_armor and "armor" or item.is_effect and "effects" or "gear",
    name = item.name,
    style = item.stowed and "dim" or is_armor and "blue" or "magenta",
    figure = "",
    notes = item_notes(item, definition),
  }
  if is_armor then
    table.insert(row.notes, item.priority and "priority " .. numbers.short(item.priority, 6) or "priority by hook")
  end
  for _, entry in ipairs(rows.data(item.data, "data.")) do
    table.insert(row.notes, entry)
  end
  local time_left = remaining and numbers.short(remaining) .. " s left"
  if charge then
    local max = item.max_charge or charge
    row.share, row.figure = charge > 0 and charge / max or 0, fraction(charge, max)
    table.insert(row.notes, time_left)
  elseif time_left then
    row.share, row.figure = remaining > 0 and remaining / (item.duration or remaining) or 0, time_left
  end
  return row
end

---The armor that a plain hit meets, in order, with the rest (a helmet, say) fitted in by priority.
---@param world gambeson.World
---@param actor gambeson.Actor
---@param all_armor gambeson.Item[]
---@return gambeson.Item[]
local function in_absorbing_order(world, actor, all_armor)
  local asked, order = pcall(world.try, world, actor.armor, actor) -- `priority` hooks may act, or fail
  order = asked and order or {}
  local placed = {}
  for _, item in ipairs(order) do
    placed[item] = true
  end
  for _, item in ipairs(all_armor) do
    if not placed[item] then
      local place = 1
      while order[place] and (order[place].priority or math.huge) >= (item.priority or -math.huge) do
        place = place + 1
      end
      table.insert(order, place, item)
    end
  end
  return order
end

---@param world gambeson.World
---@param actor gambeson.Actor
---@return gambeson.repl.Row[]
function rows.of_actor(world, actor)
  local list, groups, row_of = rows.of_vitals(actor.vitals), { armor = {}, gear = {}, effects = {} }, {}
  for _, items in ipairs({ actor:items(), actor:effects() }) do
    for _, item in ipairs(items) do
      row_of[item] = rows.of_item(world, item)
      table.insert(groups[row_of[item].group], item)
    end
  end
  for _, items in ipairs({ in_absorbing_order(world, actor, groups.armor), groups.gear, groups.effects }) do
    for _, item in ipairs(items) do
      list[#list + 1] = row_of[item]
    end
  end
  local stowed = actor:stowed()
  for index = 1, math.min(#stowed, MAX_STOWED) do
    list[#list + 1] = rows.of_item(world, stowed[index])
  end
  local rest = { group = "stowed", name = ("... %d more"):format(#stowed - MAX_STOWED), figure = "", notes = {} }
  list[#list + 1] = #stowed > MAX_STOWED and rest or nil
  return list
end

return rows
