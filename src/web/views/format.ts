import type { Place } from "../engine/protocol";

const MAX_LISTED = 4;

/** As the Lua tools spell a number: a point, no grouping, and two places at most. */
export function short(value: number) {
  return value !== 0 && Math.abs(value) < 0.005 ? value.toPrecision(1) : String(Number(value.toFixed(2)));
}

export function signed(value: number) {
  return value === 0 ? "0" : `${value < 0 ? "−" : "+"}${short(Math.abs(value))}`;
}

export function count(number: number, noun: string) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function listed(names: string[]) {
  const rest = names.length - MAX_LISTED;
  return names.slice(0, MAX_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function spellPlace({ file, line }: Partial<Place>) {
  return line ? `${file}:${line}` : file;
}
