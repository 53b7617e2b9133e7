// What can be done to the selection. Each act passes over deleted rows, and is undone as one.
import { batch } from "@preact/signals";
import type { Cell } from "../../form/fields.ts";
import { read, written } from "./clipboard.ts";
import { Marks } from "./marks.ts";
import { HEADING } from "./selection.ts";
import { isAdded, isGone, isNumeric, ROWS } from "./sheet.ts";
import type { Table } from "./table.ts";

export type Part = "cell" | "row" | "column";

const keptRows = (table: Table) => table.selection.rows().filter((row) => table.marks.keeps(row));

/** Give each cell what `change` says, unless it cannot be changed. */
function fill(
  table: Table,
  rows: string[],
  columns: number[],
  change: (row: string, column: number, down: number, across: number) => Cell | undefined,
  first: Cell[] = [],
  notices: string[] = [],
) {
  if (table.awaits(rows)) return;
  const changes = [...first];
  let locked = 0;
  rows.forEach((row, down) =>
    columns.forEach((column, across) => {
      const one = change(row, column, down, across);
      if (!one) return;
      if (!table.sheet.isLocked(row, column)) changes.push(one);
      else if (one[1] !== (table.edits.value[column]?.[row] ?? null)) locked++;
    })
  );
  table.act(changes, [...notices, ...locked ? [table.words.locked(locked)] : []].join(". "));
}

/** Put the same text in every selected cell. */
export function typeInAll(table: Table, text: string) {
  const typing = (row: string, column: number) => table.sheet.typing(row, column, text);
  fill(table, keptRows(table), table.selection.columns(), typing);
}

/** Copy the first selected row into the others. With one row selected, copy the row above. */
export function fillDown(table: Table) {
  const { selection, arrangement, marks, sheet } = table;
  const rows = keptRows(table);
  const above = arrangement.shown.value.slice(0, selection.range.value.top);
  const source = rows.length > 1 ? rows.shift() : above.findLast((row) => marks.keeps(row));
  if (source === undefined || table.awaits([source])) return;
  const copying = (row: string, at: number) => sheet.setting(row, at, table.text(source, at));
  fill(table, rows, selection.columns(), copying);
}

export function copied(table: Table): string {
  const { selection, sheet } = table;
  const [columns, kept] = [selection.columns(), keptRows(table)];
  const cells = selection.active.value.row === HEADING
    ? [columns.map((column) => sheet.columns[column].label)]
    : (kept.length ? kept : selection.rows())
      .map((row) => columns.map((column) => table.text(row, column) ?? ""));
  return written(cells, (at) => isNumeric(sheet.columns[columns[at]]));
}

/** Paste from the corner of the selection. What fits into it evenly is repeated. */
export function paste(table: Table, text: string) {
  const { selection, arrangement, marks, sheet, item } = table;
  const block = read(text);
  const widest = block.reduce((most, cells) => Math.max(most, cells.length), 0);
  const { top, left, right } = selection.range.value;
  const stretched = (own: number, selected: number) => selected % own ? own : selected || own;
  const height = stretched(block.length, keptRows(table).length);
  const width = stretched(widest, right - left + 1);

  const shown = arrangement.shown.value;
  const rows = shown.slice(top).filter((row) => marks.keeps(row)).slice(0, height);
  const [added, adding] = newRows(table, item.add ? height - rows.length : 0);
  const columns = [...sheet.columns.keys()].slice(left, left + width);
  const [lostRows, lostColumns] = [height - rows.length - added.length, width - columns.length];
  const notices = [
    lostRows ? table.words.unpastedRows(lostRows) : "",
    lostColumns ? table.words.unpastedColumns(lostColumns) : "",
  ];
  batch(() => {
    const targets = [...rows, ...added];
    const pasting = (row: string, column: number, down: number, across: number) => {
      const cell = block[down % block.length][across % widest];
      return cell === undefined ? undefined : sheet.typing(row, column, cell);
    };
    const pasted = new Set(columns.map(String));
    const rest = adding.filter(([[group]]) => !pasted.has(group));
    fill(table, targets, columns, pasting, rest, notices.filter(Boolean));
    if (!targets.length || table.awaits(targets)) return;
    const [first, last] = [0, -1].map((at) => arrangement.shown.value.indexOf(targets.at(at)!));
    selection.go({ row: first, column: left });
    selection.cover({ row: first, column: left }, { row: last, column: columns.at(-1)! });
  });
}

