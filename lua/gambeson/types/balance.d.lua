---@meta gambeson.balance
-- Made by scripts/generate-api from lua/gambeson/api. Do not edit.

---What `require "gambeson.balance"` returns: the balance report from Lua.
---@class gambeson.BalanceModule
local BalanceModule = {}

---Measures each target against each attack, inside `try`, so that the world stays as it was. It reseeds `math.random`.
---@param world gambeson.World
---@param plan gambeson.BalancePlan
---@param options? gambeson.BalanceOptions
---@return gambeson.BalanceRow[] rows
function BalanceModule.run(world, plan, options) end

---Runs a balance file with that `world` as its global, and returns its plan.
---@param world gambeson.World
---@param path string
---@return gambeson.BalancePlan plan
function BalanceModule.load(world, path) end

---The rows as CSV, after a header.
---@param rows gambeson.BalanceRow[]
---@return string text
function BalanceModule.csv(rows) end

---The rows as a matrix with bars, for a terminal.
---@param rows gambeson.BalanceRow[]
---@param options? gambeson.MatrixOptions
---@return string text
function BalanceModule.matrix(rows, options) end

---What a balance file returns.
---@class gambeson.BalancePlan
---At least one.
---@field targets gambeson.BalanceTarget[]
---At least one.
---@field attacks gambeson.BalanceAttack[]

---An actor to spawn for each fight.
---@class gambeson.BalanceTarget
---Its label in the report; the template's name if not given.
---@field name? string
---What it is spawned from. Default: `"default"`.
---@field template? string
---Gear and effects that it is given, in order.
---@field items? string[]

---A hit that is repeated until the target dies.
---@class gambeson.BalanceAttack
---Its label in the report; the type's name if not given.
---@field name? string
---The amount of each hit.
---@field amount number
---The damage type. Default: `"generic"`.
---@field type? string
---Where each hit lands.
---@field bone? string
---The seconds that are ticked between hits, up to 3600. Default: `1`.
---@field interval? number
---The attacker.
---@field source? gambeson.BalanceTarget

---A pair in which chance plays no part is fought once.
---@class gambeson.BalanceOptions
---The seeded fights per pair where chance plays a part. Default: `100`.
---@field runs? integer
---Called often, inside `try` too, with the share that is done.
---@field progress? fun(share: number)

---What the terminal can show.
---@class gambeson.MatrixOptions
---Whether to use ANSI colours. Default: `false`.
---@field color? boolean
---Its columns. Default: `80`.
---@field width? integer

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
---@field effective_health gambeson.Spread
---The largest single hit that it lives through.
---@field max_survivable_hit gambeson.Spread

---A measure over the runs. `math.huge` stands for "never", and for a hit of any size.
---@class gambeson.Spread
---The mean.
---@field mean number
---The least.
---@field min number
---The greatest.
---@field max number

return BalanceModule
