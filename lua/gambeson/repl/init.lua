-- The REPL's evaluator. It knows no terminal: a host feeds it lines and shows what it writes.
local Globals = require("gambeson.repl.globals")
local Scope = require("gambeson.repl.scope")
local Statement = require("gambeson.repl.statement")
local check = require("gambeson.check")
local commands = require("gambeson.repl.commands")
local compat = require("gambeson.tools.compat")
local completion = require("gambeson.repl.completion")
local echo = require("gambeson.repl.echo")
local gambeson = require("gambeson")
local hit_log = require("gambeson.repl.hit_log")
local internal = require("gambeson.internal")
local numbers = require("gambeson.tools.numbers")
local refusal_log = require("gambeson.repl.refusal_log")
local script = require("gambeson.tools.script")
local text = require("gambeson.tools.text")
local tick_log = require("gambeson.repl.tick_log")
local undo = require("gambeson.repl.undo")
local watcher = require("gambeson.repl.watcher")
local welcome = require("gambeson.repl.welcome")
local why = require("gambeson.repl.why")

local repl = {}

local MAX_CHOICES = 120
local OPTIONS = {
  "world",
  "env",
  "write",
  "color",
  "error_color",
  "width",
  "watch",
  "use_packs",
  "new_world",
  "write_file",
  "remember",
  "xpcall",
}

---@class gambeson.Console
---@field done boolean Set by `.quit`.
---@field width integer
---@field trace boolean
---@field options gambeson.ReplOptions
---@field write_file fun(path: string, bytes: string): boolean?, string?
---@field world gambeson.World
---@field scope gambeson.repl.Scope
---@field undo gambeson.repl.Undo
---@field watcher gambeson.repl.Watcher?
---@field globals gambeson.repl.Globals
---@field own_world gambeson.World? The one that `.reset` made.
---@field statement gambeson.repl.Statement? One that is unfinished.
---@field typed string[] Every line so far.
---@field last_hit gambeson.repl.NotedHit?
---@field lint boolean What `world.lint` is while a line runs.
---@field reported table<string, true> The problems that have been shown since the last reload.
local Console = {}
Console.__index = Console

---@param words string
---@param is_error boolean
local function write_standard(words, is_error)
  if is_error then io.stdout:flush() end
  (is_error and io.stderr or io.stdout):write(words, "\n")
end

