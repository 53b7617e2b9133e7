// What differs from the table as it was. An edit has only its own column counted again.
import { computed, type ReadonlySignal } from "@preact/signals";
import { isAdded, isGone, ROWS, type Sheet, type States } from "./sheet.ts";
import type { Edits } from "./table-edit.tsx";

export class Marks {
  /** The states of the rows, and the edits of each column. Each changes only with its own part. */
  readonly states: ReadonlySignal<States>;
  readonly groups: ReadonlySignal<Edits[string]>[];
  /** By column, the rows in which it is marked. */
  readonly cells: ReadonlySignal<string[]>[];
  readonly added = computed(() =>
    [...this.sheet.fresh, ...Object.keys(this.states.value ?? {}).filter(isAdded)]
      .filter((row) => this.keeps(row))
  );
  readonly deleted = computed(() =>
    [...new Set([...Object.keys(this.sheet.item.gone), ...Object.keys(this.states.value ?? {})])]
      .filter((row) => !this.keeps(row) && !this.sheet.isNew(row))
  );
  readonly count = computed(() => this.cells.reduce((sum, rows) => sum + rows.value.length, 0));

  constructor(private sheet: Sheet, edits: ReadonlySignal<Edits>) {
    this.states = computed(() => edits.value[ROWS]);
    this.groups = sheet.columns.map((_, column) => computed(() => edits.value[column]));
    this.cells = sheet.columns.map(({ was }, column) =>
      computed(() => {
        const own = { [column]: this.groups[column].value };
        return Object.keys({ ...was, ...own[column] }).filter((row) => this.has(own, row, column));
      })
    );
  }

  keeps(row: string): boolean {
    return this.sheet.keeps(this.states.value, row);
  }

  /** Whether the cell is not what it was. In a row that is new or deleted, the row is marked. */
  has(edits: Edits, row: string, column: number): boolean {
    const { sheet } = this;
    return sheet.text(edits, row, column) !== sheet.was(row, column) && this.keeps(row) &&
      !sheet.isNew(row);
  }

  /** The rows that the proposal or the person has touched, even if that has been reverted. */
  touched(): Set<string> {
    const { columns, fresh, item } = this.sheet;
    const parts = [
      item.gone,
      this.states.peek(),
      ...columns.flatMap(({ was }, column) => [was, this.groups[column].peek()]),
    ];
    return new Set([...fresh, ...parts.flatMap((part) => Object.keys(part ?? {}))]);
  }

  /** Whether reverting the row would add it or take it away. */
  moves(row: string): boolean {
    return this.sheet.isNew(row) === this.keeps(row);
  }

  /** The state that makes the answer have the row, or not. */
  static state(row: string, kept: boolean): boolean | null {
    return isGone(row) ? kept || null : kept || isAdded(row) ? null : false;
  }
}
