-- The whole Lua API as data. The REPL's help, the LuaLS definitions and the reference are all made from it.
local compat = require("gambeson.tools.compat")
local paragraph = require("gambeson.api.entry").paragraph
local text = require("gambeson.tools.text")

local TOPICS = { "world", "actors", "items", "hits", "definitions", "hooks", "values", "balance", "repl" }
local BARE_PATHS = { hooks = true, events = true, limits = true }

---@class gambeson.api.Topic
---@field title string
---@field module? string The module that it belongs to, if not "gambeson".
---@field sections gambeson.api.Section[]

local api = {
  ---@type gambeson.api.Topic[]
  topics = {},
  ---@type gambeson.api.Section[]
  sections = {},
}

---@type table<string, gambeson.api.Entry[]>
local entries_by_key = {}

---@param key string
---@param entry gambeson.api.Entry
local function index(key, entry)
  entries_by_key[key] = entries_by_key[key] or {}
  local entries = entries_by_key[key]
  if entries[#entries] ~= entry then table.insert(entries, entry) end
end

---@param name string
---@return string
local function key_of(name) return (name:lower():gsub(":", ".")) end

---@param section gambeson.api.Section
local function add_section(section)
  table.insert(api.sections, section)
  section.doc = paragraph(section.doc)
  for _, entry in ipairs(section.entries) do
    local separator = entry.kind == "method" and ":" or "."
    entry.section = section
    entry.path = BARE_PATHS[section.role] and entry.name or section.name .. separator .. entry.name
    if not entry.repeats_field then index(key_of(entry.name), entry) end
    index(key_of(entry.path), entry)
    for _, kind in ipairs(section.kinds or {}) do
      index(kind .. "." .. entry.name, entry)
    end
  end
end

for _, name in ipairs(TOPICS) do
  local topic = require("gambeson.api." .. name)
  table.insert(api.topics, topic)
  for _, section in ipairs(topic.sections) do
    add_section(section)
  end
end

---Everything of that name ("hit", "absorption") or path ("actor:hit", "template.resist"), in the reference's order.
---Case is ignored, and `.` and `:` stand for each other.
---@param name string
---@return gambeson.api.Entry[] entries
---@return gambeson.api.Section[] sections
function api.find(name)
  local key, sections = key_of(name), {}
  for _, section in ipairs(api.sections) do
    local is_for_kind = section.class and section.kinds and section.kinds[2] == key -- "effect"
    local is_named = section.name == key or section.class and section.class:lower() == key
    if is_named or is_for_kind then table.insert(sections, section) end
  end
  return { compat.unpack(entries_by_key[key] or {}) }, sections
end

---The names and paths that `find` knows, sorted: for completion and for spelling hints.
---@return string[]
function api.names()
  local known = {}
  for _, section in ipairs(api.sections) do
    known[section.name] = true
    for _, entry in ipairs(section.entries) do
      known[entry.name], known[entry.path] = true, true
    end
  end
  return text.sorted_keys(known)
end

---The fields and hooks that a kind of definition takes.
---@param kind string
---@return gambeson.api.Entry[]
function api.definition_entries(kind)
  local entries = {}
  for _, section in ipairs(api.sections) do
    for _, taker in ipairs(section.kinds or {}) do
      if taker == kind then table.move(section.entries, 1, #section.entries, #entries + 1, entries) end
    end
  end
  return entries
end

return api
