local trusted = assert(minetest.request_insecure_environment(), "list this mod in secure.trusted_mods")
local path = minetest.get_modpath(minetest.get_current_modname()) .. "/gambeson.so"
local gambeson = assert(trusted.package.loadlib(path, "luaopen_gambeson"))()

local world = gambeson.world()
world:use("ut99")
minetest.log("action", tostring(world:spawn("ut_player"):preview(30, "shot")))
