import * as Plot from "@observablehq/plot";
import type { Odds } from "../engine/protocol";
import type { Job } from "../engine/use_job";
import type { Work } from "../work/work";
import { Card, Chart, GRID, hitsAxis } from "./card";
import { NumberField } from "./fields";
import { count } from "./format";

interface Props {
  outlook: Job<"outlook">;
  /** The baseline's. */
  reference?: Odds;
  within?: number;
  onChange(changes: Partial<Work>): void;
}

const MAX_WITHIN = 1000;

function plotOf(odds: Odds, within: number, reference?: Odds): Plot.PlotOptions {
  const pointsOf = (of: Odds) => of.within.map((figure, index) => ({ ...figure, hits: index + 1 }));
  const points = pointsOf(odds);
  const half = points.length > 40 ? 0.5 : 0.42;
  const span = { x1: ({ hits }: { hits: number }) => hits - half, x2: ({ hits }: { hits: number }) => hits + half };
  return {
    x: { ...hitsAxis(points.length), domain: [0.5, points.length + 0.5] },
    y: { label: null, domain: [0, 1], ticks: [0, 0.5, 1], tickSize: 0, tickFormat: ".0%" },
    marks: [
      Plot.gridY({ ...GRID, ticks: [0, 0.5, 1] }),
      Plot.rectY(points, { ...span, y: "chance", fill: "var(--soft-accent)" }),
      Plot.rectY(points.slice(within - 1, within), { ...span, y: "chance", fill: "var(--accent)" }),
      Plot.text([within], {
        x: (hits) => hits,
        y: points[within - 1]?.chance ?? 0,
        text: () => "▼",
        dy: -7,
        fill: "var(--accent)",
      }),
      odds.runs &&
        Plot.ruleX(points, {
          x: "hits",
          y1: ({ chance, margin }) => Math.max(chance - margin, 0),
          y2: ({ chance, margin }) => Math.min(chance + margin, 1),
        }),
      reference &&
        Plot.line(pointsOf(reference).slice(0, points.length), {
          x: "hits",
          y: "chance",
          curve: "step",
          strokeDasharray: "3 3",
          stroke: "var(--text)",
        }),
    ].map((mark) => mark || null),
  };
}

export function OddsCard({ outlook, reference, within: wanted, onChange }: Props) {
  const odds = outlook.answer;
  const evenOdds = odds?.within.findIndex(({ chance }) => chance >= 0.5) ?? 0;
  const within = wanted ?? (evenOdds < 0 ? (odds?.within.length ?? 1) : evenOdds + 1);
  const figure = odds?.within[within - 1];
  const before = reference?.within[within - 1];
  const choose = (hits: number) => onChange({ within: Math.max(Math.round(hits), 1) });
  return (
    <Card name="odds" title="Odds of a kill" job={outlook}>
      <div class="fields">
        <NumberField label="Within" value={within} min={1} max={MAX_WITHIN} isWhole onChange={choose} />
        <span>{within === 1 ? "hit" : "hits"}</span>
        <output class={`chance ${outlook.isCurrent ? "" : "is-stale"}`}>
          {odds?.runs && "~"}
          {figure?.text}
        </output>
      </div>
      {odds && (
        <>
          <Chart
            label={`The chance of a kill within 1 to ${count(odds.within.length, "hit")}`}
            isStale={!outlook.isCurrent}
            options={() => plotOf(odds, within, reference)}
            inputs={[odds, within, reference]}
            onPick={choose}
          />
          <p class="note">
            {odds.runs
              ? `Sampled from ${odds.runs} fights: ±${((figure?.margin ?? 0) * 100).toFixed(1)} points.`
              : "Exact."}
            {before && ` Baseline (dashed): ${before.text}.`}
          </p>
        </>
      )}
    </Card>
  );
}
