local entry = require("gambeson.api.entry")
local field, method, writable = entry.field, entry.method, entry.writable

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

---@type gambeson.api.Section
local item = {
  name = "item",
  title = "Item",
  role = "object",
  class = "Item",
  doc = [[Gear or an effect that an actor holds. Handles to one item are equal and work as table keys. A removed item
    can be read in `on_remove`, and until the hit that removed it and the queued hits that name it have ended; after
    that, only `valid` and `name` can.]],
  entries = {
    field("id", "integer", "Unique in its world, and kept by saves and by `move`."),
    field("name", "string", "Its definition's name."),
    field("owner", "Actor", "Who holds it."),
    field("source", "Actor?", "Who gave it, and is credited with its `tick_damage`. Nil once that actor is destroyed."),
    field("valid", "boolean", "False once it is removed."),
    field("is_effect", "boolean", "Whether it was defined by `world:effect`."),
    field("stowed", "boolean", [[
      Whether it is carried without being worn. A stowed item keeps its state, has no effect, and its timers wait.]]),
    field("duration", "number?", "The lifetime that `remaining` counts down from, for drawing a bar."),
    field("data", "Data", "Script state for this item. A key that is not set here reads from its definition's `data`."),
    field("own_stats", "OwnStats", [[
      Its own stats, in place of its definition's `stats`: `sword.own_stats.strength = 3`.]]),
    writable("charge", "number", [[
      The armor points that it has left, or nil if it never wears out. Writing 0 does not break it.]]),
    writable("max_charge", "number", "Its definition's `charge`, unless written. Writing nil goes back to that."),
    writable("absorption", "number|table<string, number>", [[
      The percentage that it absorbs: its definition's number or map, unless a number is written. Writing nil goes back
      to the definition's.]]),
    writable("priority", "number", [[
      Its definition's, unless written; nil while a hook decides it. Writing nil goes back to the definition's.]]),
    writable("stacks", "integer", "How many times its multipliers, bonuses and periods count: 1 to a million."),
    writable("remaining", "number", "The seconds until `world:tick` removes it, or nil if it never expires."),
    writable("tick_damage", "number?", [[
      Its definition's, unless written, so that a poison can keep its caster's strength. Writing nil goes back to the
      definition's.]]),
    writable("tick_heal", "number?", "Its definition's, unless written. Writing nil goes back to the definition's."),
    writable("every", "number?", [[
      Its definition's period, unless written; an item without one cannot be given one. The running period keeps the
      share that has passed. Writing nil goes back to the definition's.]]),
    writable("locked", "boolean?", [[
      For gear: its definition's, unless written. Writing nil goes back to the definition's.]]),
    method("is", { "label: string" }, { "matches: boolean" }, [[
      Whether `label` is its name, one of its tags, or something that it extends.]]),
    method("soak", { "amount: number", "percent?: number" }, { "left: number" }, [[
      [Absorbs](hits.md#absorbing) from `amount` as plain armor does, paying with charge, and returns what gets through.
      `percent` stands in for its `absorption`. During a hit on its owner, that hit's type and penetration apply.]]),
    method("spend", { "points: number" }, {}, [[
      Lowers its charge, and breaks it at 0 as soaking does. Use it for durability that goes by the hit.]]),
    method("remove", {}, {}, [[
      Takes it from its owner at once, and fires `on_remove` with "removed" unless it was stowed.]]),
    method("stow", {}, { "stowed: boolean" }, [[
      Takes worn gear off and [keeps it](gear.md#carry-gear-without-wearing-it) in `actor:stowed()`, unless it is
      `locked`. Fires `on_remove` with "stowed". Effects cannot be stowed.]]),
    method("equip", {}, { "equipped?: boolean" }, [[
      Puts stowed gear on, with the checks of a give, and returns false if that is refused. Gear that a give would
      remove or refill is stowed instead. Fires `on_give(item, nil, true)`. From a hook or listener it is queued, and
      returns nil.]]),
    method("move", { "actor: Actor" }, { "moved?: boolean" }, [[
      Stows it and hands it to that actor. Returns false if it is worn and `locked`. A chest, or the ground, is an actor
      without vitals. From a hook or listener it is queued, and returns nil.]]),
  },
}

---@type gambeson.api.Topic
return {
  title = "Items and effects",
  sections = {
    item,
    {
      name = "give",
      title = "Give",
      role = "object",
      class = "Give",
      doc = "A give or equip, as `before_give` receives it.",
      entries = {
        field("target", "Actor", "Who would hold the item."),
        field("name", "string", "The item's definition."),
        field("source", "Actor?", "Who gives it."),
        field("item", "Item?", "In an equip: the stowed item. `duration` and `stacks` are then its, and read only."),
        writable("duration", "number?", [[
          The lifetime that the options or the definition ask for. A write acts as passing that option.]]),
        writable("stacks", "integer", "What the options ask for, or 1. A write acts as passing that option."),
        method("is", { "label: string" }, { "matches: boolean" }, "As `item:is`."),
      },
    },
    {
      name = "give_options",
      title = "Options of actor:give",
      role = "options",
      class = "GiveOptions",
      doc = [[When the actor already holds the item, the options are merged into the held one, as each entry says. With
        `stacking = "ignore"` they are not used.]],
      entries = entry.with_writable_fields(item, {
        field("duration", "number", [[
          Its lifetime in seconds, in place of the definition's. A second give keeps the longer time left.]]),
        field("source", "Actor", "Becomes `item.source`, also on a second give."),
        entry.repeated("stowed", "boolean", [[
          Makes a new item among `actor:stowed()`. That fires nothing, and only the limit refuses it.]], false),
        field("data", "DataFields", "Copied into `item.data`. A second give keeps the other keys."),
        entry.repeated("stats", "table<string, number>", [[
          Copied into `item.own_stats`. A second give keeps the other stats.]]),
        field("charge", "number", "The armor points that it brings. A second give keeps the larger charge."),
        field("remaining", "number", "Like `duration`, and used in its place if both are given."),
        field("stacks", "integer", [[
          Its stacks, up to `max_stacks`. On a second give they are added to those held if `stacking` is "stack", where
          the default is 1. With "refill" they replace those held.]]),
      }),
    },
  },
}
