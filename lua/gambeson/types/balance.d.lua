---@meta gambeson.balance
-- Made by scripts/generate-api from lua/gambeson/api. Do not edit.

---What `require "gambeson.balance"` returns: the balance report from Lua.
---@class gambeson.BalanceModule
local BalanceModule = {}

---Measures each target against each attack, and leaves the world as it was. With the option `with` or `against`, it also returns the pairs that differ. It reseeds `math.random`.
---@param world gambeson.World
---@param plan gambeson.BalancePlan
---@param options? gambeson.BalanceOptions
---@return gambeson.BalanceRow[] rows
---@return gambeson.BalanceChange[]? changes
function BalanceModule.run(world, plan, options) end

---Measures the plan for each value of a numeric field, given as `"vest.absorption=0:100:5"`, and leaves the world as it was. It takes neither `with` nor `against`.
---@param world gambeson.World
---@param plan gambeson.BalancePlan
---@param sweep string
---@param options? gambeson.BalanceOptions
---@return gambeson.Sweep swept
function BalanceModule.sweep(world, plan, sweep, options) end

---Runs a balance file with that `world` as its global, and returns its plan.
---@param world gambeson.World
---@param path string
---@return gambeson.BalancePlan plan
function BalanceModule.load(world, path) end

---The rows as CSV, after a header.
---@param rows gambeson.BalanceRow[]
---@param options? gambeson.CsvOptions
---@return string text
function BalanceModule.csv(rows, options) end

---The rows as a matrix with bars, for a terminal.
---@param rows gambeson.BalanceRow[]
---@param options? gambeson.MatrixOptions
---@return string text
function BalanceModule.matrix(rows, options) end

---The changes as CSV, with a row for each figure.
---@param changes gambeson.BalanceChange[]
---@param options? gambeson.CsvOptions
---@return string text
function BalanceModule.change_csv(changes, options) end

---The changes as a table, for a terminal.
---@param changes gambeson.BalanceChange[]
---@param options? gambeson.MatrixOptions
---@return string text
function BalanceModule.change_table(changes, options) end

---The pairs that a sweep changed as CSV, with a row for each value.
---@param swept gambeson.Sweep
---@param options? gambeson.CsvOptions
---@return string text
function BalanceModule.sweep_csv(swept, options) end

---Their ranges of equal result, for a terminal.
---@param swept gambeson.Sweep
---@param options? gambeson.MatrixOptions
---@return string text
function BalanceModule.sweep_table(swept, options) end

---What a balance file returns.
---@class gambeson.BalancePlan
---At least one.
---@field targets gambeson.BalanceTarget[]
---At least one.
---@field attacks gambeson.BalanceAttack[]

---An actor to spawn for each fight.
---@class gambeson.BalanceTarget
---Its label in the report; the template's name if not given. The actor itself is not named.
---@field name? string
---What it is spawned from. Default: `"default"`.
---@field template? string
---Gear and effects that it is given, in order: each a name, or a name with the options of `give`. A full vital stays full if they raise its max.
---@field items? (string|[string, gambeson.GiveOptions])[]
---As in the options of `world:spawn`.
---@field data? gambeson.DataFields
---As in the options of `world:spawn`.
---@field stats? table<string, number>
---As in the options of `world:spawn`.
---@field health? number
---As in the options of `world:spawn`.
---@field team? string
---As in the options of `world:spawn`.
---@field master? gambeson.Actor
---As in the options of `world:spawn`.
---@field paused? boolean
---As in the options of `world:spawn`.
---@field position? gambeson.VectorLike
---As in the options of `world:spawn`.
---@field invulnerable? boolean
---As in the options of `world:spawn`.
---@field immune? boolean
---As in the options of `world:spawn`.
---@field uses_armor? boolean
---As in the options of `world:spawn`.
---@field damage_taken? number
---As in the options of `world:spawn`.
---@field damage_dealt? number
---As in the options of `world:spawn`.
---@field healing? number

---A hit that is repeated until the target dies.
---@class gambeson.BalanceAttack
---Its label in the report; the names of its types if not given.
---@field name? string
---The amount of each hit, or its parts.
---@field amount? number|gambeson.Parts
---The damage type, unless there are parts. Default: `"generic"`.
---@field type? string
---Makes one attack in any way, in place of `amount`, `type` and the options of a hit. It must keep its state in the world. The report then has no effective health or largest survivable hit.
---@field run? fun(target: gambeson.Actor, source: gambeson.Actor?)
---The seconds that are ticked between hits, up to 3600. Default: `1`.
---@field interval? number
---The attacker.
---@field source? gambeson.BalanceTarget|gambeson.Actor
---The weapon that each hit comes from: the name of one of the source's items.
---@field item? string|gambeson.Item
---As in the options of `actor:hit`.
---@field bone? string
---As in the options of `actor:hit`.
---@field direction? gambeson.VectorLike
---As in the options of `actor:hit`.
---@field location? gambeson.VectorLike
---As in the options of `actor:hit`.
---@field impulse? number
---As in the options of `actor:hit`.
---@field penetration? number
---As in the options of `actor:hit`.
---@field flat_penetration? number
---As in the options of `actor:hit`.
---@field bypass? gambeson.Bypass[]
---As in the options of `actor:hit`.
---@field team? string
---As in the options of `actor:hit`.
---@field data? gambeson.DataFields

