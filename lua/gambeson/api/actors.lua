local entry = require("gambeson.api.entry")
local field, method, writable = entry.field, entry.method, entry.writable

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

local HIT_FORMS = {
  { "amount: number", "type?: string", "bone?: string", "source?: Actor" },
  { "amount: number", "type: string?", "options: HitOptions" },
  { "parts: Parts", "bone?: string", "source?: Actor" },
  { "parts: Parts", "options: HitOptions" },
}
local OUTCOME = { "dealt: number", "killed: boolean" }

---@type gambeson.api.Section
local actor = {
  name = "actor",
  title = "Actor",
  role = "object",
  class = "Actor",
  doc = [[Anything that can be hit. Handles to one actor are equal and work as table keys. Once it is destroyed, only
    `valid`, `id` and `name` can be read. From a hook or listener, `hit`, `kill`, `fall` and `land` are
    [queued](hits.md#hooks-that-act) and return nil. Writing nil to a flag or a multiplier goes back to the template's
    value.]],
  entries = {
    field("id", "integer", "Unique in its world, and kept by saves."),
    field("name", "string", "The name given at spawn, or else the template's."),
    field("template", "string", "The template's name."),
    field("valid", "boolean", "False once it is destroyed or its world is closed."),
    field("dead", "boolean", "True from its death until `revive`."),
    field("revision", "integer", [[
      Changes whenever the actor, its vitals or its items do, so that a HUD knows when to redraw. Drain, regen,
      countdowns, `position` and a `try` leave it alone, and so does the destruction of another actor that it refers
      to. It may also change when nothing did. Mods cannot read it.]]),
    field("vitals", "table<string, Vital>", [[
      Its vitals by name; nil for one that it lacks. `pairs` visits health first, then the others by name.]]),
    field("data", "Data", "Script state for this actor. A key that is not set here reads from its template's `data`."),
    field("own_stats", "OwnStats", [[
      Its own stats, in place of its template's `stats`: `hero.own_stats.strength = 14`.]]),
    field("last_hit", "LastHit?", "The latest hit with a bone or a location (a point hit) that was not blocked."),
    field("reaction", "Reaction?", [[
      Its flinch from the latest point hit, for animation. Nil once it has recovered or died.]]),
    writable("health", "number", "Short for `actor.vitals.health.value`. Nil if it has no health."),
    writable("team", "string?", "Actors with the same team, in the same case, are teammates."),
    writable("master", "Actor?", [[
      Who summoned it, and gets the credit for its kills. A circle of masters is refused. Nil once the master is
      destroyed.]]),
    writable("paused", "boolean", [[
      While it is true, `world:tick` passes the actor by: its periods, lifetimes, drain, regen and reaction wait. All
      else works on it as usual.]]),
    writable("position", "VectorLike?", [[
      Used by `world:blast`. Reading gives a copy, so assign a whole vector to move the actor.]]),
    writable("invulnerable", "boolean", [[
      It cannot die, though its health still falls to 0. Also reads true while an item grants it, and while dead. So to
      end a spell of it, write nil, and not a value that was read.]]),
    writable("immune", "boolean", [[
      Hits do nothing to it or its armor. Like `invulnerable`, it also reads true while an item grants it.]]),
    writable("uses_armor", "boolean", "If false, hits skip the armor step."),
    writable("damage_taken", "number", "Multiplies hits on its health, after armor. Items multiply on top."),
    writable("damage_dealt", "number", "Multiplies the damage that it deals. Items multiply on top."),
    writable("healing", "number", "Multiplies the healing that it receives, but not regen. Items multiply on top."),

    entry.overloaded("hit", HIT_FORMS, OUTCOME, [[
      Runs [a hit](hits.md) of one type ("generic" if none is named), or of several parts: `{ slash = 14, flame = 6 }`.
      Returns what the vital lost, and whether this hit killed. With a bone or a location it is a point hit.]]),
    entry.overloaded("preview", HIT_FORMS, { "hit: Hit" }, [[
      Runs `hit` inside `world:try`, so that nothing changes, and returns the hit with its `steps` and `followups`.
      Printing it gives a table.]]),
    method("heal", { "amount: number", "options?: HealOptions" }, { "healed: number" }, [[
      Adds `amount` to health, after its healing multipliers and `before_heal` hooks, up to a cap. It never lowers
      health, and does nothing for the dead.]]),
    method("kill", { "options?: KillOptions" }, { "died: boolean" }, [[
      Kills it, ignoring armor, immunity and `rescue` hooks. All the hooks of a killing hit fire, except `on_hit`. Does
      nothing if it is invulnerable. An actor without health has its first fatal vital emptied.]]),
    method("revive", { "health?: number" }, { "revived: boolean" }, [[
      Brings a dead actor back with its vitals at their start, or with that much health, and forgets who hurt it. Does
      nothing to the living.]]),
    method("fall", { "height: number" }, OUTCOME, [[
      Hits it with the fall damage for that height, which its template's `fall` sets. The hit is of type `fell`, and has
      `data.height`.]]),
    method("land", { "speed: number" }, OUTCOME, "A `fall` from the height `speed ^ 2 / (2 * world.gravity)`."),
    method("give", { "name: string", "options?: GiveOptions" }, { "item?: Item" }, [[
      Gives gear or an effect, or returns nil if it is refused. The steps are: check the `blocks` of the template and of
      held items, check for `locked` gear in the way, ask `accept` and `before_give`, remove items by `slot` and
      `blocks`, create or refill the item, and fire `on_give`. An item that removes itself in `on_give` is returned
      already invalid.]]),
    method("items", { "label?: string" }, { "items: Item[]" }, [[
      Its worn gear, oldest first. A label (a name or tag) selects the items for which `item:is(label)` is true.]]),
    method("effects", { "label?: string" }, { "effects: Item[]" }, "Like `items`, for its effects."),
    method("item", { "label?: string" }, { "item?: Item" }, [[
      Its oldest worn gear or effect with that name or tag, or its oldest of all. Nil if there is none.]]),
    method("stowed", { "label?: string" }, { "items: Item[]" }, [[
      The gear that it [carries without wearing](gear.md#carry-gear-without-wearing-it), in the order of its arrival. A
      label selects as in `items`.]]),
    method("find_item", { "id: integer" }, { "item?: Item" }, "Its worn or stowed item with that `item.id`, or nil."),
    method("slot", { "slot: string" }, { "item?: Item" }, "The item that it wears in that slot."),
    method("armor", { "type?: string", "bone?: string" }, { "items: Item[]" }, [[
      The armor that a hit of that type on that bone would meet, in [absorbing order](hits.md#the-order-of-armor).
      `priority` hooks are called with a hit of amount 0.]]),
    method("stat", { "name: string" }, { "value: number" }, [[
      The stat with all that its items and effects add. An unknown stat is an error.]]),
    method("is", { "label: string" }, { "matches: boolean" }, [[
      Whether `label` is its template's name, one of that template's tags, or a template that it extends.]]),
    method("on", { "event: string", "listener: function" }, { "stop: fun(): boolean" }, [[
      Like `world:on`, for the events of this actor and its items only.]]),
    method("export", {}, { "bytes: string" }, [[
      The actor with its vitals, items, data, stats and timers, as a binary string for `world:import`. References to
      other actors are left out. Mods cannot call it.]]),
    method("tick", { "seconds: number" }, {}, [[
      Advances time for [this actor alone](turns.md), paused or not, as `world:tick` would. `world.time` and the assist
      window do not move.]]),
    method("destroy", {}, {}, [[
      Removes it and its items from the world. No hook runs, but listeners hear `destroy`. From a hook or listener, it
      [waits](hits.md#hooks-that-act) for the hits that are running or queued from it.]]),
  },
}

---@type gambeson.api.Section
local vital = {
  name = "vital",
  title = "Vital",
  role = "object",
  class = "Vital",
  doc = [[An actor's vital, such as `actor.vitals.stamina`. The dead ignore `add`, `remove` and writes to `value`.
    Writing nil to another writable field goes back to the definition's value.]],
  entries = {
    field("name", "string", "The vital's name."),
    field("valid", "boolean", "False once its actor is gone."),
    field("fatal", "boolean", "Whether the actor dies when it is emptied."),
    writable("value", "number", [[
      Writing it skips multipliers and may exceed `max`. Writing 0 to a fatal vital also runs `actor:kill`.]]),
    writable("max", "number", [[
      Includes the `max_bonus` and `max_scale` of held items, and reads back as written: with a bonus of 50, writing 200
      leaves 150 once the item is gone. Lowering it, or patching it, leaves `value` as it is.]]),
    writable("drain", "number", "Lost per second."),
    writable("regen", "number", "Gained per second."),
    writable("drain_paused", "boolean", "Stops the drain while true."),
    method("add", { "amount: number" }, { "added: number" }, [[
      Adds `amount` times the `recovery_scale` of held items, up to `max`. On health it is `actor:heal`.]]),
    method("remove", { "amount: number" }, { "removed: number" }, [[
      Subtracts, down to 0. On a fatal vital this is a `generic` hit that skips the steps between the gate and
      `damage_taken`, so armor does not apply. From a hook it is queued like any hit.]]),
  },
}

---@param more gambeson.api.Entry[]
---@return gambeson.api.Entry[]
local function point_fields(more)
  local fields = {
    field("bone", "string?", "The bone that was hit."),
    field("direction", "Vector?", "The direction in which the hit travelled."),
    field("location", "Vector?", "Where it landed."),
  }
  return table.move(more, 1, #more, #fields + 1, fields)
end

---@type gambeson.api.Topic
return {
  title = "Actors",
  sections = {
    actor,
    {
      name = "spawn",
      title = "Options of world:spawn",
      role = "options",
      class = "SpawnOptions",
      doc = "A name, data, stats, and any writable field of the actor.",
      entries = entry.with_writable_fields(actor, {
        field("name", "string", "The name for `world:find`. It need not be unique."),
        field("data", "DataFields", "Copied into `actor.data`."),
        entry.repeated("stats", "table<string, number>", "Copied into `actor.own_stats`."),
      }),
    },
    {
      name = "heal_options",
      title = "Options of actor:heal",
      role = "options",
      class = "HealOptions",
      doc = "Healing stops at the actor's max health unless a cap is given.",
      entries = {
        field("cap", "number", "Where healing stops, below or above the max."),
        field("source", "Actor", "The healer, for hooks and listeners to read."),
        field("item", "Item", "The potion or spell, for hooks and listeners to read."),
      },
    },
    {
      name = "heal",
      title = "Heal",
      role = "object",
      class = "Heal",
      doc = "One healing, as `before_heal`, `on_heal` and `on_overheal` receive it.",
      entries = {
        field("target", "Actor", "Who is healed."),
        field("source", "Actor?", "The healer."),
        field("item", "Item?", "The item that it came from: one named by the caller, or an effect that ticks."),
        field("raw", "number", "The amount that the caller gave."),
        field("amount", "number", "The current amount, after multipliers and hooks and before the cap."),
        field("healed", "number", "What health gained."),
        field("overheal", "number", "What the cap cut off."),
      },
    },
    {
      name = "kill",
      title = "Options of actor:kill",
      role = "options",
      class = "KillOptions",
      doc = "They fill in the hit that death hooks and listeners receive.",
      entries = {
        field("type", "string", "The damage type.", "generic"),
        field("source", "Actor", "The actor that gets credit for the kill."),
      },
    },
    vital,
    {
      name = "last_hit",
      title = "LastHit",
      role = "record",
      class = "LastHit",
      doc = "What `actor.last_hit` reads as: a plain table.",
      entries = point_fields({}),
    },
    {
      name = "reaction",
      title = "Reaction",
      role = "record",
      class = "Reaction",
      doc = "What `actor.reaction` reads as: a plain table for the game's animation, to be read again each frame.",
      entries = point_fields({
        field("region", "string?", "The bone's region."),
        field("impulse", "number", "`hit.impulse`, plus the final amount times the template's `impulse_per_damage`."),
        field("weight", "number", "Falls in a straight line from 1 to 0 as the body recovers."),
      }),
    },
  },
}
