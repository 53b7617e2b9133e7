// All that the grid says. Python words the problems.
import type { Words } from "../../form/words.ts";

export const gridWords = (t: Words) => ({
  search: (label: string) => t("Search {label}", { label }),
  onlyChanges: t("Changes only"),
  rows: (count: number) => t("{count} row|{count} rows", { count }),
  shown: (shown: number, count: number) =>
    t("{shown} of {count} row|{shown} of {count} rows", { shown, count }),
  changed: (count: number) => t("{count} cell changed|{count} cells changed", { count }),
  added: (count: number) => t("{count} row added|{count} rows added", { count }),
  deleted: (count: number) => t("{count} row deleted|{count} rows deleted", { count }),
  problems: (count: number) => t("{count} problem|{count} problems", { count }),
  nextProblem: t("Go to the next problem"),
  undo: t("Undo"),
  redo: t("Redo"),
  undone: t("Undone"),
  redone: t("Redone"),
  addRow: t("Add row"),
  insertRow: t("Insert row"),
  insertHint: t("Insert a row below this one"),
  deleteRows: (count: number) => t(count === 1 ? "Delete row" : "Delete {count} rows", { count }),
  restoreRows: (count: number) =>
    t(count === 1 ? "Restore row" : "Restore {count} rows", { count }),
  fillDown: t("Fill down"),
  revert: t("Revert"),
  parts: { cell: t("Cell"), row: t("Row"), column: t("Column") },
  reverting: { cell: t("Revert cell"), row: t("Revert row"), column: t("Revert column") },
  reverted: t("Reverted"),
  useProposed: t("Use it"),
  rowHeading: t("Row"),
  cell: (label: string, row: number) => t("{label}, row {row}", { label, row: `${row}` }),
  heading: (label: string) => t("{label}, heading", { label }),
  sortHint: t("Enter sorts by this column"),
  sorted: (label: string, direction: number) =>
    t(direction > 0 ? "Sorted by {label}, ascending" : "Sorted by {label}, descending", { label }),
  unsorted: t("In the table's own order"),
  /** A cell's text within a sentence, in quotes where that shows a space or a line break. */
  spelt: (text: string | null) =>
    text === null ? t("empty") : /^\S+( \S+)*$/.test(text) ? text : JSON.stringify(text),
  was: (text: string) => t("Was {text}", { text }),
  addedRow: t("Added row"),
  deletedRow: t("Deleted row"),
  readOnly: t("This cell cannot be changed"),
  restoreFirst: t("This row is deleted. Restore it to edit it"),
  locked: (count: number) =>
    t(
      "{count} cell cannot be changed, and was left|{count} cells cannot be changed, and were left",
      { count },
    ),
  unpastedRows: (count: number) =>
    t("{count} row did not fit, and was not pasted|{count} rows did not fit, and were not pasted", {
      count,
    }),
  unpastedColumns: (count: number) =>
    t(
      "{count} column did not fit, and was not pasted|" +
        "{count} columns did not fit, and were not pasted",
      { count },
    ),
  dropped: (columns: string[]) =>
    t.rich("The proposal removes a column: {names}|The proposal removes {count} columns: {names}", {
      count: columns.length,
      names: columns.join(", "),
    }),
  loading: t("These rows are still being fetched from Python"),
  noRows: t("There are no rows"),
  noMatch: t("No row matches"),
  options: (label: string) => t("Options for {label}", { label }),
  picker: (label: string) => t("Pick {label}", { label }),
  shortcuts: [
    ["Enter", t("edit")],
    ["Ctrl+C Ctrl+V", t("copy and paste")],
    ["Ctrl+D", t("fill down")],
    ["Ctrl+Z", t("undo")],
    ["Esc Tab", t("leave the table")],
  ] as [string, string][],
});

export type GridWords = ReturnType<typeof gridWords>;
