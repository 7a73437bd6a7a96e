-- Any Lua 5.4 runs this once gambeson.so is on its path. The tools load without the module being required first.
print(type(require("gambeson.balance")) ~= "boolean")

local world = require("gambeson").world()
world:use("ut99")
local player = world:spawn("ut_player")
player:give("body_armor")
print(player:hit(100, "shot"))
