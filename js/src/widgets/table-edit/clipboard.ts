// Cells as the tab-separated text that spreadsheets copy and paste.

/** What a spreadsheet would run. An apostrophe before it says that it is text. */
const FORMULA = /^'*\s*[-+=@＝＋－＠]/;
const NUMBER = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;

/** `isNumeric` says, by position, which columns hold numbers, whose signs are no formula. */
export function written(rows: string[][], isNumeric: (column: number) => boolean): string {
  const lines = rows.map((cells) =>
    cells.map((cell, column) => {
      const isSafe = !FORMULA.test(cell) || (isNumeric(column) && NUMBER.test(cell));
      const text = isSafe ? cell : `'${cell}`;
      return /[\t\n\r]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    }).join("\t")
  );
  return lines.join("\n") + (lines.at(-1) ? "" : "\n");
}

/** The inverse of `written`. Spreadsheets end their last row with a line break, or do not. */
export function read(text: string): string[][] {
  const rows: string[][] = [[]];
  const boundary = /\t|\r\n?|\n|$/g;
  for (let at = 0;;) {
    const closed = quotedEnd(text, at);
    boundary.lastIndex = closed ?? at;
    const { index, 0: separator } = boundary.exec(text)!;
    const cell = closed
      ? text.slice(at + 1, index - 1).replaceAll('""', '"')
      : text.slice(at, index);
    rows.at(-1)!.push(cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell);
    at = index + separator.length;
    if (separator === "\t") continue;
    if (at >= text.length) return rows;
    rows.push([]);
  }
}

/**
 * Where the cell that starts at `at` ends, if it is quoted. Excel and Sheets quote only a cell with
 * a tab or a line break, so quotes that hide nothing are part of the text.
 */
function quotedEnd(text: string, at: number): number | undefined {
  if (text[at] !== '"') return;
  let end = text.indexOf('"', at + 1);
  while (end > 0 && text[end + 1] === '"') end = text.indexOf('"', end + 2);
  const isWhole = end > 0 && /^[\t\r\n]?$/.test(text.charAt(end + 1));
  return isWhole && /["\t\r\n]/.test(text.slice(at + 1, end)) ? end + 1 : undefined;
}
