-- The text of each generated file, by its path.
local definitions = require("scripts.api.definitions")

return {
  ["docs/reference.md"] = require("scripts.api.reference"),
  ["lua/gambeson/types/gambeson.d.lua"] = definitions("gambeson"),
  ["lua/gambeson/types/balance.d.lua"] = definitions("gambeson.balance"),
  ["lua/gambeson/types/repl.d.lua"] = definitions("gambeson.repl"),
}
