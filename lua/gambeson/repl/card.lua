-- Draws an actor as a card, and a vital or an item as one row of it.
local card_rows = require("gambeson.repl.card_rows")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local card = {}

local BAR_WIDTH = 20
local NAME_WIDTH = 24

---@class gambeson.repl.View
---@field world gambeson.World
---@field paint gambeson.tools.Paint
---@field width integer

---@param row gambeson.repl.Row
---@param paint gambeson.tools.Paint
---@return string
local function gauge(row, paint)
  if not row.share then return "" end
  local filled = row.share >= 1 and BAR_WIDTH or math.min(math.ceil(row.share * BAR_WIDTH - 1e-9), BAR_WIDTH - 1)
  return paint(row.style, ("█"):rep(filled)) .. paint("dim", ("░"):rep(BAR_WIDTH - filled))
end

---Adds notes to a line from `column` on, and wraps them.
---@param line string
---@param notes string[]
---@param column integer
---@param view gambeson.repl.View
---@return string
local function with_notes(line, notes, column, view)
  local room, words = math.max(view.width - column, 8), {}
  for index, note in ipairs(notes) do
    words[index] = text.shorten(text.escape(note) .. (notes[index + 1] and ";" or ""), room)
  end
  local lines = text.fill(words, room)
  for index, filled in ipairs(lines) do
    lines[index] = text.pad(index == 1 and line or "", column) .. view.paint("dim", filled)
  end
  return table.concat(lines, "\n")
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
      local column, line = row.share and note_column or bar_column, lines[index]
      local fits_beside = column + text.widest(row.notes) + (row.notes[2] and 1 or 0) <= view.width
      if row.share and not fits_beside then
        lines[index] = line .. "\n" .. with_notes("", row.notes, bar_column, view)
      else
        lines[index] = with_notes(line, row.notes, column, view)
      end
    end
  end
  return lines
end

---@param actor gambeson.Actor
---@param view gambeson.repl.View
---@return string
local function heading(actor, view)
  local facts, position = { "#" .. actor.id }, actor.position
  text.add_if(facts, actor.template ~= actor.name, actor.template)
  text.add_if(facts, actor.team, ("team %s"):format(actor.team))
  local master = actor.master
  text.add_if(facts, master, master and "master " .. card_rows.actor_label(master))
  if position then
    table.insert(
      facts,
      ("at (%s, %s, %s)"):format(numbers.short(position.x), numbers.short(position.y), numbers.short(position.z))
    )
  end
  text.add_if(facts, actor.paused, "paused")
  local ties = (view.world:describe("template", actor.template) or {}).armor_ties
  text.add_if(facts, ties ~= "unreal", ("%s armor first in a tie"):format(ties))
  text.add_if(facts, actor.immune, "immune")
  text.add_if(facts, actor.invulnerable and not actor.dead, "invulnerable")
  text.add_if(facts, not actor.uses_armor, "ignores armor")
  for _, factor in ipairs({ "damage_taken", "damage_dealt", "healing" }) do
    text.add_if(facts, actor[factor] ~= 1, ("%s ×%s"):format(factor, numbers.short(actor[factor])))
  end
  local words = { view.paint("bold", text.escape(actor.name)) }
  for index, fact in ipairs(facts) do
    words[index + 1] = view.paint("dim", text.escape(fact) .. (facts[index + 1] and "," or ""))
  end
  text.add_if(words, actor.dead, view.paint("red", "dead"))
  return table.concat(text.fill(words, view.width - 2), "\n  ")
end

---The stats that differ from their base.
---@param actor gambeson.Actor
---@param world gambeson.World
---@return string[]
local function changed_stats(actor, world)
  local entries = {}
  for _, name in ipairs(world:names("stat")) do
    local value = actor:stat(name)
    local is_base = value == world:describe("stat", name).base
    text.add_if(entries, not is_base, ("%s %s"):format(text.escape(name), numbers.short(value)))
  end
  return entries
end

---@param group string
---@param entries string[]
---@param view gambeson.repl.View
---@param group_width integer
---@return string? lines
local function group_lines(group, entries, view, group_width)
  local words = {}
  for index, entry in ipairs(entries) do
    words[index] = entry .. (entries[index + 1] and "," or "")
  end
  local lines = table.concat(text.fill(words, view.width - group_width - 4), "\n" .. (" "):rep(group_width + 4))
  return words[1] and ("  %s  %s"):format(text.pad(view.paint("dim", group), group_width), lines)
end

---@param actor gambeson.Actor
---@param view gambeson.repl.View
---@return string
function card.actor(actor, view)
  local rows, group_width = card_rows.of_actor(view.world, actor), #"stats"
  for _, row in ipairs(rows) do
    group_width = math.max(group_width, #row.group)
  end
  local lines = lay_out(rows, view, true)
  table.insert(lines, 1, heading(actor, view))
  lines[#lines + 1] = group_lines("stats", changed_stats(actor, view.world), view, group_width)
  lines[#lines + 1] = group_lines("data", card_rows.data(actor.data, ""), view, group_width)
  return table.concat(lines, "\n")
end

---@param item gambeson.Item
---@param view gambeson.repl.View
---@return string
function card.item(item, view)
  local row = card_rows.of_item(view.world, item)
  if item.stowed then table.insert(row.notes, 1, "stowed") end
  return lay_out({ row }, view, false)[1]
end

---@param vital gambeson.Vital
---@param view gambeson.repl.View
---@return string
function card.vital(vital, view) return lay_out({ card_rows.of_vital(vital) }, view, false)[1] end

---@param vitals table<string, gambeson.Vital>
---@param view gambeson.repl.View
---@return string
function card.vitals(vitals, view) return table.concat(lay_out(card_rows.of_vitals(vitals), view, false), "\n") end

return card
