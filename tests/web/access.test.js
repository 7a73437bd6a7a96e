import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { launch, Workbench } from "./support.js";

const browser = await launch();
after(() => browser.close());

async function assertAccessible({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
    [],
  );
}

for (const [name, options] of Object.entries({
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  "a phone's width": { viewport: { width: 360, height: 740 } },
})) {
  test(`axe finds nothing in ${name}, and nothing sticks out`, async (t) => {
    const bench = await Workbench.open(browser, t, options);
    await bench.settled();
    await bench.button("Pin baseline").click();
    await bench.write("armor.csv", "name,charge,absorption\nglancing:apron,10,0.5\nglancing:flak_vest,900,80");
    await bench.shows(".heat-map", /▲.*▼/);
    await bench.enter("target");
    await bench.settled();
    await assertAccessible(bench);
    const sticksOut = (areas) => areas.some((area) => area.scrollWidth > area.clientWidth);
    assert.equal(await bench.page.locator("html, .results").evaluateAll(sticksOut), false);
    await bench.button("glancing:plate").click();
    await bench.shows("dialog", "world:chance(25)");
    await assertAccessible(bench);
  });
}

test("Tab reaches every part, and is caught nowhere", async (t) => {
  const bench = await Workbench.open(browser, t);
  await bench.settled();
  const reached = new Set();
  for (let presses = 0; presses < 70; presses++) {
    await bench.page.keyboard.press("Tab");
    reached.add(
      await bench.page.evaluate(
        () => document.activeElement.closest(".toolbar, .editor, .setup, .card, .console")?.className,
      ),
    );
  }
  assert.deepEqual([...reached].filter(Boolean), [
    "toolbar",
    "editor",
    "setup",
    "card hit",
    "card fight",
    "card balance",
    "card odds",
    "card sweep",
    "console",
  ]);
});
