-- Loads and runs the user's Lua, with errors that say where they happened.
local compat = require("gambeson.tools.compat")

local script = {}

local BYTE_ORDER_MARK = "\xEF\xBB\xBF"
local MAX_FRAMES = 8
local OWN_MODULES = { api = true, balance = true, check = true, facts = true, repl = true, tools = true }

---@param path string
---@return string? bytes
---@return string? problem
function script.read_file(path)
  local file, problem = io.open(path, "rb")
  if not file then return nil, "cannot read " .. problem end
  local bytes, reason = file:read("*a")
  file:close()
  return bytes, reason and ("cannot read %s: %s"):format(path, reason)
end

---@param text string
---@return string
function script.without_byte_order_mark(text)
  return text:sub(1, #BYTE_ORDER_MARK) == BYTE_ORDER_MARK and text:sub(#BYTE_ORDER_MARK + 1) or text
end

---Compiles a file as editors save it, or standard input for "-".
---@param path string
---@param env table
---@return function
function script.load_file(path, env)
  local name = path == "-" and "stdin" or path
  local source, problem
  if path == "-" then
    source = io.stdin:read("*a")
  else
    source, problem = script.read_file(path)
  end
  if not source and script.read_file(path .. "/init.lua") then
    error(("%s is a mod and not a script: load it with --mod %s"):format(path, path), 0)
  end
  if not source then error(problem or "cannot read standard input", 0) end
  if source:find("^\xFF\xFE") or source:find("^\xFE\xFF") or source:sub(1, 2):find("\0", 1, true) then
    error(name .. ":1: the file is saved as UTF-16; save it as UTF-8", 0)
  end
  source = script.without_byte_order_mark(source):gsub("^#[^\r\n]*", "")
  local chunk, syntax_error = compat.load(source, "@" .. name, env)
  if not chunk then
    error(script.with_full_path(syntax_error --[[@as string]], name), 0)
  end
  return chunk
end

---@param where string "file:line"
---@return string? file nil if `where` has no line
---@return integer? line
function script.split_place(where)
  local file, line = where:match("^(.+):(%d+)$")
  return file, file and tonumber(line) --[[@as integer]]
end

---Lua cuts a long path down to "...its/end" in messages, where no editor can follow it.
---@param message string
---@param path string
---@return string
function script.with_full_path(message, path)
  local ending, rest = message:match("^%.%.%.(.-)(:%d+:.*)")
  return ending and path:sub(-#ending) == ending and path .. rest or message
end

---@param problem any what was raised
---@return string
local function to_message(problem)
  local metatable = getmetatable(problem)
  if type(problem) == "string" or type(problem) == "number" or type(metatable) == "table" and metatable.__tostring then
    return tostring(problem)
  end
  return ("a %s value was raised as an error"):format(type(problem))
end

---@param file string
---@return boolean
local function is_own_module(file) return OWN_MODULES[file:match("^gambeson/(%l+)[%l_/]*%.lua$")] or false end

---Removes our own modules' files and lines from a message, since they tell the user nothing.
---@param message string
---@return string
function script.without_own_locations(message)
  return (message:gsub("(gambeson/[%w_/]+%.lua):%d+: ", function(file) return is_own_module(file) and "" end))
end

---The user's functions on the stack, innermost first, as far as `boundary`.
---@param boundary function
---@return {file: string, line: integer}[]
local function user_frames(boundary)
  local frames = {}
  for level = 3, 200 do
    local frame = debug.getinfo(level, "Slf")
    if not frame or frame.func == boundary then break end
    local file = frame.source:match("^@(.*)") or frame.short_src
    if frame.currentline > 0 and not is_own_module(file) then
      frames[#frames + 1] = { file = file, line = frame.currentline }
    end
  end
  return frames
end

---Makes a message handler. Its messages begin with a file and line, and end with the callers.
---@param boundary function the xpcall that it is given to
---@return fun(problem: any): string
function script.message_handler(boundary)
  return function(problem)
    local message, frames = script.without_own_locations(to_message(problem)), user_frames(boundary)
    local lines, previous = {}, nil
    for _, frame in ipairs(frames) do
      message = script.with_full_path(message, frame.file)
      local place = ("%s:%d"):format(frame.file, frame.line)
      if not previous and not message:find("^[^\n]-:%d+:") then message = place .. ": " .. message end
      if place ~= previous and message:sub(1, #place + 1) ~= place .. ":" and #lines < MAX_FRAMES then
        lines[#lines + 1] = "\n  called from " .. place
      end
      previous = place
    end
    return message .. table.concat(lines)
  end
end

---Calls the user's chunk and returns its first result.
---@param chunk function
---@return any
function script.call(chunk, ...)
  local ok, result = xpcall(chunk, script.message_handler(xpcall), ...)
  if not ok then error(result, 0) end
  return result
end

---@param path string
---@param ... string the script's arguments
function script.run_file(path, ...) script.call(script.load_file(path, _G), ...) end

---@param code string
function script.run_code(code)
  local chunk, problem = compat.load(code, "=(command line)")
  script.call(chunk or error(problem, 0))
end

return script