---A pair in which chance plays no part is fought once.
---@class gambeson.BalanceOptions
---The seeded fights per pair where chance plays a part. Default: `100`.
---@field runs? integer
---Takes the hits and the time to kill from `world:odds`, wherever that is exact. Default: `false`.
---@field exact? boolean
---Adds the chance of a kill within this many hits.
---@field within? integer
---A mod's path, or several. The plan is measured without it and with it, and the mod is unloaded again. The rows are those with it.
---@field with? string|string[]
---The path of an earlier report's CSV, to compare with.
---@field against? string
---Called often, inside `try` too, with the share that is done.
---@field progress? fun(share: number)

---What the terminal can show.
---@class gambeson.MatrixOptions
---Whether to use ANSI colours. Default: `false`.
---@field color? boolean
---Its columns. Default: `80`.
---@field width? integer

---What the spreadsheet expects.
---@class gambeson.CsvOptions
---Writes `1,375`, with semicolons between the cells. Default: `false`.
---@field decimal_comma? boolean

---One target against one attack. The balance report defines the four measures.
---@class gambeson.BalanceRow
---The target's label.
---@field target string
---The attack's label.
---@field attack string
---The target's place in the plan.
---@field target_index integer
---The attack's place in the plan.
---@field attack_index integer
---How many fights were run.
---@field runs integer
---Whether a fight was stopped while the target was still being worn down.
---@field gave_up boolean
---The hits until it died.
---@field hits_to_kill gambeson.Spread
---The seconds from the first hit until it died.
---@field time_to_kill gambeson.Spread
---The damage sent until it died, counting only the needed share of the last hit.
---@field effective_health gambeson.Spread?
---The largest single hit that it lives through. It and `effective_health` are nil for an attack with `run`.
---@field max_survivable_hit gambeson.Spread?
---Only with the option `exact`: whether `hits_to_kill` and `time_to_kill` are exact.
---@field exact boolean?
---Only with the option `exact`: whether chance plays a part, so that the figures which are not exact are sampled.
---@field by_chance boolean?
---Only with the option `within`.
---@field within gambeson.KillChance?

---A measure over the runs. `math.huge` stands for "never", and for a hit of any size.
---@class gambeson.Spread
---The mean.
---@field mean number
---The least.
---@field min number
---The greatest.
---@field max number

---How likely the target is to be dead before one more hit would land.
---@class gambeson.KillChance
---The number of hits.
---@field hits integer
---The probability, from 0 to 1.
---@field chance number
---False if it was sampled.
---@field exact boolean

---A pair that differs between two reports. Pairs are matched by their labels.
---@class gambeson.BalanceChange
---The target's label.
---@field target string
---The attack's label.
---@field attack string
---Whether both reports have it, or only the new or the old one.
---@field status "changed"|"added"|"removed"
---The figures that differ, if both reports have the pair.
---@field figures gambeson.FigureChange[]

---A figure that differs, as the CSV has it: a number, a word such as "never", or nil for an empty cell.
---@class gambeson.FigureChange
---Its column in the CSV.
---@field name string
---Its value in the old report.
---@field before number|string|nil
---Its value in the new one.
---@field after number|string|nil
---Whether either was sampled, so that a small change may be luck.
---@field sampled boolean

---What `balance.sweep` returns.
---@class gambeson.Sweep
---What was swept, as `NAME.FIELD`.
---@field field string
---The values that it took, rising.
---@field values number[]
---Each target's attacks in turn.
---@field pairs gambeson.SweptPair[]

---One target against one attack, over a sweep.
---@class gambeson.SweptPair
---The target's label.
---@field target string
---The attack's label.
---@field attack string
---Whether any figure differs between the values.
---@field changed boolean
---One for each value.
---@field rows gambeson.BalanceRow[]
---The values, in runs of equal result.
---@field ranges gambeson.SweptRange[]

---Neighbouring values with the same hits to kill, and the same chance `within`, as a table shows them.
---@class gambeson.SweptRange
---The first value.
---@field from number
---The last value.
---@field to number
---The row of the first.
---@field row gambeson.BalanceRow

return BalanceModule
