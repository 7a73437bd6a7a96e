-- What changed from the first tick of a line to the line's end.
local card_rows = require("gambeson.repl.card_rows")
local gambeson = require("gambeson")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local tick_log = {}

local MAX_FOLLOWED = 1000 -- actors
local MAX_LISTED = 20 -- changes

---What can be seen of an actor or of one of its items.
---@class gambeson.repl.Reading
---@field label string
---@field values table<string, string>

---@param values table<string, string>
---@param data gambeson.Data
---@return table<string, string>
local function with_data(values, data)
  for key, value in gambeson.pairs(data) do
    values["data." .. key] = card_rows.brief(value)
  end
  return values
end

---@param actor gambeson.Actor
---@return table<string, string>
local function actor_values(actor)
  local values = { dead = tostring(actor.dead) }
  for name, vital in gambeson.pairs(actor.vitals) do
    values[name] = numbers.short(vital.value)
  end
  return with_data(values, actor.data)
end

---@param item gambeson.Item
---@return table<string, string>
local function item_values(item)
  local values = {}
  for _, key in ipairs({
    "charge",
    "max_charge",
    "absorption",
    "priority",
    "stacks",
    "remaining",
    "every",
    "locked",
    "stowed",
  }) do
    values[key] = item[key] ~= nil and card_rows.brief(item[key]) or nil
  end
  return with_data(values, item.data)
end

---@class gambeson.repl.Readings
---@field time number
---@field handles (gambeson.Actor|gambeson.Item)[] Each actor, followed by its items.
---@field of table<gambeson.Actor|gambeson.Item, gambeson.repl.Reading>
---@field is_partial boolean

---@param world gambeson.World
---@return gambeson.repl.Readings
function tick_log.read(world)
  local actors, handles, of = world:actors(), {}, {}
  for index = 1, math.min(#actors, MAX_FOLLOWED) do
    local actor = actors[index]
    local label = card_rows.actor_label(actor)
    handles[#handles + 1], of[actor] = actor, { label = label, values = actor_values(actor) }
    for _, items in ipairs({ actor:items(), actor:effects(), actor:stowed() }) do
      for _, item in ipairs(items) do
        handles[#handles + 1], of[item] = item, { label = label .. ", " .. item.name, values = item_values(item) }
      end
    end
  end
  return { time = world.time, handles = handles, of = of, is_partial = #actors > MAX_FOLLOWED }
end

---@param old table<string, string>
---@param new table<string, string>
---@return string
local function differences(old, new)
  local changed, words = {}, {}
  for _, values in ipairs({ old, new }) do
    for key in pairs(values) do
      changed[key] = old[key] ~= new[key] or nil
    end
  end
  for index, key in ipairs(text.sorted_keys(changed)) do
    words[index] = ("%s %s → %s"):format(text.escape(key), old[key] or "nil", new[key] or "nil")
  end
  return table.concat(words, ", ")
end

---@param before gambeson.repl.Readings
---@param view gambeson.repl.View
---@return string? text nil if nothing has changed
function tick_log.changes_since(before, view)
  local after, rows = tick_log.read(view.world), {}
  for _, handle in ipairs(before.handles) do
    local old, new = before.of[handle], after.of[handle]
    local change = new and differences(old.values, new.values) or handle.valid and "" or "gone"
    text.add_if(rows, change ~= "", { text.escape(old.label), change })
  end
  for _, handle in ipairs(before.is_partial and {} or after.handles) do
    text.add_if(rows, not before.of[handle], { text.escape(after.of[handle].label), "new" })
  end
  if not rows[1] then return nil end
  local lines = text.align(table.move(rows, 1, math.min(#rows, MAX_LISTED), 1, {}), "  ")
  text.add_if(lines, #rows > MAX_LISTED, ("  ... and %d more"):format(#rows - MAX_LISTED))
  text.add_if(lines, before.is_partial, ("  (among the first %d actors)"):format(MAX_FOLLOWED))
  local passed = after.time - before.time
  local heading = passed > 0 and ("after %s s"):format(numbers.short(passed, 6)) or "after the tick"
  return view.paint("bold", heading) .. "\n" .. table.concat(lines, "\n")
end

return tick_log
