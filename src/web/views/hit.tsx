import type { Fight, Hit, Step } from "../engine/protocol";
import { Card } from "./card";
import { count, short, signed } from "./format";

export type Subject = Pick<Step, "by"> & Partial<Step>;

interface Props {
  fight: Fight;
  onRound(round: number): void;
  onOpen(subject: Subject): void;
}

/** What goes on is solid. What a step takes off is hatched, and what it adds is outlined. */
function Bar({ before, after, scale, isDealt }: { before: number; after: number; scale: number; isDealt?: boolean }) {
  const width = (amount: number) => ({ width: `${(amount / scale) * 100}%` });
  return (
    <td class="bar">
      <div>
        <span class={isDealt ? "dealt" : "through"} style={width(Math.min(before, after))} />
        {before !== after && (
          <span class={before > after ? "removed" : "added"} style={width(Math.abs(before - after))} />
        )}
      </div>
    </td>
  );
}

function spellHit({ raw, type, bone, item }: Hit) {
  return `${short(raw)} ${type}${bone ? ` on ${bone}` : ""}${item ? `, from ${item}` : ""}`;
}

function spellOutcome(hit: Hit) {
  if (hit.blocked) return `Blocked: ${hit.blocked}`;
  if (hit.killed) return hit.overkill > 0 ? `Killed, with ${short(hit.overkill)} to spare` : "Killed";
  return `${short(hit.left)} ${hit.vital} left${hit.rescued_by ? `, rescued by ${hit.rescued_by}` : ""}`;
}

function Waterfall({ hit, onOpen }: { hit: Hit; onOpen(subject: Subject): void }) {
  const scale = Math.max(hit.raw, ...hit.steps.map((step) => step.after)) || 1;
  const link = (subject: Subject) => (
    <button type="button" class="link" title="Show its definition" onClick={() => onOpen(subject)}>
      {subject.by}
    </button>
  );
  return (
    <>
      <table class="waterfall">
        <thead>
          <tr>
            <th scope="col">Step</th>
            <th scope="col">Priority</th>
            <th scope="col" colSpan={3}>
              Damage
            </th>
            <th scope="col">Charge</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row" colSpan={2}>
              {spellHit(hit)}
            </th>
            <Bar before={hit.raw} after={hit.raw} scale={scale} />
            <td />
            <td>{short(hit.raw)}</td>
            <td />
          </tr>
          {hit.steps.map((step, index) => (
            <tr class="step">
              <th scope="row">
                {link(step)} <small>{step.step === "armor" ? step.origin : `${step.step} · ${step.origin}`}</small>
              </th>
              <td title={hit.armor.pieces.find((piece) => piece.step === index + 1)?.reason}>
                {step.priority !== undefined && short(step.priority)}
              </td>
              <Bar before={step.before} after={step.after} scale={scale} />
              <td class="note">{signed(step.after - step.before)} →</td>
              <td>{short(step.after)}</td>
              <td>
                {step.spent > 0 && signed(-step.spent)} {step.broke && <span class="badge is-error">broke</span>}
              </td>
            </tr>
          ))}
          <tr class="outcome">
            <th scope="row" colSpan={2}>
              {spellOutcome(hit)}
            </th>
            <Bar before={hit.dealt} after={hit.dealt} scale={scale} isDealt />
            <td class="note">dealt</td>
            <td>{short(hit.dealt)}</td>
            <td />
          </tr>
        </tbody>
      </table>
      <ul class="skipped">
        {hit.armor.skipped.map(({ name, reason }) => (
          <li>
            {link({ by: name, step: "armor" })} sat out: {reason}.
          </li>
        ))}
        {hit.armor.pieces.map(
          ({ name, priority, source, reason }) =>
            source !== "definition" &&
            source !== "default" && (
              <li>
                {name} has priority {short(priority)}: {reason}.
              </li>
            ),
        )}
        {hit.armor.ties.map(({ priority, reason }) => (
          <li>
            A tie at {short(priority)}: {reason}.
          </li>
        ))}
      </ul>
    </>
  );
}

export function HitCard({ fight: { rounds, round }, onRound, onOpen }: Props) {
  const { number, hits, lost, unlisted } = round;
  const [first, ...later] = hits;
  const turn = (label: string, mark: string, by: number) => (
    <button
      type="button"
      class="icon"
      aria-label={label}
      onClick={() => onRound(((number - 1 + by + rounds) % rounds) + 1)}
    >
      {mark}
    </button>
  );
  const controls = (
    <span class="stepper">
      {turn("Previous hit", "‹", -1)}
      <output>
        {number} of {rounds}
      </output>
      {turn("Next hit", "›", 1)}
    </span>
  );
  return (
    <Card name="hit" title="The hit, step by step" controls={controls}>
      <div class="scroller">
        {first ? <Waterfall hit={first} onOpen={onOpen} /> : <p class="note">This attack did not hit the target.</p>}
        {later.map((hit) => (
          <details>
            <summary>
              Then {spellHit(hit)}: dealt {short(hit.dealt)}
            </summary>
            <Waterfall hit={hit} onOpen={onOpen} />
          </details>
        ))}
        {unlisted > 0 && <p class="note">Then {count(unlisted, "more hit")}.</p>}
        {lost.length > 0 && <p class="note">Gone after this hit: {lost.join(", ")}.</p>}
      </div>
    </Card>
  );
}