---@param path string
---@param bytes string
---@return boolean? written
---@return string? problem
local function write_by_renaming(path, bytes)
  local draft = path .. ".partial"
  local file, problem = io.open(draft, "wb")
  if not file then return nil, path .. tostring(problem):sub(#draft + 1) end
  local _, write_problem = file:write(bytes)
  local _, close_problem = file:close()
  problem = write_problem or close_problem or internal.replace_file(draft, path)
  if not problem then return true end
  os.remove(draft)
  return nil, path .. ": " .. problem
end

---@private
---@param words string?
function Console:say(words)
  if words then (self.options.write or write_standard)(words, false) end
end

---@private
---@param style gambeson.tools.Style
---@param message string
function Console:write_error(style, message)
  local color = self.options.error_color
  local paint = text.painter(color or color == nil and self.options.color)
  local write = self.options.write or write_standard
  write(paint(style, text.escape_lines(Scope.with_line_numbers(message))), true)
end

---@private
---@param message string
function Console:complain(message) self:write_error("red", script.without_own_locations(message)) end

---Shows what `check` finds after a load, but not what an earlier load has shown.
---@private
function Console:show_problems()
  local world = self:view().world
  for _, problem in ipairs(world.valid and check.unreported(world, self.reported) or {}) do
    self:write_error(problem.is_error and "red" or "yellow", check.line(problem, text.painter(false)))
  end
end

---Styles a message from the console itself, to set it apart from results.
---@param words string
---@return string
function Console:remark(words) return text.painter(self.options.color)("dim", text.escape(words)) end

---The console works on whatever the name `world` holds, so that pasted code can make its own world.
---@return gambeson.repl.View
function Console:view()
  local named = self.scope:get("world")
  if gambeson.type(named) == "world" then self.world = named end
  return { world = self.world, paint = text.painter(self.options.color), width = self.width }
end

---@package
---@param world gambeson.World
function Console:begin_with(world)
  local options, scope = self.options, Scope.new(self.options.env or _G)
  self.world, self.scope, self.undo = world, scope, undo.new()
  if options.world then
    scope:declare("world", world)
  else
    scope.env.world = world
  end
  if scope:get("gambeson") == nil then scope:declare("gambeson", gambeson) end
  if options.write then
    scope:declare("print", function(...)
      local words = compat.pack(...)
      for index = 1, words.n do
        words[index] = numbers.tostring(words[index])
      end
      options.write(table.concat(words, "\t"), false)
    end)
  end
  for _, pack in ipairs(options.use_packs and world.valid and internal.packs() or {}) do
    pcall(world.use, world, pack) -- a script may have taken one of its names
  end
  self.watcher = options.watch and watcher.new() or nil
  self.last_hit, self.lint, self.reported = nil, true, {}
  self:follow_mods()
  self:show_problems()
end

---@private
function Console:follow_mods()
  local world = self:view().world
  if self.watcher and world.valid then self.watcher:follow(world) end
end

---Makes a new world, and forgets the variables that were made at the prompt.
function Console:reset()
  if not self.options.new_world then error("this console cannot make a new world", 0) end
  local old_world, world = self.own_world, self.options.new_world()
  self.globals:forget()
  self.own_world = world
  self:begin_with(world)
  if old_world and old_world.valid and old_world ~= world then old_world:close() end
end

---@param mods string[]
---@return string? problems
function Console:reload(mods)
  local world, problems = self:view().world, {}
  for _, name in ipairs(mods) do
    local reloaded, problem = pcall(world.reload, world, name)
    if reloaded then self:say(self:remark("reloaded " .. name)) end
    local outcome = world:mod(name) and "; the old version stays" or ""
    problems[#problems + 1] = not reloaded and tostring(problem) .. outcome or nil
  end
  self:follow_mods()
  if #problems < #mods then
    self.reported = {}
    self:show_problems()
  end
  return problems[1] and table.concat(problems, "\n")
end

---Runs `action` through the host's `xpcall`, if it gave one, so that the host can interrupt it.
---@private
---@param action function
---@return boolean ok
---@return any ... its results, or the message
function Console:protect(action)
  local run = self.options.xpcall or xpcall
  return run(action, script.message_handler(run))
end

---Shows what `action` returns, or its error.
---@private
---@param action fun(): string?
---@return boolean ok
function Console:report(action)
  local ok, words = self:protect(action)
  if ok then
    self:say(words)
  else
    self:complain(words)
  end
  return ok
end

---@private
function Console:reload_edited_files()
  local world = self:view().world
  if not (self.watcher and world.valid) then return end
  local mods = self.watcher:edited(world)
  local problem = mods[1] and self:reload(mods)
  if problem then self:complain(problem) end
  for _, sheet in ipairs(self.watcher:edited_sheets(world)) do
    internal.allow_redefinition(world, true)
    self:report(function()
      local read = sheet.patches and world.patch_from or world.define_from
      read(world, sheet.kind, sheet.path, { columns = sheet.columns })
      return self:remark("reloaded " .. sheet.path)
    end)
    internal.allow_redefinition(world, false)
    self.reported = {}
    self:show_problems()
  end
  self:follow_mods()
end

---Prepares the world for a line. The function that it returns undoes that, and shows what happened meanwhile.
---@private
---@param view gambeson.repl.View
---@return fun()
function Console:attend(view)
  local world, was_linting = view.world, view.world.lint
  local has_loaded, before_tick = false, nil
  internal.allow_redefinition(world, true)
  internal.observe(world, function(call)
    if call == "reload" then self.reported = {} end
    if call ~= "tick" then has_loaded = true end
    if call == "tick" and self.trace then before_tick = before_tick or tick_log.read(world) end
  end)
  world.lint = self.lint
  local stop_tracing = self.trace and hit_log.start(view)
  local stop_noting_refusals = refusal_log.start(view)
  -- Without `write`, a warning that nobody listens to reaches standard error by itself.
  local stop_warning = self.options.write
    and world:on("warning", function(message) self:write_error("yellow", "warning: " .. message) end)

  return function()
    if not world.valid then return end
    internal.allow_redefinition(world, false)
    internal.observe(world, nil)
    self.lint, world.lint = world.lint, was_linting
    if stop_warning then stop_warning() end
    if has_loaded then self:show_problems() end
    if stop_tracing then
      local traces, last_hit = stop_tracing()
      self:say(traces)
      self:note_hit(last_hit)
    else
      self.last_hit = nil
    end
    self:say(stop_noting_refusals())
    self:say(before_tick and tick_log.changes_since(before_tick, view))
  end
end

---Keeps a traced hit for `.why`.
---@private
---@param value any
function Console:note_hit(value)
  if gambeson.type(value) ~= "hit" then return end
  local is_traced, noted = pcall(why.note, self:view().world, value)
  if is_traced then self.last_hit = noted end
end

---@private
---@param chunk function
---@param source string
---@return boolean ok
function Console:run(chunk, source)
  local view = self:view()
  if view.world.valid then self.undo:remember(view.world, source) end
  local stop_attending = view.world.valid and self:attend(view)
  local note_new_globals = self.globals:watch(source)
  local outcome = compat.pack(self:protect(chunk))
  note_new_globals()
  if stop_attending then stop_attending() end
  self:follow_mods()

  if not outcome[1] then
    self:complain(outcome[2])
    return false
  end
  if outcome.n == 1 then return true end
  self.scope:declare("_", outcome[2])
  self:note_hit(outcome[2])
  local results = table.move(outcome, 2, outcome.n, 1, { n = outcome.n - 1 })
  return self:report(function() return echo.results(results, self:view()) end)
end

---@param source string
---@return boolean
local function is_unfinished(source) return select(2, Scope.parse(source)) == "unfinished" end

---Runs the statement, or says what is wrong with it. Lines that turn out to follow it are then taken again.
---@private
---@return boolean ok
function Console:end_statement()
  local statement = assert(self.statement)
  local rest, ok = statement:cut(is_unfinished), false
  for _ = 1, #rest do
    table.remove(self.typed)
  end
  self:cancel()
  local chunk, problem = self.scope:compile(statement:source(), statement.first_line)
  if chunk then
    ok = self:run(chunk, statement:source())
  else
    self:complain(problem --[[@as string]])
  end
  for _, line in ipairs(rest) do
    ok = (self.done or self:take_line(line)) and ok
  end
  return ok
end

---@private
---@param line string
---@return boolean ok
function Console:take_line(line)
  table.insert(self.typed, line)
  if not self.statement then
    self:reload_edited_files()
    if not line:find("%S") then return true end
    local command = commands.is_command(line) and line or commands.meant_by(line, self.scope)
    if command then
      if self.options.remember then self.options.remember(line) end
      return self:report(function() return commands.run(self, command) end)
    end
    self.statement = Statement.new(#self.typed)
  end
  local statement = assert(self.statement)
  statement:add(line)
  if not statement:is_due() then return true end
  if not is_unfinished(statement:source()) then return self:end_statement() end
  statement.checked = #statement.lines
  return true
end

---Takes one line of input, or several, and writes what comes of it. It never raises.
---@param input string
---@return boolean ok false if a line failed
function Console:feed(input)
  local all_ok = true
  for line in (script.without_byte_order_mark(input):gsub("\n$", "") .. "\n"):gmatch("(.-)\r?\n") do
    if self.done then break end
    local survived, ok = pcall(self.take_line, self, line)
    if not survived then self:complain(tostring(ok)) end
    all_ok = all_ok and survived and ok
  end
  return all_ok
end

---@return string
function Console:prompt() return self.statement and ">> " or "> " end

---Drops an unfinished statement.
function Console:cancel()
  local statement = self.statement
  self.statement = nil
  if statement and self.options.remember then self.options.remember(statement:source()) end
end

---Call it at the end of input, where an unfinished statement is an error.
---@return boolean ok
function Console:finish()
  local ok = true
  while self.statement do
    ok = self:end_statement() and ok
  end
  return ok
end

---Writes the banner.
function Console:greet() self:say(welcome.banner(self:view())) end

---@private
---@param line string
---@return string word
---@return string[] candidates
---@return string? closing
function Console:candidates(line)
  local world = self:view().world
  if not self.statement and commands.is_command(line) then return commands.complete(line, world) end
  return completion.of_lua((self.statement and self.statement:source() or "") .. "\n" .. line, self.scope, world)
end

---What the Tab key does.
---@param line string up to the cursor
---@return string? completed to stand in its place; nil if nothing can be added
---@return string[] candidates
---@return string? listing the candidates in columns, if the user must choose
function Console:complete(line)
  if not line:find("%S") then return line .. "  ", {} end
  local found, word, candidates, closing = pcall(self.candidates, self, line) -- a path may lead nowhere
  if not (found and candidates[1]) then return nil, {} end
  local addition = completion.common_start(candidates) .. (not candidates[2] and closing or "")
  if #addition > #word then return line:sub(1, #line - #word) .. addition, candidates end
  if not candidates[2] then return nil, candidates end
  local shown = table.move(candidates, 1, math.min(#candidates, MAX_CHOICES), 1, {})
  shown[#shown + 1] = #candidates > #shown and ("... %d more"):format(#candidates - #shown) or nil
  return nil, candidates, text.columns(shown, self.width)
end

---@param options gambeson.ReplOptions?
---@return gambeson.Console
function repl.new(options)
  options = options or {}
  text.check_options(options, OPTIONS)
  local env = options.env or _G
  local console = setmetatable({
    options = options,
    done = false,
    width = options.width or 80,
    trace = true,
    write_file = options.write_file or write_by_renaming,
    globals = Globals.new(env),
    typed = {},
  }, Console)
  local world = options.world or rawget(env, "world")
  if options.world and gambeson.type(world) ~= "world" then error("option 'world' must be a world", 2) end
  console:begin_with(gambeson.type(world) == "world" and world or gambeson.world())
  return console
end

return repl
