// The table that Python sent, read through the person's edits. A row is known by its id: its
// position, `b…` if the proposal deleted it, or `n…` if the person added it.
import { signal } from "@preact/signals";
import type { Cell } from "../../form/fields.ts";
import type { Input } from "../../form/protocol.ts";
import type { Edits } from "./table-edit.tsx";

/** `null` is an empty cell, which empty text is not. */
export type Text = string | null;
export type States = Edits[string];

export interface Column {
  key: string;
  label: string;
  type: string;
  /** Of a large table, only the first rows until the rest have been fetched. */
  cells: Text[];
  /** The length of a long cell. */
  longest?: number;
  /** By row, what each cell was that the proposal changed. */
  was?: Record<string, Text>;
  options?: string[];
  /** Whether the options are only suggestions. */
  free?: boolean;
  readonly?: boolean;
  index?: boolean;
  /** Whether what a cell was before can be put back whatever its text. */
  restores?: boolean;
  default?: string;
  /** Whether an emptied cell holds empty text. */
  blank?: boolean;
  /** Whether all its times are at midnight. */
  days?: boolean;
  /** Whether there is text that it cannot hold. */
  strict?: boolean;
}

export interface EditItem extends Input {
  columns: Column[];
  count: number;
  /** The rows that the proposal added, the rows that it deleted, and the columns. */
  fresh: number[];
  gone: Record<string, { place: number; cells: Text[] }>;
  dropped: string[];
  /** What is wrong from the start. The column is -1 where that is the whole row. */
  flags: [row: string, column: number, message: string][];
  add: boolean;
  delete: boolean;
}

export const ROWS = "rows";
export const isAdded = (row: string) => row[0] === "n";
export const isGone = (row: string) => row[0] === "b";
export const isNumeric = ({ type }: Column) => /^(integer|number|decimal)$/.test(type);
export const optionsOf = ({ type, options }: Column) =>
  type === "boolean" ? ["true", "false"] : options;

export class Sheet {
  readonly columns: Column[];
  readonly fresh: Set<string>;
  /** How many rows the page has the cells of. */
  readonly loaded = signal(0);
  #rows: string[];

  constructor(readonly item: EditItem) {
    this.columns = item.columns;
    this.loaded.value = item.columns[0]?.cells.length ?? item.count;
    this.fresh = new Set(item.fresh.map(String));
    this.#rows = Array.from({ length: item.count }, (_, row) => `${row}`);
  }

  /** Fetch the rows that did not come with the form. `part` gives the next ones, by column. */
  async load(part: (start: number) => Promise<Text[][]>) {
    const [first] = this.columns;
    while (this.loaded.value < this.item.count) {
      const start = first.cells.length;
      const cells = start < this.item.count ? await part(start) : [];
      // Another view of this form may have been quicker.
      if (first.cells.length === start) {
        cells.forEach((more, at) => this.columns[at].cells = this.columns[at].cells.concat(more));
      }
      this.loaded.value = first.cells.length;
    }
  }

  isLoading(row: string): boolean {
    return +row >= this.loaded.value;
  }

  /** What the cell starts from. */
  start(row: string, column: number): Text {
    if (this.isLoading(row)) return null;
    const { gone } = this.item;
    return (isGone(row) ? gone[row]?.cells[column] : this.columns[column].cells[+row]) ?? null;
  }

  /** What reverting the cell gives. */
  was(row: string, column: number): Text {
    const was = this.columns[column].was?.[row];
    return was === undefined ? this.start(row, column) : was;
  }

  text(edits: Edits, row: string, column: number): Text {
    const edit = edits[column]?.[row];
    return edit === undefined ? this.start(row, column) : edit === false ? null : `${edit}`;
  }

  /** Whether the answer has the row. */
  keeps(states: States, row: string): boolean {
    const state = states?.[row];
    return isAdded(row) ? state !== undefined : isGone(row) ? state === true : state !== false;
  }

  /** Whether the table had no such row before. */
  isNew(row: string): boolean {
    return isAdded(row) || this.fresh.has(row);
  }

  isLocked(row: string, column: number): boolean {
    const { type, readonly } = this.columns[column];
    return type === "opaque" || (!!readonly && !isAdded(row));
  }

  place(states: States, row: string): number {
    return isAdded(row) ? states![row] as number : isGone(row) ? this.item.gone[row].place : +row;
  }

  /** Every row, deleted ones too, in the table's own order. Python numbers them the same way. */
  order(states: States): string[] {
    const others = [...Object.keys(this.item.gone), ...Object.keys(states ?? {}).filter(isAdded)];
    if (!others.length) return this.#rows;
    return [...this.#rows, ...others]
      .sort((a, b) => this.place(states, a) - this.place(states, b) || (a < b ? -1 : 1));
  }

  /** The change that gives a cell this text. It undoes the edit if the cell started with it. */
  setting(row: string, column: number, text: Text): Cell {
    return [[`${column}`, row], text === this.start(row, column) ? null : text ?? false];
  }

  /** As `setting`, for what is typed or pasted, where nothing means an empty cell. */
  typing(row: string, column: number, text: string): Cell {
    const isBlank = this.columns[column].blank || this.start(row, column) === "";
    return this.setting(row, column, text || isBlank ? text : null);
  }
}
