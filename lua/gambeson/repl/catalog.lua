-- What .list, .show and .source say about a world's definitions.
local Scope = require("gambeson.repl.scope")
local compat = require("gambeson.tools.compat")
local definitions = require("gambeson.facts.definitions")
local echo = require("gambeson.repl.echo")
local names = require("gambeson.repl.names")
local source = require("gambeson.facts.source")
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

---An inherited description is about the parent, so the parent's name stands in for it.
---@param world gambeson.World
---@param kind gambeson.Kind
---@param name string
---@return string?
local function own_description(world, kind, name)
  local fields = assert(world:describe(kind, name))
  local parent = fields.extends and world:describe(kind, fields.extends)
  if parent and parent.description == fields.description then return ("Extends %s."):format(fields.extends) end
  return fields.description
end

---@param view gambeson.repl.View
---@return string
local function mods_in_load_order(view)
  local rows = {}
  for index, name in ipairs(view.world:mods()) do
    local title = (view.world:mod(name) or {}).title or ""
    rows[index] = { view.paint("dim", tostring(index)), text.escape(name), view.paint("dim", text.escape(title)) }
  end
  return table.concat(text.align(rows, "  ", { true }), "\n")
end

---@param kind gambeson.Kind
---@param view gambeson.repl.View
---@return string
local function with_descriptions(kind, view)
  local list, rows = view.world:names(kind), {}
  local room = math.max(view.width - text.widest(list) - 2, math.floor(view.width / 2))
  for _, name in ipairs(list) do
    local description = text.wrap(own_description(view.world, kind, name), room)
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
      if category == "mod" then return mods_in_load_order(view) end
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

---@param where string
---@return string
local function place(where) return text.escape(Scope.with_line_numbers(where)) end

---@param key string
---@param value any
---@param view gambeson.repl.View
---@param indent integer? without it, the value is on one line
---@return string
local function spelled(key, value, view, indent)
  if definitions.is_hook(key, value) then return "function at " .. place(value) end
  if indent then return (echo.literal(value, view, indent):gsub("\n", "\n" .. (" "):rep(indent))) end
  return echo.literal(value, { world = view.world, width = 10000, paint = text.painter(false) })
end

