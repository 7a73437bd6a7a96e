// Drives the built page as a user would, from file:// and offline.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const builtPage = process.env.WORKBENCH ?? join(root, "build/web/workbench.html");

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** Runs the native command, and returns its standard output. */
export function gambeson(...words) {
  const command = process.env.GAMBESON ?? join(root, "scripts/run");
  return execFileSync(command, words, { cwd: root, encoding: "utf8", stdio: "pipe" });
}

/** A folder with those files, which goes when the test ends. */
export function folderOf(test, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "workbench-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export class Workbench {
  /** Opens the page in a new profile. The test fails if the page throws, logs an error or asks for a URL. */
  static async open(browser, test, { file = builtPage, before, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, offline: true, ...options });
    const faults = [];
    context.setDefaultTimeout(60_000);
    context.on("weberror", (thrown) => faults.push(thrown.error().stack));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    test?.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    if (before) await context.addInitScript(before);
    return Object.assign(await Workbench.inTab(context, file), { faults });
  }

  static async inTab(context, file = builtPage) {
    const bench = new Workbench();
    bench.page = await context.newPage();
    await bench.page.goto(pathToFileURL(file).href);
    return bench;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Waits until the element has the text. */
  async shows(selector, hasText) {
    try {
      await this.page.locator(selector, { hasText }).first().waitFor();
    } catch {
      assert.fail(`${selector} lacks ${hasText}, and has: ${await this.page.locator(selector).allInnerTexts()}`);
    }
  }

  /** Waits until every chart is drawn, and nothing runs. */
  async settled() {
    await this.page.waitForFunction(
      () => document.querySelector(".cards") && !document.querySelector('[aria-busy="true"], .is-stale'),
    );
  }

  async notedAsHung() {
    await this.page.waitForFunction(() => Object.values(localStorage).join().includes('"hasHung":true'));
  }

  rows(selector) {
    const cellsOf = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()).filter(Boolean));
    return this.page.locator(`${selector} tbody tr`).evaluateAll(cellsOf);
  }

  async write(file, text) {
    await this.page.locator(".tab", { hasText: file }).click();
    // `fill` selects through the DOM, which an editor that has just got the focus may undo.
    await this.page.locator(".editor .cm-content").press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  code() {
    return this.page
      .locator(".editor .cm-line")
      .allTextContents()
      .then((lines) => lines.join("\n"));
  }

  async openFiles(files, label = "Open files") {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(label).click()]);
    await chooser.setFiles(files);
  }

  async download(label, folder) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(label).click()]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async enter(line) {
    await this.page.getByLabel("Console input").fill(line);
    await this.page.keyboard.press("Enter");
  }
}

/** A mod without chance, whose figures can be worked out by hand. */
export const VEST = {
  "vest/mod.conf": "depends = ut99\n",
  "vest/init.lua": 'world:item("vest:vest", { charge = 30, absorption = 50 })\n',
  "vest/balance.lua": `return {
  targets = { { name = "worn", items = { "vest:vest" } }, { name = "bare" } },
  attacks = { { name = "gun", amount = 40, type = "shot" }, { name = "knife", amount = 10, type = "slashed" } },
}
`,
};

export async function openVest(browser, test, options) {
  const bench = await Workbench.open(browser, test, options);
  await bench.openFiles(join(folderOf(test, VEST), "vest"), "Open folder");
  await bench.shows(".verdict", "worn dies in 4 hits of gun");
  return bench;
}
