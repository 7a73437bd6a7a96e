local entry = require("gambeson.api.entry")
local field, required = entry.field, entry.required

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

local NUMBERS = "table<string, number|false>"

---@type gambeson.api.Section[]
local sections = {
  {
    name = "definition",
    title = "Fields of every definition",
    role = "definition",
    kinds = { "vital", "damage_type", "skeleton", "item", "effect", "template", "rule", "stat" },
    doc = [[Names ignore ASCII case, and a mod should write its own as "mymod:name". Defining a name twice is an error.
      A reference to another definition may come before that definition, except in `extends`.]],
    entries = {
      field("description", "string", "For people and tools to read."),
      field("data", "DataFields", [[
        Anything else, such as an icon or a display name, which `world:describe` returns. On a template, item or effect
        it is also the default for `actor.data` or `item.data`.]]),
      field("extends", "string", [[
        Inherits the fields of another definition of the same kind; items and effects count as one kind. Maps merge by
        key at every depth, while lists and hooks are replaced. `false` clears an inherited field or key, except in a
        boolean field and in `data`, where it is an ordinary value.]]),
      field("formerly", "string[]", [[
        Its earlier names. Saves and exports that name one of them open as this definition. It is not inherited.]]),
    },
  },
  {
    name = "vital",
    title = "Fields of world:vital",
    role = "definition",
    class = "VitalFields",
    kinds = { "vital" },
    doc = "An actor has the vitals that its template lists. The built-in `health` has a max of 100 and is fatal.",
    entries = {
      field("max", "number", "Where healing and regen stop.", 100),
      field("start", "number", [[
        The value at spawn and revival. If not given, the vital starts at its max, with the bonuses of the template's
        items, unless the spawn's options or a hook changed it.]]),
      field("fatal", "boolean", "Whether the actor dies when it is emptied.", false),
      field("drain", "number", [[
        Lost per second, ignoring damage multipliers and immunity. Draining fires no hit hooks. If it empties a fatal
        vital, a `generic` hit of amount 0 runs from the death step on. An invulnerable actor is spared until it is
        vulnerable again.]], 0),
      field("regen", "number", "Gained per second.", 0),
      field("regen_delay", "number", [[
        The seconds that regen waits after a hit, `remove` or drain. At 0, drain and regen run together.]], 0),
      field("drain_paused", "boolean", "Whether the drain starts paused.", false),
    },
  },
  {
    name = "damage_type",
    title = "Fields of world:damage_type",
    role = "definition",
    class = "DamageTypeFields",
    kinds = { "damage_type" },
    doc = [[A type also counts as each type that it extends. In a map by type, such as `resist`, the entry of its
      nearest ancestor applies. Built in are `generic`, `fell`, and `drowned`, which bypasses armor. It also takes
      hooks.]],
    entries = {
      field("bypass", "Bypass[]", "The steps of a hit that this type skips."),
      field("penetration", "number", "The percentage of each armor's `absorption` and `reduction` that it ignores.", 0),
      field("flat_penetration", "number", [[
        The points of armor's `reduction` that it ignores. They are [used up on the way](hits.md#penetration): 8 passes
        a 6, and halves the 4 behind it.]], 0),
      field("min_damage", "number", "No flat defense or `reduction` takes a part of this type below this amount.", 0),
      field("offense", "OffenseFields[]", [[
        The source's stats that [raise the damage](stats.md#turn-stats-into-damage), in order. They apply in the attack
        step, after the multipliers and before the hooks.]]),
      field("defense", "DefenseFields[]", [[
        The target's stats that [lower the damage](stats.md#turn-stats-into-damage), in order. They apply at the end of
        the resist step, and are bypassed with it.]]),
      field("vital", "string", "The vital that it subtracts from.", "health"),
      field("impulse", "number", "The strength of the target's flinch: see `actor.reaction`.", 0),
    },
  },
  {
    name = "offense",
    title = "An entry of a damage type's offense",
    role = "options",
    class = "OffenseFields",
    doc = "With v as the source's stat, the damage is multiplied by `(100 + v) / 100`.",
    entries = {
      required("stat", "string", "The stat's name."),
      field("flat", "boolean", "Adds v points instead.", false),
    },
  },
  {
    name = "defense",
    title = "An entry of a damage type's defense",
    role = "options",
    class = "DefenseFields",
    doc = [[With v as the target's stat, v percent of the damage is taken off. Below 0 it is a weakness. With `half`,
      `half_per_damage` or `flat`, a v above 0 is first lowered by the hit's `penetration` percent and then by its
      `flat_penetration`, down to 0.]],
    entries = {
      required("stat", "string", "The stat's name."),
      field("cap", "number", "The largest percentage that is taken off.", 100),
      field("half", "number", [[
        Gives diminishing returns: `v / (k + abs(v))` is taken off, where k is `half + half_per_damage * amount`. So a
        stat of k halves the damage.]]),
      field("half_per_damage", "number", "Makes the stat count for less against large hits: see `half`."),
      field("flat", "boolean", "Takes v points off instead.", false),
    },
  },
  {
    name = "stat",
    title = "Fields of world:stat",
    role = "definition",
    class = "StatFields",
    kinds = { "stat" },
    doc = [[A number on every actor, such as strength or armor. `actor:stat` adds the base, the actor's own value and
      each held item's, multiplies by each `stat_scale`, and keeps the result from `min` to `max`.]],
    entries = {
      field("base", "number", "What every actor starts from.", 0),
      field("combine", [["sum"|"max"|"min"]], [[
        With "max" or "min", the largest or smallest of the base and the given values is used in place of their sum, and
        stacks do not count.]], "sum"),
      field("min", "number", "The least that the result can be."),
      field("max", "number", "The most that the result can be."),
    },
  },
  {
    name = "skeleton",
    title = "Fields of world:skeleton",
    role = "definition",
    class = "SkeletonFields",
    kinds = { "skeleton" },
    doc = "A template names its skeleton.",
    entries = {
      field("bones", NUMBERS, [[
        Multipliers by bone: `{ head = 5 }`. A bone that is not listed counts as 1, with one warning.]]),
      field("regions", "table<string, string[]|false>", [[
        Named groups of bones, for `covers` and for reactions: `{ legs = { "thigh_l", "thigh_r" } }`.]]),
    },
  },
  {
    name = "item",
    title = "Fields of world:item and world:effect",
    role = "definition",
    class = "ItemFields",
    kinds = { "item", "effect" },
    doc = [[Gear and effects share one namespace and the same fields and hooks. The effects that an actor has when its
      `on_empty` or `on_death` hooks begin end after the death hooks. The dead can be given both, and their timers
      run.]],
    entries = {
      field("absorption", "number|" .. NUMBERS, [[
        The percentage of a hit that it absorbs, or a map by type: `{ burned = 90, default = 50 }`.]]),
      field("reduction", "number|" .. NUMBERS, [[
        The points that it takes off each part of a hit, or a map by type. Its `absorption` then takes a share of the
        rest, and its charge pays for both.]]),
      field("charge", "number", "The armor points that a new item starts with. Without it, the item never wears out."),
      field("cost", "number", "The charge spent per point absorbed. Above 0.", 1),
      field("breakable", "boolean", "Whether it is removed when a hit takes the last of its charge.", true),
      field("priority", "number|fun(item: Item, hit: Hit): number|false|nil", [[
        Armor with a higher priority [absorbs first](hits.md#the-order-of-armor). As a hook it sees the hit before any
        armor, and returns the priority, or nil to leave the item out of this hit.]], 0),
      field("protects", "string[]", "Damage types that it stops wholly and at no cost. `generic` cannot be one."),
      field("covers", "string[]", [[
        If given, it absorbs only hits on these bones or regions. "no_bone" stands for hits without a bone.]]),
      field("ignore_bypass", "boolean", "Whether it absorbs even hits whose type bypasses armor.", false),
      field("ignore_penetration", "boolean", [[
        If true, neither kind of penetration lowers its `absorption` or `reduction`.]], false),
      field("rounding", "Rounding", "Rounds the amount that it absorbs.", "none"),
      field("damage_taken", "number", "Multiplies hits on its owner's health after armor, once per stack.", 1),
      field("damage_dealt", "number", "Multiplies the damage that its owner deals, once per stack.", 1),
      field("healing", "number", "Multiplies the healing that its owner receives, once per stack.", 1),
      field("max_bonus", NUMBERS, [[
        Added to its owner's max, by vital and once per stack: `{ health = 50 }`. It may be negative. See [how a max
        changes](gear.md#raise-or-lower-a-max).]]),
      field("max_scale", NUMBERS, [[
        Multiplies its owner's max, after the bonuses, by vital and once per stack: `{ health = 1.5 }`.]]),
      field("drain_scale", NUMBERS, "Multiplies its owner's drain, by vital and once per stack."),
      field("recovery_scale", NUMBERS, "Multiplies its owner's healing, `add` and regen, by vital and once per stack."),
      field("stats", NUMBERS, "Added to its owner's stats, once per stack: `{ armor = 40 }`. They may be negative."),
      field("stat_scale", NUMBERS, "Multiplies its owner's stats, once per stack: `{ armor = 1.2 }`."),
      field("resist", NUMBERS, [[
        Like a template's `resist`, while the item is held. Resistances apply one after another, and each counts once
        however many stacks there are.]]),
      field("immune", "boolean", "Makes its owner immune while it is held.", false),
      field("invulnerable", "boolean", "Makes its owner invulnerable while it is held.", false),
      field("tags", "string[]", "Labels of your choice, for `item:is`, `actor:items` and `blocks`."),
      field("blocks", "string[]", [[
        Names or tags. Giving this item removes matching items, and they are refused while it is held. If the item
        itself matches, a second give is refused too.]]),
      field("locked", "boolean", [[
        For gear: while a living actor wears it, it cannot be stowed, moved or displaced. `item:remove`, breaking and
        expiry still take it.]], false),
      field("slot", "string", [[
        An equipment slot, such as "head". Giving this item removes any other item in that slot.]]),
      field("stacking", [["refill"|"stack"|"separate"|"ignore"]], [[
        What giving it again does. "refill" renews the held item: see [the options of
        give](reference.md#options-of-actorgive). "stack" also adds a stack. "separate" makes another item. "ignore"
        returns the held item unchanged.]], "refill"),
      field("per_source", "boolean", [[
        Gives each source its own copy: `stacking` looks only at the held item with the same source. A copy whose source
        is gone matches no give.]], false),
      field("max_stacks", "integer", "The most stacks that gives can add up to."),
      field("duration", "number", "Its lifetime in seconds, at least 0.001. Without it, it never expires."),
      field("every", "number", [[
        The seconds between its periods, at least 0.001. They count from the first give, and a refill does not restart
        them. Each period runs `tick_damage`, `tick_heal` and `on_tick`, in that order. A period that falls on the end
        of the lifetime, or within a microsecond after it, still runs.]]),
      field("tick_damage", "number", [[
        Damage to its owner each period, per stack. The hit skips the attack step. Its `item` is this item, and its
        `source` is the item's source. It is friendly fire if the owner is on the source's team, or on the team that the
        source had at the give.]]),
      field("tick_type", "string", "The damage type of `tick_damage`; `generic` if not given."),
      field("tick_heal", "number", [[
        Heals its owner each period, per stack. The heal's `item` is this item, and its `source` is the item's
        source.]]),
    },
  },
  {
    name = "template",
    title = "Fields of world:template",
    role = "definition",
    class = "TemplateFields",
    kinds = { "template" },
    doc = "What `world:spawn` makes an actor from. It also takes hooks.",
    entries = {
      field("vitals", "table<string, VitalFields|false>", [[
        Its vitals, each with the fields that differ from the vital's definition:
        `{ health = { max = 150 }, stamina = {} }`. Health is there unless `health = false`.]]),
      field("skeleton", "string", "The name of its skeleton. Without one, every bone multiplies by 1."),
      field("stats", NUMBERS, "Its stats, on top of each stat's `base`: `{ strength = 12 }`. They may be negative."),
      field("items", "string[]", "Gear and effects that are given at spawn, in order."),
      field("team", "string", "Actors with the same team, in the same case, are teammates."),
      field("tags", "string[]", "Labels of your choice, for `actor:is` and `world:actors`."),
      field("uses_armor", "boolean", "If false, hits skip the armor step.", true),
      field("armor_ties", "ArmorTies", [[
        [Which armor](hits.md#the-order-of-armor) of equal priority absorbs first.]], "unreal"),
      field("immune", "boolean", "Hits do nothing to it or its armor.", false),
      field("invulnerable", "boolean", "It cannot die, though its health still falls to 0.", false),
      field("resist", NUMBERS, [[
        The percentage taken off before armor, by type: `{ burned = 50, default = 10 }`. Below 0 is a weakness.]]),
      field("damage_taken", "number", "Multiplies hits on its health, after armor.", 1),
      field("damage_dealt", "number", "Multiplies the damage that it deals.", 1),
      field("healing", "number", "Multiplies the healing that it receives.", 1),
      field("blocks", "string[]", "Names or tags of items that it refuses."),
      field("rounding", "Rounding", [[
        Rounds a hit on this actor on entry, and after every multiplier, hook result and piece of armor.]], "none"),
      field("fall", "FallFields|fun(actor: Actor, height: number, speed: number): number|false|nil", [[
        A curve from height to damage, or a hook that returns the amount. Without it, falls do nothing.]]),
      field("reaction", "ReactionFields", "If given, a hit with a bone or a location sets `actor.reaction`."),
    },
  },
  {
    name = "fall",
    title = "Fields of a template's fall",
    role = "options",
    class = "FallFields",
    doc = [[At a height h between `safe` and `lethal`, the hit is
      `min + (max - min) * ((h - safe) / (lethal - safe)) ^ exponent`. The defaults assume centimetres.]],
    entries = {
      field("safe", "number", "Up to this height there is no hit.", 300),
      field("lethal", "number", "From this height the hit is `max`.", 900),
      field("min", "number", "The hit just above `safe`.", 8),
      field("max", "number", "The largest hit.", 150),
      field("exponent", "number", "The curve's exponent: 1 is a straight line.", 2),
    },
  },
  {
    name = "reaction",
    title = "Fields of a template's reaction",
    role = "options",
    class = "ReactionFields",
    doc = "How the body flinches from a hit with a bone or a location.",
    entries = {
      field("recover", "number", "The seconds that the weight takes to fall from 1 to 0.", 0.5),
      field("refresh", "number", "A hit during a reaction multiplies the time elapsed by this, from 0 to 1.", 0.5),
      field("impulse_per_damage", "number", "The impulse added per point of the hit's final amount.", 0),
    },
  },
  {
    name = "rule",
    title = "Fields of world:rule",
    role = "definition",
    class = "RuleFields",
    kinds = { "rule" },
    doc = "A rule's hooks apply to every actor.",
    entries = { field("order", "number", "Lower runs first. Equal rules run in the order of their definition.", 0) },
  },
}

---@type gambeson.api.Topic
return { title = "Definitions", sections = sections }
