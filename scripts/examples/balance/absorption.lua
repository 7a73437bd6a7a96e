-- A vest to tune: gambeson balance scripts/examples/balance/absorption.lua --sweep vest.absorption=0:50
world:item("vest", { absorption = 50, charge = 100 })

return { targets = { { name = "guard", items = { "vest" } } }, attacks = { { name = "shot", amount = 17 } } }
