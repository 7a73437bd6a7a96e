-- A module that was built without the tools still plays, and says what it lacks.
local world = require("gambeson").world()
world:use("ut99")
local player = world:spawn("ut_player")
assert(tostring(player:preview(30, "shot")):find("dealt 30"))
assert(tostring(world:odds(function() return world:chance(25) end)):find("25.0%%"))

for name in pairs(package.preload) do
  local is_loaded, problem = pcall(require, name)
  assert(is_loaded or problem:find(name .. " is left out of this build", 1, true), problem)
end
for _, name in ipairs({ "gambeson.balance", "gambeson.check", "gambeson.repl" }) do
  assert(not pcall(require, name), name .. " is there")
end