/** Add a row at the end, or `below` another, and go there. */
export function addRow(table: Table, below?: string) {
  const [[row], changes] = newRows(table, 1, below);
  const column = table.sheet.columns.findIndex(({ type }) => type !== "opaque");
  batch(() => {
    table.act(changes);
    table.seek([row, column]);
  });
  table.announce(table.words.added(1));
}

let made = 0;

function newRows(table: Table, count: number, below?: string): [string[], Cell[]] {
  const { arrangement, marks, sheet } = table;
  const order = arrangement.order.value;
  const at = below === undefined ? order.length - 1 : order.indexOf(below);
  const [low, high] = [order[at], order[at + 1]]
    .map((row) => row === undefined ? undefined : sheet.place(marks.states.value, row));
  const step = high === undefined ? 1 : (high - low!) / (count + 1);
  // Unlike those of any other tab, and in the order in which they were made.
  const stem = `n${Date.now().toString(36)}${Math.random().toString(36).slice(2, 5)}`;
  const rows = Array.from({ length: count }, () => stem + (made++).toString(36));
  if (below !== undefined) arrangement.follow(below, rows);
  const defaults = [...sheet.columns.entries()].filter(([, column]) => column.default);
  const changes = rows.flatMap((row, n): Cell[] => [
    [[ROWS, row], (low ?? -1) + step * (n + 1)],
    ...defaults.map(([at, column]) => sheet.setting(row, at, column.default!)),
  ]);
  return [rows, changes];
}

/** The selected rows that can be deleted. What was proposed can always be turned down. */
export function deletable(table: Table): string[] {
  return keptRows(table).filter((row) =>
    table.item.delete || table.sheet.isNew(row) || isGone(row)
  );
}

export function restorable(table: Table): string[] {
  return table.selection.rows().filter((row) => !table.marks.keeps(row));
}

export function setKept(table: Table, rows: string[], kept: boolean) {
  table.act(rows.flatMap((row) => keeping(table, row, kept)));
  table.announce((kept ? table.words.added : table.words.deleted)(rows.length));
}

function keeping({ sheet }: Table, row: string, kept: boolean): Cell[] {
  const cells = isAdded(row) ? sheet.columns.map((_, at) => sheet.setting(row, at, null)) : [];
  return [[[ROWS, row], Marks.state(row, kept)], ...cells];
}

/** The changes that put back the selected cells, or all of their rows or columns. */
export function* reverting(table: Table, part: Part): Generator<Cell> {
  const { selection, marks, sheet } = table;
  const rows = new Set(part === "column" ? [] : selection.rows());
  for (const column of part === "row" ? sheet.columns.keys() : selection.columns()) {
    if (sheet.columns[column].readonly) continue;
    for (const row of marks.cells[column].value) {
      if (part === "column" || rows.has(row)) {
        yield sheet.setting(row, column, sheet.was(row, column));
      }
    }
  }
  for (const row of part === "row" ? rows : []) {
    if (!marks.moves(row)) continue;
    yield* keeping(table, row, !marks.keeps(row));
    // A row that comes back does so as it was.
    for (const [at, { readonly }] of marks.keeps(row) ? [] : sheet.columns.entries()) {
      if (!readonly) yield sheet.setting(row, at, sheet.was(row, at));
    }
  }
}

export function revert(table: Table, part: Part) {
  const changes = [...reverting(table, part)];
  if (table.awaits(changes.map(([[, row]]) => row))) return;
  table.act(changes);
  table.announce(table.words.reverted);
}
