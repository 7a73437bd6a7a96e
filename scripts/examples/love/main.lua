-- A small arena on the dungeon mod. `scripts/love` runs it.

-- A shipped game has the module beside its archive or program, whichever folder it is started from.
local module_name = love.system.getOS() == "Windows" and "?.dll" or "?.so"
package.cpath = ("%s/%s;%s"):format(love.filesystem.getSourceBaseDirectory(), module_name, package.cpath)
local gambeson = require("gambeson") -- before the console, since this is what brings "gambeson.repl"

local console = require("console")
local fight = require("fight")
local hud = require("hud")

local world = gambeson.world({ seed = os.time() })
local hero ---@type gambeson.Actor

-- A .love archive has the mod inside, where only LÖVE can read it. A checkout has it on disk, where it can be edited.
local function load_mod()
  local folder = "mods/dungeon"
  if not love.filesystem.getInfo(folder) then return world:load(love.filesystem.getSource() .. "/../../" .. folder) end
  local files = {}
  for _, name in ipairs(love.filesystem.getDirectoryItems(folder)) do
    files[name] = love.filesystem.read(folder .. "/" .. name)
  end
  return world:load({ name = "dungeon", files = files })
end

function love.load(arguments)
  love.graphics.setBackgroundColor(0.11, 0.1, 0.13)
  load_mod()
  hero = fight.start(world)
  hud.listen(world)
  console.start(world, { hero = hero })
  if arguments[1] then assert(loadfile(arguments[1]))(world, hero) end
end

---@param less string
---@param more string
local function axis(less, more)
  local is_down = love.keyboard.isDown
  return (is_down(more) and 1 or 0) - (is_down(less) and 1 or 0)
end

function love.update(dt)
  if console.is_open then return end
  dt = math.min(dt, 0.1)
  if hero.valid then fight.walk(hero, axis("left", "right"), axis("up", "down"), 170 * dt) end
  fight.update(world, hero, dt)
  world:tick(dt)
  hud.update(dt)
end

local actions = {
  space = function() fight.attack(world, hero) end,
  q = function() hero:give("dungeon:roll") end,
  w = function() hero:give("dungeon:barrier") end,
  e = function() hero:give("dungeon:summon_wolf") end,
}

function love.keypressed(key)
  if key == "f1" then
    console.is_open = not console.is_open
    love.keyboard.setKeyRepeat(console.is_open)
  elseif console.is_open then
    console.keypressed(key)
  elseif key == "escape" then
    love.event.quit()
  elseif hero.valid and hero.dead then
    if key == "r" then hero:revive() end
  elseif hero.valid and actions[key] then
    actions[key]()
  end
end

function love.textinput(text)
  if console.is_open then console.textinput(text) end
end

function love.draw()
  hud.draw(world, hero)
  local keys = "Arrows: move    Space: attack    Q: roll    W: barrier    E: summon a wolf    F1: console"
  love.graphics.setColor(0.7, 0.7, 0.7)
  love.graphics.printf(hero.valid and hero.dead and "R: rise again" or keys, 0, 456, 800, "center")
  if console.is_open then console.draw() end
end
