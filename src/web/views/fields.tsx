import { useState } from "preact/hooks";

interface SelectProps {
  label: string;
  isLabelHidden?: boolean;
  value?: string;
  /** What the empty value is called, if it may be chosen. */
  blank?: string;
  options: string[];
  onChange(value: string): void;
}

export function Select({ label, isLabelHidden, value = "", blank, options, onChange }: SelectProps) {
  const all = value === "" || options.includes(value) ? options : [value, ...options];
  return (
    <label>
      <span class={isLabelHidden ? "unseen" : undefined}>{label}</span>
      <select
        aria-label={label}
        title={label}
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      >
        {blank && <option value="">{blank}</option>}
        {all.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

interface NumberProps {
  label: string;
  value?: number;
  min?: number;
  max?: number;
  isWhole?: boolean;
  onChange(value: number): void;
}

/** Passes on only numbers that are in range, and leaves what is half typed alone. */
export function NumberField({ label, value, min, max, isWhole, onChange }: NumberProps) {
  const [typed, setTyped] = useState<string>();
  return (
    <label>
      <span>{label}</span>
      <input
        type="number"
        required
        step={isWhole ? 1 : "any"}
        min={min}
        max={max}
        value={typed ?? value}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          if (currentTarget.validity.valid) onChange(currentTarget.valueAsNumber);
        }}
      />
    </label>
  );
}
