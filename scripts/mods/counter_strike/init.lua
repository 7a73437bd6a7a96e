-- Behind kevlar, health takes 0.5 x the weapon's factor. That is an absorption of 50%, against a
-- penetration of (factor - 1) x 100. The armor pays half of what it absorbs.

world:damage_type("counter_strike:bullet", { description = "A weapon with a factor of 1." })

world:damage_type("counter_strike:ak47", {
  description = "The AK-47, with a factor of 1.55.",
  extends = "counter_strike:bullet",
  penetration = 55,
})

world:skeleton("counter_strike:hit_groups", {
  description = "The game's hit groups, as bones.",
  bones = { head = 4, chest = 1, stomach = 1.25, left_arm = 1, right_arm = 1, left_leg = 0.75, right_leg = 0.75 },
  regions = { upper_body = { "chest", "stomach", "left_arm", "right_arm" } },
})

world:item("counter_strike:kevlar", {
  description = "Covers all but the head and the legs.",
  charge = 100,
  absorption = 50,
  cost = 0.5,
  covers = { "upper_body", "no_bone" },
  slot = "counter_strike:armor",
})

world:item("counter_strike:kevlar_and_helmet", {
  description = "Covers all but the legs, from one charge.",
  extends = "counter_strike:kevlar",
  covers = { "upper_body", "no_bone", "head" },
})

world:template("counter_strike:player", {
  description = "A player, whose health takes whole amounts while the armor pays in fractions.",
  skeleton = "counter_strike:hit_groups",
  rounding = "down",
})
