import * as Plot from "@observablehq/plot";
import type { Cell, Rules, SweepRange } from "../engine/protocol";
import { useJob } from "../engine/use_job";
import type { Work } from "../work/work";
import type { Sound } from "./app";
import { Card, Chart, GRID } from "./card";
import { NumberField, Select } from "./fields";
import { short } from "./format";
import { spellFigure } from "./verdict";

interface Props {
  work: Work;
  sound: Sound;
  rules?: Rules;
  onChange(changes: Partial<Work>): void;
}

type Point = { value: number; cell: Cell };

function plotOf(points: Point[], measure: string, title: string, current?: number): Plot.PlotOptions {
  const heightOf = ({ cell }: Point) => cell.figures[measure]?.value;
  const spell = ({ value, cell }: Point) =>
    `${short(value)}: ${cell.figures[measure] ? spellFigure(cell.figures[measure]) : "–"}`;
  const endless = points.filter((point) => point.cell.figures[measure] && heightOf(point) === undefined);
  const isInRange =
    current !== undefined && current >= (points[0]?.value ?? 0) && current <= (points.at(-1)?.value ?? 0);
  const now = isInRange ? [current] : [];
  const place = { x: "value", y: heightOf };
  return {
    marginTop: 22,
    marginBottom: 20,
    x: { label: null, ticks: 4, tickSize: 3 },
    y: { label: title, labelArrow: false, nice: true, ticks: 4, tickSize: 0 },
    marks: [
      Plot.gridY(GRID),
      Plot.ruleX(now, { stroke: "var(--muted)", strokeDasharray: "3 3" }),
      Plot.text(now, {
        x: (value) => value,
        text: () => "now",
        frameAnchor: "top",
        textAnchor: "end",
        dx: -4,
        dy: 12,
      }),
      Plot.line(points, { ...place, stroke: "var(--accent)", strokeWidth: 2 }),
      Plot.dot(points.length > 60 ? [] : points, { ...place, fill: "var(--accent)", r: 2.25 }),
      Plot.text(endless, { x: "value", text: () => "∞", frameAnchor: "top", fill: "var(--accent)" }),
      Plot.tip(points, Plot.pointerX({ ...place, title: spell, fill: "var(--panel)", stroke: "var(--border)" })),
    ],
  };
}

export function SweepCard({ work, sound: { results, choice }, rules, onChange }: Props) {
  const offers = results.menus.sweeps;
  const offer = offers.find(({ field }) => field === work.sweep?.field);
  const { current, ...range } = (offer ? { ...offer, ...work.sweep } : offers[0]) ?? {
    field: "",
    from: 0,
    to: 0,
    step: 0,
  };
  const sweep = useJob("sweep", offers.length > 0 ? rules : undefined, { choice, exact: work.exact, range });
  const title = results.menus.measures.find(({ key }) => key === work.measure)?.title ?? "";
  const points = sweep.answer?.points;
  const change = (changes: Partial<SweepRange>) => onChange({ sweep: { ...range, ...changes } });

  function choose(field: string) {
    const { current: _, ...offered } = offers.find((other) => other.field === field) as SweepRange;
    change(offered);
  }

  const controls = (
    <Select
      label="Field to sweep"
      isLabelHidden
      value={range.field}
      options={offers.map(({ field }) => field)}
      onChange={choose}
    />
  );
  const isSampled = points?.some(({ cell }) => cell.figures[work.measure]?.sampled);
  return (
    <Card name="sweep" title="Sweep" controls={controls} job={sweep}>
      {points && (
        <Chart
          label={`${title} by ${range.field}: ${points.map(({ value, cell }) => `${cell.figures[work.measure]?.text} at ${value}`).join(", ")}`}
          isStale={!sweep.isCurrent}
          options={() => plotOf(points, work.measure, isSampled ? `${title} (~sampled)` : title, current)}
          inputs={[points, work.measure, current]}
        />
      )}
      <div class="fields">
        <NumberField label="From" value={range.from} onChange={(from) => change({ from })} />
        <NumberField label="to" value={range.to} onChange={(to) => change({ to })} />
        <NumberField label="by" value={range.step} min={1e-9} onChange={(step) => change({ step })} />
      </div>
    </Card>
  );
}
