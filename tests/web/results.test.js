import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { folderOf, gambeson, launch, openVest, root, VEST, Workbench } from "./support.js";

const browser = await launch();
after(() => browser.close());

test("the first screen explains a hit and draws every chart, without a click or a scroll", async (t) => {
  const bench = await Workbench.open(browser, t);
  await bench.settled();
  assert.deepEqual(await bench.rows(".waterfall"), [
    ["60 shredded", "60"],
    ["glancing:plate glancing", "8", "−18 →", "42", "−18"],
    ["thigh_pads ut99", "7", "−21 →", "21", "−21"],
    ["body_armor ut99", "7", "−15 →", "6", "−15"],
    ["94 health left", "dealt", "6"],
  ]);
  await bench.shows(".skipped", "relic_of_redemption sat out: its priority hook returned nothing");
  assert.equal(await bench.page.locator(".chart > svg").count(), 3);
  const overflows = (areas) => areas.filter((area) => area.scrollHeight > area.clientHeight).length;
  assert.equal(await bench.page.locator("html, .results, .scroller").evaluateAll(overflows), 0);
});

test("every example runs, with no problem", async (t) => {
  const bench = await Workbench.open(browser, t);
  const menu = bench.page.getByLabel("Examples and drafts");
  const titles = await menu.locator("option").allTextContents();
  assert.match(titles.join(), /Dungeon.*Cards/);
  for (const label of titles.slice(1)) {
    await menu.selectOption({ label });
    await bench.settled();
    await bench.shows(".problems", "No problems");
    assert.deepEqual(await bench.page.locator(".failure").allTextContents(), [], label);
  }
});

test("the chosen gear, attack, source and hit are what the waterfall explains", async (t) => {
  const bench = await openVest(browser, t);
  const { page } = bench;
  await page.locator(".fight .chart svg").click();
  await bench.shows(".stepper", "2 of 4");
  assert.deepEqual((await bench.rows(".waterfall"))[1], ["vest:vest vest", "0", "−10 →", "30", "−10 broke"]);
  await bench.shows(".legend", /health 50.*vest:vest 0/);

  await bench.button("Previous hit").click();
  await page.getByLabel("Source", { exact: true }).selectOption("ut_hardcore_player");
  await page.getByLabel("Add gear to the source").selectOption("udamage");
  await page.getByLabel("Amount").fill("10");
  await bench.shows(".waterfall", /udamage.*\+30 →45/);
  await page.getByLabel("Type").selectOption("drowned");
  await bench.shows(".skipped", "vest:vest sat out: the hit bypasses armor");
  await bench.shows(".verdict", "As set above, worn dies in 3 hits");

  await page.getByLabel("Examples and drafts").selectOption({ label: "Counter-Strike: kevlar and hit groups" });
  await page.getByLabel("Bone").selectOption("left_leg");
  await bench.shows(".skipped", "the hit was on left_leg");
});

test("a step opens its definition's history and code", async (t) => {
  const bench = await Workbench.open(browser, t);
  await bench.button("relic_of_redemption").click();
  await bench.shows("dialog .listing", "holder.health = 100");
  await bench.page.keyboard.press("Escape");
  await bench.button("thigh_pads").click();
  await bench.shows(".history tbody", /charge50ut99.*then 60glancing/);
  await bench.button("glancing/init.lua:19").click();
  await bench.shows(".cm-focused .cm-activeLine", 'world:patch("item", "thigh_pads"');
});

test("odds are exact where they can be, and marked with their margin where not", async (t) => {
  const bench = await openVest(browser, t);
  const dodging = (roll) => `world:item("vest:vest", { avoid = function() return ${roll} and "dodged" end })`;
  await bench.page.getByLabel("Within", { exact: true }).fill("3");
  await bench.write("init.lua", dodging("world:chance(25)"));
  await bench.shows(".chance", /^42\.2%$/); // 0.75 cubed
  await bench.shows(".odds .note", "Exact.");
  await bench.write("init.lua", dodging("world:random() < 0.25"));
  await bench.shows(".chance", /^~4[0-4]\.\d%$/);
  await bench.shows(".odds .note", "Sampled from 2000 fights: ±2.2 points");
  await bench.shows(".verdict", /~\d.*3 to \d+ hits.*mean of 100 fights/);
});

