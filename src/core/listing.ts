// How a pack shows the owner what it found, and lets them change it. The dashboard draws it.

export interface Listing<Row = ListedRow> {
  title: string;
  /** What the rows are, in the plural and in lower case. */
  noun: string;
  note?: string;
  /** What to do when there are no rows. */
  advice: string;
  rows: Row[];
}

export interface ListedRow {
  /** Unique among all rows that have `edits`. */
  id: string;
  title: string;
  text?: string;
  badges?: { text: string; tone?: "good" | "warn" }[];
  /** The original name of the tool that the row stands for. The owner can then rename and hide that tool. */
  tool?: string;
  /** Tells it from other rows whose `tool` has the same name, such as "on /contact". */
  place?: string;
  hidden?: boolean;
  edits?: RowEdits;
}

/** Each throws a ToolError to refuse, with the reason. */
export interface RowEdits {
  show?(options: OptionsEditor, isShown: boolean): void;
  rename?(options: OptionsEditor, name: string): void;
  remove?(options: OptionsEditor): void;
  /** Before the row's `tool` is renamed or hidden: makes sure that the name means this row. */
  pin?(options: OptionsEditor): void;
  /** Where other rows have the same `tool`: gives this one a name of its own, and returns it. */
  part?(options: OptionsEditor): string;
}

export type OptionPath = (string | number)[];

/** Edits `packs.<id>` in the config file, and keeps the file's comments and layout. */
export interface OptionsEditor {
  get(path: OptionPath): unknown;
  set(path: OptionPath, value: unknown): void;
  prepend(list: OptionPath, value: unknown): void;
  remove(path: OptionPath): void;
}
