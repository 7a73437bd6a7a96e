-- The dot commands. Each returns the text to show, or raises what is wrong.
local Scope = require("gambeson.repl.scope")
local catalog = require("gambeson.repl.catalog")
local completion = require("gambeson.repl.completion")
local mod_settings = require("gambeson.repl.mod_settings")
local names = require("gambeson.repl.names")
local script = require("gambeson.tools.script")
local text = require("gambeson.tools.text")
local watcher = require("gambeson.repl.watcher")
local why = require("gambeson.repl.why")

local commands = {}

---@class gambeson.repl.Command
---@field name string
---@field argument string? In brackets if it is optional.
---@field summary string
---@field choices (fun(world: gambeson.World): string[])? For completing the argument.
---@field run fun(console: gambeson.Console, argument: string): string?

---@type gambeson.repl.Command[]
local COMMANDS

---@param command gambeson.repl.Command
---@return string
local function usage(command) return "." .. command.name .. (command.argument and " " .. command.argument or "") end

---@param name string with its dot
---@return gambeson.repl.Command?
local function find(name)
  for _, command in ipairs(COMMANDS) do
    if "." .. command.name == name then return command end
  end
  return nil
end

---@return string[]
local function command_names()
  local list = {}
  for index, command in ipairs(COMMANDS) do
    list[index] = "." .. command.name
  end
  return list
end

---@param paint gambeson.tools.Paint
---@return string
local function overview(paint)
  local rows = {}
  for index, command in ipairs(COMMANDS) do
    rows[index] = { paint("cyan", usage(command)), command.summary }
  end
  return table.concat(text.align(rows, "  "), "\n")
    .. "\nAnything else is Lua. Locals last, `_` is the last result, and Tab completes."
    .. "\nGood places to start: .help world, .help actor, .help hit, .help hooks, .help odds"
end

---@param console gambeson.Console
---@param topic string
---@return string
local function help(console, topic)
  local view = console:view()
  if topic == "" then return overview(view.paint) end
  local help_text = require("gambeson.api.help").text
  topic = topic:gsub("%(.*", "")
  -- A variable stands for its type: `p:hit` is `actor:hit`.
  local variable, member = topic:match("^([%a_][%w_]*)(.*)")
  local kind = variable and require("gambeson").type(console.scope:get(variable))
  local explanation = help_text(topic) or kind and help_text(kind .. member)
  if explanation then return explanation end

  local command = find(topic) or find("." .. topic)
  if command then return usage(command) .. "\n  " .. command.summary end
  local is_defined, definition = pcall(catalog.show, topic, view)
  if is_defined then return definition end
  error(("no help on '%s'%s"):format(topic, text.hint(topic, require("gambeson.api").names())), 0)
end

---@param console gambeson.Console
---@param setting string
---@return string
local function trace(console, setting)
  if setting ~= "" and setting ~= "on" and setting ~= "off" then error("usage: .trace [on|off]", 0) end
  if setting ~= "" then console.trace = setting == "on" end
  return console:remark(console.trace and "hits are explained" or "hits are not explained")
end

---@param console gambeson.Console
---@return string
local function undo(console)
  local line = console.undo:step_back(console:view().world)
  if not line then return console:remark("nothing to undo") end
  return console:remark(text.shorten(text.escape("undid: " .. line:gsub("%s+", " ")), console.width - 1))
end

---@param console gambeson.Console
---@param name string
---@return string?
local function reload(console, name)
  local mods = name ~= "" and { name } or watcher.mods_on_disk(console:view().world)
  if not mods[1] then return console:remark("no mod was loaded from a file") end
  local problem = console:reload(mods)
  if problem then error(problem, 0) end
  return nil
end

