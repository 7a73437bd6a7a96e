-- A mod with one absorb hook. It reads the hit and lets all of it through, so that totals stay equal.
world:item("ward", {
  absorb = function(_, hit) return hit.amount end,
})
