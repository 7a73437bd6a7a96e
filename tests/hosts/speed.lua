-- The benchmark's plain hit, through the module and by hand, on whichever Lua runs this file.
local HITS, ROUNDS = 200000, 40

local sides = { { run = dofile("tests/bench/library.lua") }, { run = dofile("tests/bench/plain.lua") } }
for _ = 1, ROUNDS do
  for _, side in ipairs(sides) do
    local start = os.clock()
    side.total = side.run(HITS)
    side.nanoseconds = math.min(side.nanoseconds or math.huge, (os.clock() - start) * 1e9 / HITS)
  end
end

local library, by_hand = sides[1], sides[2]
assert(library.total == by_hand.total, "the two sides dealt different totals")
print(("actor:hit %.0f ns, by hand %.0f ns"):format(library.nanoseconds, by_hand.nanoseconds))
