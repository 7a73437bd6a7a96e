-- The prompt, on a world with the page's mods and the chosen fighters.
local Arena = require("gambeson.balance.arena")
local Session = require("workbench.session")
local choice = require("workbench.choice")
local repl = require("gambeson.repl")

local console = {}

---@alias workbench.Line {choice: workbench.Choice, line: string, width: integer}

---@type gambeson.Console, workbench.Rules
local current, current_rules

---@param words string
---@param is_error boolean?
local function write(words, is_error) (is_error and io.stderr or io.stdout):write(words, "\n"):flush() end

---The page sends the rules again whenever it wants a new world.
---@param rules workbench.Rules
---@param takes workbench.Line
---@return gambeson.Console
local function console_for(rules, takes)
  if rules ~= current_rules then
    local fighters = setmetatable({}, { __index = _G })
    local function new_world()
      local session = Session.open_sound(rules)
      session.warn = function(message) write("warning: " .. message, true) end
      local arena = Arena.new(choice.pair(session, (choice.plan(session, takes.choice))))
      fighters.target, fighters.source = arena.target, arena.source
      return session.world
    end
    if current and current.world.valid then current.world:close() end
    current = repl.new({
      world = new_world(),
      env = setmetatable({}, { __index = fighters }),
      new_world = new_world,
      write = write,
      color = true,
      error_color = false,
    }) --[[@as gambeson.Console]]
    current_rules = rules
  end
  current.width, current.done = takes.width, false
  return current
end

---@param rules workbench.Rules
---@param takes workbench.Line
---@return table
function console.feed(rules, takes)
  local prompt = console_for(rules, takes)
  prompt:feed(takes.line)
  return { prompt = prompt:prompt() }
end

---@param rules workbench.Rules
---@param takes workbench.Line
---@return table
function console.tab(rules, takes)
  local completed, _, listing = console_for(rules, takes):complete(takes.line)
  if listing then write(listing) end
  return { line = completed }
end

return console
