---@meta gambeson
-- Made by scripts/generate-api from lua/gambeson/api. Do not edit.

---What `require "gambeson"` returns. The command also sets it as the global `gambeson`.
---@class gambeson.Module
---The library's version, such as "1.2.0".
---@field version string
local Module = {}

---Makes a world. It starts with the vital `health`, the damage types `generic`, `fell` and `drowned`, and the template `default`.
---@param options? gambeson.WorldOptions
---@return gambeson.World world
function Module.world(options) end

---Which of our objects `value` is, or nil if it is none.
---@param value any
---@return gambeson.TypeName? name
function Module.type(value) end

---Like `pairs`, and it walks maps such as `actor.data` and `actor.vitals` on LuaJIT too, whose own `pairs` cannot.
---@param map table
---@return function iterator
---@return any state
---@return any start
function Module.pairs(map) end

---Owns the definitions, the actors, the time and the random generator. Scripts run by the command, and mods, have one as the global `world`.
---@class gambeson.World
---The seconds that have been ticked.
---@field time number
---State that belongs to no actor.
---@field data gambeson.Data
---The bytes that the core holds now.
---@field memory integer
---False once the world is closed.
---@field valid boolean
---Multiplies hits between teammates. At 0 they are blocked. Default: `0`.
---@field friendly_fire number
---Relates a fall's height to its landing speed. Default: `980`.
---@field gravity number
---For how many seconds dealing damage earns credit for a kill. Default: `10`.
---@field assist_window number
---Whether real hits carry `steps`, as previews do. Default: `false`.
---@field trace boolean
---Whether slips at run time give warnings. It changes no result, and only the host may write it. Default: `false`.
---@field lint boolean
---Stops runaway chains: the most follow-up hits, targets of their blasts, queued functions and nested hook calls that one call from the game, or one timer, may cause. The rest is dropped, with an error. Default: `100000`.
---@field max_chain integer
---The most bytes that the core may hold (4 GiB). Default: `4294967296`.
---@field max_memory integer
---The most Lua instructions that one mod may run for one call from the game, or one timer. Past it, that mod's hooks are skipped until the call or timer is done. Default: `100000000`.
---@field mod_instructions integer
---The most bytes that one mod's Lua state may hold (64 MiB). Default: `67108864`.
---@field mod_memory integer
---Cuts a mod off as `mod_instructions` does, but by time, for work that instructions undercount. It is the one limit that differs between machines. 0 is no limit. Default: `0`.
---@field mod_seconds number
local World = {}

---Defines a vital: a quantity such as health, stamina or oxygen.
---@param name string
---@param fields? gambeson.VitalFields
function World:vital(name, fields) end

---Defines a damage type.
---@param name string
---@param fields? gambeson.DamageTypeFields
function World:damage_type(name, fields) end

---Defines a skeleton: bone multipliers, and regions for armor to cover.
---@param name string
---@param fields? gambeson.SkeletonFields
function World:skeleton(name, fields) end

---Defines gear, which stays on its owner through death.
---@param name string
---@param fields? gambeson.ItemFields
function World:item(name, fields) end

---Defines an effect: an item that ends when its owner dies.
---@param name string
---@param fields? gambeson.ItemFields
function World:effect(name, fields) end

---Defines a kind of actor.
---@param name string
---@param fields? gambeson.TemplateFields
function World:template(name, fields) end

---Defines hooks that apply to every actor.
---@param name string
---@param fields? gambeson.RuleFields
function World:rule(name, fields) end

---Defines a stat: a number such as strength or armor, which items and effects change.
---@param name string
---@param fields? gambeson.StatFields
function World:stat(name, fields) end

---Makes a definition of each row of a CSV file, all or none, and returns their names. In a mod, the path lies within its folder.
---@param kind gambeson.Kind
---@param path string
---@param options? gambeson.SheetOptions
---@return string[] names
function World:define_from(kind, path, options) end

---Changes any field of a definition but `extends`, merging as `extends` does. Live actors and items, and definitions that extend it, see the change at once. An actor or item keeps its own state: its charge, its set of vitals, their values, and fields that were written on it.
---@param kind "vital"
---@param name string
---@param fields gambeson.VitalFields
---@overload fun(self: gambeson.World, kind: "damage_type", name: string, fields: gambeson.DamageTypeFields)
---@overload fun(self: gambeson.World, kind: "stat", name: string, fields: gambeson.StatFields)
---@overload fun(self: gambeson.World, kind: "skeleton", name: string, fields: gambeson.SkeletonFields)
---@overload fun(self: gambeson.World, kind: "item", name: string, fields: gambeson.ItemFields)
---@overload fun(self: gambeson.World, kind: "effect", name: string, fields: gambeson.ItemFields)
---@overload fun(self: gambeson.World, kind: "template", name: string, fields: gambeson.TemplateFields)
---@overload fun(self: gambeson.World, kind: "rule", name: string, fields: gambeson.RuleFields)
function World:patch(kind, name, fields) end

---Patches the definition that each row of a CSV file names, all or none, and returns their names. An empty cell changes nothing.
---@param kind gambeson.Kind
---@param path string
---@param options? gambeson.SheetOptions
---@return string[] names
function World:patch_from(kind, path, options) end

---Inside a hook: calls the hook that this one replaced through `extends` or `patch`, with the same arguments, and returns its result. Nil if there is none.
---@return any result
function World:inherited() end

---Returns a definition's fields after `extends`, patches and defaults, with each hook as "file:line". The second result lists the definition itself and each patch to it, but not what it extends. Nil for an unknown name.
---@param kind gambeson.Kind
---@param name string
---@return table<string, any>? fields
---@return gambeson.Layer[] layers
function World:describe(kind, name) end

---The names defined for a kind, sorted.
---@param kind gambeson.Kind
---@return string[] names
function World:names(kind) end

---Lists references to names that nothing defines, and likely slips such as `absorption = 0.75`.
---@return string[] messages
function World:check() end

---Makes an actor from a template ("default" if none is named), gives it the template's `items` and fires `on_spawn`.
---@param template? string
---@param options? gambeson.SpawnOptions
---@return gambeson.Actor actor
function World:spawn(template, options) end

---Every actor, the dead too, in order of id. A label selects those for which `actor:is(label)` is true.
---@param label? string
---@return gambeson.Actor[] actors
function World:actors(label) end

---The actor with that id or name (in the same case), or nil. Of several with one name, the oldest.
---@param id_or_name integer|string
---@return gambeson.Actor? actor
function World:find(id_or_name) end

---Hits each living actor whose `position` is nearer than `radius`, in order of id, with a unit `direction` away from the centre (+z at the centre itself) and no bone. Follow-ups wait for the last target. Returns how many were hit. From a hook or listener it is queued, and returns nil.
---@param options gambeson.BlastOptions
---@return integer count
function World:blast(options) end

---Advances time. Periods, expiries and vitals that run empty happen in time order across the world, so one long tick equals many short ones. At one instant, periods come first, oldest first.
---@param seconds number
function World:tick(seconds) end

---Like `math.random`, but the generator is part of the world's state: it is previewed, saved and hashed.
---@param m? integer
---@param n? integer
---@return number number
function World:random(m, n) end

---True that often, by the world's generator: always from 100, and never up to 0.
---@param percent number
---@return boolean happened
function World:chance(percent) end

---Restarts the generator from a seed.
---@param seed integer
function World:seed(seed) end

