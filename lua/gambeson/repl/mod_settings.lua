-- The command `.set`, which lists and changes the settings of the loaded mods.
local internal = require("gambeson.internal")
local settings = require("gambeson.tools.settings")
local text = require("gambeson.tools.text")

local mod_settings = {}

---@param world gambeson.World
---@return table<string, gambeson.tools.Setting> values by "MOD.KEY"
local function all_of(world)
  local values = {}
  for _, mod in ipairs(world:mods()) do
    for key, value in pairs(assert(world:mod(mod)).settings) do
      values[mod .. "." .. key] = value
    end
  end
  return values
end

---@param world gambeson.World
---@return string[]
function mod_settings.choices(world)
  local choices = text.sorted_keys(all_of(world))
  for index, name in ipairs(choices) do
    choices[index] = name .. "="
  end
  return choices
end

---@param console gambeson.Console
---@return string
local function list(console)
  local values, lines = all_of(console:view().world), {}
  for index, name in ipairs(text.sorted_keys(values)) do
    lines[index] = text.escape(("%s = %s"):format(name, settings.spell(values[name])))
  end
  return lines[1] and table.concat(lines, "\n") or console:remark("no loaded mod has a setting")
end

---If the mod does not load with the new value, or never asks for it, the old settings stay.
---@param console gambeson.Console
---@param assignment string or "" to list the settings
---@return string?
function mod_settings.run(console, assignment)
  if assignment == "" then return list(console) end
  local world = console:view().world
  local name, key, typed = settings.parse(assignment)
  local mod = world:mod(name)
  if not mod then error(("no mod '%s' is loaded%s"):format(name, text.hint(name, world:mods())), 0) end

  local earlier = internal.configuration(world, mod.name)
  settings.change(world, mod.name, key, settings.value_of(typed, mod.settings[key]))
  local problem = console:reload({ mod.name })
  local was_asked_for = assert(world:mod(mod.name)).settings[key] ~= nil
  if problem or not was_asked_for then world:configure(mod.name, earlier) end
  if problem then error(problem, 0) end
  if not was_asked_for then error(("'%s' was not set; .set lists the settings"):format(key), 0) end
  return nil
end

return mod_settings
