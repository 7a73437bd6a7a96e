// Usage: node src/web/build/page.js WASM_FOLDER OUTPUT [PATH...]
// Puts the page together as one file. scripts/workbench runs this once the WebAssembly is built.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { inlineJson } from "../work/layout.js";
import { gatherContents, readFiles, web } from "./contents.js";
import { gatherNotices } from "./notices.js";

const [wasmFolder = "", output = "", ...paths] = process.argv.slice(2);

/** @type {string[]} */
const bundledFiles = [];

/**
 * @param {string} entry
 * @param {Record<string, string>} modules the code of those that engine/modules.d.ts declares
 */
async function bundle(entry, modules = {}) {
  /** @type {esbuild.Plugin} */
  const supplier = {
    name: "supplier",
    setup(build) {
      build.onResolve({ filter: /^gambeson:/ }, ({ path }) => ({ path, namespace: "supplied" }));
      build.onLoad({ filter: /./, namespace: "supplied" }, ({ path }) => ({ contents: modules[path] }));
    },
  };
  const { outputFiles, metafile } = await esbuild.build({
    entryPoints: [join(web, entry)],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
    target: ["chrome111", "firefox115", "safari16.4"],
    plugins: [supplier],
  });
  for (const { inputs } of Object.values(metafile.outputs)) bundledFiles.push(...Object.keys(inputs));
  return outputFiles[0]?.text ?? "";
}

/** @param {unknown} value */
const exporting = (value) => `export default ${JSON.stringify(value)}`;

const contents = gatherContents(paths);
const worker = await bundle("engine/worker.ts", {
  "gambeson:wasm-loader": readFileSync(join(wasmFolder, "gambeson_wasm.js"), "utf8"),
  "gambeson:lua": exporting(readFiles(join(web, "lua/workbench"), "workbench")),
});
const script = await bundle("main.tsx", { "gambeson:worker": exporting(worker) });
const notices = gatherNotices(bundledFiles, wasmFolder);
const scriptHash = createHash("sha256").update(script).digest("base64");

/** @type {Record<string, string>} */
const parts = {
  // Workers that are made from a Blob inherit the policy.
  policy: `default-src 'none'; script-src 'sha256-${scriptHash}' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`,
  style: await bundle("style.css"),
  contents: inlineJson(contents),
  notices: inlineJson(notices),
  wasm: gzipSync(readFileSync(join(wasmFolder, "gambeson_wasm.wasm")), { level: 9 }).toString("base64"),
  script,
};
writeFileSync(
  output,
  readFileSync(join(web, "page.html"), "utf8").replace(/@(\w+)@/g, (_, name) => parts[name] ?? ""),
);
writeFileSync(join(dirname(output), "workbench-notices.txt"), notices);
