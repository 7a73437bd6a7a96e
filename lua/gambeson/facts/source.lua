-- The code of a definition's hooks. Plain tables, for the prompt and the workbench.
local definitions = require("gambeson.facts.definitions")
local internal = require("gambeson.internal")
local lexer = require("gambeson.tools.lexer")
local script = require("gambeson.tools.script")

local source = {}

---@class gambeson.facts.Hook
---@field name string Such as "absorb".
---@field by gambeson.facts.Statement
---@field is_replaced boolean A later hook stands in its place, and may call it through `world:inherited`.
---@field where string Where the function begins.
---@field file string? Nil for a function that is written in C.
---@field line integer?
---@field code string? The whole lines that the function is on. Nil if the file cannot be read, or has changed.

---The text of a pack's file, of a mod's in memory, or of one on disk.
---@param world gambeson.World
---@param file string as messages name it
---@return string?
function source.read(world, file) return internal.mod_text(world, file) or (script.read_file(file)) end

---The lines from `first` on, as far as the end of the functions that begin on it, without their common indentation.
---@param whole string
---@param first integer
---@return string?
local function function_at(whole, first)
  local lines = {}
  for line in (script.without_byte_order_mark(whole):gsub("\r\n?", "\n") .. "\n"):gmatch("(.-)\n") do
    lines[#lines + 1] = line
  end
  if not lines[first] then return nil end
  local rest, depth, stop = table.concat(lines, "\n", first), 0, nil
  for _, token in ipairs((lexer.tokens(rest))) do
    if depth == 0 and token.stop > #lines[first] then break end
    if depth > 0 or token.text == "function" then
      depth, stop = depth + (lexer.NESTING[token.text] or 0), token.stop
    end
  end
  if not stop or depth > 0 then return nil end
  local code = rest:sub(1, stop) .. rest:match("[^\n]*", stop + 1)
  return (("\n" .. code):gsub("\n" .. code:match("^[ \t]*"), "\n"):sub(2))
end

---Each hook that the definition has, by name, followed by those that it replaced, latest first.
---@param world gambeson.World
---@param definition gambeson.facts.Definition
---@param read (fun(file: string): string?)? asked first, for code that is in no file
---@return gambeson.facts.Hook[]
function source.hooks(world, definition, read)
  local hooks = {}
  for _, field in ipairs(definition.fields) do
    for index = field.is_hook and #field.history or 0, 1, -1 do
      local change = field.history[index]
      if not definitions.is_hook(field.name, change.value) then break end
      local file, line = script.split_place(change.value)
      local whole = file and (read and read(file) or source.read(world, file))
      hooks[#hooks + 1] = {
        name = field.name,
        by = change.by,
        is_replaced = index < #field.history,
        where = change.value,
        file = file,
        line = line,
        code = whole and line and function_at(whole, line),
      }
    end
  end
  return hooks
end

return source
