local entry = require("gambeson.api.entry")
local field, func, required = entry.field, entry.func, entry.required

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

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
        func("run", { "world: World", "plan: BalancePlan", "options?: BalanceOptions" }, { "rows: BalanceRow[]" }, [[
          Measures each target against each attack, inside `try`, so that the world stays as it was. It reseeds
          `math.random`.]]),
        func("load", { "world: World", "path: string" }, { "plan: BalancePlan" }, [[
          Runs a balance file with that `world` as its global, and returns its plan.]]),
        func("csv", { "rows: BalanceRow[]" }, { "text: string" }, "The rows as CSV, after a header."),
        func("matrix", { "rows: BalanceRow[]", "options?: MatrixOptions" }, { "text: string" }, [[
          The rows as a matrix with bars, for a terminal.]]),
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
      entries = {
        field("name", "string", "Its label in the report; the template's name if not given."),
        field("template", "string", "What it is spawned from.", "default"),
        field("items", "string[]", "Gear and effects that it is given, in order."),
      },
    },
    {
      name = "balance_attack",
      title = "BalanceAttack",
      role = "options",
      class = "BalanceAttack",
      doc = "A hit that is repeated until the target dies.",
      entries = {
        field("name", "string", "Its label in the report; the type's name if not given."),
        required("amount", "number", "The amount of each hit."),
        field("type", "string", "The damage type.", "generic"),
        field("bone", "string", "Where each hit lands."),
        field("interval", "number", "The seconds that are ticked between hits, up to 3600.", 1),
        field("source", "BalanceTarget", "The attacker."),
      },
    },
    {
      name = "balance_options",
      title = "Options of balance.run",
      role = "options",
      class = "BalanceOptions",
      doc = "A pair in which chance plays no part is fought once.",
      entries = {
        field("runs", "integer", "The seeded fights per pair where chance plays a part.", 100),
        field("progress", "fun(share: number)", "Called often, inside `try` too, with the share that is done."),
      },
    },
    {
      name = "matrix",
      title = "Options of balance.matrix",
      role = "options",
      class = "MatrixOptions",
      doc = "What the terminal can show.",
      entries = {
        field("color", "boolean", "Whether to use ANSI colours.", false),
        field("width", "integer", "Its columns.", 80),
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
        field("effective_health", "Spread", [[
          The damage sent until it died, counting only the needed share of the last hit.]]),
        field("max_survivable_hit", "Spread", "The largest single hit that it lives through."),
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
  },
}
