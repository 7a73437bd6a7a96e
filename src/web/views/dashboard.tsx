import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import type { Place, Problem } from "../engine/protocol";
import { useJob } from "../engine/use_job";
import { type Baseline, isChanged, type Work } from "../work/work";
import type { Sound } from "./app";
import { DefinitionDialog } from "./definition";
import { FightCard } from "./fight";
import { HeatMap } from "./heat_map";
import { HitCard, type Subject } from "./hit";
import { OddsCard } from "./odds";
import { SetupForm } from "./setup";
import { SweepCard } from "./sweep";
import { Verdict } from "./verdict";

/** What the rest of the page needs to know of the jobs that run here. */
export interface SlowJobs {
  problems?: Problem[];
  isStalled: boolean;
}

interface Props {
  work: Work;
  sound?: Sound;
  state: "current" | "running" | "broken" | "paused";
  onChange(changes: Partial<Work>): void;
  onRoll(): void;
  onRound(round: number): void;
  onGoTo(place: Place): void;
  onSlowJobs(news: SlowJobs): void;
}

/** What the chosen pair is compared with: its own cell, or how it was set up when pinned if it is changed now. */
function referenceOf(baseline: Baseline | undefined, { results: { setup }, choice }: Sound) {
  const isPair = (cell?: { target: string; attack: string }) =>
    cell?.target === setup.target.name && cell.attack === setup.attack.name;
  const chosen = baseline?.chosen;
  if (chosen && isPair(chosen.cell) && (isChanged(choice) || !chosen.isChanged)) return chosen;
  const cell = baseline?.cells.find(isPair);
  return cell && { cell, odds: undefined };
}

function Figures({ work, sound, state, onChange, onRoll, onRound, onGoTo, onSlowJobs }: Props & { sound: Sound }) {
  const { results, choice } = sound;
  const { exact, baseline } = work;
  const rules = state === "paused" ? undefined : sound.rules;
  const outlook = useJob("outlook", rules, { choice, exact, within: work.within });
  const report = useJob("report", rules, { exact });
  const [subject, setSubject] = useState<Subject>();
  const cell = outlook.parts[0] ?? outlook.answered?.parts[0];
  const reference = referenceOf(baseline, sound);

  const problems = report.isCurrent ? report.answer?.problems : undefined;
  const isStalled = outlook.isStalled === true || report.isStalled === true;
  useEffect(() => onSlowJobs({ problems, isStalled }), [problems, isStalled]);

  function pin() {
    const chosen = cell && outlook.isCurrent ? { cell, odds: outlook.answer, isChanged: isChanged(choice) } : undefined;
    onChange({ baseline: { cells: report.parts, chosen } });
  }

  return (
    <>
      <SetupForm results={results} choice={work.choice} onChoose={(chosen) => onChange({ choice: chosen })} />
      <div class="summary">
        <Verdict cell={cell} isChanged={isChanged(choice)} reference={reference?.cell} isStale={!outlook.parts[0]} />
        {state === "broken" && <span class="outdated badge is-error late">From before the error</span>}
        {baseline && (
          <button type="button" class="quiet" onClick={() => onChange({ baseline: undefined })}>
            Unpin
          </button>
        )}
        <button type="button" disabled={!report.isCurrent} title="Compare later results with these" onClick={pin}>
          Pin baseline
        </button>
      </div>
      <div class="cards">
        <HitCard fight={results.fight} onRound={onRound} onOpen={setSubject} />
        <FightCard fight={results.fight} onRound={onRound} onRoll={onRoll} />
        <HeatMap work={work} results={results} report={report} onChange={onChange} />
        <OddsCard outlook={outlook} reference={reference?.odds} within={work.within} onChange={onChange} />
        <SweepCard work={work} sound={sound} rules={rules} onChange={onChange} />
      </div>
      {subject && (
        <DefinitionDialog
          name={subject.by}
          step={subject.step}
          rules={sound.rules}
          editable={work.files}
          onGoTo={onGoTo}
          onClose={() => setSubject(undefined)}
        />
      )}
    </>
  );
}

const EXPLANATIONS = {
  current: "",
  running: "Working…",
  broken: "The results will come once the error is mended.",
  paused: "Nothing has run yet.",
};

export function Dashboard(props: Props) {
  const { sound, state } = props;
  const [failure, retry] = useErrorBoundary();
  useEffect(() => failure && retry(), [sound?.results]);
  return (
    <section class={`results is-${state}`} aria-label="Results" aria-busy={state === "running"}>
      {sound && !failure ? (
        <Figures {...props} sound={sound} />
      ) : (
        <p class="empty">{failure ? `These results cannot be drawn: ${failure}` : EXPLANATIONS[state]}</p>
      )}
    </section>
  );
}
