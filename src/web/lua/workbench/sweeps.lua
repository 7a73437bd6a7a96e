-- The numeric fields that bear on a pair, each with a range to sweep it over.
local Arena = require("gambeson.balance.arena")
local text = require("gambeson.tools.text")

local sweeps = {}

local STEPS, SAMPLED_STEPS = 20, 8 -- Where chance plays a part, each step takes a hundred fights.
local PERCENTAGES = { absorption = true, resist = true, penetration = true }

---@alias workbench.Number {path: string, value: number, is_percentage: boolean?}

---A range in round steps, which goes about twice as far as the value.
---@param number workbench.Number
---@param steps integer
---@return table
local function range_around(number, steps)
  local least = number.value == 0 and 1 or math.abs(number.value) * 2 / steps
  local unit = 10 ^ math.floor(math.log(least, 10))
  local step = unit * (least <= unit and 1 or least <= unit * 2 and 2 or least <= unit * 5 and 5 or 10)
  if number.is_percentage then step = 100 / steps end
  local must_be_positive = number.path:find("%.max$") or number.path:find("%.charge$")
  local from = number.value < 0 and -step * steps or must_be_positive and step or 0
  local to = math.min(from, 0) + step * steps
  return { field = number.path, from = from, to = to, step = step, current = number.value }
end

---@param numbers workbench.Number[]
---@param path string
---@param value any
---@param is_percentage boolean?
local function add_numbers(numbers, path, value, is_percentage)
  if type(value) == "number" then
    numbers[#numbers + 1] = { path = path, value = value, is_percentage = is_percentage }
  elseif type(value) == "table" and value[1] == nil then
    for _, key in ipairs(text.sorted_keys(value)) do
      add_numbers(numbers, path .. "." .. key, value[key], is_percentage or PERCENTAGES[key])
    end
  end
end

---The fields that were written for the fighters' items and the target's template, with the last mod's items first.
---@param pair gambeson.balance.Pair
---@param by_chance boolean
---@return table[]
function sweeps.worth_trying(pair, by_chance)
  local world, subjects, seen = pair.world, {}, {}
  local last_mod = table.remove(world:mods())
  local function add_items(actor)
    for kind, items in ipairs(actor and actor.valid and { actor:items(), actor:effects() } or {}) do
      for _, item in ipairs(items) do
        local fields, layers = world:describe(kind == 1 and "item" or "effect", item.name)
        local subject = { name = item.name, fields = fields, layers = layers }
        if not seen[item.name] then
          table.insert(subjects, layers[1].origin == last_mod and 1 or #subjects + 1, subject)
        end
        seen[item.name] = true
      end
    end
  end
  world:try(function()
    local arena = Arena.new(pair)
    add_items(arena.source)
    add_items(arena.target)
  end)
  local fields, layers = world:describe("template", pair.target.template)
  table.insert(subjects, { name = pair.target.template, fields = fields, layers = layers })

  local numbers, ranges = {}, {}
  for _, subject in ipairs(subjects) do
    local written = { vitals = subject.fields.vitals }
    for _, layer in ipairs(subject.layers) do
      for key in pairs(layer.fields) do
        written[key] = subject.fields[key]
      end
    end
    -- Charge comes first, as the plainest to read.
    add_numbers(numbers, subject.name .. ".charge", written.charge)
    written.charge = nil
    add_numbers(numbers, subject.name, written)
  end
  for index, number in ipairs(numbers) do
    ranges[index] = range_around(number, by_chance and SAMPLED_STEPS or STEPS)
  end
  return ranges
end

return sweeps
