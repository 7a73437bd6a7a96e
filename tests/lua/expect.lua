-- Assertions and fixtures for the cases that test_scripts.c runs.
local expect = {}

-- Unlike ==, it tells 75 from 75.0.
function expect.equal(actual, wanted)
  if actual ~= wanted or math.type(actual) ~= math.type(wanted) then
    error(("expected %s, got %s"):format(wanted, actual), 2)
  end
end

function expect.contains(text, ...)
  for _, part in ipairs({ ... }) do
    if not text:find(part, 1, true) then error(("expected %q in: %s"):format(part, text), 2) end
  end
end

-- Returns the message, which must contain each of the parts.
function expect.error(action, ...)
  local succeeded, message = pcall(action)
  if succeeded then error("expected an error", 2) end
  expect.contains(message, ...)
  return message
end

-- Compares a list of strings, or of things with names, with words.
function expect.list(list, wanted)
  local words = {}
  for i, entry in ipairs(list) do
    words[i] = gambeson.type(entry) and entry.name or tostring(entry)
  end
  if table.concat(words, " ") ~= wanted then
    error(("expected %q, got %q"):format(wanted, table.concat(words, " ")), 2)
  end
end

-- The list to which the world's listeners of `event` will add their first argument.
function expect.record(world, event)
  local heard = {}
  world:on(event, function(first) heard[#heard + 1] = first end)
  return heard
end

local root

function expect.shell(command, ...) assert(os.execute(command:format(...))) end

expect.on_windows = package.config:sub(1, 1) == "\\"

local function make_folder(path)
  if not expect.on_windows then return expect.shell("mkdir -p '%s'", path) end
  path = path:gsub("/", "\\")
  expect.shell('if not exist "%s" mkdir "%s"', path, path)
end

local function temporary_path()
  local path = os.tmpname()
  os.remove(path)
  -- On Windows the name may lie at the root of the drive, and end in a dot.
  return expect.on_windows and ("%s\\%s_"):format(os.getenv("TEMP"), path:match("[^\\]*$")) or path
end

-- Gambeson takes paths in UTF-8 everywhere. On Windows, Lua takes them in the code page, here assumed to be Western.
local function system_spelling(path)
  if not expect.on_windows then return path end
  return (path:gsub("[\xC2\xC3].", function(letter) return string.char(utf8.codepoint(letter)) end))
end

-- Writes files, by their paths, into the case's own folder, and returns that.
function expect.files(files)
  if not root then
    root = temporary_path()
    make_folder(root)
  end
  for path, text in pairs(files) do
    local full_path = root .. "/" .. system_spelling(path)
    if path:find("/") then make_folder(full_path:match("(.*)/")) end
    assert(io.open(full_path, "wb")):write(text):close()
  end
  return root
end

function expect.remove_files()
  if root then expect.shell(expect.on_windows and 'rmdir /s /q "%s"' or "rm -r '%s'", root) end
  root = nil
end

-- Loads `code` as a mod of one file.
function expect.mod(world, name, code)
  return world:load(expect.files({ [name .. ".lua"] = code }) .. "/" .. name .. ".lua")
end

function expect.list_cases(...)
  local names = {}
  for _, file in ipairs({ ... }) do
    for name in pairs(require("cases." .. file)) do
      names[#names + 1] = file .. "/" .. name
    end
  end
  table.sort(names)
  return names
end

function expect.run_case(full_name)
  local file, name = full_name:match("(.*)/(.*)")
  local _ <close> = setmetatable({}, { __close = expect.remove_files })
  require("cases." .. file)[name](gambeson.world())
end

return expect
