import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { zipSync } from "fflate";
import { folderOf, gambeson, launch, openVest, VEST, Workbench } from "./support.js";

const browser = await launch();
after(() => browser.close());

test("an error shows at its line, and leaves the last results dimmed and the selections alone", async (t) => {
  const bench = await openVest(browser, t);
  await bench.page.getByLabel("Amount").fill("50");
  await bench.shows(".waterfall", "75 health left");
  await bench.write("init.lua", '\nworld:item("vest:vest", { absorption = })');
  await bench.shows(".problems", /Error vest\/init.lua:2 unexpected symbol/);
  await bench.shows(".cm-lintRange-error", "absorption = })");
  await bench.shows(".is-broken .waterfall", "75 health left");
  await bench.page.waitForFunction(() => getComputedStyle(document.querySelector(".cards")).opacity < 0.5);

  await bench.write("init.lua", 'world:item("vest:vest", { absorption = 90 })');
  await bench.shows(".is-current .waterfall", "95 health left");
});

test("check, lint, hooks, sheets and the plan all report at their lines", async (t) => {
  const bench = await openVest(browser, t);
  for (const [code, problem] of [
    ['world:item("vest:vest", { absorption = 0.75 })', /Warning vest\/init.lua:1 .*0\.75/],
    [
      'local used = 0\nworld:item("vest:vest", { on_hit = function() used = used + 1 end })',
      /Warning vest\/init.lua:2 .*used/,
    ],
    ['world:item("vest:vest", { on_hit = function()\nerror("oops") end })', /Error vest\/init.lua:2 .*oops/],
    [
      'world:item("vest:vest", { on_hit = function(_, hit)\nassert(hit:is("shot")) end })',
      /Error vest\/init.lua:2 attack 'knife' on target 'worn'/,
    ],
    ['world:item("vest:other", {}) print("hello")', /Error vest\/balance.lua unknown item 'vest:vest'.*Printed hello/],
  ]) {
    await bench.write("init.lua", code);
    await bench.shows(".problems", problem);
  }
  bench.page.once("dialog", (dialog) => dialog.accept("armor.csv"));
  await bench.button("New file").click();
  await bench.write("armor.csv", "name,charge\nvest:vest,lots");
  await bench.write("init.lua", 'world:define_from("item", "armor.csv")');
  await bench.shows(".problems", /Error vest\/armor.csv:2 .*lots/);
});

test("completion and help know the API, a hook's arguments and the world's names", async (t) => {
  const bench = await openVest(browser, t);
  const { keyboard } = bench.page;
  for (const [file, text, option, help] of [
    ["init.lua", 'world:item("a", { absorpt', "absorption", "percentage"],
    ["init.lua", 'world:item("a", { on_hit = function(mail, blow) blow.source:hea', "heal", "actor:heal("],
    ["init.lua", 'world:item("a", { on_hit = function(mail) local who = mail.owner who.tea', "team", "teammates"],
    ["init.lua", 'world:item("a", { extends = "shield_b', "shield_belt", "Absorbs everything"],
    ["balance.lua", "\nreturn { attacks = { { interv", "interval", "between hits"],
    ["mod.conf", "autho", "author", "Who made it"],
  ]) {
    await bench.write(file, text);
    await keyboard.press("Control+Space");
    await bench.shows(".cm-tooltip-autocomplete [aria-selected]", new RegExp(`^${option}$`));
    await bench.shows(".cm-completionInfo", help);
    await keyboard.press("Escape");
  }
  await bench.page.getByLabel("Examples and drafts").selectOption({ index: 1 });
  await bench.settled();
  await bench.page.locator(".cm-line span", { hasText: /^soak$/ }).hover();
  await bench.shows(".cm-tooltip-hover", "item:soak(amount: number");
  await bench.page.locator(".tab", { hasText: "armor.csv" }).click();
  await bench.page.locator(".cm-line span", { hasText: /^protects$/ }).click();
  await bench.page.mouse.move(0, 0);
  await keyboard.press("F1");
  await bench.shows(".cm-tooltip-hover", "protects: ");
});

test("the downloaded mod passes check, and opens again", async (t) => {
  const bench = await openVest(browser, t);
  await bench.write("init.lua", 'world:item("vest:vest", { absorption = 80, description = "Größe" })');
  const folder = folderOf(t);
  const zip = await bench.download("Download mod", folder);
  execFileSync("unzip", [zip, "-d", folder]);
  assert.equal(gambeson("check", join(folder, "vest")), "");
  assert.equal(
    gambeson("--mod", join(folder, "vest"), "-e", 'print(world:describe("item", "vest:vest").description)'),
    "Größe\n",
  );

  const other = await Workbench.open(browser, t);
  await other.openFiles(zip);
  await other.shows(".verdict", "worn dies in 13 hits");
});

