-- The text that the prompt and the reports are made of: numbers, UTF-8 and the histogram of odds.
require("gambeson") -- first, as it makes the others loadable

local histogram = require("gambeson.tools.histogram")
local lines = require("tests.cli.command").lines
local numbers = require("gambeson.tools.numbers")
local unicode = require("gambeson.tools.unicode")

describe("numbers", function()
  it("round as C does, at exact ties too", function()
    for sixty_fourths = -300, 300 do
      for decimals = 0, 6 do
        local number = sixty_fourths / 64
        assert.equal(("%." .. decimals .. "f"):format(number), numbers.fixed(number, decimals))
      end
    end
  end)

  it("are spelled as Lua 5.4 spells them", function()
    for _, number in ipairs({ 0, -3, 3.0, -0.0, 0.1, 1 / 3, 1e15, 1e100, 1.5e-7, math.maxinteger, math.huge }) do
      assert.equal(tostring(number), numbers.literal(number))
    end
  end)

  it("never make a chance look certain or impossible", function()
    for chance, shown in pairs({
      [0] = "0.0%",
      [1e-9] = "<0.1%",
      [0.50688] = "50.7%",
      [0.9999] = ">99.9%",
      [1] = "100.0%",
    }) do
      assert.equal(shown, numbers.percent(chance))
    end
  end)
end)

it("UTF-8 is read as Lua's own library reads it", function()
  local edges = { 0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0 }
  for first = 0, 255 do
    for _, second in ipairs(edges) do
      for _, rest in ipairs({ "", "\x80", "\xBF\xBF", "\x80A" }) do
        local bytes = string.char(first, second) .. rest
        local expected = utf8.len(bytes, 1, 1) and utf8.codepoint(bytes)
        assert.same({ expected, expected and #utf8.char(expected) or 1 }, { unicode.decode(bytes, 1) })
      end
    end
  end
end)

describe("the histogram", function()
  local function drawn(chances, more)
    local odds = more or { exact = true }
    odds.chances, odds.unfinished = chances, odds.unfinished or 0
    return histogram.draw(odds, 39) .. "\n"
  end

  it("lists numbers in order, with a running total", function()
    local expected = lines(
      "      result  chance   total",
      "           2   25.0%   25.0%  ████",
      "          10   50.0%   75.0%  ████████",
      "(unfinished)   25.0%  100.0%  ████",
      "mean 7.33, exact"
    )
    assert.equal(expected, drawn({ [10] = 0.5, [2] = 0.25 }, { exact = true, unfinished = 0.25, mean = 22 / 3 }))
  end)

  it("lists other results likeliest first, as plain text, and says when they were sampled", function()
    local expected = lines(
      "result  chance   total",
      "  true   50.0%   50.0%  ██████████████",
      "  \\x1B   25.0%   75.0%  ███████",
      "  lost   25.0%  100.0%  ███████",
      "sampled: these figures are estimates, ±1.0%",
      "A draw has no bounds, so its outcomes",
      "cannot be counted."
    )
    local sampled = { exact = false, margin = 0.0098, why = "A draw has no bounds, so its outcomes cannot be counted." }
    assert.equal(expected, drawn({ lost = 0.25, ["\27"] = 0.25, [true] = 0.5 }, sampled))
  end)

  for name, value_of in pairs({
    ["whole numbers"] = function(index) return index end,
    ["fractions"] = function(index) return index / 7000 - 0.01 end,
    ["huge numbers"] = function(index) return index == 1000 and math.huge or 1.9 ^ index end,
    ["long names"] = function(index) return index .. ("鎧"):rep(50) end,
  }) do
    it("fits a thousand " .. name .. " on a screen, and loses no chance", function()
      local chances = {}
      for index = 1, 1000 do
        chances[value_of(index)] = 0.001
      end
      local shown, count = histogram.draw({ chances = chances, unfinished = 0, exact = true }), 0
      for line in shown:gmatch("[^\n]+") do
        count = count + 1
        assert.is_true(require("gambeson.tools.text").width(line) < 80, line)
      end
      assert.is_true(count <= 26, shown)
      assert.matches("100.0%%  [^\n]*\nexact$", shown)
    end)
  end

  it("gives a long, unlikely tail one row", function()
    local chances = {}
    for hits = 1, 40 do
      chances[hits] = 0.5 ^ hits
    end
    assert.matches("\n +10 +0.1%% +99.9%%[^\n]*\n11 to 40 +0.1%% +100.0%%", drawn(chances))
  end)
end)
