// Where each row and column is, in pixels from the edge at which a row starts, and which of them
// are in sight.
import { computed, signal } from "@preact/signals";
import type { Position } from "./selection.ts";
import type { Column, Sheet, Text } from "./sheet.ts";

export const ROW_HEIGHT = 32;
export const PAGE_ROWS = 13;
const SPARE_ROWS = 3;
/** How many changed cells decide a column's width. */
const SAMPLE = 100;
const CHARACTER = 8.2;
const [NARROWEST, WIDEST] = [56, 340];

function widthOf({ label, cells, was = {}, type, longest: own = 0 }: Column): number {
  const length = (text: Text) => Math.min(text?.length ?? 0, 60);
  let longest = Math.max(own, 6) + (/^(date|time)/.test(type) ? 3.5 : 0); // for the calendar's button
  for (const row of Object.keys(was).slice(0, SAMPLE)) {
    longest = Math.max(longest, length(was[row]) + 1 + (length(cells[+row]) || own));
  }
  const content = Math.max(longest * CHARACTER, Math.min(label.length, 24) * CHARACTER + 22);
  return Math.ceil(Math.min(WIDEST, 22 + content));
}

export class Geometry {
  /** The width of the rows' numbers. */
  readonly gutter: number;
  /** The width of the box that scrolls, and how far it has. */
  readonly room = signal(1200);
  readonly scrollStart = signal(0);
  readonly scrollTop = signal(0);
  /** Where each column starts, and then where the last one ends. */
  readonly edges = computed(() => {
    const spare = (this.room.value - this.gutter) / this.#natural.reduce((a, b) => a + b, 0);
    const widths = this.#dragged.value ?? this.#natural.map((width) => width * Math.max(1, spare));
    let edge = this.gutter;
    return [edge, ...widths.map((width) => Math.floor(edge += width + 1e-6))];
  });
  readonly firstRow = computed(() =>
    Math.max(0, Math.floor(this.scrollTop.value / ROW_HEIGHT) - SPARE_ROWS)
  );
  readonly firstColumn = computed(() => Math.max(0, this.#columnAt(this.scrollStart.value)));
  readonly lastColumn = computed(() =>
    this.#columnAt(this.scrollStart.value + this.room.value + 100)
  );

  #natural: number[];
  #dragged = signal<number[] | null>(null);

  constructor({ columns, item }: Sheet) {
    this.#natural = columns.map(widthOf);
    this.gutter = 34 + 8 * `${item.count}`.length;
  }

  /** The positions to draw: those in sight, and the active one wherever it is. */
  rows(count: number, active: number): number[] {
    const size = PAGE_ROWS + 1 + 2 * SPARE_ROWS;
    const first = Math.max(0, Math.min(this.firstRow.value, count - size));
    return including(first, Math.min(count, first + size) - 1, active);
  }

  columns(active: number): number[] {
    return including(this.firstColumn.value, this.lastColumn.value, active);
  }

  /** The cell at a point, measured from the corner of the headings. */
  at(x: number, y: number): Position {
    return { row: Math.floor(y / ROW_HEIGHT) - 1, column: this.#columnAt(x) };
  }

  /** Drag a column's far edge to `x`. */
  resize(column: number, x: number) {
    const edges = this.edges.value;
    const widths = this.#natural.map((_, at) => edges[at + 1] - edges[at]);
    this.#dragged.value = widths.with(column, Math.max(NARROWEST, x - edges[column]));
  }

  #columnAt(x: number): number {
    const after = this.edges.value.findIndex((edge) => edge > x);
    return after < 0 ? this.#natural.length - 1 : Math.max(0, after - 1);
  }
}

function including(first: number, last: number, also: number): number[] {
  const all = Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);
  return also < 0 || all.includes(also) ? all : also < first ? [also, ...all] : [...all, also];
}

/** The style of a box over the cells from one corner to the other. */
export function boxOver(edges: number[], from: Position, to = from) {
  return {
    top: `${(from.row + 1) * ROW_HEIGHT}px`,
    insetInlineStart: `${edges[from.column]}px`,
    width: `${edges[to.column + 1] - edges[from.column]}px`,
    height: `${(to.row - from.row + 1) * ROW_HEIGHT}px`,
  };
}
