-- An actor as a card, and a vital or an item as one row of it.
local gambeson = require("gambeson")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local card = {}

local BAR_WIDTH = 20
local NAME_WIDTH = 24
local MAX_STOWED = 10

---@class gambeson.repl.View
---@field world gambeson.World
---@field paint gambeson.tools.Paint
---@field width integer

---@class gambeson.repl.Row
---@field group string
---@field name string
---@field share number? How full its bar is.
---@field style gambeson.tools.Style
---@field figure string
---@field notes string[]

---@param list string[]
---@param condition any
---@param note any
local function note_if(list, condition, note)
  if condition then list[#list + 1] = note end
end

---@param value number
---@param max number
---@return string
local function fraction(value, max) return numbers.short(value) .. "/" .. numbers.short(max) end

---@param vital gambeson.Vital
---@return gambeson.repl.Row
local function vital_row(vital)
  local share, notes = vital.value > 0 and vital.value / vital.max or 0, {}
  note_if(notes, vital.regen > 0, ("regen %s/s"):format(numbers.short(vital.regen)))
  local paused = vital.drain_paused and " (paused)" or ""
  note_if(notes, vital.drain > 0, ("drain %s/s%s"):format(numbers.short(vital.drain), paused))
  local style = not vital.fatal and "cyan" or share > 0.5 and "green" or share > 0.25 and "yellow" or "red"
  local figure = fraction(vital.value, vital.max)
  return { group = "vitals", name = vital.name, share = share, style = style, figure = figure, notes = notes }
end

---@param vitals table<string, gambeson.Vital>
---@return gambeson.repl.Row[]
local function vital_rows(vitals)
  local rows = {}
  for _, vital in gambeson.pairs(vitals) do
    rows[#rows + 1] = vital_row(vital)
  end
  return rows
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
  note_if(notes, definition.avoid, "may avoid hits")
  note_if(notes, definition.absorb, "scripted")
  note_if(notes, listed(definition.protects), ("stops %s"):format(listed(definition.protects)))
  note_if(notes, listed(definition.covers), ("covers %s"):format(listed(definition.covers)))
  note_if(notes, item.stacks > 1, ("%d stacks"):format(item.stacks))
  local source = definition.per_source and item.source
  note_if(notes, source, source and ("from %s #%d"):format(source.name, source.id))
  return notes
end

---@param world gambeson.World
---@param item gambeson.Item
---@return gambeson.repl.Row
local function item_row(world, item)
  local definition, charge, remaining = definition_of(world, item), item.charge, item.remaining
  local is_armor = item.absorption or definition.reduction or definition.absorb or listed(definition.protects)
  local row = {
    group = item.stowed and "stowed" or is_armor and "armor" or item.is_effect and "effects" or "gear",
    name = item.name,
    style = item.stowed and "dim" or is_armor and "blue" or "magenta",
    figure = "",
    notes = item_notes(item, definition),
  }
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
local function rows_of(world, actor)
  local rows, groups, row_of = vital_rows(actor.vitals), { armor = {}, gear = {}, effects = {} }, {}
  for _, items in ipairs({ actor:items(), actor:effects() }) do
    for _, item in ipairs(items) do
      row_of[item] = item_row(world, item)
      table.insert(groups[row_of[item].group], item)
    end
  end
  for _, items in ipairs({ in_absorbing_order(world, actor, groups.armor), groups.gear, groups.effects }) do
    for _, item in ipairs(items) do
      rows[#rows + 1] = row_of[item]
    end
  end
  local stowed = actor:stowed()
  for index = 1, math.min(#stowed, MAX_STOWED) do
    rows[#rows + 1] = item_row(world, stowed[index])
  end
  local rest = { group = "stowed", name = ("... %d more"):format(#stowed - MAX_STOWED), figure = "", notes = {} }
  rows[#rows + 1] = #stowed > MAX_STOWED and rest or nil
  return rows
end

---@param row gambeson.repl.Row
---@param paint gambeson.tools.Paint
---@return string
local function gauge(row, paint)
  if not row.share then return "" end
  local filled = row.share >= 1 and BAR_WIDTH or math.min(math.ceil(row.share * BAR_WIDTH - 1e-9), BAR_WIDTH - 1)
  return paint(row.style, ("█"):rep(filled)) .. paint("dim", ("░"):rep(BAR_WIDTH - filled))
end

---@param rows gambeson.repl.Row[]
---@param view gambeson.repl.View
---@param grouped boolean whether the rows are a card's
---@return string[]
local function lay_out(rows, view, grouped)
  local labels, cells, indent = {}, {}, grouped and "  " or ""
  for index, row in ipairs(rows) do
    local heads_group = grouped and (index == 1 or rows[index - 1].group ~= row.group)
    local name = text.shorten(text.escape(row.name), NAME_WIDTH)
    local group = view.paint("dim", heads_group and row.group or "")
    labels[index] = { group, name }
    cells[index] = { group, name, gauge(row, view.paint), row.figure }
  end
  local lines = text.align(cells, indent)
  local bar_column, note_column = text.widest(text.align(labels, indent)) + 2, text.widest(lines) + 2
  for index, row in ipairs(rows) do
    if row.notes[1] then
      local column = row.share and note_column or bar_column
      local room, notes = math.max(view.width - column, 8), {}
      for place, note in ipairs(row.notes) do
        notes[place] = text.shorten(text.escape(note) .. (row.notes[place + 1] and ";" or ""), room)
      end
      local wrapped = text.fill(notes, room)
      for place, line in ipairs(wrapped) do
        wrapped[place] = text.pad(place == 1 and lines[index] or "", column) .. view.paint("dim", line)
      end
      lines[index] = table.concat(wrapped, "\n")
    end
  end
  return lines
end

---@param actor gambeson.Actor
---@param view gambeson.repl.View
---@return string
local function heading(actor, view)
  local facts, position = { "#" .. actor.id }, actor.position
  note_if(facts, actor.template ~= actor.name, actor.template)
  note_if(facts, actor.team, ("team %s"):format(actor.team))
  local master = actor.master
  note_if(facts, master, master and ("master %s #%d"):format(master.name, master.id))
  if position then
    table.insert(
      facts,
      ("at (%s, %s, %s)"):format(numbers.short(position.x), numbers.short(position.y), numbers.short(position.z))
    )
  end
  note_if(facts, actor.immune, "immune")
  note_if(facts, actor.invulnerable and not actor.dead, "invulnerable")
  note_if(facts, not actor.uses_armor, "ignores armor")
  for _, factor in ipairs({ "damage_taken", "damage_dealt", "healing" }) do
    note_if(facts, actor[factor] ~= 1, ("%s ×%s"):format(factor, numbers.short(actor[factor])))
  end
  local words = { view.paint("bold", text.escape(actor.name)) }
  for index, fact in ipairs(facts) do
    words[index + 1] = view.paint("dim", text.escape(fact) .. (facts[index + 1] and "," or ""))
  end
  note_if(words, actor.dead, view.paint("red", "dead"))
  return table.concat(text.fill(words, view.width - 2), "\n  ")
end

---The stats that differ from their base.
---@param actor gambeson.Actor
---@param view gambeson.repl.View
---@param group_width integer
---@return string? lines
local function stat_lines(actor, view, group_width)
  local words = {}
  for _, name in ipairs(view.world:names("stat")) do
    local value = actor:stat(name)
    local is_base = value == view.world:describe("stat", name).base
    note_if(words, not is_base, ("%s %s,"):format(text.escape(name), numbers.short(value)))
  end
  local lines = table.concat(text.fill(words, view.width - group_width - 4), "\n" .. (" "):rep(group_width + 4))
  return words[1] and ("  %s  %s"):format(text.pad(view.paint("dim", "stats"), group_width), lines:sub(1, -2))
end

---@param actor gambeson.Actor
---@param view gambeson.repl.View
---@return string
function card.actor(actor, view)
  local rows, group_width = rows_of(view.world, actor), #"stats"
  for _, row in ipairs(rows) do
    group_width = math.max(group_width, #row.group)
  end
  local lines = lay_out(rows, view, true)
  table.insert(lines, 1, heading(actor, view))
  lines[#lines + 1] = stat_lines(actor, view, group_width)
  return table.concat(lines, "\n")
end

---@param item gambeson.Item
---@param view gambeson.repl.View
---@return string
function card.item(item, view)
  local row = item_row(view.world, item)
  if item.stowed then table.insert(row.notes, 1, "stowed") end
  return lay_out({ row }, view, false)[1]
end

---@param vital gambeson.Vital
---@param view gambeson.repl.View
---@return string
function card.vital(vital, view) return lay_out({ vital_row(vital) }, view, false)[1] end

---@param vitals table<string, gambeson.Vital>
---@param view gambeson.repl.View
---@return string
function card.vitals(vitals, view) return table.concat(lay_out(vital_rows(vitals), view, false), "\n") end

return card
