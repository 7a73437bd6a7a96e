-- The first screen: three lines that work in this world.
local gambeson = require("gambeson")
local text = require("gambeson.tools.text")

local welcome = {}

---@param world gambeson.World
---@return string[]
local function lines_to_try(world)
  local loaded = {}
  for _, name in ipairs(world:mods()) do
    loaded[name] = true
  end
  if loaded.ut99 then return { 'p = world:spawn("ut_player")', 'p:give("body_armor")', 'p:hit(100, "shot")' } end
  if loaded.last_template then return { 'p = world:spawn("player")', 'p:hit(10, "bullet", "head")', "p" } end
  return { "p = world:spawn()", "p:hit(30)", "p" }
end

---@param view gambeson.repl.View
---@return string?
function welcome.banner(view)
  if not view.world.valid then return nil end
  local mods = text.escape(table.concat(view.world:mods(), ", "))
  local title = "Gambeson " .. gambeson.version
  local lines = {
    view.paint("bold", title)
      .. (mods ~= "" and text.shorten(" with " .. mods, view.width - #title - 7) or "")
      .. ". Try:",
  }
  for _, line in ipairs(lines_to_try(view.world)) do
    lines[#lines + 1] = "  " .. view.paint("cyan", line)
  end
  lines[#lines + 1] = view.paint("dim", "Tab completes, .help explains, .list shows what there is, and Ctrl-D leaves.")
  return table.concat(lines, "\n")
end

return welcome
