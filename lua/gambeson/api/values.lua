local entry = require("gambeson.api.entry")
local field, limit, required = entry.field, entry.limit, entry.required

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

---@param class string
---@param alias string
---@param doc string
---@return gambeson.api.Section
local function named_type(class, alias, doc)
  return { name = class:lower(), title = class, role = "type", class = class, alias = alias, doc = doc, entries = {} }
end

---@type gambeson.api.Topic
return {
  title = "Values and limits",
  sections = {
    {
      name = "numbers",
      title = "Numbers",
      role = "type",
      doc = [[Amounts run from 0 to 1e15: a negative or larger one, NaN and infinity are refused, and products stop at
        1e15. An amount within 1e-9 of a whole number is that number, and reaches Lua as an integer. Percentages run
        from 0 to 100, and multipliers are plain factors. Times are seconds, kept in steps of 1/705,600,000 s so that
        common frame rates never drift. Lengths are in the game's own unit.]],
      entries = {},
    },
    {
      name = "vector",
      title = "Vector",
      role = "record",
      class = "Vector",
      doc = "A vector that the library returns: a plain table, which is a copy.",
      entries = {
        field("x", "number", "The first coordinate."),
        field("y", "number", "The second."),
        field("z", "number", "The third."),
      },
    },
    {
      name = "vector2",
      title = "Vector2",
      role = "options",
      class = "Vector2",
      doc = "A vector without z, which is then 0.",
      entries = {
        required("x", "number", "The first coordinate."),
        required("y", "number", "The second."),
      },
    },
    named_type("VectorLike", "Vector|Vector2|number[]", [[
      A vector that the library takes: `{ x = 1, y = 2, z = 3 }` or `{ 1, 2, 3 }`. If z is left out, it is 0.]]),
    named_type("Data", "table<string, any>", [[
      A flat map kept in the core, where scripts keep their state: unlike Lua variables, it is previewed, saved and
      kept through a reload. Keys are strings. Values are numbers, strings, booleans or actors, and a destroyed actor
      reads as nil. `pairs` visits it in key order.]]),
    named_type("DataFields", "table<string, number|string|boolean|Actor>", "A table or a data map to copy from."),
    named_type("OwnStats", "table<string, number>", [[
      The stats that were set on one actor or item, such as for a level or for rolled loot. A stat that is not set here
      reads from the definition's `stats`, and writing nil goes back to that. An unknown stat is an error.]]),
    named_type("Parts", "table<string, number>|Data|PartFields[]", [[
      [Several damage types](parts.md) in one hit. A map, `{ slash = 14, flame = 6 }`, is dealt largest first, and equal
      ones by name. A list, `{ { 8, "slash" }, { 7, "flame" } }`, is dealt in its order. Parts of 0 are dropped, and the
      types must share a vital. A data map serves as a map, so a weapon can keep its damage in `item.data`.]]),
    named_type("PartFields", "Part|NamedPart|[number, string]", [[
      One part in a list: `{ 8, "slash" }` or `{ amount = 8, type = "slash" }`.]]),
    {
      name = "named_part",
      title = "NamedPart",
      role = "options",
      class = "NamedPart",
      doc = "A part that names its fields.",
      entries = {
        required("amount", "number", "Its amount."),
        required("type", "string", "Its damage type."),
      },
    },
    named_type("Bypass", [["team"|"immune"|"avoid"|"attack"|"resist"|"armor"|"rescue"]], [[
      What a hit can skip. "resist" and "armor" are skipped part by part, and the others only if every part skips
      them.]]),
    named_type("Settings", "table<string, number|string|boolean>", "A mod's settings, by key."),
    named_type("Kind", [["vital"|"damage_type"|"skeleton"|"item"|"effect"|"template"|"rule"|"stat"]], [[
      A kind of definition: the name of the world's method that defines it.]]),
    named_type("Rounding", [["none"|"down"|"up"|"nearest"]], "How an amount is made whole."),
    named_type("ArmorTies", [["unreal"|"oldest"|"newest"]], "Which armor of equal priority absorbs first."),
    named_type("RemoveReason", [["removed"|"replaced"|"broken"|"expired"|"death"|"stowed"]], [[
      Why an item left: by `item:remove`, by another's `slot` or `blocks`, by losing its charge, by running out of time,
      as an effect whose owner died, or by being stowed.]]),
    named_type("TypeName", [["world"|"actor"|"item"|"vital"|"vitals"|"hit"|"heal"|"give"|"data"|"own_stats"]], [[
      What `gambeson.type` answers.]]),
    {
      name = "limits",
      title = "Fixed limits",
      role = "limits",
      doc = [[The limits that can be changed are the world's `max_chain`, `max_memory`, `mod_instructions`, `mod_memory`
        and `mod_seconds`. See [limits](limits.md) for what happens past each.]],
      entries = {
        limit("hook depth", 32, "Hooks called from inside hooks."),
        limit("timers per tick", 10000000, "Periods, expiries and vitals running empty in one `world:tick`."),
        limit("errors per call", 16, "Failures of hooks and listeners that one call from the game reports."),
        limit("items per actor", 256, "Worn gear and effects together."),
        limit("stowed items per actor", 65535, "Gear that is carried and not worn."),
        limit("assists", 8, "Actors in `hit.assists`."),
        limit("parts per hit", 16, "Parts in one hit."),
        limit("data keys", 1024, "Keys in one data map."),
        limit("data string", 65536, "Bytes in one string of a data map."),
        limit("name length", 63, "Bytes in a name."),
        limit("bone warnings", 64, "Warnings about unknown bones that one world gives."),
      },
    },
  },
}
