-- The editor's completion and hover help, from the API's description and the names that the world knows.
local Session = require("workbench.session")
local api = require("gambeson.api")
local api_help = require("gambeson.api.help")
local expected = require("gambeson.repl.expected")
local inference = require("workbench.inference")
local lexer = require("gambeson.tools.lexer")
local names = require("gambeson.repl.names")
local text = require("gambeson.tools.text")

local help = {}

local CONF_KEYS = { "name", "title", "version", "author", "description", "depends", "optional_depends" }
local LIBRARIES = { math = math, string = string, table = table, utf8 = utf8 }

---@alias workbench.Help {title: string, text: string}

---@type gambeson.World, workbench.Rules
local world, world_rules

---@param rules workbench.Rules
local function follow(rules)
  if rules == world_rules then return end
  if world then world:close() end
  world, world_rules = Session.open(rules).world, rules
end

---@param entry gambeson.api.Entry
---@return workbench.Help
local function help_of_entry(entry)
  local title = entry.signatures and api_help.call(entry, entry.signatures[1])
    or entry.name .. (entry.type and ": " .. entry.type or "")
  if entry.default ~= nil then title = title .. " = " .. api_help.literal(entry.default) end
  return { title = title, text = (entry.doc:gsub("%[(.-)%]%(%S-%)", "%1")) }
end

---@param name string
---@return workbench.Help?
local function help_of_definition(name)
  for _, kind in ipairs(names.KINDS) do
    local fields, layers = world:describe(kind, name)
    if fields then
      return {
        title = ("%s %s, from %s"):format(kind:gsub("_", " "), name, layers[1].origin),
        text = fields.description or "",
      }
    end
  end
end

---@param name string
---@param likely gambeson.api.Entry[] which are tried before the rest of the API
---@return workbench.Help?
local function help_of_key(name, likely)
  for _, entries in ipairs({ likely, (api.find(name)) }) do
    for _, entry in ipairs(entries) do
      local is_key = entries == likely or entry.section.kinds or entry.section.role == "options"
      if entry.name == name and is_key then return help_of_entry(entry) end
    end
  end
  return help_of_definition(name)
end

---@param rules workbench.Rules
---@param takes {file: string, before: string}
---@return gambeson.tools.Token[] tokens
---@return string opening
local function tokens_of(rules, takes)
  -- What a balance file returns is an argument of `balance.run`, whose fields the API describes.
  return lexer.tokens(takes.file == rules.plan and takes.before:gsub("\nreturn%s*{", "\nrun(world, {") or takes.before)
end

