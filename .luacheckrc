std = "lua54"
max_line_length = 120

-- Hooks have fixed parameters, and it reads better to name them all.
unused_args = false

-- The command gives a script these two; a mod gets only the world. Fields of both can be written.
local script = { globals = { "gambeson", "world" } }
local mod = { globals = { "world" } }

files["scripts/examples"] = script
files["scripts/mods"] = mod
files["lua/gambeson/packs"] = mod
files["src/web/examples"] = script
files["tests"] = script
files["tests/scenarios"] = { std = "+busted" }
files["tests/cli"] = { std = "+busted" }
files["tests/docs"] = { std = "+busted" }
files["**/*_spec.lua"] = { std = "+busted" }

-- Editor definitions only declare things, and their annotations cannot be wrapped.
files["**/*.d.lua"] = { globals = { "gambeson", "world" }, unused = false, max_line_length = false }

files["scripts/examples/love"] = { std = "luajit+love" }
files["scripts/examples/luanti"] = { std = "luajit", read_globals = { "minetest" } }
files["tests/hosts"] = { std = "luajit", globals = { "love" } }
