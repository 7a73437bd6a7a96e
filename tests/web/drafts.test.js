import assert from "node:assert/strict";
import { after, test } from "node:test";
import { folderOf, launch, openVest, VEST, Workbench } from "./support.js";

const browser = await launch();
after(() => browser.close());

const vestOf = (percent) => `world:item("vest:vest", { absorption = ${percent} })`;

test("a draft comes back with its selections, and stays in the menu after another is opened", async (t) => {
  const bench = await openVest(browser, t);
  await bench.page.getByLabel("Amount").fill("25");
  await bench.write("init.lua", vestOf(80));
  await bench.page.reload();
  await bench.shows(".verdict", "20 hits");
  const menu = bench.page.getByLabel("Examples and drafts");
  await menu.selectOption({ label: "Riot gear: an armor that adapts" });
  await bench.shows(".cm-content", "riot_gear:plate");
  await menu.selectOption({ index: 0 });
  await bench.shows(".cm-content", vestOf(80));

  bench.page.once("dialog", (dialog) => dialog.accept());
  await bench.button("Delete draft").click();
  await bench.page.reload();
  await bench.shows(".cm-content", "glancing:plate");
  assert.doesNotMatch(await menu.textContent(), /vest/);
});

test("a draft as the first version stored it opens, and one of a later version is left alone", async (t) => {
  const before = () => {
    if (location.protocol !== "file:") return;
    const work = {
      title: "old",
      files: { "old.lua": 'world:item("cap", { absorption = 50 })' },
      choice: { changes: { amount: 50 } },
      measure: "hits_to_kill",
      exact: false,
    };
    localStorage["gambeson.workbench.draft.a"] = JSON.stringify({
      version: 1,
      id: "a",
      savedAt: 1,
      isEdited: true,
      hasHung: false,
      work,
    });
    localStorage["gambeson.workbench.draft.b"] = '{"version":2}';
    localStorage["gambeson.workbench.last."] = "a";
  };
  const bench = await Workbench.open(browser, t, { before });
  await bench.shows(".verdict", "cap dies in 4 hits");
  assert.equal(await bench.page.evaluate(() => localStorage["gambeson.workbench.draft.b"]), '{"version":2}');
});

test("neither a saved copy nor a second tab overwrites a draft", async (t) => {
  const bench = await openVest(browser, t);
  await bench.write("init.lua", vestOf(10));
  const copy = await Workbench.inTab(bench.page.context(), await bench.download("Save a copy", folderOf(t)));
  const second = await Workbench.inTab(bench.page.context());
  await bench.write("init.lua", vestOf(20));
  await copy.shows(".cm-content", vestOf(10));
  await copy.write("init.lua", vestOf(30));
  await second.write("init.lua", vestOf(40));
  await copy.page.reload();
  await copy.shows(".cm-content", vestOf(30));

  await bench.page.reload();
  const menu = bench.page.getByLabel("Examples and drafts");
  const kept = [];
  for (const id of await menu
    .locator('[label="Your drafts"] option')
    .evaluateAll((all) => all.map(({ value }) => value))) {
    await menu.selectOption(id);
    kept.push(await bench.code());
  }
  assert.deepEqual(kept.sort(), [20, 30, 40].map(vestOf));
});

test("storage that is full or refused is reported, and the page works on", async (t) => {
  const fill = () => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`other page ${size}`, "x".repeat(size));
      } catch {
        // It is too large, so the next is half the size.
      }
    }
  };
  const refuse = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  for (const [before, message] of [
    [fill, "storage is full"],
    [refuse, "refuses to store"],
  ]) {
    const bench = await openVest(browser, t, { before });
    await bench.shows(".notice", message);
  }
});

test("an endless loop is cut off at its line", async (t) => {
  const bench = await openVest(browser, t);
  await bench.write("init.lua", "\nwhile true do end");
  await bench.shows(".problems", /vest\/init.lua:2 .*went past/);
  await bench.write("init.lua", vestOf(50));
  await bench.write("balance.lua", "\n\nwhile true do end");
  await bench.shows(".problems", /vest\/balance.lua:3 still running/);
});

test("a draft that hung reopens paused, Stop ends it, and an edit runs it again", async (t) => {
  const bench = await openVest(browser, t);
  await bench.write("balance.lua", '("a"):rep(999):find(("a-"):rep(9) .. "b")'); // No hook runs inside a pattern.
  await bench.notedAsHung();
  await bench.page.reload();
  await bench.shows(".notice", "last run did not finish");
  assert.equal(bench.page.workers().length, 0);

  const [worker] = await Promise.all([bench.page.waitForEvent("worker"), bench.button("Run").click()]);
  await Promise.all([worker.waitForEvent("close"), bench.button("Stop").click()]);
  await bench.write("balance.lua", VEST["vest/balance.lua"]);
  await bench.shows(".verdict", "4 hits");
});