---@param tokens gambeson.tools.Token[]
---@param is_plan boolean
---@return gambeson.api.Entry[]
local function likely_keys(tokens, is_plan)
  if not is_plan then return api.definition_entries(inference.kind_at(tokens, #tokens) or "item") end
  local targets, attacks = inference.members("BalanceTarget"), inference.members("BalanceAttack")
  return table.move(attacks, 1, #attacks, #targets + 1, { table.unpack(targets) })
end

---@param labels string[]
---@param help_of (fun(label: string): workbench.Help?)?
---@return table[]
local function options_of(labels, help_of)
  local options = {}
  for index, label in ipairs(labels) do
    options[index] = { label = label, help = help_of and help_of(label) }
  end
  return options
end

---@param tokens gambeson.tools.Token[] which end in "." or ":"
---@return table[]
local function member_options(tokens)
  local library, options = LIBRARIES[lexer.text_at(tokens, #tokens - 1)], {}
  if library then return options_of(text.sorted_keys(library)) end
  for _, entry in ipairs(inference.members(inference.type_at(tokens, #tokens - 1))) do
    if (entry.kind == "method") == (tokens[#tokens].text == ":") then
      options[#options + 1] = { label = entry.name, help = help_of_entry(entry) }
    end
  end
  return options
end

---@param rules workbench.Rules
---@param takes {file: string, before: string}
---@return string word
---@return table[] options
local function complete_lua(rules, takes)
  local tokens, opening = tokens_of(rules, takes)
  local last = tokens[#tokens]
  if last and last.kind == "open_string" then
    table.remove(tokens)
    local found = expected.names(tokens, world) or {}
    local field = lexer.text_at(tokens, #tokens - 1)
    if field == "extends" then found = names.of(world, { inference.kind_at(tokens, #tokens) }) end
    if field == "template" then found = names.of(world, { "template" }) end
    return last.text:sub(2), options_of(found, help_of_definition)
  end
  local word = takes.before:match("[%w_]*$")
  local line = lexer.tokens(takes.before:match("[^\n]*$") .. " ?")
  local is_in_comment = opening ~= "" or lexer.text_at(line, #line) ~= "?"
  if is_in_comment or word:find("^%d") then return "", {} end
  if word ~= "" then table.remove(tokens) end
  if lexer.text_at(tokens, #tokens):find("^[.:]$") then return word, member_options(tokens) end

  local keys, likely = expected.keys(tokens, world), likely_keys(tokens, takes.file == rules.plan)
  if keys[1] then
    return word, options_of(keys, function(key) return help_of_key(key, likely) end)
  end
  local seen = { world = true }
  for index, token in ipairs(tokens) do
    if token.kind == "name" and not lexer.text_at(tokens, index - 1):find("^[.:{]$") then seen[token.text] = true end
  end
  return word, options_of(text.sorted_keys(seen))
end

---@param key string
---@return workbench.Help?
local function help_of_conf(key) return help_of_key(key, inference.members("ModInfo")) end

---@param heading string
---@return workbench.Help?
local function help_of_heading(heading) return help_of_key(heading:lower(), api.definition_entries("item")) end

---@param before string
---@return string word
---@return table[] options
local function complete_conf(before)
  local line, word = before:match("[^\n]*$"), before:match("[%w_]*$")
  if line == word then return word, options_of(CONF_KEYS, help_of_conf) end
  return word, options_of(line:find("^[%a_]*depends") and names.of(world, { "pack" }) or {})
end

---@param before string
---@return string word
---@return table[] options
local function complete_sheet(before)
  local word, headings = before:match("[%w_:]*$"), { "name" }
  if before:find("\n") then
    return word, options_of(word:find("^%d") and {} or names.of(world, names.KINDS), help_of_definition)
  end
  for _, entry in ipairs(api.definition_entries("item")) do
    headings[#headings + 1] = entry.kind == "field" and entry.name or nil
  end
  return word, options_of(headings, help_of_heading)
end

---@param rules workbench.Rules
---@param takes {file: string, before: string}
---@return table
function help.complete(rules, takes)
  follow(rules)
  local word, options
  if takes.file:find("%.lua$") then
    word, options = complete_lua(rules, takes)
  else
    word, options = (takes.file:find("%.conf$") and complete_conf or complete_sheet)(takes.before)
  end
  return { word = word, options = options }
end

---@param rules workbench.Rules
---@param takes {file: string, before: string, word: string} `before` ends with the word
---@return workbench.Help[] one or none
function help.hover(rules, takes)
  follow(rules)
  if takes.file:find("%.conf$") then
    return { takes.before:match("[^\n]*$") == takes.word and help_of_conf(takes.word) or nil }
  end
  local qualified = takes.before:match("[%w_:]*$")
  if not takes.file:find("%.lua$") then return { help_of_heading(qualified) } end
  local tokens = tokens_of(rules, takes)
  local last = tokens[#tokens]
  if last and last.kind == "open_string" then return { help_of_definition(qualified) } end
  if not last or last.text ~= takes.word then return {} end
  if lexer.text_at(tokens, #tokens - 1):find("^[.:]$") then
    local entry = inference.member_at(tokens, #tokens)
    return { entry and help_of_entry(entry) }
  end
  local is_key = lexer.text_at(tokens, #tokens - 1):find("^[{,]$") and not inference.type_at(tokens, #tokens)
  return { is_key and help_of_key(takes.word, likely_keys(tokens, takes.file == rules.plan)) or nil }
end

return help
