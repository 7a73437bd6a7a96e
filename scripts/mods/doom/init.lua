-- Armor. A marine wears one, and leaves a pickup that would not add points.

---@param marine gambeson.Actor
---@return gambeson.Item?
local function armor_of(marine) return marine:item("doom:armor") end

---@param points integer
---@return fun(marine: gambeson.Actor): boolean
local function has_less_armor_than(points)
  return function(marine)
    local worn = armor_of(marine)
    return not worn or worn.charge < points
  end
end

world:item("doom:green_armor", {
  description = "Saves a third of each hit, rounded down.",
  tags = { "doom:armor" },
  charge = 100,
  absorption = 100 / 3,
  rounding = "down",
  slot = "doom:armor",
  accept = has_less_armor_than(100),
})

world:item("doom:blue_armor", {
  description = "Saves half of each hit, rounded down.",
  tags = { "doom:armor" },
  charge = 200,
  absorption = 50,
  rounding = "down",
  slot = "doom:armor",
  accept = has_less_armor_than(200),
})

-- Pickups that are used up at once.

---@param name string
---@param description string
---@param use fun(marine: gambeson.Actor)
---@param accept? fun(marine: gambeson.Actor): boolean
local function pickup(name, description, use, accept)
  world:item(name, {
    description = description,
    accept = accept,
    on_give = function(item)
      local marine = item.owner
      item:remove()
      use(marine)
    end,
  })
end

---@param marine gambeson.Actor
local function is_hurt(marine) return marine.health < 100 end

---@param name string
---@param amount integer
---@param cap integer
---@param accept? fun(marine: gambeson.Actor): boolean
local function health_pickup(name, amount, cap, accept)
  local description = ("Heals %d, up to %d."):format(amount, cap)
  pickup(name, description, function(marine) marine:heal(amount, { cap = cap }) end, accept)
end

health_pickup("doom:stimpack", 10, 100, is_hurt)
health_pickup("doom:medikit", 25, 100, is_hurt)
health_pickup("doom:berserk", 100, 100)
health_pickup("doom:health_bonus", 1, 200)
health_pickup("doom:soulsphere", 100, 200)

pickup("doom:armor_bonus", "Adds a point of armor, up to 200. It is green if none is worn.", function(marine)
  local worn = armor_of(marine)
  if worn then
    worn.charge = math.min(worn.charge + 1, 200)
  else
    marine:give("doom:green_armor", { charge = 1 })
  end
end)

pickup("doom:megasphere", "Sets health to 200, and gives blue armor.", function(marine)
  marine:heal(200, { cap = 200 })
  marine:give("doom:blue_armor")
end)

world:template("doom:marine", {
  description = "The player, who takes whole amounts.",
  rounding = "down",
})
