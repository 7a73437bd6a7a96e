-- A balance file for mods that have none: their gear, a piece at a time, against a few damage types.
local first_plan = {}

local MAX_PIECES, MAX_TYPES = 7, 4
local SHARE_OF_HEALTH = 0.2

---A name without its mod's prefix.
---@param name string
---@return string
local function label_of(name) return name:match("[^:]+$") or name end

---The definitions of a kind, with those that the last mods define or patch first, and the built-in ones last.
---@param world gambeson.World
---@param kind gambeson.Kind
---@return string[] names
---@return table<string, integer> ranks the place of each one's last mod in the load order
local function newest_first(world, kind)
  local places, names, ranks, order = {}, world:names(kind), {}, {}
  for place, mod in ipairs(world:mods()) do
    places[mod] = place
  end
  for index, name in ipairs(names) do
    local fields, layers = world:describe(kind, name)
    local is_unfit = fields and (fields.uses_armor == false or fields.bypass and fields.bypass[1])
    ranks[name], order[name] = not is_unfit and places[layers[#layers].origin] or 0, index
  end
  table.sort(names, function(left, right)
    if ranks[left] ~= ranks[right] then return ranks[left] > ranks[right] end
    if kind == "template" and left:find("player") ~= right:find("player") then
      return (left:find("player") or math.huge) < (right:find("player") or math.huge)
    end
    return order[left] < order[right]
  end)
  return names, ranks
end

---The newest mod's gear, and then others' that absorbs or has stats, as far as the template can wear it.
---@param world gambeson.World
---@param template string
---@return string[]
local function pieces_for(world, template)
  local items, ranks = newest_first(world, "item")
  local pieces = {}
  local function is_worn(item)
    local wearer, stats = world:spawn(template), assert(world:describe("item", item)).stats or {}
    local given = not wearer:item(item) and wearer:give(item)
    return given and given.valid and (ranks[item] == ranks[items[1]] or given.absorption ~= nil or next(stats) ~= nil)
  end
  for _, item in ipairs(items) do
    if #pieces < MAX_PIECES and world:try(is_worn, item) then pieces[#pieces + 1] = item end
  end
  return pieces
end

---@param world gambeson.World
---@return string
function first_plan.write(world)
  local template = newest_first(world, "template")[1]
  local lines = { "-- The targets and attacks of the heat map. `gambeson balance` reads this file too.", "return {" }
  local function add(format, ...) lines[#lines + 1] = format:format(...) end

  add("  targets = {")
  for _, item in ipairs(pieces_for(world, template)) do
    add("    { name = %q, template = %q, items = { %q } },", label_of(item), template, item)
  end
  add('    { name = "bare", template = %q },', template)
  add("  },")

  add("  attacks = {")
  local health = (assert(world:describe("template", template)).vitals or {}).health
  local amount = math.ceil((health and health.max or 100) * SHARE_OF_HEALTH)
  local types, ranks = newest_first(world, "damage_type")
  local count = 0
  while count < MAX_TYPES and (ranks[types[count + 1]] or 0) > 0 do
    count = count + 1
    add("    { name = %q, amount = %d, type = %q },", label_of(types[count]), amount, types[count])
  end
  if count == 0 then
    add('    { name = "light", amount = %d },', amount)
    add('    { name = "heavy", amount = %d },', amount * 3)
  end
  add("  },")
  add("}\n")
  return table.concat(lines, "\n")
end

return first_plan