---A field's value, and its history unless the definition's first statement is all of that.
---@param definition gambeson.facts.Definition
---@param field gambeson.facts.Field
---@param column integer where the value begins
---@param view gambeson.repl.View
---@return string
local function field_with_history(definition, field, column, view)
  local last = field.history[#field.history].by
  local line = text.pad(text.escape(field.name), column) .. spelled(field.name, field.value, view, column + 2)
  local author = last.name ~= definition.name and "from " .. last.name or last.is_patch and "patched by " .. last.origin
  if author then line = line .. view.paint("dim", ("  (%s)"):format(text.escape(author))) end
  if not field.history[2] then
    return line .. view.paint("dim", author and not field.is_hook and "  " .. place(last.where) or "")
  end
  local rows = {}
  for index, change in ipairs(field.history) do
    local by = change.by
    rows[index] = {
      index == 1 and "first" or "then",
      spelled(field.name, change.value, view),
      "by " .. text.escape(by.origin .. (by.name ~= definition.name and ", in " .. by.name or "")),
      place(by.where),
    }
  end
  return line .. "\n" .. view.paint("dim", table.concat(text.align(rows, "    "), "\n"))
end

---The fields that were set, and then the defaults.
---@param definition gambeson.facts.Definition
---@param view gambeson.repl.View
---@return string[]
local function field_lines(definition, view)
  local lines, defaults, column = {}, {}, 0
  for _, field in ipairs(definition.fields) do
    if field.history[1] then column = math.max(column, text.width(field.name) + 2) end
  end
  for _, field in ipairs(definition.fields) do
    if not field.history[1] then
      defaults[#defaults + 1] =
        view.paint("dim", ("%s = %s,"):format(field.name, spelled(field.name, field.value, view)))
    elseif field.name ~= "description" then
      lines[#lines + 1] = field_with_history(definition, field, column, view)
    end
  end
  if defaults[1] then
    table.insert(defaults, 1, view.paint("dim", "by default:"))
    lines[#lines + 1] = table.concat(text.fill(defaults, view.width - 4), "\n    "):gsub(",(\27?[[%dm]*)$", "%1")
  end
  return lines
end

---@param kind string
---@param name string
---@param lines string[]
---@param view gambeson.repl.View
---@return string
local function under_heading(kind, name, lines, view)
  return ("%s %s\n  %s"):format(
    view.paint("dim", kind),
    view.paint("bold", text.escape(name)),
    table.concat(lines, "\n  ")
  )
end

---@param definition gambeson.facts.Definition
---@param view gambeson.repl.View
---@return string
local function shown_definition(definition, view)
  local origins = {}
  for index, statement in ipairs(definition.statements) do
    local verb = view.paint("dim", statement.is_patch and "then by" or "made by")
    origins[index] = { verb, text.escape(statement.origin), place(statement.where) }
  end
  local lines = text.wrap(own_description(view.world, definition.kind, definition.name), view.width - 2)
  for _, part in ipairs({ field_lines(definition, view), text.align(origins, "") }) do
    table.move(part, 1, #part, #lines + 1, lines)
  end
  return under_heading(definition.kind, definition.name, lines, view)
end

---@param mod gambeson.ModInfo
---@param view gambeson.repl.View
---@return string
local function shown_mod(mod, view)
  local defined, patched = {}, {}
  for _, statement in ipairs(definitions.statements_by(view.world, mod.name)) do
    local fields = statement.is_patch and table.concat(text.sorted_keys(statement.fields), ", ") or ""
    table.insert(statement.is_patch and patched or defined, {
      view.paint("dim", statement.is_patch and "patches" or "defines"),
      statement.kind,
      text.escape(statement.name),
      view.paint("dim", place(statement.where)),
      text.escape(fields),
    })
  end
  local lines = text.wrap(mod.description or mod.title, view.width - 2)
  local rows = text.align(table.move(patched, 1, #patched, #defined + 1, defined), "")
  rows[1] = rows[1] or view.paint("dim", "It defines and patches nothing.")
  return under_heading("mod", mod.name, table.move(rows, 1, #rows, #lines + 1, lines), view)
end

---@param asked string
---@param candidates string[]
local function refuse_unknown(asked, candidates)
  error(("nothing is defined as '%s'%s"):format(asked, text.hint(asked, candidates)), 0)
end

-- What .show takes.
catalog.SHOWN = { "mod", compat.unpack(names.KINDS) }

---@param asked string the name of a mod, or of one or more definitions
---@param view gambeson.repl.View
---@return string
function catalog.show(asked, view)
  local shown, mod = {}, view.world:mod(asked)
  for index, definition in ipairs(definitions.named(view.world, asked)) do
    shown[index] = shown_definition(definition, view)
  end
  shown[#shown + 1] = mod and shown_mod(mod, view)
  if not shown[1] then refuse_unknown(asked, names.of(view.world, catalog.SHOWN)) end
  return table.concat(shown, "\n\n")
end

---@param definition gambeson.facts.Definition
---@param hook gambeson.facts.Hook
---@return string
local function hook_heading(definition, hook)
  local facts = { ("-- %s of %s %s"):format(hook.name, hook.by.kind, hook.by.name) }
  text.add_if(facts, hook.by.is_patch, "patched by " .. hook.by.origin)
  text.add_if(facts, hook.is_replaced, "replaced")
  text.add_if(facts, not hook.is_replaced and hook.by.name ~= definition.name, "inherited")
  return text.escape(table.concat(facts, ", ")) .. ": " .. place(hook.where)
end

---The hooks as Lua that can be pasted. Lines that hold several hooks come once.
---@param asked string the name of one or more definitions
---@param view gambeson.repl.View
---@param read fun(file: string): string? gives the code that was typed
---@return string
function catalog.source(asked, view, read)
  local found, lines = definitions.named(view.world, asked), {}
  if not found[1] then refuse_unknown(asked, names.of(view.world, names.KINDS)) end
  for _, definition in ipairs(found) do
    local hooks = source.hooks(view.world, definition, read)
    for index, hook in ipairs(hooks) do
      lines[#lines + 1] = view.paint("dim", hook_heading(definition, hook))
      if not hook.code then
        lines[#lines + 1] = view.paint("dim", "-- Its code is in no file that can be read, or the file has changed.")
      elseif hook.where ~= (hooks[index + 1] or {}).where then
        lines[#lines + 1] = text.escape_lines(hook.code)
      end
    end
  end
  local none = ("%s has no hooks; .show %s gives its fields"):format(found[1].name, found[1].name)
  return lines[1] and table.concat(lines, "\n") or view.paint("dim", text.escape(none))
end

return catalog
