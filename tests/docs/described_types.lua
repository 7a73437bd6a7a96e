-- Whether a value is of a type as the API's description spells it.
local gambeson = require("gambeson") -- first, as it makes the others loadable

local api = require("gambeson.api")

local types = {}

function types.section(name)
  for _, section in ipairs(api.sections) do
    if section.class == name or not section.class and section.name == name then return section end
  end
  error("the description has no type " .. name)
end

local function alternatives(spelled)
  local function hide_bars(nested) return (nested:gsub("|", "\0")) end
  local list = {}
  for part in
    spelled:gsub("%?$", "|nil"):gsub("%b<>", hide_bars):gsub("%b()", hide_bars):gsub("%b[]", hide_bars):gmatch("[^|]+")
  do
    table.insert(list, (part:gsub("\0", "|")))
  end
  return list
end

local function all_match(container, key_type, value_type)
  if type(container) ~= "table" and not (debug.getmetatable(container) or {}).__pairs then return false end
  for key, value in pairs(container) do
    if not (types.matches(key, key_type) and types.matches(value, value_type)) then return false end
  end
  return true
end

local function is_record(value, section)
  if type(value) ~= "table" then return false end
  local undescribed = require("pl.tablex").copy(value)
  for _, entry in ipairs(section.entries) do
    local may_be_absent = section.role ~= "record" and not entry.required
    if not types.matches(value[entry.name], entry.type .. (may_be_absent and "|nil" or "")) then return false end
    undescribed[entry.name] = nil
  end
  return next(undescribed) == nil
end

local function matches_one(value, spelled)
  if spelled:match("%[%]$") then return all_match(value, "integer", spelled:sub(1, -3)) end
  if spelled:match("^%b()$") then return types.matches(value, spelled:sub(2, -2)) end
  if spelled:match("^%[") then
    local first, second = spelled:match("^%[(.-), (.+)%]$")
    return type(value) == "table" and types.matches(value[1], first) and types.matches(value[2], second)
  end
  if spelled:match("^table<") then return all_match(value, spelled:match("^table<([%a|]+), (.+)>$")) end
  if spelled:match("^fun%(") then return type(value) == "function" end
  if not spelled:match("^%u") then
    return spelled == "any"
      or spelled == type(value)
      or spelled == math.type(value or "")
      or spelled == ('"%s"'):format(value)
  end
  local section = types.section(spelled)
  if section.alias then return types.matches(value, section.alias) end
  if section.role == "object" then return gambeson.type(value) == section.name end
  return is_record(value, section)
end

function types.matches(value, spelled)
  for _, alternative in ipairs(alternatives(spelled)) do
    if matches_one(value, alternative) then return true end
  end
  return false
end

function types.assert_type(value, spelled, what)
  assert(types.matches(value, spelled), ("%s is %s, and not %s"):format(what, value, spelled))
end

function types.assert_values(described, what, ...)
  assert(select("#", ...) <= #described, what .. " has more values than are described")
  for index, value in ipairs(described) do
    types.assert_type((select(index, ...)), value.type .. (value.optional and "?" or ""), what .. " " .. value.name)
  end
end

return types
