local entry = require("gambeson.api.entry")
local field, func, method, required, writable = entry.field, entry.func, entry.method, entry.required, entry.writable

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

---@type gambeson.api.Section
local module = {
  name = "gambeson",
  title = "The module",
  role = "module",
  class = "Module",
  doc = [[What `require "gambeson"` returns. The command also sets it as the global `gambeson`.]],
  entries = {
    field("version", "string", [[The library's version, such as "1.2.0".]]),
    func("world", { "options?: WorldOptions" }, { "world: World" }, [[
      Makes a world. It starts with the vital `health`, the damage types `generic`, `fell` and `drowned`, and the
      template `default`.]]),
    func("type", { "value: any" }, { "name?: TypeName" }, "Which of our objects `value` is, or nil if it is none."),
    func("pairs", { "map: table" }, { "iterator: function", "state: any", "start: any" }, [[
      Like `pairs`, and it walks maps such as `actor.data` and `actor.vitals` on LuaJIT too, whose own `pairs`
      cannot.]]),
  },
}

local ODDS_PARAMS = { "round: fun(n: integer): number|string|boolean|nil", "options?: OddsOptions" }
local ODDS_EXAMPLE = [[
local orc = world:spawn()
print(world:odds(function(swing)
  if world:chance(75) then orc:hit(world:random(30, 50)) end
  if orc.dead then return swing end
end))]]

---@param kind string
---@param class string
---@param doc string
---@return gambeson.api.Entry
local function definer(kind, class, doc)
  return method(kind, { "name: string", "fields?: " .. class }, {}, doc)
end

---@param name string
---@param value_type string
---@return gambeson.api.Entry
local function hit_option(name, value_type) return entry.repeated(name, value_type, "As in `actor:hit`.") end

---@type gambeson.api.Section
local world = {
  name = "world",
  title = "World",
  role = "object",
  class = "World",
  doc = [[Owns the definitions, the actors, the time and the random generator. Scripts run by the command, and mods,
    have one as the global `world`.]],
  entries = {
    field("time", "number", "The seconds that have been ticked."),
    field("data", "Data", "State that belongs to no actor."),
    field("memory", "integer", "The bytes that the core holds now."),
    field("valid", "boolean", "False once the world is closed."),
    writable("friendly_fire", "number", "Multiplies hits between teammates. At 0 they are blocked.", 0),
    writable("gravity", "number", "Relates a fall's height to its landing speed.", 980),
    writable("assist_window", "number", "For how many seconds dealing damage earns credit for a kill.", 10),
    writable("trace", "boolean", "Whether real hits carry `steps`, as previews do.", false),
    writable("lint", "boolean", [[
      Whether [slips at run time](modding.md#slips-at-run-time) give warnings. It changes no result, and only the host
      may write it.]], false),
    writable("max_chain", "integer", [[
      Stops runaway chains: the most follow-up hits, targets of their blasts, queued functions and nested hook calls
      that one call from the game, or one timer, may cause. The rest is dropped, with an error.]], 100000),
    writable("max_memory", "integer", "The most bytes that the core may hold (4 GiB).", 4294967296),
    writable("mod_instructions", "integer", [[
      The most Lua instructions that one mod may run for one call from the game, or one timer. Past it, that mod's hooks
      are skipped until the call or timer is done.]], 100000000),
    writable("mod_memory", "integer", "The most bytes that one mod's Lua state may hold (64 MiB).", 67108864),
    writable("mod_seconds", "number", [[
      Cuts a mod off as `mod_instructions` does, but by time, for work that instructions undercount. It is the one limit
      that differs between machines. 0 is no limit.]], 0),

    definer("vital", "VitalFields", "Defines a vital: a quantity such as health, stamina or oxygen."),
    definer("damage_type", "DamageTypeFields", "Defines a damage type."),
    definer("skeleton", "SkeletonFields", "Defines a skeleton: bone multipliers, and regions for armor to cover."),
    definer("item", "ItemFields", "Defines gear, which stays on its owner through death."),
    definer("effect", "ItemFields", "Defines an effect: an item that ends when its owner dies."),
    definer("template", "TemplateFields", "Defines a kind of actor."),
    definer("rule", "RuleFields", "Defines hooks that apply to every actor."),
    definer("stat", "StatFields", [[
      Defines [a stat](stats.md): a number such as strength or armor, which items and effects change.]]),
    method("define_from", { "kind: Kind", "path: string", "options?: SheetOptions" }, { "names: string[]" }, [[
      Makes a definition of each row of [a CSV file](sheets.md), all or none, and returns
      their names. In a mod, the path lies within its folder.]]),
    method("patch", { "kind: Kind", "name: string", "fields: table" }, {}, [[
      Changes any field of a definition but `extends`, merging as `extends` does. Live actors and items, and definitions
      that extend it, see the change at once. An actor or item keeps its own state: its charge, its set of vitals, their
      values, and fields that were written on it.]]),
    method("patch_from", { "kind: Kind", "path: string", "options?: SheetOptions" }, { "names: string[]" }, [[
      Patches the definition that each row of [a CSV file](sheets.md) names, all or none, and returns their names. An
      empty cell changes nothing.]]),
    method("inherited", {}, { "result: any" }, [[
      Inside a hook: calls the hook that this one replaced through `extends` or `patch`, with the same arguments, and
      returns its result. Nil if there is none.]]),
    method("describe", { "kind: Kind", "name: string" }, { "fields?: table<string, any>", "layers: Layer[]" }, [[
      Returns a definition's fields after `extends`, patches and defaults, with each hook as "file:line". The second
      result lists the definition itself and each patch to it, but not what it extends. Nil for an unknown name.]]),
    method("names", { "kind: Kind" }, { "names: string[]" }, "The names defined for a kind, sorted."),
    method("check", {}, { "messages: string[]" }, [[
      Lists references to names that nothing defines, and likely slips such as `absorption = 0.75`.]]),

    method("spawn", { "template?: string", "options?: SpawnOptions" }, { "actor: Actor" }, [[
      Makes an actor from a template ("default" if none is named), gives it the template's `items` and fires
      `on_spawn`.]]),
    method("actors", { "label?: string" }, { "actors: Actor[]" }, [[
      Every actor, the dead too, in order of id. A label selects those for which `actor:is(label)` is true.]]),
    method("find", { "id_or_name: integer|string" }, { "actor?: Actor" }, [[
      The actor with that id or name (in the same case), or nil. Of several with one name, the oldest.]]),
    method("blast", { "options: BlastOptions" }, { "count: integer" }, [[
      Hits each living actor whose `position` is nearer than `radius`, in order of id, with a unit `direction` away
      from the centre (+z at the centre itself) and no bone. Follow-ups wait for the last target. Returns how many were
      hit. From a hook or listener it is queued, and returns nil.]]),
    method("tick", { "seconds: number" }, {}, [[
      Advances time. Periods, expiries and vitals that run empty happen in time order across the world, so one long
      tick equals many short ones. At one instant, periods come first, oldest first.]]),
    method("random", { "m?: integer", "n?: integer" }, { "number: number" }, [[
      Like `math.random`, but the generator is part of the world's state: it is previewed, saved and hashed.]]),
    method("chance", { "percent: number" }, { "happened: boolean" }, [[
      True that often, by the world's generator: always from 100, and never up to 0.]]),
    method("seed", { "seed: integer" }, {}, "Restarts the generator from a seed."),

    method("on", { "event: string", "listener: function" }, { "stop: fun(): boolean" }, [[
      Adds a listener for an event, or for a name with a colon that `emit` sends. Listeners run oldest first.
      Calling `stop` removes it, and returns whether it was still listening.]]),
    method("emit", { "event: string", "actor?: Actor", "data?: DataFields" }, {}, [[
      Calls the [hooks](turns.md#hooks-of-your-own) and then the listeners of a name with a colon, such as "game:turn",
      each with its own copy of `data`. Without an actor, only the rules' hooks run. A mod can emit too, to ask the game
      for something that only the game can do.]]),
    method("queue", { "fn: fun()" }, {}, [[
      From a hook or listener, calls `fn` after the hits that are queued so far. That hook's item can still be read
      then; any other handle may have gone. Anywhere else, it calls `fn` at once.]]),

    method("try", { "body: function", "...: any" }, { "...: any" }, [[
      Calls `body(...)`, undoes all that it did to the world, and returns its results or raises its error. Hooks run
      and listeners do not. See [trying things out](state.md#try-anything).]]),
    entry.with_example(ODDS_EXAMPLE, method("odds", ODDS_PARAMS, { "odds: Odds" }, [[
      Gives [exact probabilities](odds.md) through the real rules, and leaves the world as it was. It calls `round(n)`
      for n = 1, 2, ... until that returns a result, and follows each draw (`chance`, `random` with bounds, a mod's
      `math.random`) down every branch. Equal branches merge between rounds, so `round` must keep its state in the
      world. It cannot see the host's own `math.random`. Mods cannot call it.]])),
    method("save", {}, { "bytes: string" }, [[
      All of the world's state as a binary string. It names definitions and does not hold them.]]),
    method("restore", { "bytes: string", "options?: RestoreOptions" }, { "dropped?: string[]" }, [[
      Replaces all state with a save's, or none if the save is refused. Fires nothing. With `drop_missing` it returns
      the names of the definitions that were missing.]]),
    method("import", { "bytes: string", "options?: ImportOptions" }, { "actor: Actor", "dropped?: string[]" }, [[
      Makes a new actor, with new ids, from what `actor:export` returned. Its timers go on where they were, and nothing
      fires. With `drop_missing` it also returns the names of the definitions that were missing. Mods cannot call
      it.]]),
    method("hash", {}, { "digest: string" }, "A digest of what `save` would write, as 16 hexadecimal digits."),
    method("rules_hash", {}, { "digest: string" }, [[
      A digest of the definitions' fields and of the mods' names, text and settings, by which peers can tell that they
      run the same rules. It covers whether a host's own hook exists, but not its code.]]),

    method("use", { "pack: string" }, {}, [[
      Loads one of the [packs](packs.md) that ship inside the library. A second time it does nothing.]]),
    method("configure", { "mod: string", "values?: Settings" }, {}, [[
      Replaces the settings that the host has chosen for a mod, loaded or not. They hold from its next load or reload,
      and are not saved. Mods cannot call it.]]),
    method("setting", { "key: string", "default: any" }, { "value: any" }, [[
      In a mod: what the host chose with `configure`, or else the default, which is a number, string or boolean. A value
      of another type than the default fails the load.]]),
    method("load", { "path: string|Archive" }, { "name: string" }, [[
      Loads a [mod](modding.md), all or nothing: a `.lua` file, a folder with `init.lua`, or an archive. A second time
      it does nothing.]]),
    method("load_all", { "folder: string|Archive[]" }, { "names: string[]" }, [[
      Loads every mod in a folder or a list of archives, by dependency and then by name, all or none.]]),
    method("reload", { "name: string|Archive" }, {}, [[
      Runs a mod's files again and replaces its definitions, patches and listeners. Actors, items and other mods'
      patches stay. If the new version fails, or drops a definition that is in use, the old one stays and this raises.
      Mods that required a file from it are reloaded too. An archive replaces the files of the mod of its name.]]),
    method("unload", { "name: string" }, {}, [[
      Removes a mod's definitions, patches and listeners. Refused while one of its definitions is in use, or another
      mod names it in `depends`.]]),
    method("mods", {}, { "names: string[]" }, "The loaded mods and packs, in load order."),
    method("mod", { "name: string" }, { "info?: ModInfo" }, "Describes a loaded mod or pack, or returns nil."),
    method("close", {}, {}, [[
      Frees the world now, without waiting for the collector, and makes its handles invalid. A `<close>` variable does
      the same.]]),
  },
}

---@type gambeson.api.Topic
return {
  title = "Worlds",
  sections = {
    module,
    world,
    {
      name = "world_options",
      title = "Options of gambeson.world",
      role = "options",
      class = "WorldOptions",
      doc = "A seed, and any writable field of the world.",
      entries = entry.with_writable_fields(world, { field("seed", "integer", "Seeds the generator.", 0) }),
    },
    {
      name = "blast",
      title = "Options of world:blast",
      role = "options",
      class = "BlastOptions",
      doc = [[At a distance d between `inner` and `radius`, the hit is
        `min + (amount - min) * (1 - (d - inner) / (radius - inner)) ^ falloff`.]],
      entries = {
        required("at", "VectorLike", "The centre."),
        required("radius", "number", "Actors at this distance or beyond are not hit."),
        required("amount", "number|Parts", "The hit at the centre."),
        field("type", "string", "The damage type.", "generic"),
        field("source", "Actor", "The attacker."),
        hit_option("item", "Item"),
        hit_option("team", "string"),
        hit_option("penetration", "number"),
        hit_option("flat_penetration", "number"),
        hit_option("bypass", "Bypass[]"),
        hit_option("data", "DataFields"),
        field("inner", "number", "Within this distance the hit is the full amount.", 0),
        field("min", "number", "The hit at the edge. With parts, it is their total.", 0),
        field("falloff", "number", "The curve's exponent: 1 is a straight line.", 1),
        field("targets", "Actor[]", "Considers only these, so that the game can do its own search and line of sight."),
      },
    },
    {
      name = "odds_options",
      title = "Options of world:odds",
      role = "options",
      class = "OddsOptions",
      doc = "They bound the work, and say when two branches are equal.",
      entries = {
        field("rounds", "integer", "The most rounds to play. It also stops once less than 1e-12 is unfinished.", 1000),
        field("key", "fun(): string|number", [[
          Called after each round. Branches merge if it returns the same for both. Without it, they merge if they
          differ in nothing that [is read](odds.md#long-fights).]]),
        field("repeats", "boolean", [[
          Says that every round is the same. `round` then gets no number, and each state is played once, however often
          it recurs.]], false),
        field("paths", "integer", "Past this many calls of `round`, replays included, it samples instead.", 1000000),
        field("memory", "integer", "The bytes that branches may take, past which it samples instead.", 1073741824),
        field("runs", "integer", "The seeded games that it plays if it has to sample.", 10000),
      },
    },
    {
      name = "odds",
      title = "Odds",
      role = "record",
      class = "Odds",
      doc = "What `world:odds` returns. Printing it draws a histogram, with each chance and the running total.",
      entries = {
        field("chances", "table<number|string|boolean, number>", "The probability of each result, from 0 to 1."),
        field("ends", "number[]", [[
          The probability that the result came in round 1, 2 and so on, up to the last in which one did.]]),
        field("unfinished", "number", "The probability that no result came."),
        field("mean", "number?", "The mean of the results that came, if all are numbers."),
        field("exact", "boolean", "False if it [had to sample](odds.md#when-it-samples), as at a draw without bounds."),
        field("why", "string?", "If it sampled, a sentence with the cause and the mend."),
        field("margin", "number", [[
          The largest half-width of a 95% Wilson interval among `chances` and `unfinished`, or 0 if it is exact.]]),
      },
    },
    {
      name = "sheet",
      title = "Options of a sheet",
      role = "options",
      class = "SheetOptions",
      doc = "For `world:define_from` and `world:patch_from`.",
      entries = {
        field("columns", "table<string, string>", [[
          Maps [a table's own headings](sheets.md#use-a-games-own-table), in any case, to ours, as in
          `{ id = "name", defense = "stats.armor" }`. Other columns are ignored, and rows with no name are skipped.]]),
      },
    },
    {
      name = "restore",
      title = "Options of world:restore",
      role = "options",
      class = "RestoreOptions",
      doc = "By default, a save that names a definition which this world lacks is refused.",
      entries = {
        field("drop_missing", "boolean", [[
          Leaves out the actors, items and vitals whose definitions are missing.]], false),
        field("keep_handles", "boolean", [[
          For a client that restores the server's snapshots. A live actor with the same id and template as one in the
          save keeps its handle and listeners, and so does an item of it with the same id and name.]], false),
      },
    },
    {
      name = "import",
      title = "Options of world:import",
      role = "options",
      class = "ImportOptions",
      doc = "By default, an export that names a definition which this world lacks is refused.",
      entries = {
        field("drop_missing", "boolean", [[
          Leaves out the items, vitals and stats whose definitions are missing. A missing template is still
          refused.]], false),
      },
    },
    {
      name = "archive",
      title = "Archive",
      role = "options",
      class = "Archive",
      doc = "A mod whose files the host has read itself, such as from a zip file.",
      entries = {
        required("name", "string", "The mod's name."),
        required("files", "table<string, string>", [[
          Each file's text, by its path in the mod: `{ ["init.lua"] = text }`.]]),
      },
    },
    {
      name = "mod",
      title = "ModInfo",
      role = "record",
      class = "ModInfo",
      doc = "What `world:mod` returns. The first five fields come from `mod.conf`.",
      entries = {
        field("name", "string", "The mod's name."),
        field("title", "string?", "Its name for people."),
        field("version", "string?", "Its version, as written."),
        field("author", "string?", "Who made it."),
        field("description", "string?", "What it does."),
        field("path", "string?", "Where it was loaded from. Nil for a pack or an archive."),
        field("depends", "string[]", "The mods that it needs."),
        field("settings", "Settings", "The settings that it asked for, with the values that it got."),
      },
    },
    {
      name = "layer",
      title = "Layer",
      role = "record",
      class = "Layer",
      doc = "One definition or patch among those that `world:describe` merged.",
      entries = {
        field("origin", "string", [[A mod's name, "host" or "builtin".]]),
        field("where", "string", [["file:line", or "builtin".]]),
        field("fields", "table<string, any>", "The fields that this layer set."),
      },
    },
  },
}