---@param console gambeson.Console
---@param path string
---@return string
local function save(console, path)
  local bytes = console:view().world:save()
  local written, problem = console.write_file(path, bytes)
  if not written then error("cannot save to " .. problem, 0) end
  return console:remark(("saved %s to %s"):format(text.count(#bytes, "byte"), path))
end

---@param console gambeson.Console
---@param path string
---@return string
local function restore(console, path)
  local world = console:view().world
  local bytes, problem = script.read_file(path)
  if not bytes then error(problem, 0) end
  console.undo:remember(world, ".restore " .. path)
  local restored, reason = pcall(world.restore, world, bytes)
  if not restored then error(("cannot restore %s: %s"):format(path, reason), 0) end
  return console:remark(("restored %s from %s"):format(text.count(#world:actors(), "actor"), path))
end

COMMANDS = {
  {
    name = "help",
    argument = "[NAME]",
    summary = "explain a function, field, hook or event",
    choices = function() return require("gambeson.api").names() end,
    run = help,
  },
  {
    name = "list",
    argument = "[KIND]",
    summary = "list what is defined: templates, items, types, ...",
    choices = function() return catalog.CATEGORIES end,
    run = function(console, category) return catalog.list(category, console:view()) end,
  },
  {
    name = "show",
    argument = "NAME",
    summary = "show how a definition was made, or what a mod does",
    choices = function(world) return names.of(world, catalog.SHOWN) end,
    run = function(console, name) return catalog.show(name, console:view()) end,
  },
  {
    name = "source",
    argument = "NAME",
    summary = "print the code of a definition's hooks",
    choices = function(world) return names.of(world, names.KINDS) end,
    run = function(console, name)
      return catalog.source(name, console:view(), function(file) return Scope.chunk_text(console.typed, file) end)
    end,
  },
  {
    name = "why",
    summary = "explain the order of the last hit's armor",
    run = function(console)
      if console.last_hit then return why.draw(console.last_hit, console:view()) end
      return console:remark(
        console.trace and "nothing has been hit yet" or "hits are not explained; .trace on, and hit again"
      )
    end,
  },
  {
    name = "trace",
    argument = "[on|off]",
    summary = "explain each hit, or stop",
    choices = function() return { "on", "off" } end,
    run = trace,
  },
  { name = "undo", summary = "take back the last line that changed the world's state", run = undo },
  {
    name = "reset",
    summary = "start again with a new world",
    run = function(console)
      console:reset()
      return console:remark("a new world")
    end,
  },
  {
    name = "reload",
    argument = "[MOD]",
    summary = "read the mods' files again, and keep the actors",
    choices = watcher.mods_on_disk,
    run = reload,
  },
  {
    name = "set",
    argument = "[MOD.KEY=VALUE]",
    summary = "change a mod's setting and reload it, or list them",
    choices = mod_settings.choices,
    run = mod_settings.run,
  },
  { name = "save", argument = "FILE", summary = "write the world's state to a file", run = save },
  { name = "restore", argument = "FILE", summary = "read it back", run = restore },
  { name = "quit", summary = "leave; so does Ctrl-D", run = function(console) console.done = true end },
}

---@param line string
---@return boolean
function commands.is_command(line) return (line .. " "):find("^%s*%.[%a%s]") ~= nil end

local HABITS = { help = ".help", why = ".why", exit = ".quit", quit = ".quit" }

---The command that a word from another prompt stands for, unless a variable has that name.
---@param line string
---@param scope gambeson.repl.Scope
---@return string?
function commands.meant_by(line, scope)
  local word = line:match("^%s*(%l+)%s*$") or line:match("^%s*(%l+)%(%)%s*$")
  return HABITS[word] and scope:get(word) == nil and HABITS[word] or nil
end

---@param console gambeson.Console
---@param line string
---@return string? text to show
function commands.run(console, line)
  local name, argument = line:match("^%s*(%S+)%s*(.-)%s*$")
  argument = select(2, argument:match("^([\"'])(.*)%1$")) or argument
  local command = find(name)
  if not command then
    error(("unknown command '%s'%s; .help lists them"):format(name, text.hint(name, command_names())), 0)
  end
  local is_needed = command.argument and command.argument:sub(1, 1) ~= "["
  if argument == "" and is_needed or argument ~= "" and not command.argument then
    error("usage: " .. usage(command), 0)
  end
  return command.run(console, argument)
end

---@param line string a command, up to the cursor
---@param world gambeson.World
---@return string word
---@return string[] candidates
---@return string? closing
function commands.complete(line, world)
  local name, gap, argument = line:match("^%s*(%S+)(%s*)(.*)")
  if gap == "" then
    local found = completion.matching(command_names(), name)
    return name, found, found[1] and find(found[1]).argument and " " or nil
  end
  local command = find(name)
  return argument, completion.matching(command and command.choices and command.choices(world) or {}, argument, true)
end

return commands
