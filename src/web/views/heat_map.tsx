import type { Cell, Results } from "../engine/protocol";
import type { Job } from "../engine/use_job";
import { downloadCsv } from "../work/downloads";
import { isChanged, type Work } from "../work/work";
import { Card } from "./card";
import { Change, spellFigure } from "./verdict";

interface Props {
  work: Work;
  results: Results;
  report: Job<"report">;
  onChange(changes: Partial<Work>): void;
}

/** From 0 to 1, by ratio: a fight that is twice as long is one shade darker, wherever it is. */
function shadeScale(values: number[]) {
  const logs = values.filter((value) => value > 0).map(Math.log);
  const least = Math.min(...logs);
  const span = Math.max(...logs) - least || 1;
  return (value = Infinity) => Math.max(0, Math.min((Math.log(value) - least) / span, 1)) || 0;
}

function moveFocus(event: KeyboardEvent, columns: number) {
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!by) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  buttons[buttons.indexOf(event.target as HTMLButtonElement) + by]?.focus();
}

export function HeatMap({ work, results: { menus, setup }, report, onChange }: Props) {
  const { targets, attacks } = menus;
  const { measure } = work;
  const earlier = report.answered?.parts ?? [];
  const shown = [...report.parts, ...earlier.slice(report.parts.length)];
  const shadeOf = shadeScale(shown.flatMap((cell) => cell.figures[measure]?.value ?? []));

  function drawCell(row: number, column: number) {
    const [target = "", attack = ""] = [targets[row], attacks[column]];
    const index = row * attacks.length + column;
    const isPair = (cell?: Cell) => cell?.target === target && cell.attack === attack;
    const among = (cells: Cell[] = []) => (isPair(cells[index]) ? cells[index] : cells.find(isPair));
    const cell = among(shown);
    const figure = cell?.figures[measure];
    const isChosen = row === setup.target.index && column === setup.attack.index;
    const choice = { target: { index: row, name: target }, attack: { index: column, name: attack }, changes: {} };
    return (
      <td class={index < report.parts.length ? undefined : "is-stale"}>
        <button
          type="button"
          aria-pressed={isChosen && (isChanged(work.choice) ? "mixed" : true)}
          tabIndex={isChosen ? 0 : -1}
          title={figure?.range && `${figure.range}${figure.sampled ? `, in ${cell?.runs} fights` : ""}`}
          style={{ "--shade": figure ? shadeOf(figure.value) : 0 }}
          onClick={() => onChange({ choice })}
        >
          <span class="figure">{figure ? spellFigure(figure) : cell ? "–" : "…"}</span>
          <Change figure={figure} before={among(work.baseline?.cells)?.figures[measure]} />
        </button>
      </td>
    );
  }

  const controls = (
    <>
      <select
        aria-label="Figure"
        value={measure}
        onChange={({ currentTarget }) => onChange({ measure: currentTarget.value })}
      >
        {menus.measures.map(({ key, title }) => (
          <option value={key}>{title}</option>
        ))}
      </select>
      <button
        type="button"
        disabled={!report.isCurrent || !report.answer?.csv}
        title="Download every figure"
        onClick={() => downloadCsv(report.answer?.csv ?? "")}
      >
        CSV
      </button>
    </>
  );
  return (
    <Card name="balance" title="Balance" controls={controls} job={report}>
      <div class="scroller">
        <table class="heat-map" onKeyDown={(event) => moveFocus(event, attacks.length)}>
          <thead>
            <tr>
              <td />
              {attacks.map((attack) => (
                <th scope="col" title={attack} style={{ width: `${100 / attacks.length}%` }}>
                  {attack}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {targets.map((target, row) => (
              <tr>
                <th scope="row" title={target}>
                  {target}
                </th>
                {attacks.map((_, column) => drawCell(row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {(work.exact || shown.some((cell) => cell.runs > 1)) && (
        <p class="fields note">
          <span class="spacer">
            {shown.some((cell) => cell.figures[measure]?.sampled) && "~ marks a sampled mean."}
          </span>
          <label>
            <input type="checkbox" checked={work.exact} onChange={() => onChange({ exact: !work.exact })} />
            Exact, if possible
          </label>
        </p>
      )}
    </Card>
  );
}
