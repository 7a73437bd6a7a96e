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

-- Writes files, by their paths, into the case's own folder, and returns that.
function expect.files(files)
  if not root then
    root = os.tmpname()
    expect.shell("rm '%s' && mkdir '%s'", root, root)
  end
  for path, text in pairs(files) do
    if path:find("/") then expect.shell("mkdir -p '%s/%s'", root, path:match("(.*)/")) end
    assert(io.open(root .. "/" .. path, "wb")):write(text):close()
  end
  return root
end

function expect.remove_files()
  if root then expect.shell("rm -r '%s'", root) end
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
