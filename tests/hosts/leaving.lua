-- Usage: luajit leaving.lua FILE. What went wrong only on Windows: saving over a file, and a late finalizer.
local path = ...
local world

-- It is older than the module, so it is finalized after LuaJIT has let go of that.
local late = newproxy(true)
getmetatable(late).__gc = function()
  pcall(world.save, world)
  print("the finalizer returned")
end
rawset(_G, "kept_until_exit", late)

world = require("gambeson").world()
local console = require("gambeson.repl").new({ world = world })
for _, line in ipairs({ ".save " .. path, "world:spawn()", ".save " .. path }) do
  assert(console:feed(line))
end
assert(assert(io.open(path, "rb")):read("*a") == world:save(), "the second save was lost")
