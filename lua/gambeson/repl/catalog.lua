-- What .list and .show say about a world's definitions.
local echo = require("gambeson.repl.echo")
local names = require("gambeson.repl.names")
local text = require("gambeson.tools.text")

local catalog = {}

-- What .list takes: the kinds of definition, and more.
catalog.SORTS = { "actor", "bone", "mod", table.unpack(names.KINDS) }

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

---@param words string
---@return string[]
local function split(words)
  local list = {}
  for word in text.escape(words):gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

---@param kind gambeson.Kind
---@param view gambeson.repl.View
---@return string
local function with_descriptions(kind, view)
  local list, labels, lines = view.world:names(kind), {}, {}
  for index, name in ipairs(list) do
    labels[index] = text.escape(name)
  end
  local indent = math.min(text.widest(labels), view.width // 3) + 2
  for index, name in ipairs(list) do
    local description = text.fill(split(view.world:describe(kind, name).description or ""), view.width - indent)
    lines[index] = description[1]
        and text.pad(labels[index] .. "  ", indent) .. view.paint("dim", table.concat(description, "\n" .. (" "):rep(indent)))
      or labels[index]
  end
  return table.concat(lines, "\n")
end

---@param asked string a sort, perhaps in the plural, or "" for every kind of definition
---@param view gambeson.repl.View
---@return string
function catalog.list(asked, view)
  if asked == "" then return overview(view) end
  local wanted = asked:lower():gsub("s$", ""):gsub("^type$", "damage_type"):gsub(" ", "_")
  for index, sort in ipairs(catalog.SORTS) do
    if sort == wanted then
      local list = names.of(view.world, { sort })
      if not list[1] then return view.paint("dim", "(none)") end
      local is_kind = index > #catalog.SORTS - #names.KINDS
      return is_kind and with_descriptions(sort, view) or in_columns(list, view)
    end
  end
  local hint = text.hint(wanted, catalog.SORTS)
  error(("cannot list '%s'%s"):format(asked, hint ~= "" and hint or "; try " .. table.concat(catalog.SORTS, ", ")), 0)
end

---@param kind gambeson.Kind
---@param name string
---@param view gambeson.repl.View
---@return string
local function definition(kind, name, view)
  local fields, layers = view.world:describe(kind, name)
  ---@cast fields table
  ---@cast layers gambeson.Layer[]
  local lines, set_by, origins = { view.paint("dim", kind) .. " " .. view.paint("bold", text.escape(name)) }, {}, {}
  for _, line in ipairs(text.fill(split(fields.description or ""), view.width - 2)) do
    lines[#lines + 1] = "  " .. line
  end
  for index, layer in ipairs(layers) do
    local origin = text.escape(layer.origin)
    origins[index] = { view.paint("dim", index == 1 and "made by" or "then"), origin, text.escape(layer.where or "") }
    for field in pairs(layer.fields) do
      set_by[field] = origin
    end
  end

  local keys, defaults = text.sorted_keys(fields), {}
  local indent = text.widest(text.sorted_keys(set_by)) + 4
  for _, key in ipairs(keys) do
    if not set_by[key] then
      defaults[#defaults + 1] = key .. " = " .. echo.literal(fields[key], { paint = text.painter(false), width = view.width - 4, world = view.world }):gsub("\n", "\n    ") .. ","
    elseif key ~= "description" then
      local value = echo.literal(fields[key], view, indent):gsub("\n", "\n" .. (" "):rep(indent))
      local mark = set_by[key] ~= origins[1][2] and view.paint("dim", "  (" .. set_by[key] .. ")") or ""
      lines[#lines + 1] = text.pad("  " .. key, indent) .. value .. mark
    end
  end
  for _, line in ipairs(text.fill(defaults, view.width - 2)) do
    lines[#lines + 1] = "  " .. view.paint("dim", line)
  end
  return table.concat(lines, "\n") .. "\n" .. table.concat(text.align(origins, "  "), "\n")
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
