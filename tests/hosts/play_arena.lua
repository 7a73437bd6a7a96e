-- Plays the LÖVE arena through its keys, and checks what it draws: scripts/love tests/hosts/play_arena.lua
-- If SCREENSHOT names a file, a frame with the console open is saved there.
local world, hero = ...
world:seed(3)

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  return function() return 1 end
end

local held, drawn = {}, {}
function love.keyboard.isDown(key) return held[key] end
for _, name in ipairs({ "print", "printf" }) do
  local original = love.graphics[name]
  love.graphics[name] = function(text, ...)
    drawn[#drawn + 1] = text
    original(text, ...)
  end
end

-- Returns the texts of the next frame, joined. A frame has a fixed length, so every machine plays alike.
local function frame()
  drawn = {}
  coroutine.yield()
  return table.concat(drawn)
end

local function shows(...)
  local text = frame()
  for _, part in ipairs({ ... }) do
    assert(text:find(part, 1, true), ("no %q in: %s"):format(part, text))
  end
end

local function play_until(what, is_done, key)
  for _ = 1, 600 do
    if is_done() then return end
    if key then love.keypressed(key) end
    frame()
  end
  error("this never happened: " .. what)
end

local function enter(line)
  love.textinput(line)
  love.keypressed("return")
end

local function save_screenshot(path)
  love.graphics.captureScreenshot(
    function(image) assert(io.open(path, "wb")):write(image:encode("png"):getString()) end
  )
  frame()
  collectgarbage() -- closes the file
end

local function play()
  shows("hero", "health 120", "buckler 40", "ogre")
  local start = hero.position.x
  held.right = true
  play_until("walking", function() return hero.position.x > start + 100 end)
  held.right = false

  local dealt
  world:on("hit", function(_, hit) dealt = hit.source == hero and not hit.blocked and hit.dealt or dealt end)
  play_until("poison", function() return hero:item("dungeon:poison") end)
  love.keypressed("e")
  local later = world.time + 2.2
  play_until("two seconds", function() return world.time > later end)
  love.keypressed("w")
  play_until("a hit", function() return dealt end, "space")
  shows("poison", "barrier", "summon_wolf", ("%.0f"):format(dealt))

  love.keypressed("f1")
  local hash = world:hash()
  enter('hero:preview({ ["dungeon:slash"] = 90, ["dungeon:flame"] = 20 })')
  shows("dungeon:barrier", "dungeon:armor", "dealt")
  assert(world:hash() == hash, "the preview changed the world")
  local screenshot = os.getenv("SCREENSHOT")
  if screenshot then save_screenshot(screenshot) end
  enter(".reload dungeon")
  shows("reloaded dungeon")
  love.textinput("'é' .. hero.heal")
  love.keypressed("backspace")
  love.textinput("lt")
  love.keypressed("tab")
  love.keypressed("return")
  shows("é" .. hero.health)
  love.keypressed("f1")

  local ogre = world:find("ogre")
  play_until("a new wave", function() return not ogre.valid and world:find("ogre") end, "space")
  hero:kill()
  shows("rise again")
  love.keypressed("r")
  assert(not hero.dead)
  print("the arena was played")
  love.event.quit()
end

local update, player = love.update, coroutine.create(play)
function love.update()
  if coroutine.status(player) ~= "dead" then
    local succeeded, message = coroutine.resume(player)
    if not succeeded then error(debug.traceback(player, message), 0) end
  end
  update(1 / 20)
end
