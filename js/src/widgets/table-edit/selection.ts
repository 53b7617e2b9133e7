// The active cell and the range around it, as positions among the rows that are shown.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";

export interface Position {
  /** `HEADING` for the row of headings. */
  row: number;
  column: number;
}
export const HEADING = -1;

const between = (low: number, value: number, high: number) => Math.max(low, Math.min(value, high));

export class Selection {
  readonly active = computed(() => this.within(this.#active.value, HEADING));
  /** The corner that Shift and dragging move. */
  readonly head = computed(() => this.within(this.#head.value, HEADING));
  readonly range = computed(() => {
    const [one, other] = [this.within(this.#corner.value, HEADING), this.head.value];
    return {
      top: Math.max(0, Math.min(one.row, other.row)),
      bottom: Math.max(one.row, other.row),
      left: Math.min(one.column, other.column),
      right: Math.max(one.column, other.column),
    };
  });
  /** The cell to scroll to. It is a new object each time. */
  readonly sought = signal<Position | null>(null);

  #active = signal<Position>({ row: 0, column: 0 });
  #corner = signal(this.#active.peek());
  #head = signal(this.#active.peek());

  constructor(private shown: ReadonlySignal<string[]>, readonly width: number) {}

  get height(): number {
    return this.shown.value.length;
  }

  within({ row, column }: Position, top = 0): Position {
    return {
      row: this.height ? between(top, row, this.height - 1) : HEADING,
      column: between(0, column, this.width - 1),
    };
  }

  go(to: Position, { scroll = true } = {}) {
    batch(() => {
      this.#active.value = this.#corner.value = this.#head.value = this.within(to, HEADING);
      if (scroll) this.sought.value = { ...this.active.value };
    });
  }

  extend(to: Position) {
    if (this.active.value.row === HEADING) return;
    batch(() => this.sought.value = this.#head.value = this.within(to));
  }

  /** Select a range, and leave the active cell and the scrolling as they are. */
  cover(corner: Position, head: Position) {
    batch(() => {
      this.#active.value = this.within(this.active.value);
      this.#corner.value = this.within(corner);
      this.#head.value = this.within(head);
    });
  }

  /** Widen the range to whole rows, whole columns or both. */
  widen({ rows = false, columns = false }) {
    const { top, bottom, left, right } = this.range.value;
    this.cover(
      { row: columns ? 0 : top, column: rows ? 0 : left },
      { row: columns ? Infinity : bottom, column: rows ? Infinity : right },
    );
  }

  /** The ids of the rows in the range. */
  rows(): string[] {
    const { top, bottom } = this.range.value;
    return this.shown.value.slice(top, bottom + 1);
  }

  columns(): number[] {
    const { left, right } = this.range.value;
    return Array.from({ length: right - left + 1 }, (_, at) => left + at);
  }
}
