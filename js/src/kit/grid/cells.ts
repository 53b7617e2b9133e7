// The cells of a table: their text, their width and their order.
import type { Scalar, Tone } from "../../form/protocol.ts";

/** An integer too large for a double arrives as text. `null` is an empty cell. */
export type Cell = Scalar | null;

export interface Column {
  label: string;
  cells: Cell[];
  /** What to sort by, where the cells are numbers in a notation such as `1.234,5`. */
  order?: Cell[];
  unit?: string;
  right?: boolean;
  mono?: boolean;
  format?: "delta" | "pill";
  tones?: Record<string, Tone>;
}

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const INTEGER = /^[-+]?\d+$/;
/** How many cells decide a column's width. A longer one wraps. */
const SAMPLE = 200;

function numberIn(cell: Cell): number | bigint | undefined {
  if (typeof cell === "number") return cell;
  if (typeof cell !== "string" || !NUMBER.test(cell)) return undefined;
  return cell.length > 15 && INTEGER.test(cell) ? BigInt(cell) : Number(cell);
}

/** -1, 0 or 1. A cell that is not a number counts as 0. */
export function signOf({ cells, order = cells }: Column, row: number): number {
  return Math.sign(Number(numberIn(order[row]) ?? 0));
}

/** Fifteen digits of a double are always sound. Where they end early, the rest is binary noise. */
function rounded(value: number): number {
  const sound = Number(value.toPrecision(15));
  return sound === Number(value.toPrecision(12)) && !Number.isInteger(value) ? sound : value;
}

const clashes = new WeakMap<Cell[], Set<number>>();

/** A number without its noise, unless only that tells it from another in its column. */
export function tidied(cell: Cell, cells: Cell[]): Cell {
  if (typeof cell !== "number" || rounded(cell) === cell) return cell;
  if (!clashes.has(cells)) {
    const [seen, twice] = [new Set<number>(), new Set<number>()];
    for (const other of new Set(cells)) {
      if (typeof other === "number") (seen.has(rounded(other)) ? twice : seen).add(rounded(other));
    }
    clashes.set(cells, twice);
  }
  return clashes.get(cells)!.has(rounded(cell)) ? cell : rounded(cell);
}

export function textOf(column: Column, row: number, decimal = "."): string {
  const cell = tidied(column.cells[row], column.cells);
  if (cell === null) return "—";
  const plus = column.format === "delta" && signOf(column, row) > 0 && `${cell}`[0] !== "+";
  const text = typeof cell === "number" ? `${cell}`.replace(".", decimal) : cell;
  return `${plus ? "+" : ""}${text}${column.unit ?? ""}`;
}

/** Pixels. Fixed ahead, or the columns would shift as rows are drawn and dropped. */
export function widthOf(column: Column): number {
  const { cells, label, format, mono, right } = column;
  let longest = 0;
  for (let row = 0; row < cells.length; row += Math.ceil(cells.length / SAMPLE)) {
    longest = Math.max(longest, textOf(column, row).length);
  }
  const content = (longest + 1) * (mono || right ? 9 : 7.8) + (format === "pill" ? 16 : 0);
  return Math.ceil(24 + Math.min(340, Math.max(content, Math.min(label.length, 24) * 8.6 + 20)));
}

/** The rows in order: numbers by value, then text, and empty cells last in either direction. */
export function sorted(
  { cells, order = cells }: Column,
  direction: 1 | -1,
  language?: string,
): number[] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const numbers = order.map(numberIn);
  const kinds = order.map((cell, row) => cell === null ? 2 : numbers[row] === undefined ? 1 : 0);
  return [...order.keys()].sort((a, b) => {
    if (kinds[a] !== kinds[b]) return kinds[a] - kinds[b];
    if (kinds[a]) return direction * compare(`${order[a]}`, `${order[b]}`);
    return direction * (Number(numbers[a]! > numbers[b]!) - Number(numbers[a]! < numbers[b]!));
  });
}
