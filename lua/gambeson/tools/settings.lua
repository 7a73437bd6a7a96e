-- Mods' settings as a user types them, after `--set` and `.set`: MOD.KEY=VALUE.
local compat = require("gambeson.tools.compat")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local settings = {}

---@alias gambeson.tools.Setting number|string|boolean

---A value is a number or a boolean if it reads as one. Quotes make it a string all the same.
---@param typed string
---@return gambeson.tools.Setting
local function value_of(typed)
  if typed == "true" or typed == "false" then return typed == "true" end
  local _, quoted = typed:match("^([\"'])(.*)%1$")
  return quoted or typed:find("^[+-]?%.?%d[%d.eE+-]*$") and tonumber(typed) or typed
end

---@param value gambeson.tools.Setting
---@return string
function settings.spell(value) return type(value) == "string" and '"' .. value .. '"' or numbers.tostring(value) end

---@param assignment string
---@return string mod
---@return string key
---@return gambeson.tools.Setting value
function settings.parse(assignment)
  local mod, key, typed = assignment:match("^%s*([^.=%s]+)%.([^=]-)%s*=%s*(.-)%s*$")
  if not mod or key == "" then
    error(("cannot read '%s': write MOD.KEY=VALUE, such as dungeon.difficulty=2"):format(assignment), 0)
  end
  return mod, key, value_of(typed)
end

---Passes the settings to the world. Call it before the mods are loaded.
---@param world gambeson.World
---@param assignments string[]
function settings.configure(world, assignments)
  local values_by_mod = {}
  for _, assignment in ipairs(assignments) do
    local mod, key, value = settings.parse(assignment)
    local values = values_by_mod[mod:lower()] or {}
    values_by_mod[mod:lower()], values[key] = values, value
    world:configure(mod, values)
  end
end

---Warns of settings for a mod that was never loaded, which is usually a misspelling.
---@param world gambeson.World
---@param assignments string[]
function settings.warn_unused(world, assignments)
  if not world.valid then return end
  for _, assignment in ipairs(assignments) do
    local mod = settings.parse(assignment)
    if not world:mod(mod) then
      compat.warn(("--set %s: no mod '%s' is loaded%s"):format(assignment, mod, text.hint(mod, world:mods())))
    end
  end
end

return settings
