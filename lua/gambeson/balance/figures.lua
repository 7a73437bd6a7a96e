-- The figures of a report, as the matrix, the CSV and the list of changes all name and spell them.
local fight = require("gambeson.balance.fight")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local figures = {}

---@class gambeson.balance.Measure
---@field key string
---@field title string
---@field endless string The word for math.huge.
---@field style gambeson.tools.Style
---@field has_odds boolean? Whether the option `exact` applies to it.

---@type gambeson.balance.Measure[]
figures.MEASURES = {
  { key = "hits_to_kill", title = "Hits to kill", endless = "never", style = "green", has_odds = true },
  { key = "time_to_kill", title = "Seconds to kill", endless = "never", style = "cyan", has_odds = true },
  { key = "effective_health", title = "Effective health", endless = "unlimited", style = "blue" },
  { key = "max_survivable_hit", title = "Largest survivable hit", endless = "any", style = "magenta" },
}

figures.SAMPLED_MARK = "~"
figures.SAMPLED_NOTE = figures.SAMPLED_MARK .. " marks a sampled figure, where a small change may be luck."

local MAX_NAME = 24
local TOO_MANY_HITS, UNKNOWN = ">" .. fight.MAX_HITS, "unknown"

---A figure as a number, or as a word if it has no end.
---@param row gambeson.BalanceRow
---@param measure gambeson.balance.Measure
---@param value number
---@param decimals integer
---@return string
function figures.spell(row, measure, value, decimals)
  if value < math.huge then return numbers.short(value, decimals) end
  if not row.gave_up or measure.key == "max_survivable_hit" then return measure.endless end
  return measure.key == "hits_to_kill" and TOO_MANY_HITS or UNKNOWN
end

---Whether `spell` can give this word.
---@param word string
---@return boolean
function figures.is_word(word)
  for _, measure in ipairs(figures.MEASURES) do
    if word == measure.endless then return true end
  end
  return word == TOO_MANY_HITS or word == UNKNOWN
end

---How many decimals a terminal shows of a figure.
---@param value number
---@return integer
function figures.decimals(value) return value < 100 and 2 or value < 1000 and 1 or 0 end

---@param hits integer
---@return string
function figures.within_title(hits) return "Killed within " .. text.count(hits, "hit") end

---A target's or an attack's name, for a terminal.
---@param name string
---@return string
function figures.label(name) return text.shorten(text.escape(name), MAX_NAME) end

---@param pair {target: string, attack: string}
---@return string
function figures.pair_label(pair) return figures.label(pair.target) .. " against " .. figures.label(pair.attack) end

return figures