---Adds a listener for an event, or for a name with a colon that `emit` sends. Listeners run oldest first. Calling `stop` removes it, and returns whether it was still listening.
---@param event string
---@param listener fun(actor: gambeson.Actor, data: gambeson.Data)
---@return fun(): boolean stop
---@overload fun(self: gambeson.World, event: "hit", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.World, event: "damage", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.World, event: "deal", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.World, event: "death", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.World, event: "kill", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.World, event: "empty", listener: fun(actor: gambeson.Actor, vital: string)): fun(): boolean
---@overload fun(self: gambeson.World, event: "heal", listener: fun(actor: gambeson.Actor, amount: number, heal: gambeson.Heal)): fun(): boolean
---@overload fun(self: gambeson.World, event: "overheal", listener: fun(actor: gambeson.Actor, amount: number, heal: gambeson.Heal)): fun(): boolean
---@overload fun(self: gambeson.World, event: "revive", listener: fun(actor: gambeson.Actor)): fun(): boolean
---@overload fun(self: gambeson.World, event: "spawn", listener: fun(actor: gambeson.Actor)): fun(): boolean
---@overload fun(self: gambeson.World, event: "impact", listener: fun(item: gambeson.Item, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.World, event: "break", listener: fun(item: gambeson.Item, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.World, event: "give", listener: fun(item: gambeson.Item, previous_charge?: number, equipped?: boolean)): fun(): boolean
---@overload fun(self: gambeson.World, event: "tick", listener: fun(item: gambeson.Item)): fun(): boolean
---@overload fun(self: gambeson.World, event: "remove", listener: fun(item: gambeson.Item, why: gambeson.RemoveReason)): fun(): boolean
---@overload fun(self: gambeson.World, event: "destroy", listener: fun(actor: gambeson.Actor)): fun(): boolean
---@overload fun(self: gambeson.World, event: "refuse", listener: fun(actor: gambeson.Actor, name: string, why: string, by: string)): fun(): boolean
---@overload fun(self: gambeson.World, event: "warning", listener: fun(message: string)): fun(): boolean
---@overload fun(self: gambeson.World, event: "error", listener: fun(message: string)): fun(): boolean
function World:on(event, listener) end

---Calls the hooks and then the listeners of a name with a colon, such as "game:turn", each with its own copy of `data`. Without an actor, only the rules' hooks run. A mod can emit too, to ask the game for something that only the game can do.
---@param event string
---@param actor? gambeson.Actor
---@param data? gambeson.DataFields
function World:emit(event, actor, data) end

---From a hook or listener, calls `fn` after the hits that are queued so far. That hook's item can still be read then; any other handle may have gone. Anywhere else, it calls `fn` at once.
---@param fn fun()
function World:queue(fn) end

---Calls `body(...)`, undoes all that it did to the world, and returns its results or raises its error. Hooks run and listeners do not. See trying things out.
---@param body function
---@param ... any
---@return any ...
function World:try(body, ...) end

---Gives exact probabilities through the real rules, and leaves the world as it was. It calls `round(n)` for n = 1, 2, ... until that returns a result, and follows each draw (`chance`, `random` with bounds, a mod's `math.random`) down every branch. Equal branches merge between rounds, so `round` must keep its state in the world. It cannot see the host's own `math.random`. Mods cannot call it.
---```lua
---local orc = world:spawn()
---print(world:odds(function(swing)
---  if world:chance(75) then orc:hit(world:random(30, 50)) end
---  if orc.dead then return swing end
---end))
---```
---@param round fun(n: integer): number|string|boolean|nil
---@param options? gambeson.OddsOptions
---@return gambeson.Odds odds
function World:odds(round, options) end

---All of the world's state as a binary string. It names definitions and does not hold them.
---@return string bytes
function World:save() end

---Replaces all state with a save's, or none if the save is refused. Fires nothing. With `drop_missing` it returns the names of the definitions that were missing.
---@param bytes string
---@param options? gambeson.RestoreOptions
---@return string[]? dropped
function World:restore(bytes, options) end

---Makes a new actor, with new ids, from what `actor:export` returned. Its timers go on where they were, and nothing fires. With `drop_missing` it also returns the names of the definitions that were missing. Mods cannot call it.
---@param bytes string
---@param options? gambeson.ImportOptions
---@return gambeson.Actor actor
---@return string[]? dropped
function World:import(bytes, options) end

---A digest of what `save` would write, as 16 hexadecimal digits.
---@return string digest
function World:hash() end

---A digest of the definitions' fields and of the mods' names, text and settings, by which peers can tell that they run the same rules. It covers whether a host's own hook exists, but not its code.
---@return string digest
function World:rules_hash() end

---Loads one of the packs that ship inside the library. A second time it does nothing.
---@param pack string
function World:use(pack) end

---Replaces the settings that the host has chosen for a mod, loaded or not. They hold from its next load or reload, and are not saved. Mods cannot call it.
---@param mod string
---@param values? gambeson.Settings
function World:configure(mod, values) end

---In a mod: what the host chose with `configure`, or else the default, which is a number, string or boolean. A value of another type than the default fails the load.
---@param key string
---@param default any
---@return any value
function World:setting(key, default) end

---Loads a mod, all or nothing: a `.lua` file, a folder with `init.lua`, or an archive. A second time it does nothing.
---@param path string|gambeson.Archive
---@return string name
function World:load(path) end

---Loads every mod in a folder or a list of archives, by dependency and then by name, all or none.
---@param folder string|gambeson.Archive[]
---@return string[] names
function World:load_all(folder) end

---Runs a mod's files again and replaces its definitions, patches and listeners. Actors, items and other mods' patches stay. If the new version fails, or drops a definition that is in use, the old one stays and this raises. Mods that required a file from it are reloaded too. An archive replaces the files of the mod of its name.
---@param name string|gambeson.Archive
function World:reload(name) end

---Removes a mod's definitions, patches and listeners. Refused while one of its definitions is in use, or another mod names it in `depends`.
---@param name string
function World:unload(name) end

---The loaded mods and packs, in load order.
---@return string[] names
function World:mods() end

---Describes a loaded mod or pack, or returns nil.
---@param name string
---@return gambeson.ModInfo? info
function World:mod(name) end

---Frees the world now, without waiting for the collector, and makes its handles invalid. A `<close>` variable does the same.
function World:close() end

---A seed, and any writable field of the world.
---@class gambeson.WorldOptions
---Seeds the generator. Default: `0`.
---@field seed? integer
---Sets `world.friendly_fire`. Default: `0`.
---@field friendly_fire? number
---Sets `world.gravity`. Default: `980`.
---@field gravity? number
---Sets `world.assist_window`. Default: `10`.
---@field assist_window? number
---Sets `world.trace`. Default: `false`.
---@field trace? boolean
---Sets `world.lint`. Default: `false`.
---@field lint? boolean
---Sets `world.max_chain`. Default: `100000`.
---@field max_chain? integer
---Sets `world.max_memory`. Default: `4294967296`.
---@field max_memory? integer
---Sets `world.mod_instructions`. Default: `100000000`.
---@field mod_instructions? integer
---Sets `world.mod_memory`. Default: `67108864`.
---@field mod_memory? integer
---Sets `world.mod_seconds`. Default: `0`.
---@field mod_seconds? number

---At a distance d between `inner` and `radius`, the hit is `min + (amount - min) * (1 - (d - inner) / (radius - inner)) ^ falloff`.
---@class gambeson.BlastOptions
---The centre.
---@field at gambeson.VectorLike
---Actors at this distance or beyond are not hit.
---@field radius number
---The hit at the centre.
---@field amount number|gambeson.Parts
---The damage type. Default: `"generic"`.
---@field type? string
---The attacker.
---@field source? gambeson.Actor
---As in `actor:hit`.
---@field item? gambeson.Item
---As in `actor:hit`.
---@field team? string
---As in `actor:hit`.
---@field penetration? number
---As in `actor:hit`.
---@field flat_penetration? number
---As in `actor:hit`.
---@field bypass? gambeson.Bypass[]
---As in `actor:hit`.
---@field data? gambeson.DataFields
---Within this distance the hit is the full amount. Default: `0`.
---@field inner? number
---The hit at the edge. With parts, it is their total. Default: `0`.
---@field min? number
---The curve's exponent: 1 is a straight line. Default: `1`.
---@field falloff? number
---Considers only these, so that the game can do its own search and line of sight.
---@field targets? gambeson.Actor[]

---They bound the work, and say when two branches are equal.
---@class gambeson.OddsOptions
---The most rounds to play. It also stops once less than 1e-12 is unfinished. Default: `1000`.
---@field rounds? integer
---Called after each round. Branches merge if it returns the same for both. Without it, they merge if they differ in nothing that is read.
---@field key? fun(): string|number
---Says that every round is the same. `round` then gets no number, and each state is played once, however often it recurs. Default: `false`.
---@field repeats? boolean
---Past this many calls of `round`, replays included, it samples instead. Default: `1000000`.
---@field paths? integer
---The bytes that branches may take, past which it samples instead. Default: `1073741824`.
---@field memory? integer
---The seeded games that it plays if it has to sample. Default: `10000`.
---@field runs? integer

---What `world:odds` returns. Printing it draws a histogram, with each chance and the running total.
---@class gambeson.Odds
---The probability of each result, from 0 to 1.
---@field chances table<number|string|boolean, number>
---The probability that the result came in round 1, 2 and so on, up to the last in which one did.
---@field ends number[]
---The probability that no result came.
---@field unfinished number
---The mean of the results that came, if all are numbers.
---@field mean number?
---False if it had to sample, as at a draw without bounds.
---@field exact boolean
---If it sampled, a sentence with the cause and the mend.
---@field why string?
---The largest half-width of a 95% Wilson interval among `chances` and `unfinished`, or 0 if it is exact.
---@field margin number

---For `world:define_from` and `world:patch_from`.
---@class gambeson.SheetOptions
---Maps a table's own headings, in any case, to ours, as in `{ id = "name", defense = "stats.armor" }`. Other columns are ignored, and rows with no name are skipped.
---@field columns? table<string, string>

---By default, a save that names a definition which this world lacks is refused.
---@class gambeson.RestoreOptions
---Leaves out the actors, items and vitals whose definitions are missing. Default: `false`.
---@field drop_missing? boolean
---For a client that restores the server's snapshots. A live actor with the same id and template as one in the save keeps its handle and listeners, and so does an item of it with the same id and name. Default: `false`.
---@field keep_handles? boolean

---By default, an export that names a definition which this world lacks is refused.
---@class gambeson.ImportOptions
---Leaves out the items, vitals and stats whose definitions are missing. A missing template is still refused. Default: `false`.
---@field drop_missing? boolean

---A mod whose files the host has read itself, such as from a zip file.
---@class gambeson.Archive
---The mod's name.
---@field name string
---Each file's text, by its path in the mod: `{ ["init.lua"] = text }`.
---@field files table<string, string>

---What `world:mod` returns. The first five fields come from `mod.conf`.
---@class gambeson.ModInfo
---The mod's name.
---@field name string
---Its name for people.
---@field title string?
---Its version, as written.
---@field version string?
---Who made it.
---@field author string?
---What it does.
---@field description string?
---Where it was loaded from. Nil for a pack or an archive.
---@field path string?
---The mods that it needs.
---@field depends string[]
---The settings that it asked for, with the values that it got.
---@field settings gambeson.Settings

---One definition or patch among those that `world:describe` merged.
---@class gambeson.Layer
---A mod's name, "host" or "builtin".
---@field origin string
---"file:line", or "builtin".
---@field where string
---The fields that this layer set.
---@field fields table<string, any>

---Anything that can be hit. Handles to one actor are equal and work as table keys. Once it is destroyed, only `valid`, `id` and `name` can be read. From a hook or listener, `hit`, `kill`, `fall` and `land` are queued and return nil. Writing nil to a flag or a multiplier goes back to the template's value.
---@class gambeson.Actor
---Unique in its world, and kept by saves.
---@field id integer
---The name given at spawn, or else the template's.
---@field name string
---The template's name.
---@field template string
---False once it is destroyed or its world is closed.
---@field valid boolean
---True from its death until `revive`.
---@field dead boolean
---Changes whenever the actor, its vitals or its items do, so that a HUD knows when to redraw. Drain, regen, countdowns, `position` and a `try` leave it alone, and so does the destruction of another actor that it refers to. It may also change when nothing did. Mods cannot read it.
---@field revision integer
---Its vitals by name; nil for one that it lacks. `pairs` visits health first, then the others by name.
---@field vitals table<string, gambeson.Vital>
---Script state for this actor. A key that is not set here reads from its template's `data`.
---@field data gambeson.Data
---Its own stats, in place of its template's `stats`: `hero.own_stats.strength = 14`.
---@field own_stats gambeson.OwnStats
---The latest hit with a bone or a location (a point hit) that was not blocked.
---@field last_hit gambeson.LastHit?
---Its flinch from the latest point hit, for animation. Nil once it has recovered or died.
---@field reaction gambeson.Reaction?
---Short for `actor.vitals.health.value`. Nil if it has no health.
---@field health number
---Actors with the same team, in the same case, are teammates.
---@field team string?
---Who summoned it, and gets the credit for its kills. A circle of masters is refused. Nil once the master is destroyed.
---@field master gambeson.Actor?
---While it is true, `world:tick` passes the actor by: its periods, lifetimes, drain, regen and reaction wait. All else works on it as usual.
---@field paused boolean
---Used by `world:blast`. Reading gives a copy, so assign a whole vector to move the actor.
---@field position gambeson.VectorLike?
---It cannot die, though its health still falls to 0. Also reads true while an item grants it, and while dead. So to end a spell of it, write nil, and not a value that was read.
---@field invulnerable boolean
---Hits do nothing to it or its armor. Like `invulnerable`, it also reads true while an item grants it.
---@field immune boolean
---If false, hits skip the armor step.
---@field uses_armor boolean
---Multiplies hits on its health, after armor. Items multiply on top.
---@field damage_taken number
---Multiplies the damage that it deals. Items multiply on top.
---@field damage_dealt number
---Multiplies the healing that it receives, but not regen. Items multiply on top.
---@field healing number
local Actor = {}

---Runs a hit of one type ("generic" if none is named), or of several parts: `{ slash = 14, flame = 6 }`. Returns what the vital lost, and whether this hit killed. With a bone or a location it is a point hit.
---@param amount number
---@param type? string
---@param bone? string
---@param source? gambeson.Actor
---@return number dealt
---@return boolean killed
---@overload fun(self: gambeson.Actor, amount: number, type: string?, options: gambeson.HitOptions): number, boolean
---@overload fun(self: gambeson.Actor, parts: gambeson.Parts, bone?: string, source?: gambeson.Actor): number, boolean
---@overload fun(self: gambeson.Actor, parts: gambeson.Parts, options: gambeson.HitOptions): number, boolean
function Actor:hit(amount, type, bone, source) end

---Runs `hit` inside `world:try`, so that nothing changes, and returns the hit with its `steps` and `followups`. Printing it gives a table.
---@param amount number
---@param type? string
---@param bone? string
---@param source? gambeson.Actor
---@return gambeson.Hit hit
---@overload fun(self: gambeson.Actor, amount: number, type: string?, options: gambeson.HitOptions): gambeson.Hit
---@overload fun(self: gambeson.Actor, parts: gambeson.Parts, bone?: string, source?: gambeson.Actor): gambeson.Hit
---@overload fun(self: gambeson.Actor, parts: gambeson.Parts, options: gambeson.HitOptions): gambeson.Hit
function Actor:preview(amount, type, bone, source) end

---Adds `amount` to health, after its healing multipliers and `before_heal` hooks, up to a cap. It never lowers health, and does nothing for the dead.
---@param amount number
---@param options? gambeson.HealOptions
---@return number healed
function Actor:heal(amount, options) end

---Kills it, ignoring armor, immunity and `rescue` hooks. All the hooks of a killing hit fire, except `on_hit`. Does nothing if it is invulnerable. An actor without health has its first fatal vital emptied.
---@param options? gambeson.KillOptions
---@return boolean died
function Actor:kill(options) end

---Brings a dead actor back with its vitals at their start, or with that much health, and forgets who hurt it. Does nothing to the living.
---@param health? number
---@return boolean revived
function Actor:revive(health) end

---Hits it with the fall damage for that height, which its template's `fall` sets. The hit is of type `fell`, and has `data.height`.
---@param height number
---@return number dealt
---@return boolean killed
function Actor:fall(height) end

---A `fall` from the height `speed ^ 2 / (2 * world.gravity)`.
---@param speed number
---@return number dealt
---@return boolean killed
function Actor:land(speed) end

---Gives gear or an effect, or returns nil if it is refused. The steps are: check the `blocks` of the template and of held items, check for `locked` gear in the way, ask `accept` and `before_give`, remove items by `slot` and `blocks`, create or refill the item, and fire `on_give`. An item that removes itself in `on_give` is returned already invalid.
---@param name string
---@param options? gambeson.GiveOptions
---@return gambeson.Item? item
function Actor:give(name, options) end

---Its worn gear, oldest first. A label (a name or tag) selects the items for which `item:is(label)` is true.
---@param label? string
---@return gambeson.Item[] items
function Actor:items(label) end

---Like `items`, for its effects.
---@param label? string
---@return gambeson.Item[] effects
function Actor:effects(label) end

---Its oldest worn gear or effect with that name or tag, or its oldest of all. Nil if there is none.
---@param label? string
---@return gambeson.Item? item
function Actor:item(label) end

---The gear that it carries without wearing, in the order of its arrival. A label selects as in `items`.
---@param label? string
---@return gambeson.Item[] items
function Actor:stowed(label) end

---Its worn or stowed item with that `item.id`, or nil.
---@param id integer
---@return gambeson.Item? item
function Actor:find_item(id) end

---The item that it wears in that slot.
---@param slot string
---@return gambeson.Item? item
function Actor:slot(slot) end

---The armor that a hit of that type on that bone would meet, in absorbing order. `priority` hooks are called with a hit of amount 0.
---@param type? string
---@param bone? string
---@return gambeson.Item[] items
function Actor:armor(type, bone) end

---The stat with all that its items and effects add. An unknown stat is an error.
---@param name string
---@return number value
function Actor:stat(name) end

---Whether `label` is its template's name, one of that template's tags, or a template that it extends.
---@param label string
---@return boolean matches
function Actor:is(label) end

---Like `world:on`, for the events of this actor and its items only.
---@param event string
---@param listener fun(actor: gambeson.Actor, data: gambeson.Data)
---@return fun(): boolean stop
---@overload fun(self: gambeson.Actor, event: "hit", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "damage", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "deal", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "death", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "kill", listener: fun(actor: gambeson.Actor, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "empty", listener: fun(actor: gambeson.Actor, vital: string)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "heal", listener: fun(actor: gambeson.Actor, amount: number, heal: gambeson.Heal)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "overheal", listener: fun(actor: gambeson.Actor, amount: number, heal: gambeson.Heal)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "revive", listener: fun(actor: gambeson.Actor)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "spawn", listener: fun(actor: gambeson.Actor)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "impact", listener: fun(item: gambeson.Item, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "break", listener: fun(item: gambeson.Item, hit: gambeson.Hit)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "give", listener: fun(item: gambeson.Item, previous_charge?: number, equipped?: boolean)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "tick", listener: fun(item: gambeson.Item)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "remove", listener: fun(item: gambeson.Item, why: gambeson.RemoveReason)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "destroy", listener: fun(actor: gambeson.Actor)): fun(): boolean
---@overload fun(self: gambeson.Actor, event: "refuse", listener: fun(actor: gambeson.Actor, name: string, why: string, by: string)): fun(): boolean
function Actor:on(event, listener) end

---The actor with its vitals, items, data, stats and timers, as a binary string for `world:import`. References to other actors are left out. Mods cannot call it.
---@return string bytes
function Actor:export() end

---Advances time for this actor alone, paused or not, as `world:tick` would. `world.time` and the assist window do not move.
---@param seconds number
function Actor:tick(seconds) end

---Removes it and its items from the world. No hook runs, but listeners hear `destroy`. From a hook or listener, it waits for the hits that are running or queued from it.
function Actor:destroy() end

---A name, data, stats, and any writable field of the actor.
---@class gambeson.SpawnOptions
---The name for `world:find`. It need not be unique.
---@field name? string
---Copied into `actor.data`.
---@field data? gambeson.DataFields
---Copied into `actor.own_stats`.
---@field stats? table<string, number>
---Sets `actor.health`.
---@field health? number
---Sets `actor.team`.
---@field team? string
---Sets `actor.master`.
---@field master? gambeson.Actor
---Sets `actor.paused`.
---@field paused? boolean
---Sets `actor.position`.
---@field position? gambeson.VectorLike
---Sets `actor.invulnerable`.
---@field invulnerable? boolean
---Sets `actor.immune`.
---@field immune? boolean
---Sets `actor.uses_armor`.
---@field uses_armor? boolean
---Sets `actor.damage_taken`.
---@field damage_taken? number
---Sets `actor.damage_dealt`.
---@field damage_dealt? number
---Sets `actor.healing`.
---@field healing? number

---Healing stops at the actor's max health unless a cap is given.
---@class gambeson.HealOptions
---Where healing stops, below or above the max.
---@field cap? number
---The healer, for hooks and listeners to read.
---@field source? gambeson.Actor
---The potion or spell, for hooks and listeners to read.
---@field item? gambeson.Item

---One healing, as `before_heal`, `on_heal` and `on_overheal` receive it.
---@class gambeson.Heal
---Who is healed.
---@field target gambeson.Actor
---The healer.
---@field source gambeson.Actor?
---The item that it came from: one named by the caller, or an effect that ticks.
---@field item gambeson.Item?
---The amount that the caller gave.
---@field raw number
---The current amount, after multipliers and hooks and before the cap.
---@field amount number
---What health gained.
---@field healed number
---What the cap cut off.
---@field overheal number

---They fill in the hit that death hooks and listeners receive.
---@class gambeson.KillOptions
---The damage type. Default: `"generic"`.
---@field type? string
---The actor that gets credit for the kill.
---@field source? gambeson.Actor

---An actor's vital, such as `actor.vitals.stamina`. The dead ignore `add`, `remove` and writes to `value`. Writing nil to another writable field goes back to the definition's value.
---@class gambeson.Vital
---The vital's name.
---@field name string
---False once its actor is gone.
---@field valid boolean
---Whether the actor dies when it is emptied.
---@field fatal boolean
---Writing it skips multipliers and may exceed `max`. Writing 0 to a fatal vital also runs `actor:kill`.
---@field value number
---Includes the `max_bonus` and `max_scale` of held items, and reads back as written: with a bonus of 50, writing 200 leaves 150 once the item is gone. Lowering it, or patching it, leaves `value` as it is.
---@field max number
---Lost per second.
---@field drain number
---Gained per second.
---@field regen number
---Stops the drain while true.
---@field drain_paused boolean
local Vital = {}

---Adds `amount` times the `recovery_scale` of held items, up to `max`. On health it is `actor:heal`.
---@param amount number
---@return number added
function Vital:add(amount) end

---Subtracts, down to 0. On a fatal vital this is a `generic` hit that skips the steps between the gate and `damage_taken`, so armor does not apply. From a hook it is queued like any hit.
---@param amount number
---@return number removed
function Vital:remove(amount) end

---What `actor.last_hit` reads as: a plain table.
---@class gambeson.LastHit
---The bone that was hit.
---@field bone string?
---The direction in which the hit travelled.
---@field direction gambeson.Vector?
---Where it landed.
---@field location gambeson.Vector?

---What `actor.reaction` reads as: a plain table for the game's animation, to be read again each frame.
---@class gambeson.Reaction
---The bone that was hit.
---@field bone string?
---The direction in which the hit travelled.
---@field direction gambeson.Vector?
---Where it landed.
---@field location gambeson.Vector?
---The bone's region.
---@field region string?
---`hit.impulse`, plus the final amount times the template's `impulse_per_damage`.
---@field impulse number
---Falls in a straight line from 1 to 0 as the body recovers.
---@field weight number

---Gear or an effect that an actor holds. Handles to one item are equal and work as table keys. A removed item can be read in `on_remove`, and until the hit that removed it and the queued hits that name it have ended; after that, only `valid` and `name` can.
---@class gambeson.Item
---Unique in its world, and kept by saves and by `move`.
---@field id integer
---Its definition's name.
---@field name string
---Who holds it.
---@field owner gambeson.Actor
---Who gave it, and is credited with its `tick_damage`. Nil once that actor is destroyed.
---@field source gambeson.Actor?
---False once it is removed.
---@field valid boolean
---Whether it was defined by `world:effect`.
---@field is_effect boolean
---Whether it is carried without being worn. A stowed item keeps its state, has no effect, and its timers wait.
---@field stowed boolean
---The lifetime that `remaining` counts down from, for drawing a bar.
---@field duration number?
---Script state for this item. A key that is not set here reads from its definition's `data`.
---@field data gambeson.Data
---Its own stats, in place of its definition's `stats`: `sword.own_stats.strength = 3`.
---@field own_stats gambeson.OwnStats
---The armor points that it has left, or nil if it never wears out. Writing 0 does not break it.
---@field charge number
---Its definition's `charge`, unless written. Writing nil goes back to that.
---@field max_charge number
---The percentage that it absorbs: its definition's number or map, unless a number is written. Writing nil goes back to the definition's.
---@field absorption number|table<string, number>
---Its definition's, unless written; nil while a hook decides it. Writing nil goes back to the definition's.
---@field priority number
---How many times its multipliers, bonuses and periods count: 1 to a million.
---@field stacks integer
---The seconds until `world:tick` removes it, or nil if it never expires.
---@field remaining number
---Its definition's, unless written, so that a poison can keep its caster's strength. Writing nil goes back to the definition's.
---@field tick_damage number?
---Its definition's, unless written. Writing nil goes back to the definition's.
---@field tick_heal number?
---Its definition's period, unless written; an item without one cannot be given one. The running period keeps the share that has passed. Writing nil goes back to the definition's.
---@field every number?
---For gear: its definition's, unless written. Writing nil goes back to the definition's.
---@field locked boolean?
local Item = {}

---Whether `label` is its name, one of its tags, or something that it extends.
---@param label string
---@return boolean matches
function Item:is(label) end

---Absorbs from `amount` as plain armor does, paying with charge, and returns what gets through. `percent` stands in for its `absorption`. During a hit on its owner, that hit's type and penetration apply.
---@param amount number
---@param percent? number
---@return number left
function Item:soak(amount, percent) end

---Lowers its charge, and breaks it at 0 as soaking does. Use it for durability that goes by the hit.
---@param points number
function Item:spend(points) end

---Takes it from its owner at once, and fires `on_remove` with "removed" unless it was stowed.
function Item:remove() end

---Takes worn gear off and keeps it in `actor:stowed()`, unless it is `locked`. Fires `on_remove` with "stowed". Effects cannot be stowed.
---@return boolean stowed
function Item:stow() end

---Puts stowed gear on, with the checks of a give, and returns false if that is refused. Gear that a give would remove or refill is stowed instead. Fires `on_give(item, nil, true)`. From a hook or listener it is queued, and returns nil.
---@return boolean? equipped
function Item:equip() end

---Stows it and hands it to that actor. Returns false if it is worn and `locked`. A chest, or the ground, is an actor without vitals. From a hook or listener it is queued, and returns nil.
---@param actor gambeson.Actor
---@return boolean? moved
function Item:move(actor) end

---A give or equip, as `before_give` receives it.
---@class gambeson.Give
---Who would hold the item.
---@field target gambeson.Actor
---The item's definition.
---@field name string
---Who gives it.
---@field source gambeson.Actor?
---In an equip: the stowed item. `duration` and `stacks` are then its, and read only.
---@field item gambeson.Item?
---The lifetime that the options or the definition ask for. A write acts as passing that option.
---@field duration number?
---What the options ask for, or 1. A write acts as passing that option.
---@field stacks integer
local Give = {}

---As `item:is`.
---@param label string
---@return boolean matches
function Give:is(label) end

---When the actor already holds the item, the options are merged into the held one, as each entry says. With `stacking = "ignore"` they are not used.
---@class gambeson.GiveOptions
---Its lifetime in seconds, in place of the definition's. A second give keeps the longer time left.
---@field duration? number
---Becomes `item.source`, also on a second give.
---@field source? gambeson.Actor
---Makes a new item among `actor:stowed()`. That fires nothing, and only the limit refuses it. Default: `false`.
---@field stowed? boolean
---Copied into `item.data`. A second give keeps the other keys.
---@field data? gambeson.DataFields
---Copied into `item.own_stats`. A second give keeps the other stats.
---@field stats? table<string, number>
---The armor points that it brings. A second give keeps the larger charge.
---@field charge? number
---Like `duration`, and used in its place if both are given.
---@field remaining? number
---Its stacks, up to `max_stacks`. On a second give they are added to those held if `stacking` is "stack", where the default is 1. With "refill" they replace those held.
---@field stacks? integer
---Sets `item.max_charge`.
---@field max_charge? number
---Sets `item.absorption`.
---@field absorption? number
---Sets `item.priority`.
---@field priority? number
---Sets `item.tick_damage`.
---@field tick_damage? number
---Sets `item.tick_heal`.
---@field tick_heal? number
---Sets `item.every`.
---@field every? number
---Sets `item.locked`.
---@field locked? boolean

---What hooks and listeners receive, and what `actor:preview` returns. A script may keep a hit: it stays readable, and is never reused. Only `attack` and `before_armor` hooks may write its writable fields. In a hit of several parts, `type`, `impulse` and both penetrations read as the first part's, and a write sets every part's.
---@class gambeson.Hit
---Who is hit.
---@field target gambeson.Actor
---The attacker. Nil if there is none, or once that actor is destroyed.
---@field source gambeson.Actor?
---Who gets the credit: the top of the source's chain of masters, or the source itself if it has none.
---@field credit gambeson.Actor?
---The item that it came from: a weapon named by the caller, or an effect that ticks.
---@field item gambeson.Item?
---The damage type. Writing it also sets the vital, penetration and bypass to that type's.
---@field type string
---The vital that it subtracts from.
---@field vital string
---The percentage of each armor's `absorption` and `reduction` that it ignores.
---@field penetration number
---The points of armor's `reduction` that it ignores.
---@field flat_penetration number
---The current amount, in total. A hook changes it by returning a new one.
---@field amount number
---The total that the caller gave.
---@field raw number
---A copy of its parts, in the order in which they are dealt. An ordinary hit has one.
---@field parts gambeson.Part[]
---The bone that was hit.
---@field bone string?
---That bone's region in the target's skeleton.
---@field region string?
---The direction in which it travels.
---@field direction gambeson.Vector?
---Where it lands.
---@field location gambeson.Vector?
---The strength of the target's flinch.
---@field impulse number
---What the caller and the hooks note on this hit. Read only once the hit has finished.
---@field data gambeson.Data
---0 for a hit from the game or a timer. A follow-up, which a hook queued, is one deeper than its cause.
---@field depth integer
---What armor has taken off.
---@field absorbed number
---What the vital lost.
---@field dealt number
---How much the final amount exceeded what the vital held.
---@field overkill number
---What the vital held afterwards.
---@field left number
---Why it stopped at the gate, if it did: "immune", "team", or the name that an `avoid` hook returned.
---@field blocked string?
---Whether a `rescue` hook saved the target.
---@field rescued boolean
---The name of the definition whose `rescue` hook saved the target.
---@field rescued_by string?
---Whether the target died of it.
---@field killed boolean
---On a kill: `credit`, or without one the last other actor to deal damage within `world.assist_window`.
---@field killer gambeson.Actor?
---On a kill: the others who dealt damage within that window, latest first.
---@field assists gambeson.Actor[]
---The trace: every change to the amount, and every piece of armor that was reached. Nil unless it is a preview or `world.trace` is on.
---@field steps gambeson.Step[]
---The held armor that has no step, oldest first. Nil where `steps` is.
---@field skipped gambeson.SkippedArmor[]
---In a preview: every hit that followed from this one, in order. Otherwise empty.
---@field followups gambeson.Hit[]
local Hit = {}

---Whether its type, or that of any part, is `type` or extends it.
---@param type string
---@return boolean matches
function Hit:is(type) end

---The current amount of the parts that are of that type or extend it, or 0.
---@param type string
---@return number amount
function Hit:amount_of(type) end

---All but `bypass` and `team` become the hit's field of the same name.
---@class gambeson.HitOptions
---Selects the skeleton's multiplier, and the armor that covers it.
---@field bone? string
---The attacker. Its team, multipliers and `attack` hooks apply, and it gets credit for a kill.
---@field source? gambeson.Actor
---The weapon, for hooks to read.
---@field item? gambeson.Item
---The direction in which the hit travels.
---@field direction? gambeson.VectorLike
---Where it lands.
---@field location? gambeson.VectorLike
---In place of the damage type's.
---@field impulse? number
---In place of the damage type's.
---@field penetration? number
---In place of the damage type's.
---@field flat_penetration? number
---Steps to skip, in addition to those that the damage type skips.
---@field bypass? gambeson.Bypass[]
---Friendly fire is judged by this team in place of the source's, even without a source. A source still hurts itself.
---@field team? string
---Anything else that hooks should know.
---@field data? gambeson.DataFields

---One entry of `hit.parts`: the share of a hit that has one damage type.
---@class gambeson.Part
---Its damage type.
---@field type string
---Its current amount.
---@field amount number
---What the vital lost to it.
---@field dealt number

---One entry of `hit.steps`. Each starts at the amount where the one before it ended.
---@class gambeson.Step
---The name of the step.
---@field step string
---The definition that acted (for `offense` and `defense`, the stat), or "friendly_fire".
---@field by string
---The mod that made that definition, or "host" or "builtin".
---@field origin string
---The total going in.
---@field before number
---The total coming out.
---@field after number
---The charge that it cost.
---@field spent number
---Whether that was the last of the item's charge.
---@field broke boolean
---In an `armor` step: the priority by which the piece was sorted.
---@field priority number?
---In a hit of several parts: those that this step changed.
---@field parts gambeson.StepPart[]?

---One entry of `hit.skipped`: a piece of armor that sat the hit out.
---@class gambeson.SkippedArmor
---The piece's definition.
---@field by string
---The mod that made that definition, or "host" or "builtin".
---@field origin string
---The first that applies of "blocked" (the hit was), "uses_armor", "covers", "bypass", "priority" (its hook returned nothing) and "unreached" (nothing was left of the hit, or the piece was removed meanwhile).
---@field why string

---One entry of a step's `parts`.
---@class gambeson.StepPart
---The part's damage type.
---@field type string
---Its amount going in.
---@field before number
---Its amount coming out.
---@field after number

---An actor has the vitals that its template lists. The built-in `health` has a max of 100 and is fatal.
---@class gambeson.VitalFields
---For people and tools to read.
---@field description? false|string
---Anything else, such as an icon or a display name, which `world:describe` returns. On a template, item or effect it is also the default for `actor.data` or `item.data`.
---@field data? false|gambeson.DataFields
---Inherits the fields of another definition of the same kind; items and effects count as one kind. Maps merge by key at every depth, while lists and hooks are replaced. `false` clears an inherited field or key, except in a boolean field and in `data`, where it is an ordinary value.
---@field extends? false|string
---Its earlier names. Saves and exports that name one of them open as this definition. It is not inherited.
---@field formerly? false|string[]
---Where healing and regen stop. Default: `100`.
---@field max? false|number
---The value at spawn and revival. If not given, the vital starts at its max, with the bonuses of the template's items, unless the spawn's options or a hook changed it.
---@field start? false|number
---Whether the actor dies when it is emptied. Default: `false`.
---@field fatal? boolean
---Lost per second, ignoring damage multipliers and immunity. Draining fires no hit hooks. If it empties a fatal vital, a `generic` hit of amount 0 runs from the death step on. An invulnerable actor is spared until it is vulnerable again. Default: `0`.
---@field drain? false|number
---Gained per second. Default: `0`.
---@field regen? false|number
---The seconds that regen waits after a hit, `remove` or drain. At 0, drain and regen run together. Default: `0`.
---@field regen_delay? false|number
---Whether the drain starts paused. Default: `false`.
---@field drain_paused? boolean

---A type also counts as each type that it extends. In a map by type, such as `resist`, the entry of its nearest ancestor applies. Built in are `generic`, `fell`, and `drowned`, which bypasses armor. It also takes hooks.
---@class gambeson.DamageTypeFields
---For people and tools to read.
---@field description? false|string
---Anything else, such as an icon or a display name, which `world:describe` returns. On a template, item or effect it is also the default for `actor.data` or `item.data`.
---@field data? false|gambeson.DataFields
---Inherits the fields of another definition of the same kind; items and effects count as one kind. Maps merge by key at every depth, while lists and hooks are replaced. `false` clears an inherited field or key, except in a boolean field and in `data`, where it is an ordinary value.
---@field extends? false|string
---Its earlier names. Saves and exports that name one of them open as this definition. It is not inherited.
---@field formerly? false|string[]
---The steps of a hit that this type skips.
---@field bypass? false|gambeson.Bypass[]
---The percentage of each armor's `absorption` and `reduction` that it ignores. Default: `0`.
---@field penetration? false|number
---The points of armor's `reduction` that it ignores. They are used up on the way: 8 passes a 6, and halves the 4 behind it. Default: `0`.
---@field flat_penetration? false|number
---No flat defense or `reduction` takes a part of this type below this amount. Default: `0`.
---@field min_damage? false|number
---The source's stats that raise the damage, in order. They apply in the attack step, after the multipliers and before the hooks.
---@field offense? false|gambeson.OffenseFields[]
---The target's stats that lower the damage, in order. They apply at the end of the resist step, and are bypassed with it.
---@field defense? false|gambeson.DefenseFields[]
---The vital that it subtracts from. Default: `"health"`.
---@field vital? false|string
---The strength of the target's flinch: see `actor.reaction`. Default: `0`.
---@field impulse? false|number
---At the end of the gate. The first hook to return a name, such as "dodged", ends the hit with `hit.blocked` set to it. It is not asked for an effect's periods, falls, `vital:remove`, drain or `kill`.
---@field avoid? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): string|false|nil
---On the source, after its multipliers and `offense`. Returns the new damage. A number is the new total, which the parts share in proportion; below 0 counts as 0. A map, `{ flame = 16 }`, sets the amount of each type that it names, adding a part if there is none. A list replaces the parts.
---@field attack? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---After the bone's multiplier and before resistance. Returns the new damage, as `attack` does.
---@field before_armor? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---Just before the vital is lowered. Returns the new damage, as `attack` does, but cannot add a type.
---@field after_armor? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---The hit is about to kill. The first hook to return a value above 0 sets the vital to that value, and the actor lives. Calling `heal` here does not prevent the death.
---@field rescue? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|false|nil
---A hit has landed, even one that was blocked or wholly absorbed.
---@field on_hit? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---A hit has dealt more than 0.
---@field on_damage? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---On the source: its hit has dealt more than 0.
---@field on_deal? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---The actor has died. It fires once per life.
---@field on_death? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---On the killer: the hit's target has died.
---@field on_kill? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---A vital has reached 0, and was not rescued.
---@field on_empty? false|fun(actor: gambeson.Actor, vital: string)

---With v as the source's stat, the damage is multiplied by `(100 + v) / 100`.
---@class gambeson.OffenseFields
---The stat's name.
---@field stat string
---Adds v points instead. Default: `false`.
---@field flat? boolean

---With v as the target's stat, v percent of the damage is taken off. Below 0 it is a weakness. With `half`, `half_per_damage` or `flat`, a v above 0 is first lowered by the hit's `penetration` percent and then by its `flat_penetration`, down to 0.
---@class gambeson.DefenseFields
---The stat's name.
---@field stat string
---The largest percentage that is taken off. Default: `100`.
---@field cap? number
---Gives diminishing returns: `v / (k + abs(v))` is taken off, where k is `half + half_per_damage * amount`. So a stat of k halves the damage.
---@field half? number
---Makes the stat count for less against large hits: see `half`.
---@field half_per_damage? number
---Takes v points off instead. Default: `false`.
---@field flat? boolean

---A number on every actor, such as strength or armor. `actor:stat` adds the base, the actor's own value and each held item's, multiplies by each `stat_scale`, and keeps the result from `min` to `max`.
---@class gambeson.StatFields
---For people and tools to read.
---@field description? false|string
---Anything else, such as an icon or a display name, which `world:describe` returns. On a template, item or effect it is also the default for `actor.data` or `item.data`.
---@field data? false|gambeson.DataFields
---Inherits the fields of another definition of the same kind; items and effects count as one kind. Maps merge by key at every depth, while lists and hooks are replaced. `false` clears an inherited field or key, except in a boolean field and in `data`, where it is an ordinary value.
---@field extends? false|string
---Its earlier names. Saves and exports that name one of them open as this definition. It is not inherited.
---@field formerly? false|string[]
---What every actor starts from. Default: `0`.
---@field base? false|number
---With "max" or "min", the largest or smallest of the base and the given values is used in place of their sum, and stacks do not count. Default: `"sum"`.
---@field combine? false|"sum"|"max"|"min"
---The least that the result can be.
---@field min? false|number
---The most that the result can be.
---@field max? false|number

---A template names its skeleton.
---@class gambeson.SkeletonFields
---For people and tools to read.
---@field description? false|string
---Anything else, such as an icon or a display name, which `world:describe` returns. On a template, item or effect it is also the default for `actor.data` or `item.data`.
---@field data? false|gambeson.DataFields
---Inherits the fields of another definition of the same kind; items and effects count as one kind. Maps merge by key at every depth, while lists and hooks are replaced. `false` clears an inherited field or key, except in a boolean field and in `data`, where it is an ordinary value.
---@field extends? false|string
---Its earlier names. Saves and exports that name one of them open as this definition. It is not inherited.
---@field formerly? false|string[]
---Multipliers by bone: `{ head = 5 }`. A bone that is not listed counts as 1, with one warning.
---@field bones? false|table<string, number|false>
---Named groups of bones, for `covers` and for reactions: `{ legs = { "thigh_l", "thigh_r" } }`.
---@field regions? false|table<string, string[]|false>

---Gear and effects share one namespace and the same fields and hooks. The effects that an actor has when its `on_empty` or `on_death` hooks begin end after the death hooks. The dead can be given both, and their timers run.
---@class gambeson.ItemFields
---For people and tools to read.
---@field description? false|string
---Anything else, such as an icon or a display name, which `world:describe` returns. On a template, item or effect it is also the default for `actor.data` or `item.data`.
---@field data? false|gambeson.DataFields
---Inherits the fields of another definition of the same kind; items and effects count as one kind. Maps merge by key at every depth, while lists and hooks are replaced. `false` clears an inherited field or key, except in a boolean field and in `data`, where it is an ordinary value.
---@field extends? false|string
---Its earlier names. Saves and exports that name one of them open as this definition. It is not inherited.
---@field formerly? false|string[]
---The percentage of a hit that it absorbs, or a map by type: `{ burned = 90, default = 50 }`.
---@field absorption? false|number|table<string, number|false>
---The points that it takes off each part of a hit, or a map by type. Its `absorption` then takes a share of the rest, and its charge pays for both.
---@field reduction? false|number|table<string, number|false>
---The armor points that a new item starts with. Without it, the item never wears out.
---@field charge? false|number
---The charge spent per point absorbed. Above 0. Default: `1`.
---@field cost? false|number
---Whether it is removed when a hit takes the last of its charge. Default: `true`.
---@field breakable? boolean
---Armor with a higher priority absorbs first. As a hook it sees the hit before any armor, and returns the priority, or nil to leave the item out of this hit. Default: `0`.
---@field priority? false|number|fun(item: gambeson.Item, hit: gambeson.Hit): number|false|nil
---Damage types that it stops wholly and at no cost. `generic` cannot be one.
---@field protects? false|string[]
---If given, it absorbs only hits on these bones or regions. "no_bone" stands for hits without a bone.
---@field covers? false|string[]
---Whether it absorbs even hits whose type bypasses armor. Default: `false`.
---@field ignore_bypass? boolean
---If true, neither kind of penetration lowers its `absorption` or `reduction`. Default: `false`.
---@field ignore_penetration? boolean
---Rounds the amount that it absorbs. Default: `"none"`.
---@field rounding? false|gambeson.Rounding
---Multiplies hits on its owner's health after armor, once per stack. Default: `1`.
---@field damage_taken? false|number
---Multiplies the damage that its owner deals, once per stack. Default: `1`.
---@field damage_dealt? false|number
---Multiplies the healing that its owner receives, once per stack. Default: `1`.
---@field healing? false|number
---Added to its owner's max, by vital and once per stack: `{ health = 50 }`. It may be negative. See how a max changes.
---@field max_bonus? false|table<string, number|false>
---Multiplies its owner's max, after the bonuses, by vital and once per stack: `{ health = 1.5 }`.
---@field max_scale? false|table<string, number|false>
---Multiplies its owner's drain, by vital and once per stack.
---@field drain_scale? false|table<string, number|false>
---Multiplies its owner's healing, `add` and regen, by vital and once per stack.
---@field recovery_scale? false|table<string, number|false>
---Added to its owner's stats, once per stack: `{ armor = 40 }`. They may be negative.
---@field stats? false|table<string, number|false>
---Multiplies its owner's stats, once per stack: `{ armor = 1.2 }`.
---@field stat_scale? false|table<string, number|false>
---Like a template's `resist`, while the item is held. Resistances apply one after another, and each counts once however many stacks there are.
---@field resist? false|table<string, number|false>
---Makes its owner immune while it is held. Default: `false`.
---@field immune? boolean
---Makes its owner invulnerable while it is held. Default: `false`.
---@field invulnerable? boolean
---Labels of your choice, for `item:is`, `actor:items` and `blocks`.
---@field tags? false|string[]
---Names or tags. Giving this item removes matching items, and they are refused while it is held. If the item itself matches, a second give is refused too.
---@field blocks? false|string[]
---For gear: while a living actor wears it, it cannot be stowed, moved or displaced. `item:remove`, breaking and expiry still take it. Default: `false`.
---@field locked? boolean
---An equipment slot, such as "head". Giving this item removes any other item in that slot.
---@field slot? false|string
---What giving it again does. "refill" renews the held item: see the options of give. "stack" also adds a stack. "separate" makes another item. "ignore" returns the held item unchanged. Default: `"refill"`.
---@field stacking? false|"refill"|"stack"|"separate"|"ignore"
---Gives each source its own copy: `stacking` looks only at the held item with the same source. A copy whose source is gone matches no give. Default: `false`.
---@field per_source? boolean
---The most stacks that gives can add up to.
---@field max_stacks? false|integer
---Its lifetime in seconds, at least 0.001. Without it, it never expires.
---@field duration? false|number
---The seconds between its periods, at least 0.001. They count from the first give, and a refill does not restart them. Each period runs `tick_damage`, `tick_heal` and `on_tick`, in that order. A period that falls on the end of the lifetime, or within a microsecond after it, still runs.
---@field every? false|number
---Damage to its owner each period, per stack. The hit skips the attack step. Its `item` is this item, and its `source` is the item's source. It is friendly fire if the owner is on the source's team, or on the team that the source had at the give.
---@field tick_damage? false|number
---The damage type of `tick_damage`; `generic` if not given.
---@field tick_type? false|string
---Heals its owner each period, per stack. The heal's `item` is this item, and its `source` is the item's source.
---@field tick_heal? false|number
---At the end of the gate. The first hook to return a name, such as "dodged", ends the hit with `hit.blocked` set to it. It is not asked for an effect's periods, falls, `vital:remove`, drain or `kill`.
---@field avoid? false|fun(item: gambeson.Item, hit: gambeson.Hit): string|false|nil
---On the source, after its multipliers and `offense`. Returns the new damage. A number is the new total, which the parts share in proportion; below 0 counts as 0. A map, `{ flame = 16 }`, sets the amount of each type that it names, adding a part if there is none. A list replaces the parts.
---@field attack? false|fun(item: gambeson.Item, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---After the bone's multiplier and before resistance. Returns the new damage, as `attack` does.
---@field before_armor? false|fun(item: gambeson.Item, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---Just before the vital is lowered. Returns the new damage, as `attack` does, but cannot add a type.
---@field after_armor? false|fun(item: gambeson.Item, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---The hit is about to kill. The first hook to return a value above 0 sets the vital to that value, and the actor lives. Calling `heal` here does not prevent the death.
---@field rescue? false|fun(item: gambeson.Item, hit: gambeson.Hit): number|false|nil
---A hit has landed, even one that was blocked or wholly absorbed.
---@field on_hit? false|fun(item: gambeson.Item, hit: gambeson.Hit)
---A hit has dealt more than 0.
---@field on_damage? false|fun(item: gambeson.Item, hit: gambeson.Hit)
---On the source: its hit has dealt more than 0.
---@field on_deal? false|fun(item: gambeson.Item, hit: gambeson.Hit)
---The actor has died. It fires once per life.
---@field on_death? false|fun(item: gambeson.Item, hit: gambeson.Hit)
---On the killer: the hit's target has died.
---@field on_kill? false|fun(item: gambeson.Item, hit: gambeson.Hit)
---A vital has reached 0, and was not rescued.
---@field on_empty? false|fun(item: gambeson.Item, vital: string)
---After the healing multipliers and before the cap, at full health too. Returns the new amount.
---@field before_heal? false|fun(item: gambeson.Item, heal: gambeson.Heal): number|false|nil
---The holder's say in a give or equip, after `accept` and before anything is displaced. The first hook to return a name, such as "negated", refuses it. It is not asked for a give that is stowed, or that `stacking` ignores.
---@field before_give? false|fun(item: gambeson.Item, give: gambeson.Give): string|false|nil
---The actor has been healed by that much, which is more than 0; not by regen or a write.
---@field on_heal? false|fun(item: gambeson.Item, amount: number, heal: gambeson.Heal)
---The cap has cut that much off a heal. It fires after `on_heal`.
---@field on_overheal? false|fun(item: gambeson.Item, amount: number, heal: gambeson.Heal)
---The actor has been revived.
---@field on_revive? false|fun(item: gambeson.Item)
---The actor has been spawned, and holds its template's items.
---@field on_spawn? false|fun(item: gambeson.Item)
---Replaces the item's `absorption`. Returns the damage that gets through, which is kept between 0 and `hit.amount`. Nil lets it all through. Call `item:soak` to apply the `absorption`.
---@field absorb? false|fun(item: gambeson.Item, hit: gambeson.Hit): number|false|nil
---A hit has reached the item as armor. It does not fire if the type bypasses armor, or if a script has removed the item.
---@field on_impact? false|fun(item: gambeson.Item, hit: gambeson.Hit)
---Soaking or `item:spend` has taken the last of its charge. `hit` is nil if that was outside a hit.
---@field on_break? false|fun(item: gambeson.Item, hit: gambeson.Hit)
---The item has been given. `previous_charge` is nil for a new one, and 0 on a refill of one without charge. `equipped` is true if `item:equip` brought it, which tells that from a first pickup.
---@field on_give? false|fun(item: gambeson.Item, previous_charge?: number, equipped?: boolean)
---One of the item's periods (`every`) has ended.
---@field on_tick? false|fun(item: gambeson.Item)
---The item has been removed or stowed. After a removal its `valid` is false, but its other fields can still be read.
---@field on_remove? false|fun(item: gambeson.Item, why: gambeson.RemoveReason)
---Returning false refuses the give.
---@field accept? false|fun(actor: gambeson.Actor): boolean|nil

---What `world:spawn` makes an actor from. It also takes hooks.
---@class gambeson.TemplateFields
---For people and tools to read.
---@field description? false|string
---Anything else, such as an icon or a display name, which `world:describe` returns. On a template, item or effect it is also the default for `actor.data` or `item.data`.
---@field data? false|gambeson.DataFields
---Inherits the fields of another definition of the same kind; items and effects count as one kind. Maps merge by key at every depth, while lists and hooks are replaced. `false` clears an inherited field or key, except in a boolean field and in `data`, where it is an ordinary value.
---@field extends? false|string
---Its earlier names. Saves and exports that name one of them open as this definition. It is not inherited.
---@field formerly? false|string[]
---Its vitals, each with the fields that differ from the vital's definition: `{ health = { max = 150 }, stamina = {} }`. Health is there unless `health = false`.
---@field vitals? false|table<string, gambeson.VitalFields|false>
---The name of its skeleton. Without one, every bone multiplies by 1.
---@field skeleton? false|string
---Its stats, on top of each stat's `base`: `{ strength = 12 }`. They may be negative.
---@field stats? false|table<string, number|false>
---Gear and effects that are given at spawn, in order.
---@field items? false|string[]
---Actors with the same team, in the same case, are teammates.
---@field team? false|string
---Labels of your choice, for `actor:is` and `world:actors`.
---@field tags? false|string[]
---If false, hits skip the armor step. Default: `true`.
---@field uses_armor? boolean
---Which armor of equal priority absorbs first. Default: `"unreal"`.
---@field armor_ties? false|gambeson.ArmorTies
---Hits do nothing to it or its armor. Default: `false`.
---@field immune? boolean
---It cannot die, though its health still falls to 0. Default: `false`.
---@field invulnerable? boolean
---The percentage taken off before armor, by type: `{ burned = 50, default = 10 }`. Below 0 is a weakness.
---@field resist? false|table<string, number|false>
---Multiplies hits on its health, after armor. Default: `1`.
---@field damage_taken? false|number
---Multiplies the damage that it deals. Default: `1`.
---@field damage_dealt? false|number
---Multiplies the healing that it receives. Default: `1`.
---@field healing? false|number
---Names or tags of items that it refuses.
---@field blocks? false|string[]
---Rounds a hit on this actor on entry, and after every multiplier, hook result and piece of armor. Default: `"none"`.
---@field rounding? false|gambeson.Rounding
---A curve from height to damage, or a hook that returns the amount. Without it, falls do nothing.
---@field fall? false|gambeson.FallFields|fun(actor: gambeson.Actor, height: number, speed: number): number|false|nil
---If given, a hit with a bone or a location sets `actor.reaction`.
---@field reaction? false|gambeson.ReactionFields
---At the end of the gate. The first hook to return a name, such as "dodged", ends the hit with `hit.blocked` set to it. It is not asked for an effect's periods, falls, `vital:remove`, drain or `kill`.
---@field avoid? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): string|false|nil
---On the source, after its multipliers and `offense`. Returns the new damage. A number is the new total, which the parts share in proportion; below 0 counts as 0. A map, `{ flame = 16 }`, sets the amount of each type that it names, adding a part if there is none. A list replaces the parts.
---@field attack? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---After the bone's multiplier and before resistance. Returns the new damage, as `attack` does.
---@field before_armor? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---Just before the vital is lowered. Returns the new damage, as `attack` does, but cannot add a type.
---@field after_armor? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---The hit is about to kill. The first hook to return a value above 0 sets the vital to that value, and the actor lives. Calling `heal` here does not prevent the death.
---@field rescue? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|false|nil
---A hit has landed, even one that was blocked or wholly absorbed.
---@field on_hit? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---A hit has dealt more than 0.
---@field on_damage? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---On the source: its hit has dealt more than 0.
---@field on_deal? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---The actor has died. It fires once per life.
---@field on_death? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---On the killer: the hit's target has died.
---@field on_kill? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---A vital has reached 0, and was not rescued.
---@field on_empty? false|fun(actor: gambeson.Actor, vital: string)
---After the healing multipliers and before the cap, at full health too. Returns the new amount.
---@field before_heal? false|fun(actor: gambeson.Actor, heal: gambeson.Heal): number|false|nil
---The holder's say in a give or equip, after `accept` and before anything is displaced. The first hook to return a name, such as "negated", refuses it. It is not asked for a give that is stowed, or that `stacking` ignores.
---@field before_give? false|fun(actor: gambeson.Actor, give: gambeson.Give): string|false|nil
---The actor has been healed by that much, which is more than 0; not by regen or a write.
---@field on_heal? false|fun(actor: gambeson.Actor, amount: number, heal: gambeson.Heal)
---The cap has cut that much off a heal. It fires after `on_heal`.
---@field on_overheal? false|fun(actor: gambeson.Actor, amount: number, heal: gambeson.Heal)
---The actor has been revived.
---@field on_revive? false|fun(actor: gambeson.Actor)
---The actor has been spawned, and holds its template's items.
---@field on_spawn? false|fun(actor: gambeson.Actor)

---At a height h between `safe` and `lethal`, the hit is `min + (max - min) * ((h - safe) / (lethal - safe)) ^ exponent`. The defaults assume centimetres.
---@class gambeson.FallFields
---Up to this height there is no hit. Default: `300`.
---@field safe? number
---From this height the hit is `max`. Default: `900`.
---@field lethal? number
---The hit just above `safe`. Default: `8`.
---@field min? number
---The largest hit. Default: `150`.
---@field max? number
---The curve's exponent: 1 is a straight line. Default: `2`.
---@field exponent? number

---How the body flinches from a hit with a bone or a location.
---@class gambeson.ReactionFields
---The seconds that the weight takes to fall from 1 to 0. Default: `0.5`.
---@field recover? number
---A hit during a reaction multiplies the time elapsed by this, from 0 to 1. Default: `0.5`.
---@field refresh? number
---The impulse added per point of the hit's final amount. Default: `0`.
---@field impulse_per_damage? number

---A rule's hooks apply to every actor.
---@class gambeson.RuleFields
---For people and tools to read.
---@field description? false|string
---Anything else, such as an icon or a display name, which `world:describe` returns. On a template, item or effect it is also the default for `actor.data` or `item.data`.
---@field data? false|gambeson.DataFields
---Inherits the fields of another definition of the same kind; items and effects count as one kind. Maps merge by key at every depth, while lists and hooks are replaced. `false` clears an inherited field or key, except in a boolean field and in `data`, where it is an ordinary value.
---@field extends? false|string
---Its earlier names. Saves and exports that name one of them open as this definition. It is not inherited.
---@field formerly? false|string[]
---Lower runs first. Equal rules run in the order of their definition. Default: `0`.
---@field order? false|number
---At the end of the gate. The first hook to return a name, such as "dodged", ends the hit with `hit.blocked` set to it. It is not asked for an effect's periods, falls, `vital:remove`, drain or `kill`.
---@field avoid? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): string|false|nil
---On the source, after its multipliers and `offense`. Returns the new damage. A number is the new total, which the parts share in proportion; below 0 counts as 0. A map, `{ flame = 16 }`, sets the amount of each type that it names, adding a part if there is none. A list replaces the parts.
---@field attack? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---After the bone's multiplier and before resistance. Returns the new damage, as `attack` does.
---@field before_armor? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---Just before the vital is lowered. Returns the new damage, as `attack` does, but cannot add a type.
---@field after_armor? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|gambeson.Parts|false|nil
---The hit is about to kill. The first hook to return a value above 0 sets the vital to that value, and the actor lives. Calling `heal` here does not prevent the death.
---@field rescue? false|fun(actor: gambeson.Actor, hit: gambeson.Hit): number|false|nil
---A hit has landed, even one that was blocked or wholly absorbed.
---@field on_hit? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---A hit has dealt more than 0.
---@field on_damage? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---On the source: its hit has dealt more than 0.
---@field on_deal? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---The actor has died. It fires once per life.
---@field on_death? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---On the killer: the hit's target has died.
---@field on_kill? false|fun(actor: gambeson.Actor, hit: gambeson.Hit)
---A vital has reached 0, and was not rescued.
---@field on_empty? false|fun(actor: gambeson.Actor, vital: string)
---After the healing multipliers and before the cap, at full health too. Returns the new amount.
---@field before_heal? false|fun(actor: gambeson.Actor, heal: gambeson.Heal): number|false|nil
---The holder's say in a give or equip, after `accept` and before anything is displaced. The first hook to return a name, such as "negated", refuses it. It is not asked for a give that is stowed, or that `stacking` ignores.
---@field before_give? false|fun(actor: gambeson.Actor, give: gambeson.Give): string|false|nil
---The actor has been healed by that much, which is more than 0; not by regen or a write.
---@field on_heal? false|fun(actor: gambeson.Actor, amount: number, heal: gambeson.Heal)
---The cap has cut that much off a heal. It fires after `on_heal`.
---@field on_overheal? false|fun(actor: gambeson.Actor, amount: number, heal: gambeson.Heal)
---The actor has been revived.
---@field on_revive? false|fun(actor: gambeson.Actor)
---The actor has been spawned, and holds its template's items.
---@field on_spawn? false|fun(actor: gambeson.Actor)

---A vector that the library returns: a plain table, which is a copy.
---@class gambeson.Vector
---The first coordinate.
---@field x number
---The second.
---@field y number
---The third.
---@field z number

---A vector without z, which is then 0.
---@class gambeson.Vector2
---The first coordinate.
---@field x number
---The second.
---@field y number

---A vector that the library takes: `{ x = 1, y = 2, z = 3 }` or `{ 1, 2, 3 }`. If z is left out, it is 0.
---@alias gambeson.VectorLike gambeson.Vector|gambeson.Vector2|number[]

---A flat map kept in the core, where scripts keep their state: unlike Lua variables, it is previewed, saved and kept through a reload. Keys are strings. Values are numbers, strings, booleans or actors, and a destroyed actor reads as nil. `pairs` visits it in key order.
---@alias gambeson.Data table<string, any>

---A table or a data map to copy from.
---@alias gambeson.DataFields table<string, number|string|boolean|gambeson.Actor>

---The stats that were set on one actor or item, such as for a level or for rolled loot. A stat that is not set here reads from the definition's `stats`, and writing nil goes back to that. An unknown stat is an error.
---@alias gambeson.OwnStats table<string, number>

---Several damage types in one hit. A map, `{ slash = 14, flame = 6 }`, is dealt largest first, and equal ones by name. A list, `{ { 8, "slash" }, { 7, "flame" } }`, is dealt in its order. Parts of 0 are dropped, and the types must share a vital. A data map serves as a map, so a weapon can keep its damage in `item.data`.
---@alias gambeson.Parts table<string, number>|gambeson.Data|gambeson.PartFields[]

---One part in a list: `{ 8, "slash" }` or `{ amount = 8, type = "slash" }`.
---@alias gambeson.PartFields gambeson.Part|gambeson.NamedPart|[number, string]

---A part that names its fields.
---@class gambeson.NamedPart
---Its amount.
---@field amount number
---Its damage type.
---@field type string

---What a hit can skip. "resist" and "armor" are skipped part by part, and the others only if every part skips them.
---@alias gambeson.Bypass "team"|"immune"|"avoid"|"attack"|"resist"|"armor"|"rescue"

---A mod's settings, by key.
---@alias gambeson.Settings table<string, number|string|boolean>

---A kind of definition: the name of the world's method that defines it.
---@alias gambeson.Kind "vital"|"damage_type"|"skeleton"|"item"|"effect"|"template"|"rule"|"stat"

---How an amount is made whole.
---@alias gambeson.Rounding "none"|"down"|"up"|"nearest"

---Which armor of equal priority absorbs first.
---@alias gambeson.ArmorTies "unreal"|"oldest"|"newest"

---Why an item left: by `item:remove`, by another's `slot` or `blocks`, by losing its charge, by running out of time, as an effect whose owner died, or by being stowed.
---@alias gambeson.RemoveReason "removed"|"replaced"|"broken"|"expired"|"death"|"stowed"

---What `gambeson.type` answers.
---@alias gambeson.TypeName "world"|"actor"|"item"|"vital"|"vitals"|"hit"|"heal"|"give"|"data"|"own_stats"

---The world of this script or mod.
---@type gambeson.World
world = nil

---The module, in a script that the command runs. Mods do not have it.
gambeson = Module

return Module
