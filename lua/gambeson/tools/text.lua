-- Text for a terminal: safe, measured in columns, and coloured only on request.
local unicode = require("gambeson.tools.unicode")

local text = {}

---@alias gambeson.tools.Style "bold"|"dim"|"red"|"green"|"yellow"|"blue"|"magenta"|"cyan"
---@alias gambeson.tools.Paint fun(style: gambeson.tools.Style, words: string): string

local STYLE_CODES = { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, blue = 34, magenta = 35, cyan = 36 }
local NAMED_ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
local EIGHTHS = { "▏", "▎", "▍", "▌", "▋", "▊", "▉" }

---@param bytes string
---@return string
local function spell_out(bytes) return NAMED_ESCAPES[bytes] or ("\\x%02X"):rep(#bytes):format(bytes:byte(1, -1)) end

---Spells out control characters and broken UTF-8, but leaves newlines and tabs.
---@param words string
---@return string
function text.escape_lines(words)
  if not words:find("[^ -~]") then return words end
  local pieces, copied, position = {}, 0, 1
  while position <= #words do
    local code, length = unicode.decode(words, position)
    local is_control = code and (code < 0x20 and code ~= 9 and code ~= 10 or code >= 0x7F and code <= 0x9F)
    if is_control or not code then
      pieces[#pieces + 1] = words:sub(copied + 1, position - 1) .. spell_out(words:sub(position, position + length - 1))
      copied = position + length - 1
    end
    position = words:find("[^ -~]", position + length) or #words + 1
  end
  return table.concat(pieces) .. words:sub(copied + 1)
end

---Makes anybody's text safe to show on one line.
---@param words string
---@return string
function text.escape(words) return (text.escape_lines(words):gsub("[\n\t]", NAMED_ESCAPES)) end

---@param color boolean?
---@return gambeson.tools.Paint
function text.painter(color)
  return function(style, words)
    return color and words ~= "" and ("\27[%dm%s\27[0m"):format(STYLE_CODES[style], words) or words
  end
end

---The columns that text takes once it is escaped. It may be painted.
---@param words string
---@return integer
function text.width(words)
  local plain = text.escape_lines((words:gsub("\27%[%d+m", "")))
  if not plain:find("[\128-\255]") then return #plain end
  local width, position = 0, 1
  while position <= #plain do
    local code, length = unicode.decode(plain, position)
    width, position = width + unicode.columns(code), position + length
  end
  return width
end

---@param list string[]
---@return integer
function text.widest(list)
  local widest = 0
  for _, words in ipairs(list) do
    widest = math.max(widest, text.width(words))
  end
  return widest
end

---Pads on the right, or on the left for a negative width.
---@param words string
---@param width integer
---@return string
function text.pad(words, width)
  local spaces = (" "):rep(math.abs(width) - text.width(words))
  return width < 0 and spaces .. words or words .. spaces
end

---Cuts escaped text down to a width.
---@param words string
---@param width integer
---@return string
function text.shorten(words, width)
  if text.width(words) <= width then return words end
  local used, position = 1, 1
  while position <= #words do
    local code, length = unicode.decode(words, position)
    used = used + unicode.columns(code)
    if used > width then return words:sub(1, position - 1) .. "…" end
    position = position + length
  end
  return words
end

---Lines up rows of cells, two spaces apart. A column that is empty throughout takes no room.
---@param rows string[][]
---@param indent string
---@param right_aligned table<integer, true>? by column
---@return string[] lines
function text.align(rows, indent, right_aligned)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.max(widths[column] or 0, text.width(cell))
    end
  end
  for index, row in ipairs(rows) do
    local cells = {}
    for column, cell in ipairs(row) do
      local side = right_aligned and right_aligned[column] and -1 or 1
      cells[#cells + 1] = widths[column] > 0 and text.pad(cell, side * widths[column]) or nil
    end
    lines[index] = (indent .. table.concat(cells, "  ")):gsub(" +$", "")
  end
  return lines
end

---Fills lines of `width` with words, a space apart.
---@param words string[]
---@param width integer
---@return string[] lines
function text.fill(words, width)
  local lines, used = {}, math.huge
  for _, word in ipairs(words) do
    local needed = text.width(word)
    if used + 1 + needed <= width then
      lines[#lines], used = lines[#lines] .. " " .. word, used + 1 + needed
    else
      lines[#lines + 1], used = word, needed
    end
  end
  return lines
end

---Escapes a paragraph, and fills lines of `width` with it.
---@param paragraph string?
---@param width integer
---@return string[] lines
function text.wrap(paragraph, width)
  local words = {}
  for word in (paragraph or ""):gmatch("%S+") do
    words[#words + 1] = text.escape(word)
  end
  return text.fill(words, width)
end

---Sets names in columns, to be read downwards.
---@param names string[]
---@param width integer
---@return string
function text.columns(names, width)
  local column_count = math.max(1, math.floor((width - 1) / (text.widest(names) + 2)))
  local row_count, rows = math.ceil(#names / column_count), {}
  for index, name in ipairs(names) do
    local row = (index - 1) % row_count + 1
    rows[row] = rows[row] or {}
    table.insert(rows[row], name)
  end
  return table.concat(text.align(rows, "  "), "\n")
end

---A bar for a share from 0 to 1 of `width` columns. Any share above 0 shows.
---@param share number
---@param width integer
---@return string
function text.bar(share, width)
  local eighths = share > 0 and math.max(1, math.floor(math.min(share, 1) * width * 8)) or 0
  return ("█"):rep(math.floor(eighths / 8)) .. (EIGHTHS[eighths % 8] or "")
end

---Appends `words` to the list if the condition holds.
---@param list string[]
---@param condition any
---@param words any
function text.add_if(list, condition, words)
  if condition then list[#list + 1] = words end
end

---"1 hit", "2 hits".
---@param count integer
---@param noun string
---@return string
function text.count(count, noun) return ("%d %s%s"):format(count, noun, count == 1 and "" or "s") end

---" (did you mean 'x'?)", or nothing if no candidate is near.
---@param name string
---@param candidates string[]
---@return string
function text.hint(name, candidates)
  local nearest = not name:find("\0", 1, true) and require("gambeson.internal").nearest(name, candidates)
  return nearest and (" (did you mean '%s'?)"):format(nearest) or ""
end

---Raises an error for an unknown key. The error points at the line that called our caller.
---@param options table
---@param known string[]
function text.check_options(options, known)
  if type(options) ~= "table" then error("the options must be a table, not a " .. type(options), 3) end
  local is_known = {}
  for _, key in ipairs(known) do
    is_known[key] = true
  end
  for key in pairs(options) do
    local name = text.escape(tostring(key))
    if not is_known[key] then error(("unknown option '%s'%s"):format(name, text.hint(name, known)), 3) end
  end
end

---Whether `left` comes first, byte by byte. Lua's own `<` follows the host's locale.
---@param left string
---@param right string
---@return boolean
function text.precedes(left, right)
  for position = 1, math.min(#left, #right) do
    local left_byte, right_byte = left:byte(position), right:byte(position)
    if left_byte ~= right_byte then return left_byte < right_byte end
  end
  return #left < #right
end

---@param map table<string, any>
---@return string[]
function text.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys, text.precedes)
  return keys
end

return text
