// All that the grid says. Python words the problems.
const many = (count: number, one: string, several: string) =>
  count === 1 ? one : several.replace("#", count.toLocaleString("en"));

export const words = {
  search: (label: string) => `Search ${label}`,
  onlyChanges: "Changes only",
  rows: (count: number) => many(count, "1 row", "# rows"),
  shown: (shown: number, total: number) =>
    `${shown.toLocaleString("en")} of ${many(total, "1 row", "# rows")}`,
  changed: (count: number) => many(count, "1 cell changed", "# cells changed"),
  added: (count: number) => many(count, "1 row added", "# rows added"),
  deleted: (count: number) => many(count, "1 row deleted", "# rows deleted"),
  problems: (count: number) => many(count, "1 problem", "# problems"),
  nextProblem: "Go to the next problem",
  undo: "Undo",
  redo: "Redo",
  undone: "Undone",
  redone: "Redone",
  addRow: "Add row",
  insertRow: "Insert row",
  insertHint: "Insert a row below this one",
  deleteRows: (count: number) => many(count, "Delete row", "Delete # rows"),
  restoreRows: (count: number) => many(count, "Restore row", "Restore # rows"),
  fillDown: "Fill down",
  revert: "Revert",
  parts: { cell: "Cell", row: "Row", column: "Column" },
  reverting: { cell: "Revert cell", row: "Revert row", column: "Revert column" },
  reverted: "Reverted",
  useProposed: "Use it",
  rowHeading: "Row",
  cell: (column: string, row: number) => `${column}, row ${row}`,
  heading: (column: string) => `${column}, heading`,
  sortHint: "Enter sorts by this column",
  sorted: (column: string, direction: number) =>
    `Sorted by ${column}, ${direction > 0 ? "ascending" : "descending"}`,
  unsorted: "In the table's own order",
  empty: "empty",
  was: (text: string) => `Was ${text}`,
  proposed: (text: string) => `Proposed: ${text}`,
  addedRow: "Added row",
  deletedRow: "Deleted row",
  readOnly: "This cell cannot be changed",
  restoreFirst: "This row is deleted. Restore it to edit it",
  locked: (count: number) =>
    many(
      count,
      "1 cell cannot be changed, and was left",
      "# cells cannot be changed, and were left",
    ),
  unpastedRows: (count: number) =>
    many(count, "1 row did not fit, and was not pasted", "# rows did not fit, and were not pasted"),
  unpastedColumns: (count: number) =>
    many(
      count,
      "1 column did not fit, and was not pasted",
      "# columns did not fit, and were not pasted",
    ),
  dropped: (columns: string[]) =>
    many(columns.length, "The proposal removes a column: ", "The proposal removes # columns: ") +
    columns.join(", "),
  loading: "These rows are still being fetched from Python",
  noRows: "There are no rows",
  noMatch: "No row matches",
  options: (column: string) => `Options for ${column}`,
  picker: (column: string) => `Pick ${column}`,
  shortcuts: [
    ["Enter", "edit"],
    ["Ctrl+C Ctrl+V", "copy and paste"],
    ["Ctrl+D", "fill down"],
    ["Ctrl+Z", "undo"],
    ["Esc Tab", "leave the table"],
  ] as [string, string][],
};

/** A cell's text within a sentence, in quotes where that shows a space or a line break. */
export const spelt = (text: string | null) =>
  text === null ? words.empty : /^\S+( \S+)*$/.test(text) ? text : JSON.stringify(text);
