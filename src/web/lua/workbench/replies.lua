-- Replies to the page, as lines of JSON.
local replies = {}

local PROGRESS_SECONDS = 0.1

local device = assert(io.open("/dev/replies", "w"))

---@param mark string
---@return string
local function escaped(mark) return ("\\u%04x"):format(mark:byte()) end

---An empty table becomes a list.
---@param value any
---@return string
local function json(value)
  if type(value) == "string" then return '"' .. value:gsub('[%c"\\]', escaped) .. '"' end
  if type(value) == "number" then return (("%.17g"):format(value):gsub("inf", "1e999"):gsub("%-?nan", "null")) end
  if type(value) ~= "table" then return tostring(value) end
  local entries = {}
  if value[1] ~= nil or next(value) == nil then
    for index, entry in ipairs(value) do
      entries[index] = json(entry)
    end
    return "[" .. table.concat(entries, ",") .. "]"
  end
  for key, entry in pairs(value) do
    entries[#entries + 1] = json(key) .. ":" .. json(entry)
  end
  return "{" .. table.concat(entries, ",") .. "}"
end

---@param reply table
function replies.send(reply) device:write(json(reply), "\n"):flush() end

local due = 0.0

---Sends a part of the answer ahead of the rest.
---@param share number
---@param part table
function replies.stream(share, part) replies.send({ share = share, part = part }) end

---Cheap enough to call all the time.
---@param share number
function replies.progress(share)
  if os.clock() < due then return end
  due = os.clock() + PROGRESS_SECONDS
  replies.send({ share = share })
end

return replies
