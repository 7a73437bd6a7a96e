-- Answers one request of the page. engine/protocol.ts describes them all.
local replies = require("workbench.replies")
local script = require("gambeson.tools.script")

-- Each worker serves one or two kinds of request, and loads only their modules.
local MODULES = {
  analyse = "analysis",
  outlook = "figures",
  report = "figures",
  sweep = "figures",
  define = "definition",
  complete = "help",
  hover = "help",
  feed = "console",
  tab = "console",
}

for _, name in ipairs({ "execute", "exit" }) do
  rawset(os, name, function() error(("os.%s does nothing in a browser"):format(name), 2) end)
end

---@type workbench.Rules
local rules

---@param request {kind: string, takes: table, rules: workbench.Rules?}
return function(request)
  rules = request.rules or rules
  local answered, answer = pcall(require("workbench." .. MODULES[request.kind])[request.kind], rules, request.takes)
  io.stdout:flush()
  replies.send(answered and { answer = answer } or { failure = script.without_own_locations(tostring(answer)) })
end
