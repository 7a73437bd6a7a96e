-- A new armor for Unreal Tournament.
-- Change a number, and watch the charts.

world:item("glancing:plate", {
  description = "Some hits glance off it.",
  extends = "ut_armor",
  charge = 80,
  absorption = 30,
  priority = 8, -- the highest absorbs first

  -- Returns what gets through.
  absorb = function(plate, hit)
    if world:chance(25) then return 0 end
    return plate:soak(hit.amount)
  end,
})

-- Stock armor can be patched.
world:patch("item", "thigh_pads", { charge = 60 })

-- Plain armor fits in a spreadsheet.
world:define_from("item", "armor.csv")
