world:item("doom:green_armor", {
  description = "Saves a third of each hit, rounded down.",
  charge = 100,
  absorption = 100 / 3,
  rounding = "down",
  slot = "doom:armor",
})

world:item("doom:blue_armor", {
  description = "Saves half of each hit, rounded down.",
  charge = 200,
  absorption = 50,
  rounding = "down",
  slot = "doom:armor",
})

world:template("doom:marine", {
  description = "The player, who takes whole amounts.",
  rounding = "down",
})
