-- A change to try: gambeson balance scripts/examples/balance/unreal.lua --with scripts/examples/balance/thin_pads.lua
world:patch("item", "thigh_pads", { charge = 25 })
