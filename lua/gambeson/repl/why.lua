-- What .why says about the armor of a hit.
local Scope = require("gambeson.repl.scope")
local armor = require("gambeson.facts.armor")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local why = {}

---@class gambeson.repl.NotedHit
---@field headline string
---@field armor gambeson.facts.Armor

---Takes down the facts while they hold, since later lines may patch the armor or remove it.
---@param world gambeson.World
---@param hit gambeson.Hit a traced one
---@return gambeson.repl.NotedHit
function why.note(world, hit) return { headline = tostring(hit):match("[^\n]*"), armor = armor.of_hit(world, hit) } end

---@param facts gambeson.facts.Piece|gambeson.facts.Skipped
---@param paint gambeson.tools.Paint
---@return string
local function reason(facts, paint)
  local where = facts.where and " (" .. Scope.with_line_numbers(facts.where) .. ")" or ""
  return text.escape(facts.reason) .. paint("dim", text.escape(where))
end

---@param tie gambeson.facts.Tie
---@param width integer
---@return string
local function tie_lines(tie, width)
  local sentence = ('%s tie at %s. With armor_ties = "%s", %s.'):format(
    table.concat(tie.names, ", ", 1, #tie.names - 1) .. " and " .. tie.names[#tie.names],
    numbers.short(tie.priority, 6),
    tie.rule,
    tie.reason
  )
  return "  " .. table.concat(text.wrap(sentence, width - 2), "\n  ")
end

---@param hit gambeson.repl.NotedHit
---@param view gambeson.repl.View
---@return string
function why.draw(hit, view)
  local facts, paint, rows = hit.armor, view.paint, {}
  for index, piece in ipairs(facts.pieces) do
    local priority = "priority " .. numbers.short(piece.priority, 6)
    rows[index] = { index .. ".", text.escape(piece.name), priority, reason(piece, paint) }
  end
  for _, skipped in ipairs(facts.skipped) do
    rows[#rows + 1] = { "", text.escape(skipped.name), paint("yellow", "sat out"), reason(skipped, paint) }
  end
  local lines = text.align(rows, "  ", { true })
  lines[1] = lines[1] or "  It met no armor."
  for _, tie in ipairs(facts.ties) do
    lines[#lines + 1] = tie_lines(tie, view.width)
  end
  return paint("bold", text.escape(hit.headline)) .. "\n" .. table.concat(lines, "\n")
end

return why
