-- On each Lua, one object stands for hit after hit only where no listener could keep it.
local support = require("tests.scenarios.support")

local scenario = support.scenarios()

for _, listener in ipairs({
  "function(_, hit) keep(hit) end",
  "function(_, hit) return keep(hit) end",
  "function(...) keep((select(2, ...))) end",
  "function(_, ...) keep(...) end",
  "function(_, hit) last = hit keep(last) end",
  "function(_, hit) box.hit = hit keep(box.hit) end",
  "function(_, hit) box[1] = hit keep(box[1]) end",
  "function(_, hit) local set = { [hit] = true } keep((next(set))) end",
  "function(_, hit) keep(hit or 1) end",
  "function(_, hit) local _ = spy[hit] end",
  "function(_, hit) local _ = spy + hit end",
  "function(_, hit) local _ = spy .. hit end",
  "function(_, hit) pcall(function() keep(hit) end) end",
  "function(_, hit) for _ = 1, 200 do last = hit end keep(last) end",
}) do
  scenario("a hit stays as it was after " .. listener, function(world)
    local kept = {}
    local function keep(hit) kept[#kept + 1] = hit end
    local function keep_second(_, hit) keep(hit) end
    local spy = setmetatable({}, { __index = keep_second, __add = keep_second, __concat = keep_second })
    world:on("hit", assert(load("local keep, spy, box, last = ... return " .. listener))(keep, spy, {}))
    local actor = world:spawn()
    for amount = 1, 3 do
      actor:hit(amount)
    end
    assert.same({ 1, 2, 3 }, { kept[1].dealt, kept[2].dealt, kept[3].dealt })
  end)
end
