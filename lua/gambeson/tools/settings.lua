-- Mods' settings as a user types them, after `--set` and `.set`: MOD.KEY=VALUE.
local compat = require("gambeson.tools.compat")
local internal = require("gambeson.internal")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local settings = {}

---@alias gambeson.tools.Setting number|string|boolean

---A value is a number or a boolean if it reads as one, unless it is in quotes or the setting is known to be a string.
---@param typed string
---@param current gambeson.tools.Setting? the setting's present value
---@return gambeson.tools.Setting
function settings.value_of(typed, current)
  local _, quoted = typed:match("^([\"'])(.*)%1$")
  if quoted or type(current) == "string" then return quoted or typed end
  if typed == "true" or typed == "false" then return typed == "true" end
  return typed:find("^[+-]?%.?%d[%d.eE+-]*$") and tonumber(typed) or typed
end

---@param value gambeson.tools.Setting
---@return string
function settings.spell(value) return type(value) == "string" and '"' .. value .. '"' or numbers.tostring(value) end

---@param assignment string
---@return string mod
---@return string key
---@return string value as typed
function settings.parse(assignment)
  local mod, key, typed = assignment:match("^%s*([^.=%s]+)%.([^=]-)%s*=%s*(.-)%s*$")
  if not mod or key == "" then
    error(("cannot read '%s': write MOD.KEY=VALUE, such as dungeon.difficulty=2"):format(assignment), 0)
  end
  return mod, key, typed
end

---Changes one of the settings that the host has chosen for a mod, and keeps the others.
---@param world gambeson.World
---@param mod string
---@param key string
---@param value gambeson.tools.Setting
function settings.change(world, mod, key, value)
  local values = internal.configuration(world, mod)
  values[key] = value
  world:configure(mod, values)
end

---Passes the settings to the world. Call it before the mods are loaded.
---@param world gambeson.World
---@param assignments string[]
function settings.configure(world, assignments)
  for _, assignment in ipairs(assignments) do
    local mod, key, typed = settings.parse(assignment)
    settings.change(world, mod, key, settings.value_of(typed))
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
