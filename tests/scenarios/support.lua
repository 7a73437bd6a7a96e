-- What the scenarios share.

local assert = require("luassert")
local busted = require("busted")
local dir = require("pl.dir")
local gambeson = require("gambeson")
local path = require("pl.path")
local utils = require("pl.utils")

local support = {}

-- Returns an `it` whose body gets a new world with these packs, and with whatever `prepare` defines.
function support.scenarios(packs, prepare)
  return function(name, body)
    busted.it(name, function()
      local world = gambeson.world()
      for _, pack in ipairs(packs or {}) do
        world:use(pack)
      end
      if prepare then prepare(world) end
      body(world)
    end)
  end
end

-- Gives the items in order, and returns the actor.
function support.equip(actor, ...)
  for _, name in ipairs({ ... }) do
    actor:give(name)
  end
  return actor
end

-- The names of actors or items, as one string.
function support.names(list)
  local names = {}
  for i, thing in ipairs(list) do
    names[i] = thing.name
  end
  return table.concat(names, " ")
end

-- A hit's parts as one string, such as "14 slash, 6 flame". `field` ("amount") chooses the number.
function support.parts(hit, field)
  local texts = {}
  for i, part in ipairs(hit.parts) do
    texts[i] = ("%g %s"):format(part[field or "amount"], part.type)
  end
  return table.concat(texts, ", ")
end

-- A traced hit's steps as one string, such as "resist orc 80, armor vest 40".
function support.steps(hit)
  local texts = {}
  for i, step in ipairs(hit.steps) do
    texts[i] = ("%s %s %g"):format(step.step, step.by, step.after)
  end
  return table.concat(texts, ", ")
end

function support.near(expected, actual) assert.near(expected, actual, 1e-9) end

function support.mentions(text, ...)
  for _, words in ipairs({ ... }) do
    assert.matches(words, tostring(text), 1, true)
  end
end

-- `body` must raise an error that mentions all the words. Returns the message.
function support.fails(body, ...)
  local ok, message = pcall(body)
  if ok then error("expected an error, and got none", 2) end
  support.mentions(message, ...)
  return message
end

-- Like `fails`, and the world must be as it was.
function support.refused(world, body, ...)
  local before = world:hash()
  support.fails(body, ...)
  assert.equal(before, world:hash())
end

-- The list of each message that the world gives to "error" or "warning" from now on.
function support.messages(world, event)
  local messages = {}
  world:on(event, function(message) messages[#messages + 1] = message end)
  return messages
end

-- The list of each hit that is announced as `event` ("hit") from now on.
function support.hits(world, event)
  local hits = {}
  world:on(event or "hit", function(_, hit) hits[#hits + 1] = hit end)
  return hits
end

-- Records what happens, in order. `add` joins its values with spaces, `hook` makes a hook that adds its label and
-- decides nothing, and `take` returns all the entries so far and forgets them.
function support.log()
  local entries, log = {}, {}
  function log.add(...)
    local words = table.pack(...)
    for i = 1, words.n do
      words[i] = tostring(words[i])
    end
    entries[#entries + 1] = table.concat(words, " ")
  end
  function log.hook(label)
    return function() log.add(label) end
  end
  function log.take()
    local text = table.concat(entries, ", ")
    entries = {}
    return text
  end
  return log
end

-- Calls `action(actor, hit)` from a hook in the middle of a hit, and returns its first result.
function support.in_hook(world, action)
  local result
  local name = "probe" .. #world:names("template")
  world:template(name, { before_armor = function(actor, hit) result = action(actor, hit) end })
  world:spawn(name):hit(1)
  return result
end

-- Loads `text` as the only file of a mod.
function support.load_mod(world, name, text) world:load({ name = name, files = { ["init.lua"] = text } }) end

-- Returns a function that writes a file in a temporary folder and returns its path, and that folder.
-- Call it in a `describe`: the folder is emptied after each test.
function support.scratch_folder()
  local root = os.tmpname()
  os.remove(root)
  busted.after_each(function()
    if path.isdir(root) then dir.rmtree(root) end
  end)
  local function write(name, text)
    local file = path.join(root, name)
    dir.makepath(path.dirname(file))
    assert(utils.writefile(file, text, true))
    return file
  end
  return write, root
end

return support
