-- Which absorption survives exactly eight shots? Each target wears the same vest, with another absorption.
world:item("vest", { charge = 100 })

local targets = {}
for percent = 25, 45, 5 do
  table.insert(targets, { name = percent .. "%", items = { { "vest", { absorption = percent } } } })
end

return { targets = targets, attacks = { { name = "shot", amount = 17 } } }
