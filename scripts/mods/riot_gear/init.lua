world:item("riot_gear:plate", {
  description = "Absorbs 40%, or 80% of a hit of the same type as the last.",
  extends = "ut_armor",
  charge = 120,
  absorption = 40,
  priority = 8,
  absorb = function(plate, hit)
    local adapted = plate.data.last_type == hit.type
    plate.data.last_type = hit.type
    return plate:soak(hit.amount, adapted and 80 or nil)
  end,
})

world:patch("item", "kevlar_suit", { charge = 150, protects = { "slashed" } })
