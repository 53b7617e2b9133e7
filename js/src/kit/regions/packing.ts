// Marks as they travel. core/widgets/kinds/regions.py reads and writes the same.
import type { Input } from "../../form/protocol.ts";

export interface RegionsItem extends Input {
  /** Empty where marks have no label. */
  labels: string[];
  /** The marks to start from: the numbers of each one's place, then that of its label. */
  predicted: number[][];
  scores?: (string | null)[];
  /** What the person should know, such as the encoding that a file was read in. */
  notice?: string;
}

export interface Mark {
  /** Stays the same through edits. */
  readonly id: number;
  /** A span's start and end, or a box's x, y, width and height. */
  readonly at: number[];
  readonly label: number;
  /** Which of the predictions it is, for as long as it is untouched. */
  readonly source?: number;
}

/**
 * Each entry is a mark, written like a prediction, or `[from, to]` for a run of untouched ones. So
 * a draft grows with the edits alone, and Python takes an untouched prediction from its own copy.
 */
export type Packed = number[][];

let ids = 0;
export const newMark = (at: number[], label: number): Mark => ({ id: ids++, at, label });

export function pack(marks: Mark[]): Packed {
  const packed: Packed = [];
  for (const { at, label, source } of marks) {
    const run = packed.at(-1);
    if (source === undefined) packed.push([...at, label]);
    else if (run?.length === 2 && run[1] === source) run[1]++;
    else packed.push([source, source + 1]);
  }
  return packed;
}

/** `size` is how many numbers a place has. A draft may hold anything. */
export function unpack(packed: unknown[], predicted: number[][], size: number): Mark[] {
  const markOf = (numbers: number[]) => newMark(numbers.slice(0, size), numbers[size]);
  return packed.flatMap((entry) => {
    if (!Array.isArray(entry) || !entry.every(Number.isFinite)) return [];
    if (entry.length !== 2) return entry.length === size + 1 ? [markOf(entry)] : [];
    return predicted.slice(...entry).map((one, n) => ({ ...markOf(one), source: entry[0] + n }));
  });
}

export const samePlace = (one: number[], other: number[]) => one.every((n, i) => n === other[i]);
