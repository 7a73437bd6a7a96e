-- The hits of one line: a few are explained step by step, and many are summed up.
local echo = require("gambeson.repl.echo")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local hit_log = {}

local MAX_EXPLAINED = 10

---Starts tracing. The function that it returns stops, and gives the text to show and the last hit, if any.
---@param view gambeson.repl.View
---@return fun(): string?, gambeson.Hit?
function hit_log.start(view)
  local world, was_tracing = view.world, view.world.trace
  local first_hits, last_hit = {}, nil
  local count, raw, absorbed, dealt, kills, avoided = 0, 0.0, 0.0, 0.0, 0, 0
  world.trace = true
  local stop_listening = world:on("hit", function(_, hit)
    count, last_hit = count + 1, hit
    raw, absorbed, dealt = raw + hit.raw, absorbed + hit.absorbed, dealt + hit.dealt
    kills = kills + (hit.killed and 1 or 0)
    if hit.blocked and hit.blocked ~= "immune" and hit.blocked ~= "team" then avoided = avoided + 1 end
    if count <= MAX_EXPLAINED then first_hits[count] = hit end
  end)

  return function()
    if not world.valid then return nil end
    stop_listening()
    world.trace = was_tracing
    if count > MAX_EXPLAINED then
      local totals = ("%s: %s sent, %s absorbed, %s dealt, %s. The last one:"):format(
        text.count(count, "hit") .. (avoided > 0 and (", %d avoided"):format(avoided) or ""),
        numbers.short(raw),
        numbers.short(absorbed),
        numbers.short(dealt),
        text.count(kills, "kill")
      )
      return totals .. "\n" .. echo.hit(last_hit --[[@as gambeson.Hit]], view), last_hit
    end
    local traces = {}
    for index, hit in ipairs(first_hits) do
      traces[index] = echo.hit(hit, view)
    end
    return traces[1] and table.concat(traces, "\n"), last_hit
  end
end

return hit_log
