import type { Changes, Choice, Loadout, Menus, Results } from "../engine/protocol";
import { NumberField, Select } from "./fields";

interface Props {
  results: Results;
  choice: Choice;
  onChoose(choice: Choice): void;
}

function Gear(props: { whose: string; loadout: Loadout; menus: Menus; onChange(loadout: Loadout): void }) {
  const { whose, loadout, menus, onChange } = props;
  const wear = (items: string[]) => onChange({ ...loadout, items });
  return (
    <>
      {loadout.items.map((item, index) => (
        <button
          type="button"
          class="chip"
          aria-label={`Remove ${item} from the ${whose}`}
          onClick={() => wear(loadout.items.toSpliced(index, 1))}
        >
          {item} <span aria-hidden="true">×</span>
        </button>
      ))}
      <select
        class="chip add"
        aria-label={`Add gear to the ${whose}`}
        value=""
        onChange={({ currentTarget }) => {
          wear([...loadout.items, currentTarget.value]);
          currentTarget.value = "";
        }}
      >
        <option value="" hidden>
          + gear
        </option>
        {menus.gear.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </>
  );
}

export function SetupForm({ results: { setup, menus }, choice, onChoose }: Props) {
  const { target: targetChanges, ...attackChanges } = choice.changes;
  const picks = { target: setup.target, attack: setup.attack };
  const change = (changes: Changes) => onChoose({ ...picks, changes: { ...choice.changes, ...changes } });
  const isScripted = setup.amount === undefined;

  function row(role: "target" | "attack", title: string, names: string[], isChanged: boolean, kept: Changes) {
    const pick = (index: number) => onChoose({ ...picks, [role]: { index, name: names[index] }, changes: kept });
    return (
      <>
        <label class="role">
          <b>{title}</b>
          <select value={setup[role].index} onChange={({ currentTarget }) => pick(Number(currentTarget.value))}>
            {names.map((name, index) => (
              <option value={index}>{isChanged && index === setup[role].index ? `${name}, changed` : name}</option>
            ))}
          </select>
        </label>
        {isChanged && (
          <button type="button" class="link" aria-label={`Reset the ${role}`} onClick={() => pick(setup[role].index)}>
            Reset
          </button>
        )}
      </>
    );
  }

  return (
    <div class="setup">
      <div class="fields">
        {row("target", "Target", menus.targets, targetChanges !== undefined, attackChanges)}
        <Select
          label="Template"
          isLabelHidden
          value={setup.loadout.template}
          options={menus.templates}
          onChange={(template) => change({ target: { ...setup.loadout, template } })}
        />
        <Gear whose="target" loadout={setup.loadout} menus={menus} onChange={(target) => change({ target })} />
      </div>
      <div class="fields">
        {row(
          "attack",
          "Attack",
          menus.attacks,
          Object.keys(attackChanges).length > 0,
          targetChanges ? { target: targetChanges } : {},
        )}
        {isScripted ? (
          <span class="note">Its function in the balance file makes the hits.</span>
        ) : (
          <>
            <NumberField
              label="Amount"
              value={choice.changes.amount ?? setup.amount}
              min={0}
              max={1e15}
              onChange={(amount) => change({ amount })}
            />
            <Select
              label="Type"
              value={setup.type}
              blank={setup.type ? undefined : "several"}
              options={menus.types}
              onChange={(type) => change({ type })}
            />
            <Select
              label="Bone"
              value={setup.bone}
              blank="none"
              options={menus.bones}
              onChange={(bone) => change({ bone })}
            />
          </>
        )}
        <Select
          label="Source"
          value={setup.source?.template}
          blank="none"
          options={menus.templates}
          onChange={(template) => change({ source: template !== "" && { items: [], ...setup.source, template } })}
        />
        {setup.source && (
          <Gear whose="source" loadout={setup.source} menus={menus} onChange={(source) => change({ source })} />
        )}
      </div>
    </div>
  );
}
