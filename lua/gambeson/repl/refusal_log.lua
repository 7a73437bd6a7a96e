-- The gives, equips, stows and moves that were refused during one line.
local text = require("gambeson.tools.text")

local refusal_log = {}

local MAX_LISTED = 10

-- By the event's `why`. Any other is a name that `before_give` returned.
local REASONS = {
  blocks = "%s blocks it",
  locked = "%s is locked",
  accept = "the accept hook of %s declined",
  stacking = 'another %s is worn, and its stacking is "ignore"',
}

---Starts listening. The function that it returns stops, and gives the text to show, if anything was refused.
---@param view gambeson.repl.View
---@return fun(): string?
function refusal_log.start(view)
  local lines, count = {}, 0
  local stop_listening = view.world:on("refuse", function(actor, name, why, by)
    count = count + 1
    if count > MAX_LISTED then return end
    local reason = (REASONS[why] or 'the before_give hook of %s returned "%s"'):format(by, why)
    lines[count] = view.paint("yellow", "refused") .. text.escape((" %s for %s: %s"):format(name, actor.name, reason))
  end)
  return function()
    stop_listening()
    text.add_if(lines, count > MAX_LISTED, ("... and %d more were refused"):format(count - MAX_LISTED))
    return lines[1] and table.concat(lines, "\n")
  end
end

return refusal_log
