// Reads a unified diff into rows to draw. Hand-written diffs, with wrong counts or none, work too.
import { pieces, splitLines } from "../../kit/pane/lines.ts";

export interface Counts {
  added: number;
  removed: number;
}

export interface PatchRow {
  kind: "file" | "hunk" | "note" | "added" | "removed" | "same";
  /** Without its sign. For a file, its name. */
  text: string;
  sign?: string;
  before?: number;
  after?: number;
  counts?: Counts;
  /** The part of `text` that differs from the line it replaces, or is replaced by. */
  changed?: [from: number, to: number];
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const KINDS: Record<string, PatchRow["kind"]> = { "+": "added", "-": "removed", " ": "same" };

export function readPatch(text: string): Counts & { rows: PatchRow[] } {
  const lines = splitLines(text);
  const patch = { rows: [] as PatchRow[], added: 0, removed: 0 };
  let file: PatchRow | undefined;
  /** Between a `diff --git` line and that file's first change. */
  let inHeader = false;
  /** The next line numbers, and how many lines of each side the hunk has promised. */
  let hunk: { before: number; after: number; old: number; fresh: number } | undefined;

  const openFile = (name: string) => {
    patch.rows.push(file = { kind: "file", text: name, counts: { added: 0, removed: 0 } });
    hunk = undefined;
  };

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    // Within a hunk, "--- x" removes the line "-- x", as in a diff of SQL comments.
    const inHunk = hunk !== undefined && (hunk.old > 0 || hunk.fresh > 0);
    const namesFiles = line.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ") &&
      (!inHunk || (lines[at + 2]?.startsWith("@@") && !(hunk!.old === 1 && hunk!.fresh === 1)));
    const kind = line === "" && inHunk ? "same" : KINDS[line[0]];

    if (line.startsWith("diff --git ")) {
      const [, before, after] = /^a\/(.{1,500}) b\/(.+)$/.exec(line.slice(11)) ?? [];
      openFile(after ? fileName(`a/${before}`, `b/${after}`) : line.slice(11));
      inHeader = true;
    } else if (namesFiles) {
      const name = fileName(line.slice(4), lines[++at].slice(4));
      if (inHeader) file!.text = name;
      else openFile(name);
      inHeader = false;
    } else if (line.startsWith("@@")) {
      const [, before, old = 1, after, fresh = 1] = HUNK.exec(line) ?? [];
      hunk = before ? { before: +before, after: +after, old: +old, fresh: +fresh } : undefined;
      inHeader = false;
      patch.rows.push({ kind: "hunk", text: line });
    } else if (!kind) {
      if (!(inHeader && line.startsWith("index "))) patch.rows.push({ kind: "note", text: line });
    } else if (line === "-- " && hunk && !inHunk) {
      patch.rows.push({ kind: "note", text: line }); // the signature of `git format-patch`
    } else {
      const row: PatchRow = { kind, text: line.slice(1), sign: line[0] };
      if (hunk && kind !== "added") [row.before] = [hunk.before++, hunk.old--];
      if (hunk && kind !== "removed") [row.after] = [hunk.after++, hunk.fresh--];
      if (kind === "added" || kind === "removed") {
        patch[kind]++;
        if (file) file.counts![kind]++;
      }
      inHeader = false;
      patch.rows.push(row);
    }
  }
  patch.rows = patch.rows.flatMap((row) =>
    pieces(row.text).map((text, at) => at ? { kind: row.kind, text } : { ...row, text })
  );
  markChanges(patch.rows);
  return patch;
}

function fileName(...sides: [string, string]): string {
  let [before, after] = sides.map((side) => side.split("\t")[0]);
  if (/^(a\/|\/dev\/null)/.test(before) && /^(b\/|\/dev\/null)/.test(after)) {
    [before, after] = [before.replace(/^a\//, ""), after.replace(/^b\//, "")];
  }
  if (before === "/dev/null") return `${after} (new)`;
  if (after === "/dev/null") return `${before} (deleted)`;
  return before === after ? after : `${before} → ${after}`;
}

/** Where some lines are replaced by as many, mark in each pair what lies between equal ends. */
function markChanges(rows: PatchRow[]) {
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
