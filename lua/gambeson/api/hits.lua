local entry = require("gambeson.api.entry")
local field, method, writable = entry.field, entry.method, entry.writable

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

---@type gambeson.api.Topic
return {
  title = "Hits",
  sections = {
    {
      name = "hit",
      title = "Hit",
      role = "object",
      class = "Hit",
      doc = [[What hooks and listeners get, and what `actor:preview` returns. One that a script keeps stays readable and
        never becomes another hit. Only `attack` and `before_armor` hooks may write its writable fields.]],
      entries = {
        field("target", "Actor", "Who is hit."),
        field("source", "Actor?", "Who sent it. Nil once that actor is destroyed."),
        field("item", "Item?", "The item that it came from: a weapon named by the caller, or an effect that ticks."),
        writable("type", "string", "The damage type. Writing it brings that type's vital, penetration and bypass."),
        writable("vital", "string", "The vital that it subtracts from."),
        writable("penetration", "number", "The percentage of each armor's absorption that it ignores."),
        field("amount", "number", "The amount as it stands. A hook changes it by returning a new one."),
        field("raw", "number", "The amount that the caller gave."),
        field("bone", "string?", "The bone that was hit."),
        field("region", "string?", "That bone's region in the target's skeleton."),
        field("direction", "Vector?", "The way that it travels."),
        field("location", "Vector?", "Where it lands."),
        field("impulse", "number", "The push that it gives a reaction."),
        field("data", "Data", "What the caller and the hooks note on this hit. Read only once the hit has finished."),
        field("depth", "integer", "0 for an outer call or a timer; for a follow-up, one more than what queued it."),
        field("absorbed", "number", "What armor has taken off."),
        field("dealt", "number", "What the vital lost."),
        field("overkill", "number", "The part of the final amount that the vital did not have."),
        field("left", "number", "What the vital held afterwards."),
        field("blocked", [["immune"|"team"|nil]], "Why it stopped at the gate, if it did."),
        field("rescued", "boolean", "Whether a `rescue` hook saved the target."),
        field("rescued_by", "string?", "The definition whose hook did."),
        field("killed", "boolean", "Whether the target died of it."),
        field("killer", "Actor?", [[
          On a kill: the source, or without one the last other actor to deal damage within `world.assist_window`.]]),
        field("assists", "Actor[]", "On a kill: the others who dealt damage within that window, latest first."),
        field("steps", "Step[]", [[
          Each thing that changed the amount or was asked as armor. Nil unless it is a preview or `world.trace` is on.
        ]]),
        field("followups", "Hit[]", "In a preview: every hit that followed from this one, in order. Otherwise empty."),
        method("is", { "type: string" }, { "matches: boolean" }, "Whether its type is `type` or extends it."),
      },
    },
    {
      name = "hit_options",
      title = "Options of actor:hit and actor:preview",
      role = "options",
      class = "HitOptions",
      doc = "Each becomes the hit's field of the same name.",
      entries = {
        field("bone", "string", "Selects the skeleton's multiplier, and the armor that covers it."),
        field("source", "Actor", "Brings its team, its multipliers and its `attack` hooks, and is credited."),
        field("item", "Item", "The weapon, for hooks to read."),
        field("direction", "VectorLike", "The way that the hit travels."),
        field("location", "VectorLike", "Where it lands."),
        field("impulse", "number", "In place of the damage type's."),
        field("penetration", "number", "In place of the damage type's."),
        field("data", "DataFields", "Anything else that hooks should know."),
      },
    },
    {
      name = "step",
      title = "Step",
      role = "record",
      class = "Step",
      doc = "One entry of `hit.steps`. Each starts at the amount where the one before it ended.",
      entries = {
        field("step", "string", "The name of [the step](hits.md#the-steps)."),
        field("by", "string", [[The definition that acted, or "friendly_fire".]]),
        field("origin", "string", [[Its mod, "host" or "builtin".]]),
        field("before", "number", "The amount going in."),
        field("after", "number", "The amount coming out."),
        field("spent", "number", "The charge that it cost."),
        field("broke", "boolean", "Whether that was the last of the item's charge."),
      },
    },
  },
}
