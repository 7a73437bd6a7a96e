-- Clothing extends cataclysm:clothing with its `covers`, its `reduction` by type, and data for its layer and
-- coverage. A weapon's armor penetration is the hit's `flat_penetration`, which each layer uses up.

for _, name in ipairs({ "bash", "cut", "stab", "bullet" }) do
  world:damage_type("cataclysm:" .. name, { description = ("Meets the %s armor of each layer."):format(name) })
end

local bones = {}
local vitals = { health = false } ---@type table<string, table|false>
for _, part in ipairs({ "head", "torso", "left_arm", "right_arm", "left_leg", "right_leg" }) do
  local fatal = part == "head" or part == "torso"
  world:vital("cataclysm:" .. part, { description = "The health of one body part.", fatal = fatal })
  bones[part], vitals["cataclysm:" .. part] = 1, {}
end
world:skeleton("cataclysm:body", { description = "The body parts, as bones.", bones = bones })

world:item("cataclysm:clothing", {
  description = "Higher layers are further out, and are met first. A hit whose roll is above the coverage goes past.",
  data = { layer = 0, coverage = 100 },
  stacking = "separate",
  priority = function(clothing, hit) return (hit.data.roll or 0) <= clothing.data.coverage and clothing.data.layer end,
})

world:template("cataclysm:survivor", {
  description = "A hit hurts the body part that is its bone, or else the torso. One coverage roll serves all layers.",
  skeleton = "cataclysm:body",
  vitals = vitals,
  before_armor = function(survivor, hit)
    local part = hit.bone and survivor.vitals["cataclysm:" .. hit.bone]
    if hit.vital == "health" then hit.vital = part and part.name or "cataclysm:torso" end
    hit.data.roll = world:random(100)
  end,
})
