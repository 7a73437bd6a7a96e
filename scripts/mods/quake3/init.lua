-- The built-in types are right as they are: drowning bypasses armor, and falls do not.

world:item("quake3:armor", {
  description = "Saves 66% of each hit, rounded up.",
  charge = 100,
  absorption = 66,
  rounding = "up",
})

world:template("quake3:player", {
  description = "A player, who takes whole amounts.",
  rounding = "down",
})
