// A piece of work: files to edit, and what was chosen while looking at them.
import type { Cell, Choice, Files, Odds, Rules, SweepRange } from "../engine/protocol";
import { findMods } from "./layout.js";

export interface Project {
  title: string;
  files: Files;
  plan?: string;
  /** The game whose rules, which the page holds, are loaded beside the files. */
  game?: string;
}

export interface Baseline {
  cells: Cell[];
  /** The pair that was chosen, with any changes to it. */
  chosen?: { cell: Cell; odds?: Odds; isChanged: boolean };
}

export interface Work extends Project {
  choice: Choice;
  measure: string;
  exact: boolean;
  within?: number;
  sweep?: SweepRange;
  baseline?: Baseline;
}

/** What the build, or "Save a copy", has put into the page. */
export interface Contents {
  examples: Project[];
  game?: { name: string; files: Files };
  copy?: { id: string; work: Work };
}

export const contents: Contents = JSON.parse(document.getElementById("contents")?.textContent ?? "");

export function workOn(project: Project): Work {
  return { ...project, choice: { changes: {} }, measure: "hits_to_kill", exact: false };
}

/** Whether the chosen pair differs from its cell of the heat map. */
export function isChanged(choice: Choice) {
  return Object.keys(choice.changes).length > 0;
}

export function rulesOf({ files, plan, game }: Project): Rules {
  const gameFiles = game ? (contents.game?.files ?? {}) : {};
  const mods = [...findMods(Object.keys(gameFiles)), ...findMods(Object.keys(files), plan)];
  return { files: { ...gameFiles, ...files }, mods: [...new Set(mods)], plan };
}