test("a mod without a balance file gets one, and a dropped sheet joins the mod", async (t) => {
  const bench = await Workbench.open(browser, t);
  const code = Buffer.from('\ufeffworld:define_from("item", "armor.csv")\r\n');
  const sheet = Buffer.from("\ufeffname;absorption\r\nmail;50\r\n", "utf16le");
  const buffer = Buffer.from(
    zipSync({ "init.lua": code, "armor.csv": sheet, "icon.png": code, "__MACOSX/._init.lua": code }),
  );
  await bench.openFiles({ name: "smithy.zip", mimeType: "application/zip", buffer });
  await bench.shows(".verdict", "mail dies in 10 hits");
  await bench.shows(".notice", /Opened 2 files.*Left out.*: icon\.png\./);
  await bench.button("+ balance.lua").click();
  await bench.shows(".cm-content", 'items = { "mail" }');

  const dataTransfer = await bench.page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(
      new File([Uint8Array.from("name,absorption,description\nmail,75,\xe9", (c) => c.charCodeAt(0))], "armor.csv"),
    );
    return dropped;
  });
  await bench.page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await bench.shows(".verdict", "mail dies in 20 hits");
  await bench.page.locator(".tab", { hasText: "armor.csv" }).click();
  await bench.shows(".cm-content", "mail,75,é");
});

test("a dropped folder opens, with the files of its subfolders", async (t) => {
  const bench = await Workbench.open(browser, t);
  const folder = folderOf(t, {
    ...VEST,
    "vest/init.lua": 'require("parts.vest")',
    "vest/parts/vest.lua": VEST["vest/init.lua"],
  });
  await bench.shows(".waterfall", "health left");
  const session = await bench.page.context().newCDPSession(bench.page);
  const data = { items: [], files: [join(folder, "vest")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 800, y: 20, data });
  await bench.shows(".verdict", "worn dies in 4 hits");
});

test("what is too large, damaged or no mod is refused, and nothing changes", async (t) => {
  const bench = await openVest(browser, t);
  const spaces = Buffer.alloc(2_000_001, " ");
  for (const [name, bytes, message] of [
    ["big.lua", spaces, "big.lua is too large: the workbench opens 2 MB"],
    ["packed.zip", zipSync({ "init.lua": spaces }), "packed.zip is too large: the workbench opens 2 MB"],
    ["huge.zip", Buffer.alloc(20_000_001), "huge.zip is too large: a zip may have 20 MB"],
    ["cut.zip", zipSync({ "init.lua": spaces }).subarray(0, 200), "cut.zip is damaged"],
    ["armor.xlsx", Buffer.from("PK"), "save a workbook as CSV"],
  ]) {
    await bench.openFiles({ name, mimeType: "", buffer: Buffer.from(bytes) });
    await bench.shows(".notice", message);
  }
  assert.equal(await bench.code(), VEST["vest/init.lua"]);
});

test("names and messages stay text, in a saved copy too, and Lua cannot leave the worker", async (t) => {
  const bench = await openVest(browser, t);
  const markup = "</script><!--<script><img id=leak>$&@wasm@";
  const code = `world:item("vest:vest", { description = "${markup}", absorption = 50 }) print("${markup}")`;
  await bench.write(
    "balance.lua",
    VEST["vest/balance.lua"].replace("worn", () => markup),
  );
  await bench.write("init.lua", code);
  const copy = await Workbench.open(browser, t, { file: await bench.download("Save a copy", folderOf(t)) });
  await copy.shows(".verdict", `${markup} dies in 5 hits`);
  await copy.shows(".problems", markup);
  assert.equal(await copy.code(), code);
  await copy.enter(`error("${markup}")`);
  await copy.shows(".console .error", markup);
  await copy.enter("os.exit()");
  await copy.shows(".console .error", "os.exit does nothing in a browser");
  await copy.button("vest:vest").click();
  await copy.shows("dialog", markup);
  assert.equal(await copy.page.locator("#leak").count(), 0);

  // Even a URL that needs no network is refused, so it is the policy that refuses.
  const refusal = await copy.page.workers()[0].evaluate(() => fetch("data:,").catch((error) => error.name));
  assert.equal(refusal, "TypeError");
  copy.faults.length = 0;
});
