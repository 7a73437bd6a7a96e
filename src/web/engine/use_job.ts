import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Engine } from "./engine";
import type { ConsoleLine, Kind, Requests, Rules } from "./protocol";

const REDRAW_MS = 50;
const STALLED_AFTER_MS = 1500;

export interface Job<K extends Kind> {
  /** The latest answer. It stays while the next is awaited, and when that fails. */
  answer?: Requests[K]["gives"];
  /** What the latest request has streamed. */
  parts: Requests[K]["part"][];
  /** What the answer is to, and what was streamed before it. */
  answered?: { rules: Rules; parts: Requests[K]["part"][] };
  printed: ConsoleLine[];
  failure?: string;
  share: number;
  isRunning: boolean;
  /** Whether it has run for a while with no word of progress. */
  isStalled?: boolean;
  /** Whether the answer is to the present request. */
  isCurrent: boolean;
}

export function useEngine() {
  const [engine] = useState(() => new Engine());
  useEffect(() => () => engine.close(), [engine]);
  return engine;
}

/** Keeps the answer to a request up to date, in a worker of its own. Without rules, it stops and waits. */
export function useJob<K extends Kind>(kind: K, rules: Rules | undefined, takes: Requests[K]["takes"]): Job<K> {
  const engine = useEngine();
  const request = useMemo(() => rules && { rules, takes }, [rules, JSON.stringify(takes)]);
  type State = Omit<Job<K>, "isRunning" | "isCurrent"> & { ended?: object };
  const [state, setState] = useState<State>({ parts: [], printed: [], share: 0 });

  useLayoutEffect(() => {
    if (!request) return;
    let isWanted = true;
    let redraw: ReturnType<typeof setTimeout> | undefined;
    const parts: Job<K>["parts"] = [];
    const show = (news: Partial<State>) => isWanted && setState((old) => ({ ...old, ...news, parts: [...parts] }));
    let share = 0;
    const awaitProgress = () => setTimeout(() => show({ isStalled: true }), STALLED_AFTER_MS);
    let stall = awaitProgress();
    function onProgress(newShare: number, part?: Requests[K]["part"]) {
      clearTimeout(stall);
      stall = awaitProgress();
      share = newShare;
      if (part) parts.push(part);
      if (redraw) return;
      redraw = setTimeout(() => {
        redraw = undefined;
        show({ share, isStalled: false });
      }, REDRAW_MS);
    }
    show({ share, failure: undefined, isStalled: false });
    engine.ask(kind, request.rules, request.takes, onProgress).then(({ answer, failure, printed }) => {
      show({ failure, printed, ended: request, ...(answer && { answer, answered: { rules: request.rules, parts } }) });
    });
    return () => {
      isWanted = false;
      engine.stop();
    };
  }, [engine, kind, request]);

  const hasEnded = request !== undefined && state.ended === request;
  const isRunning = request !== undefined && !hasEnded;
  return { ...state, isRunning, isStalled: isRunning && state.isStalled, isCurrent: hasEnded && !state.failure };
}
