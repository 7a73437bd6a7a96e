-- A console for each test of a spec, as a game would open one, with both packs.
local busted = require("busted")
local gambeson = require("gambeson")
local repl = require("gambeson.repl")

-- Returns a table with the test's `world`, `env`, `console` and what it has `written`, and the function `typed`, which
-- feeds lines and returns what the last one wrote.
return function()
  local session = {}

  function session.open(options)
    options.world, options.env = session.world, session.env
    options.write = function(text, is_error) table.insert(session.written, (is_error and "! " or "") .. text) end
    session.console = repl.new(options)
  end

  busted.before_each(function()
    session.world, session.env, session.written = gambeson.world(), setmetatable({}, { __index = _G }), {}
    session.open({ use_packs = true })
  end)

  local function typed(...)
    for _, line in ipairs({ ... }) do
      session.written = {}
      session.console:feed(line)
    end
    return table.concat(session.written, "\n")
  end

  return session, typed
end
