// Lays JSON text out as rows. It works on the text because parsing would round large numbers and
// move keys that look like integers to the front.
import { pieces } from "./lines.ts";

export interface TreeRow {
  depth: number;
  /** As written, with its quotes. */
  key?: string;
  /** A scalar as written, or a bracket. */
  text: string;
  kind: "string" | "number" | "keyword" | "open" | "close";
  /** For an opening bracket: how many children it has, and the row that closes it. */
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
    const parent = open.at(-1);
    const depth = open.length;
    if (text === "}" || text === "]") {
      open.pop();
      if (parent!.count) parent!.end = rows.push({ depth: depth - 1, text, kind: "close" }) - 1;
      else Object.assign(parent!, { text: parent!.text + text, kind: "close" });
    } else if (parent?.text === "{" && key === undefined) {
      key = text;
    } else {
      if (parent) parent.count!++;
      if (text === "{" || text === "[") {
        open.push({ depth, key, text, kind: "open", count: 0 });
        rows.push(open.at(-1)!);
      } else {
        const kind = text[0] === '"' ? "string" : /^[tfn]/.test(text) ? "keyword" : "number";
        pieces(text).forEach((text, at) =>
          rows.push({ depth, key: at ? undefined : key, text, kind })
        );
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
    yield json.slice(found.index, token.lastIndex);
  }
}
