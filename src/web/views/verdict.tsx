import type { Cell, Figure } from "../engine/protocol";
import { signed } from "./format";

export function spellFigure({ sampled, text }: Figure) {
  return sampled ? `~${text}` : text;
}

/** How a figure differs from the baseline's, by sign and arrow as well as by colour. */
export function Change({ figure, before }: { figure?: Figure; before?: Figure }) {
  if (!figure || !before || figure.text === before.text) return null;
  const difference = (figure.value ?? Infinity) - (before.value ?? Infinity);
  return (
    <span class={`change ${difference > 0 ? "is-up" : "is-down"}`}>
      <span aria-hidden="true">{difference > 0 ? "▲" : "▼"}</span>
      {Number.isFinite(difference) ? signed(Number(figure.text) - Number(before.text)) : `was ${before.text}`}
    </span>
  );
}

interface Props {
  cell?: Cell;
  reference?: Cell;
  isChanged: boolean;
  isStale: boolean;
}

export function Verdict({ cell, reference, isChanged, isStale }: Props) {
  const { hits_to_kill: hits, time_to_kill: time } = cell?.figures ?? {};
  if (!cell || !hits || !time) return <p class="verdict" />;
  const before = reference?.figures.hits_to_kill;
  const notes = [
    hits.range && `${hits.range} hits`,
    hits.value !== undefined && `after ${spellFigure(time)} s`,
    hits.sampled && `~ marks a mean of ${cell.runs} fights`,
    before && (before.text === hits.text ? "same as the baseline" : `baseline ${spellFigure(before)}`),
  ];
  return (
    <p class={`verdict ${isStale ? "is-stale" : ""}`} role="status">
      <span class="sentence">
        {isChanged && "As set above, "}
        <b>{cell.target}</b>{" "}
        {hits.text === "never" ? (
          <>
            <strong>never dies</strong> of <b>{cell.attack}</b>
          </>
        ) : (
          <>
            dies in{" "}
            <strong>
              {spellFigure(hits)} {hits.text === "1" ? "hit" : "hits"}
            </strong>{" "}
            of <b>{cell.attack}</b>
          </>
        )}{" "}
        <Change figure={hits} before={before} />
      </span>{" "}
      <span class="note">{notes.filter(Boolean).join(" · ")}</span>
    </p>
  );
}
