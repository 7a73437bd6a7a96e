import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Files } from "../engine/protocol";
import { type Draft, newId, openLastDraft, saveDraft } from "./drafts";
import type { Work } from "./work";

/** The open draft, which is kept after every change and so before every run. */
export function useDraft() {
  const [draft, setDraft] = useState(openLastDraft);
  const [storageProblem, setStorageProblem] = useState<string>();
  const update = (changes: Partial<Draft>) => setDraft((old) => ({ ...old, ...changes }));

  useLayoutEffect(() => {
    try {
      const id = saveDraft(draft);
      if (id !== draft.id) update({ id });
      setStorageProblem(undefined);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      setStorageProblem(isFull ? "This browser’s storage is full" : "This browser refuses to store anything");
    }
  }, [draft]);

  const isAtRisk = storageProblem !== undefined && draft.isEdited;
  useEffect(() => {
    window.onbeforeunload = isAtRisk ? (event) => event.preventDefault() : null;
  }, [isAtRisk]);

  return {
    draft,
    storageProblem,
    isAtRisk,
    replace: setDraft,
    update,
    change(changes: Partial<Work>) {
      setDraft((old) => ({ ...old, work: { ...old.work, ...changes } }));
    },
    /** The first edit of an example or a copy begins a draft of its own. */
    edit(edited: (files: Files) => Files) {
      setDraft((old) => ({
        ...old,
        id: old.isEdited ? old.id : newId(),
        isEdited: true,
        work: { ...old.work, files: edited(old.work.files) },
      }));
    },
  };
}
