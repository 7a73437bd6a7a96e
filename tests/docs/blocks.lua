-- Checks one fenced block of a page. What follows the fence says how:
--
--   lua            runs through the command in a new world; a line that ends in `--> VALUES` is checked
--   lua continue   goes on in the world and scope of the Lua block before it
--   text output    is what the Lua block before it printed, apart from its `-->` lines
--   text repl ARGS is a session of `gambeson ARGS`, in which lines after `> ` or `>> ` are typed
--   console        is a shell session, in which lines after `$ ` are typed
--   LANG save PATH is a file that the reader writes, for the blocks after it to use
--
-- Each page has a folder of its own, which starts with only the project's `scripts`, `tests` and `docs` in it.
-- A block whose first line is a comment `file: PATH` is not run, but quotes that file, in which a line of `...`
-- or a comment of `...` stands for what is left out. In Lua, one without such a line is the whole file. Any other block
-- needs the line `<!-- not run: REASON -->` before it.
local dir = require("pl.dir")
local markdown = require("tests.docs.markdown")
local paths = require("pl.path")
local utils = require("pl.utils")

local quote = utils.quote_arg

local blocks = {}

local function command()
  return quote(paths.abspath((assert(os.getenv("GAMBESON"), "set GAMBESON to the command's path"))))
end

-- Returns whether the script succeeded, and all that it wrote.
function blocks.shell(script)
  local pipe = assert(io.popen(('exec 2>&1 </dev/null\ngambeson() { %s "$@"; }\n%s'):format(command(), script)))
  local output = pipe:read("a")
  return pipe:close() == true, output
end

function blocks.make_folder(page)
  page.folder = os.tmpname()
  assert(os.remove(page.folder) and paths.mkdir(page.folder))
  assert(blocks.shell('ln -s "$PWD/scripts" "$PWD/tests" "$PWD/docs" "$PWD/README.md" ' .. quote(page.folder)))
end

function blocks.remove_folder(page) assert(blocks.shell("rm -r " .. quote(page.folder))) end

local function shell_in(page, script) return blocks.shell(("cd %s\n%s"):format(quote(page.folder), script)) end

local function save(block, page, path)
  path = paths.join(page.folder, path)
  assert(dir.makepath(paths.dirname(path)))
  assert(utils.writefile(path, table.concat(block.lines, "\n") .. "\n"))
end

local function trimmed(text) return (text:gsub("[ \t]+\n", "\n"):gsub("%s+$", "")) end

local function difference(expected, got)
  if trimmed(expected) ~= trimmed(got) then
    return ("the page says\n%s\nbut the result is\n%s"):format(expected, got)
  end
end

local function split_session(block, prompt)
  local typed, shown = {}, {}
  for _, text in ipairs(block.lines) do
    local input = text:match(prompt)
    table.insert(input and typed or shown, input or text)
  end
  return table.concat(typed, "\n"), table.concat(shown, "\n")
end

local function check_console(block, page)
  local typed, shown = split_session(block, "^%$ (.*)")
  local _, output = shell_in(page, (typed:gsub("scripts/run", "gambeson"):gsub("build/gambeson", "gambeson")))
  return difference(shown, output)
end

local function check_repl(block, page)
  local typed, shown = split_session(block, "^>>? (.*)")
  local arguments = block.info:match("^text repl(.*)")
  local _, output = shell_in(page, ("printf '%%s\\n' %s | gambeson %s"):format(quote(typed), arguments))
  return difference(shown, output)
end

local function without_indents(text) return (("\n" .. text):gsub("\n[ \t]+", "\n")) end

local function check_file(block, path)
  local file, text = markdown.read(path), table.concat(block.lines, "\n", 2) .. "\n"
  if block.info:match("^lua") and not text:find("%f[^\n%z]%-%- %.%.%.\n") then return difference(text, file) end
  local position = 1
  file = without_indents(file)
  for excerpt in (without_indents(text):gsub("\n[/*# -]*%.%.%.[/* ]*%f[\n]", "\0") .. "\0"):gmatch("([^\0]*)\0") do
    local _, last = file:find(excerpt, position, true)
    if not last then return ("this is not in %s:%s"):format(path, excerpt) end
    position = last + 1
  end
end

local function check_lua(block, page)
  local succeeded, output =
    shell_in(page, ("gambeson tests/docs/run_snippet.lua %s %d"):format(quote(page.path), block.line))
  return not succeeded and output or nil
end

local function follows_lua(block, page)
  for _, other in ipairs(page.blocks) do
    if other.line < block.line and other.info == "lua" and not markdown.shipped_path(other) and not other.excuse then
      return true
    end
  end
  return false
end

-- Returns what is wrong with the block, or nil.
function blocks.fault(block, page)
  local shipped_path = markdown.shipped_path(block)
  if block.excuse then
    return block.info:match("^lua") and "a Lua block must be run, or be a shipped file" or nil
  elseif shipped_path then
    return check_file(block, shipped_path)
  elseif markdown.saved_path(block) then
    return save(block, page, markdown.saved_path(block))
  elseif block.info == "lua" then
    return check_lua(block, page)
  elseif block.info == "lua continue" or block.info == "text output" then
    return not follows_lua(block, page) and "no Lua block comes before this one" or nil
  elseif block.info == "console" then
    return check_console(block, page)
  elseif block.info:match("^text repl") then
    return check_repl(block, page)
  end
  return "nothing checks this block: see the top of tests/docs/blocks.lua"
end

return blocks
