world:item("horde:hard_hat", {
  absorption = 100,
  charge = 20,
  covers = { "head" },
  on_break = function(item) world:emit("horde:groan", item.owner) end,
})

world:template("horde:walker", { extends = "zombie", items = { "horde:hard_hat" } })
