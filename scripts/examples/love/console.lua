-- Gambeson's prompt, drawn over the game. The library evaluates lines; this file only reads keys and draws text.
local repl = require("gambeson.repl")
local utf8 = require("utf8")

local console = { is_open = false }

local COLUMNS, ROWS, CELL_WIDTH, CELL_HEIGHT = 86, 17, 9, 16

local prompt ---@type gambeson.Repl
local lines, typed = {}, ""

---@param text string
local function show(text)
  for line in (text .. "\n"):gmatch("(.-)\n") do
    lines[#lines + 1] = line:gsub("\t", "  ")
    if #lines > ROWS then table.remove(lines, 1) end
  end
end

---@param world gambeson.World
---@param names table<string, any> What the typed lines can use, beside the globals.
function console.start(world, names)
  prompt = repl.new({ world = world, env = setmetatable(names, { __index = _G }), write = show, width = COLUMNS })
  show('Try  hero:preview(30, "dungeon:slash")  or  .reload dungeon  or  .help')
end

---@param text string
function console.textinput(text) typed = typed .. text end

---@param key string
function console.keypressed(key)
  if key == "return" then
    show(prompt:prompt() .. typed)
    prompt:feed(typed)
    typed = ""
  elseif key == "backspace" then
    typed = typed:sub(1, (utf8.offset(typed, -1) or 1) - 1)
  elseif key == "tab" then
    local completed, _, listing = prompt:complete(typed)
    typed = completed or typed
    if listing then show(listing) end
  end
end

-- LÖVE's own font is proportional and has no block characters, so each character is drawn in a cell.
---@param line string
---@param y number
local function draw_line(line, y)
  local x = 10
  for character in line:gmatch("[^\128-\191][\128-\191]*") do
    if love.graphics.getFont():hasGlyphs(character) then
      love.graphics.printf(character, x - CELL_WIDTH, y, CELL_WIDTH * 3, "center")
    else
      love.graphics.rectangle(character == "░" and "line" or "fill", x, y + 4, CELL_WIDTH, CELL_HEIGHT - 8)
    end
    x = x + CELL_WIDTH
  end
end

function console.draw()
  love.graphics.setColor(0, 0, 0, 0.85)
  love.graphics.rectangle("fill", 0, 0, love.graphics.getWidth(), (#lines + 2) * CELL_HEIGHT)
  love.graphics.setColor(0.85, 0.9, 0.85)
  for row, line in ipairs(lines) do
    draw_line(line, (row - 0.5) * CELL_HEIGHT)
  end
  draw_line(prompt:prompt() .. typed .. "_", (#lines + 0.5) * CELL_HEIGHT)
end

return console
