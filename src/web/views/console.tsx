import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ConsoleLine, Rules } from "../engine/protocol";
import { useEngine } from "../engine/use_job";
import type { Sound } from "./app";

interface Props {
  sound?: Sound;
  isPaused: boolean;
  history: string[];
  onHistory(history: string[]): void;
}

const MAX_LINES = 2000;
const MAX_HISTORY = 200;
const CHARACTER_WIDTH = 7.9;

/** The prompt paints with a terminal's codes, which become classes. */
function painted(text: string) {
  // eslint-disable-next-line no-control-regex -- each code begins with an escape
  const pieces = text.split(/\x1b\[(\d*)m/);
  return pieces.map(
    (piece, index) => index % 2 === 0 && piece && <span class={`paint-${pieces[index - 1] ?? 0}`}>{piece}</span>,
  );
}

export function Console({ sound, isPaused, history, onHistory }: Props) {
  const engine = useEngine();
  const [lines, setLines] = useState<ConsoleLine[]>([]);
  const prompt = useRef("> ");
  const [isOpen, setOpen] = useState(false);
  const [waiting, setWaiting] = useState(0);
  const log = useRef<HTMLPreElement>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  const recall = useRef({ back: 0, typed: "" });
  const lastLine = useRef(Promise.resolve());
  const worldRules = useRef<Rules>(undefined);
  // Lua makes a new world for each new object.
  const rules = useMemo(() => sound && { ...sound.rules }, [sound?.rules, JSON.stringify(sound?.choice)]);

  useEffect(() => void (isPaused && engine.stop()), [isPaused]);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines, isOpen]);

  function show(...more: ConsoleLine[]) {
    setLines((old) => [...old, ...more].slice(-MAX_LINES));
    if (more.length > 0) setOpen(true);
  }

  async function ask<K extends "feed" | "tab">(kind: K, line: string) {
    if (!sound || !rules) return void show({ kind: "error", text: "The console needs a mod that loads." });
    if (worldRules.current !== rules) {
      const { target, source } = sound.results.setup;
      show({
        kind: "remark",
        text: `A new world with your mods, in which “target” is ${target.name}${source ? " and “source” its attacker" : ""}.`,
      });
      worldRules.current = rules;
    }
    if (kind === "feed") show({ kind: "input", text: prompt.current + line });
    const width = Math.max(Math.floor((input.current?.clientWidth ?? 0) / CHARACTER_WIDTH), 40);
    const reply = await engine.ask(kind, rules, { choice: sound.choice, line, width: Math.min(width, 120) });
    show(...reply.printed);
    if (!reply.answer) {
      show({ kind: "error", text: reply.failure ?? "Stopped." });
      worldRules.current = undefined;
    }
    return reply.answer;
  }

  function submit(field: HTMLTextAreaElement) {
    const line = field.value;
    field.value = "";
    recall.current.back = 0;
    if (line.trim() && line !== history.at(-1)) onHistory([...history, line].slice(-MAX_HISTORY));
    setWaiting((count) => count + 1);
    // A line that is typed ahead is echoed when its turn comes, after the output of the one before.
    lastLine.current = lastLine.current.then(async () => {
      prompt.current = (await ask("feed", line))?.prompt ?? "> ";
      setWaiting((count) => count - 1);
    });
  }

  async function complete(field: HTMLTextAreaElement) {
    const { value, selectionStart } = field;
    const completed = (await ask("tab", value.slice(0, selectionStart)))?.line;
    if (completed && field.value === value) field.setRangeText(completed, 0, selectionStart, "end");
  }

  function browse(field: HTMLTextAreaElement, by: number) {
    if (recall.current.back === 0) recall.current.typed = field.value;
    const back = Math.max(0, Math.min(recall.current.back + by, history.length));
    field.value = back === 0 ? recall.current.typed : (history.at(-back) ?? "");
    recall.current.back = back;
  }

  function onKeyDown(event: KeyboardEvent) {
    const field = event.currentTarget as HTMLTextAreaElement;
    const { value, selectionStart } = field;
    if (event.shiftKey || event.isComposing) return;
    if (event.key === "Enter") submit(field);
    else if (event.key === "Tab" && value.trim()) complete(field);
    else if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) browse(field, 1);
    else if (event.key === "ArrowDown" && !value.slice(selectionStart).includes("\n")) browse(field, -1);
    else if (event.key === "Escape") setOpen(false);
    else return;
    event.preventDefault();
  }

  return (
    <section class="console" aria-label="Console">
      <pre ref={log} role="log" aria-label="Console output" aria-busy={waiting > 0} tabIndex={0} hidden={!isOpen}>
        {lines.map(({ kind, text }) => (
          <div class={kind}>{painted(text || " ")}</div>
        ))}
      </pre>
      <div class="prompt">
        <span aria-hidden="true">{prompt.current}</span>
        <textarea
          ref={input}
          rows={1}
          aria-label="Console input"
          placeholder="Console: try  target:hit(40)  or  .why  or  .help"
          spellcheck={false}
          autocapitalize="off"
          onKeyDown={onKeyDown}
        />
        {waiting > 0 && (
          <button type="button" class="late" onClick={() => engine.stop()}>
            Stop this line
          </button>
        )}
        {lines.length > 0 && (
          <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? "Hide" : "Show"}
          </button>
        )}
      </div>
    </section>
  );
}
