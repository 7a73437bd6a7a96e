-- What .list and .show say about a world's definitions.
local Scope = require("gambeson.repl.scope")
local compat = require("gambeson.tools.compat")
local echo = require("gambeson.repl.echo")
local names = require("gambeson.repl.names")
local text = require("gambeson.tools.text")

local catalog = {}

-- What .list takes: the kinds of definition, and more.
catalog.CATEGORIES = { "actor", "bone", "mod", compat.unpack(names.KINDS) }

---@param list string[]
---@param view gambeson.repl.View
---@return string
local function in_columns(list, view)
  local distinct = {}
  for _, name in ipairs(list) do
    distinct[text.escape(name)] = true
  end
  return text.columns(text.sorted_keys(distinct), view.width)
end

---@param view gambeson.repl.View
---@return string
local function overview(view)
  local lines = {}
  for _, kind in ipairs(names.KINDS) do
    local list = view.world:names(kind)
    lines[#lines + 1] = list[1] and view.paint("bold", kind) .. "\n" .. in_columns(list, view)
  end
  return table.concat(lines, "\n")
end

---@param description string?
---@param width integer
---@return string[]
local function wrapped(description, width)
  local words = {}
  for word in (description or ""):gmatch("%S+") do
    words[#words + 1] = text.escape(word)
  end
  return text.fill(words, width)
end

---@param kind gambeson.Kind
---@param view gambeson.repl.View
---@return string
local function with_descriptions(kind, view)
  local list, rows = view.world:names(kind), {}
  local room = math.max(view.width - text.widest(list) - 2, math.floor(view.width / 2))
  for _, name in ipairs(list) do
    local description = wrapped(view.world:describe(kind, name).description, room)
    for line = 1, math.max(#description, 1) do
      rows[#rows + 1] = { line == 1 and text.escape(name) or "", view.paint("dim", description[line] or "") }
    end
  end
  return table.concat(text.align(rows, ""), "\n")
end

---@param asked string a category, perhaps in the plural, or "" for every kind of definition
---@param view gambeson.repl.View
---@return string
function catalog.list(asked, view)
  if asked == "" then return overview(view) end
  local wanted = asked:lower():gsub("s$", ""):gsub("^type$", "damage_type"):gsub(" ", "_")
  for index, category in ipairs(catalog.CATEGORIES) do
    if category == wanted then
      local list = names.of(view.world, { category })
      if not list[1] then return view.paint("dim", "(none)") end
      local is_kind = index > #catalog.CATEGORIES - #names.KINDS
      return is_kind and with_descriptions(category --[[@as gambeson.Kind]], view) or in_columns(list, view)
    end
  end
  local hint = text.hint(wanted, catalog.CATEGORIES)
  error(
    ("cannot list '%s'%s"):format(asked, hint ~= "" and hint or "; try " .. table.concat(catalog.CATEGORIES, ", ")),
    0
  )
end

---Notes who last set each field, unless it was the definition's first layer: a mod, or a definition that it extends.
---@param world gambeson.World
---@param kind gambeson.Kind
---@param name string
---@return table<string, string>
local function authors(world, kind, name)
  local fields, layers = world:describe(kind, name)
  if not (fields and layers) then return {} end
  local set_by = fields.extends and authors(world, kind, fields.extends) or {}
  for key, author in pairs(set_by) do
    set_by[key] = author == "" and "from " .. fields.extends or author
  end
  for index, layer in ipairs(layers) do
    for key in pairs(layer.fields) do
      set_by[key] = index == 1 and "" or "patched by " .. layer.origin
    end
  end
  return set_by
end

---The fields that were set, and then the defaults.
---@param fields table
---@param set_by table<string, string>
---@param view gambeson.repl.View
---@return string[]
local function field_lines(fields, set_by, view)
  local lines, defaults = {}, {}
  local plain = { world = view.world, width = 10000, paint = text.painter(false) }
  local indent = text.widest(text.sorted_keys(set_by)) + 2
  for _, key in ipairs(text.sorted_keys(fields)) do
    local author = set_by[key]
    if not author then
      defaults[#defaults + 1] = view.paint("dim", ("%s = %s,"):format(key, echo.literal(fields[key], plain)))
    elseif key ~= "description" then
      local value = echo.literal(fields[key], view, indent + 2):gsub("\n", "\n  " .. (" "):rep(indent))
      local mark = author ~= "" and ("  (%s)"):format(text.escape(author)) or ""
      lines[#lines + 1] = text.pad(key, indent) .. value .. view.paint("dim", mark)
    end
  end
  if defaults[1] then
    table.insert(defaults, 1, view.paint("dim", "by default:"))
    lines[#lines + 1] = table.concat(text.fill(defaults, view.width - 4), "\n    "):gsub(",(\27?[[%dm]*)$", "%1")
  end
  return lines
end

---@param kind gambeson.Kind
---@param name string
---@param view gambeson.repl.View
---@return string
local function definition(kind, name, view)
  local fields, layers = view.world:describe(kind, name)
  ---@cast fields table
  ---@cast layers gambeson.Layer[]
  local origins = {}
  for index, layer in ipairs(layers) do
    local verb = view.paint("dim", index == 1 and "made by" or "then by")
    origins[index] = { verb, text.escape(layer.origin), text.escape(Scope.with_line_numbers(layer.where or "")) }
  end
  local lines = wrapped(fields.description, view.width - 2)
  for _, part in ipairs({ field_lines(fields, authors(view.world, kind, name), view), text.align(origins, "") }) do
    table.move(part, 1, #part, #lines + 1, lines)
  end
  return ("%s %s\n  %s"):format(
    view.paint("dim", kind),
    view.paint("bold", text.escape(name)),
    table.concat(lines, "\n  ")
  )
end

---@param asked string the name of one or more definitions
---@param view gambeson.repl.View
---@return string
function catalog.show(asked, view)
  local shown = {}
  for _, kind in ipairs(names.KINDS) do
    for _, name in ipairs(view.world:names(kind)) do
      if name:lower() == asked:lower() then shown[#shown + 1] = definition(kind, name, view) end
    end
  end
  if not shown[1] then
    error(("nothing is defined as '%s'%s"):format(asked, text.hint(asked, names.of(view.world, names.KINDS))), 0)
  end
  return table.concat(shown, "\n\n")
end

return catalog
