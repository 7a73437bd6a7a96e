// The examples, and a game's own files, as the page holds them.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeText, findMods, isPlan, starterMod, TEXT_FILE } from "../work/layout.js";

/** @import { Files } from "../engine/protocol" */
/** @import { Contents, Project } from "../work/work" */

export const web = fileURLToPath(new URL("..", import.meta.url));
const mods = join(web, "../../scripts/mods");
const examples = join(web, "examples");

const EXAMPLES = {
  glancing: "Unreal Tournament: a new armor",
  dungeon: "Dungeon: an action RPG",
  cards: "Cards: a deck builder",
  counter_strike: "Counter-Strike: kevlar and hit groups",
  riot_gear: "Riot gear: an armor that adapts",
};

/**
 * The text files of a file or folder, without specs and hidden files.
 * @param {string} path
 * @param {string} name what the page calls it
 * @returns {Files}
 */
export function readFiles(path, name) {
  if (!statSync(path).isDirectory()) return TEXT_FILE.test(path) ? { [name]: decodeText(readFileSync(path)) } : {};
  const entries = readdirSync(path).filter((entry) => entry !== "spec" && !entry.startsWith("."));
  return Object.assign({}, ...entries.sort().map((entry) => readFiles(join(path, entry), `${name}/${entry}`)));
}

/**
 * An example is the mod of that name, with what src/web/examples adds to it.
 * @param {[string, string]} example
 * @returns {Project}
 */
function readExample([name, title]) {
  const folders = [join(mods, name), join(examples, name)].filter(existsSync);
  const files = Object.assign({}, ...folders.map((folder) => readFiles(folder, name)));
  return { title, files, plan: `${name}/balance.lua` in files ? `${name}/balance.lua` : undefined };
}

/** @param {string} message */
function refuse(message) {
  console.error(`workbench: ${message}`);
  process.exit(1);
}

/**
 * The paths keep their places beside each other, as a balance file may load a mod by a relative path.
 * @param {string[]} paths
 * @returns {Files}
 */
function readGame(paths) {
  let top = dirname(paths[0] ?? "");
  while (paths.some((path) => relative(top, dirname(path)).startsWith(".."))) top = dirname(top);
  const each = paths.map((path) => {
    const files = readFiles(path, relative(top, path));
    if (findMods(Object.keys(files)).length === 0) refuse(`${path} is no mod, folder of mods or balance file`);
    return files;
  });
  return Object.assign({}, ...each);
}

/**
 * @param {string[]} paths a game's mods, and its balance file
 * @returns {Contents}
 */
export function gatherContents(paths) {
  const stock = Object.entries(EXAMPLES).map(readExample);
  if (paths.length === 0) return { examples: stock };

  const all = readGame(paths.map((path) => resolve(path)));
  const plans = Object.keys(all).filter((path) => isPlan(path, all[path] ?? ""));
  const plan = plans.find((found) => paths.some((path) => resolve(path).endsWith(`/${found}`))) ?? plans[0];
  const files = Object.fromEntries(Object.entries(all).filter(([path]) => !plans.includes(path)));
  const names = findMods(Object.keys(files)).map(
    (mod) => files[`${mod}/mod.conf`]?.match(/^\s*name\s*=\s*([^\s#]+)/m)?.[1] ?? basename(mod, ".lua"),
  );
  const name = names.join(", ") || basename(plan ?? "", ".lua");
  const own = { ...starterMod(names), ...(plan && { [plan]: all[plan] ?? "" }) };
  return { examples: [{ title: `A mod for ${name}`, files: own, plan, game: name }, ...stock], game: { name, files } };
}
