-- Makes the manual's Lua reference from the API's description.
local api = require("gambeson.api")
local help = require("gambeson.api.help")

local INTRODUCTION = [[
# Lua reference

<!-- Made by scripts/generate-api from lua/gambeson/api. Do not edit. -->

Every name in the Lua API. The REPL's `.help NAME` and [an editor](getting-started.md#set-up-an-editor) show the same
text. A `?` marks what may be left out or nil.

An unknown field, option, event or name is an error that suggests the nearest known one, and a refused call changes
nothing. Questions (`describe`, `find`, `mod`, `actor:item`, `actor:find_item`, `actor.vitals.NAME`, `is`) answer nil or
false instead.
]]

local lines = { INTRODUCTION }

local function add(format, ...) table.insert(lines, format:format(...)) end

local function link(title) return ("[%s](#%s)"):format(title, (title:lower():gsub("[^%w_ -]", ""):gsub(" ", "-"))) end

local function code(text) return text and "`" .. text .. "`" or "" end

local function add_row(cells)
  local escaped = {}
  for index, cell in ipairs(cells) do
    escaped[index] = cell:gsub("|", "\\|")
  end
  add("| %s |", table.concat(escaped, " | "))
end

local function default_of(entry)
  return entry.required and "required" or entry.default ~= nil and code(help.literal(entry.default)) or ""
end

local COLUMNS = {
  { "Name", function(entry) return entry.kind == "limit" and entry.name or code(entry.name) end },
  { "Type", function(entry) return code(entry.type) end },
  { "Default", function(entry) return entry.kind == "field" and default_of(entry) or "" end },
  { "Limit", function(entry) return entry.kind == "limit" and default_of(entry) or "" end },
  { "Writable", function(entry) return entry.writable and "yes" or "" end },
  { "Meaning", function(entry) return entry.doc end },
}

-- A column that would be empty is left out.
local function add_table(entries)
  local rows = { {}, {} }
  for _, column in ipairs(COLUMNS) do
    local cells = {}
    for index, entry in ipairs(entries) do
      cells[index] = column[2](entry)
    end
    if table.concat(cells) ~= "" then
      for index, cell in ipairs({ column[1], "---", table.unpack(cells) }) do
        rows[index] = rows[index] or {}
        table.insert(rows[index], cell)
      end
    end
  end
  for _, row in ipairs(rows) do
    add_row(row)
  end
  add("")
end

local function add_calls(entries)
  for _, entry in ipairs(entries) do
    local calls = {}
    for index, signature in ipairs(entry.signatures) do
      calls[index] = "**" .. code(help.call(entry, signature)) .. "**<br>"
    end
    add("- %s\n  %s", table.concat(calls, "\n  "), entry.doc)
    if entry.example then add("\n```lua\n%s\n```\n", entry.example) end
  end
  add("")
end

local function add_section(section)
  add("### %s\n", section.title)
  local named = section.class and section.class ~= section.title and ("Type %s. "):format(code(section.class)) or ""
  add("%s%s%s\n", named, section.alias and code(section.alias) .. ". " or "", section.doc)
  local fields, calls = {}, {}
  for _, entry in ipairs(section.entries) do
    table.insert(entry.signatures and calls or fields, entry)
  end
  if fields[1] then add_table(fields) end
  if calls[1] then add_calls(calls) end
end

for _, topic in ipairs(api.topics) do
  local links = {}
  for index, section in ipairs(topic.sections) do
    links[index] = link(section.title)
  end
  add("- **%s:** %s", topic.title, table.concat(links, ", "))
end
add("")
for _, topic in ipairs(api.topics) do
  add("## %s\n", topic.title)
  for _, section in ipairs(topic.sections) do
    add_section(section)
  end
end

return table.concat(lines, "\n")
