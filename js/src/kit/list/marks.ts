// A choice per row, held as one character per row, so that an edit costs the same at any length.
// askforms/core/widgets/kinds/marks.py writes these.

export const UNMARKED = -1;
/** The character of choice 0. An unmarked row has the one before it. */
const FIRST = "0".charCodeAt(0);

/** Rows that are compared at once. Most edits change one row of many. */
const BLOCK = 512;

export interface Marks {
  marks: string;
  /** How many rows have each choice. */
  counts: number[];
}

const character = (choice: number) => String.fromCharCode(FIRST + choice);

export const markOf = ({ marks }: Marks, row: number) => marks.charCodeAt(row) - FIRST;
export const marked = ({ counts }: Marks) => counts.reduce((sum, count) => sum + count, 0);

export function blank(rows: number, choices: number): Marks {
  return { marks: character(UNMARKED).repeat(rows), counts: Array(choices).fill(0) };
}

/** The rows that have `choice`, in order. */
export function rowsWith({ marks }: Marks, choice: number): number[] {
  const [rows, sought] = [[] as number[], character(choice)];
  for (let row = marks.indexOf(sought); row >= 0; row = marks.indexOf(sought, row + 1)) {
    rows.push(row);
  }
  return rows;
}

/** A copy in which each of `rows` has `choice`. */
export function mark(before: Marks, rows: number[], choice: number): Marks {
  const counts = [...before.counts];
  let [marks, next] = ["", 0];
  for (const row of rows.toSorted((a, b) => a - b)) {
    const old = markOf(before, row);
    if (old !== UNMARKED) counts[old]--;
    if (choice !== UNMARKED) counts[choice]++;
    marks += before.marks.slice(next, row) + character(choice);
    next = row + 1;
  }
  return { marks: marks + before.marks.slice(next), counts };
}

/** The marks in a draft, which may hold anything, if they fit these rows and choices. */
export function restoreMarks(draft: unknown, rows: number, choices: number): Marks | undefined {
  const { marks } = draft as Marks;
  if (typeof marks !== "string" || marks.length !== rows) return undefined;
  const restored = { marks, counts: Array(choices).fill(0) };
  for (let row = 0; row < rows; row++) {
    const choice = markOf(restored, row);
    if (choice < UNMARKED || choice >= choices) return undefined;
    if (choice !== UNMARKED) restored.counts[choice]++;
  }
  return restored;
}

const places = new WeakMap<string[], Map<string, number>>();

/** The position of the row with that id. */
export function placeOf(ids: string[], id: string): number | undefined {
  if (!places.has(ids)) places.set(ids, new Map(ids.map((one, row) => [one, row])));
  return places.get(ids)!.get(id);
}

/** Each row whose choice differs, with its choice `after`, or `null` if it has none. */
export function differing(before: Marks, after: Marks): [row: number, choice: number | null][] {
  const found: [number, number | null][] = [];
  for (let start = 0; start < after.marks.length; start += BLOCK) {
    const end = Math.min(start + BLOCK, after.marks.length);
    if (before.marks.slice(start, end) === after.marks.slice(start, end)) continue;
    for (let row = start; row < end; row++) {
      const choice = markOf(after, row);
      if (choice !== markOf(before, row)) found.push([row, choice === UNMARKED ? null : choice]);
    }
  }
  return found;
}

/** A copy in which each row has its choice. A row or a choice that does not exist is passed over. */
export function remark(
  before: Marks,
  choices: [row: number | undefined, choice: unknown][],
): Marks {
  const rows = new Map<unknown, number[]>(
    [null, ...before.counts.keys()].map((choice) => [choice, []]),
  );
  for (const [row, choice] of choices) if (row !== undefined) rows.get(choice)?.push(row);
  let { marks, counts } = before;
  for (const [choice, own] of rows) {
    ({ marks, counts } = mark({ marks, counts }, own, choice as number ?? UNMARKED));
  }
  return { marks, counts };
}
