world:item("thorns:mail", {
  description = "Absorbs half of each hit, and sends what it absorbed back to the attacker.",
  absorption = 50,
  on_hit = function(mail, hit)
    if hit.source and hit.depth == 0 then hit.source:hit(hit.absorbed, "generic", { source = mail.owner }) end
  end,
})