test("the heat map and its CSV are the command's", async (t) => {
  const bench = await Workbench.open(browser, t);
  const mod = "src/web/examples/glancing";
  const native = gambeson("--mod", mod, "balance", `${mod}/balance.lua`, "--csv");
  await bench.settled();
  assert.equal(readFileSync(await bench.download("CSV", folderOf(t)), "utf8"), native);
  const hits = native
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.replace(/^".*"/, "").split(",")[2]);
  const shown = await bench.page.locator(".heat-map .figure").allTextContents();
  assert.deepEqual(
    shown.map((figure) => figure.replace("~", "")),
    hits,
  );
});

test("a cell chooses the pair, a baseline shows signed changes, and the sweep follows", async (t) => {
  const bench = await openVest(browser, t);
  await bench.page.locator(".heat-map button").first().press("ArrowRight");
  await bench.page.keyboard.press("Enter");
  await bench.shows(".verdict", "worn dies in 13 hits of knife");
  await bench.settled();
  await bench.button("Pin baseline").click();
  await bench.write("init.lua", VEST["vest/init.lua"].replace("30", "10"));
  await bench.shows(".verdict", /11 hits of knife ▼−2.*baseline 13/);
  await bench.settled();
  assert.deepEqual(await bench.rows(".heat-map"), [
    ["worn", "3▼−1", "11▼−2"],
    ["bare", "3", "10"],
  ]);

  await bench.page.getByLabel("From", { exact: true }).fill("0");
  await bench.page.getByLabel("by", { exact: true }).fill("10");
  await bench.page.locator('.sweep [aria-label$="charge: 10 at 0, 11 at 10, 12 at 20"]').waitFor();
});

test("a slow report streams in with progress, and Stop ends it", async (t) => {
  const bench = await openVest(browser, t);
  const endless = '{ name = "endless", run = function() while true do end end }';
  await bench.write("balance.lua", `return { targets = { {} }, attacks = { { amount = 25 }, ${endless} } }`);
  await bench.shows(".heat-map td:not(.is-stale) .figure", /^4$/);
  await bench.shows(".heat-map .figure", "…");
  await bench.page.locator('.balance progress[value="0.5"]').waitFor();
  await bench.notedAsHung();
  await bench.button("Stop").click();
  await bench.page.locator(".balance progress").waitFor({ state: "detached" });
  await bench.page.reload();
  await bench.shows(".notice", "last run did not finish");
});

test("the console has the mods and the target, completion and history, and can be stopped", async (t) => {
  const bench = await openVest(browser, t);
  const input = bench.page.getByLabel("Console input");
  await bench.enter('target:hit(40, "shot")');
  await bench.shows(".console pre", /vest:vest +vest +40 +20/);
  await input.fill("target.heal");
  await input.press("Tab");
  await bench.shows(".console pre", /healing +health/);
  await input.press("ArrowUp");
  assert.equal(await input.inputValue(), 'target:hit(40, "shot")');

  await bench.enter("while true do print(1) end");
  await bench.button("Stop this line").click();
  await bench.enter('"health " .. target.health');
  await bench.shows(".console pre", "health 100");
});

test("a page with a game's mods baked in plays a game to the native hash", async (t) => {
  const file = execFileSync("scripts/workbench", ["scripts/mods", "scripts/examples/balance/dungeon.lua"], {
    cwd: root,
    encoding: "utf8",
  });
  const bench = await Workbench.open(browser, t, { file: file.trim() });
  await bench.shows(".verdict", /cleric dies in .* of goblin/);
  assert.deepEqual(await bench.page.locator(".tab").allTextContents(), ["init.lua", "dungeon.lua", "mod.conf"]);

  const game = readFileSync(join(root, "tests/hosts/game.lua"), "utf8").match(/^[\s\S]*?\nprint\(.*/)[0];
  await bench.enter(`do\n${game.replace("scripts/mods", "mods")}\nend`);
  await bench.shows(".console .output", gambeson("-e", game).trim());
});
