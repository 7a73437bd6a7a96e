local entry = require("gambeson.api.entry")
local event, hook = entry.event, entry.hook

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

local HIT = { "hit: Hit" }
local HEALING = { "amount: number", "heal: Heal" }
local AMOUNT = { "amount?: number|false" }
local DAMAGE = { "damage?: number|Parts|false" }

---@type gambeson.api.Section
local shared = {
  name = "hooks",
  title = "Hooks",
  role = "hooks",
  kinds = { "damage_type", "item", "effect", "template", "rule" },
  first_param = "self",
  doc = [[Functions among the fields of a damage type, item, effect, template or rule. In an item's hook, `self` is the
    item. Elsewhere it is the target, or the source or killer where the entry says so. A hook that returns nil or false
    changes nothing, and the result of an `on_` hook is ignored. A damage type's hooks that decide see only the parts of
    that type. See [hooks and listeners](hits.md#hooks-and-listeners).]],
  entries = {
    hook("avoid", HIT, { "name?: string|false" }, [[
      At the end of the gate. The first hook to return a name, such as "dodged", ends the hit with `hit.blocked` set to
      it. It is not asked for an effect's periods, falls, `vital:remove`, drain or `kill`.]]),
    hook("attack", HIT, DAMAGE, [[
      On the source, after its multipliers and `offense`. Returns [the new damage](parts.md#change-the-parts-in-a-hook).
      A number is the new total, which the parts share in proportion; below 0 counts as 0. A map, `{ flame = 16 }`, sets
      the amount of each type that it names, adding a part if there is none. A list replaces the parts.]]),
    hook("before_armor", HIT, DAMAGE, [[
      After the bone's multiplier and before resistance. Returns the new damage, as `attack` does.]]),
    hook("after_armor", HIT, DAMAGE, [[
      Just before the vital is lowered. Returns the new damage, as `attack` does, but cannot add a type.]]),
    hook("rescue", HIT, { "value?: number|false" }, [[
      The hit is about to kill. The first hook to return a value above 0 sets the vital to that value, and the actor
      lives. Calling `heal` here does not prevent the death.]]),
    hook("on_hit", HIT, {}, "A hit has landed, even one that was blocked or wholly absorbed."),
    hook("on_damage", HIT, {}, "A hit has dealt more than 0."),
    hook("on_deal", HIT, {}, "On the source: its hit has dealt more than 0."),
    hook("on_death", HIT, {}, "The actor has died. It fires once per life."),
    hook("on_kill", HIT, {}, "On the killer: the hit's target has died."),
    hook("on_empty", { "vital: string" }, {}, "A vital has reached 0, and was not rescued."),
  },
}

---@type gambeson.api.Section
local of_actors = {
  name = "hooks",
  title = "Hooks outside a hit",
  role = "hooks",
  kinds = { "item", "effect", "template", "rule" },
  first_param = "self",
  doc = [[`self` is the item in an item's hook, and otherwise the actor. A damage type cannot have these. A function
    under a name with a colon, such as `["game:turn"]`, is [a hook of the game's own](turns.md#hooks-of-your-own), which
    `world:emit` calls with `self` and the data.]],
  entries = {
    hook("before_heal", { "heal: Heal" }, AMOUNT, [[
      After the healing multipliers and before the cap, at full health too. Returns the new amount.]]),
    hook("before_give", { "give: Give" }, { "why?: string|false" }, [[
      The holder's say in a [give or equip](gear.md#refuse-or-change-a-give), after `accept` and before anything is
      displaced. The first hook to return a name, such as "negated", refuses it. It is not asked for a give that is
      stowed, or that `stacking` ignores.]]),
    hook("on_heal", HEALING, {}, [[
      The actor has been healed by that much, which is more than 0; not by regen or a write.]]),
    hook("on_overheal", HEALING, {}, "The cap has cut that much off a heal. It fires after `on_heal`."),
    hook("on_revive", {}, {}, "The actor has been revived."),
    hook("on_spawn", {}, {}, "The actor has been spawned, and holds its template's items."),
  },
}

---@type gambeson.api.Section
local of_items = {
  name = "hooks",
  title = "Hooks of items and effects",
  role = "hooks",
  kinds = { "item", "effect" },
  first_param = "item: Item",
  doc = "These are about the item itself. `priority` can be a hook too.",
  entries = {
    hook("absorb", HIT, AMOUNT, [[
      Replaces the item's `absorption`. Returns the damage that gets through, which is kept between 0 and `hit.amount`.
      Nil lets it all through. Call `item:soak` to apply the `absorption`.]]),
    hook("on_impact", HIT, {}, [[
      A hit has reached the item as armor. It does not fire if the type bypasses armor, or if a script has removed the
      item.]]),
    hook("on_break", HIT, {}, [[
      Soaking or `item:spend` has taken the last of its charge. `hit` is nil if that was outside a hit.]]),
    hook("on_give", { "previous_charge?: number", "equipped?: boolean" }, {}, [[
      The item has been given. `previous_charge` is nil for a new one, and 0 on a refill of one without charge.
      `equipped` is true if `item:equip` brought it, which tells that from a first pickup.]]),
    hook("on_tick", {}, {}, "One of the item's periods (`every`) has ended."),
    hook("on_remove", { "why: RemoveReason" }, {}, [[
      The item has been removed or stowed. After a removal its `valid` is false, but its other fields can still be
      read.]]),
  },
}

---@type gambeson.api.Section
local of_gives = {
  name = "hooks",
  title = "The hook before a give",
  role = "hooks",
  kinds = of_items.kinds,
  first_param = "actor: Actor",
  doc = "It belongs to an item or effect, and gets the actor because the item does not exist yet.",
  entries = { hook("accept", {}, { "accepted?: boolean" }, "Returning false refuses the give.") },
}

---@type gambeson.api.Entry[]
local events = {}

---@param section gambeson.api.Section
---@param subject string The first parameter.
local function add_events(section, subject)
  for _, reacting in ipairs(section.entries) do
    local name = reacting.name:match("^on_(.+)")
    if name then
      local described = event(name, { subject }, {}, reacting.doc)
      local params = reacting.signatures[1].params
      table.move(params, 1, #params, 2, described.signatures[1].params)
      table.insert(events, described)
    end
  end
end

add_events(shared, "actor: Actor")
add_events(of_actors, "actor: Actor")
add_events(of_items, "item: Item")
table.insert(events, event("destroy", { "actor: Actor" }, {}, [[
  The actor is being destroyed, and can still be read. There is no hook for this.]]))
table.insert(events, event("refuse", { "actor: Actor", "name: string", "why: string", "by: string" }, {}, [[
  A give, equip, stow or move of the item `name` was refused. `why` is "blocks", "locked", "accept", "stacking" or what
  `before_give` returned, and `by` is the definition that refused. There is no hook for this.]]))
table.insert(events, event("warning", { "message: string" }, {}, [[
  On the world only: something looks wrong, such as an unknown bone. With no listener it goes to Lua's `warn`, or
  on LuaJIT to standard error.]]))
table.insert(events, event("error", { "message: string" }, {}, [[
  On the world only: a hook or listener [has failed](hits.md#when-a-hook-fails). With no listener, the call that the
  game made raises the message.]]))

---@type gambeson.api.Topic
return {
  title = "Hooks and events",
  sections = {
    shared,
    of_actors,
    of_items,
    of_gives,
    {
      name = "events",
      title = "Events",
      role = "events",
      doc = [[What `world:on` and `actor:on` can listen for, with the listener's arguments. Listeners run after the
        hooks of the same event, and never in a preview or a `try`.]],
      entries = events,
    },
  },
}
