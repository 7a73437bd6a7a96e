-- Starts busted in this interpreter. The busted command would pick the system's default Lua, which may not be 5.4.
require("busted.runner")({ standalone = false })
