import * as Plot from "@observablehq/plot";
import type { Fight, Series } from "../engine/protocol";
import { Card, Chart, GRID, hitsAxis } from "./card";
import { count, short } from "./format";

interface Props {
  fight: Fight;
  onRound(round: number): void;
  onRoll(): void;
}

const DASHES = ["none", "6 3", "1.5 3.5", "9 3 2 3", "3 3", "12 4", "6 3 2 3 2 3"];
const COLOURS = 6;
const MAX_DOTS = 40;

/** Each line has a dash of its own, so that it needs no colour. */
function strokeOf(index: number) {
  return {
    stroke: `var(--series-${index % COLOURS})`,
    strokeDasharray: DASHES[index % DASHES.length],
    strokeWidth: index === 0 ? 2.5 : 1.75,
  };
}

/** Hit n is at n, and the wait after it at n + 0.5, if that changed anything. */
function pointsOf({ values }: Series): [number, number][] {
  return values.flatMap((value, index): [number, number][] => {
    if (index === 0) return [[0, value]];
    return index % 2 === 0 && value === values[index - 1] ? [] : [[(index + 1) / 2, value]];
  });
}

function plotOf({ series, rounds, round }: Fight): Plot.PlotOptions {
  const lines = series.map(pointsOf).flatMap((points, index) => {
    const dots = points.filter(([hit]) => (rounds <= MAX_DOTS ? hit % 1 === 0 : hit === round.number));
    const { stroke } = strokeOf(index);
    return [Plot.dot(dots, { fill: stroke, r: 2.5 }), Plot.line(points, strokeOf(index))];
  });
  return {
    x: hitsAxis(rounds),
    y: { label: null, zero: true, nice: true, ticks: 4, tickSize: 0, tickFormat: ".3~g" },
    marks: [
      Plot.gridY(GRID),
      Plot.ruleX([round.number], { stroke: "var(--chosen)", strokeWidth: 14 }),
      ...lines.reverse(),
    ],
  };
}

export function FightCard({ fight, onRound, onRoll }: Props) {
  const { rounds, round, series } = fight;
  const length = count(rounds, "hit");
  const controls = (
    <>
      {!fight.killed && <span class="note">Alive after {length}</span>}
      {fight.by_chance && (
        <button type="button" title="Chance plays a part, so this is one fight of many" onClick={onRoll}>
          Roll another
        </button>
      )}
    </>
  );
  return (
    <Card name="fight" title={fight.by_chance ? "One fight" : "The fight"} controls={controls}>
      <Chart
        label={`Health and charge over ${length}`}
        options={() => plotOf(fight)}
        inputs={[fight]}
        onPick={(hit) => onRound(Math.max(1, Math.min(Math.round(hit), rounds)))}
      />
      <ul class="legend" aria-label={`After hit ${round.number}`}>
        {series.map(({ name, values }, index) => (
          <li>
            <svg viewBox="0 0 22 4" aria-hidden="true">
              <path d="M0 2h22" style={strokeOf(index)} />
            </svg>
            {name} <b>{short(values[round.number * 2 - 1] ?? 0)}</b>
          </li>
        ))}
      </ul>
    </Card>
  );
}
