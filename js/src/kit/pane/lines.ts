// Cuts text into rows that are cheap to draw.

/** A longer line goes on in further rows, since laying out megabytes at once freezes the page. */
const ROW_CHARS = 2000;
/** Browsers cannot scroll a box much taller than this many rows. */
export const MAX_ROWS = 500_000;

export function splitLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** A line in one or more pieces. No cut splits a surrogate pair. */
export function pieces(line: string): string[] {
  const found = [];
  let from = 0;
  while (line.length - from > ROW_CHARS) {
    const to = from + ROW_CHARS + (line.codePointAt(from + ROW_CHARS - 1)! > 0xffff ? 1 : 0);
    found.push(line.slice(from, to));
    from = to;
  }
  return from && from === line.length ? found : [...found, line.slice(from)];
}
