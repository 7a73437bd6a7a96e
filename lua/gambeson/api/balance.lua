local actors = require("gambeson.api.actors")
local entry = require("gambeson.api.entry")
local hits = require("gambeson.api.hits")
local field, func, required = entry.field, entry.func, entry.required

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

local SWEEP_ARGUMENTS = { "world: World", "plan: BalancePlan", "sweep: string", "options?: BalanceOptions" }
local ROWS_AND_CHANGES = { "rows: BalanceRow[]", "changes?: BalanceChange[]" }

---Appends the options of another call, which a plan passes on to it.
---@param topic gambeson.api.Topic
---@param class string
---@param fields gambeson.api.Entry[]
---@return gambeson.api.Entry[]
local function with_options_of(topic, class, fields)
  local listed = {}
  for _, own in ipairs(fields) do
    listed[own.name] = true
  end
  for _, section in ipairs(topic.sections) do
    for _, option in ipairs(section.class == class and section.entries or {}) do
      local doc = ("As in the %s."):format((section.title:gsub("^Options of (%S+).*", "options of `%1`")))
      if not listed[option.name] then table.insert(fields, entry.repeated(option.name, option.type, doc)) end
    end
  end
  return fields
end

---@type gambeson.api.Topic
return {
  title = "The balance report",
  module = "gambeson.balance",
  sections = {
    {
      name = "balance",
      title = "gambeson.balance",
      role = "module",
      class = "BalanceModule",
      doc = [[What `require "gambeson.balance"` returns: [the balance report](balance.md) from Lua.]],
      entries = {
        func("run", { "world: World", "plan: BalancePlan", "options?: BalanceOptions" }, ROWS_AND_CHANGES, [[
          Measures each target against each attack, and leaves the world as it was. With the option `with` or `against`,
          it also returns the pairs that differ. It reseeds `math.random`.]]),
        func("sweep", SWEEP_ARGUMENTS, { "swept: Sweep" }, [[
          Measures the plan for each value of a numeric field, given as `"vest.absorption=0:100:5"`, and leaves the
          world as it was. It takes neither `with` nor `against`.]]),
        func("load", { "world: World", "path: string" }, { "plan: BalancePlan" }, [[
          Runs a balance file with that `world` as its global, and returns its plan.]]),
        func("csv", { "rows: BalanceRow[]", "options?: CsvOptions" }, { "text: string" }, [[
          The rows as CSV, after a header.]]),
        func("matrix", { "rows: BalanceRow[]", "options?: MatrixOptions" }, { "text: string" }, [[
          The rows as a matrix with bars, for a terminal.]]),
        func("change_csv", { "changes: BalanceChange[]", "options?: CsvOptions" }, { "text: string" }, [[
          The changes as CSV, with a row for each figure.]]),
        func("change_table", { "changes: BalanceChange[]", "options?: MatrixOptions" }, { "text: string" }, [[
          The changes as a table, for a terminal.]]),
        func("sweep_csv", { "swept: Sweep", "options?: CsvOptions" }, { "text: string" }, [[
          The pairs that a sweep changed as CSV, with a row for each value.]]),
        func("sweep_table", { "swept: Sweep", "options?: MatrixOptions" }, { "text: string" }, [[
          Their ranges of equal result, for a terminal.]]),
      },
    },
    {
      name = "plan",
      title = "BalancePlan",
      role = "options",
      class = "BalancePlan",
      doc = "What a balance file returns.",
      entries = {
        required("targets", "BalanceTarget[]", "At least one."),
        required("attacks", "BalanceAttack[]", "At least one."),
      },
    },
    {
      name = "balance_target",
      title = "BalanceTarget",
      role = "options",
      class = "BalanceTarget",
      doc = "An actor to spawn for each fight.",
      entries = with_options_of(actors, "SpawnOptions", {
        field("name", "string", [[
          Its label in the report; the template's name if not given. The actor itself is not named.]]),
        field("template", "string", "What it is spawned from.", "default"),
        field("items", "(string|[string, GiveOptions])[]", [[
          Gear and effects that it is given, in order: each a name, or a name with the options of `give`. A full vital
          stays full if they raise its max.]]),
      }),
    },
    {
      name = "balance_attack",
      title = "BalanceAttack",
      role = "options",
      class = "BalanceAttack",
      doc = "A hit that is repeated until the target dies.",
      entries = with_options_of(hits, "HitOptions", {
        field("name", "string", "Its label in the report; the names of its types if not given."),
        field("amount", "number|Parts", "The amount of each hit, or its parts."),
        field("type", "string", "The damage type, unless there are parts.", "generic"),
        field("run", "fun(target: Actor, source: Actor?)", [[
          Makes one attack in any way, in place of `amount`, `type` and the options of a hit. It must keep its state in
          the world. The report then has no effective health or largest survivable hit.]]),
        field("interval", "number", "The seconds that are ticked between hits, up to 3600.", 1),
        field("source", "BalanceTarget|Actor", "The attacker."),
        field("item", "string|Item", "The weapon that each hit comes from: the name of one of the source's items."),
      }),
    },
    {
      name = "balance_options",
      title = "Options of balance.run and balance.sweep",
      role = "options",
      class = "BalanceOptions",
      doc = "A pair in which chance plays no part is fought once.",
      entries = {
        field("runs", "integer", "The seeded fights per pair where chance plays a part.", 100),
        field("exact", "boolean", [[
          Takes the hits and the time to kill from `world:odds`, wherever that is exact.]], false),
        field("within", "integer", "Adds the chance of a kill within this many hits."),
        field("with", "string|string[]", [[
          A mod's path, or several. The plan is measured without it and with it, and the mod is unloaded again. The rows
          are those with it.]]),
        field("against", "string", "The path of an earlier report's CSV, to compare with."),
        field("progress", "fun(share: number)", "Called often, inside `try` too, with the share that is done."),
      },
    },
    {
      name = "matrix",
      title = "Options of balance.matrix and the tables",
      role = "options",
      class = "MatrixOptions",
      doc = "What the terminal can show.",
      entries = {
        field("color", "boolean", "Whether to use ANSI colours.", false),
        field("width", "integer", "Its columns.", 80),
      },
    },
    {
      name = "csv",
      title = "Options of balance.csv and the other CSVs",
      role = "options",
      class = "CsvOptions",
      doc = "What the spreadsheet expects.",
      entries = {
        field("decimal_comma", "boolean", "Writes `1,375`, with semicolons between the cells.", false),
      },
    },
    {
      name = "row",
      title = "BalanceRow",
      role = "record",
      class = "BalanceRow",
      doc = "One target against one attack. [The balance report](balance.md) defines the four measures.",
      entries = {
        field("target", "string", "The target's label."),
        field("attack", "string", "The attack's label."),
        field("target_index", "integer", "The target's place in the plan."),
        field("attack_index", "integer", "The attack's place in the plan."),
        field("runs", "integer", "How many fights were run."),
        field("gave_up", "boolean", "Whether a fight was stopped while the target was still being worn down."),
        field("hits_to_kill", "Spread", "The hits until it died."),
        field("time_to_kill", "Spread", "The seconds from the first hit until it died."),
        field("effective_health", "Spread?", [[
          The damage sent until it died, counting only the needed share of the last hit.]]),
        field("max_survivable_hit", "Spread?", [[
          The largest single hit that it lives through. It and `effective_health` are nil for an attack with `run`.]]),
        field("exact", "boolean?", [[
          Only with the option `exact`: whether `hits_to_kill` and `time_to_kill` are exact.]]),
        field("by_chance", "boolean?", [[
          Only with the option `exact`: whether chance plays a part, so that the figures which are not exact are
          sampled.]]),
        field("within", "KillChance?", "Only with the option `within`."),
      },
    },
    {
      name = "spread",
      title = "Spread",
      role = "record",
      class = "Spread",
      doc = [[A measure over the runs. `math.huge` stands for "never", and for a hit of any size.]],
      entries = {
        field("mean", "number", "The mean."),
        field("min", "number", "The least."),
        field("max", "number", "The greatest."),
      },
    },
    {
      name = "kill_chance",
      title = "KillChance",
      role = "record",
      class = "KillChance",
      doc = "How likely the target is to be dead before one more hit would land.",
      entries = {
        field("hits", "integer", "The number of hits."),
        field("chance", "number", "The probability, from 0 to 1."),
        field("exact", "boolean", "False if it was sampled."),
      },
    },
    {
      name = "balance_change",
      title = "BalanceChange",
      role = "record",
      class = "BalanceChange",
      doc = "A pair that differs between two reports. Pairs are matched by their labels.",
      entries = {
        field("target", "string", "The target's label."),
        field("attack", "string", "The attack's label."),
        field("status", [["changed"|"added"|"removed"]], [[
          Whether both reports have it, or only the new or the old one.]]),
        field("figures", "FigureChange[]", "The figures that differ, if both reports have the pair."),
      },
    },
    {
      name = "figure_change",
      title = "FigureChange",
      role = "record",
      class = "FigureChange",
      doc = [[A figure that differs, as the CSV has it: a number, a word such as "never", or nil for an empty cell.]],
      entries = {
        field("name", "string", "Its column in the CSV."),
        field("before", "number|string|nil", "Its value in the old report."),
        field("after", "number|string|nil", "Its value in the new one."),
        field("sampled", "boolean", "Whether either was sampled, so that a small change may be luck."),
      },
    },
    {
      name = "sweep",
      title = "Sweep",
      role = "record",
      class = "Sweep",
      doc = "What `balance.sweep` returns.",
      entries = {
        field("field", "string", "What was swept, as `NAME.FIELD`."),
        field("values", "number[]", "The values that it took, rising."),
        field("pairs", "SweptPair[]", "Each target's attacks in turn."),
      },
    },
    {
      name = "swept_pair",
      title = "SweptPair",
      role = "record",
      class = "SweptPair",
      doc = "One target against one attack, over a sweep.",
      entries = {
        field("target", "string", "The target's label."),
        field("attack", "string", "The attack's label."),
        field("changed", "boolean", "Whether any figure differs between the values."),
        field("rows", "BalanceRow[]", "One for each value."),
        field("ranges", "SweptRange[]", "The values, in runs of equal result."),
      },
    },
    {
      name = "swept_range",
      title = "SweptRange",
      role = "record",
      class = "SweptRange",
      doc = "Neighbouring values with the same hits to kill, and the same chance `within`, as a table shows them.",
      entries = {
        field("from", "number", "The first value."),
        field("to", "number", "The last value."),
        field("row", "BalanceRow", "The row of the first."),
      },
    },
  },
}
