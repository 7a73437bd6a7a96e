-- A member that is added to the state must also be saved, restored, and told apart by the odds.
local read = require("pl.utils").readfile

local function code_of(path) return (assert(read(path)):gsub("/%*.-%*/", "")) end

local header = code_of("src/core/state/state.h")
local fields = code_of("src/core/state/instance_fields.c")
local readers = {
  encode = code_of("src/core/save/encode.c"),
  decode = code_of("src/core/save/decode.c"),
  key = code_of("src/core/odds/key.c") .. code_of("src/core/odds/settling.c"),
}

-- The members that a reader does not name, and why it need not.
local everywhere = "encode decode key"
local excused = {
  [everywhere] = {
    ["say where the struct lies"] = "handle entry item next next_armor in_bag owner details vitals items bag",
    ["index it"] = "id_node name_group in_world in_name_group timer",
    ["belong to a try"] = "saved_at_depth present",
    ["are worked out from the rest"] = "cache stats flow fatal flows empties_at item_count bag_count vital_count",
    ["hold only during a call"] = "starts_full highest_max broke destroy_pending destroy_is_silent gives_running",
    ["keep it for queued work"] = "pins lingers",
    ["are the host's"] = "revision listeners pointer",
  },
  decode = { ["is set by gmbi_register_actor"] = "name" },
  key = {
    ["are replaced by each path's draws"] = "random",
    ["count through gmbi_vital_value"] = "since",
  },
}

local function is_excused(reader, member)
  for group, reasons in pairs(excused) do
    for _, members in pairs(group:find(reader, 1, true) and reasons or {}) do
      if (" " .. members .. " "):find(" " .. member .. " ", 1, true) then return true end
    end
  end
  return false
end

-- An override goes through its row in the table of fields.
local function is_override(member)
  return fields:find("OVERRIDE%(" .. member .. ",") or fields:find("DETAIL%(" .. member .. "%)")
end

local function members_of(struct, text)
  local members = {}
  local body = assert(text:match("typedef struct " .. struct .. " (%b{})"))
  for member in body:gsub("%b[]", ""):gsub(": %d+", ""):gmatch("([%w_]+)%s*[,;]") do
    members[#members + 1] = member
  end
  return members
end

local function forgotten(struct, text)
  local found = {}
  for _, member in ipairs(members_of(struct, text)) do
    for reader, code in pairs(readers) do
      if not (code:find("[>.]" .. member .. "%f[^%w_]") or is_override(member) or is_excused(reader, member)) then
        found[#found + 1] = member .. " in " .. reader
      end
    end
  end
  table.sort(found)
  return found
end

for _, struct in ipairs({ "world_values", "actor_state", "vital_state", "item_state", "item_details", "credit" }) do
  it(
    "each member of " .. struct .. " is saved, restored and in the odds' key",
    function() assert.same({}, forgotten(struct, header)) end
  )
end

it("this check notices a new member", function()
  local grown = header:gsub("bool dead;", "bool dead, asleep : 1;")
  assert.same({ "asleep in decode", "asleep in encode", "asleep in key" }, forgotten("actor_state", grown))
end)

-- Each thing that a save may hold has a bit. The released versions never gain one.
it("a new part of the save format comes with a new version", function()
  local format = code_of("src/core/save/format.h")
  local bits = select(2, (header .. format):gsub("%f[%w_][OS][WA][NV]E?D?_[%u_]+ = 1U <<", ""))
  local bits_by_version = { [3] = 35 }
  assert.equal(bits_by_version[tonumber(format:match("SAVE_VERSION = (%d+)"))], bits, "raise SAVE_VERSION")
end)
