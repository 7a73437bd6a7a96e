-- A hit is multiplied by 100 / (100 + armor), or by 2 - 100 / (100 - armor) below 0: the curve of `half = 100`.
-- Give a hit the options `penetration` and `flat_penetration`. The percentage comes first.

world:stat("league:armor", { description = "Lowers physical damage." })
world:stat("league:magic_resistance", { description = "Lowers magic damage." })

world:damage_type("league:physical", {
  description = "Meets armor.",
  defense = { { stat = "league:armor", half = 100 } },
})

world:damage_type("league:magic", {
  description = "Meets magic resistance.",
  defense = { { stat = "league:magic_resistance", half = 100 } },
})

world:damage_type("league:true", { description = "Meets only shields.", bypass = { "resist" } })

world:effect("league:shield", {
  description = "Absorbs any damage. Give it with a charge and a duration.",
  absorption = 100,
  ignore_penetration = true,
  stacking = "separate",
})

world:effect("league:magic_shield", {
  description = "Absorbs only magic damage, and is spent before a general shield.",
  extends = "league:shield",
  absorption = { ["league:magic"] = 100, default = 0 },
  priority = 1,
})
