// The licences of other people's code in the page.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @param {string[]} path */
function read(...path) {
  return readFileSync(join(...path), "utf8").trim();
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
function excerpt(text, pattern) {
  const found = text.match(pattern);
  if (!found) throw new Error(`a licence has changed its form: nothing matches ${pattern}`);
  return found[0];
}

/** @param {string} folder */
function emscriptenLicence(folder) {
  if (existsSync(join(folder, "LICENSE"))) return read(folder, "LICENSE");
  const debian = read(folder, "../doc/emscripten/copyright");
  return [/^Copyright:\n.*Emscripten Authors$/m, /^License: Expat\n Permission.*(\n .*)+/m]
    .map((pattern) => excerpt(debian, pattern).replace(/^ \.?/gm, ""))
    .join("\n\n");
}

/**
 * @param {string[]} bundledFiles
 * @param {string} wasmFolder where CMake has noted the sources that it linked
 */
export function gatherNotices(bundledFiles, wasmFolder) {
  const packages = new Set(bundledFiles.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...packages].sort().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${folder} has no licence file`);
    return { name: folder.replace(/^.*node_modules\//, ""), text: read(folder, licence) };
  });
  const { lua, emscripten } = JSON.parse(read(wasmFolder, "sources.json"));
  notices.push(
    { name: "Lua", text: excerpt(read(lua, "lua.h"), /^\* Copyright[\s\S]*?SOFTWARE\.$/m).replace(/^\* ?/gm, "") },
    { name: "Emscripten", text: emscriptenLicence(emscripten) },
    { name: "musl", text: read(emscripten, "system/lib/libc/musl/COPYRIGHT") },
  );

  /** @type {Map<string, string[]>} Many packages share one text. */
  const namesByText = new Map();
  for (const { name, text } of notices) namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  return [...namesByText].map(([text, names]) => `==== ${names.join(", ")} ====\n\n${text}\n`).join("\n");
}
