-- Runs the command for the specs, among files of their own.
local dir = require("pl.dir")
local path = require("pl.path")
local utils = require("pl.utils")

local command = { program = path.abspath((assert(os.getenv("GAMBESON"), "set GAMBESON to the command's path"))) }

command.project = utils.quote_arg(path.currentdir())

local Folder = {}
Folder.__index = Folder

-- A new, empty folder, in which the command runs.
function command.folder()
  local root = os.tmpname()
  os.remove(root)
  assert(dir.makepath(root .. "/work"))
  return setmetatable({ root = root, path = root .. "/work" }, Folder)
end

function Folder:remove() dir.rmtree(self.root) end

function Folder:write(name, contents)
  local file = self.path .. "/" .. name
  assert(dir.makepath(path.dirname(file)))
  assert(utils.writefile(file, contents, true))
  return file
end

function Folder:read(name) return utils.readfile(self.path .. "/" .. name, true) end

function Folder:files() return dir.getfiles(self.path):map(path.basename):sort() end

-- Runs a shell script in which `gambeson` is the command. Returns { out, err, status }.
function Folder:shell(script, input)
  assert(utils.writefile(self.root .. "/in", input or "", true))
  local setup = ('cd %s; exec <../in 2>../err; gambeson() { %s "$@"; }; '):format(
    utils.quote_arg(self.path),
    utils.quote_arg(command.program)
  )
  local pipe = assert(io.popen(setup .. script))
  local out = pipe:read("a")
  local status = select(3, pipe:close())
  return { out = out, err = utils.readfile(self.root .. "/err", true), status = status }
end

function Folder:run(arguments, input) return self:shell("gambeson " .. arguments, input) end

-- Fails unless `text` holds each of the parts.
function command.holds(text, ...)
  for _, part in ipairs({ ... }) do
    require("luassert").matches(part, text, 1, true)
  end
end

function command.lines(...) return table.concat({ ... }, "\n") .. "\n" end

return command
