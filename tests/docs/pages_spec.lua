-- Every block of the README and the manual is true, and every link leads somewhere.
local blocks = require("tests.docs.blocks")
local dir = require("pl.dir")
local markdown = require("tests.docs.markdown")
local path = require("pl.path")

local function broken_links(page)
  local broken = {}
  for _, link in ipairs(page.links) do
    local file, anchor = link.target:match("^([^#]*)#?(.*)$")
    file = file == "" and page.path or path.join(path.dirname(page.path), file)
    local is_external = link.target:match("^%a+:")
    if not (is_external or path.exists(file) and (anchor == "" or markdown.parse(file).anchors[anchor])) then
      table.insert(broken, ("%s:%d: %s"):format(page.path, link.line, link.target))
    end
  end
  return broken
end

local manual = dir.getfiles("docs", "*.md")
table.sort(manual)

for _, page_path in ipairs({ "README.md", table.unpack(manual) }) do
  describe(page_path, function()
    local page = markdown.parse(page_path)

    setup(function() blocks.make_folder(page) end)
    teardown(function() blocks.remove_folder(page) end)

    for _, block in ipairs(page.blocks) do
      it(("line %d: %s"):format(block.line, block.info), function()
        local fault = blocks.fault(block, page)
        assert(not fault, fault)
      end)
    end

    it("has no broken link", function() assert.same({}, broken_links(page)) end)
  end)
end

it("the README links to every page of the manual", function()
  local readme = markdown.read("README.md")
  for _, page_path in ipairs(manual) do
    assert(readme:find("(" .. page_path, 1, true), page_path .. " is not linked")
  end
end)

describe("these checks", function()
  local page_path

  before_each(function() page_path = os.tmpname() end)
  after_each(function() os.remove(page_path) end)

  local function page_of(text)
    assert(require("pl.utils").writefile(page_path, text))
    return markdown.parse(page_path)
  end

  local function faults(text)
    local page, found = page_of(text), {}
    blocks.make_folder(page)
    for _, block in ipairs(page.blocks) do
      found[#found + 1] = blocks.fault(block, page)
    end
    blocks.remove_folder(page)
    return table.concat(found, "\n")
  end

  it("pass a page that is true", function()
    local text = "```lua\nlocal a = world:spawn()\na:hit(5) --> 5, false\n```\n"
      .. "```lua continue\nlocal left = a.health --> 95\nprint(left, nil) --> 95, nil\nprint('x')\n```\n"
      .. "```text output\nx\n```\n<!-- not run: it installs -->\n```sh\nfalse\n```\n"
      .. "```c\n/* file: include/gambeson/gambeson.h */\n#ifndef GAMBESON_H\n/* ... */\n#endif\n```\n"
    assert.equal("", faults(text))
  end)

  for name, case in pairs({
    ["a wrong value"] = { "```lua\npcall(function()\nprint(1) --> 2\nend)\n```", ":3: the page says" },
    ["a wrong value in a continuation"] = { "```lua\n```\n```lua continue\n1 + 1 --> 3\n```", ":4: the page says" },
    ["a value that is never reached"] = { "```lua\nif false then\nprint(1) --> 1\nend\n```", "never run" },
    ["an error"] = { "\n```lua\nworld:spawn('nobody')\n```", ":3:" },
    ["a wrong output"] = { "```lua\nprint(1)\n```\n```text output\n2\n```", ":4: the page says" },
    ["a continuation of nothing"] = { "```lua continue\n```", "no Lua block" },
    ["a wrong shell session"] = { "```console\n$ gambeson -e 'print(1)'\n2\n```", "the page says" },
    ["a saved file that does not do as the page says"] = {
      "```lua save a/b.lua\nprint('saved')\n```\n```console\n$ gambeson a/b.lua\n2\n```",
      "the result is\nsaved",
    },
    ["a wrong REPL session"] = { "```text repl\n> 1 + 1\n3\n```", "the page says" },
    ["a part of a Lua file"] = { "```lua\n-- file: tests/docs/blocks.lua\nreturn blocks\n```", "the page says" },
    ["a stale excerpt"] = { "```c\n/* file: include/gambeson/gambeson.h */\nint gone;\n```", "int gone" },
    ["a stale excerpt of Lua"] = { "```lua\n-- file: tests/docs/blocks.lua\n-- ...\nlocal gone\n```", "not in" },
    ["an excused Lua block"] = { "<!-- not run: no reason -->\n```lua\n```", "must be run" },
    ["a block that nothing checks"] = { "```sh\nmake\n```", "nothing checks" },
  }) do
    it("catch " .. name, function() assert.matches(case[2], faults(case[1]), 1, true) end)
  end

  it("catch a link to a missing file or heading", function()
    local page = page_of("# The `top`!\n[a](#the-top) [b](#bottom)\n[c](no-such-page.md) `t[1](x)`")
    assert.same({ page_path .. ":2: #bottom", page_path .. ":3: no-such-page.md" }, broken_links(page))
  end)
end)
