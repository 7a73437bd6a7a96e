import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Choice, Files, Place, Results, Rules } from "../engine/protocol";
import { useJob } from "../engine/use_job";
import { type Draft, newDraft } from "../work/drafts";
import { droppedSources, openSources, type Source } from "../work/opening";
import { useDraft } from "../work/use_draft";
import { rulesOf, type Work, workOn } from "../work/work";
import { Console } from "./console";
import { Dashboard, type SlowJobs } from "./dashboard";
import { FilesPane } from "./files_pane";
import { count, listed } from "./format";
import { Toolbar } from "./toolbar";

const TYPING_PAUSE_MS = 80;

/** The latest results, and what they came from. */
export interface Sound {
  results: Results;
  rules: Rules;
  choice: Choice;
}

/** The work's rules, once the typing has paused. A draft that has just been opened does not wait. */
function useRules({ files, plan, game }: Work, opening: number) {
  const latest = useMemo(
    () => ({ opening, rules: rulesOf({ title: "", files, plan, game }) }),
    [files, plan, game, opening],
  );
  const [settled, setSettled] = useState(latest);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(latest), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [latest]);
  return (settled.opening === opening ? settled : latest).rules;
}

export function App() {
  const { draft, storageProblem, isAtRisk, ...store } = useDraft();
  const { work } = draft;
  const [opening, setOpening] = useState(0);
  const [isPaused, setPaused] = useState(draft.hasHung);
  const [notice, setNotice] = useState<{ text: string; isError?: boolean }>();
  const [roll, setRoll] = useState(1);
  const [round, setRound] = useState(1);
  const [place, setPlace] = useState<Place>();
  const [slowJobs, setSlowJobs] = useState<SlowJobs>({ isStalled: false });

  const rules = useRules(work, opening);
  const analysis = useJob("analyse", isPaused ? undefined : rules, { choice: work.choice, roll, round });
  const sound = useRef<Sound>(undefined);
  if (analysis.isCurrent && analysis.answer?.results) {
    sound.current = { results: analysis.answer.results, rules, choice: work.choice };
  }
  const isBroken = !analysis.isRunning && (analysis.failure !== undefined || !analysis.answer?.results);

  // The page lives on while Lua hangs, so it can note that for the next visit.
  const hasHung = isPaused ? draft.hasHung : analysis.isStalled === true || slowJobs.isStalled;
  useEffect(() => void (hasHung !== draft.hasHung && store.update({ hasHung })), [hasHung, draft.hasHung]);

  function open(next: Draft) {
    if (isAtRisk && !confirm("This draft could not be kept, and will be lost. Go on?")) return false;
    sound.current = undefined;
    store.replace(next);
    setOpening((old) => old + 1);
    setPaused(next.hasHung);
    setSlowJobs({ isStalled: false });
    setRound(1);
    setPlace(undefined);
    setNotice(undefined);
    return true;
  }

  async function openFiles(sources: Promise<Source[]> | Source[]) {
    try {
      const { project, paths, leftOut, isAddition } = await openSources(await sources, work);
      if (!open(newDraft(isAddition ? { ...work, ...project } : workOn(project)))) return;
      const rest = leftOut.length > 0 ? ` Left out, as they are not text: ${listed(leftOut)}.` : "";
      const done = isAddition ? `Added ${listed(paths)} to the mod` : `Opened ${count(paths.length, "file")}`;
      setNotice({ text: `${done}, in a new draft.${rest}` });
    } catch (error) {
      setNotice({ text: error instanceof Error ? error.message : String(error), isError: true });
    }
  }

  function change(changes: Partial<Work>) {
    store.change(changes);
    setPaused(false);
  }

  function edit(edited: (files: Files) => Files) {
    store.edit(edited);
    setPaused(false);
  }

  useEffect(() => {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    const allow = (event: DragEvent) => hasFiles(event) && event.preventDefault();
    const take = (event: DragEvent) => {
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation(); // The editor would paste the file's text.
      openFiles(droppedSources(event.dataTransfer));
    };
    const listening = new AbortController();
    addEventListener("dragover", allow, { capture: true, signal: listening.signal });
    addEventListener("drop", take, { capture: true, signal: listening.signal });
    return () => listening.abort();
  });

  const problems = useMemo(() => {
    if (analysis.failure) return [{ is_error: true, message: analysis.failure }];
    const all = [...(analysis.answer?.problems ?? []), ...((analysis.answer?.results && slowJobs.problems) || [])];
    const byText = new Map(all.map((problem) => [`${problem.file}:${problem.line}:${problem.message}`, problem]));
    return [...byText.values()];
  }, [analysis.answer, analysis.failure, slowJobs.problems]);

  return (
    <>
      <Toolbar draft={draft} isPaused={isPaused} onPause={setPaused} onOpen={open} onOpenFiles={openFiles} />
      <div class="notices" role="status">
        {storageProblem && (
          <p class="notice is-error">
            {storageProblem}, so your work is not being kept. Use “Save a copy” or “Download mod” before you leave.
          </p>
        )}
        {isPaused && (
          <p class="notice is-warning">
            {draft.hasHung ? "Paused, because this draft’s last run did not finish." : "Stopped."} Edit it, or press
            Run.
          </p>
        )}
        {notice && (
          <p class={notice.isError ? "notice is-error" : "notice"}>
            {notice.text}
            <button type="button" class="quiet" aria-label="Dismiss" onClick={() => setNotice(undefined)}>
              ×
            </button>
          </p>
        )}
      </div>
      <main key={opening}>
        <FilesPane
          work={work}
          helpRules={sound.current?.rules ?? analysis.answered?.rules}
          madePlan={sound.current?.results.made_plan}
          problems={problems}
          printed={analysis.printed}
          place={place}
          onGoTo={setPlace}
          onEdit={edit}
          onPlan={(plan) => change({ plan })}
        />
        <Dashboard
          work={work}
          sound={sound.current}
          state={isPaused ? "paused" : isBroken ? "broken" : analysis.isRunning ? "running" : "current"}
          onChange={change}
          onRoll={() => setRoll(roll + 1)}
          onRound={setRound}
          onGoTo={setPlace}
          onSlowJobs={setSlowJobs}
        />
        <Console
          sound={sound.current}
          isPaused={isPaused}
          history={draft.history ?? []}
          onHistory={(history) => store.update({ history })}
        />
      </main>
    </>
  );
}
