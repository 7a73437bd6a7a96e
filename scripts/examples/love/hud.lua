-- Draws the actors, their bars, and numbers that float up from them.
local hud = {}

local NUMBER_SECONDS = 1.2
local RED, GREEN, BLUE, GOLD = { 0.9, 0.35, 0.3 }, { 0.4, 0.8, 0.4 }, { 0.4, 0.65, 1 }, { 1, 0.8, 0.25 }
local VIOLET, WHITE, GREY = { 0.75, 0.5, 0.95 }, { 1, 1, 1 }, { 0.3, 0.3, 0.33 }

local numbers = {}

---@param actor gambeson.Actor
---@param text string
---@param color number[]
local function float(actor, text, color)
  local position = actor.position
  if not position then return end
  local x = position.x + love.math.random(-28, 28)
  numbers[#numbers + 1] = { text = text, color = color, x = x, y = position.y - 44, age = 0 }
end

-- Listeners hear only what really happens, so a preview at the console makes no number.
---@param world gambeson.World
function hud.listen(world)
  world:on("hit", function(actor, hit)
    local critical = hit.data.critical
    float(actor, hit.blocked or ("%.0f%s"):format(hit.dealt, critical and "!" or ""), critical and GOLD or WHITE)
  end)
  world:on("heal", function(actor, amount) float(actor, ("+%.0f"):format(amount), GREEN) end)
end

---@param dt number
function hud.update(dt)
  for index = #numbers, 1, -1 do
    numbers[index].age = numbers[index].age + dt
    if numbers[index].age > NUMBER_SECONDS then table.remove(numbers, index) end
  end
end

---@param name string
local function without_mod(name) return (name:gsub(".*:", "")) end

---Lists a bar for an actor's health, for each armor with a charge, and for each timed effect.
---@param actor gambeson.Actor
---@return {share: number, color: number[], label: string}[]
local function bars_of(actor)
  local bars = {}
  local function add(name, value, max, color)
    if not value or not max then return end
    local label = ("%s %.0f"):format(without_mod(name), value)
    bars[#bars + 1] = { share = math.min(value / max, 1), color = color, label = label }
  end
  if actor.health then add("health", actor.health, actor.vitals.health.max, GREEN) end
  for _, item in ipairs(actor:items()) do
    add(item.name, item.charge, item.max_charge, GOLD)
  end
  for _, effect in ipairs(actor:effects()) do
    add(effect.name, effect.remaining, effect.duration, VIOLET)
  end
  return bars
end

local function draw_bar(bar, x, y, width, height)
  love.graphics.setColor(GREY)
  love.graphics.rectangle("fill", x, y, width, height)
  love.graphics.setColor(bar.color)
  love.graphics.rectangle("fill", x, y, width * bar.share, height)
end

---@param actor gambeson.Actor
local function draw_actor(actor)
  local x, y = actor.position.x, actor.position.y
  love.graphics.setColor(actor.dead and GREY or actor.team == "heroes" and BLUE or RED)
  love.graphics.circle("fill", x, y, 14)
  love.graphics.printf(without_mod(actor.name), x - 60, y - 30, 120, "center")
  for row, bar in ipairs(bars_of(actor)) do
    draw_bar(bar, x - 22, y + 13 + row * 5, 44, 3)
  end
end

---@param world gambeson.World
---@param hero gambeson.Actor
function hud.draw(world, hero)
  for _, actor in ipairs(world:actors()) do
    if actor.position then draw_actor(actor) end
  end
  for row, bar in ipairs(hero.valid and bars_of(hero) or {}) do
    draw_bar(bar, 16, 446 - row * 16, 120, 10)
    love.graphics.print(bar.label, 142, 444 - row * 16)
  end
  for _, number in ipairs(numbers) do
    local color = number.color
    love.graphics.setColor(color[1], color[2], color[3], 1 - (number.age / NUMBER_SECONDS) ^ 3)
    love.graphics.printf(number.text, number.x - 40, number.y - number.age * 30, 80, "center")
  end
end

return hud
