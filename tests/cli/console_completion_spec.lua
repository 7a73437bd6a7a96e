-- What the Tab key does.
local new_session = require("tests.cli.console")

describe("the console", function()
  local session, typed = new_session()

  describe("completes", function()
    before_each(
      function()
        typed("local hero = world:spawn('player') hero.data.mood = 1 team = { hero }", "world:stat('luck', {})")
      end
    )

    for line, completed in pairs({
      ["x = her"] = "x = hero",
      ["setmeta"] = "setmetatable",
      ["func"] = "function",
      ["string.rev"] = "string.reverse",
      ["hero:pre"] = "hero:preview(",
      ["hero.uses"] = "hero.uses_armor",
      ["hero.vitals.st"] = "hero.vitals.stamina",
      ["hero.vitals.stamina.drain_"] = "hero.vitals.stamina.drain_paused",
      ["hero.data."] = "hero.data.mood",
      ["team[1]:rev"] = "team[1]:revive(",
      ['hero:give("SHI'] = 'hero:give("shield_belt"',
      ["hero:give('rel"] = "hero:give('relic_of_",
      ['hero:hit(math.max(1, 2), "sho'] = 'hero:hit(math.max(1, 2), "shot"',
      ['hero:hit(5, "shot", "he'] = 'hero:hit(5, "shot", "head"',
      ['hero:hit(5, "shot", { bone = "pel'] = 'hero:hit(5, "shot", { bone = "Pelvis"',
      ['world:spawn("z'] = 'world:spawn("zombie"',
      ['world:on("dea'] = false,
      ['world:on("deat'] = 'world:on("death"',
      ['x = "kev'] = 'x = "kevlar_suit"',
      ['world:item("a", { cost = 1, prot'] = 'world:item("a", { cost = 1, protects = ',
      ['world:item("a", { protects = { "fro'] = 'world:item("a", { protects = { "frozen"',
      ['world:patch("template", "npc", { uses'] = 'world:patch("template", "npc", { uses_armor = ',
      ['world:item("a", { stacking = "se'] = 'world:item("a", { stacking = "separate"',
      ['world:item("a", { rounding = "ne'] = 'world:item("a", { rounding = "nearest"',
      ['world:damage_type("a", { bypass = { "resc'] = 'world:damage_type("a", { bypass = { "rescue"',
      ['world:template("a", { resist = { fro'] = 'world:template("a", { resist = { frozen = ',
      ['world:template("a", { fall = { let'] = 'world:template("a", { fall = { lethal = ',
      ['w:template("a", { vitals = { mana = { regen_'] = 'w:template("a", { vitals = { mana = { regen_delay = ',
      ['hero:give("udamage", { dur'] = 'hero:give("udamage", { duration = ',
      ["world:blast({ rad"] = "world:blast({ radius = ",
      ["world:blast({ targets = { her"] = "world:blast({ targets = { hero",
      ["hero.own_stats.lu"] = "hero.own_stats.luck",
      ['hero:stat("'] = 'hero:stat("luck"',
      ['hero:give("udamage", { stats = { '] = 'hero:give("udamage", { stats = { luck = ',
      ["hero:hit({ shot = 5, bur"] = "hero:hit({ shot = 5, burned = ",
      ['hero:hit({ shot = 5 }, "he'] = 'hero:hit({ shot = 5 }, "head"',
      ["hero:hit({ shot = 5 }, { flat"] = "hero:hit({ shot = 5 }, { flat_penetration = ",
      ['w:damage_type("a", { defense = { { half_'] = 'w:damage_type("a", { defense = { { half_per_damage = ',
      [".sh"] = ".show ",
      [".show thi"] = ".show thigh_pads",
      [".help absorp"] = ".help absorption",
      ["hero.nothing.he"] = false,
      ["os.exit()."] = false,
      [""] = "  ",
    }) do
      it(("%q"):format(line), function() assert.equal(completed or nil, (session.console:complete(line))) end)
    end

    it(
      "with a list when there is a choice",
      function() assert.same({ nil, { "heal", "hit" }, "  heal  hit" }, { session.console:complete("hero:h") }) end
    )

    it("inside a statement of several lines", function()
      typed("world:effect('a', {")
      assert.equal("  duration = ", (session.console:complete("  dur")))
    end)
  end)
end)
