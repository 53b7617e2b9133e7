// The patch, which Python has read, as rows to draw.
import { pieces } from "../../kit/pane/lines.ts";
import type { Counts, PatchRow } from "../../kit/patch/row.ts";
import { markChanges } from "../../kit/patch/words.ts";

export interface FileView {
  name: string;
  /** What the keys of its comments start with. */
  place: number;
  remarks: string[];
  /** `old` and `new` count the lines above the hunk. `text` is its own, with their signs. */
  hunks: { name: string; header: string; old: number; new: number; text: string }[];
}

export interface Row extends PatchRow {
  file: FileView;
  /** The place of its hunk among all. For a file, that of its first. */
  hunk: number;
  /** What its hunk is called. */
  name: string;
  /** Where a comment on it is held, if it can have one. */
  spot?: string;
}

const KINDS = { "+": "added", "-": "removed", " ": "same", "\\": "note" } as const;

export function layOut(files: FileView[]) {
  const rows: Row[] = [];
  /** The row that heads each hunk. */
  const heads: number[] = [];
  const total: Counts = { added: 0, removed: 0 };
  let last = 0;
  for (const file of files) {
    const counts = { added: 0, removed: 0 };
    rows.push({ kind: "file", text: file.name, counts, file, hunk: heads.length, name: file.name });
    for (const { name, header, text, ...above } of file.hunks) {
      const own = { file, hunk: heads.length, name };
      heads.push(rows.push({ kind: "hunk", text: header, ...own }) - 1);
      const lines = text ? text.split("\n") : [];
      const isEnded = (at: number) => lines[at][0] !== "\\" && lines[at + 1]?.[0] !== "\\";
      const isMixed = new Set(lines.filter((_, at) => isEnded(at)).map(isCrlf)).size > 1;
      lines.forEach((line, at) => {
        const sign = line[0] as keyof typeof KINDS, kind = KINDS[sign];
        if (kind === "note") return void rows.push({ kind, text: line, ...own });
        const before = sign === "+" ? undefined : ++above.old;
        const after = sign === "-" ? undefined : ++above.new;
        const spot = `${file.place} ${after ? `new ${after}` : `old ${before}`}`;
        const [first, ...rest] = pieces(
          line.slice(1, isEnded(at) && isCrlf(line) ? -1 : undefined),
        );
        const row: Row = { kind, text: first, sign, before, after, spot, ...own };
        if (kind !== "same") {
          counts[kind]++, total[kind]++;
          if (isMixed && isEnded(at)) row.ending = isCrlf(line) ? "CRLF" : "LF";
        }
        rows.push(row, ...rest.map((text) => ({ kind, text, sign: " ", ...own })));
      });
      last = Math.max(last, above.old, above.new);
    }
  }
  markChanges(rows);
  return { rows, heads, total, last };
}

const isCrlf = (line: string) => line.endsWith("\r");
