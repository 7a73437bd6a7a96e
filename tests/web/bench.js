// Usage: node tests/web/bench.js [ROUNDS]
// The page's size, and the median times to its first screen and from an edit to the redrawn hit.
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { builtPage, launch } from "./support.js";

const rounds = Number(process.argv[2] ?? 9);

/** Runs in the page, and notes when each thing was first on screen. */
function noteTimes() {
  window.times = {};
  const note = (name, isThere) => {
    if (!isThere || name in window.times) return;
    window.times[name] = undefined;
    requestAnimationFrame(() => {
      window.times[name] = performance.now() - (name === "edit" ? window.typedAt : 0);
    });
  };
  addEventListener("keydown", (event) => Object.assign(window, { typedAt: event.timeStamp }), true);
  new MutationObserver(() => {
    const hit = document.querySelector(".waterfall")?.textContent;
    note("hit", hit);
    note(
      "charts",
      document.querySelectorAll(".chart > svg").length === 3 && !document.querySelector('[aria-busy="true"]'),
    );
    note("edit", hit?.includes("−1 →"));
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
}

/** Each round has a new profile, so nothing is cached. */
async function measure(browser) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, offline: true });
  await page.addInitScript(noteTimes);
  await page.waitForTimeout(1000); // The browser is still busy with its new window.
  await page.goto(pathToFileURL(builtPage).href);
  await page.waitForFunction(() => window.times.charts, null, { polling: 200 });
  await page.locator(".cm-line", { hasText: "absorption = 30," }).click();
  for (const key of ["End", "ArrowLeft", "Backspace"]) await page.keyboard.press(key);
  await page.waitForFunction(() => window.times.edit, null, { polling: 200 });
  const times = await page.evaluate(() => window.times);
  await page.context().close();
  return times;
}

const browser = await launch();
const runs = [];
while (runs.length < rounds) runs.push(await measure(browser));
await browser.close();
const median = (name) => Math.round(runs.map((run) => run[name]).sort((left, right) => left - right)[rounds >> 1]);
const megabytes = statSync(builtPage).size / 1e6;

console.table({
  "Size, MB": { measured: Number(megabytes.toFixed(2)), aim: 1.6 },
  "The editor, the hit and the fight, ms": { measured: median("hit") },
  "The first screen with every chart, ms": { measured: median("charts"), aim: 1500 },
  "From a key to the redrawn hit, ms": { measured: median("edit"), aim: 300 },
});
if (megabytes > 1.6) process.exit(1);
