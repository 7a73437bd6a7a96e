-- Usage: gambeson tests/docs/run_snippet.lua PAGE LINE
-- Runs the ```lua block whose fence is at LINE, with the ```lua continue and ```text output blocks that follow it.
-- They become one chunk that keeps the page's line numbers, so an error points into the page.
local markdown = require("tests.docs.markdown")

local path, first_line = arg[1], tonumber(arg[2])
local printed = {} -- what no check has claimed yet
local promises = {} -- by line: the text expected, and whether the line has been reached

local function shown(...)
  local texts = table.pack(...)
  for index = 1, texts.n do
    texts[index] = tostring(texts[index])
  end
  return table.concat(texts, "\t")
end

local function compare(line, got)
  local promise = promises[line]
  promise.reached = true
  if got ~= promise.text then
    -- An error could be caught by the snippet, or by the world if the line is in a hook.
    io.stderr:write(("%s:%d: the page says\n%s\nbut the result is\n%s\n"):format(path, line, promise.text, got))
    os.exit(1)
  end
end

local check = {}

function check.forget() printed = {} end

function check.count() return #printed end

-- A line's values are what it printed, or if it printed nothing, what it evaluates to.
function check.values(line, printed_before, ...)
  local got = #printed > printed_before and table.concat(printed, "\t", printed_before + 1) or shown(...)
  printed = table.move(printed, 1, printed_before, 1, {})
  compare(line, (got:gsub("[\t\n]", ", ")))
end

function check.output(line) compare(line, (table.concat(printed, "\n"):gsub("%s+$", ""))) end

local function instrumented(text, line)
  local code, expected = text:match("^(.-)%s*%-%-> (.-)%s*$")
  if not code then return text end
  promises[line] = { text = expected }
  if load("return " .. code) then return ("CHECK.values(%d, CHECK.count(), %s);"):format(line, code) end
  local names = code:match("^%s*local ([%w_, ]-) =")
  return ("%s; CHECK.values(%d, %s);"):format(code, line, names and "CHECK.count(), " .. names or "0")
end

local source = {}
for _, block in ipairs(markdown.parse(path).blocks) do
  local runs = block.line >= first_line
    and not (markdown.shipped_path(block) or markdown.saved_path(block) or block.excuse)
  if runs and block.info == "lua" and block.line > first_line then break end
  if runs and block.info:match("^lua") then
    source[block.line] = "CHECK.forget();"
    for index, text in ipairs(block.lines) do
      source[block.line + index] = instrumented(text, block.line + index)
    end
  elseif runs and block.info == "text output" then
    promises[block.line] = { text = table.concat(block.lines, "\n") }
    source[block.line] = ("CHECK.output(%d);"):format(block.line)
  end
end

local last_line = 0
for line in pairs(source) do
  last_line = math.max(last_line, line)
end
for line = 1, last_line do
  source[line] = source[line] or ""
end

dofile("tests/linted.lua")
local environment = setmetatable({ CHECK = check }, { __index = _G })
function environment.print(...) table.insert(printed, shown(...)) end

assert(load(table.concat(source, "\n"), "@" .. path, "t", environment))()
for line, promise in pairs(promises) do
  assert(promise.reached, ("%s:%d: this line is never run"):format(path, line))
end
