// Lays JSON text out as rows. It works on the text because parsing would round large numbers and
// move keys that look like integers to the front.
import { pieces } from "../../kit/pane/lines.ts";

export interface TreeRow {
  depth: number;
  /** With its quotes, or the index in a list. */
  key?: string;
  /** A scalar as written, or `{}` or `[]`. */
  text: string;
  kind: "string" | "number" | "keyword" | "container";
  /** How many children a container has, and the last row within it. */
  count?: number;
  end?: number;
}

/** Throws a SyntaxError, which says what is wrong, unless `json` is strict JSON. */
export function readTree(json: string): TreeRow[] {
  JSON.parse(json);
  const rows: TreeRow[] = [];
  const open: TreeRow[] = [];
  let key: string | undefined;

  for (const text of tokens(json)) {
    const [parent, depth] = [open.at(-1), open.length];
    if (text === "}" || text === "]") {
      open.pop()!.end = rows.length - 1;
    } else if (parent?.text === "{}" && key === undefined) {
      key = text;
    } else {
      if (parent) [key, parent.count] = [key ?? String(parent.count), parent.count! + 1];
      if (text === "{" || text === "[") {
        open.push({ depth, key, text: text === "{" ? "{}" : "[]", kind: "container", count: 0 });
        rows.push(open.at(-1)!);
      } else {
        const kind = text[0] === '"' ? "string" : /^[tfn]/.test(text) ? "keyword" : "number";
        for (const [at, piece] of pieces(text).entries()) {
          rows.push({ depth, key: at ? undefined : key, text: piece, kind });
        }
      }
      key = undefined;
    }
  }
  return rows;
}

/** The indexes of the rows that no folded row hides. */
export function unfolded(rows: TreeRow[], folded: ReadonlySet<number>): number[] {
  const shown = [];
  for (let at = 0; at < rows.length; at = (folded.has(at) ? rows[at].end! : at) + 1) shown.push(at);
  return shown;
}

function* tokens(json: string): Generator<string> {
  const token = /[{}[\]"]|[\w.+-]+/g;
  for (let found; (found = token.exec(json));) {
    if (found[0] === '"') {
      // By hand, since a regular expression for strings overflows the stack on a long one.
      let at = token.lastIndex;
      while (json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
      token.lastIndex = at + 1;
    }
    const text = json.slice(found.index, token.lastIndex);
    // Many writers escape every letter beyond ASCII, which nobody can read.
    yield text.includes("\\") ? JSON.stringify(JSON.parse(text)) : text;
  }
}
