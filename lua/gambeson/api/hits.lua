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
      doc = [[What hooks and listeners receive, and what `actor:preview` returns. A script may keep a hit: it stays
        readable, and is never reused. Only `attack` and `before_armor` hooks may write its writable fields. In a hit of
        several parts, `type`, `impulse` and both penetrations read as the first part's, and a write sets every
        part's.]],
      entries = {
        field("target", "Actor", "Who is hit."),
        field("source", "Actor?", "The attacker. Nil if there is none, or once that actor is destroyed."),
        field("credit", "Actor?", [[
          Who gets the credit: the top of the source's chain of masters, or the source itself if it has none.]]),
        field("item", "Item?", "The item that it came from: a weapon named by the caller, or an effect that ticks."),
        writable("type", "string", [[
          The damage type. Writing it also sets the vital, penetration and bypass to that type's.]]),
        writable("vital", "string", "The vital that it subtracts from."),
        writable("penetration", "number", [[
          The percentage of each armor's `absorption` and `reduction` that it ignores.]]),
        writable("flat_penetration", "number", "The points of armor's `reduction` that it ignores."),
        field("amount", "number", "The current amount, in total. A hook changes it by returning a new one."),
        field("raw", "number", "The total that the caller gave."),
        field("parts", "Part[]", "A copy of its parts, in the order in which they are dealt. An ordinary hit has one."),
        field("bone", "string?", "The bone that was hit."),
        field("region", "string?", "That bone's region in the target's skeleton."),
        field("direction", "Vector?", "The direction in which it travels."),
        field("location", "Vector?", "Where it lands."),
        field("impulse", "number", "The strength of the target's flinch."),
        field("data", "Data", "What the caller and the hooks note on this hit. Read only once the hit has finished."),
        field("depth", "integer", [[
          0 for a hit from the game or a timer. A follow-up, which a hook queued, is one deeper than its cause.]]),
        field("absorbed", "number", "What armor has taken off."),
        field("dealt", "number", "What the vital lost."),
        field("overkill", "number", "How much the final amount exceeded what the vital held."),
        field("left", "number", "What the vital held afterwards."),
        field("blocked", "string?", [[
          Why it [stopped at the gate](hits.md#blocked-hits), if it did: "immune", "team", or the name that an `avoid`
          hook returned.]]),
        field("rescued", "boolean", "Whether a `rescue` hook saved the target."),
        field("rescued_by", "string?", "The name of the definition whose `rescue` hook saved the target."),
        field("killed", "boolean", "Whether the target died of it."),
        field("killer", "Actor?", [[
          On a kill: `credit`, or without one the last other actor to deal damage within `world.assist_window`.]]),
        field("assists", "Actor[]", "On a kill: the others who dealt damage within that window, latest first."),
        field("steps", "Step[]", [[
          The trace: every change to the amount, and every piece of armor that was reached. Nil unless it is a preview
          or `world.trace` is on.]]),
        field("skipped", "SkippedArmor[]", "The held armor that has no step, oldest first. Nil where `steps` is."),
        field("followups", "Hit[]", "In a preview: every hit that followed from this one, in order. Otherwise empty."),
        method("is", { "type: string" }, { "matches: boolean" }, [[
          Whether its type, or that of any part, is `type` or extends it.]]),
        method("amount_of", { "type: string" }, { "amount: number" }, [[
          The current amount of the parts that are of that type or extend it, or 0.]]),
      },
    },
    {
      name = "hit_options",
      title = "Options of actor:hit and actor:preview",
      role = "options",
      class = "HitOptions",
      doc = "All but `bypass` and `team` become the hit's field of the same name.",
      entries = {
        field("bone", "string", "Selects the skeleton's multiplier, and the armor that covers it."),
        field("source", "Actor", [[
          The attacker. Its team, multipliers and `attack` hooks apply, and it gets credit for a kill.]]),
        field("item", "Item", "The weapon, for hooks to read."),
        field("direction", "VectorLike", "The direction in which the hit travels."),
        field("location", "VectorLike", "Where it lands."),
        field("impulse", "number", "In place of the damage type's."),
        field("penetration", "number", "In place of the damage type's."),
        field("flat_penetration", "number", "In place of the damage type's."),
        field("bypass", "Bypass[]", "Steps to skip, in addition to those that the damage type skips."),
        field("team", "string", [[
          Friendly fire is judged by this team in place of the source's, even without a source. A source still hurts
          itself.]]),
        field("data", "DataFields", "Anything else that hooks should know."),
      },
    },
    {
      name = "part",
      title = "Part",
      role = "record",
      class = "Part",
      doc = "One entry of `hit.parts`: the share of a hit that has one damage type.",
      entries = {
        field("type", "string", "Its damage type."),
        field("amount", "number", "Its current amount."),
        field("dealt", "number", "What the vital lost to it."),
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
        field("by", "string", [[
          The definition that acted (for `offense` and `defense`, the stat), or "friendly_fire".]]),
        field("origin", "string", [[The mod that made that definition, or "host" or "builtin".]]),
        field("before", "number", "The total going in."),
        field("after", "number", "The total coming out."),
        field("spent", "number", "The charge that it cost."),
        field("broke", "boolean", "Whether that was the last of the item's charge."),
        field("priority", "number?", "In an `armor` step: the priority by which the piece was sorted."),
        field("parts", "StepPart[]?", "In a hit of several parts: those that this step changed."),
      },
    },
    {
      name = "skipped",
      title = "SkippedArmor",
      role = "record",
      class = "SkippedArmor",
      doc = "One entry of `hit.skipped`: a piece of armor that sat the hit out.",
      entries = {
        field("by", "string", "The piece's definition."),
        field("origin", "string", [[The mod that made that definition, or "host" or "builtin".]]),
        field("why", "string", [[
          The first that applies of "blocked" (the hit was), "uses_armor", "covers", "bypass", "priority" (its hook
          returned nothing) and "unreached" (nothing was left of the hit, or the piece was removed meanwhile).]]),
      },
    },
    {
      name = "step_part",
      title = "StepPart",
      role = "record",
      class = "StepPart",
      doc = "One entry of a step's `parts`.",
      entries = {
        field("type", "string", "The part's damage type."),
        field("before", "number", "Its amount going in."),
        field("after", "number", "Its amount coming out."),
      },
    },
  },
}
