// Drafts in localStorage, which every local page and every tab shares.
import { contents, type Work, workOn } from "./work";

const VERSION = 1;
const DRAFT_KEY = "gambeson.workbench.draft.";
const LAST_KEY = `gambeson.workbench.last.${contents.copy?.id ?? contents.game?.name ?? ""}`;

export interface Draft {
  /** An example or a saved copy has a fixed id until its files are edited. */
  id: string;
  isEdited: boolean;
  /** Whether a run of it began and did not end. */
  hasHung: boolean;
  work: Work;
  /** What was typed at the console. */
  history?: string[];
}

interface StoredDraft extends Draft {
  version: number;
  savedAt: number;
}

/** When each draft was saved, as far as this tab knows. */
const knownSaves = new Map<string, number>();

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function newDraft(work: Work): Draft {
  return { id: newId(), isEdited: true, hasHung: false, work };
}

/** What the page itself can open. */
export const originals: Draft[] = [
  ...(contents.copy ? [contents.copy] : []),
  ...contents.examples.map((example) => ({ id: `example:${example.title}`, work: workOn(example) })),
].map((original) => ({ ...original, isEdited: false, hasHung: false }));

function read(id: string): StoredDraft | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(DRAFT_KEY + id) ?? "{}");
    return stored.version === VERSION ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** The edited drafts that this page has the rules for, newest first. */
export function listDrafts(): StoredDraft[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(DRAFT_KEY) && read(key.slice(DRAFT_KEY.length))) || [])
      .filter(({ isEdited, work }) => isEdited && (!work.game || work.game === contents.game?.name))
      .sort((left, right) => right.savedAt - left.savedAt);
  } catch {
    return [];
  }
}

export function openDraft(id: string): Draft | undefined {
  const stored = read(id);
  const original = originals.find((draft) => draft.id === id);
  if (!stored) return original;
  knownSaves.set(id, stored.savedAt);
  if (stored.isEdited) return stored;
  // A page that was built again may hold newer files.
  return original && { ...stored, work: { ...stored.work, files: original.work.files, plan: original.work.plan } };
}

export function openLastDraft(): Draft {
  let last: Draft | undefined;
  try {
    last = openDraft(localStorage.getItem(LAST_KEY) ?? "");
  } catch {
    // The first save will fail too, and say why.
  }
  return last ?? (originals[0] as Draft);
}

/** Returns the id that it is kept under, which is new if another tab has saved it meanwhile. Throws if it cannot. */
export function saveDraft(draft: Draft): string {
  const isContested =
    draft.isEdited && (read(draft.id)?.savedAt ?? knownSaves.get(draft.id)) !== knownSaves.get(draft.id);
  const stored: StoredDraft = { ...draft, id: isContested ? newId() : draft.id, version: VERSION, savedAt: Date.now() };
  localStorage.setItem(DRAFT_KEY + stored.id, JSON.stringify(stored));
  knownSaves.set(stored.id, stored.savedAt);
  localStorage.setItem(LAST_KEY, stored.id);
  return stored.id;
}

export function deleteDraft(id: string) {
  localStorage.removeItem(DRAFT_KEY + id);
}
