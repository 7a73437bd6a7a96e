import { strToU8, zipSync } from "fflate";
import { newId } from "./drafts";
import { findMods, inlineJson } from "./layout.js";
import { contents, type Work } from "./work";

// Taken before anything is drawn, so that a copy starts as this page did.
const blankPage = document.documentElement.cloneNode(true) as HTMLElement;

function download(name: string, type: string, content: BlobPart) {
  const url = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Excel reads UTF-8 only after a byte-order mark. */
function forSpreadsheets(csv: string) {
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv;
}

export function downloadCsv(csv: string) {
  download("balance.csv", "text/csv", forSpreadsheets(csv));
}

/** Each mod lies at the top of the zip, wherever it was found. */
export function downloadMods({ files, plan }: Work) {
  const mods = findMods(Object.keys(files), plan);
  const entries = mods.flatMap((mod) =>
    Object.entries(files)
      .filter(([path]) => path === mod || path.startsWith(`${mod}/`))
      .map(([path, text]) => [
        path.slice(mod.lastIndexOf("/") + 1),
        strToU8(path.endsWith(".csv") ? forSpreadsheets(text) : text),
      ]),
  );
  const name = mods.length === 1 ? mods[0]?.replace(/^.*\/|\.lua$/g, "") : "mods";
  download(`${name}.zip`, "application/zip", zipSync(Object.fromEntries(entries)) as BlobPart);
}

export function downloadCopy(work: Work) {
  const page = blankPage.cloneNode(true) as HTMLElement;
  const holder = page.querySelector("#contents") as Element;
  holder.textContent = inlineJson({ ...contents, copy: { id: `copy:${newId()}`, work } });
  download(`${work.title}.html`, "text/html", `<!doctype html>\n${page.outerHTML}`);
}
