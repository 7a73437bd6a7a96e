// How files make up mods. The build and the page both use this.

/** The files that a mod's author edits as text. */
export const TEXT_FILE = /\.(lua|csv|tsv|conf|txt|md)$/i;

/**
 * The outermost folders with an init.lua, and the Lua files beside them.
 * @param {string[]} paths
 * @param {string} [plan] the balance file
 */
export function findMods(paths, plan) {
  const folders = paths.filter((path) => path.endsWith("/init.lua")).map((path) => path.slice(0, -"/init.lua".length));
  const candidates = [...folders, ...paths.filter((path) => path.endsWith(".lua") && path !== plan)];
  return candidates.filter((path) => !folders.some((folder) => path.startsWith(`${folder}/`))).sort();
}

/**
 * Whether a file is a balance file, which cannot be asked of Lua without running it.
 * @param {string} path
 * @param {string} text
 */
export function isPlan(path, text) {
  const returnsPlan = /^return\b/m.test(text) && /\btargets\s*=/.test(text) && /\battacks\s*=/.test(text);
  return path.endsWith(".lua") && !/(^|\/)(init\.lua$|spec\/)/.test(path) && returnsPlan;
}

/**
 * Takes the encodings that the library takes of a sheet.
 * @param {Uint8Array} bytes
 */
export function decodeText(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * An empty mod, to go with files that are no mod.
 * @param {string[]} depends
 * @returns {Record<string, string>}
 */
export function starterMod(depends) {
  const code = `-- Define gear here, or patch what there is:
-- world:patch("item", "NAME", { charge = 50 })

-- To try this, add it to the target's gear.
world:item("my_mod:vest", {
  description = "A first piece of armor.",
  charge = 100,
  absorption = 50,
})
`;
  const conf = `name = my_mod\n${depends.length > 0 ? `depends = ${depends.join(", ")}\n` : ""}`;
  return { "my_mod/init.lua": code, "my_mod/mod.conf": conf };
}

/**
 * JSON that no text inside it can end a script element with.
 * @param {unknown} value
 */
export function inlineJson(value) {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}
