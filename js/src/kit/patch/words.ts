// Marks the words that changed within a line.
import type { PatchRow } from "./row.ts";

/** Where some lines are replaced by as many, mark in each pair what lies between equal ends. */
export function markChanges(rows: PatchRow[]) {
  const runEnd = (from: number, kind: string) => {
    while (rows[from]?.kind === kind) from++;
    return from;
  };
  for (let at = 0; at < rows.length;) {
    const middle = runEnd(at, "removed");
    const end = runEnd(middle, "added");
    if (end - middle === middle - at) {
      for (let i = at; i < middle; i++) markPair(rows[i], rows[i + middle - at]);
    }
    at = Math.max(end, at + 1);
  }
}

function markPair(...pair: [PatchRow, PatchRow]) {
  const [a, b] = pair.map((row) => row.text.match(/[\p{L}\p{M}\p{N}_]+|[^]/gu) ?? []);
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [start, end] = [a.slice(0, head).join(""), a.slice(a.length - tail).join("")];
  if (!(start + end).trim()) return;
  for (const row of pair) row.changed = [start.length, row.text.length - end.length];
}
