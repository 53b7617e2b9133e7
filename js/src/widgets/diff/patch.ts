// Reads a unified diff into rows to draw: whatever git prints, and hand-written diffs with wrong
// counts or none.
import { ENGLISH } from "../../form/words.ts";
import { pieces } from "../../kit/pane/lines.ts";
import { extend, fromGit, fromSides, type Header, titleOf } from "./header.ts";
import { noteText } from "../../kit/patch/notes.ts";
import type { Counts, PatchRow } from "../../kit/patch/row.ts";
import { markChanges } from "../../kit/patch/words.ts";

const GIT_FILE = /^diff --(git|cc|combined) (.*)/;
/** The first line of a mail, or of a commit in a log. */
const COMMIT = /^(From|commit) [\da-f]{7,64}\b/;
const HUNK = /^@@+ ((?:-\d+(?:,\d+)? )+\+\d+(?:,\d+)?) @@/;

/** One version of a file within a hunk: its next line's number, and how many are still promised. */
interface Side {
  next: number;
  left: number;
}

export function readPatch(text: string, t = ENGLISH): Counts & { rows: PatchRow[] } {
  const raw = linesOf(text);
  const lines = raw.map((line) => line.replace(/\r$/, ""));
  const patch = { rows: [] as PatchRow[], added: 0, removed: 0 };
  let file: { row: PatchRow; header: Header; byGit?: boolean } | undefined;
  /** The parents, then the result. */
  let sides: Side[] = [];
  /** A header lasts from `diff --git` to the first change. In prose, "- x" is a bullet. */
  let place: "header" | "changes" | "prose" = lines.some((line) => GIT_FILE.test(line))
    ? "prose"
    : "changes";
  /** Within a commit, git wrote the counts, so whatever follows a hunk is not part of it. */
  let exact = false;
  /** The hunk's lines so far, each with whether it ends in CRLF. */
  let run: [PatchRow, boolean][] = [];

  function push(kind: PatchRow["kind"], text: string) {
    patch.rows.push({ kind, text });
  }
  function startHunk(next: Side[]) {
    if (new Set(run.map(([, crlf]) => crlf)).size > 1) {
      for (const [row, crlf] of run) if (row.kind !== "same") row.ending = crlf ? "CRLF" : "LF";
    }
    [run, sides] = [[], next];
  }
  function openFile(header: Header) {
    startHunk([]);
    file = {
      header,
      row: { kind: "file", text: titleOf(t, header), counts: { added: 0, removed: 0 } },
    };
    patch.rows.push(file.row);
  }
  function addChange(sign: string, at: number) {
    const kind = sign.includes("-") ? "removed" : sign.includes("+") ? "added" : "same";
    const row: PatchRow = { kind, text: lines[at].slice(sign.length), sign };
    const numbers = sides.map((side, column) => {
      const has = kind === "removed" ? sign[column] === "-" : sign[column] !== "+";
      return has ? (side.left--, side.next++) : undefined;
    });
    [row.before, row.after] = [numbers[0], numbers.at(-1)];
    // Like git, count a merge against its first parent.
    if (kind !== "same" && sign[0] !== " ") {
      patch[kind]++;
      if (file) file.row.counts![kind]++;
    }
    patch.rows.push(row);
    const unended = lines[at + 1]?.[0] === "\\" || (at === raw.length - 1 && !text.endsWith("\n"));
    if (!unended && lines[at]) run.push([row, raw[at] !== lines[at]]);
  }

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const inHunk = sides.some(({ left }) => left > 0);
    // Within a hunk, "--- x" removes the line "-- x", as in a diff of SQL comments.
    const doubtful = inHunk || (place === "prose" && exact);
    const namesFiles = line.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ") &&
      (!doubtful || lines[at + 2]?.startsWith("@@")) &&
      !(inHunk && (exact || sides.every(({ left }) => left === 1)));
    const width = Math.max(1, sides.length - 1);
    const sign = (inHunk ? line.padEnd(width) : line).slice(0, width);
    const [, git, names] = GIT_FILE.exec(line) ?? [];

    if (git) {
      openFile(fromGit(names, git !== "git"));
      place = "header";
    } else if (namesFiles) {
      const header = fromSides(line.slice(4), lines[++at].slice(4));
      if (place !== "header") openFile(header);
      else if (!file!.header.certain) file!.row.text = titleOf(t, header);
      else {file!.row.text = titleOf(t, {
          ...file!.header,
          status: file!.header.status ?? header.status,
        });}
      place = "changes";
    } else if (place === "header" && extend(file!.header, line)) {
      file!.row.text = titleOf(t, file!.header);
      file!.byGit ||= !/^index (?![\da-f]{7})/.test(line);
      if (!line.startsWith("index ")) push("note", line);
    } else if (line.startsWith("@@") && !(place === "prose" && exact)) {
      const ranges = HUNK.exec(line)?.[1].split(" ") ?? [];
      startHunk(ranges.map((range) => {
        const [next, left = 1] = range.slice(1).split(",").map(Number);
        return { next, left };
      }));
      place = "changes";
      push("hunk", line);
    } else if (
      place !== "prose" && /^[-+ ]+$/.test(sign) && (inHunk || !(exact || (line === "-- " && file)))
    ) {
      place = "changes";
      addChange(sign, at);
    } else {
      const commit = COMMIT.test(line);
      exact ||= commit;
      // A mail's signature, or text after the whole of a file that git wrote.
      const ends = line === "-- " || ((exact || file?.byGit) && /^[^\\]/.test(line));
      if (commit || (ends && !inHunk)) {
        startHunk([]);
        place = "prose";
      }
      push("note", noteText(t, line));
    }
  }
  startHunk([]);
  patch.rows = patch.rows.flatMap((row) =>
    pieces(row.text).map((text, at) => at ? { kind: row.kind, text } : { ...row, text })
  );
  markChanges(patch.rows);
  return patch;
}

/** The lines, without what `--color` and `--graph` have git put around them. */
function linesOf(text: string): string[] {
  // deno-lint-ignore no-control-regex
  const [coloured, colour] = [/^\x1b\[[\d;]*m(diff|commit) /m, /\x1b\[[\d;]*m/g];
  const lines = (coloured.test(text) ? text.replace(colour, "") : text).replace(/\n$/, "").split(
    "\n",
  );
  if (!text) return [];
  if (!/^\* +commit /.test(lines[0])) return lines;
  let indent = 0;
  return lines.map((line) => {
    indent = /^[ |\\/_]*\*[ |\\/_.-]*(?=commit [\da-f]{7})/.exec(line)?.[0].length ?? indent;
    return line.slice(indent);
  });
}
