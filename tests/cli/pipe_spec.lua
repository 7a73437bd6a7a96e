-- The REPL as the command runs it, through a pipe.
local command = require("tests.cli.command")
local holds, lines = command.holds, command.lines

describe("the piped prompt", function()
  local folder
  before_each(function() folder = command.folder() end)
  after_each(function() folder:remove() end)

  local function answers(arguments, input, out)
    assert.same({ out = out, err = "", status = 0 }, folder:run(arguments, input))
  end

  -- A line that rewrites a file, as an editor would between two lines.
  local function edit(name, source) return ("do io.open(%q, 'w'):write(%q):close() end"):format(name, source) end

  local function vest(absorption) return ("world:item('vest', { absorption = %s })"):format(absorption) end

  it("has no banner, prompt or colour", function() answers("", lines("x = {", "1 }", "x"), "{ 1 }\n") end)

  it("loads both packs, unless it is told what to load", function()
    folder:write("gear.lua", "")
    answers("", "world:mods()", '{ "last_template", "ut99" }\n')
    answers("--use ut99", "world:mods()", '{ "ut99" }\n')
    answers("--mod gear.lua", "world:mods()", '{ "gear" }\n')
  end)

  it("follows a script with -i, and leaves out a pack whose names the script took", function()
    folder:write("a.lua", 'world:template("player", {}) hero = world:spawn("player")')
    answers("-i a.lua", lines("hero.health", "world:mods()"), lines("100", '{ "ut99" }'))
    answers("a.lua -i", lines("hero.health", "#arg"), lines("100", "0"))
  end)

  it("goes on after an error, names its line, and exits 1", function()
    local result = folder:run("", lines("1", "", "error('no')", "x = = 1", ".hlep", "2"))
    assert.same({ lines("1", "2"), 1 }, { result.out, result.status })
    holds(result.err, "stdin:3: no\n", "stdin:4: ", "'.hlep' (did you mean '.help'?)")
  end)

  it("fails on input that ends inside a statement", function()
    local result = folder:run("", "if true then\n")
    holds(result.err, "'end' expected")
    assert.equal(1, result.status)
  end)

  it("reads input as Windows saves it", function() answers("", "\xEF\xBB\xBF1 +\r\n2\r\n.quit\r\n4", "3\n") end)

  for _, page in ipairs({ "README.md", table.unpack(require("pl.dir").getfiles("docs", "*.md")) }) do
    it("takes every example of " .. page .. " when it is pasted", function()
      local markdown, examples = require("tests.docs.markdown"), {}
      for _, block in ipairs(markdown.parse(page).blocks) do
        if
          block.info:find("^lua") and not (block.excuse or markdown.shipped_path(block) or markdown.saved_path(block))
        then
          local earlier = block.info == "lua continue" and table.remove(examples) or ""
          table.insert(examples, earlier .. lines(table.unpack(block.lines)))
        end
      end
      for _, example in ipairs(examples) do
        local result = folder:shell(("cd %s; gambeson"):format(command.project), example)
        assert.equal(0, result.status, result.err)
      end
    end)
  end

  it("starts again with .reset", function()
    local input = lines("a = world:random(1e6) p = world:spawn() local b = 1", "a", ".reset", "a, b, #world:actors()")
    local first = require("gambeson").world({ seed = 5 }):random(1e6)
    local expected = lines(first, "a new world", "nil\tnil\t0", first, '{ "ut99" }')
    answers("--seed 5 --use ut99", input .. lines("world:random(1e6)", "world:mods()"), expected)
  end)

  it("saves in one session and restores in another", function()
    holds(folder:run("", lines("p = world:spawn('npc', { health = 42 })", ".save my game.sav")).out, "my game.sav")
    assert.same({ "my game.sav" }, folder:files())
    local input = lines('.restore "my game.sav"', "world:find('npc').health", ".undo", "#world:actors()")
    answers("", input, lines("restored 1 actor from my game.sav", "42", "undid: .restore my game.sav", "0"))
  end)

  it("saves over a file, and watches a mod, in folders of any name", function()
    folder:write("мод 日/gear.lua", vest(50))
    folder:write("мод 日/é.sav", "old")
    local input =
      lines(".save мод 日/é.sav", edit("мод 日/gear.lua", vest(75)), "world:spawn():give('vest').absorption")
    holds(folder:run("--watch --mod 'мод 日'", input).out, "reloaded gear\n75\n")
    assert.are_not.equal("old", folder:read("мод 日/é.sav"))
  end)

  it("keeps the old file when a save cannot be written in full #posix", function()
    folder:write("game.sav", "old")
    local input = lines("for _ = 1, 1000 do world:spawn() end", ".save game.sav")
    local result = folder:shell("trap '' XFSZ; ulimit -f 1; gambeson", input)
    holds(result.err, "cannot save to game.sav")
    assert.same({ 1, "old", { "game.sav" } }, { result.status, folder:read("game.sav"), folder:files() })
  end)

  it("saves through a link, and keeps the file's mode #posix", function()
    folder:write("real", "old")
    local result = folder:shell("chmod 640 real; ln -s real link; gambeson; ls -l real link", ".save link")
    holds(result.out, "link -> real", "-rw-r-----")
    assert.are_not.equal("old", folder:read("real"))
  end)

  it("saves only to a regular file #posix", function() holds(folder:run("", ".save .").err, "Not a regular file") end)

  it("refuses files that will not do, and keeps the world", function()
    folder:write("notes.txt", "These are only some notes, and no save.")
    local input =
      lines("p = world:spawn()", ".save .", ".save no/where", ".restore none", ".restore notes.txt", "p.health")
    local result = folder:run("", input)
    holds(result.err, "cannot save to .: ", "no/where: No such", "cannot read none", "cannot restore notes.txt")
    assert.equal("100\n", result.out)
  end)

  it("reloads mods on .reload, and not before", function()
    folder:write("gear.lua", vest(50))
    local input = lines("v = world:spawn():give('vest')", edit("gear.lua", vest(75)), "v.absorption")
    answers("--use ut99 --mod gear.lua", input .. lines(".reload", "v.absorption"), lines("50", "reloaded gear", "75"))
  end)

  it("reloads an edited mod with --watch, and keeps the old one after a broken edit", function()
    folder:write("gear/init.lua", vest("require('figure')"))
    folder:write("gear/figure.lua", "return 50")
    local input = lines(
      "v = world:spawn():give('vest')",
      edit("gear/figure.lua", "return 75"),
      "v.absorption",
      edit("gear/figure.lua", "return 7 5"),
      "v.absorption",
      "v.absorption",
      edit("gear/figure.lua", "return 25"),
      "v.absorption"
    )
    local result = folder:run("--watch --mod gear", input)
    assert.equal(lines("reloaded gear", "75", "75", "75", "reloaded gear", "25"), result.out)
    assert.matches("^[^\n]*gear/figure.lua:1: [^\n]*\n$", result.err)
  end)

  it("watches a mod that was loaded at the prompt, and a file that it could not find", function()
    folder:write("gear/init.lua", vest(50))
    local input = lines(
      "world:load('gear')",
      edit("gear/init.lua", vest("require('figure')")),
      edit("gear/figure.lua", "return 75"),
      "world:describe('item', 'vest').absorption"
    )
    assert.equal(lines("gear", "reloaded gear", "75"), folder:run("--watch", input).out)
  end)
end)
