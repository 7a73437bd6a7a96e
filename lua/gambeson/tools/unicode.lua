-- Reads UTF-8, for which LuaJIT has no library.
local unicode = {}

-- By a character's length in bytes: the marker in its first byte, and the least code point that needs that length.
local MARKERS = { [2] = 0xC0, [3] = 0xE0, [4] = 0xF0 }
local LEAST_CODES = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 }

---Reads the character at `position`.
---@param bytes string
---@param position integer
---@return integer? code nil if the bytes there are not valid UTF-8
---@return integer length in bytes, which is 1 if they are not
function unicode.decode(bytes, position)
  local first = bytes:byte(position)
  if first < 0x80 then return first, 1 end
  local length = first >= 0xF0 and 4 or first >= 0xE0 and 3 or 2
  local code = first - MARKERS[length]
  for offset = 1, length - 1 do
    local byte = bytes:byte(position + offset) or 0
    if byte < 0x80 or byte > 0xBF then return nil, 1 end
    code = code * 64 + byte - 0x80
  end
  local is_surrogate = code >= 0xD800 and code <= 0xDFFF
  if code < LEAST_CODES[length] or code > 0x10FFFF or is_surrogate then return nil, 1 end
  return code, length
end

---The columns that a character takes in a terminal.
---@param code integer?
---@return integer
function unicode.columns(code)
  -- The reference is generated without the module, and has no such characters.
  return code and code >= 0x300 and require("gambeson.internal").character_width(code) or 1
end

-- The capitals of Latin-1, Greek and Cyrillic: the first, the last, and how far on their small letters lie.
local CAPITALS = { { 0xC0, 0xDE, 0x20 }, { 0x391, 0x3A9, 0x20 }, { 0x400, 0x40F, 0x50 }, { 0x410, 0x42F, 0x20 } }

---Lower case, for comparing names.
---@param words string
---@return string
function unicode.lower(words)
  local function lower_letter(letter)
    local code = unicode.decode(letter, 1)
    for _, range in ipairs(CAPITALS) do
      if code >= range[1] and code <= range[2] then code = code + range[3] end
    end
    return string.char(MARKERS[2] + math.floor(code / 64), 0x80 + code % 64)
  end
  return (words:gsub("[A-Z]+", string.lower):gsub("[\195-\208][\128-\191]", lower_letter))
end

---@param words string
---@return string
function unicode.without_last_character(words) return (words:gsub("[^\128-\191]?[\128-\191]*$", "", 1)) end

return unicode
