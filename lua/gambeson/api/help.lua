-- The API's description as plain text, for a console.
local api = require("gambeson.api")
local numbers = require("gambeson.tools.numbers")
local text = require("gambeson.tools.text")

local WIDTH = 79
local INDENT = "  "

local help = {}

---@param values gambeson.api.Value[]
---@return string[]
local function spelled(values)
  local list = {}
  for index, value in ipairs(values) do
    list[index] = ("%s%s: %s"):format(value.name, value.optional and "?" or "", value.type)
  end
  return list
end

---A default as a script would write it.
---@param value number|string|boolean
---@return string
function help.literal(value) return type(value) == "string" and ("%q"):format(value) or numbers.tostring(value) end

---One way to call an entry, such as `actor:fall(height: number) -> dealt: number, killed: boolean`.
---@param entry gambeson.api.Entry
---@param signature gambeson.api.Signature
---@return string
function help.call(entry, signature)
  local params = spelled(signature.params)
  if entry.kind == "hook" then table.insert(params, 1, entry.section.first_param) end
  local results = #signature.returns > 0 and " -> " .. table.concat(spelled(signature.returns), ", ") or ""
  return ("%s(%s)%s"):format(entry.path, table.concat(params, ", "), results)
end

---@param lines string[]
---@param words string
---@param first_indent string
---@param indent string
local function add_wrapped(lines, words, first_indent, indent)
  local line = nil
  for word in words:gsub("%[(.-)%]%((%S-)%)", "%1 (docs/%2)"):gmatch("%S+") do
    if line and text.width(line .. word) < WIDTH then
      line = line .. " " .. word
    else
      lines[#lines + 1] = line
      line = (line and indent or first_indent) .. word
    end
  end
  lines[#lines + 1] = line
end

---@param entry gambeson.api.Entry
---@return string
local function explain_entry(entry)
  local lines, notes = {}, { entry.section.title }
  for _, signature in ipairs(entry.signatures or {}) do
    add_wrapped(lines, help.call(entry, signature), "", INDENT:rep(3))
  end
  if not entry.signatures then
    local default = entry.default ~= nil and " = " .. help.literal(entry.default) or ""
    add_wrapped(lines, entry.path .. (entry.type and ": " .. entry.type or "") .. default, "", INDENT:rep(3))
  end
  notes[#notes + 1] = entry.writable and "writable" or entry.required and "required" or nil
  add_wrapped(lines, ("(%s) %s"):format(table.concat(notes, "; "), entry.doc), INDENT, INDENT)
  if entry.example then lines[#lines + 1] = ("\n" .. entry.example):gsub("\n", "\n" .. INDENT:rep(2)) end
  return table.concat(lines, "\n")
end

---@param section gambeson.api.Section
---@return string
local function explain_section(section)
  local lines, names = {}, {}
  add_wrapped(lines, section.title .. (section.alias and ": " .. section.alias or ""), "", INDENT:rep(3))
  add_wrapped(lines, section.doc, INDENT, INDENT)
  for index, entry in ipairs(section.entries) do
    names[index] = entry.signatures and entry.kind ~= "event" and entry.name .. "()" or entry.name
    if entry.kind == "limit" then names[index] = ("%s %d"):format(entry.name, entry.default) end
  end
  add_wrapped(lines, table.concat(names, ", "), INDENT:rep(2), INDENT:rep(2))
  return table.concat(lines, "\n")
end

---All that is known by that name (see `api.find`), wrapped for 80 columns, or nil if there is nothing.
---@param name string
---@return string?
function help.text(name)
  local entries, sections = api.find(name)
  local parts = {}
  for _, entry in ipairs(entries) do
    table.insert(parts, explain_entry(entry))
  end
  for _, section in ipairs(sections) do
    table.insert(parts, explain_section(section))
  end
  return parts[1] and table.concat(parts, "\n\n")
end

return help
