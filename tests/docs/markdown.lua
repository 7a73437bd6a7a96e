-- Reads as much of a Markdown page as the tests need: its fenced blocks, links and anchors.
local markdown = {}

function markdown.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

local function add_anchor(anchors, heading)
  local slug = heading:gsub("%[(.-)%]%(.-%)", "%1"):lower():gsub("[^%w_ \128-\255-]", ""):gsub(" ", "-")
  local anchor, repeats = slug, 0
  while anchors[anchor] do
    repeats = repeats + 1
    anchor = slug .. "-" .. repeats
  end
  anchors[anchor] = true
end

local function add_links(links, text, line)
  for target in text:gsub("`[^`]*`", "code"):gmatch("%]%(([^)%s]+)%)") do
    table.insert(links, { target = target, line = line })
  end
end

-- A block has `info` (what follows its fence), `line` (the fence's), `lines`, and `excuse`: the reason in a
-- `<!-- not run: REASON -->` comment before it.
function markdown.parse(path)
  local page = { path = path, blocks = {}, links = {}, anchors = {} }
  local number, block, indent, excuse = 0, nil, nil, nil
  for text in markdown.read(path):gmatch("([^\n]*)\n?") do
    number = number + 1
    if block and text:match("^%s*```%s*$") then
      table.insert(page.blocks, block)
      block, excuse = nil, nil
    elseif block then
      table.insert(block.lines, text:sub(#indent + 1))
    elseif text:match("^%s*```") then
      block = { line = number, lines = {}, excuse = excuse }
      indent, block.info = text:match("^(%s*)```%s*(.-)%s*$")
    elseif text:match("%S") then
      assert(not text:match("^%s*~~~"), ("%s:%d: fence blocks with ```"):format(path, number))
      excuse = text:match("^%s*<!%-%- not run: (.+) %-%->$")
      add_links(page.links, text, number)
      if text:match("^#+ ") then add_anchor(page.anchors, text:match("^#+ (.-)%s*$")) end
    end
  end
  assert(not block, block and ("%s:%d: the block is never closed"):format(path, block.line))
  return page
end

-- The path in a first line such as `-- file: PATH`, `# file: PATH` or `/* file: PATH */`.
function markdown.shipped_path(block) return (block.lines[1] or ""):match("^%p+ file: (%S+)") end

-- The path after a fence such as "```lua save PATH".
function markdown.saved_path(block) return block.info:match("^%S+ save (%S+)$") end

return markdown
