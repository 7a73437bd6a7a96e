-- Turns lint on in every world, and ends the process at the first warning about shipped code.
local gambeson = require("gambeson")

local function linted(world)
  world.lint = true
  world:on("warning", function(message)
    if not message:find("^[^:]+:%d+: ") or message:find("^[^:]*_spec%.lua:") or message:find("^%.?/?tests/") then
      return
    end
    io.stderr:write(message, "\n")
    os.exit(1)
  end)
  return world
end

local new_world = gambeson.world
function gambeson.world(...) return linted(new_world(...)) end

if rawget(_G, "world") then linted(rawget(_G, "world")) end
