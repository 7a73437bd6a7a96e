-- The text of each generated file, by its path.
return {
  ["docs/reference.md"] = require("scripts.api.reference"),
  ["lua/gambeson/types/gambeson.d.lua"] = require("scripts.api.definitions"),
}
