-- Starts busted in this interpreter. The busted command would pick the system's default Lua, which may not be 5.4.

-- The specs use these two, which LuaJIT lacks.
-- luacheck: push ignore 113 122
table.unpack = table.unpack or unpack
table.pack = table.pack or function(...) return { n = select("#", ...), ... } end
-- luacheck: pop

-- The shipped mods and packs must be clean under lint, and their own specs play them most.
for _, pattern in ipairs({ "^scripts/mods/", "/ut99_", "/last_template_" }) do
  if #arg == 1 and arg[1]:find(pattern) then dofile("tests/linted.lua") end
end

require("busted.runner")({ standalone = false })
