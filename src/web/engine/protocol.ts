// What the page asks of the Lua in src/web/lua, and what comes back.

/** Texts by their paths. */
export type Files = Record<string, string>;

/** All that a world is made from. */
export interface Rules {
  files: Files;
  /** The folders and files that are loaded as mods. */
  mods: string[];
  /** The balance file. Without one, Lua makes up a plan. */
  plan?: string;
}

/** A target or attack of the plan. The name finds it after a reordering, and the index after a renaming. */
export interface Pick {
  index: number;
  name: string;
}

export interface Loadout {
  template: string;
  items: string[];
}

/** What the user has set in place of the plan's own values. */
export interface Changes {
  target?: Loadout;
  amount?: number;
  type?: string;
  bone?: string;
  source?: Loadout | false;
}

export interface Choice {
  target?: Pick;
  attack?: Pick;
  changes: Changes;
}

export interface Place {
  file: string;
  line?: number;
}

export interface Problem extends Partial<Place> {
  is_error: boolean;
  message: string;
}

export interface Step {
  step: string;
  by: string;
  origin: string;
  before: number;
  after: number;
  spent: number;
  broke: boolean;
  priority?: number;
}

export interface Hit {
  raw: number;
  type: string;
  bone?: string;
  /** The item that it came from. */
  item?: string;
  steps: Step[];
  armor: {
    /** Each names its step, counting from 1, and where its priority came from. */
    pieces: { name: string; step: number; priority: number; source: string; reason: string }[];
    ties: { priority: number; reason: string }[];
    skipped: { name: string; reason: string }[];
  };
  dealt: number;
  overkill: number;
  vital: string;
  left: number;
  blocked?: string;
  rescued_by?: string;
  killed: boolean;
}

/** One attack, and the wait for the next. */
export interface Round {
  /** From 1. */
  number: number;
  hits: Hit[];
  /** How many more hits there were than are listed. */
  unlisted: number;
  /** The items that the target lost. */
  lost: string[];
}

export interface Series {
  name: string;
  is_vital: boolean;
  /** The value at the start, and then after each attack and after each wait. */
  values: number[];
}

export interface Fight {
  rounds: number;
  /** The one that was asked for, or the last. */
  round: Round;
  series: Series[];
  killed: boolean;
  by_chance: boolean;
}

/** The chosen pair, as it is fought. */
export interface Setup {
  target: Pick;
  attack: Pick;
  loadout: Loadout;
  /** Absent for an attack that is a function. */
  amount?: number;
  /** Absent also for an attack of several types. */
  type?: string;
  bone?: string;
  source?: Loadout;
}

export interface Menus {
  targets: string[];
  attacks: string[];
  templates: string[];
  gear: string[];
  types: string[];
  bones: string[];
  measures: { key: string; title: string }[];
  sweeps: SweepRange[];
}

export interface Results {
  setup: Setup;
  menus: Menus;
  fight: Fight;
  /** The text of the plan that Lua made up, if it did. */
  made_plan?: string;
}

export interface Figure {
  /** Absent for a word, such as "never". */
  value?: number;
  text: string;
  /** The least and the most, if they differ. */
  range?: string;
  sampled: boolean;
}

export interface Cell {
  target: string;
  attack: string;
  runs: number;
  figures: Record<string, Figure | undefined>;
}

export interface Odds {
  /** The chance of a kill within 1, 2, ... attacks. */
  within: { chance: number; text: string; margin?: number }[];
  /** How many fights were sampled, if it is not exact. Each chance then has a 95% margin. */
  runs?: number;
}

export interface SweepRange {
  field: string;
  from: number;
  to: number;
  step: number;
  /** The value that the field has. */
  current?: number;
}

export interface Help {
  title: string;
  text: string;
}

export interface Definition {
  kind: string;
  name: string;
  description?: string;
  fields: { name: string; history: ({ value: string; origin: string; inherited_from?: string } & Partial<Place>)[] }[];
  code: ({ title: string; text: string } & Place)[];
}

export interface ConsoleLine {
  text: string;
  kind: "input" | "output" | "error" | "remark";
}

/** Each request's arguments, its answer, and the parts that it streams before the answer. */
export interface Requests {
  analyse: {
    takes: { choice: Choice; roll: number; round: number };
    gives: { problems: Problem[]; results?: Results };
    part: never;
  };
  outlook: { takes: { choice: Choice; exact: boolean; within?: number }; gives: Odds; part: Cell };
  report: { takes: { exact: boolean }; gives: { csv?: string; problems: Problem[] }; part: Cell };
  sweep: {
    takes: { choice: Choice; exact: boolean; range: SweepRange };
    gives: { points: { value: number; cell: Cell }[] };
    part: never;
  };
  define: { takes: { name: string; step?: string }; gives: { definition?: Definition }; part: never };
  complete: { takes: { file: string; before: string }; gives: { word: string; options: Option[] }; part: never };
  hover: { takes: { file: string; before: string; word: string }; gives: Help[]; part: never };
  feed: { takes: { choice: Choice; line: string; width: number }; gives: { prompt: string }; part: never };
  tab: { takes: { choice: Choice; line: string; width: number }; gives: { line?: string }; part: never };
}

export interface Option {
  label: string;
  help?: Help;
}

export type Kind = keyof Requests;

export type ToWorker =
  | { wasm: WebAssembly.Module }
  /** The rules are left out while they stay the same. */
  | { kind: Kind; takes: object; rules?: Rules };

export type FromWorker =
  | { share: number; part?: unknown }
  | { printed: ConsoleLine[]; answer?: unknown; failure?: string; is_fatal?: boolean };
