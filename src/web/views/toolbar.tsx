import { useRef, useState } from "preact/hooks";
import { downloadCopy, downloadMods } from "../work/downloads";
import { type Draft, deleteDraft, listDrafts, openDraft, originals } from "../work/drafts";
import { chosenSources, MAX_TEXT_MB, MAX_ZIP_MB, type Source } from "../work/opening";
import { Dialog } from "./dialog";

interface Props {
  draft: Draft;
  isPaused: boolean;
  onPause(isPaused: boolean): void;
  onOpen(draft: Draft): boolean;
  onOpenFiles(sources: Source[]): void;
}

function About({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Gambeson workbench" onClose={onClose}>
      <p>
        This one file holds Gambeson’s own core and Lua, so its figures are those that a game gets. It works offline,
        and sends nothing anywhere.
      </p>
      <ul>
        <li>Edit the mod, and the results follow. Ctrl-Space completes, and the pointer or F1 explains a word.</li>
        <li>A cell of the heat map chooses the pair, the fight chooses the hit, and a step opens its definition.</li>
        <li>
          Drop a mod’s folder, zip or files anywhere: up to {MAX_TEXT_MB} MB of text, in a zip of up to {MAX_ZIP_MB} MB.
        </li>
        <li>Drafts stay in this browser. “Save a copy” writes a page with your work inside, to keep or to send.</li>
      </ul>
      <details>
        <summary>Other people’s code in this page</summary>
        <pre>{JSON.parse(document.getElementById("notices")?.textContent ?? "")}</pre>
      </details>
    </Dialog>
  );
}

function DraftMenu({ draft, onOpen }: Pick<Props, "draft" | "onOpen">) {
  const [, refresh] = useState({});
  const stored = listDrafts().filter(({ id }) => id !== draft.id);
  const time = new Intl.DateTimeFormat(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "numeric",
  });
  return (
    <select
      class="draft-menu"
      aria-label="Examples and drafts"
      value={draft.id}
      onChange={({ currentTarget }) => {
        const next = openDraft(currentTarget.value);
        if (!next || !onOpen(next)) refresh({});
      }}
    >
      {(draft.isEdited || stored.length > 0) && (
        <optgroup label="Your drafts">
          {draft.isEdited && <option value={draft.id}>{draft.work.title} (draft)</option>}
          {stored.map(({ id, work, savedAt }) => (
            <option key={id} value={id}>
              {work.title} ({time.format(savedAt)})
            </option>
          ))}
        </optgroup>
      )}
      <optgroup label="Examples">
        {originals.map(({ id, work }) => (
          <option key={id} value={id}>
            {id.startsWith("copy:") ? `This copy: ${work.title}` : work.title}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

function FileButton(props: { label: string; isFolder?: boolean; onOpenFiles(sources: Source[]): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {props.label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...(props.isFolder && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          props.onOpenFiles(chosenSources(currentTarget.files));
          currentTarget.value = "";
        }}
      />
    </>
  );
}

export function Toolbar({ draft, isPaused, onPause, onOpen, onOpenFiles }: Props) {
  const [showsAbout, setShowsAbout] = useState(false);

  function discard() {
    if (!confirm(`Delete the draft “${draft.work.title}” from this browser?`)) return;
    if (onOpen(originals[0] as Draft)) deleteDraft(draft.id);
  }

  return (
    <header class="toolbar">
      <h1>
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <path d="M10 1l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V4z" fill="var(--accent)" />
          <path d="M5 6l8 8M8 4.5l7 7M15 6l-8 8M12 4.5l-7 7" stroke="var(--panel)" />
        </svg>
        Gambeson <span>workbench</span>
      </h1>
      <DraftMenu draft={draft} onOpen={onOpen} />
      {draft.isEdited && (
        <button type="button" class="quiet" onClick={discard}>
          Delete draft
        </button>
      )}
      <span class="spacer" />
      <FileButton label="Open files" onOpenFiles={onOpenFiles} />
      <FileButton label="Open folder" isFolder onOpenFiles={onOpenFiles} />
      <button type="button" onClick={() => downloadMods(draft.work)}>
        Download mod
      </button>
      <button type="button" onClick={() => downloadCopy(draft.work)}>
        Save a copy
      </button>
      <button type="button" class={isPaused ? "run primary" : "run"} onClick={() => onPause(!isPaused)}>
        {isPaused ? "Run" : "Stop"}
      </button>
      <button type="button" class="quiet" onClick={() => setShowsAbout(true)}>
        Help
      </button>
      {showsAbout && <About onClose={() => setShowsAbout(false)} />}
    </header>
  );
}
