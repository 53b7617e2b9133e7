// What the lines above a file's changes say about it.
import type { Words } from "../../form/words.ts";

export interface Header {
  before: string;
  after: string;
  status?: "new" | "deleted" | "copied" | "merge";
  /** Whether git has given the names beyond doubt, so that `---` and `+++` add nothing. */
  certain?: boolean;
}

const NO_FILE = "/dev/null";
const QUOTED = String.raw`"(?:[^"\\]|\\.){0,5000}"`;
const SIDES = [
  new RegExp(`^(${QUOTED}) (.+)$`),
  new RegExp(`^([^"]+) (${QUOTED})$`),
  /^(a\/.{1,500}) (b\/.+)$/,
];

/** git quotes an unusual name as C would, with each byte of its UTF-8 in octal. */
function unquoted(name: string): string {
  if (!/^".*"$/.test(name)) return name;
  return name.slice(1, -1).replace(/((?:\\[0-3][0-7]{2})+)|\\(.)/g, (_, octal, letter) => {
    if (!octal) return "\x07\b\t\n\v\f\r"["abtnvfr".indexOf(letter)] ?? letter;
    const bytes = octal.slice(1).split("\\").map((digits: string) => parseInt(digits, 8));
    return new TextDecoder().decode(new Uint8Array(bytes));
  });
}

/** From the names that follow `---` and `+++`. */
export function fromSides(...sides: [string, string]): Header {
  const [before, after] = sides.map((side) => unquoted(side.split("\t")[0]));
  const status = before === NO_FILE ? "new" : after === NO_FILE ? "deleted" : undefined;
  if (!/^(a\/|\/dev\/null)/.test(before) || !/^(b\/|\/dev\/null)/.test(after)) {
    return { before, after, status };
  }
  return { before: before.replace(/^a\//, ""), after: after.replace(/^b\//, ""), status };
}

/** From what follows `diff --git`, or for a merge `diff --cc`. */
export function fromGit(names: string, merge: boolean): Header {
  if (merge) {
    return { before: unquoted(names), after: unquoted(names), status: "merge", certain: true };
  }
  // Names may hold spaces, but unless the file has moved they are equal behind their prefixes.
  for (const { index } of names.slice(0, 10_000).matchAll(/ /g)) {
    const sides = [names.slice(0, index), names.slice(index + 1)].map(unquoted);
    const [before, after] = sides[0] === sides[1]
      ? sides
      : sides.map((side) => side.replace(/^[^/]*\//, ""));
    if (before === after) return { before, after, certain: true };
  }
  const [, before = names, after = names] = SIDES.map((form) => form.exec(names)).find(Boolean) ??
    [];
  return fromSides(before, after);
}

/** Takes in one of git's further lines. Returns whether it is one. */
export function extend(header: Header, line: string): boolean {
  const [, how, side, name] = /^(rename|copy) (from|to) (.+)/.exec(line) ?? [];
  if (how) {
    header[side === "from" ? "before" : "after"] = unquoted(name);
    header.certain = true;
  }
  if (how === "copy") header.status = "copied";
  header.status ??= /^(new|deleted) file mode/.exec(line)?.[1] as Header["status"];
  return !!how ||
    /^(index|(old |new |new file |deleted file )?mode|(dis)?similarity index) /.test(line);
}

export function titleOf(t: Words, { before, after, status }: Header): string {
  const name = status === "deleted"
    ? before
    : status === "new" || before === after
    ? after
    : `${before} → ${after}`;
  const titles = {
    new: () => t("{name} (new)", { name }),
    deleted: () => t("{name} (deleted)", { name }),
    copied: () => t("{name} (copied)", { name }),
    merge: () => t("{name} (merge)", { name }),
  };
  return status ? titles[status]() : name;
}
